//! One peer's stay in a room.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures::StreamExt;
use futures::stream::SplitStream;
use matchbox_protocol::{JsonPeerEvent, PeerId, PeerRequest};
use matchbox_signaling::common_logic::{parse_request, try_send};
use matchbox_signaling::{NoCallbacks, SignalingState, SignalingTopology, WsStateMeta};
use tandem_core::limiter::Limiter;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite;
use uuid::Uuid;

use super::limits::BURST;
use super::rooms::{self, Backlog, Member};
use super::{Shared, notary, turn};
use crate::transport::listing::Code;
use crate::transport::wire::{self, Claim, Entrance, Extension, Instance, Refusal};
use crate::transport::{RoomCode, Secret};

/// A client that keeps to it can lose two keep-alives and stay.
const KEEP_ALIVES_PER_IDLE_TIME: u64 = 3;
const PROOF_TIME: Duration = Duration::from_secs(10);

/// What the topology needs beyond what `matchbox_signaling` hands it.
#[derive(Clone)]
pub struct Ticket {
    pub(super) shared: Arc<Shared>,
    pub(super) entrance: Option<Entrance>,
    /// For a client that names its own id.
    pub(super) challenge: Option<Uuid>,
    pub(super) backlog: Arc<Backlog>,
    /// Why there is no place for this connection, whatever its room.
    pub(super) refusal: Option<Refusal>,
}

impl SignalingState for Ticket {}

/// A full mesh in each room, as `matchbox_server` has, with a host and a relay.
pub(super) struct Topology;

#[async_trait]
impl SignalingTopology<NoCallbacks, Ticket> for Topology {
    async fn state_machine(upgrade: WsStateMeta<NoCallbacks, Ticket>) {
        let WsStateMeta { room, peer_id: peer, sender, mut receiver, state: ticket, .. } = upgrade;
        let member = Member { sender, backlog: Arc::clone(&ticket.backlog) };
        let mut session = Session { ticket, room, peer, member, host: None, is_greeted: false };
        let end = session.run(&mut receiver).await;
        session.close(end.err());
    }
}

struct Session {
    ticket: Ticket,
    room: String,
    peer: PeerId,
    member: Member,
    host: Option<PeerId>,
    is_greeted: bool,
}

impl Session {
    async fn run(&mut self, receiver: &mut SplitStream<WebSocket>) -> Result<(), Refusal> {
        if self.ticket.entrance == Some(Entrance::Scout) {
            self.answer_scout();
            return Ok(());
        }
        self.receive()?;
        if let Some(challenge) = self.ticket.challenge
            && !self.await_proof(challenge, receiver).await?
        {
            return Ok(());
        }
        self.enter()?;
        let shared = &self.ticket.shared;
        let mut stopping = shared.stopping.subscribe();
        tokio::select! {
            end = self.read(receiver) => end,
            _ = stopping.wait_for(|&stop| stop) => Ok(()),
            () = self.member.backlog.evicted.notified() => {
                if self.member.backlog.is_overfull() { Err(Refusal::TooSlow) } else { Ok(()) }
            }
        }
    }

    /// A server that would turn the room away says nothing, so that it stays where it is.
    fn answer_scout(&self) {
        let Ticket { shared, entrance, refusal, .. } = &self.ticket;
        let place = shared.rooms().check(&shared.config.limits, &self.room, *entrance, self.peer);
        if refusal.is_none() && place.is_ok() {
            self.introduce();
        }
    }

    fn introduce(&self) {
        let Shared { config, id, started, .. } = &*self.ticket.shared;
        if self.ticket.entrance.is_some() && !config.embedded {
            let instance = Instance::new(*id, config.behind_proxy, started.elapsed());
            self.member.send(text(&Extension::Instance(instance)));
        }
    }

    /// A guest is greeted along with its challenge, so that the proof costs it no round trip.
    fn receive(&mut self) -> Result<(), Refusal> {
        let Ticket { shared, entrance, challenge, refusal, .. } = self.ticket.clone();
        refusal.map_or(Ok(()), Err)?;
        self.introduce();
        let rooms = shared.rooms();
        let facts = [
            rooms.host_may_sleep(&self.room).then_some(Extension::HostMaySleep),
            rooms.code(&self.room).map(|_| Extension::Listed),
        ];
        let facts = facts.into_iter().flatten().filter(|_| entrance.is_some());
        facts.for_each(|fact| self.member.send(text(&fact)));
        rooms.check(&shared.config.limits, &self.room, entrance, self.peer)?;
        if let Some(challenge) = challenge {
            self.member.send(text(&Extension::Challenge(challenge)));
            if entrance == Some(Entrance::Returning) {
                self.greet(rooms.opener(&self.room));
            }
        }
        Ok(())
    }

    /// False if the client has gone.
    async fn await_proof(
        &self,
        challenge: Uuid,
        receiver: &mut SplitStream<WebSocket>,
    ) -> Result<bool, Refusal> {
        match timeout(PROOF_TIME, receiver.next()).await.map_err(|_| Refusal::Idle)? {
            None | Some(Err(_) | Ok(Message::Close(_))) => Ok(false),
            Some(Ok(message)) => match claim(&message) {
                Some(Claim::Proof(proof)) if proof.shows(self.peer.0, challenge) => Ok(true),
                _ => Err(Refusal::Unproved),
            },
        }
    }

