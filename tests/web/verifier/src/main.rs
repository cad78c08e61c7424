//! Verifies each replay that it is given and prints its last hash, or answers `tandem replay diff`.

use tandem_core::replay::{Checker, Replay, Trace};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn load(file: &str) -> Fallible<Replay> {
    Ok(tandem_games::BUILTIN.read_replay(&std::fs::read(file)?)?)
}

fn main() -> Fallible<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    if let ["--json", "replay", "trace", "--", file] =
        Vec::from_iter(words.iter().map(String::as_str))[..]
    {
        println!("{}", serde_json::json!(Trace::of(&load(file)?)));
        return Ok(());
    }
    for file in words {
        let replay = load(&file)?;
        let mut checker = Checker::new(&replay);
        checker.run(&replay, u32::MAX)?;
        println!("{}", checker.state().checksum());
    }
    Ok(())
}
