//! From the reports of a stop to the next epoch: the leader proposes, and its voters sign.

use std::collections::BTreeMap;
use std::time::Duration;

use super::regroup::{Report, Stop};
use super::{Contest, Phase};
use crate::netplay::{DesyncWatch, MemberId, RollbackFault, Violation};
use crate::room::epoch::{Certificate, Epoch, EpochId, Goodbye, Sitter};
use crate::room::feed::Reader;
use crate::room::identity::Signature;
use crate::room::links::Links;
use crate::room::message::MatchMessage;
use crate::room::witnesses::Witnesses;
use crate::sim::FRAMES_PER_SECOND;

/// How long a leader waits, besides round trips, for a signature or for somebody whom it hears.
const PATIENCE: Duration = Duration::from_secs(2);
/// The same, for a voter who is still fetching the log.
const FETCH_PATIENCE: Duration = Duration::from_secs(10);
/// After a longer stop, hands need time to find the keys again.
const UNNOTICED: Duration = Duration::from_secs(1);

pub(super) struct Proposal {
    epoch: Epoch,
    signatures: BTreeMap<MemberId, Signature>,
    pub(super) made_at: Duration,
}

impl Proposal {
    /// The voters that have not signed, but for its host.
    pub(super) fn unsigned(&self) -> Vec<MemberId> {
        let is_missing =
            |it: &MemberId| *it != self.epoch.host && !self.signatures.contains_key(it);
        self.epoch.voters.iter().copied().filter(is_missing).collect()
    }
}

impl Contest {
    pub(super) fn lead(
        &mut self,
        witnesses: &Witnesses,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let (epoch, returners) = (self.pledge.epoch(), self.returners(links));
        let mut wanted = self.within_reach(links);
        wanted.retain(|member| epoch.voters.contains(member) || returners.contains(member));
        let group = self.largest_group(&wanted);
        let round_trip = wanted.iter().filter_map(|&member| links.ping(member)).max();
        let is_fetching = |&member| {
            !self.is_hub()
                && self.report_of(member).map_or(self.play.is_none(), |report| report.log.is_none())
        };
        let patience = PATIENCE + 3 * round_trip.unwrap_or_default();
        let wait_for_more = if wanted.iter().any(is_fetching) { FETCH_PATIENCE } else { patience };
        let signed = group.iter().flatten().filter_map(|&member| self.report_of(member));
        let mut number = signed
            .map(|report| report.last_signed)
            .fold(epoch.number.max(self.duty.last_proposed), u32::max);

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
        let proposal = self.propose(epoch, links);
        if let Phase::Stopped(stop) = &mut self.phase {
            stop.proposal = Some(proposal);
        }
        self.open_if_signed(links)
    }

    pub(super) fn propose(&mut self, epoch: Epoch, links: &mut Links) -> Proposal {
        self.brief_participants(links);
        for &voter in epoch.voters.iter().filter(|&&voter| voter != self.me) {
            self.send(voter, MatchMessage::Propose(epoch.clone()), links);
        }
        Proposal { epoch, signatures: BTreeMap::new(), made_at: self.clock.now }
    }

    fn proposal(&mut self) -> &mut Option<Proposal> {
        match &mut self.phase {
            Phase::Stopped(stop) => &mut stop.proposal,
            _ => &mut self.duty.proposal,
        }
    }

