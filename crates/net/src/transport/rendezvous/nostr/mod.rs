//! Meeting through Nostr relays (NIP-01). Every signal goes to all of them, so any one is enough.

mod budget;
mod outbox;
mod refusal;
mod relay;
mod seal;
mod skew;

use std::collections::VecDeque;
use std::sync::Arc;

use relay::{Arrival, Relay};
use seal::{Mail, Seal};
use tandem_core::netplay::{PeerId, Presence};
use web_time::Instant;

use super::{Notice, Rendezvous, Signal};
use crate::transport::platform::Platform;
use crate::transport::{Causes, Detail, NetworkError, RoomCode, SocketUrl};
pub(in crate::transport) use skew::WrongClock;

const REMEMBERED_LETTERS: usize = 512;

pub(in crate::transport) struct NostrClient {
    platform: Arc<dyn Platform>,
    seal: Seal,
    relays: Vec<Relay>,
    /// Each letter's sender and number.
    seen: VecDeque<(PeerId, u64)>,
    /// What was last reported: whether any relay works.
    up: Option<bool>,
    /// Some relays only read, so until our question is out, only one that has taken it counts.
    has_got_through: bool,
    has_met_other_version: bool,
    note: Vec<u8>,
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
            has_got_through: false,
            has_met_other_version: false,
            note: Vec::new(),
        }
    }

    fn open(&mut self, now: Instant, relay: usize, arrival: &Arrival, notices: &mut Vec<Notice>) {
        let (Arrival::Stored(event) | Arrival::Live(event)) = arrival;
        let mail = self.seal.open(event);
        self.has_met_other_version |= mail == Some(Mail::OfOtherVersion);
        let Some(Mail::Letters(from, letters)) = mail else { return };
        if matches!(arrival, Arrival::Stored(_)) {
            let is_a_guests = |signal: &_| matches!(signal, &Signal::Seeking | Signal::Knock(_));
            let is_trace = !letters.iter().all(|letter| is_a_guests(&letter.signal));
            let may_sleep = letters.iter().any(|letter| letter.signal == Signal::MaySleep);
            notices.extend(may_sleep.then_some(Notice::HostMaySleep));
            return notices.extend(is_trace.then_some(Notice::Trace));
        }
        self.relays[relay].has_brought(now, from, &letters);
        let before = notices.len();
        for letter in letters.into_iter().filter(|letter| letter.is_for(self.seal.me())) {
            if !self.seen.contains(&(from, letter.number)) {
                self.seen.truncate(REMEMBERED_LETTERS);
                self.seen.push_front((from, letter.number));
                notices.push(Notice::Signal { from, signal: letter.signal });
            }
        }
        // A letter that one relay held back is still a sign of life when it comes.
        if notices.len() == before {
            notices.push(Notice::Overheard(from));
        }
    }

    fn change_of_health(&mut self, now: Instant) -> Option<Notice> {
        let serves = |it: &Relay| it.listens() && (it.is_proven || self.has_got_through);
        if self.relays.iter().any(serves) {
            let ready = Notice::Ready { me: self.seal.me(), host: None };
            return (self.up.replace(true) != Some(true)).then_some(ready);
        }
        let all_failed = self.relays.iter().all(|relay| relay.fault().is_some());
        (all_failed && self.up.replace(false) != Some(false))
            .then(|| Notice::Down(self.each_relays_cause(now)))
    }

    fn each_relays_cause(&self, now: Instant) -> NetworkError {
        let silence = Detail::new("no answer");
        let causes =
            Causes::of(self.relays.iter().map(|relay| {
                (&relay.url, relay.objection(now).or(relay.fault()).unwrap_or(&silence))
            }));
        if self.relays.iter().any(|relay| relay.objection(now).is_some()) {
            NetworkError::RelaysRefuse(causes)
        } else {
            NetworkError::RelaysUnreachable(causes)
        }
    }
}

impl Rendezvous for NostrClient {
    fn poll(&mut self, now: Instant) -> Vec<Notice> {
        let mut notices = Vec::new();
        for relay in 0..self.relays.len() {
            for arrival in self.relays[relay].poll(now, &self.seal) {
                self.open(now, relay, &arrival, &mut notices);
            }
        }
        // An answer can come through one relay before another says that it took the question.
        let is_answer = |it: &Notice| {
            matches!(it, Notice::Signal { signal: Signal::Packet(_) | Signal::Hosting, .. })
        };
        self.has_got_through |= self.up == Some(true) || notices.iter().any(is_answer);
        notices.splice(..0, self.change_of_health(now));
        // An echo must not overtake what the relay brought before it.
        self.relays.iter_mut().for_each(|relay| notices.append(&mut relay.notices));
        notices
    }

    fn flush(&mut self, now: Instant) {
        for relay in &mut self.relays {
            if relay.wants_beacon(now) {
                // The event's id tells one beacon from another.
                let beacon = Signal::Beacon { serial: 0, note: self.note.clone() };
                let has_room = !self.note.is_empty();
                if relay.take_roll_call() && has_room {
                    relay.post(now, self.seal.letter(None, Signal::RollCall));
                }
                relay.post_beacon(now, has_room.then(|| self.seal.letter(None, beacon)));
            }
            relay.flush(now, &self.seal);
        }
    }

    fn signal(&mut self, to: Option<PeerId>, signal: Signal) {
        let (now, letter) = (self.platform.now(), self.seal.letter(to, signal));
        self.relays.iter_mut().for_each(|relay| relay.post(now, letter.clone()));
    }

    fn repeat(&mut self, to: PeerId, signal: Signal) {
        let (now, letter) = (self.platform.now(), self.seal.letter(Some(to), signal));
        let willing = self.relays.iter_mut().filter(|relay| relay.can_spare(now));
        willing.for_each(|relay| relay.post(now, letter.clone()));
    }

    fn is_rationed(&self) -> bool {
        true
    }

    fn holds_back_call_to(&self, peer: PeerId) -> bool {
        let mut alive = self.relays.iter().filter(|relay| relay.is_alive()).peekable();
        alive.peek().is_some() && alive.all(|relay| relay.holds_back_call_to(peer))
    }

    fn id(&self) -> Option<PeerId> {
        Some(self.seal.me())
    }

    fn explain(&self, now: Instant, symptom: NetworkError) -> NetworkError {
        let is_of_use =
            |relay: &Relay| relay.listens() && relay.is_proven && relay.objection(now).is_none();
        let objections = self.relays.iter().filter_map(|it| Some((&it.url, it.objection(now)?)));
        match symptom {
            NetworkError::CodeTaken { .. } | NetworkError::NoWebRtc | NetworkError::Shut => symptom,
            NetworkError::NoSuchRoom { code } if self.has_met_other_version => {
                NetworkError::OtherVersion { code }
            }
            _ if !self.relays.iter().any(is_of_use) => self.each_relays_cause(now),
            NetworkError::NoSuchRoom { code } if objections.clone().next().is_some() => {
                NetworkError::NoSuchRoomAtTheRest { code, causes: Causes::of(objections) }
            }
            _ => symptom,
        }
    }

    fn set_presence(&mut self, presence: &Presence) {
        self.note.clone_from(&presence.note);
        for relay in &mut self.relays {
            relay.set_missing_someone(presence.is_missing_someone);
        }
    }

    fn moved(&mut self, now: Instant) {
        self.relays.iter_mut().for_each(|relay| relay.moved(now));
    }

    fn is_alive(&self) -> bool {
        self.relays.iter().any(Relay::is_alive)
    }
}
