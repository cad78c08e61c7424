//! A board that remembers what filled each cell.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::piece::{Offset, Piece, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Piece(Shape),
    Garbage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Field {
    pub(super) board: Board,
    /// One board for each bit of a cell's shape number. All three set is garbage.
    shape_bits: [Board; 3],
}

impl Field {
    /// `(x, y)` is inside the field.
    pub(super) fn cell(&self, at: Offset) -> Option<Cell> {
        self.board.is_filled(at).then(|| {
            let bits = self.shape_bits.iter().rev();
            let number = bits.fold(0, |number, bit| number << 1 | usize::from(bit.is_filled(at)));
            Shape::ALL.get(number).map_or(Cell::Garbage, |&shape| Cell::Piece(shape))
        })
    }

    pub(super) fn fill(&mut self, (x, y): Offset, cell: Cell) {
        let number = match cell {
            Cell::Piece(shape) => shape as u64,
            Cell::Garbage => 0b111,
        };
        for (bit, board) in self.boards().enumerate() {
            board.columns[x as usize] |= ((number | 0b1000) >> bit & 1) << y;
        }
    }

    /// Locks the piece and removes the rows that it fills, which it returns as a bit each.
    pub(super) fn place(&mut self, piece: Piece) -> u64 {
        self.board.fill(piece);
        for (bit, board) in self.shape_bits.iter_mut().enumerate() {
            if piece.shape as u8 >> bit & 1 != 0 {
                board.fill(piece);
            }
        }
        let rows = self.board.full_rows();
        self.boards().for_each(|board| board.remove_rows(rows));
        rows
    }

    /// A bit for each row that holds garbage.
    pub(super) fn garbage_rows(&self) -> u64 {
        let [a, b, c] = self.shape_bits.each_ref().map(|board| &board.columns);
        (0..a.len()).fold(0, |rows, x| rows | a[x] & b[x] & c[x])
    }

    pub(super) fn raise(&mut self, lines: u8, hole: u8) {
        self.boards().for_each(|board| board.raise(lines, hole));
    }

    fn boards(&mut self) -> impl Iterator<Item = &mut Board> {
        self.shape_bits.iter_mut().chain([&mut self.board])
    }
}
