//! WebRTC where matchbox lacks a setting: for TURN alone, and on a machine that has IPv6 alone, where
//! joining mDNS's IPv4 group fails. The channels and signals are matchbox's.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use futures::future::{select_all, try_join_all};
use rtc_ice::mdns::MulticastDnsMode;
use tandem_core::netplay::Channel;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use webrtc::data_channel::{DataChannel, DataChannelEvent, RTCDataChannelInit};
use webrtc::error::Result;
use webrtc::peer_connection::{
    PeerConnection, PeerConnectionBuilder, PeerConnectionEventHandler, RTCConfigurationBuilder,
    RTCIceCandidateType, RTCIceServer, RTCIceTransportPolicy, RTCPeerConnectionIceEvent,
    RTCPeerConnectionState, RTCSessionDescription, SettingEngineBuilder,
};

use crate::transport::platform::{PeerSignal, Policy, Rtc, RtcEvent};
use crate::transport::{IceServers, Route};

pub(super) fn can_join_mdns() -> bool {
    let (group, any) = (Ipv4Addr::new(224, 0, 0, 251), Ipv4Addr::UNSPECIFIED);
    UdpSocket::bind((any, 0)).and_then(|socket| socket.join_multicast_v4(&group, &any)).is_ok()
}

enum Order {
    Hear(PeerSignal),
    Send(Channel, Vec<u8>),
}

/// Dropping it closes the connection.
pub(super) struct Connection {
    orders: UnboundedSender<Order>,
    events: UnboundedReceiver<RtcEvent>,
    route: Arc<OnceLock<Route>>,
}

impl Connection {
    pub(super) fn start(offers: bool, ice: &IceServers, policy: Policy, lacks_ipv4: bool) -> Self {
        let ((orders, inbox), (report, events)) = (unbounded_channel(), unbounded_channel());
        let task = Arc::new(Task { report, route: Arc::default() });
        let (route, ice) = (task.route.clone(), ice.clone());
        super::spawn_quietly(async move {
            if let Ok(peer) = task.clone().open(&ice, policy, lacks_ipv4).await {
                _ = task.run(&peer, offers, inbox).await;
                _ = peer.close().await;
            }
            task.tell(RtcEvent::Ended);
        });
        Self { orders, events, route }
    }
}

impl Rtc for Connection {
    fn signal(&mut self, signal: PeerSignal) {
        _ = self.orders.send(Order::Hear(signal));
    }

    fn send(&mut self, channel: Channel, packet: Vec<u8>) {
        _ = self.orders.send(Order::Send(channel, packet));
    }

    fn route(&self) -> Option<Route> {
        self.route.get().copied()
    }

    fn poll(&mut self) -> Vec<RtcEvent> {
        let mut events: Vec<_> = std::iter::from_fn(|| self.events.try_recv().ok()).collect();
        if let Some(end) = events.iter().position(|event| matches!(event, RtcEvent::Ended)) {
            events.truncate(end + 1);
        }
        events
    }
}

struct Task {
    report: UnboundedSender<RtcEvent>,
    route: Arc<OnceLock<Route>>,
}

#[async_trait]
impl PeerConnectionEventHandler for Task {
    async fn on_ice_candidate(&self, event: RTCPeerConnectionIceEvent) {
        let text = event.candidate.to_json().ok().and_then(|it| serde_json::to_string(&it).ok());
        text.into_iter().for_each(|it| self.tell(RtcEvent::Signal(PeerSignal::IceCandidate(it))));
    }

    async fn on_connection_state_change(&self, state: RTCPeerConnectionState) {
        if state == RTCPeerConnectionState::Failed {
            self.tell(RtcEvent::Ended);
        }
    }
}

impl Task {
    fn tell(&self, event: RtcEvent) {
        _ = self.report.send(event);
    }

