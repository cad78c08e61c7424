//! Everywhere that one piece can get to, found for all positions at once.

use super::Turns;
use super::grid::{Grid, Step};
use super::tables::{FacingTable, Test};
use crate::games::blocks::board::WIDTH;
use crate::games::blocks::piece::{Piece, Shape};
use crate::games::blocks::rotation::{LAST_KICK, Turn};

/// A loop over the four facings, written out so that each reads constants from the tables.
macro_rules! for_each_facing {
    ($facing:ident => $body:expr) => {
        for_each_facing!($facing => $body, 0 1 2 3)
    };
    ($facing:ident => $body:expr, $($value:literal)*) => {{
        $({
            let $facing: usize = $value;
            $body;
        })*
    }};
}

/// On a grid of no more rows than this, a piece can pass above the stack to any column and facing.
const OPEN_SKY_ROWS: i8 = 16;

/// Each array has a set of positions for each facing.
pub(super) struct Flood<const WORDS: usize> {
    shape: Shape,
    fits: [Grid<WORDS>; 4],
    reached: [Grid<WORDS>; 4],
    /// Reached by a turn, and by the last kick of a quarter turn.
    pub(super) turned_into: [Grid<WORDS>; 4],
    pub(super) kicked_into: [Grid<WORDS>; 4],
}

impl<const WORDS: usize> Flood<WORDS> {
    const ROWS: i8 = Grid::<WORDS>::ROWS;
    const HAS_OPEN_SKY: bool = Self::ROWS <= OPEN_SKY_ROWS;
    const TOP_ROW: Grid<WORDS> = Grid::area(0..WIDTH as i8, Self::ROWS - 1..Self::ROWS);
    const LEFT: Step<WORDS> = Step::by((-1, 0));
    const RIGHT: Step<WORDS> = Step::by((1, 0));
    const DOWN: Step<WORDS> = Step::by((0, -1));

    /// `entry` is where the piece starts, which matters only without open sky. Unless it
    /// `finds_spins`, the flood stops as soon as every resting place has been reached.
    #[inline(always)]
    pub(super) fn run(filled: Grid<WORDS>, entry: Piece, turns: Turns, finds_spins: bool) -> Self {
        let shape = entry.shape;
        let mut flood = Self::start(filled, entry);
        let mut turned = [Grid::EMPTY; 4];
        while shape != Shape::O && (finds_spins || !flood.has_reached_every_rest()) {
            let before = flood.reached;
            for_each_facing!(facing => flood.turn(facing, before[facing].without(turned[facing]), turns));
            turned = before;
            let mut found = Grid::EMPTY;
            for_each_facing!(facing => found = found | flood.reached[facing].without(before[facing]));
            if found.is_empty() {
                break;
            }
            flood.slide_and_fall(4);
        }
        flood
    }

    /// Where the piece can lock. Cells that several facings share count under the first of them.
    #[inline(always)]
    pub(super) fn placements(&self) -> [Grid<WORDS>; 4] {
        let distinct = self.shape.distinct_facings();
        let mut placements = [Grid::EMPTY; 4];
        for_each_facing!(facing => if facing < distinct {
            let twin = if distinct == 2 { facing ^ 2 } else { facing };
            placements[facing] = self.rests(facing) & (self.reached[facing] | self.reached[twin]);
        });
        placements
    }

