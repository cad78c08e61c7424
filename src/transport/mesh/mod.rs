//! The real `Network`: one meeting place, and a link to each peer. Any peer may call any other.

mod carrying;
mod meeting;
mod plan;
mod remote;

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::call::{Call, Dialer, Transcript};
use super::link::Link;
use super::platform::Platform;
use super::rendezvous::{MAX_NOTE_BYTES, Rendezvous};
use super::{
    Address, Network, NetworkError, NetworkEvent, Progress, Role, RoomCode, Route, SocketUrl,
    system,
};
use crate::netplay::{Channel, PeerId, Presence};
use meeting::{Meeting, Visit};
pub(crate) use plan::{Plan, Venue};
use remote::{Errand, Remote, Source, Surroundings};

/// Well above a full room, since those who will be turned away need a link to be told.
const MAX_LINKS: usize = 96;
const REMEMBERED_LINKS: usize = 1024;
/// A closed link's connection stays this long, so that its last acknowledgement gets out.
const LINGER: Duration = Duration::from_millis(100);
const CHECK_ADDRESSES_EVERY: Duration = Duration::from_millis(250);

/// What is kept of a closed link: its route, and enough to tell its stragglers from a new call.
struct Former {
    peer: PeerId,
    route: Option<Route>,
    last_offer: u32,
    far_session: Option<u32>,
}

pub(crate) struct Mesh {
    plan: Plan,
    dialer: Dialer,
    rendezvous: Box<dyn Rendezvous>,
    meeting: Meeting,
    remotes: BTreeMap<PeerId, Remote>,
    lingering: Vec<(Instant, Call)>,
    /// Newest first.
    former: VecDeque<Former>,
    ever_linked: bool,
    is_leaving: bool,
    addresses: Vec<IpAddr>,
    addresses_checked: Instant,
    route_news: Option<Progress>,
    errands: VecDeque<Errand>,
    events: VecDeque<NetworkEvent>,
    /// The events in hand are from this round of `poll`, which ends with them.
    pumped: bool,
}

impl Mesh {
    pub(crate) fn start(plan: Plan) -> Result<Self, NetworkError> {
        Self::start_on(Arc::new(system::System), plan)
    }

    pub(super) fn start_on(platform: Arc<dyn Platform>, plan: Plan) -> Result<Self, NetworkError> {
        let now = platform.now();
        let (rendezvous, addresses) = (plan.rendezvous(platform.clone())?, platform.addresses());
        let dialer = Dialer::new(platform, plan.ice.clone().unwrap_or_default(), plan.maps_ports());
        let knocks = plan.role == Role::Guest && rendezvous.is_rationed();
        Ok(Self {
            meeting: Meeting::new(now, &plan, knocks.then(|| Call::new(now, 0, &dialer))),
            rendezvous,
            addresses,
            addresses_checked: now,
            dialer,
            plan,
            remotes: BTreeMap::new(),
            lingering: Vec::new(),
            former: VecDeque::new(),
            ever_linked: false,
            is_leaving: false,
            route_news: None,
            errands: VecDeque::new(),
            events: VecDeque::from([NetworkEvent::Progress(Progress::Contacting)]),
            pumped: false,
        })
    }

