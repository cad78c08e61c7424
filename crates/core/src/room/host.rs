//! The host's side of a room: turns what it sees of its guests into edits, and passes every edit on.

use std::collections::BTreeMap;
use std::time::Duration;

use super::links::{AWAY_AFTER, Link, Links, SILENCE_LIMIT, Serial};
use super::local::Local;
use super::message::{Message, encode};
use super::roster::{Away, Member};
use super::{
    Absence, Access, Approach, Cause, Contest, Edit, Farewell, Format, Notice, Refusal, Roster,
};
use crate::limiter::Limiter;
use crate::netplay::{Channel, MemberId};
use crate::replay::Replay;
use crate::sim::{Name, Setup};

/// One guest's fidgeting must flood neither the others nor the disk.
const BATCHES: Limiter = Limiter::new(5, Duration::from_millis(100));
const SAVES: Limiter = Limiter::new(5, Duration::from_secs(1));
/// Two players who have not linked in this time cannot. A call gives up after 15 s.
const LINK_LIMIT: Duration = Duration::from_secs(20);
/// After dropping a player, who may have gone on to host a part of the room elsewhere.
const SEARCH_TIME: Duration = Duration::from_secs(300);

/// What the host keeps of a member beside the roster. Its times are by `Links::awake`.
#[derive(Default)]
struct Visitor {
    link: Option<Serial>,
    needs_roster: bool,
    /// The name that it last asked for. The roster may have put a number after it.
    name: Option<Name>,
    /// The other players that it reaches.
    mesh: Vec<MemberId>,
    /// The rollback window that its links to those need.
    window_frames: u8,
    /// Since when it has been seated and answering.
    seated_since: Option<Duration>,
    away_since: Option<Duration>,
}

pub(super) struct Host {
    visitors: BTreeMap<MemberId, Visitor>,
    unlinked_since: BTreeMap<[MemberId; 2], Duration>,
    /// The hash of the roster that the guests have, and the edits since.
    published: u128,
    edits: Vec<(MemberId, Edit)>,
    batches: Limiter,
    /// The hash of the roster that is on the disk.
    saved: Option<u128>,
    saves: Limiter,
    searches_until: Duration,
    /// The one that the table's resumption speaks of.
    pub(super) replay: Option<Box<Replay>>,
}

impl Host {
    pub(super) fn new(roster: &Roster) -> Self {
        let (visitors, unlinked_since, edits, saved, searches_until, replay) = Default::default();
        let (published, batches, saves) = (roster.hash(), BATCHES, SAVES);
        Self {
            visitors,
            unlinked_since,
            published,
            edits,
            batches,
            saved,
            saves,
            searches_until,
            replay,
        }
    }

    pub(super) fn commit(
        &mut self,
        roster: &mut Roster,
        actor: MemberId,
        edit: Edit,
        local: &mut Local,
    ) -> Result<(), Refusal> {
        let old = roster.clone();
        roster.apply(local.catalogue, actor, &edit)?;
        Notice::of(&edit, &old).into_iter().for_each(|notice| local.notify(notice));
        local.notify_of(&old, roster);
        if let Edit::Kick(member) = edit {
            local.links.part(member, Farewell::Kicked);
        }
        self.visitors.retain(|&id, _| roster.member(id).is_some());
        self.edits.extend((old != *roster).then_some((actor, edit)));
        Ok(())
    }

    fn observe(&mut self, roster: &mut Roster, edit: Edit, local: &mut Local) {
        self.commit(roster, local.me, edit, local).ok();
    }

    /// Whether the guests know the roster as it is, and so whom a feed comes from.
    pub(super) fn has_published(&self) -> bool {
        self.edits.is_empty() && self.visitors.values().all(|it| !it.needs_roster)
    }

    pub(super) fn publish(&mut self, roster: &Roster, local: &mut Local) {
        let before = std::mem::replace(&mut self.published, roster.hash());
        let has_news = !self.edits.is_empty();
        let edits = Message::Edits(before, std::mem::take(&mut self.edits));
        let fits = encode(&edits).len() <= Channel::Reliable.max_bytes();
        let mut needs_roster = |id: &MemberId| {
            self.visitors.get_mut(id).is_some_and(|it| std::mem::take(&mut it.needs_roster))
                || !fits
        };
        let guests = roster.members().iter().map(|it| it.id).filter(|&id| id != local.me);
        let (mut behind, mut level): (Vec<_>, Vec<_>) = guests.partition(&mut needs_roster);
        // Edits name keys, so the gallery gets a whole roster that has none.
        let links = &local.links;
        let is_watcher =
            |id: &mut MemberId| links.get(*id).is_some_and(|it| links.gallery.contains(&it.peer));
        behind.extend(level.extract_if(.., is_watcher).filter(|_| has_news));
        local.links.send_to_all(behind, &Message::Roster(Box::new(roster.clone())));
        local.links.send_to_all(level.into_iter().filter(|_| has_news), &edits);
    }

