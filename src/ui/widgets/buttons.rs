//! Things to press, step through and slide.

use std::ops::RangeInclusive;

use tandem_kit::presentation::COMMON_WORDS;

use super::{Command, GAP, Reach, Ui, columns};
use crate::gfx::{Color, Font, Rect, theme, vec2};

const ARROW: f32 = 24.0;
const LEAP: usize = 10;

impl Ui<'_> {
    pub(crate) fn button(&mut self, id: &str, rect: Rect, label: &str) -> bool {
        self.tinted(id, rect, (label, Font::Heading), theme::RAISED)
    }

    /// The button that a screen is there for.
    pub(crate) fn main_button(&mut self, id: &str, rect: Rect, label: &str) -> bool {
        self.tinted(id, rect, (label, Font::Heading), theme::GOOD.darker(0.55))
    }

    /// A button whose face the screen draws afterwards.
    pub(crate) fn tile(&mut self, id: &str, rect: Rect) -> bool {
        self.button(id, rect, "")
    }

    /// A row that shows a value, and opens the place where it is chosen. True when pressed.
    pub(crate) fn opener(&mut self, id: &str, label: &str, (value, color): (&str, Color)) -> bool {
        let rect = self.row();
        let is_pressed = self.tile(id, rect);
        let place = self.name_part(rect, label, theme::TEXT);
        let dots = Font::Body.color(theme::MUTED).right();
        let taken = self.canvas.text("…", place.right(), place.center().y, dots);
        self.centered_label(place.narrowed(taken + GAP / 2.0), value, color);
        is_pressed
    }

    /// Steps through `items`, round and round. True if `chosen` changed.
    pub(crate) fn choice<T: PartialEq + Clone>(
        &mut self,
        id: &str,
        label: &str,
        chosen: &mut T,
        items: &[T],
        name: impl Fn(&T) -> String,
    ) -> bool {
        let rect = self.row();
        if items.len() < 2 || self.is_read_only {
            self.fact(rect, label, &name(chosen));
            return false;
        }
        let is_pressed = self.area(id, rect);
        let value = self.labelled(id, rect, label);
        let more = vec2(value.right() - ARROW / 2.0, value.center().y);
        self.placed.last_mut().into_iter().for_each(|widget| widget.aim = more);
        // Each arrow has all its side of the row, so a near miss never goes the wrong way.
        let is_on_less = self.intent.is_click() && self.intent.pointer.x < value.center().x;
        let step = if is_pressed { 1 - 2 * isize::from(is_on_less) } else { self.nudge(id) };
        if step != 0 {
            let place = items.iter().position(|item| item == chosen).unwrap_or(0) as isize;
            chosen.clone_from(&items[(place + step).rem_euclid(items.len() as isize) as usize]);
            self.canvas.play("menu-move");
        }
        let arrows =
            Font::Body.color(if self.has_focus(id) { theme::ACCENT } else { theme::MUTED });
        let middle = value.center();
        self.canvas.text("◀", value.x, middle.y, arrows);
        self.canvas.text("▶", value.right(), middle.y, arrows.right());
        let arrow = self.canvas.text_width("◀", Font::Body) + GAP / 2.0;
        self.centered_label(value.narrowed(arrow), &name(chosen), theme::GOLD);
        step != 0
    }

    /// A choice of numbers. Many get a second row, which leaps by ten and to either end.
    pub(crate) fn count(
        &mut self,
        id: &str,
        label: &str,
        number: &mut usize,
        range: RangeInclusive<usize>,
    ) -> bool {
        let (before, least, most) = (*number, *range.start(), *range.end());
        self.choice(id, label, number, &Vec::from_iter(range), usize::to_string);
        if most > least + LEAP && !self.is_read_only {
            let leaps = [
                ("least", least.to_string(), least),
                ("fewer", format!("-{LEAP}"), number.saturating_sub(LEAP)),
                ("more", format!("+{LEAP}"), *number + LEAP),
                ("most", most.to_string(), most),
            ];
            for ((name, text, to), rect) in leaps.into_iter().zip(columns(self.row(), [1.0; 4])) {
                if self.button(&format!("{id}-{name}"), rect, &text) {
                    *number = to.clamp(least, most);
                }
            }
        }
        *number != before
    }

    pub(crate) fn switch(&mut self, id: &str, label: &str, on: &mut bool) -> bool {
        self.choice(id, label, on, &[false, true], |on| {
            COMMON_WORDS.get(if *on { "on" } else { "off" })
        })
    }

    /// A number that keys step and the mouse drags. True if it changed.
    pub(crate) fn slider<N: Copy + PartialEq + Into<f32> + TryFrom<u32>>(
        &mut self,
        id: &str,
        label: &str,
        number: &mut N,
        (range, step): (RangeInclusive<N>, N),
        name: impl Fn(N) -> String,
    ) -> bool {
        let rect = self.row();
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
        self.canvas.fit(&name(*number), figure, Font::Body.color(theme::GOLD).right());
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
        let inside = rect.narrowed(self.padding().clamp(10.0, 14.0));
        let wanted = self.canvas.text_width(label, Font::Body) + 2.0 * GAP;
        let most = if self.canvas.is_compact() { 0.45 } else { 0.6 };
        let share = if label.is_empty() { 0.0 } else { (wanted / inside.w).clamp(0.38, most) };
        let [name, value] = columns(inside, [share, 1.0 - share]);
        self.label(name, label, color);
        if label.is_empty() { inside } else { value }
    }

    fn nudge(&mut self, id: &str) -> isize {
        let mut is = |command| isize::from(self.has_focus(id) && self.take(command));
        is(Command::Right) - is(Command::Left)
    }

    pub(super) fn tinted(
        &mut self,
        id: &str,
        rect: Rect,
        (label, font): (&str, Font),
        fill: Color,
    ) -> bool {
        let is_pressed = self.area(id, rect);
        let is_held = self.reach == Reach::Held;
        self.face(id, rect, if is_held { theme::PANEL } else { fill });
        let color = if is_held { theme::EDGE } else { theme::TEXT };
        self.canvas.fit(label, rect.narrowed(6.0), font.color(color).centered().shadowed());
        if is_pressed {
            self.canvas.play("menu-select");
        }
        is_pressed
    }

    fn face(&self, id: &str, rect: Rect, fill: Color) {
        if self.has_focus(id) && !self.intent.uses_touch {
            let pulse = 0.22 + 0.08 * (self.canvas.time() * 5.0).sin();
            self.canvas.fill(rect.inset(-3.0), theme::ACCENT.alpha(pulse));
            self.canvas.panel(rect, fill.mix(theme::ACCENT, 0.22), theme::ACCENT);
        } else {
            self.canvas.panel(rect, fill, fill.lighter(0.16));
        }
    }
}
