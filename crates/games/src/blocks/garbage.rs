//! Attacks on their way, and the lines that wait under a board.

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;
use tandem_core::sim::Setup;

/// Offline, and on all but very slow links.
pub(super) const TRAVEL_FRAMES: u32 = travel_frames(Setup::USUAL_WINDOW_FRAMES) as u32;
const SLOTS: usize = travel_frames(Setup::WIDEST_WINDOW_FRAMES) as usize;

/// Longer than the rollback window, so no late input can change a rival's board.
pub(super) const fn travel_frames(window_frames: u8) -> u8 {
    window_frames + 1
}

/// Something for each frame of the longest travel, round and round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound = "T: Serialize + serde::de::DeserializeOwned")]
pub(super) struct ByFrame<T>(#[serde(with = "BigArray")] [T; SLOTS]);

impl<T: Copy + Default> Default for ByFrame<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T: Copy> ByFrame<T> {
    pub(super) fn filled(with: T) -> Self {
        Self([with; SLOTS])
    }

    pub(super) fn at(&self, frame: u32) -> T {
        self.0[frame as usize % SLOTS]
    }

    pub(super) fn slot(&mut self, frame: u32) -> &mut T {
        &mut self.0[frame as usize % SLOTS]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Attack {
    pub(super) lines: u8,
    /// Whose turn it was, going by who was alive a whole travel ago. It cancels with that seat's
    /// attacks, so the sender's board never depends on a top-out that it has yet to hear of.
    pub(super) aimed_at: u8,
    /// Who gets it: `aimed_at`, or the next living seat if that one has just gone out.
    pub(super) target: u8,
    /// Bit `n` is set if the last `n` lines have another hole than those before them.
    pub(super) cuts: u32,
}

impl Attack {
    pub(super) fn add(&mut self, lines: u8, has_own_hole: bool) {
        let cut = u32::from(has_own_hole && self.lines > 0 && lines > 0);
        self.cuts = (self.cuts | cut).unbounded_shl(lines.into());
        self.lines = self.lines.saturating_add(lines);
    }

    /// The lines that share a hole, the first to be sent first.
    pub(super) fn parts(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let is_cut = |&later: &u8| self.cuts.unbounded_shr(later.into()) & 1 != 0;
            let later = (1..self.lines).rfind(is_cut).unwrap_or(0);
            Some(std::mem::replace(&mut self.lines, later) - later).filter(|&lines| lines > 0)
        })
    }
}

/// One seat's attacks under way, each in the slot of the frame that will deliver it.
pub(super) type Travelling = ByFrame<Attack>;

impl Travelling {
    /// Each attack, oldest first, with the frames from `frame` until it arrives.
    pub(super) fn iter(&self, frame: u32) -> impl Iterator<Item = (Attack, u32)> {
        (0..SLOTS as u32)
            .map(move |wait| (self.at(frame + wait), wait))
            .filter(|(attack, _)| attack.lines > 0)
    }

    /// Meets lines from `sender` with the attacks aimed at it, and returns what gets through.
    pub(super) fn cancel(&mut self, frame: u32, sender: u8, mut lines: u8) -> u8 {
        for wait in 0..SLOTS as u32 {
            let attack = self.slot(frame + wait);
            if attack.aimed_at == sender {
                cancel_out(&mut attack.lines, &mut lines);
            }
        }
        lines
    }
}

/// Garbage lines that share a hole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Batch {
    pub(super) lines: u8,
    pub(super) hole: u8,
}

/// Attacks that have arrived, oldest first, then empty places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pending([Batch; 16]);

impl Pending {
    pub(super) fn iter(&self) -> impl Iterator<Item = Batch> {
        self.0.into_iter().take_while(|batch| batch.lines > 0)
    }

    pub(super) fn lines(&self) -> u32 {
        self.iter().map(|batch| u32::from(batch.lines)).sum()
    }

    /// With every place taken, the lines join the newest batch.
    pub(super) fn push(&mut self, batch: Batch) {
        let taken = self.iter().count();
        match &mut self.0[taken.saturating_sub(1)..] {
            [newest] => newest.lines = newest.lines.saturating_add(batch.lines),
            _ => self.0[taken] = batch,
        }
    }

    /// Takes up to `most` lines, oldest first, a batch at a time.
    pub(super) fn take(&mut self, mut most: u8) -> impl Iterator<Item = Batch> {
        std::iter::from_fn(move || {
            let hole = self.0[0].hole;
            let lines = cancel_out(&mut self.0[0].lines, &mut most);
            if lines > 0 && self.0[0].lines == 0 {
                self.0[0] = Batch::default();
                self.0.rotate_left(1);
            }
            (lines > 0).then_some(Batch { lines, hole })
        })
    }

    /// Spends an attack on the pending lines, and returns how many it removed.
    pub(super) fn cancel(&mut self, attack: u8) -> u8 {
        self.take(attack).map(|batch| batch.lines).sum()
    }
}

/// Takes the smaller from both, and returns it.
fn cancel_out(a: &mut u8, b: &mut u8) -> u8 {
    let lines = (*a).min(*b);
    *a -= lines;
    *b -= lines;
    lines
}
