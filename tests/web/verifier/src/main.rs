//! Simulates each replay that it is given against its digests, and prints the last state's hash.

use tandem_core::replay::Checker;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for file in std::env::args().skip(1) {
        let replay = tandem_games::BUILTIN.read_replay(&std::fs::read(file)?)?;
        let mut checker = Checker::new(&replay);
        checker.run(&replay, u32::MAX)?;
        println!("{}", checker.state().checksum());
    }
    Ok(())
}
