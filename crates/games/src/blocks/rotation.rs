//! Turning a piece: kicks, and the spins that they make.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::piece::{Facing, Offset, Piece, Shape};

/// Its number is the quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Rotation {
    /// Both ways and half turns, with kicks and spins.
    Kicking,
    /// Every turn key makes a quarter turn anticlockwise about one cell, or nothing.
    Pivoting,
    /// SRS+: as `Kicking`, but the I kicks alike to either side.
    Even,
}

/// Which turns score as spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Spins {
    None,
    /// By the corners round a T.
    OfT,
    /// Also, as a mini, any piece that cannot move.
    All,
}

impl Spins {
    /// For a piece that has just turned, and that the corners alone make `by_corners`.
    pub(super) fn judge(self, board: &Board, piece: Piece, by_corners: Spin) -> Spin {
        let is_stuck =
            || [(0, 1), (-1, 0), (1, 0), (0, -1)].iter().all(|&by| !board.fits(piece.moved(by)));
        match self {
            Self::None => Spin::None,
            Self::All if by_corners == Spin::None && is_stuck() => Spin::Mini,
            Self::OfT | Self::All => by_corners,
        }
    }
}

/// A quarter turn that needs this test, counted from 0, makes a mini spin a full one.
pub(super) const LAST_KICK: usize = 4;

/// The tests of a clockwise turn from each facing. The way back is the same list negated.
const KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
/// From each facing, clockwise and then anticlockwise.
const EVEN_I_KICKS: [[[Offset; 5]; 2]; 4] = [
    [[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)], [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)]],
];
const HALF_KICKS: [[Offset; 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// The offset that a turn tries in its `test`th place, if it has that many.
pub(super) const fn kick(
    rotation: Rotation,
    shape: Shape,
    from: Facing,
    turn: Turn,
    test: usize,
) -> Option<Offset> {
    let quarter_kicks = if matches!(shape, Shape::I) { &I_KICKS } else { &KICKS };
    match (shape, turn, test) {
        (Shape::O, _, 1..) | (Shape::I, Turn::Half, 2..) => None,
        (_, Turn::Half, ..6) => Some(HALF_KICKS[from as usize][test]),
        (Shape::I, _, ..=LAST_KICK) if matches!(rotation, Rotation::Even) => {
            Some(EVEN_I_KICKS[from as usize][turn as usize / 2][test])
        }
        (_, Turn::Clockwise, ..=LAST_KICK) => Some(quarter_kicks[from as usize][test]),
        (_, Turn::Anticlockwise, ..=LAST_KICK) => {
            let (x, y) = quarter_kicks[from.after(turn as usize) as usize][test];
            Some((-x, -y))
        }
        _ => None,
    }
}

/// The offset that keeps a shape's first cell in place through an anticlockwise turn.
pub(super) const fn pivot_offset(shape: Shape, from: Facing) -> Offset {
    let (before, after) =
        (shape.cells(from)[0], shape.cells(from.after(Turn::Anticlockwise as usize))[0]);
    (before.0 - after.0, before.1 - after.1)
}

impl Rotation {
    /// The piece after the turn and the spin that the corners make it, or `None` if it is blocked.
    pub(super) fn turn(self, board: &Board, piece: Piece, turn: Turn) -> Option<(Piece, Spin)> {
        let facing_after = |turn| Piece { facing: piece.facing.after(turn as usize), ..piece };
        if self == Self::Pivoting {
            let turned =
                facing_after(Turn::Anticlockwise).moved(pivot_offset(piece.shape, piece.facing));
            return board.fits(turned).then_some((turned, Spin::None));
        }
        let (test, turned) = (0..)
            .map_while(|test| kick(self, piece.shape, piece.facing, turn, test))
            .map(|offset| facing_after(turn).moved(offset))
            .enumerate()
            .find(|&(_, turned)| board.fits(turned))?;
        Some((turned, spin(board, turned, turn != Turn::Half && test == LAST_KICK)))
    }
}

/// The corners round a T's centre. Those in front of a facing are at its number and the next.
const CORNERS: [Offset; 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// What a piece that has just turned would score as.
pub(super) fn spin(board: &Board, piece: Piece, used_last_kick: bool) -> Spin {
    if piece.shape != Shape::T {
        return Spin::None;
    }
    let filled = CORNERS.map(|(x, y)| board.is_filled((piece.x + x, piece.y + y)));
    let has_front = filled[piece.facing as usize] && filled[piece.facing.after(1) as usize];
    match filled.into_iter().filter(|&filled| filled).count() {
        ..3 => Spin::None,
        _ if has_front || used_last_kick => Spin::Full,
        _ => Spin::Mini,
    }
}
