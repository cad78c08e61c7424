//! What a test can set and see beyond the weather: the fallback relays, TURN, phones, and who has learnt what.

use std::time::Duration;

use super::{FALLBACKS, Internet, Node};

/// What the processes that start from now on are given.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outfit {
    pub(crate) has_fallbacks: bool,
    pub(crate) has_turn: bool,
    pub(crate) is_phone: bool,
    pub(crate) has_phones_link: bool,
}

impl Internet {
    pub(crate) fn set_outfit(&self, outfit: Outfit) {
        self.world().outfit = outfit;
    }

    pub(crate) fn fallbacks(&self) -> Vec<Node> {
        if self.world().outfit.has_fallbacks { FALLBACKS.to_vec() } else { Vec::new() }
    }

    pub(crate) fn slow_down(&self, fallback: Node, delay: Duration, bytes_per_second: Option<u32>) {
        let relay = &mut self.world().fallbacks[fallback.0 - FALLBACKS[0].0];
        (relay.delay, relay.bytes_per_second) = (delay, bytes_per_second);
    }

    /// For each fallback relay: how many are connected, and how many bytes it has carried.
    pub(crate) fn fallback_use(&self) -> [(usize, usize); 2] {
        self.world().fallbacks.each_ref().map(|it| (it.clients(), it.carried_bytes))
    }

    /// Each machine whose address WebRTC has shown, with the machine that saw it.
    pub(crate) fn sightings(&self) -> Vec<(Node, Node)> {
        self.world().rtc.sightings.iter().copied().collect()
    }

    /// All that any place has been sent since the last call.
    pub(crate) fn wiretap(&self) -> Vec<u8> {
        self.world().wiretap.replace(Vec::new()).unwrap_or_default()
    }

    /// The servers flip a bit in each relayed packet that begins with this byte.
    pub(crate) fn tamper(&self, first_byte: u8) {
        self.world().tampers_with = Some(first_byte);
    }
}
