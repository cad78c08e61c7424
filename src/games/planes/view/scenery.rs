//! The night sea below, with islands and clouds passing at their own speeds.

use super::{ART, SKY};
use crate::games::motion::view::scatter;
use crate::games::planes::game::Planes;
use crate::gfx::{Canvas, Color, Rect, Vec2, vec2};

/// One for each stage, round and round.
const SEAS: [Color; 4] =
    [Color::hex(0x12305E), Color::hex(0x0E3F4A), Color::hex(0x24214F), Color::hex(0x4A2230)];

/// A new stage's colour comes in over this long.
const FADE_FRAMES: f32 = 120.0;

pub(super) fn draw(canvas: &Canvas<'_>, game: &Planes) {
    let sea = |stage: u8| SEAS[usize::from(stage.saturating_sub(1)) % SEAS.len()];
    let color = sea(game.stage.number - 1)
        .mix(sea(game.stage.number), f32::from(game.stage.frame) / FADE_FRAMES);
    let view = canvas.visible();
    canvas.gradient(view, color.darker(0.35), color);
    let flown = game.frame as f32;
    for (number, at) in passing(view, flown * 0.75, 9.0) {
        let swell = (flown / 24.0 + number as f32).sin();
        canvas.fill(Rect::around(at, 14.0 + 8.0 * swell, 2.0), color.lighter(0.1 + 0.05 * swell));
    }
    for (number, at) in passing(view, flown * 0.75, 250.0) {
        let island = ART.get("island").frame(number as usize).mirrored(number % 2 == 0);
        canvas.sprite(island.shaded(color.lighter(0.72)), at, 4.0);
    }
    for (number, at) in passing(view, flown * 1.5, 190.0) {
        let cloud = ART.get("cloud").frame(number as usize).mirrored(number % 2 == 0);
        canvas.sprite(cloud.shaded(Color::BLACK.alpha(0.1)), at + vec2(24.0, 40.0), 4.0);
        canvas.sprite(cloud.shaded(Color::WHITE.alpha(0.13)), at, 4.0);
    }
}

/// The numbers and places of things strewn `gap` apart along the way, that are in sight after `scrolled`.
fn passing(view: Rect, scrolled: f32, gap: f32) -> impl Iterator<Item = (u32, Vec2)> {
    const MARGIN: f32 = 100.0;
    let (first, last) = (
        (scrolled + SKY.h - view.bottom()) / gap,
        (scrolled + SKY.h + 2.0 * MARGIN - view.y) / gap,
    );
    (first as u32..=last as u32).map(move |number| {
        let y = SKY.h + MARGIN + scrolled - number as f32 * gap;
        (number, vec2(scatter(number * gap as u32) * SKY.w, y))
    })
}
