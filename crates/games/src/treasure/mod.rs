//! Treasure: two teams of beetles carry what they find to their bases.

mod beetle;
mod bot;
mod carry;
mod cue_kind;
mod fight;
mod game;
mod lesson;
mod loot;
mod map;
mod map_file;
mod options;
mod rules;
mod sight;
mod tornado;
mod view;

#[cfg(test)]
mod tests;

use tandem_core::catalogue::{ButtonEntry, GameEntry, Mode};
use tandem_core::sim::Button;

const MAX_SEATS: usize = 8;
const MODES: &[Mode] = &[Mode::versus("teams", 2..=MAX_SEATS).with_dropping_in().highlighting(&[
    "team_total",
    "deliveries",
    "kills",
])];
const GARDEN: &str = "garden";
const BURROW: &str = "burrow";

const SPRINT: Button = 4;
const GRAB: Button = 5;
const FIRE: Button = 6;
const EAT: Button = 7;
const SHIFTS: [&str; 2] = ["LeftShift", "RightShift"];
const BUTTONS: &[ButtonEntry] = &[
    // The letters come first, since the other actions lie round them.
    ButtonEntry { keys: &["A", "Left"], ..ButtonEntry::LEFT },
    ButtonEntry { keys: &["D", "Right"], ..ButtonEntry::RIGHT },
    ButtonEntry { keys: &["W", "Up"], ..ButtonEntry::UP },
    ButtonEntry { keys: &["S", "Down"], ..ButtonEntry::DOWN },
    ButtonEntry::new("sprint", &SHIFTS, SHIFTS, &["LeftTrigger", "RightTrigger"]),
    ButtonEntry::new("grab", &["X"], ["X", "Period"], &["South"]),
    ButtonEntry::new("fire", &["C", "MouseLeft"], ["C", "Slash"], &["West"]),
    ButtonEntry::new("eat", &["E"], ["E", "Comma"], &["North"]),
];

pub(super) static ENTRY: GameEntry = GameEntry::new::<bot::Forager>("treasure", MODES, BUTTONS)
    .with_maps(&[GARDEN, BURROW])
    .with_own_maps(map_file::check)
    .with_options(options::ALL)
    .with_teams(|_| Some(2))
    .with_plots(&["team_total", "kills"])
    .with_lesson(&lesson::LESSON)
    .with_view::<view::TreasureView>(&view::WORDS, &view::SOUNDS);
