//! Meshes with the least of a room on top: each talks every tick, misses whoever has been silent for
//! a second, and calls a missing peer whose beacon it hears.

use std::collections::BTreeMap;
use std::time::Duration;

use tandem_core::netplay::{Binding, Channel, PeerId, Presence, Testimony, Trust, Unmet, Witness};

use super::{Internet, Node, Outfit, Way, Weather};
use crate::transport::{Network, NetworkError, NetworkEvent, Progress, Role};

const TICK: Duration = Duration::from_millis(16);
const MISSED_AFTER: Duration = Duration::from_secs(1);
pub(super) const NOSTR: Way = Way::Nostr { relays: 1 };
pub(super) const WAYS: [Way; 4] = [Way::Server, Way::Stock, NOSTR, Way::Nostr { relays: 3 }];

pub(super) struct Peer {
    /// Its place in `Peers::all`, which its beacons and datagrams carry.
    name: u8,
    pub(super) machine: Node,
    pub(super) network: Box<dyn Network>,
    pub(super) answers: bool,
    pub(super) is_frozen: bool,
    /// It sends no datagrams, as a player who is waiting for inputs sends few.
    pub(super) is_quiet: bool,
    /// It keeps its address from everybody.
    pub(super) hides: bool,
    presence: Presence,
    pub(super) links: BTreeMap<PeerId, Binding>,
    pub(super) awaits_host: bool,
    /// As a host is from the start, and anybody once linked.
    pub(super) is_in_room: bool,
    /// For each open link: how many numbered reliable messages have gone, and how many have come.
    streams: BTreeMap<PeerId, (u32, u32)>,
    heard: BTreeMap<u8, Duration>,
    pub(super) times_linked: usize,
    pub(super) beacons: usize,
    pub(super) testimony: Vec<(Witness, Testimony)>,
    pub(super) brought: Vec<(Witness, PeerId)>,
    pub(super) is_open: bool,
    pub(super) progress: Vec<Progress>,
    pub(super) failure: Option<NetworkError>,
}

impl Peer {
    pub(super) fn id(&self) -> PeerId {
        self.network.id().unwrap()
    }

    pub(super) fn received_from(&self, peer: PeerId) -> u32 {
        self.streams[&peer].1
    }

    fn hears(&self, name: u8, now: Duration) -> bool {
        self.heard.get(&name).is_some_and(|&at| now < at + MISSED_AFTER)
    }

    pub(super) fn tick(&mut self, now: Duration) {
        let links = self.links.values().copied().collect();
        self.network.confide(match self.hides {
            true => Trust { strangers: links, unmet: Unmet::Nobody, ..Trust::default() },
            false => Trust { friends: links, unmet: Unmet::Anybody, ..Trust::default() },
        });
        while let Some(event) = self.network.poll() {
            self.heed(now, event);
        }
        for (&peer, (sent, _)) in &mut self.streams {
            if !self.is_quiet {
                self.network.send(peer, Channel::Unreliable, &[self.name]);
            }
            if now.as_millis() % 400 < TICK.as_millis() {
                self.network.send(peer, Channel::Reliable, &sent.to_le_bytes());
                *sent += 1;
            }
        }
        let presence = Presence {
            answers: self.answers,
            is_missing_someone: self.heard.keys().any(|&name| !self.hears(name, now)),
            note: vec![self.name],
            is_host: self.answers,
            ..Presence::default()
        };
        if self.is_in_room && presence != self.presence {
            self.presence = presence.clone();
            self.network.set_presence(presence);
        }
    }

    fn heed(&mut self, now: Duration, event: NetworkEvent) {
        match event {
            NetworkEvent::Linked { peer, binding } => {
                assert_eq!(self.links.insert(peer, binding), None, "linked twice");
                self.streams.insert(peer, (0, 0));
                (self.times_linked, self.is_in_room) = (self.times_linked + 1, true);
            }
            NetworkEvent::Unlinked(peer) => {
                _ = (self.links.remove(&peer), self.streams.remove(&peer))
            }
            NetworkEvent::Message { channel: Channel::Unreliable, bytes, .. } => {
                self.heard.insert(bytes[0], now);
            }
            NetworkEvent::Message { from, bytes, .. } => {
                let (_, received) = self.streams.get_mut(&from).expect("a message with no link");
                assert_eq!(bytes, received.to_le_bytes(), "streams are mixed");
                *received += 1;
            }
            NetworkEvent::Heard { from, note: Some(note) } => {
                self.beacons += 1;
                if self.heard.contains_key(&note[0]) && !self.hears(note[0], now) {
                    self.network.link(from);
                }
            }
            NetworkEvent::Testimony(witness, Testimony::Brought(peer)) => {
                self.brought.push((witness, peer))
            }
            NetworkEvent::Testimony(witness, testimony) => {
                self.testimony.push((witness, testimony))
            }
            NetworkEvent::Progress(progress) => self.progress.push(progress),
            NetworkEvent::Failed(error) => {
                assert_eq!(self.times_linked, 0, "{error}");
                self.failure = Some(error);
            }
            NetworkEvent::Opened { .. } => self.is_open = true,
            NetworkEvent::HostAway(_) => self.awaits_host = true,
            NetworkEvent::Heard { .. }
            | NetworkEvent::Listening(_)
            | NetworkEvent::Listed
            | NetworkEvent::Voucher(_) => {}
        }
    }
}

