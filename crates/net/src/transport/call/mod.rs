//! Setting up WebRTC with one peer, and trying again.
//!
//! Whoever calls makes the offer, and numbers it. Each side repeats everything that it has said in
//! that attempt until the connection is up, so signalling may be lost, doubled or reordered. A
//! connection stays in use until its successor is up, since it may yet come back by itself.

mod attempt;

use std::sync::Arc;
use std::time::Duration;

use attempt::Attempt;
use tandem_core::netplay::Channel;
use web_time::Instant;

use super::candidate::Candidate;
use super::platform::{Platform, Policy, Rtc, RtcEvent};
use super::{IceServers, Obstacle, Route};
pub(super) use attempt::Transcript;

/// Failed ICE is silent. A good connection took up to 14 s at 120 ms and 10% loss.
pub(super) const PATIENCE: Duration = Duration::from_secs(15);
const FIRST_RETRY: Duration = Duration::from_secs(20);
const LONGEST_RETRY: Duration = Duration::from_secs(320);
/// An offer that is still unanswered by now was lost, and may name addresses that are gone.
pub(super) const ANSWER_WAIT: Duration = Duration::from_millis(2500);
/// An answered attempt is left alone for this long, and its successor for twice as long.
pub(super) const CONNECT_WAIT: Duration = Duration::from_secs(5);
/// A peer cannot make us open connections faster than this.
const SHORTEST_ATTEMPT: Duration = Duration::from_millis(500);

/// What all the calls and links of one mesh share.
pub(super) struct Dialer {
    pub(super) platform: Arc<dyn Platform>,
    pub(super) ice: IceServers,
    maps_ports: bool,
    serial: u32,
}

impl Dialer {
    pub(super) fn new(platform: Arc<dyn Platform>, ice: IceServers, maps_ports: bool) -> Self {
        Self { platform, ice, maps_ports, serial: 0 }
    }

    fn start_rtc(&self, offers: bool, policy: Policy) -> Box<dyn Rtc> {
        let rtc = self.platform.start_rtc(offers, &self.ice, policy);
        if self.maps_ports && policy == Policy::All { self.platform.map_port(rtc) } else { rtc }
    }

    /// For a peer that may not have our address. `None` if there is no TURN server.
    pub(super) fn discreet_policy(&self) -> Option<Policy> {
        self.ice.urls.iter().any(|url| url.turn).then_some(Policy::Relay)
    }

