//! Shells that bounce, and the crates that bring other weapons.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Point, Rect, Tile};
use tandem_core::sim::{Cue, Cues};

use super::{MAX_SHOTS, Rounds, maze};
use crate::tanks::arena::TILE;
use crate::tanks::cue_kind::CueKind;
use crate::tanks::game::Tanks;
use crate::tanks::player::Player;
use crate::tanks::tank::Tank;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::tanks) enum Weapon {
    #[default]
    Shell,
    Scatter,
    Rail,
    Seeker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::tanks) struct Shot {
    pub(in crate::tanks) id: u32,
    pub(in crate::tanks) seat: u8,
    pub(in crate::tanks) weapon: Weapon,
    pub(in crate::tanks) at: Point,
    pub(in crate::tanks) step: Point,
    pub(in crate::tanks) frames_left: u16,
    pub(in crate::tanks) bounces: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::tanks) struct Crate {
    id: u32,
    pub(in crate::tanks) weapon: Weapon,
    pub(in crate::tanks) at: Point,
}

impl Weapon {
    pub(in crate::tanks) const IN_CRATES: [Self; 3] = [Self::Scatter, Self::Rail, Self::Seeker];
}

impl Shot {
    pub(in crate::tanks) fn new(
        game: &Tanks,
        seat: u8,
        weapon: Weapon,
        at: Point,
        degrees: i32,
    ) -> Self {
        let gun = game.rules().rounds.gun(weapon);
        let step = Point::on_circle(degrees, gun.speed);
        Self { id: 0, seat, weapon, at, step, frames_left: gun.life_frames, bounces: 0 }
    }

    #[inline(always)]
    fn wall_after(&self, game: &Tanks, step: Point) -> Option<Tile> {
        let body = Rect::square(self.at + step, game.rules().shell_size);
        body.tiles(TILE).find(|&tile| game.arena.ground(tile).stops_shells())
    }

    /// Moves on by a frame, and gives the wall that it has bounced off, if any.
    pub(super) fn fly(&mut self, game: &Tanks) -> Option<Tile> {
        let Some(wall) = self.wall_after(game, self.step) else {
            self.at += self.step;
            return None;
        };
        // Off a corner that neither half of the step meets alone, it comes straight back.
        let [across, down] = [Point::new(self.step.x, 0), Point::new(0, self.step.y)]
            .map(|it| self.wall_after(game, it).is_some());
        self.step.x *= if across || !down { -1 } else { 1 };
        self.step.y *= if down || !across { -1 } else { 1 };
        self.bounces = self.bounces.saturating_add(1);
        Some(wall)
    }

    /// Until its first bounce it spares its owner.
    pub(super) fn can_hurt(&self, game: &Tanks, seat: u8) -> bool {
        if seat == self.seat { self.bounces > 0 } else { game.terms.can_hurt(self.seat, seat) }
    }

    pub(super) fn victim(&self, game: &Tanks) -> Option<u8> {
        let body = Rect::square(self.at, game.rules().shell_size);
        let size = game.rules().tank_size;
        let is_hit = |player: &Player| {
            player.tank.as_ref().is_some_and(|it| body.overlaps(Rect::square(it.at, size)))
        };
        // Mostly it is nobody, and then the order does not matter.
        game.seats.iter().any(is_hit).then_some(())?;
        game.turn_order().find(|&seat| is_hit(game.player(seat)) && self.can_hurt(game, seat))
    }

    fn home_in(&mut self, game: &Tanks) {
        let rules = &game.rules().rounds;
        let foes = game.turn_order().filter(|&seat| !game.terms.are_friends(self.seat, seat));
        let offsets = foes.filter_map(|seat| Some(game.player(seat).tank?.at - self.at));
        let speed = rules.gun(self.weapon).speed;
        if let Some(offset) = offsets.min_by_key(|offset| offset.length_squared()) {
            let pull = offset.with_length(speed * rules.homing_percent / 100);
            self.step = (self.step + pull).with_length(speed);
        }
    }
}

