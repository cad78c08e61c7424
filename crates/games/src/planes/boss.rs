//! The eight bosses: each has its own size, way of flying, volleys and trick.

use tandem_core::motion::{PIXEL, Point};
use tandem_core::sim::Rng;

use super::enemy::{Enemy, Kind};
use super::game::Planes;
use super::gunnery::Pattern::{Fan, Rain, Ring, Wall};
use super::gunnery::Volley;
use super::rules::{WIDTH, every};

pub(super) struct Boss {
    pub(super) width: i32,
    pub(super) height: i32,
    /// It takes turns with them.
    pub(super) volleys: &'static [Volley],
    pub(super) manner: Manner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Sways,
    /// Creeps down the screen, and leaves ever less room.
    Advances,
    LaunchesDivers,
    /// Hovers over a fighter, shudders, and drops on it.
    Lunges,
    /// Cannot be hurt for a part of each turn.
    Shields,
    /// Fades out, and comes back elsewhere.
    Blinks,
    FliesEights,
    /// Below half its health it fires two of its volleys at once.
    Rages,
}

const fn boss((width, height): (i32, i32), manner: Manner, volleys: &'static [Volley]) -> Boss {
    Boss { width: width * PIXEL, height: height * PIXEL, volleys, manner }
}

const fn fan(frames: u16, bullets: i32, degrees_apart: i32) -> Volley {
    every(frames, Fan { bullets, degrees_apart })
}

const fn ring(frames: u16, bullets: i32, degrees_turned: i32) -> Volley {
    every(frames, Ring { bullets, degrees_turned })
}

pub(super) const ALL: [Boss; 8] = [
    boss((150, 76), Manner::Sways, &[ring(60, 14, 13), fan(50, 3, 16)]),
    boss((72, 116), Manner::Advances, &[every(110, Wall), fan(45, 3, 20)]),
    boss((104, 96), Manner::LaunchesDivers, &[ring(80, 12, 15)]),
    boss((96, 88), Manner::Lunges, &[fan(70, 5, 14)]),
    boss((100, 100), Manner::Shields, &[ring(12, 4, -11), ring(9, 3, 13)]),
    boss((112, 56), Manner::Blinks, &[fan(50, 7, 13), fan(16, 2, 12)]),
    boss((72, 88), Manner::FliesEights, &[every(9, Rain), ring(50, 20, 7)]),
    boss((212, 88), Manner::Rages, &[every(120, Wall), ring(16, 5, 9), fan(50, 7, 15)]),
];

/// A trick comes round this often, and takes the last part of that time.
const TRICK_FRAMES: u16 = 240;
const WARNING_AT: u16 = 130;
const STRIKE_AT: u16 = 165;
const LUNGE_SPEED: i32 = 10 * PIXEL;
const LAUNCH_FRAMES: u16 = 80;

impl Planes {
    pub(super) fn boss_kind(&self) -> Option<&'static Boss> {
        self.rules().bosses.get(usize::from(self.stage.number) - 1)
    }

    fn manner_of(&self, enemy: &Enemy) -> Option<Manner> {
        self.boss_kind().filter(|_| enemy.kind == Kind::Boss).map(|boss| boss.manner)
    }

    /// Its manner, while it is about to play its trick or is playing it.
    pub(super) fn trick_of(&self, enemy: &Enemy) -> Option<Manner> {
        self.manner_of(enemy).filter(|&manner| match manner {
            Manner::Lunges | Manner::Shields => enemy.age % TRICK_FRAMES >= WARNING_AT,
            Manner::Blinks => enemy.age % TRICK_FRAMES >= STRIKE_AT,
            Manner::Rages => 2 * enemy.health <= self.boss_health(),
            _ => false,
        })
    }

    /// `None` for one that only sways, and for any that is leaving.
    pub(super) fn steer_boss(&self, enemy: &Enemy) -> Option<Point> {
        let (rules, age) = (self.rules(), i32::from(enemy.age));
        let manner = self.manner_of(enemy).filter(|_| enemy.age <= rules.stages.boss_frames)?;
        let (home, beat) =
            (Point::new(WIDTH / 2, rules.flight.boss_height), enemy.age % TRICK_FRAMES);
        let towards = |goal: Point, pixels: i32| {
            let offset = goal - enemy.at;
            offset.with_length(goal.distance(enemy.at).min(pixels * PIXEL))
        };
        let swing = |degrees, pixels: i32| Point::on_circle(degrees, pixels * PIXEL).x;
        Some(match manner {
            Manner::Sways | Manner::LaunchesDivers => return None,
            Manner::Advances => {
                towards(home + Point::new(swing(age / 2, 150), age * PIXEL / 16), 2)
            }
            Manner::Lunges if beat >= STRIKE_AT + 42 => towards(Point::new(enemy.at.x, home.y), 13),
            Manner::Lunges if beat >= STRIKE_AT => Point::new(0, LUNGE_SPEED),
            Manner::Lunges if beat >= WARNING_AT => Point::ZERO,
            Manner::Lunges => {
                let prey = self.nearest_fighter(enemy.at).unwrap_or(home);
                towards(Point::new(prey.x, home.y), 3)
            }
            Manner::Shields => towards(home + Point::new(0, 70 * PIXEL), 2),
            Manner::Blinks if beat == STRIKE_AT + 30 => {
                let mut rng = Rng::new(self.seed, enemy.age.into());
                Point::pixels(rng.between(90, 470), rng.between(70, 240)) - enemy.at
            }
            Manner::Blinks if enemy.age < STRIKE_AT => towards(home, 2),
            Manner::Blinks => Point::ZERO,
            Manner::FliesEights => {
                towards(home + Point::new(swing(age, 210), 50 * PIXEL + swing(2 * age, 90)), 6)
            }
            Manner::Rages => towards(home + Point::new(swing(age / 2, 110), -20 * PIXEL), 2),
        })
    }

    /// Shots pass through it, and so do fighters.
    pub(super) fn is_faded(&self, enemy: &Enemy) -> bool {
        self.trick_of(enemy) == Some(Manner::Blinks)
    }

    pub(super) fn launch_divers(&mut self, boss: &Enemy) {
        if self.manner_of(boss) != Some(Manner::LaunchesDivers)
            || !boss.age.is_multiple_of(LAUNCH_FRAMES)
        {
            return;
        }
        for side in 0..2 {
            // Past the ids of the stage's formations.
            let id = boss.id + 768 + 2 * (boss.age / LAUNCH_FRAMES) + side;
            let step = Point::new((2 * i32::from(side) - 1) * 2 * PIXEL, PIXEL);
            let diver = Enemy { at: boss.at, step, age: 1, ..self.enemy(id, Kind::Diver, 0, 0) };
            self.enemies.spawn(diver);
        }
    }
}
