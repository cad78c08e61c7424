//! Three small boards with no gravity, and then a bot that hardly attacks.

use tandem_core::catalogue::{Attempt, Fixture, Lesson, Step};

use super::button::{ANTICLOCKWISE, CLOCKWISE, HARD_DROP, HOLD, LEFT, RIGHT, SOFT_DROP};
use super::game::Blocks;
use super::{MODERN, VERSUS, ZEN};

// The first two gaps are at a wall, so that a key which is held too long does no harm.
const GAP: &str = "queue OOOOOOO
    ......###.
    ..########
    ..########";
const SLOT: &str = "queue IIIIIII
    ##........
    #########.
    #########.
    #########.
    #########.";
const MISFIT: &str = "queue SOOOOOO
    ##......##
    ####..####
    ####..####";

pub(super) static LESSON: Lesson = Lesson::new(
    [include_str!("assets/lesson-en.ftl"), include_str!("assets/lesson-zh-CN.ftl")],
    Fixture::new(&ZEN).with_rules(&MODERN).with_settings(&[("gravity", "0")]),
    &[
        Step::new("move", &[LEFT, RIGHT], |it| {
            has_piece_with(it, |cells| cells.iter().all(|cell| cell.0 < 2))
        })
        .on_map(GAP)
        .missed_when(has_placed),
        Step::new("drop", &[HARD_DROP], |it| it.has_gained("lines", 2)).missed_when(has_placed),
        Step::new("turn", &[ANTICLOCKWISE, CLOCKWISE], |it| {
            has_piece_with(it, |cells| cells[0].0 == cells[3].0)
        })
        .on_map(SLOT)
        .missed_when(has_placed),
        Step::new("quad", &[RIGHT, HARD_DROP], |it| it.has_gained("quads", 1))
            .missed_when(has_placed),
        Step::new("hold", &[HOLD], |it| it.shows(|_, now: &Blocks| now.player(0).hold.is_some()))
            .on_map(MISFIT)
            .missed_when(has_placed),
        Step::new("lower", &[SOFT_DROP], |it| it.held_frames > 0 && it.has_gained("lines", 2))
            .missed_when(has_placed),
    ],
    // The learner's attacks count double, and the bot's a tenth.
    Fixture::new(&VERSUS)
        .with_rules(&MODERN)
        .with_bots(&[1])
        .with_settings(&[("garbage", "200"), ("handicap_2", "95")]),
);

fn has_piece_with(attempt: &Attempt<'_>, holds: fn([(i8, i8); 4]) -> bool) -> bool {
    attempt.shows(|_, now: &Blocks| now.player(0).falling.is_some_and(|it| holds(it.piece.cells())))
}

fn has_placed(attempt: &Attempt<'_>) -> bool {
    attempt.has_gained("pieces", 1)
}
