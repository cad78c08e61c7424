//! When play stops, and what each member then reports. `proposal` leads on from there.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::catch_up::CatchUp;
use super::proposal::Proposal;
use super::{Contest, Phase};
use crate::netplay::{LogTail, MemberId, RollbackFault, Violation, Witness};
use crate::room::epoch::{Epoch, EpochId};
use crate::room::links::{AWAY_AFTER, Links, MISSED_AFTER};
use crate::room::message::PlayMessage;
use crate::room::pause::PauseTally;
use crate::room::witnesses::Witnesses;
use crate::sim::{FRAMES_PER_SECOND, Inputs};

/// A returner this close behind is worth stopping for.
const CAUGHT_UP_FRAMES: u32 = 3 * FRAMES_PER_SECOND;
/// How long a link must hold before a second return. It doubles with each further one.
const PROBATION: Duration = Duration::from_secs(5);
/// From this epoch on no duel stops for a new witness, so that a flapping one cannot use them all up.
const LAST_RENAMING: u32 = 50;

/// Where a member stands while it is stopped or away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::room) struct Report {
    epoch: EpochId,
    pub(super) last_signed: u32,
    /// The end of its log, if that is of `epoch`.
    /// In a hub, the leader's log stands, so none of the frames are sent.
    pub(super) log: Option<LogTail>,
    pub(super) has_restarted: bool,
    /// The members that answer it.
    pub(super) hears: Vec<MemberId>,
    /// The one member whose proposal it would sign.
    pub(super) leader: Option<MemberId>,
    pauses: PauseTally,
    /// Those that it will not play on with, since they keep stalling it.
    slow: Vec<MemberId>,
}

impl Report {
    /// Whether it reaches each voter of `epoch` that is in `reach`.
    pub(super) fn hears_all(&self, reach: &[MemberId], epoch: &Epoch) -> bool {
        epoch.voters.iter().all(|voter| !reach.contains(voter) || self.hears.contains(voter))
    }
}

pub(super) struct Stop {
    pub(super) since: Duration,
    /// The wait runs from here: the stop, or the last time that we followed a match that goes on.
    pub(super) hoped_at: Duration,
    /// We were playing until somebody fell silent, so that fault may be theirs.
    pub(super) is_by_silence: bool,
    pub(super) report: Option<Report>,
    pub(super) catch_up: Option<CatchUp>,
    /// Since when we could have proposed, had we not waited for more.
    pub(super) ready_since: Option<Duration>,
    pub(super) proposal: Option<Proposal>,
}

impl Stop {
    pub(super) fn new(since: Duration, is_by_silence: bool) -> Box<Self> {
        let (report, catch_up, ready_since, proposal) = Default::default();
        Box::new(Self {
            since,
            hoped_at: since,
            is_by_silence,
            report,
            catch_up,
            ready_since,
            proposal,
        })
    }
}

impl Contest {
    /// A member's report, if it is of the newest epoch.
    pub(super) fn report_of(&self, member: MemberId) -> Option<&Report> {
        let report = match &self.phase {
            Phase::Stopped(stop) if member == self.me => &stop.report,
            _ => &self.participants.get(&member)?.report,
        };
        report.as_ref().filter(|report| report.epoch == self.pledge.epoch_id())
    }

    pub(super) fn hear_report(&mut self, from: MemberId, report: Report) {
        if report.epoch == self.pledge.epoch_id()
            && self.pledge.epoch().voters.contains(&from)
            && !self.is_hub()
        {
            self.pauses.catch_up(self.clock.now, from, report.pauses);
            self.hear_of_slow(&report.slow);
        }
        self.participants.entry(from).and_modify(|participant| participant.report = Some(report));
    }

    pub(super) fn witness_for(
        &self,
        voters: &[MemberId],
        witnesses: &Witnesses,
        links: &Links,
    ) -> Option<Witness> {
        if self.is_hub() {
            return None;
        }
        let peers: Vec<_> = voters
            .iter()
            .filter(|&&it| it != self.me)
            .filter_map(|&it| links.peer_of(it))
            .collect();
        witnesses.shared_with(&peers, self.pledge.epoch().witness)
    }

