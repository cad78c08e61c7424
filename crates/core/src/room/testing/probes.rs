//! What the fault simulator needs to see inside a room and a match.

use crate::room::epoch::Sitter;
use crate::room::identity::hash;
use crate::room::message::{Allegiance, Message};
use crate::room::{Contest, Edit, Room};

impl Contest {
    pub fn match_hash(&self) -> u128 {
        hash(&self.id())
    }

    pub fn epoch_hash(&self) -> u128 {
        hash(&self.pledge().epoch_id())
    }

    /// The present epoch and its ancestors, once this peer has committed a frame in it.
    pub fn lineage_if_played(&self) -> Option<Vec<u128>> {
        let pledge = self.pledge();
        let ancestors =
            pledge.ancestry().filter(|epoch| epoch.number > 0).map(|epoch| hash(&epoch.parent));
        // A hub's host may go on alone for a while, with rows that never become final.
        let frames =
            if self.is_hub() { self.final_state().frame() } else { self.confirmed_frames() };
        let has_played = !self.is_stopped() && frames > pledge.epoch().first_frame;
        has_played.then(|| [self.epoch_hash()].into_iter().chain(ancestors).collect())
    }

    /// Whether the present epoch has gained a voter, or was counted in after a stop that cost none.
    pub fn is_return(&self) -> bool {
        let epoch = self.pledge().epoch();
        self.pledge().find(epoch.parent).is_some_and(|parent| {
            epoch.voters.iter().any(|voter| !parent.voters.contains(voter))
                || epoch.voters == parent.voters && epoch.counts_down
        })
    }

    pub fn is_seamless(&self) -> bool {
        self.pledge().epoch().is_seamless
    }

    pub fn voters(&self) -> &[crate::netplay::MemberId] {
        &self.pledge().epoch().voters
    }

    pub fn describe(&self) -> String {
        let epoch = self.pledge().epoch();
        let sitter = |sitter: &Sitter| match sitter {
            Sitter::Person(member) if *member == epoch.host => 'H',
            Sitter::Person(_) => 'P',
            Sitter::Bot => 'b',
            Sitter::Away { .. } => 'a',
            Sitter::Vacant => '-',
        };
        let place = |it| self.pledge().members().iter().position(|member| member == it).unwrap();
        let seats: String = match self.is_hub() {
            true => format!("of {:?}", Vec::from_iter(epoch.voters.iter().map(place))),
            false => epoch.seats.iter().map(sitter).collect(),
        };
        let phase = if self.is_stopped() { "stopped" } else { "playing" };
        format!("{phase} in epoch {} {seats} at frame {}", epoch.number, self.confirmed_frames())
    }
}

impl Room {
    /// All that a changed client could try: asks for a seat, and then claims to be the host.
    pub fn grab_at_a_seat(&mut self) {
        let honest = self.roster().unwrap();
        let (host, roster) = (honest.host(), honest.usurped_by(self.me(), self.local.catalogue));
        let claim = Allegiance {
            room: roster.room(),
            rank: roster.rank(),
            is_hosting: true,
            is_settled: true,
        };
        for message in [
            Message::Request(Edit::Sit(true)),
            Message::Request(Edit::TakeSeat(3)),
            Message::Allegiance(claim),
            Message::Roster(Box::new(roster)),
        ] {
            self.local.links.send(host, &message);
        }
    }
}

impl crate::room::Room {
    /// Its roster, and how each link introduced itself.
    pub fn all_it_was_told(&self) -> String {
        let links = &self.local.links;
        let introductions =
            links.members().into_iter().map(|id| &links.get(id).unwrap().introduction);
        format!("{:?} {:?}", self.roster(), Vec::from_iter(introductions))
    }
}
