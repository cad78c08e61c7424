//! In play, the link's own small frames ride with the next datagram. Alone, each would cost 93 bytes
//! of headers on the wire and half an SCTP acknowledgement. On a narrow relay, datagrams share packets too.

use std::time::Duration;

use web_time::Instant;

use super::frame::Header;

/// While datagrams come this often, frames wait for one.
const WAIT: Duration = tandem_core::netplay::LONGEST_GAP;
/// Between matches, a ping and an answer may come as close together.
const STEADY_DATAGRAMS: u8 = 4;
/// So that a bundle with a usual datagram stays one packet.
const MAX_WAITING_BYTES: usize = 900;
/// It leaves a margin under 4 KiB for the relay's own pings.
const NARROW_BYTES_PER_SECOND: u32 = 3600;
/// The seal, the relay's address and the WebSocket's frame.
const NARROW_OVERHEAD_BYTES: u32 = 60;
/// How far ahead of that rate a burst may get.
const BURST: Duration = Duration::from_millis(100);
/// This far ahead, datagrams are thinned out.
const BACKLOG: Duration = Duration::from_millis(250);
/// Whatever the rate, no datagram waits longer.
const LONGEST_HOLD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Bundler {
    waiting: Vec<Vec<u8>>,
    datagrams: Vec<Vec<u8>>,
    /// Since when there has been one of those.
    held_since: Option<Instant>,
    next_datagram_by: Option<Instant>,
    datagrams_in_a_row: u8,
    /// When a narrow relay will have passed on all that it was given.
    clear_at: Option<Instant>,
}

impl Bundler {
    /// Gives the frame back if it should go at once.
    pub(super) fn hold(&mut self, now: Instant, frame: Vec<u8>) -> Option<Vec<u8>> {
        if frame.len() + self.waiting_bytes() > MAX_WAITING_BYTES
            || !self.is_awaiting(now)
            || self.datagrams_in_a_row < STEADY_DATAGRAMS
        {
            return Some(frame);
        }
        self.waiting.push(frame);
        None
    }

    pub(super) fn add_datagram(&mut self, now: Instant, datagram: Vec<u8>) {
        self.datagrams_in_a_row =
            if self.is_awaiting(now) { self.datagrams_in_a_row.saturating_add(1) } else { 1 };
        self.next_datagram_by = Some(now + WAIT);
        self.held_since.get_or_insert(now);
        self.datagrams.push(datagram);
    }

    pub(super) fn expect_no_datagram(&mut self) {
        self.next_datagram_by = None;
    }

    /// All that waits, once there is a datagram that may go, or none has come in time.
    pub(super) fn take(&mut self, now: Instant, is_narrow: bool) -> Option<Vec<u8>> {
        let is_ahead_by = |time| is_narrow && self.clear_at.is_some_and(|at| at > now + time);
        let may_wait = match self.held_since {
            Some(since) => {
                is_ahead_by(BURST)
                    && now < since + LONGEST_HOLD
                    && self.waiting_bytes() <= MAX_WAITING_BYTES
            }
            None => self.is_awaiting(now),
        };
        if may_wait {
            return None;
        }
        self.held_since = None;
        // A queue at the relay would delay all that follows, and the newest says the most.
        let superseded =
            if is_ahead_by(BACKLOG) { self.datagrams.len().saturating_sub(1) } else { 0 };
        self.waiting.drain(..).chain(self.datagrams.drain(..).skip(superseded)).rev().reduce(
            |rest, first| {
                Header::Bundle { first_bytes: first.len() as u16 }.frame(&[first, rest].concat())
            },
        )
    }

    /// A packet has gone to a narrow relay. After a bulk transfer, play is held back for a second at most.
    pub(super) fn spend(&mut self, now: Instant, bytes: usize) {
        let second = Duration::from_secs(1);
        let time = second * (bytes as u32 + NARROW_OVERHEAD_BYTES) / NARROW_BYTES_PER_SECOND;
        self.clear_at = Some((self.clear_at.unwrap_or(now).max(now) + time).min(now + second));
    }

    fn waiting_bytes(&self) -> usize {
        self.waiting.iter().chain(&self.datagrams).map(Vec::len).sum()
    }

    fn is_awaiting(&self, now: Instant) -> bool {
        self.next_datagram_by.is_some_and(|by| now < by)
    }
}

/// The frames of a packet, in order.
pub(super) fn frames(packet: &[u8]) -> impl Iterator<Item = (Header, &[u8])> {
    let mut rest = Some(packet);
    std::iter::from_fn(move || match Header::split(rest.take()?)? {
        (Header::Bundle { first_bytes }, both) => {
            let (first, later) = both.split_at_checked(first_bytes.into())?;
            rest = Some(later);
            Header::split(first)
        }
        frame => Some(frame),
    })
}
