//! The built-in games. Each is one folder and one row of [`TABLE`].

#![warn(missing_docs)]

mod action_view;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trials;

pub mod blocks;

mod tanks;

mod treasure;

mod planes;

use tandem_core::catalogue::Catalogue;
pub use tandem_core::catalogue::{Choices, GameEntry};
pub use tandem_core::sim::SetupError;
use tandem_core::sim::{Setup, State};

/// The first is the default.
pub static TABLE: &[&GameEntry] =
    &[&blocks::ENTRY, &tanks::ENTRY, &treasure::ENTRY, &planes::ENTRY];

/// The games of [`TABLE`].
pub static BUILTIN: Catalogue = Catalogue::new(TABLE);

/// A decided action game goes on this long, so that its last explosion is seen.
const CLOSING_FRAMES: u16 = 90;

/// A built-in game by its id, in any letter case.
pub fn find(game: &str) -> Result<&'static GameEntry, SetupError> {
    BUILTIN.find(game)
}

/// The state before the first frame of a built-in game.
pub fn start(setup: &Setup) -> Result<State, SetupError> {
    BUILTIN.start(setup)
}
