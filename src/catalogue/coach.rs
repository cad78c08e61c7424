//! What a game of falling pieces brings for practice: undo, hints, an editor and a review.

use serde::Serialize;

use super::{Choices, GameEntry};
use crate::diagram::{Diagram, Placed};
use crate::sim::{Cue, Options, State};

/// The game's own maps are [`Diagram`]s. A turn is one piece, from its entry to its lock.
pub(crate) trait Coach: Sync {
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

pub(crate) struct Turn<'a> {
    pub(crate) seat: u8,
    pub(crate) start: &'a State,
    pub(crate) end: &'a State,
    /// Of its last frame.
    pub(crate) cues: &'a [Cue],
}

/// The work of rating one turn. Its budget is positions, so every machine gives the same rating.
pub(crate) trait Study {
    /// Works for a fraction of a millisecond.
    fn advance(&mut self) -> Option<Rating>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    /// How much worse than the best move, in hundredths of a line of attack.
    pub(crate) loss: u32,
    /// In percent.
    pub(crate) accuracy: u8,
    pub(crate) lapse: Option<Lapse>,
    /// The best move and the next few, on the board as it was at the start.
    pub(crate) best: Vec<Placed>,
    /// The seat was in no danger.
    pub(crate) was_calm: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub(crate) enum Lapse {
    Blunder,
    Mistake,
    Inaccuracy,
    MissedSpin,
    MissedClear,
}

/// Pieces to draw over a seat's board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Advice {
    pub(crate) seat: u8,
    pub(crate) best: Vec<Placed>,
    /// In a review, it is shown instead of the falling piece.
    pub(crate) played: Option<Placed>,
}

impl Lapse {
    pub(crate) const ALL: [Self; 5] =
        [Self::Blunder, Self::Mistake, Self::Inaccuracy, Self::MissedSpin, Self::MissedClear];
}

impl GameEntry {
    /// Whether a match with these options starts from a position that somebody has made.
    pub(crate) fn is_from_position(&self, options: &Options) -> bool {
        self.coach.is_some() && options.own_map.is_some()
    }

    pub(crate) fn start_from(&self, position: &Diagram, options: &mut Options) {
        let map = self.read_map("board", position.to_string().as_bytes());
        options.play_on(map.expect("a game with a coach takes any position"));
    }

    /// For playing a position by these rules, or else the first.
    pub(crate) fn practice(&self, position: &Diagram, rules: Option<&str>) -> Option<Options> {
        let (mode, rules) =
            (Some(self.coach?.practice_mode().to_owned()), rules.map(str::to_owned));
        let mut options = self.options(&Choices { mode, rules, ..Choices::default() }, 1).ok()?;
        self.start_from(position, &mut options);
        Some(options)
    }
}
