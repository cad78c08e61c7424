//! WebRTC as matchbox behaves: an offer, an answer, candidates, a handshake, and failure in silence.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use tandem_core::netplay::Channel;

use super::routes::{Address, Node, Pipe, Routes};
use crate::transport::Route;
use crate::transport::platform::{PeerSignal, Policy, RtcEvent};

/// ICE waits this long for a better candidate. Then come its checks, DTLS and SCTP.
const NOMINATION: Duration = Duration::from_millis(400);
const HANDSHAKE_ROUND_TRIPS: u32 = 4;
const SILENCE_LIMIT: Duration = Duration::from_secs(30);
/// A process that has not looked at a connection for this long is frozen, and answers no checks.
const FROZEN_AFTER: Duration = Duration::from_secs(1);
/// What a frozen process's socket buffer holds.
const MAX_WAITING_DATAGRAMS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct EndId(usize);

enum Stage {
    /// How long the two ends have been able to talk.
    Connecting(Duration),
    Connected {
        heard: Duration,
    },
    Ended,
}

struct End {
    address: Address,
    policy: Policy,
    is_far_lent: bool,
    far: Option<(EndId, Address)>,
    /// When STUN's answer is in. `None` if there was no network to ask through.
    candidate_at: Option<Duration>,
    has_far_candidate: bool,
    stage: Stage,
    polled: Duration,
    events: Vec<RtcEvent>,
    /// On their way here. `None` says that the far end has closed.
    reliable: Pipe<Option<Vec<u8>>>,
    datagrams: VecDeque<(Duration, Vec<u8>)>,
}

#[derive(Default)]
pub(super) struct Ends {
    all: Vec<Option<Box<End>>>,
    pub(super) blocked: BTreeSet<(Node, Node)>,
    pub(super) sightings: BTreeSet<(Node, Node)>,
    advanced: Duration,
}

impl Ends {
    fn get(&mut self, id: EndId) -> Option<&mut End> {
        self.all.get_mut(id.0)?.as_deref_mut()
    }

    pub(super) fn start(
        &mut self,
        routes: &Routes,
        machine: Node,
        offers: bool,
        policy: Policy,
    ) -> EndId {
        let (id, address) = (self.all.len(), routes.address(machine));
        let offer = offers.then(|| RtcEvent::Signal(PeerSignal::Offer(id.to_string())));
        self.all.push(Some(Box::new(End {
            address,
            policy,
            is_far_lent: false,
            far: None,
            candidate_at: routes
                .is_reachable(address)
                .then(|| routes.now + routes.weather.round_trip),
            has_far_candidate: false,
            stage: Stage::Connecting(Duration::ZERO),
            polled: routes.now,
            events: offer.into_iter().collect(),
            reliable: Pipe::new(),
            datagrams: VecDeque::new(),
        })));
        EndId(id)
    }

    pub(super) fn signal(&mut self, id: EndId, signal: PeerSignal) {
        let far = match &signal {
            PeerSignal::Offer(far) | PeerSignal::Answer(far) => far.parse().ok().map(EndId),
            PeerSignal::IceCandidate(_) => None,
        };
        let far_address = far.and_then(|far| self.get(far)).map(|far| far.address);
        let Some(end) = self.get(id) else { return };
        // A description whose end has gone looks as good as any.
        end.far = end.far.or(far.map(|far| (far, far_address.unwrap_or(end.address))));
        match signal {
            PeerSignal::Offer(_) => {
                end.events.push(RtcEvent::Signal(PeerSignal::Answer(id.0.to_string())));
            }
            PeerSignal::Answer(_) => {}
            PeerSignal::IceCandidate(text) => {
                (end.has_far_candidate, end.is_far_lent) = (true, text.contains("typ relay"));
                let Some((ours, theirs)) = end.far.map(|far| (end.address.node, far.1.node)) else {
                    return;
                };
                // Our checks show ours, as a candidate would.
                let shown = [
                    (!end.is_far_lent).then_some((theirs, ours)),
                    (end.policy == Policy::All).then_some((ours, theirs)),
                ];
                self.sightings.extend(shown.into_iter().flatten().filter(|_| ours != theirs));
            }
        }
    }

    pub(super) fn route(&mut self, id: EndId) -> Option<Route> {
        let end = self.get(id)?;
        Some(if end.is_far_lent || end.policy == Policy::Relay {
            Route::Turn
        } else {
            Route::Direct
        })
    }

