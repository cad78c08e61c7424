//! The widgets that every screen is made of. A screen calls them anew each frame, in the order
//! that Up and Down go through them, and each call says whether the user worked it.

mod buttons;
mod command;
mod field;
mod focus;
mod keypad;
mod layout;

pub(crate) use command::{Command, Intent};
pub(crate) use field::Entry;
pub(crate) use focus::Focus;
pub(crate) use layout::{CONTENT, FOOTER, GAP, ROW, Rows, columns};

use super::input::Press;
use crate::gfx::{Canvas, Rect};

/// One frame of one screen.
pub(crate) struct Ui<'a> {
    pub(crate) canvas: Canvas<'a>,
    focus: &'a mut Focus,
    intent: Intent,
    placed: Vec<(String, Rect)>,
    is_read_only: bool,
}

impl<'a> Ui<'a> {
    pub(crate) fn begin(canvas: Canvas<'a>, focus: &'a mut Focus, mut intent: Intent) -> Self {
        if let Some(keypad) = &mut focus.keypad
            && !keypad.operate(&mut intent)
        {
            focus.keypad = None;
        }
        focus.point(&intent);
        Self { canvas, focus, intent, placed: Vec::new(), is_read_only: false }
    }

    /// Moves the focus, if no widget wanted the command.
    pub(crate) fn finish(self) {
        if self.focus.settle(self.placed, self.intent.command) {
            self.canvas.play("menu-move");
        }
        if let Some(keypad) = &self.focus.keypad {
            keypad.draw(&self.canvas);
        }
    }

    /// Widgets that a dialog may cover. While it does, they are drawn and no more.
    pub(crate) fn beneath<T>(
        &mut self,
        is_covered: bool,
        show: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> T {
        if !is_covered {
            return show(self);
        }
        show(&mut Ui::begin(self.canvas, &mut Focus::default(), Intent::default()))
    }

    /// While `is_read_only`, choices show their value and cannot be changed.
    pub(crate) fn read_only(&mut self, is_read_only: bool, show: impl FnOnce(&mut Self)) {
        self.is_read_only = is_read_only;
        show(self);
        self.is_read_only = false;
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.is_read_only
    }

    pub(crate) fn uses_pad(&self) -> bool {
        self.intent.uses_pad
    }

    /// Whether this frame's command is that one. If so, nothing else gets it.
    pub(crate) fn take(&mut self, command: Command) -> bool {
        self.intent.command.take_if(|given| *given == command).is_some()
    }

    /// The key or pad button behind this frame's command, for a screen's own shortcuts.
    pub(crate) fn press(&self) -> Option<Press> {
        self.intent.press
    }

    pub(crate) fn has_focus(&self, id: &str) -> bool {
        self.focus.id == id
    }

    pub(crate) fn focused(&self) -> Option<&str> {
        Some(self.focus.id()).filter(|id| !id.is_empty())
    }

    pub(crate) fn set_focus(&mut self, id: &str) {
        self.focus.set(id);
    }

    /// Gives the focus to this widget, not the first, when the one that had it is gone.
    pub(crate) fn prefer(&mut self, id: &str) {
        id.clone_into(&mut self.focus.preferred);
    }

    /// A place that takes the focus and draws nothing. True when clicked or accepted.
    pub(crate) fn area(&mut self, id: &str, rect: Rect) -> bool {
        self.placed.push((id.to_owned(), rect));
        let is_clicked = rect.contains(self.intent.pointer) && self.take(Command::Click);
        is_clicked || (self.has_focus(id) && self.take(Command::Accept))
    }

    /// While the mouse holds this widget: how far along `track` it is, from 0 to 1.
    pub(crate) fn drag(&self, id: &str, track: Rect) -> Option<f32> {
        let share = (self.intent.pointer.x - track.x) / track.w;
        let is_held = self.focus.grabbed.is_some_and(|at| track.inset(-GAP).contains(at));
        (is_held && self.has_focus(id)).then(|| share.clamp(0.0, 1.0))
    }
}
