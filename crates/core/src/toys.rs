//! Small games for the tests of everything that is no game.

use serde::{Deserialize, Serialize};

use crate::catalogue::{ButtonEntry, Catalogue, GameEntry, GameOption, Mode};
use crate::sim::{
    Bot, COUNTDOWN_FRAMES, Cues, Digest, Ending, Game, Input, MAX_SEATS, Rng, SeatSet, Setup, Stat,
    StatValue,
};

const GOAL: u32 = 150;
const VERSUS: Mode = Mode::versus("versus", 2..=MAX_SEATS);
const BUTTONS: &[ButtonEntry] = &[ButtonEntry::UP, ButtonEntry::DOWN];

/// Versus or solo, with options for a seat.
pub static TAPS: GameEntry =
    GameEntry::new::<Tapper>("taps", &[VERSUS, Mode::together("solo", 1..=1)], BUTTONS)
        .with_seat_options(&[
            GameOption::frames("delay", 0..=200, 100),
            GameOption::frames("repeat", 0..=50, 20),
        ])
        .without_input_delay();
/// In two teams.
pub static TUG: GameEntry =
    GameEntry::new::<Tapper>("tug", &[VERSUS], BUTTONS).with_teams(|_| Some(2));
/// Co-operative or versus, for four, with maps.
pub static MAZE: GameEntry = GameEntry::new::<Tapper>(
    "maze",
    &[Mode::together("waves", 1..=4), Mode::versus("versus", 2..=4)],
    BUTTONS,
)
.with_maps(&["fort", "river"]);

pub static TOYS: Catalogue = Catalogue::new(&[&TAPS, &TUG, &MAZE]);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Player {
    score: u32,
    taps: u32,
}

/// Each tap scores 1 or 2 by chance, so the order of all taps counts.
#[derive(Clone, Default, Copy, Serialize, Deserialize)]
struct Taps {
    frame: u32,
    rng: Rng,
    seats: [Player; MAX_SEATS],
}

impl Game for Taps {
    fn new(setup: &Setup) -> Self {
        Self { rng: Rng::new(setup.seed, 0), ..Self::default() }
    }

    fn step(&mut self, inputs: &[Input], _: &mut Cues) {
        self.frame += 1;
        for (player, input) in self.seats.iter_mut().zip(inputs) {
            if self.frame > COUNTDOWN_FRAMES && input.was_pressed(0) {
                player.taps += 1;
                player.score += 1 + self.rng.below(2);
            }
        }
    }

    fn ending(&self) -> Option<Ending> {
        let first = self.seats.iter().position(|player| player.score >= GOAL)?;
        Some(Ending::Win(SeatSet::from_iter([first as u8])))
    }

    fn digest(&self, digest: &mut Digest) {
        digest.rng(&self.rng);
        self.seats.iter().for_each(|player| digest.number(player.score));
    }

    fn score(&self, seat: u8) -> u64 {
        self.seats[usize::from(seat)].score.into()
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        let taps = self.seats[usize::from(seat)].taps.into();
        vec![Stat { name: "taps", value: StatValue::Count(taps) }]
    }
}

/// Reaches the goal in about half a minute.
struct Tapper(Rng);

impl Bot for Tapper {
    type Game = Taps;

    fn new(setup: &Setup, seat: u8, _: u8) -> Self {
        Self(Rng::new(setup.seed, 1 + u64::from(seat)))
    }

    fn input(&mut self, _: &Taps) -> Input {
        if self.0.below(18) == 0 { Input::NONE.tap(0) } else { Input::NONE }
    }
}