pub(super) struct Peers {
    pub(super) net: Internet,
    pub(super) way: Way,
    pub(super) all: Vec<Peer>,
}

impl Peers {
    pub(super) fn nobody(seed: u64, way: Way) -> Self {
        Self { net: Internet::new(seed, Weather::clear(100)), way, all: Vec::new() }
    }

    pub(super) fn host(seed: u64, way: Way) -> Self {
        Self::host_with(seed, way, Outfit::default())
    }

    pub(super) fn host_with(seed: u64, way: Way, outfit: Outfit) -> Self {
        let mut peers = Self::nobody(seed, way);
        peers.net.set_outfit(outfit);
        peers.add(Role::Host { chosen_code: false });
        peers.run(1);
        peers
    }

    /// A host and a guest who have been talking for a while.
    pub(super) fn pair(seed: u64, way: Way) -> Self {
        Self::pair_with(seed, way, Outfit::default())
    }

    pub(super) fn pair_with(seed: u64, way: Way, outfit: Outfit) -> Self {
        let mut peers = Self::host_with(seed, way, outfit);
        peers.add(Role::Guest);
        peers.until_talking(0, 1);
        peers.run(3);
        peers
    }

    pub(super) fn add(&mut self, role: Role) -> usize {
        let machine = self.net.machine();
        self.all.push(Peer {
            name: self.all.len() as u8,
            machine,
            network: self.net.network(machine, role, self.way),
            answers: role != Role::Guest,
            is_frozen: false,
            is_quiet: false,
            hides: false,
            presence: Presence::default(),
            links: BTreeMap::new(),
            awaits_host: false,
            is_in_room: false,
            streams: BTreeMap::new(),
            heard: BTreeMap::new(),
            times_linked: 0,
            beacons: 0,
            testimony: Vec::new(),
            brought: Vec::new(),
            is_open: false,
            progress: Vec::new(),
            failure: None,
        });
        self.all.len() - 1
    }

    pub(super) fn step(&mut self) {
        self.net.advance(TICK);
        let now = self.net.elapsed();
        self.all.iter_mut().filter(|peer| !peer.is_frozen).for_each(|peer| peer.tick(now));
    }

    pub(super) fn run(&mut self, seconds: u64) {
        (0..seconds * 1000 / TICK.as_millis() as u64).for_each(|_| self.step());
    }

    /// How long it took.
    #[track_caller]
    pub(super) fn until(&mut self, done: impl Fn(&Self) -> bool) -> Duration {
        let began = self.net.elapsed();
        while !done(self) {
            let state: Vec<_> = self.all.iter().map(|it| (&it.progress, &it.failure)).collect();
            assert!(
                self.net.elapsed() - began < Duration::from_secs(60),
                "{:?} {state:?}",
                self.way
            );
            self.step();
        }
        self.net.elapsed() - began
    }

    /// Until each of the two has a new reliable message and a new datagram from the other.
    #[track_caller]
    pub(super) fn until_talking(&mut self, one: usize, other: usize) -> Duration {
        let began = self.net.elapsed();
        let hears = |peer: &Peer, name| peer.heard.get(&(name as u8)).is_some_and(|&at| at > began);
        let took = self.until(|it| hears(&it.all[one], other) && hears(&it.all[other], one));
        let received = |peer: &Peer| peer.streams.values().map(|it| it.1).collect::<Vec<_>>();
        let before = [one, other].map(|at| received(&self.all[at]));
        self.until(|it| {
            received(&it.all[one]) != before[0] && received(&it.all[other]) != before[1]
        });
        took
    }
}
