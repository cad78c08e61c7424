//! A hub's voters are its host and up to four deputies. Replacing one is an epoch, which opens while
//! rows keep closing.

use std::time::Duration;

use super::proposal::Proposal;
use super::regroup::Stop;
use super::{Contest, Phase};
use crate::netplay::{MAX_UNSETTLED_FRAMES, MemberId, RollbackFault, TICK};
use crate::room::epoch::{DEPUTIES, Epoch, EpochId};
use crate::room::links::{AWAY_AFTER, Links};
use crate::room::message::MatchMessage;
use crate::sim::FRAMES_PER_SECOND;

const LAG_FRAMES: u32 = 3 * FRAMES_PER_SECOND;
/// For a signature. It covers a round trip, and the rows up to the epoch's first.
const PATIENCE: Duration = Duration::from_millis(1500);
/// Whoever has failed as a deputy is passed over for this long, if the others are enough.
const DISFAVOUR: Duration = Duration::from_secs(20);
/// From this epoch on no empty place is filled, so that a flapping link cannot use them all up.
const LAST_FILLING: u32 = 200;

/// What a hub knows of a voter's confirmations. The host keeps one of its own for the final rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    frames: u32,
    /// When it last moved, or had nothing to do.
    at: Duration,
}

impl Progress {
    pub(super) fn at(now: Duration) -> Self {
        Self { frames: 0, at: now }
    }

    /// Gives how long it has stood still.
    fn note(&mut self, frames: u32, is_done: bool, now: Duration) -> Duration {
        if is_done || frames > self.frames {
            *self = Self { frames, at: now };
        }
        now.saturating_sub(self.at)
    }
}

/// This member's standing as a voter of a hub.
#[derive(Default)]
pub(super) struct Duty {
    /// It had signed nothing later when the newest epoch opened, and has not restarted since.
    pub(super) is_sworn: bool,
    /// It has stopped in that epoch, and so confirms no more.
    pub(super) has_reported: bool,
    /// The host's, to be signed once the log has reached it.
    pub(super) asked: Option<Epoch>,
    /// As the host.
    pub(super) proposal: Option<Proposal>,
    pub(super) last_proposed: u32,
    pub(super) finality: Progress,
}

impl Contest {
    pub(super) fn confirms(&self) -> bool {
        self.duty.is_sworn && !self.duty.has_reported
    }

    /// Whether our log has every row that can be final, and so may stand after the host.
    pub(super) fn holds_final_rows(&self) -> bool {
        self.duty.is_sworn
            && self.has_newest_log()
            && self.journal.log.frames() >= self.pledge.epoch().first_frame
    }

    pub(super) fn sign_if_level(&mut self, links: &mut Links) {
        let (frames, is_playing) = (self.journal.log.frames(), !self.is_stopped());
        let Some(epoch) = self.duty.asked.take_if(|it| is_playing && frames >= it.first_frame)
        else {
            return;
        };
        if let Some(signature) = self.pledge.sign(&epoch, &self.identity) {
            self.is_unsaved = true;
            self.send(epoch.host, MatchMessage::Sign(epoch.id(), signature), links);
        }
    }

    /// For the host, while it plays.
    pub(super) fn keep_deputies(&mut self, links: &mut Links) -> Result<(), RollbackFault> {
        let (now, log) = (self.clock.now, &self.journal.log);
        let is_final = log.settled().frame() == log.frames() && !log.state().has_ended();
        if self.duty.finality.note(log.settled().frame(), is_final, now)
            >= TICK * MAX_UNSETTLED_FRAMES
        {
            self.duty.proposal = None;
            self.stop(Stop::new(now, true), links);
            return Ok(());
        }
        self.open_if_signed(links)?;
        if self.duty.proposal.as_ref().is_some_and(|it| now < it.made_at + PATIENCE) {
            return Ok(());
        }
        let unsigned = self.duty.proposal.take().map(|it| it.unsigned()).unwrap_or_default();
        let failing = self.failing_deputies();
        for member in unsigned.iter().chain(&failing) {
            self.participants
                .entry(*member)
                .and_modify(|it| it.disfavoured_until = now + DISFAVOUR);
        }
        let epoch = self.pledge.epoch();
        let may_fill = epoch.voters.len() <= DEPUTIES && epoch.number < LAST_FILLING;
        if failing.is_empty() && !may_fill {
            return Ok(());
        }
        let voters = self.best_voters(&failing, links);
        if (!failing.is_empty() || voters.len() > epoch.voters.len())
            && self.pledge.lets_go_on(&voters)
        {
            self.propose_voters(voters, links)?;
        }
        Ok(())
    }

