//! What a host can change.

use tandem_core::catalogue::GameOption;
use tandem_core::sim::Options;

use super::game::MAX_PLAYERS;
use super::{CHEESE, LEAGUE, MODERN, ROYALE, SPRINT, VERSUS, ZEN};

const NOT_CLASSIC: &[&str] = &[MODERN.id, LEAGUE.id];
const IN_VERSUS: &[&str] = &[VERSUS.id];
const WITH_GARBAGE: &[&str] = &[VERSUS.id, ROYALE.id];

pub(super) const SPRINT_LINES: GameOption =
    GameOption::number("lines", 10..=1000, 40).offering(&[20, 40, 100]).only_in(&[SPRINT.id]);
pub(super) const CHEESE_LINES: GameOption =
    GameOption::number("lines", 1..=1000, 18).offering(&[10, 18, 100]).only_in(&[CHEESE.id]);
/// The seconds between two lines of garbage.
pub(super) const GARBAGE_TIMER: GameOption =
    GameOption::number("garbage_timer", 1..=20, 0).or_zero_for("off").only_in(&[ZEN.id]);
pub(super) const PREVIEWS: GameOption =
    GameOption::number("previews", 1..=5, 5).only_in(NOT_CLASSIC);
pub(super) const HOLD: GameOption = GameOption::switch("hold", true).only_in(NOT_CLASSIC);
/// In percent of the usual.
pub(super) const GRAVITY: GameOption =
    GameOption::number("gravity", 0..=1000, 100).in_steps_of(50).only_in(NOT_CLASSIC);
pub(super) const LOCK_DELAY: GameOption =
    GameOption::number("lock_delay", 10..=120, 30).in_steps_of(10).only_in(NOT_CLASSIC);
pub(super) const RANDOMISER: GameOption =
    GameOption::choice("randomiser", &["bags", "random", "few_repeats"]).only_in(NOT_CLASSIC);
pub(super) const SPINS: GameOption =
    GameOption::choice("spins", &["usual", "none", "t", "all"]).only_in(NOT_CLASSIC);
/// Pieces a second, in tenths.
pub(super) const BOT_PACE: GameOption = GameOption::tenths("bot_pace", 3..=50, 0)
    .or_zero_for("by_level")
    .offering(&[3, 5, 7, 10, 12, 15, 17, 20, 25, 30, 35, 40, 50]);
const TEAMS: GameOption = GameOption::switch("teams", false).only_in(IN_VERSUS);
const ROYALE_TEAMS: GameOption =
    GameOption::number("teams", 2..=4, 0).or_zero_for("off").only_in(&[ROYALE.id]);
pub(super) const TARGETING: GameOption =
    GameOption::choice("targeting", &["in_turn", "random", "payback", "knock_out"])
        .only_in(IN_VERSUS);
pub(super) const SAME_PIECES: GameOption =
    GameOption::switch("same_pieces", true).only_in(WITH_GARBAGE);
/// In percent.
pub(super) const GARBAGE: GameOption =
    GameOption::number("garbage", 25..=400, 100).in_steps_of(25).only_in(WITH_GARBAGE);
pub(super) const GARBAGE_CAP: GameOption =
    GameOption::number("garbage_cap", 1..=16, 8).only_in(WITH_GARBAGE);
/// The chance in percent that the hole moves between two lines of one attack.
pub(super) const MESSINESS: GameOption =
    GameOption::number("messiness", 0..=100, 0).in_steps_of(10).only_in(WITH_GARBAGE);
/// The share of its attack that a seat gives up, in percent.
pub(super) const HANDICAPS: [GameOption; MAX_PLAYERS] = [
    handicap("handicap_1", 0),
    handicap("handicap_2", 1),
    handicap("handicap_3", 2),
    handicap("handicap_4", 3),
    handicap("handicap_5", 4),
    handicap("handicap_6", 5),
    handicap("handicap_7", 6),
    handicap("handicap_8", 7),
];

const fn handicap(id: &'static str, seat: u8) -> GameOption {
    GameOption::number(id, 0..=95, 0).in_steps_of(5).only_in(IN_VERSUS).about_seat(seat)
}

pub(super) fn teams(options: &Options) -> Option<u8> {
    let count = if ROYALE.is_chosen(options) {
        ROYALE_TEAMS.of(options)
    } else {
        2 * u16::from(TEAMS.is_on(options))
    };
    (count > 0).then_some(count as u8)
}

pub(super) const ALL: &[GameOption] = &{
    let [a, b, c, d, e, f, g, h] = HANDICAPS;
    [
        SPRINT_LINES,
        CHEESE_LINES,
        GARBAGE_TIMER,
        BOT_PACE,
        TEAMS,
        ROYALE_TEAMS,
        TARGETING,
        GRAVITY,
        LOCK_DELAY,
        PREVIEWS,
        HOLD,
        RANDOMISER,
        SAME_PIECES,
        SPINS,
        GARBAGE,
        GARBAGE_CAP,
        MESSINESS,
        a,
        b,
        c,
        d,
        e,
        f,
        g,
        h,
    ]
};
