//! The whole program, with a list of games.

use std::process::ExitCode;

use crate::catalogue::{Catalogue, GameEntry};
use crate::games;
use crate::replay::{Replay, ReplayError};

/// Tandem with a choice of games: its window, its commands and its browser build.
///
/// Two arcades can meet in a room, and play whichever games they share.
#[derive(Clone, Copy)]
pub struct Arcade(&'static Catalogue);

impl Arcade {
    /// The four games that `tandem` has.
    pub fn builtin() -> Self {
        Self(&games::BUILTIN)
    }

    /// One game alone.
    ///
    /// # Panics
    ///
    /// As [`with`](Self::with) does.
    pub fn of(game: GameEntry) -> Self {
        static NONE: Catalogue = Catalogue::new(&[]);
        Self(&NONE).with(game)
    }

    /// Adds a game, for the rest of the program's run.
    ///
    /// # Panics
    ///
    /// If its id is taken, or is not one that [`GameEntry::new`] allows.
    #[must_use]
    pub fn with(self, game: GameEntry) -> Self {
        assert!(game.has_sound_id(), "{:?} is not 1 to 32 of a-z, 0-9, - and _", game.id);
        assert!(self.0.find(game.id).is_err(), "there is a game called {} already", game.id);
        let games = [self.0.games, &[Box::leak(Box::new(game))]].concat();
        Self(Box::leak(Box::new(Catalogue::new(games.leak()))))
    }

    /// Reads a replay of any of its games.
    pub fn read_replay(self, bytes: &[u8]) -> Result<Replay, ReplayError> {
        self.0.read_replay(bytes)
    }

    /// Does what the command line says. In a browser it returns at once, and the page takes over.
    pub fn run(self) -> ExitCode {
        #[cfg(not(target_family = "wasm"))]
        return crate::cli::run(self.0);
        #[cfg(target_family = "wasm")]
        {
            #[cfg(feature = "gui")]
            crate::ui::offer_to_page(self.0);
            ExitCode::SUCCESS
        }
    }
}
