//! Who is missing: what people are shown of that, and how the room looks for them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::links::{AWAY_AFTER, Links, MISSED_AFTER, SILENCE_LIMIT};
use super::local::Local;
use super::message::encode;
use super::roster::{Away, RoomId};
use super::{Contest, Entrance, Notice, Output, Roster};
use crate::netplay::{MemberId, PeerId, Presence};
use crate::sim::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Absence {
    pub member: MemberId,
    pub name: Name,
    /// In the match, or else in the room. A host may have none.
    pub seat: Option<u8>,
    pub cause: Cause,
    /// Missing where the seat is kept for as long as the match lasts.
    pub time_left: Option<Duration>,
    pub has_stand_in: bool,
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = if self.has_stand_in { "a bot stands in" } else { "the seat is kept" };
        write!(f, "{} {}; {who}", self.name, self.cause)?;
        self.time_left.iter().try_for_each(|left| write!(f, " for {:.0} s", left.as_secs_f32()))
    }
}

/// `Display` goes after the name of the member concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
pub enum Cause {
    #[display("does not answer")]
    Silent,
    /// As after a crash or a reload.
    #[display("has lost the connection")]
    Disconnected,
    /// Several meeting places are out of reach too.
    #[display("cannot be reached, as this machine seems to be offline")]
    OurConnection,
    #[display("cannot reach another player")]
    Unreachable,
    #[display("is catching up")]
    Returning,
    /// With just one, its death looks the same as our being offline.
    #[display("cannot be reached, and neither can the meeting place")]
    MeetingPlace,
    /// They answer, but have used up the time for which a player may stall the others.
    #[display("keeps holding the match up")]
    Slow,
}

impl Cause {
    pub(super) fn of_silence(member: MemberId, links: &Links) -> Self {
        if links.has(member) { Self::Silent } else { Self::Disconnected }
    }
}

/// Between calls to another part of the room. At a relay that rations events, a new offer at each
/// beacon would overtake the answer to the last.
const REUNION_GAP: Duration = Duration::from_secs(30);

/// What a beacon says.
#[derive(Serialize, Deserialize)]
struct Note {
    room: RoomId,
    member: MemberId,
    is_host: bool,
}

#[derive(Default)]
pub(super) struct Attendance {
    absences: Vec<Absence>,
    /// What the roster says of each, and when we first read that.
    read_at: BTreeMap<MemberId, (Away, Duration)>,
    presence: Option<Presence>,
    /// When we last called each of those who are in another part of the room.
    called_at: BTreeMap<MemberId, Duration>,
}

/// The room as this member sees it just now.
pub(super) struct View<'a> {
    pub(super) roster: &'a Roster,
    /// The match being played here, or the last one.
    pub(super) contest: Option<&'a Contest>,
    /// Those in the roster who have said goodbye to us.
    pub(super) departed: &'a BTreeSet<MemberId>,
    pub(super) council: Vec<MemberId>,
    pub(super) me: MemberId,
    pub(super) is_host: bool,
    pub(super) has_host: bool,
}

impl View<'_> {
    /// Whether we should have a link to `member`.
    fn needs_link(&self, member: MemberId) -> bool {
        let Self { roster, me, .. } = *self;
        member != me
            && !self.departed.contains(&member)
            && (member == roster.host()
                || self.is_host && roster.takes_part(member)
                || self.council.contains(&member) && self.council.contains(&me)
                || self.contest.is_some_and(|it| it.needs_link(member)))
    }

    fn is_in_room(&self, id: MemberId) -> bool {
        self.roster.member(id).is_some()
            || self.contest.is_some_and(|it| it.pledge().has_member(id))
    }

    /// Closes links to peers that are not in the room and show no sign of coming in.
    pub(super) fn drop_strays(&self, links: &mut Links) {
        for id in links.members().into_iter().filter(|&id| !self.is_in_room(id)) {
            let is_spent = links.get(id).is_some_and(|link| {
                let is_of_room = link.allegiance.is_some_and(|it| it.room == self.roster.room());
                links.now() >= link.opened_at + SILENCE_LIMIT && !(is_of_room && links.answers(id))
            });
            if is_spent {
                links.drop(id);
            }
        }
        links.forget_traces(|id| self.is_in_room(id));
    }
}

impl Attendance {
    pub(super) fn absences(&self) -> &[Absence] {
        &self.absences
    }

