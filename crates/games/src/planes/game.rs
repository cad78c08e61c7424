//! The state of a match, and the order of things in a frame.

use serde::{Deserialize, Serialize};
use tandem_core::motion::Pool;
use tandem_core::sim::{
    COUNTDOWN_FRAMES, Cues, Digest, Ending, Fate, Game, Input, Setup, Stat, StatValue,
};

use super::combat::{Pickup, Shot};
use super::cue_kind::CueKind;
use super::enemy::Enemy;
use super::fighter::Fighter;
use super::gunnery::Bullet;
use super::rules::{Difficulty, Rules};
use super::stage::Stage;
use super::{BOMBS, DIFFICULTY, LIVES, MAX_PLAYERS, SHIP};
use crate::CLOSING_FRAMES;

const MAX_ENEMIES: usize = 48;
pub(super) const MAX_SHOTS: usize = 120;
pub(super) const MAX_BULLETS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Planes {
    pub(super) revision: u32,
    #[serde(skip)]
    pub(super) bombs_a_life: u8,
    pub(super) difficulty: u8,
    pub(super) seed: u64,
    pub(super) frame: u32,
    pub(super) seat_count: u8,
    pub(super) seats: [Fighter; MAX_PLAYERS],
    pub(super) stage: Stage,
    pub(super) enemies: Pool<Enemy, MAX_ENEMIES>,
    /// Outside the pool, so that a full one cannot skip it.
    pub(super) boss: Option<Enemy>,
    pub(super) shots: Pool<Shot, MAX_SHOTS>,
    pub(super) bullets: Pool<Bullet, MAX_BULLETS>,
    pub(super) pickups: Pool<Pickup, 4>,
    /// Frames since the match was decided.
    pub(super) closing_frames: u16,
}

impl Planes {
    pub(super) fn rules(&self) -> &'static Rules {
        Rules::at(self.revision)
    }

    pub(super) fn difficulty(&self) -> &'static Difficulty {
        &self.rules().difficulties[usize::from(self.difficulty)]
    }

    pub(super) fn fighter(&self, seat: u8) -> &Fighter {
        &self.seats[usize::from(seat)]
    }

    pub(super) fn fighter_mut(&mut self, seat: u8) -> &mut Fighter {
        &mut self.seats[usize::from(seat)]
    }

    pub(super) fn all_enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.boss.iter().chain(self.enemies.iter())
    }

    /// Updates each enemy, the boss too, and removes those for which `keep` answers `false`.
    pub(super) fn update_enemies(&mut self, mut keep: impl FnMut(&mut Self, &mut Enemy) -> bool) {
        for slot in 0..MAX_ENEMIES {
            if let Some(mut enemy) = self.enemies[slot] {
                self.enemies[slot] = keep(self, &mut enemy).then_some(enemy);
            }
        }
        self.boss = self.boss.and_then(|mut boss| keep(self, &mut boss).then_some(boss));
    }

    pub(super) fn has_flown_the_last_stage(&self) -> bool {
        self.stage.number > self.rules().stages.last
    }

    pub(super) fn stage_reached(&self) -> u8 {
        self.stage.number.min(self.rules().stages.last)
    }
}

impl Game for Planes {
    fn new(setup: &Setup) -> Self {
        let [lives, bombs] = [LIVES, BOMBS].map(|option| option.of(&setup.options) as u8);
        let mut game = Self {
            revision: setup.revision,
            bombs_a_life: bombs,
            difficulty: DIFFICULTY.of(&setup.options) as u8,
            seed: setup.seed,
            frame: 0,
            seat_count: setup.seats.len() as u8,
            seats: Default::default(),
            stage: Stage::new(setup.options.level),
            enemies: Pool::default(),
            boss: None,
            shots: Pool::default(),
            bullets: Pool::default(),
            pickups: Pool::default(),
            closing_frames: 0,
        };
        for seat in 0..game.seat_count {
            let (at, ship) =
                (game.start_of(seat), SHIP.of_seat(&setup.seats[usize::from(seat)]) as u8);
            *game.fighter_mut(seat) = Fighter { lives, bombs, at, ship, ..Fighter::default() };
        }
        game
    }

    fn copy_fixed(&mut self, from: &Self) {
        self.bombs_a_life = from.bombs_a_life;
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.frame += 1;
        if self.frame <= COUNTDOWN_FRAMES {
            return;
        }
        if self.decision().is_some() {
            self.closing_frames += 1;
        } else {
            self.step_stage(cues);
        }
        for (seat, &input) in (0..self.seat_count).zip(inputs) {
            self.step_fighter(seat, input, cues);
        }
        self.update_enemies(|game, enemy| game.step_enemy(enemy, cues) && game.crash(enemy, cues));
        self.step_shots(cues);
        self.step_bullets(cues);
        self.step_pickups(cues);
    }

    fn depart(&mut self, seat: u8, cues: &mut Cues) {
        let fighter = self.fighter_mut(seat);
        if fighter.is_flying() {
            cues.push(CueKind::FighterDestroyed.cue(seat, fighter.life_serial(), fighter.at));
        }
        (fighter.lives, fighter.has_left) = (0, true);
    }

    fn ending(&self) -> Option<Ending> {
        let frames = if self.has_flown_the_last_stage() {
            self.rules().ending_frames
        } else {
            CLOSING_FRAMES
        };
        (self.closing_frames >= frames).then_some(Ending::Over)
    }

    fn decision(&self) -> Option<Ending> {
        let all_are_out = self.seats.iter().all(|fighter| fighter.lives == 0);
        (all_are_out || self.has_flown_the_last_stage()).then_some(Ending::Over)
    }

    fn fate(&self, seat: u8) -> Fate {
        match self.fighter(seat).lives {
            0 if self.has_bailed_out(seat) && self.decision().is_none() => Fate::Playing,
            0 => Fate::Out,
            _ if self.has_flown_the_last_stage() => Fate::Finished,
            _ => Fate::Playing,
        }
    }

    fn digest(&self, digest: &mut Digest) {
        for fighter in &self.seats[..usize::from(self.seat_count)] {
            fighter.at.digest(digest);
            for count in [fighter.score, fighter.kills, fighter.lives.into(), fighter.bombs.into()]
            {
                digest.number(count);
            }
        }
        digest.number(self.stage.number);
        for enemy in self.all_enemies() {
            enemy.at.digest(digest);
            digest.number(enemy.health);
        }
        self.shots.iter().for_each(|shot| shot.at.digest(digest));
        self.bullets.iter().for_each(|bullet| bullet.at.digest(digest));
        self.pickups.iter().for_each(|pickup| pickup.at.digest(digest));
    }

    fn score(&self, seat: u8) -> u64 {
        self.fighter(seat).score.into()
    }

    fn stats(&self, seat: u8) -> Vec<Stat> {
        let fighter = self.fighter(seat);
        vec![
            Stat { name: "kills", value: StatValue::Count(fighter.kills.into()) },
            Stat { name: "distance", value: StatValue::Count(fighter.distance.into()) },
            Stat { name: "stage", value: StatValue::Gauge(self.stage_reached().into()) },
            Stat { name: "rescues", value: StatValue::Count(fighter.rescues.into()) },
        ]
    }
}
