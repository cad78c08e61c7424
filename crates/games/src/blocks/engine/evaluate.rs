//! How good a move and a board are. All is inlined into the search, which is compiled for each processor.

use std::num::Wrapping;

use super::weights::{Term, Weights};
use crate::blocks::board::{Board, WIDTH, height_of};
use crate::blocks::piece::{Facing, Piece, Shape};
use crate::blocks::rotation::Spin;
use crate::blocks::scoring::{Clear, Streak};

const DEEPEST_COVER: u32 = 6;
const DEEPEST_WELL: u32 = 5;
const SHAFT_DEPTH: u32 = 3;

type Heights = [u32; WIDTH];

/// What matters beside the board.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) spare: Option<Shape>,
    pub(super) streak: Streak,
    pub(super) incoming: u8,
    /// Pieces, if there is no T at hand.
    pub(super) wait_for_t: u8,
}

/// No sum comes near the limit, and a check on each addition would take a third of the time.
struct Sum<'a>(&'a Weights, Wrapping<i32>);

impl Sum<'_> {
    #[inline(always)]
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        self.1 += self.0[term].wrapping_mul(count.into() as i32);
    }
}

/// Besides its attack.
#[inline(always)]
pub(super) fn reward(weights: &Weights, shape: Shape, clear: Clear) -> i32 {
    let mut sum = Sum(weights, Wrapping(0));
    let kinds = match clear.spin {
        Spin::None => [Term::Single, Term::Double, Term::Triple, Term::Quad],
        Spin::Mini => [Term::MiniSpin; 4],
        Spin::Full => [Term::SpinSingle, Term::SpinDouble, Term::SpinTriple, Term::SpinTriple],
    };
    if let Some(kind) = clear.lines.checked_sub(1) {
        sum.add(kinds[usize::from(kind)], true);
        sum.add(Term::PerfectClear, clear.is_perfect);
    }
    sum.add(Term::WastedT, shape == Shape::T && (clear.spin == Spin::None || clear.lines == 0));
    sum.add(Term::WastedI, shape == Shape::I && clear.lines < 4);
    sum.1.0
}

#[inline(always)]
pub(super) fn evaluate(weights: &Weights, mut board: Board, outlook: Outlook) -> i32 {
    let (mut sum, mut heights) = (Sum(weights, Wrapping(0)), heights_of(&board));
    let highest = |columns: &[u32]| {
        columns.iter().fold(0, |top, &it| it.max(top)).wrapping_add(outlook.incoming.into())
    };
    let (top, middle) = (highest(&heights), highest(&heights[3..7]));
    sum.add(Term::Row, top);
    sum.add(Term::RowAbove6, top.saturating_sub(6));
    sum.add(Term::RowAbove10, top.saturating_sub(10));
    sum.add(Term::RowAbove14, top.saturating_sub(14));
    sum.add(Term::RowAbove18, top.saturating_sub(18));
    sum.add(Term::MiddleAbove8, middle.saturating_sub(8));
    sum.add(Term::BackToBack, outlook.streak.back_to_back);
    sum.add(Term::Combo, outlook.streak.clears);
    sum.add(Term::TInHold, outlook.spare == Some(Shape::T));
    sum.add(Term::IInHold, outlook.spare == Some(Shape::I));
    // A slot's overhang is no fault if the spin will clear it, so the rest is judged after the spin.
    if let Some((slot, terms)) = slot(weights, &board, &heights) {
        let (after, lines) = board.after(slot);
        sum.add(terms[usize::from(lines)], true);
        sum.add(
            Term::WaitForT,
            if outlook.spare == Some(Shape::T) { 0 } else { outlook.wait_for_t },
        );
        if lines >= 2 {
            (board, heights) = (after, heights_of(&after));
        }
    }
    holes(&mut sum, &board, &heights);
    surface(&mut sum, &board, &heights);
    sum.1.0
}

#[inline(always)]
fn heights_of(board: &Board) -> Heights {
    let mut heights = [0; WIDTH];
    for (height, &column) in heights.iter_mut().zip(&board.columns) {
        *height = height_of(column).into();
    }
    heights
}

