//! The stall budget: how long one player may hold up the rest before they go on without them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::{Contest, Phase};
use crate::netplay::MemberId;
use crate::room::epoch::Sitter;
use crate::room::links::Links;
use crate::sim::{FRAMES_PER_SECOND, Name, SeatSet};

const PERIOD: Duration = Duration::from_secs(30);
const BUDGET_TICKS: usize = 3 * FRAMES_PER_SECOND as usize;
/// From here on everybody is shown who it is, until there has been no stall for a while.
const NOTICED_TICKS: usize = FRAMES_PER_SECOND as usize;
const NOTICED_FOR: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Stalls {
    /// When each member stalled a tick of ours.
    ticks: BTreeMap<MemberId, VecDeque<Duration>>,
    /// Until they vote again. We are among them if another says so.
    left_out: BTreeSet<MemberId>,
    /// The seats of all who have been.
    pub(super) slow_seats: SeatSet,
}

impl Stalls {
    pub(super) fn charge(&mut self, member: MemberId, now: Duration) {
        let ticks = self.ticks.entry(member).or_default();
        ticks.push_back(now);
        ticks.drain(..ticks.len().saturating_sub(BUDGET_TICKS));
    }

    fn spent(&self, member: MemberId, now: Duration) -> usize {
        let recent = |it: &VecDeque<_>| it.len() - it.partition_point(|&at| at + PERIOD <= now);
        self.ticks.get(&member).map_or(0, recent)
    }

    pub(super) fn is_slow(&self, member: MemberId, now: Duration) -> bool {
        let last = self.ticks.get(&member).and_then(VecDeque::back);
        last.is_some_and(|&at| now < at + NOTICED_FOR) && self.spent(member, now) >= NOTICED_TICKS
    }

    pub(super) fn left_out(&self) -> impl Iterator<Item = MemberId> {
        self.left_out.iter().copied()
    }

    /// An epoch has opened with these voters. Whoever has been out of it starts afresh.
    pub(super) fn forgive(&mut self, voters: &[MemberId]) {
        self.ticks.retain(|member, _| voters.contains(member) && !self.left_out.contains(member));
        self.left_out.retain(|member| !voters.contains(member));
    }
}

impl Contest {
    /// Those who have held play up of late, this member too if the others say so.
    pub fn slow(&self) -> Vec<Name> {
        let (Phase::Playing, Some(play)) = (&self.phase, &self.play) else { return Vec::new() };
        let mates = play.links.iter().map(|&(mate, _)| mate);
        let slow = mates.filter(|&mate| self.stalls.is_slow(mate, self.clock.now));
        let us = play.rollback.is_found_slow().then_some(self.me);
        us.into_iter().chain(slow).map(|member| self.name_of(member)).collect()
    }

    /// Says whether somebody has used up the budget, and the rest may go on without them.
    pub(super) fn leave_out_slow(&mut self, links: &Links) -> bool {
        let is_over = |&&it: &&MemberId| self.stalls.spent(it, self.clock.now) >= BUDGET_TICKS;
        let slow: Vec<_> = self.stalls.ticks.keys().filter(is_over).copied().collect();
        let may_go_on = || {
            let mut rest = self.within_reach(links);
            rest.retain(|member| !slow.contains(member));
            self.is_enough(&rest)
        };
        let is_due = !slow.is_empty() && !self.journal.log.state().is_decided() && may_go_on();
        slow.into_iter().filter(|_| is_due).for_each(|member| self.leave_out(member));
        is_due
    }

    /// Each counts for itself, so another's word is taken only where we have seen much the same.
    pub(super) fn hear_of_slow(&mut self, slow: &[MemberId]) {
        for &member in slow {
            if member == self.me || self.stalls.spent(member, self.clock.now) >= BUDGET_TICKS / 2 {
                self.leave_out(member);
            }
        }
    }

    fn leave_out(&mut self, member: MemberId) {
        self.seats_of(member).iter().for_each(|seat| self.stalls.slow_seats.insert(seat));
        if self.stalls.left_out.insert(member)
            && let Some(participant) = self.participants.get_mut(&member)
        {
            // They are let back in only after their link has been steady for a while.
            (participant.returns, participant.steady_since) = (participant.returns.max(1), None);
        }
    }

    /// `reach` without the voters that are left out, unless it cannot do without them.
    pub(super) fn without_slow(&self, reach: Vec<MemberId>) -> Vec<MemberId> {
        let voters = &self.pledge.epoch().voters;
        let is_out = |it: &MemberId| self.stalls.left_out.contains(it) && voters.contains(it);
        let rest: Vec<_> =
            reach.iter().copied().filter(|it| *it == self.me || !is_out(it)).collect();
        if self.is_enough(&rest) { rest } else { reach }
    }

    /// A co-operative game could go on with anybody, but is not split in two for slowness. And nobody
    /// loses their only opponent, even where a host with no seat would make a majority.
    fn is_enough(&self, group: &[MemberId]) -> bool {
        let epoch = self.pledge.epoch();
        let players = group.iter().filter(|&&it| epoch.seats.contains(&Sitter::Person(it)));
        players.count() >= 2
            && self.pledge.lets_go_on(group)
            && epoch.yields_to(group, &self.pledge.goodbyes)
    }
}
