//! A peer's state of the first frame that differs. No other message carries a state.

use serde::{Deserialize, Serialize};

use super::Violation;
use crate::sim::State;

/// A larger state is not sent, and its report names the frame alone.
const MAX_BYTES: usize = 1 << 20;
/// Each fits a message.
const PIECE_BYTES: usize = 24 * 1024;

/// One piece of it, or all that have come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub(crate) frame: u32,
    /// Empty if it is no longer kept.
    state: Vec<u8>,
    is_last: bool,
}

impl Evidence {
    pub(crate) fn pieces(frame: u32, state: Option<&State>) -> Vec<Self> {
        let state =
            state.map(State::to_bytes).filter(|it| it.len() <= MAX_BYTES).unwrap_or_default();
        let piece = |start: usize| {
            let end = state.len().min(start + PIECE_BYTES);
            Self { frame, state: state[start..end].to_vec(), is_last: end == state.len() }
        };
        (0..state.len().max(1)).step_by(PIECE_BYTES).map(piece).collect()
    }

    /// Takes the place of what has come, unless it continues that.
    pub(crate) fn add_to(self, so_far: &mut Option<Self>) -> Result<(), Violation> {
        match so_far {
            Some(begun) if begun.frame == self.frame && !begun.is_last => {
                if begun.state.len() + self.state.len() > MAX_BYTES {
                    return Err(Violation::TooLarge);
                }
                begun.state.extend(self.state);
                begun.is_last = self.is_last;
            }
            other => *other = Some(self),
        }
        Ok(())
    }

    /// The state's bytes, if it is of `frame` and all have come.
    pub(crate) fn whole(&self, frame: u32) -> Option<&[u8]> {
        (self.frame == frame && self.is_last).then_some(&self.state)
    }
}
