//! What enemies fire.

use serde::{Deserialize, Serialize};
use tandem_core::motion::Point;
use tandem_core::sim::{Cues, Rng};

use super::boss::Manner;
use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::Planes;
use super::rules::WIDTH;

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
    /// A row across the screen, with one gap.
    Wall,
    /// One slow bullet, straight down.
    Rain,
}

const WALL_BULLETS: i32 = 28;
const WALL_GAP_BULLETS: i32 = 4;

impl Planes {
    pub(super) fn work_guns(&mut self, enemy: &Enemy, cues: &mut Cues) {
        let volleys = match self.trick_of(enemy) {
            Some(Manner::Lunges | Manner::Blinks) => 0,
            Some(Manner::Rages) => 2,
            _ => 1,
        };
        let mut has_fired = false;
        for later in 0..volleys {
            has_fired |= self.volley_of(enemy, later).is_some_and(|it| self.fire_if_due(enemy, it));
        }
        if has_fired {
            let serial = u32::from(enemy.id) << 16 | u32::from(enemy.age);
            cues.push(CueKind::EnemyShot.cue(0, serial, enemy.at));
        }
    }

    fn fire_if_due(&mut self, enemy: &Enemy, volley: Volley) -> bool {
        let rules = self.rules();
        let frames = i32::from(volley.frames) * 100 / self.quickened(100);
        let age = i32::from(enemy.age);
        if age % frames != frames / 2 || !(0..rules.lowest_firing_line).contains(&enemy.at.y) {
            return false;
        }
        let down = Point::new(0, self.quickened(rules.bullet_speed));
        let (heading, bullets, first, apart) = match volley.pattern {
            Pattern::Fan { bullets, degrees_apart } => (
                self.aim(enemy.at, down.y),
                bullets,
                -degrees_apart * (bullets - 1) / 2,
                degrees_apart,
            ),
            Pattern::Ring { bullets, degrees_turned } => {
                (down, bullets, age / frames * degrees_turned, 360 / bullets)
            }
            Pattern::Rain => (down.scaled(1, 2), 1, 0, 0),
            Pattern::Wall => {
                self.fire_wall(enemy, down.scaled(2, 3));
                return true;
            }
        };
        for place in 0..bullets {
            self.bullets
                .spawn(Bullet { at: enemy.at, step: turned(heading, first + place * apart) });
        }
        true
    }

    fn fire_wall(&mut self, enemy: &Enemy, step: Point) {
        let gap =
            Rng::new(self.seed, enemy.age.into()).between(4, WALL_BULLETS - WALL_GAP_BULLETS - 4);
        for place in (0..gap).chain(gap + WALL_GAP_BULLETS..WALL_BULLETS) {
            let at = Point::new((2 * place + 1) * WIDTH / (2 * WALL_BULLETS), enemy.at.y);
            self.bullets.spawn(Bullet { at, step });
        }
    }

    /// For a boss, that of so many turns `later`.
    fn volley_of(&self, enemy: &Enemy, later: u16) -> Option<Volley> {
        let rules = self.rules();
        if enemy.kind != Kind::Boss {
            return rules.breed(enemy.kind).volley;
        }
        let (turn, newest) =
            (enemy.age / rules.boss_volley_frames + later, u16::from(self.stage.number));
        match self.boss_kind() {
            Some(boss) => Some(boss.volleys[usize::from(turn) % boss.volleys.len()]),
            None => rules.boss_volleys.get(usize::from(newest - turn % (newest + 1))).copied(),
        }
    }

    fn quickened(&self, speed: i32) -> i32 {
        let of_stage =
            100 + (i32::from(self.stage.number) - 1) * self.rules().stages.speed_up_percent;
        speed * of_stage / 100 * self.difficulty().speed_percent / 100
    }
}

fn turned(step: Point, degrees: i32) -> Point {
    const UNIT: i32 = 1 << 12;
    let up = Point::on_circle(degrees, UNIT);
    step.scaled(-up.y, UNIT) + Point::new(-step.y, step.x).scaled(up.x, UNIT)
}
