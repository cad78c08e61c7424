//! Things to press, step through and slide.

use std::ops::RangeInclusive;

use super::{Command, GAP, Ui, columns};
use crate::gfx::{Color, Font, Rect, theme, tr};

/// The room between a widget's edge and its text.
pub(super) const PADDING: f32 = 14.0;
const ARROW: f32 = 32.0;

impl Ui<'_> {
    pub(crate) fn button(&mut self, id: &str, rect: Rect, label: &str) -> bool {
        self.tinted(id, rect, label, theme::RAISED)
    }

    /// The button that a screen is there for.
    pub(crate) fn main_button(&mut self, id: &str, rect: Rect, label: &str) -> bool {
        self.tinted(id, rect, label, theme::GOOD.darker(0.55))
    }

    /// One of several, lit while it is the chosen one.
    fn tab(&mut self, id: &str, rect: Rect, label: &str, is_chosen: bool) -> bool {
        let is_pressed =
            self.tinted(id, rect, label, if is_chosen { theme::EDGE } else { theme::PANEL });
        if is_chosen {
            let line = Rect { y: rect.bottom() - 6.0, h: 4.0, ..rect.inset(2.0) };
            self.canvas.fill(line, theme::GOLD);
        }
        is_pressed
    }

    /// A row of tabs, each with an id and a label. True if `chosen` changed.
    pub(crate) fn tabs(&mut self, rect: Rect, chosen: &mut usize, tabs: &[(&str, String)]) -> bool {
        let (before, pitch) = (*chosen, (rect.w + GAP) / tabs.len() as f32);
        for (index, (id, label)) in tabs.iter().enumerate() {
            let place = Rect { x: rect.x + index as f32 * pitch, w: pitch - GAP, ..rect };
            let is_reached = self.has_focus(id) && self.focus.came_sideways;
            if self.tab(id, place, label, index == before) || is_reached {
                *chosen = index;
            }
        }
        *chosen != before
    }

    /// A button whose face the screen draws afterwards.
    pub(crate) fn row(&mut self, id: &str, rect: Rect) -> bool {
        self.tinted(id, rect, "", theme::RAISED)
    }

    /// Steps through `items`, round and round. True if `chosen` changed.
    pub(crate) fn choice<T: PartialEq + Clone>(
        &mut self,
        id: &str,
        rect: Rect,
        label: &str,
        chosen: &mut T,
        items: &[T],
        name: impl Fn(&T) -> String,
    ) -> bool {
        if items.len() < 2 || self.is_read_only {
            self.fact(rect, label, &name(chosen));
            return false;
        }
        let is_pressed = self.area(id, rect);
        let value = self.labelled(id, rect, label);
        let less = Rect { w: ARROW + GAP, ..value };
        let is_on_less = self.focus.grabbed.is_some_and(|at| less.contains(at));
        let step = if is_pressed { 1 - 2 * isize::from(is_on_less) } else { self.nudge(id) };
        if step != 0 {
            let place = items.iter().position(|item| item == chosen).unwrap_or(0) as isize;
            chosen.clone_from(&items[(place + step).rem_euclid(items.len() as isize) as usize]);
            self.canvas.play("menu-move");
        }
        let arrows =
            Font::Body.color(if self.has_focus(id) { theme::ACCENT } else { theme::MUTED });
        let middle = value.center();
        self.canvas.text("◀", value.x + GAP, middle.y, arrows);
        self.canvas.text("▶", value.right(), middle.y, arrows.right());
        let style = Font::Body.color(theme::GOLD).centered().within(value.w - 2.0 * ARROW);
        self.canvas.text(&name(chosen), middle.x, middle.y, style);
        step != 0
    }

    pub(crate) fn switch(&mut self, id: &str, rect: Rect, label: &str, on: &mut bool) -> bool {
        self.choice(id, rect, label, on, &[false, true], |on| tr!(if *on { "on" } else { "off" }))
    }

    /// A number that keys step and the mouse drags. True if it changed.
    pub(crate) fn slider<N: Copy + PartialEq + Into<f32> + TryFrom<u32>>(
        &mut self,
        id: &str,
        rect: Rect,
        label: &str,
        number: &mut N,
        (range, step): (RangeInclusive<N>, N),
        name: impl Fn(N) -> String,
    ) -> bool {
        self.area(id, rect);
        let [track, figure] = columns(self.labelled(id, rect, label), [1.3, 1.0]);
        let before = *number;
        let [low, high, step, now]: [f32; 4] =
            [*range.start(), *range.end(), step, before].map(N::into);
        let wanted = match self.drag(id, track) {
            Some(share) => ((low + share * (high - low)) / step).round() * step,
            None => now + self.nudge(id) as f32 * step,
        };
        *number = (wanted.clamp(low, high) as u32).try_into().unwrap_or(before);
        let share = (wanted.clamp(low, high) - low) / (high - low);
        self.canvas.bar(Rect::around(track.center(), track.w, 14.0), share, theme::ACCENT);
        let style = Font::Body.color(theme::GOLD).right().within(figure.w);
        self.canvas.text(&name(*number), figure.right(), figure.center().y, style);
        if *number != before {
            self.canvas.play("menu-move");
        }
        *number != before
    }

    /// Looks like a choice, but cannot be changed.
    pub(crate) fn fact(&self, rect: Rect, label: &str, value: &str) {
        self.canvas.panel(rect, theme::PANEL, theme::RAISED);
        let value_area = self.name_part(rect, label, theme::MUTED);
        self.centered_label(value_area, value, theme::TEXT);
    }

    /// Draws a widget's box and its name on the left. Returns the room on the right.
    pub(super) fn labelled(&self, id: &str, rect: Rect, label: &str) -> Rect {
        self.face(id, rect, theme::RAISED);
        self.name_part(rect, label, theme::TEXT)
    }

    fn name_part(&self, rect: Rect, label: &str, color: Color) -> Rect {
        let inside = Rect { x: rect.x + PADDING, w: rect.w - 2.0 * PADDING, ..rect };
        let wanted = self.canvas.text_width(label, Font::Body) + GAP;
        let share = if label.is_empty() { 0.0 } else { (wanted / inside.w).clamp(0.38, 0.6) };
        let [name, value] = columns(inside, [share, 1.0 - share]);
        self.label(name, label, color);
        if label.is_empty() { inside } else { value }
    }

    fn nudge(&mut self, id: &str) -> isize {
        let mut is = |command| isize::from(self.has_focus(id) && self.take(command));
        is(Command::Right) - is(Command::Left)
    }

    fn tinted(&mut self, id: &str, rect: Rect, label: &str, fill: Color) -> bool {
        let is_pressed = self.area(id, rect);
        self.face(id, rect, fill);
        self.caption(rect, label, theme::TEXT);
        if is_pressed {
            self.canvas.play("menu-select");
        }
        is_pressed
    }

    fn face(&self, id: &str, rect: Rect, fill: Color) {
        if self.has_focus(id) {
            let pulse = 0.22 + 0.08 * (self.canvas.time() * 5.0).sin();
            self.canvas.fill(rect.inset(-3.0), theme::ACCENT.alpha(pulse));
            self.canvas.panel(rect, fill.mix(theme::ACCENT, 0.22), theme::ACCENT);
        } else {
            self.canvas.panel(rect, fill, fill.lighter(0.16));
        }
    }

    /// In the largest font that fits.
    fn caption(&self, rect: Rect, label: &str, color: Color) {
        let room = rect.w - PADDING;
        let fits = self.canvas.text_width(label, Font::Heading) <= room;
        let font = if fits { Font::Heading } else { Font::Label };
        let style = font.color(color).centered().shadowed().within(room);
        self.canvas.text(label, rect.center().x, rect.center().y, style);
    }
}
