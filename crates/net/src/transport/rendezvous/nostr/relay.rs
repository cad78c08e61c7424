//! One relay: whether it works, what it will take from us, and what it bears witness to.

use std::sync::Arc;
use std::time::Duration;

use nostr::prelude::{ClientMessage, Event, EventId, Filter, RelayMessage, SubscriptionId};
use tandem_core::netplay::{PeerId, Testimony, Witness};
use twox_hash::XxHash64;
use web_time::Instant;

use super::budget::Budget;
use super::outbox::Outbox;
use super::refusal::Refusal;
use super::seal::{Letter, Seal};
use super::skew::Skew;
use crate::transport::platform::{Payload, Platform, SocketEvent};
use crate::transport::redial::Redial;
use crate::transport::rendezvous::{Notice, Signal, json};
use crate::transport::{Detail, SocketUrl};

const SUBSCRIPTION: &str = "room";
const PROBE: &str = "probe";
/// How long a relay may take over a subscription or an event.
const ANSWER_WAIT: Duration = Duration::from_secs(5);
const BEACON_EVERY: Duration = Duration::from_secs(10);
/// Eight peers who share an address then leave half of its allowance for calls.
const LONGEST_BEACON_GAP: Duration = Duration::from_secs(120);
/// What is sent merely in case must leave enough for a beacon and a call.
const AMPLE_BUDGET: u32 = 5;
/// At a relay that limits our rate, regular beacons leave enough for a call. Otherwise they would
/// take each event as it became available, and no call would ever get through whole.
const BEACON_AND_CALL: u32 = 3;
/// A relay that refuses this often, each time within `RECENT` of the last, is left alone.
const MAX_REFUSALS: u8 = 3;
const RECENT: Duration = Duration::from_secs(30);

enum Health {
    Unknown,
    /// Until the end of stored events, which are no sign of anybody's being there now.
    Subscribing {
        until: Instant,
    },
    Listening,
    Unreachable(Detail),
    Refusing(Detail),
}

/// An event of the room's topic.
pub(super) enum Arrival {
    Stored(Event),
    Live(Event),
}

pub(super) struct Relay {
    pub(super) url: SocketUrl,
    /// `None` once we have moved on from it.
    socket: Option<Redial>,
    health: Health,
    has_listened: bool,
    /// It has taken an event of ours.
    pub(super) is_proven: bool,
    outbox: Outbox,
    budget: Budget,
    /// When it last told us to slow down, and in what words.
    slowed: Option<(Instant, Detail)>,
    skew: Skew,
    refusals: (u8, Instant),
    is_missing_someone: bool,
    /// Somebody has gone missing since the last beacon.
    is_alarmed: bool,
    owes_beacon: bool,
    /// This connection is not our first, and has yet to ask who else is here.
    owes_roll_call: bool,
    beacon_at: Instant,
    beacon_gap: Duration,
    last_beacon: Option<EventId>,
    pub(super) notices: Vec<Notice>,
}

impl Relay {
    pub(super) fn new(platform: Arc<dyn Platform>, url: SocketUrl) -> Self {
        let now = platform.now();
        Self {
            url,
            socket: Some(Redial::new(platform)),
            health: Health::Unknown,
            has_listened: false,
            is_proven: false,
            outbox: Outbox::default(),
            budget: Budget::new(now),
            slowed: None,
            skew: Skew::default(),
            refusals: (0, now),
            is_missing_someone: false,
            is_alarmed: false,
            owes_beacon: false,
            owes_roll_call: false,
            beacon_at: now,
            beacon_gap: BEACON_EVERY,
            last_beacon: None,
            notices: Vec::new(),
        }
    }

    pub(super) fn listens(&self) -> bool {
        matches!(self.health, Health::Listening)
    }

    /// An event need not wait for the subscription, since any reply to it comes later still.
    pub(super) fn is_alive(&self) -> bool {
        matches!(self.health, Health::Listening | Health::Subscribing { .. })
            && self.socket.as_ref().is_some_and(Redial::is_alive)
    }

    pub(super) fn fault(&self) -> Option<&Detail> {
        match &self.health {
            Health::Unreachable(cause) | Health::Refusing(cause) => Some(cause),
            _ => None,
        }
    }

    /// What it has said against us, if that still counts.
    pub(super) fn objection(&self, now: Instant) -> Option<&Detail> {
        match &self.health {
            Health::Refusing(cause) => Some(cause),
            _ => self.slowed.as_ref().filter(|(at, _)| now < *at + RECENT).map(|(_, cause)| cause),
        }
    }

