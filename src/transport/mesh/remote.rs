//! Joins one peer's link to its WebRTC call, and to a server or a peer that relays.

use std::collections::VecDeque;

use web_time::Instant;

use crate::netplay::{Channel, PeerId};
use crate::transport::call::{Call, CallEvent, Dialer, PATIENCE, Transcript};
use crate::transport::carry::{Hop, Load, Parcel};
use crate::transport::link::{Link, Output, Path};
use crate::transport::rendezvous::{Rendezvous, Signal};
use crate::transport::{NetworkEvent, Progress, Route};

/// The parts of the mesh that a remote acts on.
pub(super) struct Surroundings<'a> {
    pub(super) me: PeerId,
    pub(super) former_ids: &'a [PeerId],
    pub(super) dialer: &'a mut Dialer,
    pub(super) rendezvous: &'a mut dyn Rendezvous,
    pub(super) events: &'a mut VecDeque<NetworkEvent>,
    pub(super) errands: &'a mut VecDeque<Errand>,
}

/// What one remote leaves for the mesh, since it concerns another.
pub(super) enum Errand {
    Send { via: PeerId, channel: Channel, parcel: Parcel },
    Unpack { via: PeerId, channel: Channel, parcel: Parcel },
}

/// Our link to a third peer, and its link to this one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Carrier {
    pub(super) first: Hop,
    pub(super) second: Hop,
}

/// How a call has reached us.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Place,
    Carrier,
}

pub(super) struct Remote {
    id: PeerId,
    pub(super) link: Link,
    pub(super) call: Call,
    /// Both ends are at a server that relays.
    is_at_server: bool,
    pub(super) carrier: Option<Carrier>,
    /// Whom this peer can carry to, and whom we last told it that we can.
    pub(super) reach: Vec<Hop>,
    told_reach: Vec<Hop>,
    /// How its latest offer came. The answer goes the same way, as a carrier may just have lost it.
    offered_by: Source,
    /// `None` until the link has opened.
    pub(super) route: Option<Route>,
    pub(super) closed: bool,
    pub(super) lacks_webrtc: bool,
    pub(super) has_called: bool,
    /// The room asked for a link while this one was closing.
    pub(super) is_wanted_again: bool,
    /// When the room asked for a call, while WebRTC had not yet been silent for long.
    doubted_at: Option<Instant>,
    /// When to say that play is staying on the relay, unless that has been said or is untrue.
    explain_at: Option<Instant>,
}

impl Remote {
    pub(super) fn new(now: Instant, id: PeerId, link: Link, call: Call) -> Self {
        Self {
            id,
            is_at_server: link.has_relay(),
            link,
            call,
            carrier: None,
            reach: Vec::new(),
            told_reach: Vec::new(),
            offered_by: Source::Place,
            route: None,
            closed: false,
            lacks_webrtc: false,
            has_called: false,
            is_wanted_again: false,
            doubted_at: None,
            explain_at: Some(now + PATIENCE),
        }
    }

    /// WebRTC may have died too lately to show, and the room may not ask again until the next beacon.
    pub(super) fn call_unless_heard(&mut self, now: Instant) {
        if self.link.hears_rtc(now) { self.doubted_at = Some(now) } else { self.call.call(now) }
    }

    pub(super) fn close(&mut self, now: Instant) {
        self.is_wanted_again = false;
        self.link.close(now);
    }

    pub(super) fn set_at_server(&mut self, is_at_server: bool) {
        self.is_at_server = is_at_server;
        self.reset_relay();
    }

    pub(super) fn set_carrier(&mut self, carrier: Option<Carrier>) {
        if std::mem::replace(&mut self.carrier, carrier) != carrier && !self.is_at_server {
            self.reset_relay();
        }
    }

    fn reset_relay(&mut self) {
        self.link.set_relay(self.is_at_server || self.carrier.is_some());
    }

    pub(super) fn send_parcel(&mut self, now: Instant, channel: Channel, parcel: &Parcel) {
        self.link.send_parcel(now, channel, parcel.bytes());
    }

    pub(super) fn tell_reach(&mut self, now: Instant, reach: Vec<Hop>) {
        if self.link.is_direct(now) && self.told_reach != reach {
            self.send_parcel(now, Channel::Reliable, &Parcel::Reach(reach.clone()));
            self.told_reach = reach;
        }
    }

    pub(super) fn hear_call(&mut self, theirs: Transcript, source: Source) {
        if theirs.calls_after(self.call.last_offer) {
            self.offered_by = source;
        }
        let key = self.call.cipher.theirs();
        self.call.hear(theirs);
        // What was sealed for its earlier key, or for none, is lost.
        if self.call.cipher.theirs() != key && !self.is_at_server {
            self.reset_relay();
        }
    }

    fn say(&self, ours: Transcript, is_repeat: bool, around: &mut Surroundings) {
        let may_be_carried = ours.is_offer() || is_repeat || self.offered_by == Source::Carrier;
        let carrier = self.carrier.filter(|_| may_be_carried);
        let signed = carrier.and_then(|_| around.rendezvous.sign_call(self.id, &ours));
        if is_repeat {
            around.rendezvous.repeat(self.id, Signal::Call(ours));
        } else if signed.is_none() {
            around.rendezvous.signal(Some(self.id), Signal::Call(ours));
        }
        around.errands.extend(signed.and_then(|it| self.errand(Channel::Reliable, Load::Call(it))));
    }

    fn errand(&self, channel: Channel, load: Load) -> Option<Errand> {
        let (via, _) = self.carrier?.first;
        Some(Errand::Send { via, channel, parcel: Parcel::For(self.id, load) })
    }

