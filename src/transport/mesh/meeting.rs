//! The mesh's dealings with its meeting place: getting in, finding the room, and losing the place.

use std::mem::replace;
use std::time::Duration;

use web_time::Instant;

use super::{Mesh, Plan, Source, Venue};
use crate::netplay::PeerId;
use crate::transport::call::{Call, Transcript};
use crate::transport::rendezvous::{MAX_NOTE_BYTES, Notice, Signal};
use crate::transport::search::{Search, Step};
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
/// At a server that has just returned to a pool, the host of a room that moved is back by then.
const SETTLING_WAIT: Duration = Duration::from_secs(14);
/// Past this, nobody's word takes a code from a host.
const CODE_IN_DOUBT: Duration = Duration::from_secs(30);
const REMEMBERED_IDS: usize = 64;

pub(super) struct Meeting {
    pub(super) contact: Contact,
    pub(super) entry: Entry,
    question: Question,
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
    pub(super) me: PeerId,
    /// A stock server gives a new id on each connection. The latest first.
    pub(super) former_ids: Vec<PeerId>,
    /// Only a Tandem server says who opened the room, and only it relays.
    opener: Option<PeerId>,
}

pub(super) struct Outage {
    give_up_at: Instant,
    cause: NetworkError,
}

pub(super) enum Entry {
    Waiting { knock: Option<Call>, has_seen_trace: bool },
    Searching { knock: Option<Call>, search: Search },
    Searched,
}

/// Where events are rationed, a guest's question holds an offer, for whoever answers first.
enum Question {
    Unasked,
    Plain,
    Offer(Transcript),
}

