//! Falling blocks for one to 99. x runs right and y up, from 0 at the bottom left.

mod assists;
mod auto_shift;
mod board;
mod bot;
mod coach;
mod cue_kind;
mod dealer;
mod engine;
mod falling;
mod field;
mod finesse;
#[allow(missing_docs, reason = "most names say all")]
pub mod fumen;
mod game;
mod garbage;
mod handling;
mod hands;
mod league;
mod lesson;
mod movegen;
mod options;
mod perft;
mod piece;
mod player;
mod position;
mod protocol;
#[allow(missing_docs, reason = "most names say all")]
pub mod review;
mod rotation;
mod routes;
mod royale;
mod rules;
mod scoring;
mod seat_frame;
mod stats;
mod targeting;
mod training;
mod view;

use handling::Handling;
pub use perft::{PerftError, perft};

use tandem_core::catalogue::{ButtonEntry, GameEntry, Mode, RuleSet, Swipe};
use tandem_core::sim::{Button, MAX_SEATS, Stat};

/// The numbers of the buttons that `ENTRY` lists.
mod button {
    use tandem_core::sim::Button;

    pub(super) const LEFT: Button = 0;
    pub(super) const RIGHT: Button = 1;
    pub(super) const SOFT_DROP: Button = 2;
    pub(super) const HARD_DROP: Button = 3;
    pub(super) const CLOCKWISE: Button = 4;
    pub(super) const ANTICLOCKWISE: Button = 5;
    pub(super) const HALF_TURN: Button = 6;
    pub(super) const HOLD: Button = 7;
    pub(super) const NEXT_AIM: Button = 8;
    pub(super) const PREVIOUS_TARGET: Button = 9;
    pub(super) const NEXT_TARGET: Button = 10;
}

const VERSUS: Mode = Mode::versus("versus", 2..=game::MAX_PLAYERS)
    .suggesting(&LEAGUE)
    .highlighting(&["attack", "pieces_per_second", "lines"]);
const ROYALE: Mode = Mode::versus("royale", 2..=MAX_SEATS)
    .ranked_by_lowest(Stat::PLACE)
    .highlighting(&[Stat::PLACE, "knock_outs", "attack"]);
const MARATHON: Mode = Mode::together("marathon", 1..=1).highlighting(&["score", "lines", "level"]);
const SPRINT: Mode = Mode::race("sprint", 1..=game::MAX_PLAYERS)
    .ranked_by_lowest("time_ms")
    .highlighting(&["time_ms", "pieces_per_second", "finesse_faults"]);
const ULTRA: Mode =
    Mode::together("ultra", 1..=1).highlighting(&["score", "lines", "pieces_per_second"]);
const ZEN: Mode =
    Mode::together("zen", 1..=1).endless().highlighting(&["score", "lines", "pieces_per_second"]);
const CHEESE: Mode = Mode::race("cheese", 1..=game::MAX_PLAYERS)
    .ranked_by_lowest("time_ms")
    .highlighting(&["time_ms", "garbage_cleared", "pieces"]);
const SURVIVAL: Mode = Mode::together("survival", 1..=1)
    .ranked_by_highest("survived_ms")
    .endless()
    .highlighting(&["survived_ms", "garbage_cleared", "pieces_per_second"]);
const FINESSE: Mode = Mode::together("finesse", 1..=1).ranked_by_lowest("time_ms").highlighting(&[
    "time_ms",
    "finesse",
    "keys_per_piece",
]);
const MODES: &[Mode] = &[VERSUS, ROYALE, MARATHON, SPRINT, ULTRA, ZEN, CHEESE, SURVIVAL, FINESSE];

const MODERN: RuleSet = RuleSet::new("modern", 1..=20);
const CLASSIC: RuleSet = RuleSet::new("classic", 1..=10);
const LEAGUE: RuleSet = RuleSet::new("league", 1..=1);

