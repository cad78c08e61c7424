//! A front that the first release made public.

use super::{Replay, ReplayError};
use crate::games::BUILTIN;

impl Replay {
    /// Reads a replay of a built-in game. [`Arcade::read_replay`](crate::Arcade::read_replay) reads others.
    ///
    /// A file that is cut off after its header gives the match as far as it goes.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        BUILTIN.read_replay(bytes)
    }
}
