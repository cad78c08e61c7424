//! The finer handling, which the classic rules and the first revision do not have.

use serde::{Deserialize, Serialize};
use tandem_core::catalogue::GameOption;
use tandem_core::sim::Seat;

const EARLY: &[&str] = &["tap", "hold", "off"];
pub(super) const DCD: GameOption = GameOption::frames("dcd", 0..=200, 20);
pub(super) const CANCEL_DAS: GameOption = GameOption::switch("cancel_das", false);
pub(super) const PREFER_SOFT_DROP: GameOption = GameOption::switch("prefer_soft_drop", true);
pub(super) const HARD_DROP_GUARD: GameOption = GameOption::switch("hard_drop_guard", true);
pub(super) const IRS: GameOption = GameOption::choice("irs", EARLY);
pub(super) const IHS: GameOption = GameOption::choice("ihs", EARLY);

/// Which keys act on a piece as it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Early {
    /// Those pressed while there was no piece, which is only in the countdown.
    Tap,
    /// Those that are down.
    Hold,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Assists {
    /// How long auto-repeat rests after a turn or a new piece, if it was blocked or still charging.
    pub(super) dcd_tenths: u8,
    pub(super) cancels_das: bool,
    pub(super) prefers_soft_drop: bool,
    pub(super) guards_hard_drop: bool,
    pub(super) early_turn: Early,
    pub(super) early_hold: Early,
}

impl Assists {
    pub(super) fn of(seat: &Seat) -> Self {
        let early = |option: GameOption| {
            [Early::Tap, Early::Hold, Early::Off][usize::from(option.of_seat(seat))]
        };
        Self {
            dcd_tenths: DCD.of_seat(seat) as u8,
            cancels_das: CANCEL_DAS.of_seat(seat) != 0,
            prefers_soft_drop: PREFER_SOFT_DROP.of_seat(seat) != 0,
            guards_hard_drop: HARD_DROP_GUARD.of_seat(seat) != 0,
            early_turn: early(IRS),
            early_hold: early(IHS),
        }
    }
}
