//! One test for each rule.

use tandem_core::motion::{Direction, RIGHT, Tile, UP};
use tandem_core::sim::{Button, Ending, Rng};

use super::*;
use crate::treasure::beetle::Team;
use crate::treasure::game::MAX_ITEMS;
use crate::treasure::map::{Cell, TILE, Terrain};
use crate::treasure::{EAT, FIRE, GRAB, SPRINT};

const IDLE: Input = Input::NONE;

fn tap(button: Button) -> Input {
    IDLE.tap(button)
}

fn hold(button: Button) -> Input {
    IDLE.press(button).sustained()
}

/// Seat 0 faces seat 1 along the lane.
fn duel(gap: i32) -> Treasure {
    staged(&[lane(400), lane(400 + gap)])
}

/// Seat 0 fires once, and the shot is given time to land.
fn shoot(game: &mut Treasure) {
    game.run(1, &[tap(FIRE)]);
    game.run(37, &[]);
}

/// How far seat 0 gets to the right in one frame.
fn pace(game: &Treasure, input: Input) -> i32 {
    let mut game = *game;
    game.run(1, &[input.press(RIGHT)]);
    game.seats[0].velocity.x
}

fn win(seats: &[u8]) -> Option<Ending> {
    Some(Ending::Win(seats.iter().copied().collect()))
}

#[test]
fn even_and_odd_seats_start_in_their_own_bases_and_wait_for_the_countdown() {
    for map in ENTRY.maps {
        let mut game = Treasure::new(&setup(map, 8, 1));
        let before = game.seats;
        game.run(COUNTDOWN_FRAMES as u16, &[hold(RIGHT).press(FIRE)]);
        assert_eq!(game.seats, before);
        for (seat, beetle) in game.seats.iter().enumerate() {
            assert_eq!(
                game.terrain.cell(Tile::at(beetle.at, TILE)),
                Cell::Base(Team::BOTH[seat % 2])
            );
            assert!(!game.terrain.blocks(beetle.body(game.rules())));
        }
    }
}

#[test]
fn a_map_and_its_treasure_are_the_same_for_both_teams_and_all_within_reach() {
    for name in ENTRY.maps {
        let game = Treasure::new(&setup(name, 2, 3));
        let map = &game.terrain.map;
        let twin = |at| map.for_team(Team::StinkBeetles, at);
        for (tile, cell) in map.cells() {
            let other = map.cell(Tile::at(twin(tile.centre(TILE)), TILE)).unwrap();
            assert_eq!(std::mem::discriminant(&cell), std::mem::discriminant(&other));
        }
        let dug_out = Terrain::new(game.terrain.id, *map, 0);
        let base = Tile::at(map.base(Team::Ladybirds), TILE);
        let paths = map.distances(base, |tile| dug_out.is_open(tile));
        for item in game.field.iter() {
            assert!(game.field.iter().any(|other| *other == Item { at: twin(item.at), ..*item }));
            assert!(paths.steps(Tile::at(item.at, TILE)).is_some());
        }
        assert!(map.size().x > 1280 * PIXEL && map.size().y > 720 * PIXEL);
    }
}

#[test]
fn treasure_is_picked_up_within_reach_and_put_down_again() {
    let mut game = duel(600);
    game.place(Kind::Book, lane(440));
    game.run(1, &[tap(GRAB)]);
    assert_eq!(game.seats[0].load, None);
    game.run(2, &[hold(RIGHT)]);
    game.run(1, &[tap(GRAB)]);
    assert_eq!((game.seats[0].load, game.on_the_ground()), (Some(Kind::Book), vec![]));
    game.run(1, &[tap(GRAB)]);
    assert_eq!((game.seats[0].load, game.on_the_ground()), (None, vec![(Kind::Book, lane(406))]));
}

#[test]
fn a_load_scores_only_in_the_carriers_own_base() {
    let base = staged(&[lane(0); 2]).terrain.map.base(Team::Ladybirds);
    let mut game = staged(&[base, base]);
    (game.seats[0].load, game.seats[1].load) = (Some(Kind::Gem), Some(Kind::Gem));
    game.run(1, &[]);
    assert_eq!(Team::BOTH.map(|team| game.total(team)), [40, 0]);
    assert_eq!((game.score(0), game.loads().count()), (40, 1));
}

#[test]
fn the_dearer_the_load_the_slower_the_carrier_and_a_shell_is_dearest() {
    let mut game = duel(600);
    let (mut last_value, mut last_pace) = (0, pace(&game, IDLE));
    for kind in Kind::ALL {
        game.seats[0].load = Some(kind);
        let (value, pace) = (game.rules().value(kind), pace(&game, IDLE));
        assert_eq!(value.cmp(&last_value), last_pace.cmp(&pace));
        assert!(value > last_value || kind.effect().is_some());
        (last_value, last_pace) = (value, pace);
    }
    assert_eq!(last_value, game.rules().value(Kind::Shell));
}

