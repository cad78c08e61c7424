//! Makes reliable messages arrive once and in order, across loss and changes of path.
//!
//! Over WebRTC, small ones take the unreliable channel and are resent from here. Both channels share
//! one congestion window, and a loss on the reliable one shrinks it until play stalls for seconds.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use tandem_core::netplay::Channel;
use web_time::Instant;

use super::Path;
use super::frame::Header;

/// A peer that falls this far behind is dropped.
const MAX_QUEUED_BYTES: usize = 16 << 20;
/// Well above the windows of all who may send through one link, so that only a flood meets it, and
/// cannot get its target dropped.
const MAX_QUEUED_FOR_PARCELS: usize = 4 << 20;
const WINDOW_BYTES: usize = 128 << 10;
/// Beyond this much in flight it is a bulk transfer, which the reliable channel does better.
const LOSSY_WINDOW_BYTES: usize = 2048;
const RESEND_AFTER: Duration = Duration::from_millis(400);
/// Resending into a blackout would only pile up.
const RESEND_INTO_SILENCE_AFTER: Duration = Duration::from_secs(1);
/// Time for an acknowledgement to cover several messages, or to ride on a reply.
const ACK_DELAY: Duration = Duration::from_millis(40);
/// Counted for each message, so that empty ones are bounded too.
const OVERHEAD_BYTES: usize = 64;
/// A longer message goes in pieces, since WebRTC and relays take under 64 KiB at once.
pub(super) const PIECE_BYTES: usize = 32 << 10;

pub(super) enum Item {
    /// A whole message, or the last of its pieces.
    Message(Vec<u8>),
    Piece(Vec<u8>),
    Parcel(Vec<u8>),
    Bye,
}

impl Item {
    fn cost(&self) -> usize {
        match self {
            Self::Message(bytes) | Self::Piece(bytes) | Self::Parcel(bytes) => {
                OVERHEAD_BYTES + bytes.len()
            }
            Self::Bye => OVERHEAD_BYTES,
        }
    }

    fn frame(&self, number: u64, received: u64) -> Vec<u8> {
        match self {
            Self::Message(bytes) => Header::Data { number, received }.frame(bytes),
            Self::Piece(bytes) => Header::Piece { number, received }.frame(bytes),
            Self::Parcel(bytes) => Header::ParcelData { number, received }.frame(bytes),
            Self::Bye => Header::Bye { number }.frame(&[]),
        }
    }
}

#[derive(Default)]
pub(super) struct Outgoing {
    unacknowledged: VecDeque<Item>,
    acknowledged: u64,
    queued_bytes: usize,
    /// How many of `unacknowledged` have been sent on the current path.
    in_flight: usize,
    in_flight_bytes: usize,
    /// When to ask for an acknowledgement of the rest, in case the last one was lost.
    ask_at: Option<Instant>,
    /// Those in flight that may be lost, by number, and when each was last sent.
    lossy: BTreeMap<u64, Instant>,
    /// Counts the times that it has started again, wrapping.
    round: u8,
}

impl Outgoing {
    pub(super) fn push(&mut self, item: Item) {
        self.queued_bytes += item.cost();
        self.unacknowledged.push_back(item);
    }

    pub(super) fn push_message(&mut self, mut bytes: &[u8]) {
        while bytes.len() > PIECE_BYTES {
            self.push(Item::Piece(bytes[..PIECE_BYTES].to_vec()));
            bytes = &bytes[PIECE_BYTES..];
        }
        self.push(Item::Message(bytes.to_vec()));
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.queued_bytes > MAX_QUEUED_BYTES
    }

    pub(super) fn takes_parcels(&self) -> bool {
        self.queued_bytes < MAX_QUEUED_FOR_PARCELS
    }

