//! What the network does to a packet. It depends on the time and the two ends alone, so it is the same for everybody.

use std::time::Duration;

use tandem_core::sim::Rng;

use crate::MEASURED;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// 100 ms of round trip.
    Steady,
    /// 60 ms, and on each peer's line up to 15 ms more, 0.5% loss, and every 2 s a hold of 40 to 160 ms.
    Wifi,
    /// 100 ms, and each peer's line loses everything for 50 to 250 ms every 5 s.
    Bursts,
    /// 600 ms of round trip.
    Far,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Steady, Self::Wifi, Self::Bursts, Self::Far];

    pub fn name(self) -> &'static str {
        ["Steady", "Wi-Fi", "Bursts", "600 ms"][self as usize]
    }

    pub fn round_trip_ms(self) -> u64 {
        [100, 60, 100, 600][self as usize]
    }
}

#[derive(Clone)]
pub struct Trace {
    pub kind: Kind,
    /// For each peer and millisecond, what its line adds to a packet, or `None` if it loses it.
    lines: Vec<Vec<Option<u64>>>,
}

impl Trace {
    pub fn new(kind: Kind, peers: usize, seed: u64) -> Self {
        let lines = (0..peers as u64).map(|peer| line(kind, Rng::new(seed, 100 + peer)));
        Self { kind, lines: lines.collect() }
    }

    /// How long a packet takes that leaves at `time`. The trace repeats.
    pub fn trip(&self, time: Duration, from: usize, to: usize) -> Option<Duration> {
        let added =
            |peer: usize| self.lines[peer][(time.as_millis() % MEASURED.as_millis()) as usize];
        Some(Duration::from_millis(self.kind.round_trip_ms() / 2 + added(from)? + added(to)?))
    }
}

fn line(kind: Kind, mut rng: Rng) -> Vec<Option<u64>> {
    let mut line = Vec::new();
    while line.len() < MEASURED.as_millis() as usize {
        match kind {
            Kind::Steady | Kind::Far => line.push(Some(0)),
            Kind::Wifi if rng.below(2000) == 0 => {
                line.extend((0..rng.between(40, 160) as u64).rev().map(Some))
            }
            Kind::Wifi => line.push((rng.below(200) > 0).then(|| rng.below(16).into())),
            Kind::Bursts if rng.below(5000) == 0 => {
                line.extend((0..rng.between(50, 250)).map(|_| None))
            }
            Kind::Bursts => line.push(Some(0)),
        }
    }
    line
}
