//! The real `Network`: one meeting place, and a link to each peer. Any peer may call any other.

mod carrying;
mod handshake;
mod knock;
mod meeting;
mod plan;
mod receiving;
mod remote;
mod way;

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use knock::Knock;
use meeting::Meeting;
use tandem_core::netplay::{Channel, PeerId, Presence, Trust};
use web_time::Instant;

use super::call::{Call, Dialer};
use super::cipher::Secret;
use super::fallback::{Fallback, FallbackUrl};
use super::platform::Platform;
use super::rendezvous::{MAX_NOTE_BYTES, Rendezvous};
use super::{
    Address, Detail, Network, NetworkError, NetworkEvent, Progress, Role, RoomCode, Route,
    SocketUrl, system,
};
pub use plan::Plan;
pub(crate) use plan::Venue;
use remote::{Errand, Remote, Surroundings};
#[cfg(any(feature = "testing", fuzzing))]
pub(super) use {handshake::Card, remote::Talk};

/// Well above a full room, since those who will be turned away need a link to be told.
const MAX_LINKS: usize = 192;
/// Past this many guests, a strict relay may keep some waiting until they give up.
const MAX_LINKS_AT_RELAYS: usize = 32;
const REMEMBERED_LINKS: usize = 1024;
/// A closed link's connection stays this long, so that its last acknowledgement gets out.
const LINGER: Duration = Duration::from_millis(100);
const CHECK_ADDRESSES_EVERY: Duration = Duration::from_millis(250);

/// What is kept of a closed link: its route, and enough to tell its stragglers from a new call.
struct Former {
    peer: PeerId,
    route: Option<Route>,
    far_session: Option<u32>,
}

