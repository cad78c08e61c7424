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
mod handling;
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

pub use handling::Handling;
pub use perft::{PerftError, perft};

use crate::catalogue::{ButtonEntry, GameEntry, GameOption, Mode, RuleSet};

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

const VERSUS: Mode = Mode::versus("versus", 2..=game::MAX_PLAYERS);
const MARATHON: Mode = Mode::together("marathon", 1..=1);
const SPRINT: Mode = Mode::together("sprint", 1..=1).ranked_by_lowest("time_ms");
const ULTRA: Mode = Mode::together("ultra", 1..=1);

const MODERN: RuleSet = RuleSet::new("modern", 1..=20);
const CLASSIC: RuleSet = RuleSet::new("classic", 1..=10);

const PREVIEWS: GameOption = GameOption::number("previews", 1..=5, 5).only_in(&[MODERN.id]);

const BUTTONS: &[ButtonEntry] = &[
    ButtonEntry::new("left", &["Left"], ["A", "Left"], &["DPadLeft"]),
    ButtonEntry::new("right", &["Right"], ["D", "Right"], &["DPadRight"]),
    ButtonEntry::new("soft_drop", &["Down"], ["S", "Down"], &["DPadDown"]),
    ButtonEntry::new("hard_drop", &["Space"], ["Space", "RightShift"], &["DPadUp"]).guarded(),
    ButtonEntry::new("clockwise", &["Up", "X"], ["W", "Up"], &["East"]),
    ButtonEntry::new("anticlockwise", &["Z"], ["Q", "Period"], &["South"]),
    ButtonEntry::new("half_turn", &["A"], ["E", "Comma"], &["North"]),
    ButtonEntry::new(
        "hold",
        &["C", "LeftShift"],
        ["LeftShift", "Slash"],
        &["LeftTrigger", "RightTrigger"],
    ),
];

/// Its row of the [table](super::TABLE).
pub static ENTRY: GameEntry = {
    let entry = GameEntry {
        seat_section: Some("handling"),
        interpreter: Some(protocol::interpreter),
        count_placements: Some(|queue, rows| perft(queue, rows).map_err(|it| it.to_string())),
        ..GameEntry::new::<bot::BlocksBot>("blocks", &[VERSUS, MARATHON, SPRINT, ULTRA], BUTTONS)
    }
    .with_rules(&[MODERN, CLASSIC])
    .with_options(&[PREVIEWS])
    .with_seat_options(handling::OPTIONS)
    .without_input_delay()
    .with_plots(&["attack", "stack_height"]);
    #[cfg(feature = "gui")]
    let entry = entry.with_view::<view::BlocksView>(&view::WORDS, &view::SOUNDS);
    entry
};

#[cfg(test)]
mod tests;
