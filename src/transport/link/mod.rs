//! One link to one peer over whichever path works. It is handed the time and touches no socket.

mod bundle;
pub(super) mod frame;
mod paths;
mod stream;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::call::{CONNECT_WAIT, PATIENCE};
use crate::netplay::{Channel, PeerId};
use bundle::Bundler;
use frame::{Header, Sessions};
pub(super) use paths::Path;
use paths::Paths;
use stream::{Incoming, Item, Outgoing};

const HELLO_EVERY: Duration = Duration::from_millis(250);
/// How long a closing link waits for its last messages to be acknowledged.
const CLOSE_WAIT: Duration = Duration::from_millis(1500);
/// After word that a peer has gone, frames that were already on their way prove nothing.
const STRAGGLERS: Duration = Duration::from_millis(500);
/// A peer that is said to have gone has this long to show otherwise.
const DOUBT_WAIT: Duration = Duration::from_secs(2);
/// A little under the silence after which a room asks for a new call.
const QUIET: Duration = Duration::from_millis(900);
/// Heavy loss should not count as the end of a direct path.
const DIRECT_PATH_GONE: Duration = Duration::from_millis(1500);
/// What a parcel may add to the largest message: headers, an address and a seal, twice over.
const WRAPPING_BYTES: usize = 192;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Output {
    Send { path: Path, channel: Channel, frame: Vec<u8> },
    Opened { known_as: Option<PeerId> },
    Message { channel: Channel, bytes: Vec<u8> },
    Parcel { channel: Channel, bytes: Vec<u8> },
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Opening { until: Instant, hello_at: Instant },
    Open,
    Closing { until: Instant },
    Closed,
}

pub(super) struct Link {
    stage: Stage,
    made: Instant,
    peer: PeerId,
    session: u32,
    /// The peer's number for its end, once the link has opened.
    far_session: Option<u32>,
    paths: Paths,
    /// The path that `outgoing` last sent on.
    sending_on: Option<Path>,
    /// The last path that was both chosen and heard on.
    proven: Option<Path>,
    outgoing: Outgoing,
    incoming: Incoming,
    bundler: Bundler,
    doubted_since: Option<Instant>,
    outputs: VecDeque<Output>,
}

impl Link {
    pub(super) fn new(now: Instant, peer: PeerId, session: u32, relay_up: bool) -> Self {
        Self {
            stage: Stage::Opening { until: now + PATIENCE, hello_at: now },
            made: now,
            peer,
            session,
            far_session: None,
            paths: Paths::new(now, relay_up),
            sending_on: None,
            proven: None,
            outgoing: Outgoing::default(),
            incoming: Incoming::default(),
            bundler: Bundler::default(),
            doubted_since: None,
            outputs: VecDeque::new(),
        }
    }

    /// The peer's session, if `frame` is how it begins a link over the relay.
    pub(super) fn greeting(frame: &[u8]) -> Option<u32> {
        let (header, payload) = Header::split(frame)?;
        Some(Sessions::read(payload).filter(|_| header == Header::Hello { reply: false })?.sender)
    }

    /// Whether `frame` shows that the peer's end is not the other end of this link any more.
    pub(super) fn is_outdated_by(&self, frame: &[u8]) -> bool {
        let (Some(far), Some((Header::Hello { .. }, payload))) =
            (self.far_session, Header::split(frame))
        else {
            return false;
        };
        Sessions::read(payload).is_some_and(|theirs| {
            theirs.sender > far || (theirs.sender == far && !theirs.may_be_for(self.session))
        })
    }

    pub(super) fn session(&self) -> u32 {
        self.session
    }

    pub(super) fn is_direct(&self, now: Instant) -> bool {
        self.is_open()
            && self.paths.is_greeted(Path::Rtc)
            && self.paths.best() == Some(Path::Rtc)
            && now < self.paths.rtc_last_heard() + DIRECT_PATH_GONE
    }

    pub(super) fn far_session(&self) -> Option<u32> {
        self.far_session
    }

    pub(super) fn has_relay(&self) -> bool {
        self.paths.relay_up
    }

    pub(super) fn hears_rtc(&self, now: Instant) -> bool {
        self.paths.is_greeted(Path::Rtc) && now < self.paths.rtc_last_heard() + QUIET
    }

    pub(super) fn has_heard_rtc_since(&self, time: Instant) -> bool {
        self.paths.rtc_last_heard() > time
    }

    /// A call that begins late still gets its chance, but calls cannot put off the end for ever.
    pub(super) fn wait_for_call(&mut self, now: Instant) {
        if let Stage::Opening { until, .. } = &mut self.stage {
            *until = (*until).max(now.min(self.made + PATIENCE) + CONNECT_WAIT);
        }
    }

    /// The peer has yet to hear of this link, through no fault of its own.
    pub(super) fn start_waiting_anew(&mut self, now: Instant) {
        if let Stage::Opening { until, .. } = &mut self.stage {
            *until = now + PATIENCE;
        }
    }

