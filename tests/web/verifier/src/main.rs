//! Simulates each replay that it is given against its digests, and prints the last state's hash.

#![allow(dead_code, unused_imports, unexpected_cfgs, reason = "the rest of Tandem is left out")]

#[path = "../../../../src/catalogue/mod.rs"]
mod catalogue;
#[path = "../../../../src/diagram/mod.rs"]
mod diagram;
#[path = "../../../../src/games/mod.rs"]
mod games;
#[path = "../../../../src/replay/mod.rs"]
mod replay;
#[path = "../../../../src/sim/mod.rs"]
mod sim;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for file in std::env::args().skip(1) {
        let replay = games::BUILTIN.read_replay(&std::fs::read(file)?)?;
        let mut checker = replay::Checker::new(&replay);
        checker.run(&replay, u32::MAX)?;
        println!("{}", checker.state().checksum());
    }
    Ok(())
}
