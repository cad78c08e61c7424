//! The words for a clear: quad, spin, combo and the like.

use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme};

use super::WORDS;
use super::layout::Dress;
use super::{Station, color_of, figures};
use crate::blocks::piece::Shape;
use crate::blocks::rotation::Spin;
use crate::blocks::scoring::Clear;

const SECONDS: f32 = 1.6;
const SLIDE_SECONDS: f32 = 0.12;

#[derive(Default)]
pub(super) struct Callout {
    pub(super) clear: Clear,
    pub(super) seconds_left: f32,
}

impl Callout {
    pub(super) fn new(clear: Clear) -> Self {
        Self { clear, seconds_left: SECONDS }
    }

    pub(super) fn draw(&self, canvas: &Canvas<'_>, station: &Station<'_>) {
        let (layout, opacity) = (station.layout, 3.0 * self.seconds_left);
        if opacity <= 0.0 || layout.dress == Dress::Bare {
            return;
        }
        let slide = 24.0 * (1.0 - (SECONDS - self.seconds_left) / SLIDE_SECONDS).max(0.0);
        let (well, lines) = (layout.well, self.lines(canvas));
        let mut place = match layout.is_wide() {
            true => figures::room_above(canvas, station),
            false => Rect { y: layout.row(16).y + slide, ..well },
        };
        let most = place.h / lines.len() as f32;
        for (text, font, color) in lines {
            let font = match (layout.is_wide(), canvas.is_compact()) {
                (true, false) => font,
                (true, true) => Font::Small,
                (false, _) => Font::Label,
            };
            let style = font.color(color.alpha(opacity)).shadowed();
            let line = place.cut_top(most.min(canvas.line_height(font) + 4.0));
            if layout.is_wide() {
                let canvas = if slide > 0.0 { canvas.passing() } else { *canvas };
                canvas.fit(&text, line.moved(-slide, 0.0), style.right());
            } else {
                canvas.fit(&text, line, style.centered());
            }
        }
        if self.clear.is_perfect {
            let (text, top) = (WORDS.get("perfect"), (well.center().y + slide).max(place.y));
            let font = if layout.is_wide() { Font::Title } else { Font::Heading };
            let style = font.color(theme::GOLD.alpha(opacity)).centered().shadowed();
            canvas.paragraph(&text, well.center().x, top, style.within(well.w));
        }
    }

    fn lines(&self, canvas: &Canvas<'_>) -> Vec<(String, Font, Color)> {
        let Clear { lines, spin, combo, is_back_to_back, .. } = self.clear;
        let spin_color = color_of(canvas, Shape::T).lighter(0.2);
        let mut words = Vec::new();
        match spin {
            Spin::None => {}
            Spin::Mini => words.push((WORDS.get("mini-spin"), Font::Label, spin_color)),
            Spin::Full => words.push((WORDS.get("spin"), Font::Heading, spin_color)),
        }
        if lines > 1 || (lines == 1 && spin != Spin::None) {
            let color = if lines == 4 { theme::GOLD } else { theme::TEXT };
            words.push((WORDS.format("lines", &[("lines", lines.into())]), Font::Heading, color));
        }
        if is_back_to_back {
            words.push((WORDS.get("back-to-back"), Font::Label, theme::WARNING));
        }
        if combo > 0 {
            words.push((
                WORDS.format("combo", &[("count", combo.into())]),
                Font::Label,
                theme::GOOD,
            ));
        }
        words
    }
}
