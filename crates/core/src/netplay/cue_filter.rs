//! Lets each cue through once, however often a rollback plays its frame.

use std::collections::{BTreeSet, VecDeque};

use super::MAX_SPREAD_FRAMES;
use super::confirmed_log::Frame;
use crate::sim::{Cue, SeatSet};

/// A rollback can move an event by no more than the window, so older keys cannot come again.
const MEMORY_FRAMES: u32 = MAX_SPREAD_FRAMES;
/// Cues that nobody takes, as when there is no window, are dropped past this.
const MAX_WAITING: usize = 1024;

#[derive(Default)]
pub(crate) struct CueFilter {
    /// Each key let through, with the newest frame reached by then.
    seen: VecDeque<(u32, (u8, u8, u32))>,
    keys: BTreeSet<(u8, u8, u32)>,
    newest_frame: u32,
    waiting: Vec<Cue>,
}

impl CueFilter {
    pub(super) fn predicted(&mut self, frame: &Frame) {
        self.newest_frame = self.newest_frame.max(frame.state.frame());
        let is_old = |it: &mut (u32, _)| it.0 + MEMORY_FRAMES < self.newest_frame;
        while let Some((_, key)) = self.seen.pop_front_if(is_old) {
            self.keys.remove(&key);
        }
        self.pass_new(frame.cues.iter());
    }

    /// The others' cues wait for the tick, since a press of ours may yet change them.
    pub(super) fn provisional(&mut self, frame: &Frame, own: SeatSet) {
        self.pass_new(frame.cues.iter().filter(|cue| own.iter().any(|seat| seat == cue.seat)));
    }

    fn pass_new<'a>(&mut self, cues: impl Iterator<Item = &'a Cue>) {
        for cue in cues.filter(|cue| !cue.weight.waits_for_confirmation()) {
            let key = (cue.seat, cue.kind, cue.serial);
            if self.keys.insert(key) {
                self.seen.push_back((self.newest_frame, key));
                self.pass(*cue);
            }
        }
    }

    pub(super) fn confirmed(&mut self, frame: &Frame) {
        frame
            .cues
            .iter()
            .filter(|cue| cue.weight.waits_for_confirmation())
            .for_each(|&cue| self.pass(cue));
    }

    fn pass(&mut self, cue: Cue) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push(cue);
        }
    }

    pub(crate) fn take(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.waiting)
    }
}
