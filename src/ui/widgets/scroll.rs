//! Areas whose rows may run past their bottom.

use super::{Command, GAP, ROW, Ui};
use crate::gfx::{Rect, theme};

/// The units that a notch of the wheel scrolls.
pub(crate) const WHEEL_NOTCH: f32 = ROW + GAP / 2.0;
/// A focused widget's glow reaches this far past it.
const GLOW: f32 = 4.0;
const BAR: f32 = 4.0;

/// As last drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Scroll {
    pub(super) view: Rect,
    /// Of all its rows.
    pub(super) height: f32,
    pub(super) offset: f32,
}

impl Scroll {
    fn end(&self) -> f32 {
        (self.height - self.view.h - 0.01).max(0.0)
    }

    /// False if it is at that end already.
    pub(super) fn go(&mut self, down: f32) -> bool {
        let before = self.offset;
        self.offset = (before + down).clamp(0.0, self.end());
        self.offset != before
    }

    pub(super) fn reveal(&mut self, rect: Rect) {
        self.go((rect.bottom() - self.view.bottom()).max(0.0).min(rect.y - self.view.y));
    }
}

impl Ui<'_> {
    /// Scrolls by wheel, swipe, page keys and its bar, and after the focus.
    pub(crate) fn scrolled<T>(
        &mut self,
        id: &str,
        view: Rect,
        show: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> T {
        self.scroll(id, view, false, show)
    }

    /// One that follows its end as that grows, unless the user has scrolled back.
    pub(crate) fn log(&mut self, id: &str, view: Rect, show: impl FnOnce(&mut Ui<'_>)) {
        self.scroll(id, view, true, show);
    }

    fn scroll<T>(
        &mut self,
        id: &str,
        view: Rect,
        follows_end: bool,
        show: impl FnOnce(&mut Ui<'_>) -> T,
    ) -> T {
        let before = self.focus.scrolls.get(id).copied().unwrap_or_default();
        let (canvas, outer) = (self.canvas, self.scroller.clone());
        self.canvas = canvas.clipped(view.inset(if follows_end { 0.0 } else { -GLOW }));
        self.scroller.get_or_insert_with(|| id.to_owned());
        let (shown, height) = self.inside(view.moved(0.0, -before.offset.round()), show);
        (self.canvas, self.scroller) = (canvas, outer);
        let mut scroll = Scroll { view, height, ..before };
        scroll.go(if follows_end && before.offset >= before.end() { height } else { 0.0 });
        if scroll.end() > 0.0 {
            self.operate(&mut scroll, follows_end);
        }
        self.focus.scrolls.insert(id.to_owned(), scroll);
        shown
    }

    /// An inner area or a log comes first, and passes on what it cannot use.
    fn operate(&mut self, scroll: &mut Scroll, is_log: bool) {
        let (view, page) = (scroll.view, (scroll.view.h - ROW).max(ROW));
        for (command, down) in [(Command::PageDown, page), (Command::PageUp, -page)] {
            self.intent.command.take_if(|given| *given == command && scroll.go(down));
        }
        let is_pointed_at =
            self.scroller.is_none() && !is_log || view.contains(self.intent.pointer);
        if is_pointed_at && scroll.go(-self.intent.wheel * WHEEL_NOTCH) {
            self.intent.wheel = 0.0;
        }
        let track = Rect { x: view.right() + 2.0, w: BAR, ..view };
        if self.focus.grabbed.is_some_and(|at| track.narrowed(-2.0).contains(at)) {
            let middle = (self.intent.pointer.y - view.y) / view.h * scroll.height;
            scroll.go(middle - view.h / 2.0 - scroll.offset);
        }
        let h = (view.h * view.h / scroll.height).max(2.0 * GAP);
        self.canvas.fill(track, theme::WELL);
        let y = view.y + scroll.offset / scroll.end() * (view.h - h);
        self.canvas.fill(Rect { y, h, ..track }, theme::MUTED);
    }

    /// Takes room for `count` rows, and gives those that are in view or next to it.
    pub(crate) fn list(&self, count: usize, row_height: f32) -> Vec<(usize, Rect)> {
        let pitch = row_height + GAP / 2.0;
        let (area, view) = (self.strip(count as f32 * pitch - GAP / 2.0), self.canvas.visible());
        let first = ((view.y - area.y) / pitch - 1.0) as usize;
        let end = ((view.bottom() - area.y) / pitch + 2.0).max(1.0) as usize;
        let row = |index| Rect { y: area.y + index as f32 * pitch, h: row_height, ..area };
        (first.min(count.saturating_sub(1))..end.min(count)).map(|it| (it, row(it))).collect()
    }
}