pub(crate) struct Mesh {
    plan: Plan,
    secret: Secret,
    trust: Trust,
    dialer: Dialer,
    fallback: Fallback,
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
    /// The fallback relays that have been named as throttling.
    throttlers: Vec<FallbackUrl>,
    is_stranded: bool,
    was_crowded: bool,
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
        let fallback = Fallback::new(platform.clone(), &plan.fallbacks);
        let mut dialer =
            Dialer::new(platform, plan.ice.clone().unwrap_or_default(), plan.maps_ports());
        let knocks = plan.role == Role::Guest && rendezvous.is_rationed();
        Ok(Self {
            meeting: Meeting::new(
                now,
                &plan,
                knocks.then(|| Knock::new(now, dialer.next_serial())),
            ),
            secret: plan.venue.secret(),
            trust: Trust::default(),
            fallback,
            throttlers: Vec::new(),
            is_stranded: false,
            was_crowded: false,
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
        self.read_fallback(now);
        self.check_addresses(now);
        self.review_carriers(now);
        self.tick_remotes(now);
        let closed = self.remotes.iter().filter(|(_, remote)| remote.closed);
        for peer in closed.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            if self.retire(now, peer) {
                self.call(now, peer);
            }
        }
        self.run_errands(now);
        self.tell_of_fallback();
        self.tell_of_crowd();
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
            let has_lost_one = self.addresses.iter().any(|it| !addresses.contains(it));
            self.addresses = addresses;
            self.rendezvous.moved(now);
            self.fallback.moved(now);
            self.remotes.values_mut().for_each(|remote| remote.start_over(now, has_lost_one));
            self.meeting.knock.iter_mut().for_each(|knock| knock.call.start_over());
        }
    }

    /// `None` until the meeting place has given us an id, and so while there are no links.
    fn split(&mut self) -> Option<(&mut BTreeMap<PeerId, Remote>, Surroundings<'_>)> {
        let around = Surroundings {
            me: self.meeting.contact.me()?,
            has_server: self.meeting.contact.relays(),
            secret: &self.secret,
            trust: &self.trust,
            dialer: &mut self.dialer,
            rendezvous: self.rendezvous.as_mut(),
            fallback: &mut self.fallback,
            events: &mut self.events,
            errands: &mut self.errands,
        };
        Some((&mut self.remotes, around))
    }

    fn tell_of_fallback(&mut self) {
        let untold = self.fallback.throttlers().find(|url| !self.throttlers.contains(url)).cloned();
        let throttled =
            untold.as_ref().map(|url| Progress::Throttled(Detail::new(&url.to_string())));
        self.throttlers.extend(untold);
        let causes = self
            .remotes
            .values()
            .any(Remote::is_stranded)
            .then(|| self.fallback.faults())
            .flatten();
        let was_stranded = std::mem::replace(&mut self.is_stranded, causes.is_some());
        let lost = causes.filter(|_| !was_stranded).map(Progress::FallbackLost);
        self.events.extend(throttled.into_iter().chain(lost).map(NetworkEvent::Progress));
    }

    fn tell_of_crowd(&mut self) {
        if self.remotes.len() > MAX_LINKS_AT_RELAYS
            && self.rendezvous.is_rationed()
            && !std::mem::replace(&mut self.was_crowded, true)
        {
            self.events.push_back(NetworkEvent::Progress(Progress::Crowded));
        }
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
            self.ever_linked |= remote.route().is_some();
        }
    }

    /// Ends a link that has closed. Says whether the room has asked for another in its place.
    fn retire(&mut self, now: Instant, peer: PeerId) -> bool {
        let Some(remote) = self.remotes.get_mut(&peer) else { return false };
        let is_wanted_again = remote.is_wanted_again;
        if remote.route().is_none() {
            let setback = remote.setback.take().unwrap_or_else(|| match remote.lacks_webrtc {
                _ if self.meeting.contact.relays() => NetworkError::HostSilent,
                true => NetworkError::NoWebRtc,
                false => NetworkError::NoPath(remote.call.obstacle(&self.dialer)),
            });
            if let NetworkError::NoPath(obstacle) = setback
                && remote.has_called
                && self.answers()
            {
                self.events.push_back(NetworkEvent::Progress(Progress::GuestBlocked(obstacle)));
            }
            self.meeting.setback = Some(match (setback, self.fallback.faults()) {
                (NetworkError::NoPath(obstacle), Some(causes)) => {
                    NetworkError::NoPathNorFallback(obstacle, causes)
                }
                (setback, _) => setback,
            });
        }
        self.remove(now, peer);
        is_wanted_again
    }

    /// Ends a link here and now.
    fn remove(&mut self, now: Instant, peer: PeerId) {
        // What the link has already received still reaches the room, ahead of `Unlinked`.
        self.with_remote(peer, |_, _| {});
        let Some(remote) = self.remotes.remove(&peer) else { return };
        self.events.push_back(NetworkEvent::Unlinked(peer));
        let (earlier, session) = (self.former(peer), remote.handshake.session());
        let far_session = session.filter(|it| !it.is_hearsay).map(|it| it.theirs.session);
        let former = Former {
            peer,
            route: remote.route().or(earlier.and_then(|it| it.route)),
            far_session: far_session.or(earlier.and_then(|it| it.far_session)),
        };
        self.former.retain(|former| former.peer != peer);
        self.former.truncate(REMEMBERED_LINKS);
        self.former.push_front(former);
        self.lingering.push((now + LINGER, remote.call));
    }

    fn former(&self, peer: PeerId) -> Option<&Former> {
        self.former.iter().find(|former| former.peer == peer)
    }

    /// The peer's link, which is made if there is none and there may be one.
    fn admit(&mut self, now: Instant, peer: PeerId) -> Option<&mut Remote> {
        self.meeting.contact.me().filter(|&me| me != peer)?;
        if self.remotes.len() < MAX_LINKS && self.may_admit() && !self.remotes.contains_key(&peer) {
            self.open();
            let (session, is_at_server) =
                (self.dialer.next_serial(), self.meeting.contact.relay_up());
            self.remotes.insert(peer, Remote::new(now, peer, session, is_at_server));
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
        if cfg!(test) {
            assert!(presence.note.len() <= MAX_NOTE_BYTES, "peers would ignore this note");
        }
        self.meeting.answers = presence.answers;
        self.rendezvous.set_presence(&presence);
    }

    fn confide(&mut self, mut trust: Trust) {
        // Each link is looked up in these in every tick.
        trust.friends.sort_unstable();
        trust.strangers.sort_unstable();
        self.trust = trust;
    }

    #[cfg(feature = "testing")]
    fn id(&self) -> Option<PeerId> {
        self.meeting.contact.me()
    }

    fn route(&self, peer: PeerId) -> Option<Route> {
        self.remotes.get(&peer).and_then(Remote::route).or_else(|| self.former(peer)?.route)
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
        self.meeting.knock = None;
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
