//! The messages of iroh's relay protocol, version 2, as far as a client needs them.
//!
//! The `iroh-relay` crate opens its own sockets and keeps its codec private, so it cannot run on a `Platform`.

use ed25519_dalek::{Signer, SigningKey};

use super::Key;

pub(super) const SUBPROTOCOL: &str = "iroh-relay-v2";
pub(super) const PATH: &str = "relay";
const SIGNING_CONTEXT: &str = "iroh-relay handshake v1 challenge signature";
/// The byte for congestion marks, which we do not use.
const NO_ECN: u8 = 0;
const RATE_LIMITED: u8 = 2;

/// The first byte of each message.
mod tag {
    pub(super) const CHALLENGE: u8 = 0;
    pub(super) const LOGIN: u8 = 1;
    pub(super) const ACCEPTED: u8 = 2;
    pub(super) const DENIED: u8 = 3;
    pub(super) const DATAGRAM_TO: u8 = 4;
    pub(super) const DATAGRAM_FROM: u8 = 6;
    pub(super) const PING: u8 = 9;
    pub(super) const PONG: u8 = 10;
    pub(super) const STATUS: u8 = 13;
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum FromRelay<'a> {
    Challenge(&'a [u8; 16]),
    Accepted,
    Denied(&'a str),
    Datagram { from: Key, bytes: &'a [u8] },
    Ping(&'a [u8; 8]),
    Pong,
    RateLimited,
}

impl<'a> FromRelay<'a> {
    pub(super) fn read(message: &'a [u8]) -> Option<Self> {
        Some(match message.split_first()? {
            (&tag::CHALLENGE, challenge) => Self::Challenge(challenge.try_into().ok()?),
            (&tag::ACCEPTED, _) => Self::Accepted,
            (&tag::DENIED, reason) => Self::Denied(postcard::from_bytes(reason).ok()?),
            (&tag::DATAGRAM_FROM, rest) => {
                let (from, rest) = rest.split_first_chunk()?;
                Self::Datagram { from: Key(*from), bytes: rest.split_first()?.1 }
            }
            (&tag::PING, token) => Self::Ping(token.try_into().ok()?),
            (&tag::PONG, _) => Self::Pong,
            (&tag::STATUS, [RATE_LIMITED]) => Self::RateLimited,
            _ => return None,
        })
    }
}

pub(super) fn login(signer: &SigningKey, challenge: &[u8; 16]) -> Vec<u8> {
    let signature = signer.sign(&blake3::derive_key(SIGNING_CONTEXT, challenge)).to_bytes();
    let login = (tag::LOGIN, signer.verifying_key().to_bytes(), signature.as_slice());
    postcard::to_stdvec(&login).expect("it is plain data")
}

pub(super) fn datagram(to: Key, bytes: &[u8]) -> Vec<u8> {
    [[tag::DATAGRAM_TO].as_slice(), &to.0, &[NO_ECN], bytes].concat()
}

pub(super) fn ping() -> Vec<u8> {
    [[tag::PING].as_slice(), &[0; 8]].concat()
}

pub(super) fn pong(token: &[u8; 8]) -> Vec<u8> {
    [[tag::PONG].as_slice(), token].concat()
}
