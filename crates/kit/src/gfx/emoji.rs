//! The common emoji, as our own drawings.

use std::sync::LazyLock;

use super::Color;
use super::sections::sections;

/// In dots, either way.
pub(super) const SIDE: usize = 13;
/// Stands for every emoji that has no drawing.
const UNKNOWN: char = '❓';
const INKS: [(u8, u32); 15] = [
    (b'k', 0x3A2010),
    (b'w', 0xFFFFFF),
    (b'y', 0xFFD43B),
    (b'o', 0xE8951E),
    (b'r', 0xF5384F),
    (b'R', 0xA81E3A),
    (b'p', 0xFF9EB0),
    (b'b', 0x3FA9FF),
    (b'g', 0x4CD65A),
    (b'G', 0x238C4A),
    (b'm', 0xC445F0),
    (b'n', 0xB4B9D2),
    (b'N', 0x4A4E6E),
    (b'B', 0xB9793F),
    (b'd', 0x7A4A24),
];

static DRAWINGS: LazyLock<Vec<(&str, Vec<&str>)>> =
    LazyLock::new(|| sections(include_str!("../../assets/fonts/emoji.txt")));

/// One drawing, by its place in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Emoji(usize);

impl Emoji {
    pub(super) fn of(character: char) -> Option<Self> {
        match character {
            '\u{2600}'..='\u{2BFF}' => Self::drawn(character),
            '\u{1F000}'..='\u{1FAFF}' => Self::drawn(character).or_else(|| Self::drawn(UNKNOWN)),
            _ => None,
        }
    }

    fn drawn(character: char) -> Option<Self> {
        DRAWINGS.iter().position(|drawing| drawing.0.contains(character)).map(Self)
    }

    /// Row by row.
    pub(super) fn dots(self) -> [[Color; SIDE]; SIDE] {
        let mut dots = [[Color::CLEAR; SIDE]; SIDE];
        self.draw(&mut dots);
        dots
    }

    fn draw(self, dots: &mut [[Color; SIDE]; SIDE]) {
        let mut y = 0;
        for line in &DRAWINGS[self.0].1 {
            if let Some(name) = line.strip_prefix('+') {
                let layer = DRAWINGS.iter().position(|drawing| drawing.0.starts_with(name));
                Self(layer.expect("the file has each layer")).draw(dots);
            } else if let Ok(row) = line.parse() {
                y = row;
            } else {
                for (x, dot) in dots[y].iter_mut().enumerate() {
                    let letter = line.as_bytes()[if x < line.len() { x } else { SIDE - 1 - x }];
                    let ink = INKS.iter().find(|ink| ink.0 == letter);
                    *dot = ink.map_or(*dot, |ink| Color::hex(ink.1));
                }
                y += 1;
            }
        }
    }
}

/// Joiners, variation selectors, skin tones, tags and the keycap only alter their neighbours.
pub(super) fn is_modifier(character: char) -> bool {
    matches!(
        character,
        '\u{200B}'..='\u{200D}'
            | '\u{2060}'
            | '\u{20E3}'
            | '\u{FE00}'..='\u{FE0F}'
            | '\u{1F3FB}'..='\u{1F3FF}'
            | '\u{E0000}'..='\u{E01EF}'
    )
}

/// A flag is two of these, and shows as its country's two letters.
pub(super) fn flag_letter(character: char) -> Option<char> {
    let place = u32::from(character).checked_sub(0x1F1E6).filter(|&place| place < 26)?;
    Some(char::from(b'A' + place as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_is_whole_and_unlike_the_others() {
        let mut seen = Vec::new();
        for (index, (name, lines)) in DRAWINGS.iter().enumerate() {
            let is_row = |line: &&&str| !line.starts_with('+') && line.parse::<usize>().is_err();
            for row in lines.iter().filter(is_row) {
                let is_known = |dot| dot == b'.' || INKS.iter().any(|ink| ink.0 == dot);
                assert!([7, SIDE].contains(&row.len()) && row.bytes().all(is_known), "{name}");
            }
            for character in name.chars().filter(|it| !it.is_ascii()) {
                assert_eq!(Emoji::of(character), Some(Emoji(index)), "{character}");
            }
            assert!(!seen.contains(&Emoji(index).dots()), "{name}");
            seen.push(Emoji(index).dots());
        }
    }
}
