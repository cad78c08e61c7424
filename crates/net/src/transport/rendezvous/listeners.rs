//! Meeting in a room with no code, whose host and next host each run a server.
//!
//! A peer stays connected to all of them with one key, and so has one id.

use std::collections::BTreeMap;
use std::sync::Arc;

use tandem_core::netplay::{PeerId, Presence};
use web_time::Instant;

use super::{Key, Notice, Rendezvous, ServerClient, Signal};
use crate::transport::platform::Platform;
use crate::transport::wire::Entrance;
use crate::transport::{NetworkError, SocketUrl};

const MAX_LISTENERS: usize = 3;

struct Listener {
    client: ServerClient,
    /// The address that we came by, or our own: kept whatever the room names.
    is_kept: bool,
    /// Why it is down, once that is known.
    fault: Option<NetworkError>,
}

pub(in crate::transport) struct Listeners {
    platform: Arc<dyn Platform>,
    key: Key,
    listeners: Vec<Listener>,
    presence: Presence,
    /// The server that each peer's frames go through.
    carriers: BTreeMap<PeerId, SocketUrl>,
}

fn urls(addresses: &[String]) -> Vec<SocketUrl> {
    let url = |address: &String| SocketUrl::of(&address.parse().ok()?).ok();
    addresses.iter().filter_map(url).take(MAX_LISTENERS).collect()
}

impl Listeners {
    pub(in crate::transport) fn new(
        platform: Arc<dyn Platform>,
        key: Key,
        first: SocketUrl,
        entrance: Entrance,
        further: &[String],
    ) -> Self {
        let (listeners, presence, carriers) = Default::default();
        let mut all = Self { platform, key, listeners, presence, carriers };
        all.add(first, entrance, true);
        urls(further).into_iter().for_each(|url| all.add(url, Entrance::Returning, false));
        all
    }

    fn add(&mut self, url: SocketUrl, entrance: Entrance, is_kept: bool) {
        if self.clients().all(|client| *client.url() != url) {
            let mut client =
                ServerClient::new(self.platform.clone(), url, None, entrance, self.key.clone());
            client.set_presence(&self.presence);
            self.listeners.push(Listener { client, is_kept, fault: None });
        }
    }

    fn clients(&self) -> impl Iterator<Item = &ServerClient> {
        self.listeners.iter().map(|listener| &listener.client)
    }

    /// Two addresses may lead to one server, where each connection would evict the other.
    fn is_spare(&self, client: &ServerClient) -> bool {
        let is_twin = |other: &ServerClient| other.is_up() && other.host() == client.host();
        !client.is_up() && client.host().is_some() && self.clients().any(is_twin)
    }

    /// The server to relay through: one that has the peer, and answers if any does.
    fn carrier(&self, peer: PeerId) -> Option<&SocketUrl> {
        let present = self.clients().filter(|client| client.known().contains(&peer));
        present.min_by_key(|client| !client.is_alive()).map(ServerClient::url)
    }

    fn reroute(&mut self, notices: &mut Vec<Notice>) {
        let peers = self.clients().flat_map(ServerClient::known);
        let carriers: BTreeMap<_, _> = peers
            .filter_map(|&peer| Some((peer, self.carrier(peer)?)))
            .filter(|(peer, url)| self.carriers.get(peer) != Some(url))
            .map(|(peer, url)| (peer, url.clone()))
            .collect();
        notices.extend(carriers.keys().copied().map(Notice::Rerouted));
        self.carriers.extend(carriers);
        let listeners = &self.listeners;
        self.carriers.retain(|peer, _| listeners.iter().any(|it| it.client.known().contains(peer)));
    }
}

impl Rendezvous for Listeners {
    fn poll(&mut self, now: Instant) -> Vec<Notice> {
        let mut notices = Vec::new();
        for index in 0..self.listeners.len() {
            if self.is_spare(&self.listeners[index].client) {
                continue;
            }
            for notice in self.listeners[index].client.poll(now) {
                match notice {
                    Notice::Down(fault) => {
                        self.listeners[index].fault = Some(fault);
                        let all_down = self.listeners.iter().all(|it| it.fault.is_some());
                        let first = self.listeners[0].fault.clone();
                        notices.extend(first.filter(|_| all_down).map(Notice::Down));
                    }
                    Notice::Left(peer) if self.carrier(peer).is_some() => {}
                    Notice::Ready { .. } => {
                        self.listeners[index].fault = None;
                        notices.push(notice);
                    }
                    notice => notices.push(notice),
                }
            }
        }
        self.reroute(&mut notices);
        notices
    }

    fn signal(&mut self, to: Option<PeerId>, signal: Signal) {
        for listener in &mut self.listeners {
            listener.client.signal(to, signal.clone());
        }
    }

    /// A peer that has yet to show itself is tried at every server.
    fn relay(&mut self, to: PeerId, packet: &[u8]) {
        let carrier = self.carriers.get(&to);
        for Listener { client, .. } in &mut self.listeners {
            if carrier.is_none_or(|url| url == client.url()) {
                client.relay(to, packet);
            }
        }
    }

    fn set_presence(&mut self, presence: &Presence) {
        self.presence = presence.clone();
        // Until the room names some, those that we set out with stay.
        if !presence.listeners.is_empty() {
            let named = urls(&presence.listeners);
            self.listeners.retain(|it| it.is_kept || named.contains(it.client.url()));
            named.into_iter().for_each(|url| self.add(url, Entrance::Returning, false));
        }
        self.listeners.iter_mut().for_each(|listener| listener.client.set_presence(presence));
    }

    fn moved(&mut self, now: Instant) {
        self.listeners.iter_mut().for_each(|listener| listener.client.moved(now));
    }

    fn is_alive(&self) -> bool {
        self.clients().any(ServerClient::is_alive)
    }

    fn add_own_server(&mut self, url: SocketUrl) {
        self.listeners.retain(|listener| *listener.client.url() != url);
        self.add(url, Entrance::Host, true);
    }
}
