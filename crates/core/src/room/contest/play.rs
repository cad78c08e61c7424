//! Playing one epoch.

use std::time::Duration;

use super::{Contest, Phase};
use crate::netplay::{
    Advance, DesyncWatch, InputPacket, InputSource, MemberId, Rollback, RollbackFault, Violation,
};
use crate::replay::{Departure, DepartureReason};
use crate::room::Farewell;
use crate::room::epoch::{EpochTag, Sitter};
use crate::room::links::{Links, MISSED_AFTER, Serial};
use crate::room::message::{Ending, PlayMessage};
use crate::sim::{Input, State};

/// For a member that answers pings but holds the match up.
const STALL_LIMIT: Duration = Duration::from_secs(20);
/// The others give the host this much longer, since its verdict keeps them together.
const HOST_HEAD_START: Duration = Duration::from_secs(10);

pub(super) struct Session {
    rollback: Rollback,
    tag: EpochTag,
    /// The link to each other voter. Another link may have lost messages, so it takes another epoch.
    pub(super) links: Vec<(MemberId, Option<Serial>)>,
    /// The length of the log as this session left it.
    committed: u32,
    pub(super) confirmed: Option<Ending>,
}

impl Session {
    pub(super) fn newest(&self) -> &State {
        self.rollback.newest()
    }

    /// Whether `inputs` give our seats what we gave them in `frame`.
    pub(super) fn vouches_for(&self, frame: u32, inputs: &[Input]) -> bool {
        self.rollback.vouches_for((frame - self.committed) as usize, inputs)
    }
}

impl Contest {
    /// The log stands at the first frame of the newest epoch, which we have signed.
    pub(super) fn play_epoch(&mut self, links: &Links) -> Result<(), RollbackFault> {
        let epoch = self.pledge.epoch();
        let lineup = epoch.lineup(self.me, self.pledge.start.delay_frames);
        self.session = Some(Session {
            rollback: Rollback::new(&lineup, &self.log)?,
            tag: self.pledge.epoch_id().tag(),
            links: self.table_mates().into_iter().map(|mate| (mate, links.serial(mate))).collect(),
            committed: self.log.frames(),
            confirmed: None,
        });
        self.desync_watch = DesyncWatch::starting_at(self.log.frames());
        self.participants.values_mut().for_each(|participant| participant.confirmed = None);
        if epoch.counts_down {
            self.pauses.count_down(self.now);
        }
        (self.phase, self.has_restarted) = (Phase::Playing, false);
        self.moved_at = self.moved_at.max(self.now);
        Ok(())
    }

