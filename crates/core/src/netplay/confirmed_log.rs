//! The confirmed log of a match. It outlives epochs. Its frames are *settled* once they are
//! written to the replay, and only those after them can be taken back or played again.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CueFilter, Injection, MAX_SPREAD_FRAMES, Violation};
use crate::replay::{Handover, Header, MatchResult, PlayedBy, Replay, Writer};
use crate::sim::{
    Checksum, Cue, Cues, FRAMES_PER_SECOND, Input, Inputs, Name, SeatSet, State, Verdict, Word,
};

/// Play stops this far past the last settled frame.
pub(crate) const MAX_UNSETTLED_FRAMES: u32 = 10 * FRAMES_PER_SECOND;
/// Inputs and checksums are kept this long, for a guest who has missed them.
pub(super) const KEPT_FRAMES: usize = 2 * MAX_UNSETTLED_FRAMES as usize;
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
    /// The last state that is in the replay.
    settled: Arc<State>,
    /// Frames wait to be settled. Otherwise each is as it is committed.
    pub(crate) is_held: bool,
    /// In the order of their frames, and how many of them are in the replay.
    handovers: Vec<Handover>,
    settled_handovers: usize,
    /// By seat, after the last of them.
    players: Vec<PlayedBy>,
    first_players: Vec<PlayedBy>,
    /// Who has dropped in at which seat, the latest last.
    newcomers: Vec<(u8, Name)>,
    pub(crate) writer: Writer,
    pub(crate) injection: Option<Injection>,
    scratch: Cues,
}