    /// Whether this is a duel whose witness has gone, and whose two voters are both at another.
    fn needs_new_witness(&self, witnesses: &Witnesses, links: &Links) -> bool {
        let epoch = self.pledge.epoch();
        self.pledge.has_winner
            && epoch.number < LAST_RENAMING
            && !self.journal.log.state().is_decided()
            && self.pledge.sole_opponent(self.me).is_some_and(|opponent| {
                links.silence(opponent) < MISSED_AFTER
                    && self.witness_for(&[opponent], witnesses, links) != epoch.witness
            })
    }

    pub(super) fn has_newest_log(&self) -> bool {
        self.journal.epoch == Some(self.pledge.epoch_id()) && !self.journal.is_behind
    }

    /// This member and those that answer it and may still play, the longest seated first.
    pub(super) fn within_reach(&self, links: &Links) -> Vec<MemberId> {
        let is_there =
            |&member: &MemberId| member == self.me || links.answers(member) && !self.is_out(member);
        let may_vote = |it: &MemberId| !self.is_hub() || self.pledge.epoch().voters.contains(it);
        self.without_slow(
            self.pledge.members().iter().copied().filter(may_vote).filter(is_there).collect(),
        )
    }

    pub(super) fn look_for_trouble(&mut self, witnesses: &Witnesses, links: &mut Links) {
        if matches!(self.phase, Phase::Playing) && self.leave_out_slow(links) {
            return self.stop(Stop::new(self.clock.now, false), links);
        }
        let (Phase::Playing, Some(play)) = (&self.phase, &self.play) else { return };
        let silence = play.links.iter().map(|&(mate, _)| links.silence(mate)).max();
        if let Some(overdue) = silence.and_then(|silence| silence.checked_sub(AWAY_AFTER)) {
            // After a freeze, the others have been waiting for that long already.
            let since =
                self.clock.now.saturating_sub(overdue).max(self.clock.moved_at.min(self.clock.now));
            return self.stop(Stop::new(since, true), links);
        }
        let has_stopped = |&(mate, link): &(MemberId, _)| {
            // In a co-operative game, whoever has confirmed the ending says no more than that it is over.
            let has_ended = self.participants[&mate]
                .over
                .flatten()
                .or(self.participants[&mate].confirmed.filter(|_| !self.pledge.has_winner))
                .is_some();
            self.report_of(mate).is_some()
                || self.is_out(mate) && !has_ended
                || links.serial(mate).is_some_and(|present| Some(present) != link)
        };
        let is_host = self.me == self.pledge.epoch().host;
        if play.links.iter().any(has_stopped) || is_host && self.needs_new_witness(witnesses, links)
        {
            self.stop(Stop::new(self.clock.now, false), links);
        } else if is_host && play.links.len() + 1 < self.pledge.members().len() {
            let returners = self.returners(links);
            for returner in &returners {
                self.participants.entry(*returner).and_modify(|participant| {
                    (participant.returns, participant.is_invited) = (participant.returns + 1, true)
                });
            }
            if !returners.is_empty() {
                self.stop(Stop::new(self.clock.now, false), links);
            }
        }
    }

    /// Whether the voters' last checksums have had time to come.
    pub(super) fn has_stopped_for_good(&self) -> bool {
        matches!(&self.phase, Phase::Stopped(stop) if self.clock.now >= stop.since + MISSED_AFTER)
    }

    pub(super) fn stop(&mut self, stop: Box<Stop>, links: &mut Links) {
        if !self.is_hub() {
            // Checksums go first, so that a desync is not taken for a forged log.
            if let Some(batch) = self.desync_watch.batch(&self.journal.log, true) {
                self.tell_table(PlayMessage::Hashes(batch), links);
            }
        }
        self.journal.log.flush();
        self.phase = Phase::Stopped(stop);
    }

    /// Those who are away, have caught up and reach every voter that we do.
    pub(super) fn returners(&self, links: &Links) -> Vec<MemberId> {
        let (epoch, reach) = (self.pledge.epoch(), self.within_reach(links));
        let is_back = |&member: &MemberId| {
            let (Some(participant), Some(report)) =
                (self.participants.get(&member), self.report_of(member))
            else {
                return false;
            };
            let probation = PROBATION * ((1 << participant.returns.min(8)) / 2);
            self.has_stand_in(member)
                && (participant.is_invited
                    || participant
                        .steady_since
                        .is_some_and(|since| self.clock.now >= since + probation))
                && report.log.as_ref().is_some_and(|log| {
                    log.frames.saturating_add(CAUGHT_UP_FRAMES) >= self.journal.log.frames()
                })
                && report.hears_all(&reach, epoch)
        };
        reach
            .iter()
            .copied()
            .filter(|_| !self.journal.log.state().is_decided() && !self.is_hub())
            .filter(is_back)
            .collect()
    }