    async fn open(
        self: Arc<Self>,
        ice: &IceServers,
        policy: Policy,
        lacks_ipv4: bool,
    ) -> Result<impl PeerConnection + use<>> {
        let login = ice.login.clone().map(|it| (it.username, it.credential));
        let (username, credential) = login.unwrap_or_default();
        let urls = ice.urls.iter().map(ToString::to_string).collect();
        let servers = vec![RTCIceServer { urls, username, credential }];
        let engine =
            SettingEngineBuilder::new().with_multicast_dns_mode(MulticastDnsMode::Disabled);
        let policy = match policy {
            Policy::All => RTCIceTransportPolicy::All,
            Policy::Relay => RTCIceTransportPolicy::Relay,
        };
        let configuration = RTCConfigurationBuilder::new()
            .with_ice_servers(servers)
            .with_ice_transport_policy(policy);
        PeerConnectionBuilder::new()
            .with_configuration(configuration.build())
            .with_setting_engine(engine.build())
            .with_handler(self)
            .with_udp_addrs(["0.0.0.0:0", "[::]:0"][usize::from(lacks_ipv4)..].to_vec())
            .build()
            .await
    }

    async fn run(
        &self,
        peer: &impl PeerConnection,
        offers: bool,
        mut orders: UnboundedReceiver<Order>,
    ) -> Result<()> {
        let channels = try_join_all([0, 1].map(|id| async move {
            let delivery = RTCDataChannelInit {
                ordered: id == 0,
                max_retransmits: (id == 1).then_some(0),
                negotiated: Some(id),
                ..RTCDataChannelInit::default()
            };
            peer.create_data_channel(&format!("matchbox_socket_{id}"), Some(delivery)).await
        }))
        .await?;
        if offers {
            self.describe(peer, peer.create_offer(None).await?, PeerSignal::Offer).await?;
        }
        let obey = async {
            while let Some(order) = orders.recv().await {
                match order {
                    Order::Hear(signal) => self.hear(peer, signal).await?,
                    Order::Send(channel, packet) => {
                        let number = usize::from(channel == Channel::Unreliable);
                        _ = channels[number].send(packet.as_slice().into()).await;
                    }
                }
            }
            Ok(())
        };
        tokio::select! { end = obey => end, () = self.listen(peer, &channels) => Ok(()) }
    }

    async fn describe(
        &self,
        peer: &impl PeerConnection,
        description: RTCSessionDescription,
        kind: fn(String) -> PeerSignal,
    ) -> Result<()> {
        self.tell(RtcEvent::Signal(kind(description.sdp.clone())));
        peer.set_local_description(description).await
    }

    async fn hear(&self, peer: &impl PeerConnection, signal: PeerSignal) -> Result<()> {
        match signal {
            PeerSignal::Offer(offer) => {
                peer.set_remote_description(RTCSessionDescription::offer(offer)?).await?;
                self.describe(peer, peer.create_answer(None).await?, PeerSignal::Answer).await
            }
            PeerSignal::Answer(answer) => {
                peer.set_remote_description(RTCSessionDescription::answer(answer)?).await
            }
            PeerSignal::IceCandidate(text) => {
                // Another candidate may do.
                if let Ok(candidate) = serde_json::from_str(&text) {
                    _ = peer.add_ice_candidate(candidate).await;
                }
                Ok(())
            }
        }
    }

    /// Returns when a channel closes.
    async fn listen(&self, peer: &impl PeerConnection, channels: &[Arc<dyn DataChannel>]) {
        for channel in channels {
            if !matches!(channel.poll().await, Some(DataChannelEvent::OnOpen)) {
                return;
            }
        }
        _ = self.route.set(route(peer).await.unwrap_or(Route::Direct));
        self.tell(RtcEvent::Connected);
        select_all(channels.iter().map(|channel| Box::pin(self.pass_on(channel.as_ref())))).await;
    }

    async fn pass_on(&self, channel: &dyn DataChannel) {
        while let Some(event) = channel.poll().await {
            match event {
                DataChannelEvent::OnMessage(it) => self.tell(RtcEvent::Packet(it.data.into())),
                DataChannelEvent::OnClose => return,
                _ => {}
            }
        }
    }
}

async fn route(peer: &impl PeerConnection) -> Option<Route> {
    let transport = peer.sctp().await?.transport().ice_transport();
    let pair = transport.get_selected_candidate_pair().await.ok()??;
    let uses_turn = [pair.local().typ, pair.remote().typ].contains(&RTCIceCandidateType::Relay);
    Some(if uses_turn { Route::Turn } else { Route::Direct })
}
