//! A page's cells in the order stored: from the top left, and last a spare row below the floor.

use tandem_core::diagram::{Cells, Mino, Placed, ROWS, WIDTH};

pub(super) const CELLS: usize = (ROWS + 1) * WIDTH;
/// From number 1.
const MINOS: [Mino; 8] =
    [Mino::I, Mino::L, Mino::O, Mino::Z, Mino::T, Mino::J, Mino::S, Mino::Grey];
pub(super) const HIGHEST: u32 = MINOS.len() as u32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Field([[u8; WIDTH]; ROWS + 1]);

pub(super) fn number(mino: Option<Mino>) -> u8 {
    MINOS.iter().position(|&it| Some(it) == mino).map_or(0, |place| place as u8 + 1)
}

pub(super) fn mino(number: u8) -> Option<Mino> {
    MINOS.get(usize::from(number).checked_sub(1)?).copied()
}

impl Field {
    pub(super) fn of(cells: &Cells) -> Self {
        let mut field = Self::default();
        field.0.iter_mut().zip(cells.iter().rev()).for_each(|(to, row)| *to = row.map(number));
        field
    }

    pub(super) fn cells(&self) -> Cells {
        std::array::from_fn(|y| self.0[ROWS - 1 - y].map(mino))
    }

    pub(super) fn numbers(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }

    /// Puts the piece in, as far as it is within the rows, and clears those that are full.
    pub(super) fn lock(&mut self, piece: Option<Placed>) {
        for (x, y) in piece.into_iter().flat_map(|piece| piece.cells) {
            if let Some(row) = (ROWS - 1).checked_sub(y as usize) {
                self.0[row][x as usize] = number(piece.map(|piece| piece.mino));
            }
        }
        for row in 0..ROWS {
            if !self.0[row].contains(&0) {
                self.0[row] = [0; WIDTH];
                self.0[..=row].rotate_right(1);
            }
        }
    }

    pub(super) fn raise_spare_row(&mut self) {
        self.0[0] = [0; WIDTH];
        self.0.rotate_left(1);
    }

    pub(super) fn mirror(&mut self) {
        self.0[..ROWS].iter_mut().for_each(|row| row.reverse());
    }
}
