//! A worse network than the real one, for `tandem demo`.

use std::collections::VecDeque;
use std::time::Duration;

use tandem_core::netplay::{Channel, PeerId, Presence, Trust};
use tandem_core::sim::Rng;
use web_time::Instant;

use crate::transport::{Network, NetworkEvent, Route};

/// Holds back what arrives by half the round trip, and loses some of the game packets.
pub struct Impaired {
    network: Box<dyn Network>,
    delay: Duration,
    loss_per_million: u32,
    rng: Rng,
    held: VecDeque<(Instant, NetworkEvent)>,
}

impl Impaired {
    pub fn new(
        network: Box<dyn Network>,
        round_trip: Duration,
        loss_percent: f64,
        rng: Rng,
    ) -> Self {
        let loss_per_million = (loss_percent * 10_000.0) as u32;
        Self { network, delay: round_trip / 2, loss_per_million, rng, held: VecDeque::new() }
    }
}

impl Network for Impaired {
    fn poll(&mut self) -> Option<NetworkEvent> {
        let now = Instant::now();
        while let Some(event) = self.network.poll() {
            let may_be_lost =
                matches!(event, NetworkEvent::Message { channel: Channel::Unreliable, .. });
            if !(may_be_lost && self.rng.below(1_000_000) < self.loss_per_million) {
                self.held.push_back((now + self.delay, event));
            }
        }
        self.held.pop_front_if(|(due, _)| *due <= now).map(|(_, event)| event)
    }

    fn send(&mut self, to: PeerId, channel: Channel, bytes: &[u8]) {
        self.network.send(to, channel, bytes);
    }

    fn link(&mut self, peer: PeerId) {
        self.network.link(peer);
    }

    fn unlink(&mut self, peer: PeerId) {
        self.network.unlink(peer);
    }

    fn set_presence(&mut self, presence: Presence) {
        self.network.set_presence(presence);
    }

    fn confide(&mut self, trust: Trust) {
        self.network.confide(trust);
    }

    fn route(&self, peer: PeerId) -> Option<Route> {
        self.network.route(peer)
    }
}
