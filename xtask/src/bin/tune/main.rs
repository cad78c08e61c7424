//! `cargo tune RULES ROUNDS [WIDTH [SEED]]` tunes level 6 by self-play, from the weights that it has.
//!
//! It compiles the engine's own files, which takes seconds where the whole game would take minutes.

#![allow(dead_code, unused_imports, reason = "the game's files hold more than the tuner needs")]

#[path = "../../../../crates/core/src/sim/rng.rs"]
mod rng;

mod blocks;

fn main() -> anyhow::Result<()> {
    blocks::tune::run(&Vec::from_iter(std::env::args().skip(1)))
}
