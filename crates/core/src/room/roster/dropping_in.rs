//! Which seat somebody gets who comes in mid-match.

use super::*;
use crate::sim::SeatSet;

impl Roster {
    /// For the match that begins: the bots' seats, and in a co-operative game those that people leave.
    pub(super) fn open_seats(&self, catalogue: &Catalogue) -> SeatSet {
        let (options, owners) = (&self.settings.options, self.table().owners());
        let Ok(game) = catalogue.find(&options.game) else { return SeatSet::EMPTY };
        let is_allowed = game.mode(&options.mode).is_some_and(|mode| mode.takes_newcomers)
            && self.format == Format::Fixed;
        let is_shared = !game.has_winner(options, owners.len());
        let seats = (0..).zip(owners).filter(|(_, owner)| is_shared || owner.is_none());
        seats.filter(|_| is_allowed).map(|(seat, _)| seat).collect()
    }

    fn free_seat_in_match(&self) -> Option<u8> {
        let record = self.table().live()?;
        record.open_seats.iter().find(|&seat| {
            let holder = record.seats.get(usize::from(seat)).map(|it| it.player.member());
            holder.is_some_and(|member| member.is_none_or(|id| self.member(id).is_none()))
                && record.newcomers.iter().all(|it| it.0 != seat)
        })
    }

    /// Whether a newcomer would play at once, though the table is full.
    pub(super) fn has_seat_in_match(&self) -> bool {
        self.free_seat_in_match().is_some()
            && self.seats_for_more_peers() > 0
            && self.last_bot().is_some()
    }

    fn last_bot(&self) -> Option<usize> {
        self.table().seats().iter().rposition(|it| matches!(it.holder, Holder::Bot { .. }))
    }

    pub(super) fn seat_newcomers(&mut self) {
        if self.table().live().is_none_or(|it| it.open_seats.is_empty()) {
            return;
        }
        let seated = self.table().by_seniority();
        self.tables[0]
            .last
            .iter_mut()
            .for_each(|it| it.newcomers.retain(|it| seated.contains(&it.1)));
        for id in seated.into_iter().chain(self.present_queue()) {
            let plays = |it: &MatchRecord| it.seat_of(id).is_some() || it.has_newcomer(id);
            let Some(seat) = self.free_seat_in_match() else { return };
            if self.last_match().is_some_and(plays) {
                continue;
            }
            if self.seat_of(id).is_none() {
                // The bot makes way for the next match too.
                let Some(place) = self.last_bot().filter(|_| self.has_seat_in_match()) else {
                    return;
                };
                self.queue.retain(|&it| it != id);
                self.tables[0].hand_over(place, Holder::Member(id));
            }
            self.tables[0].last.iter_mut().for_each(|it| it.newcomers.push((seat, id)));
        }
    }
}
