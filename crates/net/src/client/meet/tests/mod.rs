//! Real sockets on this machine. Where WebRTC cannot start, the links use the relay, and the tests
//! of what needs WebRTC check for that error instead.

mod links;
mod listeners;
mod places;
mod plans;

use std::time::Duration;

use tandem_core::netplay::{Binding, Channel, PeerId, Presence, Trust, Unmet};
use web_time::Instant;

use super::{Meeting, host, join};
use crate::transport::{Invite, Network, NetworkError, NetworkEvent, Progress, Route};

const PATIENCE: Duration = Duration::from_secs(40);

/// A network, and all that it has reported.
struct Peer {
    network: Box<dyn Network>,
    opened: Option<Invite>,
    friends: Vec<Binding>,
    listening: Option<String>,
    beacons: usize,
    links: Vec<PeerId>,
    unlinked: Vec<PeerId>,
    reliable: Vec<Vec<u8>>,
    unreliable: Vec<Vec<u8>>,
    progress: Vec<Progress>,
    failure: Option<NetworkError>,
}

impl Peer {
    fn new(network: Result<Box<dyn Network>, NetworkError>) -> Self {
        Self {
            network: network.unwrap(),
            opened: None,
            friends: Vec::new(),
            listening: None,
            beacons: 0,
            links: Vec::new(),
            unlinked: Vec::new(),
            reliable: Vec::new(),
            unreliable: Vec::new(),
            progress: Vec::new(),
            failure: None,
        }
    }

    fn hosting(meeting: &Meeting) -> Self {
        let mut host = Self::new(host(meeting, "test"));
        run([&mut host], |[host]| host.opened.is_some());
        host
    }

    fn poll(&mut self) {
        self.network.confide(Trust {
            friends: self.friends.clone(),
            unmet: Unmet::Anybody,
            ..Trust::default()
        });
        while let Some(event) = self.network.poll() {
            match event {
                NetworkEvent::Progress(progress) => self.progress.push(progress),
                NetworkEvent::Opened { invite } => self.opened = Some(invite),
                NetworkEvent::Linked { peer, binding } => {
                    self.friends.push(binding);
                    self.links.push(peer);
                }
                NetworkEvent::Listening(address) => self.listening = Some(address),
                NetworkEvent::Heard { note, .. } => self.beacons += usize::from(note.is_some()),
                NetworkEvent::Testimony(..)
                | NetworkEvent::Listed
                | NetworkEvent::Voucher(_)
                | NetworkEvent::HostAway(_) => {}
                NetworkEvent::Message { channel: Channel::Reliable, bytes, .. } => {
                    self.reliable.push(bytes)
                }
                NetworkEvent::Message { bytes, .. } => self.unreliable.push(bytes),
                NetworkEvent::Unlinked(peer) => self.unlinked.push(peer),
                NetworkEvent::Failed(error) => self.failure = Some(error),
            }
        }
    }

    fn id(&self) -> PeerId {
        self.network.id().unwrap()
    }

    fn invite(&self) -> Invite {
        self.opened.clone().unwrap()
    }

    /// Every link is on its best route.
    fn is_settled(&self) -> bool {
        let direct = self.links.iter().all(|&it| self.network.route(it) == Some(Route::Direct));
        !self.links.is_empty() && (direct || self.lacks_webrtc())
    }

    fn lacks_webrtc(&self) -> bool {
        self.progress.contains(&Progress::RelayWithoutWebRtc)
            || self.failure == Some(NetworkError::NoWebRtc)
    }
}

#[track_caller]
fn run<const N: usize>(
    mut peers: [&mut Peer; N],
    mut done: impl FnMut(&mut [&mut Peer; N]) -> bool,
) {
    let deadline = Instant::now() + PATIENCE;
    while !done(&mut peers) {
        let state = || peers.each_ref().map(|it| (&it.links, &it.progress, &it.failure));
        assert!(Instant::now() < deadline, "gave up waiting: {:?}", state());
        std::thread::sleep(Duration::from_millis(2));
        peers.iter_mut().for_each(|peer| peer.poll());
    }
}

fn failure(network: Result<Box<dyn Network>, NetworkError>) -> NetworkError {
    let mut peer = Peer::new(network);
    run([&mut peer], |[peer]| peer.failure.is_some());
    peer.failure.unwrap()
}

fn listening() -> Meeting {
    Meeting { listen: Some("127.0.0.1:0".into()), ..Meeting::default() }
}

/// Messages of every size cross both ways, on both channels.
fn exchange(one: &mut Peer, other: &mut Peer) {
    let sizes = [0, 1, 15, 1100, Channel::Reliable.max_bytes()];
    let messages: Vec<_> = (0..30).map(|n| vec![n; sizes[usize::from(n) % sizes.len()]]).collect();
    let ids = [other.id(), one.id()];
    for (peer, to) in [&mut *one, &mut *other].into_iter().zip(ids) {
        (peer.reliable, peer.unreliable) = Default::default();
        messages.iter().for_each(|bytes| peer.network.send(to, Channel::Reliable, bytes));
    }
    run([one, other], |peers| {
        for (peer, to) in peers.iter_mut().zip(ids) {
            peer.network.send(to, Channel::Unreliable, b"tick");
        }
        peers.iter().all(|it| it.reliable.len() >= messages.len() && !it.unreliable.is_empty())
    });
    assert!([one, other].iter().all(|it| it.reliable == messages && it.unreliable[0] == b"tick"));
}
