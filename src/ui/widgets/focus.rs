//! Which widget has the focus, and how it moves.

use std::collections::BTreeMap;

use super::keypad::Keypad;
use super::scroll::{Scroll, WHEEL_NOTCH};
use super::{Command, Intent};
use crate::gfx::{Rect, Vec2};

/// As last drawn.
#[derive(Clone, Debug)]
pub(crate) struct Widget {
    pub(crate) id: String,
    pub(crate) rect: Rect,
    /// The part that is not scrolled out of view.
    pub(crate) shown: Rect,
    /// Where a click does what Enter does.
    pub(crate) aim: Vec2,
    pub(crate) scroller: Option<String>,
}

/// All that a screen's widgets remember between frames.
#[derive(Default)]
pub(crate) struct Focus {
    pub(super) id: String,
    pub(super) preferred: String,
    /// Left or Right moved it in the last frame, which on a tab is enough to open it.
    pub(super) came_sideways: bool,
    pub(super) must_be_revealed: bool,
    pub(super) widgets: Vec<Widget>,
    /// Where the mouse button went down, until it is up.
    pub(super) grabbed: Option<Vec2>,
    pub(super) is_on_field: bool,
    pub(super) is_editing: bool,
    /// In the focused text field, the characters to the right of the caret.
    pub(super) after_caret: usize,
    pub(super) keypad: Option<Keypad>,
    pub(super) scrolls: BTreeMap<String, Scroll>,
    /// The title of the dialog on top, and where the focus goes back to without one.
    pub(super) dialog: Option<String>,
    pub(super) id_on_page: String,
    #[cfg(test)]
    pub(crate) main_buttons: Vec<&'static str>,
}

impl Focus {
    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn widgets(&self) -> &[Widget] {
        &self.widgets
    }

    pub(crate) fn dialog(&self) -> Option<&str> {
        self.dialog.as_deref()
    }

    #[cfg(test)]
    pub(crate) fn scroll_views(&self) -> impl Iterator<Item = Rect> {
        self.scrolls.values().map(|scroll| scroll.view)
    }

    /// Whether all of it is in view when nothing has been scrolled.
    #[cfg(test)]
    pub(crate) fn starts_in_view(&self, widget: &Widget) -> bool {
        match widget.scroller.as_ref().and_then(|id| self.scrolls.get(id)) {
            Some(scroll) => widget.rect.bottom() + scroll.offset <= scroll.view.bottom() + 1.0,
            None => widget.shown.w * widget.shown.h + 1.0 >= widget.rect.w * widget.rect.h,
        }
    }

    pub(crate) fn is_on_field(&self) -> bool {
        self.is_on_field
    }

    pub(crate) fn widget_at(&self, point: Vec2) -> Option<&Widget> {
        self.widgets.iter().rev().find(|widget| widget.shown.contains(point))
    }

    fn set(&mut self, id: &str) {
        if self.id != id {
            (self.id, self.after_caret, self.keypad) = (id.to_owned(), 0, None);
            self.is_editing = false;
        }
    }

    /// And scrolls there.
    pub(super) fn go_to(&mut self, id: &str) {
        self.must_be_revealed |= self.id != id;
        self.set(id);
    }

    /// The focus follows a mouse that moves, but not one that drags or rests, or away from typing.
    pub(super) fn point(&mut self, intent: &Intent) {
        let is_click = matches!(intent.command, Some(Command::Click | Command::Grab));
        self.grabbed = self.grabbed.filter(|_| intent.is_mouse_down && !is_click);
        let is_free = self.grabbed.is_none() && self.keypad.is_none() && !self.is_editing;
        match self.widget_at(intent.pointer).map(|widget| widget.id.clone()) {
            Some(id) if is_click || intent.has_moved && is_free => self.set(&id),
            None if is_click => self.is_editing = false,
            _ => {}
        }
        if is_click {
            self.grabbed = Some(intent.pointer);
        }
        self.is_on_field = false;
        #[cfg(test)]
        self.main_buttons.clear();
    }