    pub(super) fn tick(&mut self, now: Instant, around: &mut Surroundings) {
        if self.link.hears_rtc(now) {
            self.call.never_mind();
        } else if self.doubted_at.take().is_some_and(|at| !self.link.has_heard_rtc_since(at)) {
            self.call.call(now);
        }
        if around.rendezvous.holds_back_call_to(self.id) {
            self.call.start_waiting_anew(now);
            self.link.start_waiting_anew(now);
        }
        // An offer made in an outage would lack the addresses that STUN gives.
        if self.call.wants_to_dial() && (self.carrier.is_some() || around.rendezvous.is_alive()) {
            self.call.dial(now, around.me < self.id, around.dialer);
        }
        for event in self.call.poll(now) {
            self.heed(now, event, around);
        }
        self.link.tick(now);
        if self.link.is_open() {
            self.call.retry_unless(now, self.link.path() == Some(Path::Rtc));
        }
        self.drain(around);
    }

    fn heed(&mut self, now: Instant, event: CallEvent, around: &mut Surroundings) {
        match event {
            CallEvent::Began => self.link.wait_for_call(now),
            CallEvent::Say { transcript, is_repeat } => self.say(transcript, is_repeat, around),
            CallEvent::Connected => {
                self.lacks_webrtc = false;
                self.link.rtc_ended();
                self.link.rtc_connected();
            }
            CallEvent::Packet(frame) => self.receive(now, Path::Rtc, &frame, around),
            CallEvent::Disconnected => self.link.rtc_ended(),
            CallEvent::Ended => self.doubt_unless_relayed(now),
            CallEvent::CouldNotStart if self.call.is_connected() => {}
            CallEvent::CouldNotStart => {
                self.lacks_webrtc = true;
                self.doubt_unless_relayed(now);
            }
        }
    }

    fn doubt_unless_relayed(&mut self, now: Instant) {
        if !self.link.has_relay() {
            self.link.doubt(now);
        }
    }

    pub(super) fn receive_relayed(
        &mut self,
        now: Instant,
        frame: &[u8],
        around: &mut Surroundings,
    ) {
        if !self.is_at_server {
            self.set_at_server(true);
        }
        self.receive(now, Path::Relay, frame, around);
    }

    pub(super) fn receive_sealed(
        &mut self,
        now: Instant,
        channel: Channel,
        sealed: &[u8],
        around: &mut Surroundings,
    ) {
        if let Some(frame) = self.call.cipher.open(channel, sealed) {
            self.receive(now, Path::Relay, &frame, around);
        }
    }

    fn receive(&mut self, now: Instant, path: Path, frame: &[u8], around: &mut Surroundings) {
        let is_outdated = self.link.is_outdated_by(frame);
        if is_outdated {
            self.drain(around);
            around.events.push_back(NetworkEvent::Unlinked(self.id));
            self.link = Link::new(now, self.id, around.dialer.next_serial(), self.link.has_relay());
            (self.closed, self.is_wanted_again) = (false, false);
            (self.reach, self.told_reach) = Default::default();
        }
        self.link.receive(now, path, frame);
        if is_outdated && self.call.is_connected() {
            self.link.rtc_connected();
        }
    }

    /// Carries out what the link asks for.
    pub(super) fn drain(&mut self, around: &mut Surroundings) {
        while let Some(output) = self.link.poll() {
            match output {
                Output::Send { path: Path::Rtc, channel, frame } => self.call.send(channel, frame),
                Output::Send { frame, .. } if self.is_at_server => {
                    around.rendezvous.relay(self.id, &frame);
                }
                Output::Send { channel, frame, .. } => {
                    let sealed = self.call.cipher.seal(channel, &frame).map(Load::Frame);
                    around.errands.extend(sealed.and_then(|load| self.errand(channel, load)));
                }
                Output::Parcel { channel, bytes } => {
                    let unpack = |parcel| Errand::Unpack { via: self.id, channel, parcel };
                    around.errands.extend(Parcel::read(&bytes).map(unpack));
                }
                Output::Opened { known_as } => {
                    // The room signs this id, so a peer must not be able to choose it.
                    let me =
                        known_as.filter(|id| around.former_ids.contains(id)).unwrap_or(around.me);
                    around.events.push_back(NetworkEvent::Linked { peer: self.id, me });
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

    /// Follows the link's route, and says so when it is not what people would expect.
    pub(super) fn update_route(&mut self, now: Instant) -> Option<Progress> {
        if self.link.is_ending() && self.route.is_some() {
            return None;
        }
        let before = self.route;
        let is_roundabout = |route: &Route| matches!(route, Route::Peer | Route::Relay);
        if self.link.path()? == Path::Rtc {
            let last_known = before.filter(|route| !is_roundabout(route));
            self.route = self.call.route().or(last_known).or(Some(Route::Direct));
            let was_explained = self.explain_at.take().is_none();
            let has_left = was_explained && before.as_ref().is_some_and(is_roundabout);
            return has_left.then_some(Progress::LeftRelay);
        }
        let route = match self.carrier {
            _ if self.is_at_server => Route::Relay,
            Some(_) => Route::Peer,
            None => before.filter(is_roundabout).unwrap_or(Route::Peer),
        };
        self.route = Some(route);
        let has_moved = before.is_some_and(|before| before != route);
        if !has_moved {
            self.explain_at.take_if(|at| self.lacks_webrtc || now >= *at)?;
        }
        Some(match route {
            Route::Peer => Progress::ThroughPeer,
            _ if has_moved => Progress::MovedToRelay,
            _ if self.lacks_webrtc => Progress::RelayWithoutWebRtc,
            _ => Progress::RelayWithoutPath,
        })
    }
}
