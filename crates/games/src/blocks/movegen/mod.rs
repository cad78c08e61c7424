//! Every place where a new piece can lock, by shifts, turns and soft drops of a row at a time.

mod count;
mod flood;
mod grid;
mod tables;
mod word;

pub(super) use count::{PairCounter, count_placements};
use flood::Flood;
use grid::Grid;

use super::board::Board;
use super::piece::{Piece, Shape};
use super::rotation::{self, Rotation, Spin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turns {
    Quarter,
    QuarterAndHalf,
    /// Quarter and half turns with the kicks of `Rotation::Even`.
    Even,
    Pivot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) piece: Piece,
    pub(super) spin: Spin,
}

impl From<Rotation> for Turns {
    fn from(rotation: Rotation) -> Self {
        match rotation {
            Rotation::Kicking => Self::QuarterAndHalf,
            Rotation::Even => Self::Even,
            Rotation::Pivoting => Self::Pivot,
        }
    }
}

/// Replaces `found` with one placement for each set of cells, with the best spin that gets there.
pub(super) fn placements(board: &Board, shape: Shape, turns: Turns, found: &mut Vec<Placement>) {
    found.clear();
    let height = board.height() as i8;
    if height <= highest_stack::<2>(shape) {
        list::<2>(board, Piece::entering(shape), turns, found);
    } else if height <= highest_stack::<3>(shape) {
        list::<3>(board, Piece::entering(shape), turns, found);
    } else if let Some(entry) = board.enter(shape) {
        list::<10>(board, entry, turns, found);
    }
}

/// A grid needs as many free rows above the stack as a turn in open air can lower the piece.
#[inline]
fn highest_stack<const WORDS: usize>(shape: Shape) -> i8 {
    Grid::<WORDS>::ROWS - if shape == Shape::I { 2 } else { 1 }
}

fn list<const WORDS: usize>(board: &Board, entry: Piece, turns: Turns, found: &mut Vec<Placement>) {
    let can_spin = entry.shape == Shape::T && turns != Turns::Pivot;
    let flood = Flood::<WORDS>::run(Grid::of(board), entry, turns, can_spin);
    for (facing, all) in flood.placements().into_iter().enumerate() {
        let piece_at = |position| tables::piece_at(entry.shape, facing, position);
        let turned = if can_spin { all & flood.turned_into[facing] } else { Grid::EMPTY };
        let kicked = turned & flood.kicked_into[facing];
        all.without(turned)
            .for_each(|at| found.push(Placement { piece: piece_at(at), spin: Spin::None }));
        for (places, used_last_kick) in [(turned.without(kicked), false), (kicked, true)] {
            places.for_each(|at| {
                let piece = piece_at(at);
                found.push(Placement { piece, spin: rotation::spin(board, piece, used_last_kick) });
            });
        }
    }
}
