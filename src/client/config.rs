//! What a client is given to start with.

use std::path::PathBuf;
use std::sync::Arc;

use super::OutsideBot;
use crate::catalogue::Catalogue;
use crate::netplay::Privacy;
use crate::replay::Replay;
use crate::room::{Approach, Format, Person, RoomSettings};
use crate::store::DataDir;
use crate::transport::{Web, system_web};

/// This peer's own choices.
#[derive(Clone)]
pub(crate) struct Config {
    pub(crate) catalogue: &'static Catalogue,
    pub(crate) data_dir: DataDir,
    pub(crate) person: Person,
    pub(crate) privacy: Privacy,
    pub(crate) approach: Approach,
    /// Where the first match's replay goes, instead of the replay folder.
    pub(crate) record: Option<PathBuf>,
    /// The seed of every match that this peer starts, instead of a new one each time.
    pub(crate) seed: Option<u64>,
    /// The level of the bot that plays this peer's seat, when no person does.
    pub(crate) autopilot: Option<u8>,
    /// It plays this peer's seat if there is an autopilot, and otherwise the first bot's.
    pub(crate) outside_bot: Option<OutsideBot>,
    pub(crate) inject_desync: Option<u32>,
    /// Whether results go into the profile.
    pub(crate) keeps_records: bool,
    /// The most that the replay folder may hold, or 0 for no limit.
    pub(crate) replay_megabytes: u16,
    /// What a room draws its challenges from. Only a simulation chooses it.
    pub(crate) entropy: Option<u128>,
    pub(crate) web: Arc<dyn Web>,
}

/// The room that a host opens.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) settings: RoomSettings,
    pub(crate) format: Format,
    /// The level of each bot to seat.
    pub(crate) bots: Vec<u8>,
}

impl Config {
    pub(crate) fn new(catalogue: &'static Catalogue, data_dir: DataDir, person: Person) -> Self {
        Self {
            catalogue,
            data_dir,
            person,
            privacy: Privacy::default(),
            approach: Approach::default(),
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
    pub(crate) fn new(settings: RoomSettings) -> Self {
        Self { settings, format: Format::Fixed, bots: Vec::new() }
    }

    /// A room with the rules of a replay.
    pub(crate) fn like(replay: &Replay) -> Self {
        Self::new(RoomSettings::new(replay.setup().options.clone()))
    }
}
