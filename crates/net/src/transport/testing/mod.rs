//! A seeded in-memory internet with a clock that the test owns, under the real `Mesh`.
//!
//! It holds one room. To freeze a process, stop polling its network.

mod controls;
mod fallback;
mod pool;
mod process;
mod relay;
mod routes;
mod rtc;
mod server;
mod tcp;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::transport::cipher::Secret;
use crate::transport::platform::Payload;
use crate::transport::{
    Fallbacks, Hints, IceServers, Mesh, Network, Place, Plan, Role, Target, Venue,
};
pub(crate) use controls::Outfit;
use fallback::Fallback;
use pool::Proxy;
use process::Process;
pub(crate) use relay::Manner;
use relay::Relay;
use routes::Routes;
pub use routes::{Node, Weather};
use rtc::Ends;
use server::{Kind, Server};
use tcp::{Arrival, Connections, Service};

const CODE: &str = "7KQ2M-X9TB4";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// `tandem serve`.
    Server,
    /// `matchbox_server`.
    Stock,
    /// Two of `tandem serve` behind nginx.
    Pool,
    /// The first so many relays.
    Nostr { relays: usize },
}

impl Way {
    /// Of a pool, the server that the room belongs to comes first.
    pub(crate) fn places(self) -> Vec<Node> {
        match self {
            Self::Server => vec![Node(0)],
            Self::Stock => vec![Node(1)],
            Self::Pool => pool::ring(
                &format!("/{}", Secret::of(CODE.parse().unwrap()).room_id()),
                POOL.to_vec(),
            ),
            Self::Nostr { relays } => (SERVERS..PLACES).take(relays).map(Node).collect(),
        }
    }
}

/// The first nodes are places: two lone servers, a pool's two, five relays, the pool's proxy and
/// two fallback relays.
const SERVERS: usize = 4;
const PLACES: usize = SERVERS + 5;
const POOL: [Node; 2] = [Node(2), Node(3)];
/// It takes no connection itself, so one that it cannot pass on is refused.
const PROXY: Node = Node(PLACES);
const FALLBACKS: [Node; 2] = [Node(PLACES + 1), Node(PLACES + 2)];

struct World {
    routes: Routes,
    tcp: Connections,
    rtc: Ends,
    servers: [Server; SERVERS],
    relays: [Relay; PLACES - SERVERS],
    proxy: Proxy,
    fallbacks: [Fallback; 2],
    outfit: Outfit,
    wiretap: Option<Vec<u8>>,
    tampers_with: Option<u8>,
}

#[derive(Clone)]
pub struct Internet(Arc<Mutex<World>>);

impl Internet {
    pub fn new(seed: u64, weather: Weather) -> Self {
        let mut routes = Routes::new(seed, weather);
        (0..=FALLBACKS[1].0).for_each(|_| _ = routes.add_node());
        routes.nodes[PROXY.0].is_running = false;
        Self(Arc::new(Mutex::new(World {
            routes,
            tcp: Connections::default(),
            rtc: Ends::default(),
            servers: [Kind::Tandem, Kind::Stock, Kind::Pooled, Kind::Pooled].map(Server::new),
            proxy: Proxy::default(),
            relays: Default::default(),
            fallbacks: Default::default(),
            outfit: Outfit::default(),
            wiretap: None,
            tampers_with: None,
        })))
    }

    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn machine(&self) -> Node {
        self.world().routes.add_node()
    }

    /// Starts a process on `machine` that opens or enters the room.
    pub fn network(&self, machine: Node, role: Role, way: Way) -> Box<dyn Network> {
        self.network_for(CODE, machine, role, way)
    }

