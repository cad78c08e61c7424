//! Treasure: two teams of beetles carry what they find to their bases.

mod beetle;
mod bot;
mod carry;
mod cue_kind;
mod fight;
mod game;
mod loot;
mod map;
mod rules;
mod sight;
mod tornado;
#[cfg(feature = "gui")]
mod view;

#[cfg(test)]
mod tests;

use super::motion::STEERING;
use super::{ButtonEntry, GameEntry, Mode, Ranking, RuleSet, boxed_bot};
use crate::sim::{Button, MAX_SEATS, State};

const SPRINT: Button = 4;
const GRAB: Button = 5;
const FIRE: Button = 6;
const EAT: Button = 7;

const fn button(
    id: &'static str,
    keys: &'static [&'static str],
    shared_keys: [&'static str; 2],
    pad: &'static [&'static str],
) -> ButtonEntry {
    ButtonEntry { id, keys, shared_keys, pad }
}

pub(super) static ENTRY: GameEntry = GameEntry {
    id: "treasure",
    revision: 1,
    modes: &[Mode {
        id: "teams",
        seats: 2..=MAX_SEATS,
        ranking: Ranking::HighestScore,
        has_winner: true,
    }],
    rule_sets: &[RuleSet { id: "standard", levels: 1..=1 }],
    maps: &["garden", "burrow"],
    buttons: &{
        let [left, right, up, down] = STEERING;
        [
            // The letters come first, since the other actions lie round them.
            ButtonEntry { keys: &["A", "Left"], ..left },
            ButtonEntry { keys: &["D", "Right"], ..right },
            ButtonEntry { keys: &["W", "Up"], ..up },
            ButtonEntry { keys: &["S", "Down"], ..down },
            button(
                "sprint",
                &["LeftShift", "RightShift"],
                ["LeftShift", "RightShift"],
                &["LeftTrigger", "RightTrigger"],
            ),
            button("grab", &["X"], ["X", "Period"], &["South"]),
            button("fire", &["C", "MouseLeft"], ["C", "Slash"], &["West"]),
            button("eat", &["E"], ["E", "Comma"], &["North"]),
        ]
    },
    teams: Some(2),
    delays_input: true,
    plots: &["team_total", "kills"],
    start: State::new::<game::Treasure>,
    bot: boxed_bot::<bot::Forager>,
    interpreter: None,
    #[cfg(feature = "gui")]
    view: super::view::boxed_view::<view::TreasureView>,
};
