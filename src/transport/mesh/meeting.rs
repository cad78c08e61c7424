//! The mesh's dealings with its meeting place: getting in, finding the room, and losing the place.

use std::time::Duration;

use web_time::Instant;

use super::{Mesh, Venue};
use crate::netplay::PeerId;
use crate::transport::rendezvous::{MAX_NOTE_BYTES, Notice, Signal};
use crate::transport::search::{Search, Step};
use crate::transport::{Detail, Event, NetworkError, Progress, Role, Route};

/// A host and a guest that are started together should still meet.
const FIRST_CONTACT_GRACE: Duration = Duration::from_secs(2);
/// For a place that takes the connection and then says nothing.
const FIRST_CONTACT_LIMIT: Duration = Duration::from_secs(10);
/// How long somebody who is not yet in the room waits for its meeting place to come back.
const OUTAGE_GRACE: Duration = Duration::from_secs(15);
/// For this long after the first answer, a guest calls whoever else answers too.
const FURTHER_ANSWERS: Duration = Duration::from_secs(3);

pub(super) struct Meeting {
    pub(super) me: Option<PeerId>,
    /// Whether the place forwards frames while it is up.
    pub(super) relays: bool,
    /// Whoever a Tandem server last said had opened the room.
    opener: Option<PeerId>,
    search: Option<Search>,
    first_answer: Option<Instant>,
    /// `Event::Opened` has been sent.
    pub(super) is_open: bool,
    /// What the room last said about answering for it.
    pub(super) answers: Option<bool>,
    /// While the place is down: when to give up if we are not yet in the room.
    give_up_at: Option<Instant>,
    cause: Option<NetworkError>,
    /// Why the last link that we tried did not open.
    pub(super) setback: Option<NetworkError>,
    failed: bool,
}

impl Meeting {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            me: None,
            relays: false,
            opener: None,
            search: None,
            first_answer: None,
            is_open: false,
            answers: None,
            give_up_at: Some(now + FIRST_CONTACT_LIMIT),
            cause: None,
            setback: None,
            failed: false,
        }
    }

    pub(super) fn relay_up(&self) -> bool {
        self.relays && self.give_up_at.is_none()
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failed
    }
}

impl Mesh {
    pub(super) fn heed(&mut self, now: Instant, notice: Notice) {
        match notice {
            Notice::Ready { me, host } => self.place_is_up(now, me, host),
            Notice::Down(cause) => self.place_is_down(now, cause),
            Notice::Ice(offered) => {
                let ours = self.plan.ice.clone();
                self.dialer.ice = ours.map(|ours| ours.with(offered)).unwrap_or_default();
            }
            Notice::Audience(peer) => {
                peer.into_iter().for_each(|peer| self.is_at_place(peer));
                self.greet(peer);
            }
            Notice::Rerouted(peer) => self.is_at_place(peer),
            Notice::Left(peer) => {
                if let Some(remote) = self.remotes.get_mut(&peer) {
                    remote.link.set_relay(false);
                    remote.link.doubt(now);
                }
            }
            Notice::Signal { from, signal } => self.hear(now, from, signal),
            Notice::Overheard(from) => self.events.push_back(Event::Heard { from, note: None }),
            Notice::Testimony(witness, testimony) => {
                self.events.push_back(Event::Testimony(witness, testimony));
            }
            Notice::Relayed { from, frame } => self.receive_relayed(now, from, &frame),
        }
    }

    pub(super) fn tick_meeting(&mut self, now: Instant) {
        let is_guest = self.plan.role == Role::Guest;
        if self.ever_linked || (self.meeting.is_open && !is_guest) {
            self.meeting.search = None;
            return;
        }
        if self.meeting.give_up_at.is_none() {
            let step = self.meeting.search.as_mut().and_then(|search| search.tick(now));
            self.follow(now, step);
        }
        if !self.remotes.is_empty() {
            return;
        }
        if self.meeting.give_up_at.is_some_and(|at| now >= at) {
            let cause = self.meeting.cause.take();
            self.fail(cause.unwrap_or_else(|| self.plan.venue.silent()));
        } else if is_guest && self.meeting.me.is_some() && self.meeting.search.is_none() {
            let error = match (self.meeting.setback.take(), &self.plan.venue) {
                (Some(setback), _) => setback,
                (None, &Venue::Coded(code, _)) => NetworkError::NoSuchRoom { code },
                (None, Venue::Host(_)) => NetworkError::HostSilent,
            };
            self.fail(error);
        }
    }

    /// A host answers for its room until the room says otherwise.
    pub(super) fn answers(&self) -> bool {
        let is_guest = self.plan.role == Role::Guest;
        let may_answer = !self.is_leaving && (self.meeting.is_open || is_guest);
        may_answer && self.meeting.answers.unwrap_or(!is_guest)
    }

    pub(super) fn open(&mut self) {
        if !std::mem::replace(&mut self.meeting.is_open, true) {
            self.events.push_back(Event::Opened { invite: self.plan.invite.clone() });
            if self.plan.role == Role::Guest {
                self.events.push_back(Event::Progress(Progress::Connecting));
            }
        }
    }

    fn fail(&mut self, error: NetworkError) {
        if !std::mem::replace(&mut self.meeting.failed, true) {
            self.events.push_back(Event::Failed(error));
        }
    }

