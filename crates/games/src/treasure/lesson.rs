//! The garden with a rival who stays at home, and then two a side with the better team-mate.

use tandem_core::catalogue::{Attempt, Fixture, Lesson, Step};

use super::beetle::Tally;
use super::game::Treasure;
use super::{FIRE, GRAB, MODES, SPRINT};

const TEAMS: Fixture = Fixture::new(&MODES[0]);

pub(super) static LESSON: Lesson = Lesson::new(
    [include_str!("assets/lesson-en.ftl"), include_str!("assets/lesson-zh-CN.ftl")],
    TEAMS
        .with_bots(&[Fixture::STILL])
        .with_settings(&[("time_limit", "900"), ("tornadoes", "off")]),
    &[
        Step::new("walk", Step::DIRECTIONS, |it| {
            it.shows(|_, now: &Treasure| {
                let beetle = &now.seats[0];
                !now.terrain.is_home(beetle.team, beetle.body(now.rules()))
            })
        }),
        Step::new("grab", &[GRAB], |it| it.shows(|_, now: &Treasure| now.seats[0].load.is_some())),
        Step::new("deliver", Step::DIRECTIONS, |it| it.has_gained("deliveries", 1))
            .missed_when(|it| it.shows(|_, now: &Treasure| now.seats[0].load.is_none())),
        Step::new("sprint", &[SPRINT], |it| {
            it.held_frames >= 30 && has_tallied(it, 1, |tally| tally.sprints)
        }),
        Step::new("fire", &[FIRE], |it| has_tallied(it, 3, |tally| tally.shots)),
    ],
    TEAMS.with_bots(&[1, 2, 1]).with_settings(&[("time_limit", "120")]),
);

fn has_tallied(attempt: &Attempt<'_>, more: u32, count: fn(&Tally) -> u32) -> bool {
    attempt.shows(|before: &Treasure, now| {
        count(&now.seats[0].tally) >= count(&before.seats[0].tally) + more
    })
}
