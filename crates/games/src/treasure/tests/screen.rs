//! What reaches a player's eyes and ears.

use tandem_core::motion::Direction;
use tandem_core::sim::SeatSet;
use tandem_kit::gfx::{Frame, Look, vec2};
use tandem_kit::view::{MatchView, Scene, Viewer};

use super::*;
use crate::start;
use crate::treasure::tornado::Tornado;
use crate::treasure::{EAT, FIRE, GRAB};

/// The picture, small map and all, and the sounds.
fn shown(game: &Treasure, cues: &[Cue], viewer: Viewer) -> (Vec<[u8; 3]>, Vec<&'static str>) {
    let setup = setup("garden", 2, 1);
    let state = start(&setup).unwrap().with_bytes(&postcard::to_stdvec(game).unwrap()).unwrap();
    let mut frame = Frame::new();
    let scene = Scene::new(&state, cues, viewer, 0.02);
    let canvas = frame.begin(vec2(640.0, 360.0), Look::default(), scene.elapsed);
    MatchView::new(&ENTRY, &setup).draw(&canvas, &scene);
    (frame.pixels().collect(), frame.played().into_iter().map(|(name, _)| name).collect())
}

/// Whether an enemy that grabs, fires and eats at `x` makes any difference to the picture and to the sound.
fn is_given_away(x: i32, has_cover: bool, viewer: Viewer) -> [bool; 2] {
    let mut game = staged(&[lane(400), lane(x)]);
    if has_cover {
        game.tornadoes.spawn(Tornado {
            at: lane(x + 20),
            heading: Direction::North,
            frames_left: 99,
        });
    }
    game.seats[1].facing = Direction::East;
    game.place(Kind::Apple, lane(x));
    let mut cues = game.run(1, &[Input::NONE, Input::NONE.tap(GRAB)]);
    cues.extend(game.run(1, &[Input::NONE, Input::NONE.tap(FIRE).tap(EAT)]));
    let mut without = game;
    without.seats[1] = Beetle { seat: 1, life: Life::Alive, at: lane(1800), ..Beetle::default() };
    let (with, without) = (shown(&game, &cues, viewer), shown(&without, &[], viewer));
    [with.0 != without.0, with.1 != without.1]
}

#[test]
fn a_hidden_enemy_changes_no_pixel_and_makes_no_sound() {
    let player = Viewer::Playing(SeatSet::from_iter([0]));
    assert_eq!(is_given_away(800, false, player), [true; 2]);
    assert_eq!(is_given_away(801, false, player), [false; 2]);
    assert_eq!(is_given_away(600, true, player), [false; 2]);
    assert_eq!(is_given_away(600, true, Viewer::Following(0)), [false; 2]);
}

#[test]
fn a_spectator_of_everything_and_the_second_local_player_do_see_it() {
    assert_eq!(is_given_away(900, true, Viewer::Everything), [true; 2]);
    assert_eq!(is_given_away(900, true, Viewer::Playing(SeatSet::from_iter([0, 1]))), [true; 2]);
}
