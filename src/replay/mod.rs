//! The confirmed log as bytes, and back. `docs/replay-format.md` gives the format.

mod check;
mod credit;
mod error;
mod format;
mod inputs;
mod reader;
mod seeker;
mod writer;

#[cfg(test)]
pub(crate) mod tests;

pub use check::{Checker, Divergence};
pub(crate) use credit::Credit;
pub use error::ReplayError;
pub(crate) use format::{
    Chat, Departure, DepartureReason, EpochRecord, Header, MAX_FILE_BYTES, MatchResult, PlayedBy,
    Round, TakeOver,
};
pub use reader::Replay;
pub(crate) use seeker::Mark;
pub use seeker::Seeker;
pub use writer::Writer;