    fn failing_deputies(&mut self) -> Vec<MemberId> {
        let (frames, now) = (self.journal.log.frames(), self.clock.now);
        let (first_frame, closing) =
            (self.pledge.epoch().first_frame, self.play.as_ref().and_then(|it| it.confirmed));
        let mut deputies = self.table_mates();
        deputies.retain(|&deputy| {
            let heard = self.desync_watch.heard_from(deputy);
            let has_stopped = self.is_out(deputy) || self.report_of(deputy).is_some();
            self.participants.get_mut(&deputy).is_some_and(|it| {
                let is_done = heard >= frames && it.confirmed == closing;
                has_stopped
                    || it.progress.note(heard, is_done, now) >= AWAY_AFTER
                    || heard.max(first_frame) + LAG_FRAMES < frames
            })
        });
        deputies
    }

    /// Those who serve well stay, and the nearest guests take the places of the rest.
    fn best_voters(&self, failing: &[MemberId], links: &Links) -> Vec<MemberId> {
        let (now, present) = (self.clock.now, &self.pledge.epoch().voters);
        let can_sign = |&member: &MemberId| {
            member != self.me
                && !self.is_out(member)
                && self.hub().is_some_and(|hub| hub.is_following(member, now))
        };
        let is_favoured = |member: &MemberId| self.participants[member].disfavoured_until <= now;
        let (favoured, others): (Vec<_>, Vec<_>) =
            self.pledge.members().iter().copied().filter(can_sign).partition(is_favoured);
        let (staying, mut guests): (Vec<_>, Vec<_>) =
            favoured.into_iter().partition(|it| present.contains(it) && !failing.contains(it));
        let mut voters = [vec![self.me], staying].concat();
        for member in others.into_iter().filter(|it| present.contains(it)) {
            if !self.pledge.lets_go_on(&voters) {
                voters.push(member);
            }
        }
        // A new voter would not know of an ending that may stand already.
        guests.retain(|_| !self.journal.log.state().has_ended());
        guests.sort_by_key(|&it| links.ping(it).unwrap_or(Duration::MAX));
        voters.extend(guests);
        voters.truncate(1 + DEPUTIES);
        voters
    }

    fn propose_voters(
        &mut self,
        voters: Vec<MemberId>,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let signed = voters.iter().filter_map(|&it| Some(self.report_of(it)?.last_signed));
        let number = signed.fold(self.pledge.epoch().number.max(self.duty.last_proposed), u32::max);
        self.duty.last_proposed = number.saturating_add(1);
        let epoch = self.next_epoch(self.duty.last_proposed, voters, false);
        let epoch = Epoch { is_seamless: true, counts_down: false, pause: None, ..epoch };
        self.duty.proposal = Some(self.propose(epoch, links));
        self.open_if_signed(links)
    }

    /// The newest epoch has just been learnt, and `before` was the newest until then.
    pub(super) fn enter_hub_epoch(
        &mut self,
        before: EpochId,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let (epoch, now) = (self.pledge.epoch().clone(), self.clock.now);
        let votes = epoch.voters.contains(&self.me);
        self.is_unsaved |= votes;
        self.duty = Duty {
            is_sworn: votes && self.pledge.last_signed == epoch.number,
            finality: Progress::at(now),
            ..Duty::default()
        };
        let goes_on = epoch.is_seamless && epoch.parent == before;
        if let Some(logged) = self.journal.epoch {
            if !goes_on {
                self.journal.log.take_back(self.pledge.frames_shared_with(logged));
            }
            self.journal.epoch = Some(self.pledge.epoch_id());
        }
        if !goes_on {
            (self.play, self.clock.served_at) = (None, now);
            self.phase = Phase::Stopped(Stop::new(now, false));
            self.pauses.begin_epoch(now, epoch.pause);
            if epoch.counts_down {
                self.pauses.count_down(now);
            }
            if epoch.host == self.me && self.holds_final_rows() {
                self.play_epoch(links)?;
            }
        }
        self.begin_confirming();
        self.brief_participants(links);
        Ok(())
    }
}
