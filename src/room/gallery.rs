//! Those who came by a watch link. They meet the host under a code of their own and never learn
//! the room's, so no client, however changed, gets from there to a seat.

use std::time::Duration;

use super::Room;
use super::message::{MatchMessage, Message};
use crate::netplay::PeerId;

impl Message {
    /// Anything else from the gallery is ignored.
    pub(super) fn is_for_watching(&self) -> bool {
        matches!(
            self,
            Self::Goodbye(_)
                | Self::Allegiance(_)
                | Self::Chat(_)
                | Self::Update(_)
                | Self::Match(_, MatchMessage::Fetch | MatchMessage::Received(_))
        )
    }
}

impl Room {
    /// Which of the host's two networks a peer is on.
    pub(crate) fn is_in_gallery(&self, peer: PeerId) -> bool {
        self.links.gallery.contains(&peer)
    }

    pub(crate) fn linked_in_gallery(&mut self, now: Duration, peer: PeerId, us: PeerId) {
        self.linked(now, peer, us);
        self.links.gallery.insert(peer);
    }

    /// A watcher who has lost its host is called. Unlike `heard`, this is no evidence about a player.
    pub(crate) fn heard_in_gallery(&mut self, now: Duration, peer: PeerId, note: Option<&[u8]>) {
        self.links.set_time(now);
        if self.author_of(note).is_some_and(|id| self.is_quiet(id)) {
            self.links.gallery.insert(peer);
            self.links.call(peer);
        }
    }

    /// When this peer no longer hosts.
    pub(crate) fn empty_gallery(&mut self, now: Duration) {
        self.links.gallery.clone().into_iter().for_each(|peer| self.unlinked(now, peer));
    }
}

#[cfg(test)]
impl Room {
    /// All that a changed client could try: asks for a seat, and then claims to be the host.
    pub(crate) fn grab_at_a_seat(&mut self) {
        let mut roster = self.roster.clone().unwrap();
        let host = std::mem::replace(&mut roster.host, self.me);
        roster.matches += 9;
        roster.seat(super::Holder::Member(self.me));
        let (room, rank) = (roster.room, roster.rank());
        let claim = super::message::Allegiance { room, rank, is_hosting: true, is_settled: true };
        for message in [
            Message::WantSeat(true),
            Message::TakeSeat(3),
            Message::Allegiance(claim),
            Message::Roster(Box::new(roster)),
        ] {
            self.links.send(host, &message);
        }
    }
}