    pub(crate) fn network_for(
        &self,
        code: &str,
        machine: Node,
        role: Role,
        way: Way,
    ) -> Box<dyn Network> {
        let urls: Vec<_> = way.places().into_iter().map(process::url).collect();
        let place = match way {
            Way::Server | Way::Stock => Place::Server(urls[0].clone()),
            Way::Pool => Place::Server(process::url(PROXY)),
            Way::Nostr { .. } => Place::Relays(urls),
        };
        let code = code.parse().unwrap();
        let target =
            Target::Code { code, hints: Hints { place: Some(place.clone()), ..Hints::default() } };
        let (venue, invite) = (Venue::Coded(code, place), target.invite());
        let outfit = self.world().outfit;
        let ice =
            &["stun:stun.test", "turn:me:secret@turn.test"][..1 + usize::from(outfit.has_turn)];
        let fallbacks =
            Vec::from_iter(self.fallbacks().into_iter().map(|it| process::url(it).to_string()));
        let plan = Plan {
            role,
            venue,
            ice: IceServers::parse(ice).ok(),
            fallbacks: Fallbacks::parse(&fallbacks).unwrap(),
            invite,
            listeners: Vec::new(),
            allows_port_mapping: false,
            may_sleep: outfit.is_phone,
            host_may_sleep: outfit.has_phones_link,
        };
        let process = Process::start(self.clone(), machine);
        Box::new(Mesh::start_on(Arc::new(process), plan).unwrap())
    }

    pub(crate) fn now(&self) -> Instant {
        let routes = &self.world().routes;
        routes.began + routes.now
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.world().routes.now
    }

    /// What arrives in one step is answered at its end, so steps should be about a tick long.
    pub fn advance(&self, step: Duration) {
        let World { routes, tcp, rtc, servers, relays, fallbacks, wiretap, tampers_with, .. } =
            &mut *self.world();
        routes.now += step;
        for (place, mut arrival) in tcp.advance(routes) {
            wiretap.iter_mut().for_each(|tap| tap.extend(arrival.bytes()));
            if let Arrival::Message(_, Payload::Binary(packet)) = &mut arrival
                && tampers_with.is_some_and(|byte| packet[16] == byte)
            {
                packet[20] ^= 1;
            }
            let service: &mut dyn Service = match place.0 {
                ..SERVERS => &mut servers[place.0],
                SERVERS..PLACES => &mut relays[place.0 - SERVERS],
                _ => &mut fallbacks[place.0 - FALLBACKS[0].0],
            };
            service.handle(arrival, tcp, routes);
        }
        fallbacks.iter_mut().for_each(|fallback| fallback.advance(tcp, routes));
        servers.iter_mut().for_each(|server| server.drop_idle(tcp, routes));
        rtc.advance(routes);
    }

    /// `shape` sees every WebRTC packet: the time, its sender and receiver, and its length. It says how
    /// long a datagram takes, unless that is lost.
    pub fn shape(
        &self,
        shape: impl FnMut(Duration, [Node; 2], usize) -> Option<Duration> + Send + 'static,
    ) {
        self.world().routes.shape = Some(Box::new(shape));
    }

    pub(crate) fn set_weather(&self, weather: Weather) {
        self.world().routes.weather = weather;
    }

    /// Nothing passes either way between two machines, or a machine and a place.
    pub(crate) fn cut(&self, one: Node, other: Node) {
        self.cut_one_way(one, other);
        self.cut_one_way(other, one);
    }

    /// TCP, handshakes and WebRTC's reliable channel need both ways, so only datagrams still come back.
    pub(crate) fn cut_one_way(&self, from: Node, to: Node) {
        self.world().routes.cuts.insert((from, to));
    }

    pub(crate) fn mend(&self, one: Node, other: Node) {
        self.world().routes.cuts.retain(|&cut| cut != (one, other) && cut != (other, one));
    }

    /// Ends every cut, and puts every node back online. Killed places stay dead.
    pub(crate) fn mend_all(&self) {
        let routes = &mut self.world().routes;
        routes.cuts.clear();
        routes.nodes.iter_mut().for_each(|node| node.is_online = true);
    }

