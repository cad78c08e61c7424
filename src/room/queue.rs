//! More people than seats: who waits, and who makes way after a turn.

use serde::{Deserialize, Serialize};

use super::{Holder, Roster, System};
use crate::netplay::MemberId;
use crate::sim::SeatSet;

/// How the seats change hands. A turn is one match or, in a room that plays them, one series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Format {
    /// People keep their seats, and a full room refuses.
    #[default]
    Fixed,
    Queue {
        rotation: Rotation,
        /// After so many the evening is over.
        turns: Option<u32>,
    },
    Tournament {
        system: System,
        /// It is drawn once so many have come, unless the host draws it first.
        entrants: Option<u8>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub(crate) enum Rotation {
    /// The losers make way
    WinnerStays,
    /// Whoever has sat longest makes way
    Rotate,
}

impl Format {
    pub(crate) fn is_tournament(self) -> bool {
        matches!(self, Self::Tournament { .. })
    }
}

impl Roster {
    pub(crate) const MAX_QUEUE: usize = 32;

    /// Those who wait for a seat, the next first.
    pub(crate) fn queue(&self) -> &[MemberId] {
        &self.queue
    }

    pub(crate) fn is_waiting(&self, member: MemberId) -> bool {
        self.queue.contains(&member)
    }

    /// Whether somebody who finds the seats full may wait for one.
    pub(crate) fn has_room_to_wait(&self) -> bool {
        self.settings.format != Format::Fixed
            && self.tournament.is_none()
            && self.queue.len() < Self::MAX_QUEUE
    }

    /// Whether the tournament has been played out, or the queue has had all its turns.
    pub(crate) fn is_finished(&self) -> bool {
        match (self.settings.format, &self.tournament) {
            (Format::Queue { turns: Some(turns), .. }, _) => self.turns >= turns,
            (_, Some(tournament)) => tournament.bracket.is_finished(),
            _ => false,
        }
    }

    pub(super) fn stop_waiting(&mut self, member: MemberId) {
        self.queue.retain(|&it| it != member);
    }

    /// Those who are away keep their place, and are passed over.
    fn present_queue(&self) -> Vec<MemberId> {
        self.queue.iter().copied().filter(|&id| self.is_present(id)).collect()
    }

    pub(super) fn is_present(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(|member| member.away.is_none())
    }

    /// For the host: draws the consequences of the last turn, and fills the seats.
    pub(super) fn move_on(&mut self) {
        let winners = self.fixture.as_mut().and_then(|fixture| fixture.turn_won_by.take());
        match (self.settings.format, winners) {
            (Format::Queue { rotation, .. }, Some(winners)) => self.rotate(rotation, winners),
            (Format::Tournament { .. }, _) => self.run_tournament(winners),
            _ => {}
        }
        self.fill_seats();
    }

    pub(super) fn fill_seats(&mut self) {
        for id in self.present_queue() {
            if self.tournament.is_none() && self.has_seat_for_peer() {
                self.stop_waiting(id);
                self.seat(Holder::Member(id));
            }
        }
    }

    fn rotate(&mut self, rotation: Rotation, winners: SeatSet) {
        self.turns = self.turns.saturating_add(1);
        let places = self.fixture.as_ref().map_or(&[][..], |fixture| &fixture.places);
        let seat_in_turn = |id| places.iter().position(|it| it.holder == Holder::Member(id));
        let mut played = Vec::from_iter(self.by_seniority().into_iter().filter_map(|id| {
            Some((
                id,
                rotation == Rotation::WinnerStays && winners.contains(seat_in_turn(id)? as u8),
            ))
        }));
        // Where everybody at the table has won together, nobody has earned the seat.
        if played.iter().all(|&(_, stays)| stays) && played.len() > 1 {
            played.iter_mut().for_each(|(_, stays)| *stays = false);
        }
        let free = usize::from(self.settings.max_players).saturating_sub(self.players().count());
        let for_free_seats = if self.has_seat_for_peer() { free } else { 0 };
        let next = self.present_queue().into_iter().skip(for_free_seats);
        for ((leaving, _), next) in played.into_iter().filter(|(_, stays)| !stays).zip(next) {
            self.hand_over(leaving, next);
        }
    }

    /// `next` takes the very seat, and so the team. `leaving` goes to the end of the queue.
    pub(super) fn hand_over(&mut self, leaving: MemberId, next: MemberId) {
        let Some(seat) = self.seat_of(leaving) else { return };
        let team = self.seats[seat].team;
        self.seats[seat] = self.new_place(Holder::Member(next));
        self.seats[seat].team = team;
        self.stop_waiting(next);
        self.queue.push(leaving);
        self.host_wants_rematch &= leaving != self.host;
    }
}
