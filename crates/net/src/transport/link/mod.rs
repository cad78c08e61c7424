//! One link to one peer over whichever path works. It is handed the time and touches no socket, and
//! all that it is given has come from the other end of this very link.

mod bundle;
pub(super) mod frame;
mod paths;
mod stream;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use bundle::Bundler;
use frame::Header;
use paths::Paths;
use tandem_core::netplay::Channel;
use web_time::Instant;

use super::call::{CONNECT_WAIT, PATIENCE};
pub(super) use paths::{Path, Relay};
use stream::{Incoming, Item, Outgoing, PIECE_BYTES};

/// However slow the meeting place, a call then runs out: the peer may long have given it up.
const LONGEST_HOLD: Duration = Duration::from_secs(45);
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
/// What a parcel may add to the largest frame: headers, an address and a seal, twice over.
const WRAPPING_BYTES: usize = 192;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Output {
    Send { path: Path, channel: Channel, frame: Vec<u8> },
    Opened,
    Message { channel: Channel, bytes: Vec<u8> },
    Parcel { channel: Channel, bytes: Vec<u8> },
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Opening { until: Instant },
    Open,
    Closing { until: Instant },
    Closed,
}

pub(super) struct Link {
    stage: Stage,
    made: Instant,
    /// On any path.
    heard: Instant,
    paths: Paths,
    /// The path that `outgoing` last sent on.
    sending_on: Option<Path>,
    /// The last path that was both chosen and heard on.
    proven: Option<Path>,
    outgoing: Outgoing,
    incoming: Incoming,
    /// The start of a message whose last piece has not come.
    pieces: Vec<u8>,
    bundler: Bundler,
    doubted_since: Option<Instant>,
    outputs: VecDeque<Output>,
}

