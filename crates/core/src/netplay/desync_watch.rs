//! Compares every confirmed frame's checksum with the other voters'. Most of them decide which is right.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{ConfirmedLog, Evidence, MAX_SPREAD_FRAMES, MAX_UNSETTLED_FRAMES, MemberId, Violation};
use crate::sim::{Checksum, State};

/// Half a second, which keeps the reliable channel quiet and still names a desync within two.
const BATCH_FRAMES: u32 = 30;

/// Enough of a checksum: one desync in 16 million is named a frame late.
type ShortHash = [u8; 3];

fn short(checksum: Checksum) -> ShortHash {
    let [a, b, c, ..] = checksum.0.to_le_bytes();
    [a, b, c]
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HashBatch {
    /// How many frames come before these.
    after: u32,
    hashes: Vec<ShortHash>,
}

impl HashBatch {
    /// Of the frames after `sent` and up to `end`, once they make a batch or if they cannot wait.
    pub(crate) fn take(sent: &mut u32, end: u32, log: &ConfirmedLog, urgent: bool) -> Option<Self> {
        if end.saturating_sub(*sent) < if urgent { 1 } else { BATCH_FRAMES } {
            return None;
        }
        let frames = std::mem::replace(sent, end) + 1..=end;
        let hashes = Vec::from_iter(frames.filter_map(|it| Some(short(log.recall(it)?.checksum))));
        Some(Self { after: end - hashes.len() as u32, hashes })
    }
}

#[derive(Default)]
struct Witness {
    /// How many frames come before those that wait.
    compared: u32,
    waiting: VecDeque<ShortHash>,
    /// Its last checksum that has been compared was outvoted.
    is_astray: bool,
    evidence: Option<Evidence>,
}

impl Witness {
    fn heard(&self) -> u32 {
        self.compared + self.waiting.len() as u32
    }

    fn at(&self, frame: u32) -> Option<ShortHash> {
        self.waiting.get(frame.checked_sub(self.compared + 1)? as usize).copied()
    }
}

#[derive(Default)]
pub(crate) struct DesyncWatch {
    first_frame: u32,
    sent: u32,
    witnesses: BTreeMap<MemberId, Witness>,
    /// The one witness is a host that sends only what is final, so it is always right.
    defers: bool,
    /// The last frame in which most voters are known to have our state.
    judged: u32,
    /// The first that differs with no majority either way.
    first_difference: Option<u32>,
    /// The frame whose state we have shown.
    shown: Option<u32>,
}

impl DesyncWatch {
    /// Compares the frames after `first_frame` with the other voters.
    pub(crate) fn among(mates: &[MemberId], first_frame: u32) -> Self {
        let witness = |&mate| (mate, Witness { compared: first_frame, ..Witness::default() });
        let witnesses = mates.iter().map(witness).collect();
        Self { first_frame, sent: first_frame, judged: first_frame, witnesses, ..Self::default() }
    }

    /// For a guest. If it votes, its own checksums start after `first_frame`.
    pub(crate) fn deferring_to(host: MemberId, first_frame: u32) -> Self {
        Self { defers: true, sent: first_frame, ..Self::among(&[host], 0) }
    }

    /// Whether one voter's difference leaves a majority.
    pub(crate) fn can_outvote(&self) -> bool {
        self.defers || self.witnesses.len() >= 2
    }

    /// Our checksums that have not been sent.
    pub(crate) fn batch(&mut self, log: &ConfirmedLog, urgent: bool) -> Option<HashBatch> {
        HashBatch::take(&mut self.sent, log.frames(), log, urgent)
    }

    pub(crate) fn hear_batch(
        &mut self,
        from: MemberId,
        batch: HashBatch,
        log: &ConfirmedLog,
    ) -> Result<(), Violation> {
        let Some(witness) = self.witnesses.get_mut(&from) else { return Ok(()) };
        let end = batch.after as usize + batch.hashes.len();
        // A guest may be far behind, and a voter whose state is wrong may have ended early.
        if end > (log.frames() + 2 * MAX_UNSETTLED_FRAMES) as usize {
            return if self.defers { Ok(()) } else { Err(Violation::ImpossibleFrames) };
        }
        if batch.after != witness.heard() && self.defers {
            (witness.compared, witness.waiting) = (batch.after, VecDeque::new());
        }
        // A voter that has lost a batch with its link confirms no more.
        if batch.after == witness.heard() {
            witness.waiting.extend(batch.hashes);
        }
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
        // The sender may lack the checksums by which we have found a majority.
        if evidence.frame > self.judged || !self.can_outvote() {
            self.suspect(evidence.frame);
        }
        evidence.add_to(&mut self.witnesses.entry(from).or_default().evidence)
    }

    pub(crate) fn suspect(&mut self, frame: u32) {
        self.first_difference = Some(self.first_difference.map_or(frame, |first| first.min(frame)));
    }

    /// Compares what can be compared by now, and gives the first frame in which we are outvoted.
    /// Unless it `is_patient`, no more checksums are to come.
    pub(crate) fn compare(&mut self, log: &ConfirmedLog, is_patient: bool) -> Option<u32> {
        let voters = self.witnesses.len() + usize::from(!self.defers);
        let is_patient = self.defers || is_patient && self.first_difference.is_none();
        let skipped = self.witnesses.values().filter(|_| self.defers).map(|it| it.compared);
        let mut outvoted = None;
        for frame in skipped.fold(self.judged, u32::max) + 1..=log.frames() {
            let Some(ours) = log.recall(frame).map(|it| short(it.checksum)) else { continue };
            let theirs = || self.witnesses.values().filter_map(|it| it.at(frame));
            let sound =
                || self.witnesses.values().filter(|it| !it.is_astray).filter_map(|it| it.at(frame));
            let votes = |hash| theirs().filter(|&it| it == hash).count();
            if 2 * (votes(ours) + usize::from(!self.defers)) > voters {
                self.judged = frame;
                continue;
            } else if theirs().any(|it| 2 * votes(it) > voters) {
                outvoted = Some(frame);
            } else if theirs().count() == self.witnesses.len()
                || !is_patient && sound().any(|it| it != ours)
            {
                self.suspect(frame);
            } else if !is_patient {
                continue;
            }
            break;
        }
        for witness in self.witnesses.values_mut() {
            while witness.compared < self.judged
                && let Some(theirs) = witness.waiting.pop_front()
            {
                witness.compared += 1;
                let ours = log.recall(witness.compared).map(|it| short(it.checksum));
                witness.is_astray = ours.is_some_and(|it| it != theirs);
            }
        }
        outvoted
    }

    pub(crate) fn judged(&self) -> u32 {
        self.judged
    }

    pub(crate) fn heard_from(&self, voter: MemberId) -> u32 {
        self.witnesses.get(&voter).map_or(0, Witness::heard)
    }

    /// How many frames are final: every voter has confirmed them here, and most have our state.
    pub(crate) fn agreed(&self) -> Option<u32> {
        let agreed = self.witnesses.values().map(|it| it.compared).fold(self.judged, u32::min);
        (agreed > self.first_frame).then_some(agreed)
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
        Evidence::pieces(frame, self.our_state(log))
    }

    pub(crate) fn our_state<'a>(&self, log: &'a ConfirmedLog) -> Option<&'a State> {
        log.recall(self.first_difference?)?.state.as_deref()
    }

    /// What `peer` has shown of the first frame that differs.
    pub(crate) fn their_bytes(&self, peer: MemberId) -> Option<&[u8]> {
        self.witnesses.get(&peer)?.evidence.as_ref()?.whole(self.first_difference?)
    }
}
