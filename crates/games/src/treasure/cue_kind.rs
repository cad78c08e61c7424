//! What the cues of this game mean.

use tandem_core::motion::Point;
use tandem_core::sim::{Cue, Weight};

use super::loot::Kind;

/// A cue's seat is the beetle that gives it away: the one that acts, or the one that is hit.
/// Its detail is the `Kind` of treasure involved, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CueKind {
    Fired,
    HitStone,
    HitEarth,
    WallFell,
    Hurt,
    Shielded,
    Died,
    Respawned,
    PickedUp,
    Dropped,
    Delivered,
    Ate,
    Sprinted,
    Winded,
    /// The only one that belongs to no seat.
    TornadoFormed,
}

impl CueKind {
    /// The event of a cue, and the treasure involved if there is any.
    pub(super) fn of(cue: &Cue) -> Option<(Self, Kind)> {
        use CueKind::*;
        let events = [
            Fired,
            HitStone,
            HitEarth,
            WallFell,
            Hurt,
            Shielded,
            Died,
            Respawned,
            PickedUp,
            Dropped,
            Delivered,
            Ate,
            Sprinted,
            Winded,
            TornadoFormed,
        ];
        let event = events.into_iter().find(|&event| event as u8 == cue.kind)?;
        Some((event, *Kind::ALL.get(cue.detail as usize)?))
    }

    pub(super) fn cue(self, seat: u8, serial: u32, at: Point) -> Cue {
        let weight = if self == Self::Died { Weight::KnockOut } else { Weight::Ordinary };
        Cue { seat, kind: self as u8, serial, weight, at: at.to_pixels(), detail: 0 }
    }

    pub(super) fn cue_with(self, kind: Kind, seat: u8, serial: u32, at: Point) -> Cue {
        let cue = Cue { detail: kind as u64, ..self.cue(seat, serial, at) };
        let is_rich = self == Self::Delivered && matches!(kind, Kind::Crown | Kind::Shell);
        if is_rich { Cue { weight: Weight::Highlight, ..cue } } else { cue }
    }
}
