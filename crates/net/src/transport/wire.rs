//! What a client and a room server say to each other: matchbox's signalling protocol, and what
//! `tandem serve` adds to it for a client that names a `role` in its URL.

use std::time::Duration;

use ed25519_dalek::{Signer, SigningKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::IceServers;
use super::listing::{Code, Voucher};

/// The largest message that a client takes.
pub(crate) const MAX_MESSAGE_BYTES: usize = 256 * 1024;
/// How long a guest waits for a host whose page stands still.
pub(crate) const SLEEP_LIMIT: Duration = Duration::from_secs(180);

/// Whether a Tandem client opens a room, or enters one that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Entrance {
    #[display("host")]
    Host,
    #[display("returning")]
    Returning,
    /// Only asks which server this is, and enters no room.
    #[display("scout")]
    Scout,
}

/// One run of a server. Several may share an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Instance {
    /// Drawn when it starts.
    pub(crate) id: u64,
    /// It is behind a proxy, which may have other servers too.
    pub(crate) may_be_pooled: bool,
    /// For this long, rooms that moved away while it was down may still be on their way back.
    pub(crate) settles_in_ms: u64,
}

impl Instance {
    /// nginx shuns a failed server for 10 s, and a host looks for its return every 10 s.
    #[cfg(feature = "server")]
    pub(crate) fn new(id: u64, may_be_pooled: bool, age: Duration) -> Self {
        const SETTLING_MS: u64 = 30_000;
        let left = SETTLING_MS.saturating_sub(age.as_millis() as u64);
        Self { id, may_be_pooled, settles_in_ms: if may_be_pooled { left } else { 0 } }
    }
}

/// A client's text messages beyond matchbox's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Claim {
    Proof(Proof),
    Hosts(Hosting),
    /// Asks for leave to list the room. Only then does a server learn its code.
    Vouch(Code),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Hosting {
    #[default]
    No,
    Yes,
    OnPhone,
}

/// That a client holds the throw-away key from which its id comes. So the id survives a new
/// connection, the server need remember nothing, and no URL holds a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Proof {
    #[serde(with = "hex")]
    key: [u8; 32],
    #[serde(with = "hex")]
    signature: [u8; 64],
}

pub(crate) fn id_of(key: &[u8; 32]) -> Uuid {
    uuid::Builder::from_random_bytes(Sha256::digest(key).as_chunks().0[0]).into_uuid()
}

impl Proof {
    pub(crate) fn new(signer: &SigningKey, challenge: Uuid) -> Self {
        let signature = signer.sign(challenge.as_bytes()).to_bytes();
        Self { key: signer.verifying_key().to_bytes(), signature }
    }

    #[cfg(feature = "server")]
    pub(crate) fn shows(&self, id: Uuid, challenge: Uuid) -> bool {
        let key = ed25519_dalek::VerifyingKey::from_bytes(&self.key);
        let signed =
            key.and_then(|it| it.verify_strict(challenge.as_bytes(), &(&self.signature).into()));
        id_of(&self.key) == id && signed.is_ok()
    }
}

/// A server's text messages beyond matchbox's. Some come before `IdAssigned`, so by then a client
/// knows which kind of server it has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Extension {
    /// The first message, from any server but a player's own.
    Instance(Instance),
    /// For a client whose URL names an `id`. Its first message must be the `Proof`.
    Challenge(Uuid),
    /// Whoever hosts the room, or did until minutes ago, is on a phone.
    HostMaySleep,
    /// The room's host has had it listed.
    Listed,
    /// The answer to `Vouch`, if the client hosts the room.
    Voucher(Voucher),
    /// Comes again whenever the TURN login is renewed.
    Welcome { host: Uuid, ice: IceServers, keep_alive_ms: u64 },
    /// The last message of a connection.
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[display("nobody is hosting that room; check the code")]
    NoSuchRoom,
    #[display("that code is in use; choose another")]
    CodeTaken,
    #[display("the room is full; try again when somebody has left")]
    RoomFull,
    #[display("it has all the rooms it allows; try again later")]
    TooManyRooms,
    #[display("it has all the connections that its limit on open files allows; try again later")]
    ServerFull,
    #[display("too many connections come from your address; close some")]
    TooManyConnections,
    #[display("a message was over its size limit; ask its operator to raise that")]
    TooBig,
    #[display("messages came faster than it allows; ask its operator to raise that")]
    TooFast,
    #[display("messages were not read as fast as they came; check your connection")]
    TooSlow,
    #[display("the connection was idle for too long; connect again")]
    Idle,
    #[display("it was shown a wrong key or code; both ends need the same version of Tandem")]
    Unproved,
}

/// A binary message is relayed. It starts with the receiver's id, which the server swaps for the sender's.
pub(crate) fn address_packet(peer: Uuid, payload: &[u8]) -> Vec<u8> {
    [peer.as_bytes(), payload].concat()
}

pub(crate) fn split_packet(packet: &[u8]) -> Option<(Uuid, &[u8])> {
    packet.split_first_chunk().map(|(peer, payload)| (Uuid::from_bytes(*peer), payload))
}
