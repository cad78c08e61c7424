//! Who is at the other end of a link, and how a message travels.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A person in a room. It outlasts their connections and restarts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u128);

/// One running copy of Tandem, as its meeting place knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId(pub u128);

/// What a room asks of its meeting place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    /// Whether to answer somebody who looks for the room.
    pub answers: bool,
    /// Somebody is missing, so beacons go out and the place is watched closely.
    pub is_missing_someone: bool,
    /// What a beacon says. Empty outside a room.
    pub note: Vec<u8>,
    /// In a room with no code: where its host and the next host listen, as `host:port`.
    pub listeners: Vec<String>,
    /// In such a room: this peer is the next host, or the host, and should listen.
    pub listens: bool,
    pub is_host: bool,
    /// This peer hosts a room that is to be in its server's list.
    pub is_listed: bool,
}

/// A meeting place that no player runs, and so can show who has lost their connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    /// Of one run of a server, or of a relay's address.
    pub id: u64,
    pub beacon_every: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Testimony {
    /// From now on it brings us all that the others say there.
    Up,
    /// It has brought a word of this peer's on the present connection. A server that gives no id
    /// never says so, and so is nobody's witness.
    Brought(PeerId),
    /// It has passed on a beacon of ours.
    Echo,
    /// We may have missed something.
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Each message arrives once and in order, whatever the route does.
    Reliable,
    /// A message may be lost, doubled or overtaken.
    Unreliable,
}

impl Channel {
    pub const fn max_bytes(self) -> usize {
        match self {
            Self::Reliable => 160 * 1024,
            Self::Unreliable => 1100,
        }
    }
}

/// Something that no honest peer sends. It is ignored, and counts against the sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Violation {
    #[error("messages that cannot be read")]
    Unreadable,
    #[error("messages over the size limit")]
    TooLarge,
    #[error("too many messages")]
    TooFast,
    #[error("messages that it has no right to send")]
    NotAllowed,
    #[error("values that are out of range")]
    OutOfRange,
    #[error("frames that cannot exist yet")]
    ImpossibleFrames,
    #[error("a log that contradicts what was played")]
    ForgedLog,
    #[error("proof of a key that it does not hold")]
    WrongKey,
    #[error("an epoch that its voters did not agree on")]
    ForgedEpoch,
}
