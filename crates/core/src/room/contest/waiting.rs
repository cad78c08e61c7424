//! Who is away, how long they are waited for, and what happens when the wait runs out.

use std::time::Duration;

use super::participants::Participant;
use super::{Contest, Phase};
use crate::netplay::{MemberId, RollbackFault, TICK};
use crate::replay::PlayedBy;
use crate::room::epoch::Sitter;
use crate::room::links::{AWAY_AFTER, Links, MISSED_AFTER};
use crate::room::witnesses::Witnesses;
use crate::room::{Absence, Cause};

/// One member may be away for this many waits in a match, in all.
const WAITS_PER_MATCH: u32 = 3;
/// Each absence counts as at least this long, since each one stops the others.
const LEAST_ABSENCE: Duration = Duration::from_secs(10);
/// Beyond the wait, for members who are all there to agree.
const TIME_TO_AGREE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct AwayTime {
    since: Option<Duration>,
    spent: Duration,
}

impl AwayTime {
    pub(super) fn is_running(&self) -> bool {
        self.since.is_some()
    }

    fn end(&mut self, now: Duration, least: Duration) {
        self.spent += self.since.take().map_or(Duration::ZERO, |since| (now - since).max(least));
    }
}

impl Contest {
    fn wait(&self) -> Duration {
        Duration::from_secs(self.pledge.start.wait_seconds.into())
    }

    /// Whether a stand-in plays for `member`, and has not given up.
    pub(super) fn has_stand_in(&self, member: MemberId) -> bool {
        self.stand_in_gives_up_at(member).is_some()
    }

    fn stand_in_gives_up_at(&self, away: MemberId) -> Option<u32> {
        let departed = self.journal.log.state().departed();
        if self.is_hub() {
            let is_stood_in = |seat| {
                self.journal.log.player_of(seat) == PlayedBy::StandIn && !departed.contains(seat)
            };
            let seats =
                self.participants.get(&away).map_or_else(|| self.seats_of(away), |it| it.seats);
            return seats.iter().any(is_stood_in).then(|| self.last_frame_for(away));
        }
        (0..).zip(&self.pledge.epoch().seats).find_map(|(seat, sitter)| match *sitter {
            Sitter::Away { member, gives_up_at } if member == away && !departed.contains(seat) => {
                Some(gives_up_at)
            }
            _ => None,
        })
    }

    /// Whether the match goes on without us for good.
    pub(super) fn has_lost_seat(&self) -> bool {
        let (epoch, seats) = (self.pledge.epoch(), self.seats_of(self.me));
        let is_vacant = |seat: u8| epoch.seats[usize::from(seat)] == Sitter::Vacant;
        !self.takes_rows(self.me)
            && !epoch.voters.contains(&self.me)
            && (seats.iter().all(is_vacant)
                || self.has_newest_log()
                    && !self.has_stand_in(self.me)
                    && !self.has_ended_with_us_seated())
    }

    fn has_ended_with_us_seated(&self) -> bool {
        self.pledge.epoch().seats.contains(&Sitter::Person(self.me))
    }

    /// Whether the match would take `member` back, or cannot go on without it.
    pub(in crate::room) fn awaits(&self, member: MemberId) -> bool {
        let is_seated = || {
            let departed = self.journal.log.state().departed();
            self.pledge.start.seats_of(member).iter().any(|seat| !departed.contains(seat))
        };
        self.is_live()
            && !self.is_out(member)
            && (self.pledge.epoch().voters.contains(&member)
                || if self.is_hub() { is_seated() } else { self.has_stand_in(member) })
    }

    /// A hub's guests are linked to its host, and its voters to each other.
    pub(in crate::room) fn needs_link(&self, member: MemberId) -> bool {
        self.is_close_to(member) && self.awaits(member)
    }

    fn is_close_to(&self, member: MemberId) -> bool {
        let (epoch, pair) = (self.pledge.epoch(), [self.me, member]);
        pair.contains(&epoch.host)
            || pair.iter().all(|it| epoch.voters.contains(it))
            || !self.logs_rows()
    }

