//! Two sets of weights play piece for piece. As over TBP, neither sees the other or its garbage.

use std::collections::VecDeque;

use super::board::{Board, WIDTH};
use super::engine::{Beam, Search, Situation, Style, Weights};
use super::piece::Shape;
use super::scoring::Streak;
use crate::rng::Rng;

const KNOWN_PIECES: usize = 6;
const GARBAGE_CAP: u32 = 8;

#[derive(Clone, Copy, Default, Debug)]
pub struct Tally {
    pub attack: u32,
    pub top_outs: u32,
}

struct Side {
    situation: Situation,
    pieces: Rng,
    holes: Rng,
    /// The lines of each attack, and its hole.
    pending: VecDeque<(u32, u8)>,
    tally: Tally,
}

impl Side {
    fn new(style: Style, seed: u64, seat: u64) -> Self {
        let (board, streak, bag) = (Board::default(), Streak::default(), Shape::ALL.into());
        let situation = Situation {
            board,
            hold: None,
            queue: Vec::new(),
            bag,
            streak,
            incoming: 0,
            rival_rows: 0,
            style,
        };
        Self {
            situation,
            pieces: Rng::new(seed, seat),
            holes: Rng::new(seed, 2 + seat),
            pending: VecDeque::new(),
            tally: Tally::default(),
        }
    }

    /// Places a piece, and gives the lines that it sends. After a top-out it starts afresh.
    fn play(&mut self, weights: Weights, beam: Beam) -> u32 {
        let it = &mut self.situation;
        while it.queue.len() < KNOWN_PIECES {
            it.reveal(it.bag[self.pieces.below(it.bag.len() as u32) as usize]);
        }
        let mut search =
            Search::new(it, weights, beam, it.moves().into_iter().map(|first| (first, 0)));
        search.advance(usize::MAX);
        let Some(best) = search.best().filter(|_| it.board.enter(it.queue[0]).is_some()) else {
            (it.board, it.streak) = Default::default();
            self.pending.clear();
            self.tally.top_outs += 1;
            return 0;
        };
        let attack = it.play(best.placement);
        self.tally.attack += attack;
        let has_cleared = it.streak.clears > 0;
        let mut left = if has_cleared { attack } else { GARBAGE_CAP };
        while let Some((lines, hole)) = self.pending.front_mut().filter(|_| left > 0) {
            let taken = left.min(*lines);
            (left, *lines) = (left - taken, *lines - taken);
            it.board.raise(if has_cleared { 0 } else { taken as u8 }, *hole);
            self.pending.pop_front_if(|batch| batch.0 == 0);
        }
        if has_cleared { left } else { 0 }
    }
}

pub fn play(players: [(Weights, Beam); 2], style: Style, seed: u64, pieces: u32) -> [Tally; 2] {
    let mut sides = [0, 1].map(|seat| Side::new(style, seed, seat));
    for _ in 0..pieces {
        let sent = [0, 1].map(|seat| sides[seat].play(players[seat].0, players[seat].1));
        if sent[0] != sent[1] {
            let side = &mut sides[usize::from(sent[0] > sent[1])];
            side.pending
                .push_back((sent[0].abs_diff(sent[1]), side.holes.below(WIDTH as u32) as u8));
        }
    }
    sides.map(|side| side.tally)
}
