//! Enemy tanks: those that wander and those that hunt.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point};
use tandem_core::sim::{Cues, Rng};

use super::game::Tanks;
use super::rules::Breed;
use super::tank::{Gun, Tank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind {
    Scout,
    Runner,
    Hunter,
    Heavy,
    Boss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Enemy {
    pub(super) tank: Tank,
    pub(super) kind: Kind,
    /// Its own, so that a rollback changes only the enemies that the late input touched.
    pub(super) rng: Rng,
    pub(super) arrival_frames: u16,
    /// `None` to stand.
    pub(super) course: Option<Direction>,
    pub(super) course_frames: u16,
}

impl Tanks {
    pub(super) fn step_enemy(&mut self, enemy: &mut Enemy, cues: &mut Cues) {
        if enemy.arrival_frames > 0 {
            enemy.arrival_frames -= 1;
            return;
        }
        let breed = self.rules().breed(enemy.kind);
        let prey = if breed.hunts { self.nearest_player(enemy.tank.at) } else { None };
        match prey.filter(|_| enemy.tank.reload_frames <= self.rules().waves.aim_frames) {
            Some(prey) => {
                enemy.tank.facing = Direction::along(prey - enemy.tank.at).unwrap_or_default()
            }
            None => self.follow_course(enemy, breed, prey),
        }
        enemy.tank.reload_frames = enemy.tank.reload_frames.saturating_sub(1);
        if enemy.tank.reload_frames == 0 {
            self.enemy_fires(enemy, breed, cues);
        }
    }

    /// A hunter heads for its prey, and wanders only to get round what has stopped it.
    fn follow_course(&self, enemy: &mut Enemy, breed: &Breed, prey: Option<Point>) {
        let from = enemy.tank.at;
        let chase =
            prey.filter(|_| enemy.course_frames == 0).and_then(|prey| self.line_up(prey - from));
        if chase.is_none() && enemy.course_frames == 0 {
            self.pick_course(enemy);
        }
        enemy.course_frames = enemy.course_frames.saturating_sub(1);
        let Some(course) = chase.or(enemy.course) else { return };
        self.drive(&mut enemy.tank, course, self.quickened(breed.speed));
        if enemy.tank.at == from && chase.is_some() {
            self.pick_course(enemy);
        } else if enemy.tank.at == from {
            enemy.course_frames /= 2;
        }
    }

    fn pick_course(&self, enemy: &mut Enemy) {
        let rules = &self.rules().waves;
        let any_way = Direction::North.turned(enemy.rng.between(0, 7));
        enemy.course = (enemy.rng.below(rules.stand_odds) > 0).then_some(any_way);
        enemy.course_frames =
            enemy.rng.between(rules.wander_frames.0, rules.wander_frames.1) as u16;
    }

    /// Diagonally until it shares a row or a column with its prey, and then along that.
    fn line_up(&self, offset: Point) -> Option<Direction> {
        let sign = |length: i32| {
            if length.abs() < self.rules().tank_size / 2 { 0 } else { length.signum() }
        };
        Direction::along(Point::new(sign(offset.x), sign(offset.y)))
    }

    fn enemy_fires(&mut self, enemy: &mut Enemy, breed: &Breed, cues: &mut Cues) {
        let gun = Gun { seat: None, shell_speed: self.quickened(self.rules().waves.shell_speed) };
        let tank = &mut enemy.tank;

        if tank.shots.checked_rem(breed.super_every) == Some(1) {
            self.super_fire(tank, gun, cues);
        } else {
            self.fire(tank, gun, cues);
        }
        let frames = enemy.rng.between(breed.reload_frames.0, breed.reload_frames.1);
        tank.reload_frames = (frames * 100 / self.quickened(100)) as u16;
    }

    fn nearest_player(&self, to: Point) -> Option<Point> {
        let players = self.seats.iter().filter_map(|player| Some(player.tank?.at));
        players.min_by_key(|&at| (at - to).length_squared())
    }

    fn quickened(&self, speed: i32) -> i32 {
        let waves_past = self.waves.map_or(0, |waves| i32::from(waves.number.saturating_sub(1)));
        speed * (100 + waves_past * self.rules().waves.speed_up_percent) / 100
    }
}
