//! Several people at one member's machine. They sit, leave and come back with that member.

use serde::{Deserialize, Serialize};

use super::roster::numbered_until;
use super::{Format, Holder, Room, Roster};
use crate::catalogue::SeatOptions;
use crate::netplay::MemberId;
use crate::sim::{MAX_SEATS, Name};

/// At one machine, the member included.
pub(crate) const MAX_PEOPLE: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Companion {
    pub(crate) name: Name,
    pub(crate) seat_options: SeatOptions,
}

impl Room {
    /// `None` while there is no link to say.
    pub(super) fn couch_of(&self, member: MemberId) -> Option<&[Companion]> {
        let theirs = || Some(&self.links.get(member)?.introduction.arrival);
        let couch = &(member == self.me).then_some(&self.arrival).or_else(theirs)?.person.couch;
        Some(&couch[..couch.len().min(MAX_PEOPLE - 1)])
    }

    /// For the host, between matches: gives the players' companions what seats there are.
    pub(super) fn seat_couches(&mut self) {
        let Some(mut roster) = self.roster.take_if(|it| self.host.is_some() && !it.in_match())
        else {
            return;
        };
        // A queue and a tournament count members, and would leave companions behind.
        let is_fixed = roster.settings.format == Format::Fixed;
        let must_go = |roster: &Roster, holder: &Holder| {
            matches!(*holder, Holder::Companion { owner, number, .. } if !is_fixed
                || roster.seat_of(owner).is_none()
                || roster.seats.len() > roster.seating.max_seats
                || self.couch_of(owner).is_some_and(|couch| couch.len() < number.into()))
        };
        while let Some(seat) = roster.seats.iter().rposition(|it| must_go(&roster, &it.holder)) {
            roster.vacate(seat);
        }
        for owner in roster.by_seniority().into_iter().filter(|_| is_fixed) {
            for (number, companion) in (1..).zip(self.couch_of(owner).unwrap_or_default()) {
                roster.seat_companion(owner, number, &companion.name);
            }
        }
        self.roster = Some(roster);
    }

    /// For each seat that this machine has in the latest match, the number of its person. The member's is 0.
    pub(crate) fn people_here(&self) -> Vec<usize> {
        let places = self.roster.iter().flat_map(|it| &it.fixture).flat_map(|it| &it.places);
        let numbers = places.filter_map(|place| match place.holder {
            Holder::Member(member) if member == self.me => Some(0),
            Holder::Companion { owner, number, .. } if owner == self.me => Some(number.into()),
            _ => None,
        });
        numbers.collect()
    }

    /// Their own name, in which their records are kept. The room may have put a number after it.
    pub(crate) fn companion_name(&self, number: usize) -> Option<&Name> {
        Some(&self.couch_of(self.me)?.get(number.checked_sub(1)?)?.name)
    }
}

impl Roster {
    fn seat_companion(&mut self, owner: MemberId, number: u8, wanted: &Name) {
        let is_theirs = |holder: &Holder| matches!(*holder, Holder::Companion { owner: of, number: it, .. } if (of, it) == (owner, number));
        let is_free = |name: &Name| {
            let is_taken = |holder: &Holder| matches!(holder, Holder::Companion { name: it, .. } if it == name);
            self.members.iter().all(|member| member.name != *name)
                && self.seats.iter().all(|it| is_theirs(&it.holder) || !is_taken(&it.holder))
        };
        let name = numbered_until(wanted, self.members.len() + MAX_SEATS, is_free);
        let holder = Holder::Companion { owner, number, name };
        match self.seats.iter().position(|place| is_theirs(&place.holder)) {
            Some(seat) => self.seats[seat].holder = holder,
            None if self.has_free_seat() => self.seat(holder),
            None => {}
        }
    }
}
