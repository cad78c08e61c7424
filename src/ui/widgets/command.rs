//! What keys, mouse and pads mean to a menu.

use crate::gfx::Vec2;
use crate::ui::input::{Device, InputEvent, Press};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    PageUp,
    PageDown,
    Home,
    End,
    Accept,
    Back,
    Click,
    Grab,
    Backspace,
    Delete,
    Paste,
    Clear,
}

/// What the user did since the last frame: any typing, and then at most one press.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    pub(super) command: Option<Command>,
    pub(super) press: Option<Press>,
    pub(super) typed: String,
    /// In the canvas's units.
    pub(super) pointer: Vec2,
    pub(super) has_moved: bool,
    pub(super) is_mouse_down: bool,
    pub(super) wheel: f32,
    pub(super) uses_pad: bool,
    /// Nothing shows the focus, and no field has it until it is tapped.
    pub(crate) uses_touch: bool,
}

impl Intent {
    /// Hands over this frame's part, and keeps what lasts.
    pub(crate) fn take(&mut self) -> Self {
        let Self { pointer, is_mouse_down, uses_pad, uses_touch, .. } = *self;
        std::mem::replace(
            self,
            Self { pointer, is_mouse_down, uses_pad, uses_touch, ..Self::default() },
        )
    }

    pub(super) fn is_click(&self) -> bool {
        self.press.is_some_and(Press::is_click)
    }

    pub(crate) fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Later events must wait for the next frame, since the command may change who gets them.
    pub(crate) fn is_full(&self) -> bool {
        self.command.is_some()
    }

    /// `event` has its pointer in the canvas's units.
    pub(crate) fn add(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(press) => {
                self.uses_pad = press.device != Device::Keyboard;
                (self.press, self.command) = (Some(press), command(press));
                self.is_mouse_down |= self.command == Some(Command::Click);
            }
            InputEvent::Release(_, control) => self.is_mouse_down &= control.name() != "MouseLeft",
            InputEvent::Char(typed) => self.typed.push(typed),
            InputEvent::Pointer(at) => (self.pointer, self.has_moved) = (at, true),
            InputEvent::Grab => (self.command, self.is_mouse_down) = (Some(Command::Grab), true),
            InputEvent::Wheel(notches) => self.wheel += notches,
            InputEvent::FocusLost => self.is_mouse_down = false,
            InputEvent::Touch(_) | InputEvent::Tilt(..) | InputEvent::PadPlugged(_) => {}
        }
    }
}

fn command(press: Press) -> Option<Command> {
    Some(match press.shortcut() {
        "Up" | "DPadUp" => Command::Up,
        "Down" | "DPadDown" => Command::Down,
        "Left" | "DPadLeft" => Command::Left,
        "Right" | "DPadRight" => Command::Right,
        "Tab" if press.shift => Command::Previous,
        "Tab" => Command::Next,
        "PageUp" | "LeftTrigger" => Command::PageUp,
        "PageDown" | "RightTrigger" => Command::PageDown,
        "Home" => Command::Home,
        "End" => Command::End,
        "Backspace" | "A" | "U" if press.command => Command::Clear,
        "Backspace" | "West" => Command::Backspace,
        "Delete" => Command::Delete,
        _ if press.repeat => return None,
        "V" if press.command => Command::Paste,
        "Insert" if press.shift => Command::Paste,
        "North" => Command::Paste,
        // Space is left out: it drops pieces, and a last drop must not press Rematch.
        "Enter" | "KpEnter" | "South" | "Start" => Command::Accept,
        "Escape" | "East" => Command::Back,
        "MouseLeft" => Command::Click,
        _ => return None,
    })
}
