//! A rate limit on the room's own clock.

use std::time::Duration;

/// Allows `burst` events at once, and one more for each `interval` that passes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limiter {
    interval: Duration,
    burst: u32,
    /// When all that has been allowed is paid off.
    clear_at: Duration,
}

impl Limiter {
    pub(super) const fn new(burst: u32, interval: Duration) -> Self {
        Self { interval, burst, clear_at: Duration::ZERO }
    }

    pub(super) fn allow(&mut self, now: Duration) -> bool {
        let clear_at = self.clear_at.max(now) + self.interval;
        let allowed = clear_at <= now + self.interval * self.burst;
        if allowed {
            self.clear_at = clear_at;
        }
        allowed
    }
}
