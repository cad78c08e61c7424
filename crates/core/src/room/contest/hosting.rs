//! The host's part towards those who take its rows: everybody in a hub, and a newcomer in any match.

use std::collections::BTreeMap;
use std::time::Duration;

use super::play::Post;
use super::{Contest, Phase};
use crate::netplay::{Channel, GuestPacket, HashBatch, Hub, MemberId, Violation};
use crate::replay::PlayedBy;
use crate::room::epoch::Sitter;
use crate::room::feed::Reader;
use crate::room::links::Links;
use crate::room::message::{MatchMessage, Message, Packet, PlayMessage};
use crate::room::{Notice, RoomEvent};
use crate::sim::{FRAMES_PER_SECOND, Input};

/// A guest this close to the final rows needs no more of the feed.
const FED_FRAMES: u32 = 2 * FRAMES_PER_SECOND;
/// With no new frame for this long, checksums go out before they make a batch.
pub(super) const LULL: Duration = Duration::from_millis(200);

pub(super) struct Hosting {
    pub(super) hub: Hub,
    /// How many frames the guests have been told are final.
    announced: u32,
    has_warned: bool,
}

impl Contest {
    /// Whether `member` takes the host's rows, instead of trading inputs with the other players.
    pub(super) fn takes_rows(&self, member: MemberId) -> bool {
        member != self.pledge.epoch().host && (self.is_hub() || !self.pledge.has_member(member))
    }

    /// Whether our log is a host's rows, be they our own.
    pub(super) fn logs_rows(&self) -> bool {
        self.is_hub() || self.has_dropped_in()
    }

    pub(super) fn begin_hosting(&self) -> Hosting {
        let mut hub = Hub::new(&self.journal.log);
        for (&member, it) in self.participants.iter().filter(|it| self.takes_rows(*it.0)) {
            let is_there = |seat| self.journal.log.player_of(seat) == PlayedBy::Person;
            let is_expected =
                self.is_hub() && !it.away_time.is_running() && it.seats.iter().all(is_there);
            hub.seat(member, it.seats, is_expected);
        }
        Hosting { hub, announced: self.journal.log.settled().frame(), has_warned: false }
    }

    pub(super) fn hub(&self) -> Option<&Hub> {
        match &self.play.as_ref()?.post {
            Post::Host(hosting) => Some(&hosting.hub),
            Post::Peer | Post::Guest(_) => None,
        }
    }

    pub(super) fn hub_mut(&mut self) -> Option<&mut Hub> {
        Some(&mut self.play.as_mut()?.post.hosting()?.hub)
    }

    pub(super) fn hear_guest(
        &mut self,
        from: MemberId,
        packet: GuestPacket,
    ) -> Result<(), Violation> {
        if packet.has.saturating_add(FED_FRAMES) >= self.journal.log.settled().frame()
            && self.journal.feed.reader(from) == Some(Reader::Player)
            && self.takes_rows(from)
        {
            self.journal.feed.dismiss(|member, _| member == from);
        }
        let now = self.clock.now;
        self.hub_mut().map_or(Ok(()), |hub| hub.receive(from, packet, now))
    }

    /// The inputs of the guests' seats in the frame that is about to be asked for. Bots play the rest.
    pub(super) fn close_frame(&mut self) -> BTreeMap<u8, Input> {
        let frame = self.play.as_ref().and_then(|it| it.rollback.next_asked_frame());
        let Some((frame, hub)) = frame.zip(self.hub_mut()).filter(|it| it.1.is_open(it.0)) else {
            return BTreeMap::new();
        };
        let mut inputs = BTreeMap::new();
        for (member, seat, input) in hub.close(frame) {
            let input = input.filter(|_| !self.is_out(member));
            let (player, input) = match self.pledge.epoch().seats[usize::from(seat)] {
                _ if input.is_some() => (PlayedBy::Person, input),
                Sitter::Person(owner) if self.is_hub() => self.in_place_of(owner),
                Sitter::Away { .. } | Sitter::Person(_) => (PlayedBy::StandIn, None),
                Sitter::Bot | Sitter::Vacant => (PlayedBy::Bot, None),
            };
            if self.is_hub() && !self.journal.log.state().departed().contains(seat) {
                self.journal.log.hand_over(frame, seat, player);
            }
            inputs.extend(input.map(|input| (seat, input)));
        }
        inputs
    }

    fn in_place_of(&self, absent: MemberId) -> (PlayedBy, Option<Input>) {
        if !self.pledge.has_winner {
            (PlayedBy::StandIn, None)
        } else if self.pledge.has_said_goodbye(absent) {
            (PlayedBy::Nobody, Some(Input::DEPARTED))
        } else {
            let gives_up = self.expected_by(absent) <= self.clock.now;
            (PlayedBy::StandIn, gives_up.then_some(Input::DEPARTED))
        }
    }

    pub(super) fn send_rows(&mut self, ticks: u8, links: &mut Links) {
        let (Some(play), log) = (&mut self.play, &self.journal.log) else { return };
        let (tag, Some(hosting)) = (play.tag, play.post.hosting()) else { return };
        for (member, channel, packet) in hosting.hub.packets(log, ticks, self.clock.now) {
            match channel {
                _ if self.participants.get(&member).is_none_or(|it| it.over.is_some()) => {}
                Channel::Unreliable => {
                    links.send_datagram(member, Some((tag, Packet::Rows(packet))))
                }
                Channel::Reliable if links.answers(member) => links
                    .send(member, &Message::Match(self.pledge.id, MatchMessage::Rows(tag, packet))),
                Channel::Reliable => {}
            }
        }
        if hosting.hub.is_overloaded() && !std::mem::replace(&mut hosting.has_warned, true) {
            links.tell(RoomEvent::Notice(Notice::Overloaded));
        }
    }

    /// Guests compare their states with final ones alone.
    pub(super) fn announce_final(&mut self, agreed: u32, links: &mut Links) {
        let is_urgent = self.clock.still_for() >= LULL || !self.is_live();
        let Some(hosting) = self.play.as_mut().and_then(|it| it.post.hosting()) else { return };
        let batch = HashBatch::take(&mut hosting.announced, agreed, &self.journal.log, is_urgent);
        batch.into_iter().for_each(|it| self.tell_guests(PlayMessage::Hashes(it), links));
    }

    pub(super) fn tell_guests(&self, message: PlayMessage, links: &mut Links) {
        let is_there = |&member: &MemberId| {
            self.takes_rows(member) && !self.is_out(member) && links.answers(member)
        };
        let guests = Vec::from_iter(self.participants.keys().copied().filter(is_there));
        let message = MatchMessage::During(self.pledge.epoch_id(), message);
        links.send_to_all(guests, &Message::Match(self.pledge.id, message));
    }

    /// No more datagrams follow the end, so what they may have lost goes reliably.
    pub(super) fn send_last_rows(&mut self, links: &mut Links) {
        let (Some(play), Phase::Over { ending: Some(_), .. }) = (&mut self.play, &self.phase)
        else {
            return;
        };
        let (tag, Some(hosting)) = (play.tag, play.post.hosting()) else { return };
        for &member in self.participants.keys() {
            if let Some(rest) = hosting.hub.rest(member, &self.journal.log) {
                links.send(member, &Message::Match(self.pledge.id, MatchMessage::Rows(tag, rest)));
            }
        }
        self.announce_final(self.journal.log.frames(), links);
    }
}
