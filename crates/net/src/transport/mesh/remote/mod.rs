//! One link to one peer: its keys, its WebRTC call, and whatever else carries it.

mod calling;
mod greeting;

use std::collections::VecDeque;

use tandem_core::netplay::{Channel, PeerId, Trust};
use web_time::Instant;

use super::handshake::{Card, Handshake, Token, Urge};
use super::way::{Carrier, RouteWatch, Source, Way};
use crate::transport::call::{Call, Dialer, Transcript};
use crate::transport::carry::{Parcel, Reach};
use crate::transport::cipher::{Kind, Lane, Packet, Secret};
use crate::transport::fallback::{Datagram, Detour, Fallback, Key};
use crate::transport::link::{Link, Output, Path, Relay};
use crate::transport::rendezvous::{Rendezvous, Signal};
use crate::transport::{NetworkError, NetworkEvent, Progress, Route};
#[cfg(any(feature = "testing", fuzzing))]
pub(in crate::transport) use calling::Talk;
pub(super) use greeting::Agreement;

/// The parts of the mesh that a remote acts on.
pub(super) struct Surroundings<'a> {
    pub(super) me: PeerId,
    /// The meeting place is a server that relays, though it may be down just now.
    pub(super) has_server: bool,
    pub(super) secret: &'a Secret,
    pub(super) trust: &'a Trust,
    pub(super) dialer: &'a mut Dialer,
    pub(super) rendezvous: &'a mut dyn Rendezvous,
    pub(super) fallback: &'a mut Fallback,
    pub(super) events: &'a mut VecDeque<NetworkEvent>,
    pub(super) errands: &'a mut VecDeque<Errand>,
}

/// What one remote leaves for the mesh, since it concerns another.
pub(super) enum Errand {
    Send { via: PeerId, channel: Channel, parcel: Parcel },
    Unpack { via: PeerId, channel: Channel, parcel: Parcel },
}

pub(super) struct Remote {
    id: PeerId,
    /// Our number for this link.
    pub(super) session: u32,
    pub(super) handshake: Handshake,
    pub(super) link: Link,
    pub(super) call: Call,
    /// Both ends are at a server that relays.
    is_at_server: bool,
    pub(super) carrier: Option<Carrier>,
    /// A peer who can pass on a greeting, which spares the meeting place.
    pub(super) introducer: Option<PeerId>,
    /// The way that our last word on WebRTC took.
    said_on: Option<Way>,
    /// If both ends have fallback relays.
    detour: Option<Detour>,
    way: Option<Way>,
    /// The link is yet to be told of it.
    is_way_new: bool,
    /// Whom this peer can carry to, and whom we last told it that we can.
    pub(super) reach: Reach,
    told_reach: Reach,
    /// Whom it has asked us about, and whom we last asked it about.
    pub(super) wants: Vec<PeerId>,
    told_wants: Vec<PeerId>,
    /// How its latest offer came. The answer goes the same way, as a relay may just have lost it.
    offered_by: Option<Source>,
    watch: RouteWatch,
    pub(super) closed: bool,
    /// Why it does not open, if that is known.
    pub(super) setback: Option<NetworkError>,
    pub(super) lacks_webrtc: bool,
    /// One end keeps its address from the other, so a relay is no surprise.
    is_hidden: bool,
    pub(super) has_called: bool,
    /// The room asked for a link while this one was closing.
    pub(super) is_wanted_again: bool,
    /// When a call was asked for, while WebRTC had not yet been silent for long.
    doubted_at: Option<Instant>,
    hailed_at: Option<Instant>,
}

impl Surroundings<'_> {
    pub(super) fn card(&self, session: u32, offer: Option<Transcript>) -> Card {
        let token = self.trust.pass.map(|pass| Token::of(pass, self.me));
        Card { session, fallback: self.fallback.key(), token, offer }
    }

    /// The fallback takes packets only within a link.
    pub(super) fn send(&mut self, to: PeerId, by: Source, urge: Urge, packet: Packet) {
        match by {
            Source::Place if urge == Urge::Repeat => {
                self.rendezvous.repeat(to, Signal::Packet(packet))
            }
            Source::Place | Source::Fallback => {
                self.rendezvous.signal(Some(to), Signal::Packet(packet))
            }
            Source::Server => self.rendezvous.relay(to, &packet.0),
            Source::Carrier(via) => {
                let may_be_lost = packet.kind() == Some(Kind::Sealed(Lane::Unreliable));
                let channel = if may_be_lost { Channel::Unreliable } else { Channel::Reliable };
                self.errands.push_back(Errand::Send {
                    via,
                    channel,
                    parcel: Parcel::For(to, packet.0),
                });
            }
        }
    }
}

