//! Paints a frame as the graphics card would, for clips and for tests.

use super::atlas::{Bitmap, SIDE};
use super::canvas::Quad;
use super::{Color, Frame, theme};

/// A line of text as it was drawn, in pixels, for the layout check.
#[cfg(feature = "testing")]
#[derive(Clone, Debug)]
pub struct Inked {
    #[doc(hidden)]
    pub text: String,
    /// Differs from `text` if that was cut to fit.
    pub shown: String,
    #[doc(hidden)]
    pub rect: super::Rect,
    #[doc(hidden)]
    pub clip: super::Rect,
    /// Of its smallest glyph.
    pub glyph_height: f32,
    /// It comes and goes.
    pub is_passing: bool,
    /// For all that, it may cross no other text.
    pub is_label: bool,
}

impl Frame {
    /// Red, green and blue, row by row. Only for a frame that no graphics card is given.
    pub fn pixels(&self) -> impl Iterator<Item = [u8; 3]> + use<> {
        self.snapshot().pixels.into_iter().map(|Color([red, green, blue, _])| [red, green, blue])
    }

    pub(super) fn snapshot(&self) -> Bitmap {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let mut picture = Bitmap { width, height, pixels: vec![theme::GROUND; width * height] };
        let mut texture = self.texture.borrow_mut();
        texture.resize(SIDE * SIDE, Color::CLEAR);
        for (place, bitmap) in self.atlas.borrow_mut().fresh.drain(..) {
            for (y, row) in (place.y as usize..).zip(bitmap.pixels.chunks(bitmap.width.max(1))) {
                texture[y * SIDE + place.x as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let mut columns = Vec::new();
        for &Quad { target, source, colors } in self.quads.borrow().iter() {
            let span = target.x as usize..target.right() as usize;
            let across = |x: usize| (x as f32 + 0.5 - target.x) / target.w;
            columns.clear();
            columns.extend(span.clone().map(|x| (source.x + across(x) * source.w) as usize));
            for y in (target.y as usize..target.bottom() as usize).filter(|_| !span.is_empty()) {
                let down = (y as f32 + 0.5 - target.y) / target.h;
                let shade = colors[0].mix(colors[1], down);
                let texels = &texture[(source.y + down * source.h) as usize * SIDE..];
                for (pixel, &column) in
                    picture.pixels[y * width..][span.clone()].iter_mut().zip(&columns)
                {
                    blend(pixel, texels[column], shade);
                }
            }
        }
        picture
    }
}

fn blend(Color(pixel): &mut Color, Color(texel): Color, Color(shade): Color) {
    let shaded = |channel: usize| u32::from(texel[channel]) * u32::from(shade[channel]) / 255;
    let alpha = shaded(3);
    if alpha > 0 {
        for (channel, below) in pixel[..3].iter_mut().enumerate() {
            *below =
                ((shaded(channel) * alpha + u32::from(*below) * (255 - alpha) + 127) / 255) as u8;
        }
    }
}