#[test]
fn the_richer_team_wins_when_time_or_treasure_runs_out() {
    let mut game = staged(&[lane(400), lane(500), lane(600), lane(700)]);
    let mut late = Treasure { frame: game.frame + game.terms.match_frames - 1, ..game };
    assert_eq!(late.ending(), None);
    late.run(1, &[]);
    assert_eq!(late.ending(), Some(Ending::Draw));
    late.bases[1].add(Kind::Coin);
    assert_eq!(late.ending(), win(&[1, 3]));

    game.field.retain(|_| false);
    game.seats[0].load = Some(Kind::Apple);
    assert_eq!(game.ending(), None);
    game.seats[0].at = game.terrain.map.base(Team::Ladybirds);
    game.run(1, &[]);
    assert_eq!(game.ending(), win(&[0, 2]));
}

#[test]
fn buried_treasure_comes_out_when_its_wall_is_shot_down() {
    let wall = Tile { x: 17, y: 10 }.centre(TILE);
    let mut game = staged(&[wall - Point::pixels(35, 0), lane(1500)]);
    for _ in 0..3 {
        game.run(1, &[tap(GRAB).press(RIGHT)]);
        assert_eq!((game.seats[0].load, game.seats[0].velocity), (None, Point::ZERO));
        shoot(&mut game);
    }
    game.run(1, &[tap(GRAB).press(RIGHT)]);
    assert!(game.seats[0].load.is_some() && game.seats[0].velocity.x > 0);
    assert_eq!(game.seats[0].tally.walls, 1);
}

#[test]
fn water_stops_beetles_and_stone_stops_shots_too() {
    let beside = |x, y| [x, x + 7].map(|x| Tile { x, y }.centre(TILE));
    let [mut pond, mut rock] = [beside(13, 4), beside(12, 17)].map(|places| staged(&places));
    for game in [&mut pond, &mut rock] {
        game.run(10, &[hold(RIGHT)]);
        assert_eq!(game.seats[0].velocity, Point::ZERO);
        shoot(game);
    }
    assert_eq!([pond.seats[1].health, rock.seats[1].health], [25, 30]);
}

#[test]
fn a_shot_of_10_pixels_flies_380_to_a_beetle_of_30() {
    let is_hit = |x, y| {
        let mut game = staged(&[lane(400), lane(400) + Point::pixels(x, y)]);
        shoot(&mut game);
        assert!(game.seats[0].shots.is_empty());
        game.seats[1].health < game.rules().health
    };
    assert_eq!([is_hit(399, 0), is_hit(400, 0)], [true, false]);
    assert_eq!([is_hit(100, 19), is_hit(100, 20)], [true, false]);
}

#[test]
fn a_hit_takes_five_health_slows_for_a_while_and_drops_the_load() {
    let mut game = duel(30);
    game.seats[0].load = Some(Kind::Crown);
    game.run(1, &[IDLE, tap(FIRE)]);
    game.run(1, &[tap(GRAB)]);
    assert_eq!((game.seats[0].health, game.seats[0].load), (25, None));
    assert_eq!(game.on_the_ground(), [(Kind::Crown, lane(400))]);
    assert!(pace(&game, IDLE) < game.rules().speed);
    game.run(game.rules().dazed_frames, &[]);
    assert_eq!(pace(&game, IDLE), game.rules().speed);
}

#[test]
fn a_shot_passes_through_a_team_mate() {
    let mut game = staged(&[lane(400), lane(600), lane(500)]);
    shoot(&mut game);
    assert_eq!([game.seats[2].health, game.seats[1].health], [30, 25]);
}

#[test]
fn the_dead_leave_a_shell_and_come_back_at_the_base_after_a_wait() {
    let mut game = duel(30);
    (game.seats[0].health, game.seats[1].health) = (5, 5);
    game.run(2, &[tap(FIRE), tap(FIRE)]);
    game.run(game.terms.respawn_frames - 1, &[hold(UP).tap(GRAB)]);
    assert_eq!(game.on_the_ground(), [(Kind::Shell, lane(400)), (Kind::Shell, lane(430))]);
    assert!(!game.seats[0].is_alive() && !game.seats[1].is_alive());
    game.run(1, &[]);
    for beetle in &game.seats[..2] {
        assert!(beetle.is_alive() && game.terrain.is_home(beetle.team, beetle.body(game.rules())));
        assert_eq!((beetle.health, beetle.tally.kills, beetle.tally.deaths), (30, 1, 1));
        assert!(beetle.timers.shield > 0);
    }
}

#[test]
fn a_full_field_skips_the_shell_but_never_a_dropped_load() {
    let mut game = duel(30);
    (game.field.len() + 1..MAX_ITEMS).for_each(|_| game.place(Kind::Coin, lane(900)));
    (game.seats[0].load, game.seats[1].health) = (Some(Kind::Gem), 5);
    shoot(&mut game);
    game.run(1, &[tap(GRAB)]);
    assert_eq!((game.seats[1].tally.deaths, game.shells_left), (1, 0));
    assert!(game.on_the_ground().contains(&(Kind::Gem, lane(400))));
}

