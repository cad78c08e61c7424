//! `tandem serve` and a stock `matchbox_server`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;
use uuid::Uuid;

use super::routes::Routes;
use super::tcp::{Arrival, Connections, Service, SocketId};
use crate::server::simulated::SimulatedWeb;
use crate::transport::IceServers;
use crate::transport::platform::Payload;
use crate::transport::wire::{self, Claim, Extension, Hosting, Instance, Refusal};

const IDLE: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
enum Request {
    Signal { receiver: Uuid, data: Value },
}

struct Member {
    socket: SocketId,
    heard: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Tandem,
    Pooled,
    Stock,
}

pub struct Server {
    kind: Kind,
    /// Drawn at the first connection of each run.
    id: Option<u64>,
    /// `None` if it was running long before the test began.
    pub(super) started_at: Option<Duration>,
    pub(super) scouts: usize,
    /// By path.
    rooms: BTreeMap<String, Room>,
}

struct Room {
    is_tandem: bool,
    host: Option<Uuid>,
    members: BTreeMap<Uuid, Member>,
    is_on_phone: bool,
    is_listed: bool,
}

fn text(message: impl Serialize) -> Payload {
    Payload::Text(serde_json::to_string(&message).unwrap())
}

fn refuse(socket: SocketId, refusal: Refusal, tcp: &mut Connections, routes: &mut Routes) {
    tcp.reply(routes, socket, text(Extension::Refused(refusal)));
    tcp.dismiss(routes, socket);
}

impl Server {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, id: None, started_at: None, scouts: 0, rooms: BTreeMap::new() }
    }

    pub(super) fn forget(&mut self) {
        self.id = None;
        self.rooms.clear();
    }

    pub(super) fn peers(&self) -> usize {
        self.rooms.values().map(|room| room.members.len()).sum()
    }

    fn instance(&mut self, routes: &mut Routes) -> Instance {
        let id = *self.id.get_or_insert_with(|| routes.rng.next_u32().into());
        let age = self.started_at.map_or(IDLE, |at| routes.now - at);
        Instance::new(id, self.kind == Kind::Pooled, age)
    }

    pub(super) fn drop_idle(&mut self, tcp: &mut Connections, routes: &mut Routes) {
        self.rooms.values_mut().for_each(|room| room.drop_idle(tcp, routes));
    }
}

impl Service for Server {
    fn handle(&mut self, arrival: Arrival, tcp: &mut Connections, routes: &mut Routes) {
        let room = match &arrival {
            Arrival::Connected { socket, url, .. } => {
                let is_tandem = self.kind != Kind::Stock;
                if is_tandem {
                    let instance = self.instance(routes);
                    tcp.reply(routes, *socket, text(Extension::Instance(instance)));
                }
                if url.query() == Some("role=scout") {
                    self.scouts += 1;
                    return tcp.dismiss(routes, *socket);
                }
                let new = Room {
                    is_tandem,
                    host: None,
                    members: BTreeMap::new(),
                    is_on_phone: false,
                    is_listed: false,
                };
                Some(self.rooms.entry(url.path().to_owned()).or_insert(new))
            }
            Arrival::Message(socket, _) | Arrival::Closed(socket) => self
                .rooms
                .values_mut()
                .find(|it| it.members.values().any(|it| it.socket == *socket)),
        };
        if let Some(room) = room {
            room.handle(arrival, tcp, routes);
        }
    }
}

impl Room {
    fn drop_idle(&mut self, tcp: &mut Connections, routes: &mut Routes) {
        let idle = self.members.iter().find(|(_, member)| routes.now >= member.heard + IDLE);
        if let Some((&id, member)) = idle {
            refuse(member.socket, Refusal::Idle, tcp, routes);
            self.leave(id, tcp, routes);
        }
    }

    fn admit(&mut self, url: &Url, routes: &mut Routes) -> Result<Uuid, Refusal> {
        if !self.is_tandem {
            return Ok(Uuid::from_u64_pair(
                routes.rng.next_u32().into(),
                routes.rng.next_u32().into(),
            ));
        }
        let field = |name| url.query_pairs().find(|(key, _)| key == name).unwrap().1;
        let id = field("id").parse().unwrap();
        match (field("role").as_ref(), self.host) {
            ("host", Some(host)) if host != id => return Err(Refusal::CodeTaken),
            ("host", _) => self.host = Some(id),
            ("returning", Some(_)) => {}
            _ => return Err(Refusal::NoSuchRoom),
        }
        Ok(id)
    }

