//! Takes the feed of a match that this member only watches.

use super::epoch::MatchId;
use super::feed::Chunk;
use super::links::{Links, Serial};
use super::message::{MatchMessage, Message};
use super::{FeedPart, RoomEvent, Roster};
use crate::limiter::Limiter;
use crate::netplay::{MemberId, Violation};

#[derive(Default)]
pub(super) struct Watching {
    stream: Option<Stream>,
    /// A feed that began before we followed its sender.
    missed: Option<MatchId>,
}

struct Stream {
    id: MatchId,
    received: u32,
    is_whole: bool,
    /// The link that it comes over, or on which we have asked for it.
    link: Option<Serial>,
}

impl Watching {
    /// For a feed that has broken off.
    pub(super) fn ask_for_rest(&mut self, roster: &Roster, links: &mut Links) {
        let Some(link) = links.serial(roster.host()) else { return };
        let broken = self.stream.as_mut().filter(|it| !it.is_whole && it.link != Some(link));
        let broken = broken.map(|stream| {
            stream.link = Some(link);
            stream.id
        });
        let missed = self.missed.take_if(|id| roster.last_match().is_some_and(|it| it.id == *id));
        if let Some(id) = missed.or(broken) {
            links.send(roster.host(), &Message::Match(id, MatchMessage::Fetch));
        }
    }

    /// For a chunk that cannot be taken yet.
    pub(super) fn miss(&mut self, id: MatchId, chunk: &Chunk) {
        self.missed = self.missed.or(Some(id).filter(|_| chunk.offset == 0));
    }

    pub(super) fn hear(
        &mut self,
        from: MemberId,
        (id, chunk): (MatchId, Chunk),
        new_matches: &mut Limiter,
        links: &mut Links,
    ) -> Result<(), Violation> {
        let part = match self.stream.as_ref().filter(|stream| stream.id == id) {
            Some(stream) if stream.is_whole => None,
            Some(_) if chunk.offset == 0 => Some(FeedPart::Again),
            Some(stream) if chunk.offset == stream.received => Some(FeedPart::More),
            None if chunk.offset == 0 => Some(FeedPart::First),
            _ => return Ok(()),
        };
        if part.is_some_and(|part| part != FeedPart::More) && !new_matches.allow(links.now()) {
            return Err(Violation::TooFast);
        }
        links.send(from, &Message::Match(id, MatchMessage::Received(chunk.end())));
        if let Some(part) = part {
            let (received, link) = (chunk.end(), links.serial(from));
            self.stream = Some(Stream { id, received, is_whole: chunk.is_last, link });
            links.tell(RoomEvent::Feed { part, bytes: chunk.bytes });
        }
        Ok(())
    }
}
