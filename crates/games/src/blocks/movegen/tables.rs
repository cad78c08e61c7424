//! The game's shapes and kicks, restated as steps on a grid.
//!
//! A position is the bottom left corner of the piece's bounding box. So none is negative, and two
//! facings with the same cells have the same positions.

use super::grid::{Grid, Step};
use crate::blocks::board::WIDTH;
use crate::blocks::piece::{Facing, Offset, Piece, Shape};
use crate::blocks::rotation::{Rotation, Turn, kick, pivot_offset};

#[derive(Clone, Copy)]
pub(super) struct FacingTable<const WORDS: usize> {
    /// The position, relative to a piece's `x` and `y`.
    pub(super) corner: Offset,
    /// From the position to each cell.
    pub(super) cells: [Step<WORDS>; 4],
    pub(super) between_walls: Grid<WORDS>,
    /// Clockwise, then anticlockwise.
    pub(super) quarter_turns: [[Test<WORDS>; 5]; 2],
    pub(super) even_quarter_turns: [[Test<WORDS>; 5]; 2],
    pub(super) half_turn: [Test<WORDS>; 6],
    pub(super) pivot: [Test<WORDS>; 1],
}

/// One offset that a turn tries.
#[derive(Clone, Copy)]
pub(super) struct Test<const WORDS: usize> {
    pub(super) step: Step<WORDS>,
    /// The positions that it takes into the empty space above the grid.
    pub(super) leaves_upwards: Grid<WORDS>,
}

impl<const WORDS: usize> FacingTable<WORDS> {
    pub(super) const ALL: &[[Self; 4]; 7] = &{
        let mut all = [[Self::new(Shape::O, Facing::North); 4]; 7];
        let mut index = 0;
        while index < 7 * 4 {
            all[index / 4][index % 4] = Self::new(Shape::ALL[index / 4], Facing::ALL[index % 4]);
            index += 1;
        }
        all
    };

    const fn new(shape: Shape, facing: Facing) -> Self {
        let (corner, columns) = bounds(shape, facing);
        let mut cells = [Step::by((0, 0)); 4];
        let mut index = 0;
        while index < cells.len() {
            let (x, y) = shape.cells(facing)[index];
            cells[index] = Step::by((x - corner.0, y - corner.1));
            index += 1;
        }
        Self {
            corner,
            cells,
            between_walls: Grid::area(0..columns, 0..Grid::<WORDS>::ROWS),
            quarter_turns: Test::quarters(Rotation::Kicking, shape, facing),
            even_quarter_turns: Test::quarters(Rotation::Even, shape, facing),
            half_turn: Test::list(Rotation::Kicking, shape, facing, Turn::Half),
            pivot: [Test::new(shape, facing, Turn::Anticlockwise, pivot_offset(shape, facing))],
        }
    }
}

impl<const WORDS: usize> Test<WORDS> {
    const fn quarters(rotation: Rotation, shape: Shape, from: Facing) -> [[Self; 5]; 2] {
        [
            Self::list(rotation, shape, from, Turn::Clockwise),
            Self::list(rotation, shape, from, Turn::Anticlockwise),
        ]
    }

    /// A shorter list is filled up with its first test, which finds nothing the second time.
    const fn list<const TESTS: usize>(
        rotation: Rotation,
        shape: Shape,
        from: Facing,
        turn: Turn,
    ) -> [Self; TESTS] {
        let mut tests = [Self::new(shape, from, turn, (0, 0)); TESTS];
        let mut index = 1;
        while let Some(offset) = kick(rotation, shape, from, turn, index) {
            tests[index] = Self::new(shape, from, turn, offset);
            index += 1;
        }
        tests
    }

    const fn new(shape: Shape, from: Facing, turn: Turn, kick: Offset) -> Self {
        let ((before, _), (after, columns)) =
            (bounds(shape, from), bounds(shape, from.after(turn as usize)));
        let (x, y) = (kick.0 + after.0 - before.0, kick.1 + after.1 - before.1);
        let rows = Grid::<WORDS>::ROWS;
        Self { step: Step::by((x, y)), leaves_upwards: Grid::area(-x..columns - x, rows - y..rows) }
    }
}

/// The cells of a piece as far as they are in the grid, by shape, facing, and its position's word and bit.
pub(super) static FOOTPRINTS: [[[[Grid<2>; 64]; 2]; 4]; 7] = {
    let mut all = [[[[Grid::EMPTY; 64]; 2]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 2 * 64 {
        let (shape, facing, word, bit) = (index / 512, index / 128 % 4, index / 64 % 2, index % 64);
        all[shape][facing][word][bit] =
            footprint(Shape::ALL[shape], Facing::ALL[facing], Grid::<2>::position(word, bit));
        index += 1;
    }
    all
};

const fn footprint(shape: Shape, facing: Facing, (x, y): Offset) -> Grid<2> {
    let ((left, bottom), cells) = (bounds(shape, facing).0, shape.cells(facing));
    let (mut grid, mut index) = (Grid::EMPTY, 0);
    while index < cells.len() {
        grid = grid.with((x + cells[index].0 - left, y + cells[index].1 - bottom));
        index += 1;
    }
    grid
}

#[inline(always)]
pub(super) fn piece_at(shape: Shape, facing: usize, (x, y): Offset) -> Piece {
    let corner = FacingTable::<2>::ALL[shape as usize][facing].corner;
    Piece { shape, facing: Facing::ALL[facing], x: x - corner.0, y: y - corner.1 }
}

/// The corner of the bounding box, and how many columns it can stand in.
const fn bounds(shape: Shape, facing: Facing) -> (Offset, i8) {
    let (mut left, mut bottom, mut right) = (i8::MAX, i8::MAX, i8::MIN);
    let mut index = 0;
    while index < 4 {
        let (x, y) = shape.cells(facing)[index];
        left = if x < left { x } else { left };
        right = if x > right { x } else { right };
        bottom = if y < bottom { y } else { bottom };
        index += 1;
    }
    ((left, bottom), WIDTH as i8 - (right - left))
}