    pub(super) fn send(
        &mut self,
        routes: &mut Routes,
        id: EndId,
        channel: Channel,
        packet: Vec<u8>,
    ) {
        let Some((from, far)) = self.far_end(id) else { return };
        let (now, ends) = (routes.now, [from.node, far.address.node]);
        let shaped = routes.shape.as_mut().map(|shape| shape(now, ends, packet.len()));
        if channel == Channel::Reliable {
            far.reliable.push(routes, Some(packet));
        } else if shaped != Some(None)
            && routes.passes(from, far.address)
            && !routes.chance(routes.weather.loss_percent)
            && !routes.chance(routes.nodes[from.node.0].loss_percent)
        {
            let copy = routes.chance(routes.weather.duplicate_percent).then(|| packet.clone());
            for packet in copy.into_iter().chain([packet]) {
                let due = shaped.flatten().map_or_else(|| routes.arrival(), |trip| now + trip);
                if far.datagrams.len() < MAX_WAITING_DATAGRAMS {
                    let at = far.datagrams.partition_point(|(earlier, _)| *earlier <= due);
                    far.datagrams.insert(at, (due, packet));
                }
            }
        }
    }

    /// A connected end's own address, and the other end.
    fn far_end(&mut self, id: EndId) -> Option<(Address, &mut End)> {
        let end = self.get(id).filter(|end| matches!(end.stage, Stage::Connected { .. }))?;
        let (from, (far, _)) = (end.address, end.far?);
        Some((from, self.get(far)?))
    }

    pub(super) fn poll(&mut self, routes: &Routes, id: EndId) -> Vec<RtcEvent> {
        let Some(end) = self.get(id) else { return Vec::new() };
        end.polled = routes.now;
        let Some((_, far)) = end.far else { return std::mem::take(&mut end.events) };
        if end.candidate_at.take_if(|at| *at <= routes.now).is_some() {
            let seen = r#"{"candidate":"candidate:1 1 udp 1 203.0.113.1 9 typ srflx"}"#;
            let seen = if end.policy == Policy::All {
                seen.into()
            } else {
                seen.replace("srflx", "relay")
            };
            end.events.push(RtcEvent::Signal(PeerSignal::IceCandidate(seen)));
        }
        if matches!(end.stage, Stage::Connected { .. }) {
            let mut is_closed = false;
            while let Some(packet) = end.reliable.pop(routes, far, end.address) {
                is_closed |= packet.is_none();
                end.events.extend(packet.map(RtcEvent::Packet));
            }
            let is_due = |(due, _): &mut (Duration, _)| is_closed || *due <= routes.now;
            while let Some((_, packet)) = end.datagrams.pop_front_if(is_due) {
                end.events.push(RtcEvent::Packet(packet));
            }
            if is_closed {
                end.fail();
            }
        }
        std::mem::take(&mut end.events)
    }

    /// The word of closing is one packet, which is not sent again.
    pub(super) fn close(&mut self, routes: &mut Routes, id: EndId) {
        if let Some((from, far)) = self.far_end(id)
            && routes.passes(from, far.address)
            && !routes.chance(routes.weather.loss_percent)
        {
            far.reliable.push(routes, None);
        }
        self.all[id.0] = None;
    }

    pub(super) fn vanish(&mut self, machine: Node) {
        self.all.iter_mut().for_each(|end| _ = end.take_if(|end| end.address.node == machine));
    }

    /// Whether the end's checks are being answered.
    fn is_answered(&self, routes: &Routes, id: EndId, end: &End) -> bool {
        let far = end.far.and_then(|(far, _)| self.all.get(far.0)?.as_deref());
        far.is_some_and(|far| {
            let is_ready = |it: &End| it.has_far_candidate && routes.now < it.polled + FROZEN_AFTER;
            far.far.is_some_and(|(back, _)| back == id)
                && !matches!(far.stage, Stage::Ended)
                && is_ready(end)
                && is_ready(far)
                && routes.joins(end.address, far.address)
                && !self.blocked.contains(&(end.address.node, far.address.node))
        })
    }

    pub(super) fn advance(&mut self, routes: &Routes) {
        let step = routes.now - std::mem::replace(&mut self.advanced, routes.now);
        let handshake = NOMINATION + routes.weather.round_trip * HANDSHAKE_ROUND_TRIPS;
        for id in (0..self.all.len()).map(EndId) {
            let Some(end) = &self.all[id.0] else { continue };
            let is_answered = self.is_answered(routes, id, end);
            let Some(end) = self.get(id) else { continue };
            match &mut end.stage {
                Stage::Connecting(talked) if is_answered && *talked < handshake => *talked += step,
                Stage::Connecting(_) if is_answered => {
                    end.stage = Stage::Connected { heard: routes.now };
                    end.events.push(RtcEvent::Connected);
                }
                Stage::Connected { heard } if is_answered => *heard = routes.now,
                Stage::Connected { heard } if routes.now >= *heard + SILENCE_LIMIT => end.fail(),
                _ => {}
            }
        }
    }
}

impl End {
    fn fail(&mut self) {
        self.stage = Stage::Ended;
        self.events.push(RtcEvent::Ended);
    }
}
