//! All that a browser does differently: the runtime, WebSockets, WebRTC, waiting and the local network.

mod adapters;
#[cfg(feature = "server")]
pub(super) mod announcement;
mod dial;
pub(super) mod lan;
mod quiet;
pub(super) mod router;
mod rtc;
mod socket;
pub(super) mod stun;
mod ticker;
mod web;
mod webrtc;

use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::Duration;

use futures::FutureExt;
use tokio::runtime::{Builder, Runtime};
use url::Url;

use super::IceServers;
use super::candidate::is_public;
use super::platform::{Platform, Policy, Rtc, Socket};
pub use lan::Nearby;
pub(super) use matchbox_socket::PeerSignal;
pub use ticker::Ticker;

/// It carries play, so nothing on it may block.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| runtime("network"));

fn runtime(name: &str) -> Runtime {
    let runtime =
        Builder::new_multi_thread().worker_threads(1).thread_name(name).enable_all().build();
    runtime.expect("the system can start a thread")
}

/// Runs `task` in the background. If it panics, it ends and nothing is printed.
fn spawn_quietly(task: impl Future + Send + 'static) {
    RUNTIME.spawn(quiet::catch_panic(task).map(drop));
}

/// Calls `done` until it says so. It must, within a short time.
pub(super) fn wait_until(mut done: impl FnMut() -> bool) {
    while !done() {
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub(super) fn has_public_ipv6() -> bool {
    System.addresses().into_iter().any(|ip| ip.is_ipv6() && is_public(ip))
}

pub(crate) fn page_address() -> Option<String> {
    None
}

/// Only a phone's page stands still while its owner is elsewhere.
pub(crate) fn may_sleep() -> bool {
    false
}

pub(super) struct System;

impl Platform for System {
    fn open_socket(&self, url: &Url, subprotocol: Option<&'static str>) -> Box<dyn Socket> {
        Box::new(socket::WebSocket::open(url, subprotocol))
    }

    fn preconnect(&self, server: &Url) {
        socket::preconnect(server);
    }

    fn start_rtc(&self, offers: bool, ice: &IceServers, policy: Policy) -> Box<dyn Rtc> {
        let lacks_ipv4 = has_public_ipv6() && !webrtc::can_join_mdns();
        if lacks_ipv4 || policy == Policy::Relay {
            return Box::new(webrtc::Connection::start(offers, ice, policy, lacks_ipv4));
        }
        Box::new(rtc::Matchbox::start(offers, ice))
    }

    fn map_port(&self, rtc: Box<dyn Rtc>) -> Box<dyn Rtc> {
        Box::new(router::Forwarded::new(rtc))
    }

    fn has_returned_ports(&self) -> bool {
        router::has_returned_ports()
    }

    fn addresses(&self) -> Vec<IpAddr> {
        adapters::addresses()
    }

    fn wait_until(&self, done: &mut dyn FnMut() -> bool) {
        wait_until(done);
    }
}
