//! A room: members, seats, chat, matches one after another, absences and the spectator feed.
//!
//! It is a state machine that is handed the time and its messages, and polled for what to send.
//! The host owns the roster; a match belongs to its players, and both go on without the host.

mod attendance;
mod bracket;
mod broadcast;
mod builds;
mod chat;
mod command;
mod contest;
mod couch;
mod door;
mod epoch;
mod feed;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod gallery;
mod guest;
mod host;
mod identity;
mod limiter;
mod links;
mod mail;
mod matches;
mod memory;
mod message;
mod output;
mod pause;
mod playlist;
mod pledge;
mod queue;
mod roster;
mod seating;
mod series;
mod succession;
mod teams;
mod tournament;
mod witnesses;

#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeSet;
use std::time::Duration;

pub(crate) use attendance::{Absence, Cause};
pub(crate) use bracket::{Bout, BoutId, Bracket, Seed, Side, Stage, System};
pub(crate) use broadcast::Footage;
pub(crate) use chat::ChatLine;
pub(crate) use command::{Command, Refusal};
pub(crate) use contest::{Contest, NetStats};
pub(crate) use couch::{Companion, MAX_PEOPLE};
pub(crate) use memory::Papers;
pub(crate) use message::Farewell;
pub(crate) use output::{Closed, Conclusion, FeedPart, Notice, Output, RoomEvent};
pub(crate) use pause::PauseStatus;
pub(crate) use queue::{Format, Rotation};
pub(crate) use roster::{Lock, Person, RoomSettings, Roster};
pub(crate) use seating::{Holder, Place};
pub(crate) use series::SeriesResult;
pub(crate) use tournament::Tournament;

use self::attendance::Attendance;
use self::broadcast::Keyholder;
use self::chat::Chatter;
use self::door::{Door, Knock};
use self::epoch::MatchId;
use self::guest::Guest;
use self::host::Host;
use self::identity::Identity;
use self::limiter::Limiter;
use self::links::{Links, Parting, SILENCE_LIMIT};
use self::matches::Parked;
use self::memory::Memory;
use self::message::{Arrival, Datagram, Introduction, Message};
use self::pledge::Pledge;
use self::roster::{Listener, Member, RoomId};
use self::succession::Succession;
use self::witnesses::Witnesses;
use crate::catalogue::Catalogue;
use crate::netplay::{Channel, InputSource, MemberId, Nonsense, PeerId, Testimony, Witness};
use crate::replay::Replay;
use crate::sim::SeatSet;

/// Each match is a new file on a guest's disk.
const NEW_MATCHES: Limiter = Limiter::new(20, Duration::from_millis(500));
/// Any member may point us to a host, but not make us call without end.
const REFERRALS: Limiter = Limiter::new(8, Duration::from_secs(5));
/// Who is in the room is looked at this often, and after each message that may change it.
const REVIEW_EVERY: Duration = Duration::from_millis(100);

/// What a guest asks for on arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Wish {
    Play { ready: bool },
    Watch,
}

pub(crate) struct Room {
    catalogue: &'static Catalogue,
    me: MemberId,
    identity: Identity,
    run: u64,
    arrival: Arrival,
    listener: Option<Listener>,
    door: Door,
    links: Links,
    witnesses: Witnesses,
    referrals: Limiter,
    review_at: Duration,

    /// A guest has none until it is let in, which must happen by then.
    roster: Option<Roster>,
    admission_by: Option<Duration>,
    /// Present while this peer hosts.
    host: Option<Host>,
    guest: Guest,
    succession: Succession,
    attendance: Attendance,
    chatter: Chatter,
    keyholder: Keyholder,
    /// The members whose games we have compared with ours.
    compared: BTreeSet<MemberId>,

    /// The match being played here, or the last one.
    contest: Option<Contest>,
    /// The match that we were in before a restart, and its replay, until the room turns out to have it.
    remembered: Option<(Pledge, Option<Box<Replay>>)>,
    /// The match that was going on when we came in.
    entered_during: Option<MatchId>,
    last_result: Option<(MatchId, Option<SeatSet>)>,
    parked: Vec<Parked>,
    new_matches: Limiter,
    is_unsaved: bool,
    closed: Option<Closed>,
}

