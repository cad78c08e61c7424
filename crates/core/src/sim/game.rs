//! What a game and its bot must provide.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cues, Digest, Input, Seat, SeatSet, Setup, State};

/// A game's whole state, and its rules.
///
/// The same setup and inputs must give the same state on every machine. So it draws all chance from
/// an [`Rng`](super::Rng), and reads no clock, global or hash map. It may hold `Vec`s, and floats,
/// which count by their bits: `+ - * /`, `sqrt`, `abs` and rounding are the same everywhere, and the
/// `libm` crate has the rest. A snapshot is a clone.
///
/// Its bytes are postcard's, so serde's `flatten`, `untagged`, `tag` and `skip_serializing_if` do not work.
pub trait Game: Clone + Send + Sync + Serialize + DeserializeOwned + 'static {
    /// The state before the first frame. `setup` fits what the game's entry declares.
    fn new(setup: &Setup) -> Self;

    /// Plays one frame, the countdown's too, with one input a seat. It accepts any input,
    /// and is not called again once there is an ending.
    fn step(&mut self, inputs: &[Input], cues: &mut Cues);

    /// Plays the frame that is drawn between two ticks, on a copy, with the input so far. A game whose
    /// step has timers can leave them out here, so that a later press takes back nothing that was seen.
    fn preview(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.step(inputs, cues);
    }

    /// The seat has left for good. Called once, just before a `step`; its inputs are empty from then on.
    /// A match in which fewer than two seats remain ends by itself.
    fn depart(&mut self, _seat: u8, _cues: &mut Cues) {}

    /// How the match has ended, once it has. Without this it lasts until the players leave.
    fn ending(&self) -> Option<Ending> {
        None
    }

    /// The ending that is on its way, in a game that plays on for a moment once it is decided.
    /// Whoever leaves in that moment cannot turn the result into a forfeit.
    fn decision(&self) -> Option<Ending> {
        None
    }

    /// Whether the seat still has a part in the match. It tells a goal reached from a game over,
    /// and which seats can be taken over.
    fn fate(&self, _seat: u8) -> Fate {
        Fate::Playing
    }

    /// What is fed here is frozen for each rules revision: stored replays depend on it. Without
    /// this it is the whole state, and a change to the fields ends the older replays.
    fn digest(&self, digest: &mut Digest) {
        digest.whole(self);
    }

    /// Records are ranked by it, unless the mode names a stat.
    fn score(&self, _seat: u8) -> u64 {
        0
    }

    /// The seat's figures other than its score. Their names are JSON keys, so they never change.
    fn stats(&self, _seat: u8) -> Vec<Stat> {
        Vec::new()
    }

    /// Copies from another state of the same match the fields marked `#[serde(skip)]`.
    ///
    /// Mark only what the setup fixes for the whole match, such as a large map. It then stays out
    /// of every frame's checksum.
    fn copy_fixed(&mut self, _from: &Self) {}
}

/// How a match ends by its own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// These seats have won.
    Win(SeatSet),
    /// Nobody has won or lost.
    Draw,
    /// A solo or co-operative game ended.
    Over,
}

/// What has become of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It plays, or will again.
    Playing,
    /// It has been knocked out for good.
    Out,
    /// It has reached its mode's goal.
    Finished,
}

/// One of a seat's figures, for the result screen, the records and JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    /// Its words are under `stat-NAME`. A name that ends in `_ms` is shown as a time.
    pub name: &'static str,
    /// The figure.
    pub value: StatValue,
}

impl Stat {
    /// The name of a seat's place, from 1. A mode that gives it and the next leads its result with
    /// them, and keeps a defeat among its records too.
    pub const PLACE: &str = "place";
    /// The name of the number of seats, or teams, among which that place was taken.
    pub const ENTRANTS: &str = "entrants";
}

/// A figure, and how it behaves in totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatValue {
    /// Adds up over matches: lines, kills.
    Count(u64),
    /// A level, height, best or time, which does not add up.
    Gauge(u64),
    /// A rate, in hundredths.
    Hundredths(u64),
}

/// Plays a seat through ordinary inputs, outside rollback. Its budget is nodes, never time.
///
/// It also stands in for a person who is away, and plays a `--headless` seat.
pub trait Bot: Send + 'static {
    /// The game that it plays.
    type Game: Game;

    /// Its strongest level: 5, or 6.
    const TOP_LEVEL: u8 = Seat::TOP_COMMON_BOT_LEVEL;

    /// `level` runs from 1, which a beginner can beat, to [`TOP_LEVEL`](Self::TOP_LEVEL).
    fn new(setup: &Setup, seat: u8, level: u8) -> Self;

    /// Asked once a frame with the newest state, which may be a prediction. A bot may be created in
    /// mid-match, and in a game with input delay its input lands up to six frames late.
    fn input(&mut self, game: &Self::Game) -> Input;
}

/// Holds still, in a game that has no bot.
pub(crate) struct Still<G>(PhantomData<fn() -> G>);

impl<G: Game> Bot for Still<G> {
    type Game = G;

    fn new(_: &Setup, _: u8, _: u8) -> Self {
        Self(PhantomData)
    }

    fn input(&mut self, _: &G) -> Input {
        Input::NONE
    }
}

/// Whatever fills a seat without a person, in any game.
pub trait Pilot: Send {
    /// The seat's input for the frame after `state`.
    fn input(&mut self, state: &State) -> Input;

    /// Whether it has an answer for this state. Only a match that is not in real time waits for one.
    fn is_ready(&mut self, _state: &State) -> bool {
        true
    }

    /// Why it gave up its seat, once its input has been a departure.
    fn failure(&self) -> Option<String> {
        None
    }
}

impl<B: Bot> Pilot for B {
    fn input(&mut self, state: &State) -> Input {
        state.game().map_or(Input::NONE, |game| Bot::input(self, game))
    }
}
