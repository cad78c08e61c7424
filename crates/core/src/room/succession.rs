//! Who hosts. In a match its epoch says so. Otherwise the first heir takes over from a host that
//! has gone, and where that leaves two hosts, the roster of lower rank gives way.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::links::{Link, Links, SILENCE_LIMIT, Serial};
use super::local::Local;
use super::matches::Matches;
use super::message::{Allegiance, Message};
use super::roster::Rank;
use super::{Contest, Farewell, Roster};
use crate::limiter::Limiter;
use crate::netplay::MemberId;

/// After the host counts as away. It also covers a guest that has just woken from a freeze.
const HESITATION: Duration = Duration::from_secs(2);
/// Heirs outside the council have no links to each other, so each gives those ahead this long to call it.
const HEAD_START: Duration = Duration::from_secs(3);
const MAX_HEAD_STARTS: usize = 4;
const FETCHES: Limiter = Limiter::new(4, Duration::from_millis(500));

pub(super) struct Succession {
    /// Since when we have had neither a host nor a match, by `Links::awake`.
    orphaned_since: Option<Duration>,
    /// Those in the roster who have said goodbye to us. The host may not live to take them out.
    pub(super) departed: BTreeSet<MemberId>,

    /// The roster of each member who says that it hosts, besides the one that we follow.
    pub(super) offers: BTreeMap<MemberId, Roster>,
    fetches: Limiter,
    announced: Option<Allegiance>,
    /// The links that have been told of our allegiance, and those pointed to a host of this rank.
    greeted: Vec<Serial>,
    referred: Vec<(Serial, Rank)>,
}

pub enum Verdict {
    Wait,
    TakeOver { has_mandate: bool },
    GiveUp(Farewell),
}

/// A peer that has restarted says nothing of any room until it has been told.
pub(super) fn is_hosting(link: &Link) -> bool {
    link.allegiance.map_or(link.introduction.room.is_some(), |it| it.is_hosting)
}

impl Default for Succession {
    fn default() -> Self {
        let (orphaned_since, departed, offers, announced, greeted, referred) = Default::default();
        Self { orphaned_since, departed, offers, fetches: FETCHES, announced, greeted, referred }
    }
}

impl Succession {
    /// The roster that we should go by instead of ours, if there is one.
    pub(super) fn best_offer(
        &mut self,
        ours: &Roster,
        (is_host, has_host): (bool, bool),
        live: Option<&Contest>,
        Local { me, links, .. }: &mut Local,
    ) -> Option<Roster> {
        let may_host = ours.may_host(*me);
        self.offers.retain(|&from, _| links.get(from).is_some_and(is_hosting));
        for id in links.members().into_iter().filter(|&id| id != ours.host()) {
            let theirs = links.get(id).and_then(|link| link.allegiance);
            let is_rival = theirs.is_some_and(|it| it.is_hosting && it.room == ours.room());
            if is_rival && !self.offers.contains_key(&id) && self.fetches.allow(links.now()) {
                links.send(id, &Message::FetchRoster);
            }
        }
        let may_follow = |offer: &&Roster| match live {
            Some(contest) if offer.last_match().is_some_and(|it| it.id == contest.id()) => {
                contest.pledge().epoch().host == offer.host()
            }
            Some(contest) => {
                contest.is_stopped()
                    && contest.pledge().has_member(offer.host())
                    && offer.rank() > ours.rank()
            }
            None if is_host => offer.rank() > ours.rank(),
            None => !(has_host || may_host && offer.rank().is_behind(ours.rank())),
        };
        let offers = self
            .offers
            .values()
            .filter(|it| it.member(it.host()).is_some_and(|it| ours.would_admit(it)));
        offers.filter(may_follow).max_by_key(|offer| offer.rank()).cloned()
    }

