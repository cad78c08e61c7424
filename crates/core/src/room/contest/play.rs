//! Playing one epoch.

use std::time::Duration;

use super::{Contest, Phase};
use crate::netplay::{
    Advance, DesyncWatch, Glance, InputPacket, InputSource, MAX_DELAY_FRAMES, MemberId, Offset,
    Outlook, Rollback, RollbackFault, Violation, delay_for,
};
use crate::replay::DepartureReason;
use crate::room::Farewell;
use crate::room::epoch::{EpochTag, Sitter};
use crate::room::links::{Links, MISSED_AFTER, Serial};
use crate::room::message::{Ending, PlayMessage};
use crate::sim::{Input, Moment, State};

/// For a member that answers pings but holds the match up.
const STALL_LIMIT: Duration = Duration::from_secs(20);
/// The others give the host this much longer, since its verdict keeps them together.
const HOST_HEAD_START: Duration = Duration::from_secs(10);

/// This peer's part in one epoch.
pub(super) struct Play {
    pub(super) rollback: Rollback,
    outlook: Outlook,
    is_stalled: bool,
    /// The input delay that suits our links, once one has been chosen.
    suited_delay: Option<u8>,
    tag: EpochTag,
    /// The link to each other voter. Another link may have lost messages, so it takes another epoch.
    pub(super) links: Vec<(MemberId, Option<Serial>)>,
    /// The length of the log as this epoch left it.
    committed: u32,
    pub(super) confirmed: Option<Ending>,
    /// Those whom it has been waiting for long enough to show it.
    pub(super) awaited: Vec<MemberId>,
}

