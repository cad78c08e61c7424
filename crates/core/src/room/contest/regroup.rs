//! From a stop to the next epoch: everybody reports, the leader proposes, and its voters sign.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::catch_up::CatchUp;
use super::{Contest, Phase};
use crate::netplay::{DesyncWatch, LogTail, MemberId, RollbackFault, Violation, Witness};
use crate::room::epoch::{Certificate, Epoch, EpochId, Sitter};
use crate::room::feed::Reader;
use crate::room::identity::Signature;
use crate::room::links::{AWAY_AFTER, Links, MISSED_AFTER};
use crate::room::message::{MatchMessage, PlayMessage};
use crate::room::pause::PauseTally;
use crate::room::witnesses::Witnesses;
use crate::sim::{FRAMES_PER_SECOND, Inputs};

/// How long a leader waits, besides round trips, for a signature or for somebody whom it hears.
const PATIENCE: Duration = Duration::from_secs(2);
/// The same, for a voter who is still fetching the log.
const FETCH_PATIENCE: Duration = Duration::from_secs(10);
/// After a longer stop, hands need time to find the keys again.
const UNNOTICED: Duration = Duration::from_secs(1);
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
    last_signed: u32,
    /// The end of its log, if that is of `epoch`.
    pub(super) log: Option<LogTail>,
    pub(super) has_restarted: bool,
    /// The members that answer it.
    hears: Vec<MemberId>,
    /// The one member whose proposal it would sign.
    leader: Option<MemberId>,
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

