//! Setting up WebRTC with one peer, and trying again.
//!
//! Whoever calls makes the offer, and numbers it. Each side repeats everything that it has said in
//! that attempt until the connection is up, so signalling may be lost, doubled or reordered. A
//! connection stays in use until its successor is up, since it may yet come back by itself.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::platform::{PeerSignal, Platform, Rtc, RtcEvent};
use super::{IceServers, Route};
use crate::netplay::Channel;

/// Failed ICE is silent. A good connection took up to 14 s at 120 ms and 10% loss.
pub(super) const PATIENCE: Duration = Duration::from_secs(15);
const REPEAT: Duration = Duration::from_secs(2);
/// Candidates come in bursts, and public relays limit the rate of events.
const GATHER: Duration = Duration::from_millis(30);
const FIRST_RETRY: Duration = Duration::from_secs(20);
const LONGEST_RETRY: Duration = Duration::from_secs(320);
const RETRY_AFTER_MOVING: Duration = Duration::from_secs(2);
/// An offer that is still unanswered by now was lost, and may name addresses that are gone.
const ANSWER_WAIT: Duration = Duration::from_millis(2500);
/// An answered attempt is left alone for this long, and its successor for twice as long.
pub(super) const CONNECT_WAIT: Duration = Duration::from_secs(5);
/// A peer cannot make us open connections faster than this.
const SHORTEST_ATTEMPT: Duration = Duration::from_millis(500);
const MAX_SIGNALS: usize = 48;

/// One side's description and then its candidates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Transcript {
    /// The offerer's number for this attempt.
    pub(super) attempt: u32,
    pub(super) signals: Vec<PeerSignal>,
    /// WebRTC could not start on this side, so the other need not wait.
    #[serde(default)]
    pub(super) unable: bool,
}

impl Transcript {
    /// Whether this begins an attempt that is later than the sender's `last`.
    pub(super) fn calls_after(&self, last: u32) -> bool {
        self.attempt > last && (self.unable || self.is_offer())
    }

    fn is_offer(&self) -> bool {
        matches!(self.signals.first(), Some(PeerSignal::Offer(_)))
    }
}

/// What all the calls and links of one mesh share.
pub(super) struct Dialer {
    pub(super) platform: Arc<dyn Platform>,
    pub(super) ice: IceServers,
    serial: u32,
}

impl Dialer {
    pub(super) fn new(platform: Arc<dyn Platform>, ice: IceServers) -> Self {
        Self { platform, ice, serial: 0 }
    }

    /// Numbers offers and links, so that a peer can tell a new one from a straggler.
    pub(super) fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.saturating_add(1);
        self.serial
    }
}

#[derive(Debug)]
pub(super) enum CallEvent {
    Began,
    Say {
        transcript: Transcript,
        is_repeat: bool,
    },
    /// From now on packets take a new connection.
    Connected,
    Packet(Vec<u8>),
    Disconnected,
    /// The connection is gone, and no attempt is under way.
    Ended,
    /// It ended, on one side or the other, before it had so much as a description.
    CouldNotStart,
}

struct Attempt {
    offers: bool,
    /// `None` if it could not start, which the peer is still to be told.
    rtc: Option<Box<dyn Rtc>>,
    ours: Transcript,
    signals_heard: usize,
    began: Instant,
    say_at: Option<Instant>,
    has_news: bool,
}

impl Attempt {
    fn awaits_answer(&self) -> bool {
        self.offers && self.signals_heard == 0
    }

    fn hear(&mut self, theirs: Transcript) {
        let Some(rtc) = &mut self.rtc else { return };
        for signal in theirs.signals.into_iter().take(MAX_SIGNALS).skip(self.signals_heard) {
            rtc.signal(signal);
            self.signals_heard += 1;
        }
    }

    fn add(&mut self, now: Instant, signal: PeerSignal) {
        let signals = &mut self.ours.signals;
        if signals.len() < MAX_SIGNALS {
            // matchbox ignores candidates that come before the description.
            let is_candidate = matches!(signal, PeerSignal::IceCandidate(_));
            signals.insert(if is_candidate { signals.len() } else { 0 }, signal);
            self.say_at = Some(self.say_at.map_or(now + GATHER, |at| at.min(now + GATHER)));
            self.has_news = true;
        }
    }

