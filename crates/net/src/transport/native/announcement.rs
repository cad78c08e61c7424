//! Announces a room to this network by mDNS.

use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use super::lan::{SERVICE, TITLE_KEY, Title, reachable_address};

const GOODBYE_WAIT: Duration = Duration::from_millis(200);

/// Lists a room on the Join screens of this network until it is dropped.
pub(crate) struct Announcement {
    daemon: ServiceDaemon,
    name: String,
}

impl Announcement {
    /// `None` where mDNS cannot run. The room can still be joined by its address.
    pub(crate) fn start(bound: SocketAddr, title: &str) -> Option<Self> {
        let instance = format!("tandem-{:016x}", u64::from_le_bytes(crate::transport::random()));
        let host = format!("{instance}.local.");
        let title = Title::new(title);
        let text = [(TITLE_KEY, title.as_str())];
        let ip = reachable_address(bound).ip();
        let mut service =
            ServiceInfo::new(SERVICE, &instance, &host, ip, bound.port(), &text[..]).ok()?;
        if bound.ip().is_unspecified() {
            service = service.enable_addr_auto();
        }
        // The name is random, so there is no clash to wait for.
        service.set_requires_probe(false);
        let announcement =
            Self { daemon: ServiceDaemon::new().ok()?, name: service.get_fullname().into() };
        if bound.is_ipv4() {
            announcement.daemon.disable_interface(IfKind::IPv6).ok()?;
        }
        announcement.daemon.register(service).ok()?;
        Some(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        if let Ok(done) = self.daemon.unregister(&self.name) {
            _ = done.recv_timeout(GOODBYE_WAIT);
        }
        _ = self.daemon.shutdown();
    }
}
