//! Small games for the tests of everything that is no game.

use serde::{Deserialize, Serialize};

use crate::catalogue::{ButtonEntry, Catalogue, GameEntry, GameOption, Mode};
use crate::sim::{
    Axes, Bot, COUNTDOWN_FRAMES, Cues, Digest, Ending, Game, Input, MAX_SEATS, Rng, SeatSet, Setup,
    Stat, StatValue,
};

const GOAL: u32 = 150;
const VERSUS: Mode = Mode::versus("versus", 2..=8);
const CROWD: Mode = Mode::versus("crowd", 2..=MAX_SEATS);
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
/// Floats, a list that grows and all the axes, with no bot, no score and no end.
pub static DRIFT: GameEntry = GameEntry::of::<Drift>(
    "drift",
    &[VERSUS, Mode::together("solo", 1..=1)],
    &[ButtonEntry::new("mark", &["Space", "MouseLeft"], ["F", "Period"], &["South"])],
)
.with_axes(&Axes::ALL);

/// For as many as a match takes.
pub static THRONG: GameEntry =
    GameEntry::new::<Tapper>("throng", &[CROWD, Mode::together("choir", 1..=MAX_SEATS)], BUTTONS)
        .without_input_delay();

pub static TOYS: Catalogue = Catalogue::new(&[&TAPS, &TUG, &MAZE, &DRIFT, &THRONG]);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Player {
    score: u32,
    taps: u32,
}

/// Each tap scores 1 or 2 by chance, so the order of all taps counts.
#[derive(Clone, Serialize, Deserialize)]
struct Taps {
    frame: u32,
    rng: Rng,
    seats: Vec<Player>,
}

impl Game for Taps {
    fn new(setup: &Setup) -> Self {
        let seats = vec![Player::default(); setup.seats.len()];
        Self { frame: 0, rng: Rng::new(setup.seed, 0), seats }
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

/// The sticks push each seat about, and a press marks where its pointer is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Drift {
    pub places: Vec<[f32; 2]>,
    pub marks: Vec<(u8, [i16; 2])>,
    /// As the last frame had them.
    pub inputs: Vec<Input>,
}

impl Game for Drift {
    fn new(setup: &Setup) -> Self {
        Self { places: vec![[0.0; 2]; setup.seats.len()], marks: Vec::new(), inputs: Vec::new() }
    }

    fn step(&mut self, inputs: &[Input], _: &mut Cues) {
        for ((seat, place), input) in (0..).zip(&mut self.places).zip(inputs) {
            let [left, right] = [Axes::LeftStick, Axes::RightStick].map(|it| input.axes(it));
            *place = [0, 1].map(|axis| place[axis] * 0.99 + left[axis] + right[axis] / 3.0);
            if input.was_pressed(0) {
                self.marks.push((seat, input.whole_axes(Axes::Pointer)));
            }
        }
        self.marks.drain(..self.marks.len().saturating_sub(50));
        self.inputs = inputs.to_vec();
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        let marks = self.marks.iter().filter(|mark| mark.0 == seat).count() as u64;
        vec![Stat { name: "marks", value: StatValue::Count(marks) }]
    }
}
