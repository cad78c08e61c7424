//! Tanks: hold out together against waves of enemies, or fight until one player is left.

mod arena;
mod bot;
mod cue_kind;
mod enemy;
mod game;
mod options;
mod player;
mod rules;
mod shell;
mod tank;
mod wave;

#[cfg(feature = "gui")]
mod view;

#[cfg(test)]
mod tests;

use crate::catalogue::{ButtonEntry, GameEntry, Mode};
use crate::sim::Button;

const MAX_PLAYERS: usize = 4;
const WAVES: Mode = Mode::together("waves", 1..=MAX_PLAYERS);
const VERSUS: Mode = Mode::versus("versus", 2..=MAX_PLAYERS);
const MAPS: [&str; 3] = ["fort", "river", "maze"];

const FIRE: Button = 4;
const SUPER_FIRE: Button = 5;
const BUTTONS: &[ButtonEntry] = &[
    ButtonEntry::LEFT,
    ButtonEntry::RIGHT,
    ButtonEntry::UP,
    ButtonEntry::DOWN,
    ButtonEntry::new("fire", &["Space", "Z", "J"], ["F", "Period"], &["South", "RightTrigger"]),
    ButtonEntry::new("super_fire", &["X", "K"], ["G", "Slash"], &["East", "LeftTrigger"]),
];

pub(super) static ENTRY: GameEntry = {
    let entry = GameEntry::new::<bot::TankBot>("tanks", &[WAVES, VERSUS], BUTTONS)
        .with_maps(&MAPS)
        .with_own_maps(|rows| arena::Arena::parse(rows).map(drop))
        .with_options(options::ALL)
        .with_teams(options::teams)
        .with_plots(&["kills"]);
    #[cfg(feature = "gui")]
    let entry = entry.with_view::<view::TanksView>(&view::WORDS, &view::SOUNDS);
    entry
};
