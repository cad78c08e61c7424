//! The host's side of a room: who gets in, whose seat is kept, and when a match may start.

use std::collections::BTreeMap;
use std::time::Duration;

use super::limiter::Limiter;
use super::links::{AWAY_AFTER, Link, Links, Parting, SILENCE_LIMIT, Serial};
use super::message::{Arrival, Message};
use super::roster::{Away, Member};
use super::{Absence, Cause, Contest, Farewell, Lock, Notice, Refusal, RoomEvent, Roster, Wish};
use crate::catalogue::GameEntry;
use crate::netplay::{MemberId, Nonsense, PeerId};
use crate::replay::Replay;
use crate::sim::PersonKey;

/// One guest's fidgeting must not flood the others with rosters.
const ROSTERS: Limiter = Limiter::new(5, Duration::from_millis(100));
/// Two players who have not linked in this time cannot. A call gives up after 15 s.
const LINK_LIMIT: Duration = Duration::from_secs(20);
/// After dropping a player, who may have gone on to host a part of the room elsewhere.
const SEARCH_TIME: Duration = Duration::from_secs(300);

/// What the host keeps of a guest beside the roster.
#[derive(Default)]
struct Visitor {
    link: Option<Serial>,
    /// The other players that it reaches.
    mesh: Vec<MemberId>,
    /// Since when it has been seated and answering.
    seated_since: Option<Duration>,
    away_since: Option<Duration>,
}

pub(super) struct Host {
    visitors: BTreeMap<MemberId, Visitor>,
    unlinked_since: BTreeMap<[MemberId; 2], Duration>,
    published: Option<Roster>,
    rosters: Limiter,
    pub(super) searches_until: Duration,
    /// The one that `Roster::resumption` speaks of.
    pub(super) replay: Option<Box<Replay>>,
}

impl Default for Host {
    fn default() -> Self {
        let (visitors, unlinked_since, published, searches_until, replay) = Default::default();
        Self { visitors, unlinked_since, published, rosters: ROSTERS, searches_until, replay }
    }
}

impl Member {
    pub(super) fn arriving(
        id: MemberId,
        key: PersonKey,
        peer: Option<PeerId>,
        arrival: &Arrival,
    ) -> Self {
        Self {
            id,
            name: arrival.person.name.clone(),
            ready: arrival.wish == Wish::Play { ready: true },
            away: None,
            is_watch_only: false,
            key,
            peer,
            can_listen: arrival.can_listen,
            listener: None,
        }
    }
}

impl Host {
    pub(super) fn handle(
        &mut self,
        from: MemberId,
        message: Message,
        roster: &mut Roster,
    ) -> Result<(), Nonsense> {
        let edition = roster.edition;
        // It may not know yet that it has been dropped.
        let Some(member) = roster.member_mut(from) else { return Ok(()) };
        match message {
            Message::Ready(seen) => member.ready = seen == Some(edition),
            Message::Listening(listener) if listener.as_str().is_ascii() => {
                member.listener = Some(listener)
            }
            // The guest saw room for the move, but someone may have been quicker.
            Message::WantSeat(wanted) => roster.change_seat(from, wanted).unwrap_or_default(),
            Message::TakeSeat(seat) => roster.move_to(from, seat.into()).unwrap_or_default(),
            Message::JoinTeam { seat, team } => {
                if roster.owners().get(usize::from(seat)) == Some(&Some(from)) {
                    roster.set_team(seat.into(), team).unwrap_or_default()
                }
            }
            Message::Mesh(linked) => self.visitors.entry(from).or_default().mesh = linked,
            _ => return Err(Nonsense::NotAllowed),
        }
        Ok(())
    }

    /// `absences` are those of `contest`, which is the match in progress if there is one.
    pub(super) fn tick(
        &mut self,
        roster: &mut Roster,
        contest: Option<&Contest>,
        absences: &[Absence],
        links: &mut Links,
    ) {
        for id in links.members() {
            self.receive_guest(id, roster, links);
        }
        for id in roster.guests() {
            self.keep_place(id, roster, contest, absences, links);
        }
        roster.move_on();
        self.unseat_the_unreachable(roster, contest, links);
        if self.published.as_ref() != Some(roster) && self.rosters.allow(links.now()) {
            self.publish(roster, links);
        }
    }

    /// Whether the guests know the roster as it is, and so whom a feed comes from.
    pub(super) fn has_published(&self, roster: &Roster) -> bool {
        self.published.as_ref() == Some(roster)
    }

    pub(super) fn publish(&mut self, roster: &Roster, links: &mut Links) {
        links.send_to_all(roster.guests(), &Message::Roster(Box::new(roster.clone())));
        self.published = Some(roster.clone());
    }

