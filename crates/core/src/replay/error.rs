use super::format::{MAX_FILE_BYTES, VERSION};
use crate::sim::SetupError;

/// Why bytes cannot be read as a replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// There are no bytes.
    #[error("the file is empty; choose another .tandem file")]
    Empty,
    /// They do not start as a replay does.
    #[error("this is not a Tandem replay; choose a .tandem file from the replay folder")]
    NotAReplay,
    /// The file was copied as text.
    #[error(
        "the replay's line ends were changed, as in a text transfer; copy it again as a binary file"
    )]
    LineEndsChanged,
    /// It has this format version, from a later release.
    #[error(
        "the replay has format version {0}, newer than the {VERSION} that this build reads; update Tandem"
    )]
    NewerVersion(u16),
    /// It ends before its first frame could start.
    #[error(
        "the replay is cut off inside its header, so there is nothing to play; get another copy"
    )]
    CutOffHeader,
    /// It is over 256 MiB.
    #[error("the replay is larger than the limit of {} MiB; check that it is the right file", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// It is over 24 hours, or over 192 for all its seats together.
    #[error(
        "the replay claims more than 24 hours of play, or 192 for all its seats together, which is the limit; get another copy"
    )]
    TooLong,
    /// A record makes no sense.
    #[error("the replay is damaged at byte {offset} ({what}); get another copy")]
    Damaged {
        /// In bytes from the start.
        offset: usize,
        /// What is wrong there.
        what: String,
    },
    /// This build lacks its game, rules or options.
    #[error("the replay cannot be played: {0}")]
    Setup(#[from] SetupError),
}
