//! A set of positions, packed so that one operation moves them all.

use std::ops::{BitAnd, BitOr, Range};

use super::word::Word;
use crate::blocks::board::{Board, WIDTH};
use crate::blocks::piece::Offset;

/// The lowest `ROWS` rows of every column. The columns are dealt out to the words in turn, so a
/// move in any direction takes one rotation and one mask for each word. A column is upside down,
/// its top row in its lowest bit, so that the carry of an addition runs the way a piece falls.
#[derive(Clone, Copy)]
pub(super) struct Grid<const WORDS: usize, W = u64>(pub(super) [W; WORDS]);

/// An offset, worked out for a grid beforehand.
#[derive(Clone, Copy)]
pub(super) struct Step<const WORDS: usize> {
    /// A word's positions go to the word this many further on, rotated left by its `rotations`.
    words_on: usize,
    rotations: [u32; WORDS],
    /// The positions that it leaves inside the grid.
    stay_inside: Grid<WORDS>,
}

impl<const WORDS: usize> Grid<WORDS> {
    pub(super) const ROWS: i8 = (u64::BITS as usize / WIDTH.div_ceil(WORDS)) as i8;
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    /// The board is at most `ROWS` high.
    #[inline(always)]
    pub(super) fn of(board: &Board) -> Self {
        let mut words = [0; WORDS];
        for x in 0..WIDTH {
            words[x % WORDS] |= board.columns[x] << (64 - (x / WORDS + 1) * Self::ROWS as usize);
        }
        Self(words).with_words(|word| words[word].reverse_bits())
    }

    pub(super) const fn area(columns: Range<i8>, rows: Range<i8>) -> Self {
        let column = Self::rows_from(rows.start) & !Self::rows_from(rows.end);
        let mut words = [0; WORDS];
        let mut x = 0;
        while x < WIDTH {
            if columns.start <= x as i8 && (x as i8) < columns.end {
                words[x % WORDS] |= column << (x / WORDS * Self::ROWS as usize);
            }
            x += 1;
        }
        Self(words)
    }

    const fn rows_from(row: i8) -> u64 {
        let all = u64::MAX >> (64 - Self::ROWS);
        if row < 0 { all } else { all.unbounded_shr(row as u32) }
    }

    /// With one more position, if that is inside the grid.
    pub(super) const fn with(mut self, (x, y): Offset) -> Self {
        if (x as usize) < WIDTH && y >= 0 && y < Self::ROWS {
            self.0[x as usize % WORDS] |= 1 << ((x / WORDS as i8 + 1) * Self::ROWS - 1 - y) as u32;
        }
        self
    }

    /// For a grid whose words have equally many columns.
    #[inline(always)]
    pub(super) fn has_full_row(self) -> bool {
        let across = self.0.iter().fold(u64::MAX, |all, word| all & word);
        (0..WIDTH / WORDS)
            .fold(Self::rows_from(0), |full, at| full & across >> (at * Self::ROWS as usize))
            != 0
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(Offset)) {
        self.for_each_bit(|word, bit| visit(Self::position(word, bit)));
    }

    #[inline(always)]
    pub(super) fn for_each_bit(self, mut visit: impl FnMut(usize, usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(word, bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) const fn position(word: usize, bit: usize) -> Offset {
        let rows = Self::ROWS as usize;
        ((bit / rows * WORDS + word) as i8, (rows - 1 - bit % rows) as i8)
    }
}

impl<const WORDS: usize, W: Word> Grid<WORDS, W> {
    /// `constant` for each board.
    #[inline(always)]
    pub(super) fn like(self, constant: Grid<WORDS>) -> Self {
        self.with_words(
            #[inline(always)]
            |word| self.0[0].like(constant.0[word]),
        )
    }

    /// The positions from which `step` leads into this set.
    #[inline(always)]
    pub(super) fn before(&self, step: &Step<WORDS>) -> Self {
        let rotated = self.with_words(
            #[inline(always)]
            |word| {
                self.0[word.wrapping_add(step.words_on) % WORDS]
                    .rotate_left(step.rotations[word].wrapping_neg() % 64)
            },
        );
        rotated & self.like(step.stay_inside)
    }

    /// Where `step` leads from these positions, which all stay inside the grid.
    #[inline(always)]
    pub(super) fn after(self, step: &Step<WORDS>) -> Self {
        let mut words = self.0;
        for word in 0..WORDS {
            words[word.wrapping_add(step.words_on) % WORDS] =
                self.0[word].rotate_left(step.rotations[word]);
        }
        Self(words)
    }

    /// These positions, which are among `free`, and all that they can fall to through it.
    ///
    /// A carry out of one column's bottom row enters another's top row. So the top row must be in
    /// the set already wherever it is free, or else not be free at all.
    #[inline(always)]
    pub(super) fn fallen_through(self, free: Self) -> Self {
        free.without(self.with_words(
            #[inline(always)]
            |word| free.0[word].wrapping_add(self.0[word]),
        )) | self
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        self.with_words(
            #[inline(always)]
            |word| self.0[word].without(other.0[word]),
        )
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        let mut any = self.0[0];
        for word in 1..WORDS {
            any = any.or(self.0[word]);
        }
        any.is_zero()
    }

    #[inline(always)]
    pub(super) fn len(self) -> W {
        let mut count = self.0[0].count_ones();
        for word in 1..WORDS {
            count = count.wrapping_add(self.0[word].count_ones());
        }
        count
    }

    #[inline(always)]
    fn with_words(mut self, word: impl Fn(usize) -> W) -> Self {
        let mut index = 0;
        while index < WORDS {
            self.0[index] = word(index);
            index += 1;
        }
        self
    }
}

impl<const WORDS: usize> Step<WORDS> {
    pub(super) const fn by((x, y): Offset) -> Self {
        let rows = Grid::<WORDS>::ROWS;
        let mut rotations = [0; WORDS];
        let mut word = 0;
        while word < WORDS {
            let columns_on = (word as i32 + x as i32).div_euclid(WORDS as i32);
            rotations[word] = (columns_on * rows as i32 - y as i32).rem_euclid(64) as u32;
            word += 1;
        }
        Self {
            words_on: x.rem_euclid(WORDS as i8) as usize,
            rotations,
            stay_inside: Grid::area(-x..WIDTH as i8 - x, -y..rows - y),
        }
    }
}

impl<const WORDS: usize, W: Word> BitAnd for Grid<WORDS, W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.with_words(
            #[inline(always)]
            |word| self.0[word].and(other.0[word]),
        )
    }
}

impl<const WORDS: usize, W: Word> BitOr for Grid<WORDS, W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with_words(
            #[inline(always)]
            |word| self.0[word].or(other.0[word]),
        )
    }
}
