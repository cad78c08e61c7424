//! Where a client stands with its latest match.

use super::recording::Recording;
use super::{Playback, Summary};

#[derive(Default)]
pub(super) enum Phase {
    #[default]
    BeforeFirstMatch,
    Live(Attended),
    /// Until the next match starts.
    Finished {
        attended: Attended,
        summary: Box<Summary>,
        has_told_series: bool,
    },
}

/// A match that this peer plays or watches.
pub(super) struct Attended {
    pub(super) recording: Recording,
    /// If it watches.
    pub(super) playback: Option<Box<Playback>>,
}

impl Phase {
    pub(super) fn attended(&self) -> Option<&Attended> {
        match self {
            Self::BeforeFirstMatch => None,
            Self::Live(attended) | Self::Finished { attended, .. } => Some(attended),
        }
    }

    pub(super) fn attended_mut(&mut self) -> Option<&mut Attended> {
        match self {
            Self::BeforeFirstMatch => None,
            Self::Live(attended) | Self::Finished { attended, .. } => Some(attended),
        }
    }

    pub(super) fn finish(&mut self, summary: Box<Summary>) {
        if let Self::Live(attended) | Self::Finished { attended, .. } = std::mem::take(self) {
            *self = Self::Finished { attended, summary, has_told_series: false };
        }
    }
}
