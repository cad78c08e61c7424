//! The in-memory network. It keeps the promises of `transport::Network`, and no more.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use crate::netplay::Channel;
use crate::sim::Rng;

#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub round_trip_ms: u32,
    /// Added at random to each trip, which reorders datagrams.
    pub jitter_ms: u32,
    pub loss_percent: u32,
    pub duplicate_percent: u32,
}

impl Weather {
    pub fn new(round_trip_ms: u32, loss_percent: u32) -> Self {
        Self { round_trip_ms, loss_percent, ..Self::default() }
    }
}

#[derive(Clone)]
pub enum Parcel {
    Linked,
    Message(Channel, Vec<u8>),
    Unlinked,
}

/// From one peer to another.
#[derive(Default)]
struct Wire {
    in_order: VecDeque<(Duration, Parcel)>,
    datagrams: Vec<(Duration, Vec<u8>)>,
    cut_until: Duration,
}

pub struct Wires {
    pub weather: Weather,
    rng: Rng,
    /// By receiver and sender.
    wires: BTreeMap<(usize, usize), Wire>,
    linked: BTreeSet<(usize, usize)>,
}

impl Wires {
    pub fn new(seed: u64, weather: Weather) -> Self {
        Self { weather, rng: Rng::new(seed, 1), wires: BTreeMap::new(), linked: BTreeSet::new() }
    }

    fn trip(&mut self) -> Duration {
        Duration::from_millis(
            (self.weather.round_trip_ms / 2 + self.rng.below(self.weather.jitter_ms)).into(),
        )
    }

    fn is_lost(&mut self) -> bool {
        self.rng.below(100) < self.weather.loss_percent
    }

    pub fn send(&mut self, now: Duration, from: usize, to: usize, parcel: Parcel) {
        if let Parcel::Message(Channel::Unreliable, bytes) = parcel {
            for _ in 0..=u32::from(self.rng.below(100) < self.weather.duplicate_percent) {
                let (due, lost) = (now + self.trip(), self.is_lost());
                let wire = self.wires.entry((to, from)).or_default();
                wire.datagrams
                    .extend((!lost && now >= wire.cut_until).then(|| (due, bytes.clone())));
            }
        } else {
            // A lost reliable message comes again, and holds up those behind it.
            let due = now + self.trip() * if self.is_lost() { 4 } else { 1 };
            self.wires.entry((to, from)).or_default().in_order.push_back((due, parcel));
        }
    }

    /// Links two peers, unless they are linked already.
    pub fn call(&mut self, now: Duration, from: usize, to: usize) {
        if self.linked.insert((from.min(to), from.max(to))) {
            self.send(now, from, to, Parcel::Linked);
            self.send(now, to, from, Parcel::Linked);
        }
    }

    pub fn hang_up(&mut self, now: Duration, from: usize, to: usize) {
        if self.linked.remove(&(from.min(to), from.max(to))) {
            self.send(now, from, to, Parcel::Unlinked);
        }
    }

    /// Nothing passes either way until then. Reliable messages wait.
    pub fn cut(&mut self, a: usize, b: usize, until: Duration) {
        for ends in [(a, b), (b, a)] {
            let wire = self.wires.entry(ends).or_default();
            wire.cut_until = wire.cut_until.max(until);
        }
    }

    /// What has reached `to`. A datagram does not overtake the making of its link.
    pub fn arrivals(&mut self, now: Duration, to: usize) -> Vec<(usize, Parcel)> {
        let mut arrivals = Vec::new();
        let incoming = self.wires.range_mut((to, 0)..(to + 1, 0));
        for (&(_, from), wire) in incoming.filter(|(_, wire)| now >= wire.cut_until) {
            while let Some((_, parcel)) = wire.in_order.pop_front_if(|(due, _)| *due <= now) {
                arrivals.push((from, parcel));
            }
            let datagrams = wire.datagrams.extract_if(.., |(due, _)| *due <= now);
            arrivals.extend(
                datagrams.map(|(_, bytes)| (from, Parcel::Message(Channel::Unreliable, bytes))),
            );
        }
        arrivals
    }

    /// The bytes of reliable messages that `to` has not taken.
    pub fn backlog(&self, from: usize, to: usize) -> usize {
        let size = |(_, parcel): &(Duration, Parcel)| {
            if let Parcel::Message(_, bytes) = parcel { bytes.len() } else { 0 }
        };
        self.wires.get(&(to, from)).map_or(0, |wire| wire.in_order.iter().map(size).sum())
    }
}
