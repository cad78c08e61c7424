//! The mesh's dealings with its meeting place: getting in, finding the room, and losing the place.

use std::mem::replace;
use std::time::Duration;

use tandem_core::netplay::PeerId;
use web_time::Instant;

use super::handshake::Handshake;
use super::knock::Knock;
use super::way::Source;
use super::{Mesh, Plan, Venue};
use crate::transport::cipher::Packet;
use crate::transport::rendezvous::{MAX_NOTE_BYTES, Notice, Signal};
use crate::transport::search::{Search, Step};
use crate::transport::wire::SLEEP_LIMIT;
use crate::transport::{Detail, NetworkError, NetworkEvent, Progress, Role, Route};

/// A host and a guest that are started together should still meet.
const FIRST_CONTACT_GRACE: Duration = Duration::from_secs(2);
/// For a place that takes the connection and then says nothing.
const FIRST_CONTACT_LIMIT: Duration = Duration::from_secs(10);
/// For one that has told us to wait, which we do for 8 s at a time.
const SLOWED_GRACE: Duration = Duration::from_secs(10);
/// How long somebody who is not yet in the room waits for its meeting place to come back.
const OUTAGE_GRACE: Duration = Duration::from_secs(15);
/// For this long after the first answer, a guest calls whoever else answers too.
const FURTHER_ANSWERS: Duration = Duration::from_secs(3);
/// While a room has no host, all its members answer, and any of them will name the next.
const MAX_DOORS: usize = 8;
/// At a server that has just returned to a pool, the host of a room that moved is back by then.
const SETTLING_WAIT: Duration = Duration::from_secs(14);
/// Past this, nobody's word takes a code from a host.
const CODE_IN_DOUBT: Duration = Duration::from_secs(30);

pub struct Meeting {
    pub(super) contact: Contact,
    entry: Entry,
    pub(super) knock: Option<Knock>,
    has_asked: bool,
    host: HostState,
    began: Instant,
    /// Until when the room may still come here from another server of a pool.
    settles_at: Option<Instant>,
    first_answer: Option<Instant>,
    /// Why the last link that we tried did not open.
    pub(super) setback: Option<NetworkError>,
    /// A host answers for its room until the room says otherwise.
    pub(super) answers: bool,
    /// Not a state of `entry`, since a guest is open from its first call and searches on.
    is_open: bool,
    pub(super) has_failed: bool,
}

pub(super) enum Contact {
    Contacting(Outage),
    Up(Visit),
    Down(Visit, Outage),
}

#[derive(Clone)]
pub(super) struct Visit {
    /// A stock server gives a new one on each connection.
    me: PeerId,
    /// Only a Tandem server says who opened the room, and only it relays.
    opener: Option<PeerId>,
}

pub(super) struct Outage {
    give_up_at: Instant,
    cause: NetworkError,
}

enum Entry {
    Waiting { has_seen_trace: bool },
    Searching(Search),
    Searched,
}

/// What a guest makes of a host that does not answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HostState {
    Gone,
    MaySleep,
    Awaited,
}

impl Meeting {
    pub(super) fn new(now: Instant, plan: &Plan, knock: Option<Knock>) -> Self {
        let outage = Outage { give_up_at: now + FIRST_CONTACT_LIMIT, cause: plan.venue.silent() };
        Self {
            contact: Contact::Contacting(outage),
            entry: Entry::Waiting { has_seen_trace: false },
            knock,
            has_asked: false,
            host: if plan.host_may_sleep { HostState::MaySleep } else { HostState::Gone },
            began: now,
            settles_at: None,
            first_answer: None,
            setback: None,
            answers: plan.role != Role::Guest,
            is_open: false,
            has_failed: false,
        }
    }
}

impl Contact {
    pub(super) fn me(&self) -> Option<PeerId> {
        self.visit().map(|visit| visit.me)
    }

    fn visit(&self) -> Option<&Visit> {
        if let Self::Up(visit) | Self::Down(visit, _) = self { Some(visit) } else { None }
    }