    fn asks_stun(&self) -> bool {
        !self.ice.urls.is_empty()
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

pub(super) struct Call {
    connection: Option<Box<dyn Rtc>>,
    attempt: Option<Attempt>,
    /// The number of the peer's latest offer.
    last_offer: u32,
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
    /// The latest that each side has offered, to tell why they do not connect.
    our_candidates: Vec<Candidate>,
    their_candidates: Vec<Candidate>,
    events: Vec<CallEvent>,
}

impl Call {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            connection: None,
            attempt: None,
            last_offer: 0,
            ringing: None,
            wants_to_call: false,
            connect_wait: CONNECT_WAIT,
            owes_ending: false,
            retries: false,
            retry_at: now + FIRST_RETRY,
            retry_after: FIRST_RETRY,
            our_candidates: Vec::new(),
            their_candidates: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Makes an offer as soon as one can be sent, unless an attempt under way may still succeed.
    pub(super) fn call(&mut self, now: Instant) {
        let wait = |it: &Attempt| if it.awaits_answer() { ANSWER_WAIT } else { self.connect_wait };
        self.wants_to_call |=
            self.attempt.as_ref().is_none_or(|it| now >= it.waiting_since + wait(it));
    }

    /// The connection works after all.
    pub(super) fn never_mind(&mut self) {
        self.wants_to_call = false;
    }

    /// Our address or our id has changed, so what has been said so far is void.
    pub(super) fn start_over(&mut self) {
        self.wants_to_call |= self.attempt.take().is_some();
        self.connect_wait = CONNECT_WAIT;
    }

    /// Gives up an attempt that would show more than `allowed` does.
    pub(super) fn keep_to(&mut self, allowed: Option<Policy>) {
        let shows_more = |it: &Attempt| allowed != Some(Policy::All) && allowed != Some(it.policy);
        if self.attempt.as_ref().is_some_and(shows_more) {
            self.start_over();
        }
    }

    /// One end will not connect. Says whether the peer had asked to.
    pub(super) fn decline(&mut self) -> bool {
        (self.attempt, self.wants_to_call, self.retries) = (None, false, false);
        self.ringing.take().is_some()
    }

    /// Calls again, ever more rarely, while the link has to do without WebRTC.
    pub(super) fn retry_unless(&mut self, now: Instant, useful: bool) {
        if useful {
            (self.retry_at, self.retry_after) = (now + FIRST_RETRY, FIRST_RETRY);
        } else if self.retries && now >= self.retry_at {
            self.retry_after = (self.retry_after * 2).min(LONGEST_RETRY);
            self.retry_at = now + self.retry_after;
            self.call(now);
        }
    }

    pub(super) fn hear(&mut self, now: Instant, theirs: Transcript) {
        let is_about = |attempt: &Attempt| attempt.ours.attempt == theirs.attempt;
        if theirs.unable {
            self.attempt.take_if(|attempt| attempt.offers && is_about(attempt));
            return self.events.push(CallEvent::CouldNotStart);
        }
        let candidates = theirs.candidates();
        if theirs.calls_after(self.last_offer) {
            (self.last_offer, self.ringing) = (theirs.attempt, Some(theirs));
        } else if let Some(attempt) = &mut self.attempt
            && is_about(attempt)
            && attempt.offers != theirs.is_offer()
        {
            attempt.hear(now, theirs);
        } else {
            return;
        }
        if !candidates.is_empty() {
            self.their_candidates = candidates;
        }
    }

    pub(super) fn start_waiting_anew(&mut self, now: Instant) {
        self.attempt.iter_mut().for_each(|attempt| attempt.waiting_since = now);
    }

    /// The peer still asks, so our answer may have been lost.
    pub(super) fn answer_again(&mut self, now: Instant) {
        let is_overdue = |it: &&mut Attempt| !it.offers && now >= it.waiting_since + ANSWER_WAIT;
        self.attempt.iter_mut().filter(is_overdue).for_each(|attempt| attempt.say_by(now));
    }

    /// Keeps an offer ready for a peer that is not yet known, which it gives once it has been made.
    pub(super) fn keep_offering(
        &mut self,
        now: Instant,
        policy: Policy,
        dialer: &mut Dialer,
    ) -> Option<Transcript> {
        if self.attempt.is_none() {
            self.begin(now, true, dialer.next_serial(), (policy, dialer));
        }
        self.start_waiting_anew(now);
        self.poll(now);
        self.attempt.as_ref().map(Attempt::speech).filter(|ours| ours.is_offer() || ours.unable)
    }

    /// The peer has heard only the attempt of this number, if any.
    pub(super) fn say_unless_heard(&mut self, now: Instant, heard: Option<u32>) {
        let is_news = |it: &&mut Attempt| {
            Some(it.ours.attempt) != heard && (it.ours.unable || !it.ours.signals.is_empty())
        };
        self.attempt.iter_mut().filter(is_news).for_each(|attempt| attempt.say_by(now));
    }

    pub(super) fn obstacle(&self, dialer: &Dialer) -> Obstacle {
        Obstacle::between(&self.our_candidates, &self.their_candidates, dialer.asks_stun())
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
    pub(super) fn dial(&mut self, now: Instant, senior: bool, policy: Policy, dialer: &mut Dialer) {
        let age = self.attempt.as_ref().map_or(Duration::MAX, |it| now - it.began);
        let has_offered = |attempt: &Attempt| attempt.awaits_answer() && attempt.rtc.is_some();
        let is_glare = self.ringing.is_some() && self.attempt.as_ref().is_some_and(has_offered);
        if is_glare && senior {
            // An old offer may be lost or merely late, so yielding could leave both answering.
            (self.ringing, self.wants_to_call) = (None, age >= SHORTEST_ATTEMPT);
        }
        if let Some(offer) = self.ringing.take_if(|_| is_glare || age >= SHORTEST_ATTEMPT) {
            self.begin(now, false, offer.attempt, (policy, dialer)).hear(now, offer);
        } else if self.wants_to_call && self.ringing.is_none() {
            self.begin(now, true, dialer.next_serial(), (policy, dialer));
        }
    }

    pub(super) fn is_new_offer(&self, theirs: &Transcript) -> bool {
        theirs.calls_after(self.last_offer)
    }

    pub(super) fn wants_to_dial(&self) -> bool {
        self.wants_to_call || self.ringing.is_some()
    }

    fn begin(
        &mut self,
        now: Instant,
        offers: bool,
        number: u32,
        (policy, dialer): (Policy, &Dialer),
    ) -> &mut Attempt {
        if self.attempt.as_ref().is_some_and(|attempt| offers && !attempt.awaits_answer()) {
            self.connect_wait = (self.connect_wait * 2).min(PATIENCE);
        }
        (self.wants_to_call, self.retries) = (false, offers);
        self.events.push(CallEvent::Began);
        let ours = Transcript { attempt: number, signals: Vec::new(), unable: false };
        let rtc = (dialer.start_rtc(offers, policy), policy);
        self.attempt.insert(Attempt::new(now, offers, rtc, dialer.asks_stun(), ours))
    }

    pub(super) fn poll(&mut self, now: Instant) -> Vec<CallEvent> {
        for event in self.connection.as_mut().map(|rtc| rtc.poll()).unwrap_or_default() {
            self.heed_connection(event);
        }
        let rtc = self.attempt.as_mut().and_then(|attempt| attempt.rtc.as_mut());
        for event in rtc.map(|rtc| rtc.poll()).unwrap_or_default() {
            self.heed_attempt(now, event);
        }
        self.attempt.take_if(|attempt| now >= attempt.waiting_since + PATIENCE);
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
            RtcEvent::Signal(signal) => {
                attempt.add(now, signal);
                if attempt.ours.signals.len() > 1 {
                    self.our_candidates = attempt.ours.candidates();
                }
            }
            RtcEvent::Connected => {
                self.connection = self.attempt.take().and_then(|attempt| attempt.rtc);
                (self.wants_to_call, self.owes_ending) = (false, false);
                self.connect_wait = CONNECT_WAIT;
                self.events.push(CallEvent::Connected);
            }
            RtcEvent::Packet(_) => {}
            RtcEvent::Ended if attempt.ours.signals.is_empty() => {
                attempt.give_up(now);
                self.events.push(CallEvent::CouldNotStart);
            }
            RtcEvent::Ended => {
                self.attempt = None;
                self.owes_ending |= self.connection.is_none();
            }
        }
    }
}
