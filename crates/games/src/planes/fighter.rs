//! A seat: its fighter, its lives and its score.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point};
use tandem_core::sim::{Cues, Input};

use super::combat::Shot;
use super::cue_kind::CueKind;
use super::game::Planes;
use super::rules::{HEIGHT, Ship, WIDTH};
use super::{BOMB, SLOW};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fighter {
    /// The distance plus the points for kills.
    pub(super) score: u32,
    pub(super) distance: u32,
    pub(super) kills: u32,
    /// Counting the one in flight. None for an empty seat, or one that has left.
    pub(super) lives: u8,
    pub(super) at: Point,
    /// Until the next life begins.
    pub(super) respawn_frames: u16,
    pub(super) shield_frames: u16,
    pub(super) double_shot_frames: u16,
    pub(super) bombs: u8,
    pub(super) bombs_dropped: u32,
    /// Its place among the rules' ships.
    pub(super) ship: u8,
    pub(super) has_left: bool,
    pub(super) revivals: u16,
    /// Friends that it has picked up.
    pub(super) rescues: u16,
}

impl Fighter {
    pub(super) fn is_flying(&self) -> bool {
        self.lives > 0 && self.respawn_frames == 0
    }

    /// Names the present life among all of the match.
    pub(super) fn life_serial(&self) -> u32 {
        u32::from(self.revivals) << 8 | u32::from(self.lives)
    }
}

impl Planes {
    pub(super) fn start_of(&self, seat: u8) -> Point {
        let x = WIDTH * (i32::from(seat) + 1) / (i32::from(self.seat_count) + 1);
        Point::new(x, self.rules().fighter.start_height)
    }

    pub(super) fn ship(&self, seat: u8) -> &'static Ship {
        &self.rules().ships[usize::from(self.fighter(seat).ship)]
    }

    /// Where a fighter is after moving, held within the screen.
    pub(super) fn flown(&self, from: Point, step: Point) -> Point {
        let (to, margin) = (from + step, self.rules().fighter.size / 2);
        Point::new(to.x.clamp(margin, WIDTH - margin), to.y.clamp(margin, HEIGHT - margin))
    }

    pub(super) fn step_fighter(&mut self, seat: u8, input: Input, cues: &mut Cues) {
        let rules = &self.rules().fighter;
        let mut fighter = *self.fighter(seat);
        if !fighter.is_flying() {
            self.fighter_mut(seat).respawn_frames = fighter.respawn_frames.saturating_sub(1);
            return self.step_parachute(seat, cues);
        }
        fighter.shield_frames = fighter.shield_frames.saturating_sub(1);
        fighter.double_shot_frames = fighter.double_shot_frames.saturating_sub(1);
        if let Some(direction) = Direction::held(input) {
            let speed = if input.is_held(SLOW) { rules.slow_speed } else { self.ship(seat).speed };
            fighter.at = self.flown(fighter.at, direction.times(speed));
        }
        if self.frame.is_multiple_of(rules.frames_per_metre) {
            fighter.distance += 1;
            fighter.score += 1;
        }
        *self.fighter_mut(seat) = fighter;
        if self.frame.is_multiple_of(self.ship(seat).fire_frames) {
            self.fire(seat, cues);
        }
        if input.was_pressed(BOMB) && fighter.bombs > 0 {
            self.drop_bomb(seat, cues);
        }
    }

    fn fire(&mut self, seat: u8, cues: &mut Cues) {
        let (rules, ship, fighter) = (&self.rules().fighter, self.ship(seat), *self.fighter(seat));
        // Guns keep a fixed beat, so the beat's number names a shot whatever a rollback changes.
        let beat = self.frame / ship.fire_frames;
        let spread = rules.double_shot_spread;
        let barrels: &[i32] =
            if fighter.double_shot_frames > 0 { &[-spread, spread] } else { &[0] };
        let shots = barrels.iter().flat_map(|&x| ship.drifts.iter().map(move |&drift| (x, drift)));
        for (id, (x, drift)) in (beat * 2 * ship.drifts.len() as u32..).zip(shots) {
            let at = fighter.at + Point::new(x, 0);
            self.shots.spawn(Shot { id, seat, at, drift, frames_left: ship.reach_frames });
        }
        cues.push(CueKind::Shot.cue(seat, beat, fighter.at));
    }

    pub(super) fn destroy_fighter(&mut self, seat: u8, cues: &mut Cues) {
        let (rules, start) = (&self.rules().fighter, self.start_of(seat));
        let least_bombs = self.bombs_a_life;
        let rescue = self.rules().rescue.as_ref().filter(|_| self.fighter(seat).lives == 1);
        let fighter = self.fighter_mut(seat);
        cues.push(CueKind::FighterDestroyed.cue(seat, fighter.life_serial(), fighter.at));
        if fighter.lives == 1 {
            cues.push(CueKind::Out.cue(seat, fighter.revivals.into(), fighter.at));
        }
        *fighter = Fighter {
            lives: fighter.lives - 1,
            at: rescue.map_or(start, |_| fighter.at),
            respawn_frames: rescue.map_or(rules.respawn_frames, |it| it.wait_frames),
            shield_frames: rules.shield_frames,
            double_shot_frames: 0,
            bombs: fighter.bombs.max(least_bombs),
            ..*fighter
        };
    }
}
