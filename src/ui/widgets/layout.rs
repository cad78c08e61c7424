//! Pages, panels and lists: where widgets go.

use super::{Command, Ui};
use crate::gfx::{Color, Font, Rect, WIDTH, theme, tr};

/// The height of a button or any other widget.
pub(crate) const ROW: f32 = 44.0;
pub(crate) const GAP: f32 = 8.0;
/// A page below its title.
pub(crate) const CONTENT: Rect = Rect::new(64.0, 96.0, 1152.0, 544.0);
/// The row under that, which starts with Back.
pub(crate) const FOOTER: Rect = Rect::new(64.0, 656.0, 1152.0, ROW);
const GLOW: Color = Color::hex(0x6A4BFF);

/// Hands out strips of an area from the top down.
pub(crate) struct Rows(pub(crate) Rect);

impl Rows {
    pub(crate) fn row(&mut self) -> Rect {
        self.strip(ROW)
    }

    pub(crate) fn strip(&mut self, h: f32) -> Rect {
        let strip = Rect { h, ..self.0 };
        self.0 = Rect { y: strip.bottom() + GAP, h: self.0.h - h - GAP, ..self.0 };
        strip
    }
}

/// Side by side, with widths in these proportions.
pub(crate) fn columns<const N: usize>(area: Rect, shares: [f32; N]) -> [Rect; N] {
    let gap = if area.h > 2.0 * ROW { 2.0 * GAP } else { GAP };
    let unit = (area.w - gap * (N - 1) as f32) / shares.iter().sum::<f32>();
    let mut x = area.x;
    shares.map(|share| {
        let column = Rect { x, w: share * unit, ..area };
        x = column.right() + gap;
        column
    })
}

