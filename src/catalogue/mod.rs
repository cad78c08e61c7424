//! How a game describes itself. The menus, rooms, records, key bindings and commands all work from
//! its [`GameEntry`], and never ask which game they have.

pub(crate) mod coach;
mod entry;
mod fingerprint;
mod option;
mod own_map;
mod parts;
mod protocol;
mod setup;
#[cfg(feature = "gui")]
pub(crate) mod view;

use std::sync::OnceLock;

pub use entry::GameEntry;
pub(crate) use fingerprint::Fingerprint;
pub use option::GameOption;
pub(crate) use option::{OptionKind, SeatOptions, has_thousands_separator};
pub use own_map::MapError;
pub(crate) use own_map::{MAX_MAP_FILE_BYTES, MapFileError};
pub(crate) use parts::Ranking;
pub use parts::{ButtonEntry, Mode, RuleSet};
pub(crate) use protocol::{Interpreter, Protocol, Thinker};
pub use setup::Choices;
pub(crate) use setup::{is_typed, span};
#[cfg(feature = "gui")]
pub use view::{Scene, View, Viewer};

use crate::replay::{Replay, ReplayError};
use crate::sim::{Setup, SetupError, State};

/// The games of one build. It is made once, and handed down to whatever needs a game by its id.
pub(crate) struct Catalogue {
    /// Never empty. The first is the default.
    pub(crate) games: &'static [&'static GameEntry],
    fingerprints: OnceLock<Vec<Fingerprint>>,
}

impl Catalogue {
    pub(crate) const fn new(games: &'static [&'static GameEntry]) -> Self {
        Self { games, fingerprints: OnceLock::new() }
    }

    /// Takes the id in any letter case.
    pub(crate) fn find(&self, game: &str) -> Result<&'static GameEntry, SetupError> {
        setup::pick("Tandem", "game", self.games, |entry| entry.id, game).copied()
    }

    pub(crate) fn start(&self, setup: &Setup) -> Result<State, SetupError> {
        self.find(&setup.options.game)?.start(setup)
    }

    pub(crate) fn read_replay(&self, bytes: &[u8]) -> Result<Replay, ReplayError> {
        Replay::read(bytes, |setup| {
            let game = self.find(&setup.options.game)?;
            game.fill_in_teams(setup);
            game.start(setup)
        })
    }

    /// One for each game and rules revision.
    pub(crate) fn fingerprints(&self) -> &[Fingerprint] {
        self.fingerprints
            .get_or_init(|| self.games.iter().flat_map(|it| it.fingerprints()).collect())
    }
}
