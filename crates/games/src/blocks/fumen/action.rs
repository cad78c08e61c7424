//! A page's piece and flags, which share one number.

use tandem_core::diagram::{Mino, Placed, ROWS, WIDTH};

use super::field::{self, CELLS};

pub(super) const RISES: u32 = 1;
pub(super) const MIRRORS: u32 = 2;
pub(super) const HAS_COLOURS: u32 = 4;
pub(super) const HAS_COMMENT: u32 = 8;
pub(super) const DOES_NOT_LOCK: u32 = 16;

const PIECES: u32 = 8;
/// The quarter turns clockwise, in the order of their numbers.
const FACINGS: [usize; 4] = [2, 1, 0, 3];
const MOVES: u32 = PIECES * FACINGS.len() as u32 * CELLS as u32;

/// The piece and the flags, or `None` if the piece is beside or below the field.
pub(super) fn decode(number: u32) -> Option<(Option<Placed>, u32)> {
    let piece = field::mino((number % PIECES) as u8).map(|mino| placed(mino, number % MOVES));
    piece.is_none_or(is_in_field).then_some((piece, number / MOVES))
}

/// Also gives the piece as it is stored: one that is too high is left out.
pub(super) fn encode(piece: Option<Placed>, flags: u32) -> (u32, Option<Placed>) {
    let sorted = |mut piece: Placed| {
        piece.cells.sort_unstable();
        piece
    };
    let number = piece.and_then(|piece| {
        // The cell that is stored is one of the piece's own, or just beside one.
        let near = piece.cells.into_iter().flat_map(|(x, y)| [(x, y), (x, y + 1), (x - 1, y)]);
        let inside = near.filter(|&(x, y)| x >= 0 && y < ROWS as i8);
        let cells = inside.map(|(x, y)| (ROWS as u32 - 1 - y as u32) * WIDTH as u32 + x as u32);
        let mut moves = cells.flat_map(|cell| {
            (0..4).map(move |facing| {
                (cell * 4 + facing) * PIECES + u32::from(field::number(Some(piece.mino)))
            })
        });
        moves.find(|&number| sorted(placed(piece.mino, number)) == sorted(piece))
    });
    (flags * MOVES + number.unwrap_or(0), number.and(piece))
}

fn is_in_field(piece: Placed) -> bool {
    piece.cells.iter().all(|&(x, y)| (0..WIDTH as i8).contains(&x) && y >= 0)
}

fn placed(mino: Mino, number: u32) -> Placed {
    let (quarters, cell) =
        (FACINGS[(number / PIECES % 4) as usize], (number / PIECES / 4) as usize);
    let (right, up) = match (mino, quarters) {
        (Mino::O, 3) => (1, -1),
        (Mino::O | Mino::I, 2) | (Mino::Z, 3) => (1, 0),
        (Mino::O | Mino::S | Mino::Z, 0) | (Mino::I, 3) => (0, -1),
        (Mino::S, 1) => (-1, 0),
        _ => (0, 0),
    };
    let centre = ((cell % WIDTH) as i8 + right, ROWS as i8 - 1 - (cell / WIDTH) as i8 + up);
    let [a, b, c] = match mino {
        Mino::I => [(-1, 0), (1, 0), (2, 0)],
        Mino::O | Mino::Grey => [(1, 0), (0, 1), (1, 1)],
        Mino::T => [(-1, 0), (1, 0), (0, 1)],
        Mino::S => [(-1, 0), (0, 1), (1, 1)],
        Mino::Z => [(1, 0), (0, 1), (-1, 1)],
        Mino::J => [(-1, 0), (1, 0), (-1, 1)],
        Mino::L => [(-1, 0), (1, 0), (1, 1)],
    };
    let cells = [(0, 0), a, b, c].map(|offset: (i8, i8)| {
        let (x, y) = (0..quarters).fold(offset, |(x, y), _| (y, -x));
        (centre.0 + x, centre.1 + y)
    });
    Placed { mino, cells }
}
