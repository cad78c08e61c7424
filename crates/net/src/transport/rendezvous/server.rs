//! Meeting at `tandem serve`, at a host that embeds it, or at a stock `matchbox_server`.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use ed25519_dalek::SigningKey;
use serde::{Deserialize, Serialize};
use tandem_core::netplay::{PeerId, Presence, Testimony, Witness};
use url::Url;
use uuid::Uuid;
use web_time::Instant;

use super::scout::{Scout, Urgency};
use super::{Notice, Rendezvous, Signal, json};
use crate::transport::cipher::{Packet, Secret};
use crate::transport::listing::{Code, VOUCH_EVERY};
use crate::transport::platform::{Payload, Platform, SocketEvent};
use crate::transport::redial::Redial;
use crate::transport::web::under;
use crate::transport::wire::{self, Claim, Entrance, Extension, Hosting, Instance, Proof, Refusal};
use crate::transport::{Detail, NetworkError, RoomCode, SocketUrl};

const BEACON_EVERY: Duration = Duration::from_secs(1);
/// Under the minute after which proxies close an idle connection.
const LONGEST_KEEP_ALIVE: Duration = Duration::from_secs(25);
const SHORTEST_KEEP_ALIVE: Duration = Duration::from_millis(100);
const MAX_KNOWN_PEERS: usize = 256;

/// matchbox's messages, around our sealed signals in place of its own.
#[derive(Serialize)]
enum Request {
    Signal { receiver: Uuid, data: String },
    KeepAlive,
}

#[derive(Deserialize)]
enum Reply {
    IdAssigned(Uuid),
    NewPeer(Uuid),
    PeerLeft(Uuid),
    Signal {
        sender: Uuid,
        data: String,
    },
    #[serde(untagged)]
    Tandem(Extension),
}

/// A Tandem server derives our id from this, so the id survives a new connection.
#[derive(Clone)]
pub(in crate::transport) struct Key(SigningKey);

impl Key {
    pub(in crate::transport) fn new(platform: &dyn Platform) -> Self {
        Self(SigningKey::from_bytes(&platform.random()))
    }
}

/// Where a room is at a server.
struct Door {
    server: SocketUrl,
    /// `None` at a player's own server.
    room: Option<String>,
    key: Key,
}

pub(in crate::transport) struct ServerClient {
    platform: Arc<dyn Platform>,
    door: Door,
    secret: Secret,
    /// `None` at a player's own server, which has one room and is no witness.
    code: Option<RoomCode>,
    entrance: Entrance,
    socket: Redial,
    scout: Scout,
    /// The server at the other end of this connection, if it has said.
    instance: Option<Instance>,
    /// Our id on this connection, once it has let us in.
    me: Option<PeerId>,
    /// So the room is ours to open again, or to enter if somebody else has.
    pub(in crate::transport) has_been_in: bool,
    /// The last connection ended in a refusal too.
    was_refused: bool,
    /// Only a Tandem server names it.
    host: Option<PeerId>,
    refusal: Option<Refusal>,
    /// The others who have shown themselves on this connection.
    known: BTreeSet<PeerId>,
    testifies: bool,
    note: Vec<u8>,
    is_missing_someone: bool,
    answers: bool,
    is_host: bool,
    pub(in crate::transport) may_sleep: bool,
    /// What this connection has said of that. `None` until a Tandem server has had our proof.
    claimed: Option<Hosting>,
    /// While the room is to be listed.
    vouch_at: Option<Instant>,
    beacon_serial: u32,
    beacon_at: Option<Instant>,
    keep_alive: Duration,
    kept_alive: Instant,
    notices: Vec<Notice>,
}

fn peer(id: Uuid) -> PeerId {
    PeerId(id.as_u128())
}