/// The first that the weights care for, with its terms by the lines that it clears.
#[inline(always)]
fn slot(weights: &Weights, board: &Board, heights: &Heights) -> Option<(Piece, [Term; 4])> {
    let t = |facing, x: usize, y: u32| Piece { shape: Shape::T, facing, x: x as i8, y: y as i8 };
    // Three rows of a column, from the one below `y`.
    let rows = |x: usize, y: u32| (board.columns[x] << 1).wrapping_shr(y) & 0b111;
    let roofs = board.columns.iter().fold(0, |any, column| any | !column & column >> 1);
    if roofs == 0 || weights[Term::SlotOfTwo] == 0 {
        return None;
    }
    for x in 1..WIDTH - 1 {
        // Pointing down, with both lower corners, a roof on one side and open sky on the other.
        let (open, roofed) =
            if heights[x - 1] < heights[x + 1] { (x - 1, x + 1) } else { (x + 1, x - 1) };
        if heights[x] < heights[open] && rows(roofed, heights[open]) == 0b101 {
            return Some((
                t(Facing::South, x, heights[open]),
                [Term::Slot, Term::SlotOfOne, Term::SlotOfTwo, Term::SlotOfTwo],
            ));
        }
    }
    if weights[Term::KickSlotOfThree] == 0 {
        return None;
    }
    // Upright under a roof, with its nub under the ledge that it comes in over.
    for ledge in 1..WIDTH - 1 {
        let y = heights[ledge].wrapping_sub(2);
        if heights[ledge] < 3 || rows(ledge, y) != 0b101 {
            continue;
        }
        for (x, way_in, facing) in
            [(ledge + 1, ledge - 1, Facing::West), (ledge - 1, ledge + 1, Facing::East)]
        {
            let is_backed = x == 0 || x == WIDTH - 1 || rows(2 * x - ledge, y) == 0b111;
            if board.columns[x] >> (y - 1) & 0b11111 == 0b10000
                && heights[way_in] <= y + 2
                && is_backed
            {
                return Some((
                    t(facing, x, y),
                    [Term::KickSlot, Term::KickSlot, Term::KickSlotOfTwo, Term::KickSlotOfThree],
                ));
            }
        }
    }
    None
}

#[inline(always)]
fn holes(sum: &mut Sum<'_>, board: &Board, heights: &Heights) {
    let below = |height: u32| 1u64.wrapping_shl(height).wrapping_sub(1);
    let [mut holes, mut roofs, mut tucks, mut cover] = [Wrapping(0u32); 4];
    let mut rows = 0;
    for x in 0..WIDTH {
        let empty = !board.columns[x] & below(heights[x]);
        let beside = |x: usize| heights.get(x).copied().unwrap_or(u64::BITS - 1);
        holes += empty.count_ones();
        roofs += (empty & board.columns[x] >> 1).count_ones();
        tucks += empty.wrapping_shr(beside(x.wrapping_sub(1)).min(beside(x + 1))).count_ones();
        cover += heights[x].wrapping_sub(height_of(empty).into()).min(DEEPEST_COVER)
            * u32::from(empty != 0);
        rows |= empty;
    }
    let top_hole = if rows == 0 { u64::BITS } else { height_of(rows).into() };
    sum.add(Term::Hole, holes.0);
    sum.add(Term::Roof, roofs.0);
    sum.add(Term::Tuck, tucks.0);
    sum.add(Term::CellOverHole, cover.0);
    sum.add(Term::RowWithHoles, rows.count_ones());
    sum.add(
        Term::CellOverTopHole,
        heights.iter().fold(0, |cells: u32, it| cells.wrapping_add(it.saturating_sub(top_hole))),
    );
}

/// The lowest column is the well. It is good when rows wait on it, and the rest should be level.
#[inline(always)]
fn surface(sum: &mut Sum<'_>, board: &Board, heights: &Heights) {
    // The rightmost of the lowest, as one comparison.
    let lowest =
        (0..WIDTH).fold(u32::MAX, |least, x| least.min(heights[x] << 4 | (WIDTH - 1 - x) as u32));
    let well = (WIDTH - 1).saturating_sub(lowest as usize % 16);
    let [mut bumps, mut squares, mut shafts, mut cells, mut transitions] = [Wrapping(0u32); 5];
    let (mut waiting_rows, mut previous) = (u64::MAX, heights[usize::from(well == 0)]);
    for x in 0..WIDTH {
        let height = if x == well { previous } else { heights[x] };
        let (bump, beside) =
            (height.abs_diff(previous), |x: usize| heights.get(x).copied().unwrap_or(u32::MAX));
        bumps += bump;
        squares += bump.wrapping_mul(bump);
        shafts += u32::from(
            (x != well)
                & (beside(x.wrapping_sub(1)).min(beside(x + 1))
                    >= height.wrapping_add(SHAFT_DEPTH)),
        );
        cells += heights[x];
        waiting_rows &= if x == well { u64::MAX } else { board.columns[x] };
        transitions += (board.columns[x] ^ board.columns[(x + 1).min(WIDTH - 1)]).count_ones();
        previous = height;
    }
    // A filled cell at a wall saves the transition that an empty row has there.
    transitions -= board.columns[0].count_ones() + board.columns[WIDTH - 1].count_ones();
    sum.add(Term::RowTransition, transitions.0);
    sum.add(Term::Bump, bumps.0);
    sum.add(Term::BumpSquared, squares.0);
    sum.add(Term::Shaft, shafts.0);
    sum.add(Term::Cell, cells.0);
    sum.add(
        Term::WellRow,
        waiting_rows.wrapping_shr(lowest >> 4).trailing_ones().min(DEEPEST_WELL),
    );
    sum.add(Term::WellFromWall, well.min(WIDTH - 1 - well).min(3) as u32);
}
