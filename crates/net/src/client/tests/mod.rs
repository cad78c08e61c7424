//! Whole clients: offline, and on a simulated internet under the real transport.

mod absences;
mod broadcasts;
mod chaos;
mod crowds;
mod dropping_in;
mod evenings;
mod nights;
mod offline;
mod outvoted;
mod owners;
mod pauses;
mod pools;
mod privacy;
mod slowness;
mod tournaments;
mod town;

use std::sync::LazyLock;

use tandem_core::catalogue::{Catalogue, Choices};
use tandem_core::replay::{Checker, Replay};
use tandem_core::room::{Person, RoomSettings};
use tandem_core::toys;

use super::Summary;
use crate::store::replays;

/// The built-in games, one of floats and axes, and a cheap one for crowds.
static GAMES: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::new([tandem_games::TABLE, &[&toys::DRIFT, &toys::THRONG]].concat().leak())
});

fn settings(game: &str, frame_limit: Option<u32>) -> RoomSettings {
    GAMES.settings(game, frame_limit)
}

fn in_mode(game: &str, mode: &str, frame_limit: Option<u32>) -> RoomSettings {
    let choices = Choices { mode: Some(mode.to_owned()), frame_limit, ..Choices::default() };
    RoomSettings::new(GAMES.find(game).unwrap().options(&choices, 2).unwrap())
}

fn person(peer: usize) -> Person {
    GAMES.person(peer)
}

/// The replay of a match that has ended, which must be whole and verify to its hash.
#[track_caller]
fn verified(summary: &Summary) -> Replay {
    let replay = replays::load(summary.replay.as_ref().unwrap(), &GAMES).unwrap();
    let mut checker = Checker::new(&replay);
    assert_eq!(
        (checker.run(&replay, u32::MAX), checker.state().checksum()),
        (Ok(true), summary.result.hash)
    );
    assert_eq!(replay.result.as_ref(), Some(&summary.result));
    replay
}