impl Room {
    /// With no network, this is also how an offline match runs.
    pub(crate) fn host(
        catalogue: &'static Catalogue,
        papers: Papers,
        person: Person,
        settings: RoomSettings,
    ) -> Self {
        let game = catalogue.find(&settings.options.game).expect("options come from the catalogue");
        let mut room = Self::guest(catalogue, papers, person, Wish::Play { ready: true });
        let host = Member::arriving(room.me, room.identity.credential.key, None, &room.arrival);
        room.roster = Some(Roster::new(RoomId(room.door.nonce() as u64), host, game, settings));
        (room.host, room.is_unsaved) = (Some(Host::default()), true);
        room
    }

    pub(crate) fn guest(
        catalogue: &'static Catalogue,
        papers: Papers,
        person: Person,
        wish: Wish,
    ) -> Self {
        let (mut door, memory) = (Door::new(papers.entropy), Memory::read(&papers.memory));
        let slot = memory.as_ref().map_or(door.nonce() as u32, |memory| memory.slot);
        let identity = Identity::new(papers.secret, slot);
        let pledge = memory.and_then(|memory| memory.pledge);
        let is_ours = |pledge: &Pledge| pledge.members().contains(&identity.credential.id());
        Self {
            catalogue,
            me: identity.credential.id(),
            remembered: pledge.filter(is_ours).map(|pledge| (pledge, papers.replay.map(Box::new))),
            identity,
            run: door.nonce() as u64,
            arrival: Arrival { person, wish, can_listen: papers.can_listen },
            listener: None,
            door,
            links: Links::default(),
            witnesses: Witnesses::default(),
            referrals: REFERRALS,
            review_at: Duration::ZERO,
            roster: None,
            admission_by: None,
            host: None,
            guest: Guest::default(),
            succession: Succession::default(),
            attendance: Attendance::default(),
            chatter: Chatter::default(),
            keyholder: Keyholder::default(),
            compared: BTreeSet::new(),
            contest: None,
            entered_during: None,
            last_result: None,
            parked: Vec::new(),
            new_matches: NEW_MATCHES,
            is_unsaved: false,
            closed: None,
        }
    }

    pub(crate) fn me(&self) -> MemberId {
        self.me
    }

    pub(crate) fn is_host(&self) -> bool {
        self.host.is_some()
    }

    pub(crate) fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    /// The match being played here or, once it is over, the last one.
    pub(crate) fn contest(&self) -> Option<&Contest> {
        self.contest.as_ref().filter(|contest| contest.is_shown())
    }

    pub(crate) fn contest_mut(&mut self) -> Option<&mut Contest> {
        self.contest.as_mut().filter(|contest| contest.is_shown())
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.contest().is_some_and(Contest::is_live)
    }

    /// Unlike `is_playing`, also while the log is still being fetched after a restart.
    pub(crate) fn is_in_live_match(&self) -> bool {
        self.contest.as_ref().is_some_and(Contest::is_live)
    }

    /// The players who are away, and the host if it is. This member is listed while it comes back.
    pub(crate) fn absences(&self) -> &[Absence] {
        &self.attendance.absences
    }

    #[cfg(test)]
    fn closed(&self) -> Option<&Closed> {
        self.closed.as_ref()
    }

    /// The round trip to a member that we have a link with.
    pub(crate) fn ping(&self, member: MemberId) -> Option<Duration> {
        self.links.ping(member)
    }

    pub(crate) fn peer_of(&self, member: MemberId) -> Option<PeerId> {
        self.links.peer_of(member)
    }

    /// The next thing to do. What must be saved comes ahead of all that is to be sent.
    pub(crate) fn poll(&mut self) -> Option<Output> {
        let has_pledged = self.contest.as_mut().is_some_and(Contest::take_unsaved);
        if has_pledged | std::mem::take(&mut self.is_unsaved) {
            let remembered = self.remembered.as_ref().map(|(pledge, _)| pledge);
            let pledge = self.contest.as_ref().map(Contest::pledge).or(remembered);
            return Some(Output::Save(Memory::write(self.identity.slot(), pledge)));
        }
        self.links.next_output()
    }

    /// `us` is our id as `peer` knows it.
    pub(crate) fn linked(&mut self, now: Duration, peer: PeerId, us: PeerId) {
        self.unlinked(now, peer);
        if self.closed.is_none() {
            self.admission_by.get_or_insert(now + SILENCE_LIMIT);
            self.door.greet(peer, us, self.catalogue.fingerprints(), &mut self.links);
        }
    }

    pub(crate) fn unlinked(&mut self, now: Duration, peer: PeerId) {
        self.links.set_time(now);
        self.door.forget(peer);
        self.links.lose(peer);
        self.links.gallery.remove(&peer);
    }