    fn take_speech(&mut self, now: Instant) -> Option<CallEvent> {
        self.say_at.filter(|&at| now >= at)?;
        self.say_at = Some(now + REPEAT);
        let is_repeat = !std::mem::take(&mut self.has_news);
        Some(CallEvent::Say { transcript: self.ours.clone(), is_repeat })
    }
}

pub(super) struct Call {
    connection: Option<Box<dyn Rtc>>,
    attempt: Option<Attempt>,
    /// The number of the peer's latest offer.
    pub(super) last_offer: u32,
    /// That offer, until it is dealt with.
    ringing: Option<Transcript>,
    wants_to_call: bool,
    connect_wait: Duration,
    /// The connection has gone, and `Ended` waits for the attempt to replace it.
    owes_ending: bool,
    /// Only the side that made the last offer tries again unasked.
    retries: bool,
    retry_at: Instant,
    retry_after: Duration,
    /// When to see whether the connection has survived a change of address.
    check_at: Option<Instant>,
    events: Vec<CallEvent>,
}

impl Call {
    pub(super) fn new(now: Instant, last_offer: u32) -> Self {
        Self {
            connection: None,
            attempt: None,
            last_offer,
            ringing: None,
            wants_to_call: false,
            connect_wait: CONNECT_WAIT,
            owes_ending: false,
            retries: false,
            retry_at: now + FIRST_RETRY,
            retry_after: FIRST_RETRY,
            check_at: None,
            events: Vec::new(),
        }
    }

    /// Makes an offer as soon as one can be sent, unless an attempt under way may still succeed.
    pub(super) fn call(&mut self, now: Instant) {
        let wait = |it: &Attempt| if it.awaits_answer() { ANSWER_WAIT } else { self.connect_wait };
        self.wants_to_call |= self.attempt.as_ref().is_none_or(|it| now >= it.began + wait(it));
    }

    /// The connection works after all.
    pub(super) fn never_mind(&mut self) {
        self.wants_to_call = false;
    }

    /// Our address or our id has changed, so what has been said so far is void.
    pub(super) fn start_over(&mut self, now: Instant) {
        self.wants_to_call |= self.attempt.take().is_some();
        self.check_at = Some(now + RETRY_AFTER_MOVING);
        self.connect_wait = CONNECT_WAIT;
    }

    /// Calls again, ever more rarely, while the link has to do without WebRTC.
    pub(super) fn retry_unless(&mut self, now: Instant, useful: bool) {
        if self.check_at.take_if(|at| now >= *at).is_some() && !useful {
            self.call(now);
        }
        if useful {
            (self.retry_at, self.retry_after) = (now + FIRST_RETRY, FIRST_RETRY);
        } else if self.retries && now >= self.retry_at {
            self.retry_after = (self.retry_after * 2).min(LONGEST_RETRY);
            self.retry_at = now + self.retry_after;
            self.call(now);
        }
    }

    pub(super) fn hear(&mut self, theirs: Transcript) {
        let is_about = |attempt: &Attempt| attempt.ours.attempt == theirs.attempt;
        if theirs.unable {
            self.attempt.take_if(|attempt| attempt.offers && is_about(attempt));
            self.events.push(CallEvent::CouldNotStart);
        } else if theirs.calls_after(self.last_offer) {
            (self.last_offer, self.ringing) = (theirs.attempt, Some(theirs));
        } else if let Some(attempt) = &mut self.attempt
            && is_about(attempt)
            && attempt.offers != theirs.is_offer()
        {
            attempt.hear(theirs);
        }
    }

