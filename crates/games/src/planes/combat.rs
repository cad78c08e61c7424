//! What happens when things meet: shots, bullets, planes, pick-ups and bombs.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Point, Pool, Rect};
use tandem_core::sim::{Cue, Cues};

use super::boss::Manner;
use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::{MAX_BULLETS, MAX_SHOTS, Planes};
use super::gunnery::Bullet;
use super::rules::SCREEN;

/// A fighter's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shot {
    pub(super) id: u32,
    pub(super) seat: u8,
    pub(super) at: Point,
    /// To the side.
    pub(super) drift: i32,
    pub(super) frames_left: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Cargo {
    DoubleShot,
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pickup {
    /// That of the enemy that dropped it.
    pub(super) id: u16,
    pub(super) cargo: Cargo,
    pub(super) at: Point,
}

impl Shot {
    fn step(&self, speed: i32) -> Point {
        Point::new(self.drift, -speed)
    }
}

impl Planes {
    pub(super) fn step_of(&self, shot: &Shot) -> Point {
        shot.step(self.rules().fighter.shot_speed)
    }

    pub(super) fn step_shots(&mut self, cues: &mut Cues) {
        let rules = &self.rules().fighter;
        // Every enemy looks at every shot, so their paths are worked out once and kept together.
        let (mut paths, mut count) = ([(0, SCREEN); MAX_SHOTS], 0);
        for (slot, shot) in self.shots.slots() {
            paths[count] = (slot, Rect::square(shot.at, rules.shot_size).swept(self.step_of(shot)));
            count += 1;
        }
        self.update_enemies(|game, enemy| {
            let body = game.body(enemy);
            if enemy.age == 0 || game.is_faded(enemy) {
                return true;
            }
            let is_shielded = game.trick_of(enemy) == Some(Manner::Shields);
            for &(slot, _) in paths[..count].iter().filter(|it| it.1.overlaps(body)) {
                if let Some(shot) = game.shots[slot].take_if(|_| enemy.health > 0)
                    && !is_shielded
                    && game.hurt_enemy(enemy, game.ship(shot.seat).damage, shot.seat, cues)
                {
                    cues.push(Cue {
                        detail: enemy.id.into(),
                        ..CueKind::EnemyHit.cue(shot.seat, shot.id, shot.at + game.step_of(&shot))
                    });
                }
            }
            enemy.health > 0
        });
        self.shots.retain(|shot| {
            shot.at += shot.step(rules.shot_speed);
            shot.frames_left -= 1;
            shot.frames_left > 0 && Rect::square(shot.at, rules.shot_size).overlaps(SCREEN)
        });
    }

    /// Answers whether it survives.
    fn hurt_enemy(&mut self, enemy: &mut Enemy, damage: u16, seat: u8, cues: &mut Cues) -> bool {
        enemy.health = enemy.health.saturating_sub(damage);
        if enemy.health > 0 {
            return true;
        }
        let points = self.rules().breed(enemy.kind).points;
        let fighter = self.fighter_mut(seat);
        fighter.kills += 1;
        fighter.score += points;
        if let Some(cargo) = enemy.cargo {
            self.pickups.spawn(Pickup { id: enemy.id, cargo, at: enemy.at });
        }
        let mut event = CueKind::EnemyDestroyed;
        if enemy.kind == Kind::Boss {
            (event, self.bullets) = (CueKind::BossDestroyed, Pool::default());
        }
        cues.push(Cue { detail: points.into(), ..event.cue(0, enemy.id.into(), enemy.at) });
        false
    }

    /// Clears the screen of bullets and of every enemy but a boss, which it only hurts.
    pub(super) fn drop_bomb(&mut self, seat: u8, cues: &mut Cues) {
        let rules = self.rules();
        let fighter = self.fighter_mut(seat);
        fighter.bombs -= 1;
        fighter.bombs_dropped += 1;
        fighter.shield_frames = fighter.shield_frames.max(rules.fighter.bomb_shield_frames);
        cues.push(CueKind::Bomb.cue(seat, fighter.bombs_dropped, fighter.at));
        self.bullets = Pool::default();
        let boss_damage = self.boss_health() * rules.bomb_boss_percent / 100;
        self.update_enemies(|game, enemy| {
            let damage = if enemy.kind == Kind::Boss { boss_damage } else { enemy.health };
            enemy.age == 0 || game.hurt_enemy(enemy, damage, seat, cues)
        });
    }

    /// The first fighter without a shield whose core is in the way of a step.
    #[inline(always)]
    fn fighter_hit_by(&self, body: Rect, step: Point) -> Option<u8> {
        let (path, core_size) = (body.swept(step), self.rules().fighter.core_size);
        (0..self.seat_count).find(|&seat| {
            let fighter = self.fighter(seat);
            let core = Rect::square(fighter.at, core_size);
            path.overlaps(core)
                && body.crosses(step, core)
                && fighter.is_flying()
                && fighter.shield_frames == 0
        })
    }

    pub(super) fn step_bullets(&mut self, cues: &mut Cues) {
        let size = self.rules().bullet_size;
        for slot in 0..MAX_BULLETS {
            let Some(Bullet { at, step, .. }) = self.bullets[slot] else { continue };
            let body = Rect::square(at, size);
            let victim = self.fighter_hit_by(body, step);
            victim.inspect(|&seat| self.destroy_fighter(seat, cues));
            self.bullets[slot].take_if(|bullet| {
                bullet.at += step;
                victim.is_some() || !body.moved(step).overlaps(SCREEN)
            });
        }
    }

    /// A crash destroys the fighter, and any enemy but a boss. Answers whether the enemy survives.
    pub(super) fn crash(&mut self, enemy: &mut Enemy, cues: &mut Cues) -> bool {
        let hit = self.fighter_hit_by(self.body(enemy), Point::ZERO);
        let Some(seat) = hit.filter(|_| !self.is_faded(enemy)) else { return true };
        self.destroy_fighter(seat, cues);
        enemy.kind == Kind::Boss || self.hurt_enemy(enemy, enemy.health, seat, cues)
    }

    pub(super) fn step_pickups(&mut self, cues: &mut Cues) {
        let rules = self.rules();
        self.pickups.retain(|pickup| {
            pickup.at.y += rules.pickup_speed;
            let body = Rect::square(pickup.at, rules.pickup_size);
            let touching = (0..).zip(&mut self.seats).filter(|(_, fighter)| {
                fighter.is_flying() && Rect::square(fighter.at, rules.fighter.size).overlaps(body)
            });
            let Some((seat, fighter)) =
                touching.min_by_key(|(_, fighter)| fighter.at.distance(pickup.at))
            else {
                return body.overlaps(SCREEN);
            };
            match pickup.cargo {
                Cargo::DoubleShot => fighter.double_shot_frames = rules.fighter.double_shot_frames,
                Cargo::Bomb => fighter.bombs = rules.fighter.most_bombs.min(fighter.bombs + 1),
            }
            cues.push(Cue {
                detail: pickup.cargo as u64,
                ..CueKind::PickedUp.cue(seat, pickup.id.into(), pickup.at)
            });
            false
        });
    }
}
