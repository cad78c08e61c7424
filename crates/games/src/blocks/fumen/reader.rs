//! From text, as people paste it, to pages.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::field::{CELLS, Field, HIGHEST};
use super::{DIGITS, FumenError, MAX_BYTES, MAX_PAGES, Page, action, comment};

/// What follows a fumen in a link, a sentence or a forum's markup.
const ENDS: &[char] = &['&', '#', '"', '\'', '`', '<', '>', ')', '[', ']', '.', ',', '。', '，'];

/// Gives at least one page.
pub fn read(text: &str) -> Result<Vec<Page>, FumenError> {
    if text.len() > MAX_BYTES {
        return Err(FumenError::TooLarge);
    }
    let digits = digits(&percent_decode_str(text).decode_utf8_lossy())?;
    let mut reader = Reader { digits: &digits, ..Reader::default() };
    while !reader.digits.is_empty() || reader.unchanged > 0 || reader.pages.is_empty() {
        if reader.pages.len() == MAX_PAGES {
            return Err(FumenError::TooLarge);
        }
        reader.page()?;
    }
    Ok(reader.pages)
}

fn digits(text: &str) -> Result<Vec<u8>, FumenError> {
    let text: String = text.chars().filter(|&it| !it.is_whitespace() && it != '?').collect();
    let version = |at: usize| match text.as_bytes()[..at].last_chunk::<4>()? {
        [b'v' | b'm' | b'd' | b'V' | b'M' | b'D', number @ ..] => {
            Some((str::from_utf8(number).ok()?.parse::<u16>().ok()?, &text[at + 1..]))
        }
        [_, _, _, _] => None,
    };
    let found: Vec<_> = text.match_indices('@').filter_map(|(at, _)| version(at)).collect();
    let Some((_, data)) = found.iter().find(|it| it.0 == 115) else {
        return Err(found.first().map_or(FumenError::Foreign, |it| FumenError::Version(it.0)));
    };
    let value = |digit: char| DIGITS.iter().position(|&it| char::from(it) == digit);
    let data = data.chars().take_while(|it| !ENDS.contains(it));
    data.map(|digit| value(digit).map(|it| it as u8).ok_or(FumenError::Stray(digit))).collect()
}

#[derive(Default)]
struct Reader<'a> {
    digits: &'a [u8],
    pages: Vec<Page>,
    /// As the last page left them.
    field: Field,
    comment: Arc<str>,
    quiz: Option<tandem_core::diagram::Supply>,
    /// How many more pages leave out their field.
    unchanged: u32,
}

impl Reader<'_> {
    fn page(&mut self) -> Result<(), FumenError> {
        match self.unchanged.checked_sub(1) {
            Some(left) => self.unchanged = left,
            None => self.change_field()?,
        }
        let (piece, flags) = action::decode(self.number(3)?).ok_or(self.damaged())?;
        if flags & action::HAS_COMMENT != 0 {
            self.comment = self.new_comment()?.into();
            self.quiz = comment::quiz(&self.comment);
        }
        let (comment, quiz) = (self.comment.clone(), self.quiz.clone());
        self.pages.push(Page { cells: self.field.cells(), piece, comment, quiz });
        if flags & action::DOES_NOT_LOCK == 0 {
            self.field.lock(piece);
            if let (Some(quiz), Some(piece)) = (&mut self.quiz, piece) {
                comment::play(quiz, piece.mino);
            }
            if flags & action::RISES != 0 {
                self.field.raise_spare_row();
            }
            if flags & action::MIRRORS != 0 {
                self.field.mirror();
            }
        }
        Ok(())
    }

    fn change_field(&mut self) -> Result<(), FumenError> {
        let (mut start, damaged) = (0, self.damaged());
        while start < CELLS {
            let run = self.number(2)?;
            let (change, length) = (run / CELLS as u32, run as usize % CELLS + 1);
            for cell in self.field.numbers().get_mut(start..start + length).ok_or(damaged)? {
                let changed = (u32::from(*cell) + change).checked_sub(HIGHEST);
                *cell = changed.filter(|&it| it <= HIGHEST).ok_or(damaged)? as u8;
            }
            if (change, length) == (HIGHEST, CELLS) {
                self.unchanged = self.number(1)?;
            }
            start += length;
        }
        Ok(())
    }

    fn new_comment(&mut self) -> Result<String, FumenError> {
        let (length, mut escaped) = (self.number(2)? as usize, Vec::new());
        while escaped.len() < length {
            let four = self.number(5)?;
            escaped.extend(
                (0..4).map(|place| (four / comment::BASE.pow(place) % comment::BASE) as u8 + b' '),
            );
        }
        Ok(comment::unescape(&escaped[..length]))
    }

    fn number(&mut self, digits: usize) -> Result<u32, FumenError> {
        let digits =
            self.digits.split_off(..digits).ok_or(FumenError::CutOff(self.pages.len() + 1))?;
        Ok(digits.iter().rev().fold(0, |number, &digit| number << 6 | u32::from(digit)))
    }

    fn damaged(&self) -> FumenError {
        FumenError::Damaged(self.pages.len() + 1)
    }
}
