//! Joins one peer's link to its WebRTC call and to the relay.

use std::collections::VecDeque;

use web_time::Instant;

use crate::netplay::PeerId;
use crate::transport::call::{Call, CallEvent, Dialer, PATIENCE};
use crate::transport::link::{Link, Output, Path};
use crate::transport::rendezvous::{Rendezvous, Signal};
use crate::transport::{Event, Progress, Route};

/// The parts of the mesh that a remote acts on.
pub(super) struct Surroundings<'a> {
    pub(super) me: PeerId,
    pub(super) dialer: &'a mut Dialer,
    pub(super) rendezvous: &'a mut dyn Rendezvous,
    pub(super) events: &'a mut VecDeque<Event>,
}

pub(super) struct Remote {
    id: PeerId,
    /// Our id as this peer knows it. A stock server may have given us another since.
    me: PeerId,
    pub(super) link: Link,
    pub(super) call: Call,
    /// `None` until the link has opened.
    pub(super) route: Option<Route>,
    pub(super) closed: bool,
    pub(super) lacks_webrtc: bool,
    pub(super) has_called: bool,
    /// The room asked for a link while this one was closing.
    pub(super) is_wanted_again: bool,
    /// When to say that play is staying on the relay, unless that has been said or is untrue.
    explain_at: Option<Instant>,
}

impl Remote {
    pub(super) fn new(now: Instant, me: PeerId, id: PeerId, link: Link, call: Call) -> Self {
        Self {
            id,
            me,
            link,
            call,
            route: None,
            closed: false,
            lacks_webrtc: false,
            has_called: false,
            is_wanted_again: false,
            explain_at: Some(now + PATIENCE),
        }
    }

    pub(super) fn close(&mut self, now: Instant) {
        self.is_wanted_again = false;
        self.link.close(now);
    }

    pub(super) fn tick(&mut self, now: Instant, around: &mut Surroundings) {
        if self.link.hears_rtc(now) {
            self.call.never_mind();
        }
        // An offer made in an outage would lack the addresses that STUN gives.
        if self.call.wants_to_dial() && around.rendezvous.is_alive() {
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
            CallEvent::Say { transcript, is_repeat: true } => {
                around.rendezvous.repeat(self.id, Signal::Call(transcript));
            }
            CallEvent::Say { transcript, .. } => {
                around.rendezvous.signal(Some(self.id), Signal::Call(transcript));
            }
            CallEvent::Connected => {
                (self.me, self.lacks_webrtc) = (around.me, false);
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

    pub(super) fn receive(
        &mut self,
        now: Instant,
        path: Path,
        frame: &[u8],
        around: &mut Surroundings,
    ) {
        let is_outdated = self.link.is_outdated_by(frame);
        if is_outdated {
            self.drain(around);
            around.events.push_back(Event::Unlinked(self.id));
            self.link = Link::new(now, around.dialer.next_serial(), self.link.has_relay());
            (self.closed, self.is_wanted_again) = (false, false);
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
                Output::Send { path: Path::Relay, frame, .. } => {
                    around.rendezvous.relay(self.id, &frame);
                }
                Output::Opened => {
                    around.events.push_back(Event::Linked { peer: self.id, me: self.me });
                }
                Output::Message { channel, bytes } => {
                    around.events.push_back(Event::Message { from: self.id, channel, bytes });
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
        if self.link.path()? == Path::Rtc {
            let last_known = before.filter(|&route| route != Route::Relay);
            self.route = self.call.route().or(last_known).or(Some(Route::Direct));
            let was_explained = self.explain_at.take().is_none();
            return (was_explained && before == Some(Route::Relay)).then_some(Progress::LeftRelay);
        }
        self.route = Some(Route::Relay);
        if before.is_some_and(|route| route != Route::Relay) {
            return Some(Progress::MovedToRelay);
        }
        self.explain_at.take_if(|at| self.lacks_webrtc || now >= *at)?;
        Some(if self.lacks_webrtc {
            Progress::RelayWithoutWebRtc
        } else {
            Progress::RelayWithoutPath
        })
    }
}
