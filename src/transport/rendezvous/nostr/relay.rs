//! One relay: whether it works, what we can afford to send it, and what it bears witness to.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use nostr::prelude::{ClientMessage, Event, EventId, Filter, RelayMessage, SubscriptionId};
use twox_hash::XxHash64;
use web_time::Instant;

use super::budget::Budget;
use super::seal::Seal;
use crate::netplay::{Testimony, Witness};
use crate::transport::platform::{Payload, Platform, SocketEvent};
use crate::transport::rendezvous::redial::Redial;
use crate::transport::rendezvous::{Notice, Signal, json};
use crate::transport::{Detail, SocketUrl};

const SUBSCRIPTION: &str = "room";
const PROBE: &str = "probe";
/// How long a connected relay may take to show that it works.
const TRIAL: Duration = Duration::from_secs(5);
const BEACON_EVERY: Duration = Duration::from_secs(10);
/// What is sent merely in case must leave enough for a beacon and a call.
const AMPLE_BUDGET: u32 = 5;
/// At a relay that has refused an event, regular beacons leave enough for a call. Otherwise they would
/// take each event as it became available, and no call would ever get through whole.
const BEACON_AND_CALL: u32 = 3;
/// How long a signal waits for the connection to prove alive.
const SHELF_LIFE: Duration = Duration::from_secs(2);
const MAX_WAITING: usize = 256;

enum Health {
    Unknown,
    /// Connected, and waiting for this event to be taken, or else for the subscription.
    OnTrial {
        event: Option<EventId>,
        until: Instant,
    },
    Working,
    Broken(Detail),
}

/// An event, ready to send.
#[derive(Clone)]
pub(super) struct Sealed {
    pub(super) id: EventId,
    text: String,
}

impl Sealed {
    pub(super) fn new(event: Event) -> Self {
        Self { id: event.id, text: json(&ClientMessage::event(event)) }
    }
}

pub(super) struct Relay {
    pub(super) url: SocketUrl,
    socket: Redial,
    health: Health,
    /// It has taken an event of ours and refused nothing since, so it needs no further trial event.
    is_proven: bool,
    budget: Budget,
    is_strict: bool,
    /// First transmissions, and when they were made.
    waiting: VecDeque<(Instant, Sealed)>,
    is_missing_someone: bool,
    /// Somebody has gone missing since the last beacon.
    is_alarmed: bool,
    owes_beacon: bool,
    beacon_at: Instant,
    pub(super) last_beacon: Option<EventId>,
    pub(super) testimony: Vec<Notice>,
}

impl Relay {
    pub(super) fn new(platform: Arc<dyn Platform>, url: SocketUrl) -> Self {
        let now = platform.now();
        Self {
            url,
            socket: Redial::new(platform),
            health: Health::Unknown,
            is_proven: false,
            budget: Budget::new(now),
            is_strict: false,
            waiting: VecDeque::new(),
            is_missing_someone: false,
            is_alarmed: false,
            owes_beacon: false,
            beacon_at: now,
            last_beacon: None,
            testimony: Vec::new(),
        }
    }

    pub(super) fn works(&self) -> bool {
        matches!(self.health, Health::Working)
    }

    pub(super) fn is_alive(&self) -> bool {
        self.works() && self.socket.is_alive()
    }

    pub(super) fn fault(&self) -> Option<&Detail> {
        match &self.health {
            Health::Broken(cause) => Some(cause),
            _ => None,
        }
    }

    pub(super) fn set_missing_someone(&mut self, missing: bool) {
        self.is_alarmed = missing && (self.is_alarmed || !self.is_missing_someone);
        self.is_missing_someone = missing;
    }

    pub(super) fn moved(&mut self, now: Instant) {
        self.waiting.clear();
        self.socket.moved(now);
    }

