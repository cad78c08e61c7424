//! Rooms on this network, found by mDNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent};
use tandem_core::sim::Line;

pub(super) const SERVICE: &str = "_tandem._tcp.local.";
pub(super) const TITLE_KEY: &str = "title";
const MDNS_GROUP: (Ipv4Addr, u16) = (Ipv4Addr::new(224, 0, 0, 251), 5353);
const MAX_ROOMS: usize = 64;

/// At four bytes a character, this still fits one TXT string.
pub(super) type Title = Line<60>;

/// The address at which others reach a server that is bound to `bound`.
pub fn reachable_address(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let ip = routed_ip().or_else(|| local_ips().next()).unwrap_or(Ipv4Addr::LOCALHOST.into());
    SocketAddr::new(ip, bound.port())
}

/// Connecting a UDP socket sends nothing, but shows which interface the system prefers.
fn routed_ip() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(MDNS_GROUP).ok()?;
    Some(socket.local_addr().ok()?.ip()).filter(|ip| !ip.is_unspecified() && !ip.is_loopback())
}

fn local_ips() -> impl Iterator<Item = IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    interfaces.map(|interface| interface.ip()).filter(|ip| ip.is_ipv4() && !ip.is_loopback())
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NearbyRoom {
    /// Safe to show.
    pub title: String,
    /// What to pass to `join`.
    pub address: String,
}

/// Watches for rooms until it is dropped. Where mDNS cannot run, it finds none.
pub struct Nearby {
    browser: Option<(ServiceDaemon, Receiver<ServiceEvent>)>,
    rooms: BTreeMap<String, NearbyRoom>,
}

impl Nearby {
    pub fn start() -> Self {
        let browser =
            ServiceDaemon::new().and_then(|it| it.browse(SERVICE).map(|found| (it, found)));
        Self { browser: browser.ok(), rooms: BTreeMap::new() }
    }

    pub(in crate::transport) fn is_watching(&self) -> bool {
        self.browser.is_some()
    }

    /// The rooms known now, by title. It does not block.
    pub fn rooms(&mut self) -> Vec<NearbyRoom> {
        for event in self.browser.iter().flat_map(|(_, events)| events.try_iter()) {
            match event {
                ServiceEvent::ServiceResolved(service) if self.rooms.len() < MAX_ROOMS => {
                    self.rooms.extend(room(&service).map(|room| (service.fullname, room)));
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.rooms.remove(&name),
                _ => {}
            }
        }
        let mut rooms: Vec<_> = self.rooms.values().cloned().collect();
        rooms.sort();
        rooms
    }
}

fn room(service: &ResolvedService) -> Option<NearbyRoom> {
    // A link-local IPv6 address is no use without its interface.
    let usable = |ip: &IpAddr| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    let ips = service.addresses.iter().map(|ip| ip.to_ip_addr()).filter(usable);
    let ip = ips.min_by_key(|ip| (ip.is_loopback(), *ip))?;
    let title = Title::new(service.get_property_val_str(TITLE_KEY)?).to_string();
    Some(NearbyRoom { title, address: SocketAddr::new(ip, service.port).to_string() })
}

impl Drop for Nearby {
    fn drop(&mut self) {
        if let Some((daemon, _)) = &self.browser {
            _ = daemon.shutdown();
        }
    }
}
