//! The broadcasts that a server holds. Nothing in them is read, and nothing is kept on disk.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::Range;
use std::time::Duration;

use tandem_core::limiter::Limiter;
use tandem_core::netplay::BroadcastId;
use tandem_core::sim::MAX_SEATS;
use tokio::time::Instant;

use super::denial::Denial;
use super::limits::{BURST, Limits, PerAddress, Permit};
use crate::transport::live::{Index, MAX_FRAGMENT_BYTES, Part, Take, Upload};

/// Only once a publisher has been silent this long may another holder of the key take over.
const LEASE: Duration = Duration::from_secs(3);
/// Enough for a slow viewer to see a match out while the next ones begin.
const MAX_TAKES: usize = 4;
const MAX_PER_ADDRESS: u32 = 8;
const UPLOADS_PER_SECOND: u32 = 25;
/// What a fragment counts for beyond its bytes.
const FRAGMENT_OVERHEAD: usize = 8;

struct Reel {
    name: u64,
    take: Take,
    bytes: Vec<u8>,
    /// Where each fragment starts, and the last one ends.
    bounds: Vec<usize>,
}

struct Broadcast {
    publisher: u64,
    heard: Instant,
    on_air_until: Instant,
    reels: Vec<Reel>,
    opened: Instant,
    uploads: Limiter,
    _place: Permit,
}

pub(super) struct Broadcasts {
    limits: Limits,
    all: HashMap<BroadcastId, Broadcast>,
    per_address: PerAddress,
}

impl Broadcasts {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, all: HashMap::new(), per_address: PerAddress::new(MAX_PER_ADDRESS) }
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn forget_old(&mut self, now: Instant) {
        let age = Duration::from_secs(self.limits.broadcast_seconds.into());
        self.all.retain(|_, broadcast| now < broadcast.heard + age);
    }

    /// Gives how much of the upload's reel is here.
    pub(super) fn upload(
        &mut self,
        now: Instant,
        from: IpAddr,
        id: BroadcastId,
        body: &[u8],
    ) -> Result<usize, Denial> {
        let Upload { key, publisher, patience_seconds, is_last, part } =
            postcard::from_bytes(body).map_err(|_| Denial::Unreadable)?;
        if key.id() != id {
            return Err(Denial::NotPublisher);
        }
        if !self.all.contains_key(&id) {
            self.make_room(now)?;
            let _place = self.per_address.take(from).ok_or(Denial::TooManyFromAddress)?;
            let (reels, uploads) = (Vec::new(), Limiter::per_second(UPLOADS_PER_SECOND, BURST));
            self.all.insert(
                id,
                Broadcast {
                    publisher,
                    heard: now,
                    on_air_until: now,
                    reels,
                    opened: now,
                    uploads,
                    _place,
                },
            );
        }
        let broadcast = self.all.get_mut(&id).ok_or(Denial::NoSuchBroadcast)?;
        if broadcast.publisher != publisher && now < broadcast.heard + LEASE {
            return Err(Denial::OtherPublisher);
        }
        if !broadcast.uploads.allow(now - broadcast.opened) {
            return Err(Denial::TooFast);
        }
        let patience = Duration::from_secs(if is_last { 0 } else { patience_seconds.into() });
        (broadcast.publisher, broadcast.heard, broadcast.on_air_until) =
            (publisher, now, now + patience);
        part.map_or(Ok(0), |part| broadcast.append(part, self.limits.max_broadcast_bytes as usize))
    }

    /// Those that are over make way for one that begins.
    fn make_room(&mut self, now: Instant) -> Result<(), Denial> {
        let is_full = |all: &HashMap<_, _>| all.len() >= self.limits.max_broadcasts as usize;
        if is_full(&self.all) || self.per_address.is_any_full() {
            self.all
                .retain(|_, broadcast| now < broadcast.on_air_until.max(broadcast.heard + LEASE));
        }
        if is_full(&self.all) { Err(Denial::TooManyBroadcasts) } else { Ok(()) }
    }

    pub(super) fn index(&self, now: Instant, id: BroadcastId) -> Result<Index, Denial> {
        let broadcast = self.all.get(&id).ok_or(Denial::NoSuchBroadcast)?;
        let takes = broadcast.reels.iter().map(|reel| reel.take.clone()).collect();
        Ok(Index { on_air: now < broadcast.on_air_until, takes })
    }

    pub(super) fn fragments(&self, id: BroadcastId, take: u32, run: Range<u32>) -> Option<Vec<u8>> {
        let reel = self.all.get(&id)?.reels.iter().find(|reel| reel.take.id == take)?;
        let [start, end] = [run.start, run.end].map(|fragment| reel.bounds.get(fragment as usize));
        Some(reel.bytes[*start?..*end?].to_vec())
    }
}

