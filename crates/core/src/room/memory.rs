//! What a member brings to a room, and what it must still know after a restart.

use serde::Deserialize;

use super::ballot::Ballots;
use super::circle::Circle;
use super::matches::{MatchEnd, Matches};
use super::message::{PROTOCOL, encode};
use super::pledge::Pledge;
use super::{Approach, Roster};
use crate::catalogue::Catalogue;
use crate::netplay::Privacy;
use crate::replay::Replay;

/// All that a room cannot get for itself, having no disk and no source of chance.
#[derive(Default)]
pub struct Startup {
    /// The data folder's signing key.
    pub secret: [u8; 32],
    /// Random, and new for each room.
    pub entropy: u128,
    /// The last `Output::Save` in this room, if we have been in it, and the replay of that time.
    pub memory: Vec<u8>,
    pub replay: Option<Replay>,
    /// Whether this build can open a listener.
    pub can_listen: bool,
    pub privacy: Privacy,
    pub approach: Approach,
}

#[derive(Default, Deserialize)]
pub(super) struct Memory {
    protocol: u32,
    pub(super) slot: u32,
    pub(super) circle: Circle,
    pub(super) pledge: Option<Pledge>,
    pub(super) result: Option<MatchEnd>,
    pub(super) ballots: Ballots,
    pub(super) roster: Option<Roster>,
}

impl Memory {
    pub(super) fn new(slot: u32) -> Self {
        Self { slot, ..Self::default() }
    }

    pub(super) fn write(
        (slot, circle): (u32, &Circle),
        matches: &Matches,
        ballots: &Ballots,
        roster: Option<&Roster>,
    ) -> Vec<u8> {
        encode(&(PROTOCOL, slot, circle, matches.pledge(), matches.result, ballots, roster))
    }

    /// Another protocol's is of a room that we could not enter anyway.
    pub(super) fn read(bytes: &[u8], catalogue: &Catalogue) -> Option<Self> {
        let mut memory: Self = postcard::from_bytes(bytes).ok()?;
        memory.roster.take_if(|roster| !roster.is_valid(catalogue));
        (memory.protocol == PROTOCOL && memory.pledge.as_ref().is_none_or(Pledge::is_sound))
            .then_some(memory)
    }
}
