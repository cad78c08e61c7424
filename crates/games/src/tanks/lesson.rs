//! The first wave with tanks to spare, and then two against one.

use tandem_core::catalogue::{Fixture, Lesson, Step};

use super::game::Tanks;
use super::{FIRE, SUPER_FIRE, VERSUS, WAVES};

pub(super) static LESSON: Lesson = Lesson::new(
    [include_str!("assets/lesson-en.ftl"), include_str!("assets/lesson-zh-CN.ftl")],
    Fixture::new(&WAVES).with_settings(&[("lives", "9")]),
    &[
        Step::new("drive", Step::DIRECTIONS, |it| it.held_frames >= 60),
        Step::new("fire", &[FIRE], |it| it.has_gained("shots", 3)),
        Step::new("super-fire", &[SUPER_FIRE], |it| {
            it.shows(|before: &Tanks, now| now.player(0).super_fires > before.player(0).super_fires)
        }),
        Step::new("destroy", &[FIRE], |it| it.has_gained("kills", 1)),
    ],
    Fixture::new(&VERSUS).with_bots(&[1, 1]).with_settings(&[("teams", "on"), ("lives", "3")]),
);
