//! How a game describes itself. The menus, rooms, records, key bindings and commands all work from
//! its [`GameEntry`], and never ask which game they have.

#[allow(missing_docs, reason = "most names say all")]
pub mod coach;
mod entry;
mod fingerprint;
mod lesson;
mod looks;
mod option;
mod own_map;
mod parts;
#[allow(missing_docs, reason = "most names say all")]
mod protocol;
mod setup;

use std::sync::OnceLock;

pub use entry::GameEntry;

#[doc(hidden)]
pub use crate::sim::TABLE_SEATS;

pub use fingerprint::Fingerprint;
pub use lesson::{Attempt, Fixture, Lesson, Step};
pub use looks::{Looks, SoundLibrary, WordsFor};
pub use option::{GameOption, OptionKind, SeatOptions, has_thousands_separator};
pub use own_map::{MAX_MAP_FILE_BYTES, MapError, MapFileError};
pub use parts::{ButtonEntry, Mode, Ranking, RuleSet, Swipe};
pub use protocol::{Interpreter, Protocol, Thinker};
pub use setup::{Choices, is_typed, span};

use crate::replay::{Replay, ReplayError};
use crate::sim::{Setup, SetupError, State};

/// The games of one build. It is made once, and handed down to whatever needs a game by its id.
pub struct Catalogue {
    /// Never empty. The first is the default.
    pub games: &'static [&'static GameEntry],
    fingerprints: OnceLock<Vec<Fingerprint>>,
}

impl Catalogue {
    /// There must be at least one, and no two with one id.
    pub const fn new(games: &'static [&'static GameEntry]) -> Self {
        Self { games, fingerprints: OnceLock::new() }
    }

    /// One game alone. Its entry is kept for the rest of the program's run.
    pub fn of(game: GameEntry) -> Self {
        Self::new(Vec::leak(vec![&*Box::leak(Box::new(game))]))
    }

    /// Takes the id in any letter case.
    pub fn find(&self, game: &str) -> Result<&'static GameEntry, SetupError> {
        setup::pick("Tandem", "game", self.games, |entry| entry.id, game).copied()
    }

    /// The state before the first frame, if the setup fits one of the games.
    pub fn start(&self, setup: &Setup) -> Result<State, SetupError> {
        self.find(&setup.options.game)?.start(setup)
    }

    /// Reads a replay of any of its games.
    pub fn read_replay(&self, bytes: &[u8]) -> Result<Replay, ReplayError> {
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