    /// Lets a newcomer in, or takes note of a member's new link.
    fn receive_guest(&mut self, id: MemberId, roster: &mut Roster, links: &mut Links) {
        let Some(link) = links.get(id) else { return };
        let is_known = self.visitors.get(&id).is_some_and(|it| it.link == Some(link.serial));
        if is_known && roster.member(id).is_some() {
            return;
        }
        let (serial, key) = (link.serial, link.introduction.credential.key);
        let is_watch_only = links.gallery.contains(&link.peer);
        // Nobody but the host can reach the gallery.
        let peer = Some(link.peer).filter(|_| !is_watch_only);
        let arrived =
            Member { is_watch_only, ..Member::arriving(id, key, peer, &link.introduction.arrival) };
        if is_watch_only && (roster.seat_of(id).is_some() || roster.is_waiting(id)) {
            return links.part(id, Farewell::WatchOnly);
        }
        let (wish, is_fresh) = (link.introduction.arrival.wish, link.introduction.room.is_none());
        let (name, follows) = (roster.distinct_name(id, &arrived.name), would_follow(link, roster));
        match roster.member_mut(id) {
            Some(member) if is_fresh && link.allegiance.is_none() => {
                *member = Member { name, away: member.away, ..arrived };
            }
            Some(member) => (member.peer, member.is_watch_only) = (peer, is_watch_only),
            None if !follows => return,
            None => {
                if let Err(farewell) = admit(arrived, wish, !is_fresh, roster) {
                    return links.part(id, farewell);
                }
                links.tell(RoomEvent::Notice(Notice::Joined(name)));
            }
        }
        self.visitors.entry(id).or_default().link = Some(serial);
        self.published = None;
    }

    fn keep_place(
        &mut self,
        id: MemberId,
        roster: &mut Roster,
        contest: Option<&Contest>,
        absences: &[Absence],
        links: &mut Links,
    ) {
        let (now, visitor) = (links.now(), self.visitors.entry(id).or_default());
        let (is_seated, is_silent) =
            (roster.seat_of(id).is_some(), links.silence(id) >= AWAY_AFTER);
        visitor.away_since = visitor.away_since.or(Some(now)).filter(|_| is_silent);
        visitor.seated_since =
            visitor.seated_since.or(Some(now)).filter(|_| is_seated && links.answers(id));
        let wait =
            if is_seated || roster.is_waiting(id) { roster.settings.wait() } else { SILENCE_LIMIT };
        let time_left = visitor.away_since.map(|since| (since + wait).saturating_sub(now));
        if time_left == Some(Duration::ZERO) && contest.is_none_or(|contest| !contest.awaits(id)) {
            if is_seated {
                self.searches_until = now + SEARCH_TIME;
            }
            links.drop(id);
            return self.see_off(id, Farewell::Silent, roster, links);
        }
        if !is_seated && !roster.may_watch(id) {
            return links.part(id, Farewell::NoSpectators);
        }
        let seconds = |time: Duration| time.as_secs_f32().ceil() as u16;
        let away = match absences.iter().find(|absence| absence.member == id) {
            Some(it) => Some(Away {
                cause: it.cause,
                seconds_left: it.time_left.map(seconds),
                has_stand_in: it.has_stand_in,
            }),
            None => time_left.map(|left| Away {
                cause: Cause::of_silence(id, links),
                seconds_left: Some(seconds(left)),
                has_stand_in: false,
            }),
        };
        let kind = |away: Option<Away>| away.map(|away| (away.cause, away.has_stand_in));
        if let Some(member) = roster.member_mut(id).filter(|member| kind(member.away) != kind(away))
        {
            member.away = away;
        }
    }

    fn reaches(&self, from: MemberId, to: MemberId) -> bool {
        from == to || self.visitors.get(&from).is_some_and(|visitor| visitor.mesh.contains(&to))
    }

    /// Of two players that cannot link, the one that came later goes.
    fn unseat_the_unreachable(
        &mut self,
        roster: &Roster,
        contest: Option<&Contest>,
        links: &mut Links,
    ) {
        let seated_since = |id| Some((self.visitors.get(&id)?.seated_since?, id));
        let mut players: Vec<_> =
            roster.by_seniority().into_iter().filter_map(seated_since).collect();
        players.sort_by_key(|&(since, _)| since);
        let mut unlinked = BTreeMap::new();
        for (index, &(_, later)) in players.iter().enumerate() {
            for pair in players[..index].iter().map(|&(_, earlier)| [earlier, later]) {
                if !self.reaches(pair[0], later) || !self.reaches(later, pair[0]) {
                    unlinked.insert(pair, *self.unlinked_since.get(&pair).unwrap_or(&links.now()));
                }
            }
        }
        self.unlinked_since = unlinked;
        let has_failed = |(pair, since): &(&[MemberId; 2], &Duration)| {
            links.now() >= **since + LINK_LIMIT
                && contest.is_none_or(|contest| !contest.awaits(pair[1]))
        };
        if let Some((&[_, later], _)) = self.unlinked_since.iter().find(has_failed) {
            links.part(later, Farewell::Unreachable);
        }
    }

