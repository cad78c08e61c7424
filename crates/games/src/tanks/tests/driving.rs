use tandem_core::motion::{LEFT, RIGHT};

use super::*;
use crate::tanks::arena::CENTRE;

#[test]
fn a_tank_drives_eight_ways_at_one_speed_and_its_barrel_stays() {
    for direction in Direction::ALL {
        let mut game = bare("waves", 1);
        play(&mut game, 20, holding(direction));
        play(&mut game, 20, Input::NONE);
        let Tank { at, facing, .. } = tank(&game, 0);
        assert_eq!(
            (facing, Direction::along(at - Point::pixels(100, 100))),
            (direction, Some(direction))
        );
        assert!((49 * PIXEL..=50 * PIXEL).contains(&at.distance(Point::pixels(100, 100))));
    }
}

#[test]
fn opposite_keys_cancel_and_nothing_moves_in_the_countdown() {
    let mut game = bare("waves", 1);
    play(&mut game, 9, Input::NONE.press(LEFT).press(RIGHT));
    game.frame = 0;
    play(&mut game, COUNTDOWN_FRAMES as u16, holding(Direction::South));
    assert_eq!(tank(&game, 0).at, Point::pixels(100, 100));
}

#[test]
fn walls_water_and_the_edge_stop_a_tank() {
    for (ground, stop) in
        [(Ground::Steel, 185), (Ground::Brick, 185), (Ground::Water, 185), (Ground::Rubble, 785)]
    {
        let mut game = bare("waves", 1);
        game.arena.set(Tile { x: 5, y: 2 }, ground);
        play(&mut game, 400, holding(Direction::East));
        assert_eq!(tank(&game, 0).at, Point::pixels(stop, 100), "{ground:?}");
    }
}

#[test]
fn a_tank_stops_against_another_and_can_leave_every_other_way() {
    let mut game = bare(VERSUS.id, 2);
    play(&mut game, 100, holding(Direction::East));
    assert_eq!([0, 1].map(|seat| tank(&game, seat).at.x), [270 * PIXEL, 300 * PIXEL]);
    for direction in Direction::ALL.into_iter().filter(|&way| way != Direction::East) {
        let mut game = game;
        play(&mut game, 1, holding(direction));
        assert_ne!(tank(&game, 0).at, Point::pixels(270, 100), "{direction:?}");
    }
}

#[test]
fn the_pack_circles_on_its_track() {
    let mut game = bare("waves", 1);
    game.pack_return_frames = 0;
    let start = game.pack().unwrap().centre;
    for eighth in 1..=8 {
        play(&mut game, 90, Input::NONE);
        let at = game.pack().unwrap().centre;
        assert!((at.distance(CENTRE) - 130 * PIXEL).abs() < PIXEL);
        assert_eq!(at == start, eighth == 8);
    }
}

#[test]
fn the_pack_restores_full_health_and_returns_later() {
    let mut game = bare("waves", 1);
    game.pack_return_frames = 0;
    tank_mut(&mut game, 0).at = game.pack().unwrap().centre;
    play(&mut game, 1, Input::NONE);
    assert!(game.pack().is_some(), "a healthy tank leaves it");
    tank_mut(&mut game, 0).health = 5;
    assert_eq!(count(&play(&mut game, 900, Input::NONE), CueKind::Healed as u8), 1);
    assert_eq!((tank(&game, 0).health, game.pack()), (100, None));
    play(&mut game, 1, Input::NONE);
    assert!(game.pack().is_some());
}

#[test]
fn a_new_tank_takes_another_start_if_its_own_is_taken() {
    let mut game = bare(VERSUS.id, 2);
    let starts = game.arena.starts.map(|start| start.centre(super::super::arena::TILE));
    destroy(&mut game, 0);
    tank_mut(&mut game, 1).at = starts[0];
    play(&mut game, 120, Input::NONE);
    assert_eq!((tank(&game, 0).at, tank(&game, 0).health), (starts[1], 100));
}
