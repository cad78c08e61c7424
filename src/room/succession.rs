//! Who hosts. In a match its epoch says so. Otherwise the longest-seated player takes over from a
//! host that has gone, and where that leaves two hosts, the roster of lower rank gives way.

use std::collections::BTreeSet;
use std::time::Duration;

use super::host::Host;
use super::links::{Link, SILENCE_LIMIT, Serial};
use super::message::{Allegiance, Message};
use super::roster::Rank;
use super::{Closed, Farewell, Notice, Room, RoomEvent, Roster};
use crate::netplay::MemberId;

/// After the host counts as away. It also covers a guest that has just woken from a freeze.
const HESITATION: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Succession {
    /// Since when we have had neither a host nor a match.
    orphaned_since: Option<Duration>,
    /// Those in the roster who have said goodbye to us. The host may not live to take them out.
    pub(super) departed: BTreeSet<MemberId>,
    announced: Option<Allegiance>,
    /// The links that have been told of our allegiance, and those pointed to a host of this rank.
    greeted: Vec<Serial>,
    referred: Vec<(Serial, Rank)>,
}

/// A peer that has restarted says nothing of any room until it has been told.
fn is_hosting(link: &Link) -> bool {
    link.allegiance.map_or(link.introduction.room.is_some(), |it| it.is_hosting)
}

impl Room {
    /// Whether the roster's host is there and acts as one.
    pub(super) fn has_host(&self) -> bool {
        self.is_host()
            || self.roster.as_ref().is_some_and(|roster| {
                self.links.answers(roster.host)
                    && self.links.get(roster.host).is_some_and(is_hosting)
            })
    }

    pub(super) fn settle_hosting(&mut self) {
        self.guest.offers.retain(|&from, _| self.links.get(from).is_some_and(is_hosting));
        let offers = self.guest.offers.values().filter(|offer| self.may_follow(offer));
        if let Some(best) = offers.max_by_key(|offer| offer.rank()).cloned() {
            self.adopt(best);
        }
        self.follow_epoch();
        let is_orphan = self.roster.is_some() && !self.has_host() && !self.is_in_live_match();
        let since = &mut self.succession.orphaned_since;
        *since = since.or(Some(self.links.now())).filter(|_| is_orphan);
        if let Some(since) = *since {
            self.find_new_host(self.links.now() - since);
        }
    }

    fn may_follow(&self, offer: &Roster) -> bool {
        let Some(ours) = self.roster.as_ref().filter(|ours| ours.knows(offer.host)) else {
            return false;
        };
        match self.contest.as_ref().filter(|contest| contest.is_live()) {
            Some(contest) if offer.match_id() == Some(contest.id()) => {
                contest.pledge().epoch().host == offer.host
            }
            Some(contest) => {
                contest.is_stopped()
                    && contest.pledge().members().contains(&offer.host)
                    && offer.rank() > ours.rank()
            }
            None if self.is_host() => offer.rank() > ours.rank(),
            None => !self.has_host(),
        }
    }

    fn follow_epoch(&mut self) {
        let (Some(contest), Some(roster)) = (&self.contest, &mut self.roster) else { return };
        let Some(fixture) = roster.fixture.as_mut().filter(|it| it.id == contest.id()) else {
            return;
        };
        let (epoch, is_live) = (contest.pledge().epoch(), contest.is_live());
        if epoch.host != self.me {
            self.host.take_if(|_| is_live);
        } else if epoch.number > fixture.epoch && contest.has_played_in_epoch() {
            fixture.epoch = epoch.number;
            if self.host.is_none() {
                self.take_over_room(true);
            }
        }
    }

