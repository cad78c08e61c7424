//! How two peers come to share a link's keys, over any route and through loss.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tandem_core::netplay::{Pass, PeerId};
use web_time::Instant;

use super::way::Source;
use crate::transport::call::{ANSWER_WAIT, Transcript};
use crate::transport::cipher::{Cipher, Greeting, Packet, Secret};
use crate::transport::fallback::Key;

const GREET_EVERY: Duration = Duration::from_millis(500);
const POST_EVERY: Duration = Duration::from_secs(2);

/// What each end says of itself in the handshake. A greeting's can be read by all who have the code.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::transport) struct Card {
    /// A peer numbers its links upwards, so that a new greeting can be told from a straggler.
    pub(super) session: u32,
    pub(super) fallback: Option<Key>,
    pub(super) token: Option<Token>,
    /// With no relay in sight, it saves a round trip through the meeting place.
    pub(super) offer: Option<Transcript>,
}

/// Shows that a peer has the room's pass, and is of no use to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Token([u8; 32]);

pub(super) enum Handshake {
    /// We are to greet.
    Due,
    Begun(Box<Begun>),
    Done(Box<Session>),
}

pub(super) struct Begun {
    pub(super) greeting: Greeting,
    /// The number of the offer in it.
    pub(super) offer: Option<u32>,
    sent_at: Option<Instant>,
    /// When it last went to the meeting place, other than as a repeat.
    posted_at: Option<Instant>,
}

pub(super) struct Session {
    pub(super) cipher: Cipher,
    pub(super) theirs: Card,
    /// A carrier could have made it up, under any id.
    pub(super) is_hearsay: bool,
    /// Ours, until the peer shows that it has it.
    pub(super) reply: Option<Reply>,
}

pub(super) struct Reply {
    pub(super) packet: Packet,
    pub(super) to: Source,
    pub(super) stage: Sending,
}

#[derive(Clone, Copy)]
pub(super) enum Sending {
    DueBy(Instant),
    SentAt(Instant),
}

/// Why something is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Urge {
    News,
    /// In case it was lost.
    Repeat,
}

impl Card {
    pub(in crate::transport) fn read(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a card is plain data")
    }
}

impl Token {
    pub(super) fn of(Pass(pass): Pass, PeerId(holder): PeerId) -> Self {
        Self(Sha256::digest([pass, holder].map(u128::to_le_bytes).concat()).into())
    }
}

impl Handshake {
    pub(super) fn session(&self) -> Option<&Session> {
        if let Self::Done(session) = self { Some(session) } else { None }
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session> {
        if let Self::Done(session) = self { Some(session) } else { None }
    }

    pub(super) fn begun(&mut self) -> Option<&mut Begun> {
        if let Self::Begun(begun) = self { Some(begun) } else { None }
    }
}

impl Begun {
    pub(super) fn new(secret: &Secret, ours: &Card) -> Option<Box<Self>> {
        let greeting = Greeting::new(secret, &ours.bytes())?;
        let offer = ours.offer.as_ref().map(|offer| offer.attempt);
        Some(Box::new(Self { greeting, offer, sent_at: None, posted_at: None }))
    }

    /// Whether to send the greeting now, over a relay if there is one.
    pub(super) fn take_turn(&mut self, now: Instant, has_relay: bool) -> Option<Urge> {
        let is_news = if has_relay { self.sent_at.is_none() } else { self.posted_at.is_none() };
        let gap = if has_relay { GREET_EVERY } else { POST_EVERY };
        if !is_news && self.sent_at.is_some_and(|at| now < at + gap) {
            return None;
        }
        self.sent_at = Some(now);
        self.posted_at = self.posted_at.or(Some(now).filter(|_| !has_relay));
        Some(if is_news { Urge::News } else { Urge::Repeat })
    }

    pub(super) fn post_anew(&mut self) {
        self.posted_at = None;
    }

    /// The peer has given a sign of life, and so may have missed the greeting.
    pub(super) fn try_again(&mut self, now: Instant) {
        self.posted_at.take_if(|at| now >= *at + ANSWER_WAIT);
    }
}