    pub(super) fn poll(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    pub(super) fn path(&self) -> Option<Path> {
        self.proven
    }

    pub(super) fn is_open(&self) -> bool {
        self.stage == Stage::Open
    }

    pub(super) fn is_ending(&self) -> bool {
        matches!(self.stage, Stage::Closing { .. } | Stage::Closed)
    }

    pub(super) fn send(&mut self, now: Instant, channel: Channel, bytes: &[u8]) {
        if !self.is_open() {
            return;
        }
        match (channel, self.paths.best()) {
            (Channel::Reliable, _) if bytes.len() > channel.max_bytes() => self.end(),
            (Channel::Reliable, _) => {
                self.outgoing.push(Item::Message(bytes.to_vec()));
                self.flush(now);
            }
            (Channel::Unreliable, Some(path)) => {
                let frame = Header::Datagram.frame(bytes);
                let frame = if path == Path::Rtc { self.bundler.join(now, frame) } else { frame };
                self.emit(path, channel, frame);
            }
            (Channel::Unreliable, None) => {}
        }
    }

    pub(super) fn send_parcel(&mut self, now: Instant, channel: Channel, bytes: Vec<u8>) {
        match channel {
            _ if !self.is_open() || bytes.len() > channel.max_bytes() + WRAPPING_BYTES => {}
            Channel::Unreliable => {
                self.emit_if_open(Path::Rtc, channel, Header::Parcel.frame(&bytes));
            }
            Channel::Reliable if self.outgoing.takes_parcels() => {
                self.outgoing.push(Item::Parcel(bytes));
                self.flush(now);
            }
            Channel::Reliable => {}
        }
    }

    pub(super) fn close(&mut self, now: Instant) {
        match self.stage {
            Stage::Opening { .. } => self.end(),
            Stage::Open => {
                self.stage = Stage::Closing { until: now + CLOSE_WAIT };
                self.outgoing.push(Item::Bye);
                self.bundler.expect_no_datagram();
                self.flush(now);
            }
            Stage::Closing { .. } | Stage::Closed => {}
        }
    }

    pub(super) fn rtc_connected(&mut self) {
        self.say_hello(Path::Rtc, true);
    }

    pub(super) fn rtc_ended(&mut self) {
        self.paths.rtc_ended();
        self.sending_on.take_if(|path| *path == Path::Rtc);
    }

    /// Either end's connection to the relay has come or gone, so frames may have been lost.
    pub(super) fn set_relay(&mut self, up: bool) {
        self.paths.relay_up = up;
        self.sending_on.take_if(|path| *path == Path::Relay);
    }

    /// There is word that the peer has gone. It may only have lost its server, so a link that
    /// still answers stays.
    pub(super) fn doubt(&mut self, now: Instant) {
        self.doubted_since.get_or_insert(now);
    }

    pub(super) fn trust(&mut self) {
        self.doubted_since = None;
    }

    pub(super) fn receive(&mut self, now: Instant, path: Path, packet: &[u8]) {
        for (header, payload) in bundle::frames(packet) {
            self.heed(now, path, header, payload);
        }
    }

    fn heed(&mut self, now: Instant, path: Path, header: Header, payload: &[u8]) {
        if self.stage == Stage::Closed {
            return;
        }
        if let Header::Hello { reply } = header {
            let Some(theirs) = Sessions::read(payload) else { return };
            self.greeted(path, reply, theirs);
        }
        if !self.paths.is_greeted(path) {
            return;
        }
        self.doubted_since.take_if(|since| now >= *since + STRAGGLERS);
        if path == Path::Rtc {
            self.paths.rtc_heard(now);
        }
        match header {
            Header::Datagram if payload.len() > Channel::Unreliable.max_bytes() => {}
            Header::Datagram => {
                let (channel, bytes) = (Channel::Unreliable, payload.to_vec());
                self.outputs.push_back(Output::Message { channel, bytes });
            }
            Header::Data { .. } if payload.len() > Channel::Reliable.max_bytes() => self.end(),
            Header::Data { number, received } => {
                self.outgoing.acknowledge(received);
                self.accept(now, number, Item::Message(payload.to_vec()));
            }
            Header::Parcel => {
                let (channel, bytes) = (Channel::Unreliable, payload.to_vec());
                self.outputs.push_back(Output::Parcel { channel, bytes });
            }
            Header::ParcelData { number, received } => {
                self.outgoing.acknowledge(received);
                self.accept(now, number, Item::Parcel(payload.to_vec()));
            }
            Header::Bye { number } => self.accept(now, number, Item::Bye),
            Header::Ack { received } => self.outgoing.acknowledge(received),
            Header::Hello { .. } | Header::Bundle { .. } => {}
            Header::Ask => self.incoming.promise_ack(now),
            Header::Probe => self.emit_if_open(path, Channel::Unreliable, Header::Echo.frame(&[])),
            Header::Echo => self.paths.rtc_echoed(),
            Header::Deaf => self.paths.distrust_rtc(),
        }
        if self.proven.is_none() || self.paths.best() == Some(path) {
            self.proven = Some(path);
        }
    }

    fn greeted(&mut self, path: Path, reply: bool, theirs: Sessions) {
        if self.far_session.is_some_and(|far| far != theirs.sender) {
            return;
        }
        if !theirs.may_be_for(self.session) {
            // The peer still has the other end of an earlier link, which this will end.
            return self.say_hello(path, false);
        }
        self.far_session = Some(theirs.sender);
        self.paths.greeted(path);
        if !reply {
            self.say_hello(path, true);
        }
        if matches!(self.stage, Stage::Opening { .. }) {
            self.stage = Stage::Open;
            self.outputs.push_back(Output::Opened { known_as: theirs.addressee });
        }
    }

    fn accept(&mut self, now: Instant, number: u64, item: Item) {
        self.incoming.accept(now, number, item);
        while let Some(item) = self.incoming.next() {
            let channel = Channel::Reliable;
            match item {
                Item::Message(bytes) => self.outputs.push_back(Output::Message { channel, bytes }),
                Item::Parcel(bytes) => self.outputs.push_back(Output::Parcel { channel, bytes }),
                Item::Bye => {
                    let ack = self.incoming.ack();
                    self.emit_if_open(Path::Rtc, channel, ack.clone());
                    self.emit_if_open(Path::Relay, channel, ack);
                    return self.end();
                }
            }
        }
    }

    /// Call it after all waiting frames have been received, so that our own delay is not taken
    /// for the peer's silence.
    pub(super) fn tick(&mut self, now: Instant) {
        let gone = self.doubted_since.is_some_and(|since| now >= since + DOUBT_WAIT);
        match self.stage {
            Stage::Closed => {}
            _ if gone || self.outgoing.is_overfull() => self.end(),
            Stage::Opening { until, .. } | Stage::Closing { until } if now >= until => self.end(),
            Stage::Closing { .. } if self.outgoing.is_delivered() => self.end(),
            Stage::Opening { until, hello_at } if now >= hello_at => {
                self.stage = Stage::Opening { until, hello_at: now + HELLO_EVERY };
                if self.paths.relay_up {
                    self.say_hello(Path::Relay, false);
                }
            }
            Stage::Opening { .. } => {}
            Stage::Open | Stage::Closing { .. } => {
                if self.paths.take_complaint(now) {
                    self.say_hello(Path::Relay, true);
                    self.emit(Path::Relay, Channel::Reliable, Header::Deaf.frame(&[]));
                }
                if self.paths.take_probe(now, self.doubted_since.is_some()) {
                    self.emit(Path::Rtc, Channel::Unreliable, Header::Probe.frame(&[]));
                }
                self.flush(now);
            }
        }
    }

    fn flush(&mut self, now: Instant) {
        let Some(path) = self.paths.best() else { return };
        if self.sending_on.replace(path) != Some(path) {
            self.outgoing.rewind();
            if path == Path::Relay {
                // The hello that opened the peer's end may have been lost with its path.
                self.say_hello(path, true);
            }
        }
        for frame in self.bundler.stranded(now) {
            self.emit_if_open(Path::Rtc, Channel::Unreliable, frame);
        }
        let heard = self.paths.rtc_last_heard();
        while let Some(frame) = self.outgoing.overdue(now, heard, &mut self.incoming) {
            self.emit_soon(now, path, Channel::Unreliable, frame);
        }
        let is_silent = now >= heard + QUIET;
        while let Some((channel, frame)) =
            self.outgoing.next(now, path, is_silent, &mut self.incoming)
        {
            self.emit_soon(now, path, channel, frame);
        }
        if self.outgoing.take_question(now) {
            self.emit(path, Channel::Unreliable, Header::Ask.frame(&[]));
        }
        if self.incoming.owes_ack(now) {
            let ack = self.incoming.ack();
            self.emit_soon(now, path, Channel::Unreliable, ack);
        }
    }

    fn say_hello(&mut self, path: Path, reply: bool) {
        let sessions = Sessions {
            sender: self.session,
            receiver: self.far_session.unwrap_or(0),
            addressee: Some(self.peer),
        };
        self.emit(path, Channel::Reliable, sessions.hello(reply));
    }

    fn emit(&mut self, path: Path, channel: Channel, frame: Vec<u8>) {
        self.outputs.push_back(Output::Send { path, channel, frame });
    }

    fn emit_soon(&mut self, now: Instant, path: Path, channel: Channel, frame: Vec<u8>) {
        let may_wait = (path, channel) == (Path::Rtc, Channel::Unreliable);
        if let Some(frame) = if may_wait { self.bundler.hold(now, frame) } else { Some(frame) } {
            self.emit(path, channel, frame);
        }
    }

    fn emit_if_open(&mut self, path: Path, channel: Channel, frame: Vec<u8>) {
        if self.paths.is_open(path) {
            self.emit(path, channel, frame);
        }
    }

    fn end(&mut self) {
        self.stage = Stage::Closed;
        self.outputs.push_back(Output::Closed);
    }
}
