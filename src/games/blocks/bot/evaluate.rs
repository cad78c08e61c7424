//! How good a move and a board are. A line of attack is worth about a hundred.

use crate::games::blocks::board::{Board, WIDTH, height_of};
use crate::games::blocks::piece::{Facing, Piece, Shape};
use crate::games::blocks::rotation::Spin;
use crate::games::blocks::rules::Rules;
use crate::games::blocks::scoring::Clear;

const ATTACK_LINE: i32 = 100;
/// For a clear that is neither a quad nor a spin, by its lines.
const PLAIN_CLEAR: [i32; 5] = [0, -170, -220, -260, 0];
const WEAK_SPIN: i32 = -120;
const WASTED_T: i32 = -150;
const BACK_TO_BACK: i32 = 120;
const T_IN_HOLD: i32 = 40;
/// For a slot that a T could spin into, by the lines that it would clear.
const T_SLOT: [i32; 3] = [60, 150, 330];
const HOLE: i32 = -110;
const ROW_WITH_HOLES: i32 = -130;
const CELL_OVER_HOLE: i32 = -18;
const DEEPEST_COVER: i32 = 6;
const ROW_TRANSITION: i32 = -12;
const BUMP: i32 = -14;
const BUMP_SQUARED: i32 = -4;
const WELL_ROW: i32 = 40;
const DEEPEST_WELL: u32 = 5;
/// For each row that the stack, with its pending garbage, stands above these heights.
const ROW_ABOVE: [(i32, i32); 4] = [(0, -15), (10, -70), (14, -250), (18, -2000)];

/// What matters beside the board.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) plays_spins: bool,
    pub(super) holds_t: bool,
    pub(super) back_to_back: bool,
    pub(super) pending_lines: u8,
}

pub(super) fn reward(rules: &Rules, shape: Shape, clear: Clear, attack: u8) -> i32 {
    let attack = ATTACK_LINE * i32::from(attack);
    if !rules.rewards_style() {
        return if rules.has_bonuses { 0 } else { attack };
    }
    let wasted_t = if shape == Shape::T { WASTED_T } else { 0 };
    attack
        + match (clear.spin, clear.lines) {
            (Spin::None, lines) | (_, lines @ 0) => PLAIN_CLEAR[usize::from(lines)] + wasted_t,
            // Each one charges the surge.
            _ if rules.is_league => 0,
            (Spin::Mini, _) | (_, 1) => WEAK_SPIN,
            (Spin::Full, _) => 0,
        }
}

/// `None` if the value is below `floor`. Most boards show that before all is counted.
pub(super) fn evaluate(board: &Board, outlook: Outlook, floor: i32) -> Option<i32> {
    let mut heights = heights_of(board);
    let top = heights.into_iter().fold(0, i32::max) + i32::from(outlook.pending_lines);
    let mut value: i32 = ROW_ABOVE.iter().map(|&(row, weight)| weight * (top - row).max(0)).sum();
    value +=
        BACK_TO_BACK * i32::from(outlook.back_to_back) + T_IN_HOLD * i32::from(outlook.holds_t);
    // A slot's overhang is no fault if the spin will clear it, so judge the board after the spin.
    let mut board = *board;
    if let Some(slot) = outlook.plays_spins.then(|| t_slot(&board, &heights)).flatten() {
        let (after, lines) = board.after(slot);
        value += T_SLOT[usize::from(lines)];
        if lines == 2 {
            (board, heights) = (after, heights_of(&after));
        }
    }
    // Of what follows, only the well can add to the value.
    let reaches_floor = |value: i32| (value >= floor).then_some(value);
    value += holes(&board, &heights);
    reaches_floor(value + WELL_ROW * DEEPEST_WELL as i32)?;
    value = reaches_floor(value + surface(&board, &heights))?;
    reaches_floor(value + row_transitions(&board))
}

fn heights_of(board: &Board) -> [i32; WIDTH] {
    std::array::from_fn(|x| height_of(board.columns[x]).into())
}

/// A T pointing down that has both lower corners, a roof on one side and open sky on the other.
fn t_slot(board: &Board, heights: &[i32; WIDTH]) -> Option<Piece> {
    (1..WIDTH - 1).find_map(|x| {
        let (open, roofed) =
            if heights[x - 1] < heights[x + 1] { (x - 1, x + 1) } else { (x + 1, x - 1) };
        let y = heights[open];
        (heights[x] < y && board.columns[roofed] >> (y - 1) & 0b111 == 0b101).then_some(Piece {
            shape: Shape::T,
            facing: Facing::South,
            x: x as i8,
            y: y as i8,
        })
    })
}

fn holes(board: &Board, heights: &[i32; WIDTH]) -> i32 {
    let (mut value, mut rows) = (0, 0u64);
    for (column, &height) in board.columns.iter().zip(heights) {
        let holes = !column & ((1 << height) - 1);
        if holes != 0 {
            let cover = height - i32::from(height_of(holes));
            value += HOLE * holes.count_ones() as i32 + CELL_OVER_HOLE * cover.min(DEEPEST_COVER);
            rows |= holes;
        }
    }
    value + ROW_WITH_HOLES * rows.count_ones() as i32
}

/// The lowest column is the well. It is good when rows wait on it, and the rest should be level.
fn surface(board: &Board, heights: &[i32; WIDTH]) -> i32 {
    let well = (0..WIDTH).fold(0, |well, x| if heights[x] <= heights[well] { x } else { well });
    let (mut value, mut waiting_rows) = (0, u64::MAX);
    let mut previous = heights[usize::from(well == 0)];
    for x in (0..WIDTH).filter(|&x| x != well) {
        let bump = (heights[x] - previous).abs();
        value += BUMP * bump + BUMP_SQUARED * bump * bump;
        waiting_rows &= board.columns[x];
        previous = heights[x];
    }
    value + WELL_ROW * (waiting_rows >> heights[well]).trailing_ones().min(DEEPEST_WELL) as i32
}

fn row_transitions(board: &Board) -> i32 {
    let inner = board.columns.windows(2).map(|pair| (pair[0] ^ pair[1]).count_ones() as i32);
    let at_walls = board.columns[0].count_ones() + board.columns[WIDTH - 1].count_ones();
    // A filled cell at a wall saves the transition that an empty row has there.
    ROW_TRANSITION * (inner.sum::<i32>() - at_walls as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;

    #[test]
    fn a_floor_turns_away_only_the_boards_below_it() {
        let mut rng = Rng::new(1, 0);
        let outlook =
            Outlook { plays_spins: true, holds_t: false, back_to_back: false, pending_lines: 0 };
        for _ in 0..2000 {
            let mut board = Board::default();
            board.raise(rng.below(8) as u8, rng.below(WIDTH as u32) as u8);
            for _ in 0..rng.below(12) {
                board.columns[rng.below(WIDTH as u32) as usize] ^= 1 << rng.below(9);
            }
            board.remove_rows(board.full_rows());
            let value = evaluate(&board, outlook, i32::MIN).unwrap();
            assert_eq!(evaluate(&board, outlook, value), Some(value), "{board:?}");
            assert_eq!(evaluate(&board, outlook, value + 1), None, "{board:?}");
        }
    }
}
