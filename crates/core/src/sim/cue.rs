//! Things that happened in a frame and deserve a sound or an effect.

/// How much a cue matters outside its own game's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weight {
    /// Only the view takes note of it.
    #[default]
    Ordinary,
    /// Marked on a replay's timeline: a big attack, a boss, a rich delivery.
    Highlight,
    /// Marked on the timeline too, and shown only once its frame is confirmed.
    KnockOut,
    /// A banner, such as a round's winner. It is marked as a highlight, and waits for confirmation.
    Announcement,
}

impl Weight {
    pub(crate) fn waits_for_confirmation(self) -> bool {
        matches!(self, Self::KnockOut | Self::Announcement)
    }
}

/// Something that happened in a frame and deserves a sound or an effect.
///
/// `(seat, kind, serial)` names the event, and the view gets each name once, however often a rollback
/// repeats its frame.
///
/// ```
/// # use tandem_core::sim::{Cue, Cues};
/// # let (mut cues, shots_fired) = (Cues::default(), 7);
/// const SHOT: u8 = 0;
/// cues.push(Cue { seat: 1, kind: SHOT, serial: shots_fired, ..Cue::default() });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cue {
    /// Whom it happened to.
    pub seat: u8,
    /// The game's own enum of events.
    pub kind: u8,
    /// From the state (a piece or shot number), never from the frame, which a rollback may change.
    pub serial: u32,
    /// Whether it marks a replay's timeline.
    pub weight: Weight,
    /// Where it happened, in the game's own units.
    pub at: [i16; 2],
    /// Anything more that the view needs; its meaning goes with `kind`.
    pub detail: u64,
}

/// Collects cues without allocating. Past its capacity they are dropped, which costs only an effect.
#[derive(Debug)]
pub struct Cues(Vec<Cue>);

impl Cues {
    const CAPACITY: usize = 256;

    /// Adds a cue to this frame's.
    #[inline]
    pub fn push(&mut self, cue: Cue) {
        if self.0.len() < Self::CAPACITY {
            self.0.push(cue);
        }
    }

    /// The cues of the last frame played.
    #[inline]
    pub fn as_slice(&self) -> &[Cue] {
        &self.0
    }

    #[doc(hidden)]
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Default for Cues {
    fn default() -> Self {
        Self(Vec::with_capacity(Self::CAPACITY))
    }
}
