//! Finds any frame of a replay quickly, from keyframes that live only in memory.

use super::{Checker, Divergence, Replay};
use crate::sim::{Cues, FRAMES_PER_SECOND, State, Weight};

/// A seek plays fewer frames than this.
const KEYFRAME_FRAMES: u32 = 5 * FRAMES_PER_SECOND;

/// A moment for the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub frame: u32,
    pub seat: u8,
    pub weight: Weight,
}

/// Finds any frame of a replay quickly, from keyframes that it builds as it goes.
pub struct Seeker {
    checker: Checker,
    keyframes: Vec<State>,
    marks: Vec<Mark>,
    divergence: Option<Divergence>,
}

impl Seeker {
    /// It is to be given this same replay in each call.
    pub fn new(replay: &Replay) -> Self {
        let checker = Checker::new(replay);
        Self {
            keyframes: vec![checker.state().clone()],
            checker,
            marks: Vec::new(),
            divergence: None,
        }
    }

    /// Checks and indexes up to `frames` more frames, and says whether there is nothing left to do for now.
    pub fn scan(&mut self, replay: &Replay, frames: u32) -> bool {
        for _ in 0..frames {
            match self.checker.step(replay) {
                Ok(true) => self.index_frame(),
                Ok(false) => return true,
                Err(divergence) => {
                    self.divergence = Some(divergence);
                    return true;
                }
            }
        }
        false
    }

    fn index_frame(&mut self) {
        let frame = self.scanned().frame();
        let notable = self.checker.cues().iter().filter(|cue| cue.weight != Weight::Ordinary);
        self.marks.extend(notable.map(|cue| Mark { frame, seat: cue.seat, weight: cue.weight }));
        if frame.is_multiple_of(KEYFRAME_FRAMES) {
            self.keyframes.push(self.scanned().clone());
        }
    }

    /// The state at `frame`, or at the last frame that can be played if that comes first.
    pub fn state_at(&mut self, replay: &Replay, frame: u32) -> State {
        self.scan(replay, frame.saturating_sub(self.scanned().frame()));
        let frame = frame.min(self.scanned().frame());
        let mut state = self.keyframes[(frame / KEYFRAME_FRAMES) as usize].clone();
        let mut cues = Cues::default();
        for inputs in (state.frame()..frame).filter_map(|frame| replay.inputs(frame)) {
            state.step(inputs, &mut cues);
        }
        state
    }

    /// The furthest state reached.
    pub fn scanned(&self) -> &State {
        self.checker.state()
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }
}