impl ServerClient {
    pub(in crate::transport) fn new(
        platform: Arc<dyn Platform>,
        server: SocketUrl,
        code: Option<RoomCode>,
        entrance: Entrance,
        key: Key,
    ) -> Self {
        let secret = code.map(Secret::of);
        Self {
            door: Door { server, room: secret.as_ref().map(Secret::room_id), key },
            secret: secret.unwrap_or(Secret::NONE),
            code,
            entrance,
            is_host: entrance == Entrance::Host,
            may_sleep: false,
            claimed: None,
            vouch_at: None,
            me: None,
            has_been_in: false,
            was_refused: false,
            host: None,
            refusal: None,
            known: BTreeSet::new(),
            testifies: false,
            note: Vec::new(),
            is_missing_someone: false,
            answers: entrance == Entrance::Host,
            beacon_serial: 0,
            beacon_at: None,
            keep_alive: LONGEST_KEEP_ALIVE,
            kept_alive: platform.now(),
            scout: Scout::new(platform.clone()),
            instance: None,
            socket: Redial::new(platform.clone()),
            platform,
            notices: Vec::new(),
        }
    }

    pub(super) fn url(&self) -> &SocketUrl {
        &self.door.server
    }

    pub(super) fn is_up(&self) -> bool {
        self.me.is_some()
    }

    /// Who the server last said had opened the room.
    pub(super) fn host(&self) -> Option<PeerId> {
        self.host
    }

    pub(super) fn known(&self) -> &BTreeSet<PeerId> {
        &self.known
    }

    fn read(&mut self, now: Instant, reply: Reply) {
        match reply {
            Reply::IdAssigned(id) if self.me.is_none() => {
                (self.me, self.has_been_in, self.was_refused) = (Some(peer(id)), true, false);
                self.notices.push(Notice::Ready { me: peer(id), host: self.host });
            }
            Reply::IdAssigned(_) => {}
            Reply::NewPeer(id) => {
                self.known.remove(&peer(id));
                self.meet(peer(id));
                self.notices.push(Notice::Arrived(peer(id)));
            }
            Reply::PeerLeft(id) => {
                self.known.remove(&peer(id));
                self.scout.alert();
                self.notices.push(Notice::Left(peer(id)));
            }
            Reply::Signal { sender, data } => {
                let signal =
                    self.secret.open(&data).and_then(|it| serde_json::from_slice(&it).ok());
                signal.into_iter().for_each(|signal| self.hear(peer(sender), signal));
            }
            Reply::Tandem(Extension::Challenge(challenge)) if self.claimed.is_none() => {
                self.claim(&Claim::Proof(Proof::new(&self.door.key.0, challenge)));
                self.claimed = Some(Hosting::No);
                self.vouch_at = self.vouch_at.map(|_| now);
                self.tell_of_hosting(now);
            }
            Reply::Tandem(Extension::HostMaySleep) => self.notices.push(Notice::HostMaySleep),
            Reply::Tandem(Extension::Listed) => self.notices.push(Notice::Listed),
            Reply::Tandem(Extension::Voucher(voucher)) => {
                self.notices.push(Notice::Voucher(voucher))
            }
            Reply::Tandem(Extension::Instance(instance)) if self.me.is_none() => {
                self.instance = Some(instance);
                if instance.settles_in_ms > 0 && !self.has_been_in {
                    self.socket.hurry(now);
                    let time = Duration::from_millis(instance.settles_in_ms);
                    self.notices.push(Notice::Settling(time));
                }
            }
            Reply::Tandem(Extension::Instance(_) | Extension::Challenge(_)) => {}
            Reply::Tandem(Extension::Welcome { host, ice, keep_alive_ms }) => {
                self.host = Some(peer(host));
                self.keep_alive = Duration::from_millis(keep_alive_ms)
                    .clamp(SHORTEST_KEEP_ALIVE, LONGEST_KEEP_ALIVE);
                self.notices.push(Notice::Ice(ice));
            }
            Reply::Tandem(Extension::Refused(refusal)) => self.refusal = Some(refusal),
        }
    }

    fn hear(&mut self, from: PeerId, signal: Signal) {
        match signal {
            _ if Some(from) != self.me => {
                self.meet(from);
                self.notices.push(Notice::Signal { from, signal });
            }
            Signal::Probe => self.socket.probe_answered(),
            Signal::Beacon { serial, .. } if serial == self.beacon_serial => {
                self.testify(Testimony::Echo)
            }
            _ => {}
        }
    }