impl Ui<'_> {
    pub(crate) fn backdrop(&self) {
        self.canvas.backdrop(GLOW);
        self.canvas.music();
    }

    /// The background and title of a screen.
    pub(crate) fn page(&self, title: &str) {
        self.backdrop();
        for (x, y) in [(0.0, 16.0), (16.0, 16.0), (16.0, 0.0), (32.0, 16.0)] {
            self.canvas.block(Rect::new(CONTENT.x + x, 32.0 + y, 16.0, 16.0), theme::ACCENT);
        }
        let style = Font::Title.color(theme::TEXT).shadowed().within(WIDTH / 2.0);
        self.canvas.text(title, CONTENT.x + 68.0, 48.0, style);
    }

    /// The Back button, which Escape presses too. It is placed last, like the rest of the footer.
    pub(crate) fn back(&mut self) -> bool {
        self.leave(&tr!("back"))
    }

    pub(crate) fn leave(&mut self, label: &str) -> bool {
        let is_escaped = self.take(Command::Back);
        if is_escaped {
            self.canvas.play("menu-back");
        }
        self.button("back", Rect { w: 220.0, ..FOOTER }, label) || is_escaped
    }

    /// A box, under a heading unless that is empty. Returns the room inside.
    pub(crate) fn panel(&self, rect: Rect, heading: &str) -> Rows {
        self.canvas.panel(rect, theme::PANEL, theme::EDGE);
        let mut rows = Rows(rect.inset(2.0 * GAP));
        if !heading.is_empty() {
            let strip = rows.strip(24.0);
            let style = Font::Label.color(theme::ACCENT).within(strip.w);
            self.canvas.text(heading, strip.x, strip.y + 10.0, style);
        }
        rows
    }

    /// Darkens all that is drawn so far, and opens a panel in the middle.
    pub(crate) fn dialog(&self, width: f32, height: f32, title: &str) -> Rows {
        self.canvas.fill(self.canvas.visible(), theme::WELL.alpha(0.72));
        let mut rows = self.panel(Rect::around(self.canvas.area().center(), width, height), "");
        let strip = rows.strip(56.0);
        let style = Font::Title.color(theme::TEXT).centered().shadowed().within(strip.w);
        self.canvas.text(title, strip.center().x, strip.center().y, style);
        rows
    }

    /// One line, cut to fit.
    pub(crate) fn label(&self, rect: Rect, text: &str, color: Color) {
        self.canvas.text(text, rect.x, rect.center().y, Font::Body.color(color).within(rect.w));
    }

    pub(crate) fn centered_label(&self, rect: Rect, text: &str, color: Color) {
        let style = Font::Body.color(color).centered().within(rect.w);
        self.canvas.text(text, rect.center().x, rect.center().y, style);
    }

    /// Wrapped text, which takes the strips that it needs.
    pub(crate) fn note(&self, rows: &mut Rows, text: &str, color: Color) {
        let Rect { x, y, w, .. } = rows.0;
        let canvas = self.canvas.clipped(rows.0);
        rows.strip(canvas.paragraph(text, x, y, Font::Body.color(color).within(w)));
    }

    /// The rows in view of a list that scrolls by wheel, by page keys and after the focus.
    pub(crate) fn list(&mut self, id: &str, area: Rect, count: usize) -> Vec<(usize, Rect)> {
        let pitch = ROW + GAP / 2.0;
        let shown = ((area.h + GAP / 2.0) / pitch) as usize;
        let focused = self.focus.rect().filter(|rect| area.contains(rect.center()));
        let focused_row = focused.map(|rect| ((rect.center().y - area.y) / pitch) as usize);
        let push = match self.intent.command {
            Some(Command::Down | Command::Next)
                if focused_row.map(|row| row + 1) == Some(shown) =>
            {
                1
            }
            Some(Command::Up | Command::Previous) if focused_row == Some(0) => -1,
            _ => 0,
        };
        let (first, width) = self.scroll(id, area, count, shown, push);
        let row =
            |index: usize| Rect::new(area.x, area.y + (index - first) as f32 * pitch, width, ROW);
        self.focus.anchor = focused.map(Rect::center).or(self.focus.anchor);
        (first..count.min(first + shown)).map(|index| (index, row(index))).collect()
    }

    /// Long text that scrolls. It takes the focus only if it has to.
    pub(crate) fn document(&mut self, id: &str, area: Rect, text: &str) {
        let pitch = self.canvas.line_height(Font::Body);
        let lines = self.canvas.wrap(text, Font::Body, area.w - 2.0 * GAP);
        let shown = (area.h / pitch) as usize;
        let last_start = lines.len().saturating_sub(shown);
        let mut push = 0;
        if last_start > 0 {
            self.area(id, area);
        }
        if self.has_focus(id) {
            let first = self.focus.scroll.get(id).copied().unwrap_or(0);
            push += isize::from(first < last_start && self.take(Command::Down));
            push -= isize::from(first > 0 && self.take(Command::Up));
            self.canvas.outline(area.inset(-GAP), 2.0, theme::ACCENT);
        }
        let (first, _) = self.scroll(id, area, lines.len(), shown, push);
        for (row, line) in lines.iter().skip(first).take(shown).enumerate() {
            let strip = Rect { y: area.y + row as f32 * pitch, h: pitch, ..area };
            self.label(strip, line, theme::TEXT);
        }
    }

    /// Returns the first row to show, and the width that the scroll bar leaves.
    fn scroll(
        &mut self,
        id: &str,
        area: Rect,
        count: usize,
        shown: usize,
        push: isize,
    ) -> (usize, f32) {
        if count <= shown {
            return (0, area.w);
        }
        let track = Rect { x: area.right() - GAP, w: GAP, ..area };
        let pages =
            isize::from(self.take(Command::PageDown)) - isize::from(self.take(Command::PageUp));
        let wheel = if area.contains(self.intent.pointer) { self.intent.wheel as isize } else { 0 };
        let first = self.focus.scroll.entry(id.to_owned()).or_default();
        *first = first.saturating_add_signed(push + pages * shown as isize - wheel);
        if self.focus.grabbed.is_some_and(|at| track.inset(-GAP / 2.0).contains(at)) {
            let middle = (self.intent.pointer.y - area.y) / area.h * count as f32;
            *first = (middle as usize).saturating_sub(shown / 2);
        }
        *first = (*first).min(count - shown);
        let [top, size] = [*first, shown].map(|rows| rows as f32 / count as f32);
        let h = (size * area.h).max(2.0 * GAP);
        self.canvas.fill(track, theme::WELL);
        let y = area.y + top / (1.0 - size) * (area.h - h);
        self.canvas.fill(Rect { y, h, ..track }, theme::MUTED);
        (*first, area.w - 2.0 * GAP)
    }
}
