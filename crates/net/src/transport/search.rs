//! Is anybody in this room? A guest must find somebody, and a host must make sure of nobody.

use std::time::Duration;

use tandem_core::netplay::PeerId;
use web_time::Instant;

use super::rendezvous::Signal;

const ASK_EVERY: Duration = Duration::from_millis(1500);
/// Where events are rationed, the question went with the connection, and is repeated twice.
const RATIONED_ASKS_AFTER: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(7)];
const CLAIM_WAIT: Duration = Duration::from_millis(1400);
const SEEK_WAIT: Duration = Duration::from_secs(9);
/// A host that has used up a strict relay's patience is silent for up to 16.4 s.
const SEEK_WAIT_AFTER_TRACE: Duration = Duration::from_secs(18);
const ASK_SLEEPER_EVERY: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A code that a person chose may be in use. A random one is not.
    Host {
        chosen_code: bool,
    },
    Guest,
    /// Answers for the code of a watch link or a reopened room, whoever did before, and never gives up.
    Answerer,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Step {
    Ask,
    /// This peer has the worse claim to the code.
    Refuse(PeerId),
    /// The search is over: this peer answers for the room, or has the better claim to its code.
    Found(PeerId),
    /// The search is over.
    Nobody,
}

pub(super) struct Search {
    me: PeerId,
    role: Role,
    began: Instant,
    /// The latest first.
    asks_after: Vec<Duration>,
    wait: Duration,
    /// A beacon from then on may be that of a host who has woken.
    heeds_beacons_from: Option<Instant>,
}

impl Role {
    pub(super) fn question(self) -> Signal {
        match self {
            Self::Host { .. } => Signal::Claiming,
            Self::Guest => Signal::Seeking,
            Self::Answerer => Signal::Hosting,
        }
    }
}

impl Search {
    pub(super) fn new(now: Instant, me: PeerId, role: Role, is_rationed: bool) -> Self {
        let wait = match role {
            Role::Host { chosen_code: true } => CLAIM_WAIT,
            Role::Host { chosen_code: false } | Role::Answerer => Duration::ZERO,
            Role::Guest => SEEK_WAIT,
        };
        let mut asks_after = if is_rationed {
            RATIONED_ASKS_AFTER.to_vec()
        } else {
            (0..).map(|ask| ASK_EVERY * ask).take_while(|&after| after < wait).collect()
        };
        asks_after.reverse();
        Self { me, role, began: now, asks_after, wait, heeds_beacons_from: None }
    }

    /// For a host whose page stands still.
    pub(super) fn for_sleeper(now: Instant, me: PeerId, until: Instant) -> Self {
        let wait = until - now;
        let asks = 1..=wait.div_duration_f32(ASK_SLEEPER_EVERY) as u32;
        let asks_after = asks.rev().map(|ask| ASK_SLEEPER_EVERY * ask).collect();
        Self { me, role: Role::Guest, began: now, asks_after, wait, heeds_beacons_from: Some(now) }
    }

    /// The room may be on its way here from another server.
    pub(super) fn last_until(&mut self, time: Instant) {
        self.wait = self.wait.max(time.saturating_duration_since(self.began));
    }

    /// The room has been in use, so its host may only be held up.
    pub(super) fn note_trace(&mut self) {
        if self.role == Role::Guest {
            self.wait = self.wait.max(SEEK_WAIT_AFTER_TRACE);
        }
    }

    pub(super) fn hear(&mut self, now: Instant, from: PeerId, signal: &Signal) -> Option<Step> {
        match (self.role, signal) {
            // Of two who claim a code at once, the lower id keeps it.
            (Role::Host { .. }, Signal::Claiming) if self.me < from => Some(Step::Refuse(from)),
            (Role::Host { .. }, Signal::Claiming) | (_, Signal::Hosting) => Some(Step::Found(from)),
            (_, Signal::Beacon { .. }) if self.heeds_beacons_from.is_some_and(|at| now >= at) => {
                self.heeds_beacons_from = Some(now + RATIONED_ASKS_AFTER[0]);
                Some(Step::Ask)
            }
            _ => None,
        }
    }

    pub(super) fn tick(&mut self, now: Instant) -> Option<Step> {
        if now >= self.began + self.wait {
            return Some(Step::Nobody);
        }
        self.asks_after.pop_if(|after| now >= self.began + *after).map(|_| Step::Ask)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_claims_at_once_exactly_one_stands() {
        let now = Instant::now();
        let claim = |id| Search::new(now, PeerId(id), Role::Host { chosen_code: true }, false);
        let (mut low, mut high) = (claim(1), claim(2));
        assert_eq!(low.hear(now, PeerId(9), &Signal::Seeking), None, "it is no host yet");
        let answer = Step::Refuse(PeerId(2));
        assert_eq!(low.hear(now, PeerId(2), &Signal::Claiming), Some(answer));
        assert_eq!(high.hear(now, PeerId(1), &Signal::Claiming), Some(Step::Found(PeerId(1))));
        assert_eq!(low.tick(now + CLAIM_WAIT), Some(Step::Nobody));
    }

    #[test]
    fn a_guest_keeps_asking_and_then_says_that_the_room_is_empty() {
        let now = Instant::now();
        let mut guest = Search::new(now, PeerId(1), Role::Guest, false);
        let steps: Vec<_> = (0..=90)
            .filter_map(|tenth| guest.tick(now + Duration::from_millis(100) * tenth))
            .collect();
        let (last, asked) = steps.split_last().unwrap();
        assert_eq!(*last, Step::Nobody);
        assert!(asked.len() > 3 && asked.iter().all(|it| *it == Step::Ask));
    }
}
