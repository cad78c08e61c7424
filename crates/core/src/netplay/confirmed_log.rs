//! The confirmed log of a match. It outlives epochs, and only ever grows.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Injection, MAX_SPREAD_FRAMES, Violation};
use crate::replay::{Header, MatchResult, Replay, Writer};
use crate::sim::{Checksum, Cue, Cues, FRAMES_PER_SECOND, Input, Inputs, State, Verdict, Word};

/// States are kept this long because simulating again may not repeat the fault behind a desync.
const HISTORY_FRAMES: usize = 10 * FRAMES_PER_SECOND as usize;
/// Large states are kept for as long as this many bytes hold them, or as a desync takes to be found.
const HISTORY_BYTES: usize = 32 << 20;
const LEAST_HISTORY_FRAMES: usize = 2 * FRAMES_PER_SECOND as usize;

/// One frame's inputs and what came of them.
#[derive(Clone)]
pub(crate) struct Frame {
    pub(super) inputs: Inputs,
    pub(super) state: Arc<State>,
    pub(super) cues: Vec<Cue>,
}

/// A frame that has been committed.
pub(super) struct Kept {
    pub(super) inputs: Inputs,
    pub(super) checksum: Checksum,
    pub(super) state: Option<Arc<State>>,
}

/// The end of a peer's log: enough for any other survivor to catch up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LogTail {
    /// The length of the whole log.
    pub(crate) frames: u32,
    /// Its last frames, seat by seat.
    pub(crate) words: Vec<Word>,
}

pub(crate) struct ConfirmedLog {
    state: Arc<State>,
    history: VecDeque<Kept>,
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
    pub(super) fn play(&mut self, from: &State, inputs: &[Input]) -> Frame {
        let seats = (0..from.seats().into()).map(|seat: usize| inputs.get(seat));
        let inputs: Inputs =
            seats.map(|it| it.map_or(Input::DEPARTED, |&it| from.axes().keep(it))).collect();
        let mut state = from.clone();
        match &self.injection {
            None => state.step(&inputs, &mut self.scratch),
            Some(injection) => injection.step(&mut state, &inputs, &mut self.scratch),
        }
        Frame { inputs, state: Arc::new(state), cues: self.scratch.as_slice().to_vec() }
    }

    pub(super) fn preview(&mut self, from: &State, inputs: Inputs) -> Frame {
        let state = Arc::new(from.preview(&inputs, &mut self.scratch));
        Frame { inputs, state, cues: self.scratch.as_slice().to_vec() }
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
        let (checksum, size) = self.state.checksum_and_size();
        self.history.push_back(Kept { inputs: frame.inputs, checksum, state: Some(frame.state) });
        let room = (HISTORY_BYTES / size.max(1)).max(LEAST_HISTORY_FRAMES);
        let too_old = self.history.iter_mut().rev().skip(room);
        too_old.map_while(|kept| kept.state.take()).for_each(drop);
    }

    /// Commits a frame that no session here played: another survivor's, or an older replay's.
    pub(crate) fn append(&mut self, inputs: &[Input]) {
        let frame = self.play(&self.state.clone(), inputs);
        self.commit(frame);
    }

    /// Commits a replay's frames up to `end`. Those that the history would not keep cost no copy.
    pub(crate) fn follow(&mut self, replay: &Replay, end: u32) {
        for frame in self.frames()..end {
            let Some(inputs) = replay.inputs(frame).filter(|_| !self.state.has_ended()) else {
                break;
            };
            if (end - frame) as usize > HISTORY_FRAMES {
                Arc::make_mut(&mut self.state).step(&inputs, &mut self.scratch);
                self.writer.frame(&inputs, &self.state);
            } else {
                self.append(&inputs);
            }
        }
    }

    /// The frame that led to the state numbered `frame`, if it is still kept.
    pub(super) fn recall(&self, frame: u32) -> Option<&Kept> {
        self.history.iter().nth_back(self.frames().checked_sub(frame)? as usize)
    }

    pub(crate) fn tail(&self) -> LogTail {
        let skipped = self.history.len().saturating_sub(MAX_SPREAD_FRAMES as usize);
        let inputs = self.history.range(skipped..).flat_map(|kept| kept.inputs.iter());
        let words = inputs.flat_map(|&input| self.state.axes().pack(input)).collect();
        LogTail { frames: self.frames(), words }
    }

    /// The frames that `tail` has and we lack, if it agrees with us on those before.
    pub(crate) fn continuation(&self, tail: &LogTail) -> Result<Vec<Inputs>, Violation> {
        let (axes, seats) = (self.state.axes(), usize::from(self.state.seats()));
        let unpack =
            |frame: &[Word]| frame.chunks(axes.words_a_seat()).map(|it| axes.unpack(it)).collect();
        let mut overlap =
            Vec::from_iter(tail.words.chunks_exact(seats * axes.words_a_seat()).map(unpack));
        let lacking = tail.frames.saturating_sub(self.frames()) as usize;
        let shared = overlap.len().checked_sub(lacking).ok_or(Violation::ImpossibleFrames)?;
        let new = overlap.split_off(shared);
        let frames = (1..=tail.frames.min(self.frames())).rev();
        let agrees = |(frame, inputs)| self.recall(frame).is_none_or(|kept| &kept.inputs == inputs);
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
