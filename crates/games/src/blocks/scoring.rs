//! What a locked piece is worth, in points and in attack.

use serde::{Deserialize, Serialize};

use super::league;
use super::rotation::Spin;

/// By spin, then by lines.
const POINTS: [[u32; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 0]];
const ATTACK: [[u8; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 2, 4], [0, 2, 4, 6, 0]];
const COMBO_ATTACK: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const COMBO_POINTS: u32 = 50;
const PERFECT_CLEAR_ATTACK: u8 = 10;
pub(super) const SOFT_DROP_POINTS: u64 = 1;
pub(super) const HARD_DROP_POINTS: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scoring {
    /// With no back-to-backs, combos or perfect clears.
    Plain,
    Modern,
    League,
}

impl Scoring {
    /// See `league::attack`. The others have only a main part.
    #[inline]
    pub(super) fn attack(
        self,
        before: Streak,
        clear: Clear,
        digs: bool,
        frames_played: u32,
    ) -> [u32; 5] {
        match self {
            Self::League => league::attack(before, clear, digs, frames_played),
            Self::Plain | Self::Modern => [0, 0, 0, clear.attack().into(), 0],
        }
    }
}

/// What one lock achieved, which may be nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Clear {
    pub(super) lines: u8,
    pub(super) spin: Spin,
    /// How many clears came straight before this one.
    pub(super) combo: u8,
    pub(super) is_back_to_back: bool,
    pub(super) is_perfect: bool,
}

/// What earlier locks leave for the next one to build on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Streak {
    /// How many locks in a row have cleared lines.
    pub(super) clears: u8,
    /// The last clear was a quad or a spin.
    pub(super) back_to_back: bool,
    /// How many such clears have come with no other between them.
    pub(super) chain: u16,
}

impl Streak {
    #[inline]
    pub(super) fn lock(
        &mut self,
        lines: u8,
        spin: Spin,
        is_perfect: bool,
        scoring: Scoring,
    ) -> Clear {
        if lines == 0 || scoring == Scoring::Plain {
            self.clears = 0;
            return Clear { lines, spin, ..Clear::default() };
        }
        let is_difficult =
            lines == 4 || spin != Spin::None || is_perfect && scoring == Scoring::League;
        let is_back_to_back = is_difficult && self.back_to_back;
        let combo = self.clears;
        let chain = if is_difficult { self.chain.saturating_add(1) } else { 0 };
        *self = Self { clears: combo.saturating_add(1), back_to_back: is_difficult, chain };
        Clear { lines, spin, combo, is_back_to_back, is_perfect }
    }
}

impl Clear {
    /// With no bonus.
    pub(super) fn base_attack(self) -> u8 {
        ATTACK[self.spin as usize][usize::from(self.lines)]
    }

    /// Under all rules but the league's.
    pub(super) fn attack(self) -> u8 {
        if self.is_perfect {
            return PERFECT_CLEAR_ATTACK;
        }
        self.base_attack()
            + u8::from(self.is_back_to_back)
            + COMBO_ATTACK[usize::from(self.combo).min(COMBO_ATTACK.len() - 1)]
    }

    pub(super) fn points(self, level: u32) -> u64 {
        let plain = POINTS[self.spin as usize][usize::from(self.lines)];
        let points = if self.is_back_to_back { plain * 3 / 2 } else { plain };
        u64::from(points + COMBO_POINTS * u32::from(self.combo)) * u64::from(level)
    }
}