    fn claim(&mut self, claim: &Claim) {
        self.socket.send(Payload::Text(json(claim)));
    }

    fn tell_of_hosting(&mut self, now: Instant) {
        let hosting = match (self.is_host, self.may_sleep) {
            (false, _) => Hosting::No,
            (true, false) => Hosting::Yes,
            (true, true) => Hosting::OnPhone,
        };
        let Some(claimed) = &mut self.claimed else { return };
        if std::mem::replace(claimed, hosting) != hosting {
            self.claim(&Claim::Hosts(hosting));
        }
        if let Some(code) = self.code.filter(|_| self.vouch_at.is_some_and(|at| now >= at)) {
            self.vouch_at = Some(now + VOUCH_EVERY);
            self.claim(&Claim::Vouch(Code::new(&code.to_string())));
        }
    }

    /// A server tells a newcomer of nobody, so peers greet each other with a beacon.
    fn meet(&mut self, other: PeerId) {
        if self.known.len() >= MAX_KNOWN_PEERS || !self.known.insert(other) {
            return;
        }
        if self.code.is_some() && !std::mem::replace(&mut self.testifies, true) {
            self.testify(Testimony::Up);
        }
        if self.instance.is_some() {
            self.testify(Testimony::Brought(other));
        }
        if !self.note.is_empty() {
            self.signal(Some(other), self.beacon());
        }
    }

    fn testify(&mut self, testimony: Testimony) {
        let id = self.instance.map_or(0, |instance| instance.id);
        let witness = Witness { id, beacon_every: BEACON_EVERY };
        self.notices.extend(self.testifies.then_some(Notice::Testimony(witness, testimony)));
    }

    /// Moves to the server of a pool that newcomers reach, if that is not this one.
    fn follow_pool(&mut self, now: Instant) {
        let Some(ours) = self.instance.filter(|it| it.may_be_pooled) else { return };
        let urgency = match (self.is_missing_someone, self.answers) {
            (true, _) => Urgency::Searching,
            (false, true) => Urgency::Hosting,
            (false, false) => Urgency::Following,
        };
        let found = self.scout.poll(now, urgency, || self.door.url(Entrance::Scout));
        if found.is_some_and(|found| found.id != ours.id) {
            self.socket.replace(now, &self.door.url(self.entrance));
        }
    }

    fn beacon(&self) -> Signal {
        Signal::Beacon { serial: self.beacon_serial, note: self.note.clone() }
    }

    fn speak(&mut self, now: Instant, me: PeerId) {
        if self.socket.take_probe(now) {
            self.signal(Some(me), Signal::Probe);
        }
        let is_due = self.is_missing_someone && self.beacon_at.is_none_or(|at| now >= at);
        if self.socket.is_alive()
            && (self.socket.take_comeback() || is_due)
            && !self.note.is_empty()
        {
            self.beacon_at = Some(now + BEACON_EVERY);
            self.beacon_serial = self.beacon_serial.wrapping_add(1);
            // Ours goes last, so that its echo vouches for the others.
            self.signal(None, self.beacon());
            self.signal(Some(me), self.beacon());
        }
        if now >= self.kept_alive + self.keep_alive {
            self.kept_alive = now;
            self.socket.send(Payload::Text(json(&Request::KeepAlive)));
        }
    }

    fn forget_connection(&mut self) {
        self.testify(Testimony::Down);
        (self.me, self.instance, self.claimed, self.testifies) = (None, None, None, false);
        self.known.clear();
    }

    /// A server that has restarted has lost the room, and whoever comes first opens it again.
    fn try_other_entrance(&mut self, now: Instant) {
        let was_refused = std::mem::replace(&mut self.was_refused, self.refusal.is_some());
        self.entrance = match self.refusal.filter(|_| self.has_been_in && self.code.is_some()) {
            Some(Refusal::NoSuchRoom) => Entrance::Host,
            Some(Refusal::CodeTaken) => Entrance::Returning,
            _ => return,
        };
        if !was_refused {
            self.socket.dial_at_once(now);
        }
    }

