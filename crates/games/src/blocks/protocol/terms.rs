//! Pieces and moves, in the game's terms and in the protocol's.

use std::mem::discriminant;

use tbp::MaybeUnknown;
use tbp::data::{self, Move, Orientation, PieceLocation};

use crate::blocks::movegen::Placement;
use crate::blocks::piece::{Facing, Offset, Piece, Shape};
use crate::blocks::rotation::Spin;

/// The protocol's board has this many.
pub(super) const ROWS: i8 = 40;
const ORIENTATIONS: [Orientation; 4] =
    [Orientation::North, Orientation::East, Orientation::South, Orientation::West];

pub(super) fn shape(piece: impl Into<MaybeUnknown<data::Piece>>) -> Option<Shape> {
    let kind = discriminant(&piece.into().known()?);
    Shape::ALL.into_iter().find(|&shape| discriminant(&shape.into()) == kind)
}

/// The protocol locates a piece by one of its cells, which turns with it.
fn centre(shape: Shape, facing: Facing) -> Offset {
    match shape {
        Shape::O => [(0, 0), (0, 1), (1, 1), (1, 0)][facing as usize],
        _ => shape.cells(facing)[0],
    }
}

pub(super) fn placement(suggested: &Move) -> Option<Placement> {
    let location = suggested.location.clone();
    let (shape, orientation) =
        (shape(location.kind)?, discriminant(&location.orientation.known()?));
    let facing = Facing::ALL[ORIENTATIONS.iter().position(|it| discriminant(it) == orientation)?];
    let on_board = |number: i32| i8::try_from(number).ok().filter(|n| (0..ROWS).contains(n));
    let (right, up) = centre(shape, facing);
    let (x, y) = (on_board(location.x)? - right, on_board(location.y)? - up);
    let spin = match suggested.spin.clone().known() {
        Some(data::Spin::Full) if shape == Shape::T => Spin::Full,
        Some(data::Spin::Mini) if shape == Shape::T => Spin::Mini,
        _ => Spin::None,
    };
    Some(Placement { piece: Piece { shape, facing, x, y }, spin })
}

impl From<Placement> for Move {
    fn from(Placement { piece: Piece { shape, facing, x, y }, spin }: Placement) -> Self {
        let ((right, up), orientation) =
            (centre(shape, facing), ORIENTATIONS[facing as usize].clone());
        let location = PieceLocation::new(
            data::Piece::from(shape).into(),
            orientation.into(),
            (x + right).into(),
            (y + up).into(),
        );
        Self::new(
            location,
            [data::Spin::None, data::Spin::Mini, data::Spin::Full][spin as usize].clone().into(),
        )
    }
}

impl From<Shape> for data::Piece {
    fn from(shape: Shape) -> Self {
        [Self::I, Self::O, Self::T, Self::L, Self::J, Self::S, Self::Z][shape as usize].clone()
    }
}
