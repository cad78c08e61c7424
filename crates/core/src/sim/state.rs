//! A match at one frame, whatever the game.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use twox_hash::XxHash3_64;

use super::{
    AxesSet, Cues, Digest, Ending, Fate, Game, Input, Inputs, MAX_FRAMES, MAX_SEATS, SeatSet,
    Setup, Stat, StatValue, layout, tree,
};

/// xxh3 of a state's postcard bytes. Unlike a digest it covers every field, and follows the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Checksum(pub(crate) u64);

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[doc(hidden)]
    Win,
    #[doc(hidden)]
    Draw,
    #[doc(hidden)]
    Over,
    #[doc(hidden)]
    Limit,
    #[doc(hidden)]
    Forfeit,
    #[doc(hidden)]
    Desync,
    /// Those who were left could not go on. Nobody has won or lost.
    Interrupted,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    #[doc(hidden)]
    pub outcome: Outcome,
    #[doc(hidden)]
    pub winners: SeatSet,
}

impl Verdict {
    #[doc(hidden)]
    pub fn without_winner(outcome: Outcome) -> Self {
        Self { outcome, winners: SeatSet::EMPTY }
    }
}

/// A game's state, with the rules that all games share: the frame limit and forfeits.
pub struct State {
    game: Box<dyn AnyGame>,
    frame: u32,
    frame_limit: u32,
    seats: u8,
    /// False in a solo or co-operative mode, where nobody wins by another's leaving.
    is_versus: bool,
    axes: AxesSet,
    departed: SeatSet,
    verdict: Option<Verdict>,
}

impl State {
    pub(crate) fn new<G: Game>(setup: &Setup) -> Self {
        Self {
            game: Box::new(G::new(setup)),
            frame: 0,
            frame_limit: setup
                .options
                .frame_limit
                .unwrap_or(MAX_FRAMES)
                .min(super::max_frames(setup.seats.len())),
            seats: setup.seats.len() as u8,
            is_versus: true,
            axes: AxesSet::default(),
            departed: SeatSet::EMPTY,
            verdict: None,
        }
    }

    pub(crate) fn declaring(self, is_versus: bool, axes: AxesSet) -> Self {
        Self { is_versus, axes, ..self }
    }

    pub(crate) fn axes(&self) -> AxesSet {
        self.axes
    }

    pub(crate) fn seats(&self) -> u8 {
        self.seats
    }

    #[doc(hidden)]
    pub fn is_versus(&self) -> bool {
        self.is_versus
    }

