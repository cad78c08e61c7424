//! One WebRTC connection that matchbox can be the other end of.
//!
//! matchbox's own wasm half panics on a description or a candidate that the browser refuses, and in
//! wasm a panic ends the whole page.

use serde::{Deserialize, Serialize};
use tandem_core::netplay::Channel;
use wasm_bindgen::prelude::*;

use crate::transport::platform::{Policy, Rtc, RtcEvent};
use crate::transport::{IceServers, Route};

/// As matchbox writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) enum PeerSignal {
    IceCandidate(String),
    Offer(String),
    Answer(String),
}

#[wasm_bindgen(module = "/js/connection.js")]
extern "C" {
    type Connection;
    #[wasm_bindgen(constructor)]
    fn new(offers: bool, ice: &str, policy: &str) -> Connection;
    #[wasm_bindgen(method)]
    fn hear(this: &Connection, signal: &str);
    #[wasm_bindgen(method)]
    fn send(this: &Connection, reliable: bool, packet: &[u8]);
    #[wasm_bindgen(method, js_name = takeSignal)]
    fn take_signal(this: &Connection) -> Option<String>;
    #[wasm_bindgen(method, js_name = takePacket)]
    fn take_packet(this: &Connection) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter, js_name = isOpen)]
    fn is_open(this: &Connection) -> bool;
    #[wasm_bindgen(method, getter, js_name = hasEnded)]
    fn has_ended(this: &Connection) -> bool;
    #[wasm_bindgen(method, getter, js_name = usesTurn)]
    fn uses_turn(this: &Connection) -> Option<bool>;
    #[wasm_bindgen(method)]
    fn close(this: &Connection);
}

pub(super) struct PeerConnection {
    connection: Connection,
    connected: bool,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("signals and servers have only string keys")
}

impl PeerConnection {
    pub(super) fn start(offers: bool, ice: &IceServers, policy: Policy) -> Self {
        let policy = if policy == Policy::All { "all" } else { "relay" };
        Self { connection: Connection::new(offers, &json(ice), policy), connected: false }
    }
}

impl Rtc for PeerConnection {
    fn signal(&mut self, signal: PeerSignal) {
        self.connection.hear(&json(&signal));
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        self.connection.send(channel == Channel::Reliable, &packet);
    }

    fn route(&self) -> Option<Route> {
        self.connection.uses_turn().map(|turn| if turn { Route::Turn } else { Route::Direct })
    }

    fn poll(&mut self) -> Vec<RtcEvent> {
        let signals = std::iter::from_fn(|| self.connection.take_signal());
        let mut events: Vec<_> =
            signals.flat_map(|text| serde_json::from_str(&text)).map(RtcEvent::Signal).collect();
        if !self.connected && self.connection.is_open() {
            self.connected = true;
            events.push(RtcEvent::Connected);
        }
        if self.connected {
            events
                .extend(std::iter::from_fn(|| self.connection.take_packet()).map(RtcEvent::Packet));
        }
        events.extend(self.connection.has_ended().then_some(RtcEvent::Ended));
        events
    }
}

impl Drop for PeerConnection {
    fn drop(&mut self) {
        self.connection.close();
    }
}
