//! What every game is made of. Nothing here uses clocks, I/O or hash maps,
//! so the same inputs give the same state on every machine.

mod axes;
mod cue;
mod diff;
mod digest;
mod game;
mod input;
mod layout;
mod moment;
mod monkey;
mod person_key;
mod rng;
mod seat_set;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use axes::Axes;
pub(crate) use axes::{AxesSet, Word};
pub use cue::{Cue, Cues, Weight};
pub use diff::{FieldDifference, differences};
pub use digest::Digest;
pub(crate) use game::Still;
pub use game::{Bot, Ending, Fate, Game, Pilot, Stat, StatValue};
pub use input::{Button, Input, InputQueue, Inputs};
pub(crate) use moment::Correction;
pub use moment::Moment;
pub use monkey::Monkey;
pub use person_key::PersonKey;
pub use rng::Rng;
pub use seat_set::SeatSet;
pub use setup::{Options, OwnMap, Seat, Setup, SetupError, Values};
pub use state::{Checksum, Outcome, State, Verdict};
pub use text::{ChatText, Line, Name};

/// The simulation runs at this rate, whatever the display does.
pub const FRAMES_PER_SECOND: u32 = 60;
/// Every game opens with this many frames of "3, 2, 1", which the window draws over it.
pub const COUNTDOWN_FRAMES: u32 = 2 * FRAMES_PER_SECOND;
/// A match, and so a replay, lasts at most 24 hours.
pub const MAX_FRAMES: u32 = 24 * 60 * 60 * FRAMES_PER_SECOND;
/// The most players in one match.
pub const MAX_SEATS: usize = 99;
/// More seats than this are a crowd, of which a screen lists only some.
pub const TABLE_SEATS: usize = 8;

/// A match of more than eight seats ends sooner, so that its log is no larger than a day of eight.
pub(crate) fn max_frames(seats: usize) -> u32 {
    8 * MAX_FRAMES / seats.clamp(8, MAX_SEATS) as u32
}
