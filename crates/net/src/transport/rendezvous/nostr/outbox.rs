//! The letters that one relay has yet to take. One event is on its way at a time, and carries all
//! that have waited, so a relay that limits events delays letters but loses none.

use std::mem::discriminant;
use std::time::Duration;

use nostr::prelude::EventId;
use tandem_core::netplay::PeerId;
use web_time::Instant;

use super::seal::Letter;
use crate::transport::cipher::{Kind, Lane};
use crate::transport::rendezvous::{Signal, json};

/// How long a letter waits for a connection. After an outage it would name addresses that are gone.
const SHELF_LIFE: Duration = Duration::from_secs(2);
/// Questions wait for each relay's first connection.
const QUESTION_LIFE: Duration = Duration::from_secs(10);
/// However long a relay tells us to wait.
const LONGEST_LIFE: Duration = Duration::from_secs(35);
const MAX_WAITING: usize = 256;
/// Encryption adds two thirds at most, and strfry takes events of 64 kB.
const MAX_BATCH_BYTES: usize = 24_000;

struct Waiting {
    letter: Letter,
    made: Instant,
    expires: Instant,
}

impl Waiting {
    /// A later signal of the same kind to the same peer says all that this one does.
    fn is_outdated_by(&self, later: &Letter) -> bool {
        self.letter.to == later.to
            && discriminant(&self.letter.signal) == discriminant(&later.signal)
            && packet_kind(&self.letter) == packet_kind(later)
    }
}

fn packet_kind(letter: &Letter) -> Option<Kind> {
    if let Signal::Packet(packet) = &letter.signal { packet.kind() } else { None }
}

struct Flight {
    event: EventId,
    left: Instant,
    letters: Vec<Waiting>,
}

#[derive(Default)]
pub(super) struct Outbox {
    waiting: Vec<Waiting>,
    flight: Option<Flight>,
}

impl Outbox {
    pub(super) fn post(&mut self, now: Instant, letter: Letter) {
        let is_question = matches!(
            letter.signal,
            Signal::Seeking | Signal::Claiming | Signal::Knock(_) | Signal::MaySleep
        );
        let expires = now + if is_question { QUESTION_LIFE } else { SHELF_LIFE };
        self.waiting.retain(|it| !it.is_outdated_by(&letter));
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push(Waiting { letter, made: now, expires });
        }
    }

    /// Letters that wait on the relay's word, rather than on an outage, stay fresh.
    pub(super) fn keep_fresh(&mut self, now: Instant) {
        for it in &mut self.waiting {
            it.expires = it.expires.max(now + SHELF_LIFE).min(it.made + LONGEST_LIFE);
        }
    }

    pub(super) fn discard_stale(&mut self, now: Instant) {
        self.waiting.retain(|it| now < it.expires);
    }

    pub(super) fn discard_calls(&mut self) {
        self.waiting.retain(|it| packet_kind(&it.letter) != Some(Kind::Sealed(Lane::Call)));
    }

    pub(super) fn has_call_to(&self, peer: PeerId) -> bool {
        let is_call = |it: &Letter| it.is_for(peer) && packet_kind(it).is_some();
        self.waiting.iter().any(|it| is_call(&it.letter))
    }

    pub(super) fn has_letters(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// `send` turns letters into an event and sends it.
    pub(super) fn send(&mut self, now: Instant, send: impl FnOnce(&[Letter]) -> Option<EventId>) {
        // What is sealed cannot be opened ahead of its handshake.
        self.waiting.sort_by_key(|it| matches!(packet_kind(&it.letter), Some(Kind::Sealed(_))));
        let mut bytes = 0;
        let fitting = self.waiting.iter().take_while(|it| {
            bytes += json(&it.letter).len();
            bytes <= MAX_BATCH_BYTES
        });
        let count = fitting.count().max(1).min(self.waiting.len());
        let letters: Vec<_> = self.waiting.drain(..count).collect();
        let event = send(&letters.iter().map(|it| it.letter.clone()).collect::<Vec<_>>());
        self.flight = event.map(|event| Flight { event, left: now, letters });
    }

    /// When the event that awaits the relay's word left.
    pub(super) fn awaiting_since(&self) -> Option<Instant> {
        self.flight.as_ref().map(|flight| flight.left)
    }

    pub(super) fn awaits(&self, event: EventId) -> bool {
        self.flight.as_ref().is_some_and(|flight| flight.event == event)
    }

    pub(super) fn delivered(&mut self) {
        self.flight = None;
    }

    /// The event was refused, or its connection is gone.
    pub(super) fn take_back(&mut self) {
        let Some(Flight { mut letters, .. }) = self.flight.take() else { return };
        letters.retain(|old| !self.waiting.iter().any(|new| old.is_outdated_by(&new.letter)));
        self.waiting.splice(..0, letters);
    }
}
