//! Dropping in. The roster gives a newcomer one of the seats that the host plays, and from then on it
//! takes the host's rows as any guest of a hub does. It has no vote, so nobody stops for it.

use super::Contest;
use super::participants::Participant;
use crate::netplay::MemberId;
use crate::room::links::Links;
use crate::room::{Notice, RoomEvent, Roster};
use crate::sim::{Name, SeatSet, Setup};

pub(super) struct Newcomer {
    pub(super) member: MemberId,
    pub(super) seat: u8,
    pub(super) name: Name,
}

impl Contest {
    pub(in crate::room) fn follow_roster(&mut self, roster: &Roster, links: &mut Links) {
        let Some(record) = roster.last_match().filter(|it| it.id == self.id()) else { return };
        (self.controller, self.people) = (Some(roster.controller()), record.people_at(self.me));
        let is_gone = |it: &mut Newcomer| !record.newcomers.contains(&(it.seat, it.member));
        for Newcomer { member, .. } in Vec::from_iter(self.newcomers.extract_if(.., is_gone)) {
            self.participants.remove(&member);
            self.hub_mut().into_iter().for_each(|hub| hub.unseat(member));
            if member == self.me {
                return self.interrupt(links);
            }
        }
        for &(seat, member) in &record.newcomers {
            let is_known = self.pledge.has_member(member)
                || self.newcomers.iter().any(|it| it.member == member);
            let fits = usize::from(seat) < self.pledge.start.owners.len();
            if let Some(it) = roster.member(member).filter(|_| fits && !is_known) {
                self.seat_newcomer(Newcomer { member, seat, name: it.name.clone() });
                links.tell(RoomEvent::Notice(Notice::DroppedIn { name: it.name.clone(), seat }));
            }
        }
    }

    fn seat_newcomer(&mut self, newcomer: Newcomer) {
        let (Newcomer { member, seat, .. }, frame) = (&newcomer, self.journal.log.frames());
        let seats = SeatSet::from_iter([*seat]);
        if *member != self.me {
            self.participants.insert(*member, Participant::at(seats));
            // Whoever it takes over from has left the room.
            let owner = self.pledge.start.owners[usize::from(*seat)];
            if let Some(hub) = self.hub_mut() {
                owner.into_iter().for_each(|owner| hub.unseat(owner));
                hub.seat(*member, seats, false);
            }
            self.journal.log.rename(frame, *seat, &newcomer.name);
        }
        self.newcomers.push(newcomer);
    }

    /// The setup as it is to be shown, with those who have dropped in.
    pub fn shown_setup(&self) -> Setup {
        // The log lacks those who are here while it is being fetched.
        let here = self.newcomers.iter().map(|it| (it.seat, &it.name));
        self.header().setup.with_newcomers(self.journal.log.newcomers().chain(here))
    }

    /// Whether this member came in mid-match.
    pub fn has_dropped_in(&self) -> bool {
        !self.pledge.has_member(self.me)
    }
}
