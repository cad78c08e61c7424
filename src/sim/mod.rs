//! What every game is made of. Nothing here uses floats, clocks, I/O or hash maps,
//! so the same inputs give the same state on every machine.

mod cue;
mod diff;
mod digest;
mod game;
mod input;
mod monkey;
mod person_key;
mod rng;
mod seat_set;
mod setup;
mod state;
mod text;

pub use cue::Cues;
pub(crate) use cue::{Cue, Weight};
pub(crate) use diff::{FieldDifference, differences};
pub(crate) use digest::Digest;
pub use game::Pilot;
pub(crate) use game::{Bot, Ending, Game, Stat, StatValue};
pub use input::Input;
pub(crate) use input::{Button, InputQueue};
pub(crate) use monkey::Monkey;
pub(crate) use person_key::PersonKey;
pub(crate) use rng::Rng;
pub(crate) use seat_set::SeatSet;
pub use setup::{Handling, Options, Seat, Setup};
pub use state::{Checksum, State};
pub(crate) use state::{Outcome, Verdict};
pub(crate) use text::{ChatText, Line, Name};

pub(crate) const FRAMES_PER_SECOND: u32 = 60;
/// Every game opens with this many frames of "3, 2, 1".
pub(crate) const COUNTDOWN_FRAMES: u32 = 2 * FRAMES_PER_SECOND;
/// A match, and so a replay, lasts at most 24 hours.
pub(crate) const MAX_FRAMES: u32 = 24 * 60 * 60 * FRAMES_PER_SECOND;
pub(crate) const MAX_SEATS: usize = 8;
