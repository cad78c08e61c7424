//! How a held direction repeats.

use serde::{Deserialize, Serialize};
use tandem_core::sim::{Button, Input};

use super::Handling;
use super::assists::Assists;
use super::board::WIDTH;
use super::button::{LEFT, RIGHT};

const TENTHS_PER_FRAME: u8 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct AutoShift {
    /// How long left and right have been held, less whole repeats.
    pub(super) charge_tenths: [u8; 2],
    pub(super) right_is_newer: bool,
    was_held: [bool; 2],
    /// The latest shift that was tried met a wall or the stack.
    pub(super) is_blocked: bool,
    /// The direction that counts had not begun to repeat before this frame.
    is_charging: bool,
}

impl AutoShift {
    /// Passes a frame, and returns how many columns to move: negative for left.
    pub(super) fn step(
        &mut self,
        input: Input,
        handling: Handling,
        assists: Option<Assists>,
    ) -> i8 {
        const KEYS: [Button; 2] = [LEFT, RIGHT];
        if let Some(newest) = input.pressed().filter(|key| KEYS.contains(key)).last() {
            self.right_is_newer = newest == RIGHT;
        }
        let held = KEYS.map(|key| input.is_held(key));
        let was_held = std::mem::replace(&mut self.was_held, held);
        let is_released =
            |side: usize| !held[side] && (was_held[side] || input.was_pressed(KEYS[side]));
        let winner = usize::from(held[1] && (self.right_is_newer || !held[0]));
        self.is_charging = was_held[winner] && self.charge_tenths[winner] < handling.das_tenths;
        let columns = [0, 1].map(|side| {
            let charge = &mut self.charge_tenths[side];
            let is_cancelled = assists.is_some_and(|it| it.cancels_das) && is_released(1 - side);
            if !held[side] || input.was_pressed(KEYS[side]) || is_cancelled {
                *charge = 0;
                return 0;
            }
            // Down with no press, it has been held through a pause or a restart.
            if assists.is_some() && !was_held[side] {
                *charge = handling.das_tenths.saturating_sub(TENTHS_PER_FRAME);
            }
            if assists.is_some() && side != winner { 0 } else { repeats(charge, handling) }
        });
        [-columns[0], columns[1]][winner]
    }

    /// DCD. True if it acts.
    pub(super) fn cut(&mut self, handling: Handling, dcd_tenths: u8, cuts_charging: bool) -> bool {
        let acts = (self.is_blocked || self.is_charging && cuts_charging) && dcd_tenths > 0;
        if acts {
            let most = handling.das_tenths.saturating_sub(dcd_tenths);
            self.charge_tenths = self.charge_tenths.map(|charge| charge.min(most));
        }
        acts
    }
}

fn repeats(charge: &mut u8, Handling { das_tenths, arr_tenths, .. }: Handling) -> i8 {
    let is_first = *charge < das_tenths;
    let Some(past_delay) = (u16::from(*charge) + u16::from(TENTHS_PER_FRAME))
        .checked_sub(das_tenths.into())
        .map(|tenths| tenths as u8)
    else {
        *charge += TENTHS_PER_FRAME;
        return 0;
    };
    *charge = das_tenths + past_delay.checked_rem(arr_tenths).unwrap_or(0);
    past_delay.checked_div(arr_tenths).map_or(WIDTH as i8, |more| more as i8 + i8::from(is_first))
}
