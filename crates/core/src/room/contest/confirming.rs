//! What the members of an epoch tell each other reliably, and how its frames become final by that.

use super::deputies::Progress;
use super::hosting::LULL;
use super::{Contest, Phase};
use crate::netplay::{DesyncWatch, MAX_UNSETTLED_FRAMES, MemberId, Violation};
use crate::replay::{DepartureReason, PlayedBy};
use crate::room::epoch::Sitter;
use crate::room::links::Links;
use crate::room::message::PlayMessage;

impl Contest {
    /// Nothing that was confirmed in an earlier epoch counts in this one.
    pub(super) fn begin_confirming(&mut self) {
        let (epoch, now) = (self.pledge.epoch(), self.clock.now);
        // A hub's epoch may begin with rows that are not final.
        let first = match self.is_hub() {
            true => epoch.first_frame.saturating_sub(MAX_UNSETTLED_FRAMES),
            false => self.journal.log.frames(),
        };
        self.desync_watch = match self.takes_rows(self.me) {
            true => DesyncWatch::deferring_to(epoch.host, first),
            false => DesyncWatch::among(&self.table_mates(), first),
        };
        for (member, participant) in &mut self.participants {
            if epoch.voters.contains(member) {
                (participant.confirmed, participant.progress) = (None, Progress::at(now));
            }
        }
        self.duty.finality = Progress::at(now);
        self.play.iter_mut().for_each(|play| (play.confirmed, play.reached) = (None, None));
    }

    /// Sends our checksums, compares the others', and settles the frames that have become final.
    pub(super) fn confirm_frames(&mut self, links: &mut Links) {
        let (log, is_playing) = (&self.journal.log, matches!(self.phase, Phase::Playing));
        let is_urgent = log.state().has_ended()
            || self.desync_watch.reached_difference(log).is_some()
            || self.pauses.holds_play(self.clock.now)
            || self.clock.still_for() >= LULL;
        let sends = if self.takes_rows(self.me) { self.confirms() } else { !self.is_hub() };
        // Checksums go first, so that whoever hears the rest can already find the first difference.
        if is_playing
            && sends
            && let Some(batch) = self.desync_watch.batch(log, is_urgent)
        {
            self.tell_table(PlayMessage::Hashes(batch), links);
        }
        self.judge(links);
        // The wait may end in a crash, and a mesh's replay should have all that was played.
        if self.has_stopped_for_good() && !self.logs_rows() && self.journal.log.is_held {
            self.journal.log.release();
        }
        // A new deputy need not have the rows after its epoch's first.
        let agreed = self.desync_watch.agreed().filter(|_| self.duty.proposal.is_none());
        if let Some(agreed) = agreed.filter(|_| is_playing) {
            self.journal.log.settle(agreed);
            self.journal.feed.settle(agreed);
            self.announce_final(agreed, links);
        }
        self.record_departures();
        self.close_inquiries(links);
    }

    pub(super) fn hear_of_play(
        &mut self,
        from: MemberId,
        message: PlayMessage,
    ) -> Result<(), Violation> {
        if self.is_hub() || self.takes_rows(from) || self.takes_rows(self.me) {
            return self.hear_across_hub(from, message);
        } else if !self.table_mates().contains(&from) {
            return Err(Violation::NotAllowed);
        }
        // Once stopped, we may have missed what came before, on an older link.
        let is_playing = matches!(self.phase, Phase::Playing);
        let has_all = self.play.as_ref().is_some_and(|play| {
            self.participants.get(&from).is_some_and(|it| play.links.contains(&(from, it.link())))
        });
        match message {
            PlayMessage::Hashes(batch) if has_all => {
                self.desync_watch.hear_batch(from, batch, &self.journal.log)
            }
            PlayMessage::Evidence(evidence) if self.play.is_some() => {
                self.desync_watch.hear_evidence(from, evidence, &self.journal.log)
            }
            PlayMessage::Pause(number) if is_playing && has_all => {
                self.pauses.pause(self.clock.now, number, from)
            }
            PlayMessage::Resume { pause, countdown } if is_playing && has_all => {
                self.pauses.resume(self.clock.now, pause, countdown)
            }
            PlayMessage::Confirm(ending) => {
                self.participants
                    .entry(from)
                    .and_modify(|participant| participant.confirmed = Some(ending));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Between the host and somebody who takes its rows.
    fn hear_across_hub(&mut self, from: MemberId, message: PlayMessage) -> Result<(), Violation> {
        let (epoch, log) = (self.pledge.epoch(), &self.journal.log);
        let (is_host, is_voter) = (from == epoch.host, epoch.voters.contains(&from));
        let may_pause = self.me == epoch.host && Some(from) == self.controller && self.is_hub();
        let Some(sender) = self.participants.get_mut(&from) else { return Ok(()) };
        match message {
            _ if !is_host && self.me != epoch.host => {}
            PlayMessage::Hashes(batch) if self.play.is_some() => {
                self.desync_watch.hear_batch(from, batch, log)?
            }
            PlayMessage::Evidence(evidence)
                if is_voter && (is_host || self.desync_watch.reached_difference(log).is_some()) =>
            {
                self.desync_watch.hear_evidence(from, evidence, log).ok();
            }
            PlayMessage::Deadlock(frame) if is_host => {
                self.desync_watch.suspect(frame.min(log.frames()))
            }
            PlayMessage::Confirm(ending) if is_voter => sender.confirmed = Some(ending),
            PlayMessage::Reached(ending) => sender.reached = Some(ending),
            PlayMessage::Pause(_) if may_pause => {
                self.pauses.pause(self.clock.now, self.pauses.latest() + 1, from).ok();
            }
            PlayMessage::Resume { countdown, .. } if may_pause => {
                self.pauses.resume(self.clock.now, self.pauses.latest(), countdown).ok();
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn record_departures(&mut self) {
        for seat in self.journal.log.settled().departed().iter() {
            if !self.journal.departures().contains(seat) {
                let reason = match self.pledge.epoch().seats[usize::from(seat)] {
                    _ if matches!(
                        self.journal.log.player_of(seat),
                        PlayedBy::StandIn | PlayedBy::Nobody
                    ) =>
                    {
                        DepartureReason::Left
                    }
                    Sitter::Person(_) | Sitter::Bot => DepartureReason::Resigned,
                    Sitter::Away { .. } | Sitter::Vacant => DepartureReason::Left,
                };
                self.journal.record_departure(seat, reason);
            }
        }
    }
}