    /// In a room with no code: opens the room at a server that this peer has started.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub(crate) fn add_own_server(&mut self, address: &Address) -> Result<(), NetworkError> {
        SocketUrl::of(address).map(|url| self.rendezvous.add_own_server(url))
    }

    fn now(&self) -> Instant {
        self.dialer.platform.now()
    }

    fn pump(&mut self, now: Instant) {
        if self.meeting.has_failed {
            return;
        }
        for notice in self.rendezvous.poll(now) {
            self.heed(now, notice);
        }
        self.check_addresses(now);
        self.tick_remotes(now);
        let closed = self.remotes.iter().filter(|(_, remote)| remote.closed);
        for peer in closed.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            if self.retire(now, peer) {
                self.call(now, peer);
            }
        }
        self.run_errands(now);
        self.review_carriers(now);
        self.lingering.retain(|(until, _)| now < *until);
        self.tick_meeting(now);
        self.rendezvous.flush(now);
    }

    fn check_addresses(&mut self, now: Instant) {
        if now < self.addresses_checked + CHECK_ADDRESSES_EVERY {
            return;
        }
        self.addresses_checked = now;
        let addresses = self.dialer.platform.addresses();
        if addresses != self.addresses {
            self.addresses = addresses;
            self.rendezvous.moved(now);
            let calls = self.remotes.values_mut().map(|remote| &mut remote.call);
            calls.chain(self.meeting.entry.knock()).for_each(|call| call.start_over(now));
        }
    }

    /// `None` until the meeting place has given us an id, and so while there are no links.
    fn split(&mut self) -> Option<(&mut BTreeMap<PeerId, Remote>, Surroundings<'_>)> {
        let Self { remotes, dialer, rendezvous, events, errands, meeting, .. } = self;
        let rendezvous = rendezvous.as_mut();
        let &Visit { me, ref former_ids, .. } = meeting.contact.visit()?;
        Some((remotes, Surroundings { me, former_ids, dialer, rendezvous, events, errands }))
    }

    fn tick_remotes(&mut self, now: Instant) {
        if let Some((remotes, mut around)) = self.split() {
            remotes.values_mut().for_each(|remote| remote.tick(now, &mut around));
        }
        for remote in self.remotes.values_mut() {
            // One fault of ours shows on every link, and is said once.
            if let Some(news) = remote.update_route(now)
                && self.route_news.replace(news.clone()).as_ref() != Some(&news)
            {
                self.events.push_back(NetworkEvent::Progress(news));
            }
            self.ever_linked |= remote.route.is_some();
        }
    }

    /// Ends a link here and now. Says whether the room has asked for another in its place.
    fn retire(&mut self, now: Instant, peer: PeerId) -> bool {
        self.with_remote(peer, |_, _| {});
        let Some(remote) = self.remotes.remove(&peer) else { return false };
        self.events.push_back(NetworkEvent::Unlinked(peer));
        if remote.route.is_none() {
            let setback = match remote.lacks_webrtc {
                _ if self.meeting.contact.relays() => NetworkError::HostSilent,
                true => NetworkError::NoWebRtc,
                false => NetworkError::NoPath(remote.call.obstacle(&self.dialer)),
            };
            if let NetworkError::NoPath(obstacle) = setback
                && remote.has_called
                && self.answers()
            {
                self.events.push_back(NetworkEvent::Progress(Progress::GuestBlocked(obstacle)));
            }
            self.meeting.setback = Some(setback);
        }
        let earlier = self.former(peer);
        let former = Former {
            peer,
            route: remote.route.or(earlier.and_then(|it| it.route)),
            last_offer: remote.call.last_offer,
            far_session: remote.link.far_session().or(earlier.and_then(|it| it.far_session)),
        };
        self.former.retain(|former| former.peer != peer);
        self.former.truncate(REMEMBERED_LINKS);
        self.former.push_front(former);
        self.lingering.push((now + LINGER, remote.call));
        remote.is_wanted_again
    }

    fn former(&self, peer: PeerId) -> Option<&Former> {
        self.former.iter().find(|former| former.peer == peer)
    }

    /// The peer's link, which is made if there is none and there may be one.
    fn admit(&mut self, now: Instant, peer: PeerId) -> Option<&mut Remote> {
        self.meeting.contact.visit().filter(|visit| visit.me != peer)?;
        if self.remotes.len() < MAX_LINKS && self.may_admit() && !self.remotes.contains_key(&peer) {
            self.open();
            let link =
                Link::new(now, peer, self.dialer.next_serial(), self.meeting.contact.relay_up());
            let last_offer = self.former(peer).map_or(0, |former| former.last_offer);
            let call = Call::new(now, last_offer, &self.dialer);
            self.remotes.insert(peer, Remote::new(now, peer, link, call));
        }
        self.remotes.get_mut(&peer)
    }

    fn call(&mut self, now: Instant, peer: PeerId) {
        match self.admit(now, peer) {
            Some(remote) if remote.link.is_ending() => remote.is_wanted_again = true,
            Some(remote) => remote.call_unless_heard(now),
            None => self.events.push_back(NetworkEvent::Unlinked(peer)),
        }
    }

    fn receive_call(&mut self, now: Instant, from: PeerId, theirs: Transcript, source: Source) {
        let remote = self.remotes.get(&from);
        let last_offer = remote.map(|remote| remote.call.last_offer);
        let last_offer = last_offer.or_else(|| self.former(from).map(|former| former.last_offer));
        if theirs.calls_after(last_offer.unwrap_or(0)) {
            // A new call must not go down with a link that is closing.
            if remote.is_some_and(|it| it.link.is_ending()) && !theirs.unable && !self.is_leaving {
                self.retire(now, from);
            }
            if let Some(remote) = self.admit(now, from).filter(|_| !theirs.unable) {
                remote.has_called = true;
                remote.link.trust();
            }
        }
        self.with_remote(from, |remote, _| remote.hear_call(theirs, source));
    }

    fn receive_relayed(&mut self, now: Instant, from: PeerId, frame: &[u8]) {
        if let Some(session) = Link::greeting(frame)
            && Some(session) > self.former(from).and_then(|former| former.far_session)
        {
            self.admit(now, from);
        }
        self.with_remote(from, |remote, around| remote.receive_relayed(now, frame, around));
    }

    fn with_remote(&mut self, peer: PeerId, act: impl FnOnce(&mut Remote, &mut Surroundings)) {
        if let Some((remotes, mut around)) = self.split()
            && let Some(remote) = remotes.get_mut(&peer)
        {
            act(remote, &mut around);
            remote.drain(&mut around);
        }
    }
}

