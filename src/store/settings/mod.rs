//! The player's settings, and the commented TOML file that holds them.

mod bindings;
mod control;
mod document;
mod file;
mod lookalike;
mod problem;
mod slot;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use bindings::{Action, Bindings, GENERAL, Layout};
pub(crate) use control::Control;
pub(crate) use file::{SaveError, SettingsFile};
pub(crate) use problem::{Expected, Fault, Problem};

use crate::sim::{Handling, Name};

/// The pieces of Blocks, in the order of `Settings::colours`.
pub(crate) const PIECES: [&str; 7] = ["i", "o", "t", "s", "z", "j", "l"];
pub(crate) const MAX_FPS: RangeInclusive<u8> = 10..=240;
pub(crate) const FULL_VOLUME: u8 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// Never empty. It also names the profile.
    pub(crate) name: Name,
    pub(crate) language: LanguageChoice,
    pub(crate) handling: Handling,
    pub(crate) full_screen: bool,
    /// Pictures a second. The simulation runs at 60 Hz regardless.
    pub(crate) max_fps: u8,
    pub(crate) shake: bool,
    pub(crate) flashes: bool,
    pub(crate) colour_blind: bool,
    /// Red, green and blue, where the palette's colour is not wanted.
    pub(crate) colours: [Option<[u8; 3]>; PIECES.len()],
    pub(crate) effects_volume: u8,
    pub(crate) music_volume: u8,
    pub(crate) server: Option<String>,
    /// Empty means those built in, as with no `--nostr`.
    pub(crate) relays: Vec<String>,
    /// As `--ice`.
    pub(crate) ice: Vec<String>,
    /// As `--web-url`.
    pub(crate) web: Option<String>,
    pub(crate) port_mapping: bool,
    pub(crate) bindings: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LanguageChoice {
    System,
    English,
    Chinese,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: Name::new("player"),
            language: LanguageChoice::System,
            handling: Handling::default(),
            full_screen: false,
            max_fps: *MAX_FPS.end(),
            shake: true,
            flashes: true,
            colour_blind: false,
            colours: Default::default(),
            effects_volume: 80,
            music_volume: 50,
            server: None,
            relays: Vec::new(),
            ice: Vec::new(),
            web: None,
            port_mapping: true,
            bindings: Bindings::default(),
        }
    }
}
