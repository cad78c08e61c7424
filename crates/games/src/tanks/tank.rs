//! What players' and enemies' tanks have in common: driving and firing.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point, Rect};
use tandem_core::sim::{Cues, Digest};

use super::MAX_PLAYERS;
use super::arena::TILE;
use super::cue_kind::CueKind;
use super::game::{MAX_ENEMIES, Tanks};
use super::shell::Shell;

/// Three tiles by three, and every tank.
const MAX_OBSTACLES: usize = 9 + MAX_PLAYERS + MAX_ENEMIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tank {
    /// Made from the seat and life, or from the wave and place in it, so no rollback changes it.
    pub(super) id: u16,
    pub(super) at: Point,
    pub(super) facing: Direction,
    pub(super) health: u8,
    pub(super) reload_frames: u16,
    pub(super) shots: u16,
}

impl Tank {
    pub(super) fn new(id: u16, at: Point, health: u8) -> Self {
        let facing = Direction::along(super::arena::CENTRE - at).unwrap_or_default();
        Self { id, at, facing, health, reload_frames: 0, shots: 0 }
    }

    /// Names the newest shot among all of the match, with three bits left for a shell's direction.
    pub(super) fn shot_serial(&self) -> u32 {
        u32::from(self.id) << 19 | u32::from(self.shots) << 3
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        self.at.digest(digest);
        digest.number(self.facing as u8);
        digest.number(self.health);
    }
}

/// Who fires, and how fast the shells fly.
#[derive(Clone, Copy)]
pub(super) struct Gun {
    pub(super) seat: Option<u8>,
    pub(super) shell_speed: i32,
}

impl Tanks {
    pub(super) fn hull(&self, at: Point) -> Rect {
        Rect::square(at, self.rules().tank_size)
    }

    pub(super) fn tanks(&self) -> impl Iterator<Item = &Tank> {
        let seats = &self.seats[..self.seat_count.into()];
        let players = seats.iter().filter_map(|player| player.tank.as_ref());
        players.chain(self.enemies.iter().map(|enemy| &enemy.tank))
    }

    pub(super) fn has_room_at(&self, at: Point) -> bool {
        !self.tanks().any(|tank| self.hull(tank.at).overlaps(self.hull(at)))
    }

    /// Tanks move one after another, each only into free space, so none ever overlap.
    pub(super) fn drive(&self, tank: &mut Tank, direction: Direction, speed: i32) {
        let (hull, step) = (self.hull(tank.at), direction.times(speed));
        let reach = self.rules().corner_reach;
        // A tank that is stuck tries dozens of places, all to the sides of a straight step.
        let aside = |along: i32| if along == 0 { reach } else { 0 };
        let mut near = hull.swept(step);
        near.half += Point::new(aside(step.x), aside(step.y));
        let mut obstacles = ArrayVec::<Rect, MAX_OBSTACLES>::new();
        let walls = near.tiles(TILE).filter(|&tile| self.arena.ground(tile).stops_tanks());
        walls.for_each(|tile| obstacles.push(Rect::square(tile.centre(TILE), TILE)));
        let hulls = self.tanks().map(|other| (other.id, Rect { centre: other.at, ..hull }));
        let hulls = hulls.filter(|it| it.1.overlaps(near) && it.0 != tank.id);
        hulls.for_each(|it| obstacles.push(it.1));
        let is_blocked = |hull| obstacles.iter().any(|it| it.overlaps(hull));
        tank.at = hull.slide_round_corners(step, reach, is_blocked);
        tank.facing = direction;
    }

    pub(super) fn fire(&mut self, tank: &mut Tank, gun: Gun, cues: &mut Cues) {
        let event = if gun.seat.is_some() { CueKind::Shot } else { CueKind::EnemyShot };
        self.launch(tank, gun, &[tank.facing], event, cues);
    }

    pub(super) fn super_fire(&mut self, tank: &mut Tank, gun: Gun, cues: &mut Cues) {
        self.launch(tank, gun, &Direction::ALL, CueKind::SuperFire, cues);
    }

    fn launch(
        &mut self,
        tank: &mut Tank,
        gun: Gun,
        ways: &[Direction],
        event: CueKind,
        cues: &mut Cues,
    ) {
        tank.shots = tank.shots.wrapping_add(1);
        let pool = if gun.seat.is_some() { &mut self.shells } else { &mut self.enemy_shells };
        for &way in ways {
            let id = tank.shot_serial() | way as u32;
            pool.spawn(Shell { id, seat: gun.seat, at: tank.at, step: way.times(gun.shell_speed) });
        }
        cues.push(event.cue(gun.seat.unwrap_or(0), tank.shot_serial(), tank.at));
    }
}
