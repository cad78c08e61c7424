//! Who is missing: what people are shown of that, and how the room looks for them.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::links::{AWAY_AFTER, Links, MISSED_AFTER, SILENCE_LIMIT};
use super::message::encode;
use super::roster::{Away, Member, RoomId};
use super::{Notice, Output, Room, RoomEvent, Roster};
use crate::netplay::{MemberId, PeerId, Presence};
use crate::sim::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Absence {
    pub(crate) member: MemberId,
    pub(crate) name: Name,
    /// In the match, or else in the room. A host may have none.
    pub(crate) seat: Option<u8>,
    pub(crate) cause: Cause,
    /// Missing where the seat is kept for as long as the match lasts.
    pub(crate) time_left: Option<Duration>,
    pub(crate) has_stand_in: bool,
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
pub(crate) enum Cause {
    #[display("does not answer")]
    Silent,
    /// As after a crash or a reload.
    #[display("has lost the connection")]
    Disconnected,
    /// The meeting place is out of reach too.
    #[display("cannot be reached, as this machine seems to be offline")]
    OurConnection,
    #[display("cannot reach another player")]
    Unreachable,
    #[display("is catching up")]
    Returning,
}

impl Cause {
    pub(super) fn of_silence(member: MemberId, links: &Links) -> Self {
        if links.has(member) { Self::Silent } else { Self::Disconnected }
    }
}

/// What a beacon says.
#[derive(Serialize, Deserialize)]
struct Note {
    room: RoomId,
    member: MemberId,
}

#[derive(Default)]
pub(super) struct Attendance {
    pub(super) absences: Vec<Absence>,
    /// What the roster says of each, and when we first read that.
    read_at: BTreeMap<MemberId, (Away, Duration)>,
    presence: Option<Presence>,
}

impl Room {
    pub(super) fn take_attendance(&mut self, in_match: Option<Vec<Absence>>) {
        let absences = in_match.unwrap_or_else(|| self.absences_by_roster());
        let before = std::mem::replace(&mut self.attendance.absences, absences.clone());
        let lists =
            |list: &[Absence], absence: &Absence| list.iter().any(|it| it.member == absence.member);
        for absence in absences.iter().filter(|it| it.member != self.me && !lists(&before, it)) {
            self.links.tell(RoomEvent::Notice(Notice::Away(absence.clone())));
        }
        for Absence { member, name, seat, .. } in
            before.into_iter().filter(|it| !lists(&absences, it))
        {
            let is_back = match self.contest.as_ref().filter(|contest| contest.is_live()) {
                Some(contest) => contest.awaits(member),
                None if member == self.me => false,
                None => {
                    self.roster
                        .iter()
                        .filter_map(|it| it.member(member))
                        .any(|it| it.away.is_none())
                        && (self.links.answers(member) || self.has_host() && !self.is_host())
                }
            };
            if is_back {
                self.links.tell(RoomEvent::Notice(Notice::Back { name, seat }));
            }
        }
    }

    /// The players that the host misses and, if we miss it, the host.
    fn absences_by_roster(&mut self) -> Vec<Absence> {
        let Some(roster) = &self.roster else { return Vec::new() };
        let (now, read_at) = (self.links.now(), std::mem::take(&mut self.attendance.read_at));
        let mut absences = Vec::new();
        for member in roster.members.iter().filter(|member| member.id != self.me) {
            let is_lost_host =
                member.id == roster.host && self.links.silence(member.id) >= AWAY_AFTER;
            let away = match member.away {
                _ if is_lost_host && !self.succession.departed.contains(&member.id) => Away {
                    cause: Cause::of_silence(member.id, &self.links),
                    seconds_left: Some(roster.settings.wait_seconds),
                    has_stand_in: false,
                },
                Some(away) if roster.seat_of(member.id).is_some() => away,
                _ => continue,
            };
            let is_same = |(read, _): &&(Away, _)| read.seconds_left == away.seconds_left;
            let since = read_at.get(&member.id).filter(is_same).map_or(now, |&(_, since)| since);
            self.attendance.read_at.insert(member.id, (away, since));
            let left =
                |seconds: u16| Duration::from_secs(seconds.into()).saturating_sub(now - since);
            absences.push(Absence {
                member: member.id,
                name: member.name.clone(),
                seat: roster.present_seat_of(member.id),
                cause: away.cause,
                time_left: away.seconds_left.map(left),
                has_stand_in: away.has_stand_in,
            });
        }
        absences
    }

    /// Whether we should have a link to `member`.
    fn needs_link(&self, member: MemberId, roster: &Roster) -> bool {
        let both_play =
            [member, self.me].iter().all(|&id| roster.seat_of(id).is_some() || id == roster.host);
        member != self.me
            && !self.succession.departed.contains(&member)
            && (both_play
                || member == roster.host
                || self.contest.as_ref().is_some_and(|it| it.awaits(member)))
    }

    /// Somebody has spoken at the meeting place. `note` is from a beacon.
    pub(crate) fn heard(&mut self, now: Duration, peer: PeerId, note: Option<&[u8]>) {
        self.links.set_time(now);
        let Some(roster) = self.roster.as_ref().filter(|_| self.closed.is_none()) else { return };
        let member = self.author_of(note);
        self.links.note_sign(peer, member);
        let is_wanted = |id| self.is_host() || self.needs_link(id, roster);
        if member.is_some_and(|id| self.is_quiet(id) && is_wanted(id)) {
            self.links.call(peer);
        }
    }

    /// Whom a beacon's note names, if it is of this room.
    pub(super) fn author_of(&self, note: Option<&[u8]>) -> Option<MemberId> {
        let note = postcard::from_bytes::<Note>(note?).ok()?;
        (note.room == self.roster.as_ref()?.room).then_some(note.member)
    }

    pub(super) fn is_quiet(&self, id: MemberId) -> bool {
        !self.links.has(id) || self.links.silence(id) >= MISSED_AFTER
    }

    pub(super) fn update_presence(&mut self) {
        let Some(roster) = &self.roster else { return };
        let in_match = self.contest.iter().flat_map(|contest| contest.pledge().members());
        let mut known = roster.members.iter().map(|member| member.id).chain(in_match.copied());
        let is_missing_someone =
            self.host.as_ref().is_some_and(|host| self.links.now() < host.searches_until)
                || known.any(|id| {
                    self.links.silence(id) >= MISSED_AFTER && self.needs_link(id, roster)
                });
        let may_inherit = |member: &&Member| {
            member.id != roster.host && member.can_listen && member.away.is_none()
        };
        let heir =
            roster.by_seniority().into_iter().filter_map(|id| roster.member(id)).find(may_inherit);
        let listening = roster.member(roster.host).into_iter().chain(heir);
        let presence = Presence {
            answers: self.is_host() || !self.has_host(),
            is_missing_someone,
            note: encode(&Note { room: roster.room, member: self.me }),
            listeners: listening
                .filter_map(|member| Some(member.listener.as_ref()?.to_string()))
                .collect(),
            listens: self.is_host()
                || self.listener.is_some()
                || heir.is_some_and(|heir| heir.id == self.me),
            is_host: self.is_host(),
        };
        if self.attendance.presence.as_ref() != Some(&presence) {
            self.attendance.presence = Some(presence.clone());
            self.links.ask_network(Output::Presence(presence));
        }
    }

    /// Closes links to peers that are not in the room and show no sign of coming in.
    pub(super) fn drop_strays(&mut self) {
        let Some(roster) = &self.roster else { return };
        let is_kept = |id| {
            roster.member(id).is_some()
                || self.contest.as_ref().is_some_and(|it| it.pledge().members().contains(&id))
        };
        for id in self.links.members().into_iter().filter(|&id| !is_kept(id)) {
            let is_spent = self.links.get(id).is_some_and(|link| {
                let is_of_room = link.allegiance.is_some_and(|theirs| theirs.room == roster.room);
                self.links.now() >= link.opened_at + SILENCE_LIMIT
                    && !(is_of_room && self.links.answers(id))
            });
            if is_spent {
                self.links.drop(id);
            }
        }
        self.links.forget_traces(is_kept);
    }
}
