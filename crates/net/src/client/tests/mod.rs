//! Whole clients: offline, and on a simulated internet under the real transport.

mod absences;
mod broadcasts;
mod chaos;
mod evenings;
mod nights;
mod offline;
mod owners;
mod pauses;
mod pools;
mod privacy;
mod slowness;
mod tournaments;
mod town;

use std::sync::LazyLock;

use tandem_core::catalogue::Catalogue;
use tandem_core::room::{Person, RoomSettings};

/// The built-in games, and one of floats and axes.
static GAMES: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::new([tandem_games::TABLE, &[&tandem_core::toys::DRIFT]].concat().leak())
});

fn settings(game: &str, frame_limit: Option<u32>) -> RoomSettings {
    GAMES.settings(game, frame_limit)
}

fn person(peer: usize) -> Person {
    GAMES.person(peer)
}