    pub(super) fn parted(&mut self, parting: &Parting, roster: &mut Roster, links: &mut Links) {
        // What a guest holds against the host would read as the host's own verdict.
        let farewell =
            if parting.we_were_dropped { Farewell::Disconnected } else { parting.farewell.clone() };
        roster.series.hear_goodbye(parting.member);
        self.see_off(parting.member, farewell, roster, links);
    }

    fn see_off(
        &mut self,
        id: MemberId,
        farewell: Farewell,
        roster: &mut Roster,
        links: &mut Links,
    ) {
        self.visitors.remove(&id);
        let Some(member) = roster.member(id).filter(|_| id != roster.host) else { return };
        links.tell(RoomEvent::Notice(Notice::Parted(member.name.clone(), farewell.clone())));
        roster.remove(id);
        links.send_to_all(roster.guests(), &Message::Parted(id, farewell));
    }

    pub(super) fn check_start(
        &self,
        game: &GameEntry,
        roster: &Roster,
        links: &Links,
    ) -> Result<(), Refusal> {
        if roster.in_match() {
            return Err(Refusal::InMatch);
        }
        if roster.is_finished() {
            return Err(Refusal::Finished);
        }
        if roster.settings.format.is_tournament() && !roster.has_bout_seated() {
            return Err(Refusal::NotDrawn);
        }
        game.check_seats(&roster.settings.options, roster.seats.len())?;
        game.check_teams(&roster.settings.options, roster.teams().into_iter())?;
        let guests = || roster.players().filter(|member| member.id != roster.host);
        if let Some(member) = guests().find(|member| member.away.is_some()) {
            return Err(Refusal::Away(member.name.clone()));
        }
        if let Some(member) = guests().find(|member| !member.ready) {
            return Err(Refusal::NotReady(member.name.clone()));
        }
        let follows = |link: &Link| link.allegiance.is_some_and(|it| it.rank.host == roster.host);
        let is_connected = |id| {
            links.ping(id).is_some()
                && links.get(id).is_some_and(follows)
                && guests().all(|other| self.reaches(id, other.id))
        };
        guests()
            .find(|member| !is_connected(member.id))
            .map_or(Ok(()), |member| Err(Refusal::Connecting(member.name.clone())))
    }
}

/// Whether a peer is in no room, or in a part of this one that should give way to ours.
fn would_follow(link: &Link, roster: &Roster) -> bool {
    match link.allegiance {
        None => link.introduction.room.is_none(),
        Some(theirs) => {
            theirs.room == roster.room
                && (theirs.rank.host == roster.host
                    || theirs.rank < roster.rank()
                    || !theirs.is_settled)
        }
    }
}

fn admit(member: Member, wish: Wish, was_here: bool, roster: &mut Roster) -> Result<(), Farewell> {
    let id = member.id;
    let has_room = roster.members.len() < Roster::MAX_MEMBERS;
    let may_watch = has_room && roster.settings.spectators && roster.has_room_to_watch();
    let may_get_seat =
        was_here || roster.knows(id) || roster.players().any(|player| player.away.is_some());
    let may_wait = match roster.tournament {
        Some(_) => roster.has_entered(id),
        None => {
            roster.has_seat_for_peer() || roster.has_room_to_wait() || may_watch && may_get_seat
        }
    };
    let waits = match wish {
        _ if roster.has_banned(member.key) => return Err(Farewell::Kicked),
        _ if roster.settings.lock == Lock::Locked && !roster.knows(id) => {
            return Err(Farewell::Locked);
        }
        Wish::Play { .. } if member.is_watch_only => return Err(Farewell::WatchOnly),
        Wish::Play { .. } if has_room && may_wait => true,
        // Whoever is late for a tournament watches it.
        Wish::Play { .. } if may_watch && roster.tournament.is_some() => false,
        Wish::Play { .. } => return Err(Farewell::Full),
        Wish::Watch if may_watch => false,
        Wish::Watch if !roster.settings.spectators => return Err(Farewell::NoSpectators),
        Wish::Watch => return Err(Farewell::AudienceFull),
    };
    roster.admit(member);
    if waits {
        roster.queue.push(id);
        roster.fill_seats();
    }
    Ok(())
}
