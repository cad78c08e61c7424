//! Measures, wraps and draws text.
//!
//! Glyphs are only ever enlarged by 1, 1.5 or a whole number, so they stay sharp and, in a small
//! window, legible. Their size in units therefore depends on the window: measure, do not assume.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::atlas::Key;
use super::font::{CAPITAL_ROWS, Family, Glyph, UNIFONT_ROWS};
use super::{Canvas, Color, Rect, Vec2, contrast, theme, vec2};

const ELLIPSIS: char = '…';
/// A line may not start with one of these.
const CLOSING_MARKS: &str = "，。、；：！？）」』”…";
const SHADOW_WAYS: [Vec2; 4] = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)];

/// A size and family of text. Glyphs grow only in sharp steps, so measure text or bound it.
///
/// The heights are those in a picture of 1280 by 720. On a compact screen all but `Small` and
/// `Label` are smaller, and no text is under 12 CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// Any script, 16 units high.
    Small,
    /// Any script, about 24 units high.
    Body,
    /// Display capitals, 14 units high. Other scripts are as in `Small`.
    Label,
    /// Display capitals, 21 units high. Other scripts are as in `Body`.
    Heading,
    /// Display capitals, 35 units high.
    Title,
    /// Display capitals, 84 units high.
    Huge,
}

/// A font, a colour and an alignment: `Font::Body.color(theme::TEXT).centered()`.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    font: Font,
    color: Color,
    /// The share of the text that lies left of its position.
    anchor: f32,
    max_width: f32,
    has_shadow: bool,
}

impl Font {
    /// Text in this colour, which starts at its position.
    pub const fn color(self, color: Color) -> TextStyle {
        TextStyle { font: self, color, anchor: 0.0, max_width: f32::INFINITY, has_shadow: false }
    }

    /// Its family, and the units a dot for that and for Unifont.
    fn design(self, is_compact: bool) -> (Family, f32, f32) {
        match self {
            Self::Small | Self::Body if is_compact => (Family::Text, 0.0, 1.0),
            Self::Heading if is_compact => (Family::Display, 2.0, 1.0),
            Self::Title if is_compact => (Family::Display, 3.0, 1.5),
            Self::Huge if is_compact => (Family::Display, 6.0, 3.0),
            Self::Small => (Family::Text, 1.3, 1.0),
            Self::Body => (Family::Text, 2.0, 1.5),
            Self::Label => (Family::Display, 2.0, 1.0),
            Self::Heading => (Family::Display, 3.0, 1.5),
            Self::Title => (Family::Display, 5.0, 3.0),
            Self::Huge => (Family::Display, 12.0, 6.0),
        }
    }

    /// Itself, and then ever narrower ones.
    pub fn and_smaller(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |font| match font {
            Self::Huge => Some(Self::Title),
            Self::Title => Some(Self::Heading),
            Self::Heading => Some(Self::Label),
            Self::Label | Self::Body => Some(Self::Small),
            Self::Small => None,
        })
    }
}

impl TextStyle {
    /// The text's middle is at its position.
    pub const fn centered(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    /// The text ends at its position.
    pub const fn right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// Longer text is cut with an ellipsis, or wrapped by `paragraph`.
    pub const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    /// With a shadow, for text over a picture.
    pub const fn shadowed(self) -> Self {
        Self { has_shadow: true, ..self }
    }
}

/// A font at one window's scale, in pixels a dot.
#[derive(Clone, Copy)]
struct Face {
    own: Option<(Family, f32)>,
    unifont_zoom: f32,
}

impl Face {
    fn new(font: Font, canvas: &Canvas<'_>) -> Self {
        // Text may come out this much larger than asked, rather than a whole step smaller.
        const SLACK: f32 = 1.08;
        let least_height = canvas.frame.least_text_height;
        let zoom = |dot: f32, rows: usize| {
            let wanted = match dot * canvas.scale() * SLACK {
                wanted if (1.5..2.0).contains(&wanted) => 1.5,
                wanted => wanted.floor().max(1.0),
            };
            wanted.max(match least_height / rows as f32 {
                least if least > 1.0 && least <= 1.5 => 1.5,
                least => least.ceil(),
            })
        };
        let (family, own, unifont) = font.design(canvas.is_compact());
        // Below two pixels a dot, and on a phone, Unifont's small letters are easier to read than ours.
        let own = Some((family, zoom(own, CAPITAL_ROWS)))
            .filter(|own| family == Family::Display || own.1 >= 2.0 && least_height == 0.0);
        Self { own, unifont_zoom: zoom(unifont, UNIFONT_ROWS) }
    }

