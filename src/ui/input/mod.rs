//! Keyboard, mouse and pads as one ordered stream of events.

mod keyboard;
mod pads;
mod players;
#[cfg(test)]
mod tests;

use macroquad::math::Vec2;

pub(crate) use keyboard::Keyboard;
pub(crate) use pads::Pads;
pub(crate) use players::{ButtonChange, Players};

use crate::store::settings::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    /// With the mouse.
    Keyboard,
    /// Numbered from 0 in the order plugged in. A newcomer takes the lowest free number.
    Pad(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputEvent {
    Press(Press),
    Release(Device, Control),
    Char(char),
    /// In the window's pixels.
    Pointer(Vec2),
    /// Positive is up.
    Wheel(f32),
    FocusLost,
    PadPlugged(bool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Press {
    pub(crate) device: Device,
    pub(crate) control: Control,
    /// The control was down already.
    pub(crate) repeat: bool,
    pub(crate) shift: bool,
    /// Control, or Command on a Mac.
    pub(crate) command: bool,
}

impl Press {
    pub(super) fn plain(device: Device, control: Control) -> Self {
        Self { device, control, repeat: false, shift: false, command: false }
    }
}
