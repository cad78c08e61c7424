//! What a slot remembers of its room, and the bytes that hold it.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tandem_core::sim::Name;

use super::{Secret, SlotError};

/// The last byte is the version.
const HEADING: &[u8] = b"tandem ticket\x01";
const SEAL_BYTES: usize = 32;
/// A pledge of 8 MiB, as hundreds of epochs of 99 seats may take, and ample room for the rest.
pub(super) const MAX_BYTES: usize = (8 << 20) + (64 << 10);
pub(super) const DAY_MICROS: u64 = 24 * 60 * 60 * 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    /// The names that the room answers to: a code, or addresses.
    pub(crate) rooms: Vec<String>,
    /// What to join by.
    pub link: String,
    pub(crate) listeners: Vec<String>,
    pub name: Name,
    pub is_watching: bool,
    /// Left in good order, so it is not offered for Rejoin.
    pub has_left: bool,
    pub replay: Option<PathBuf>,
    /// What the room must still know after a restart, up to 8 MiB. The store does not look inside.
    pub pledge: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub(super) unix_micros: i64,
    pub(super) ticket: Ticket,
}

impl Ticket {
    pub(super) fn is_for(&self, room: Option<&str>) -> bool {
        room.is_some_and(|room| self.rooms.iter().any(|name| name == room))
    }

    /// A failed try at rejoining may have saved the ticket anew, so not every field need match.
    pub(super) fn is_same_visit(&self, other: &Self) -> bool {
        let shares_a_name = other.rooms.iter().any(|room| self.is_for(Some(room)));
        self.name == other.name && (shares_a_name || self.link == other.link)
    }
}

impl Saved {
    pub(super) fn now(mut ticket: Ticket) -> Self {
        // A path that is not Unicode cannot be encoded, and must not cost the pledge.
        ticket.replay.take_if(|path| path.to_str().is_none());
        Self { unix_micros: Timestamp::now().as_microsecond(), ticket }
    }

    /// Within a day either way, as the clock may have been set back.
    pub(super) fn is_recent(&self) -> bool {
        Timestamp::now().as_microsecond().abs_diff(self.unix_micros) <= DAY_MICROS
    }

    pub(super) fn is_rejoinable(&self) -> bool {
        !self.ticket.has_left && self.is_recent()
    }

    pub(super) fn dismissed(self) -> Self {
        Self { ticket: Ticket { has_left: true, ..self.ticket }, ..self }
    }

    pub(super) fn to_bytes(&self, secret: &Secret) -> Result<Vec<u8>, SlotError> {
        let body = postcard::to_stdvec(self).map_err(|_| SlotError::TooLarge)?;
        let bytes = [HEADING, &seal(&body, secret), &body].concat();
        if bytes.len() > MAX_BYTES { Err(SlotError::TooLarge) } else { Ok(bytes) }
    }

    /// None if it is damaged, of another version, or was saved under another key.
    pub(super) fn from_bytes(bytes: &[u8], secret: &Secret) -> Option<Self> {
        let (stored_seal, body) = bytes.strip_prefix(HEADING)?.split_first_chunk()?;
        (*stored_seal == seal(body, secret)).then(|| postcard::from_bytes(body).ok())?
    }
}

/// Covers the key too, since a pledge made under a lost key is somebody else's.
fn seal(body: &[u8], secret: &Secret) -> [u8; SEAL_BYTES] {
    Sha256::new().chain_update(HEADING).chain_update(secret).chain_update(body).finalize().into()
}