    fn is_at_place(&mut self, peer: PeerId) {
        if let Some(remote) = self.remotes.get_mut(&peer) {
            remote.link.set_relay(self.meeting.relays);
            remote.link.trust();
        }
    }

    /// A server tells a newcomer of nobody, so those who were there speak first.
    fn greet(&mut self, audience: Option<PeerId>) {
        if let Some(search) = &self.meeting.search {
            self.rendezvous.signal(audience, search.question());
        }
        if audience.is_some() && self.answers() {
            self.rendezvous.signal(audience, Signal::Hosting);
        }
    }

    fn hear(&mut self, now: Instant, from: PeerId, signal: Signal) {
        let note = match &signal {
            Signal::Beacon { note, .. } if note.len() <= MAX_NOTE_BYTES => Some(note.clone()),
            _ => None,
        };
        self.events.push_back(Event::Heard { from, note });
        let is_early = self.meeting.first_answer.is_some_and(|at| now < at + FURTHER_ANSWERS);
        match (signal, &self.meeting.search) {
            (Signal::Call(theirs), _) => self.receive_call(now, from, theirs),
            (Signal::Seeking | Signal::Claiming, _) if self.answers() => {
                self.rendezvous.signal(Some(from), Signal::Hosting);
            }
            (signal, Some(search)) => self.follow(now, search.hear(from, &signal)),
            (Signal::Hosting, None) if is_early || !self.ever_linked => self.try_door(now, from),
            _ => {}
        }
    }

    fn follow(&mut self, now: Instant, step: Option<Step>) {
        let found = match step {
            None => return,
            Some(Step::Say(to, signal)) => return self.rendezvous.signal(to, signal),
            Some(Step::Found(peer)) => Some(peer),
            Some(Step::Nobody) => None,
        };
        self.meeting.search = None;
        match (self.plan.role, found, &self.plan.venue) {
            (Role::Guest, Some(peer), _) => self.try_door(now, peer),
            (Role::Guest, None, _) => {}
            (_, Some(_), &Venue::Coded(code, _)) => self.fail(NetworkError::CodeTaken { code }),
            _ => self.open(),
        }
    }

    /// A guest calls, once, each peer that may let it in.
    fn try_door(&mut self, now: Instant, peer: PeerId) {
        if self.plan.role == Role::Guest {
            self.meeting.first_answer.get_or_insert(now);
            let was_linked = self.former(peer).is_some_and(|former| former.route.is_some());
            if !self.remotes.contains_key(&peer) && !was_linked {
                self.call(now, peer);
            }
        }
    }

    fn place_is_up(&mut self, now: Instant, me: PeerId, opener: Option<PeerId>) {
        let was_down = self.meeting.give_up_at.take().is_some();
        (self.meeting.relays, self.meeting.opener) = (opener.is_some(), opener);
        let former_id = self.meeting.me.replace(me);
        for remote in self.remotes.values_mut() {
            remote.link.set_relay(self.meeting.relays);
            if former_id != Some(me) {
                remote.call.start_over(now);
            }
        }
        match (former_id, opener, &self.plan.venue) {
            (Some(_), ..) => {
                self.events.extend(was_down.then_some(Event::Progress(Progress::MeetingBack)));
            }
            (None, None, Venue::Host(address)) => self.fail(NetworkError::NobodyAt {
                address: Detail::new(&address.to_string()),
                cause: Detail::new("it is a matchbox server: join with a code and --server"),
            }),
            (None, Some(_), _) if self.plan.role != Role::Guest => self.open(),
            (None, ..) => {
                self.meeting.search = Some(Search::new(now, me, self.plan.role));
                if self.plan.role == Role::Guest && opener.is_none() {
                    self.events.push_back(Event::Progress(Progress::Searching));
                }
            }
        }
        if let Some(opener) = opener.filter(|_| !self.ever_linked) {
            self.try_door(now, opener);
        }
    }

    fn place_is_down(&mut self, now: Instant, cause: NetworkError) {
        let grace = match cause {
            _ if self.meeting.me.is_some() => OUTAGE_GRACE,
            NetworkError::CodeTaken { .. } | NetworkError::Refused(_) => Duration::ZERO,
            _ => FIRST_CONTACT_GRACE,
        };
        if self.meeting.give_up_at.is_none() {
            self.remotes.values_mut().for_each(|remote| remote.link.set_relay(false));
            self.events.extend(self.news_of_loss().map(Event::Progress));
        }
        let at = self.meeting.give_up_at.map_or(now + grace, |at| at.min(now + grace));
        (self.meeting.give_up_at, self.meeting.cause) = (Some(at), Some(cause));
    }

    fn news_of_loss(&self) -> Option<Progress> {
        let mut links = self.remotes.iter().filter(|(_, remote)| !remote.link.is_ending());
        if links.clone().any(|(_, remote)| remote.route == Some(Route::Relay)) {
            return Some(Progress::RelayLost);
        }
        // When a host leaves in good order, its own server going with it is no news.
        let went_with_owner = matches!(self.plan.venue, Venue::Host(_))
            && self.meeting.opener != self.meeting.me
            && links.all(|(&peer, _)| Some(peer) != self.meeting.opener);
        (!went_with_owner).then_some(Progress::MeetingLost)
    }
}
