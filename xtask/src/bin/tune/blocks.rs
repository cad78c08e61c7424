//! The part of Blocks that a search needs.

#[path = "../../../../crates/games/src/blocks/board.rs"]
mod board;
#[path = "../../../../crates/games/src/blocks/engine/mod.rs"]
mod engine;
#[path = "../../../../crates/games/src/blocks/league.rs"]
mod league;
#[path = "../../../../crates/games/src/blocks/movegen/mod.rs"]
mod movegen;
#[path = "../../../../crates/games/src/blocks/piece.rs"]
mod piece;
#[path = "../../../../crates/games/src/blocks/rotation.rs"]
mod rotation;
#[path = "../../../../crates/games/src/blocks/scoring.rs"]
mod scoring;

#[path = "duel.rs"]
mod duel;
#[path = "tune.rs"]
pub mod tune;