    fn enter(&mut self) -> Result<(), Refusal> {
        let Ticket { shared, entrance, .. } = self.ticket.clone();
        // Held until the greeting is queued, so that no other peer's message can overtake it.
        let mut rooms = shared.rooms();
        self.greet(rooms.enter(
            &shared.config.limits,
            &self.room,
            entrance,
            self.peer,
            &self.member,
        )?);
        shared.metrics.connected();
        Ok(())
    }

    fn greet(&mut self, host: Option<PeerId>) {
        self.host = host;
        if !std::mem::replace(&mut self.is_greeted, true) {
            self.welcome();
            self.member.tell(&JsonPeerEvent::IdAssigned(self.peer));
        }
    }

    async fn vouch(&self, code: &Code) -> Result<(), Refusal> {
        let shared = &self.ticket.shared;
        let code: RoomCode = code.as_str().parse().map_err(|_| Refusal::Unproved)?;
        if !shared.rooms().is_hosted_by(&self.room, self.peer) {
            return Ok(());
        } else if shared.rooms().code(&self.room) != Some(code) {
            let _turn = shared.code_checks.acquire().await;
            let id = tokio::task::spawn_blocking(move || Secret::derive(code).room_id()).await;
            id.ok()
                .filter(|id| self.room.strip_prefix('/') == Some(id))
                .ok_or(Refusal::Unproved)?;
            shared.rooms().set_code(&self.room, code);
        }
        self.member.send(text(&Extension::Voucher(shared.notary.vouch(code, notary::unix_ms()))));
        Ok(())
    }

    fn welcome(&self) {
        let (Some(host), Some(_)) = (self.host, self.ticket.entrance) else { return };
        let config = &self.ticket.shared.config;
        self.member.send(text(&Extension::Welcome {
            host: host.0,
            ice: config.ice.for_peer(&self.peer.to_string()),
            keep_alive_ms: u64::from(config.limits.idle_seconds) * 1000 / KEEP_ALIVES_PER_IDLE_TIME,
        }));
    }

    async fn read(&self, receiver: &mut SplitStream<WebSocket>) -> Result<(), Refusal> {
        let limits = &self.ticket.shared.config.limits;
        let opened = Instant::now();
        let mut welcomed = opened;
        let mut messages = Limiter::per_second(limits.max_messages_per_second, BURST);
        let mut bytes = Limiter::per_second(limits.max_bytes_per_second, BURST);
        loop {
            let message = match timeout(limits.idle(), receiver.next()).await {
                Err(_) => return Err(Refusal::Idle),
                Ok(Some(Err(error))) if is_too_big(&error) => return Err(Refusal::TooBig),
                Ok(None | Some(Err(_) | Ok(Message::Close(_)))) => return Ok(()),
                Ok(Some(Ok(message))) => message,
            };
            let now = Instant::now();
            if !messages.allow(now - opened)
                || !bytes.allow_many(now - opened, rooms::length(&message))
            {
                return Err(Refusal::TooFast);
            }
            if now >= welcomed + turn::RENEW_EVERY {
                welcomed = now;
                self.welcome();
            }
            match claim(&message) {
                Some(Claim::Hosts(hosting)) => {
                    self.ticket.shared.rooms().hear_claim(&self.room, self.peer, hosting)
                }
                Some(Claim::Vouch(code)) => self.vouch(&code).await?,
                Some(Claim::Proof(_)) | None => self.pass_on(message),
            }
        }
    }

    /// Like `matchbox_server`, it ignores what it cannot read or deliver.
    fn pass_on(&self, message: Message) {
        let shared = &self.ticket.shared;
        if let Message::Binary(packet) = &message {
            let Some((to, payload)) = wire::split_packet(packet) else { return };
            if self.deliver(PeerId(to), Message::binary(wire::address_packet(self.peer.0, payload)))
            {
                shared.metrics.relayed(payload.len());
            }
        } else if let Ok(PeerRequest::Signal { receiver, data }) = parse_request(Ok(message)) {
            let event = JsonPeerEvent::Signal { sender: self.peer, data };
            let event = Message::text(event.to_string());
            // Written out again, numbers can grow past what the receiver takes.
            if rooms::length(&event) <= wire::MAX_MESSAGE_BYTES && self.deliver(receiver, event) {
                shared.metrics.signalled();
            }
        }
    }

    fn deliver(&self, to: PeerId, message: Message) -> bool {
        self.ticket.shared.rooms().member(&self.room, to).map(|it| it.send(message)).is_some()
    }

    fn close(self, refusal: Option<Refusal>) {
        let shared = &self.ticket.shared;
        // When the server stops, its peers have not left each other.
        if !*shared.stopping.borrow() {
            shared.rooms().leave(&shared.config.limits, &self.room, self.peer, &self.member);
        }
        let mut farewell = CloseFrame { code: close_code::AWAY, reason: "".into() };
        if let Some(refusal) = refusal {
            shared.metrics.refused(refusal);
            if self.ticket.entrance.is_some() {
                _ = try_send(&self.member.sender, text(&Extension::Refused(refusal)));
            }
            let code =
                if refusal == Refusal::TooBig { close_code::SIZE } else { close_code::POLICY };
            farewell = CloseFrame { code, reason: refusal.to_string().into() };
        }
        _ = try_send(&self.member.sender, Message::Close(Some(farewell)));
    }
}

fn text(message: &Extension) -> Message {
    Message::text(serde_json::json!(message).to_string())
}

fn claim(message: &Message) -> Option<Claim> {
    let Message::Text(text) = message else { return None };
    serde_json::from_str(text).ok()
}

fn is_too_big(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|it| it.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}
