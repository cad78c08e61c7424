//! Pausing. Anyone may resume, and each peer keeps its own timer, so nobody can hold the others.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::netplay::{MemberId, Nonsense};
use crate::sim::{MAX_SEATS, Name};

pub(super) const MAX_PAUSE: Duration = Duration::from_secs(120);
pub(super) const PAUSES_PER_PLAYER: u16 = 5;
const COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PauseStatus {
    /// `ends_in` is missing offline, where a pause has no limit.
    Paused {
        by: Name,
        ends_in: Option<Duration>,
    },
    Resuming {
        ends_in: Duration,
    },
}

/// Pauses are numbered, since a resume from one peer can overtake the pause from another.
pub(super) struct Pauses {
    limited: bool,
    latest: u16,
    resumed: u16,
    by: Name,
    countdown_from: Duration,
    play_from: Duration,
    used: BTreeMap<MemberId, u16>,
}

impl Pauses {
    pub(super) fn new(limited: bool) -> Self {
        let (by, countdown_from, play_from, used) = Default::default();
        Self { limited, latest: 0, resumed: 0, by, countdown_from, play_from, used }
    }

    /// An epoch starts unpaused, and numbers its pauses afresh, since a returner has missed some.
    pub(super) fn begin_epoch(&mut self) {
        *self = Self { used: std::mem::take(&mut self.used), ..Self::new(self.limited) };
    }

    pub(super) fn count_down(&mut self, now: Duration) {
        self.play_from = now + COUNTDOWN;
    }

    pub(super) fn latest(&self) -> u16 {
        self.latest
    }

    pub(super) fn pause(
        &mut self,
        now: Duration,
        number: u16,
        peer: MemberId,
        name: Name,
    ) -> Result<(), Nonsense> {
        self.check(number)?;
        let used = self.used.entry(peer).or_default();
        if self.limited && *used == PAUSES_PER_PLAYER {
            return Err(Nonsense::TooFast);
        }
        *used += 1;
        if number > self.latest.max(self.resumed) {
            self.by = name;
            self.countdown_from = if self.limited { now + MAX_PAUSE } else { Duration::MAX };
            self.play_from = self.countdown_from.saturating_add(COUNTDOWN);
        }
        self.latest = self.latest.max(number);
        Ok(())
    }

    pub(super) fn resume(
        &mut self,
        now: Duration,
        number: u16,
        countdown: bool,
    ) -> Result<(), Nonsense> {
        self.check(number)?;
        if number >= self.latest {
            self.countdown_from = self.countdown_from.min(now);
            self.play_from = self.play_from.min(if countdown { now + COUNTDOWN } else { now });
        }
        self.resumed = self.resumed.max(number);
        self.latest = self.latest.max(number);
        Ok(())
    }

    fn check(&self, number: u16) -> Result<(), Nonsense> {
        let most =
            if self.limited { PAUSES_PER_PLAYER * (MAX_SEATS as u16 + 1) } else { u16::MAX - 1 };
        if number <= most.min(self.latest.saturating_add(MAX_SEATS as u16)) {
            Ok(())
        } else {
            Err(Nonsense::OutOfRange)
        }
    }

    pub(super) fn status(&self, now: Duration) -> Option<PauseStatus> {
        if now < self.countdown_from {
            Some(PauseStatus::Paused {
                by: self.by.clone(),
                ends_in: self.limited.then(|| self.countdown_from - now),
            })
        } else {
            (now < self.play_from).then(|| PauseStatus::Resuming { ends_in: self.play_from - now })
        }
    }
}
