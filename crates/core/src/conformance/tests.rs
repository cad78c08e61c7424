//! The suite must catch the mistakes that people make.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

use super::*;
use crate::catalogue::{ButtonEntry, Mode};
use crate::sim::{Bot, Digest, Ending, Game};

const SOUND: u8 = 0;
const READS_A_GLOBAL: u8 = 1;
const SKIPS_A_FIELD: u8 = 2;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Runner {
    score: u32,
    wind: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Race<const FLAW: u8> {
    seats: [Runner; 2],
    #[serde(skip)]
    gusts: u32,
}

impl<const FLAW: u8> Game for Race<FLAW> {
    fn new(_: &Setup) -> Self {
        Self::default()
    }

    fn step(&mut self, inputs: &[Input], _: &mut Cues) {
        static STEPS: AtomicU32 = AtomicU32::new(0);
        self.seats[0].score += u32::from(inputs[1].was_pressed(0));
        self.gusts += 1;
        match FLAW {
            READS_A_GLOBAL => self.seats[1].wind = STEPS.fetch_add(1, Ordering::Relaxed),
            SKIPS_A_FIELD => self.seats[1].wind = self.gusts,
            _ => {}
        }
    }

    fn ending(&self) -> Option<Ending> {
        None
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.seats[0].score);
    }

    fn score(&self, seat: u8) -> u64 {
        self.seats[usize::from(seat)].score.into()
    }
}

impl<const FLAW: u8> Bot for Race<FLAW> {
    type Game = Self;

    fn new(_: &Setup, _: u8, _: u8) -> Self {
        Self::default()
    }

    fn input(&mut self, _: &Self) -> Input {
        Input::NONE
    }
}

const fn race<const FLAW: u8>() -> GameEntry {
    const MODES: &[Mode] = &[Mode::versus("duel", 2..=2)];
    GameEntry::new::<Race<FLAW>>("race", MODES, &[ButtonEntry::UP])
}

static RACE: GameEntry = race::<SOUND>();

#[test]
fn a_sound_game_passes() {
    check(RACE);
}

#[test]
#[should_panic(expected = "the same inputs differs at frame 1:\n  seats[1].wind: 0, then 1")]
fn state_kept_outside_the_state_is_named() {
    check(race::<READS_A_GLOBAL>());
}

#[test]
#[should_panic(
    expected = "restored from its bytes differs at frame 2:\n  seats[1].wind: 2, then 1"
)]
fn a_field_left_out_of_the_bytes_is_named() {
    check(race::<SKIPS_A_FIELD>());
}

#[test]
fn a_game_of_floats_lists_and_axes_with_no_bot_and_no_score_passes() {
    check(crate::toys::DRIFT);
}

#[test]
#[should_panic(expected = "their order is not fixed, as in a hash map")]
fn a_hash_map_is_named() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Mines(std::collections::HashMap<u8, u8>);

    impl Game for Mines {
        fn new(_: &Setup) -> Self {
            Self((0..99).zip(0..).collect())
        }

        fn step(&mut self, _: &[Input], _: &mut Cues) {}
    }

    check(GameEntry::of::<Mines>("mines", RACE.modes, RACE.buttons));
}