    pub(crate) fn testified(&mut self, now: Duration, witness: Witness, testimony: Testimony) {
        self.witnesses.hear(now, witness, testimony);
    }

    /// This peer can be met at `address`, in a room that has no code.
    pub(crate) fn listens_at(&mut self, address: &str) {
        self.listener = Some(Listener::new(address));
        if let Some(own) = self.roster.as_mut().and_then(|roster| roster.member_mut(self.me)) {
            own.listener.clone_from(&self.listener);
        }
    }

    /// Lets time pass. `source` gives the inputs of the seats that this peer plays.
    pub(crate) fn tick(&mut self, now: Duration, source: InputSource) {
        self.links.set_time(now);
        if self.closed.is_some() {
            return;
        }
        if let (Some(contest), Some(roster)) = (&mut self.contest, &self.roster) {
            let delay = Duration::from_secs(roster.settings.spectator_delay_seconds.into());
            let fault = contest.tick(source, &self.witnesses, delay, &mut self.links).err();
            self.pass_on_conclusion();
            if let Some(fault) = fault {
                return self.close(Closed::Fault(fault));
            }
        }
        if self.links.now() >= self.review_at {
            self.review();
        }
        self.links.send_heartbeats();
        self.settle();
    }

    fn review(&mut self) {
        let now = self.links.now();
        self.review_at = now + REVIEW_EVERY;
        self.door.drop_silent(&mut self.links);
        if self.roster.is_none() && self.admission_by.is_some_and(|by| now >= by) {
            return self.close(Closed::HostGone(Farewell::Silent));
        }
        self.follow_fixture();
        self.settle_hosting();
        if self.closed.is_some() {
            return;
        }
        // A roster is taken only from somebody who is known to host.
        self.announce_allegiance();
        if self.is_host() {
            self.turn_away_other_builds();
        }
        self.arrange();
        let contest = self.contest.as_ref().filter(|contest| contest.is_live());
        let absences = contest.map(|contest| contest.absences(&self.witnesses, &self.links));
        if let (Some(host), Some(roster)) = (&mut self.host, &mut self.roster) {
            host.tick(roster, contest, absences.as_deref().unwrap_or_default(), &mut self.links);
            self.feed_spectators();
        } else {
            self.report_to_host();
            self.refer_strays();
        }
        self.share_key();
        self.tell_of_unshared_games();
        self.take_attendance(absences);
        self.drop_strays();
        self.update_presence();
    }

    /// Draws the consequences of links that one end has closed for a reason.
    fn settle(&mut self) {
        while let Some(parting) = self.links.next_parting() {
            let Parting { member, ref farewell, we_were_dropped } = parting;
            self.review_at = Duration::ZERO;
            if let Some(contest) = self.contest.as_mut().filter(|_| farewell.is_for_misconduct()) {
                contest.bar(member);
            }
            match (&mut self.host, &mut self.roster) {
                (Some(host), Some(roster)) => host.parted(&parting, roster, &mut self.links),
                (None, None) if we_were_dropped => self.close(Closed::Removed(parting.farewell)),
                (None, Some(roster)) if roster.host == member && we_were_dropped => {
                    self.close(Closed::Removed(parting.farewell))
                }
                (None, Some(roster)) if roster.host == member => {
                    self.succession.departed.insert(member);
                    let name = roster.member(member).map(|host| host.name.clone());
                    self.links.tell(RoomEvent::Notice(Notice::Parted(
                        name.unwrap_or_default(),
                        parting.farewell,
                    )));
                }
                (None, Some(roster))
                    if *farewell == Farewell::Left && roster.member(member).is_some() =>
                {
                    self.succession.departed.insert(member);
                }
                _ => {}
            }
        }
    }

    /// What the host does by itself to get the next match ready.
    fn arrange(&mut self) {
        self.follow_playlist();
        self.seat_couches();
    }

    fn close(&mut self, why: Closed) {
        if self.closed.is_some() {
            return;
        }
        if why == Closed::Left {
            self.abandon_match();
        }
        self.contest.iter_mut().for_each(|contest| contest.interrupt(&mut self.links));
        self.pass_on_conclusion();
        self.links.close_all();
        self.attendance.absences.clear();
        self.links.ask_network(Output::Presence(Default::default()));
        self.links.tell(RoomEvent::Closed(why.clone()));
        self.closed = Some(why);
    }
}
