//! One try at a connection: what each side has said, and when ours is worth sending.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::CallEvent;
use crate::transport::candidate::{self, Candidate, Origin};
use crate::transport::platform::{PeerSignal, Policy, Rtc};

const REPEAT: Duration = Duration::from_secs(2);
/// Candidates come in bursts, and public relays limit the rate of events.
const GATHER: Duration = Duration::from_millis(30);
/// For the same reason, those of the local network wait this long for STUN's.
const STUN_WAIT: Duration = Duration::from_millis(400);
const MAX_SIGNALS: usize = 48;

/// One side's description and then its candidates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) struct Transcript {
    /// The offerer's number for this attempt.
    pub(in crate::transport) attempt: u32,
    pub(in crate::transport) signals: Vec<PeerSignal>,
    /// WebRTC could not start on this side, so the other need not wait.
    pub(in crate::transport) unable: bool,
}

impl Transcript {
    /// Whether this begins an attempt that is later than the sender's `last`.
    pub(in crate::transport) fn calls_after(&self, last: u32) -> bool {
        self.attempt > last && (self.unable || self.is_offer())
    }

    pub(in crate::transport) fn is_offer(&self) -> bool {
        matches!(self.signals.first(), Some(PeerSignal::Offer(_)))
    }

    pub(super) fn candidates(&self) -> Vec<Candidate> {
        self.signals.iter().take(MAX_SIGNALS).filter_map(Candidate::read).collect()
    }
}

pub(super) struct Attempt {
    pub(super) offers: bool,
    pub(super) policy: Policy,
    /// `None` if it could not start, which the peer is still to be told.
    pub(super) rtc: Option<Box<dyn Rtc>>,
    pub(super) ours: Transcript,
    pub(super) began: Instant,
    /// Time in which the meeting place held our words back does not count against the peer.
    pub(super) waiting_since: Instant,
    asks_stun: bool,
    signals_heard: usize,
    say_at: Option<Instant>,
    has_news: bool,
}

impl Attempt {
    pub(super) fn new(
        now: Instant,
        offers: bool,
        (rtc, policy): (Box<dyn Rtc>, Policy),
        asks_stun: bool,
        ours: Transcript,
    ) -> Self {
        let (rtc, began, waiting_since) = (Some(rtc), now, now);
        Self {
            offers,
            policy,
            rtc,
            ours,
            began,
            waiting_since,
            asks_stun,
            signals_heard: 0,
            say_at: None,
            has_news: true,
        }
    }

    pub(super) fn awaits_answer(&self) -> bool {
        self.offers && self.signals_heard == 0
    }

    pub(super) fn hear(&mut self, now: Instant, theirs: Transcript) {
        if self.awaits_answer() && self.ours.signals.len() > 1 {
            self.say_by(now);
        }
        let Some(rtc) = &mut self.rtc else { return };
        for signal in theirs.signals.into_iter().take(MAX_SIGNALS).skip(self.signals_heard) {
            let (PeerSignal::Offer(text)
            | PeerSignal::Answer(text)
            | PeerSignal::IceCandidate(text)) = &signal;
            tracing::trace!(
                "heard {:?}",
                Vec::from_iter(text.lines().filter(|it| !it.contains("ice-pwd")))
            );
            rtc.signal(signal);
            self.signals_heard += 1;
        }
    }

    pub(super) fn add(&mut self, now: Instant, signal: PeerSignal) {
        let signal =
            if self.policy == Policy::All { Some(signal) } else { candidate::conceal(signal) };
        let Some(signal) = signal.filter(|_| self.ours.signals.len() < MAX_SIGNALS) else { return };
        // matchbox ignores candidates that come before the description.
        let is_candidate = matches!(signal, PeerSignal::IceCandidate(_));
        self.ours.signals.insert(if is_candidate { self.ours.signals.len() } else { 0 }, signal);
        if !(is_candidate && self.awaits_answer()) {
            self.say_by(now + GATHER);
        }
    }

    pub(super) fn give_up(&mut self, now: Instant) {
        (self.rtc, self.ours.unable, self.asks_stun) = (None, true, false);
        self.say_by(now);
    }

    pub(super) fn say_by(&mut self, time: Instant) {
        (self.say_at, self.has_news) = (Some(self.say_at.map_or(time, |at| at.min(time))), true);
    }

    pub(super) fn take_speech(&mut self, now: Instant) -> Option<CallEvent> {
        self.say_at.filter(|&at| now >= at && !self.awaits_stun(now))?;
        self.say_at = Some(now + REPEAT);
        let is_repeat = !std::mem::take(&mut self.has_news);
        Some(CallEvent::Say { transcript: self.speech(), is_repeat })
    }

    /// An offer names no address until it is answered, since the peer may not want ours or give its own.
    pub(super) fn speech(&self) -> Transcript {
        let mut ours = self.ours.clone();
        ours.signals.truncate(if self.awaits_answer() { 1 } else { MAX_SIGNALS });
        ours
    }

    fn awaits_stun(&self, now: Instant) -> bool {
        self.asks_stun
            && now < self.began + STUN_WAIT
            && !self.awaits_answer()
            && !self
                .ours
                .candidates()
                .iter()
                .any(|it| matches!(it.origin, Origin::Stun | Origin::Turn))
    }
}
