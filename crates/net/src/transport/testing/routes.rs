//! The clock, the dice, and whether and when a packet gets from one node to another.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use tandem_core::sim::Rng;
use web_time::Instant;

const FIRST_RESEND: Duration = Duration::from_millis(200);

/// A machine or a meeting place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(pub(super) usize);

/// The same between any two nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub(crate) round_trip: Duration,
    /// The most that is added to one crossing.
    pub(crate) jitter: Duration,
    pub(crate) loss_percent: u32,
    pub(crate) duplicate_percent: u32,
}

impl Weather {
    pub fn clear(round_trip_ms: u64) -> Self {
        Self { round_trip: Duration::from_millis(round_trip_ms), ..Self::default() }
    }
}

pub(super) struct NodeState {
    pub(super) is_online: bool,
    /// Whether a place accepts connections.
    pub(super) is_running: bool,
    pub(super) moves: u16,
    /// Of the datagrams that it sends, on top of the weather's.
    pub(super) loss_percent: u32,
    pub(super) crashes: u32,
    pub(super) seconds_fast: i64,
}

/// One of the addresses that a node has had.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub(super) node: Node,
    pub(super) moves: u16,
}

/// Given the time, the sender and receiver and a packet's length: how long it takes, unless it is lost.
pub(super) type Shape = Box<dyn FnMut(Duration, [Node; 2], usize) -> Option<Duration> + Send>;

pub(super) struct Routes {
    pub(super) began: Instant,
    pub(super) now: Duration,
    pub(super) rng: Rng,
    pub(super) weather: Weather,
    pub(super) shape: Option<Shape>,
    pub(super) nodes: Vec<NodeState>,
    pub(super) cuts: BTreeSet<(Node, Node)>,
}

impl Routes {
    pub(super) fn new(seed: u64, weather: Weather) -> Self {
        let (nodes, cuts, now, shape) = Default::default();
        Self { began: Instant::now(), now, rng: Rng::new(seed, 0), weather, shape, nodes, cuts }
    }

    pub(super) fn add_node(&mut self) -> Node {
        self.nodes.push(NodeState {
            is_online: true,
            is_running: true,
            moves: 0,
            loss_percent: 0,
            crashes: 0,
            seconds_fast: 0,
        });
        Node(self.nodes.len() - 1)
    }

    pub(super) fn unix_seconds(&self) -> u64 {
        1_800_000_000 + self.now.as_secs()
    }

    pub(super) fn address(&self, node: Node) -> Address {
        Address { node, moves: self.nodes[node.0].moves }
    }

    pub(super) fn is_reachable(&self, address: Address) -> bool {
        let node = &self.nodes[address.node.0];
        node.is_online && node.moves == address.moves
    }

    pub(super) fn passes(&self, from: Address, to: Address) -> bool {
        self.is_reachable(from)
            && self.is_reachable(to)
            && !self.cuts.contains(&(from.node, to.node))
    }

    pub(super) fn joins(&self, one: Address, other: Address) -> bool {
        self.passes(one, other) && self.passes(other, one)
    }

    pub(super) fn chance(&mut self, percent: u32) -> bool {
        percent > 0 && self.rng.below(100) < percent
    }

    /// When a packet that leaves now would arrive.
    pub(super) fn arrival(&mut self) -> Duration {
        let jitter = self.rng.below(self.weather.jitter.as_micros() as u32 + 1);
        self.now + self.weather.round_trip / 2 + Duration::from_micros(jitter.into())
    }
}

/// One direction of a reliable connection. In an outage it tries again ever more rarely, so what it
/// holds comes late.
pub(super) struct Pipe<T> {
    queue: VecDeque<(Duration, T)>,
    stalled_since: Option<Duration>,
}

impl<T> Pipe<T> {
    pub(super) fn new() -> Self {
        Self { queue: VecDeque::new(), stalled_since: None }
    }

    pub(super) fn push(&mut self, routes: &mut Routes, item: T) {
        let is_lost = routes.chance(routes.weather.loss_percent);
        let resend =
            if is_lost { FIRST_RESEND + routes.weather.round_trip } else { Duration::ZERO };
        self.queue.push_back((routes.arrival() + resend, item));
    }

    pub(super) fn pop(&mut self, routes: &Routes, one: Address, other: Address) -> Option<T> {
        let (due, _) = self.queue.front_mut().filter(|(due, _)| *due <= routes.now)?;
        if routes.joins(one, other) {
            self.stalled_since = None;
            return self.queue.pop_front().map(|(_, item)| item);
        }
        let stalled_for = routes.now - *self.stalled_since.get_or_insert(routes.now);
        *due = routes.now + stalled_for + FIRST_RESEND + routes.weather.round_trip;
        None
    }

    pub(super) fn stalled_for(&self, now: Duration) -> Duration {
        self.stalled_since.map_or(Duration::ZERO, |since| now - since)
    }
}