    /// Somebody has spoken at a meeting place. Says whether to call them. `note` is from a beacon.
    pub(super) fn hear(
        &mut self,
        view: &View<'_>,
        (peer, note): (PeerId, Option<&[u8]>),
        entrance: Entrance,
        links: &mut Links,
    ) -> bool {
        let note = note.and_then(|note| postcard::from_bytes::<Note>(note).ok());
        let note = note.filter(|it| it.room == view.roster.room());
        // What is said in the gallery is no evidence about a player.
        if entrance == Entrance::Main {
            links.note_sign(peer, note.as_ref().map(|it| it.member));
        }
        let Some(Note { member, is_host, .. }) = note else { return false };
        // A rival host answers for the watch link too, and a link made there would be a watcher's.
        if is_host && entrance == Entrance::Gallery {
            return false;
        }
        let is_quiet = !links.has(member) || links.silence(member) >= MISSED_AFTER;
        if view.roster.member(member).is_some()
            || view.needs_link(member)
            || !is_quiet
            || !view.is_host
        {
            return is_quiet && (view.is_host || view.needs_link(member));
        }
        // Of two hosts who both look for the other, one calls.
        let is_called = is_host
            && member < view.me
            && self.presence.as_ref().is_some_and(|it| it.is_missing_someone);
        self.called_at.retain(|_, at| links.now() < *at + REUNION_GAP);
        !is_called && *self.called_at.entry(member).or_insert(links.now()) == links.now()
    }

    /// `in_match` are the absences of the match in progress, if there is one.
    pub(super) fn take(
        &mut self,
        view: &View<'_>,
        in_match: Option<Vec<Absence>>,
        local: &mut Local,
    ) {
        let absences = in_match.unwrap_or_else(|| self.by_roster(view, &local.links));
        let before = std::mem::replace(&mut self.absences, absences);
        let lists =
            |list: &[Absence], absence: &Absence| list.iter().any(|it| it.member == absence.member);
        for absence in self.absences.iter().filter(|it| it.member != view.me && !lists(&before, it))
        {
            local.notify(Notice::Away(absence.clone()));
        }
        for Absence { member, name, seat, .. } in
            before.into_iter().filter(|it| !lists(&self.absences, it))
        {
            let is_back = match view.contest.filter(|contest| contest.is_live()) {
                Some(contest) => contest.awaits(member),
                None if member == view.me => false,
                None => {
                    view.roster.member(member).is_some_and(|it| it.away.is_none())
                        && (local.links.answers(member) || view.has_host && !view.is_host)
                }
            };
            if is_back {
                local.notify(Notice::Back { name, seat });
            }
        }
    }

    /// The players that the host misses and, if we miss it, the host.
    fn by_roster(&mut self, view: &View<'_>, links: &Links) -> Vec<Absence> {
        let (roster, now, read_at) = (view.roster, links.now(), std::mem::take(&mut self.read_at));
        let mut absences = Vec::new();
        for member in roster.members().iter().filter(|member| member.id != view.me) {
            let is_lost_host = member.id == roster.host() && links.silence(member.id) >= AWAY_AFTER;
            let away = match member.away {
                _ if is_lost_host && !view.departed.contains(&member.id) => Away {
                    cause: Cause::of_silence(member.id, links),
                    seconds_left: Some(roster.settings().wait_seconds),
                    has_stand_in: false,
                },
                Some(away)
                    if roster.seat_of(member.id).is_some() || member.id == roster.owner() =>
                {
                    away
                }
                _ => continue,
            };
            let is_same = |(read, _): &&(Away, _)| read.seconds_left == away.seconds_left;
            let since = read_at.get(&member.id).filter(is_same).map_or(now, |&(_, since)| since);
            self.read_at.insert(member.id, (away, since));
            let left =
                |seconds: u16| Duration::from_secs(seconds.into()).saturating_sub(now - since);
            absences.push(Absence {
                member: member.id,
                name: member.name.clone(),
                seat: roster.table().present_seat_of(member.id).map(|seat| seat as u8),
                cause: away.cause,
                time_left: away.seconds_left.map(left),
                has_stand_in: away.has_stand_in,
            });
        }
        absences
    }

    /// Tells the meeting place what the room needs of it. `searches` for those who were dropped.
    pub(super) fn update_presence(&mut self, view: &View<'_>, searches: bool, local: &mut Local) {
        let View { roster, me, is_host, .. } = *view;
        let in_match = view.contest.iter().flat_map(|contest| contest.pledge().members());
        let mut known = roster.members().iter().map(|member| member.id).chain(in_match.copied());
        let is_missed = |id| local.links.silence(id) >= MISSED_AFTER && view.needs_link(id);
        let mut heirs = roster.heirs().into_iter().filter_map(|id| roster.member(id));
        let heir = heirs.find(|it| it.id != roster.host() && it.can_listen && it.away.is_none());
        let listening = roster.member(roster.host()).into_iter().chain(heir);
        let may_lead = view.council.contains(&me)
            || view.contest.is_some_and(|it| it.pledge().epoch().voters.contains(&me));
        let presence = Presence {
            // A whole crowd would swamp a newcomer.
            answers: is_host || !view.has_host && (!roster.is_crowd() || may_lead),
            is_missing_someone: searches || known.any(is_missed),
            note: encode(&Note { room: roster.room(), member: me, is_host }),
            listeners: listening.filter_map(|it| Some(it.listener.as_ref()?.to_string())).collect(),
            listens: is_host || local.listener.is_some() || heir.is_some_and(|heir| heir.id == me),
            is_host,
            is_listed: is_host && roster.settings().wants_listing(),
        };
        if self.presence.as_ref() != Some(&presence) {
            self.presence = Some(presence.clone());
            local.links.ask_network(Output::Presence(presence));
        }
    }
}
