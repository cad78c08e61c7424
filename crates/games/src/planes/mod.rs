//! Planes: a vertical shooter for one, or up to four together.

mod boss;
mod bot;
mod combat;
mod cue_kind;
mod enemy;
mod fighter;
mod game;
mod gunnery;
mod lesson;
mod rescue;
mod rules;
mod stage;

mod view;

#[cfg(test)]
mod tests;

use tandem_core::catalogue::{ButtonEntry, GameEntry, GameOption, Mode, RuleSet};
use tandem_core::sim::Button;

const MAX_PLAYERS: usize = 4;
const MODES: &[Mode] =
    &[Mode::together("campaign", 1..=MAX_PLAYERS).highlighting(&["score", "stage", "kills"])];
/// The level is the stage to start at.
const RULES: &[RuleSet] = &[RuleSet::new("standard", 1..=8)];

const LIVES: GameOption = GameOption::number("lives", 1..=9, 3);
/// Each life starts with at least this many.
const BOMBS: GameOption = GameOption::number("bombs", 0..=3, 1);
const DIFFICULTY: GameOption = GameOption::choice("difficulty", &["normal", "easy", "hard"]);
const SHIP: GameOption = GameOption::choice("ship", &["kestrel", "heron", "wasp"]);

const BOMB: Button = 4;
const SLOW: Button = 5;
const BUTTONS: &[ButtonEntry] = &[
    ButtonEntry::LEFT,
    ButtonEntry::RIGHT,
    ButtonEntry::UP,
    ButtonEntry::DOWN,
    ButtonEntry::new("bomb", &["Space", "X"], ["F", "Period"], &["South", "East"]),
    ButtonEntry::new("slow", &["LeftShift", "Z"], ["G", "Slash"], &["West", "RightTrigger"]),
];

pub(super) static ENTRY: GameEntry = GameEntry::new::<bot::PlaneBot>("planes", MODES, BUTTONS)
    .with_rules(RULES)
    .with_revision(2)
    .with_options(&[DIFFICULTY, LIVES, BOMBS])
    .with_seat_options(&[SHIP])
    .with_plots(&["kills"])
    .with_lesson(&lesson::LESSON)
    .with_view::<view::PlanesView>(&view::WORDS, &view::SOUNDS);
