//! Rides towards the most room. A higher level looks further.

use tandem::sim::{Bot, Input, Rng, Setup};

use crate::game::{Trails, next};

pub struct Navigator {
    seat: usize,
    cells_in_view: usize,
    rng: Rng,
    decided_at: [i16; 2],
}

impl Bot for Navigator {
    type Game = Trails;

    fn new(setup: &Setup, seat: u8, level: u8) -> Self {
        let (cells_in_view, rng) =
            (3_usize.pow(level.into()), Rng::new(setup.seed(), 1 + u64::from(seat)));
        Self { seat: seat.into(), cells_in_view, rng, decided_at: [-1; 2] }
    }

    fn input(&mut self, game: &Trails) -> Input {
        let rider = &game.seats[self.seat];
        if std::mem::replace(&mut self.decided_at, rider.at) == rider.at {
            return Input::NONE;
        }
        let is_restless = self.rng.below(14) == 0;
        let way = (0..4).max_by_key(|&way| {
            let room = room_from(game, next(rider.at, way), self.cells_in_view);
            (room, (way == rider.way) != is_restless, self.rng.below(8))
        });
        way.map_or(Input::NONE, |way| Input::NONE.tap(way))
    }
}

/// How many free cells can be reached, counted up to about `enough`.
fn room_from(game: &Trails, start: [i16; 2], enough: usize) -> usize {
    let (mut found, mut visited) = (Vec::from_iter(game.is_free(start).then_some(start)), 0);
    while visited < found.len() && found.len() < enough {
        for cell in [0, 1, 2, 3].map(|way| next(found[visited], way)) {
            if game.is_free(cell) && !found.contains(&cell) {
                found.push(cell);
            }
        }
        visited += 1;
    }
    found.len().min(enough)
}
