//! All that the mesh takes from the machine, so that it runs the same natively, in a page and on
//! a simulated internet.

use std::net::IpAddr;

use url::Url;
use web_time::Instant;

pub(super) use super::system::PeerSignal;
use super::{Detail, IceServers, Route};
use tandem_core::netplay::Channel;

pub(super) trait Platform: Send + Sync {
    fn open_socket(&self, url: &Url, subprotocol: Option<&'static str>) -> Box<dyn Socket>;

    /// Begins the TCP connection that the next socket to this server will take, where that can be done.
    fn preconnect(&self, _server: &Url) {}

    fn start_rtc(&self, offers: bool, ice: &IceServers, policy: Policy) -> Box<dyn Rtc>;

    /// Has the router forward a port to this connection, where a router can be asked.
    fn map_port(&self, rtc: Box<dyn Rtc>) -> Box<dyn Rtc> {
        rtc
    }

    /// Whether the ports of closed connections have all been given back.
    fn has_returned_ports(&self) -> bool {
        true
    }

    /// This machine's addresses, in a steady order. Only a change in them matters.
    fn addresses(&self) -> Vec<IpAddr>;

    /// Calls `done` until it says so, or just once where nothing may block.
    fn wait_until(&self, done: &mut dyn FnMut() -> bool);

    fn now(&self) -> Instant {
        Instant::now()
    }

    fn unix_seconds(&self) -> u64 {
        web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
    }

    fn random(&self) -> [u8; 32] {
        super::random()
    }

    /// Only an https page does.
    fn demands_tls(&self) -> bool {
        false
    }
}

/// A WebSocket that never blocks. Dropping it sends what is queued and closes, or stops the dial.
pub(super) trait Socket: Send {
    fn send(&mut self, payload: Payload);

    fn poll(&mut self) -> Option<SocketEvent>;
}

#[derive(Debug)]
pub(super) enum Payload {
    Text(String),
    Binary(Vec<u8>),
}

#[derive(Debug)]
pub(super) enum SocketEvent {
    Opened,
    Message(Payload),
    Closed(Detail),
}

/// WebRTC's transport policy: which of its addresses a connection uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    All,
    /// Only those that a TURN server lends.
    Relay,
}

/// One WebRTC connection to one peer.
pub(super) trait Rtc: Send {
    fn signal(&mut self, signal: PeerSignal);

    fn send(&mut self, channel: Channel, packet: Vec<u8>);

    fn route(&self) -> Option<Route>;

    /// All that has happened since the last call. Nothing follows `Ended`.
    fn poll(&mut self) -> Vec<RtcEvent>;
}

#[derive(Debug)]
pub(super) enum RtcEvent {
    Signal(PeerSignal),
    Connected,
    Packet(Vec<u8>),
    Ended,
}
