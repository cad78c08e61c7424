//! The seven shapes, and where one of them stands.

use serde::{Deserialize, Serialize};

use super::board::VISIBLE_ROWS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Shape {
    I,
    O,
    T,
    L,
    J,
    S,
    Z,
}

/// Which way a piece points. It enters facing north; a clockwise turn makes that east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Facing {
    North,
    East,
    South,
    West,
}

/// `(x, y)`, of a cell or of a step.
pub(super) type Offset = (i8, i8);

/// `x` and `y` are the cell that T, L, J, S and Z turn about. I and O turn about a corner of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) shape: Shape,
    pub(super) facing: Facing,
    pub(super) x: i8,
    pub(super) y: i8,
}

impl Shape {
    pub(super) const ALL: [Self; 7] =
        [Self::I, Self::O, Self::T, Self::L, Self::J, Self::S, Self::Z];

    pub(super) fn letter(self) -> char {
        b"IOTLJSZ"[self as usize].into()
    }

    /// The cells relative to a piece's `x` and `y`.
    pub(super) const fn cells(self, facing: Facing) -> [Offset; 4] {
        CELLS[self as usize][facing as usize]
    }

    /// How many facings differ in their cells. Those past them repeat the first ones.
    pub(super) const fn distinct_facings(self) -> usize {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::T | Self::L | Self::J => 4,
        }
    }

    const fn north_cells(self) -> [Offset; 4] {
        match self {
            Self::I => [(0, 0), (-1, 0), (1, 0), (2, 0)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(0, 0), (-1, 0), (1, 0), (0, 1)],
            Self::L => [(0, 0), (-1, 0), (1, 0), (1, 1)],
            Self::J => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
            Self::S => [(0, 0), (-1, 0), (0, 1), (1, 1)],
            Self::Z => [(0, 0), (1, 0), (0, 1), (-1, 1)],
        }
    }

    const fn cell_turned_clockwise(self, (x, y): Offset) -> Offset {
        match self {
            Self::I => (y + 1, -x),
            Self::O => (x, y),
            _ => (y, -x),
        }
    }
}

static CELLS: [[[Offset; 4]; 4]; 7] = {
    let mut table = [[[(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 4 {
        let (shape, facing, cell) = (index / 16, index / 4 % 4, index % 4);
        table[shape][facing][cell] = match facing {
            0 => Shape::ALL[shape].north_cells()[cell],
            _ => Shape::ALL[shape].cell_turned_clockwise(table[shape][facing - 1][cell]),
        };
        index += 1;
    }
    table
};

impl Facing {
    pub(super) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(super) const fn after(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }
}

impl Piece {
    /// Flat side down, just above the rows shown.
    pub(super) const fn entering(shape: Shape) -> Self {
        Self { shape, facing: Facing::North, x: 4, y: VISIBLE_ROWS }
    }

    #[inline]
    pub(super) fn cells(self) -> [Offset; 4] {
        let [a, b, c, d] = self.shape.cells(self.facing);
        let placed = |(x, y): Offset| (self.x.wrapping_add(x), self.y.wrapping_add(y));
        [placed(a), placed(b), placed(c), placed(d)]
    }

    #[must_use]
    pub(super) fn moved(self, (x, y): Offset) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The same cells, in the first facing that has them.
    pub(super) fn with_first_facing(self) -> Self {
        let facing = Facing::ALL[self.facing as usize % self.shape.distinct_facings()];
        if facing == self.facing {
            return self;
        }
        let least = |facing| self.shape.cells(facing).into_iter().min().unwrap_or_default();
        let (own, first) = (least(self.facing), least(facing));
        Self { facing, ..self }.moved((own.0 - first.0, own.1 - first.1))
    }

    pub(super) fn lowest_row(self) -> i8 {
        self.cells().into_iter().fold(i8::MAX, |lowest, (_, y)| lowest.min(y))
    }

    /// Locking here would be a top-out.
    pub(super) fn is_out_of_sight(self) -> bool {
        self.lowest_row() >= VISIBLE_ROWS
    }
}
