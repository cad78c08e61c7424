//! A rate limit, on whatever clock it is given.

use std::time::Duration;

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug)]
pub struct Limiter {
    interval: Duration,
    /// How far ahead of its pace it may get.
    allowance: Duration,
    full_at: Duration,
}

impl Limiter {
    /// Allows `burst` events at once, and one more for each `interval` that passes.
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { interval, allowance: interval.saturating_mul(burst), full_at: Duration::ZERO }
    }

    /// Allows `rate` events a second, and at once as many as `burst` would take.
    pub fn per_second(rate: u32, burst: Duration) -> Self {
        Self { interval: Duration::from_secs(1) / rate, allowance: burst, full_at: Duration::ZERO }
    }

    pub fn allow(&mut self, now: Duration) -> bool {
        self.allow_many(now, 1)
    }

    /// What it refuses does not count.
    pub fn allow_many(&mut self, now: Duration, events: usize) -> bool {
        let cost = self.interval.saturating_mul(events.try_into().unwrap_or(u32::MAX));
        let full_at = self.full_at.max(now).saturating_add(cost);
        let is_allowed = full_at <= now + self.allowance;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }
}

#[test]
fn it_allows_its_pace_for_ever_and_a_burst_once() {
    let pace = Duration::from_millis(100);
    for limiter in [Limiter::new(40, pace), Limiter::per_second(10, 40 * pace)] {
        let [mut steady, mut burst, mut bulk] = [limiter; 3];
        assert!((0..1000).all(|n| steady.allow(pace * n)));
        assert_eq!((0..100).take_while(|_| burst.allow(pace)).count(), 40);
        assert_eq!(
            [41, usize::MAX, 40, 1].map(|it| bulk.allow_many(pace, it)),
            [false, false, true, false]
        );
    }
}
