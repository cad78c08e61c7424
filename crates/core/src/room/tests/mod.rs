//! Rooms of toy games on the in-memory network.

mod any_state;
mod builds;
mod crowds;
mod desyncs;
mod evening;
mod forgeries;
mod hostile;
mod pins;
mod spectators;
mod teams;

use super::testing::{scale, seconds, wires, world};
use super::{Person, RoomSettings};
use crate::replay::Replay;
use crate::sim::State;
use crate::toys::TOYS;

pub(super) fn settings(game: &str, frame_limit: Option<u32>) -> RoomSettings {
    TOYS.settings(game, frame_limit)
}

fn person(peer: usize) -> Person {
    TOYS.person(peer)
}

fn verified(bytes: &[u8]) -> (Replay, State) {
    TOYS.verified(bytes)
}
