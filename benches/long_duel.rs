//! Writes the replay of an unfinished duel of 31 minutes, which `benches/processes` plays on from.

mod lasting;

fn main() {
    // `cargo test --all-targets` runs this with no file.
    if let Some(file) = std::env::args().nth(1).filter(|file| file.ends_with(".tandem")) {
        std::fs::write(file, lasting::blocks(2, 31)).unwrap();
    }
}
