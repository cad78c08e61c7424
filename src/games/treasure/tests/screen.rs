//! What reaches a player's eyes and ears.

use super::*;
use crate::catalogue::view::{MatchView, Scene, Viewer};
use crate::games::motion::Direction;
use crate::games::start;
use crate::games::treasure::tornado::Tornado;
use crate::games::treasure::{EAT, FIRE, GRAB};
use crate::gfx::{Frame, Look, vec2};
use crate::sim::SeatSet;

/// The picture as a PNG file, small map and all, and the sounds.
fn shown(game: &Treasure, cues: &[Cue], viewer: Viewer) -> (Vec<u8>, Vec<&'static str>) {
    let setup = setup("garden", 2, 1);
    let state = start(&setup).unwrap().with_bytes(&postcard::to_stdvec(game).unwrap()).unwrap();
    let (mut frame, file) =
        (Frame::new(), tempfile::Builder::new().suffix(".png").tempfile().unwrap());
    let scene = Scene { state: &state, cues, viewer, elapsed: 0.02, advice: None };
    let canvas = frame.begin(vec2(640.0, 360.0), Look::default(), scene.elapsed);
    MatchView::new(&ENTRY, &setup).draw(&canvas, &scene);
    frame.save_png(file.path().to_str().unwrap());
    (std::fs::read(file).unwrap(), frame.played().into_iter().map(|(name, _)| name).collect())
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
