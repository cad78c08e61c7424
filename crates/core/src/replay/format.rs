//! The layout of a `.tandem` file and the things that it stores.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::sim::{
    ChatText, Checksum, Line, Name, Outcome, PersonKey, SeatSet, Setup, State, Verdict,
};

/// Ends in CR LF so that a copy whose line ends were converted can be recognised.
pub(super) const MAGIC: &[u8; 8] = b"TANDEM\r\n";
pub(super) const VERSION: u16 = 2;
/// For 99 seats with the longest names, their keys and their options, and an own map.
#[doc(hidden)]
pub const MAX_HEADER_BYTES: usize = 64 * 1024;
/// Above a second of 99 seats changing every button and axis in every frame.
pub(super) const MAX_RECORD_BYTES: u32 = 256 * 1024;
/// Above a day of eight seats changing their buttons in every frame.
pub const MAX_FILE_BYTES: usize = 256 << 20;

pub(super) mod tag {
    pub(in crate::replay) const INPUTS: u8 = 1;
    pub(in crate::replay) const DIGEST: u8 = 2;
    pub(in crate::replay) const CHAT: u8 = 3;
    pub(in crate::replay) const DEPARTURE: u8 = 4;
    pub(in crate::replay) const RESULT: u8 = 5;
    /// Always the same four bytes, which tell a damaged length from a file that was cut off.
    pub(in crate::replay) const END: u8 = 6;
    pub(in crate::replay) const EPOCH: u8 = 7;
    pub(in crate::replay) const CHECKSUM: u8 = 8;
    pub(in crate::replay) const HANDOVER: u8 = 9;
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    #[doc(hidden)]
    pub setup: Setup,
    /// Seconds since 1970, UTC.
    pub started_at: i64,
    /// The version of Tandem that started the match.
    pub tandem: Line<32>,
    #[doc(hidden)]
    pub taken_over: Option<TakeOver>,
    /// A room played on from this frame of another replay.
    #[serde(default)]
    pub resumed_at: Option<u32>,
    /// Each seat's person in an online match, unless this is an onlooker's copy. Empty offline.
    #[serde(default)]
    pub keys: Vec<Option<PersonKey>>,
    #[doc(hidden)]
    #[serde(default)]
    pub round: Option<Round>,
}

/// A match's place in a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The same in all its rounds.
    pub series: u64,
    /// From 1.
    pub number: u32,
}

/// Who plays each seat from `frame` on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EpochRecord {
    pub(crate) number: u32,
    pub(crate) frame: u32,
    #[doc(hidden)]
    pub seats: Vec<PlayedBy>,
}

/// A seat changes hands while play goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    /// The first that the new player has.
    pub frame: u32,
    #[doc(hidden)]
    pub seat: u8,
    #[doc(hidden)]
    pub to: PlayedBy,
    /// Of somebody who has dropped in. Each peer notes that when it hears, so it decides nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayedBy {
    #[doc(hidden)]
    Person,
    #[doc(hidden)]
    Bot,
    #[doc(hidden)]
    StandIn,
    #[doc(hidden)]
    Nobody,
}

impl EpochRecord {
    pub(crate) fn seats_played_by(&self, who: PlayedBy) -> SeatSet {
        (0..).zip(&self.seats).filter(|(_, by)| **by == who).map(|(seat, _)| seat).collect()
    }
}

/// The inputs before `frame` come from another replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakeOver {
    #[doc(hidden)]
    pub frame: u32,
    #[doc(hidden)]
    pub seat: u8,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    #[doc(hidden)]
    pub frame: u32,
    #[doc(hidden)]
    pub name: Name,
    #[doc(hidden)]
    pub text: ChatText,
    #[doc(hidden)]
    pub team_only: bool,
}

/// Says why a seat left. The leaving itself is in the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Departure {
    #[doc(hidden)]
    pub frame: u32,
    #[doc(hidden)]
    pub seat: u8,
    #[doc(hidden)]
    pub reason: DepartureReason,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DepartureReason {
    /// Ended the game but stayed in the room.
    Resigned,
    #[doc(hidden)]
    #[serde(other)]
    Left,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    #[doc(hidden)]
    pub frames: u32,
    /// As the recording build computed it. It follows that build's layout of the state.
    pub hash: Checksum,
    #[doc(hidden)]
    pub outcome: Outcome,
    #[doc(hidden)]
    pub winners: SeatSet,
    #[doc(hidden)]
    pub scores: Vec<u64>,
}

impl Header {
    /// For onlookers, who should not know a player from one room to the next.
    pub(crate) fn without_keys(&self) -> Self {
        Self { keys: vec![None; self.keys.len()], ..self.clone() }
    }

    #[doc(hidden)]
    pub fn new(setup: Setup, started_at: i64) -> Self {
        let tandem = Line::new(env!("CARGO_PKG_VERSION"));
        Self {
            setup,
            started_at,
            tandem,
            taken_over: None,
            resumed_at: None,
            keys: Vec::new(),
            round: None,
        }
    }
}

impl MatchResult {
    #[doc(hidden)]
    pub fn new(state: &State, verdict: Verdict) -> Self {
        Self {
            frames: state.frame(),
            hash: state.checksum(),
            outcome: verdict.outcome,
            winners: verdict.winners,
            scores: state.scores(),
        }
    }
}

impl Chat {
    /// The whole record, which may stand between any two others.
    pub fn to_record(&self) -> Vec<u8> {
        json_record(tag::CHAT, self)
    }
}

pub(super) fn json_record(tag: u8, value: &impl Serialize) -> Vec<u8> {
    record(tag, &serde_json::to_vec(value).expect("records are plain data"))
}

pub(super) fn record(tag: u8, payload: &[u8]) -> Vec<u8> {
    let mut bytes = vec![tag];
    push_number(&mut bytes, payload.len() as u32);
    bytes.extend(payload);
    bytes.extend(check_bytes(&bytes));
    bytes
}

pub(super) fn check_bytes(record: &[u8]) -> [u8; 2] {
    (XxHash3_64::oneshot(record) as u16).to_le_bytes()
}

/// LEB128, which is how postcard writes a `u32`.
pub(super) fn push_number(bytes: &mut Vec<u8>, number: u32) {
    *bytes = postcard::to_extend(&number, std::mem::take(bytes)).expect("a vector has room");
}

pub(super) fn take_number(bytes: &[u8]) -> postcard::Result<(u32, &[u8])> {
    postcard::take_from_bytes(bytes)
}