    fn explain(&mut self, cause: Detail) -> NetworkError {
        let url = self.door.server.to_string();
        let address = Detail::new(url.trim_start_matches("ws://"));
        match (self.refusal.take(), self.code) {
            (Some(Refusal::NoSuchRoom), Some(code)) => NetworkError::NoSuchRoom { code },
            (Some(Refusal::NoSuchRoom), None) => NetworkError::NobodyAt {
                address,
                cause: Detail::new("it is a room server: join with a code and --server"),
            },
            (Some(Refusal::CodeTaken), Some(code)) => NetworkError::CodeTaken { code },
            (Some(refusal), _) => NetworkError::Refused(refusal),
            (None, Some(_)) => NetworkError::ServerUnreachable { url: Detail::new(&url), cause },
            (None, None) => NetworkError::NobodyAt { address, cause },
        }
    }
}

impl Door {
    /// A scout names no id, and gets a throw-away one.
    fn url(&self, entrance: Entrance) -> Url {
        let mut url = under(self.server.url(), self.room.as_deref().as_slice());
        let id = wire::id_of(self.key.0.verifying_key().as_bytes());
        url.query_pairs_mut()
            .append_pair("role", &entrance.to_string())
            .extend_pairs((entrance != Entrance::Scout).then(|| ("id", id.simple().to_string())));
        url
    }
}

impl Rendezvous for ServerClient {
    fn poll(&mut self, now: Instant) -> Vec<Notice> {
        let url = || self.door.url(self.entrance);
        for event in self.socket.poll(now, url) {
            match event {
                SocketEvent::Opened => {
                    self.forget_connection();
                    self.scout.start_over(now);
                    self.kept_alive = now;
                }
                SocketEvent::Message(Payload::Text(text)) => {
                    if let Ok(reply) = serde_json::from_str(&text) {
                        self.read(now, reply);
                    }
                }
                SocketEvent::Message(Payload::Binary(packet)) => {
                    let Some((from, bytes)) = wire::split_packet(&packet) else { continue };
                    self.meet(peer(from));
                    self.notices
                        .push(Notice::Relayed { from: peer(from), packet: Packet(bytes.to_vec()) });
                }
                SocketEvent::Closed(cause) => {
                    // A player's own server ends with that player.
                    let owner = self.host.filter(|_| self.code.is_none() && self.is_up());
                    self.forget_connection();
                    self.try_other_entrance(now);
                    let error = self.explain(cause);
                    self.notices.push(Notice::Down(error));
                    self.notices.extend(owner.map(Notice::Left));
                }
            }
        }
        if let Some(me) = self.me {
            self.speak(now, me);
            self.tell_of_hosting(now);
            self.follow_pool(now);
        }
        std::mem::take(&mut self.notices)
    }

    fn set_presence(&mut self, presence: &Presence) {
        self.note.clone_from(&presence.note);
        (self.is_missing_someone, self.answers) = (presence.is_missing_someone, presence.answers);
        self.is_host = presence.is_host;
        self.vouch_at = self.vouch_at.or(Some(self.platform.now())).filter(|_| presence.is_listed);
        self.beacon_at.take_if(|_| !presence.is_missing_someone);
        self.socket.watch(presence.is_missing_someone);
    }

    fn keep_trying(&mut self) {
        self.socket.keep_trying();
    }

    fn moved(&mut self, now: Instant) {
        self.socket.moved(now);
    }

    fn is_alive(&self) -> bool {
        self.is_up() && self.socket.is_alive()
    }

    fn signal(&mut self, to: Option<PeerId>, signal: Signal) {
        let Some(sealed) = self.secret.seal(&json(&signal), self.platform.random()) else { return };
        for peer in to.map_or_else(|| self.known.clone(), |peer| BTreeSet::from([peer])) {
            let request =
                Request::Signal { receiver: Uuid::from_u128(peer.0), data: sealed.clone() };
            self.socket.send(Payload::Text(json(&request)));
        }
    }

    fn relay(&mut self, to: PeerId, packet: &[u8]) {
        self.socket.send(Payload::Binary(wire::address_packet(Uuid::from_u128(to.0), packet)));
    }
}
