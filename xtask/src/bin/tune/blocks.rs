//! The part of Blocks that a search needs.

#[path = "../../../../src/games/blocks/board.rs"]
mod board;
#[path = "../../../../src/games/blocks/engine/mod.rs"]
mod engine;
#[path = "../../../../src/games/blocks/league.rs"]
mod league;
#[path = "../../../../src/games/blocks/movegen/mod.rs"]
mod movegen;
#[path = "../../../../src/games/blocks/piece.rs"]
mod piece;
#[path = "../../../../src/games/blocks/rotation.rs"]
mod rotation;
#[path = "../../../../src/games/blocks/scoring.rs"]
mod scoring;

#[path = "duel.rs"]
mod duel;
#[path = "tune.rs"]
pub mod tune;
