//! Enemy planes, and how each kind flies.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Point, Rect};
use tandem_core::sim::Cues;

use super::combat::Cargo;
use super::game::Planes;
use super::rules::SCREEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind {
    Dart,
    Weaver,
    Diver,
    Gunship,
    Bomber,
    Boss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Enemy {
    /// Made from the stage, the formation and the place in it, so no rollback changes it.
    pub(super) id: u16,
    pub(super) kind: Kind,
    pub(super) at: Point,
    pub(super) step: Point,
    pub(super) health: u16,
    /// Frames since it came on screen. A formation waits above the top edge with an age of 0.
    pub(super) age: u16,
    pub(super) cargo: Option<Cargo>,
}

impl Planes {
    pub(super) fn body(&self, enemy: &Enemy) -> Rect {
        let breed = self.rules().breed(enemy.kind);
        match self.boss_kind().filter(|_| enemy.kind == Kind::Boss) {
            Some(boss) => Rect::new(enemy.at, boss.width, boss.height),
            None => Rect::new(enemy.at, breed.width, breed.height),
        }
    }

    /// Answers whether it is still there.
    pub(super) fn step_enemy(&mut self, enemy: &mut Enemy, cues: &mut Cues) -> bool {
        if enemy.age > 0 {
            enemy.step = self.steer_boss(enemy).unwrap_or_else(|| self.steer(enemy));
        }
        enemy.at += enemy.step;
        if !self.body(enemy).overlaps(SCREEN) {
            return enemy.age == 0;
        }
        enemy.age += 1;
        self.work_guns(enemy, cues);
        self.launch_divers(enemy);
        true
    }

    fn steer(&self, enemy: &Enemy) -> Point {
        let rules = self.rules();
        let (flight, age) = (&rules.flight, i32::from(enemy.age));
        // A cosine, so that it swings evenly about where it came in.
        let sway = |degrees, speed| Point::on_circle(degrees, speed).y;
        match enemy.kind {
            Kind::Weaver => {
                Point::new(sway(age * flight.weave_degrees, flight.weave_speed), enemy.step.y)
            }
            Kind::Diver if enemy.age == flight.dive_after_frames => {
                self.aim(enemy.at, flight.dive_speed)
            }
            Kind::Boss => {
                let speed = rules.breed(Kind::Boss).speed;
                let descent = speed.min(flight.boss_height - enemy.at.y);
                let is_leaving = enemy.age > rules.stages.boss_frames;
                Point::new(
                    sway(age, flight.boss_sway_speed),
                    if is_leaving { -speed } else { descent },
                )
            }
            _ => enemy.step,
        }
    }

    /// A velocity towards the nearest fighter, or straight down if there is none.
    pub(super) fn aim(&self, from: Point, speed: i32) -> Point {
        self.nearest_fighter(from).map_or(Point::new(0, speed), |at| (at - from).with_length(speed))
    }

    pub(super) fn nearest_fighter(&self, to: Point) -> Option<Point> {
        let flying = self.seats.iter().filter(|fighter| fighter.is_flying() && fighter.at != to);
        flying.map(|fighter| fighter.at).min_by_key(|&at| (at - to).length_squared())
    }
}
