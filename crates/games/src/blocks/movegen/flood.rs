//! Everywhere that one piece can get to, found for all positions at once.

use super::Turns;
use super::grid::{Grid, Step};
use super::tables::{FacingTable, Test};
use super::word::Word;
use crate::blocks::board::WIDTH;
use crate::blocks::piece::{Piece, Shape};
use crate::blocks::rotation::{LAST_KICK, Turn};

/// A loop that is written out, so that each pass reads constants from the tables.
macro_rules! unrolled {
    ($index:ident in [$($value:literal)*] => $body:expr) => {{
        $({
            let $index: usize = $value;
            $body;
        })*
    }};
}

macro_rules! for_each_facing {
    ($facing:ident => $body:expr) => {
        unrolled!($facing in [0 1 2 3] => $body)
    };
}

/// On a grid of no more rows than this, a piece can pass above the stack to any column and facing.
const OPEN_SKY_ROWS: i8 = 16;

/// Each array has a set of positions for each facing.
pub(super) struct Flood<const WORDS: usize, W = u64> {
    shape: Shape,
    none: Grid<WORDS, W>,
    fits: [Grid<WORDS, W>; 4],
    reached: [Grid<WORDS, W>; 4],
    /// Reached by a turn, and by the last kick of a quarter turn.
    pub(super) turned_into: [Grid<WORDS, W>; 4],
    pub(super) kicked_into: [Grid<WORDS, W>; 4],
}

impl<const WORDS: usize, W: Word> Flood<WORDS, W> {
    const ROWS: i8 = Grid::<WORDS>::ROWS;
    const HAS_OPEN_SKY: bool = Self::ROWS <= OPEN_SKY_ROWS;
    const TOP_ROW: Grid<WORDS> = Grid::area(0..WIDTH as i8, Self::ROWS - 1..Self::ROWS);
    const LEFT: Step<WORDS> = Step::by((-1, 0));
    const RIGHT: Step<WORDS> = Step::by((1, 0));
    const DOWN: Step<WORDS> = Step::by((0, -1));

    /// `entry` is where the piece starts, which matters only without open sky. Unless it
    /// `finds_spins`, the flood stops as soon as every resting place has been reached.
    #[inline(always)]
    pub(super) fn run(
        filled: Grid<WORDS, W>,
        entry: Piece,
        turns: Turns,
        finds_spins: bool,
    ) -> Self {
        let shape = entry.shape;
        let mut flood = Self::fitted(filled, shape);
        if Self::HAS_OPEN_SKY {
            flood.enter_from_above();
        } else {
            let corner = flood.table(0).corner;
            flood.reached[0] =
                filled.like(Grid::EMPTY.with((entry.x + corner.0, entry.y + corner.1)));
            flood.slide_and_fall(1);
        }
        let mut turned = [flood.none; 4];
        while shape != Shape::O && (finds_spins || !flood.has_reached_every_rest()) {
            let before = flood.reached;
            for_each_facing!(facing => {
                let sources = before[facing].without(turned[facing]);
                if !sources.is_empty() {
                    flood.turn(facing, sources, turns);
                }
            });
            turned = before;
            if !flood.has_grown_since(before) {
                break;
            }
            flood.slide_and_fall(4);
        }
        flood
    }

    #[inline(always)]
    pub(super) fn count(&self) -> W {
        let [a, b, c, d] = self.placements();
        a.len().wrapping_add(b.len()).wrapping_add(c.len()).wrapping_add(d.len())
    }

