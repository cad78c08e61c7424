//! From pages to text.

use super::field::{CELLS, Field, HIGHEST};
use super::{DIGITS, Page, action, comment};

/// Editors put a `?` this often, counting the `v115@`, so that forums can break the line.
const LINE: usize = 47;

pub fn write(pages: &[Page]) -> String {
    let (mut digits, mut field) = (Digits::default(), Field::default());
    // The place of the digit that counts the pages which leave out their field.
    let mut counter: Option<usize> = None;
    for (index, page) in pages.iter().enumerate() {
        let before = std::mem::replace(&mut field, Field::of(&page.cells));
        match counter.filter(|&at| field == before && usize::from(digits.0[at]) + 1 < DIGITS.len())
        {
            Some(at) => digits.0[at] += 1,
            None => counter = digits.change(before, field),
        }
        // A quiz that is left out would go on without the piece just played.
        let has_comment = page.quiz.is_some()
            || *page.comment != *index.checked_sub(1).map_or("", |last| &pages[last].comment);
        let flags = action::HAS_COLOURS * u32::from(index == 0)
            + action::HAS_COMMENT * u32::from(has_comment);
        let (action, piece) = action::encode(page.piece, flags);
        digits.push(action, 3);
        if has_comment {
            digits.comment(&page.comment);
        }
        field.lock(piece);
    }
    let text: Vec<_> = b"v115@"
        .iter()
        .chain(digits.0.iter().map(|&it| &DIGITS[usize::from(it)]))
        .copied()
        .collect();
    Vec::from_iter(text.chunks(LINE).map(String::from_utf8_lossy)).join("?")
}

#[derive(Default)]
struct Digits(Vec<u8>);

impl Digits {
    fn push(&mut self, number: u32, digits: u32) {
        self.0.extend((0..digits).map(|place| (number >> (6 * place)) as u8 % 64));
    }

    /// If nothing has changed, gives the place of a new counter.
    fn change(&mut self, mut before: Field, mut after: Field) -> Option<usize> {
        let cells = before.numbers().iter().zip(after.numbers().iter());
        let changes: Vec<_> =
            cells.map(|(&old, &new)| HIGHEST + u32::from(new) - u32::from(old)).collect();
        for run in changes.chunk_by(u32::eq) {
            self.push(run[0] * CELLS as u32 + run.len() as u32 - 1, 2);
        }
        (before == after).then(|| {
            self.push(0, 1);
            self.0.len() - 1
        })
    }

    fn comment(&mut self, text: &str) {
        let mut escaped = comment::escape(text).into_bytes();
        escaped.truncate(comment::MAX_LENGTH);
        self.push(escaped.len() as u32, 2);
        for four in escaped.chunks(4) {
            self.push(
                four.iter().rev().fold(0, |it, byte| it * comment::BASE + u32::from(byte - b' ')),
                5,
            );
        }
    }
}
