//! Asks the router to forward a port to a connection, by PCP, NAT-PMP or UPnP.

use std::net::{IpAddr, SocketAddr, SocketAddrV4};
use std::num::NonZeroU16;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use portmapper::{Client, Config, ProbeOutput};
use tandem_core::netplay::Channel;
use tokio::runtime::Runtime;
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use crate::transport::Route;
use crate::transport::candidate::{Candidate, Origin};
use crate::transport::platform::{PeerSignal, Rtc, RtcEvent};

/// How long a router that has shown itself gets to lend a port, or to take one back.
const ROUTER_WAIT: Duration = Duration::from_secs(2);

/// Looking for the gateway blocks, for long on Windows, so it has a thread of its own.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| super::runtime("router"));
static PORTS_TO_RETURN: AtomicUsize = AtomicUsize::new(0);

pub(in crate::transport) fn has_returned_ports() -> bool {
    PORTS_TO_RETURN.load(Ordering::Relaxed) == 0
}

/// One port, which is renewed until this is dropped.
pub(in crate::transport) struct Lease {
    client: Client,
    outer: watch::Receiver<Option<SocketAddrV4>>,
    /// Until it ends, the client would try UPnP alone.
    probe: oneshot::Receiver<Result<ProbeOutput, portmapper::ProbeError>>,
    pub(in crate::transport) protocols: Option<Vec<&'static str>>,
    is_requested: bool,
}

impl Lease {
    pub(in crate::transport) fn look_for_router() -> Self {
        let _in_runtime = RUNTIME.enter();
        let client = Client::new(Config::default());
        let (outer, probe) = (client.watch_external_address(), client.probe());
        Self { client, outer, probe, protocols: None, is_requested: false }
    }

    /// Where the router forwards from, once it does.
    pub(in crate::transport) fn poll(&mut self, port: NonZeroU16) -> Option<SocketAddr> {
        if let Ok(found) = self.probe.try_recv() {
            let names = found.into_iter().flat_map(|ProbeOutput { pcp, nat_pmp, upnp }| {
                [(pcp, "PCP"), (nat_pmp, "NAT-PMP"), (upnp, "UPnP")]
            });
            let names: Vec<_> = names.filter_map(|(speaks, name)| speaks.then_some(name)).collect();
            self.is_requested = !names.is_empty();
            self.protocols = Some(names);
            if self.is_requested {
                self.client.update_local_port(port);
            }
        }
        self.outer.borrow().map(SocketAddr::V4)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if !self.is_requested {
            return;
        }
        let client = self.client.clone();
        PORTS_TO_RETURN.fetch_add(1, Ordering::Relaxed);
        RUNTIME.spawn(async move {
            client.deactivate();
            // The client takes messages in turn, so this is answered once the port is given back.
            _ = timeout(ROUTER_WAIT, client.probe()).await;
            PORTS_TO_RETURN.fetch_sub(1, Ordering::Relaxed);
        });
    }
}

/// A connection that offers the router's port as one more candidate.
pub(super) struct Forwarded {
    rtc: Box<dyn Rtc>,
    lease: Lease,
    /// Each interface has a socket and a port of its own.
    sockets: Vec<SocketAddr>,
    /// The address of the one that leads to the router, once that is known.
    towards_router: Arc<OnceLock<IpAddr>>,
    offered: Option<SocketAddr>,
}

impl Forwarded {
    pub(super) fn new(rtc: Box<dyn Rtc>) -> Self {
        let towards_router = Arc::<OnceLock<_>>::default();
        let found = towards_router.clone();
        RUNTIME
            .spawn(async move { found.set(netwatch::interfaces::HomeRouter::new()?.my_ip?).ok() });
        Self {
            rtc,
            lease: Lease::look_for_router(),
            sockets: Vec::new(),
            towards_router,
            offered: None,
        }
    }
}

impl Rtc for Forwarded {
    fn signal(&mut self, signal: PeerSignal) {
        self.rtc.signal(signal);
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        self.rtc.send(channel, packet);
    }

    fn route(&self) -> Option<Route> {
        self.rtc.route()
    }

    fn poll(&mut self) -> Vec<RtcEvent> {
        let mut events = self.rtc.poll();
        self.sockets.extend(events.iter().filter_map(|event| {
            let RtcEvent::Signal(signal) = event else { return None };
            Candidate::read(signal).filter(|it| it.origin == Origin::Interface)?.address
        }));
        let leads_there =
            |it: &&SocketAddr| it.is_ipv4() && self.towards_router.get() == Some(&it.ip());
        if let Some(&inner) = self.sockets.iter().find(leads_there)
            && let Some(outer) = NonZeroU16::new(inner.port()).and_then(|it| self.lease.poll(it))
            && self.offered.replace(outer) != Some(outer)
        {
            events.insert(0, RtcEvent::Signal(Candidate::forwarded(outer, inner)));
        }
        events
    }
}
