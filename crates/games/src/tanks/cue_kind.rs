//! The kinds of cue. What no player owns is filed under seat 0, since a rollback may change who did it.

use tandem_core::motion::Point;
use tandem_core::sim::{Cue, Weight};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CueKind {
    Shot,
    EnemyShot,
    SuperFire,
    Recharged,
    /// A shell met a wall or a shield.
    Spark,
    WallDown,
    /// `detail`, here and in the next, is the id of the tank that was hit.
    EnemyHit,

    PlayerHit,
    /// `detail` is the points won.
    EnemyDestroyed,
    BossDestroyed,
    PlayerDestroyed,
    /// A player has lost the last tank.
    Out,
    Arrival,
    Healed,
    /// `detail` is the wave's number.
    WaveBegun,
    /// `detail` is the bonus.
    WaveCleared,
    Overtime,
    /// In place of `WaveBegun`.
    Checkpoint,
    BackToCheckpoint,
    Ricochet,
    MineLaid,
    MineBlown,
    /// `detail` is the weapon.
    CrateOpened,
    /// `serial` is the round's number.
    RoundBegun,
    /// `detail` has a bit for each seat that has won it.
    RoundOver,
}

impl CueKind {
    pub(super) fn cue(self, seat: u8, serial: u32, at: Point) -> Cue {
        let weight = match self {
            Self::Out | Self::PlayerDestroyed => Weight::KnockOut,
            Self::WaveCleared | Self::BackToCheckpoint | Self::RoundOver => Weight::Announcement,
            Self::BossDestroyed => Weight::Highlight,
            _ => Weight::Ordinary,
        };
        Cue { seat, kind: self as u8, serial, weight, at: at.to_pixels(), detail: 0 }
    }
}
