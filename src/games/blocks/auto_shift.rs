//! How a held direction repeats.

use serde::{Deserialize, Serialize};

use super::Handling;
use super::board::WIDTH;
use super::button::{LEFT, RIGHT};
use crate::sim::Input;

const TENTHS_PER_FRAME: u8 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct AutoShift {
    /// How long left and right have been held, less whole repeats.
    charge_tenths: [u8; 2],
    right_is_newer: bool,
}

impl AutoShift {
    /// Passes a frame, and returns how many columns to move: negative for left.
    pub(super) fn step(&mut self, input: Input, handling: Handling) -> i8 {
        if let Some(newest) = input.pressed().filter(|&key| key == LEFT || key == RIGHT).last() {
            self.right_is_newer = newest == RIGHT;
        }
        let [left, right] = [(0, LEFT), (1, RIGHT)].map(|(side, key)| {
            let charge = &mut self.charge_tenths[side];
            if input.is_held(key) && !input.was_pressed(key) {
                repeats(charge, handling)
            } else {
                *charge = 0;
                0
            }
        });
        let right_wins = input.is_held(RIGHT) && (self.right_is_newer || !input.is_held(LEFT));
        if right_wins { right } else { -left }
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
