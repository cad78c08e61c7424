//! The bevelled block, painted at the very size it is shown so that its edges stay even.

use super::atlas::{Bitmap, Key};
use super::{Canvas, Color, Rect};

/// One mark for each colour of the palette, five rows of five bits.
const PATTERNS: [[u8; 5]; 7] = [
    [0b00000, 0b11111, 0b00000, 0b11111, 0b00000],
    [0b11111, 0b10001, 0b10001, 0b10001, 0b11111],
    [0b00100, 0b00100, 0b11111, 0b00100, 0b00100],
    [0b00011, 0b00111, 0b01110, 0b11100, 0b11000],
    [0b10001, 0b01010, 0b00100, 0b01010, 0b10001],
    [0b00000, 0b01110, 0b01110, 0b01110, 0b00000],
    [0b01010, 0b01010, 0b01010, 0b01010, 0b01010],
];
/// Larger blocks are this one stretched, which spares the atlas.
const MAX_SIDE: f32 = 96.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BlockKey {
    pub(super) side: usize,
    pub(super) color: Color,
    pub(super) pattern: Option<usize>,
}

impl Canvas<'_> {
    /// A square block in a colour of the palette, with its pattern if those are on.
    pub fn piece_block(&self, rect: Rect, index: usize, opacity: f32) {
        let palette = self.look().palette;
        let pattern = palette.patterns.then_some(index);
        self.bevelled(rect, palette.colors[index].alpha(opacity), pattern);
    }

    /// A square block. Each colour takes room in the atlas, so fade only its opacity.
    pub fn block(&self, rect: Rect, color: Color) {
        self.bevelled(rect, color, None);
    }

    fn bevelled(
        &self,
        rect: Rect,
        Color([red, green, blue, alpha]): Color,
        pattern: Option<usize>,
    ) {
        let target = self.to_pixels(rect);
        let side = target.w.min(MAX_SIDE) as usize;
        let key = BlockKey { side, color: Color([red, green, blue, u8::MAX]), pattern };
        let paint = || Bitmap::paint(side, side, |x, y| key.pixel(x, y));
        self.image(target, Color([u8::MAX, u8::MAX, u8::MAX, alpha]), Key::Block(key), paint);
    }
}

impl BlockKey {
    pub(super) fn pixel(self, x: usize, y: usize) -> Color {
        let Self { side, color, .. } = self;
        let dot = ((side + 5) / 15).max(1);
        let seam = dot.div_ceil(2);
        let (right, below) = (side - 1 - x, side - 1 - y);
        if right < seam || below < seam {
            return color.darker(0.8);
        }
        let (lit, shaded) = (x.min(y), right.min(below) - seam);
        let bevel = dot + dot / 2;
        if lit.min(shaded) < bevel {
            return match (lit <= shaded, y <= x, below <= right) {
                (true, true, _) => color.lighter(0.55),
                (true, false, _) => color.lighter(0.28),
                (false, _, true) => color.darker(0.48),
                (false, _, false) => color.darker(0.3),
            };
        }
        match self.pattern {
            Some(pattern) if self.is_marked(pattern, x, y) => color.darker(0.7),
            None if lit / dot == 2 && x.max(y) / dot < 5 && side >= 12 => color.lighter(0.7),
            _ => color.darker(0.05 * (y * 4 / side) as f32),
        }
    }

    fn is_marked(self, pattern: usize, x: usize, y: usize) -> bool {
        let dot = (self.side / 9).max(1);
        let margin = self.side.saturating_sub(5 * dot) / 2;
        let cell = |at: usize| at.checked_sub(margin).map(|at| at / dot).filter(|&cell| cell < 5);
        cell(x).zip(cell(y)).is_some_and(|(x, y)| PATTERNS[pattern][y] & (0b10000 >> x) != 0)
    }
}