    /// A place that is offline keeps its state and refuses nothing: it is merely silent.
    pub fn set_online(&self, node: Node, is_online: bool) {
        self.world().routes.nodes[node.0].is_online = is_online;
    }

    /// The machine's line is too thin for all the datagrams that it sends.
    pub fn choke(&self, machine: Node, loss_percent: u32) {
        self.world().routes.nodes[machine.0].loss_percent = loss_percent;
    }

    /// The machine's connections go dead, and neither end is told.
    pub(crate) fn change_address(&self, machine: Node) {
        self.world().routes.nodes[machine.0].moves += 1;
    }

    /// Kills the machine's processes: their sockets reset and their WebRTC falls silent. Their
    /// networks can then be dropped without a goodbye.
    pub(crate) fn crash(&self, machine: Node) {
        let World { routes, tcp, rtc, .. } = &mut *self.world();
        routes.nodes[machine.0].crashes += 1;
        tcp.reset_machine(machine, routes);
        rtc.vanish(machine);
    }

    /// The place forgets all, resets its connections and refuses new ones.
    pub(crate) fn kill(&self, place: Node) {
        let World { routes, tcp, servers, relays, fallbacks, .. } = &mut *self.world();
        routes.nodes[place.0].is_running = false;
        tcp.reset_place(place, routes);
        match place.0 {
            ..SERVERS => servers[place.0].forget(),
            SERVERS..PLACES => relays[place.0 - SERVERS].forget(),
            _ => fallbacks[place.0 - FALLBACKS[0].0].forget(),
        }
    }

    pub(crate) fn restart(&self, place: Node) {
        let World { routes, servers, .. } = &mut *self.world();
        if !std::mem::replace(&mut routes.nodes[place.0].is_running, true)
            && let Some(server) = servers.get_mut(place.0)
        {
            server.started_at = Some(routes.now);
        }
    }

    /// Both ends of each of the machine's connections to a meeting place are told that it is over.
    pub(crate) fn reset_connections(&self, machine: Node) {
        let World { routes, tcp, .. } = &mut *self.world();
        tcp.break_off(machine, routes);
    }

    /// How many peers are in a room at this server.
    pub(crate) fn peers_at(&self, server: Node) -> usize {
        self.world().servers[server.0].peers()
    }

    /// How many scouts the servers have answered.
    pub(crate) fn scouts(&self) -> usize {
        self.world().servers.iter().map(|server| server.scouts).sum()
    }

    /// WebRTC never connects these two.
    pub(crate) fn block_webrtc(&self, one: Node, other: Node) {
        self.world().rtc.blocked.extend([(one, other), (other, one)]);
    }

    pub(crate) fn set_clock(&self, machine: Node, seconds_fast: i64) {
        self.world().routes.nodes[machine.0].seconds_fast = seconds_fast;
    }

    pub(crate) fn set_manner(&self, relay: Node, manner: Manner) {
        self.world().relays[relay.0 - SERVERS].manner = manner;
    }

    /// How often the relay has been connected to.
    pub(crate) fn connections_to(&self, relay: Node) -> usize {
        self.world().relays[relay.0 - SERVERS].connections
    }

    /// The most events that any one relay has been sent by this machine.
    pub(crate) fn events_from(&self, machine: Node) -> usize {
        let count = |relay: &Relay| relay.senders.iter().filter(|&&it| it == machine).count();
        self.world().relays.iter().map(count).max().unwrap_or(0)
    }

    /// Each relay takes 8 events a minute from an address.
    pub(crate) fn make_relays_strict(&self) {
        self.world().relays.iter_mut().for_each(|relay| relay.is_strict = true);
    }

    /// How many events the relays have taken, and how many they have refused.
    pub(crate) fn relay_events(&self) -> (usize, usize) {
        let add = |(taken, refused), it: &Relay| (taken + it.taken, refused + it.refused);
        self.world().relays.iter().fold((0, 0), add)
    }
}
