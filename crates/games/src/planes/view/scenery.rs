//! What passes far below: another land for each stage, and a dawn after the last.

use tandem_core::sim::Moment;
use tandem_kit::gfx::{Canvas, Color, Rect, Vec2, vec2};

use super::{ART, SKY};
use crate::action_view::scatter;
use crate::planes::game::Planes;

/// From the canvas, the ground's colour, and how far it has scrolled.
type Land = fn(&Canvas<'_>, Color, f32);

const LANDS: [(u32, Land); 9] = [
    (0x12305E, sea),
    (0x5C3D26, dunes),
    (0x12361F, forest),
    (0x17162B, city),
    (0x1B4460, ice),
    (0x24214F, storm),
    (0x2A1419, lava),
    (0x080818, orbit),
    (0x8A4A58, sea),
];

/// One land gives way to the next behind a bank of cloud, over this long.
const CHANGE_FRAMES: f32 = 120.0;

pub(super) fn draw(canvas: &Canvas<'_>, moment: Moment<'_>, game: &Planes) {
    let frames =
        if game.has_flown_the_last_stage() { game.closing_frames } else { game.stage.frame };
    let is_first = game.frame <= u32::from(frames) + tandem_core::sim::COUNTDOWN_FRAMES;
    let change = if is_first { 1.0 } else { (f32::from(frames) / CHANGE_FRAMES).min(1.0) };
    let stage = usize::from(game.stage.number - u8::from(change < 0.5));
    let (color, land) = LANDS[stage.saturating_sub(1)];
    let (color, view) = (Color::hex(color), canvas.visible());
    canvas.gradient(view, color.darker(0.35), color);
    land(canvas, color, (game.frame as f32 + moment.frames_ahead()) * 0.75);
    canvas.fill(view, Color::hex(0x4A5078).alpha(1.0 - (2.0 * change - 1.0).abs()));
}

/// The numbers and places of things strewn `gap` apart along the way, that are in sight after `scrolled`.
fn passing(
    canvas: &Canvas<'_>,
    scrolled: f32,
    gap: f32,
) -> impl Iterator<Item = (u32, Vec2)> + use<> {
    const MARGIN: f32 = 100.0;
    let view = canvas.visible();
    let (first, last) = (
        (scrolled + SKY.h - view.bottom()) / gap,
        (scrolled + SKY.h + 2.0 * MARGIN - view.y) / gap,
    );
    (first as u32..=last as u32).map(move |number| {
        let y = SKY.h + MARGIN + scrolled - number as f32 * gap;
        (number, vec2(scatter(number * gap as u32) * SKY.w, y))
    })
}

fn clouds(canvas: &Canvas<'_>, scrolled: f32, gap: f32, share: f32) {
    for (number, at) in passing(canvas, scrolled, gap) {
        let cloud = ART.get("cloud").frame(number as usize).mirrored(number % 2 == 0);
        canvas.sprite(cloud.shaded(Color::BLACK.alpha(0.1)), at + vec2(24.0, 40.0), 4.0);
        canvas.sprite(cloud.shaded(Color::WHITE.alpha(share)), at, 4.0);
    }
}

/// A band that winds down the screen.
fn river(canvas: &Canvas<'_>, scrolled: f32, width: f32, color: Color) {
    for (number, at) in passing(canvas, scrolled, 8.0) {
        let bend = 130.0 * (number as f32 / 19.0).sin() + 40.0 * (number as f32 / 7.3).sin();
        canvas.fill(Rect::around(vec2(SKY.w / 2.0 + bend, at.y), width, 8.0), color);
    }
}

fn sea(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    for (number, at) in passing(canvas, scrolled, 9.0) {
        let swell = (scrolled / 18.0 + number as f32).sin();
        canvas.fill(Rect::around(at, 14.0 + 8.0 * swell, 2.0), color.lighter(0.1 + 0.05 * swell));
    }
    for (number, at) in passing(canvas, scrolled, 250.0) {
        let island = ART.get("island").frame(number as usize).mirrored(number % 2 == 0);
        canvas.sprite(island.shaded(color.lighter(0.72)), at, 4.0);
    }
    clouds(canvas, 2.0 * scrolled, 190.0, 0.13);
}

fn dunes(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    for (number, at) in passing(canvas, scrolled, 52.0) {
        for step in 0..(SKY.w / 8.0) as u16 {
            let x = f32::from(step) * 8.0;
            let crest =
                Rect::new(x, at.y + 14.0 * (x / 55.0 + 1.9 * number as f32).sin(), 8.0, 4.0);
            canvas.fill(crest, color.lighter(0.1));
            canvas.fill(Rect { h: 12.0, ..crest.moved(0.0, 4.0) }, Color::BLACK.alpha(0.14));
        }
    }
}

fn forest(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    for (number, at) in passing(canvas, scrolled, 5.0) {
        let crown = Rect::around(at, 30.0, 30.0).inset(-8.0 * scatter(number));
        canvas.oval(crown.moved(4.0, 6.0), Color::BLACK.alpha(0.25));
        canvas.oval(crown, color.mix(Color::hex(0x2C6636), scatter(number + 1) * 0.7));
    }
    river(canvas, scrolled, 62.0, Color::hex(0x2E3A2A));
    river(canvas, scrolled, 48.0, Color::hex(0x173D5C));
}

fn city(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    const PITCH: f32 = 80.0;
    for (row, at) in passing(canvas, scrolled, PITCH) {
        for column in 0..(SKY.w / PITCH) as u32 {
            let (number, x) = (row * 8 + column, column as f32 * PITCH);
            let roof = Rect::new(x, at.y, PITCH, PITCH).inset(9.0 + 8.0 * scatter(number));
            canvas.fill(roof.moved(5.0, 7.0), Color::BLACK.alpha(0.35));
            canvas.fill(roof, color.lighter(0.04 + 0.08 * scatter(number + 3)));
            for window in (0..9).filter(|window| scatter(number * 9 + window) < 0.3) {
                let place = roof.inset(4.0).cell(window as usize, [3, 3], 0.0).center();
                canvas.fill(Rect::around(place, 6.0, 4.0), Color::hex(0x7A6A3A));
            }
            canvas.fill(Rect::around(vec2(x, at.y), 2.0, 2.0), Color::hex(0x8A7A50));
        }
    }
}

fn ice(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    for (number, at) in passing(canvas, scrolled, 24.0) {
        let side = 24.0 + 70.0 * scatter(number);
        for (down, shade) in
            [(6.0, color.darker(0.3)), (0.0, color.lighter(0.2 + 0.08 * scatter(number + 1)))]
        {
            let middle = at + vec2(0.0, down);
            canvas.fill(Rect::around(middle, side, 0.45 * side), shade);
            canvas
                .fill(Rect::around(middle + vec2(0.1 * side, 0.0), 0.6 * side, 0.7 * side), shade);
        }
    }
}

fn storm(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    clouds(canvas, 1.5 * scrolled, 26.0, 0.07);
    for (_, at) in passing(canvas, 14.0 * scrolled, 13.0) {
        canvas.fill(Rect::around(at, 2.0, 26.0), color.lighter(0.25).alpha(0.6));
    }
}

fn lava(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    for (number, at) in passing(canvas, scrolled, 70.0) {
        let crater = Rect::around(at, 50.0, 44.0).inset(-24.0 * scatter(number));
        canvas.oval(crater, color.lighter(0.06));
        canvas.oval(crater.inset(10.0), color.darker(0.4));
    }
    for (width, glow) in [(84.0, 0x3E1616), (56.0, 0x6A2412), (18.0, 0x8E4214)] {
        river(canvas, scrolled, width, Color::hex(glow));
    }
}

fn orbit(canvas: &Canvas<'_>, color: Color, scrolled: f32) {
    for (speed, gap, light) in [(0.3, 9.0, 0.25), (1.0, 27.0, 0.5)] {
        for (_, at) in passing(canvas, speed * scrolled, gap) {
            canvas.fill(Rect::around(at, 2.0, 2.0), color.lighter(light));
        }
    }
    for (inset, shade) in [(0.0, 0x16305C), (10.0, 0x1E4A80), (22.0, 0x122850)] {
        canvas.oval(
            Rect::around(vec2(60.0, SKY.h + 60.0), 560.0, 560.0).inset(inset),
            Color::hex(shade),
        );
    }
}
