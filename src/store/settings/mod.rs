//! The player's settings, and the commented TOML file that holds them.

mod bindings;
mod control;
mod document;
mod file;
mod lookalike;
mod problem;
mod slips;
mod slot;
#[cfg(test)]
mod tests;
pub(crate) mod tetrio;

use std::ops::RangeInclusive;

pub(crate) use bindings::{Action, Bindings, GENERAL, Layout};
pub(crate) use control::Control;
pub(crate) use file::{SaveError, SettingsFile};
pub(crate) use problem::{Expected, Fault, Problem};

use crate::catalogue::{Catalogue, GameEntry, GameOption, SeatOptions};
use crate::client::meet::Saved;
use crate::netplay::Privacy;
use crate::sim::Name;

/// The letters of the palette's colours, in the order of `Settings::colours`.
pub(crate) const PIECES: [&str; 7] = ["i", "o", "t", "s", "z", "j", "l"];
pub(crate) const OTHER_NAMES: [&str; 3] = ["second_name", "third_name", "fourth_name"];
pub(crate) const MAX_FPS: RangeInclusive<u8> = 10..=240;
pub(crate) const TOUCH_SIZES: RangeInclusive<u8> = 80..=140;
pub(crate) const FULL_VOLUME: u8 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// Of the file. In version 1 on Linux, a key went by what it typed and not by its place.
    pub(crate) version: u8,
    /// Never empty. It also names the profile.
    pub(crate) name: Name,
    /// Of the other people at this machine, and their profiles. Each is empty until there has been one.
    pub(crate) other_names: [Name; OTHER_NAMES.len()],
    /// The first launch's questions have been asked, and neither answered nor skipped.
    pub(crate) first_launch: bool,
    pub(crate) language: LanguageChoice,
    pub(crate) seat_settings: Vec<SeatSetting>,
    pub(crate) full_screen: bool,
    /// Pictures a second. The simulation runs at 60 Hz regardless.
    pub(crate) max_fps: u8,
    pub(crate) shake: bool,
    pub(crate) flashes: bool,
    pub(crate) particles: bool,
    pub(crate) high_contrast: bool,
    pub(crate) all_figures: bool,
    /// A match shows each control until it has been used.
    pub(crate) key_hints: bool,
    /// In percent, like `grid`.
    pub(crate) ghost: u8,
    pub(crate) grid: u8,
    pub(crate) palette: PaletteChoice,
    /// Red, green and blue, where the palette's colour is not wanted.
    pub(crate) colours: [Option<[u8; 3]>; PIECES.len()],
    pub(crate) effects_volume: u8,
    pub(crate) music_volume: u8,
    /// The most that the replay folder may hold, or 0 for no limit.
    pub(crate) replay_megabytes: u16,
    pub(crate) server: Option<String>,
    /// Empty means those built in, as with no `--nostr`.
    pub(crate) relays: Vec<String>,
    /// As `--ice`.
    pub(crate) ice: Vec<String>,
    /// As `--fallback`.
    pub(crate) fallback: Vec<String>,
    pub(crate) privacy: Privacy,
    /// In frames. With none, it follows the ping.
    pub(crate) input_delay: Option<u8>,
    /// As `--web-url`.
    pub(crate) web: Option<String>,
    pub(crate) port_mapping: bool,
    pub(crate) touch: TouchSettings,
    pub(crate) bindings: Bindings,
}

/// A match's controls on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TouchSettings {
    /// In place of buttons, in a game that has them.
    pub(crate) swipes: bool,
    /// In percent.
    pub(crate) size: u8,
    /// The thumb that moves or steers. The other has the rest.
    pub(crate) moving_thumb: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LanguageChoice {
    System,
    English,
    Chinese,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PaletteChoice {
    House,
    Familiar,
    ColourBlind,
}

/// One of the options that a game declares for a seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatSetting {
    pub(crate) game: &'static GameEntry,
    pub(crate) option: &'static GameOption,
    pub(crate) value: u16,
}

impl From<&Settings> for Saved {
    fn from(settings: &Settings) -> Self {
        let Settings { server, relays, ice, fallback, web, .. } = settings.clone();
        Self { server, relays, ice, fallback, web }
    }
}

#[cfg(test)]
impl Default for Settings {
    fn default() -> Self {
        Self::new(&crate::games::BUILTIN)
    }
}

impl Settings {
    pub(crate) const VERSION: u8 = 2;
    /// The name of somebody who has not chosen one.
    pub(crate) const UNNAMED: &str = "player";

    pub(crate) fn chosen_name(&self) -> Option<&Name> {
        Some(&self.name).filter(|name| name.as_str() != Self::UNNAMED)
    }

    pub(crate) fn seat_options(&self) -> SeatOptions {
        let mut all = SeatOptions::default();
        self.seat_settings.iter().for_each(|it| all.set(it.game, it.option, it.value));
        all
    }

    pub(crate) fn new(catalogue: &Catalogue) -> Self {
        let usual = |(game, option): (_, &'static GameOption)| SeatSetting {
            game,
            option,
            value: option.default,
        };
        Self {
            version: Self::VERSION,
            name: Name::new(Self::UNNAMED),
            other_names: Default::default(),
            first_launch: false,
            language: LanguageChoice::System,
            seat_settings: catalogue.seat_options().map(usual).collect(),
            full_screen: false,
            max_fps: *MAX_FPS.end(),
            shake: true,
            flashes: true,
            particles: true,
            high_contrast: false,
            all_figures: false,
            key_hints: true,
            ghost: 50,
            grid: 50,
            palette: PaletteChoice::House,
            colours: Default::default(),
            effects_volume: 80,
            music_volume: 50,
            replay_megabytes: 0,
            server: None,
            relays: Vec::new(),
            ice: Vec::new(),
            fallback: Vec::new(),
            privacy: Privacy::default(),
            input_delay: None,
            web: None,
            port_mapping: true,
            touch: TouchSettings { swipes: false, size: 100, moving_thumb: Side::Left },
            bindings: Bindings::new(catalogue),
        }
    }
}
