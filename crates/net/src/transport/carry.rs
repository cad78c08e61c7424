//! What a peer carries between two others that it has direct links to, while they have no path of their own.

use serde::{Deserialize, Serialize};
use tandem_core::netplay::PeerId;

/// A peer, and the number of the link to it. Another link may have lost what this one held.
pub(super) type Hop = (PeerId, u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reach {
    /// All those whom the sender can carry to.
    pub(super) direct: Vec<Hop>,
    /// Those whom it reaches through a fallback relay. It passes on their handshakes, but not their play.
    pub(super) fallback: Vec<PeerId>,
    /// The sender has too many links to list, and names only those whom the receiver `Wants`.
    pub(super) is_partial: bool,
}

/// The order of variants is the wire format.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Parcel {
    Reach(Reach),
    /// A sealed packet of another link.
    For(PeerId, Vec<u8>),
    From(PeerId, Vec<u8>),
    /// The sender's other links, for a receiver whose reach is partial.
    Wants(Vec<PeerId>),
}

impl Reach {
    pub(super) fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.direct.iter().map(|hop| hop.0).chain(self.fallback.iter().copied())
    }
}

impl Parcel {
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a parcel is plain data")
    }
}
