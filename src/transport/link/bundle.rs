//! In play, the link's own small frames ride with the next datagram. Alone, each would cost 93 bytes
//! of headers on the wire and half an SCTP acknowledgement.

use std::time::Duration;

use web_time::Instant;

use super::frame::Header;

/// A little over four ticks. While datagrams come this often, frames wait for one.
const WAIT: Duration = Duration::from_millis(85);
/// Between matches, a ping and an answer may come as close together.
const STEADY_DATAGRAMS: u8 = 4;
/// So that a bundle with a usual datagram stays one packet.
const MAX_WAITING_BYTES: usize = 900;

#[derive(Default)]
pub(super) struct Bundler {
    waiting: Vec<Vec<u8>>,
    next_datagram_by: Option<Instant>,
    datagrams_in_a_row: u8,
}

impl Bundler {
    /// Gives the frame back if it should go at once.
    pub(super) fn hold(&mut self, now: Instant, frame: Vec<u8>) -> Option<Vec<u8>> {
        let bytes = frame.len() + self.waiting.iter().map(Vec::len).sum::<usize>();
        if bytes > MAX_WAITING_BYTES
            || !self.is_awaiting(now)
            || self.datagrams_in_a_row < STEADY_DATAGRAMS
        {
            return Some(frame);
        }
        self.waiting.push(frame);
        None
    }

    pub(super) fn join(&mut self, now: Instant, datagram: Vec<u8>) -> Vec<u8> {
        self.datagrams_in_a_row =
            if self.is_awaiting(now) { self.datagrams_in_a_row.saturating_add(1) } else { 1 };
        self.next_datagram_by = Some(now + WAIT);
        self.waiting.drain(..).rev().fold(datagram, |rest, first| {
            Header::Bundle { first_bytes: first.len() as u16 }.frame(&[first, rest].concat())
        })
    }

    pub(super) fn expect_no_datagram(&mut self) {
        self.next_datagram_by = None;
    }

    /// The frames whose datagram did not come.
    pub(super) fn stranded(&mut self, now: Instant) -> Vec<Vec<u8>> {
        if self.is_awaiting(now) { Vec::new() } else { std::mem::take(&mut self.waiting) }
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