    pub(super) fn note_absences(&mut self, links: &Links) {
        let (least, logs_rows) = (LEAST_ABSENCE.min(self.wait()), self.logs_rows());
        // Only a new host's first row says whom it misses.
        let has_rows = self.journal.log.frames() > self.pledge.reign_began_at();
        for member in self.pledge.members().to_vec() {
            let is_missing = self.is_stopped()
                && self.is_close_to(member)
                && (links.silence(member) >= AWAY_AFTER
                    || self.report_of(member).is_some_and(|report| report.has_restarted));
            let since = match &self.phase {
                Phase::Stopped(stop) if is_missing && stop.is_by_silence => {
                    let overdue = links.silence(member).saturating_sub(AWAY_AFTER);
                    Some(self.clock.now.saturating_sub(overdue).max(stop.since))
                }
                Phase::Stopped(_) if is_missing => Some(self.clock.now),
                _ => self.has_stand_in(member).then_some(self.clock.now),
            };
            let is_back = has_rows || links.answers(member);
            let Some(participant) = self.participants.get_mut(&member) else { continue };
            // A return to a hub, or a host's to a newcomer, takes no epoch here.
            if since.is_none() && logs_rows && is_back {
                participant.away_time.end(self.clock.now, least);
                continue;
            }
            participant.away_time.since = participant.away_time.since.or(since);
            let is_steady = links.has(member) && links.silence(member) < MISSED_AFTER * 2;
            participant.steady_since =
                participant.steady_since.or(Some(self.clock.now)).filter(|_| is_steady);
        }
    }

    pub(super) fn welcome_back(&mut self, voters: &[MemberId]) {
        let least = LEAST_ABSENCE.min(self.wait());
        self.stalls.forgive(voters);
        for (member, participant) in &mut self.participants {
            participant.is_invited = false;
            if voters.contains(member) {
                participant.away_time.end(self.clock.now, least);
            }
        }
    }

    /// When the wait for `member` runs out, if it is away from now on or already.
    pub(super) fn expected_by(&self, member: MemberId) -> Duration {
        // Whoever has had to go for a desync has a stand-in like anybody who is away.
        let is_kept = |it: &&Participant| !self.is_out(member) || !it.differences.is_empty();
        let Some(participant) = self.participants.get(&member).filter(is_kept) else {
            return self.clock.now;
        };
        let left = (self.wait() * WAITS_PER_MATCH).saturating_sub(participant.away_time.spent);
        participant.away_time.since.unwrap_or(self.clock.now) + left.min(self.wait())
    }

    /// The frame at which a stand-in that starts now gives up.
    pub(super) fn last_frame_for(&self, member: MemberId) -> u32 {
        if !self.pledge.has_winner {
            return u32::MAX;
        }
        let left = self.expected_by(member).saturating_sub(self.clock.now);
        self.journal.log.frames() + (left.as_nanos() / TICK.as_nanos()) as u32
    }

    /// When this peer stops waiting, while it is stopped.
    fn deadline(&self, links: &Links) -> Option<Duration> {
        let Phase::Stopped(stop) = &self.phase else { return None };
        let (reach, voters) = (self.within_reach(links), &self.pledge.epoch().voters);
        let possible: Vec<_> =
            self.pledge.members().iter().copied().filter(|&it| !self.is_out(it)).collect();
        let has_ending =
            self.participants.values().any(|participant| participant.over.flatten().is_some());
        let whole_wait = stop.hoped_at + self.wait();
        // A guest cannot see how the voters get on.
        let is_guest = self.takes_rows(self.me) && !voters.contains(&self.me);
        let deadline = if is_guest && self.pledge.lets_go_on(&possible)
            || has_ending
            || self.pledge.lets_go_on(&reach)
        {
            whole_wait + TIME_TO_AGREE
        } else if !self.pledge.lets_go_on(&possible) {
            return Some(self.clock.now);
        } else if voters.contains(&self.me) && self.play.is_some() {
            let missing = voters.iter().filter(|voter| !reach.contains(voter));
            missing
                .map(|&voter| self.expected_by(voter))
                .max()
                .unwrap_or(whole_wait)
                .min(whole_wait)
        } else {
            whole_wait.max(stop.since + TIME_TO_AGREE)
        };
        Some(deadline.max(self.clock.waking_until()))
    }

