//! Counting placements without listing them, with quarter turns only.

use fearless_simd::{Level, dispatch, prelude::*};

use super::flood::Flood;
use super::grid::Grid;
use super::tables::{FOOTPRINTS, piece_at};
use super::word::Lanes;
use super::{Turns, highest_stack};
use crate::blocks::board::{Board, WIDTH};
use crate::blocks::piece::{Piece, Shape};

/// The boards are flooded once there are this many.
const BATCH: usize = 256;
/// Room for those, for what one more piece can add, and for the rest of a vector.
const CAPACITY: usize = 1024;

pub(in crate::blocks) fn count_placements(board: &Board, shape: Shape) -> u64 {
    let height = board.height() as i8;
    if height <= highest_stack::<2>(shape) {
        count::<2>(board, Piece::entering(shape))
    } else if height <= highest_stack::<3>(shape) {
        count::<3>(board, Piece::entering(shape))
    } else {
        board.enter(shape).map_or(0, |entry| count::<10>(board, entry))
    }
}

fn count<const WORDS: usize>(board: &Board, entry: Piece) -> u64 {
    Flood::<WORDS>::run(Grid::of(board), entry, Turns::Quarter, false).count()
}

/// Counts the ways to place two pieces on low stacks. Most boards between the two are low too and
/// clear no line. Those are made without unpacking the grid, and flooded a vector at a time.
pub(in crate::blocks) struct PairCounter {
    shapes: [Shape; 2],
    level: Level,
    /// The boards that wait for the second piece, word by word.
    words: [[u64; CAPACITY]; 2],
    waiting: usize,
    pairs: u64,
}

/// Compiles the call for each shape, which turns its tables into constants.
macro_rules! for_shape {
    ($shape:expr, $function:ident $arguments:tt) => {
        for_shape!($shape, $function $arguments, 0 1 2 3 4 5 6)
    };
    ($shape:expr, $function:ident $arguments:tt, $($number:literal)*) => {
        match $shape as usize {
            $($number => $function::<$number> $arguments,)*
            _ => unreachable!("there are seven shapes"),
        }
    };
}

impl PairCounter {
    pub(in crate::blocks) fn new(shapes: [Shape; 2], level: Level) -> Self {
        Self { shapes, level, words: [[0; CAPACITY]; 2], waiting: 0, pairs: 0 }
    }

    /// False if the stack is too high, and so has not been counted.
    pub(in crate::blocks) fn add(&mut self, board: &Board) -> bool {
        let highest = highest_stack::<2>(self.shapes[0]).min(highest_stack::<2>(self.shapes[1]));
        let is_low = board.height() as i8 <= highest;
        if is_low {
            for_shape!(self.shapes[0], place_first(self, board));
        }
        if self.waiting >= BATCH {
            self.total();
        }
        is_low
    }

    pub(in crate::blocks) fn total(&mut self) -> u64 {
        self.pairs += for_shape!(self.shapes[1], place_second(self));
        self.waiting = 0;
        self.pairs
    }
}

fn place_first<const SHAPE: usize>(counter: &mut PairCounter, board: &Board) {
    const TOO_HIGH: Grid<2> = Grid::area(0..WIDTH as i8, Grid::<2>::ROWS - 2..Grid::<2>::ROWS);
    let (shape, filled, mut waiting) = (Shape::ALL[SHAPE], Grid::of(board), counter.waiting);
    let by_facing =
        Flood::<2>::run(filled, Piece::entering(shape), Turns::Quarter, false).placements();
    for (facing, places) in by_facing.into_iter().enumerate().take(shape.distinct_facings()) {
        places.for_each_bit(
            #[inline(always)]
            |word, bit| {
                let between = filled | FOOTPRINTS[SHAPE][facing][word][bit];
                if (between & TOO_HIGH).is_empty() && !between.has_full_row() {
                    (counter.words[0][waiting], counter.words[1][waiting]) = between.0.into();
                    waiting += 1;
                } else {
                    let piece = piece_at(shape, facing, Grid::<2>::position(word, bit));
                    counter.pairs += count_placements(&board.after(piece).0, counter.shapes[1]);
                }
            },
        );
    }
    counter.waiting = waiting;
}

fn place_second<const SHAPE: usize>(counter: &mut PairCounter) -> u64 {
    dispatch!(counter.level, simd => flood_waiting(simd, counter, Shape::ALL[SHAPE]))
}

#[inline(always)]
fn flood_waiting<S: Simd>(
    simd: S,
    PairCounter { words, waiting, .. }: &mut PairCounter,
    shape: Shape,
) -> u64 {
    let (lanes, mut sum) = (S::u64s::LEN, S::u64s::splat(simd, 0));
    // Full boards, where nothing fits, make up the last vector.
    words.iter_mut().for_each(|word| word[*waiting..][..lanes].fill(u64::MAX));
    for at in (0..*waiting).step_by(lanes) {
        let first = Lanes::<S>(S::u64s::from_slice(simd, &words[0][at..][..lanes]));
        let second = Lanes(S::u64s::from_slice(simd, &words[1][at..][..lanes]));
        sum += Flood::run(Grid([first, second]), Piece::entering(shape), Turns::Quarter, false)
            .count()
            .0;
    }
    sum.reduce_sum()
}
