//! Holds the source to `docs/architecture.md`: which module may use which, and what the pure ones may not touch.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those before it.
const LAYERS: [&str; 15] = [
    "sim",
    "diagram",
    "replay",
    "netplay",
    "gfx",
    "catalogue",
    "room",
    "transport",
    "store",
    "server",
    "client",
    "ui",
    "cli",
    "conformance",
    "games",
];

const FLOATS: &[&str] = &["f32", "f64"];
const HASHING: &[&str] = &["HashMap", "HashSet", "DefaultHasher", "RandomState"];
const CLOCKS: &[&str] = &["Instant", "SystemTime", "jiff", "web_time"];
const FILES: &[&str] = &["fs", "File", "env::var", "process", "println", "eprintln"];
const SOCKETS: &[&str] = &["net", "tokio", "tokio_tungstenite", "mdns_sd"];
const CHANCE: &[&str] = &["getrandom", "thread"];

struct Source {
    /// From `src/`, with forward slashes.
    path: String,
    module: String,
    /// Without comments, strings and tests.
    code: String,
    /// Without comments and tests.
    with_strings: String,
}

impl Source {
    fn is_view(&self) -> bool {
        self.path.contains("/view") || self.path == "games/screenshot.rs"
    }

    fn mentions(&self, word: &str) -> bool {
        let is_boundary = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
        self.code.match_indices(word).any(|(at, _)| {
            is_boundary(self.code[..at].chars().next_back())
                && is_boundary(self.code[at + word.len()..].chars().next())
        })
    }

    fn uses(&self, module: &str) -> bool {
        self.mentions(&format!("crate::{module}"))
    }
}

#[allow(clippy::ptr_arg, reason = "it is a filter")]
fn is_rust(file: &PathBuf) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Drops each item at the top level that is only for tests.
fn without_test_items(text: &str) -> String {
    let mut parts = text.split("\n#[cfg(test)]\n");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| match part.split_once('\n') {
        Some((line, rest)) if line.ends_with(';') => rest,
        _ => part.split_once("\n}\n").map_or("", |(_, rest)| rest),
    });
    [first].into_iter().chain(rest).collect::<Vec<_>>().join("\n")
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let module = path
            .split_once('/')
            .filter(|_| !path.contains("tests") && !path.ends_with("fuzzing.rs"))?
            .0
            .to_owned();
        let text = fs::read_to_string(&file).unwrap();
        let text = without_test_items(&text);
        let lines = text.lines();
        let uncommented = lines.clone().filter(|line| !line.trim_start().starts_with("//"));
        let with_strings = uncommented.collect::<Vec<_>>().join("\n").to_lowercase();
        let unquoted = lines.map(|line| line.split('"').step_by(2).collect::<String>());
        let code =
            unquoted.map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect();
        Some(Source { path, module, code, with_strings })
    };
    let sources: Vec<_> = files(&root).into_iter().filter(is_rust).filter_map(read).collect();
    assert!(LAYERS.iter().all(|layer| sources.iter().any(|source| source.module == *layer)));
    sources
}

/// Fails with every file that `applies` to and that mentions one of `words`.
#[track_caller]
fn ban(applies: impl Fn(&Source) -> bool, words: &[&[&str]]) {
    let mut breaches = Vec::new();
    for source in sources().iter().filter(|source| applies(source)) {
        breaches.extend(
            words
                .concat()
                .iter()
                .filter(|word| source.mentions(word))
                .map(|word| format!("{}: {word}", source.path)),
        );
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn a_module_uses_only_those_before_it() {
    for source in sources() {
        let layer = LAYERS
            .iter()
            .position(|layer| *layer == source.module)
            .expect("a new module needs a place in LAYERS");
        let later = LAYERS[layer + 1..].iter().find(|later| source.uses(later));
        assert_eq!(later, None, "used by {}", source.path);
        assert!(
            !source.code.contains("crate::{"),
            "{} hides its imports from this test",
            source.path
        );
    }
}

#[test]
fn the_simulation_is_pure() {
    let is_simulation = |source: &Source| {
        matches!(source.module.as_str(), "sim" | "diagram" | "games") && !source.is_view()
    };
    ban(is_simulation, &[FLOATS, HASHING, CLOCKS, FILES, SOCKETS, CHANCE, &["crate::gfx"]]);
}

#[test]
fn replays_rollback_and_rooms_are_handed_their_bytes_and_their_time() {
    ban(
        |source| matches!(source.module.as_str(), "replay" | "netplay" | "room"),
        &[CLOCKS, FILES, SOCKETS, CHANCE],
    );
}

#[test]
fn each_library_has_one_user() {
    ban(|source| source.module != "netplay", &[&["ggrs"]]);
    ban(|source| source.module != "transport", &[&["matchbox_socket"]]);
    ban(|source| !matches!(source.module.as_str(), "gfx" | "ui"), &[&["macroquad"]]);
}

#[test]
fn the_network_knows_no_catalogue() {
    ban(
        |source| matches!(source.module.as_str(), "transport" | "server"),
        &[&["crate::catalogue"]],
    );
}

/// Not even in a string, so no list of assets or of choices can have one.
#[test]
fn a_game_is_named_only_in_its_folder_and_its_row() {
    let sources = sources();
    for id in tandem::games::TABLE.iter().map(|game| game.id) {
        let is_elsewhere = |source: &&Source| {
            !source.path.starts_with(&format!("games/{id}/"))
                && !["games/mod.rs", "games/screenshot.rs"].contains(&source.path.as_str())
        };
        for source in sources.iter().filter(is_elsewhere) {
            let text = &source.with_strings;
            let forms =
                [format!("\"{id}"), format!("{id}::"), format!("/{id}"), format!("games::{id}")];
            assert!(!forms.iter().any(|form| text.contains(form)), "{} names {id}", source.path);
        }
        let assets = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
        let is_its =
            |file: &&PathBuf| file.iter().rev().take(3).any(|it| it.to_str().unwrap().contains(id));
        assert_eq!(assets.iter().find(is_its), None);
    }
}

#[test]
fn the_example_is_short() {
    let files = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/trails"));
    let code = files.into_iter().filter(is_rust);
    assert!(
        code.map(|file| fs::read_to_string(file).unwrap().lines().count()).sum::<usize>() < 400
    );
}

#[test]
fn the_store_has_no_network_and_only_the_window_draws() {
    ban(|source| source.module == "store", &[SOCKETS, &["crate::transport"]]);
    ban(
        |source| {
            !matches!(source.module.as_str(), "gfx" | "catalogue" | "ui" | "conformance" | "games")
        },
        &[&["crate::gfx"]],
    );
}
