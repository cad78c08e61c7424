//! The piece in play: gravity and the lock delay.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::piece::Piece;
use super::rotation::Spin;
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    /// What it would score as, if its last successful action was a turn.
    pub(super) spin: Spin,
    /// Progress towards the next row, in parts of `Rules::row`.
    pub(super) fall: u32,
    /// Frames on the ground since the last reset.
    pub(super) ground_frames: u8,
    pub(super) resets: u8,
    lowest_row: i8,
    /// It has touched down since it reached `lowest_row`, so moves count as resets.
    has_landed: bool,
}

impl Falling {
    pub(super) fn new(piece: Piece) -> Self {
        Self {
            piece,
            spin: Spin::None,
            fall: 0,
            ground_frames: 0,
            resets: 0,
            lowest_row: piece.lowest_row(),
            has_landed: false,
        }
    }

    /// A shift or a turn succeeded.
    pub(super) fn steer(&mut self, piece: Piece, spin: Spin, rules: &Rules) {
        if (self.has_landed || rules.is_league) && self.resets < rules.lock_resets {
            self.resets += 1;
            self.ground_frames = 0;
        }
        self.go_to(piece, spin, rules);
    }

    /// Moves down by up to `rows`, and returns how far it went.
    pub(super) fn descend(&mut self, board: &Board, rows: i8, rules: &Rules) -> u8 {
        let rows = rows.min(board.drop_distance(self.piece));
        if rows > 0 {
            self.go_to(self.piece.moved((0, -rows)), Spin::None, rules);
        }
        rows as u8
    }

    /// Passes a frame at `speed`. Returns how many rows it fell, and whether it must lock.
    pub(super) fn fall(&mut self, board: &Board, speed: u32, rules: &Rules) -> (u8, bool) {
        self.fall += speed;
        let due = (self.fall / rules.row()).try_into().unwrap_or(i8::MAX);
        self.fall %= rules.row();
        let rows = if due > 0 { self.descend(board, due, rules) } else { 0 };
        if board.fits(self.piece.moved((0, -1))) {
            return (rows, false);
        }
        (self.fall, self.has_landed) = (0, true);
        self.ground_frames += 1;
        let is_spent = rules.is_league && self.resets >= rules.lock_resets;
        (rows, is_spent || self.ground_frames >= rules.lock_frames)
    }

    pub(super) fn go_to(&mut self, piece: Piece, spin: Spin, rules: &Rules) {
        if piece.lowest_row() < self.lowest_row {
            let ground_frames = if rules.is_league { self.ground_frames } else { 0 };
            *self = Self { fall: self.fall, ground_frames, ..Self::new(piece) };
        }
        (self.piece, self.spin) = (piece, spin);
    }
}
