//! Draws a match with no window, and asks for every word that the menus will.

use tandem_kit::presentation::Presentation;
use tandem_kit::view::{MatchView, Scene, Viewer};

use super::Fault;
use crate::catalogue::GameEntry;
use crate::gfx::{Frame, Language, Look, Words, vec2};
use crate::sim::{Cues, FRAMES_PER_SECOND, Inputs, SeatSet, Setup};

/// Who looks, and in which language, changes this often.
const TURN_FRAMES: usize = 50;
/// Frames with no cue are drawn only this often.
const QUIET_FRAMES: usize = 10;

pub(super) fn check(entry: &'static GameEntry, setup: &Setup, log: &[Inputs]) -> Result<(), Fault> {
    if let Some(fault) = entry.words().fault() {
        return Err(format!("in its words, {fault}").into());
    }
    Words::take_missed();
    let viewers =
        [Viewer::Playing(SeatSet::from_iter([0])), Viewer::Everything, Viewer::Following(0)];
    let (mut view, mut frame, mut cues) =
        (MatchView::new(entry, setup), Frame::new(), Cues::default());
    let (mut state, elapsed) = (entry.start(setup)?, 1.0 / FRAMES_PER_SECOND as f32);
    for (number, inputs) in log.iter().enumerate() {
        state.step(inputs, &mut cues);
        if cues.as_slice().is_empty() && !number.is_multiple_of(QUIET_FRAMES) {
            continue;
        }
        let turn = number / TURN_FRAMES;
        Language::ALL[turn % Language::ALL.len()].select();
        let viewer = viewers[turn % viewers.len()];
        let scene = Scene::new(&state, cues.as_slice(), viewer, elapsed);
        view.draw(&frame.begin(vec2(800.0, 600.0), Look::default(), elapsed), &scene);
        if let Some((name, _)) = frame.played().into_iter().find(|(_, is_there)| !is_there) {
            return Err(format!("it plays {name}, which its sounds lack").into());
        }
    }
    Language::English.select();
    let stats = state.stats(0).into_iter().map(|stat| ("stat", stat.name));
    let buttons = entry.buttons.iter().map(|button| ("button", button.id));
    let options = &setup.options;
    let chosen = [("mode", &options.mode), ("rules", &options.rules), ("map", &options.map)];
    let chosen =
        chosen.into_iter().filter(|it| !it.1.is_empty()).map(|(kind, id)| (kind, id.as_str()));
    stats.chain(buttons).chain(chosen).for_each(|(kind, id)| drop(entry.text(kind, id)));
    drop([entry.name(), entry.about(), entry.help()]);
    for option in entry.options_of(options).chain(entry.seat_options) {
        drop(entry.text("option", option.id));
        option.notches().into_iter().for_each(|value| drop(entry.option_value(option, value)));
    }
    match Vec::from_iter(Words::take_missed()).join(", ") {
        missed if missed.is_empty() => Ok(()),
        missed => Err(format!("its words lack {missed}, or a variable of one").into()),
    }
}
