//! Tanks: hold out together against waves of enemies, or fight until one player is left.

mod arena;
mod bot;
mod cue_kind;
mod enemy;
mod game;
mod player;
mod rules;
mod shell;
mod tank;
mod wave;

#[cfg(feature = "gui")]
mod view;

#[cfg(test)]
mod tests;

use super::motion::STEERING;
use super::{ButtonEntry, GameEntry, Mode, Ranking, RuleSet, boxed_bot};
use crate::sim::{Button, State};

const MAX_PLAYERS: usize = 4;
const VERSUS: &str = "versus";
const MAPS: [&str; 3] = ["fort", "river", "maze"];

const FIRE: Button = 4;
const SUPER_FIRE: Button = 5;

pub(super) static ENTRY: GameEntry = GameEntry {
    id: "tanks",
    revision: 1,
    modes: &[
        Mode {
            id: "waves",
            seats: 1..=MAX_PLAYERS,
            ranking: Ranking::HighestScore,
            has_winner: false,
        },
        Mode {
            id: VERSUS,
            seats: 2..=MAX_PLAYERS,
            ranking: Ranking::HighestScore,
            has_winner: true,
        },
    ],
    rule_sets: &[RuleSet { id: "standard", levels: 1..=1 }],
    maps: &MAPS,
    buttons: &{
        let [left, right, up, down] = STEERING;
        let fire = ButtonEntry {
            id: "fire",
            keys: &["Space", "Z", "J"],
            shared_keys: ["F", "Period"],
            pad: &["South", "RightTrigger"],
        };
        let super_fire = ButtonEntry {
            id: "super_fire",
            keys: &["X", "K"],
            shared_keys: ["G", "Slash"],
            pad: &["East", "LeftTrigger"],
        };
        [left, right, up, down, fire, super_fire]
    },
    teams: None,
    delays_input: true,
    plots: &["kills"],
    start: State::new::<game::Tanks>,
    bot: boxed_bot::<bot::TankBot>,
    interpreter: None,
    #[cfg(feature = "gui")]
    view: super::view::boxed_view::<view::TanksView>,
};
