//! What differs between rule sets, modes and revisions.

use serde::{Deserialize, Serialize};

use super::rotation::Rotation;
use super::{CLASSIC, PREVIEWS, SPRINT, ULTRA, VERSUS};
use crate::sim::{FRAMES_PER_SECOND, Setup};

pub(super) const LOCK_FRAMES: u8 = 30;
/// A hard drop meant for a piece that has just locked by itself must not throw the next one.
pub(super) const HARD_DROP_GUARD_FRAMES: u8 = 7;
pub(super) const SPRINT_LINES: u32 = 40;
pub(super) const ULTRA_FRAMES: u32 = 120 * FRAMES_PER_SECOND;
const LINES_PER_LEVEL: u32 = 10;
const VERSUS_FRAMES_PER_LEVEL: u32 = 30 * FRAMES_PER_SECOND;

/// One row, in the unit of `gravity`.
pub(super) const ROW: u32 = 1 << 16;
/// A frame's fall at each level L, rounded up, when a row takes (0.8 - 0.007(L-1))^(L-1) seconds.
const GRAVITY: [u32; 20] = [
    1_093, 1_378, 1_769, 2_311, 3_076, 4_169, 5_759, 8_107, 11_635, 17_027, 25_416, 38_709, 60_169,
    95_484, 154_743, 256_187, 433_425, 749_597, 1_325_717, 2_398_490,
];

pub(super) fn gravity(level: u32) -> u32 {
    GRAVITY[(level as usize).clamp(1, GRAVITY.len()) - 1]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Mode {
    Versus,
    Marathon,
    Sprint,
    Ultra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rules {
    pub(super) mode: Mode,
    pub(super) first_level: u8,
    pub(super) level_rises: bool,
    /// Garbage that pushes the stack past this many rows is a top-out.
    pub(super) rows: u8,
    /// Shuffled bags of seven, or else independent draws.
    pub(super) deals_bags: bool,
    pub(super) previews: u8,
    pub(super) has_hold: bool,
    pub(super) has_ghost: bool,
    pub(super) rotation: Rotation,
    pub(super) lock_resets: u8,
    /// Whether back-to-backs, combos and perfect clears count.
    pub(super) has_bonuses: bool,
}

impl Rules {
    pub(super) const MODERN: Self = Self {
        mode: Mode::Versus,
        first_level: 1,
        level_rises: true,
        rows: 40,
        deals_bags: true,
        previews: 5,
        has_hold: true,
        has_ghost: true,
        rotation: Rotation::Kicking,
        lock_resets: 15,
        has_bonuses: true,
    };

    pub(super) const CLASSIC: Self = Self {
        level_rises: false,
        rows: 24,
        deals_bags: false,
        previews: 1,
        has_hold: false,
        has_ghost: false,
        rotation: Rotation::Pivoting,
        lock_resets: 0,
        has_bonuses: false,
        ..Self::MODERN
    };

    /// The modern and the classic rules as they were at a revision. So far there is one.
    fn at(_revision: u32) -> (Self, Self) {
        (Self::MODERN, Self::CLASSIC)
    }

    pub(super) fn of(setup: &Setup) -> Self {
        let (modern, classic) = Self::at(setup.revision);
        let options = &setup.options;
        let modes = [(VERSUS, Mode::Versus), (SPRINT, Mode::Sprint), (ULTRA, Mode::Ultra)];
        let mode =
            modes.iter().find(|it| it.0.is_chosen(options)).map_or(Mode::Marathon, |it| it.1);
        let modern = Self { previews: PREVIEWS.of(options) as u8, ..modern };
        let rules = if CLASSIC.is_chosen(options) { classic } else { modern };
        Self { mode, first_level: options.level, ..rules }
    }

    pub(super) fn level(&self, frames_played: u32, lines: u32) -> u32 {
        u32::from(self.first_level)
            + match self.mode {
                _ if !self.level_rises => 0,
                Mode::Versus => frames_played / VERSUS_FRAMES_PER_LEVEL,
                _ => lines / LINES_PER_LEVEL,
            }
    }
}
