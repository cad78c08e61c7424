//! Glyphs: our own for English and for emoji, and GNU Unifont for every script.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Color;
use super::atlas::Bitmap;
use super::emoji::{self, Emoji};
use super::unifont::Drawing;

pub(super) const CAPITAL_ROWS: usize = 7;
pub(super) const UNIFONT_ROWS: usize = 16;
/// Latin, Greek and Cyrillic end here. They are set proportionally; later scripts may join up.
const PROPORTIONAL_END: char = '\u{0530}';

/// One of our own fonts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    /// Heavy capitals and digits.
    Display,
    /// Light, with small letters.
    Text,
}

type Glyphs = FxHashMap<char, Vec<&'static str>>;

static DISPLAY: LazyLock<Glyphs> =
    LazyLock::new(|| read(include_str!("../../assets/fonts/display.txt"), "..."));
static TEXT: LazyLock<Glyphs> =
    LazyLock::new(|| read(include_str!("../../assets/fonts/text.txt"), ".."));

/// The file's first line describes it.
fn read(file: &'static str, space: &'static str) -> Glyphs {
    let mut glyphs = Glyphs::from_iter([(' ', vec![space])]);
    let lines: Vec<_> = file.lines().skip(1).collect();
    for (characters, rows) in lines.split(|line| line.is_empty()).filter_map(<[_]>::split_first) {
        for (column, character) in characters.chars().filter(|&c| c != ' ').enumerate() {
            glyphs.insert(
                character,
                rows.iter().filter_map(|row| row.split(' ').nth(column)).collect(),
            );
        }
    }
    glyphs
}

#[derive(Clone, Copy)]
enum Dots {
    Own(Family, &'static [&'static str]),
    Unifont { glyph: Drawing, first_column: usize },
    Emoji(Emoji),
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    character: char,
    dots: Dots,
    pub(super) columns: usize,
    /// The columns with the gap after them.
    pub(super) advance: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    character: char,
    family: Option<Family>,
    is_enlarged: bool,
}

impl Glyph {
    pub(super) fn own(family: Family, character: char) -> Option<Self> {
        let (&character, rows) = match family {
            Family::Display => DISPLAY.get_key_value(&character.to_ascii_uppercase())?,
            Family::Text => TEXT.get_key_value(&character)?,
        };
        let columns = rows[0].len();
        Some(Self { character, dots: Dots::Own(family, rows), columns, advance: columns + 1 })
    }

    /// For a character of any script, at Unifont's size.
    pub(super) fn any(character: char) -> Self {
        let character = emoji::flag_letter(character).unwrap_or(character);
        if emoji::is_modifier(character) {
            return Self { columns: 0, advance: 0, ..Self::unifont(' ') };
        }
        Emoji::of(character).map_or_else(
            || Self::unifont(character),
            |it| {
                let columns = emoji::SIDE;
                Self { character, dots: Dots::Emoji(it), columns, advance: columns + 2 }
            },
        )
    }

    /// A character that Unifont lacks is shown as U+FFFD.
    fn unifont(character: char) -> Self {
        let glyph = Drawing::of(character).unwrap_or(Drawing::REPLACEMENT);
        let (first_column, columns, gap) = match glyph.width() {
            _ if character.is_ascii_digit() => (1, 6, 1),
            8 if character < PROPORTIONAL_END => {
                let inked = (0..8).filter(|&x| glyph.column(x) != 0);
                let ends = inked.clone().next().zip(inked.clone().next_back());
                ends.map_or((0, 4, 1), |(first, last)| (first, last + 1 - first, 1))
            }
            width => (0, width, 0),
        };
        let dots = Dots::Unifont { glyph, first_column };
        Self { character, dots, columns, advance: columns + gap }
    }

    /// It has colours of its own.
    pub(super) fn is_emoji(self) -> bool {
        matches!(self.dots, Dots::Emoji(_))
    }

    /// `None` for a glyph of Unifont, and for an emoji.
    pub(super) fn family(self) -> Option<Family> {
        match self.dots {
            Dots::Own(family, _) => Some(family),
            Dots::Unifont { .. } | Dots::Emoji(_) => None,
        }
    }

    pub(super) fn rows(self) -> usize {
        match self.dots {
            Dots::Own(_, rows) => rows.len(),
            Dots::Unifont { .. } => UNIFONT_ROWS,
            Dots::Emoji(_) => emoji::SIDE,
        }
    }

    /// How many rows lie above the middle of a capital, which is what lines up between fonts.
    pub(super) fn rows_above_middle(self) -> f32 {
        match self.dots {
            Dots::Own(..) => CAPITAL_ROWS as f32 / 2.0,
            Dots::Unifont { .. } if self.character < PROPORTIONAL_END => 9.0,
            Dots::Unifont { .. } => 8.0,
            Dots::Emoji(_) => emoji::SIDE as f32 / 2.0,
        }
    }

    pub(super) fn key(self, is_enlarged: bool) -> GlyphKey {
        GlyphKey { character: self.character, family: self.family(), is_enlarged }
    }

    /// Enlarged, it is one and a half times the size. Each dot is then two pixels wide and overlaps
    /// its neighbour, which keeps every stroke sharp and equally thick.
    pub(super) fn paint(self, is_enlarged: bool) -> Bitmap {
        let size = |dots: usize| if is_enlarged { (dots * 3).div_ceil(2) } else { dots };
        if let Dots::Emoji(emoji) = self.dots {
            let (dots, side) = (emoji.dots(), size(emoji::SIDE));
            let dot_at = |pixel: usize| (2 * pixel + 1) * emoji::SIDE / (2 * side);
            return Bitmap::paint(side, side, |x, y| dots[dot_at(y)][dot_at(x)]);
        }
        let dots_at = |pixel: usize| match (is_enlarged, pixel / 3 * 2, pixel % 3) {
            (false, ..) => pixel..=pixel,
            (true, even, third) => even + third / 2..=even + third.div_ceil(2),
        };
        Bitmap::paint(size(self.columns), size(self.rows()), |x, y| {
            let is_inked = dots_at(x).any(|x| dots_at(y).any(|y| self.has_dot(x, y)));
            if is_inked { self.ink(y * self.rows() / size(self.rows())) } else { Color::CLEAR }
        })
    }

    /// Display letters are shaded towards their feet.
    fn ink(self, row: usize) -> Color {
        if self.family() == Some(Family::Display) && row > CAPITAL_ROWS / 2 {
            Color::hex(0xD9D6EA)
        } else {
            Color::WHITE
        }
    }

    fn has_dot(self, x: usize, y: usize) -> bool {
        match self.dots {
            Dots::Own(_, rows) => rows.get(y).and_then(|row| row.as_bytes().get(x)) == Some(&b'#'),
            Dots::Unifont { glyph, first_column } => glyph.has_dot(first_column + x, y),
            Dots::Emoji(_) => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_fonts_have_even_rows_and_digits_of_one_width() {
        for (character, rows) in DISPLAY.iter().chain(TEXT.iter()) {
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{character}");
        }
        for family in [Family::Display, Family::Text] {
            let columns = |character| Glyph::own(family, character).unwrap().columns;
            assert!(('a'..='z').chain('A'..='Z').all(|letter| columns(letter) > 0));
            assert!(('1'..='9').all(|digit| columns(digit) == columns('0')));
        }
    }
}
