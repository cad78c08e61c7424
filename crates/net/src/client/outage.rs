//! A run of failed requests, which is worth one warning once it has lasted.

use std::time::Duration;

#[derive(Default)]
pub(super) struct Outage {
    since: Option<Duration>,
    has_warned: bool,
}

impl Outage {
    pub(super) fn is_on(&self) -> bool {
        self.since.is_some()
    }

    /// Notes a failure. True for the first one that comes `grace` or more after the run began.
    pub(super) fn is_news(&mut self, now: Duration, grace: Duration) -> bool {
        let has_lasted = now >= *self.since.get_or_insert(now) + grace;
        has_lasted && !std::mem::replace(&mut self.has_warned, true)
    }

    pub(super) fn end(&mut self) {
        *self = Self::default();
    }
}
