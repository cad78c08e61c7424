//! WebSockets between machines and places.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use url::Url;

use super::routes::{Address, Node, Pipe, Routes};
use crate::transport::Detail;
use crate::transport::platform::{Payload, SocketEvent};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const SILENCE_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SocketId(u32);

/// What reaches a place.
pub(super) enum Arrival {
    Connected { socket: SocketId, from: Address, url: Url },
    Message(SocketId, Payload),
    Closed(SocketId),
}

impl Arrival {
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Connected { url, .. } => url.as_str().as_bytes(),
            Self::Message(_, Payload::Text(text)) => text.as_bytes(),
            Self::Message(_, Payload::Binary(bytes)) => bytes,
            Self::Closed(_) => &[],
        }
    }
}

pub(super) trait Service {
    fn handle(&mut self, arrival: Arrival, tcp: &mut Connections, routes: &mut Routes);
}

struct Connection {
    machine: Address,
    place: Address,
    began: Duration,
    /// Until the request is sent: when TCP's own handshake ends, and what to ask for.
    handshake: Option<(Duration, Url)>,
    up: Pipe<Arrival>,
    down: Pipe<SocketEvent>,
    arrived: VecDeque<SocketEvent>,
    has_opened: bool,
    /// The process has not yet dropped its end.
    is_held: bool,
    /// The place has not closed or lost its end.
    is_served: bool,
}

fn closed(cause: &str) -> SocketEvent {
    SocketEvent::Closed(Detail::new(cause))
}

#[derive(Default)]
pub(super) struct Connections {
    all: BTreeMap<SocketId, Connection>,
    made: u32,
}

impl Connections {
    pub(super) fn dial(&mut self, routes: &Routes, from: Node, to: Node, url: &Url) -> SocketId {
        self.made += 1;
        let connection = Connection {
            machine: routes.address(from),
            place: routes.address(to),
            began: routes.now,
            handshake: Some((routes.now + routes.weather.round_trip, url.clone())),
            up: Pipe::new(),
            down: Pipe::new(),
            arrived: VecDeque::new(),
            has_opened: false,
            is_held: true,
            is_served: true,
        };
        self.all.insert(SocketId(self.made), connection);
        SocketId(self.made)
    }

    pub(super) fn send(&mut self, routes: &mut Routes, socket: SocketId, payload: Payload) {
        if let Some(connection) = self.all.get_mut(&socket).filter(|it| it.is_held) {
            connection.up.push(routes, Arrival::Message(socket, payload));
        }
    }

    pub(super) fn receive(&mut self, socket: SocketId) -> Option<SocketEvent> {
        self.all.get_mut(&socket).filter(|it| it.is_held)?.arrived.pop_front()
    }

    pub(super) fn hang_up(&mut self, routes: &mut Routes, socket: SocketId) {
        if let Some(connection) = self.all.get_mut(&socket).filter(|it| it.is_held) {
            connection.is_held = false;
            connection.is_served &= connection.handshake.take().is_none();
            connection.up.push(routes, Arrival::Closed(socket));
        }
    }

    pub(super) fn reply(&mut self, routes: &mut Routes, socket: SocketId, payload: Payload) {
        if let Some(connection) = self.all.get_mut(&socket).filter(|it| it.is_served) {
            connection.down.push(routes, SocketEvent::Message(payload));
        }
    }

    pub(super) fn dismiss(&mut self, routes: &mut Routes, socket: SocketId) {
        if let Some(connection) = self.all.get_mut(&socket).filter(|it| it.is_served) {
            (connection.is_served, connection.handshake) = (false, None);
            connection.down.push(routes, closed("the connection was closed"));
        }
    }

    fn sockets(&self, wanted: impl Fn(&Connection) -> bool) -> Vec<SocketId> {
        self.all.iter().filter(|(_, it)| wanted(it)).map(|(&socket, _)| socket).collect()
    }

    pub(super) fn reset_machine(&mut self, machine: Node, routes: &mut Routes) {
        for socket in self.sockets(|it| it.machine.node == machine) {
            self.hang_up(routes, socket);
        }
    }

    pub(super) fn break_off(&mut self, machine: Node, routes: &mut Routes) {
        for (&socket, it) in self.all.iter_mut().filter(|(_, it)| it.machine.node == machine) {
            it.is_served &= it.handshake.take().is_none();
            it.up.push(routes, Arrival::Closed(socket));
            it.arrived.push_back(closed("connection reset"));
        }
    }

    pub(super) fn reset_place(&mut self, place: Node, routes: &mut Routes) {
        for socket in self.sockets(|it| it.place.node == place) {
            self.dismiss(routes, socket);
        }
    }

    pub(super) fn advance(&mut self, routes: &mut Routes) -> Vec<(Node, Arrival)> {
        let mut arrivals = Vec::new();
        self.all.retain(|&socket, connection| {
            connection.shake_hands(socket, routes);
            connection.carry(socket, routes, &mut arrivals);
            connection.is_held || connection.is_served
        });
        arrivals
    }
}

impl Connection {
    fn shake_hands(&mut self, socket: SocketId, routes: &mut Routes) {
        let Some((due, url)) = self.handshake.take_if(|(due, _)| *due <= routes.now) else {
            return;
        };
        if !routes.joins(self.machine, self.place) {
            let waited = (due - self.began).saturating_sub(routes.weather.round_trip);
            self.handshake = Some((due + waited + Duration::from_secs(1), url));
        } else if routes.nodes[self.place.node.0].is_running {
            self.up.push(routes, Arrival::Connected { socket, from: self.machine, url });
        } else {
            self.is_served = false;
            self.arrived.push_back(closed("connection refused"));
        }
    }

    fn carry(
        &mut self,
        socket: SocketId,
        routes: &mut Routes,
        arrivals: &mut Vec<(Node, Arrival)>,
    ) {
        while self.is_served
            && let Some(arrival) = self.up.pop(routes, self.machine, self.place)
        {
            match arrival {
                Arrival::Connected { .. } => self.down.push(routes, SocketEvent::Opened),
                Arrival::Closed(_) => self.is_served = false,
                Arrival::Message(..) => {}
            }
            arrivals.push((self.place.node, arrival));
        }
        while let Some(event) = self.down.pop(routes, self.place, self.machine) {
            self.has_opened = true;
            self.arrived.push_back(event);
        }
        let stalled_for = self.up.stalled_for(routes.now).max(self.down.stalled_for(routes.now));
        if stalled_for >= SILENCE_LIMIT {
            (self.up, self.down) = (Pipe::new(), Pipe::new());
            self.arrived.push_back(closed("no answer in 60 s"));
            if std::mem::take(&mut self.is_served) {
                arrivals.push((self.place.node, Arrival::Closed(socket)));
            }
        } else if !self.has_opened && routes.now >= self.began + CONNECT_TIMEOUT {
            self.has_opened = true;
            self.arrived.push_back(closed("no answer in 8 s"));
        }
    }
}
