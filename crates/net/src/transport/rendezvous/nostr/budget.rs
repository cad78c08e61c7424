//! How many more events a strict relay would take from us. It follows noteguard at its usual 8 a
//! minute, which adds whole events for the time since the last one and forgets the remainder.

use std::time::Duration;

use web_time::Instant;

const BURST: u32 = 8;
/// 7.5 s, as noteguard's count of whole seconds sees it, and a little for the way there.
const REFILL: Duration = Duration::from_millis(8200);

pub(super) struct Budget {
    left: u32,
    since: Instant,
}

impl Budget {
    pub(super) fn new(now: Instant) -> Self {
        Self { left: BURST, since: now }
    }

    pub(super) fn empty(now: Instant) -> Self {
        Self { left: 0, since: now }
    }

    pub(super) fn events(&self, now: Instant) -> u32 {
        let refills = (now - self.since).div_duration_f32(REFILL) as u32;
        self.left.saturating_add(refills).min(BURST)
    }

    pub(super) fn spend(&mut self, now: Instant) {
        *self = Self { left: self.events(now).saturating_sub(1), since: now };
    }
}
