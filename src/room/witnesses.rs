//! What the meeting places have shown of our own connection.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::netplay::{Testimony, Witness};

struct Record {
    witness: Witness,
    up_since: Duration,
    /// The first and the last of the latest echoes that came without a gap.
    echoes: Option<(Duration, Duration)>,
}

#[derive(Default)]
pub(super) struct Witnesses {
    up: BTreeMap<u64, Record>,
    has_had_one: bool,
}

/// The longest that a working place leaves between two echoes.
fn longest_gap(witness: Witness) -> Duration {
    witness.beacon_every * 3 / 2 + Duration::from_secs(1)
}

impl Witnesses {
    pub(super) fn hear(&mut self, now: Duration, witness: Witness, testimony: Testimony) {
        self.has_had_one = true;
        match testimony {
            Testimony::Up => {
                self.up.insert(witness.id, Record { witness, up_since: now, echoes: None });
            }
            Testimony::Down => drop(self.up.remove(&witness.id)),
            Testimony::Echo => {
                if let Some(record) = self.up.get_mut(&witness.id) {
                    let run = record.echoes.filter(|&(_, last)| now <= last + longest_gap(witness));
                    record.echoes = Some((run.map_or(now, |(first, _)| first), now));
                }
            }
        }
    }

    /// The one for a new match to name.
    pub(super) fn steadiest(&self) -> Option<Witness> {
        self.up.values().min_by_key(|record| record.up_since).map(|record| record.witness)
    }

    /// Whether `named` has echoed our beacons from `since` until now, for long enough to have
    /// carried somebody else's too. Two who could both say so have heard each other there.
    pub(super) fn vouches(&self, named: Witness, since: Duration, now: Duration) -> bool {
        self.up.get(&named.id).is_some_and(|record| {
            let gap = longest_gap(record.witness);
            let covers = |(first, last)| first <= since + gap && now <= last + gap;
            record.up_since <= since && now >= since + 2 * gap && record.echoes.is_some_and(covers)
        })
    }

    /// Whether our beacons, sent since `since`, reach no place: then the fault is likely ours.
    pub(super) fn are_lost(&self, since: Duration, now: Duration) -> bool {
        let works = |record: &Record| {
            now <= record.echoes.map_or(since, |(_, last)| last.max(since))
                + longest_gap(record.witness)
        };
        self.has_had_one && !self.up.values().any(works)
    }
}
