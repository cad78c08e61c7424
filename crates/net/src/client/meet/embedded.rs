//! A room on this network: its server runs inside the host, and another inside the next host.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tandem_core::netplay::{Channel, PeerId, Presence, Trust};

use super::Meeting;
use crate::server::{Config, Server};
use crate::transport::{
    Address, Announcement, Invite, Mesh, Network, NetworkError, NetworkEvent, Plan, Role, Route,
    Target, Venue, reachable_address,
};

/// This peer's own server.
struct Listener {
    server: Server,
    /// Where the others reach it.
    address: SocketAddr,
    invite: Invite,
}

impl Listener {
    fn start(meeting: &Meeting, listen: &str) -> Result<Self, NetworkError> {
        let config = Config { embedded: true, site: meeting.site.clone(), ..Config::default() };
        let server = Server::start(listen, config)?;
        let address = reachable_address(server.address());
        let own_page = meeting.site.as_ref().and_then(|_| format!("http://{address}").parse().ok());
        let page = meeting.flagged_page()?.or(own_page);
        let invite = Target::Address(address.into()).invite().through(page.as_ref());
        Ok(Self { server, address, invite })
    }

    /// Where this peer reaches it, whatever becomes of the machine's addresses.
    fn own_address(&self) -> Address {
        let bound = self.server.address();
        let ip = match bound.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        SocketAddr::new(ip, bound.port()).into()
    }

    fn announce(&self, meeting: &Meeting) -> Option<Announcement> {
        let bound = self.server.address();
        let title = if meeting.title.is_empty() { &self.invite.room } else { &meeting.title };
        let listed = !meeting.unlisted && !bound.ip().is_loopback();
        listed.then(|| Announcement::start(bound, title)).flatten()
    }
}

/// The fields drop in this order, so the links say goodbye while the relay still runs.
struct Embedded {
    announcement: Option<Announcement>,
    mesh: Mesh,
    listener: Option<Listener>,
    meeting: Meeting,
    /// Where to listen when the room asks for it.
    listen: &'static str,
    is_host: bool,
    /// These wait for the mesh's own `Opened`.
    events: VecDeque<NetworkEvent>,
    is_open: bool,
}

pub fn host(meeting: Meeting, listen: &str) -> Result<Box<dyn Network>, NetworkError> {
    let listener = Listener::start(&meeting, listen)?;
    let role = Role::Host { chosen_code: false };
    let plan = meeting.local_plan(role, listener.own_address(), listener.invite.clone())?;
    let mut host = Embedded::start(meeting, plan)?;
    (host.is_host, host.announcement) = (true, listener.announce(&host.meeting));
    host.keep(listener);
    Ok(Box::new(host))
}

pub fn join(meeting: Meeting, plan: Plan) -> Result<Box<dyn Network>, NetworkError> {
    Ok(Box::new(Embedded::start(meeting, plan)?))
}

impl Embedded {
    fn start(meeting: Meeting, plan: Plan) -> Result<Self, NetworkError> {
        let is_local = matches!(&plan.venue, Venue::Host(address) if address.is_loopback());
        Ok(Self {
            announcement: None,
            mesh: Mesh::start(plan)?,
            listener: None,
            meeting,
            listen: if is_local { "127.0.0.1:0" } else { "0.0.0.0:0" },
            is_host: false,
            events: VecDeque::new(),
            is_open: false,
        })
    }

    fn keep(&mut self, listener: Listener) {
        self.events.push_back(NetworkEvent::Listening(listener.address.to_string()));
        self.listener = Some(listener);
    }

    fn listen(&mut self) -> Result<(), NetworkError> {
        let listener = Listener::start(&self.meeting, self.listen)?;
        self.mesh.add_own_server(&listener.own_address())?;
        self.keep(listener);
        Ok(())
    }
}

impl Network for Embedded {
    fn poll(&mut self) -> Option<NetworkEvent> {
        let event = self.events.pop_front_if(|_| self.is_open).or_else(|| self.mesh.poll());
        self.is_open |= matches!(event, Some(NetworkEvent::Opened { .. }));
        event
    }

    fn send(&mut self, to: PeerId, channel: Channel, bytes: &[u8]) {
        self.mesh.send(to, channel, bytes);
    }

    fn link(&mut self, peer: PeerId) {
        self.mesh.link(peer);
    }

    fn unlink(&mut self, peer: PeerId) {
        self.mesh.unlink(peer);
    }

    fn set_presence(&mut self, mut presence: Presence) {
        if presence.listens
            && self.listener.is_none()
            && let Err(error) = self.listen()
        {
            tracing::warn!(%error, "cannot listen as the room's next host");
        }
        if let Some(listener) = &self.listener {
            presence.listeners.retain(|address| *address != listener.address.to_string());
            let was_host = std::mem::replace(&mut self.is_host, presence.is_host);
            if !self.is_host {
                self.announcement = None;
            } else if !was_host {
                self.announcement = listener.announce(&self.meeting);
                self.events.push_back(NetworkEvent::Opened { invite: listener.invite.clone() });
            }
        }
        self.mesh.set_presence(presence);
    }

    fn confide(&mut self, trust: Trust) {
        self.mesh.confide(trust);
    }

    #[cfg(feature = "testing")]
    fn id(&self) -> Option<PeerId> {
        self.mesh.id()
    }

    fn route(&self, peer: PeerId) -> Option<Route> {
        self.mesh.route(peer)
    }
}
