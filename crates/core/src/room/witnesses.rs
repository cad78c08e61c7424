//! What the meeting places have shown of our own connection.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::Cause;
use crate::netplay::{PeerId, Testimony, Witness};

const REMEMBERED_PEERS: usize = 256;

struct Record {
    witness: Witness,
    up_since: Duration,
    /// The first and the last of the latest echoes that came without a gap.
    echoes: Option<(Duration, Duration)>,
    /// Those heard on this connection, the latest first.
    peers: VecDeque<PeerId>,
}

#[derive(Default)]
pub(super) struct Witnesses {
    up: BTreeMap<u64, Record>,
    most_at_once: usize,
}

/// The longest that a working place leaves between two echoes.
fn longest_gap(witness: Witness) -> Duration {
    witness.beacon_every * 3 / 2 + Duration::from_secs(1)
}

impl Witnesses {
    pub(super) fn hear(&mut self, now: Duration, witness: Witness, testimony: Testimony) {
        match (testimony, self.up.get_mut(&witness.id)) {
            (Testimony::Up, _) => {
                let record =
                    Record { witness, up_since: now, echoes: None, peers: VecDeque::new() };
                self.up.insert(witness.id, record);
                self.most_at_once = self.most_at_once.max(self.up.len());
            }
            (Testimony::Down, _) => drop(self.up.remove(&witness.id)),
            (Testimony::Brought(peer), Some(record)) => {
                record.peers.retain(|&known| known != peer);
                record.peers.truncate(REMEMBERED_PEERS);
                record.peers.push_front(peer);
            }
            (Testimony::Echo, Some(record)) => {
                let run = record.echoes.filter(|&(_, last)| now <= last + longest_gap(witness));
                record.echoes = Some((run.map_or(now, |(first, _)| first), now));
            }
            (_, None) => {}
        }
    }

    /// The one for a new match to name.
    pub(super) fn steadiest(&self) -> Option<Witness> {
        let heard = self.up.values().filter(|record| !record.peers.is_empty());
        heard.min_by_key(|it| (Reverse(it.peers.len()), it.up_since)).map(|it| it.witness)
    }

    /// The one for the next epoch to name: `named`, unless only another has brought all of `peers`.
    pub(super) fn shared_with(&self, peers: &[PeerId], named: Option<Witness>) -> Option<Witness> {
        let has_all =
            |it: &&Record| !peers.is_empty() && peers.iter().all(|p| it.peers.contains(p));
        let shared = self.up.values().filter(has_all);
        shared
            .min_by_key(|it| (Some(it.witness) != named, it.up_since))
            .map(|it| it.witness)
            .or(named)
    }

    /// Whether `named` has brought `opponent` on this connection, and has echoed our beacons from
    /// `since` until now, for long enough to have carried theirs too. Two who could both say so
    /// have heard each other there.
    pub(super) fn vouches(
        &self,
        named: Witness,
        opponent: PeerId,
        since: Duration,
        now: Duration,
    ) -> bool {
        self.up.get(&named.id).filter(|it| it.peers.contains(&opponent)).is_some_and(|record| {
            let gap = longest_gap(record.witness);
            let covers = |(first, last)| first <= since + gap && now <= last + gap;
            record.up_since <= since && now >= since + 2 * gap && record.echoes.is_some_and(covers)
        })
    }

    /// What to blame, if our beacons since `since` reach no place.
    pub(super) fn blame(&self, since: Duration, now: Duration) -> Option<Cause> {
        let works = |record: &Record| {
            now <= record.echoes.map_or(since, |(_, last)| last.max(since))
                + longest_gap(record.witness)
        };
        let cause = if self.most_at_once > 1 { Cause::OurConnection } else { Cause::MeetingPlace };
        (self.most_at_once > 0 && !self.up.values().any(works)).then_some(cause)
    }
}
