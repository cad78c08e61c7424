//! What `docs/architecture.md` asks for and the compiler cannot check. It keeps the borders between
//! crates by itself; these are the standard library's doors, the order within a crate, and names.

use std::fs;
use std::path::{Path, PathBuf};

/// Within a crate, a module may use only those before it.
const LAYERS: [(&str, &[&str]); 2] = [
    (
        "crates/core/src",
        &["sim", "diagram", "replay", "netplay", "catalogue", "motion", "room", "conformance"],
    ),
    ("crates/net/src", &["transport", "store", "server", "client", "session"]),
];

const HASHING: &[&str] = &["HashMap", "HashSet", "DefaultHasher", "RandomState"];
const OUTSIDE_WORLD: &[&str] = &[
    "Instant",
    "SystemTime",
    "fs",
    "env::var",
    "process",
    "println",
    "eprintln",
    "std::net",
    "thread",
];

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    entries.flat_map(|entry| files(&entry.unwrap().path())).collect()
}

fn rust_files(folder: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let files = files(Path::new(folder))
        .into_iter()
        .filter(|it| it.extension().is_some_and(|it| it == "rs"));
    files.map(|file| (file.to_str().unwrap().replace('\\', "/"), fs::read_to_string(file).unwrap()))
}

/// Each file's path and its code, without tests and comments.
fn sources(folder: &str) -> Vec<(String, String)> {
    let code = |text: &str| {
        let before_tests = text.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
        before_tests
            .lines()
            .map(|line| line.split("//").next().unwrap().to_owned() + "\n")
            .collect()
    };
    let product = rust_files(folder).filter(|(path, _)| !path.contains("test"));
    let sources = Vec::from_iter(product.map(|(path, text)| (path, code(&text))));
    assert!(!sources.is_empty(), "{folder} has no code");
    sources
}

#[track_caller]
fn ban(folder: &str, applies: impl Fn(&str) -> bool, words: &[&str]) {
    let is_boundary = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
    for (path, code) in sources(folder).iter().filter(|(path, _)| applies(path)) {
        for (at, word) in words.iter().flat_map(|word| code.match_indices(word)) {
            let [before, after] =
                [code[..at].chars().next_back(), code[at + word.len()..].chars().next()];
            assert!(!(is_boundary(before) && is_boundary(after)), "{path} has {word}");
        }
    }
}

#[test]
fn a_module_uses_only_those_before_it() {
    for (folder, layers) in LAYERS {
        for (place, layer) in layers.iter().enumerate() {
            let later = Vec::from_iter(layers[place + 1..].iter().map(|it| format!("crate::{it}")));
            let later = Vec::from_iter(later.iter().map(String::as_str));
            ban(folder, |path| path.starts_with(&format!("{folder}/{layer}")), &later);
        }
    }
}

#[test]
fn the_core_and_the_games_are_handed_their_bytes_and_their_time() {
    for folder in ["crates/core/src", "crates/games/src"] {
        ban(folder, |_| true, &[HASHING, OUTSIDE_WORLD].concat());
    }
}

/// Their replays were recorded with integers alone.
#[test]
fn only_the_views_of_the_built_in_games_have_floats_and_draw() {
    ban("crates/games/src", |path| !path.contains("view"), &["f32", "f64", "tandem_kit"]);
}

/// The editor and the review are Blocks' own, so the arcade may use its fumen and its review.
#[test]
fn the_arcade_names_no_game() {
    for id in tandem::games::TABLE.iter().map(|game| game.id) {
        for (path, code) in sources("src").into_iter().filter(|(path, _)| path != "src/fuzzing.rs")
        {
            let code =
                code.replace("games::blocks::fumen", "").replace("games::blocks::review", "");
            let forms =
                [format!("\"{id}"), format!("{id}::"), format!("/{id}"), format!("games::{id}")];
            assert!(
                !forms.iter().any(|form| code.to_lowercase().contains(form)),
                "{path} names {id}"
            );
        }
    }
}

#[test]
fn the_examples_are_short() {
    for (example, most) in [("examples/trails", 400), ("examples/shooter", 300)] {
        let lines: usize = rust_files(example).map(|(_, text)| text.lines().count()).sum();
        assert!((1..most).contains(&lines), "{example} has {lines} lines");
    }
}