    /// Takes this frame's widgets. True if the command moved the focus.
    pub(super) fn settle(
        &mut self,
        widgets: Vec<Widget>,
        dialog: Option<String>,
        command: Option<Command>,
    ) -> bool {
        self.widgets = widgets;
        self.change_dialog(dialog);
        let preferred = std::mem::take(&mut self.preferred);
        let place = |id: &str| self.widgets.iter().position(|widget| widget.id == id);
        let in_view = self.widgets.iter().position(|widget| !widget.shown.is_empty());
        let Some(current) = place(&self.id) else {
            let next = self.widgets.get(place(&preferred).or(in_view).unwrap_or(0));
            self.set(&next.map(|widget| widget.id.clone()).unwrap_or_default());
            return false;
        };
        let next = command.and_then(|command| self.step_or_scroll(current, command));
        let (from, to) =
            (self.widgets[current].rect, self.widgets[next.unwrap_or(current)].clone());
        self.came_sideways = matches!(command, Some(Command::Left | Command::Right))
            && next.is_some()
            && from.y == to.rect.y;
        self.go_to(&to.id);
        let scroll = to.scroller.and_then(|id| self.scrolls.get_mut(&id));
        if let (true, Some(scroll)) = (std::mem::take(&mut self.must_be_revealed), scroll) {
            scroll.reveal(to.rect);
        }
        next.is_some_and(|next| next != current)
    }

    fn change_dialog(&mut self, dialog: Option<String>) {
        if dialog == self.dialog {
            return;
        }
        match std::mem::replace(&mut self.dialog, dialog) {
            None => self.id_on_page.clone_from(&self.id),
            Some(old) => self.scrolls.get_mut(&old).into_iter().for_each(|it| it.offset = 0.0),
        }
        let has_field = self.is_editing && self.widgets.iter().any(|it| it.id == self.id);
        match self.dialog {
            Some(_) => self.set(""),
            // The dialog has handed over to a field of the page, whose next key may come at once.
            None if has_field => {}
            None => self.set(&self.id_on_page.clone()),
        }
    }

    /// Up and Down scroll through text that lies between the widgets, so keys alone read it all.
    fn step_or_scroll(&mut self, current: usize, command: Command) -> Option<usize> {
        let next = step(&self.widgets, current, command);
        let down = match command {
            Command::Down => WHEEL_NOTCH,
            Command::Up => -WHEEL_NOTCH,
            _ => return next,
        };
        let from = &self.widgets[current];
        let inside = |widget: &Widget| widget.scroller.is_some();
        let in_view = self.widgets.iter().position(|it| inside(it) && !it.shown.is_empty());
        if from.shown.is_empty() && inside(from) && in_view.is_some() {
            return in_view;
        }
        let id = self.dialog.as_deref().unwrap_or("page");
        let is_read = inside(from) || !self.widgets.iter().any(inside);
        let Some(scroll) = self.scrolls.get_mut(id).filter(|_| is_read) else { return next };
        let is_near = next.map(|next| &self.widgets[next]).is_some_and(|to| {
            let reach = scroll.view.inset(-scroll.view.h / 2.0);
            inside(to) && (to.rect.y - from.rect.y) * down > 0.0 && reach.contains(to.aim)
        });
        next.filter(|_| is_near).or_else(|| if scroll.go(down) { None } else { next })
    }
}

/// Up and Down go by rows in the order placed, so that they alone reach every row.
fn step(widgets: &[Widget], current: usize, command: Command) -> Option<usize> {
    let count = widgets.len();
    let from = widgets[current].rect;
    let at = |index: usize| widgets[index].rect;
    let onward = (1..count).map(|ahead| (current + ahead) % count);
    let next_row = |order: Vec<usize>| {
        let mut rest = order.into_iter().skip_while(|&index| at(index).y == from.y).peekable();
        let y = at(*rest.peek()?).y;
        let row = rest.take_while(|&index| at(index).y == y);
        row.min_by_key(|&index| {
            ((at(index).center().x - from.center().x).abs().round() as u32, index)
        })
    };
    let nearest = |is_beside: &dyn Fn(Rect) -> bool| {
        let distance = |to: Rect| (to.x - from.x).abs() + 100.0 * (to.y - from.y).abs();
        (0..count).filter(|&index| is_beside(at(index))).min_by_key(|&i| distance(at(i)) as u32)
    };
    match command {
        Command::Next => Some((current + 1) % count),
        Command::Previous => Some((current + count - 1) % count),
        Command::Down => next_row(onward.collect()),
        Command::Up => next_row(onward.rev().collect()),
        Command::Left => nearest(&|to| to.right() <= from.x + 1.0),
        Command::Right => nearest(&|to| to.x >= from.right() - 1.0),
        _ => None,
    }
}