impl Broadcast {
    fn append(&mut self, part: Part, max_bytes: usize) -> Result<usize, Denial> {
        let Part { reel: name, scoreboard, offset, bytes } = part;
        if bytes.len() > MAX_FRAGMENT_BYTES || scoreboard.wins.len() > MAX_SEATS {
            return Err(Denial::Unreadable);
        }
        let is_new = self.reels.iter().all(|reel| reel.name != name);
        if is_new && offset == 0 && !bytes.is_empty() {
            self.reels.retain(|reel| reel.take.scoreboard.of_match != scoreboard.of_match);
            self.reels.drain(..self.reels.len().saturating_sub(MAX_TAKES - 1));
            // Caches may hold the takes of before a restart, so an id is never counted out.
            let take = Take { id: uuid::Uuid::new_v4().as_u128() as u32, fragments: 0, scoreboard };
            self.reels.push(Reel { name, take, bytes: Vec::new(), bounds: vec![0] });
        }
        let size = |reel: &Reel| reel.bytes.len() + reel.bounds.len() * FRAGMENT_OVERHEAD;
        while self.reels.iter().map(size).sum::<usize>() + bytes.len() > max_bytes {
            if self.reels.first().is_none_or(|oldest| oldest.name == name) {
                return Err(Denial::TooLong(max_bytes));
            }
            self.reels.remove(0);
        }
        let Some(reel) = self.reels.iter_mut().find(|reel| reel.name == name) else { return Ok(0) };
        if offset as usize == reel.bytes.len() && !bytes.is_empty() {
            reel.bytes.extend(bytes);
            reel.bounds.push(reel.bytes.len());
            reel.take.fragments += 1;
        }
        Ok(reel.bytes.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::live::Scoreboard;
    use tandem_core::netplay::BroadcastKey;

    const KEY: BroadcastKey = BroadcastKey(7);
    const HOME: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

    fn body(
        key: BroadcastKey,
        publisher: u64,
        of_match: u64,
        offset: u32,
        bytes: &[u8],
    ) -> Vec<u8> {
        let scoreboard = Scoreboard { of_match, ..Scoreboard::default() };
        let part =
            Some(Part { reel: publisher + of_match, scoreboard, offset, bytes: bytes.into() });
        postcard::to_stdvec(&Upload { key, publisher, patience_seconds: 60, is_last: false, part })
            .unwrap()
    }

    #[test]
    fn only_the_keys_holder_publishes_one_at_a_time_and_nothing_is_rewritten() {
        let (now, id, mut server) = (Instant::now(), KEY.id(), Broadcasts::new(Limits::default()));
        let mut post = |seconds, body: Vec<u8>| {
            server.upload(now + Duration::from_secs(seconds), HOME, id, &body)
        };
        assert_eq!(post(0, body(BroadcastKey(8), 10, 1, 0, b"lie")), Err(Denial::NotPublisher));
        assert_eq!(post(0, b"junk".into()), Err(Denial::Unreadable));
        assert_eq!(post(0, body(KEY, 10, 1, 0, b"head")), Ok(4));
        assert_eq!(post(1, body(KEY, 10, 1, 0, b"HEAD")), Ok(4));
        assert_eq!(post(1, body(KEY, 10, 1, 9, b"gap")), Ok(4));
        assert_eq!(post(1, body(KEY, 10, 1, 4, b"more")), Ok(8));
        assert_eq!(post(3, body(KEY, 20, 1, 0, b"coup")), Err(Denial::OtherPublisher));
        let [first] = &server.index(now, id).unwrap().takes[..] else { panic!() };
        assert_eq!(server.fragments(id, first.id, 0..2).unwrap(), b"headmore");
        assert_eq!(server.fragments(id, first.id, 2..3), None);

        let later = now + Duration::from_secs(4);
        assert_eq!(server.upload(later, HOME, id, &body(KEY, 20, 1, 0, b"heir")), Ok(4));
        let [second] = &server.index(later, id).unwrap().takes[..] else { panic!() };
        assert!(second.id != first.id && server.fragments(id, first.id, 0..1).is_none());
    }

    #[test]
    fn what_is_kept_is_capped_by_size_count_and_age() {
        let limits = Limits { max_broadcast_bytes: 1000, max_broadcasts: 1, ..Limits::default() };
        let (now, id, mut server) = (Instant::now(), KEY.id(), Broadcasts::new(limits));
        for of_match in 0..9 {
            assert_eq!(
                server.upload(now, HOME, id, &body(KEY, 10, of_match, 0, &[0; 400])),
                Ok(400)
            );
        }
        assert_eq!(server.index(now, id).unwrap().takes.len(), 2);
        let long = server.upload(now, HOME, id, &body(KEY, 10, 8, 400, &[0; 600]));
        assert_eq!(long, Err(Denial::TooLong(1000)));
        let (other, second) = (BroadcastKey(8), |key| body(key, 10, 0, 0, b"head"));
        assert_eq!(
            server.upload(now, HOME, other.id(), &second(other)),
            Err(Denial::TooManyBroadcasts)
        );
        assert!(!server.index(now + Duration::from_secs(60), id).unwrap().on_air);
        server.forget_old(now + Duration::from_secs(limits.broadcast_seconds.into()));
        assert_eq!(server.count(), 0);
    }
}
