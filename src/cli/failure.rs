//! How a command fails, and the exit code that goes with it.

use std::fmt::Display;
use std::path::Path;

use crate::room::Refusal;
use crate::sim::SetupError;
use crate::transport::NetworkError;

#[derive(Debug)]
pub(super) struct Failure {
    kind: Kind,
    /// One line with the cause and what to do, unless that has been printed already.
    pub(super) message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Failed = 1,
    Usage = 2,
    Desync = 3,
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self { kind: Kind::Failed, message: Some(message.to_string()) }
    }

    pub(super) fn usage(message: impl Display) -> Self {
        Self { kind: Kind::Usage, ..Self::new(message) }
    }

    /// A desync, or a replay that does not match its digests.
    pub(super) fn desync(message: impl Display) -> Self {
        Self { kind: Kind::Desync, ..Self::new(message) }
    }

    pub(super) fn in_file(path: &Path, error: impl Display) -> Self {
        Self::new(format!("{}: {error}", path.display()))
    }

    /// The same exit code, with nothing more to say.
    pub(super) fn already_printed(self) -> Self {
        Self { message: None, ..self }
    }

    pub(super) fn exit_code(&self) -> u8 {
        self.kind as u8
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        Self::usage(error)
    }
}

impl From<NetworkError> for Failure {
    fn from(error: NetworkError) -> Self {
        Self::new(error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal)
    }
}
