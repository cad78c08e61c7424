//! One row of the game table.

use std::ops::RangeInclusive;

use super::Interpreter;
use crate::sim::{Bot, Options, Pilot, Setup, State};

pub struct GameEntry {
    /// As typed on the command line.
    pub id: &'static str,
    /// The newest rules revision. Every one from 1 up can still be played.
    pub(crate) revision: u32,
    /// The default is the first that has room for the seats.
    pub(crate) modes: &'static [Mode],
    /// The first is the default.
    pub(crate) rule_sets: &'static [RuleSet],
    pub(crate) maps: &'static [&'static str],
    /// A button's number is its place here.
    pub(crate) buttons: &'static [ButtonEntry],
    /// With teams, a seat's team is its number modulo this.
    pub(crate) teams: Option<u8>,
    /// Whether local input is delayed by up to three frames, going by the ping, to soften rollbacks.
    pub(crate) delays_input: bool,
    /// The stats that the result screen plots over the match.
    pub(crate) plots: &'static [&'static str],
    /// `State::new::<TheGame>`.
    pub(crate) start: fn(&Setup) -> State,
    /// `boxed_bot::<TheBot>`: from the setup, the seat and the level.
    pub bot: fn(&Setup, u8, u8) -> Box<dyn Pilot>,
    /// For `--bot-command`, in a game that has a protocol for outside bots.
    pub(crate) interpreter: Option<NewInterpreter>,
    /// `boxed_view::<TheView>`.
    #[cfg(feature = "gui")]
    pub(crate) view: fn() -> Box<dyn super::view::View>,
}

/// From the options and the seat; `None` under rules that the protocol cannot describe.
type NewInterpreter = fn(&Options, u8) -> Option<Box<dyn Interpreter>>;

pub(crate) struct Mode {
    pub(crate) id: &'static str,
    pub(crate) seats: RangeInclusive<usize>,
    pub(crate) ranking: Ranking,
    /// Whether the seats play against each other. If not, nobody wins or forfeits.
    pub(crate) has_winner: bool,
}

/// How a mode's records are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    HighestScore,
    /// By this stat. A result without it (an unfinished sprint) is no record.
    Lowest(&'static str),
}

pub(crate) struct RuleSet {
    pub(crate) id: &'static str,
    /// The first is the default.
    pub(crate) levels: RangeInclusive<u8>,
}

/// An action and its default bindings, named as in the settings file.
pub(crate) struct ButtonEntry {
    pub(crate) id: &'static str,
    /// Such as `Left`, `X`, `Space`, `LeftShift` or `MouseLeft`.
    pub(crate) keys: &'static [&'static str],
    /// The left-hand and the right-hand player's key when two share a keyboard.
    pub(crate) shared_keys: [&'static str; 2],
    /// Such as `DPadLeft`, `South`, `East`, `West`, `North`, `LeftTrigger` or `RightTrigger`.
    pub(crate) pad: &'static [&'static str],
}

pub(crate) fn boxed_bot<B: Bot>(setup: &Setup, seat: u8, level: u8) -> Box<dyn Pilot> {
    Box::new(B::new(setup, seat, level))
}

impl GameEntry {
    pub(crate) fn mode(&self, id: &str) -> Option<&'static Mode> {
        self.modes.iter().find(|mode| mode.id == id)
    }

    pub(crate) fn max_seats(&self) -> usize {
        self.modes.iter().map(|mode| *mode.seats.end()).max().unwrap_or(1)
    }

    pub(crate) fn team_of(&self, seat: u8) -> Option<u8> {
        self.teams.map(|teams| seat % teams)
    }
}
