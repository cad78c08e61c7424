//! Which cells are filled.

use serde::{Deserialize, Serialize};

use super::piece::{Offset, Piece, Shape};

pub(super) const WIDTH: usize = 10;
pub(super) const VISIBLE_ROWS: i8 = 20;

/// Bit `y` of `columns[x]` is the cell at `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Board {
    pub(super) columns: [u64; WIDTH],
}

impl Board {
    /// The walls and the floor count as filled.
    pub(super) fn is_filled(&self, (x, y): Offset) -> bool {
        let column = self.columns.get(x as usize);
        column.is_none_or(|column| y < 0 || column.unbounded_shr(y as u32) & 1 != 0)
    }

    pub(super) fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| !self.is_filled(cell))
    }

    /// Where a new piece stands once it has dropped its first row, or `None` if it overlaps.
    pub(super) fn enter(&self, shape: Shape) -> Option<Piece> {
        let piece = Piece::entering(shape);
        let lower = piece.moved((0, -1));
        self.fits(piece).then(|| if self.fits(lower) { lower } else { piece })
    }

    /// How many rows a piece that fits can fall.
    pub(super) fn drop_distance(&self, piece: Piece) -> i8 {
        piece.cells().into_iter().fold(i8::MAX, |distance, (x, y)| {
            let below = self.columns[x as usize] & ((1 << y) - 1);
            distance.min(y - height_of(below) as i8)
        })
    }

    pub(super) fn dropped(&self, piece: Piece) -> Piece {
        piece.moved((0, -self.drop_distance(piece)))
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, piece: Piece) {
        for (x, y) in piece.cells() {
            self.columns[x as usize] |= 1 << y;
        }
    }

    /// The board once the piece has locked, and how many lines that cleared.
    #[inline(always)]
    pub(super) fn after(mut self, piece: Piece) -> (Self, u8) {
        self.fill(piece);
        let rows = self.full_rows();
        if rows == 0 {
            return (self, 0);
        }
        self.remove_rows(rows);
        (self, rows.count_ones() as u8)
    }

    /// Bit `y` is set if row `y` is full.
    #[inline(always)]
    pub(super) fn full_rows(&self) -> u64 {
        self.columns.iter().fold(!0, |full, column| full & column)
    }

    #[inline(always)]
    pub(super) fn remove_rows(&mut self, mut rows: u64) {
        while rows != 0 {
            let below = (1 << rows.ilog2()) - 1;
            self.columns = self.columns.map(|column| column & below | (column >> 1) & !below);
            rows &= below;
        }
    }

    /// Pushes in rows from below that are full but for the column `hole`.
    pub(super) fn raise(&mut self, lines: u8, hole: u8) {
        for (x, column) in (0..).zip(&mut self.columns) {
            *column = *column << lines | if x == hole { 0 } else { (1 << lines) - 1 };
        }
    }

    /// The number of rows up to and including the highest filled cell.
    #[inline(always)]
    pub(super) fn height(&self) -> u8 {
        height_of(self.columns.iter().fold(0, |any, column| any | column))
    }
}

#[inline(always)]
pub(super) fn height_of(column: u64) -> u8 {
    (u64::BITS - column.leading_zeros()) as u8
}