    pub(super) fn regroup(
        &mut self,
        witnesses: &Witnesses,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        if !self.is_stopped() || self.has_desynced() {
            return Ok(());
        }
        self.open_if_signed(links)?;
        if !self.is_stopped() {
            return Ok(());
        }
        self.catch_up(links);
        if self.takes_rows(self.me) {
            if self.is_served() || !self.pledge.epoch().voters.contains(&self.me) {
                return Ok(());
            }
            self.duty.has_reported = true;
        }
        if !self.is_hub() {
            self.adopt_longer_logs(links);
        }
        self.update_report(links);
        match self.report_of(self.me) {
            Some(report) if report.leader == Some(self.me) => self.lead(witnesses, links),
            _ => Ok(()),
        }
    }

    /// Frames that any voter has committed are certain, unless they put moves into our own seats.
    fn adopt_longer_logs(&mut self, links: &mut Links) {
        for member in self.pledge.epoch().voters.clone() {
            let log = self.report_of(member).and_then(|report| report.log.as_ref());
            let is_longer = |log: &&LogTail| log.frames > self.journal.log.frames();
            let Some(log) =
                log.filter(|_| self.has_newest_log() && links.has(member)).filter(is_longer)
            else {
                continue;
            };
            let is_ours = |(frame, inputs): (u32, &Inputs)| {
                self.play.as_ref().is_none_or(|play| play.vouches_for(frame, inputs))
            };
            match self.journal.log.continuation(log) {
                Ok(frames) if (self.journal.log.frames()..).zip(&frames).all(is_ours) => {
                    frames.iter().for_each(|inputs| self.journal.log.append(inputs));
                    self.journal.log.flush();
                }
                // Too far ahead for a tail, which only somebody who did not play can be.
                Err(Violation::ImpossibleFrames) if self.play.is_none() => {}
                _ => links.strike(member, Violation::ForgedLog),
            }
        }
    }

    fn update_report(&mut self, links: &Links) {
        let hears = self.within_reach(links);
        let has_log = if self.is_hub() { self.holds_final_rows() } else { self.has_newest_log() };
        let may_lead = |&&member: &&MemberId| match self.report_of(member) {
            _ if member == self.me => has_log && self.pledge.lets_go_on(&hears),
            Some(report) => report.log.is_some() && self.pledge.lets_go_on(&report.hears),
            None => false,
        };
        let has_restarted = |member| match self.report_of(member) {
            Some(report) if member != self.me => report.has_restarted,
            _ => self.has_restarted,
        };
        let epoch = self.pledge.epoch();
        let voters = hears.iter().filter(|member| epoch.voters.contains(member));
        let leader =
            voters.filter(may_lead).min_by_key(|&&it| (has_restarted(it), it != epoch.host));
        let (leader, id) = (leader.copied(), self.pledge.epoch_id());
        let frames = has_log.then(|| self.journal.log.frames());
        let Phase::Stopped(stop) = &mut self.phase else { return };
        let is_current = |old: &Report| {
            (old.epoch, old.last_signed, old.leader) == (id, self.pledge.last_signed, leader)
                && (old.log.as_ref().map(|log| log.frames), &old.hears) == (frames, &hears)
        };
        if !stop.report.as_ref().is_some_and(is_current) {
            stop.report = Some(Report {
                epoch: id,
                last_signed: self.pledge.last_signed,
                log: frames.map(|frames| match self.pledge.is_hub {
                    true => LogTail { frames, words: Vec::new() },
                    false => self.journal.log.tail(),
                }),
                has_restarted: self.has_restarted,
                hears,
                leader,
                pauses: self.pauses.tally(self.me),
                slow: self.stalls.left_out().filter(|&it| it != self.me).collect(),
            });
            self.participants.values_mut().for_each(|participant| participant.owe_report());
        }
    }
}
