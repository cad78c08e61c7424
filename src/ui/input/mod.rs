//! Keyboard, mouse, fingers and pads as one ordered stream of events.

mod analog;
mod keyboard;
pub(super) mod legends;
mod pads;
mod players;
#[cfg(test)]
mod tests;

use macroquad::math::Vec2;
pub(crate) use macroquad::miniquad::TouchPhase;

pub(crate) use analog::{Analog, Controls, Thumbsticks, is_aimed};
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
    /// In the window's pixels, and in the canvas's units by the time that a screen sees it.
    Pointer(Vec2),
    /// Positive is up.
    Wheel(f32),
    Touch(Touch),
    /// A pad's left (0) or right (1) stick, from -1 to 1 with `y` downwards.
    Tilt(Device, usize, Vec2),
    /// A finger takes hold of what is under the pointer, to slide it, and presses nothing.
    Grab,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    pub(crate) finger: u64,
    pub(crate) phase: TouchPhase,
    /// Like `Pointer`.
    pub(crate) at: Vec2,
}

impl Press {
    pub(crate) fn of_key(name: &str) -> Self {
        Self::plain(Device::Keyboard, Control::key(name).expect("the code names real keys"))
    }

    /// A shortcut goes by the letter on its key, and by its place under a layout with other letters.
    pub(crate) fn shortcut(self) -> &'static str {
        legends::namesake(self.control).unwrap_or(self.control).name()
    }

    pub(crate) fn is_click(self) -> bool {
        self.control.name() == "MouseLeft"
    }

    pub(super) fn plain(device: Device, control: Control) -> Self {
        Self { device, control, repeat: false, shift: false, command: false }
    }
}