impl Remote {
    pub(super) fn new(now: Instant, id: PeerId, session: u32, is_at_server: bool) -> Self {
        Self {
            id,
            session,
            handshake: Handshake::Due,
            link: Link::new(now),
            call: Call::new(now),
            is_at_server,
            carrier: None,
            detour: None,
            way: None,
            is_way_new: true,
            reach: Reach::default(),
            told_reach: Reach::default(),
            wants: Vec::new(),
            told_wants: Vec::new(),
            introducer: None,
            said_on: None,
            offered_by: None,
            watch: RouteWatch::new(now),
            closed: false,
            setback: None,
            lacks_webrtc: false,
            is_hidden: false,
            has_called: false,
            is_wanted_again: false,
            doubted_at: None,
            hailed_at: None,
        }
    }

    /// `None` until the link has opened.
    pub(super) fn route(&self) -> Option<Route> {
        self.watch.route
    }

    pub(super) fn is_on_fallback(&self) -> bool {
        self.link.is_open() && matches!(self.way, Some(Way::Fallback(_)))
    }

    pub(super) fn is_carried(&self) -> bool {
        self.link.sends_on_relay() && matches!(self.way, Some(Way::Carrier(_)))
    }

    /// Whether it went through a fallback relay, and has found no other since.
    pub(super) fn is_stranded(&self) -> bool {
        self.route() == Some(Route::Relay) && self.way.is_none() && self.detour.is_some()
    }

    pub(super) fn close(&mut self, now: Instant) {
        self.is_wanted_again = false;
        self.link.close(now);
    }

    /// Either end's connection to the server has come or gone.
    pub(super) fn set_at_server(&mut self, is_at_server: bool) {
        self.is_way_new |= is_at_server;
        self.is_at_server = is_at_server;
    }

    pub(super) fn send_parcel(&mut self, now: Instant, channel: Channel, parcel: &Parcel) {
        self.link.send_parcel(now, channel, parcel.bytes());
    }

    pub(super) fn tell_reach(&mut self, now: Instant, reach: Reach, wants: Vec<PeerId>) {
        if !self.link.is_direct(now) && !self.is_on_fallback() {
            return;
        }
        if self.told_reach != reach {
            self.send_parcel(now, Channel::Reliable, &Parcel::Reach(reach.clone()));
            self.told_reach = reach;
        }
        if self.told_wants != wants {
            self.send_parcel(now, Channel::Reliable, &Parcel::Wants(wants.clone()));
            self.told_wants = wants;
        }
    }

    pub(super) fn tick(&mut self, now: Instant, around: &mut Surroundings) {
        self.choose_way(now, around.fallback);
        if around.rendezvous.holds_back_call_to(self.id) {
            self.call.start_waiting_anew(now);
            self.link.start_waiting_anew(now);
        }
        self.tick_call(now, around);
        self.tick_handshake(now, around);
        self.link.tick(now);
        if self.link.is_open() {
            self.call.retry_unless(now, self.link.path() == Some(Path::Rtc));
        }
        self.drain(around);
    }

    fn choose_way(&mut self, now: Instant, fallback: &mut Fallback) {
        let own = self.is_at_server.then_some(Way::Server).or(self.carrier.map(Way::Carrier));
        let borrowed = self.detour.as_mut().and_then(|detour| {
            detour.tick(now, own.is_none() && self.link.needs_relay(now), fallback);
            detour.relay(fallback).map(Way::Fallback)
        });
        let way = own.or(borrowed);
        self.is_way_new |= std::mem::replace(&mut self.way, way) != way;
        if self.handshake.session().is_some() && std::mem::take(&mut self.is_way_new) {
            self.link.set_relay(match way {
                Some(Way::Fallback(_)) => Relay::Narrow,
                Some(_) => Relay::Up,
                None if self.detour.is_some() => Relay::Standby,
                None => Relay::None,
            });
        }
    }

