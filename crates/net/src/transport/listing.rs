//! A server's list of the rooms that have asked to be in it, as JSON. See `docs/hosting.md`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tandem_core::sim::{Line, Name};
use url::Url;

/// A listed room says so this often, and at once when something changes.
pub(crate) const ADVERTISE_EVERY: Duration = Duration::from_secs(2);
/// A host asks for a new voucher this often. Each is good for four times as long.
pub(crate) const VOUCH_EVERY: Duration = Duration::from_secs(5);
/// A quick match gives up after so many rooms that would not have it.
pub(crate) const MAX_AVOIDED: usize = 16;

pub(crate) type Code = Line<16>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub room: Code,
    pub host: Name,
    pub game: Line<32>,
    pub mode: Line<32>,
    pub rules: Line<32>,
    /// Some option differs from its default.
    pub custom: bool,
    /// Those who sit or wait to.
    pub people: u8,
    pub seats: u8,
    pub queue: bool,
    pub playing: bool,
    /// The host's round trip to the server. A reader adds its own.
    pub ping_ms: u16,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct List {
    pub(crate) rooms: Vec<Listed>,
}

/// A server's word that, at that time, the holder was connected to a room as its host.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voucher {
    pub(crate) unix_ms: u64,
    #[serde(with = "hex")]
    pub(crate) seal: [u8; 20],
}

/// A log must not let its reader list the room.
impl std::fmt::Debug for Voucher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Voucher").finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advert {
    pub(crate) voucher: Option<Voucher>,
    pub(crate) listed: Listed,
    pub(crate) is_withdrawn: bool,
    /// From a host who is alone, and would as soon sit in another room.
    pub(crate) seeks: Option<Seeking>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seeking {
    pub(crate) games: Vec<Line<32>>,
    pub(crate) avoids: Vec<Code>,
}

/// The answer to an advert.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Advice {
    /// A seat there is kept for the seeker, whose own room is off the list.
    pub(crate) join: Option<Code>,
}

/// One address for all of it, so that a pool of servers sends it to one of them.
pub(crate) fn list_url(server: &Url) -> Url {
    super::web::under(server, &["list", "rooms"])
}
