//! Holds a move against the best that the bot finds with what the player could see.

use tandem_core::catalogue::coach::{Lapse, Rating, Study};
use tandem_core::diagram::Placed;

use super::sight::{situation, within_reach};
use crate::blocks::board::Board;
use crate::blocks::engine::weights::{LINE, Weights};
use crate::blocks::engine::{Beam, Finding, Line, Search};
use crate::blocks::game::Blocks;
use crate::blocks::hands::steering;
use crate::blocks::movegen::Placement;
use crate::blocks::position;

const POSITIONS_A_STEP: usize = 24;
const BEAM: Beam = Beam { depth: 6, width: 100, needs_value: true };
/// All of it follows the one move that was played, so it can be narrower.
const PLAYED_BEAM: Beam = Beam { width: 50, ..BEAM };
/// Losses, in hundredths of a line.
const INACCURACY: u32 = 75;
const MISTAKE: u32 = 250;
const BLUNDER: u32 = 400;
/// What a move costs that tops out where another does not. No loss counts for more.
const FATAL: u32 = 2000;
/// A move that loses this much has half the accuracy.
const HALF_ACCURACY: u32 = 150;
/// A stack, with its pending garbage, is in no danger up to this height.
const CALM_ROWS: u32 = 10;

pub(in crate::blocks) struct Critic {
    board: Board,
    was_calm: bool,
    played: Placement,
    all_moves: Search,
    played_move: Search,
}

fn search_all(game: &Blocks, seat: u8) -> Search {
    let moves = within_reach(game, seat, steering(game, seat).rows_per_move, true);
    search(game, seat, BEAM, moves)
}

/// The expert's weights alone would mark every sound move that is not in its style. It has no eye on
/// the rivals either: few people have one to spare.
fn search(game: &Blocks, seat: u8, beam: Beam, moves: Vec<Placement>) -> Search {
    let [expert, casual] = [true, false].map(|is_expert| game.rules.weights(is_expert));
    let weights = Weights(std::array::from_fn(|term| expert.0[term].midpoint(casual.0[term])));
    Search::new(&situation(game, seat, false), weights, beam, moves.into_iter().map(|it| (it, 0)))
}

pub(in crate::blocks) fn hint(game: &Blocks, seat: u8) -> Vec<Placed> {
    let mut search = search_all(game, seat);
    search.advance(usize::MAX);
    search.best().map_or(Vec::new(), |best| drawn_on(game.player(seat).field.board, best.line))
}

/// Each piece in the rows that `board` has now, as if those that the line clears stayed.
fn drawn_on(mut board: Board, line: Line) -> Vec<Placed> {
    let (mut rows, mut drawn) = (Vec::from_iter(0..i8::MAX), Vec::new());
    for piece in line.into_iter().flatten() {
        let cells = piece.cells().map(|(x, y)| (x, rows[y as usize]));
        drawn.push(Placed { cells, ..position::placed(piece) });
        board.fill(piece);
        let full = board.full_rows();
        board.remove_rows(full);
        (0..u64::BITS as usize)
            .rev()
            .filter(|y| full >> y & 1 != 0)
            .for_each(|y| _ = rows.remove(y));
    }
    drawn
}

impl Critic {
    pub(in crate::blocks) fn new(game: &Blocks, seat: u8, played: Placement) -> Self {
        let player = game.player(seat);
        Self {
            board: player.field.board,
            was_calm: u32::from(player.field.board.height()) + player.pending.lines() <= CALM_ROWS,
            played,
            all_moves: search_all(game, seat),
            played_move: search(game, seat, PLAYED_BEAM, vec![played]),
        }
    }

    fn is_played(&self, Placement { piece, spin }: Placement) -> bool {
        piece.with_first_facing() == self.played.piece.with_first_facing()
            && spin <= self.played.spin
    }

    fn loss(&self, best: Finding) -> u32 {
        match (best.depth_and_value, self.played_move.best().and_then(|it| it.depth_and_value)) {
            _ if self.is_played(best.placement) => 0,
            (best, played) if played >= best => 0,
            (Some(best), Some(played)) if played.0 == best.0 => {
                FATAL.min(((best.1 - played.1) / (LINE / 100)) as u32)
            }
            _ => FATAL,
        }
    }

    fn lapse(&self, best: Placement, loss: u32) -> Option<Lapse> {
        let [could, did] = [best, self.played].map(|it| self.board.after(it.piece).1);
        Some(match loss {
            ..INACCURACY => return None,
            BLUNDER.. => Lapse::Blunder,
            _ if could > 0 && best.spin > self.played.spin => Lapse::MissedSpin,
            _ if could > did && could > 1 => Lapse::MissedClear,
            MISTAKE.. => Lapse::Mistake,
            _ => Lapse::Inaccuracy,
        })
    }
}

impl Study for Critic {
    fn advance(&mut self) -> Option<Rating> {
        if self.all_moves.advance(POSITIONS_A_STEP) {
            return None;
        }
        let best = self.all_moves.best();
        if best.is_some_and(|best| !self.is_played(best.placement))
            && self.played_move.advance(POSITIONS_A_STEP)
        {
            return None;
        }
        let loss = best.map_or(0, |best| self.loss(best));
        Some(Rating {
            loss,
            accuracy: (100 * HALF_ACCURACY / (HALF_ACCURACY + loss)) as u8,
            lapse: best.and_then(|best| self.lapse(best.placement, loss)),
            best: best.map_or(Vec::new(), |best| drawn_on(self.board, best.line)),
            was_calm: self.was_calm,
        })
    }
}