    /// Plays one frame with one input a seat, and leaves its cues in `cues`. An ended match stays as it is.
    pub fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        cues.clear();
        if self.verdict.is_some() {
            return;
        }
        let present = inputs.get(..usize::from(self.seats)).filter(|_| self.departed.is_empty());
        if let Some(inputs) = present.filter(|all| !all.iter().any(|it| it.has_departed())) {
            let ending = self.game.step(inputs, cues);
            self.frame += 1;
            self.verdict = self.judge(ending, false);
        } else {
            self.step_with_departures(inputs, cues);
        }
    }

    /// The provisional frame after this one. Its verdict and any new departure wait for the tick.
    pub fn preview(&self, inputs: &[Input], cues: &mut Cues) -> Self {
        cues.clear();
        let present = |(seat, &input): (u8, &Input)| match input.has_departed() {
            false if !self.departed.contains(seat) => input,
            _ => Input::NONE,
        };
        let mut next = Self { game: self.game.snapshot(), frame: self.frame + 1, ..*self };
        next.game.preview(&(0..).zip(inputs).map(present).collect::<Inputs>(), cues);
        next
    }

    fn step_with_departures(&mut self, inputs: &[Input], cues: &mut Cues) {
        let (departed_before, decision) = (self.departed, self.game.decision());
        let present_inputs = &mut [Input::NONE; MAX_SEATS][..self.seats.into()];
        for (seat, &input) in
            (0..self.seats).zip(inputs).filter(|(seat, _)| !departed_before.contains(*seat))
        {
            if input.has_departed() {
                self.departed.insert(seat);
                if decision.is_none() {
                    self.game.depart(seat, cues);
                }
            } else {
                present_inputs[usize::from(seat)] = input;
            }
        }
        let ending = self.game.step(present_inputs, cues);
        self.frame += 1;
        let someone_left = self.departed != departed_before;
        self.verdict = if someone_left && decision.is_some() {
            // Nothing is left to forfeit, so leaving only cuts the closing moments short.
            self.judge(decision, false)
        } else {
            self.judge(ending, someone_left)
        };
    }

    fn judge(&self, ending: Option<Ending>, someone_left: bool) -> Option<Verdict> {
        let present =
            || (0..self.seats).filter(|&seat| !self.departed.contains(seat)).collect::<SeatSet>();
        let (outcome, winners) = match ending {
            _ if someone_left && self.seats == 1 => (Outcome::Over, SeatSet::EMPTY),
            _ if someone_left && present().len() < 2 => (Outcome::Forfeit, present()),
            Some(Ending::Win(winners)) if someone_left => (Outcome::Forfeit, winners),
            Some(Ending::Win(winners)) => (Outcome::Win, winners),
            Some(Ending::Draw) => (Outcome::Draw, SeatSet::EMPTY),
            Some(Ending::Over) => (Outcome::Over, SeatSet::EMPTY),
            None if self.frame >= self.frame_limit => (Outcome::Limit, SeatSet::EMPTY),
            None => return None,
        };
        if outcome == Outcome::Forfeit && !self.is_versus {
            return Some(Verdict::without_winner(outcome));
        }
        Some(Verdict { outcome, winners })
    }

    /// How many frames have been played.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether the match is over, by its rules, a forfeit or the frame limit.
    pub fn has_ended(&self) -> bool {
        self.verdict.is_some()
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The verdict once the people in `vacant` have left the room. They have lost, even if their
    /// last inputs went on to win.
    pub fn verdict_without(&self, vacant: SeatSet) -> Option<Verdict> {
        let verdict = self.verdict?;
        let is_a_winner_there = verdict.winners.iter().any(|seat| !vacant.contains(seat));
        if vacant.is_empty() || is_a_winner_there || !self.is_versus {
            return Some(verdict);
        }
        let has_stayed = |&seat: &u8| !vacant.contains(seat) && !self.departed.contains(seat);
        Some(match (0..self.seats).filter(has_stayed).collect::<SeatSet>() {
            winners if winners.len() == 1 => Verdict { outcome: Outcome::Forfeit, winners },
            _ if verdict.winners.is_empty() => verdict,
            _ => Verdict::without_winner(Outcome::Forfeit),
        })
    }

    /// Whether it has ended, or only its closing moments are left.
    pub fn is_decided(&self) -> bool {
        self.has_ended() || self.game.decision().is_some()
    }

    #[doc(hidden)]
    pub fn departed(&self) -> SeatSet {
        self.departed
    }

    /// The game's own state, if the match is one of `G`.
    pub fn game<G: Game>(&self) -> Option<&G> {
        (self.game.as_ref() as &dyn Any).downcast_ref()
    }

    /// Whoever has left is out.
    pub fn fate(&self, seat: u8) -> Fate {
        match self.game.fate(seat) {
            Fate::Playing if self.departed.contains(seat) => Fate::Out,
            fate => fate,
        }
    }

    /// The seat's score.
    pub fn score(&self, seat: u8) -> u64 {
        self.game.score(seat)
    }

    #[doc(hidden)]
    pub fn scores(&self) -> Vec<u64> {
        (0..self.seats).map(|seat| self.score(seat)).collect()
    }

    /// The seat's figures other than its score.
    pub fn stats(&self, seat: u8) -> Vec<Stat> {
        self.game.stats(seat)
    }

    /// The seat's place and among how many, in a mode that has [places](Stat::PLACE).
    pub fn place(&self, seat: u8) -> Option<[u64; 2]> {
        let stats = self.stats(seat);
        let gauge = |name| match stats.iter().find(|stat| stat.name == name)?.value {
            StatValue::Gauge(value) => Some(value),
            _ => None,
        };
        Some([gauge(Stat::PLACE)?, gauge(Stat::ENTRANTS)?])
    }

    /// All seats, the best placed first. Without places they keep their order.
    pub fn seats_by_place(&self) -> Vec<u8> {
        let key = |seat| u64::from(seat) | self.place(seat).map_or(0, |it| it[0]) << u8::BITS;
        let mut keys = Vec::from_iter((0..self.seats).map(key));
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u8).collect()
    }

    /// What peers compare in each frame, and the `hash` that commands print.
    pub fn checksum(&self) -> Checksum {
        self.checksum_and_size().0
    }

    pub(crate) fn checksum_and_size(&self) -> (Checksum, usize) {
        let bytes = self.to_bytes();
        (Checksum(XxHash3_64::oneshot_with_seed(self.frame.into(), &bytes)), bytes.len())
    }

    /// A hash of the game's type. Where two builds have the same, their checksums can be compared.
    pub fn layout(&self) -> Option<u32> {
        static KNOWN: Mutex<BTreeMap<TypeId, Option<u32>>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(<dyn Any>::type_id(self.game.as_ref())).or_insert_with(|| self.game.layout())
    }

    pub(crate) fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        digest.number(self.frame);
        self.game.digest(&mut digest);
        digest.finish()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.game.to_bytes()
    }

    /// The game's state, as `replay dump` prints it.
    pub fn to_json(&self) -> Value {
        self.game.to_json()
    }

    /// This state with its game read from another's `to_bytes`. A peer's bytes may break the game's
    /// invariants, so those are only to be looked at, not stepped.
    pub fn with_bytes(&self, bytes: &[u8]) -> Option<Self> {
        Some(Self { game: self.game.decode(bytes)?, ..*self })
    }

    /// This state with the lowest bit of the number at a JSON pointer flipped, if there is one. An
    /// empty pointer takes the first `score`, whose value breaks no rule.
    pub(crate) fn with_bit_flipped(&self, pointer: &str) -> Option<Self> {
        let places = self.game.bit_places();
        let bit = match pointer {
            "" => (places.pointer("/seats/0/score").and_then(Value::as_u64))
                .or_else(|| first_place(&places, false))?,
            _ => places.pointer(pointer)?.as_u64()?,
        };
        let mut bytes = self.to_bytes();
        *bytes.get_mut(bit as usize / 8)? ^= 1 << (bit % 8);
        self.with_bytes(&bytes)
    }
}

