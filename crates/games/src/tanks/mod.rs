//! Tanks: hold out together against waves of enemies, fight until one is left, or duel in mazes.

mod arena;
mod bot;
mod cue_kind;
mod enemy;
mod game;
mod lesson;
mod options;
mod player;
mod rounds;
mod rules;
mod shell;
mod tank;
mod wave;

mod view;

#[cfg(test)]
mod tests;

use tandem_core::catalogue::{ButtonEntry, GameEntry, Mode};
use tandem_core::sim::Button;

const MAX_PLAYERS: usize = 8;
/// A map has this many starts.
const CORNERS: usize = 4;
const WAVES: Mode = Mode::together("waves", 1..=CORNERS).highlighting(&["score", "wave", "kills"]);
const VERSUS: Mode =
    Mode::versus("versus", 2..=MAX_PLAYERS).highlighting(&["kills", "deaths", "shots"]);
const ROUNDS: Mode = Mode::versus("rounds", 2..=MAX_PLAYERS).without_maps().highlighting(&[
    "rounds",
    "kills",
    "ricochets",
]);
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

pub(super) static ENTRY: GameEntry =
    GameEntry::new::<bot::TankBot>("tanks", &[WAVES, VERSUS, ROUNDS], BUTTONS)
        .with_revision(2)
        .with_maps(&MAPS)
        .with_own_maps(|rows| arena::Arena::parse(rows).map(drop))
        .with_options(options::ALL)
        .with_teams(options::teams)
        .with_plots(&["kills"])
        .with_lesson(&lesson::LESSON)
        .with_view::<view::TanksView>(&view::WORDS, &view::SOUNDS);
