//! The confirmed log as bytes, and back. `docs/replay-format.md` gives the format.

mod axes;
mod check;
mod credit;
mod error;
mod format;
mod inputs;
mod reader;
mod seeker;
mod trace;
mod writer;

#[cfg(test)]
pub(crate) mod tests;

pub use check::{Checker, Divergence};
pub use credit::Credit;
pub use error::ReplayError;
pub use format::Chat;
pub use format::Departure;
pub use format::DepartureReason;
pub use format::EpochRecord;
pub use format::Header;
pub use format::MAX_FILE_BYTES;
pub use format::MatchResult;
pub use format::PlayedBy;
pub use format::Round;
pub use format::TakeOver;
pub use reader::Replay;
pub use seeker::Mark;
pub use seeker::Seeker;
pub use trace::Trace;
pub use writer::Writer;
