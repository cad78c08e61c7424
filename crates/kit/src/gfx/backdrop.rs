//! The night behind menus and boards: drifting stars over a skyline of stacked blocks.

use super::{Canvas, Color, Rect, theme};

const STARS: u32 = 90;

/// A number from 0 to 1 that looks random and is always the same for `(item, trait)`.
fn scatter(item: u32, quality: u32) -> f32 {
    let mixed = (item ^ quality << 16).wrapping_add(1).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as f32 / 65_536.0
}

impl Canvas<'_> {
    /// Covers all that is visible, with `glow` on the horizon. In high contrast it is plain black.
    pub fn backdrop(&self, glow: Color) {
        if self.look().high_contrast {
            return self.fill(self.visible(), Color::BLACK);
        }
        self.gradient(self.visible(), theme::GROUND, theme::GROUND.mix(glow, 0.36));
        self.stars(glow.lighter(0.7));
        self.skyline(1, 12.0, theme::GROUND.mix(glow, 0.15), glow.lighter(0.2).alpha(0.16));
        self.skyline(2, 16.0, theme::GROUND.mix(glow, 0.06), theme::GOLD.alpha(0.2));
    }

    fn stars(&self, color: Color) {
        let sky = self.visible();
        for star in 0..STARS {
            let [across, down, nearness] = [0, 1, 2].map(|quality| scatter(star, quality));
            // Each crosses the sky a whole number of times an hour, so none jumps when `time` wraps.
            let across = (across - self.time() * (nearness * 6.0).ceil() / 1800.0).rem_euclid(1.0);
            let twinkle = 0.75 + 0.25 * (self.time() * 2.0 + star as f32).sin();
            let side = self.whole(if nearness > 0.88 { 4.0 } else { 2.0 });
            let rect = Rect::new(sky.x + across * sky.w, sky.y + 0.8 * down * sky.h, side, side);
            self.fill(rect, color.alpha((0.15 + 0.4 * nearness) * twinkle));
        }
    }

    /// Towers on a grid of `cell`, with some windows lit. `layer` 1 is the farthest and tallest.
    fn skyline(&self, layer: u32, cell: f32, wall: Color, window: Color) {
        const MAX_TOWERS: u32 = 120;
        let (sky, cell) = (self.visible(), self.whole(cell));
        let mut x = sky.x;
        for tower in (0..MAX_TOWERS).map(|tower| tower + layer * MAX_TOWERS) {
            let columns = 3 + (scatter(tower, 0) * 3.0) as u32;
            let rows = ((7.0 + 17.0 * scatter(tower, 1)) / (layer * layer + 1) as f32 * 2.0) as u32;
            let (width, height) = (columns as f32 * cell, rows as f32 * cell);
            let (top, step) = (sky.bottom() - height, (scatter(tower, 2) * 3.0).floor() * cell);
            self.fill(Rect::new(x, top, width, height), wall);
            self.fill(Rect::new(x + step, top - cell, cell * 2.0, cell), wall);
            for place in (0..columns * rows).filter(|&place| scatter(tower, 3 + place) < 0.1) {
                let (column, row) = ((place % columns) as f32, (place / columns) as f32);
                let pane = Rect::new(x + column * cell, top + row * cell, cell, cell);
                self.fill(pane.inset(self.whole(cell / 3.0)), window);
            }
            x += width;
            if x >= sky.right() {
                break;
            }
        }
    }
}