    /// It goes whatever the budget says, as soon as the connection is known to be alive.
    pub(super) fn post(&mut self, now: Instant, event: &Sealed) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back((now, event.clone()));
        }
        self.flush(now);
    }

    pub(super) fn can_spare(&self, now: Instant) -> bool {
        self.is_alive() && self.budget.has(now, AMPLE_BUDGET)
    }

    pub(super) fn wants_beacon(&self, now: Instant) -> bool {
        let is_due = self.owes_beacon || (self.is_missing_someone && now >= self.beacon_at);
        let needed = if self.is_strict && !self.owes_beacon { BEACON_AND_CALL } else { 1 };
        (is_due && self.is_alive() && self.budget.has(now, needed))
            || (self.is_alarmed && self.can_spare(now))
    }

    /// `None` outside a room, where there is nothing to say.
    pub(super) fn send_beacon(&mut self, now: Instant, beacon: Option<&Sealed>) {
        self.owes_beacon = false;
        if let Some(beacon) = beacon {
            (self.is_alarmed, self.beacon_at) = (false, now + BEACON_EVERY);
            self.last_beacon = Some(beacon.id);
            self.send(now, beacon.clone());
        }
    }

    pub(super) fn poll(&mut self, now: Instant, seal: &Seal) -> Vec<Event> {
        let mut events = Vec::new();
        // One that has never worked is not worth a dial every second.
        self.socket.watch(self.is_missing_someone && self.is_proven);
        for event in self.socket.poll(now, || self.url.url().clone()) {
            match event {
                SocketEvent::Opened => self.begin_trial(now, seal),
                SocketEvent::Message(Payload::Text(text)) => events.extend(self.read(now, &text)),
                SocketEvent::Message(Payload::Binary(_)) => {}
                SocketEvent::Closed(cause) => self.set_health(Health::Broken(cause)),
            }
        }
        if matches!(self.health, Health::OnTrial { until, .. } if now >= until) {
            self.fail(now, "it does not answer as a Nostr relay does");
        }
        if self.works() && self.socket.take_probe(now) {
            self.subscribe(PROBE, Filter::new().id(EventId::from_byte_array([0; 32])));
        }
        self.owes_beacon |= self.socket.take_comeback();
        self.flush(now);
        events
    }

    fn flush(&mut self, now: Instant) {
        self.waiting.retain(|(made, _)| now < *made + SHELF_LIFE);
        while self.is_alive()
            && let Some((_, event)) = self.waiting.pop_front()
        {
            self.send(now, event);
        }
    }

    fn send(&mut self, now: Instant, event: Sealed) {
        self.budget.spend(now);
        self.socket.send(Payload::Text(event.text));
    }

    fn subscribe(&mut self, name: &str, filter: Filter) {
        let request = ClientMessage::req(SubscriptionId::new(name), filter);
        self.socket.send(Payload::Text(json(&request)));
    }

    fn testify(&mut self, testimony: Testimony) {
        // 0 stands for a server.
        let id = XxHash64::oneshot(0, self.url.to_string().as_bytes()).max(1);
        let witness = Witness { id, beacon_every: BEACON_EVERY };
        self.testimony.push(Notice::Testimony(witness, testimony));
    }

    fn set_health(&mut self, health: Health) {
        let worked = self.works();
        self.health = health;
        self.is_proven |= self.works();
        if worked != self.works() {
            self.testify(if worked { Testimony::Down } else { Testimony::Up });
        }
    }

    fn fail(&mut self, now: Instant, cause: &str) {
        self.set_health(Health::Broken(Detail::new(cause)));
        self.socket.hang_up(now);
    }

    fn refused(&mut self, now: Instant, what: &str, reason: &str) {
        self.is_proven = false;
        self.fail(now, &format!("it refused our {what}: {reason}"));
    }

    fn is_trying(&self, id: Option<EventId>) -> bool {
        matches!(self.health, Health::OnTrial { event, .. } if event == id)
    }

    /// Some relays want payment or a login, so a first connection alone proves nothing.
    fn begin_trial(&mut self, now: Instant, seal: &Seal) {
        let trial = (!self.is_proven).then(|| seal.close(Some(seal.me()), Signal::Seeking));
        let trial = trial.flatten().map(Sealed::new);
        let event = trial.as_ref().map(|trial| trial.id);
        self.set_health(Health::OnTrial { event, until: now + TRIAL });
        self.last_beacon = None;
        self.subscribe(SUBSCRIPTION, seal.filter());
        trial.into_iter().for_each(|trial| self.send(now, trial));
    }

    fn read(&mut self, now: Instant, text: &str) -> Option<Event> {
        match serde_json::from_str(text).ok()? {
            RelayMessage::Event { event, .. } if self.is_trying(Some(event.id)) => {
                self.set_health(Health::Working);
            }
            RelayMessage::Event { event, .. } if self.last_beacon == Some(event.id) => {
                self.testify(Testimony::Echo);
            }
            RelayMessage::Event { event, .. } => return Some(event.into_owned()),
            RelayMessage::Ok { event_id, status, message } if self.is_trying(Some(event_id)) => {
                if status {
                    self.set_health(Health::Working);
                } else {
                    self.refused(now, "event", &message);
                }
            }
            RelayMessage::Ok { status: false, .. } => self.is_strict = true,
            RelayMessage::EndOfStoredEvents(name)
            | RelayMessage::Closed { subscription_id: name, .. }
                if name.as_str() == PROBE =>
            {
                self.socket.probe_answered();
            }
            RelayMessage::EndOfStoredEvents(_) if self.is_trying(None) => {
                self.set_health(Health::Working);
            }
            RelayMessage::Closed { message, .. } => self.refused(now, "subscription", &message),
            _ => {}
        }
        None
    }
}
