//! What enemies fire.

use serde::{Deserialize, Serialize};

use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::Planes;
use crate::games::motion::Point;
use crate::sim::Cues;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bullet {
    pub(super) at: Point,
    pub(super) step: Point,
}

#[derive(Clone, Copy)]
pub(super) struct Volley {
    /// Between two, in the first stage.
    pub(super) frames: u16,
    pub(super) pattern: Pattern,
}

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    /// Aimed at the nearest fighter.
    Fan { bullets: i32, degrees_apart: i32 },
    /// All round, and turned a little each time: few bullets fired often make a spiral.
    Ring { bullets: i32, degrees_turned: i32 },
}

impl Planes {
    pub(super) fn work_guns(&mut self, enemy: &Enemy, cues: &mut Cues) {
        let rules = self.rules();
        let Some(volley) = self.volley_of(enemy) else { return };
        let frames = i32::from(volley.frames) * 100 / self.quickened(100);
        let age = i32::from(enemy.age);
        if age % frames != frames / 2 || !(0..rules.lowest_firing_line).contains(&enemy.at.y) {
            return;
        }
        let speed = self.quickened(rules.bullet_speed);
        let (heading, bullets, first, apart) = match volley.pattern {
            Pattern::Fan { bullets, degrees_apart } => (
                self.aim(enemy.at, speed),
                bullets,
                -degrees_apart * (bullets - 1) / 2,
                degrees_apart,
            ),
            Pattern::Ring { bullets, degrees_turned } => {
                (Point::new(0, speed), bullets, age / frames * degrees_turned, 360 / bullets)
            }
        };
        for place in 0..bullets {
            self.bullets
                .spawn(Bullet { at: enemy.at, step: turned(heading, first + place * apart) });
        }
        cues.push(CueKind::EnemyShot.cue(
            0,
            u32::from(enemy.id) << 16 | u32::from(enemy.age),
            enemy.at,
        ));
    }

    fn volley_of(&self, enemy: &Enemy) -> Option<Volley> {
        let rules = self.rules();
        if enemy.kind != Kind::Boss {
            return rules.breed(enemy.kind).volley;
        }
        let (turn, newest) = (enemy.age / rules.boss_volley_frames, u16::from(self.stage.number));
        rules.boss_volleys.get(usize::from(newest - turn % (newest + 1))).copied()
    }

    fn quickened(&self, speed: i32) -> i32 {
        speed * (100 + (i32::from(self.stage.number) - 1) * self.rules().stages.speed_up_percent)
            / 100
    }
}

fn turned(step: Point, degrees: i32) -> Point {
    const UNIT: i32 = 1 << 12;
    let up = Point::on_circle(degrees, UNIT);
    step.scaled(-up.y, UNIT) + Point::new(-step.y, step.x).scaled(up.x, UNIT)
}
