//! The screens, worked as a user would but with no window and a clock that the test owns.

mod audit;
mod axes;
mod choosing;
mod couch;
mod crowds;
mod essentials;
mod first_minutes;
mod layout;
mod legibility;
mod nights;
mod options;
mod play;
mod practice;
mod replays;
mod results;
mod rooms;
mod royale;
mod screenshot;
mod series;
mod settings;
mod touch;
mod user;
mod walk;

use user::*;

use super::app::App;
use super::input::InputEvent;
use crate::gfx::{Vec2, vec2};

/// A test fails on any message that it draws and that is missing, but most errors are never drawn.
#[test]
fn every_message_named_in_the_source_exists() {
    let mut folders =
        vec![std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src/ui"))];
    let mut checked = 0;
    while let Some(path) = folders.pop() {
        folders.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        let source = std::fs::read_to_string(&path).unwrap_or_default();
        let openings = ["tr!(\"", "=> \""];
        let is_words = path.parent().is_some_and(|folder| folder.ends_with("words"));
        for opening in &openings[..1 + usize::from(is_words)] {
            let quoted = source.split(opening).skip(1).filter_map(|rest| rest.split('"').next());
            // `include_str!` ends the same way.
            for key in quoted.filter(|key| !key.contains('/')) {
                assert!(
                    crate::ui::house_words::HOUSE_WORDS.has(key),
                    "{key} in {}",
                    path.display()
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 200);
}