    fn glyph(self, character: char) -> (Glyph, f32) {
        self.own
            .and_then(|(family, zoom)| Some((Glyph::own(family, character)?, zoom)))
            .unwrap_or_else(|| (Glyph::any(character), self.unifont_zoom))
    }

    fn advance(self, character: char) -> f32 {
        let (glyph, zoom) = self.glyph(character);
        (glyph.columns as f32 * zoom).ceil()
            + ((glyph.advance - glyph.columns) as f32 * zoom).ceil()
    }

    fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// How many bytes of `text` fit in `width`.
    fn fitting(self, text: &str, width: f32) -> usize {
        let mut used = 0.0;
        let mut characters = text.char_indices();
        let too_far = characters.find(|&(_, character)| {
            used += self.advance(character);
            used > width + 0.01
        });
        too_far.map_or(text.len(), |(index, _)| index)
    }

    fn shortened(self, text: &str, width: f32) -> Cow<'_, str> {
        if self.fitting(text, width) == text.len() {
            return text.into();
        }
        let kept = &text[..self.fitting(text, width - self.advance(ELLIPSIS))];
        format!("{}{ELLIPSIS}", kept.trim_end()).into()
    }

    /// Ends the first line at a space or beside a wide character, or else wherever it is full.
    fn first_line(self, text: &str, width: f32) -> usize {
        let full = self.fitting(text, width);
        if full == text.len() {
            return full;
        }
        let is_wide = |character: char| character >= '\u{2E80}';
        let breaks =
            text.chars().zip(text.char_indices().skip(1)).take_while(|(_, (at, _))| *at <= full);
        let last_break = breaks
            .filter(|&(before, (_, after))| {
                let may_part = [before, after].into_iter().any(|c| c == ' ' || is_wide(c));
                may_part && !CLOSING_MARKS.contains(after)
            })
            .last();
        last_break.map_or(full.max(text.ceil_char_boundary(1)), |(_, (at, _))| at)
    }
}

/// Joins letters with their accents, which the font has as single glyphs.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

