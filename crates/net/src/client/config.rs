//! What a client is given to start with.

use std::path::PathBuf;
use std::sync::Arc;

use tandem_core::catalogue::Catalogue;
use tandem_core::netplay::Privacy;
use tandem_core::replay::Replay;
use tandem_core::room::{Approach, Format, Person, RoomSettings};

use super::OutsideBot;
use crate::store::DataDir;
use crate::transport::{Web, system_web};

/// This peer's own choices.
#[derive(Clone)]
pub struct Config {
    pub catalogue: &'static Catalogue,
    pub data_dir: DataDir,
    pub person: Person,
    pub privacy: Privacy,
    pub approach: Approach,
    /// In frames, for the games that have one. With none, it follows this peer's links.
    pub input_delay: Option<u8>,
    /// Where the first match's replay goes, instead of the replay folder.
    pub record: Option<PathBuf>,
    /// The seed of every match that this peer starts, instead of a new one each time.
    pub seed: Option<u64>,
    /// The level of the bot that plays this peer's seat, when no person does.
    pub autopilot: Option<u8>,
    /// It plays this peer's seat if there is an autopilot, and otherwise the first bot's.
    pub outside_bot: Option<OutsideBot>,
    pub inject_desync: Option<u32>,
    /// Whether results go into the profile.
    pub keeps_records: bool,
    /// The most that the replay folder may hold, or 0 for no limit.
    pub replay_megabytes: u16,
    /// What a room draws its challenges from. Only a simulation chooses it.
    pub entropy: Option<u128>,
    pub web: Arc<dyn Web>,
}

/// The room that a host opens.
#[derive(Clone)]
pub struct Plan {
    pub settings: RoomSettings,
    pub format: Format,
    /// The level of each bot to seat.
    pub bots: Vec<u8>,
}

impl Config {
    pub fn new(catalogue: &'static Catalogue, data_dir: DataDir, person: Person) -> Self {
        Self {
            catalogue,
            data_dir,
            person,
            privacy: Privacy::default(),
            approach: Approach::default(),
            input_delay: None,
            record: None,
            seed: None,
            autopilot: None,
            outside_bot: None,
            inject_desync: None,
            keeps_records: true,
            replay_megabytes: 0,
            entropy: None,
            web: system_web(),
        }
    }

    pub(super) fn entropy(&self) -> u128 {
        self.entropy.unwrap_or_else(|| uuid::Uuid::new_v4().as_u128())
    }
}

impl Plan {
    pub fn new(settings: RoomSettings) -> Self {
        Self { settings, format: Format::Fixed, bots: Vec::new() }
    }

    /// A room with the rules of a replay.
    pub fn like(replay: &Replay) -> Self {
        Self::new(RoomSettings::new(replay.setup().options.clone()))
    }
}