    pub(super) fn owe_roster(&mut self, to: MemberId) {
        self.visitors.entry(to).and_modify(|visitor| visitor.needs_roster = true);
    }

    pub(super) fn hear_mesh(&mut self, from: MemberId, linked: Vec<MemberId>, window_frames: u8) {
        let visitor = self.visitors.entry(from).or_default();
        (visitor.mesh, visitor.window_frames) = (linked, window_frames);
    }

    /// The rollback window that the slowest link between two players needs.
    pub(super) fn window_frames(&self, roster: &Roster, links: &Links) -> u8 {
        let players = || roster.players().map(|member| member.id);
        let theirs = players().filter_map(|id| Some(self.visitors.get(&id)?.window_frames));
        theirs.fold(links.window_for(players()), u8::max).min(Setup::WIDEST_WINDOW_FRAMES)
    }

    /// For a member who is about to be removed with no word of leaving.
    pub(super) fn search_for(&mut self, member: MemberId, roster: &Roster, links: &Links) {
        if roster.may_host(member) {
            self.searches_until = links.awake() + SEARCH_TIME;
        }
    }

    pub(super) fn searches(&self, links: &Links) -> bool {
        links.awake() < self.searches_until
    }

    /// `absences` are those of `contest`, which is the match in progress if there is one.
    pub(super) fn review(
        &mut self,
        roster: &mut Roster,
        contest: Option<&Contest>,
        absences: &[Absence],
        local: &mut Local,
    ) {
        for id in local.links.members() {
            self.receive_guest(id, roster, local);
        }
        for id in roster.guests() {
            let absence = absences.iter().find(|absence| absence.member == id);
            self.keep_place(id, roster, contest.is_some_and(|it| it.awaits(id)), absence, local);
        }
        for id in roster.guests().into_iter().chain([local.me]) {
            self.follow_wishes(id, roster, local);
        }
        self.check_mesh(roster, contest, local);
        let now = local.links.now();
        if !self.has_published() && self.batches.allow(now) {
            self.publish(roster, local);
        }
        // Waiting for the disk would hold up a match, which saves the roster with its own pledge.
        if contest.is_none() && self.saved != Some(self.published) && self.saves.allow(now) {
            (self.saved, local.is_unsaved) = (Some(self.published), true);
        }
    }

    /// Lets a newcomer in, or takes note of a member's new link.
    fn receive_guest(&mut self, id: MemberId, roster: &mut Roster, local: &mut Local) {
        let Some(link) = local.links.get(id) else { return };
        if self.visitors.get(&id).is_some_and(|it| it.link == Some(link.serial))
            || roster.member(id).is_none()
                && !(would_follow(link, roster) && local.links.answers(id))
        {
            return;
        }
        let (serial, theirs) = (link.serial, &link.introduction);
        if theirs.arrival.approach == Approach::List
            && !roster.settings().is_listed
            && !roster.knows(id)
        {
            return local.links.part(id, Farewell::NotListed);
        }
        let mut member = theirs.arrival.member(id, theirs.credential.key);
        match (local.links.gallery.contains(&link.peer), member.access) {
            (false, _) => member.peer = Some(link.peer),
            (true, Access::Plays) => return local.links.part(id, Farewell::WatchOnly),
            // Nobody but the host can reach the gallery, so it gets no address.
            (true, _) => member.access = Access::WatchOnly,
        }
        let is_fresh = theirs.room.is_none() && link.allegiance.is_none();
        match self.commit(
            roster,
            local.me,
            Edit::Arrive { member: Box::new(member), is_fresh },
            local,
        ) {
            Ok(()) => {
                let visitor = self.visitors.entry(id).or_default();
                (visitor.link, visitor.needs_roster) = (Some(serial), true);
            }
            Err(Refusal::TurnedAway(farewell)) => local.links.part(id, farewell),
            Err(_) => local.links.part(id, Farewell::Full),
        }
    }

