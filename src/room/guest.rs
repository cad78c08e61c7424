//! A guest's side of a room: follows the host's roster, links to the other players, takes the feed.

use std::collections::BTreeMap;

use super::epoch::MatchId;
use super::feed::Chunk;
use super::links::{Links, Serial};
use super::message::{MatchMessage, Message};
use super::roster::Listener;
use super::{FeedPart, Notice, Room, RoomEvent, Roster};
use crate::netplay::{MemberId, Nonsense};

/// The match being fed to us.
struct Watching {
    id: MatchId,
    received: u32,
    is_whole: bool,
    /// The link that it comes over, or on which we have asked for it.
    link: Option<Serial>,
}

#[derive(Default)]
pub(super) struct Guest {
    /// The latest roster from each member who says that it hosts, besides our host.
    pub(super) offers: BTreeMap<MemberId, Roster>,
    reported: Option<(Serial, Vec<MemberId>, Option<Listener>)>,
    watching: Option<Watching>,
    /// A feed that began before we followed its sender.
    missed: Option<MatchId>,
}

impl Room {
    pub(super) fn hear_roster(&mut self, from: MemberId, new: Roster) -> Result<(), Nonsense> {
        new.check(self.me, self.catalogue)?;
        match &self.roster {
            // Any member may tell somebody who has restarted where things stand.
            None => self.adopt(new),
            Some(old) if old.room != new.room || new.host != from => {}
            Some(old) if old.host == from => self.adopt(new),
            Some(_) => drop(self.guest.offers.insert(from, new)),
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, mut new: Roster) {
        if let Some((id, winners)) = self.last_result {
            new.end_match(id, winners);
        }
        let old = self.roster.take();
        let was_seated = old.as_ref().is_some_and(|old| old.seat_of(self.me).is_some());
        for member in new.members.iter().filter(|member| member.id != self.me) {
            if old.as_ref().is_some_and(|old| old.member(member.id).is_none()) {
                self.links.tell(RoomEvent::Notice(Notice::Joined(member.name.clone())));
            }
            let plays_with_us = [member.id, self.me].iter().all(|&id| new.seat_of(id).is_some());
            if let Some(peer) = member.peer.filter(|_| plays_with_us || member.id == new.host) {
                self.links.expect(member.id, peer);
                // Whoever sits down calls those who sat before.
                if !was_seated && !self.links.has(member.id) && member.away.is_none() {
                    self.links.call(peer);
                }
            }
        }
        match &old {
            None => {
                self.is_unsaved = true;
                self.entered_during = new.match_id().filter(|_| new.in_match());
            }
            Some(old) if old.host != new.host => self.tell_of_host(&new),
            Some(_) => {}
        }
        self.guest.offers.remove(&new.host);
        self.succession.departed.retain(|&id| new.member(id).is_some());
        (self.roster, self.host) = (Some(new), None);
    }

    /// Tells the host of our links, and asks for a feed that has broken off.
    pub(super) fn report_to_host(&mut self) {
        let Some(roster) = &self.roster else { return };
        let Some(link) = self.links.serial(roster.host) else { return };
        let players = roster.players().map(|member| member.id);
        let linked: Vec<_> =
            players.filter(|&id| id != roster.host && self.links.answers(id)).collect();
        let report = Some((link, linked.clone(), self.listener.clone()));
        if self.guest.reported != report {
            self.guest.reported = report;
            self.links.send(roster.host, &Message::Mesh(linked));
            if let Some(listener) = &self.listener {
                self.links.send(roster.host, &Message::Listening(listener.clone()));
            }
        }
        let broken =
            self.guest.watching.as_mut().filter(|it| !it.is_whole && it.link != Some(link));
        let broken = broken.map(|watching| {
            watching.link = Some(link);
            watching.id
        });
        if let Some(id) = self.guest.missed.take_if(|id| roster.match_id() == Some(*id)).or(broken)
        {
            self.links.send(roster.host, &Message::Match(id, MatchMessage::Fetch));
        }
    }

    pub(super) fn hear_feed(
        &mut self,
        from: MemberId,
        id: MatchId,
        chunk: Chunk,
    ) -> Result<(), Nonsense> {
        let is_from_host = self.roster.as_ref().is_some_and(|roster| roster.host == from);
        let watching = self.guest.watching.as_ref().filter(|watching| watching.id == id);
        let part = match watching {
            _ if !is_from_host || self.is_in_live_match() => {
                self.guest.missed = self.guest.missed.or(Some(id).filter(|_| chunk.offset == 0));
                return Ok(());
            }
            Some(watching) if watching.is_whole => None,
            Some(_) if chunk.offset == 0 => Some(FeedPart::Again),
            Some(watching) if chunk.offset == watching.received => Some(FeedPart::More),
            None if chunk.offset == 0 => Some(FeedPart::First),
            _ => return Ok(()),
        };
        if part.is_some_and(|part| part != FeedPart::More)
            && !self.new_matches.allow(self.links.now())
        {
            return Err(Nonsense::TooFast);
        }
        acknowledge(from, id, &chunk, &mut self.links);
        if let Some(part) = part {
            let link = self.links.serial(from);
            self.guest.watching =
                Some(Watching { id, received: chunk.end(), is_whole: chunk.is_last, link });
            self.links.tell(RoomEvent::Feed { part, bytes: chunk.bytes });
        }
        Ok(())
    }
}

fn acknowledge(to: MemberId, id: MatchId, chunk: &Chunk, links: &mut Links) {
    links.send(to, &Message::Match(id, MatchMessage::Received(chunk.end())));
}
