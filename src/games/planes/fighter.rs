//! A seat: its fighter, its lives and its score.

use serde::{Deserialize, Serialize};

use super::combat::Shot;
use super::cue_kind::CueKind;
use super::game::Planes;
use super::rules::{HEIGHT, WIDTH};
use super::{BOMB, SLOW};
use crate::games::motion::{Direction, Point};
use crate::sim::{Cues, Input};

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
}

impl Fighter {
    pub(super) fn is_flying(&self) -> bool {
        self.lives > 0 && self.respawn_frames == 0
    }
}

impl Planes {
    pub(super) fn start_of(&self, seat: u8) -> Point {
        let x = WIDTH * (i32::from(seat) + 1) / (i32::from(self.seat_count) + 1);
        Point::new(x, self.rules().fighter.start_height)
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
            return;
        }
        fighter.shield_frames = fighter.shield_frames.saturating_sub(1);
        fighter.double_shot_frames = fighter.double_shot_frames.saturating_sub(1);
        if let Some(direction) = Direction::held(input) {
            let speed = if input.is_held(SLOW) { rules.slow_speed } else { rules.speed };
            fighter.at = self.flown(fighter.at, direction.times(speed));
        }
        if self.frame.is_multiple_of(rules.frames_per_metre) {
            fighter.distance += 1;
            fighter.score += 1;
        }
        *self.fighter_mut(seat) = fighter;
        if self.frame.is_multiple_of(rules.fire_frames) {
            self.fire(seat, cues);
        }
        if input.was_pressed(BOMB) && fighter.bombs > 0 {
            self.drop_bomb(seat, cues);
        }
    }

    fn fire(&mut self, seat: u8, cues: &mut Cues) {
        let (rules, fighter) = (&self.rules().fighter, *self.fighter(seat));
        // Guns keep a fixed beat, so the beat's number names a shot whatever a rollback changes.
        let beat = self.frame / rules.fire_frames;
        let spread = rules.double_shot_spread;
        let barrels: &[i32] =
            if fighter.double_shot_frames > 0 { &[-spread, spread] } else { &[0] };
        for (barrel, &x) in (0..).zip(barrels) {
            self.shots.spawn(Shot {
                id: beat * 2 + barrel,
                seat,
                at: fighter.at + Point::new(x, 0),
            });
        }
        cues.push(CueKind::Shot.cue(seat, beat, fighter.at));
    }

    pub(super) fn destroy_fighter(&mut self, seat: u8, cues: &mut Cues) {
        let (rules, start) = (&self.rules().fighter, self.start_of(seat));
        let least_bombs = self.bombs_a_life;
        let fighter = self.fighter_mut(seat);
        cues.push(CueKind::FighterDestroyed.cue(seat, fighter.lives.into(), fighter.at));
        if fighter.lives == 1 {
            cues.push(CueKind::Out.cue(seat, 0, fighter.at));
        }
        *fighter = Fighter {
            lives: fighter.lives - 1,
            at: start,
            respawn_frames: rules.respawn_frames,
            shield_frames: rules.shield_frames,
            double_shot_frames: 0,
            bombs: fighter.bombs.max(least_bombs),
            ..*fighter
        };
    }
}
