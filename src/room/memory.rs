//! What a member brings to a room, and what it must still know after a restart.

use serde::Deserialize;

use super::message::{PROTOCOL, encode};
use super::pledge::Pledge;
use crate::replay::Replay;

/// All that a room cannot get for itself, having no disk and no source of chance.
#[derive(Default)]
pub(crate) struct Papers {
    /// The data folder's signing key.
    pub(crate) secret: [u8; 32],
    /// Random, and new for each room.
    pub(crate) entropy: u128,
    /// The last `Output::Save` in this room, if we have been in it, and the replay of that time.
    pub(crate) memory: Vec<u8>,
    pub(crate) replay: Option<Replay>,
    /// Whether this build can open a listener.
    pub(crate) can_listen: bool,
}

#[derive(Deserialize)]
pub(super) struct Memory {
    protocol: u32,
    pub(super) slot: u32,
    pub(super) pledge: Option<Pledge>,
}

impl Memory {
    pub(super) fn write(slot: u32, pledge: Option<&Pledge>) -> Vec<u8> {
        encode(&(PROTOCOL, slot, pledge))
    }

    /// Another protocol's is of a room that we could not enter anyway.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let memory: Self = postcard::from_bytes(bytes).ok()?;
        (memory.protocol == PROTOCOL && memory.pledge.as_ref().is_none_or(Pledge::is_sound))
            .then_some(memory)
    }
}