    /// The most of `wanted` who follow us, hold our log, all hear each other and may go on. Of two
    /// who cannot link, one who hears more stays, so nobody gains by pretending to be deaf.
    fn largest_group(&self, wanted: &[MemberId]) -> Option<Vec<MemberId>> {
        let is_level = |report: &&Report| {
            let frames = report.log.as_ref().map(|log| log.frames);
            report.leader == Some(self.me)
                && (self.is_hub() || frames == Some(self.journal.log.frames()))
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

    pub(super) fn next_epoch(
        &self,
        number: u32,
        voters: Vec<MemberId>,
        by_evidence: bool,
    ) -> Epoch {
        let (parent, state) = (self.pledge.epoch(), self.journal.log.state());
        let has_left = |member| {
            self.pledge.has_winner
                && (self.pledge.has_said_goodbye(member)
                    || by_evidence && parent.voters.contains(&member))
        };
        let next = |&sitter: &Sitter| match sitter {
            _ if self.is_hub() => sitter,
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
        let counts = |it: &Goodbye| !self.is_hub() || self.pledge.may_count(it.member);
        Epoch {
            number,
            parent: self.pledge.epoch_id(),
            first_frame: state.frame(),
            checksum: state.checksum(),
            host: self.me,
            voters,
            seats,
            goodbyes: self.pledge.goodbyes.iter().copied().filter(counts).collect(),
            by_evidence,
            counts_down: goes_on && (stood_still || has_returner),
            witness: parent.witness,
            pause: self.pauses.standing(self.clock.now).filter(|_| goes_on),
            is_seamless: false,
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
        if epoch.is_seamless {
            self.duty.asked = Some(epoch);
            return Ok(());
        }
        let is_level = match self.is_hub() {
            // The leader has every final row, and the new host's rows bring us level.
            true => epoch.first_frame >= self.journal.log.settled().frame(),
            false => {
                self.journal.epoch == Some(epoch.parent)
                    && self.journal.log.frames() == epoch.first_frame
                    && (self.journal.log.state().has_ended() || epoch.seats.iter().all(is_played))
            }
        };
        let fits = is_level && self.report_of(self.me).is_some_and(|it| it.leader == Some(from));
        if fits && !self.is_hub() && self.journal.log.state().checksum() != epoch.checksum {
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
        let is_genuine = self.pledge.is_signed_by(from, id, signature);
        if let Some(proposal) = self.proposal().as_mut().filter(|it| it.epoch.id() == id) {
            if !is_genuine {
                return Err(Violation::WrongKey);
            }
            proposal.signatures.insert(from, signature);
        }
        Ok(())
    }

    /// The host signs last, so it is never in doubt about its own proposals.
    pub(super) fn open_if_signed(&mut self, links: &mut Links) -> Result<(), RollbackFault> {
        let Some(Proposal { epoch, signatures, .. }) =
            self.proposal().take_if(|it| it.unsigned().is_empty())
        else {
            return Ok(());
        };
        let frames = self.journal.log.frames();
        if self.journal.epoch == Some(epoch.parent)
            && (frames == epoch.first_frame || epoch.is_seamless && frames > epoch.first_frame)
            && self.pledge.check(&epoch).is_ok()
            && let Some(own) = self.pledge.sign(&epoch, &self.identity)
        {
            let signatures =
                epoch.voters.iter().map(|voter| *signatures.get(voter).unwrap_or(&own)).collect();
            let parent = epoch.parent;
            self.pledge.learn(Certificate { epoch, signatures }).ok();
            self.enter_newest_epoch(parent, links)?;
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
            self.enter_newest_epoch(before, links).map_err(|_| Violation::ForgedEpoch)?;
        }
        Ok(())
    }

    /// Plays in it if we have signed it and nothing since. Otherwise we are away from it.
    fn enter_newest_epoch(
        &mut self,
        before: EpochId,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        if self.is_hub() {
            return self.enter_hub_epoch(before, links);
        }
        // A newcomer's rows may be of a part of the match that has not gone on, so it fetches the log again.
        let keeps_log = !self.has_dropped_in();
        if keeps_log {
            self.journal.log.release();
        }
        self.is_unsaved = true;
        self.record_departures();
        let epoch = self.pledge.epoch();
        let state = self.journal.log.state();
        if keeps_log
            && self.journal.epoch == Some(epoch.parent)
            && (state.frame(), state.checksum()) == (epoch.first_frame, epoch.checksum)
        {
            self.journal.log.writer.epoch(&state.clone(), &epoch.record());
            self.journal.epoch = Some(self.pledge.epoch_id());
        }
        self.pauses.begin_epoch(self.clock.now, epoch.pause);
        let (voters, counts_down) = (epoch.voters.clone(), epoch.counts_down);
        let plays = self.has_newest_log()
            && voters.contains(&self.me)
            && self.pledge.last_signed == epoch.number;
        self.journal
            .feed
            .dismiss(|member, reader| reader == Reader::Player && voters.contains(&member));
        self.welcome_back(&voters);
        self.play = None;
        self.desync_watch = DesyncWatch::among(&[], self.journal.log.frames());
        self.phase = Phase::Stopped(Stop::new(self.clock.now, false));
        if plays {
            if counts_down {
                self.pauses.count_down(self.clock.now);
            }
            self.play_epoch(links)?;
        }
        // What we say in the new epoch must not arrive ahead of it.
        self.brief_participants(links);
        Ok(())
    }
}
