//! Paints a frame as the graphics card would, so that tests need no window.

use macroquad::texture::Image;

use super::atlas::{Bitmap, SIDE};
use super::canvas::Quad;
use super::{Color, Frame, Rect, theme};

/// A line of text as it was drawn, in pixels, for the layout check.
#[derive(Clone, Debug)]
pub(crate) struct Inked {
    pub(crate) text: String,
    /// Differs from `text` if that was cut to fit.
    pub(crate) shown: String,
    pub(crate) rect: Rect,
    pub(crate) clip: Rect,
    /// Of its smallest glyph.
    pub(crate) glyph_height: f32,
    pub(crate) is_passing: bool,
}

impl Frame {
    pub(super) fn snapshot(&self) -> Bitmap {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let mut picture = Bitmap::paint(width, height, |_, _| theme::GROUND);
        let texture = self.texture();
        for &Quad { target, source, colors } in self.quads.borrow().iter() {
            for y in target.y as usize..target.bottom() as usize {
                let down = (y as f32 + 0.5 - target.y) / target.h;
                let shade = colors[0].mix(colors[1], down).0;
                let row = (source.y + down * source.h) as usize * SIDE;
                for x in target.x as usize..target.right() as usize {
                    let across = (x as f32 + 0.5 - target.x) / target.w;
                    let texel = texture[row + (source.x + across * source.w) as usize].0;
                    let [red, green, blue, alpha] = std::array::from_fn(|i| {
                        (u16::from(texel[i]) * u16::from(shade[i]) / 255) as u8
                    });
                    let pixel = &mut picture.pixels[y * width + x];
                    *pixel = pixel.mix(Color([red, green, blue, 255]), f32::from(alpha) / 255.0);
                }
            }
        }
        picture
    }

    /// With no graphics card to take them, all the atlas's images are still fresh.
    fn texture(&self) -> Vec<Color> {
        let mut texture = vec![Color::CLEAR; SIDE * SIDE];
        for (place, bitmap) in &self.atlas.borrow().fresh {
            for (index, &pixel) in bitmap.pixels.iter().enumerate() {
                let (x, y) = (index % bitmap.width, index / bitmap.width);
                texture[(place.y as usize + y) * SIDE + place.x as usize + x] = pixel;
            }
        }
        texture
    }

    pub(crate) fn save_png(&self, path: &str) {
        let Bitmap { width, height, pixels } = self.snapshot();
        // macroquad writes the last row first.
        let bytes = pixels.chunks(width).rev().flatten().flat_map(|pixel| pixel.0).collect();
        Image { bytes, width: width as u16, height: height as u16 }.export_png(path);
    }
}