    fn find_new_host(&mut self, waited: Duration) {
        let Some(roster) = &self.roster else { return };
        let has_left = self.succession.departed.contains(&roster.host);
        let has_resigned = has_left || self.links.answers(roster.host);
        let players = roster.by_seniority();
        let there: Vec<_> =
            players.iter().copied().filter(|&id| id == self.me || self.links.answers(id)).collect();
        let is_settled = |&id: &MemberId| {
            self.links.get(id).and_then(|link| link.allegiance).is_some_and(|it| it.is_settled)
        };
        // The match may be going on out of our sight, and will have a host of its own.
        let has_missed_match =
            roster.in_match() && self.contest.as_ref().map(|it| it.id()) != roster.match_id();
        let delay = match () {
            () if has_missed_match => roster.settings.wait() + HESITATION,
            () if has_resigned => Duration::ZERO,
            () => HESITATION,
        };
        let heir = there.iter().copied().min_by_key(|&id| id == roster.host);
        let patience = SILENCE_LIMIT
            + if has_left && !roster.in_match() { Duration::ZERO } else { roster.settings.wait() };
        if heir == Some(self.me) && waited >= delay && !there.iter().any(is_settled) {
            self.take_over_room(has_resigned || 2 * there.len() > players.len());
        } else if waited >= patience
            || has_left && players.iter().all(|id| self.succession.departed.contains(id))
        {
            self.close(Closed::HostGone(if has_left { Farewell::Left } else { Farewell::Silent }));
        }
    }

    fn take_over_room(&mut self, has_mandate: bool) {
        let is_in_match = self.is_in_live_match();
        let Some(mut roster) = self.roster.take() else { return };
        let old_host = std::mem::replace(&mut roster.host, self.me);
        roster.term = roster.term.saturating_add(has_mandate.into());
        roster.has_mandate &= has_mandate;
        roster.forget_resumption();
        if let Some(id) = roster.match_id().filter(|_| !is_in_match) {
            roster.end_match(id, None);
        }
        for member in std::mem::take(&mut self.succession.departed) {
            roster.series.hear_goodbye(member);
            roster.remove(member);
        }
        for member in &mut roster.members {
            member.ready = member.id == self.me || member.ready && member.id != old_host;
            if member.id == self.me {
                (member.away, member.listener) = (None, self.listener.clone());
            } else if let Some(peer) =
                member.peer.filter(|_| member.id != old_host && !self.links.has(member.id))
            {
                self.links.expect(member.id, peer);
                self.links.call(peer);
            }
        }
        self.tell_of_host(&roster);
        (self.roster, self.host) = (Some(roster), Some(Host::default()));
    }

    pub(super) fn tell_of_host(&mut self, roster: &Roster) {
        if let Some(host) = roster.member(roster.host) {
            self.links.tell(RoomEvent::Notice(Notice::NewHost(host.name.clone())));
        }
    }

    /// Tells every link whose roster we go by.
    pub(super) fn announce_allegiance(&mut self) {
        let Some(roster) = &self.roster else { return };
        let (is_hosting, is_settled) = (self.is_host(), self.has_host() || self.is_in_live_match());
        let ours = Allegiance { room: roster.room, rank: roster.rank(), is_hosting, is_settled };
        if self.succession.announced.replace(ours) != Some(ours) {
            self.succession.greeted.clear();
        }
        let greeted = std::mem::take(&mut self.succession.greeted);
        for id in self.links.members() {
            let serial = self.links.serial(id);
            self.succession.greeted.extend(serial);
            if serial.is_some_and(|serial| !greeted.contains(&serial)) {
                self.links.send(id, &Message::Allegiance(ours));
            }
        }
    }

    /// A guest points whoever has no host, or a worse one, to its own.
    pub(super) fn refer_strays(&mut self) {
        let Some(roster) = &self.roster else { return };
        let (rank, host) =
            (roster.rank(), self.links.peer_of(roster.host).filter(|_| self.has_host()));
        let referred = std::mem::take(&mut self.succession.referred);
        for id in self.links.members() {
            let Some(link) = self.links.get(id) else { continue };
            let is_lost = link.allegiance.is_none() && link.introduction.room.is_none();
            let is_astray = link.allegiance.is_some_and(|theirs| {
                theirs.room == roster.room
                    && theirs.rank.host != rank.host
                    && (theirs.rank < rank || !theirs.is_settled)
            });
            let (serial, is_listed) = (link.serial, roster.member(id).is_some());
            if !(is_lost && is_listed || (is_lost || is_astray) && host.is_some()) {
                continue;
            }
            self.succession.referred.push((serial, rank));
            if !referred.contains(&(serial, rank)) {
                if is_lost && is_listed {
                    self.links.send(id, &Message::Roster(Box::new(roster.clone())));
                }
                host.into_iter().for_each(|host| self.links.send(id, &Message::HostIsAt(host)));
            }
        }
    }
}
