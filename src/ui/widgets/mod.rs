//! The widgets that every screen is made of. A screen calls them anew each frame, in the order
//! that Up and Down go through them, and each call says whether the user worked it.
//!
//! A screen names no positions. It takes rows from the top of its page, panel or dialog, which
//! grows with them and scrolls, so one description serves a monitor and an upright phone.

mod bar;
mod buttons;
mod cards;
mod command;
mod field;
mod focus;
mod keypad;
mod layout;
mod page;
mod scroll;
mod table;

use std::cell::Cell;

pub(crate) use bar::Button;
pub(crate) use cards::Card;
pub(crate) use command::{Command, Intent};
pub(crate) use field::Entry;
pub(crate) use focus::{Focus, Widget};
pub(crate) use layout::{GAP, ROW, columns};
pub(crate) use page::Footer;
pub(crate) use scroll::WHEEL_NOTCH;
pub(crate) use table::TableCell;

use super::input::Press;
use crate::gfx::{Canvas, Rect, Vec2};

/// One frame of one screen.
pub(crate) struct Ui<'a> {
    pub(crate) canvas: Canvas<'a>,
    focus: &'a mut Focus,
    intent: Intent,
    placed: Vec<Widget>,
    /// The next row comes off its top. Its bottom is as far as things stretch, but rows go past it.
    room: Cell<Rect>,
    /// The outermost area that scrolls, while inside it.
    scroller: Option<String>,
    /// The title of the dialog on top.
    dialog: Option<String>,
    is_read_only: bool,
    reach: Reach,
}

/// Whether the widgets that are being placed can be worked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Live,
    /// In plain view, and dimmed.
    Held,
    Covered,
}

impl<'a> Ui<'a> {
    pub(crate) fn begin(canvas: Canvas<'a>, focus: &'a mut Focus, mut intent: Intent) -> Self {
        if let Some(keypad) = &mut focus.keypad
            && !keypad.operate(&mut intent)
        {
            focus.keypad = None;
        }
        focus.point(&intent);
        let (placed, scroller, dialog) = Default::default();
        let room = Cell::new(canvas.area());
        let (is_read_only, reach) = (false, Reach::Live);
        Self { canvas, focus, intent, placed, room, scroller, dialog, is_read_only, reach }
    }

    /// Moves the focus, if no widget wanted the command.
    pub(crate) fn finish(self) {
        if self.focus.settle(self.placed, self.dialog, self.intent.command) {
            self.canvas.play("menu-move");
        }
        if let Some(keypad) = &self.focus.keypad {
            keypad.draw(&self.canvas);
        }
    }

    /// For a screen that has turned into another: what was meant for the old one reaches nothing.
    pub(crate) fn start_afresh(&mut self) {
        *self.focus = Focus::default();
        self.placed.clear();
        self.intent.take();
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
        let mut idle = Focus { scrolls: self.focus.scrolls.clone(), ..Focus::default() };
        let mut covered =
            Ui { reach: Reach::Covered, ..Ui::begin(self.canvas, &mut idle, Intent::default()) };
        let shown = show(&mut covered);
        // A covered dialog must still learn its height, or a turned phone would cut it.
        self.focus
            .scrolls
            .extend(covered.dialog.and_then(|title| idle.scrolls.remove_entry(&title)));
        shown
    }

    pub(crate) fn is_covered(&self) -> bool {
        self.reach == Reach::Covered
    }

    pub(crate) fn is_held(&self) -> bool {
        self.reach == Reach::Held
    }

    /// While `is_held`, widgets take no press and no focus. An inner call can let some off.
    pub(crate) fn held<T>(&mut self, is_held: bool, show: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let outer = self.reach;
        if outer != Reach::Covered {
            self.reach = if is_held { Reach::Held } else { Reach::Live };
        }
        let shown = show(self);
        self.reach = outer;
        shown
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
        self.reach == Reach::Live
            && self.intent.command.take_if(|given| *given == command).is_some()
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
        self.focus.go_to(id);
    }

    /// Gives the focus to this widget, not the first, when the one that had it is gone.
    pub(crate) fn prefer(&mut self, id: &str) {
        id.clone_into(&mut self.focus.preferred);
    }

    /// A place that takes the focus and draws nothing. True when clicked or accepted.
    pub(crate) fn area(&mut self, id: &str, rect: Rect) -> bool {
        if self.reach == Reach::Held {
            return false;
        }
        let (shown, scroller) = (rect.overlap(self.canvas.visible()), self.scroller.clone());
        self.placed.push(Widget { id: id.to_owned(), rect, shown, aim: rect.center(), scroller });
        let is_clicked = shown.contains(self.intent.pointer) && self.take(Command::Click);
        is_clicked || (self.has_focus(id) && self.take(Command::Accept))
    }

    /// Takes a click that lands on something which `find` knows and which is no widget.
    pub(crate) fn click_on<T>(&mut self, find: impl FnOnce(Vec2) -> Option<T>) -> Option<T> {
        find(self.intent.pointer).filter(|_| self.take(Command::Click))
    }

    /// Where the mouse is, while it holds this widget.
    pub(crate) fn held_at(&self, id: &str) -> Option<Vec2> {
        let is_on_it = |at| self.focus.widget_at(at).is_some_and(|widget| widget.id == id);
        self.focus.grabbed.is_some_and(is_on_it).then_some(self.intent.pointer)
    }

    /// While the mouse holds this widget: how far along `track` it is, from 0 to 1.
    pub(crate) fn drag(&self, id: &str, track: Rect) -> Option<f32> {
        let share = (self.intent.pointer.x - track.x) / track.w;
        let reach = Rect::around(track.center(), track.w + 2.0 * GAP, ROW);
        let is_held = self.focus.grabbed.is_some_and(|at| reach.contains(at));
        (is_held && self.has_focus(id)).then(|| share.clamp(0.0, 1.0))
    }
}
