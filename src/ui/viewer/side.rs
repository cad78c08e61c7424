//! Beside the match: the keys that each seat holds, and the chat so far.

use super::icons;
use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::replay::Replay;
use crate::sim::{Button, Input};

const SEAT_HEIGHT: f32 = 58.0;
const LAMP: f32 = 26.0;
/// In play a lamp glows on for this long, or a tap would be too short to see.
pub(super) const AFTERGLOW_FRAMES: u32 = 6;

/// Shows the `recent` frames' inputs that led to `frame`. Returns the room left below.
pub(super) fn keys(
    canvas: &Canvas<'_>,
    mut area: Rect,
    (game, replay): (&GameEntry, &Replay),
    frame: u32,
    recent: u32,
) -> Rect {
    for (seat, sitter) in (0..).zip(&replay.setup().seats) {
        let color = canvas.look().palette.seat(seat);
        let name = Font::Body.color(color.lighter(0.3)).within(area.w);
        canvas.text(sitter.name.as_str(), area.x, area.y + 12.0, name);
        let inputs: Vec<Input> = (frame.saturating_sub(recent)..frame)
            .filter_map(|frame| Some(replay.inputs(frame)?[usize::from(seat)]))
            .collect();
        let pitch = (area.w / game.buttons.len() as f32).min(LAMP + 4.0);
        for (button, entry) in (0..).zip(game.buttons) {
            let rect =
                Rect::new(area.x + f32::from(button) * pitch, area.y + 26.0, pitch - 3.0, LAMP);
            let is_lit = is_down(&inputs, button);
            let (fill, ink) =
                if is_lit { (color, theme::WELL) } else { (theme::RAISED, theme::MUTED) };
            canvas.fill(rect, fill);
            if let Some(icon) = icons::of_button(entry.id) {
                canvas.sprite(icon.shaded(ink), rect.center(), canvas.whole(2.0));
            } else {
                let initial: String = game.text("button", entry.id).chars().take(1).collect();
                canvas.text(
                    &initial,
                    rect.center().x,
                    rect.center().y,
                    Font::Label.color(ink).centered(),
                );
            }
        }
        area = Rect { y: area.y + SEAT_HEIGHT, h: area.h - SEAT_HEIGHT, ..area };
    }
    area
}

fn is_down(inputs: &[Input], button: Button) -> bool {
    inputs.last().is_some_and(|input| input.is_held(button))
        || inputs.iter().any(|input| input.was_pressed(button))
}

/// What was said up to `frame`, the newest at the bottom.
pub(super) fn chat(canvas: &Canvas<'_>, area: Rect, replay: &Replay, frame: u32) {
    let (canvas, pitch) = (canvas.clipped(area), canvas.line_height(Font::Small));
    let mut bottom = area.bottom();
    for chat in replay.chat.iter().rev().filter(|chat| chat.frame <= frame) {
        let seat = replay.setup().seats.iter().position(|seat| seat.name == chat.name);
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
