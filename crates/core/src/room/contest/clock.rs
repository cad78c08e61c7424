//! A match's sense of time.

use std::time::Duration;

use crate::room::links::{AWAY_AFTER, FREEZE};

/// After a freeze, the others have this long to be found, even if the wait has run out.
const TIME_TO_WAKE: Duration = Duration::from_secs(8);

pub(super) struct Clock {
    pub(super) now: Duration,
    /// When the match last moved, or had a reason not to.
    pub(super) moved_at: Duration,
    /// When the host's rows last came.
    pub(super) served_at: Duration,
    /// When this process last went on after standing still.
    woke_at: Option<Duration>,
}

impl Clock {
    pub(super) fn new(now: Duration, first_tick: Duration) -> Self {
        Self { now, moved_at: first_tick, served_at: now, woke_at: None }
    }

    pub(super) fn set(&mut self, now: Duration) {
        if now >= self.now + FREEZE {
            self.woke_at = Some(now);
        }
        self.now = now;
    }

    pub(super) fn note_move(&mut self) {
        self.moved_at = self.now;
    }

    pub(super) fn still_for(&self) -> Duration {
        self.now.saturating_sub(self.moved_at)
    }

    /// Until then, nothing is concluded from the others' silence.
    pub(super) fn waking_until(&self) -> Duration {
        self.woke_at.map_or(Duration::ZERO, |at| at + TIME_TO_WAKE)
    }

    /// Whether this process was running all through the silence that led to a stop at `since`.
    pub(super) fn was_awake_before(&self, since: Duration) -> bool {
        self.woke_at.is_none_or(|at| at + AWAY_AFTER < self.moved_at.min(since))
    }
}