    pub(super) fn is_delivered(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    /// A new path starts again from the oldest message that may not have arrived.
    pub(super) fn rewind(&mut self) {
        (self.in_flight, self.in_flight_bytes) = (0, 0);
        self.lossy.clear();
        self.round = self.round.wrapping_add(1);
    }

    pub(super) fn hear_of_loss(&mut self, received: u64, round: u8) {
        self.acknowledge(received);
        if round == self.round {
            self.rewind();
        }
    }

    pub(super) fn acknowledge(&mut self, received: u64) {
        while self.acknowledged < received
            && let Some(item) = self.unacknowledged.pop_front()
        {
            self.lossy.remove(&self.acknowledged);
            self.ask_at = None;
            self.acknowledged += 1;
            self.queued_bytes -= item.cost();
            if self.in_flight > 0 {
                self.in_flight -= 1;
                self.in_flight_bytes -= item.cost();
            }
        }
    }

    /// The next message that the window has room for. None enters WebRTC's reliable channel while
    /// the peer `is_silent`: it would be resent ever more rarely, and hold up the rest long after an outage.
    pub(super) fn next(
        &mut self,
        now: Instant,
        path: Path,
        is_silent: bool,
        incoming: &mut Incoming,
    ) -> Option<(Channel, Vec<u8>)> {
        let item = self.unacknowledged.get(self.in_flight);
        let item = item.filter(|_| self.in_flight_bytes < WINDOW_BYTES)?;
        let number = self.acknowledged + self.in_flight as u64;
        let is_light = self.in_flight_bytes + item.cost() <= LOSSY_WINDOW_BYTES
            && item.cost() <= Channel::Unreliable.max_bytes();
        if path == Path::Rtc && is_silent && !is_light {
            return None;
        }
        self.in_flight += 1;
        self.in_flight_bytes += item.cost();
        let channel = if path == Path::Rtc && is_light {
            self.lossy.insert(number, now);
            Channel::Unreliable
        } else {
            Channel::Reliable
        };
        Some((channel, item.frame(number, incoming.settle())))
    }

    /// For when acknowledgements have stopped with nothing to resend, which would draw one.
    pub(super) fn take_question(&mut self, now: Instant) -> Option<Header> {
        let waiting = !self.is_delivered() && self.lossy.is_empty();
        let due = waiting && now >= *self.ask_at.get_or_insert(now + RESEND_AFTER);
        self.ask_at.take_if(|_| due || !waiting);
        let sent = self.acknowledged + self.in_flight as u64;
        due.then_some(Header::Ask { sent, round: self.round })
    }

    /// The next message to send again. The peer was last `heard` at that time.
    pub(super) fn overdue(
        &mut self,
        now: Instant,
        heard: Instant,
        incoming: &mut Incoming,
    ) -> Option<Vec<u8>> {
        let wait =
            if now < heard + RESEND_AFTER { RESEND_AFTER } else { RESEND_INTO_SILENCE_AFTER };
        let (&number, sent) = self.lossy.iter_mut().find(|(_, sent)| now >= **sent + wait)?;
        *sent = now;
        let item = self.unacknowledged.get((number - self.acknowledged) as usize)?;
        Some(item.frame(number, incoming.settle()))
    }
}

#[derive(Default)]
pub(super) struct Incoming {
    received: u64,
    /// Those that wait for an earlier one.
    early: BTreeMap<u64, Item>,
    early_bytes: usize,
    ack_at: Option<Instant>,
}

impl Incoming {
    /// A repeat is acknowledged too, since it means that an acknowledgement was lost.
    pub(super) fn accept(&mut self, now: Instant, number: u64, item: Item) {
        self.promise_ack(now);
        // A sender that keeps to its window never fills this.
        let fits = number == self.received || self.early_bytes < 2 * WINDOW_BYTES;
        if fits && number >= self.received && !self.early.contains_key(&number) {
            self.early_bytes += item.cost();
            self.early.insert(number, item);
        }
    }

    pub(super) fn next(&mut self) -> Option<Item> {
        let item = self.early.remove(&self.received)?;
        self.received += 1;
        self.early_bytes -= item.cost();
        Some(item)
    }

    /// The answer to a question that has come behind `sent` messages, if some are missing.
    pub(super) fn loss(&self, sent: u64, round: u8) -> Option<Header> {
        (self.received < sent).then_some(Header::Lost { received: self.received, round })
    }

    pub(super) fn promise_ack(&mut self, now: Instant) {
        self.ack_at.get_or_insert(now + ACK_DELAY);
    }

    pub(super) fn owes_ack(&self, now: Instant) -> bool {
        self.ack_at.is_some_and(|at| now >= at)
    }

    pub(super) fn ack(&mut self) -> Vec<u8> {
        Header::Ack { received: self.settle() }.frame(&[])
    }

    /// The count to tell the peer, which is then owed nothing.
    fn settle(&mut self) -> u64 {
        self.ack_at = None;
        self.received
    }
}
