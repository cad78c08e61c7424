//! Pausing. Anyone may resume, and each peer keeps its own timer, so nobody can hold the others.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::netplay::{MemberId, Violation};
use crate::sim::{MAX_SEATS, Name};

pub(super) const MAX_PAUSE: Duration = Duration::from_secs(120);
pub(super) const PAUSES_PER_PLAYER: u16 = 5;
const COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PauseStatus {
    /// `ends_in` is missing offline, where a pause has no limit.
    Paused {
        by: Name,
        ends_in: Option<Duration>,
    },
    Resuming {
        ends_in: Duration,
    },
}

/// A pause that an epoch takes over from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StandingPause {
    by: MemberId,
    left: Duration,
}

/// The host's pause and count, for those who take its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hold {
    pause: Option<StandingPause>,
    play_in: Duration,
}

/// The numbers of a member's own latest pause and of the latest resume, which a stop may have lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PauseTally {
    own: u16,
    resumed: u16,
}

/// Pauses are numbered, since a resume from one peer can overtake the pause from another.
pub(super) struct Pauses {
    limited: bool,
    latest: u16,
    resumed: u16,
    by: Option<MemberId>,
    countdown_from: Duration,
    play_from: Duration,
    used: BTreeMap<MemberId, u16>,
}

impl Pauses {
    pub(super) fn new(limited: bool) -> Self {
        let (by, countdown_from, play_from, used) = Default::default();
        Self { limited, latest: 0, resumed: 0, by, countdown_from, play_from, used }
    }

    /// An epoch numbers its pauses afresh, since a returner has missed some.
    pub(super) fn begin_epoch(&mut self, now: Duration, standing: Option<StandingPause>) {
        *self = Self { used: std::mem::take(&mut self.used), ..Self::new(self.limited) };
        if let Some(StandingPause { by, left }) = standing {
            self.latest = 1;
            self.hold(by, now + left.min(MAX_PAUSE));
        }
    }

    /// Changes whenever the guests have to be told.
    pub(super) fn plays_from(&self) -> Duration {
        self.play_from
    }

    pub(super) fn to_hold(&self, now: Duration) -> Hold {
        Hold { pause: self.standing(now), play_in: self.play_from.saturating_sub(now) }
    }

    pub(super) fn follow(&mut self, now: Duration, Hold { pause, play_in }: Hold) {
        self.begin_epoch(now, pause);
        self.play_from = now + play_in.min(MAX_PAUSE + COUNTDOWN);
    }

    pub(super) fn count_down(&mut self, now: Duration) {
        self.play_from = self.play_from.max(now + COUNTDOWN);
    }

    pub(super) fn tally(&self, me: MemberId) -> PauseTally {
        PauseTally { own: if self.by == Some(me) { self.latest } else { 0 }, resumed: self.resumed }
    }

    /// What breaks a limit is left out, since an honest member may have missed more than we have.
    pub(super) fn catch_up(&mut self, now: Duration, from: MemberId, theirs: PauseTally) {
        if theirs.resumed > self.resumed {
            self.resume(now, theirs.resumed, true).ok();
        }
        if theirs.own > self.latest {
            self.pause(now, theirs.own, from).ok();
        }
    }

    pub(super) fn latest(&self) -> u16 {
        self.latest
    }

    pub(super) fn pause(
        &mut self,
        now: Duration,
        number: u16,
        peer: MemberId,
    ) -> Result<(), Violation> {
        self.check(number)?;
        let used = self.used.entry(peer).or_default();
        if self.limited && *used == PAUSES_PER_PLAYER {
            return Err(Violation::TooFast);
        }
        *used += 1;
        if number > self.latest.max(self.resumed) {
            self.hold(peer, if self.limited { now + MAX_PAUSE } else { Duration::MAX });
        }
        self.latest = self.latest.max(number);
        Ok(())
    }

    fn hold(&mut self, by: MemberId, until: Duration) {
        (self.by, self.countdown_from) = (Some(by), until);
        self.play_from = until.saturating_add(COUNTDOWN);
    }

    pub(super) fn resume(
        &mut self,
        now: Duration,
        number: u16,
        countdown: bool,
    ) -> Result<(), Violation> {
        self.check(number)?;
        if number >= self.latest {
            self.countdown_from = self.countdown_from.min(now);
            self.play_from = self.play_from.min(if countdown { now + COUNTDOWN } else { now });
        }
        self.resumed = self.resumed.max(number);
        self.latest = self.latest.max(number);
        Ok(())
    }

    fn check(&self, number: u16) -> Result<(), Violation> {
        let most = if self.limited {
            PAUSES_PER_PLAYER * (MAX_SEATS as u16 + 1) + 1
        } else {
            u16::MAX - 1
        };
        if number <= most.min(self.latest.saturating_add(MAX_SEATS as u16)) {
            Ok(())
        } else {
            Err(Violation::OutOfRange)
        }
    }

    /// Whether play stands still, for a pause or for a count.
    pub(super) fn holds_play(&self, now: Duration) -> bool {
        now < self.play_from
    }

    pub(super) fn standing(&self, now: Duration) -> Option<StandingPause> {
        let by = self.by.filter(|_| now < self.countdown_from)?;
        Some(StandingPause { by, left: self.countdown_from - now })
    }

    pub(super) fn status(
        &self,
        now: Duration,
        name: impl Fn(MemberId) -> Name,
    ) -> Option<PauseStatus> {
        self.holds_play(now).then(|| match self.standing(now) {
            Some(StandingPause { by, left }) => {
                PauseStatus::Paused { by: name(by), ends_in: self.limited.then_some(left) }
            }
            None => PauseStatus::Resuming { ends_in: self.play_from - now },
        })
    }
}