    fn outage(&mut self) -> Option<&mut Outage> {
        if let Self::Contacting(it) | Self::Down(_, it) = self { Some(it) } else { None }
    }

    pub(super) fn relays(&self) -> bool {
        self.visit().is_some_and(|visit| visit.opener.is_some())
    }

    pub(super) fn relay_up(&self) -> bool {
        matches!(self, Self::Up(_)) && self.relays()
    }

    fn go_down(&mut self, give_up_at: Instant, cause: NetworkError) {
        match self {
            Self::Up(visit) => *self = Self::Down(visit.clone(), Outage { give_up_at, cause }),
            Self::Contacting(outage) | Self::Down(_, outage) => {
                *outage = Outage { give_up_at: give_up_at.min(outage.give_up_at), cause };
            }
        }
    }
}

impl Entry {
    fn note_trace(&mut self) {
        match self {
            Self::Waiting { has_seen_trace } => *has_seen_trace = true,
            Self::Searching(search) => search.note_trace(),
            Self::Searched => {}
        }
    }

    fn begin(&mut self, mut search: Search) {
        if let Self::Waiting { has_seen_trace: true } = self {
            search.note_trace();
        }
        *self = Self::Searching(search);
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
            Notice::Arrived(peer) => {
                self.is_at_place(peer);
                self.greet(now, peer);
            }
            Notice::Rerouted(peer) => self.is_at_place(peer),
            Notice::Left(peer) => {
                if let Some(remote) = self.remotes.get_mut(&peer) {
                    remote.set_at_server(false);
                    remote.link.doubt(now);
                }
            }
            Notice::Signal { from, signal } => self.hear(now, from, signal),
            Notice::Overheard(from) => {
                self.events.push_back(NetworkEvent::Heard { from, note: None })
            }
            Notice::Trace => self.meeting.entry.note_trace(),
            Notice::Settling(time) => {
                let at = *self.meeting.settles_at.get_or_insert(now + time.min(SETTLING_WAIT));
                if let Some(outage) = self.meeting.contact.outage() {
                    outage.give_up_at = at.max(outage.give_up_at);
                }
            }
            Notice::Slowed if self.ever_linked => {}
            Notice::Slowed => {
                if let Some(outage) = self.meeting.contact.outage() {
                    outage.give_up_at = now + SLOWED_GRACE;
                }
                self.events.push_back(NetworkEvent::Progress(Progress::Slowed));
            }
            Notice::WrongClock(_) => {}
            Notice::Testimony(witness, testimony) => {
                self.events.push_back(NetworkEvent::Testimony(witness, testimony));
            }
            Notice::Relayed { from, packet } => self.receive(now, from, &packet, Source::Server),
            Notice::HostMaySleep if self.meeting.host == HostState::Gone => {
                self.meeting.host = HostState::MaySleep
            }
            Notice::HostMaySleep => {}
            Notice::Listed => self.events.push_back(NetworkEvent::Listed),
            Notice::Voucher(voucher) => self.events.push_back(NetworkEvent::Voucher(voucher)),
        }
    }

    pub(super) fn tick_meeting(&mut self, now: Instant) {
        let is_guest = self.plan.role == Role::Guest;
        if self.ever_linked || (self.meeting.is_open && !is_guest) {
            (self.meeting.entry, self.meeting.knock) = (Entry::Searched, None);
            return;
        }
        self.prepare_question(now);
        if let Meeting { contact: Contact::Up(_), entry: Entry::Searching(search), .. } =
            &mut self.meeting
        {
            let step = search.tick(now);
            self.follow(now, step);
        }
        if self.plan.role == Role::Answerer {
            // A relay counts only once it has taken our question, which does not outlast an outage.
            if let Contact::Contacting(outage) = &mut self.meeting.contact
                && now >= outage.give_up_at
            {
                outage.give_up_at = now + FIRST_CONTACT_LIMIT;
                self.meeting.has_asked = false;
            }
            return;
        } else if !self.remotes.is_empty() {
            return;
        }
        if let Some(outage) = self.meeting.contact.outage().filter(|it| now >= it.give_up_at) {
            let cause = outage.cause.clone();
            self.give_up(now, cause);
        } else if is_guest && matches!(self.meeting.entry, Entry::Searched) {
            let error = match (self.meeting.setback.take(), &self.plan.venue) {
                (Some(setback), _) => setback,
                (None, &Venue::Coded(code, _)) => NetworkError::NoSuchRoom { code },
                (None, Venue::Host(_)) => NetworkError::HostSilent,
            };
            self.give_up(now, error);
        }
    }

    /// Whoever hosts on a phone leaves the page to send the invitation, so a guest waits for them.
    fn give_up(&mut self, now: Instant, error: NetworkError) {
        let until = self.meeting.began + SLEEP_LIMIT;
        let is_absence =
            matches!(error, NetworkError::NoSuchRoom { .. } | NetworkError::HostSilent);
        let (&Venue::Coded(code, _), true) = (&self.plan.venue, is_absence && now < until) else {
            return self.fail(error);
        };
        match replace(&mut self.meeting.host, HostState::Awaited) {
            HostState::Gone => return self.fail(error),
            HostState::MaySleep => self.events.push_back(NetworkEvent::HostAway(code)),
            HostState::Awaited => {}
        }
        self.rendezvous.keep_trying();
        if let Contact::Up(visit) = &self.meeting.contact {
            self.meeting.entry = Entry::Searching(Search::for_sleeper(now, visit.me, until));
        }
    }

    /// A rationed place gets the question as soon as there is one, to go with each connection.
    fn prepare_question(&mut self, now: Instant) {
        self.prepare_knock(now);
        let knock = self.meeting.knock.as_ref();
        // The link will start on a fallback relay, so that is dialled meanwhile.
        if knock.is_some() && now < self.meeting.began + FIRST_CONTACT_LIMIT {
            self.fallback.need_all(now);
        }
        let is_ready =
            self.rendezvous.is_rationed() && knock.is_none_or(|it| it.packet().is_some());
        if is_ready && !replace(&mut self.meeting.has_asked, true) {
            if self.plan.may_sleep && self.plan.role != Role::Guest {
                self.rendezvous.signal(None, Signal::MaySleep);
            }
            self.ask(None);
        }
    }

    /// The knock comes first, so that whoever takes it need not answer the question too.
    fn ask(&mut self, audience: Option<PeerId>) {
        if let Some(packet) = self.meeting.knock.as_ref().and_then(Knock::packet) {
            self.rendezvous.signal(audience, Signal::Knock(packet));
        }
        self.rendezvous.signal(audience, self.plan.role.question());
    }

    pub(super) fn may_admit(&self) -> bool {
        !self.is_leaving && (self.meeting.is_open || self.plan.role == Role::Guest)
    }

    pub(super) fn answers(&self) -> bool {
        self.meeting.answers && self.may_admit()
    }

    pub(super) fn open(&mut self) {
        if !replace(&mut self.meeting.is_open, true) {
            self.events.push_back(NetworkEvent::Opened { invite: self.plan.invite.clone() });
            if self.plan.role == Role::Guest {
                self.events.push_back(NetworkEvent::Progress(Progress::Connecting));
            }
        }
    }

    fn fail(&mut self, error: NetworkError) {
        if !replace(&mut self.meeting.has_failed, true) {
            self.events.push_back(NetworkEvent::Failed(self.rendezvous.explain(self.now(), error)));
        }
    }

    fn is_at_place(&mut self, peer: PeerId) {
        if let Some(remote) = self.remotes.get_mut(&peer) {
            remote.set_at_server(self.meeting.contact.relays());
            remote.link.trust();
        }
    }

    /// A server tells a newcomer of nobody, so those who were there speak first.
    fn greet(&mut self, now: Instant, newcomer: PeerId) {
        if let Entry::Searching(_) = self.meeting.entry {
            self.ask(Some(newcomer));
        }
        if self.answers() {
            self.rendezvous.signal(Some(newcomer), Signal::Hosting);
            self.say_how_long_held(now, newcomer);
        }
    }

    /// Two servers of a pool may each have given the code to a host, and the two have now met.
    fn say_how_long_held(&mut self, now: Instant, to: PeerId) {
        if self.meeting.contact.relays() && matches!(self.plan.venue, Venue::Coded(..)) {
            let seconds = (now - self.meeting.began).as_secs();
            self.rendezvous.signal(Some(to), Signal::Held { seconds });
        }
    }

    /// The later host gives way, unless somebody has joined it.
    fn yield_code(&mut self, now: Instant, theirs: Duration) {
        let ours = now - self.meeting.began;
        if let (Role::Host { chosen_code: true }, &Venue::Coded(code, _)) =
            (self.plan.role, &self.plan.venue)
            && !self.ever_linked
            && ours < theirs.min(CODE_IN_DOUBT)
        {
            self.fail(NetworkError::CodeTaken { code });
        }
    }

    fn hear(&mut self, now: Instant, from: PeerId, signal: Signal) {
        let note = match &signal {
            Signal::Beacon { note, .. } if note.len() <= MAX_NOTE_BYTES => Some(note.clone()),
            _ => None,
        };
        self.events.push_back(NetworkEvent::Heard { from, note });
        if signal == Signal::Hosting && self.answers() {
            self.say_how_long_held(now, from);
        }
        let has_called = self.remotes.get(&from).is_some_and(|remote| remote.has_called);
        let (answers, is_looking) = (self.answers(), self.is_looking(now));
        match (signal, &mut self.meeting.entry) {
            (Signal::Packet(packet), _) => self.receive(now, from, &packet, Source::Place),
            (Signal::Knock(packet), _) if answers => {
                self.receive_greeting(now, from, &packet, Source::Place, true);
            }
            (Signal::Seeking, _) if has_called => {}
            (Signal::Seeking | Signal::Claiming, _) if answers => {
                self.rendezvous.signal(Some(from), Signal::Hosting);
            }
            (Signal::Held { seconds }, _) => self.yield_code(now, Duration::from_secs(seconds)),
            (signal, Entry::Searching(search)) => {
                let step = search.hear(now, from, &signal);
                self.follow(now, step);
            }
            (Signal::Hosting, _) if is_looking => self.try_door(now, from),
            _ => {}
        }
    }

    fn is_looking(&self, now: Instant) -> bool {
        !self.ever_linked || self.meeting.first_answer.is_some_and(|at| now < at + FURTHER_ANSWERS)
    }

    /// A greeting takes one reply. Any other is as good as `Hosting`.
    pub(super) fn take_answer(&mut self, now: Instant, from: PeerId, reply: &Packet) {
        if let Some(agreement) = self.meeting.knock.as_mut().and_then(|it| it.finish(reply))
            && let Some(Knock { session, call, .. }) = self.meeting.knock.take()
        {
            self.admit(now, from);
            self.with_remote(from, |it, around| it.adopt(now, (session, call), agreement, around));
            (self.meeting.entry, self.meeting.first_answer) = (Entry::Searched, Some(now));
        } else if self.is_looking(now) {
            self.try_door(now, from);
        }
    }

    fn follow(&mut self, now: Instant, step: Option<Step>) {
        let found = match step {
            None => return,
            Some(Step::Ask) => return self.ask(None),
            Some(Step::Refuse(rival)) => {
                return self.rendezvous.signal(Some(rival), Signal::Hosting);
            }
            Some(Step::Found(peer)) => Some(peer),
            Some(Step::Nobody) => None,
        };
        self.meeting.entry = Entry::Searched;
        match (self.plan.role, found, &self.plan.venue) {
            (Role::Guest, Some(peer), _) => self.try_door(now, peer),
            (Role::Guest, None, _) => {}
            (Role::Host { .. }, Some(_), &Venue::Coded(code, _)) => {
                self.fail(NetworkError::CodeTaken { code })
            }
            _ => self.open(),
        }
    }

    /// A guest calls, once, each of the first few peers that may let it in.
    fn try_door(&mut self, now: Instant, peer: PeerId) {
        if self.plan.role == Role::Guest {
            self.meeting.first_answer.get_or_insert(now);
            let was_linked = self.former(peer).is_some_and(|former| former.route.is_some());
            if !self.remotes.contains_key(&peer) && !was_linked && self.remotes.len() < MAX_DOORS {
                self.call(now, peer);
            }
        }
    }

    fn place_is_up(&mut self, now: Instant, me: PeerId, opener: Option<PeerId>) {
        let before = replace(&mut self.meeting.contact, Contact::Up(Visit { me, opener }));
        for remote in self.remotes.values_mut() {
            remote.set_at_server(self.meeting.contact.relays());
            if before.me() != Some(me) {
                remote.start_over(now, false);
                // Our greeting's token is for the old id.
                if remote.handshake.begun().is_some() {
                    remote.handshake = Handshake::Due;
                }
            }
        }
        let settles_at = self.meeting.settles_at.filter(|&at| now < at);
        let may_be_taken =
            self.plan.role == Role::Host { chosen_code: true } && settles_at.is_some();
        match (before, opener, &self.plan.venue) {
            (Contact::Up(_), ..) => {}
            (Contact::Down(..), ..) => {
                self.events.push_back(NetworkEvent::Progress(Progress::MeetingBack))
            }
            (_, None, Venue::Host(address)) => self.fail(NetworkError::NobodyAt {
                address: Detail::new(&address.to_string()),
                cause: Detail::new("it is a matchbox server: join with a code and --server"),
            }),
            (_, Some(_), _) if self.plan.role != Role::Guest && !may_be_taken => self.open(),
            _ => {
                let mut search =
                    Search::new(now, me, self.plan.role, self.rendezvous.is_rationed());
                search.last_until(settles_at.unwrap_or(now));
                self.meeting.entry.begin(search);
                if may_be_taken || self.plan.role == Role::Guest && opener.is_none() {
                    self.events.push_back(NetworkEvent::Progress(Progress::Searching));
                }
            }
        }
        if let Some(opener) = opener.filter(|_| !self.ever_linked) {
            self.try_door(now, opener);
        }
    }

    fn place_is_down(&mut self, now: Instant, cause: NetworkError) {
        let settling = self.meeting.settles_at.map(|at| at.saturating_duration_since(now));
        let grace = match cause {
            _ if self.meeting.contact.visit().is_some() => OUTAGE_GRACE,
            NetworkError::CodeTaken { .. } | NetworkError::Refused(_) => Duration::ZERO,
            _ => FIRST_CONTACT_GRACE.max(settling.unwrap_or_default()),
        };
        if let Contact::Up(visit) = &self.meeting.contact {
            self.remotes.values_mut().for_each(|remote| remote.set_at_server(false));
            self.events.extend(self.news_of_loss(visit).map(NetworkEvent::Progress));
        }
        self.meeting.contact.go_down(now + grace, cause);
    }

    fn news_of_loss(&self, visit: &Visit) -> Option<Progress> {
        let mut links = self.remotes.iter().filter(|(_, remote)| !remote.link.is_ending());
        if visit.opener.is_some() && links.clone().any(|(_, it)| it.route() == Some(Route::Relay)) {
            return Some(Progress::RelayLost);
        }
        // When a host leaves in good order, its own server going with it is no news.
        let went_with_owner = matches!(self.plan.venue, Venue::Host(_))
            && visit.opener != Some(visit.me)
            && links.all(|(&peer, _)| Some(peer) != visit.opener);
        (!went_with_owner).then_some(Progress::MeetingLost)
    }
}