struct Proposal {
    epoch: Epoch,
    signatures: BTreeMap<MemberId, Signature>,
    made_at: Duration,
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
    ready_since: Option<Duration>,
    proposal: Option<Proposal>,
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
        if report.epoch == self.pledge.epoch_id() && self.pledge.epoch().voters.contains(&from) {
            self.pauses.catch_up(self.clock.now, from, report.pauses);
            self.hear_of_slow(&report.slow);
        }
        self.participants.entry(from).and_modify(|participant| participant.report = Some(report));
    }

    fn witness_for(
        &self,
        voters: &[MemberId],
        witnesses: &Witnesses,
        links: &Links,
    ) -> Option<Witness> {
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
        self.journal.epoch == Some(self.pledge.epoch_id())
    }

    /// This member and those that answer it and may still play, the longest seated first.
    pub(super) fn within_reach(&self, links: &Links) -> Vec<MemberId> {
        let is_there =
            |&member: &MemberId| member == self.me || links.answers(member) && !self.is_out(member);
        self.without_slow(self.pledge.members().iter().copied().filter(is_there).collect())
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
        } else if is_host && play.links.len() < self.participants.len() {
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

    fn stop(&mut self, stop: Box<Stop>, links: &mut Links) {
        // Checksums go first, so that a desync is not taken for a forged log.
        if let Some(batch) = self.desync_watch.batch(&self.journal.log, true) {
            self.tell_table(PlayMessage::Hashes(batch), links);
        }
        self.journal.log.flush();
        self.phase = Phase::Stopped(stop);
    }

    /// Those who are away, have caught up and reach every voter that we do.
    fn returners(&self, links: &Links) -> Vec<MemberId> {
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
            .filter(|_| !self.journal.log.state().is_decided())
            .filter(is_back)
            .collect()
    }

    pub(super) fn regroup(
        &mut self,
        witnesses: &Witnesses,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        if !self.is_stopped() || self.desync_watch.reached_difference(&self.journal.log).is_some() {
            return Ok(());
        }
        self.open_if_signed(links)?;
        if !self.is_stopped() {
            return Ok(());
        }
        self.catch_up(links);
        self.adopt_longer_logs(links);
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
        let has_log = self.has_newest_log();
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
                log: has_log.then(|| self.journal.log.tail()),
                has_restarted: self.has_restarted,
                hears,
                leader,
                pauses: self.pauses.tally(self.me),
                slow: self.stalls.left_out().filter(|&it| it != self.me).collect(),
            });
            self.participants.values_mut().for_each(|participant| participant.owe_report());
        }
    }

    fn lead(&mut self, witnesses: &Witnesses, links: &mut Links) -> Result<(), RollbackFault> {
        let (epoch, returners) = (self.pledge.epoch(), self.returners(links));
        let mut wanted = self.within_reach(links);
        wanted.retain(|member| epoch.voters.contains(member) || returners.contains(member));
        let group = self.largest_group(&wanted);
        let round_trip = wanted.iter().filter_map(|&member| links.ping(member)).max();
        let is_fetching = |&member| {
            self.report_of(member).map_or(self.play.is_none(), |report| report.log.is_none())
        };
        let patience = PATIENCE + 3 * round_trip.unwrap_or_default();
        let wait_for_more = if wanted.iter().any(is_fetching) { FETCH_PATIENCE } else { patience };
        let signed = group.iter().flatten().filter_map(|&member| self.report_of(member));
        let mut number = signed.map(|report| report.last_signed).fold(epoch.number, u32::max);

        let (now, parent, frames) =
            (self.clock.now, self.pledge.epoch_id(), self.journal.log.frames());
        let Phase::Stopped(stop) = &mut self.phase else { return Ok(()) };
        let Some(group) = group else {
            stop.ready_since = None;
            return Ok(());
        };
        if group.len() < wanted.len() && now < *stop.ready_since.get_or_insert(now) + wait_for_more
        {
            return Ok(());
        }
        if let Some(Proposal { epoch, made_at, .. }) = &stop.proposal {
            if (epoch.parent, epoch.first_frame, &epoch.voters) == (parent, frames, &group)
                && now < *made_at + patience
            {
                return Ok(());
            }
            number = number.max(epoch.number);
        }
        let witness = self.witness_for(&group, witnesses, links);
        let epoch = Epoch { witness, ..self.next_epoch(number.saturating_add(1), group, false) };
        self.brief_participants(links);
        for &voter in epoch.voters.iter().filter(|&&voter| voter != self.me) {
            self.send(voter, MatchMessage::Propose(epoch.clone()), links);
        }
        if let Phase::Stopped(stop) = &mut self.phase {
            stop.proposal = Some(Proposal { epoch, signatures: BTreeMap::new(), made_at: now });
        }
        self.open_if_signed(links)
    }

    /// The most of `wanted` who follow us, hold our log, all hear each other and may go on. Of two
    /// who cannot link, one who hears more stays, so nobody gains by pretending to be deaf.
    fn largest_group(&self, wanted: &[MemberId]) -> Option<Vec<MemberId>> {
        let is_level = |report: &&Report| {
            report.leader == Some(self.me)
                && report.log.as_ref().is_some_and(|log| log.frames == self.journal.log.frames())
        };
        let ready: Vec<_> = wanted
            .iter()
            .filter_map(|&it| Some((it, self.report_of(it).filter(is_level)?)))
            .collect();
        let groups = (0..1_u32 << ready.len()).rev().filter_map(|mask| {
            let chosen = || {
                ready
                    .iter()
                    .rev()
                    .zip(0..)
                    .filter(move |(_, bit)| mask >> bit & 1 == 1)
                    .map(|it| it.0)
            };
            let mut group: Vec<_> = chosen().map(|(member, _)| *member).collect();
            group.reverse();
            let is_linked =
                chosen().all(|(_, report)| group.iter().all(|it| report.hears.contains(it)));
            let heard: usize =
                chosen().map(|(_, report)| report.hears.len().min(wanted.len())).sum();
            (is_linked && group.contains(&self.me) && self.pledge.lets_go_on(&group))
                .then_some((group, heard, mask))
        });
        groups
            .max_by_key(|(group, heard, mask)| (group.len(), *heard, *mask))
            .map(|(group, ..)| group)
    }

    fn next_epoch(&self, number: u32, voters: Vec<MemberId>, by_evidence: bool) -> Epoch {
        let (parent, state) = (self.pledge.epoch(), self.journal.log.state());
        let has_left = |member| {
            self.pledge.has_winner
                && (self.pledge.has_said_goodbye(member)
                    || by_evidence && parent.voters.contains(&member))
        };
        let next = |&sitter: &Sitter| match sitter {
            Sitter::Bot | Sitter::Vacant => sitter,
            // The ending may stand already, and must be the same for everybody.
            Sitter::Away { .. } if state.has_ended() => sitter,
            Sitter::Person(member) | Sitter::Away { member, .. } if voters.contains(&member) => {
                Sitter::Person(member)
            }
            Sitter::Person(member) | Sitter::Away { member, .. } if has_left(member) => {
                Sitter::Vacant
            }
            Sitter::Person(member) if !state.has_ended() => {
                Sitter::Away { member, gives_up_at: self.last_frame_for(member) }
            }
            Sitter::Person(_) | Sitter::Away { .. } => sitter,
        };
        let seats: Vec<_> = parent.seats.iter().map(next).collect();
        let is_in_play = |&(seat, sitter): &(u8, &Sitter)| {
            *sitter != Sitter::Vacant && !state.departed().contains(seat)
        };
        let goes_on = !state.has_ended()
            && (0..).zip(&seats).filter(is_in_play).count() >= seats.len().min(2);
        let stood_still =
            self.clock.still_for() >= UNNOTICED || self.pauses.holds_play(self.clock.now);
        let has_returner = self.play.is_none()
            || voters.iter().any(|voter| {
                !parent.voters.contains(voter)
                    || self.report_of(*voter).is_some_and(|it| it.has_restarted)
            });
        Epoch {
            number,
            parent: self.pledge.epoch_id(),
            first_frame: state.frame(),
            checksum: state.checksum(),
            host: self.me,
            voters,
            seats,
            goodbyes: self.pledge.goodbyes.clone(),
            by_evidence,
            counts_down: goes_on && (stood_still || has_returner),
            witness: parent.witness,
            pause: self.pauses.standing(self.clock.now).filter(|_| goes_on),
        }
    }

    pub(super) fn hear_proposal(
        &mut self,
        from: MemberId,
        epoch: Epoch,
        links: &mut Links,
    ) -> Result<(), Violation> {
        self.pledge.check(&epoch)?;
        let is_seated = |seat: u8| epoch.seats[usize::from(seat)] == Sitter::Person(self.me);
        let is_played =
            |sitter: &Sitter| !matches!(sitter, Sitter::Person(it) if !epoch.voters.contains(it));
        let is_sound = epoch.host == from
            && !epoch.by_evidence
            && epoch.voters.contains(&self.me)
            && self.seats_of(self.me).iter().all(is_seated);
        if !is_sound {
            return Err(Violation::ForgedEpoch);
        }
        let fits = self.is_stopped()
            && self.report_of(self.me).is_some_and(|report| report.leader == Some(from))
            && self.journal.epoch == Some(epoch.parent)
            && self.journal.log.frames() == epoch.first_frame
            && (self.journal.log.state().has_ended() || epoch.seats.iter().all(is_played));
        if fits && self.journal.log.state().checksum() != epoch.checksum {
            self.desync_watch.suspect(epoch.first_frame);
        } else if fits && let Some(signature) = self.pledge.sign(&epoch, &self.identity) {
            self.is_unsaved = true;
            self.send(from, MatchMessage::Sign(epoch.id(), signature), links);
        }
        Ok(())
    }

    pub(super) fn hear_signature(
        &mut self,
        from: MemberId,
        id: EpochId,
        signature: Signature,
    ) -> Result<(), Violation> {
        let Phase::Stopped(stop) = &mut self.phase else { return Ok(()) };
        if let Some(proposal) = stop.proposal.as_mut().filter(|it| it.epoch.id() == id) {
            if !self.pledge.is_signed_by(from, id, signature) {
                return Err(Violation::WrongKey);
            }
            proposal.signatures.insert(from, signature);
        }
        Ok(())
    }

    /// The host signs last, so it is never in doubt about its own proposals.
    fn open_if_signed(&mut self, links: &mut Links) -> Result<(), RollbackFault> {
        let Phase::Stopped(stop) = &mut self.phase else { return Ok(()) };
        let is_signed = |it: &mut Proposal| {
            it.epoch
                .voters
                .iter()
                .all(|voter| *voter == self.me || it.signatures.contains_key(voter))
        };
        let Some(Proposal { epoch, signatures, .. }) = stop.proposal.take_if(is_signed) else {
            return Ok(());
        };
        if self.journal.epoch == Some(epoch.parent)
            && self.journal.log.frames() == epoch.first_frame
            && self.pledge.check(&epoch).is_ok()
            && let Some(own) = self.pledge.sign(&epoch, &self.identity)
        {
            let signatures =
                epoch.voters.iter().map(|voter| *signatures.get(voter).unwrap_or(&own)).collect();
            self.pledge.learn(Certificate { epoch, signatures }).ok();
            self.enter_newest_epoch(links)?;
        }
        Ok(())
    }

    /// Goes on alone, since a witness has shown the other voter to be gone.
    pub(super) fn claim(&mut self, links: &mut Links) -> Result<(), RollbackFault> {
        let epoch = self.next_epoch(
            self.pledge.last_signed.max(self.pledge.epoch().number) + 1,
            vec![self.me],
            true,
        );
        if let Phase::Stopped(stop) = &mut self.phase {
            stop.proposal =
                Some(Proposal { epoch, signatures: BTreeMap::new(), made_at: self.clock.now });
        }
        self.open_if_signed(links)
    }

    pub(super) fn hear_certificate(
        &mut self,
        certificate: Certificate,
        links: &mut Links,
    ) -> Result<(), Violation> {
        // No witness can have missed somebody who has been playing with the claimant all along.
        // After an outage the start of a match can arrive together with the claim to it.
        if certificate.epoch.by_evidence
            && self.journal.log.frames() >= FRAMES_PER_SECOND
            && !self.is_stopped()
            && self.clock.now >= self.clock.waking_until()
            && self.journal.epoch == Some(certificate.epoch.parent)
        {
            return Err(Violation::ForgedEpoch);
        }
        let before = self.pledge.epoch_id();
        if self.pledge.learn(certificate)? && self.pledge.epoch_id() != before {
            self.enter_newest_epoch(links).map_err(|_| Violation::ForgedEpoch)?;
        }
        Ok(())
    }

    /// Plays in it if we have signed it and nothing since. Otherwise we are away from it.
    fn enter_newest_epoch(&mut self, links: &mut Links) -> Result<(), RollbackFault> {
        self.is_unsaved = true;
        self.record_departures();
        let epoch = self.pledge.epoch();
        let state = self.journal.log.state();
        if self.journal.epoch == Some(epoch.parent)
            && (state.frame(), state.checksum()) == (epoch.first_frame, epoch.checksum)
        {
            self.journal.log.writer.epoch(&state.clone(), &epoch.record());
            self.journal.epoch = Some(self.pledge.epoch_id());
        }
        self.pauses.begin_epoch(self.clock.now, epoch.pause);
        let voters = epoch.voters.clone();
        let plays = self.has_newest_log()
            && voters.contains(&self.me)
            && self.pledge.last_signed == epoch.number;
        self.journal
            .feed
            .dismiss(|member, reader| reader == Reader::Player && voters.contains(&member));
        self.welcome_back(&voters);
        self.play = None;
        self.desync_watch = DesyncWatch::starting_at(self.journal.log.frames());
        self.phase = Phase::Stopped(Stop::new(self.clock.now, false));
        if plays {
            self.play_epoch(links)?;
        }
        // What we say in the new epoch must not arrive ahead of it.
        self.brief_participants(links);
        Ok(())
    }
}
