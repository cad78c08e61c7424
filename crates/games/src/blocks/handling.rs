//! How a seat's pieces move. Auto-repeat runs inside the simulation, so it is part of the setup.

use serde::{Deserialize, Serialize};
use tandem_core::catalogue::GameOption;
use tandem_core::sim::Seat;

use super::assists::{CANCEL_DAS, DCD, HARD_DROP_GUARD, IHS, IRS, PREFER_SOFT_DROP};

const DAS: GameOption = GameOption::frames("das", 10..=200, 100);
const ARR: GameOption = GameOption::frames("arr", 0..=50, 20);
const SOFT_DROP: GameOption = GameOption::number("soft_drop", 5..=40, 20)
    .or_zero_for("instant")
    .for_bots(Handling::INSTANT_SOFT_DROP as u16);
pub(super) const OPTIONS: &[GameOption] =
    &[DAS, ARR, DCD, SOFT_DROP, CANCEL_DAS, PREFER_SOFT_DROP, HARD_DROP_GUARD, IRS, IHS];

/// A seat's auto-repeat and soft drop in Blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Handling {
    /// Tenths of a frame before a held direction repeats.
    pub(super) das_tenths: u8,
    /// Tenths of a frame between repeats; 0 is instant.
    pub(super) arr_tenths: u8,
    /// How many times faster than gravity; `INSTANT_SOFT_DROP` reaches the floor at once.
    pub(super) soft_drop: u8,
}

impl Handling {
    pub(super) const INSTANT_SOFT_DROP: u8 = 0;

    pub(super) fn of(seat: &Seat) -> Self {
        Self::from_values(|option| option.of_seat(seat))
    }

    fn from_values(value: impl Fn(&GameOption) -> u16) -> Self {
        let [das_tenths, arr_tenths, soft_drop] = [DAS, ARR, SOFT_DROP].map(|it| value(&it) as u8);
        Self { das_tenths, arr_tenths, soft_drop }
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::from_values(|option| option.default)
    }
}
