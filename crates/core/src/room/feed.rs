//! A match's log as replay bytes, streamed to spectators and to players who come back. All read one
//! buffer, so a reader costs a cursor, and a frozen one is sent nothing more.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::epoch::MatchId;
use super::links::{Links, Serial};
use super::message::{MatchMessage, Message};
use crate::netplay::MemberId;

/// More than any header, which must come whole.
const CHUNK_BYTES: usize = crate::replay::MAX_HEADER_BYTES + 1024;
/// The most that is ever on its way to one reader.
pub(super) const WINDOW_BYTES: usize = 2 * CHUNK_BYTES;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Chunk {
    /// At 0 the stream starts again.
    pub(super) offset: u32,
    pub(super) bytes: Vec<u8>,
    /// The sender has no more for now.
    pub(super) is_latest: bool,
    /// The match is over, and no more will come.
    pub(super) is_last: bool,
}

impl Chunk {
    pub(super) fn end(&self) -> u32 {
        self.offset.saturating_add(self.bytes.len() as u32)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    /// Held back by the spectators' delay.
    Spectator,
    Player,
}

struct Cursor {
    reader: Reader,
    link: Serial,
    sent: usize,
    acknowledged: usize,
}

#[derive(Default)]
pub(super) struct Feed {
    bytes: Vec<u8>,
    /// How much a spectator may be sent, and when the lengths beyond that were reached.
    released: usize,
    held_back: VecDeque<(Duration, usize)>,
    /// How much no later epoch can take back, and the frames that the lengths beyond that hold.
    settled: usize,
    unsettled: VecDeque<(u32, usize)>,
    /// How often it has started again.
    edition: u32,
    finished: bool,
    cursors: BTreeMap<MemberId, Cursor>,
}

impl Feed {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The first bytes are the header, which is never held back. `frames` is the log's length.
    pub(super) fn extend(&mut self, now: Duration, frames: u32, bytes: &[u8]) {
        self.bytes.extend(bytes);
        if self.released == 0 {
            self.released = self.bytes.len();
        } else {
            self.held_back.push_back((now, self.bytes.len()));
        }
        self.unsettled.push_back((frames, self.bytes.len()));
    }

    /// Every voter has this many frames.
    pub(super) fn settle(&mut self, agreed: u32) {
        while let Some((_, length)) = self.unsettled.pop_front_if(|it| it.0 <= agreed) {
            self.settled = length;
        }
    }

    /// The edition, and what of it a broadcast may carry.
    pub(super) fn publishable(&self) -> (u32, &[u8]) {
        (self.edition, &self.bytes[..self.released.min(self.settled)])
    }

    /// Starts again with no bytes and the same readers.
    pub(super) fn clear(&mut self) {
        let mut cursors = std::mem::take(&mut self.cursors);
        cursors.values_mut().for_each(|cursor| (cursor.sent, cursor.acknowledged) = (0, 0));
        *self = Self { cursors, edition: self.edition.wrapping_add(1), ..Self::default() };
    }

    /// The delay keeps spectators from coaching, so it ends with the match.
    pub(super) fn finish(&mut self) {
        self.finished = true;
        self.held_back.clear();
        self.settle(u32::MAX);
        self.released = self.bytes.len();
    }

    pub(super) fn reader(&self, member: MemberId) -> Option<Reader> {
        self.cursors.get(&member).map(|cursor| cursor.reader)
    }

    /// Sends `member` all of it from the start.
    pub(super) fn enrol(&mut self, member: MemberId, reader: Reader, links: &Links) {
        let cursor = |link| (member, Cursor { reader, link, sent: 0, acknowledged: 0 });
        self.cursors.extend(links.serial(member).map(cursor));
    }

    pub(super) fn dismiss(&mut self, is_done: impl Fn(MemberId, Reader) -> bool) {
        self.cursors.retain(|&member, cursor| !is_done(member, cursor.reader));
    }

    pub(super) fn send(&mut self, id: MatchId, delay: Duration, links: &mut Links) {
        while let Some((_, length)) =
            self.held_back.pop_front_if(|&mut (at, _)| at + delay <= links.now())
        {
            self.released = length;
        }
        self.cursors.retain(|&member, cursor| links.serial(member) == Some(cursor.link));
        for (&member, cursor) in &mut self.cursors {
            let end =
                if cursor.reader == Reader::Player { self.bytes.len() } else { self.released };
            let limit = end.min(cursor.acknowledged + WINDOW_BYTES);
            for bytes in self.bytes[cursor.sent..limit].chunks(CHUNK_BYTES) {
                let offset = cursor.sent as u32;
                cursor.sent += bytes.len();
                let is_latest = cursor.sent == end;
                let is_last = is_latest && self.finished;
                let chunk = Chunk { offset, bytes: bytes.to_vec(), is_latest, is_last };
                links.send(member, &Message::Match(id, MatchMessage::Log(chunk)));
            }
        }
    }

    /// A count beyond what was sent is of a stream that has since started again.
    pub(super) fn acknowledge(&mut self, from: MemberId, received: u32) {
        if let Some(cursor) = self.cursors.get_mut(&from).filter(|it| received as usize <= it.sent)
        {
            cursor.acknowledged = cursor.acknowledged.max(received as usize);
        }
    }

    pub(super) fn is_delivered(&self) -> bool {
        self.cursors.values().all(|cursor| cursor.acknowledged == self.bytes.len())
    }
}
