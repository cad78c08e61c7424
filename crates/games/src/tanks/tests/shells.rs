use proptest::prelude::*;
use tandem_core::motion::Rect;

use super::*;
use crate::tanks::arena::TILE;
use crate::tanks::shell::Shell;

fn shoot(game: &mut Tanks) -> Vec<tandem_core::sim::Cue> {
    [play(game, 1, SHOOT), play(game, 99, Input::NONE)].concat()
}

#[test]
fn one_press_fires_one_shell_from_the_centre() {
    let mut game = bare("waves", 1);
    play(&mut game, 1, Input::NONE.press(FIRE));
    play(&mut game, 29, Input::NONE);
    let shells: Vec<_> = game.shells.iter().map(|shell| shell.at).collect();
    assert_eq!(shells, [Point::pixels(100 + 30 * 8, 100)]);
}

#[test]
fn a_press_while_reloading_is_kept() {
    let mut game = bare("waves", 1);
    play(&mut game, 2, SHOOT);
    assert_eq!(game.shells.len(), 1);
    play(&mut game, 30, Input::NONE);
    assert_eq!(game.shells.len(), 2);
}

#[test]
fn super_fire_goes_eight_ways_and_then_recharges() {
    let (mut game, press) = (bare("waves", 1), Input::NONE.tap(SUPER_FIRE));
    play(&mut game, 1, press);
    assert!(
        game.shells.iter().map(|shell| Direction::along(shell.step)).eq(Direction::ALL.map(Some))
    );
    assert_eq!(count(&play(&mut game, 299, press), CueKind::SuperFire as u8), 0);
    assert_eq!(count(&play(&mut game, 1, press), CueKind::SuperFire as u8), 1);
}

#[test]
fn steel_stops_shells_bricks_stop_two_and_water_none() {
    for (ground, hits_of_four) in [(Ground::Steel, 0), (Ground::Brick, 2), (Ground::Water, 4)] {
        let mut game = bare(VERSUS.id, 2);
        game.arena.set(Tile { x: 5, y: 2 }, ground);
        (0..4).for_each(|_| drop(shoot(&mut game)));
        assert_eq!(tank(&game, 1).health, 100 - 10 * hits_of_four, "{ground:?}");
        assert!(game.shells.is_empty());
    }
}

#[test]
fn shells_hurt_only_the_other_side() {
    let mut game = bare("waves", 2);
    add_enemy(&mut game, Kind::Heavy, (500, 100), u16::MAX);
    let (at, step) = (Point::pixels(700, 100), Point::pixels(-4, 0));
    game.enemy_shells.spawn(Shell { id: 0, seat: None, at, step });
    shoot(&mut game);
    assert_eq!(game.tanks().map(|tank| tank.health).collect::<Vec<_>>(), [100, 80, 4]);
}

#[test]
fn a_shield_takes_a_shell_and_no_harm() {
    let mut game = bare(VERSUS.id, 3);
    game.player_mut(1).shield_frames = 60;
    shoot(&mut game);
    assert!(game.tanks().all(|tank| tank.health == 100));
}

#[test]
fn a_destroyed_tank_explodes_and_quick_kills_multiply() {
    let mut game = bare("waves", 1);
    [200, 240, 280].into_iter().for_each(|x| add_enemy(&mut game, Kind::Scout, (x, 100), u16::MAX));
    let cues =
        [shoot(&mut game), shoot(&mut game), play(&mut game, 120, Input::NONE), shoot(&mut game)]
            .concat();
    let blasts = cues.iter().filter(|cue| cue.kind == CueKind::EnemyDestroyed as u8);
    assert!(blasts.map(|cue| (cue.at[0], cue.detail)).eq([(200, 100), (240, 200), (280, 100)]));
    assert_eq!((game.score(0), game.player(0).kills), (400, 3));
}

#[test]
fn a_full_pool_skips_the_shot() {
    let mut game = bare("waves", 1);
    while game.shells.spawn(Shell {
        id: 0,
        seat: Some(0),
        at: Point::pixels(400, 400),
        step: Point::ZERO,
    }) {}
    let before = game.shells;
    play(&mut game, 1, SHOOT);
    assert_eq!(game.shells, before);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    /// The reference is the same flight in steps of a quarter of a pixel.
    #[test]
    fn no_shell_passes_through_a_tank_or_a_wall(x in 0..120 * PIXEL, y in 0..120 * PIXEL, way in 0..8usize, is_wall: bool) {
        let mut game = bare("waves", 1);
        let tile = Tile { x: 10, y: 7 };
        let target = if is_wall {
            game.arena.set(tile, Ground::Brick);
            Rect::square(tile.centre(TILE), TILE)
        } else {
            add_enemy(&mut game, Kind::Scout, (420, 300), u16::MAX);
            game.hull(tile.centre(TILE))
        };
        let (at, step) = (Point::pixels(360, 240) + Point::new(x, y), Direction::ALL[way].times(8 * PIXEL));
        game.shells.spawn(Shell { id: 0, seat: Some(0), at, step });
        play(&mut game, 20, Input::NONE);
        let meets = |size| (0..=20 * 32).any(|part| Rect::square(at + step.scaled(part, 32), size).overlaps(target));
        let is_hit = game.player(0).kills == 1 || game.arena.ground(tile) == Ground::CrackedBrick;
        prop_assert!(is_hit && meets(9 * PIXEL) || !is_hit && !meets(8 * PIXEL));
    }
}