impl Play {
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
        let lineup = epoch.lineup(self.me, self.header().setup.window_frames);
        self.play = Some(Play {
            rollback: Rollback::new(&lineup, &self.journal.log)?,
            outlook: Outlook::default(),
            is_stalled: false,
            suited_delay: None,
            tag: self.pledge.epoch_id().tag(),
            links: self.table_mates().into_iter().map(|mate| (mate, links.serial(mate))).collect(),
            committed: self.journal.log.frames(),
            confirmed: None,
            awaited: Vec::new(),
        });
        self.desync_watch = DesyncWatch::starting_at(self.journal.log.frames());
        for voter in &epoch.voters {
            self.participants.entry(*voter).and_modify(|participant| participant.confirmed = None);
        }
        if epoch.counts_down {
            self.pauses.count_down(self.clock.now);
        }
        (self.phase, self.has_restarted) = (Phase::Playing, false);
        self.clock.moved_at = self.clock.moved_at.max(self.clock.now);
        Ok(())
    }

    pub(in crate::room) fn hear_inputs(
        &mut self,
        from: MemberId,
        tag: EpochTag,
        packet: &InputPacket,
    ) -> Result<(), Violation> {
        match (&self.phase, &mut self.play) {
            (Phase::Playing, Some(play)) if play.tag == tag => play.rollback.receive(from, packet),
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

    pub(super) fn play(
        &mut self,
        source: InputSource,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let mut ticks = 0;
        while self.pacer.take_tick(self.clock.now) {
            ticks += 1;
            if self.may_advance() {
                self.advance(source)?;
            } else {
                self.pacer.observe(Offset::default());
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

    /// `chosen` is the person's own setting.
    pub(in crate::room) fn choose_delay(&mut self, chosen: Option<u8>, links: &Links) {
        let (Phase::Playing, Some(play)) = (&self.phase, &mut self.play) else { return };
        let game = self.catalogue.find(&self.pledge.start.header.setup.options.game);
        let round_trip = play.links.iter().filter_map(|&(mate, _)| links.ping(mate)).max();
        play.suited_delay = round_trip.map(|it| delay_for(it, play.suited_delay));
        let has_delay = game.is_ok_and(|game| game.delays_input) && !play.links.is_empty();
        let frames = chosen.or(play.suited_delay).filter(|_| has_delay).unwrap_or(0);
        self.stats.delay_frames = frames.min(MAX_DELAY_FRAMES);
        play.rollback.set_delay(self.stats.delay_frames);
    }

    /// Brings [`moment`](Self::moment) up to the last tick, for a picture. `peek` gives what a local
    /// seat would do if a frame were played now, and must take nothing.
    pub fn look_ahead(&mut self, peek: InputSource) {
        let (now, people, is_moving) = (self.clock.now, self.seats_of(self.me), self.may_advance());
        let Some(play) = &mut self.play else { return };
        let fraction = if play.is_stalled { 1.0 } else { self.pacer.fraction(now) };
        let glance = Glance { now, fraction: is_moving.then_some(fraction), people };
        play.outlook.update(glance, peek, &play.rollback, &mut self.journal.log, &mut self.cues);
    }

    /// What to draw.
    pub fn moment(&self) -> Moment<'_> {
        match &self.play {
            Some(play) if !self.journal.log.state().has_ended() => {
                play.outlook.moment(play.newest(), self.journal.log.state())
            }
            _ => Moment::at(self.journal.log.state()),
        }
    }

    fn send_inputs(&mut self, ticks: u8, links: &mut Links) {
        let Some(play) = &mut self.play else { return };
        for (member, mut packet) in play.rollback.packets(ticks) {
            packet.finds_slow = self.stalls.is_slow(member, self.clock.now);
            links.send_datagram(member, Some((play.tag, packet)));
        }
    }

    fn may_advance(&self) -> bool {
        matches!(self.phase, Phase::Playing)
            && !self.journal.log.state().has_ended()
            && self.desync_watch.reached_difference(&self.journal.log).is_none()
            && !self.pauses.holds_play(self.clock.now)
    }

    fn advance(&mut self, source: InputSource) -> Result<(), RollbackFault> {
        let Some(play) = &mut self.play else { return Ok(()) };
        let (resigning, seats) = (self.resigning, &self.pledge.epoch().seats);
        let mut source = |seat: u8, state: &State| match seats[usize::from(seat)] {
            _ if resigning.contains(seat) => Input::DEPARTED,
            Sitter::Away { gives_up_at, .. } if state.frame() >= gives_up_at => Input::DEPARTED,
            _ => source(seat, state),
        };
        let Advance { stalled, rollback_frames } =
            play.rollback.advance(&mut source, &mut self.journal.log, &mut self.cues)?;
        play.committed = self.journal.log.frames();
        self.pacer.observe(play.rollback.offset());
        play.is_stalled = stalled;
        if stalled {
            play.rollback.awaited_peers().for_each(|peer| self.stalls.charge(peer, self.clock.now));
            self.stats.stalled_ticks += 1;
        } else {
            self.clock.note_move();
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
        for seat in self.journal.log.state().departed().iter() {
            if !self.journal.departures().contains(seat) {
                let reason = match self.pledge.epoch().seats[usize::from(seat)] {
                    Sitter::Person(_) | Sitter::Bot => DepartureReason::Resigned,
                    Sitter::Away { .. } | Sitter::Vacant => DepartureReason::Left,
                };
                self.journal.record_departure(seat, reason);
            }
        }
    }

    fn watch_for_stalling(&mut self, links: &mut Links) {
        let Some(play) = &mut self.play else { return };
        if self.pauses.holds_play(self.clock.now) {
            self.clock.note_move();
        }
        let mates = || play.links.iter().map(|&(member, _)| member);
        play.awaited = mates().filter(|&mate| links.silence(mate) >= MISSED_AFTER).collect();
        let waited = self.clock.still_for();
        if waited < MISSED_AFTER {
            return;
        }
        let holding_up = match play.confirmed {
            Some(_) => mates().filter(|mate| self.participants[mate].confirmed.is_none()).collect(),
            None => Vec::from_iter(play.rollback.slowest_peer()),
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
        if play.awaited.is_empty() {
            play.awaited = holding_up;
        }
        // The wait may end in a crash, and the replay should have all that was played.
        self.journal.log.flush();
    }
}