    fn keep_place(
        &mut self,
        id: MemberId,
        roster: &mut Roster,
        is_awaited: bool,
        absence: Option<&Absence>,
        local: &mut Local,
    ) {
        let (links, visitor) = (&mut local.links, self.visitors.entry(id).or_default());
        let (now, is_seated) = (links.awake(), roster.seat_of(id).is_some());
        visitor.away_since =
            visitor.away_since.or(Some(now)).filter(|_| links.silence(id) >= AWAY_AFTER);
        visitor.seated_since =
            visitor.seated_since.or(Some(now)).filter(|_| is_seated && links.answers(id));
        let wait = if roster.takes_part(id) { roster.settings().wait() } else { SILENCE_LIMIT };
        let time_left = visitor.away_since.map(|since| (since + wait).saturating_sub(now));
        if time_left == Some(Duration::ZERO) && !is_awaited {
            self.search_for(id, roster, links);
            links.drop(id);
            return self.observe(roster, Edit::Remove(id, Farewell::Silent), local);
        } else if !roster.may_watch(id) && !is_awaited {
            return links.part(id, Farewell::NoSpectators);
        }
        let away = |cause, left: Option<Duration>, has_stand_in| Away {
            cause,
            seconds_left: left.map(|it| it.as_secs_f32().ceil() as u16),
            has_stand_in,
        };
        let away = match absence {
            Some(it) => Some(away(it.cause, it.time_left, it.has_stand_in)),
            None => time_left.map(|left| away(Cause::of_silence(id, links), Some(left), false)),
        };
        let kind = |away: Option<Away>| away.map(|away| (away.cause, away.has_stand_in));
        if roster.member(id).is_some_and(|member| kind(member.away) != kind(away)) {
            self.observe(roster, Edit::Away(id, away), local);
        }
    }

    /// A member tells every link of its name and its couch, since any of them may come to host.
    fn follow_wishes(&mut self, id: MemberId, roster: &mut Roster, local: &mut Local) {
        let Some(person) = local.arrival_of(id).map(|it| &it.person) else { return };
        let (name, couch) = (person.name.clone(), person.couch_names());
        if self.visitors.entry(id).or_default().name.replace(name.clone()).as_ref() != Some(&name) {
            self.commit(roster, id, Edit::Rename(name), local).ok();
        }
        let is_wanted = *roster.format() == Format::Fixed && roster.seat_of(id).is_some();
        if is_wanted && roster.member(id).is_some_and(|member| member.couch != couch) {
            self.observe(roster, Edit::Couch(id, couch), local);
        }
    }

    /// Notes who is connected. Of two players that cannot link, the one that came later goes.
    fn check_mesh(&mut self, roster: &mut Roster, contest: Option<&Contest>, local: &mut Local) {
        let (me, links) = (local.me, &mut local.links);
        let reaches = |from: MemberId, to: MemberId| {
            from == to
                || to == me
                || self.visitors.get(&from).is_some_and(|it| it.mesh.contains(&to))
        };
        let seated_since = |id| Some((self.visitors.get(&id)?.seated_since?, id));
        let council = roster.council();
        let mut players = Vec::from_iter(council.iter().copied().filter_map(seated_since));
        players.sort_by_key(|&(since, _)| since);
        players.retain(|&(_, id)| id != me);
        let mut unlinked = BTreeMap::new();
        for (index, &(_, later)) in players.iter().enumerate() {
            for pair in players[..index].iter().map(|&(_, earlier)| [earlier, later]) {
                if !reaches(pair[0], later) || !reaches(later, pair[0]) {
                    unlinked
                        .insert(pair, *self.unlinked_since.get(&pair).unwrap_or(&links.awake()));
                }
            }
        }
        let has_changed = |member: &&Member| {
            let is_connected = links.ping(member.id).is_some()
                && links.follows(member.id, me)
                && (!council.contains(&member.id)
                    || council.iter().all(|&it| reaches(member.id, it)));
            member.id != me && is_connected != member.is_connected
        };
        let changes =
            roster.players().filter(has_changed).map(|it| Edit::Connected(it.id, !it.is_connected));
        let changes = Vec::from_iter(changes);
        let has_failed = |(pair, since): &(&[MemberId; 2], &Duration)| {
            links.awake() >= **since + LINK_LIMIT && contest.is_none_or(|it| !it.awaits(pair[1]))
        };
        if let Some((&[_, later], _)) = unlinked.iter().find(has_failed) {
            links.part(later, Farewell::Unreachable);
        }
        self.unlinked_since = unlinked;
        changes.into_iter().for_each(|edit| self.observe(roster, edit, local));
    }
}

/// Whether a peer is in no room, or in a part of this one that should give way to ours.
fn would_follow(link: &Link, roster: &Roster) -> bool {
    link.allegiance.map_or(link.introduction.room.is_none(), |theirs| {
        theirs.room == roster.room()
            && (theirs.rank.host == roster.host()
                || theirs.rank < roster.rank()
                || !theirs.is_settled)
    })
}
