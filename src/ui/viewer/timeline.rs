//! The bar that shows where in the match we are, with its marks.

use super::icons::ICONS;
use crate::gfx::{Canvas, Rect, theme, vec2};
use crate::replay::{Chat, Mark};
use crate::sim::Weight;

/// Of a kind of mark, one is drawn in each stretch this wide, however long the match.
const MARK_PITCH: f32 = 4.0;

pub(super) struct Timeline<'a> {
    pub(super) track: Rect,
    pub(super) frame: u32,
    pub(super) frames: u32,
    /// Its knock-outs are too many for icons.
    pub(super) is_crowd: bool,
    pub(super) marks: &'a [Mark],
    pub(super) chat: &'a [Chat],
}

impl Timeline<'_> {
    pub(super) fn draw(&self, canvas: &Canvas<'_>, has_focus: bool) {
        let (track, head) = (self.track, self.x_of(self.frame));
        canvas.bar(track, (head - track.x) / track.w, theme::ACCENT.darker(0.4));
        for mark in self.spaced(self.marks, |mark| mark.frame) {
            let pin = Rect::new(self.x_of(mark.frame) - 1.5, track.y - 10.0, 3.0, 10.0);
            canvas.fill(pin, canvas.look().palette.seat(mark.seat));
        }
        let knock_outs: Vec<_> =
            self.marks.iter().filter(|mark| mark.weight == Weight::KnockOut).collect();
        for mark in self.spaced(&knock_outs, |mark| mark.frame).filter(|_| !self.is_crowd) {
            let (at, color) = (
                vec2(self.x_of(mark.frame), track.y - 11.0),
                canvas.look().palette.seat(mark.seat),
            );
            canvas.fill(Rect::around(at, 18.0, 18.0), theme::PANEL);
            canvas.sprite(ICONS.get("knock-out").shaded(color), at, canvas.whole(2.0));
        }
        for chat in self.spaced(self.chat, |chat| chat.frame) {
            canvas.fill(
                Rect::around(vec2(self.x_of(chat.frame), track.bottom() + 5.0), 4.0, 4.0),
                theme::TEXT,
            );
        }
        let knob = Rect::around(vec2(head, track.center().y), 12.0, track.h + 12.0);
        let color = if has_focus { theme::ACCENT } else { theme::MUTED };
        canvas.panel(knob, color, color.lighter(0.6));
    }

    fn x_of(&self, frame: u32) -> f32 {
        self.track.x + self.track.w * (frame as f32 / self.frames.max(1) as f32).min(1.0)
    }

    /// `items` are in the order of their frames.
    fn spaced<'i, T>(
        &self,
        mut items: &'i [T],
        frame: fn(&T) -> u32,
    ) -> impl Iterator<Item = &'i T> {
        std::iter::from_fn(move || {
            let first = items.split_off_first()?;
            let clear_from = self.x_of(frame(first)) + MARK_PITCH;
            items = &items[items.partition_point(|item| self.x_of(frame(item)) < clear_from)..];
            Some(first)
        })
    }
}
