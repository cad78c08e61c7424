//! A stretch of a replay: played over and over on screen, or written as an animated GIF.

mod film;
mod screen;

use std::ops::{Range, RangeInclusive};

pub(crate) use film::Film;
pub(super) use screen::ClipScreen;

use crate::catalogue::{Catalogue, GameEntry};
use crate::gfx::Canvas;
use crate::replay::{Replay, Seeker};
use crate::sim::{Cues, FRAMES_PER_SECOND, State, Weight};
use tandem_kit::view::{MatchView, Scene, Viewer};

pub(crate) const SECONDS: RangeInclusive<u32> = 1..=30;
pub(crate) const USUAL_SECONDS: u32 = 6;
/// What a clip shows after its moment.
const AFTERMATH_FRAMES: u32 = 90;

pub(crate) struct Clip {
    game: &'static GameEntry,
    replay: Replay,
    seeker: Seeker,
    frames: Range<u32>,
    viewer: Viewer,
    state: State,
    view: MatchView,
    frames_owed: f32,
}

impl Clip {
    /// It begins at `first` or else leads up to the deciding moment: the last knock-out or highlight.
    pub(crate) fn new(
        replay: Replay,
        catalogue: &Catalogue,
        first: Option<u32>,
        seconds: u32,
    ) -> Self {
        let game = catalogue
            .find(&replay.setup().options.game)
            .expect("the catalogue has read the replay");
        let mut seeker = Seeker::new(&replay);
        let first = first.unwrap_or_else(|| {
            seeker.scan(&replay, u32::MAX);
            let last = seeker.marks().iter().rfind(|mark| mark.weight != Weight::Ordinary);
            let end = last.map_or(u32::MAX, |mark| mark.frame + AFTERMATH_FRAMES);
            end.min(replay.frames()).saturating_sub(seconds * FRAMES_PER_SECOND)
        });
        let viewer =
            if replay.setup().seats.len() == 1 { Viewer::Following(0) } else { Viewer::Everything };
        let frames = stretch(&replay, first, seconds);
        let state = seeker.state_at(&replay, frames.start);
        let view = MatchView::new(game, &replay.shown_setup(frames.end));
        Self { game, replay, seeker, frames, viewer, state, view, frames_owed: 0.0 }
    }

    pub(super) fn replay(&self) -> &Replay {
        &self.replay
    }

    pub(crate) fn frames(&self) -> Range<u32> {
        self.frames.clone()
    }

    fn cut(&mut self, first: u32, seconds: u32) {
        self.frames = stretch(&self.replay, first, seconds);
        self.view = MatchView::new(self.game, &self.replay.shown_setup(self.frames.end));
        self.rewind();
    }

    fn rewind(&mut self) {
        self.state = self.seeker.state_at(&self.replay, self.frames.start);
        self.frames_owed = 0.0;
        self.view.reset();
    }

    fn is_at_end(&self) -> bool {
        self.state.frame() >= self.frames.end || self.state.has_ended()
    }

    /// Plays so many frames, and draws the last.
    fn play(&mut self, canvas: &Canvas<'_>, frames: u32) {
        let (mut cues, mut all) = (Cues::default(), Vec::new());
        for frame in (self.state.frame()..self.frames.end).take(frames as usize) {
            self.state.step(self.replay.inputs(frame).as_deref().unwrap_or_default(), &mut cues);
            all.extend_from_slice(cues.as_slice());
        }
        let (state, elapsed) = (&self.state, canvas.elapsed());
        self.view.draw(canvas, &Scene::new(state, &all, self.viewer, elapsed));
    }

    /// Small and silent, with a second's rest before it starts again.
    pub(super) fn show(&mut self, canvas: &Canvas<'_>) {
        self.frames_owed += canvas.elapsed() * FRAMES_PER_SECOND as f32;
        let due = if self.is_at_end() { 0.0 } else { self.frames_owed.floor() };
        self.frames_owed -= due;
        if self.frames_owed > FRAMES_PER_SECOND as f32 {
            self.rewind();
        }
        self.play(&canvas.silent().miniature(), due as u32);
    }
}

/// One that would run past the end begins earlier.
fn stretch(replay: &Replay, first: u32, seconds: u32) -> Range<u32> {
    let length = seconds * FRAMES_PER_SECOND;
    let end = first.saturating_add(length).min(replay.frames());
    end.saturating_sub(length)..end
}