impl Network for Mesh {
    fn poll(&mut self) -> Option<NetworkEvent> {
        if !self.pumped {
            self.pump(self.now());
        }
        let event = self.events.pop_front();
        self.pumped = event.is_some();
        event
    }

    fn send(&mut self, to: PeerId, channel: Channel, bytes: &[u8]) {
        let now = self.now();
        self.with_remote(to, |remote, _| remote.link.send(now, channel, bytes));
        self.run_errands(now);
    }

    fn link(&mut self, peer: PeerId) {
        self.call(self.now(), peer);
    }

    fn unlink(&mut self, peer: PeerId) {
        let now = self.now();
        self.with_remote(peer, |remote, _| remote.close(now));
        self.run_errands(now);
    }

    fn set_presence(&mut self, presence: Presence) {
        debug_assert!(presence.note.len() <= MAX_NOTE_BYTES, "peers would ignore this note");
        self.meeting.answers = presence.answers;
        self.rendezvous.set_presence(&presence);
    }

    fn route(&self, peer: PeerId) -> Option<Route> {
        self.remotes.get(&peer).and_then(|it| it.route).or_else(|| self.former(peer)?.route)
    }

    fn answer_for(&self, code: RoomCode) -> Option<Box<dyn Network>> {
        let Venue::Coded(_, place) = self.plan.venue.clone() else { return None };
        let plan =
            Plan { role: Role::Answerer, venue: Venue::Coded(code, place), ..self.plan.clone() };
        Some(Box::new(Self::start_on(self.dialer.platform.clone(), plan).ok()?))
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        self.is_leaving = true;
        self.rendezvous.set_presence(&Presence::default());
        self.meeting.entry.take_knock();
        let platform = self.dialer.platform.clone();
        platform.wait_until(&mut || {
            let now = self.now();
            self.remotes.values_mut().for_each(|remote| remote.close(now));
            self.pump(now);
            self.events.clear();
            self.meeting.has_failed || (self.remotes.is_empty() && self.lingering.is_empty())
        });
        (self.remotes, self.lingering) = Default::default();
        platform.wait_until(&mut || platform.has_returned_ports());
    }
}
