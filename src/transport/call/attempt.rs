//! One try at a connection: what each side has said, and when ours is worth sending.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::CallEvent;
use crate::transport::candidate::{Candidate, Origin};
use crate::transport::carry::PublicKey;
use crate::transport::platform::{PeerSignal, Rtc};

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
    /// Seals what a third peer carries.
    pub(in crate::transport) key: PublicKey,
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
        rtc: Box<dyn Rtc>,
        asks_stun: bool,
        ours: Transcript,
    ) -> Self {
        let (rtc, began, waiting_since) = (Some(rtc), now, now);
        Self {
            offers,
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

    pub(super) fn hear(&mut self, theirs: Transcript) {
        let Some(rtc) = &mut self.rtc else { return };
        for signal in theirs.signals.into_iter().take(MAX_SIGNALS).skip(self.signals_heard) {
            rtc.signal(signal);
            self.signals_heard += 1;
        }
    }

    pub(super) fn add(&mut self, now: Instant, signal: PeerSignal) {
        let signals = &mut self.ours.signals;
        if signals.len() < MAX_SIGNALS {
            // matchbox ignores candidates that come before the description.
            let is_candidate = matches!(signal, PeerSignal::IceCandidate(_));
            signals.insert(if is_candidate { signals.len() } else { 0 }, signal);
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
        Some(CallEvent::Say { transcript: self.ours.clone(), is_repeat })
    }

    /// matchbox gives an offer no candidates until it is answered, so a bare one waits for nothing.
    fn awaits_stun(&self, now: Instant) -> bool {
        let is_bare_offer = self.offers && self.ours.signals.len() == 1;
        self.asks_stun
            && now < self.began + STUN_WAIT
            && !is_bare_offer
            && self.ours.candidates().iter().all(|candidate| candidate.origin != Origin::Stun)
    }
}