    fn enter(&mut self, id: Uuid, socket: SocketId, tcp: &mut Connections, routes: &mut Routes) {
        if let Some(stale) = self.members.remove(&id) {
            tcp.dismiss(routes, stale.socket);
        }
        self.tell_all(&json!({ "NewPeer": id }), tcp, routes);
        self.members.insert(id, Member { socket, heard: routes.now });
        if let Some(host) = self.host {
            let (ice, keep_alive_ms) = (IceServers::default(), IDLE.as_millis() as u64 / 3);
            tcp.reply(routes, socket, text(Extension::Welcome { host, ice, keep_alive_ms }));
        }
        tcp.reply(routes, socket, text(json!({ "IdAssigned": id })));
    }

    fn leave(&mut self, id: Uuid, tcp: &mut Connections, routes: &mut Routes) {
        self.members.remove(&id);
        self.tell_all(&json!({ "PeerLeft": id }), tcp, routes);
        self.host.take_if(|_| self.members.is_empty());
    }

    fn tell_all(&self, message: &Value, tcp: &mut Connections, routes: &mut Routes) {
        self.members.values().for_each(|member| tcp.reply(routes, member.socket, text(message)));
    }

    fn sender(&mut self, socket: SocketId, now: Duration) -> Option<Uuid> {
        let (&id, member) = self.members.iter_mut().find(|(_, member)| member.socket == socket)?;
        member.heard = now;
        Some(id)
    }

    fn forward(&self, sender: Uuid, payload: Payload) -> Option<(SocketId, Payload)> {
        let (receiver, payload) = match payload {
            Payload::Text(request) => {
                let Request::Signal { receiver, data } = serde_json::from_str(&request).ok()?;
                (receiver, text(json!({ "Signal": { "sender": sender, "data": data } })))
            }
            Payload::Binary(packet) => {
                let (receiver, frame) = wire::split_packet(&packet).filter(|_| self.is_tandem)?;
                (receiver, Payload::Binary(wire::address_packet(sender, frame)))
            }
        };
        Some((self.members.get(&receiver)?.socket, payload))
    }

    fn handle(&mut self, arrival: Arrival, tcp: &mut Connections, routes: &mut Routes) {
        match arrival {
            Arrival::Connected { socket, url, .. } => {
                let facts = [
                    (self.is_on_phone, Extension::HostMaySleep),
                    (self.is_listed, Extension::Listed),
                    (self.is_tandem, Extension::Challenge(Uuid::nil())),
                ];
                facts
                    .into_iter()
                    .filter(|it| it.0)
                    .for_each(|it| tcp.reply(routes, socket, text(it.1)));
                match self.admit(&url, routes) {
                    Ok(id) => self.enter(id, socket, tcp, routes),
                    Err(refusal) => refuse(socket, refusal, tcp, routes),
                }
            }
            Arrival::Message(socket, Payload::Text(said))
                if serde_json::from_str::<Claim>(&said).is_ok() =>
            {
                match serde_json::from_str(&said).unwrap() {
                    Claim::Proof(_) => {}
                    Claim::Hosts(hosting) => self.is_on_phone = hosting == Hosting::OnPhone,
                    Claim::Vouch(code) => {
                        self.is_listed = true;
                        let voucher =
                            SimulatedWeb::vouch(code.as_str().parse().unwrap(), routes.now);
                        tcp.reply(routes, socket, text(Extension::Voucher(voucher)));
                    }
                }
            }
            Arrival::Message(socket, payload) => {
                let sender = self.sender(socket, routes.now);
                if let Some((to, payload)) = sender.and_then(|id| self.forward(id, payload)) {
                    tcp.reply(routes, to, payload);
                }
            }
            Arrival::Closed(socket) => {
                if let Some(id) = self.sender(socket, routes.now) {
                    self.leave(id, tcp, routes);
                }
            }
        }
    }
}
