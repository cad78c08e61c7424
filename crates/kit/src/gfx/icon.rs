//! The window's icon: a T of blocks.

use super::block::BlockKey;
use super::{Color, Palette};

/// Each block's place in the palette.
const CELLS: [[Option<usize>; 3]; 3] =
    [[Some(0), Some(6), Some(4)], [None, Some(2), None], [None, Some(3), None]];

/// A square of red, green, blue and alpha.
pub fn paint_icon<const BYTES: usize>() -> [u8; BYTES] {
    let width = (BYTES / 4).isqrt();
    let side = width / CELLS.len();
    let pixel = |x: usize, y: usize| {
        let color = Palette::HOUSE.colors[(*CELLS.get(y / side)?.get(x / side)?)?];
        Some(BlockKey { side, color, pattern: None }.pixel(x % side, y % side))
    };
    std::array::from_fn(|byte| {
        pixel(byte / 4 % width, byte / 4 / width).unwrap_or(Color::CLEAR).0[byte % 4]
    })
}
