//! All that one end of a link sends to the other, on any route: a number, and then what it announces.

use serde::{Deserialize, Serialize};

/// Packets of different lanes overtake each other freely, so each lane is numbered apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) enum Lane {
    Unreliable,
    Reliable,
    /// For setting up WebRTC. It may come by way of the meeting place, seconds late.
    Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) enum Kind {
    Sealed(Lane),
    /// The handshake's first message.
    Greeting,
    /// Its second and last.
    Reply,
    /// The sender's link is silent. A receiver that has dropped its end should greet it anew.
    Hail,
    /// The receiver's greeting could not be opened.
    Rejection,
}

const LANES: [Lane; 3] = [Lane::Unreliable, Lane::Reliable, Lane::Call];
const UNSEALED: [Kind; 4] = [Kind::Greeting, Kind::Reply, Kind::Hail, Kind::Rejection];
/// A number's lowest two bits give its lane, or else say that the rest gives its kind.
const STRIDE: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) struct Packet(#[serde(with = "hex")] pub(in crate::transport) Vec<u8>);

impl Lane {
    /// The number of its packet after `count` others, which is also that packet's nonce.
    pub(super) fn number(self, count: u64) -> u64 {
        count * STRIDE + self as u64
    }

    pub(super) fn count(number: u64) -> u64 {
        number / STRIDE
    }
}

impl Packet {
    pub(in crate::transport) fn unsealed(kind: Kind, body: &[u8]) -> Self {
        let index = UNSEALED.iter().position(|it| *it == kind).expect("it has no lane");
        Self::numbered(index as u64 * STRIDE + LANES.len() as u64, body)
    }

    pub(super) fn numbered(number: u64, body: &[u8]) -> Self {
        let mut bytes = postcard::to_stdvec(&number).expect("it is an integer");
        bytes.extend_from_slice(body);
        Self(bytes)
    }

    pub(super) fn split(&self) -> Option<(u64, &[u8])> {
        postcard::take_from_bytes(&self.0).ok()
    }

    pub(in crate::transport) fn kind(&self) -> Option<Kind> {
        let (number, _) = self.split()?;
        let sealed = LANES.get((number % STRIDE) as usize).copied().map(Kind::Sealed);
        sealed.or_else(|| UNSEALED.get(usize::try_from(number / STRIDE).ok()?).copied())
    }
}
