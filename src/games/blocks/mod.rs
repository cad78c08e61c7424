//! Falling blocks for one to four. x runs right and y up, from 0 at the bottom left.

mod auto_shift;
mod board;
mod bot;
mod cue_kind;
mod dealer;
mod falling;
mod field;
mod game;
mod garbage;
mod hands;
mod movegen;
mod perft;
mod piece;
mod player;
mod protocol;
mod rotation;
mod routes;
mod rules;
mod scoring;
#[cfg(feature = "gui")]
mod view;

pub use perft::{PerftError, perft};

use super::{ButtonEntry, GameEntry, Mode, Ranking, RuleSet, boxed_bot};
use crate::sim::State;

/// The numbers of the buttons that `ENTRY` lists.
mod button {
    use crate::sim::Button;

    pub(super) const LEFT: Button = 0;
    pub(super) const RIGHT: Button = 1;
    pub(super) const SOFT_DROP: Button = 2;
    pub(super) const HARD_DROP: Button = 3;
    pub(super) const CLOCKWISE: Button = 4;
    pub(super) const ANTICLOCKWISE: Button = 5;
    pub(super) const HALF_TURN: Button = 6;
    pub(super) const HOLD: Button = 7;
}

pub static ENTRY: GameEntry = GameEntry {
    id: "blocks",
    revision: 1,
    modes: &[
        Mode {
            id: "versus",
            seats: 2..=game::MAX_PLAYERS,
            ranking: Ranking::HighestScore,
            has_winner: true,
        },
        Mode { id: "marathon", seats: 1..=1, ranking: Ranking::HighestScore, has_winner: false },
        Mode { id: "sprint", seats: 1..=1, ranking: Ranking::Lowest("time_ms"), has_winner: false },
        Mode { id: "ultra", seats: 1..=1, ranking: Ranking::HighestScore, has_winner: false },
    ],
    rule_sets: &[
        RuleSet { id: "modern", levels: 1..=20 },
        RuleSet { id: "classic", levels: 1..=10 },
    ],
    maps: &[],
    buttons: &[
        action("left", &["Left"], ["A", "Left"], &["DPadLeft"]),
        action("right", &["Right"], ["D", "Right"], &["DPadRight"]),
        action("soft_drop", &["Down"], ["S", "Down"], &["DPadDown"]),
        action("hard_drop", &["Space"], ["Space", "RightShift"], &["DPadUp"]),
        action("clockwise", &["Up", "X"], ["W", "Up"], &["East"]),
        action("anticlockwise", &["Z"], ["Q", "Period"], &["South"]),
        action("half_turn", &["A"], ["E", "Comma"], &["North"]),
        action(
            "hold",
            &["C", "LeftShift"],
            ["LeftShift", "Slash"],
            &["LeftTrigger", "RightTrigger"],
        ),
    ],
    teams: None,
    delays_input: false,
    plots: &["attack", "stack_height"],
    start: State::new::<game::Blocks>,
    bot: boxed_bot::<bot::BlocksBot>,
    interpreter: Some(protocol::interpreter),
    #[cfg(feature = "gui")]
    view: super::view::boxed_view::<view::BlocksView>,
};

const fn action(
    id: &'static str,
    keys: &'static [&'static str],
    shared_keys: [&'static str; 2],
    pad: &'static [&'static str],
) -> ButtonEntry {
    ButtonEntry { id, keys, shared_keys, pad }
}

#[cfg(test)]
mod tests;
