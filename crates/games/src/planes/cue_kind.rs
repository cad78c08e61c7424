//! The kinds of cue. What no player owns is filed under seat 0, since a rollback may change who did it.

use tandem_core::motion::Point;
use tandem_core::sim::{Cue, Weight};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CueKind {
    Shot,
    EnemyShot,
    /// `detail` is the id of the enemy that was hit.
    EnemyHit,
    /// `detail`, here and in the next, is the points won.
    EnemyDestroyed,
    BossDestroyed,
    FighterDestroyed,
    /// A player has lost the last life.
    Out,
    /// `detail` is the kind of pick-up.
    PickedUp,
    Bomb,
    /// `serial`, here and in the next, is the stage's number.
    StageBegun,
    BossWarning,
    Victory,
    Revived,
}

impl CueKind {
    pub(super) fn cue(self, seat: u8, serial: u32, at: Point) -> Cue {
        let weight = match self {
            Self::Out | Self::FighterDestroyed => Weight::KnockOut,
            Self::StageBegun | Self::Victory | Self::Revived => Weight::Announcement,
            Self::BossWarning | Self::BossDestroyed => Weight::Highlight,
            _ => Weight::Ordinary,
        };
        Cue { seat, kind: self as u8, serial, weight, at: at.to_pixels(), detail: 0 }
    }
}
