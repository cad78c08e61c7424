//! The first stage with lives to spare, and then an easy campaign.

use tandem_core::catalogue::{Fixture, Lesson, Step};

use super::game::Planes;
use super::{BOMB, MODES, SLOW};

const CAMPAIGN: Fixture = Fixture::new(&MODES[0]);

pub(super) static LESSON: Lesson = Lesson::new(
    [include_str!("assets/lesson-en.ftl"), include_str!("assets/lesson-zh-CN.ftl")],
    CAMPAIGN.with_settings(&[("difficulty", "easy"), ("lives", "9"), ("bombs", "3")]),
    &[
        Step::new("fly", Step::DIRECTIONS, |it| it.held_frames >= 40),
        Step::new("shoot", Step::DIRECTIONS, |it| it.has_gained("kills", 3)),
        Step::new("slow", &[SLOW], |it| it.held_frames >= 60),
        // Whoever has no bomb left has found the button already.
        Step::new("bomb", &[BOMB], |it| {
            it.shows(|before: &Planes, now| {
                let (before, now) = (before.fighter(0), now.fighter(0));
                now.bombs_dropped > before.bombs_dropped || now.bombs == 0
            })
        }),
    ],
    CAMPAIGN.with_settings(&[("difficulty", "easy"), ("lives", "5"), ("bombs", "2")]),
);
