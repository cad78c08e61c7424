//! One matchbox socket with one remote peer, so that whatever goes wrong costs only that link.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{AbortHandle, abortable};
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError,
    Signaller, SignallerBuilder, WebRtcSocket,
};
use tandem_core::netplay::Channel;
use uuid::Uuid;

use crate::transport::platform::{Rtc, RtcEvent};
use crate::transport::{IceServers, Route};

// These ids never leave the socket.
const LOCAL: PeerId = PeerId(Uuid::nil());
const REMOTE: PeerId = PeerId(Uuid::max());

/// In the order of matchbox's channel numbers.
const CHANNELS: [Channel; 2] = [Channel::Reliable, Channel::Unreliable];

pub(super) struct Matchbox {
    socket: WebRtcSocket,
    incoming: UnboundedSender<PeerEvent>,
    outgoing: UnboundedReceiver<PeerRequest>,
    task: AbortHandle,
    connected: bool,
}

impl Matchbox {
    pub(super) fn start(offers: bool, ice: &IceServers) -> Self {
        let (incoming, events) = unbounded();
        let (requests, outgoing) = unbounded();
        _ = incoming.unbounded_send(PeerEvent::IdAssigned(LOCAL));
        if offers {
            _ = incoming.unbounded_send(PeerEvent::NewPeer(REMOTE));
        }
        let signaller = Handover(Mutex::new(Some(MemorySignaller { events, requests })));
        let (socket, task) = WebRtcSocket::builder("")
            .signaller_builder(Arc::new(signaller))
            .signaling_keep_alive_interval(None)
            // Always given, even if empty: matchbox's default is a public host.
            .ice_server(RtcIceServerConfig {
                urls: ice.urls.iter().map(ToString::to_string).collect(),
                username: ice.login.as_ref().map(|login| login.username.clone()),
                credential: ice.login.as_ref().map(|login| login.credential.clone()),
            })
            .add_reliable_channel()
            .add_unreliable_channel()
            .build();
        let (task, handle) = abortable(task);
        super::spawn_quietly(task);
        Self { socket, incoming, outgoing, task: handle, connected: false }
    }
}

impl Rtc for Matchbox {
    fn signal(&mut self, data: PeerSignal) {
        _ = self.incoming.unbounded_send(PeerEvent::Signal { sender: REMOTE, data });
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        let number = usize::from(channel != CHANNELS[0]);
        _ = self.socket.channel_mut(number).try_send(packet.into(), REMOTE);
    }

    fn route(&self) -> Option<Route> {
        self.socket.is_relayed(REMOTE).map(|turn| if turn { Route::Turn } else { Route::Direct })
    }

    fn poll(&mut self) -> Vec<RtcEvent> {
        let mut events = Vec::new();
        while let Ok(PeerRequest::Signal { data, .. }) = self.outgoing.try_recv() {
            events.push(RtcEvent::Signal(name_loopback(data)));
        }
        let changes = self.socket.try_update_peers();
        let became = |state| changes.iter().flatten().any(|change| change.1 == state);
        if became(PeerState::Connected) {
            self.connected = true;
            events.push(RtcEvent::Connected);
        }
        for number in (0..CHANNELS.len()).filter(|_| self.connected) {
            let packets = self.socket.channel_mut(number).receive();
            events.extend(packets.into_iter().map(|(_, packet)| RtcEvent::Packet(packet.into())));
        }
        if changes.is_err() || became(PeerState::Disconnected) {
            events.push(RtcEvent::Ended);
        }
        events
    }
}

/// With no network, webrtc offers the wildcard address. That reaches the same machine too, but
/// only after ICE has waited a second for something better.
fn name_loopback(signal: PeerSignal) -> PeerSignal {
    let PeerSignal::IceCandidate(text) = &signal else { return signal };
    if !text.contains("typ host") {
        return signal;
    }
    PeerSignal::IceCandidate(text.replace(" 0.0.0.0 ", " 127.0.0.1 ").replace(" :: ", " ::1 "))
}

impl Drop for Matchbox {
    fn drop(&mut self) {
        self.task.abort();
    }
}

#[derive(Debug)]
struct MemorySignaller {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerRequest>,
}

fn hung_up() -> SignalingError {
    SignalingError::UserImplementationError("the link is closed".into())
}

#[async_trait]
impl Signaller for MemorySignaller {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        self.requests.unbounded_send(request).map_err(|_| hung_up())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.events.next().await.ok_or_else(hung_up)
    }
}

/// matchbox wants a factory, and asks it once.
#[derive(Debug)]
struct Handover(Mutex<Option<MemorySignaller>>);

#[async_trait]
impl SignallerBuilder for Handover {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _room: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let signaller = self.0.lock().ok().and_then(|mut slot| slot.take());
        Ok(Box::new(signaller.ok_or_else(hung_up)?))
    }
}