    /// Where the piece can lock. Cells that several facings share count under the first of them.
    #[inline(always)]
    pub(super) fn placements(&self) -> [Grid<WORDS, W>; 4] {
        let distinct = self.shape.distinct_facings();
        let mut placements = [self.none; 4];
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

    /// With nothing reached yet.
    #[inline(always)]
    fn fitted(filled: Grid<WORDS, W>, shape: Shape) -> Self {
        let none = filled.like(Grid::EMPTY);
        let sets = [none; 4];
        let mut flood =
            Self { shape, none, fits: sets, reached: sets, turned_into: sets, kicked_into: sets };
        for_each_facing!(facing => flood.fits[facing] = match facing.checked_sub(shape.distinct_facings()) {
            Some(twin) => flood.fits[twin],
            None => flood.fitting(facing, filled),
        });
        flood
    }

    /// Until it turns near the stack, a piece goes where its twin facing does.
    #[inline(always)]
    fn enter_from_above(&mut self) {
        let distinct = self.shape.distinct_facings();
        for_each_facing!(facing => self.reached[facing] = self.none.like(self.table(facing).between_walls & Self::TOP_ROW));
        self.slide_and_fall(distinct);
        for_each_facing!(facing => self.reached[facing] = self.reached[facing & (distinct - 1)]);
    }

    #[inline(always)]
    fn has_grown_since(&self, before: [Grid<WORDS, W>; 4]) -> bool {
        let mut found = self.none;
        for_each_facing!(facing => found = found | self.reached[facing].without(before[facing]));
        !found.is_empty()
    }

    #[inline(always)]
    fn fitting(&self, facing: usize, filled: Grid<WORDS, W>) -> Grid<WORDS, W> {
        let FacingTable { cells: [a, b, c, d], between_walls, .. } = self.table(facing);
        let blocked = filled.before(a) | filled.before(b) | filled.before(c) | filled.before(d);
        let inside =
            if Self::HAS_OPEN_SKY { *between_walls } else { between_walls.without(Self::TOP_ROW) };
        filled.like(inside).without(blocked)
    }

    #[inline(always)]
    fn rests(&self, facing: usize) -> Grid<WORDS, W> {
        self.fits[facing].without(self.fits[facing].before(&Self::DOWN))
    }

    #[inline(always)]
    fn has_reached_every_rest(&self) -> bool {
        let (placements, mut missing) = (self.placements(), self.none);
        for_each_facing!(facing => if facing < self.shape.distinct_facings() {
            missing = missing | self.rests(facing).without(placements[facing]);
        });
        missing.is_empty()
    }

    /// The first `facings` share one loop, which mispredicts less than a loop for each.
    #[inline(always)]
    fn slide_and_fall(&mut self, facings: usize) {
        while self.fall_and_slide(facings) {}
    }

    /// All the way down, and then a column to each side. True if the slide has found a position.
    #[inline(always)]
    fn fall_and_slide(&mut self, facings: usize) -> bool {
        let mut found = self.none;
        for_each_facing!(facing => if facing < facings {
            let fallen = self.reached[facing].fallen_through(self.fits[facing]);
            let beside = fallen.before(&Self::LEFT) | fallen.before(&Self::RIGHT);
            self.reached[facing] = fallen | beside & self.fits[facing];
            found = found | self.reached[facing].without(fallen);
        });
        !found.is_empty()
    }

    #[inline(always)]
    fn turn(&mut self, from: usize, sources: Grid<WORDS, W>, turns: Turns) {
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
    #[allow(unused_assignments, reason = "the last test leaves sources to nobody")]
    fn try_tests<const TESTS: usize>(
        &mut self,
        mut sources: Grid<WORDS, W>,
        to: usize,
        tests: &[Test<WORDS>; TESTS],
    ) {
        let (mut landed, mut landed_last) = (self.none, self.none);
        unrolled!(test in [0 1 2 3 4 5] => if let Some(Test { step, leaves_upwards }) = tests.get(test) {
            let fitting = self.fits[to].before(step);
            landed_last = (sources & fitting).after(step);
            landed = landed | landed_last;
            sources = sources.without(fitting | fitting.like(*leaves_upwards));
        });
        self.reached[to] = self.reached[to] | landed;
        self.turned_into[to] = self.turned_into[to] | landed;
        let is_quarter_turn = TESTS == LAST_KICK + 1;
        if is_quarter_turn {
            self.kicked_into[to] = self.kicked_into[to] | landed_last;
        }
    }
}
