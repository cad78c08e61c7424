//! A replay that keeps pace with the match being played.

use tandem_kit::view::{MatchView, Scene, Viewer};

use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::replay::Replay;
use crate::sim::{Cues, State};

/// What a solo game leaves free.
const PLACE: Rect = Rect::new(968.0, 110.0, 296.0, 500.0);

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

    /// Shares `canvas` out. Gives the match's part and its own.
    pub(super) fn place<'a>(canvas: &Canvas<'a>) -> [Canvas<'a>; 2] {
        if !MatchView::is_compact_on(canvas) {
            return [*canvas, canvas.picture().part(PLACE)];
        }
        let mut rest = canvas.area();
        let column = rest.cut_right((0.2 * rest.w).max(72.0));
        let height = column.h.min(2.6 * column.w);
        [canvas.part(rest), canvas.part(Rect::around(column.center(), column.w, height))]
    }

    pub(super) fn show(&mut self, canvas: &Canvas<'_>, frame: u32, elapsed: f32) {
        let mut cues = Vec::new();
        while self.state.frame() < frame && self.step() {
            cues.extend_from_slice(self.cues.as_slice());
        }
        let mut area = canvas.area();
        canvas.fit(
            &tr!("race-best"),
            area.cut_top(40.0),
            Font::Label.color(theme::GOLD).centered(),
        );
        let scene = Scene::new(&self.state, &cues, Viewer::Following(0), elapsed);
        self.view.draw_inset(&canvas.part(area).silent(), &scene);
    }

    fn step(&mut self) -> bool {
        let inputs = self.replay.inputs(self.state.frame()).filter(|_| !self.state.has_ended());
        inputs.map(|inputs| self.state.step(&inputs, &mut self.cues)).is_some()
    }
}