    pub(super) fn set_missing_someone(&mut self, missing: bool) {
        self.is_alarmed = missing && (self.is_alarmed || !self.is_missing_someone);
        self.is_missing_someone = missing;
        if !missing {
            self.beacon_gap = BEACON_EVERY;
        }
    }

    pub(super) fn moved(&mut self, now: Instant) {
        self.outbox.take_back();
        self.outbox.discard_calls();
        self.socket.iter_mut().for_each(|socket| socket.moved(now));
    }

    pub(super) fn post(&mut self, now: Instant, letter: Letter) {
        self.outbox.post(now, letter);
    }

    pub(super) fn holds_back_call_to(&self, peer: PeerId) -> bool {
        self.slowed.is_some() && self.outbox.has_call_to(peer)
    }

    /// Whether to send something merely in case. That is only worth an event in an emergency.
    pub(super) fn can_spare(&self, now: Instant) -> bool {
        self.is_missing_someone && self.is_alive() && self.budget.events(now) >= AMPLE_BUDGET
    }

    pub(super) fn wants_beacon(&self, now: Instant) -> bool {
        let is_due = self.is_missing_someone && now >= self.beacon_at;
        let is_cheap = self.slowed.is_none()
            || self.outbox.has_letters()
            || self.budget.events(now) >= BEACON_AND_CALL;
        let is_wanted =
            self.owes_beacon || (is_due && is_cheap) || (self.is_alarmed && self.can_spare(now));
        is_wanted && self.listens() && self.is_alive()
    }

    pub(super) fn take_roll_call(&mut self) -> bool {
        std::mem::take(&mut self.owes_roll_call)
    }

    /// One address may lead to several relays, so each connection must hear a peer for itself.
    pub(super) fn has_brought(&mut self, now: Instant, from: PeerId, letters: &[Letter]) {
        // A connection that took the place of the event's own has yet to end its stored events.
        if self.listens() {
            self.testify(Testimony::Brought(from));
        }
        self.owes_beacon |= letters.iter().any(|letter| letter.signal == Signal::RollCall)
            && now >= self.beacon_at
            && self.budget.events(now) >= AMPLE_BUDGET;
    }

    /// `None` outside a room, where there is nothing to say.
    pub(super) fn post_beacon(&mut self, now: Instant, beacon: Option<Letter>) {
        self.owes_beacon = false;
        if let Some(beacon) = beacon {
            (self.is_alarmed, self.beacon_at) = (false, now + self.beacon_gap);
            self.outbox.post(now, beacon);
        }
    }

    pub(super) fn poll(&mut self, now: Instant, seal: &Seal) -> Vec<Arrival> {
        let Some(socket) = &mut self.socket else { return Vec::new() };
        // One that has never worked is not worth a dial every second.
        socket.watch(self.is_missing_someone && self.has_listened);
        let events = socket.poll(now, || self.url.url().clone());
        self.owes_beacon |= socket.take_comeback() && self.has_listened;
        let mut arrivals = Vec::new();
        for event in events {
            match event {
                SocketEvent::Opened => {
                    self.owes_roll_call = self.has_listened;
                    self.set_health(Health::Subscribing { until: now + ANSWER_WAIT });
                    self.subscribe(SUBSCRIPTION, seal.filter());
                }
                // We have hung up, and the reason stands.
                _ if self.socket.is_none() => {}
                SocketEvent::Message(Payload::Text(text)) => arrivals.extend(self.read(now, &text)),
                SocketEvent::Message(Payload::Binary(_)) => {}
                SocketEvent::Closed(cause) => self.set_health(Health::Unreachable(cause)),
            }
        }
        self.watch_for_silence(now);
        arrivals
    }

    fn watch_for_silence(&mut self, now: Instant) {
        let is_late = matches!(self.health, Health::Subscribing { until } if now >= until)
            || self.outbox.awaiting_since().is_some_and(|since| now >= since + ANSWER_WAIT);
        if is_late {
            let cause = Detail::new("it does not answer as a Nostr relay does");
            self.hang_up(now, Health::Unreachable(cause));
        }
        if self.listens() && self.socket.as_mut().is_some_and(|socket| socket.take_probe(now)) {
            self.subscribe(PROBE, Filter::new().id(EventId::from_byte_array([0; 32])));
        }
    }

