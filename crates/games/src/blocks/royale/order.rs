//! A click on a board or an aim, spelled in presses of buttons that have no keys.
//!
//! Presses reach every peer in their order, however late, so an order needs no room of its own in an input.

use serde::{Deserialize, Serialize};
use tandem_core::sim::{Button, MAX_SEATS};

use super::Aim;

/// An order is this, and then its number in base 3, the highest digit first.
const START: Button = 11;
const DIGIT_0: Button = 12;
const DIGITS: u8 = 5;
/// The numbers below it are seats.
const FIRST_AIM: u8 = MAX_SEATS as u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::blocks) enum Order {
    Pick(u8),
    Aim(Aim),
}

impl Order {
    pub(in crate::blocks) fn presses(self) -> Vec<Button> {
        let number = match self {
            Self::Pick(seat) => seat,
            Self::Aim(aim) => FIRST_AIM + aim as u8,
        };
        let digits = (0..DIGITS).rev().map(|place| DIGIT_0 + number / 3u8.pow(place.into()) % 3);
        [START].into_iter().chain(digits).collect()
    }
}

/// An order that has been heard in part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spelling {
    number: u8,
    digits_left: u8,
}

impl Spelling {
    /// Gives the order that this press completes.
    pub(super) fn hear(&mut self, button: Button) -> Option<Order> {
        if button == START {
            *self = Self { number: 0, digits_left: DIGITS };
        }
        let digit = button.checked_sub(DIGIT_0)?;
        self.digits_left = self.digits_left.checked_sub(1)?;
        self.number = 3 * self.number + digit;
        match self.number.checked_sub(FIRST_AIM) {
            _ if self.digits_left > 0 => None,
            None => Some(Order::Pick(self.number)),
            Some(aim) => Aim::CHOICES.get(usize::from(aim)).copied().map(Order::Aim),
        }
    }
}