impl Link {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            stage: Stage::Opening { until: now + PATIENCE },
            made: now,
            heard: now,
            paths: Paths::new(now),
            sending_on: None,
            proven: None,
            outgoing: Outgoing::default(),
            incoming: Incoming::default(),
            pieces: Vec::new(),
            bundler: Bundler::default(),
            doubted_since: None,
            outputs: VecDeque::new(),
        }
    }

    pub(super) fn is_direct(&self, now: Instant) -> bool {
        self.is_open()
            && self.paths.trusts_rtc()
            && now < self.paths.rtc_last_heard() + DIRECT_PATH_GONE
    }

    pub(super) fn sends_on_relay(&self) -> bool {
        self.paths.best() == Some(Path::Relay)
    }

    pub(super) fn hears_rtc(&self, now: Instant) -> bool {
        self.paths.is_open(Path::Rtc) && now < self.paths.rtc_silent_from() + QUIET
    }

    pub(super) fn needs_relay(&self, now: Instant) -> bool {
        !(self.paths.trusts_rtc() && self.hears_rtc(now))
    }

    pub(super) fn is_silent(&self, now: Instant) -> bool {
        now >= self.paths.silent_from(self.heard) + QUIET
    }

    /// An address of ours has gone, so there is no need to wait for silence.
    pub(super) fn suspect_rtc(&mut self, now: Instant) {
        let since = now.checked_sub(QUIET).unwrap_or(now);
        self.heard = self.heard.min(since);
        self.paths.backdate_rtc(since);
    }

    pub(super) fn has_heard_rtc_since(&self, time: Instant) -> bool {
        self.paths.rtc_last_heard() > time
    }

    /// A call that begins late still gets its chance, but calls cannot put off the end for ever.
    pub(super) fn wait_for_call(&mut self, now: Instant) {
        if let Stage::Opening { until } = &mut self.stage {
            *until = (*until).max(now.min(self.made + PATIENCE) + CONNECT_WAIT);
        }
    }

    /// The peer has yet to hear of this link, through no fault of its own.
    pub(super) fn start_waiting_anew(&mut self, now: Instant) {
        if let Stage::Opening { until } = &mut self.stage {
            *until = now.min(self.made + LONGEST_HOLD) + PATIENCE;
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
        if channel == Channel::Unreliable {
            self.paths.note_datagram(now);
        }
        match (channel, self.paths.best()) {
            (Channel::Reliable, _) if bytes.len() > channel.max_bytes() => self.end(),
            (Channel::Reliable, _) => {
                self.outgoing.push_message(bytes);
                self.flush(now);
            }
            (Channel::Unreliable, Some(path)) if self.bundles_on(path) => {
                self.bundler.add_datagram(now, Header::Datagram.frame(bytes));
                self.send_bundle(now, path);
            }
            (Channel::Unreliable, Some(path)) => {
                self.emit(path, channel, Header::Datagram.frame(bytes));
            }
            (Channel::Unreliable, None) => {}
        }
    }

    pub(super) fn send_parcel(&mut self, now: Instant, channel: Channel, bytes: Vec<u8>) {
        match channel {
            _ if !self.is_open()
                || bytes.len() > channel.max_bytes().min(PIECE_BYTES) + WRAPPING_BYTES => {}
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
        self.emit(Path::Rtc, Channel::Reliable, Header::Hello.frame(&[]));
    }

    pub(super) fn rtc_ended(&mut self) {
        self.paths.rtc_ended();
        self.sending_on.take_if(|path| *path == Path::Rtc);
    }

    /// The relay has come, gone or changed, so frames may have been lost. Both ends have the link's
    /// keys by now, so a relay opens it at once.
    pub(super) fn set_relay(&mut self, relay: Relay) {
        self.paths.relay = relay;
        if self.paths.is_open(Path::Relay) {
            self.open(Path::Relay);
        }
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
        self.doubted_since.take_if(|since| now >= *since + STRAGGLERS);
        self.heard = now;
        if path == Path::Rtc {
            self.paths.rtc_heard(now);
        }
        self.open(path);
        match header {
            Header::Datagram if payload.len() > Channel::Unreliable.max_bytes() => {}
            Header::Datagram => {
                let (channel, bytes) = (Channel::Unreliable, payload.to_vec());
                self.outputs.push_back(Output::Message { channel, bytes });
            }
            Header::Data { .. } | Header::Piece { .. } if payload.len() > PIECE_BYTES => self.end(),
            Header::Piece { number, received } => {
                self.outgoing.acknowledge(received);
                self.accept(now, number, Item::Piece(payload.to_vec()));
            }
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
            Header::Hello | Header::Bundle { .. } => {}
            Header::Ask { sent, round } => match self.incoming.loss(sent, round) {
                Some(lost) if path == Path::Relay => {
                    self.emit_if_open(path, Channel::Unreliable, lost.frame(&[]));
                }
                _ => self.incoming.promise_ack(now),
            },
            Header::Lost { received, round } => self.outgoing.hear_of_loss(received, round),
            Header::Probe => self.emit_if_open(path, Channel::Unreliable, Header::Echo.frame(&[])),
            Header::Echo => self.paths.rtc_echoed(),
            Header::Deaf => self.paths.distrust_rtc(),
        }
        if self.paths.best() == Some(path) {
            self.proven = Some(path);
        }
    }

    fn open(&mut self, path: Path) {
        if matches!(self.stage, Stage::Opening { .. }) {
            (self.stage, self.proven) = (Stage::Open, Some(path));
            self.outputs.push_back(Output::Opened);
        }
    }

    fn accept(&mut self, now: Instant, number: u64, item: Item) {
        self.incoming.accept(now, number, item);
        while let Some(item) = self.incoming.next() {
            let channel = Channel::Reliable;
            match item {
                Item::Message(bytes) | Item::Piece(bytes)
                    if self.pieces.len() + bytes.len() > channel.max_bytes() =>
                {
                    return self.end();
                }
                Item::Piece(bytes) => self.pieces.extend(bytes),
                Item::Message(last) => {
                    let mut bytes = std::mem::take(&mut self.pieces);
                    bytes.extend(last);
                    self.outputs.push_back(Output::Message { channel, bytes });
                }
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
            Stage::Opening { until } | Stage::Closing { until } if now >= until => self.end(),
            Stage::Closing { .. } if self.outgoing.is_delivered() => self.end(),
            Stage::Opening { .. } => {}
            Stage::Open | Stage::Closing { .. } => {
                if self.paths.take_complaint(now) {
                    // Until the peer has heard this, it may not look for a relay.
                    for path in [Path::Relay, Path::Rtc] {
                        self.emit_if_open(path, Channel::Unreliable, Header::Deaf.frame(&[]));
                    }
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
        }
        self.send_bundle(now, path);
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
        if let Some(question) = self.outgoing.take_question(now) {
            let channel = if path == Path::Rtc { Channel::Unreliable } else { Channel::Reliable };
            self.emit(path, channel, question.frame(&[]));
        }
        if self.incoming.owes_ack(now) {
            let ack = self.incoming.ack();
            self.emit_soon(now, path, Channel::Unreliable, ack);
        }
    }

    /// For what goes through the relay beside the link.
    pub(super) fn count_bytes(&mut self, now: Instant, path: Path, bytes: usize) {
        if self.is_narrow(path) {
            self.bundler.spend(now, bytes);
        }
    }

    fn is_narrow(&self, path: Path) -> bool {
        (path, self.paths.relay) == (Path::Relay, Relay::Narrow)
    }

    fn bundles_on(&self, path: Path) -> bool {
        path == Path::Rtc || self.is_narrow(path)
    }

    fn send_bundle(&mut self, now: Instant, path: Path) {
        if let Some(bundle) = self.bundler.take(now, self.is_narrow(path)) {
            self.emit_counted(now, path, Channel::Unreliable, bundle);
        }
    }

    fn emit_counted(&mut self, now: Instant, path: Path, channel: Channel, frame: Vec<u8>) {
        self.count_bytes(now, path, frame.len());
        self.emit(path, channel, frame);
    }

    fn emit(&mut self, path: Path, channel: Channel, frame: Vec<u8>) {
        self.outputs.push_back(Output::Send { path, channel, frame });
    }

    fn emit_soon(&mut self, now: Instant, path: Path, channel: Channel, frame: Vec<u8>) {
        let may_wait = channel == Channel::Unreliable && self.bundles_on(path);
        if let Some(frame) = if may_wait { self.bundler.hold(now, frame) } else { Some(frame) } {
            self.emit_counted(now, path, channel, frame);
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
