//! The high-contrast theme: what becomes of each colour, by what it is drawn as.

use super::Color;

/// A colour's strongest channel, before and after. Grounds lie below the steep part and things above.
const CURVE: [(u32, u32); 5] = [(0, 0), (96, 40), (150, 190), (210, 245), (255, 255)];
/// Text that is darker than this stands on something light.
const DARK_TEXT: u8 = 64;
/// Of luminance, from 0 to 1. On a ground, text then has a contrast of 7 and an edge of 3.
const LEAST_FOR_TEXT: f32 = 0.48;
const LEAST_FOR_EDGE: f32 = 0.2;

fn strongest(Color([red, green, blue, _]): Color) -> u8 {
    red.max(green).max(blue)
}

/// A fill, or a dot of a sprite: darker if it is dark, and lighter if it is light.
pub(super) fn surface(color: Color) -> Color {
    let before = u32::from(strongest(color)).max(1);
    let step = CURVE.iter().position(|point| point.0 >= before).unwrap_or(1);
    let ((from, low), (to, high)) = (CURVE[step - 1], CURVE[step]);
    let after = low + (high - low) * (before - from) / (to - from);
    let Color([red, green, blue, alpha]) = color;
    let [red, green, blue] = [red, green, blue].map(|it| (u32::from(it) * after / before) as u8);
    Color([red, green, blue, alpha])
}

/// What a panel is filled with, before `surface`. Light text stands on it, unless it is light itself.
pub(super) fn ground(color: Color) -> Color {
    const MOST: f32 = 104.0;
    match f32::from(strongest(color)) {
        level @ MOST..200.0 => color.mix(Color([0, 0, 0, color.0[3]]), 1.0 - MOST / level),
        _ => color,
    }
}

pub(super) fn text(color: Color) -> Color {
    if strongest(color) < DARK_TEXT {
        Color([0, 0, 0, color.0[3]])
    } else {
        lifted(color, LEAST_FOR_TEXT)
    }
}

pub(super) fn edge(color: Color) -> Color {
    lifted(color, LEAST_FOR_EDGE)
}

/// With no more white in it than it needs, so that it keeps its hue.
fn lifted(mut color: Color, least: f32) -> Color {
    while color.luminance() < least {
        color = color.lighter(0.08);
    }
    color
}
