use tandem_core::sim::{Ending, SeatSet};

use super::*;
use crate::tanks::arena::TILE;
use crate::tanks::rounds::{Rounds, Weapon};
use crate::trials::{bots_play, under_rollback};

const LAY_MINE: Input = Input { presses: SUPER_FIRE as u16 + 1, ..Input::NONE };

fn rounds(game: &Tanks) -> Rounds {
    game.rounds.unwrap()
}

/// With the rival out of the way, at the far corner.
fn duel() -> Tanks {
    let mut game = bare(ROUNDS.id, 2);
    tank_mut(&mut game, 1).at = Point::pixels(700, 500);
    game
}

#[test]
fn every_maze_is_new_the_same_from_each_corner_and_open_to_all_with_no_start_in_sight() {
    let mut seen = Vec::new();
    for seed in 0..200 {
        let game = Tanks::new(&setup_of(&ENTRY, ROUNDS.id, 8, seed));
        let (arena, paths) = (game.arena, game.arena.paths_to(Tile { x: 0, y: 0 }));
        for (tile @ Tile { x, y }, ground) in arena.tiles() {
            assert_eq!(
                [Tile { x: 19 - x, y }, Tile { x, y: 14 - y }].map(|it| arena.ground(it)),
                [ground; 2]
            );
            assert!(ground.stops_tanks() || paths.steps(tile).is_some(), "{seed} {tile:?}");
        }
        for (tank, way) in game.tanks().flat_map(|tank| Direction::ALL.map(|way| (tank, way))) {
            let line = (1..40).map(|step| tank.at + way.times(step * TILE / 2));
            let mut open = line.take_while(|&at| !arena.ground(Tile::at(at, TILE)).stops_shells());
            assert!(
                open.all(|at| game.tanks().all(|it| it == tank || !it.at.is_within(TILE / 2, at))),
                "{seed}"
            );
        }
        seen.extend((!seen.contains(&arena)).then_some(arena));
    }
    assert!(seen.len() > 180, "{}", seen.len());
}

#[test]
fn a_shell_comes_back_off_a_wall_and_kills_its_owner() {
    let mut game = duel();
    tank_mut(&mut game, 0).facing = Direction::West;
    play(&mut game, 1, SHOOT);
    assert_eq!(count(&play(&mut game, 60, Input::NONE), CueKind::Ricochet as u8), 1);
    assert_eq!((game.player(0).tank, game.player(0).kills), (None, 0));
    play(&mut game, 120, Input::NONE);
    assert_eq!((rounds(&game).number, rounds(&game).kit(1).wins, game.tanks().count()), (2, 1, 2));
}

#[test]
fn a_bank_shot_kills_in_one_hit_and_is_counted() {
    let mut game = bare(ROUNDS.id, 2);
    tank_mut(&mut game, 0).facing = Direction::NorthEast;
    play(&mut game, 1, SHOOT);
    play(&mut game, 80, Input::NONE);
    assert_eq!((game.player(1).tank, rounds(&game).kit(0).ricochets), (None, 1));
}

#[test]
fn only_three_shells_fly_at_once() {
    let mut game = duel();
    play(&mut game, 150, Input { held: 1 << FIRE, ..Input::NONE });
    assert_eq!((game.player(0).shots, rounds(&game).shots.len()), (3, 3));
}

#[test]
fn a_mine_arms_after_a_second_and_spares_nobody() {
    let mut game = duel();
    play(&mut game, 1, LAY_MINE);
    play(&mut game, 40, holding(Direction::East));
    play(&mut game, 60, Input::NONE);
    assert_eq!((game.tanks().count(), rounds(&game).kit(0).mines), (2, 1));
    assert_eq!(count(&play(&mut game, 40, holding(Direction::West)), CueKind::MineBlown as u8), 1);
    assert_eq!(game.player(0).tank, None);
}

#[test]
fn each_weapon_from_a_crate_hits_what_a_shell_would_not() {
    // Off the barrel's line, out of a shell's reach in the time, and round a bend.
    let cases = [
        (Weapon::Scatter, (300, 140), 50),
        (Weapon::Rail, (650, 100), 39),
        (Weapon::Seeker, (400, 400), 200),
    ];
    for (weapon, (x, y), frames) in cases {
        let kills = [Weapon::Shell, weapon].map(|weapon| {
            let mut game = duel();
            tank_mut(&mut game, 1).at = Point::pixels(x, y);
            game.rounds.iter_mut().for_each(|it| it.kit_mut(0).weapon = weapon);
            play(&mut game, 1, SHOOT);
            play(&mut game, frames, Input::NONE);
            game.player(0).kills
        });
        assert_eq!(kills, [0, 1], "{weapon:?}");
    }
}

#[test]
fn the_storm_ends_rounds_in_which_nobody_moves_and_four_such_draws_end_the_match() {
    let mut game = Tanks::new(&setup_of(&ENTRY, ROUNDS.id, 2, 1));
    play(&mut game, 8000, Input::NONE);
    assert_eq!((rounds(&game).number, game.ending()), (4, Some(Ending::Draw)));
}

#[test]
fn eight_bots_in_teams_bank_shots_use_crates_and_play_to_the_goal_under_rollback() {
    let mut setup = setup_of(&ENTRY, ROUNDS.id, 8, 2);
    ENTRY.set(&mut setup, "teams", "on").unwrap();
    ENTRY.set(&mut setup, "wins", "3").unwrap();
    let (end, log) = bots_play(&ENTRY, &setup, &[4; 8]);
    let rounds = rounds(end.game().unwrap());
    let champions = SeatSet::from_iter((0..8).filter(|&seat| rounds.kit(seat).wins == 3));
    assert_eq!((end.verdict().unwrap().winners, champions.len()), (champions, 4));
    assert!((0..8).any(|seat| rounds.kit(seat).ricochets > 0));
    assert!(under_rollback(&setup, &log, &[CueKind::CrateOpened as u8]).happened > 0);
}