#[test]
fn a_base_heals_its_own_team() {
    let mut game = staged(&[staged(&[lane(0); 2]).terrain.map.base(Team::Ladybirds); 2]);
    (game.seats[0].health, game.seats[1].health) = (5, 5);
    game.run(200, &[]);
    assert_eq!([game.seats[0].health, game.seats[1].health], [30, 5]);
}

#[test]
fn tornadoes_come_at_random_wander_within_the_map_and_go() {
    let mut game = duel(600);
    let (size, mut headings) = (game.terrain.map.size(), Vec::<Direction>::new());
    for _ in 0..100 {
        let before = game.tornadoes;
        game.run(60, &[]);
        for (slot, tornado) in game.tornadoes.slots() {
            assert!((0..size.x).contains(&tornado.at.x) && (0..size.y).contains(&tornado.at.y));
            assert_ne!(before[slot].map(|earlier| earlier.at), Some(tornado.at));
            headings.push(tornado.heading);
        }
    }
    assert!(Direction::ALL.iter().all(|heading| headings.contains(heading)));
    assert!(game.tornadoes_formed as usize > game.tornadoes.len() + 4);
}

#[test]
fn each_food_has_its_own_effect_and_nothing_else_is_eaten() {
    let after_eating = |kind| {
        let mut game = duel(300);
        game.seats[0].health = 10;
        game.place(kind, lane(400));
        game.run(1, &[tap(EAT)]);
        let is_faster = pace(&game, IDLE) > game.rules().speed;
        let is_healed = game.seats[0].health == 30;
        game.run(38, &[hold(FIRE), tap(FIRE)]);
        let (beetle, is_eaten) = (game.seats[0], game.on_the_ground().is_empty());
        [is_eaten, is_healed, is_faster, beetle.timers.dazed == 0, beetle.tally.shots > 2]
    };
    assert_eq!(after_eating(Kind::Apple), [true, true, false, false, false]);
    assert_eq!(after_eating(Kind::Chilli), [true, false, true, false, false]);
    assert_eq!(after_eating(Kind::Acorn), [true, false, false, true, false]);
    assert_eq!(after_eating(Kind::Mushroom), [true, false, false, false, true]);
    assert_eq!(after_eating(Kind::Gem), [false; 5]);
}

#[test]
fn a_carried_apple_can_be_eaten_and_a_carried_gem_cannot() {
    let mut game = duel(300);
    (game.seats[0].load, game.seats[1].load) = (Some(Kind::Apple), Some(Kind::Gem));
    game.run(1, &[tap(EAT), tap(EAT)]);
    assert_eq!((game.loads().collect(), game.seats[0].tally.meals), (vec![Kind::Gem], 1));
}

#[test]
fn sprinting_is_faster_until_it_leaves_a_beetle_winded() {
    let mut game = duel(1200);
    let rules = game.rules();
    assert!(pace(&game, hold(SPRINT)) > rules.speed);
    game.run(rules.stamina / rules.sprint_cost, &[hold(SPRINT).press(RIGHT)]);
    assert!(pace(&game, hold(SPRINT)) < rules.speed);
    game.run(rules.winded_frames, &[]);
    assert!(pace(&game, hold(SPRINT)) > rules.speed);
}

#[test]
fn of_two_who_grab_at_once_the_nearer_wins_and_equals_draw_lots() {
    let first_seat_wins = |seed, x| {
        let mut game = Treasure { rng: Rng::new(seed, 0), ..duel(40) };
        game.place(Kind::Gem, lane(x));
        game.run(1, &[tap(GRAB), tap(GRAB)]);
        assert_eq!((game.loads().count(), game.on_the_ground()), (1, vec![]));
        game.seats[0].load.is_some()
    };
    let wins = |x| (0..400).filter(|&seed| first_seat_wins(seed, x)).count();
    assert_eq!([wins(419), wins(421)], [400, 0]);
    assert!((180..=220).contains(&wins(420)));
    let answers = || (0..50).map(|seed| first_seat_wins(seed, 420)).collect::<Vec<_>>();
    assert_eq!(answers(), answers());
}

#[test]
fn a_leaver_drops_the_load_and_a_team_with_nobody_left_loses() {
    let mut game = staged(&[lane(400), lane(500), lane(600), lane(700)]);
    game.seats[1].load = Some(Kind::Crown);
    game.bases[1].add(Kind::Gem);
    game.depart(1, &mut Cues::default());
    game.run(600, &[]);
    assert_eq!(game.on_the_ground(), [(Kind::Crown, lane(500))]);
    assert_eq!((game.seats[1].life, game.ending()), (Life::Absent, None));
    game.depart(3, &mut Cues::default());
    assert_eq!(game.ending(), win(&[0, 2]));
}
