//! Buttons side by side, on as few lines as their labels allow.

use super::{Command, GAP, ROW, Ui};
use crate::gfx::{Canvas, Font, Rect, theme};

#[derive(Clone)]
pub(crate) struct Button {
    pub(super) id: &'static str,
    pub(super) label: String,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// What the screen is there for. It gets the focus.
    Main,
    /// Escape presses it too.
    WayOut,
}

impl Button {
    pub(crate) fn new(id: &'static str, label: String) -> Self {
        Self { id, label, role: Role::Plain }
    }

    /// Its label is the message of the same name.
    pub(crate) fn named(id: &'static str) -> Self {
        Self::new(id, tr!(id))
    }

    pub(crate) fn main(id: &'static str, label: String) -> Self {
        Self { id, label, role: Role::Main }
    }

    /// The way out, which Escape takes too.
    pub(crate) fn way_out(id: &'static str, label: String) -> Self {
        Self { id, label, role: Role::WayOut }
    }

    pub(crate) fn back() -> Self {
        Self::way_out("back", tr!("back"))
    }

    pub(crate) fn cancel() -> Self {
        Self::way_out("cancel", tr!("cancel"))
    }
}

/// Where labels go in a given width, in one font for all.
pub(super) struct Bar {
    pub(super) font: Font,
    /// From a corner at 0, 0.
    pub(super) places: Vec<Rect>,
}

impl Bar {
    pub(super) fn new(canvas: &Canvas<'_>, labels: &[&str], width: f32) -> Self {
        let per_line = (1..=labels.len()).map(|lines| labels.len().div_ceil(lines));
        let mut ways =
            per_line.flat_map(|count| Font::Heading.and_smaller().map(move |it| (count, it)));
        let natural = |label: &str, font| (canvas.text_width(label, font) + 2.0 * GAP).max(ROW);
        let slack = |line: &[&str], font| {
            width + GAP - line.iter().map(|label| natural(label, font) + GAP).sum::<f32>()
        };
        let fits = |&(count, font): &_| labels.chunks(count).all(|line| slack(line, font) >= 0.0);
        let (count, font) = ways.find(fits).unwrap_or((1, Font::Small));
        let mut places = Vec::new();
        for (row, line) in labels.chunks(count).enumerate() {
            let even = (width + GAP) / line.len() as f32 - GAP;
            let is_even = line.iter().all(|label| natural(label, font) <= even);
            let (mut x, extra) = (0.0, slack(line, font) / line.len() as f32);
            for label in line {
                let w = if is_even { even } else { natural(label, font) + extra };
                places.push(Rect::new(x, row as f32 * (ROW + GAP), w, ROW));
                x += w + GAP;
            }
        }
        Self { font, places }
    }

    pub(super) fn of(canvas: &Canvas<'_>, buttons: &[Button], width: f32) -> Self {
        Self::new(canvas, &Vec::from_iter(buttons.iter().map(|it| it.label.as_str())), width)
    }

    pub(super) fn height(&self) -> f32 {
        self.places.last().map_or(0.0, |place| place.bottom())
    }
}

impl Ui<'_> {
    /// Gives the id of the one that was pressed.
    pub(crate) fn buttons(&mut self, buttons: &[Button]) -> Option<&'static str> {
        let bar = Bar::of(&self.canvas, buttons, self.width());
        self.bar(&bar, self.strip(bar.height()), buttons)
    }

    /// One above the other, or in pairs on a short screen.
    pub(crate) fn menu(&mut self, buttons: &[Button]) -> Option<&'static str> {
        let lines = buttons.chunks(if self.is_short() { 2 } else { 1 });
        lines.filter_map(|line| self.buttons(line)).last()
    }

    pub(super) fn bar(
        &mut self,
        bar: &Bar,
        area: Rect,
        buttons: &[Button],
    ) -> Option<&'static str> {
        let mut pressed = None;
        for (Button { id, label, role }, place) in buttons.iter().zip(&bar.places) {
            let fill = if *role == Role::Main { theme::GOOD.darker(0.55) } else { theme::RAISED };
            let is_escaped = *role == Role::WayOut && self.take(Command::Back);
            if is_escaped {
                self.canvas.play("menu-back");
            }
            if *role == Role::Main && self.focus.preferred.is_empty() {
                self.prefer(id);
            }
            #[cfg(test)]
            self.focus.main_buttons.extend((*role == Role::Main).then_some(*id));
            if self.tinted(id, place.moved(area.x, area.y), (label, bar.font), fill) || is_escaped {
                pressed = Some(*id);
            }
        }
        pressed
    }

    /// A row of tabs, each with an id and a label. True if `chosen` changed.
    pub(crate) fn tabs(&mut self, chosen: &mut usize, tabs: &[(&str, String)]) -> bool {
        let labels = Vec::from_iter(tabs.iter().map(|tab| tab.1.as_str()));
        let (bar, before) = (Bar::new(&self.canvas, &labels, self.width()), *chosen);
        let area = self.strip(bar.height());
        for (index, ((id, label), place)) in tabs.iter().zip(&bar.places).enumerate() {
            let (rect, is_chosen) = (place.moved(area.x, area.y), index == before);
            let is_reached = self.has_focus(id) && self.focus.came_sideways;
            let fill = if is_chosen { theme::EDGE } else { theme::PANEL };
            if self.tinted(id, rect, (label, bar.font), fill) || is_reached {
                *chosen = index;
            }
            if is_chosen {
                let line = Rect { y: rect.bottom() - 6.0, h: 4.0, ..rect.inset(2.0) };
                self.canvas.fill(line, theme::GOLD);
            }
        }
        *chosen != before
    }
}
