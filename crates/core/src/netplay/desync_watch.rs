//! Compares every confirmed frame's checksum with the other peers, and gathers the evidence when one differs.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{ConfirmedLog, MAX_SPREAD_FRAMES, MemberId, Violation};
use crate::sim::{Checksum, State};

/// Half a second, which keeps the reliable channel quiet and still names a desync within two.
const BATCH_FRAMES: u32 = 30;
/// A larger state is not sent, and its report names the frame alone.
const MAX_EVIDENCE_BYTES: usize = 1 << 20;
/// Each fits a message.
const PIECE_BYTES: usize = 24 * 1024;

/// Enough of a checksum: one desync in 16 million is named a frame late.
type ShortHash = [u8; 3];

fn short(checksum: Checksum) -> ShortHash {
    let [a, b, c, ..] = checksum.0.to_le_bytes();
    [a, b, c]
}

/// The checksums that follow those sent before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HashBatch(Vec<ShortHash>);

/// A piece of a peer's stored state of the first frame that differs. No other message carries a state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    frame: u32,
    /// Empty if it is no longer kept.
    state: Vec<u8>,
    is_last: bool,
}

#[derive(Default)]
struct Witness {
    compared: u32,
    waiting: VecDeque<ShortHash>,
    evidence: Option<Evidence>,
}

#[derive(Default)]
pub(crate) struct DesyncWatch {
    first_frame: u32,
    sent: u32,
    witnesses: BTreeMap<MemberId, Witness>,
    first_difference: Option<u32>,
    /// The frame whose state we have shown.
    shown: Option<u32>,
}

impl DesyncWatch {
    /// For one epoch, whose voters have agreed on the state at `first_frame`.
    pub(crate) fn starting_at(first_frame: u32) -> Self {
        Self { first_frame, sent: first_frame, ..Self::default() }
    }

    fn witness(&mut self, member: MemberId) -> &mut Witness {
        let compared = self.first_frame;
        self.witnesses.entry(member).or_insert_with(|| Witness { compared, ..Witness::default() })
    }

    /// The checksums not yet sent, once they make a batch or if they cannot wait.
    pub(crate) fn batch(&mut self, log: &ConfirmedLog, urgent: bool) -> Option<HashBatch> {
        if log.frames() - self.sent < if urgent { 1 } else { BATCH_FRAMES } {
            return None;
        }
        let frames = std::mem::replace(&mut self.sent, log.frames()) + 1..=log.frames();
        Some(HashBatch(
            frames.filter_map(|frame| log.recall(frame)).map(|kept| short(kept.checksum)).collect(),
        ))
    }

    pub(crate) fn hear_batch(
        &mut self,
        from: MemberId,
        batch: HashBatch,
        log: &ConfirmedLog,
    ) -> Result<(), Violation> {
        let witness = self.witness(from);
        let claimed = witness.compared as usize + witness.waiting.len() + batch.0.len();
        if claimed > (log.frames() + MAX_SPREAD_FRAMES) as usize {
            return Err(Violation::ImpossibleFrames);
        }
        witness.waiting.extend(batch.0);
        Ok(())
    }

    pub(crate) fn hear_evidence(
        &mut self,
        from: MemberId,
        evidence: Evidence,
        log: &ConfirmedLog,
    ) -> Result<(), Violation> {
        if !(1..=log.frames() + MAX_SPREAD_FRAMES).contains(&evidence.frame) {
            return Err(Violation::ImpossibleFrames);
        }
        self.suspect(evidence.frame);
        match &mut self.witness(from).evidence {
            Some(begun) if begun.frame == evidence.frame && !begun.is_last => {
                if begun.state.len() + evidence.state.len() > MAX_EVIDENCE_BYTES {
                    return Err(Violation::TooLarge);
                }
                begun.state.extend(evidence.state);
                begun.is_last = evidence.is_last;
            }
            other => *other = Some(evidence),
        }
        Ok(())
    }

    pub(crate) fn suspect(&mut self, frame: u32) {
        self.first_difference = Some(self.first_difference.map_or(frame, |first| first.min(frame)));
    }

    /// Compares what can be compared by now, and gives the first frame known to differ.
    pub(crate) fn compare(&mut self, log: &ConfirmedLog) -> Option<u32> {
        let mut differing = Vec::new();
        for witness in self.witnesses.values_mut() {
            while witness.compared < log.frames()
                && let Some(theirs) = witness.waiting.pop_front()
            {
                witness.compared += 1;
                if log.recall(witness.compared).is_some_and(|ours| short(ours.checksum) != theirs) {
                    differing.push(witness.compared);
                }
            }
        }
        differing.into_iter().for_each(|frame| self.suspect(frame));
        self.first_difference
    }

    /// How many frames each of `voters` is known to have, the same as ours.
    pub(crate) fn agreed(&self, voters: &[MemberId], log: &ConfirmedLog) -> u32 {
        let compared = |voter| self.witnesses.get(voter).map_or(self.first_frame, |it| it.compared);
        let before_difference = self.first_difference.map(|frame| frame - 1);
        voters.iter().map(compared).chain(before_difference).min().unwrap_or(log.frames())
    }

    /// The first frame that differs, once we have confirmed it too. Play stops then.
    pub(crate) fn reached_difference(&self, log: &ConfirmedLog) -> Option<u32> {
        self.first_difference.filter(|&frame| frame <= log.frames())
    }

    /// Our state of that frame, once for each frame that has been the first.
    pub(crate) fn evidence(&mut self, log: &ConfirmedLog) -> Vec<Evidence> {
        let frame = self.reached_difference(log).filter(|&frame| self.shown != Some(frame));
        let Some(frame) = frame else { return Vec::new() };
        self.shown = Some(frame);
        let state = self.our_state(log).map(State::to_bytes);
        let state = state.filter(|it| it.len() <= MAX_EVIDENCE_BYTES).unwrap_or_default();
        let piece = |start: usize| {
            let end = state.len().min(start + PIECE_BYTES);
            Evidence { frame, state: state[start..end].to_vec(), is_last: end == state.len() }
        };
        (0..state.len().max(1)).step_by(PIECE_BYTES).map(piece).collect()
    }

    pub(crate) fn our_state<'a>(&self, log: &'a ConfirmedLog) -> Option<&'a State> {
        log.recall(self.first_difference?)?.state.as_deref()
    }

    /// What `peer` has shown of the first frame that differs.
    pub(crate) fn their_bytes(&self, peer: MemberId) -> Option<&[u8]> {
        let evidence = self.witnesses.get(&peer)?.evidence.as_ref()?;
        (Some(evidence.frame) == self.first_difference && evidence.is_last)
            .then_some(&evidence.state)
    }
}