    pub(in crate::room) fn hear_inputs(
        &mut self,
        from: MemberId,
        tag: EpochTag,
        packet: &InputPacket,
    ) -> Result<(), Violation> {
        match (&self.phase, &mut self.session) {
            (Phase::Playing, Some(session)) if session.tag == tag => {
                session.rollback.receive(from, packet)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn hear_of_play(
        &mut self,
        from: MemberId,
        message: PlayMessage,
    ) -> Result<(), Violation> {
        if !self.table_mates().contains(&from) {
            return Err(Violation::NotAllowed);
        }
        // Once stopped, we may have missed what came before, on an older link.
        let is_playing = matches!(self.phase, Phase::Playing);
        let has_all = self.session.as_ref().is_some_and(|session| {
            self.participants
                .get(&from)
                .is_some_and(|it| session.links.contains(&(from, it.link())))
        });
        match message {
            PlayMessage::Hashes(batch) if has_all => {
                self.desync_watch.hear_batch(from, batch, &self.log)
            }
            PlayMessage::Evidence(evidence) if self.session.is_some() => {
                self.desync_watch.hear_evidence(from, evidence, &self.log)
            }
            PlayMessage::Pause(number) if is_playing && has_all => {
                self.pauses.pause(self.now, number, from)
            }
            PlayMessage::Resume { pause, countdown } if is_playing && has_all => {
                self.pauses.resume(self.now, pause, countdown)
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

    pub(super) fn play(
        &mut self,
        source: InputSource,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let mut ticks = 0;
        while self.pacer.take_tick(self.now) {
            ticks += 1;
            if self.may_advance() {
                self.advance(source)?;
            } else {
                self.pacer.observe(0);
            }
        }
        if matches!(self.phase, Phase::Playing) {
            if ticks > 0 {
                self.send_inputs(ticks, links);
            }
            self.watch_for_stalling(links);
        }
        Ok(())
    }

    fn send_inputs(&mut self, ticks: u8, links: &mut Links) {
        let Some(session) = &mut self.session else { return };
        for (member, packet) in session.rollback.packets(ticks) {
            links.send_datagram(member, Some((session.tag, packet)));
        }
    }

    fn may_advance(&self) -> bool {
        matches!(self.phase, Phase::Playing)
            && !self.log.state().has_ended()
            && self.desync_watch.reached_difference(&self.log).is_none()
            && !self.pauses.holds_play(self.now)
    }

    fn advance(&mut self, source: InputSource) -> Result<(), RollbackFault> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let (resigning, seats) = (self.resigning, &self.pledge.epoch().seats);
        let mut source = |seat: u8, state: &State| match seats[usize::from(seat)] {
            _ if resigning.contains(seat) => Input::DEPARTED,
            Sitter::Away { gives_up_at, .. } if state.frame() >= gives_up_at => Input::DEPARTED,
            _ => source(seat, state),
        };
        let Advance { stalled, rollback_frames } =
            session.rollback.advance(&mut source, &mut self.log, &mut self.cues)?;
        session.committed = self.log.frames();
        self.pacer.observe(session.rollback.milliframes_ahead());
        if stalled {
            self.stats.stalled_ticks += 1;
        } else {
            self.moved_at = self.now;
        }
        if rollback_frames > 0 {
            self.stats.rollbacks += 1;
            self.stats.rolled_back_frames += u64::from(rollback_frames);
            self.stats.max_rollback = self.stats.max_rollback.max(rollback_frames);
            self.stats.last_rollback = rollback_frames;
        }
        Ok(())
    }

    pub(super) fn record_departures(&mut self) {
        for seat in self.log.state().departed().iter() {
            if !self.recorded_departures.contains(seat) {
                let reason = match self.pledge.epoch().seats[usize::from(seat)] {
                    Sitter::Person(_) | Sitter::Bot => DepartureReason::Resigned,
                    Sitter::Away { .. } | Sitter::Vacant => DepartureReason::Left,
                };
                self.record_departure(seat, reason);
            }
        }
    }

    pub(super) fn record_departure(&mut self, seat: u8, reason: DepartureReason) {
        self.recorded_departures.insert(seat);
        self.log.writer.departure(Departure { frame: self.log.frames(), seat, reason });
    }

    fn watch_for_stalling(&mut self, links: &mut Links) {
        let Some(session) = &self.session else { return };
        if self.pauses.holds_play(self.now) {
            self.moved_at = self.now;
        }
        let mates = || session.links.iter().map(|&(member, _)| member);
        self.awaited = mates().filter(|&mate| links.silence(mate) >= MISSED_AFTER).collect();
        let waited = self.now.saturating_sub(self.moved_at);
        if waited < MISSED_AFTER {
            return;
        }
        let holding_up = match session.confirmed {
            Some(_) => mates().filter(|mate| self.participants[mate].confirmed.is_none()).collect(),
            None => Vec::from_iter(session.rollback.slowest_peer()),
        };
        let host = self.pledge.epoch().host;
        if waited >= STALL_LIMIT + if self.me == host { Duration::ZERO } else { HOST_HEAD_START } {
            for &member in &holding_up {
                // A host that has slept may start a match with somebody who has gone on without it.
                if links.follows(member, host) {
                    links.part(member, Farewell::Stalling);
                } else {
                    links.drop(member);
                }
            }
        }
        if self.awaited.is_empty() {
            self.awaited = holding_up;
        }
        // The wait may end in a crash, and the replay should have all that was played.
        self.log.flush();
    }
}