impl Rounds {
    /// How many more plain shells the seat may have in flight.
    pub(in crate::tanks) fn shells_left(&self, game: &Tanks, seat: u8) -> usize {
        let flying = self.shots.iter().filter(|it| (it.seat, it.weapon) == (seat, Weapon::Shell));
        game.rules().rounds.most_shells.saturating_sub(flying.count())
    }

    pub(super) fn fire(&mut self, game: &mut Tanks, seat: u8, tank: &mut Tank, cues: &mut Cues) {
        let (rules, weapon) = (&game.rules().rounds, self.kit(seat).weapon);
        if tank.reload_frames > 0 || weapon == Weapon::Shell && self.shells_left(game, seat) == 0 {
            return;
        }
        (tank.shots, tank.reload_frames) = (tank.shots + 1, rules.reload_frames);
        for (pellet, degrees) in (0..).zip(rules.gun(weapon).degrees) {
            let shot = Shot::new(game, seat, weapon, tank.at, 45 * tank.facing as i32 + degrees);
            self.shots.spawn(Shot { id: tank.shot_serial() | pellet, ..shot });
        }
        let kit = self.kit_mut(seat);
        kit.shots_left = kit.shots_left.saturating_sub(1);
        if kit.shots_left == 0 {
            kit.weapon = Weapon::Shell;
        }
        game.player_mut(seat).shots += 1;
        let kind = if weapon == Weapon::Shell { CueKind::Shot } else { CueKind::SuperFire };
        cues.push(kind.cue(seat, tank.shot_serial(), tank.at));
    }

    pub(super) fn step_shots(&mut self, game: &mut Tanks, cues: &mut Cues) {
        for slot in 0..MAX_SHOTS {
            if let Some(mut shot) = self.shots[slot] {
                self.shots[slot] = self.step_shot(game, &mut shot, cues).then_some(shot);
            }
        }
    }

    /// Answers whether it flies on.
    fn step_shot(&mut self, game: &mut Tanks, shot: &mut Shot, cues: &mut Cues) -> bool {
        if shot.weapon == Weapon::Seeker {
            shot.home_in(game);
        }
        if let Some(wall) = shot.fly(game) {
            // A tank fires too few shots in a round to use these bits of the serial.
            let serial = shot.id | u32::from(shot.bounces) << 11;
            cues.push(CueKind::Ricochet.cue(shot.seat, serial, shot.at));
            if game.arena.strike(wall) {
                let serial = (i32::from(self.number) << 16 | wall.y << 8 | wall.x) as u32;
                cues.push(CueKind::WallDown.cue(0, serial, wall.centre(TILE)));
            }
        }
        if let Some(victim) = shot.victim(game) {
            let is_kill = self.kill(game, victim, shot.seat, cues);
            self.kit_mut(shot.seat).ricochets += u16::from(is_kill && shot.bounces > 0);
            return false;
        }
        shot.frames_left -= 1;
        shot.frames_left > 0 && !self.shoots_a_mine(game, shot)
    }

    pub(super) fn drop_crate(&mut self, game: &Tanks) {
        let every = game.rules().rounds.crate_frames;
        if self.frame % every == every / 2 {
            let mut rng = self.rng(game);
            let (at, weapon) =
                (maze::any_floor(&mut rng).centre(TILE), Weapon::IN_CRATES[rng.below(3) as usize]);
            if self.crates.iter().all(|it| it.at != at) {
                self.crates.spawn(Crate {
                    id: u32::from(self.number) << 16 | u32::from(self.frame),
                    weapon,
                    at,
                });
            }
        }
    }

    pub(super) fn open_crate(&mut self, game: &Tanks, seat: u8, tank: &Tank, cues: &mut Cues) {
        let (rules, kit) = (&game.rules().rounds, &mut self.kits[usize::from(seat)]);
        self.crates.retain(|&mut Crate { id, weapon, at }| {
            let is_opened = Rect::square(at, rules.crate_size).overlaps(game.hull(tank.at));
            if is_opened {
                (kit.weapon, kit.shots_left) = (weapon, rules.gun(weapon).shots);
                cues.push(Cue { detail: weapon as u64, ..CueKind::CrateOpened.cue(seat, id, at) });
            }
            !is_opened
        });
    }
}
