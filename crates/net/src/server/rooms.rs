//! Who is in which room. A message can only be addressed within one.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::extract::ws::Message;
use matchbox_protocol::{JsonPeerEvent, PeerId};
use matchbox_signaling::common_logic::{SignalingChannel, try_send};
use tokio::sync::Notify;
use tokio::time::Instant;

use super::Limits;
use crate::transport::RoomCode;
use crate::transport::wire::{Entrance, Hosting, Refusal, SLEEP_LIMIT};

/// A peer with this much unread is cut off.
const MAX_BACKLOG_BYTES: usize = 4 << 20;
/// Counted for each queued message, so that empty ones are bounded too.
const OVERHEAD_BYTES: usize = 64;

/// The state of one connection's queue of outgoing messages.
#[derive(Default)]
pub(super) struct Backlog {
    bytes: AtomicUsize,
    /// The queue has overflowed, or the peer has connected anew.
    pub(super) evicted: Notify,
}

impl Backlog {
    pub(super) fn is_overfull(&self) -> bool {
        self.bytes.load(Relaxed) > MAX_BACKLOG_BYTES
    }

    /// An overfull queue stays so: nothing may follow a message that was dropped.
    pub(super) fn written(&self, message: &Message) {
        _ = self.bytes.fetch_update(Relaxed, Relaxed, |bytes| {
            (bytes <= MAX_BACKLOG_BYTES).then(|| bytes.saturating_sub(cost(message)))
        });
    }
}

pub(super) fn length(message: &Message) -> usize {
    match message {
        Message::Text(text) => text.len(),
        Message::Binary(bytes) | Message::Ping(bytes) | Message::Pong(bytes) => bytes.len(),
        Message::Close(_) => 0,
    }
}

fn cost(message: &Message) -> usize {
    OVERHEAD_BYTES + length(message)
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) sender: SignalingChannel,
    pub(super) backlog: Arc<Backlog>,
}

impl Member {
    pub(super) fn send(&self, message: Message) {
        self.backlog.bytes.fetch_add(cost(&message), Relaxed);
        if self.backlog.is_overfull() {
            self.backlog.evicted.notify_one();
        } else {
            _ = try_send(&self.sender, message);
        }
    }

    pub(super) fn tell(&self, event: &JsonPeerEvent) {
        self.send(Message::text(event.to_string()));
    }
}

#[derive(Default)]
struct Room {
    /// Kept while anybody remains, so that a stranger cannot inherit the guests.
    host: Option<PeerId>,
    members: HashMap<PeerId, Member>,
    /// Those of them who say that they host it, the first to say so first.
    claimants: Vec<PeerId>,
    is_on_phone: bool,
    /// Known once its host has asked to list it.
    code: Option<RoomCode>,
}

#[derive(Default)]
pub(super) struct Rooms {
    open: HashMap<String, Room>,
    /// Those whose host was on a phone, and when they emptied.
    sleepers: HashMap<String, Instant>,
}

impl Room {
    /// The word of whoever opened the room counts above that of anybody else with its code.
    fn keeper(&self) -> Option<PeerId> {
        self.host.filter(|it| self.claimants.contains(it)).or(self.claimants.first().copied())
    }
}

impl Rooms {
    /// Lets `peer` in, tells the others, and returns the host. A plain matchbox client has no `entrance`.
    pub(super) fn enter(
        &mut self,
        limits: &Limits,
        name: &str,
        entrance: Option<Entrance>,
        peer: PeerId,
        member: &Member,
    ) -> Result<Option<PeerId>, Refusal> {
        self.check(limits, name, entrance, peer)?;
        let room = self.open.entry(name.to_owned()).or_default();
        if entrance == Some(Entrance::Host) {
            room.host = Some(peer);
        }
        self.sleepers.remove(name);
        if let Some(stale) = room.members.remove(&peer) {
            stale.backlog.evicted.notify_one();
        }
        room.members.values().for_each(|other| other.tell(&JsonPeerEvent::NewPeer(peer)));
        room.members.insert(peer, member.clone());
        Ok(room.host)
    }

    pub(super) fn check(
        &self,
        limits: &Limits,
        name: &str,
        entrance: Option<Entrance>,
        peer: PeerId,
    ) -> Result<(), Refusal> {
        let room = self.open.get(name);
        let host = room.and_then(|room| room.host);
        let holds = |peer| room.is_some_and(|room| room.members.contains_key(&peer));
        let size = room.map_or(0, |room| room.members.len());
        match entrance {
            Some(Entrance::Host) if host.is_some_and(|host| host != peer) => {
                Err(Refusal::CodeTaken)
            }
            Some(Entrance::Returning) if host.is_none() => Err(Refusal::NoSuchRoom),
            _ if room.is_none() && self.open.len() >= limits.max_rooms as usize => {
                Err(Refusal::TooManyRooms)
            }
            _ if size >= limits.max_peers_per_room as usize && !holds(peer) => {
                Err(Refusal::RoomFull)
            }
            _ => Ok(()),
        }
    }

    /// Does nothing if the peer has since come back on another connection.
    pub(super) fn leave(&mut self, limits: &Limits, name: &str, peer: PeerId, member: &Member) {
        let Some(room) = self.open.get_mut(name) else { return };
        if !room.members.get(&peer).is_some_and(|it| Arc::ptr_eq(&it.backlog, &member.backlog)) {
            return;
        }
        room.members.remove(&peer);
        room.claimants.retain(|&it| it != peer);
        room.members.values().for_each(|other| other.tell(&JsonPeerEvent::PeerLeft(peer)));
        if room.members.is_empty() {
            if room.is_on_phone && self.sleepers.len() < limits.max_rooms as usize {
                self.sleepers.insert(name.to_owned(), Instant::now());
            }
            self.open.remove(name);
        }
    }

    pub(super) fn forget_sleepers(&mut self, now: Instant) {
        self.sleepers.retain(|_, since| now < *since + SLEEP_LIMIT);
    }

    pub(super) fn hear_claim(&mut self, name: &str, peer: PeerId, hosting: Hosting) {
        let Some(room) = self.open.get_mut(name).filter(|it| it.members.contains_key(&peer)) else {
            return;
        };
        if !room.claimants.contains(&peer) {
            room.claimants.push(peer);
        }
        if room.keeper() == Some(peer) {
            room.is_on_phone = hosting == Hosting::OnPhone;
        }
        room.claimants.retain(|&it| it != peer || hosting != Hosting::No);
    }

    pub(super) fn opener(&self, name: &str) -> Option<PeerId> {
        self.open.get(name)?.host
    }

    pub(super) fn is_hosted_by(&self, name: &str, peer: PeerId) -> bool {
        self.open.get(name).is_some_and(|room| room.keeper() == Some(peer))
    }

    pub(super) fn host_may_sleep(&self, name: &str) -> bool {
        self.open.get(name).map_or(self.sleepers.contains_key(name), |room| room.is_on_phone)
    }

    pub(super) fn code(&self, name: &str) -> Option<RoomCode> {
        self.open.get(name)?.code
    }

    pub(super) fn set_code(&mut self, name: &str, code: RoomCode) {
        self.open.get_mut(name).into_iter().for_each(|room| room.code = Some(code));
    }

    pub(super) fn member(&self, name: &str, peer: PeerId) -> Option<&Member> {
        self.open.get(name)?.members.get(&peer)
    }

    /// Rooms, and the peers in them.
    pub(super) fn count(&self) -> (usize, usize) {
        (self.open.len(), self.open.values().map(|room| room.members.len()).sum())
    }
}
