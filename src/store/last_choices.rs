//! What Play last started in each mode.

use std::io;

use serde::{Deserialize, Serialize};

use super::{DataDir, json};
use crate::catalogue::Catalogue;
use crate::sim::Options;

/// Several builds may share a data folder, each with games of its own.
const MAX_KEPT: usize = 40;

/// Against what, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Opposition {
    /// With none, as many as the mode needs.
    pub(crate) bots: Option<u8>,
    pub(crate) bot_level: u8,
    pub(crate) first_to: u8,
    pub(crate) win_by_two: bool,
}

impl Default for Opposition {
    fn default() -> Self {
        Self { bots: None, bot_level: 2, first_to: 0, win_by_two: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) options: Options,
    #[serde(default)]
    pub(crate) opposition: Opposition,
}

/// The latest first, and only those that this build can play.
pub(crate) fn list(data_dir: &DataDir, catalogue: &Catalogue) -> Vec<Choice> {
    let mut all: Vec<Choice> = json::read(&data_dir.last_choices()).unwrap_or_default();
    all.truncate(MAX_KEPT);
    all.retain(|Choice { options, .. }| {
        catalogue.find(&options.game).and_then(|game| game.check_options(options)).is_ok()
    });
    all
}

pub(crate) fn remember(data_dir: &DataDir, choice: Choice) -> io::Result<()> {
    json::update(&data_dir.last_choices(), |all: &mut Vec<Choice>| {
        let Options { game, mode, .. } = &choice.options;
        all.retain(|it| (&it.options.game, &it.options.mode) != (game, mode));
        all.insert(0, choice);
        all.truncate(MAX_KEPT);
    })
}