    /// Only a relay that has limited our rate is held to the budget.
    pub(super) fn flush(&mut self, now: Instant, seal: &Seal) {
        let is_held = self.slowed.is_some() && self.budget.events(now) == 0;
        if self.is_alive() && (is_held || self.outbox.awaiting_since().is_some()) {
            return self.outbox.keep_fresh(now);
        }
        self.outbox.discard_stale(now);
        if self.is_alive()
            && self.outbox.has_letters()
            && let Some(socket) = &mut self.socket
        {
            self.outbox.send(now, |letters| {
                let event = seal.close(letters, self.skew.seconds)?;
                let id = event.id;
                if letters.iter().any(|letter| matches!(letter.signal, Signal::Beacon { .. })) {
                    self.last_beacon = Some(id);
                }
                socket.send(Payload::Text(json(&ClientMessage::event(event))));
                Some(id)
            });
        }
    }

    fn subscribe(&mut self, name: &str, filter: Filter) {
        let request = ClientMessage::req(SubscriptionId::new(name), filter);
        if let Some(socket) = &mut self.socket {
            socket.send(Payload::Text(json(&request)));
        }
    }

    fn testify(&mut self, testimony: Testimony) {
        let id = XxHash64::oneshot(0, self.url.to_string().as_bytes());
        let witness = Witness { id, beacon_every: BEACON_EVERY };
        self.notices.push(Notice::Testimony(witness, testimony));
    }

    fn set_health(&mut self, health: Health) {
        let listened = self.listens();
        self.health = health;
        self.has_listened |= self.listens();
        if !self.listens() {
            self.outbox.take_back();
            self.last_beacon = None;
        }
        if listened != self.listens() {
            self.testify(if listened { Testimony::Down } else { Testimony::Up });
        }
    }

    fn hang_up(&mut self, now: Instant, health: Health) {
        self.set_health(health);
        self.socket.iter_mut().for_each(|socket| socket.hang_up(now));
    }

    fn refused(&mut self, now: Instant, cause: Detail, is_final: bool) {
        let (count, last) = self.refusals;
        self.refusals = (if now < last + RECENT { count + 1 } else { 1 }, now);
        self.hang_up(now, Health::Refusing(cause));
        self.socket.take_if(|_| is_final || self.refusals.0 >= MAX_REFUSALS);
    }

    fn event_taken(&mut self, now: Instant) {
        self.outbox.delivered();
        self.budget.spend(now);
        self.is_proven = true;
        self.notices.extend(self.skew.settle().map(Notice::WrongClock));
    }

    fn event_refused(&mut self, now: Instant, reason: &str) {
        self.outbox.take_back();
        self.outbox.keep_fresh(now);
        let cause = Detail::new(&format!("it refused our event: {reason}"));
        match Refusal::read(reason) {
            Refusal::TooFast => {
                // A refusal within our budget means that our gallery or a housemate spends it too.
                if self.slowed.is_some() {
                    self.beacon_gap = (self.beacon_gap * 2).min(LONGEST_BEACON_GAP);
                }
                (self.budget, self.slowed) = (Budget::empty(now), Some((now, cause)));
                self.notices.push(Notice::Slowed);
            }
            Refusal::Date(fault) if self.skew.correct(fault) => {}
            refusal => self.refused(now, cause, refusal != Refusal::Trouble),
        }
    }

    fn read(&mut self, now: Instant, text: &str) -> Option<Arrival> {
        match serde_json::from_str(text).ok()? {
            RelayMessage::Event { event, .. } => return self.arrive(now, event.into_owned()),
            RelayMessage::Ok { event_id, status, message } if self.outbox.awaits(event_id) => {
                if status || Refusal::is_harmless(&message) {
                    self.event_taken(now)
                } else {
                    self.event_refused(now, &message)
                }
            }
            RelayMessage::EndOfStoredEvents(name)
            | RelayMessage::Closed { subscription_id: name, .. }
                if name.as_str() == PROBE =>
            {
                self.socket.iter_mut().for_each(Redial::probe_answered);
            }
            _ if self.fault().is_some() => {}
            RelayMessage::EndOfStoredEvents(_) => self.set_health(Health::Listening),
            RelayMessage::Closed { message, .. } => {
                let cause = Detail::new(&format!("it refused our subscription: {message}"));
                self.refused(now, cause, false);
            }
            _ => {}
        }
        None
    }

    fn arrive(&mut self, now: Instant, event: Event) -> Option<Arrival> {
        // Some relays send no `OK` for an ephemeral event.
        if self.outbox.awaits(event.id) {
            self.event_taken(now);
        }
        if !self.listens() {
            return Some(Arrival::Stored(event));
        }
        if self.last_beacon.take_if(|beacon| *beacon == event.id).is_some() {
            self.testify(Testimony::Echo);
        }
        Some(Arrival::Live(event))
    }
}
