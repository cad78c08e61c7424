//! Shells in flight, and what they hit.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Point, Rect};
use tandem_core::sim::{Cue, Cues};

use super::arena::TILE;
use super::cue_kind::CueKind;
use super::enemy::Kind;
use super::game::Tanks;
use super::tank::Tank;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shell {
    pub(super) id: u32,
    /// `None` for an enemy's.
    pub(super) seat: Option<u8>,
    pub(super) at: Point,
    pub(super) step: Point,
}

impl Shell {
    fn cue(self, event: CueKind) -> Cue {
        event.cue(self.seat.unwrap_or(0), self.id, self.at + self.step)
    }
}

impl Tanks {
    /// Answers whether the shell strikes something in its step.
    #[inline(always)]
    pub(super) fn is_spent(&mut self, shell: Shell, cues: &mut Cues) -> bool {
        let body = Rect::square(shell.at, self.rules().shell_size);
        let (path, size) = (body.swept(shell.step), self.rules().tank_size);
        let is_near = |tank: &Tank| path.overlaps(Rect::square(tank.at, size));
        let seats = &self.seats[..self.seat_count.into()];
        // Most shells are near no tank, and one quick look says so.
        let may_hit = seats.iter().any(|player| player.tank.as_ref().is_some_and(is_near))
            || shell.seat.is_some() && self.enemies.iter().any(|enemy| is_near(&enemy.tank));
        if may_hit && (self.hit_enemy(shell, body, cues) || self.hit_player(shell, body, cues)) {
            return true;
        }
        if let Some(wall) = self.arena.wall_in_the_way(body, shell.step) {
            cues.push(shell.cue(CueKind::Spark));
            if self.arena.strike(wall) {
                // Each wave rebuilds it, so it falls at most once in each.
                let wave = self.waves.map_or(0, |waves| i32::from(self.wave_serial(waves.number)));
                let serial = (wave << 16 | wall.y << 8 | wall.x) as u32;
                cues.push(CueKind::WallDown.cue(0, serial, wall.centre(TILE)));
            }
            return true;
        }
        false
    }

    #[cold]
    fn hit_enemy(&mut self, shell: Shell, body: Rect, cues: &mut Cues) -> bool {
        let Some(seat) = shell.seat else { return false };
        let Some((slot, &(mut enemy))) = self
            .enemies
            .slots()
            .find(|(_, enemy)| body.crosses(shell.step, self.hull(enemy.tank.at)))
        else {
            return false;
        };
        enemy.tank.health -= 1;
        self.enemies[slot] = (enemy.tank.health > 0).then_some(enemy);
        if enemy.tank.health > 0 {
            cues.push(Cue { detail: enemy.tank.id.into(), ..shell.cue(CueKind::EnemyHit) });
        } else {
            let points = self.credit_kill(seat, self.rules().breed(enemy.kind).points);
            let event = if enemy.kind == Kind::Boss {
                CueKind::BossDestroyed
            } else {
                CueKind::EnemyDestroyed
            };
            cues.push(Cue {
                detail: points.into(),
                ..event.cue(0, enemy.tank.id.into(), enemy.tank.at)
            });
        }
        true
    }

    #[cold]
    fn hit_player(&mut self, shell: Shell, body: Rect, cues: &mut Cues) -> bool {
        if shell.seat.is_some() && self.waves.is_some() && !self.terms.has_friendly_fire {
            return false;
        }
        let in_the_way = |seat| {
            let is_target = shell.seat.is_none_or(|shooter| self.terms.can_hurt(shooter, seat));
            let tank = self.player(seat).tank.filter(|_| is_target)?;
            body.crosses(shell.step, self.hull(tank.at)).then_some((seat, tank))
        };
        let Some((victim, tank)) = (0..self.seat_count).find_map(in_the_way) else { return false };
        if self.player(victim).shield_frames > 0 {
            cues.push(shell.cue(CueKind::Spark));
            return true;
        }
        let rules = self.rules();
        let damage =
            if shell.seat.is_some() { rules.versus.shell_damage } else { rules.waves.shell_damage };
        cues.push(Cue { seat: victim, detail: tank.id.into(), ..shell.cue(CueKind::PlayerHit) });
        if self.hurt_player(victim, damage, cues)
            && let Some(seat) = shell.seat.filter(|&seat| !self.terms.are_friends(seat, victim))
        {
            self.credit_kill(seat, rules.versus.kill_points);
        }
        true
    }
}