const BUTTONS: &[ButtonEntry] = &[
    ButtonEntry::new("left", &["Left"], ["A", "Left"], &["DPadLeft"])
        .with_icon(icon::LEFT)
        .with_swipe(Swipe::DragLeft),
    ButtonEntry::new("right", &["Right"], ["D", "Right"], &["DPadRight"])
        .with_icon(icon::RIGHT)
        .with_swipe(Swipe::DragRight),
    ButtonEntry::new("soft_drop", &["Down"], ["S", "Down"], &["DPadDown"])
        .with_icon(icon::SOFT_DROP)
        .with_swipe(Swipe::DragDown),
    ButtonEntry::new("hard_drop", &["Space"], ["Space", "RightShift"], &["DPadUp"])
        .guarded()
        .with_icon(icon::HARD_DROP)
        .with_swipe(Swipe::FlickDown),
    ButtonEntry::new("clockwise", &["Up", "X"], ["W", "Up"], &["East"])
        .with_icon(icon::CLOCKWISE)
        .with_swipe(Swipe::TapRight),
    ButtonEntry::new("anticlockwise", &["Z"], ["Q", "Period"], &["South"])
        .with_icon(icon::ANTICLOCKWISE)
        .with_swipe(Swipe::TapLeft),
    ButtonEntry::new("half_turn", &["A"], ["E", "Comma"], &["North"]).with_icon(icon::HALF_TURN),
    ButtonEntry::new(
        "hold",
        &["C", "LeftShift"],
        ["LeftShift", "Slash"],
        &["LeftTrigger", "RightTrigger"],
    )
    .with_icon(icon::HOLD)
    .with_swipe(Swipe::FlickUp),
    ButtonEntry::new("next_aim", &["Key1"], ["Key1", "Key8"], &["West"]).only_in(&ROYALE),
    ButtonEntry::new("previous_target", &["Key2"], ["Key2", "Key9"], &["LeftTrigger2"])
        .only_in(&ROYALE),
    ButtonEntry::new("next_target", &["Key3"], ["Key3", "Key0"], &["RightTrigger2"])
        .only_in(&ROYALE),
];

/// Thumbs rest on the lower row and slip downwards, so Hard drop is in the upper, far from the moves.
/// A finger chooses a target in the picture itself.
const TOUCH_ORDER: &[Button] = {
    use button::*;
    &[HOLD, SOFT_DROP, LEFT, RIGHT, HARD_DROP, HALF_TURN, CLOCKWISE, ANTICLOCKWISE]
};

/// Its row of the [table](super::TABLE).
pub static ENTRY: GameEntry = GameEntry::new::<bot::BlocksBot>("blocks", MODES, BUTTONS)
    .with_revision(3)
    .with_rules(&[MODERN, CLASSIC, LEAGUE])
    .with_own_maps(position::check)
    .with_options(options::ALL)
    .with_teams(options::teams)
    .with_seat_options(handling::OPTIONS)
    .with_seat_section("handling")
    .without_input_delay()
    .with_plots(&["attack", "stack_height"])
    .with_protocol(&protocol::TBP)
    .with_coach(&coach::BlocksCoach)
    .with_perft(count_for_command)
    .with_touch_order(TOUCH_ORDER)
    .with_lesson(&lesson::LESSON)
    .with_view::<view::BlocksView>(&view::WORDS, &view::SOUNDS);

/// The pictures on a phone's buttons.
mod icon {
    pub(super) const LEFT: &str = "
        ....#......
        ...##......
        ..###......
        .##########
        ###########
        .##########
        ..###......
        ...##......
        ....#......";

    pub(super) const RIGHT: &str = "
        ......#....
        ......##...
        ......###..
        ##########.
        ###########
        ##########.
        ......###..
        ......##...
        ......#....";

    pub(super) const SOFT_DROP: &str = "
        ##.......##
        .##.....##.
        ..##...##..
        ...##.##...
        ....###....
        ##...#...##
        .##.....##.
        ..##...##..
        ...##.##...
        ....###....
        .....#.....";

    pub(super) const HARD_DROP: &str = "
        ....###....
        ....###....
        ....###....
        .#########.
        ..#######..
        ...#####...
        ....###....
        .....#.....
        ...........
        ###########
        ###########";

    pub(super) const CLOCKWISE: &str = "
        ...####...#
        .########.#
        .##....####
        ##.....####
        ##....#####
        ##.........
        ##.........
        ##.......##
        .##.....##.
        .#########.
        ...#####...";

    pub(super) const ANTICLOCKWISE: &str = "
        #...####...
        #.########.
        ####....##.
        ####.....##
        #####....##
        .........##
        .........##
        ##.......##
        .##.....##.
        .#########.
        ...#####...";

    pub(super) const HALF_TURN: &str = "
        ..#####.....
        .#######....
        ###...###...
        ##.....##...
        ##.....##...
        ##.....##...
        ##.....##...
        ##..########
        ##...######.
        ##....####..
        ##.....##...";

    pub(super) const HOLD: &str = "
        ####....####
        #..........#
        #..........#
        #....##....#
        .....##.....
        ...######...
        ...######...
        #..........#
        #..........#
        #..........#
        ####....####";
}

fn count_for_command(queue: &str, rows: &str) -> Result<u64, String> {
    // Its unrolled code would be a thirtieth of a page's download.
    if cfg!(target_family = "wasm") {
        return Err("a page has no commands".to_owned());
    }
    perft(queue, rows).map_err(|it| it.to_string())
}

#[cfg(test)]
mod tests;
