//! How many more events a strict relay would take from us: it allows 8 a minute.

use std::time::Duration;

use web_time::Instant;

const BURST: u32 = 8;
const REFILL: Duration = Duration::from_millis(7500);

pub(super) struct Budget {
    full_at: Instant,
}

impl Budget {
    pub(super) fn new(now: Instant) -> Self {
        Self { full_at: now }
    }

    pub(super) fn has(&self, now: Instant, events: u32) -> bool {
        self.full_at <= now + REFILL * (BURST - events)
    }

    /// There is no debt, since a relay does not count what it refuses.
    pub(super) fn spend(&mut self, now: Instant) {
        self.full_at = (self.full_at.max(now) + REFILL).min(now + REFILL * BURST);
    }
}
