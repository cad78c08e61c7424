//! Beside the match: the keys that each seat holds, and the chat so far.

use tandem_kit::presentation::Presentation;

use super::icons;
use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::replay::Replay;
use crate::sim::{Button, FRAMES_PER_SECOND, Input, SeatSet, Setup};

const SEAT_HEIGHT: f32 = 58.0;
pub(super) const LAMP: f32 = 26.0;
/// In play a lamp glows on for this long, or a tap would be too short to see.
const AFTERGLOW_FRAMES: u32 = 6;
const SUBTITLE_FRAMES: u32 = 5 * FRAMES_PER_SECOND;

/// The inputs that led to `frame`.
pub(super) struct Keys<'a> {
    pub(super) game: &'a GameEntry,
    pub(super) setup: &'a Setup,
    pub(super) replay: &'a Replay,
    pub(super) frame: u32,
    pub(super) is_paused: bool,
}

impl Keys<'_> {
    /// Returns the room left below.
    pub(super) fn of_each(&self, canvas: &Canvas<'_>, mut area: Rect, seats: SeatSet) -> Rect {
        let height = SEAT_HEIGHT.min(area.h / seats.len() as f32);
        for seat in seats.iter() {
            let sitter = &self.setup.seats[usize::from(seat)];
            let (mut place, color) = (area.cut_top(height), canvas.seat_color(seat));
            canvas.fit(
                sitter.name.as_str(),
                place.cut_top(LAMP),
                Font::Body.color(color.lighter(0.3)),
            );
            self.lamps(canvas, place.cut_top(LAMP), seat);
        }
        area
    }

    pub(super) fn lamps(&self, canvas: &Canvas<'_>, mut row: Rect, seat: u8) {
        let recent = if self.is_paused { 1 } else { AFTERGLOW_FRAMES };
        let inputs: Vec<Input> = (self.frame.saturating_sub(recent)..self.frame)
            .filter_map(|frame| Some(self.replay.inputs(frame)?[usize::from(seat)]))
            .collect();
        let buttons = self.game.buttons_in(&self.setup.options);
        let pitch = (row.w / buttons.len() as f32).min(LAMP + 4.0);
        for (button, entry) in (0..).zip(buttons) {
            let rect = row.cut_left(pitch).cut_left(pitch - 3.0);
            let lit = (canvas.seat_color(seat), theme::WELL);
            let (fill, ink) =
                if is_down(&inputs, button) { lit } else { (theme::RAISED, theme::MUTED) };
            canvas.fill(rect, fill);
            if let Some(icon) = icons::of_button(entry.id) {
                canvas.sprite(icon.shaded(ink), rect.center(), canvas.whole(2.0));
            } else {
                let initial: String = self.game.text("button", entry.id).chars().take(1).collect();
                canvas.fit(&initial, rect, Font::Label.color(ink).centered());
            }
        }
    }
}

fn is_down(inputs: &[Input], button: Button) -> bool {
    inputs.last().is_some_and(|input| input.is_held(button))
        || inputs.iter().any(|input| input.was_pressed(button))
}

/// What was said up to `frame`, the newest at the bottom.
pub(super) fn chat(
    canvas: &Canvas<'_>,
    area: Rect,
    (setup, replay): (&Setup, &Replay),
    frame: u32,
) {
    let (canvas, pitch) = (canvas.clipped(area).passing(), canvas.line_height(Font::Small));
    let mut bottom = area.bottom();
    for chat in replay.chat.iter().rev().filter(|chat| chat.frame <= frame) {
        let seat = setup.seats.iter().position(|seat| seat.name == chat.name);
        let color = seat.map_or(theme::MUTED, |seat| canvas.look().palette.seat(seat as u8));
        let lines = canvas.wrap(chat.text.as_str(), Font::Small, area.w).len();
        let top = bottom - (lines + 1) as f32 * pitch;
        let style = |color| Font::Small.color(color).within(area.w);
        canvas.text(chat.name.as_str(), area.x, top + pitch / 2.0, style(color));
        canvas.paragraph(chat.text.as_str(), area.x, top + pitch, style(theme::TEXT));
        bottom = top - pitch / 3.0;
        if bottom < area.y {
            break;
        }
    }
}

/// What has just been said, over the bottom of the match.
pub(super) fn subtitle(canvas: &Canvas<'_>, replay: &Replay, frame: u32) {
    let last = replay.chat.iter().rfind(|chat| chat.frame <= frame);
    if let Some(chat) = last.filter(|chat| frame < chat.frame + SUBTITLE_FRAMES) {
        let (text, mut area) =
            (tr!("chat-line", name = chat.name.as_str(), text = chat.text.as_str()), canvas.area());
        let lines = canvas.wrap(&text, Font::Small, area.w).len();
        let place = area.cut_bottom(lines as f32 * canvas.line_height(Font::Small) + 2.0);
        canvas.cover(place, theme::WELL.alpha(0.85));
        canvas.fit(&text, place, Font::Small.color(theme::TEXT).centered());
    }
}
