//! The search that every bot, hint and review uses. It knows boards and pieces, but no match, so
//! the tuner in `xtask` compiles it too.

mod evaluate;
mod search;
pub(super) mod weights;

pub(super) use search::{Finding, Line, Search};
pub(super) use weights::Weights;

use super::board::Board;
use super::movegen::{Placement, Turns, placements};
use super::piece::Shape;
use super::rotation::Spins;
use super::scoring::{Scoring, Streak};

/// What a player can see.
#[derive(Clone, Debug)]
pub(super) struct Situation {
    pub(super) board: Board,
    pub(super) hold: Option<Shape>,
    /// The piece in play, then the previews.
    pub(super) queue: Vec<Shape>,
    /// The shapes that can come after those.
    pub(super) bag: Vec<Shape>,
    pub(super) streak: Streak,
    /// Lines of garbage that wait or are on their way.
    pub(super) incoming: u8,
    /// The lowest stack among the rivals, with its garbage.
    pub(super) rival_rows: u8,
    pub(super) style: Style,
}

/// The rules, as far as they matter to a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) scoring: Scoring,
    pub(super) turns: Turns,
    pub(super) spins: Spins,
    pub(super) has_hold: bool,
}

/// How far a search goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    /// How many pieces it looks at. One more than are known is a guess at the bag.
    pub(super) depth: usize,
    /// How many positions it keeps after each.
    pub(super) width: usize,
    /// Otherwise it stops once all that it keeps begin with the same move.
    pub(super) needs_value: bool,
}

impl Style {
    /// Replaces `found` with the places that a new piece can reach.
    #[inline]
    fn placements(self, board: &Board, shape: Shape, found: &mut Vec<Placement>) {
        placements(board, shape, self.turns, found);
        if self.spins != Spins::OfT {
            // Only a turn leads to a place that the piece cannot leave.
            found.iter_mut().for_each(|it| it.spin = self.spins.judge(board, it.piece, it.spin));
        }
    }
}

impl Situation {
    /// Of the piece in play and of the one that hold would bring, with no gravity in the way.
    pub(super) fn moves(&self) -> Vec<Placement> {
        let (mut all, mut found, in_play) = (Vec::new(), Vec::new(), self.queue.first().copied());
        let other = self
            .hold
            .or(self.queue.get(1).copied())
            .filter(|&it| self.style.has_hold && Some(it) != in_play);
        for shape in in_play.into_iter().chain(other) {
            self.style.placements(&self.board, shape, &mut found);
            all.append(&mut found);
        }
        all
    }

    /// Makes one of `moves`, and gives its attack.
    pub(super) fn play(&mut self, Placement { piece, spin }: Placement) -> u32 {
        let in_play = self.queue.remove(0);
        if in_play != piece.shape && self.hold.replace(in_play).is_none() {
            self.queue.remove(0);
        }
        let (before, (board, lines)) = (self.streak, self.board.after(piece));
        let clear =
            self.streak.lock(lines, spin, lines > 0 && board.height() == 0, self.style.scoring);
        self.board = board;
        self.style.scoring.attack(before, clear, false, 0).iter().sum()
    }

    /// A new preview, which comes out of the bag.
    pub(super) fn reveal(&mut self, shape: Shape) {
        self.queue.push(shape);
        self.bag.retain(|&left| left != shape);
        if self.bag.is_empty() {
            self.bag = Shape::ALL.into();
        }
    }
}
