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
mod tournaments;
mod town;

use tandem_core::room::{Person, RoomSettings};
use tandem_games::BUILTIN;

fn settings(game: &str, frame_limit: Option<u32>) -> RoomSettings {
    BUILTIN.settings(game, frame_limit)
}

fn person(peer: usize) -> Person {
    BUILTIN.person(peer)
}
