//! One running copy's `Platform`.

use std::net::IpAddr;

use tandem_core::netplay::Channel;
use url::Url;
use web_time::Instant;

use super::rtc::EndId;
use super::tcp::SocketId;
use super::{Internet, Node, POOL, PROXY, World, pool};
use crate::transport::platform::{
    Payload, PeerSignal, Platform, Policy, Rtc, RtcEvent, Socket, SocketEvent,
};
use crate::transport::{IceServers, Route, SocketUrl};

const FIRST_PORT: usize = 9000;

pub(super) fn url(place: Node) -> SocketUrl {
    format!("ws://place.test:{}", FIRST_PORT + place.0).parse().unwrap()
}

pub(super) struct Process {
    internet: Internet,
    machine: Node,
    /// How often the machine had crashed before this began.
    crashes: u32,
}

impl Process {
    pub(super) fn start(internet: Internet, machine: Node) -> Self {
        let crashes = internet.world().routes.nodes[machine.0].crashes;
        Self { internet, machine, crashes }
    }

    fn is_dead(&self, world: &World) -> bool {
        world.routes.nodes[self.machine.0].crashes != self.crashes
    }
}

impl Platform for Process {
    fn open_socket(&self, url: &Url, _: Option<&'static str>) -> Box<dyn Socket> {
        let world = &mut *self.internet.world();
        let mut place = Node(usize::from(url.port().unwrap()) - FIRST_PORT);
        if place == PROXY {
            let ring = pool::ring(url.path(), POOL.to_vec());
            place = world.proxy.choose(&ring, &world.routes).unwrap_or(PROXY);
        }
        let id = world.tcp.dial(&world.routes, self.machine, place, url);
        if self.is_dead(world) {
            world.tcp.hang_up(&mut world.routes, id);
        }
        Box::new(SocketHandle(self.internet.clone(), id))
    }

    fn start_rtc(&self, offers: bool, _: &IceServers, policy: Policy) -> Box<dyn Rtc> {
        let world = &mut *self.internet.world();
        let id = world.rtc.start(&world.routes, self.machine, offers, policy);
        if self.is_dead(world) {
            world.rtc.close(&mut world.routes, id);
        }
        Box::new(RtcHandle(self.internet.clone(), id))
    }

    /// Going offline keeps the address, as when the fault is beyond the router.
    fn addresses(&self) -> Vec<IpAddr> {
        let [high, low] = self.internet.world().routes.address(self.machine).moves.to_be_bytes();
        vec![[10, self.machine.0 as u8, high, low].into()]
    }

    /// The clock is the test's, so as in a page there is one try.
    fn wait_until(&self, done: &mut dyn FnMut() -> bool) {
        done();
    }

    fn now(&self) -> Instant {
        self.internet.now()
    }

    fn unix_seconds(&self) -> u64 {
        let routes = &self.internet.world().routes;
        routes.unix_seconds().saturating_add_signed(routes.nodes[self.machine.0].seconds_fast)
    }

    fn random(&self) -> [u8; 32] {
        let rng = &mut self.internet.world().routes.rng;
        std::array::from_fn(|_| rng.next_u32() as u8)
    }
}

struct SocketHandle(Internet, SocketId);

impl Socket for SocketHandle {
    fn send(&mut self, payload: Payload) {
        let World { routes, tcp, .. } = &mut *self.0.world();
        tcp.send(routes, self.1, payload);
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.0.world().tcp.receive(self.1)
    }
}

impl Drop for SocketHandle {
    fn drop(&mut self) {
        let World { routes, tcp, .. } = &mut *self.0.world();
        tcp.hang_up(routes, self.1);
    }
}

struct RtcHandle(Internet, EndId);

impl Rtc for RtcHandle {
    fn signal(&mut self, signal: PeerSignal) {
        self.0.world().rtc.signal(self.1, signal);
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        let World { routes, rtc, .. } = &mut *self.0.world();
        rtc.send(routes, self.1, channel, packet);
    }

    fn route(&self) -> Option<Route> {
        self.0.world().rtc.route(self.1)
    }

    fn poll(&mut self) -> Vec<RtcEvent> {
        let World { routes, rtc, .. } = &mut *self.0.world();
        rtc.poll(routes, self.1)
    }
}

impl Drop for RtcHandle {
    fn drop(&mut self) {
        let World { routes, rtc, .. } = &mut *self.0.world();
        rtc.close(routes, self.1);
    }
}