    pub(super) fn end_wait_in_time(
        &mut self,
        witnesses: &Witnesses,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let host = self.pledge.epoch().host;
        let goes_on_without_us = match self.takes_rows(self.me) {
            true => self.is_served(),
            false => {
                self.has_newest_log()
                    && !self.pledge.epoch().voters.contains(&self.me)
                    && links.answers(host)
                    && !self.is_out(host)
                    && self.report_of(host).is_none()
            }
        };
        let Phase::Stopped(stop) = &mut self.phase else { return Ok(()) };
        if goes_on_without_us {
            stop.hoped_at = self.clock.now;
        }
        if self.has_desynced() {
            return Ok(());
        }
        let is_due = self.deadline(links).is_some_and(|deadline| self.clock.now >= deadline);
        if is_due && self.has_evidence(witnesses, links) {
            self.claim(links)?;
        }
        if self.is_stopped() && (is_due || self.has_lost_seat()) {
            self.interrupt(links);
        }
        Ok(())
    }

    /// Whether the one other voter is at fault: we have been here all along, the named witness has
    /// shown it, and of them there has been no sign anywhere.
    fn has_evidence(&self, witnesses: &Witnesses, links: &Links) -> bool {
        let (Phase::Stopped(stop), Some(witness)) = (&self.phase, self.pledge.epoch().witness)
        else {
            return false;
        };
        // Had we heard them any later, they might have stopped too long after us to hear our beacons.
        let is_gone = |opponent| {
            let vouches = |peer| witnesses.vouches(witness, peer, stop.since, self.clock.now);
            links.heard_at(opponent).is_some_and(|at| at + AWAY_AFTER / 2 <= stop.since)
                && links.peer_of(opponent).is_some_and(vouches)
        };
        stop.is_by_silence
            && self.clock.was_awake_before(stop.since)
            && !self.journal.log.state().is_decided()
            && self.pledge.sole_opponent(self.me).is_some_and(is_gone)
    }

    /// Everybody whom the match is missing, this member included.
    pub(in crate::room) fn absences(&self, witnesses: &Witnesses, links: &Links) -> Vec<Absence> {
        let deadline = self.deadline(links);
        let blamed = match &self.phase {
            Phase::Stopped(stop) => witnesses.blame(stop.since, self.clock.now),
            _ => None,
        };
        let describe = |member: MemberId| {
            let stand_in = self.stand_in_gives_up_at(member);
            let is_away = match self.participants.get(&member) {
                Some(participant) => participant.away_time.since.is_some(),
                None => self.has_restarted || stand_in.is_some(),
            };
            let frames_left = stand_in
                .filter(|&at| at != u32::MAX)
                .map(|at| at.saturating_sub(self.journal.log.frames()));
            let cause = match self.report_of(member) {
                _ if self.stalls.left_out().any(|it| it == member)
                    && (member == self.me || links.answers(member)) =>
                {
                    Cause::Slow
                }
                _ if member == self.me => Cause::Returning,
                _ if !self.is_close_to(member) => Cause::Silent,
                _ if !links.answers(member) => blamed.unwrap_or(Cause::of_silence(member, links)),
                Some(report)
                    if !report.hears_all(&self.within_reach(links), self.pledge.epoch()) =>
                {
                    Cause::Unreachable
                }
                _ => Cause::Returning,
            };
            (is_away && self.awaits(member)).then(|| Absence {
                member,
                name: self.name_of(member),
                seat: self.seats_of(member).iter().next(),
                cause,
                time_left: match stand_in {
                    Some(_) => frames_left.map(|frames| TICK * frames),
                    None if member == self.me => {
                        deadline.map(|at| at.saturating_sub(self.clock.now))
                    }
                    // The time that the rest may take to agree is not theirs.
                    None => deadline
                        .map(|at| at.min(self.expected_by(member)).saturating_sub(self.clock.now)),
                },
                has_stand_in: stand_in.is_some(),
            })
        };
        let is_missed =
            |it: &MemberId| self.participants.get(it).is_none_or(|it| it.away_time.is_running());
        self.pledge.members().iter().copied().filter(is_missed).filter_map(describe).collect()
    }
}
