//! What a cue of this game says.

use serde::{Deserialize, Serialize};
use tandem_core::sim::{Cue, Weight};

use super::piece::Piece;
use super::rotation::Spin;
use super::scoring::Clear;

/// A clear that attacks with this many lines is marked on a replay's timeline.
const HIGHLIGHT_LINES: u8 = 4;

/// It travels in a cue's `detail`, so none may take more than eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum CueKind {
    Shift,
    /// With the spin that the piece would score where it now stands.
    Turn(Spin),
    Hold,
    /// The piece where it landed, after falling `rows`. A `Lock` follows.
    HardDrop {
        piece: Piece,
        rows: u8,
    },
    /// The piece where it locked, before any rows went.
    Lock(Piece),
    /// Lines or a spin. Bit `n` of `rows` stands for row `lowest_row + n` before the clear.
    Clear {
        clear: Clear,
        lowest_row: u8,
        rows: u8,
    },
    /// Lines leave for `target`, and arrive after the rules' `travel_frames`.
    Attack {
        target: u8,
        lines: u8,
    },
    /// A clear removed pending lines.
    Cancel {
        lines: u8,
    },
    /// An attack reached this seat: `lines` became pending, and `blocked` met its own attacks.
    Arrive {
        sender: u8,
        lines: u8,
        blocked: u8,
    },
    /// Pending lines entered the field.
    Garbage {
        lines: u8,
    },
    LevelUp,
    TopOut,
    /// A sprint's last line, or the end of an ultra's time.
    Finish,
    /// A charged chain was broken.
    Surge {
        lines: u8,
    },
    /// In the finesse drill, the piece took too many presses and starts again.
    Fault,
    /// Zen has emptied a board that was full.
    Sweep,
    /// In a royale, the seat has been given the victim's points.
    KnockOut {
        victim: u8,
    },
}

impl CueKind {
    pub(super) fn of(cue: &Cue) -> Option<Self> {
        postcard::from_bytes(&cue.detail.to_le_bytes()).ok()
    }

    pub(super) fn cue(self, seat: u8, serial: u32) -> Cue {
        let mut bytes = [0; 8];
        postcard::to_slice(&self, &mut bytes).expect("an event fits in eight bytes");
        let weight = match self {
            Self::TopOut => Weight::KnockOut,
            Self::Finish => Weight::Announcement,
            Self::Clear { clear, .. } if clear.attack() >= HIGHLIGHT_LINES => Weight::Highlight,
            Self::Surge { .. } => Weight::Highlight,
            _ => Weight::Ordinary,
        };
        Cue { seat, kind: bytes[0], serial, weight, at: [0, 0], detail: u64::from_le_bytes(bytes) }
    }
}