impl ConfirmedLog {
    pub(crate) fn new(header: &Header, first: State) -> Self {
        let state = Arc::new(first);
        let player = |seat: &crate::sim::Seat| seat.bot.map_or(PlayedBy::Person, |_| PlayedBy::Bot);
        let players = Vec::from_iter(header.setup.seats.iter().map(player));
        Self {
            settled: state.clone(),
            state,
            is_held: false,
            handovers: Vec::new(),
            settled_handovers: 0,
            first_players: players.clone(),
            players,
            newcomers: Vec::new(),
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

    /// Frames after the end are ignored.
    pub(super) fn commit(&mut self, frame: Frame) {
        if self.state.has_ended() {
            return;
        }
        self.state = frame.state.clone();
        let (checksum, size) = self.state.checksum_and_size();
        self.history.push_back(Kept { inputs: frame.inputs, checksum, state: Some(frame.state) });
        if !self.is_held {
            self.settle(self.frames());
        }
        // As much must be left after all that is unsettled has been taken back.
        let kept = (self.frames() - self.settled.frame() + MAX_UNSETTLED_FRAMES + 1) as usize;
        self.history.drain(..self.history.len().saturating_sub(kept.max(KEPT_FRAMES)));
        let room = (HISTORY_BYTES / size.max(1)).clamp(LEAST_HISTORY_FRAMES, HISTORY_FRAMES);
        let too_old = self.history.iter_mut().rev().skip(room);
        too_old.map_while(|kept| kept.state.take()).for_each(drop);
    }

    pub(crate) fn settled(&self) -> &Arc<State> {
        &self.settled
    }

    /// Writes the frames up to `frames` to the replay.
    pub(crate) fn settle(&mut self, frames: u32) {
        for frame in self.settled.frame()..frames.min(self.frames()) {
            self.write_handovers();
            let kept = &self.history[self.history.len() - (self.state.frame() - frame) as usize];
            match &kept.state {
                Some(state) => self.settled = state.clone(),
                None => Arc::make_mut(&mut self.settled).step(&kept.inputs, &mut self.scratch),
            }
            self.writer.frame(&kept.inputs, &self.settled);
        }
    }

    /// Settles every frame, and those to come as they are committed.
    pub(crate) fn release(&mut self) {
        self.is_held = false;
        self.settle(self.frames());
        self.flush();
    }

    fn write_handovers(&mut self) {
        let unwritten = &self.handovers[self.settled_handovers..];
        for handover in unwritten.iter().take_while(|it| it.frame <= self.settled.frame()) {
            self.writer.handover(handover);
            self.settled_handovers += 1;
        }
    }

    /// Drops the frames from `frames` on, and their handovers, as far as they are not settled.
    pub(crate) fn take_back(&mut self, frames: u32) {
        let frames = frames.clamp(self.settled.frame(), self.frames());
        let kept = self.handovers.partition_point(|it| it.frame < frames);
        self.handovers.truncate(kept.max(self.settled_handovers));
        self.players.clone_from(&self.first_players);
        self.handovers.iter().for_each(|it| self.players[usize::from(it.seat)] = it.to);
        if frames < self.frames() {
            self.play_again(frames);
        }
    }

    /// Puts the state right after a desync in a frame that is not settled.
    pub(crate) fn rebuild(&mut self) {
        self.injection = None;
        self.play_again(self.frames());
    }

    fn play_again(&mut self, frames: u32) {
        let unsettled = (self.frames() - self.settled.frame()) as usize;
        let rows = self.history.split_off(self.history.len() - unsettled);
        self.state = self.settled.clone();
        let wanted = (frames - self.frames()) as usize;
        rows.iter().take(wanted).for_each(|kept| self.append(&kept.inputs));
    }

    /// From `frame` on, somebody else plays the seat.
    pub(crate) fn hand_over(&mut self, frame: u32, seat: u8, to: PlayedBy) {
        if std::mem::replace(&mut self.players[usize::from(seat)], to) != to {
            self.handovers.push(Handover { frame, seat, to, name: None });
        }
    }

    /// From `frame` on the seat has a newcomer's name, whoever plays it.
    pub(crate) fn rename(&mut self, frame: u32, seat: u8, name: &Name) {
        self.newcomers.push((seat, name.clone()));
        let name = Some(name.clone());
        self.writer.handover(&Handover { frame, seat, to: PlayedBy::Person, name });
    }

    pub(crate) fn newcomers(&self) -> impl Iterator<Item = (u8, &Name)> {
        self.newcomers.iter().map(|(seat, name)| (*seat, name))
    }

    pub(super) fn handovers_at(&self, frame: u32) -> impl Iterator<Item = &Handover> {
        let earlier = self.handovers.partition_point(|it| it.frame < frame);
        self.handovers[earlier..].iter().take_while(move |it| it.frame == frame)
    }

    pub(crate) fn player_of(&self, seat: u8) -> PlayedBy {
        self.players[usize::from(seat)]
    }

    /// The seats that a stand-in has been handed.
    pub(crate) fn stood_in(&self) -> SeatSet {
        self.handovers.iter().filter(|it| it.to == PlayedBy::StandIn).map(|it| it.seat).collect()
    }

    /// The first frame whose row is known, and the row before it too.
    pub(super) fn oldest_frame(&self) -> u32 {
        match self.frames() - self.history.len() as u32 {
            0 => 0,
            forgotten => forgotten + 1,
        }
    }

    /// The inputs that led to the state numbered `frame`.
    pub(super) fn row_before(&self, frame: u32) -> Inputs {
        let idle = || super::rows::idle(self.state.seats().into());
        self.recall(frame).map_or_else(idle, |kept| kept.inputs.clone())
    }

    pub(super) fn append_with_cues(&mut self, inputs: &[Input], cues: &mut CueFilter) {
        let frame = self.play(&self.state.clone(), inputs);
        cues.predicted(&frame);
        cues.confirmed(&frame);
        self.commit(frame);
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
            if (end - frame) as usize > KEPT_FRAMES {
                Arc::make_mut(&mut self.state).step(&inputs, &mut self.scratch);
                self.writer.frame(&inputs, &self.state);
            } else {
                self.settled = self.state.clone();
                self.append(&inputs);
            }
        }
        self.settled = self.state.clone();
    }

    pub(crate) fn state_at(&self, frame: u32) -> Option<Arc<State>> {
        self.recall(frame)?.state.clone()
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
        self.writer.flush(&self.settled);
    }

    pub(crate) fn finish(&mut self, verdict: Verdict) -> MatchResult {
        self.settle(self.frames());
        self.write_handovers();
        let result = MatchResult::new(&self.state, verdict);
        self.writer.finish(&self.state, &result);
        result
    }
}
