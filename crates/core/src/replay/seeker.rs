//! Finds any frame of a replay quickly, from keyframes that live only in memory.

use super::{Checker, Divergence, Replay};
use crate::sim::{Cues, FRAMES_PER_SECOND, Inputs, State, Weight};

/// A seek plays fewer frames than this, until the keyframes must be thinned out.
const KEYFRAME_FRAMES: u32 = 5 * FRAMES_PER_SECOND;
/// Of all keyframes' bytes. Past it, every second one goes.
const MAX_KEYFRAME_BYTES: usize = 64 << 20;
/// Weighing a state costs as much as playing a few frames, so only one keyframe in so many is weighed.
const WEIGH_EVERY: usize = 16;

/// A moment for the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    #[doc(hidden)]
    pub frame: u32,
    #[doc(hidden)]
    pub seat: u8,
    #[doc(hidden)]
    pub weight: Weight,
}

/// Finds any frame of a replay quickly, from keyframes that it builds as it goes.
pub struct Seeker {
    checker: Checker,
    keyframes: Vec<State>,
    frames_apart: u32,
    marks: Vec<Mark>,
    divergence: Option<Divergence>,
}

impl Seeker {
    /// It is to be given this same replay in each call.
    pub fn new(replay: &Replay) -> Self {
        let checker = Checker::by_digests(replay);
        Self {
            keyframes: vec![checker.state().clone()],
            frames_apart: KEYFRAME_FRAMES,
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
        if frame == self.keyframes.len() as u32 * self.frames_apart {
            self.keyframes.push(self.scanned().clone());
            let count = self.keyframes.len();
            if count.is_multiple_of(WEIGH_EVERY)
                && count * self.scanned().to_bytes().len() > MAX_KEYFRAME_BYTES
            {
                self.keyframes = self.keyframes.drain(..).step_by(2).collect();
                self.frames_apart *= 2;
            }
        }
    }

    /// The state at `frame`, or at the last frame that can be played if that comes first.
    pub fn state_at(&mut self, replay: &Replay, frame: u32) -> State {
        self.scan(replay, frame.saturating_sub(self.scanned().frame()));
        let frame = frame.min(self.scanned().frame());
        let mut state = self.keyframes[(frame / self.frames_apart) as usize].clone();
        let (mut inputs, mut cues) = (Inputs::default(), Cues::default());
        for frame in state.frame()..frame {
            let Some(inputs) = replay.inputs_into(frame, &mut inputs) else { break };
            state.step(inputs, &mut cues);
        }
        state
    }

    /// The furthest state reached.
    pub fn scanned(&self) -> &State {
        self.checker.state()
    }

    #[doc(hidden)]
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    #[doc(hidden)]
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }
}
