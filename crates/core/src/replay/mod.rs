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
pub use format::{
    Chat, Departure, DepartureReason, EpochRecord, Handover, Header, MAX_FILE_BYTES,
    MAX_HEADER_BYTES, MatchResult, PlayedBy, Round, TakeOver,
};
pub use reader::Replay;
pub use seeker::{Mark, Seeker};
pub use trace::Trace;
pub use writer::Writer;
