//! One link's way through the fallback relays. Its ends find each other with no help from a meeting place.
//!
//! Both connect to all their relays and probe each other at each. The first on which they meet carries
//! the link at once. The end with the lower key then moves it to the one with the shortest round trip.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use super::{Datagram, Fallback, Key};
use crate::transport::cipher::{Kind, Lane, Packet};

/// A room pings each link every 0.4 s, or 0.8 s if it is idle.
const SILENCE_LIMIT: Duration = Duration::from_millis(1500);
/// Time for the farthest relay to take both ends, and to pass an echo.
const SURVEY: Duration = Duration::from_millis(2500);
/// The other end keeps all its connections for this much longer, to hear the choice.
const CHOICE_WAIT: Duration = Duration::from_secs(1);
const SURVEY_GAP: Duration = Duration::from_millis(400);
const SHORTEST_GAP: Duration = Duration::from_millis(150);
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// The first byte of each datagram.
mod tag {
    pub(super) const PACKET: u8 = 0;
    /// The rest is the sender's clock, which an echo gives back.
    pub(super) const PROBE: u8 = 1;
    pub(super) const ECHO: u8 = 2;
    /// This relay throttles the sender.
    pub(super) const THROTTLED: u8 = 3;
}

#[derive(Clone, Copy)]
enum State {
    Unneeded,
    Searching { since: Instant },
    On { relay: usize, since: Instant, heard: Instant },
}

pub(in crate::transport) struct Detour {
    pub(in crate::transport) theirs: Key,
    chooses: bool,
    state: State,
    began: Instant,
    /// For each relay: after which login we last probed there, and when.
    probed: BTreeMap<usize, (u32, Instant)>,
    /// The shortest through each relay, until the choice is made.
    round_trips: BTreeMap<usize, u32>,
    /// The relay and login at which we last told of throttling.
    warned: Option<(usize, u32)>,
}

impl Detour {
    pub(in crate::transport) fn new(now: Instant, ours: Key, theirs: Key) -> Self {
        let (probed, round_trips) = Default::default();
        let (chooses, state) = (ours < theirs, State::Unneeded);
        Self { theirs, chooses, state, began: now, probed, round_trips, warned: None }
    }

    /// The relay that carries the link, and our login there. When either changes, packets may be lost.
    pub(in crate::transport) fn relay(&self, fallback: &Fallback) -> Option<(usize, u32)> {
        let State::On { relay, .. } = self.state else { return None };
        Some((relay, fallback.relays[relay].logins))
    }

    pub(in crate::transport) fn is_hopeless(
        &self,
        now: Instant,
        hope: Duration,
        fallback: &Fallback,
    ) -> bool {
        matches!(self.state, State::Searching { since } if now >= since + hope || fallback.faults().is_some())
    }

    pub(in crate::transport) fn send(&self, packet: &Packet, fallback: &mut Fallback) {
        let State::On { relay, .. } = self.state else { return };
        // Play that joined a queue would come too late, and hold up all that is behind it.
        let is_play = matches!(packet.kind(), Some(Kind::Sealed(Lane::Unreliable)));
        if !(is_play && fallback.relays[relay].has_backlog(fallback.platform.now())) {
            self.say(relay, tag::PACKET, &packet.0, fallback);
        }
    }

    fn say(&self, relay: usize, tag: u8, bytes: &[u8], fallback: &mut Fallback) {
        fallback.relays[relay].send(self.theirs, &[&[tag], bytes].concat());
    }

    fn clock(&self, now: Instant) -> u32 {
        (now - self.began).as_millis() as u32
    }

    pub(in crate::transport) fn tick(
        &mut self,
        now: Instant,
        is_needed: bool,
        fallback: &mut Fallback,
    ) {
        self.state = match self.state {
            _ if !is_needed => State::Unneeded,
            State::On { relay, heard, .. }
                if fallback.relays[relay].is_up() && now < heard + SILENCE_LIMIT =>
            {
                self.state
            }
            State::Searching { .. } => self.state,
            State::Unneeded | State::On { .. } => {
                (self.probed, self.round_trips) = Default::default();
                State::Searching { since: now }
            }
        };
        match self.state {
            State::Unneeded => {}
            State::Searching { since } => {
                fallback.is_searching = true;
                self.probe(now, ((now - since) / 8).clamp(SHORTEST_GAP, LONGEST_GAP), fallback);
            }
            State::On { since, .. }
                if self.chooses && now < since + SURVEY && fallback.relays.len() > 1 =>
            {
                self.probe(now, SURVEY_GAP, fallback);
            }
            State::On { since, .. } if !self.chooses && now < since + SURVEY + CHOICE_WAIT => {
                fallback.need_all(now);
            }
            State::On { .. } => self.choose(now),
        }
        if let State::On { relay, .. } = self.state {
            fallback.relays[relay].need(now);
            fallback.relays[relay].check_pace(now);
            self.warn(relay, fallback);
        }
    }

    /// A relay counts each sender alone. The other end, held up and so quiet, would see only silence.
    fn warn(&mut self, relay: usize, fallback: &mut Fallback) {
        let way = self.relay(fallback);
        if fallback.relays[relay].is_throttling && self.warned != way {
            self.warned = way;
            self.say(relay, tag::THROTTLED, &[], fallback);
        }
    }

    fn probe(&mut self, now: Instant, gap: Duration, fallback: &mut Fallback) {
        fallback.need_all(now);
        for relay in 0..fallback.relays.len() {
            let (login, last) = (fallback.relays[relay].logins, self.probed.get(&relay));
            let is_due = last.is_none_or(|&(after, at)| after != login || now >= at + gap);
            if is_due && fallback.relays[relay].is_up() {
                self.probed.insert(relay, (login, now));
                self.say(relay, tag::PROBE, &self.clock(now).to_le_bytes(), fallback);
            }
        }
    }

    fn choose(&mut self, now: Instant) {
        let State::On { relay, heard, .. } = &mut self.state else { return };
        let measured = std::mem::take(&mut self.round_trips).into_iter();
        let nearest = measured.min_by_key(|&(index, millis)| (millis, index != *relay));
        if let Some((nearest, _)) = nearest.filter(|it| self.chooses && it.0 != *relay) {
            (*relay, *heard) = (nearest, now);
        }
    }

    pub(in crate::transport) fn receive(
        &mut self,
        now: Instant,
        datagram: &Datagram,
        fallback: &mut Fallback,
    ) -> Option<Packet> {
        let ((&tag, bytes), from) = (datagram.bytes.split_first()?, datagram.relay);
        match &mut self.state {
            State::Unneeded => {}
            State::Searching { .. } => {
                self.state = State::On { relay: from, since: now, heard: now }
            }
            State::On { relay, heard, .. } => {
                if *relay == from || (tag == tag::PACKET && !self.chooses) {
                    (*relay, *heard) = (from, now);
                }
            }
        }
        match (tag, <[u8; 4]>::try_from(bytes), self.state) {
            (tag::PACKET, ..) => return Some(Packet(bytes.to_vec())),
            (tag::THROTTLED, ..) => fallback.relays[from].is_throttling = true,
            (tag::PROBE, Ok(_), _) => self.say(from, tag::ECHO, bytes, fallback),
            (tag::ECHO, Ok(sent), State::On { since, .. }) if now < since + SURVEY => {
                let millis = self.clock(now).wrapping_sub(u32::from_le_bytes(sent));
                let best = self.round_trips.entry(from).or_insert(millis);
                *best = millis.min(*best);
            }
            _ => {}
        }
        None
    }
}
