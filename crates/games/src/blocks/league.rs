//! The league's own arithmetic: its attack, its gravity and where its pieces enter.

use super::board::Board;
use super::piece::{Piece, Shape};
use super::rotation::Spin;
use super::scoring::{Clear, Streak};

/// One row, in the unit of `gravity`.
pub(super) const ROW: u32 = 120_000;
/// A piece enters this far on its way to the next row.
pub(super) const FIRST_FALL: u32 = ROW / 100 * 96;
/// A soft drop multiplies at least this.
pub(super) const LEAST_SOFT_GRAVITY: u32 = ROW / 20;
pub(super) const OPENER_PIECES: u32 = 14;
/// A chain this long is charged, and breaking it lets a surge go.
pub(super) const SURGE_CHAIN: u16 = 5;
const WHOLE_MARGIN: u64 = 7500;
const MARGIN_FRAME: u32 = 10_800;
const GRAVITY_FRAME: u32 = 7200;
/// 1000 ln(1 + 1.25c), rounded down, for each combo c from 2. A longer one is worth the last.
const LOG: [u16; 64] = [
    0, 0, 1252, 1558, 1791, 1981, 2140, 2277, 2397, 2505, 2602, 2691, 2772, 2847, 2917, 2983, 3044,
    3102, 3157, 3208, 3258, 3305, 3349, 3392, 3433, 3473, 3511, 3548, 3583, 3617, 3650, 3682, 3713,
    3743, 3772, 3801, 3828, 3855, 3881, 3907, 3931, 3956, 3979, 4002, 4025, 4047, 4069, 4090, 4110,
    4131, 4151, 4170, 4189, 4208, 4226, 4244, 4262, 4280, 4297, 4314, 4330, 4347, 4363, 4378,
];

pub(super) fn gravity(frames_played: u32) -> u32 {
    2400 + 7 * frames_played.saturating_sub(GRAVITY_FRAME)
}

/// A surge's three parts, the main part and the all clear's. `digs` if a garbage row went.
pub(super) fn attack(before: Streak, clear: Clear, digs: bool, frames_played: u32) -> [u32; 5] {
    if clear.lines == 0 {
        return [0; 5];
    }
    let margin = WHOLE_MARGIN + u64::from(frames_played.saturating_sub(MARGIN_FRAME));
    let grown = |lines: u64, per: u64| (lines * margin / (per * WHOLE_MARGIN)) as u32;
    let is_special = clear.lines == 4 || clear.spin != Spin::None;
    let surges = !is_special && !clear.is_perfect && before.chain >= SURGE_CHAIN;
    let surge = if surges { grown(u64::from(before.chain) - 1, 1) } else { 0 };
    let third = (surge + 1) / 3;
    let main = match clear.base_attack() + u8::from(clear.is_back_to_back) {
        0 => grown(LOG[usize::from(clear.combo).min(LOG.len() - 1)].into(), 1000),
        strength => grown(u64::from(strength) * (4 + u64::from(clear.combo)), 4),
    };
    let all_clear = grown(5 * u64::from(clear.is_perfect), 1);
    [third, third, surge - 2 * third, main + u32::from(is_special && digs), all_clear]
}

/// After a clear, a piece that would overlap rises until it fits.
pub(super) fn enter(board: &Board, shape: Shape, follows_clear: bool) -> Option<Piece> {
    let most = if follows_clear { board.height() as i8 } else { 0 };
    (0..=most).map(|rows| Piece::entering(shape).moved((0, 1 + rows))).find(|&it| board.fits(it))
}