/// Of a number under a key that starts with `score` or, if it `takes_any`, of any number.
fn first_place(places: &Value, takes_any: bool) -> Option<u64> {
    match places {
        Value::Array(items) => items.iter().filter_map(|it| first_place(it, takes_any)).min(),
        Value::Object(fields) => {
            let within =
                |(key, it): (&String, _)| first_place(it, takes_any || key.starts_with("score"));
            fields.iter().filter_map(within).min()
        }
        leaf => leaf.as_u64().filter(|_| takes_any),
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { game: self.game.snapshot(), ..*self }
    }
}

/// `Game` behind a pointer, so that nothing else is compiled once for each game.
trait AnyGame: Any + Send + Sync {
    fn step(&mut self, inputs: &[Input], cues: &mut Cues) -> Option<Ending>;
    fn preview(&mut self, inputs: &[Input], cues: &mut Cues);
    fn depart(&mut self, seat: u8, cues: &mut Cues);
    fn decision(&self) -> Option<Ending>;
    fn fate(&self, seat: u8) -> Fate;
    fn digest(&self, digest: &mut Digest);
    fn score(&self, seat: u8) -> u64;
    fn stats(&self, seat: u8) -> Vec<Stat>;
    fn snapshot(&self) -> Box<dyn AnyGame>;
    fn to_bytes(&self) -> Vec<u8>;
    fn to_json(&self) -> Value;
    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn AnyGame>>;
    fn bit_places(&self) -> Value;
    fn layout(&self) -> Option<u32>;
}

impl<G: Game> AnyGame for G {
    fn step(&mut self, inputs: &[Input], cues: &mut Cues) -> Option<Ending> {
        Game::step(self, inputs, cues);
        self.ending()
    }

    fn preview(&mut self, inputs: &[Input], cues: &mut Cues) {
        Game::preview(self, inputs, cues);
    }

    fn depart(&mut self, seat: u8, cues: &mut Cues) {
        Game::depart(self, seat, cues);
    }

    fn decision(&self) -> Option<Ending> {
        Game::decision(self)
    }

    fn fate(&self, seat: u8) -> Fate {
        Game::fate(self, seat)
    }

    fn digest(&self, digest: &mut Digest) {
        Game::digest(self, digest);
    }

    fn score(&self, seat: u8) -> u64 {
        Game::score(self, seat)
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        Game::stats(self, seat)
    }

    fn snapshot(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    fn to_json(&self) -> Value {
        tree::values(self)
    }

    fn bit_places(&self) -> Value {
        tree::bit_places(self)
    }

    fn layout(&self) -> Option<u32> {
        layout::of::<G>()
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn AnyGame>> {
        let mut decoded: G = postcard::from_bytes(bytes).ok()?;
        decoded.copy_fixed(self);
        Some(Box::new(decoded))
    }
}

pub(super) fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::serialize_with_flavor(value, ByteByByte(Vec::with_capacity(size_of::<T>())))
        .expect("postcard cannot write the state: see the notes on `Game`")
}

/// Most fields take a byte or a few, and postcard's own writers call `memcpy` for each.
struct ByteByByte(Vec<u8>);

impl ByteByByte {
    /// Out of line, so that writing a small number stays short enough to be inlined.
    #[inline(never)]
    fn push_several(&mut self, bytes: &[u8]) {
        match *bytes {
            [a, b] => self.0.extend_from_slice(&[a, b]),
            [a, b, c] => self.0.extend_from_slice(&[a, b, c]),
            _ => self.0.extend_from_slice(bytes),
        }
    }
}

impl postcard::ser_flavors::Flavor for ByteByByte {
    type Output = Vec<u8>;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [a] => self.0.push(a),
            _ => self.push_several(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Checksum> for String {
    fn from(checksum: Checksum) -> Self {
        checksum.to_string()
    }
}

impl TryFrom<String> for Checksum {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&hex, 16).map(Self)
    }
}
