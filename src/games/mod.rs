//! The built-in games. Each is one folder and one row of [`TABLE`].

// Positions, directions and collisions for the games below Blocks.
mod motion;
#[cfg(all(test, feature = "gui"))]
mod screenshot;
#[cfg(test)]
mod tests;

pub mod blocks;

mod tanks;

mod treasure;

mod planes;

use crate::catalogue::Catalogue;
pub use crate::catalogue::{Choices, GameEntry};
pub use crate::sim::SetupError;
use crate::sim::{Setup, State};

/// The first is the default.
pub static TABLE: &[&GameEntry] =
    &[&blocks::ENTRY, &tanks::ENTRY, &treasure::ENTRY, &planes::ENTRY];

pub(crate) static BUILTIN: Catalogue = Catalogue::new(TABLE);

/// A built-in game by its id, in any letter case.
pub fn find(game: &str) -> Result<&'static GameEntry, SetupError> {
    BUILTIN.find(game)
}

/// The state before the first frame of a built-in game.
pub fn start(setup: &Setup) -> Result<State, SetupError> {
    BUILTIN.start(setup)
}