impl Canvas<'_> {
    /// Draws one line whose middle is at height `y`, and returns its width.
    pub fn text(&self, text: &str, x: f32, y: f32, style: TextStyle) -> f32 {
        let face = Face::new(style.font, self);
        let whole = composed(text);
        let text = face.shortened(&whole, style.max_width * self.scale());
        let width = face.width(&text);
        let start = self.to_pixel(vec2(x, y)) - vec2((width * style.anchor).round(), 0.0);
        if self.is_wordless() {
            return width / self.scale();
        }
        #[cfg(feature = "testing")]
        self.note_ink([&whole, &text], start, face);
        let (is_stark, opacity) = (self.look().high_contrast, f32::from(style.color.0[3]) / 255.0);
        if style.has_shadow {
            let drop = (face.own.map_or(face.unifont_zoom, |own| own.1) * 0.6).round();
            // In high contrast it goes all round.
            for way in &SHADOW_WAYS[..if is_stark { SHADOW_WAYS.len() } else { 1 }] {
                self.glyphs(&text, start + *way * drop, face, [theme::WELL.alpha(opacity); 2]);
            }
        }
        let (mut canvas, mut color) = (*self, style.color);
        if is_stark {
            (canvas.dimming, color) = (0.0, contrast::text(color));
        }
        canvas.glyphs(&text, start, face, [color, Color::WHITE.alpha(opacity)]);
        width / self.scale()
    }

    /// Fills `rect` with the style's font or a smaller one, and failing that with several lines.
    pub fn fit(&self, text: &str, rect: Rect, style: TextStyle) {
        let (x, style) = (rect.x + style.anchor * rect.w, style.within(rect.w));
        if let Some(font) = style.font.and_smaller().find(|&it| self.text_width(text, it) <= rect.w)
        {
            self.text(text, x, rect.center().y, TextStyle { font, ..style });
            return;
        }
        let (style, pitch) =
            (TextStyle { font: Font::Small, ..style }, self.line_height(Font::Small));
        let mut lines = self.wrap(text, Font::Small, rect.w);
        let most = ((rect.h / pitch) as usize).max(1);
        if lines.len() > most {
            // The last line takes all the rest, and is cut.
            let start = lines[most - 1].as_ptr().addr() - text.as_ptr().addr();
            lines.splice(most - 1.., [&text[start..]]);
        }
        let top = rect.center().y - (lines.len() - 1) as f32 * pitch / 2.0;
        for (index, line) in lines.iter().enumerate() {
            self.text(line, x, top + index as f32 * pitch, style);
        }
    }

    /// Draws wrapped lines from `top` down, and returns their height.
    pub fn paragraph(&self, text: &str, x: f32, top: f32, style: TextStyle) -> f32 {
        let height = self.line_height(style.font);
        let lines = self.wrap(text, style.font, style.max_width);
        for (index, line) in lines.iter().enumerate() {
            self.text(line, x, top + (index as f32 + 0.5) * height, style);
        }
        lines.len() as f32 * height
    }

    /// In units, in this window.
    pub fn text_width(&self, text: &str, font: Font) -> f32 {
        Face::new(font, self).width(&composed(text)) / self.scale()
    }

    /// From one line of this font to the next.
    pub fn line_height(&self, font: Font) -> f32 {
        const LEADING_ROWS: usize = 3;
        let zoom = Face::new(font, self).unifont_zoom;
        ((UNIFONT_ROWS + LEADING_ROWS) as f32 * zoom).floor() / self.scale()
    }

    /// The lines of `text`, each at most `width` wide.
    pub fn wrap<'t>(&self, text: &'t str, font: Font, width: f32) -> Vec<&'t str> {
        let face = Face::new(font, self);
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let (line, after) = rest.split_at(face.first_line(rest, width * self.scale()));
                lines.push(line.trim_end());
                rest = after.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    #[cfg(feature = "testing")]
    fn note_ink(&self, [text, shown]: [&str; 2], start: Vec2, face: Face) {
        use super::canvas::Lettering;
        let heights = shown.chars().filter(|&character| character != ' ').map(|character| {
            let (glyph, zoom) = face.glyph(character);
            glyph.rows() as f32 * zoom
        });
        let Some(glyph_height) = heights.reduce(f32::min) else { return };
        let h = face.own.map_or(13.0 * face.unifont_zoom, |own| CAPITAL_ROWS as f32 * own.1);
        self.frame.inked.borrow_mut().push(super::Inked {
            text: text.to_owned(),
            shown: shown.to_owned(),
            rect: Rect::new(start.x, start.y - h / 2.0, face.width(shown), h),
            clip: self.clip,
            glyph_height,
            is_passing: self.lettering != Lettering::Fixed,
            is_label: self.lettering == Lettering::Label,
        });
    }

    fn glyphs(&self, text: &str, mut pen: Vec2, face: Face, [of_letters, of_emoji]: [Color; 2]) {
        for character in text.chars() {
            let (glyph, zoom) = face.glyph(character);
            if character != ' ' {
                let size = (vec2(glyph.columns as f32, glyph.rows() as f32) * zoom).ceil();
                let target = Rect::new(
                    pen.x,
                    pen.y - (glyph.rows_above_middle() * zoom).ceil(),
                    size.x,
                    size.y,
                );
                let color = if glyph.is_emoji() { of_emoji } else { of_letters };
                let is_enlarged = zoom.fract() != 0.0;
                let key = Key::Glyph(glyph.key(is_enlarged));
                self.image(target, color, key, || glyph.paint(is_enlarged));
                if matches!(face.own, Some((Family::Display, _)))
                    && glyph.family().is_none()
                    && !glyph.is_emoji()
                    && zoom >= 2.0
                {
                    // Struck twice, it has the weight of the display capitals beside it.
                    let beside = target.moved((zoom / 2.0).floor(), 0.0);
                    self.image(beside, color, key, || glyph.paint(is_enlarged));
                }
            }
            pen.x += face.advance(character);
        }
    }
}
