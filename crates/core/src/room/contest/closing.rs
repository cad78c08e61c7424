//! How a hub agrees on its ending. A winner who has not seen it may have left a moment before and
//! recorded a loss, so the host names those, and the deputies confirm the ending with that list.

use super::{Contest, Phase};
use crate::replay::PlayedBy;
use crate::room::links::{AWAY_AFTER, Links};
use crate::room::message::{Ending, MatchMessage, PlayMessage};
use crate::sim::SeatSet;

impl Contest {
    /// The log has ended.
    pub(super) fn close_hub(&mut self, links: &mut Links) {
        let (state, host) = (self.journal.log.state().clone(), self.pledge.epoch().host);
        self.has_reached_end = true;
        if let Some(ending) = self.standing_ending().filter(|it| it.is_of(&state)) {
            return self.conclude_on(ending, links);
        }
        let own = Ending::of(&state);
        let (Phase::Playing, Some(play)) = (&self.phase, &mut self.play) else { return };
        if host != self.me && play.reached.replace(own) != Some(own) {
            let message = MatchMessage::During(self.pledge.epoch_id(), PlayMessage::Reached(own));
            self.send(host, message, links);
        }
        let closing = match self.participants.get(&host) {
            Some(host) => host.confirmed.filter(|it| it.is_of(&state) && self.confirms()),
            None if self.desync_watch.judged() < own.frames => None,
            None => self.closing.filter(|it| it.is_of(&state)).or_else(|| {
                let absent = self.unheard_winners(own);
                let is_due = absent.is_empty() || self.clock.still_for() >= AWAY_AFTER;
                is_due.then_some(Ending { absent, ..own })
            }),
        };
        let (Some(closing), Some(play)) = (closing, &mut self.play) else { return };
        // A later host must name the same, since this may stand already.
        self.closing = Some(closing);
        if play.confirmed.replace(closing) != Some(closing) {
            self.tell_table(PlayMessage::Confirm(closing), links);
        }
        let has_confirmed = |deputy| self.participants[deputy].confirmed == Some(closing);
        if host == self.me && self.table_mates().iter().all(has_confirmed) {
            self.conclude_on(closing, links);
        }
    }

    fn unheard_winners(&self, ending: Ending) -> SeatSet {
        let winners = self.journal.log.state().verdict().map_or(SeatSet::EMPTY, |it| it.winners);
        let is_unheard = |&seat: &u8| {
            let owner = self.pledge.start.owners[usize::from(seat)];
            let guest = owner.and_then(|it| self.participants.get(&it));
            self.journal.log.player_of(seat) == PlayedBy::Person
                && guest.is_some_and(|it| it.reached != Some(ending))
        };
        winners.iter().filter(is_unheard).collect()
    }

    fn conclude_on(&mut self, ending: Ending, links: &mut Links) {
        let log = &mut self.journal.log;
        log.take_back(ending.frames);
        for seat in
            ending.absent.iter().take_while(|&it| usize::from(it) < self.pledge.start.owners.len())
        {
            log.hand_over(ending.frames, seat, PlayedBy::StandIn);
        }
        let vacant = self.seats_played_by(PlayedBy::Nobody);
        if let Some(verdict) = self.journal.log.state().verdict_without(vacant) {
            self.conclude(verdict, Some(ending), None, links);
        }
    }
}