    pub(super) fn decide(
        &mut self,
        roster: &Roster,
        is_orphan: bool,
        matches: &Matches,
        local: &Local,
    ) -> Verdict {
        let (me, links, host) = (local.me, &local.links, roster.host());
        self.orphaned_since = self.orphaned_since.or(Some(links.awake())).filter(|_| is_orphan);
        let Some(waited) = self.orphaned_since.map(|since| links.awake() - since) else {
            return Verdict::Wait;
        };
        let has_left = self.departed.contains(&host);
        let has_resigned = has_left || links.answers(host);
        let mut heirs = roster.heirs();
        heirs.retain(|id| !self.departed.contains(id));
        let there =
            Vec::from_iter(heirs.iter().copied().filter(|&id| id == me || links.answers(id)));
        let is_settled = |&id: &MemberId| {
            links
                .get(id)
                .and_then(|it| it.allegiance)
                .is_some_and(|it| it.is_settled && !it.rank.is_behind(roster.rank()))
        };
        let council = roster.council();
        let is_unheard = |&&id: &&MemberId| id != host && !links.has(id) && !council.contains(&me);
        // A crowd's players have no links to each other, so its council speaks for them.
        let electors = if roster.is_crowd() { council.len() } else { heirs.len() };
        let ahead = heirs.iter().take_while(|&&id| id != me).filter(is_unheard).count();
        // The match may be going on out of our sight, and will have a host of its own.
        let has_missed_match = roster.table().live().is_some_and(|record| {
            matches.contest.as_ref().is_none_or(|it| it.id() != record.id)
                && heirs.iter().any(|&id| id != me && record.seat_of(id).is_some())
        });
        let delay = HEAD_START * ahead.min(MAX_HEAD_STARTS) as u32
            + match () {
                () if has_missed_match => roster.settings().wait() + HESITATION,
                () if has_resigned || host == me && heirs.len() == 1 => Duration::ZERO,
                () => HESITATION,
            };
        let wait =
            if has_left && !roster.in_match() { Duration::ZERO } else { roster.settings().wait() };
        let heir = there.iter().copied().min_by_key(|&id| id == host);
        if heir == Some(me) && waited >= delay && !there.iter().any(is_settled) {
            Verdict::TakeOver { has_mandate: has_resigned || 2 * there.len() > electors }
        } else if waited >= SILENCE_LIMIT + wait && heirs.contains(&me) {
            // The others have a host that we cannot reach. As one ourselves, we go on looking for it.
            Verdict::TakeOver { has_mandate: false }
        } else if waited >= SILENCE_LIMIT + wait || heirs.is_empty() && has_left {
            Verdict::GiveUp(if has_left { Farewell::Left } else { Farewell::Silent })
        } else {
            Verdict::Wait
        }
    }

    /// Tells every link whose roster we go by.
    pub(super) fn announce(
        &mut self,
        roster: &Roster,
        is_hosting: bool,
        is_settled: bool,
        links: &mut Links,
    ) {
        let ours = Allegiance { room: roster.room(), rank: roster.rank(), is_hosting, is_settled };
        if self.announced.replace(ours) != Some(ours) {
            self.greeted.clear();
        }
        links.send_to_all(
            links.untold(&mut self.greeted, links.members()),
            &Message::Allegiance(ours),
        );
    }

    /// A guest points whoever has no host, or a worse one, to its own.
    pub(super) fn refer_strays(&mut self, roster: &Roster, has_host: bool, links: &mut Links) {
        let (rank, host) = (roster.rank(), links.peer_of(roster.host()).filter(|_| has_host));
        let referred = std::mem::take(&mut self.referred);
        for id in links.members() {
            let Some(link) = links.get(id) else { continue };
            let is_lost = link.allegiance.is_none() && link.introduction.room.is_none();
            let is_astray = link.allegiance.is_some_and(|theirs| {
                theirs.room == roster.room()
                    && (!theirs.is_settled || theirs.rank.host != rank.host && theirs.rank < rank)
            });
            let (serial, is_listed) = (link.serial, roster.member(id).is_some());
            if !(is_lost && is_listed || (is_lost || is_astray) && host.is_some()) {
                continue;
            }
            self.referred.push((serial, rank));
            if !referred.contains(&(serial, rank)) {
                if is_lost && is_listed {
                    links.send(id, &Message::Roster(Box::new(roster.clone())));
                }
                host.into_iter().for_each(|host| links.send(id, &Message::HostIsAt(host)));
            }
        }
    }
}
