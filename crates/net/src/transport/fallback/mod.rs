//! The last route: relays in iroh's protocol, which pass datagrams between those who are logged in there.
//!
//! They are other people's machines, so a connection is open only while a link has no other route.

mod address;
mod detour;
mod protocol;
mod relay;

use std::sync::Arc;

use ed25519_dalek::SigningKey;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::platform::Platform;
use super::{Causes, Detail};
pub(crate) use address::{FallbackUrl, Fallbacks};
pub(super) use detour::Detour;
use relay::Relay;

#[cfg(any(feature = "testing", fuzzing))]
pub(super) fn read_message(message: &[u8]) {
    protocol::FromRelay::read(message);
}

/// A peer's address at every relay. It is drawn for one visit to one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Key(#[serde(with = "hex")] pub(super) [u8; 32]);

pub(super) struct Datagram {
    /// Its place in the list.
    relay: usize,
    pub(super) from: Key,
    bytes: Vec<u8>,
}

pub(super) struct Fallback {
    platform: Arc<dyn Platform>,
    signer: SigningKey,
    relays: Vec<Relay>,
    /// Some link has looked for its peer since the last poll.
    is_searching: bool,
}

impl Fallback {
    pub(super) fn new(platform: Arc<dyn Platform>, urls: &Fallbacks) -> Self {
        let usable = urls.0.iter().filter(|url| url.is_secure() || !platform.demands_tls());
        Self {
            relays: usable.map(|url| Relay::new(platform.now(), url.clone())).collect(),
            signer: SigningKey::from_bytes(&platform.random()),
            is_searching: false,
            platform,
        }
    }

    /// `None` if there are no relays.
    pub(super) fn key(&self) -> Option<Key> {
        (!self.relays.is_empty()).then(|| Key(self.signer.verifying_key().to_bytes()))
    }

    /// Connects to every relay, or stays so for a moment more.
    pub(super) fn need_all(&mut self, now: Instant) {
        self.relays.iter_mut().for_each(|relay| relay.need(now));
    }

    pub(super) fn moved(&mut self, now: Instant) {
        self.relays.iter_mut().for_each(|relay| relay.moved(now));
    }

    pub(super) fn poll(&mut self, now: Instant) -> Vec<Datagram> {
        let (is_sought, mut all) = (std::mem::take(&mut self.is_searching), Vec::new());
        for (index, relay) in self.relays.iter_mut().enumerate() {
            let datagrams = relay.poll(now, (&self.platform, &self.signer), is_sought).into_iter();
            all.extend(datagrams.map(|(from, bytes)| Datagram { relay: index, from, bytes }));
        }
        all
    }

    /// Each relay's fault, if none works.
    pub(super) fn faults(&self) -> Option<Causes> {
        let faults = self.relays.iter().map(|relay| Some((&relay.url, relay.fault()?)));
        let faults: Vec<_> = faults.collect::<Option<_>>()?;
        (!faults.is_empty()).then(|| Causes::of(faults.into_iter()))
    }

    pub(super) fn throttlers(&self) -> impl Iterator<Item = &FallbackUrl> {
        self.relays.iter().filter(|relay| relay.is_throttling).map(|relay| &relay.url)
    }

    /// Whether each relay has let us in, or why not. `None` while it has yet to show.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub(super) fn verdicts(
        &self,
    ) -> impl Iterator<Item = (&FallbackUrl, Option<Result<(), Detail>>)> {
        let verdict = |it: &Relay| it.fault().cloned().map(Err).or(it.is_up().then_some(Ok(())));
        self.relays.iter().map(move |relay| (&relay.url, verdict(relay)))
    }
}