    #[inline(always)]
    fn table(&self, facing: usize) -> &'static FacingTable<WORDS> {
        &FacingTable::ALL[self.shape as usize][facing]
    }

    /// All that can be reached without turning near the stack.
    #[inline(always)]
    fn start(filled: Grid<WORDS>, entry: Piece) -> Self {
        let (shape, none) = (entry.shape, [Grid::EMPTY; 4]);
        let distinct = shape.distinct_facings();
        let mut flood =
            Self { shape, fits: none, reached: none, turned_into: none, kicked_into: none };
        for_each_facing!(facing => flood.fits[facing] = match facing.checked_sub(distinct) {
            Some(twin) => flood.fits[twin],
            None => flood.fitting(facing, filled),
        });
        if Self::HAS_OPEN_SKY {
            for_each_facing!(facing => flood.reached[facing] = flood.table(facing).between_walls & Self::TOP_ROW);
            flood.slide_and_fall(distinct);
            for_each_facing!(facing => flood.reached[facing] = flood.reached[facing & (distinct - 1)]);
        } else {
            let corner = flood.table(0).corner;
            flood.reached[0] = Grid::EMPTY.with([(entry.x + corner.0, entry.y + corner.1); 4]);
            flood.slide_and_fall(1);
        }
        flood
    }

    #[inline(always)]
    fn fitting(&self, facing: usize, filled: Grid<WORDS>) -> Grid<WORDS> {
        let FacingTable { cells: [a, b, c, d], between_walls, .. } = self.table(facing);
        let blocked = filled.before(a) | filled.before(b) | filled.before(c) | filled.before(d);
        between_walls.without(if Self::HAS_OPEN_SKY { blocked } else { blocked | Self::TOP_ROW })
    }

    #[inline(always)]
    fn rests(&self, facing: usize) -> Grid<WORDS> {
        self.fits[facing].without(self.fits[facing].before(&Self::DOWN))
    }

    #[inline(always)]
    fn has_reached_every_rest(&self) -> bool {
        let (placements, mut missing) = (self.placements(), Grid::EMPTY);
        for_each_facing!(facing => if facing < self.shape.distinct_facings() {
            missing = missing | self.rests(facing).without(placements[facing]);
        });
        missing.is_empty()
    }

    /// The first `facings` share one loop, which mispredicts less than a loop for each.
    #[inline(always)]
    fn slide_and_fall(&mut self, facings: usize) {
        loop {
            let mut found = Grid::EMPTY;
            for_each_facing!(facing => if facing < facings {
                let fallen = self.reached[facing].fallen_through(self.fits[facing]);
                let beside = fallen.before(&Self::LEFT) | fallen.before(&Self::RIGHT);
                self.reached[facing] = fallen | beside & self.fits[facing];
                found = found | self.reached[facing].without(fallen);
            });
            if found.is_empty() {
                return;
            }
        }
    }

    #[inline(always)]
    fn turn(&mut self, from: usize, sources: Grid<WORDS>, turns: Turns) {
        if sources.is_empty() {
            return;
        }
        let table = self.table(from);
        let to = |turn: Turn| (from + turn as usize) % 4;
        if turns == Turns::Pivot {
            return self.try_tests(sources, to(Turn::Anticlockwise), &table.pivot);
        }
        let quarters =
            if turns == Turns::Even { &table.even_quarter_turns } else { &table.quarter_turns };
        self.try_tests(sources, to(Turn::Clockwise), &quarters[0]);
        self.try_tests(sources, to(Turn::Anticlockwise), &quarters[1]);
        if turns != Turns::Quarter {
            self.try_tests(sources, to(Turn::Half), &table.half_turn);
        }
    }

    /// Each test takes the sources that fit there, and leaves the others to the next.
    #[inline(always)]
    fn try_tests<const TESTS: usize>(
        &mut self,
        mut sources: Grid<WORDS>,
        to: usize,
        tests: &[Test<WORDS>; TESTS],
    ) {
        let (mut landed, mut landed_last) = (Grid::EMPTY, Grid::EMPTY);
        for Test { step, leaves_upwards } in tests {
            let fitting = self.fits[to].before(step);
            landed_last = (sources & fitting).after(step);
            landed = landed | landed_last;
            sources = sources.without(fitting | *leaves_upwards);
        }
        self.reached[to] = self.reached[to] | landed;
        self.turned_into[to] = self.turned_into[to] | landed;
        let is_quarter_turn = TESTS == LAST_KICK + 1;
        if is_quarter_turn {
            self.kicked_into[to] = self.kicked_into[to] | landed_last;
        }
    }
}
