//! What a peer carries between two others that it has direct links to: their calls, which spares a
//! meeting place that limits its rate, and their frames while they have no path of their own.

mod cipher;

use serde::{Deserialize, Serialize};

use crate::netplay::PeerId;
pub(super) use cipher::{Cipher, PublicKey};

/// A peer, and the number of the link to it. Another link may have lost what this one held.
pub(super) type Hop = (PeerId, u32);

/// The order of variants is the wire format.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Parcel {
    /// All those whom the sender can carry to.
    Reach(Vec<Hop>),
    For(PeerId, Load),
    From(PeerId, Load),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Load {
    /// Signed, as it would be at the meeting place.
    Call(String),
    /// Sealed with the keys from the call.
    Frame(Vec<u8>),
}

impl Parcel {
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a parcel is plain data")
    }
}
