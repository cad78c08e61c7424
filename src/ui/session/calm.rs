//! Buttons that come up in the middle of play wait for a pause in it, so that play cannot hit them.

use std::time::Duration;

use web_time::Instant;

const PAUSE: Duration = Duration::from_secs(1);

/// The latest press, until the pause has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Calm(Option<Instant>);

impl Calm {
    pub(super) fn after(press: Instant) -> Self {
        Self(Some(press))
    }

    pub(super) fn has_come(self) -> bool {
        self.0.is_none()
    }

    pub(super) fn hear_press(&mut self, now: Instant) {
        self.0 = self.0.and(Some(now));
    }

    pub(super) fn advance(&mut self, now: Instant) {
        self.0.take_if(|press| now >= *press + PAUSE);
    }
}
