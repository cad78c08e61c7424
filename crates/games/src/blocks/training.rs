//! What the training modes add to a seat: a goal, cheese, and garbage by the clock.

use super::board::WIDTH;
use super::player::Player;
use super::rules::{Mode, Rules};

/// Cheese is filled up to this many rows.
const CHEESE_ROWS: u32 = 10;

impl Player {
    /// How much of the mode's goal is done, and how much there is.
    pub(super) fn progress(&self, rules: &Rules) -> Option<(u32, u32)> {
        let done = match rules.mode {
            Mode::Sprint => self.tally.lines,
            Mode::Cheese => self.tally.garbage_cleared,
            Mode::Finesse => self.tally.pieces,
            _ => return None,
        };
        Some((done, rules.goal.into()))
    }

    pub(super) fn has_reached_goal(&self, rules: &Rules) -> bool {
        self.progress(rules).is_some_and(|(done, whole)| done >= whole)
    }

    /// Returns how many rows rose. A combo is left to run for as long as there is a row to dig.
    pub(super) fn refill_cheese(&mut self, rules: &Rules) -> u8 {
        let present = self.field.garbage_rows().count_ones();
        let left = u32::from(rules.goal).saturating_sub(self.tally.garbage_cleared);
        let is_due = rules.mode == Mode::Cheese && (self.streak.clears == 0 || present == 0);
        let rows = if is_due { left.min(CHEESE_ROWS).saturating_sub(present) } else { 0 };
        (0..rows).for_each(|_| self.raise_row());
        rows as u8
    }

    /// Its hole is never under the last one. The piece in play rides up if it has to.
    pub(super) fn raise_row(&mut self) {
        self.last_hole =
            (self.last_hole + 1 + self.hole_rng.below(WIDTH as u32 - 1) as u8) % WIDTH as u8;
        self.field.raise(1, self.last_hole);
        self.tally.received += 1;
        if let Some(falling) = self.falling.as_mut().filter(|it| !self.field.board.fits(it.piece)) {
            falling.piece = falling.piece.moved((0, 1));
        }
    }
}
