//! What a player can do to a match besides playing it.

use super::Contest;
use crate::netplay::Injection;
use crate::room::links::Links;
use crate::room::message::PlayMessage;
use crate::room::pause::PAUSES_PER_PLAYER;
use crate::room::{PauseStatus, Refusal};

impl Contest {
    /// In a crowd, one player cannot hold up all the others.
    pub fn may_pause(&self) -> bool {
        !self.takes_rows(self.me) || self.is_hub() && self.controller == Some(self.me)
    }

    pub(in crate::room) fn pause(&mut self, links: &mut Links) -> Result<(), Refusal> {
        self.clock.set(links.now());
        if self.is_stopped() {
            return Err(Refusal::Waiting);
        }
        if !self.may_pause() {
            return Err(Refusal::NoRightToPause);
        }
        if matches!(self.pause_status(), Some(PauseStatus::Paused { .. })) {
            return Ok(());
        }
        if self.pledge.pauses_used == PAUSES_PER_PLAYER {
            return Err(Refusal::NoPausesLeft);
        }
        let number = self.pauses.latest() + 1;
        // Whoever takes rows hears of its own pause from the host.
        if !self.takes_rows(self.me) {
            self.pauses
                .pause(self.clock.now, number, self.me)
                .map_err(|_| Refusal::NoPausesLeft)?;
        }
        if !self.participants.is_empty() {
            (self.pledge.pauses_used, self.is_unsaved) = (self.pledge.pauses_used + 1, true);
        }
        self.tell_table(PlayMessage::Pause(number), links);
        self.journal.log.flush();
        Ok(())
    }

    pub(in crate::room) fn resume(&mut self, links: &mut Links) -> Result<(), Refusal> {
        self.end_pause(true, links);
        self.may_pause().then_some(()).ok_or(Refusal::NoRightToPause)
    }

    fn end_pause(&mut self, countdown: bool, links: &mut Links) {
        self.clock.set(links.now());
        let pause = self.pauses.latest();
        if self.pause_status().is_some()
            && self.may_pause()
            && self.pauses.resume(self.clock.now, pause, countdown).is_ok()
        {
            self.tell_table(PlayMessage::Resume { pause, countdown }, links);
        }
    }

    /// Our seats leave through their inputs, so the others need no other message.
    /// While the match is stopped, this only ends our wait.
    pub(in crate::room) fn resign(&mut self, links: &mut Links) {
        if self.is_stopped() {
            return self.interrupt(links);
        }
        let own = self.seats_of(self.me);
        let present = (0..self.pledge.start.owners.len() as u8)
            .filter(|&seat| !self.journal.log.state().departed().contains(seat));
        let (leaving, staying): (Vec<_>, Vec<_>) = present.partition(|&seat| own.contains(seat));
        // With nobody else at the table, the bots have no reason to play on.
        let ends_for_all = self.participants.keys().all(|&participant| !self.awaits(participant))
            && self.newcomers.is_empty()
            && staying.len() > 1;
        self.resigning =
            leaving.into_iter().chain(staying.iter().copied().filter(|_| ends_for_all)).collect();
        self.end_pause(staying.len() > 1 && !ends_for_all, links);
    }

    pub fn inject(&mut self, injection: Injection) {
        self.journal.log.injection = Some(injection);
    }

    pub fn inject_desync_at(&mut self, frame: u32) {
        self.inject(Injection::harmless(frame, self.state()));
    }

    pub fn inject_desync_now(&mut self) {
        self.inject_desync_at(self.state().frame() + 1);
    }
}
