//! What `native` does with threads and sockets, done with what a page has. The other halves are in `js/`.

mod rtc;
mod socket;
mod ticker;
mod web;

use std::net::IpAddr;

use universal_time::{Instant, MonotonicClock, SystemTime, WallClock};
use url::Url;
use wasm_bindgen::prelude::*;

use super::IceServers;
use super::platform::{Platform, Policy, Rtc, Socket};
pub(super) use rtc::PeerSignal;
pub use ticker::Ticker;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = protocol)]
    static PROTOCOL: String;

    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = href)]
    static ADDRESS: String;

    type MediaQueryList;
    #[wasm_bindgen(js_name = matchMedia)]
    fn match_media(query: &str) -> MediaQueryList;
    #[wasm_bindgen(method, getter)]
    fn matches(this: &MediaQueryList) -> bool;
}

/// As it was when this was first asked.
pub(crate) fn page_address() -> Option<String> {
    Some(ADDRESS.with(String::clone))
}

/// A phone's page stands still while its owner is in another app.
pub(crate) fn may_sleep() -> bool {
    match_media("(pointer: coarse)").matches()
}

pub(super) struct System;

impl Platform for System {
    fn open_socket(&self, url: &Url, subprotocol: Option<&'static str>) -> Box<dyn Socket> {
        Box::new(socket::WebSocket::open(url, subprotocol))
    }

    fn start_rtc(&self, offers: bool, ice: &IceServers, policy: Policy) -> Box<dyn Rtc> {
        Box::new(rtc::PeerConnection::start(offers, ice, policy))
    }

    /// A page is not told, so it learns of a move from an unanswered probe.
    fn addresses(&self) -> Vec<IpAddr> {
        Vec::new()
    }

    /// A page cannot wait. Sockets and connections send what they hold before closing.
    fn wait_until(&self, done: &mut dyn FnMut() -> bool) {
        done();
    }

    fn demands_tls(&self) -> bool {
        PROTOCOL.with(|protocol| protocol == "https:")
    }
}

/// A page cannot use mDNS, so it finds no rooms.
pub struct Nearby;

pub struct NearbyRoom {
    pub title: String,
    pub address: String,
}

impl Nearby {
    pub fn start() -> Self {
        Self
    }

    pub fn rooms(&mut self) -> Vec<NearbyRoom> {
        Vec::new()
    }
}

/// The clock that dates Nostr events.
struct Clock;

impl WallClock for Clock {
    fn system_time(&self) -> SystemTime {
        SystemTime::from_unix_duration(web_time::UNIX_EPOCH.elapsed().unwrap_or_default())
    }
}

impl MonotonicClock for Clock {
    fn instant(&self) -> Instant {
        Instant::from_ticks(self.system_time().as_unix_duration())
    }
}

universal_time::define_time_provider!(Clock);
