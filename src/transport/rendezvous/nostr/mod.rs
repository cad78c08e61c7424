//! Meeting through Nostr relays (NIP-01). Every signal goes to all of them, so any one is enough.

mod budget;
mod relay;
mod seal;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use nostr::prelude::{Event, EventId};
use web_time::Instant;

use super::{Notice, Rendezvous, Signal};
use crate::netplay::{PeerId, Presence};
use crate::transport::platform::Platform;
use crate::transport::{Detail, NetworkError, RoomCode, SocketUrl};
use relay::{Relay, Sealed};
use seal::Seal;

const REMEMBERED_EVENTS: usize = 512;
/// Relays that want a beacon within this time get the same one, so that peers hear it once.
const BEACON_FRESH: Duration = Duration::from_secs(2);

pub(in crate::transport) struct NostrClient {
    platform: Arc<dyn Platform>,
    seal: Seal,
    relays: Vec<Relay>,
    seen: VecDeque<EventId>,
    /// What was last reported: whether any relay works.
    up: Option<bool>,
    note: Vec<u8>,
    beacon: Option<(Instant, Sealed)>,
}

impl NostrClient {
    pub(in crate::transport) fn new(
        platform: Arc<dyn Platform>,
        urls: Vec<SocketUrl>,
        code: RoomCode,
    ) -> Self {
        Self {
            seal: Seal::new(platform.clone(), code),
            relays: urls.into_iter().map(|url| Relay::new(platform.clone(), url)).collect(),
            platform,
            seen: VecDeque::new(),
            up: None,
            note: Vec::new(),
            beacon: None,
        }
    }

    fn open(&mut self, event: &Event) -> Option<Notice> {
        if self.seen.contains(&event.id) {
            return None;
        }
        // An id counts as seen only once it is verified, or one relay could mask another's events.
        let (from, signal) = self.seal.open(event)?;
        self.seen.truncate(REMEMBERED_EVENTS);
        self.seen.push_front(event.id);
        Some(signal.map_or(Notice::Overheard(from), |signal| Notice::Signal { from, signal }))
    }

    fn change_of_health(&mut self) -> Option<Notice> {
        if self.relays.iter().any(Relay::works) {
            let ready = Notice::Ready { me: self.seal.me(), host: None };
            return (self.up.replace(true) != Some(true)).then_some(ready);
        }
        let all_failed = self.relays.iter().all(|relay| relay.fault().is_some());
        let first = self.relays.first().filter(|_| all_failed)?;
        let cause = first.fault()?;
        (self.up.replace(false) != Some(false)).then(|| {
            let relay = Detail::new(&first.url.to_string());
            Notice::Down(NetworkError::RelaysUnreachable { relay, cause: cause.clone() })
        })
    }

    fn send_beacons(&mut self, now: Instant) {
        for relay in self.relays.iter_mut().filter(|relay| relay.wants_beacon(now)) {
            self.beacon.take_if(|(made, beacon)| {
                now >= *made + BEACON_FRESH || relay.last_beacon == Some(beacon.id)
            });
            if self.beacon.is_none() && !self.note.is_empty() {
                // The event's id tells one beacon from another.
                let signal = Signal::Beacon { serial: 0, note: self.note.clone() };
                self.beacon = self.seal.close(None, signal).map(|event| (now, Sealed::new(event)));
            }
            relay.send_beacon(now, self.beacon.as_ref().map(|(_, beacon)| beacon));
        }
    }
}

impl Rendezvous for NostrClient {
    fn poll(&mut self, now: Instant) -> Vec<Notice> {
        let (mut events, mut notices) = (Vec::new(), Vec::new());
        let mut one_more_works = false;
        for relay in &mut self.relays {
            let worked = relay.works();
            events.extend(relay.poll(now, &self.seal));
            one_more_works |= relay.works() && !worked;
        }
        self.send_beacons(now);
        let change = self.change_of_health();
        notices.extend(change.or(one_more_works.then_some(Notice::Audience(None))));
        notices.extend(events.iter().filter_map(|event| self.open(event)));
        // An echo must not overtake what the relay brought before it.
        self.relays.iter_mut().for_each(|relay| notices.append(&mut relay.testimony));
        notices
    }

    fn signal(&mut self, to: Option<PeerId>, signal: Signal) {
        let Some(event) = self.seal.close(to, signal).map(Sealed::new) else { return };
        let now = self.platform.now();
        self.relays.iter_mut().for_each(|relay| relay.post(now, &event));
    }

    fn repeat(&mut self, to: PeerId, signal: Signal) {
        let now = self.platform.now();
        let mut willing = self.relays.iter_mut().filter(|relay| relay.can_spare(now)).peekable();
        if willing.peek().is_some()
            && let Some(event) = self.seal.close(Some(to), signal).map(Sealed::new)
        {
            willing.for_each(|relay| relay.post(now, &event));
        }
    }

    fn set_presence(&mut self, presence: &Presence) {
        if self.note != presence.note {
            (self.note, self.beacon) = (presence.note.clone(), None);
        }
        for relay in &mut self.relays {
            relay.set_missing_someone(presence.is_missing_someone);
        }
    }

    fn moved(&mut self, now: Instant) {
        self.beacon = None;
        self.relays.iter_mut().for_each(|relay| relay.moved(now));
    }

    fn is_alive(&self) -> bool {
        self.relays.iter().any(Relay::is_alive)
    }
}