    pub(super) fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        if let Some(rtc) = &mut self.connection {
            rtc.send(channel, packet);
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    pub(super) fn route(&self) -> Option<Route> {
        self.connection.as_ref()?.route()
    }

    /// Begins the attempt that either side has asked for. If both have, the `senior`'s offer stands.
    pub(super) fn dial(&mut self, now: Instant, senior: bool, dialer: &mut Dialer) {
        let age = self.attempt.as_ref().map_or(Duration::MAX, |it| now - it.began);
        let has_offered = |attempt: &Attempt| attempt.awaits_answer() && attempt.rtc.is_some();
        let is_glare = self.ringing.is_some() && self.attempt.as_ref().is_some_and(has_offered);
        if is_glare && senior {
            // An old offer may be lost or merely late, so yielding could leave both answering.
            (self.ringing, self.wants_to_call) = (None, age >= SHORTEST_ATTEMPT);
        }
        if let Some(offer) = self.ringing.take_if(|_| is_glare || age >= SHORTEST_ATTEMPT) {
            self.begin(now, false, offer.attempt, dialer).hear(offer);
        } else if self.wants_to_call && self.ringing.is_none() {
            self.begin(now, true, dialer.next_serial(), dialer);
        }
    }

    pub(super) fn wants_to_dial(&self) -> bool {
        self.wants_to_call || self.ringing.is_some()
    }

    fn begin(&mut self, now: Instant, offers: bool, number: u32, dialer: &Dialer) -> &mut Attempt {
        if self.attempt.as_ref().is_some_and(|attempt| offers && !attempt.awaits_answer()) {
            self.connect_wait = (self.connect_wait * 2).min(PATIENCE);
        }
        (self.wants_to_call, self.retries) = (false, offers);
        self.events.push(CallEvent::Began);
        self.attempt.insert(Attempt {
            offers,
            rtc: Some(dialer.platform.start_rtc(offers, &dialer.ice)),
            ours: Transcript { attempt: number, ..Transcript::default() },
            signals_heard: 0,
            began: now,
            say_at: None,
            has_news: true,
        })
    }

    pub(super) fn poll(&mut self, now: Instant) -> Vec<CallEvent> {
        for event in self.connection.as_mut().map(|rtc| rtc.poll()).unwrap_or_default() {
            self.heed_connection(event);
        }
        let rtc = self.attempt.as_mut().and_then(|attempt| attempt.rtc.as_mut());
        for event in rtc.map(|rtc| rtc.poll()).unwrap_or_default() {
            self.heed_attempt(now, event);
        }
        self.attempt.take_if(|attempt| now >= attempt.began + PATIENCE);
        self.events.extend(self.attempt.as_mut().and_then(|attempt| attempt.take_speech(now)));
        if self.attempt.is_none() && self.ringing.is_none() && std::mem::take(&mut self.owes_ending)
        {
            self.events.push(CallEvent::Ended);
        }
        std::mem::take(&mut self.events)
    }

    fn heed_connection(&mut self, event: RtcEvent) {
        match event {
            RtcEvent::Packet(packet) => self.events.push(CallEvent::Packet(packet)),
            RtcEvent::Ended => {
                (self.connection, self.owes_ending) = (None, true);
                self.events.push(CallEvent::Disconnected);
            }
            RtcEvent::Signal(_) | RtcEvent::Connected => {}
        }
    }

    fn heed_attempt(&mut self, now: Instant, event: RtcEvent) {
        // It has become the connection, earlier among these events.
        let Some(attempt) = &mut self.attempt else { return self.heed_connection(event) };
        match event {
            RtcEvent::Signal(signal) => attempt.add(now, signal),
            RtcEvent::Connected => {
                self.connection = self.attempt.take().and_then(|attempt| attempt.rtc);
                (self.wants_to_call, self.owes_ending) = (false, false);
                self.connect_wait = CONNECT_WAIT;
                self.events.push(CallEvent::Connected);
            }
            RtcEvent::Packet(_) => {}
            RtcEvent::Ended if attempt.ours.signals.is_empty() => {
                (attempt.rtc, attempt.say_at, attempt.ours.unable) = (None, Some(now), true);
                self.events.push(CallEvent::CouldNotStart);
            }
            RtcEvent::Ended => {
                self.attempt = None;
                self.owes_ending |= self.connection.is_none();
            }
        }
    }
}