impl Meeting {
    pub(super) fn new(now: Instant, plan: &Plan, knock: Option<Call>) -> Self {
        let outage = Outage { give_up_at: now + FIRST_CONTACT_LIMIT, cause: plan.venue.silent() };
        Self {
            contact: Contact::Contacting(outage),
            entry: Entry::Waiting { knock, has_seen_trace: false },
            question: Question::Unasked,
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
    pub(super) fn visit(&self) -> Option<&Visit> {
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

    /// Returns the state that it leaves.
    fn come_up(&mut self, me: PeerId, opener: Option<PeerId>) -> Self {
        let mut former_ids = self.visit().map_or(Vec::new(), |it| it.former_ids.clone());
        former_ids.splice(..0, self.visit().map(|it| it.me).filter(|&id| id != me));
        former_ids.truncate(REMEMBERED_IDS);
        replace(self, Self::Up(Visit { me, former_ids, opener }))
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
    pub(super) fn knock(&mut self) -> Option<&mut Call> {
        let (Self::Waiting { knock, .. } | Self::Searching { knock, .. }) = self else {
            return None;
        };
        knock.as_mut()
    }

    pub(super) fn take_knock(&mut self) -> Option<Call> {
        let (Self::Waiting { knock, .. } | Self::Searching { knock, .. }) = self else {
            return None;
        };
        knock.take()
    }

    fn note_trace(&mut self) {
        match self {
            Self::Waiting { has_seen_trace, .. } => *has_seen_trace = true,
            Self::Searching { search, .. } => search.note_trace(),
            Self::Searched => {}
        }
    }

    fn begin(&mut self, mut search: Search) {
        if let Self::Waiting { has_seen_trace: true, .. } = self {
            search.note_trace();
        }
        *self = Self::Searching { knock: self.take_knock(), search };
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
            Notice::Relayed { from, frame } => self.receive_relayed(now, from, &frame),
        }
    }

    pub(super) fn tick_meeting(&mut self, now: Instant) {
        let is_guest = self.plan.role == Role::Guest;
        if self.ever_linked || (self.meeting.is_open && !is_guest) {
            self.meeting.entry = Entry::Searched;
            return;
        }
        self.prepare_question(now);
        if let Meeting { contact: Contact::Up(_), entry: Entry::Searching { search, .. }, .. } =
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
                self.meeting.question = Question::Unasked;
            }
            return;
        } else if !self.remotes.is_empty() {
            return;
        }
        if let Some(outage) = self.meeting.contact.outage().filter(|it| now >= it.give_up_at) {
            let cause = outage.cause.clone();
            self.fail(cause);
        } else if is_guest && matches!(self.meeting.entry, Entry::Searched) {
            let error = match (self.meeting.setback.take(), &self.plan.venue) {
                (Some(setback), _) => setback,
                (None, &Venue::Coded(code, _)) => NetworkError::NoSuchRoom { code },
                (None, Venue::Host(_)) => NetworkError::HostSilent,
            };
            self.fail(error);
        }
    }

    /// A rationed place gets the question as soon as there is one, to go with each connection.
    fn prepare_question(&mut self, now: Instant) {
        let question = match (self.meeting.entry.knock(), &self.meeting.question) {
            (Some(knock), _) => {
                knock.keep_offering(now, &mut self.dialer).cloned().map(Question::Offer)
            }
            (None, Question::Unasked) => self.rendezvous.is_rationed().then_some(Question::Plain),
            (None, _) => None,
        };
        if let Some(Question::Unasked) = question.map(|it| replace(&mut self.meeting.question, it))
        {
            self.ask(None);
        }
    }

    /// The offer comes first, so that whoever takes it need not answer the question too.
    fn ask(&mut self, audience: Option<PeerId>) {
        if let Question::Offer(offer) = &self.meeting.question
            && offer.is_offer()
        {
            self.rendezvous.signal(audience, Signal::Knock(offer.clone()));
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
        if let Entry::Searching { .. } = self.meeting.entry {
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
        let is_early = self.meeting.first_answer.is_some_and(|at| now < at + FURTHER_ANSWERS);
        let has_called = self.remotes.get(&from).is_some_and(|remote| remote.has_called);
        match (signal, &self.meeting.entry) {
            (Signal::Call(theirs), _) if self.answers_our_knock(from, &theirs) => {
                self.take_answer(now, from, theirs, is_early);
            }
            (Signal::Call(theirs), _) => self.receive_call(now, from, theirs, Source::Place),
            (Signal::Knock(offer), _) if self.answers() => {
                self.receive_call(now, from, offer, Source::Place);
                self.remotes.entry(from).and_modify(|remote| remote.call.answer_again(now));
            }
            (Signal::Seeking, _) if has_called => {}
            (Signal::Seeking | Signal::Claiming, _) if self.answers() => {
                self.rendezvous.signal(Some(from), Signal::Hosting);
            }
            (Signal::Held { seconds }, _) => self.yield_code(now, Duration::from_secs(seconds)),
            (signal, Entry::Searching { search, .. }) => {
                self.follow(now, search.hear(from, &signal))
            }
            (Signal::Hosting, _) if is_early || !self.ever_linked => self.try_door(now, from),
            _ => {}
        }
    }

    fn answers_our_knock(&self, from: PeerId, theirs: &Transcript) -> bool {
        let Question::Offer(ours) = &self.meeting.question else { return false };
        ours.attempt == theirs.attempt && !theirs.is_offer() && !self.remotes.contains_key(&from)
    }

    /// An offer takes one answer. A later one is as good as `Hosting`.
    fn take_answer(&mut self, now: Instant, from: PeerId, answer: Transcript, is_early: bool) {
        if let Some(knock) = self.meeting.entry.take_knock()
            && let Some(remote) = self.admit(now, from)
        {
            remote.call = knock;
            self.receive_call(now, from, answer, Source::Place);
            (self.meeting.entry, self.meeting.first_answer) = (Entry::Searched, Some(now));
        } else if is_early && !answer.unable {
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
        let before = self.meeting.contact.come_up(me, opener);
        for remote in self.remotes.values_mut() {
            remote.set_at_server(self.meeting.contact.relays());
            if before.visit().is_none_or(|visit| visit.me != me) {
                remote.call.start_over(now);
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
        if links.clone().any(|(_, remote)| remote.route == Some(Route::Relay)) {
            return Some(Progress::RelayLost);
        }
        // When a host leaves in good order, its own server going with it is no news.
        let went_with_owner = matches!(self.plan.venue, Venue::Host(_))
            && visit.opener != Some(visit.me)
            && links.all(|(&peer, _)| Some(peer) != visit.opener);
        (!went_with_owner).then_some(Progress::MeetingLost)
    }
}
