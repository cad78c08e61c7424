use std::collections::BTreeSet;

use tandem_core::sim::{Cue, Cues, SeatSet};
use tandem_kit::gfx::{Frame, Language, Look, vec2};
use tandem_kit::view::{MatchView, Scene, Viewer};

use crate::trials::{bots_play, setup_of};
use crate::{find, start};

const TANK_SOUNDS: &str = include_str!("../tanks/assets/sounds.txt");
const PLANE_SOUNDS: &str = include_str!("../planes/assets/sounds.txt");

/// A missing sprite or message panics, so this reaches the late enemies, and then every kind of cue.
#[test]
fn a_whole_match_draws_and_every_sound_has_an_event() {
    let matches = [
        ("tanks", "waves", TANK_SOUNDS),
        ("tanks", "versus", TANK_SOUNDS),
        ("planes", "campaign", PLANE_SOUNDS),
    ];
    for (game, mode, sounds) in matches {
        let entry = find(game).unwrap();
        let setup = setup_of(entry, mode, 2, 1);
        let (mut view, mut frame) = (MatchView::new(entry, &setup), Frame::new());
        let mut show = |state: &_, cues: &[Cue]| {
            let viewer = Viewer::Playing(SeatSet::from_iter([0]));
            let canvas = frame.begin(vec2(1280.0, 720.0), Look::default(), 0.5);
            view.draw(&canvas, &Scene::new(state, cues, viewer, 0.5));
            frame.played().into_iter().map(|(name, _)| name).collect::<Vec<_>>()
        };
        let (mut state, mut cues) = (start(&setup).unwrap(), Cues::default());
        for half_second in bots_play(entry, &setup, &[3; 2]).1.chunks(30) {
            half_second.iter().for_each(|inputs| state.step(inputs, &mut cues));
            show(&state, cues.as_slice());
        }
        let every_kind: Vec<_> = (0..=u8::MAX).map(|kind| Cue { kind, ..Cue::default() }).collect();
        let written: BTreeSet<_> =
            sounds.lines().filter_map(|line| line.strip_prefix('[')?.strip_suffix(']')).collect();
        for language in Language::ALL {
            language.select();
            assert_eq!(BTreeSet::from_iter(show(&state, &every_kind)), written);
        }
    }
}
