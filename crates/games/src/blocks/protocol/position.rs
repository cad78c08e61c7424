//! What the front end knows of a bot's seat.

use tbp::data::{self, Move};
use tbp::frontend_msg::Start;
use tbp::randomizer::SevenBag;

use super::terms::{ROWS, placement};
use crate::blocks::board::WIDTH;
use crate::blocks::field::{Cell, Field};
use crate::blocks::game::Blocks;
use crate::blocks::movegen::{Placement, placements};
use crate::blocks::piece::Shape;
use crate::blocks::rules::Rules;
use crate::blocks::scoring::Streak;

/// All that a bot is told about its seat.
pub(super) struct Position {
    rules: Rules,
    field: Field,
    hold: Option<Shape>,
    /// The piece in play, then the previews.
    queue: Vec<Shape>,
    streak: Streak,
    /// The shapes that can come after the queue.
    bag: Vec<Shape>,
}

impl Position {
    pub(super) fn of(game: &Blocks, seat: u8) -> Option<Self> {
        let player = game.player(seat);
        let queue = [&[player.falling?.piece.shape], game.previews(seat)].concat();
        let bag = player.dealer.next_draws(&game.rules);
        Some(Self {
            rules: game.rules,
            field: player.field,
            hold: player.hold,
            queue,
            streak: player.streak,
            bag,
        })
    }

    pub(super) fn start(&self) -> Start {
        let letter = |cell| if let Cell::Piece(shape) = cell { shape.letter() } else { 'G' };
        let row = |y| (0..WIDTH as i8).map(|x| self.field.cell((x, y)).map(letter)).collect();
        let mut start = Start::new(
            self.hold.map(|shape| data::Piece::from(shape).into()),
            self.queue.iter().map(|&shape| data::Piece::from(shape).into()).collect(),
            self.streak.clears.into(),
            self.streak.back_to_back,
            (0..ROWS).map(row).collect(),
        );
        start.randomizer =
            SevenBag::new(self.bag.iter().map(|&shape| shape.into()).collect()).into();
        start
    }

    /// The move in the game's terms, if a piece at hand can get there.
    pub(super) fn allows(&self, suggested: &Move) -> Option<Placement> {
        let wish = placement(suggested)?;
        let (board, shape, cells) =
            (&self.field.board, wish.piece.shape, wish.piece.with_first_facing());
        let mut reachable = Vec::new();
        if [self.queue[0], self.hold.unwrap_or(self.queue[1])].contains(&shape) {
            placements(board, shape, self.rules.rotation.into(), &mut reachable);
        }
        // A bot that knows only T-spins gets the others all the same.
        let spin = self.rules.spins.judge(board, wish.piece, wish.spin);
        reachable.iter().any(|at| at.piece == cells).then_some(Placement { spin, ..wish })
    }

    /// If `played` alone led from here to `next`, the pieces that have come into view.
    pub(super) fn revealed<'a>(&self, played: Placement, next: &'a Self) -> Option<&'a [Shape]> {
        let (hold, used) = match self.queue[0] {
            in_play if in_play == played.piece.shape => (self.hold, 1),
            in_play => (Some(in_play), if self.hold.is_some() { 1 } else { 2 }),
        };
        let (board, lines) = self.field.board.after(played.piece);
        let mut streak = self.streak;
        streak.lock(lines, played.spin, lines > 0 && board.height() == 0, self.rules.scoring());
        let follows = (board, hold, streak) == (next.field.board, next.hold, next.streak);
        next.queue.strip_prefix(&self.queue[used..]).filter(|_| follows)
    }
}
