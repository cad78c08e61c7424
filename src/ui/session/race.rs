//! A replay that keeps pace with the match being played.

use crate::catalogue::GameEntry;
use crate::catalogue::view::{MatchView, Scene, Viewer};
use crate::gfx::{Canvas, Font, Rect, theme, tr};
use crate::replay::Replay;
use crate::sim::{Cues, State};

/// What a solo game leaves free.
const PLACE: Rect = Rect::new(968.0, 150.0, 296.0, 460.0);

pub(in crate::ui) struct Race {
    replay: Replay,
    state: State,
    view: MatchView,
    cues: Cues,
}

impl Race {
    pub(in crate::ui) fn new(game: &'static GameEntry, replay: Replay) -> Self {
        let (state, view) = (replay.first_state.clone(), MatchView::new(game, replay.setup()));
        Self { replay, state, view, cues: Cues::default() }
    }

    pub(super) fn restart(&mut self) {
        self.state = self.replay.first_state.clone();
        self.view.reset();
    }

    /// Plays it all, showing nothing.
    pub(super) fn run(mut self, mut observe: impl FnMut(&State)) {
        while self.step() {
            observe(&self.state);
        }
    }

    pub(super) fn show(&mut self, canvas: &Canvas<'_>, frame: u32, elapsed: f32) {
        let mut cues = Vec::new();
        while self.state.frame() < frame && self.step() {
            cues.extend_from_slice(self.cues.as_slice());
        }
        let style = Font::Label.color(theme::GOLD).centered().within(PLACE.w);
        canvas.text(&tr!("race-best"), PLACE.center().x, PLACE.y - 14.0, style);
        let scene =
            Scene { state: &self.state, cues: &cues, viewer: Viewer::Following(0), elapsed };
        self.view.draw_inset(&canvas.fitted(PLACE, PLACE.w, PLACE.h).silent(), &scene);
    }

    fn step(&mut self) -> bool {
        let inputs = self.replay.inputs(self.state.frame()).filter(|_| !self.state.has_ended());
        inputs.map(|inputs| self.state.step(inputs, &mut self.cues)).is_some()
    }
}
