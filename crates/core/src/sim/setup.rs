//! Everything that a match starts from.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::{Line, Name};

/// The values of options that a game declares, by their stored keys.
pub type Values = BTreeMap<String, u16>;

/// All that a match starts from. With the log of inputs, it is the whole match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// What the host chose.
    pub options: Options,
    /// The edition of the game's rules.
    pub revision: u32,
    /// The match's only source of chance.
    pub seed: u64,
    /// By their numbers.
    pub seats: Vec<Seat>,
    /// As [`window_frames`](Self::window_frames) gives it.
    #[serde(default = "usual_window")]
    pub window_frames: u8,
}

fn usual_window() -> u8 {
    Setup::USUAL_WINDOW_FRAMES
}

/// What the host chooses. A game reads it through the modes and options that it declared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    #[doc(hidden)]
    pub game: String,
    #[doc(hidden)]
    pub mode: String,
    #[doc(hidden)]
    pub rules: String,
    /// Empty in a game with no maps, and with an own map.
    pub map: String,
    /// As [`level`](Self::level) gives it.
    pub level: u8,
    #[doc(hidden)]
    pub frame_limit: Option<u32>,
    /// Only those that differ from their defaults, so that one match has one spelling.
    #[serde(default)]
    pub values: Values,
    #[doc(hidden)]
    #[serde(default)]
    pub own_map: Option<OwnMap>,
}

/// A map that a player wrote. It travels whole, so nobody else needs the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnMap {
    #[doc(hidden)]
    pub name: Line<24>,
    /// Joined by line feeds, with no comments and no blank lines.
    pub rows: String,
}

/// One player in a match: a person or a bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// As [`name`](Self::name) gives it.
    pub name: Name,
    /// The bot's level, if one plays here. For display only: its moves are in the log.
    pub bot: Option<u8>,
    /// The game's options for a seat, under the name that the first replays gave them.
    #[serde(rename = "handling")]
    pub values: Values,
    /// As [`team`](Self::team) gives it.
    #[serde(default)]
    pub team: Option<u8>,
}

/// Why a match cannot be played as it was asked for. Its text gives the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

impl Setup {
    /// The rollback window offline, and up to 350 ms of round trip.
    pub const USUAL_WINDOW_FRAMES: u8 = 19;
    /// No match has a wider one.
    pub const WIDEST_WINDOW_FRAMES: u8 = 40;

    #[doc(hidden)]
    pub fn new(options: Options, revision: u32, seed: u64, seats: Vec<Seat>) -> Self {
        Self { options, revision, seed, seats, window_frames: Self::USUAL_WINDOW_FRAMES }
    }

    /// As it is to be shown, with the names of those who have dropped in.
    pub(crate) fn with_newcomers<'a>(&self, all: impl Iterator<Item = (u8, &'a Name)>) -> Self {
        let mut setup = self.clone();
        for (seat, name) in all {
            let seat = &mut setup.seats[usize::from(seat)];
            (seat.name, seat.bot) = (name.clone(), None);
        }
        setup
    }

    /// No peer plays or draws more than this many frames past another's inputs. So what takes longer
    /// than that to reach a rival is never rolled back there.
    pub fn window_frames(&self) -> u32 {
        self.window_frames.into()
    }

    /// What the host chose.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Which edition of the game's rules to play by, from 1.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The match's only source of chance. See [`Rng`](super::Rng).
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A seat's number is its place here.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Whether the seats are in teams.
    pub fn has_teams(&self) -> bool {
        self.seats.iter().any(|seat| seat.team.is_some())
    }

    /// The seat's team or, without teams, the seat itself.
    pub fn side(&self, seat: u8) -> u8 {
        self.seats.get(usize::from(seat)).and_then(|seat| seat.team).unwrap_or(seat)
    }
}

impl Options {
    /// The id of the chosen map. It is empty if the game has none, or a player brought their own.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// The rows of a player's own map, which have passed the game's check.
    pub fn own_map(&self) -> Option<&str> {
        self.own_map.as_ref().map(|map| map.rows.as_str())
    }

    /// The starting level, within the range of the chosen rules.
    pub fn level(&self) -> u8 {
        self.level
    }

    /// The map's id, or what tells an own map from any other.
    pub fn map_label(&self) -> String {
        self.own_map.as_ref().map_or_else(|| self.map.clone(), OwnMap::label)
    }
}

impl OwnMap {
    fn label(&self) -> String {
        format!("{} #{:06x}", self.name, XxHash3_64::oneshot(self.rows.as_bytes()) >> 40)
    }
}

impl Seat {
    #[doc(hidden)]
    pub const BOT_LEVELS: RangeInclusive<u8> = 1..=6;
    /// Every game has bots up to this level.
    pub const TOP_COMMON_BOT_LEVEL: u8 = 5;
    #[doc(hidden)]
    pub const DEFAULT_BOT_LEVEL: u8 = 3;

    /// One line of at most 32 characters.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// From 0, in a match with teams.
    pub fn team(&self) -> Option<u8> {
        self.team
    }

    /// The name of a bot at `seat`, counted from 0.
    pub fn bot_name(seat: usize) -> Name {
        Name::new(&format!("bot {}", seat + 1))
    }
}
