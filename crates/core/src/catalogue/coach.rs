//! What a game of falling pieces brings for practice: undo, hints, an editor and a review.

use serde::Serialize;

use super::{Choices, GameEntry};
use crate::diagram::{Diagram, Placed};
use crate::replay::Replay;
use crate::sim::{COUNTDOWN_FRAMES, Cue, Cues, Options, State};

/// The game's own maps are [`Diagram`]s. A turn is one piece, from its entry to its lock.
pub trait Coach: Sync {
    /// The mode that has undo and hints, and that a position is played in.
    fn practice_mode(&self) -> &'static str;

    /// Makes pieces stay in the air until they are dropped, if the rules allow.
    fn switch_off_gravity(&self, options: &mut Options);

    /// How many turns the seat has finished.
    fn turns(&self, state: &State, seat: u8) -> u32;

    fn diagram(&self, state: &State, seat: u8) -> Diagram;

    /// The best move and the next few. Empty if the seat has no piece.
    fn hint(&self, state: &State, seat: u8) -> Vec<Placed>;

    /// Its piece, on the board as it was at the start.
    fn played(&self, turn: &Turn) -> Option<Placed>;

    fn study(&self, turn: &Turn) -> Option<Box<dyn Study>>;
}

pub struct Turn<'a> {
    pub seat: u8,
    pub start: &'a State,
    pub end: &'a State,
    /// Of its last frame.
    pub cues: &'a [Cue],
}

/// Goes through a replay turn by turn, for one seat.
pub struct Turns {
    pub coach: &'static dyn Coach,
    pub seat: u8,
    /// Of the turn that is under way.
    start: State,
    pub state: State,
    cues: Cues,
}

impl Turns {
    /// Starts before the first frame.
    pub fn new(coach: &'static dyn Coach, replay: &Replay, seat: u8) -> Self {
        let first = || replay.first_state.clone();
        Self { coach, seat, start: first(), state: first(), cues: Cues::default() }
    }

    /// Plays a frame, and shows `observe` the turn that it ends. False at the end of the replay.
    pub fn step(&mut self, replay: &Replay, observe: impl FnOnce(&Turn)) -> bool {
        let Self { coach, seat, start, state, cues } = self;
        let Some(inputs) = replay.inputs(state.frame()).filter(|_| !state.has_ended()) else {
            return false;
        };
        let before = coach.turns(state, *seat);
        state.step(&inputs, cues);
        let has_turned = coach.turns(state, *seat) != before;
        if has_turned {
            observe(&Turn { seat: *seat, start, end: state, cues: cues.as_slice() });
        }
        if has_turned || state.frame() == COUNTDOWN_FRAMES {
            *start = state.clone();
        }
        true
    }
}

/// The work of rating one turn. Its budget is positions, so every machine gives the same rating.
pub trait Study {
    /// Works for a fraction of a millisecond.
    fn advance(&mut self) -> Option<Rating>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    /// How much worse than the best move, in hundredths of a line of attack.
    pub loss: u32,
    /// In percent.
    pub accuracy: u8,
    pub lapse: Option<Lapse>,
    /// The best move and the next few, on the board as it was at the start.
    pub best: Vec<Placed>,
    /// The seat was in no danger.
    pub was_calm: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Lapse {
    Blunder,
    Mistake,
    Inaccuracy,
    MissedSpin,
    MissedClear,
}

/// Pieces to draw over a seat's board.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub seat: u8,
    pub best: Vec<Placed>,
    /// In a review, it is shown instead of the falling piece.
    pub played: Option<Placed>,
}

impl Lapse {
    pub const ALL: [Self; 5] =
        [Self::Blunder, Self::Mistake, Self::Inaccuracy, Self::MissedSpin, Self::MissedClear];
}

impl GameEntry {
    /// Whether a match with these options starts from a position that somebody has made.
    pub fn is_from_position(&self, options: &Options) -> bool {
        self.coach.is_some() && options.own_map.is_some()
    }

    pub fn start_from(&self, position: &Diagram, options: &mut Options) {
        let map = self.read_map("board", position.to_string().as_bytes());
        options.play_on(map.expect("a game with a coach takes any position"));
    }

    /// For playing a position by these rules, or else the first.
    pub fn practice(&self, position: &Diagram, rules: Option<&str>) -> Option<Options> {
        let (mode, rules) =
            (Some(self.coach?.practice_mode().to_owned()), rules.map(str::to_owned));
        let mut options = self.options(&Choices { mode, rules, ..Choices::default() }, 1).ok()?;
        self.start_from(position, &mut options);
        Some(options)
    }
}
