//! Planes: a vertical shooter for one, or two together.

mod bot;
mod combat;
mod cue_kind;
mod enemy;
mod fighter;
mod game;
mod gunnery;
mod rules;
mod stage;

#[cfg(feature = "gui")]
mod view;

#[cfg(test)]
mod tests;

use super::motion::STEERING;
use super::{ButtonEntry, GameEntry, Mode, Ranking, RuleSet, boxed_bot};
use crate::sim::{Button, State};

const MAX_PLAYERS: usize = 2;

const BOMB: Button = 4;
const SLOW: Button = 5;

pub(super) static ENTRY: GameEntry = GameEntry {
    id: "planes",
    revision: 1,
    modes: &[Mode {
        id: "campaign",
        seats: 1..=MAX_PLAYERS,
        ranking: Ranking::HighestScore,
        has_winner: false,
    }],
    // The level is the stage to start at.
    rule_sets: &[RuleSet { id: "standard", levels: 1..=8 }],
    maps: &[],
    buttons: &{
        let [left, right, up, down] = STEERING;
        let bomb = ButtonEntry {
            id: "bomb",
            keys: &["Space", "X"],
            shared_keys: ["F", "Period"],
            pad: &["South", "East"],
        };
        let slow = ButtonEntry {
            id: "slow",
            keys: &["LeftShift", "Z"],
            shared_keys: ["G", "Slash"],
            pad: &["West", "RightTrigger"],
        };
        [left, right, up, down, bomb, slow]
    },
    teams: None,
    delays_input: true,
    plots: &["kills"],
    start: State::new::<game::Planes>,
    bot: boxed_bot::<bot::PlaneBot>,
    interpreter: None,
    #[cfg(feature = "gui")]
    view: super::view::boxed_view::<view::PlanesView>,
};
