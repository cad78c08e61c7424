//! Rows, panels, columns and text: where widgets go.

use super::Ui;
use crate::gfx::{Color, Font, Rect, theme};

/// The height of a button or any other widget, and the least that a finger can hit.
pub(crate) const ROW: f32 = 44.0;
pub(crate) const GAP: f32 = 8.0;
/// With less width, columns stand one above the other.
const WIDE: f32 = 720.0;

/// Side by side, with widths in these proportions.
pub(crate) fn columns<const N: usize>(area: Rect, shares: [f32; N]) -> [Rect; N] {
    spaced(area, shares, GAP)
}

fn spaced<const N: usize>(area: Rect, shares: [f32; N], gap: f32) -> [Rect; N] {
    let unit = (area.w - gap * (N - 1) as f32) / shares.iter().sum::<f32>();
    let mut x = area.x;
    shares.map(|share| {
        let column = Rect { x, w: share * unit, ..area };
        x = column.right() + gap;
        column
    })
}

/// Two columns, to be filled in turn. Where there is no room beside the first, the second follows it.
pub(crate) struct Columns {
    side_by_side: Option<[Rect; 2]>,
    filled: usize,
}

impl Columns {
    pub(crate) fn fill<T>(&mut self, ui: &mut Ui<'_>, show: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let (whole, is_first) = (ui.room.get(), self.filled == 0);
        let column = match self.side_by_side {
            Some(both) => both[self.filled],
            // Only the last may stretch.
            None => Rect { h: if is_first { 0.0 } else { whole.h }, ..whole },
        };
        self.filled += 1;
        let (shown, height) = ui.inside(column, show);
        ui.strip((column.y + height - whole.y).max(-GAP));
        shown
    }

    pub(crate) fn panel<T>(
        &mut self,
        ui: &mut Ui<'_>,
        heading: &str,
        show: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> T {
        self.fill(ui, |ui| ui.full_panel(heading, show))
    }
}

impl Ui<'_> {
    pub(crate) fn row(&self) -> Rect {
        self.strip(ROW)
    }

    pub(crate) fn strip(&self, h: f32) -> Rect {
        let mut room = self.room.get();
        let strip = Rect { h, ..room.cut_top(h + GAP) };
        self.room.set(room);
        strip
    }

    /// What is left in view, or `least` if that is more.
    pub(crate) fn rest(&self, least: f32) -> Rect {
        self.strip(self.room.get().h.max(least))
    }

    pub(crate) fn width(&self) -> f32 {
        self.room.get().w
    }

    /// What is left in view. It is negative further down.
    pub(crate) fn height(&self) -> f32 {
        self.room.get().h
    }

    pub(crate) fn is_wide(&self) -> bool {
        self.width() >= WIDE
    }

    /// As a phone is on its side.
    pub(crate) fn is_short(&self) -> bool {
        self.canvas.area().h < 480.0
    }

    /// Between a box's edge and what is in it.
    pub(crate) fn padding(&self) -> f32 {
        if self.canvas.is_compact() { GAP } else { 2.0 * GAP }
    }

    /// Takes rows from `area` for a while. Also gives the height that they came to.
    pub(crate) fn inside<T>(
        &mut self,
        area: Rect,
        show: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> (T, f32) {
        let outer = self.room.replace(area);
        let shown = show(self);
        (shown, (self.room.replace(outer).y - GAP - area.y).max(0.0))
    }

    pub(crate) fn columns(&self, shares: [f32; 2]) -> Columns {
        let both = spaced(self.room.get(), shares, self.padding());
        Columns { side_by_side: self.is_wide().then_some(both), filled: 0 }
    }

    /// A box as high as what is in it, under a heading unless that is empty.
    pub(crate) fn panel<T>(&mut self, heading: &str, show: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        self.boxed(heading, 0.0, show)
    }

    /// The same, reaching at least to the bottom of what is in view.
    pub(crate) fn full_panel<T>(
        &mut self,
        heading: &str,
        show: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> T {
        self.boxed(heading, self.room.get().h, show)
    }

    fn boxed<T>(&mut self, heading: &str, least: f32, show: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let (depth, padding) = (self.canvas.depth(), self.padding());
        let (shown, height) = self.inside(self.room.get().inset(padding), |ui| {
            if !heading.is_empty() {
                ui.canvas.fit(heading, ui.strip(20.0), Font::Label.color(theme::ACCENT));
            }
            show(ui)
        });
        let rect = self.strip(least.max(height + 2.0 * padding));
        self.canvas.under(depth, |canvas| canvas.panel(rect, theme::PANEL, theme::EDGE));
        shown
    }

    pub(crate) fn label(&self, rect: Rect, text: &str, color: Color) {
        self.canvas.fit(text, rect, Font::Body.color(color));
    }

    pub(crate) fn centered_label(&self, rect: Rect, text: &str, color: Color) {
        self.canvas.fit(text, rect, Font::Body.color(color).centered());
    }

    pub(crate) fn heading(&self, text: &str, color: Color) {
        let line = self.strip(self.canvas.line_height(Font::Heading) + 4.0);
        self.canvas.fit(text, line, Font::Heading.color(color));
    }

    /// Wrapped text, which takes the height that it needs.
    pub(crate) fn note(&self, text: &str, color: Color) {
        let Rect { x, y, w, .. } = self.room.get();
        self.strip(self.canvas.paragraph(text, x, y, Font::Body.color(color).within(w)));
    }

    pub(crate) fn centered_note(&self, text: &str, color: Color) {
        let (room, style) = (self.room.get(), Font::Body.color(color).centered());
        self.strip(self.canvas.paragraph(text, room.center().x, room.y, style.within(room.w)));
    }

    /// Takes a row that is one line of text high, with no gap after it.
    pub(crate) fn line(&self) -> Rect {
        let h = self.canvas.line_height(Font::Body) + 2.0;
        Rect { h, ..self.strip(h - GAP) }
    }

    /// The same, but as high as the longest of `texts` needs in `width`.
    pub(crate) fn lines(&self, texts: &[String], width: f32) -> Rect {
        let count = texts.iter().map(|text| self.canvas.wrap(text, Font::Small, width).len()).max();
        let line = self.line();
        let more = (count.unwrap_or(1) as f32 * self.canvas.line_height(Font::Small) + 2.0
            - line.h)
            .max(0.0);
        self.strip(more - GAP);
        Rect { h: line.h + more, ..line }
    }

    /// A name, and at the right its figure, which is never cut.
    pub(crate) fn figure(&self, mut rect: Rect, name: &str, (figure, color): (&str, Color)) {
        let width = self.canvas.text_width(figure, Font::Body).min(0.65 * rect.w);
        self.canvas.fit(figure, rect.cut_right(width), Font::Body.color(color).right());
        self.label(Rect { w: rect.w - GAP, ..rect }, name, theme::MUTED);
    }
}
