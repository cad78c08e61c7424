//! The confirmed log of a match. It outlives epochs, and only ever grows.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MAX_SPREAD_FRAMES, Violation};
use crate::replay::{Header, MatchResult, Replay, Writer};
use crate::sim::{Checksum, Cue, Cues, FRAMES_PER_SECOND, Input, MAX_SEATS, State, Verdict};

/// States are kept this long because simulating again may not repeat the fault behind a desync.
const HISTORY_FRAMES: usize = 10 * FRAMES_PER_SECOND as usize;

type Inputs = [Input; MAX_SEATS];

/// One frame's inputs and what came of them.
pub(crate) struct Frame {
    pub(super) inputs: Inputs,
    pub(super) state: Arc<State>,
    pub(super) cues: Vec<Cue>,
}

/// The end of a peer's log: enough for any other survivor to catch up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LogTail {
    /// The length of the whole log.
    pub(crate) frames: u32,
    pub(crate) inputs: Vec<Inputs>,
}

/// A bit to flip whenever a frame is played, to test desync detection.
pub struct Injection {
    pub frame: u32,
    /// A JSON pointer to a number in the state.
    pub field: String,
}

impl Injection {
    /// Every game has this field, and no value of it breaks a rule.
    pub fn score(frame: u32) -> Self {
        Self { frame, field: "/seats/0/score".to_owned() }
    }
}

pub(crate) struct ConfirmedLog {
    state: Arc<State>,
    history: VecDeque<(Frame, Checksum)>,
    pub(crate) writer: Writer,
    pub(crate) injection: Option<Injection>,
    scratch: Cues,
}

impl ConfirmedLog {
    pub(crate) fn new(header: &Header, first: State) -> Self {
        Self {
            state: Arc::new(first),
            history: VecDeque::new(),
            writer: Writer::new(header),
            injection: None,
            scratch: Cues::default(),
        }
    }

    /// The last confirmed state.
    pub(crate) fn state(&self) -> &Arc<State> {
        &self.state
    }

    pub(crate) fn frames(&self) -> u32 {
        self.state.frame()
    }

    /// The frame after `from`, which need not be confirmed.
    pub(super) fn play(&mut self, from: &State, inputs: Inputs) -> Frame {
        let mut state = from.clone();
        state.step(&inputs, &mut self.scratch);
        if let Some(injection) = self
            .injection
            .as_ref()
            .filter(|injection| injection.frame == state.frame() && !from.has_ended())
        {
            state = state.with_bit_flipped(&injection.field).unwrap_or(state);
        }
        Frame { inputs, state: Arc::new(state), cues: self.scratch.as_slice().to_vec() }
    }

    /// ggrs knows no end of match, so frames after the end are ignored here.
    pub(super) fn commit(&mut self, frame: Frame) {
        if self.state.has_ended() {
            return;
        }
        self.state = frame.state.clone();
        self.writer.frame(&frame.inputs, &self.state);
        if self.history.len() == HISTORY_FRAMES {
            self.history.pop_front();
        }
        self.history.push_back((frame, self.state.checksum()));
    }

    /// Commits a frame that no session here played: another survivor's, or an older replay's.
    pub(crate) fn append(&mut self, inputs: &[Input]) {
        let padded =
            std::array::from_fn(|seat| inputs.get(seat).copied().unwrap_or(Input::DEPARTED));
        let frame = self.play(&self.state.clone(), padded);
        self.commit(frame);
    }

    /// Commits a replay's frames up to `end`. Those that the history would not keep cost no copy.
    pub(crate) fn follow(&mut self, replay: &Replay, end: u32) {
        for frame in self.frames()..end {
            let Some(inputs) = replay.inputs(frame).filter(|_| !self.state.has_ended()) else {
                break;
            };
            if (end - frame) as usize > HISTORY_FRAMES {
                Arc::make_mut(&mut self.state).step(inputs, &mut self.scratch);
                self.writer.frame(inputs, &self.state);
            } else {
                self.append(inputs);
            }
        }
    }

    /// The frame that led to the state numbered `frame`, if it is still kept.
    pub(super) fn recall(&self, frame: u32) -> Option<&(Frame, Checksum)> {
        self.history.iter().nth_back(self.frames().checked_sub(frame)? as usize)
    }

    pub(crate) fn tail(&self) -> LogTail {
        let skipped = self.history.len().saturating_sub(MAX_SPREAD_FRAMES as usize);
        LogTail {
            frames: self.frames(),
            inputs: self.history.range(skipped..).map(|kept| kept.0.inputs).collect(),
        }
    }

    /// The frames that `tail` has and we lack, if it agrees with us on those before.
    pub(crate) fn continuation<'a>(&self, tail: &'a LogTail) -> Result<&'a [Inputs], Violation> {
        let lacking = tail.frames.saturating_sub(self.frames()) as usize;
        let shared = tail.inputs.len().checked_sub(lacking).ok_or(Violation::ImpossibleFrames)?;
        let (overlap, new) = tail.inputs.split_at(shared);
        let frames = (1..=tail.frames.min(self.frames())).rev();
        let agrees =
            |(frame, inputs)| self.recall(frame).is_none_or(|(kept, _)| &kept.inputs == inputs);
        if frames.zip(overlap.iter().rev()).all(agrees) {
            Ok(new)
        } else {
            Err(Violation::ForgedLog)
        }
    }

    /// Writes out the frames of a second that is not yet full.
    pub(crate) fn flush(&mut self) {
        self.writer.flush(&self.state);
    }

    pub(crate) fn finish(&mut self, verdict: Verdict) -> MatchResult {
        let result = MatchResult::new(&self.state, verdict);
        self.writer.finish(&self.state, &result);
        result
    }
}