    fn send(&self, by: Source, urge: Urge, packet: Packet, around: &mut Surroundings) {
        match &self.detour {
            Some(detour) if by == Source::Fallback => detour.send(&packet, around.fallback),
            _ => around.send(self.id, by, urge, packet),
        }
    }

    /// What passes packets on, short of the meeting place.
    fn messenger(&self) -> Option<Source> {
        self.way.map(Way::source).or(self.introducer.map(Source::Carrier))
    }

    fn dispatch(&self, urge: Urge, packet: Packet, around: &mut Surroundings) {
        let by = self.messenger().unwrap_or(Source::Place);
        // A carrier may have lost the peer, and not know it yet.
        if urge == Urge::Repeat && matches!(by, Source::Carrier(_)) {
            self.send(Source::Place, urge, packet.clone(), around);
        }
        self.send(by, urge, packet, around);
    }

    pub(super) fn fallback_key(&self) -> Option<Key> {
        self.detour.as_ref().map(|detour| detour.theirs)
    }

    pub(super) fn receive_datagram(
        &mut self,
        now: Instant,
        datagram: &Datagram,
        around: &mut Surroundings,
    ) {
        let Some(detour) = &mut self.detour else { return };
        let packet = detour.receive(now, datagram, around.fallback);
        if self.way.is_none() {
            self.choose_way(now, around.fallback);
        }
        packet.into_iter().for_each(|it| self.receive(now, Some(Source::Fallback), &it, around));
        self.drain(around);
    }

    /// A sealed packet, from WebRTC if it has no `source`.
    pub(super) fn receive(
        &mut self,
        now: Instant,
        source: Option<Source>,
        packet: &Packet,
        around: &mut Surroundings,
    ) {
        let (Some(session), Some(Kind::Sealed(lane))) =
            (self.handshake.session_mut(), packet.kind())
        else {
            return;
        };
        let Some(frame) = session.cipher.open(lane, packet) else { return };
        session.reply = None;
        if source == Some(Source::Server) && !self.is_at_server {
            self.set_at_server(true);
        }
        match (lane, source) {
            (Lane::Call, Some(source)) => self.hear_talk(now, &frame, source, around),
            (Lane::Call, None) | (_, Some(Source::Place)) => {}
            (_, Some(_)) => self.link.receive(now, Path::Relay, &frame),
            (_, None) => self.link.receive(now, Path::Rtc, &frame),
        }
    }

    /// Carries out what the link asks for.
    pub(super) fn drain(&mut self, around: &mut Surroundings) {
        while let Some(output) = self.link.poll() {
            match output {
                Output::Send { path, channel, frame } => {
                    self.transmit(path, channel, &frame, around)
                }
                Output::Parcel { channel, bytes } => {
                    let unpack = |parcel| Errand::Unpack { via: self.id, channel, parcel };
                    around.errands.extend(Parcel::read(&bytes).map(unpack));
                }
                Output::Opened => {
                    let binding = self.handshake.session().map(|it| it.cipher.binding);
                    around.events.extend(
                        binding.map(|binding| NetworkEvent::Linked { peer: self.id, binding }),
                    );
                }
                Output::Message { channel, bytes } => {
                    around.events.push_back(NetworkEvent::Message {
                        from: self.id,
                        channel,
                        bytes,
                    });
                }
                Output::Closed => self.closed = true,
            }
        }
    }

    fn seal(&mut self, lane: Lane, frame: &[u8]) -> Option<Packet> {
        self.handshake.session_mut()?.cipher.seal(lane, frame)
    }

    fn transmit(&mut self, path: Path, channel: Channel, frame: &[u8], around: &mut Surroundings) {
        let lane = if channel == Channel::Reliable { Lane::Reliable } else { Lane::Unreliable };
        match (self.seal(lane, frame), path, self.way) {
            (Some(packet), Path::Rtc, _) => self.call.send(channel, packet.0),
            (Some(packet), Path::Relay, Some(way)) => {
                self.send(way.source(), Urge::News, packet, around)
            }
            _ => {}
        }
    }

    pub(super) fn update_route(&mut self, now: Instant) -> Option<Progress> {
        let news = match self.link.path()? {
            _ if self.link.is_ending() && self.route().is_some() => None,
            Path::Rtc => self.watch.on_rtc(self.call.route()),
            Path::Relay => self.watch.on_relay(now, self.way, self.lacks_webrtc),
        };
        news.filter(|_| !self.is_hidden)
    }
}
