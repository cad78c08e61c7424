//! The state and the rules: integers and fixed arrays only.

use serde::{Deserialize, Serialize};
use tandem::catalogue::GameOption;
use tandem::sim::{COUNTDOWN_FRAMES, Cue, Cues, Digest, Ending, Game, Input, Rng, SeatSet, Setup};
use tandem::sim::{Stat, StatValue, Weight};

pub const ROUNDS: GameOption = GameOption::number("rounds", 1..=9, 3);
pub const PACE: GameOption = GameOption::choice("pace", &["brisk", "calm", "wild"]);

pub const COLUMNS: i16 = 48;
pub const ROWS: i16 = 24;
/// A way's number is its button's.
pub const WAYS: [[i16; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/// The kinds of cue.
pub const TURN: u8 = 0;
pub const CRASH: u8 = 1;
const REST_FRAMES: u32 = 90;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Rider {
    pub score: u8,
    pub at: [i16; 2],
    pub way: u8,
    /// Turns that wait for the next cells, so that two quick taps make a U.
    pub turns: [Option<u8>; 2],
    /// A bit for each cell, row by row.
    pub trail: [u64; ROWS as usize],
    pub has_crashed: bool,
    distance: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Trails {
    pub seats: [Rider; 2],
    pub round: u32,
    pub rounds_to_win: u8,
    pub frames_a_cell: u32,
    /// Until the riders next move, or the next round begins.
    pub wait_frames: u32,
    rng: Rng,
}

pub fn next([x, y]: [i16; 2], way: u8) -> [i16; 2] {
    [x + WAYS[usize::from(way)][0], y + WAYS[usize::from(way)][1]]
}

impl Rider {
    pub fn has_passed(&self, [x, y]: [i16; 2]) -> bool {
        (0..COLUMNS).contains(&x) && self.trail.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    fn enter(&mut self, at: [i16; 2]) {
        self.at = at;
        self.trail[at[1] as usize] |= 1 << at[0];
    }

    fn steer(&mut self, input: Input) {
        for way in input.pressed().filter(|&button| button < 4) {
            if way % 2 != self.turns[0].unwrap_or(self.way) % 2 {
                self.turns[usize::from(self.turns[0].is_some())] = Some(way);
            }
        }
    }
}

impl Trails {
    pub fn is_free(&self, at: [i16; 2]) -> bool {
        let is_inside = (0..COLUMNS).contains(&at[0]) && (0..ROWS).contains(&at[1]);
        is_inside && !self.seats.iter().any(|rider| rider.has_passed(at))
    }

    pub fn is_resting(&self) -> bool {
        self.seats.iter().any(|rider| rider.has_crashed)
    }

    fn begin_round(&mut self, wait_frames: u32) {
        (self.round, self.wait_frames) = (self.round + 1, wait_frames);
        let y = self.rng.between(3, 9) as i16;
        let starts = [([6, y], 1), ([COLUMNS - 7, ROWS - 1 - y], 3)];
        for (rider, (at, way)) in self.seats.iter_mut().zip(starts) {
            *rider =
                Rider { way, score: rider.score, distance: rider.distance, ..Rider::default() };
            rider.enter(at);
        }
    }

    fn ride(&mut self, cues: &mut Cues) {
        for (seat, rider) in (0..).zip(&mut self.seats) {
            rider.distance += 1;
            if let Some(way) = rider.turns[0] {
                (rider.way, rider.turns) = (way, [rider.turns[1], None]);
                cues.push(Cue {
                    seat,
                    kind: TURN,
                    serial: rider.distance,
                    at: rider.at,
                    ..Cue::default()
                });
            }
        }
        // Both are judged before either moves, so neither seat has the edge.
        let ahead = self.seats.map(|rider| next(rider.at, rider.way));
        let crashes = ahead.map(|at| !self.is_free(at) || ahead[0] == ahead[1]);
        for (seat, rider) in self.seats.iter_mut().enumerate() {
            rider.has_crashed = crashes[seat];
            if rider.has_crashed {
                let (seat, serial, weight) = (seat as u8, self.round, Weight::KnockOut);
                cues.push(Cue { seat, kind: CRASH, serial, weight, at: rider.at, detail: 0 });
            } else {
                rider.enter(ahead[seat]);
                rider.score += u8::from(crashes[1 - seat]);
            }
        }
        self.wait_frames = if self.is_resting() { REST_FRAMES } else { self.frames_a_cell };
    }
}

impl Game for Trails {
    fn new(setup: &Setup) -> Self {
        let mut game = Self {
            rounds_to_win: ROUNDS.of(setup.options()) as u8,
            frames_a_cell: [5, 7, 3][usize::from(PACE.of(setup.options()))],
            rng: Rng::new(setup.seed(), 0),
            ..Self::default()
        };
        game.begin_round(COUNTDOWN_FRAMES + 1);
        game
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.seats.iter_mut().zip(inputs).for_each(|(rider, &input)| rider.steer(input));
        self.wait_frames -= 1;
        if self.wait_frames == 0 && !self.is_resting() {
            self.ride(cues);
        } else if self.wait_frames == 0 && self.decision().is_none() {
            self.begin_round(REST_FRAMES / 2);
        }
    }

    fn decision(&self) -> Option<Ending> {
        let has_won = |&seat: &u8| self.seats[usize::from(seat)].score == self.rounds_to_win;
        let winners: SeatSet = (0..2).filter(has_won).collect();
        (!winners.is_empty()).then_some(Ending::Win(winners))
    }

    fn ending(&self) -> Option<Ending> {
        self.decision().filter(|_| self.wait_frames == 0)
    }

    fn digest(&self, digest: &mut Digest) {
        digest.rng(&self.rng);
        for rider in &self.seats {
            digest.number(rider.score);
            rider.trail.iter().for_each(|&row| digest.number(row));
        }
    }

    fn score(&self, seat: u8) -> u64 {
        self.seats[usize::from(seat)].score.into()
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        let cells = self.seats[usize::from(seat)].distance.into();
        vec![Stat { name: "distance", value: StatValue::Count(cells) }]
    }
}
