//! Picking a fight, lining up a shot and stepping out of one's way.

use tandem_core::motion::{Direction, PIXEL, Point, Rect};

use super::Intent;
use super::skill::Skill;
use crate::treasure::beetle::Beetle;
use crate::treasure::map::TILE;
use crate::treasure::sight::Sight;

/// An enemy with no load is worth a fight only this near; a carrier, as far as a shot flies.
const BRAWL_RANGE: i32 = 200 * PIXEL;
/// Nearer than this a bot stands its ground to fire.
const STANDOFF: i32 = 110 * PIXEL;
/// A shot that passes this near a beetle's centre hits it.
const HIT_WIDTH: i32 = 18 * PIXEL;
/// A fight that lasts this long is a stalemate, perhaps across water.
const PATIENCE_FRAMES: u32 = 300;
const TRUCE_FRAMES: u32 = 120;

#[derive(Debug, Default)]
pub(super) struct Combat {
    /// Rises while there is a target, and falls while there is none.
    alert_frames: u32,
    truce_frames: u32,
}

impl Combat {
    /// `None` leaves the frame to errands.
    pub(super) fn intent(&mut self, sight: &Sight, me: &Beetle, skill: &Skill) -> Option<Intent> {
        self.truce_frames = self.truce_frames.saturating_sub(1);
        let Some(enemy) = target(sight, me).filter(|_| self.truce_frames == 0) else {
            self.alert_frames = self.alert_frames.saturating_sub(2);
            return dodge(sight, me, skill);
        };
        self.alert_frames += 1;
        if self.alert_frames > PATIENCE_FRAMES {
            *self = Self { alert_frames: 0, truce_frames: TRUCE_FRAMES };
        }
        let is_reloading = me.timers.reload > 0;
        let dodge = if is_reloading { dodge(sight, me, skill) } else { None };
        (self.alert_frames > skill.reaction_frames)
            .then(|| dodge.unwrap_or_else(|| attack(sight, me, enemy, skill)))
    }
}

/// The nearest enemy worth shooting. A carrier has better things to do.
fn target<'a>(sight: &'a Sight, me: &Beetle) -> Option<&'a Beetle> {
    let is_worth_it = |enemy: &&Beetle| {
        let range = if enemy.load.is_some() || me.timers.dazed > 0 {
            sight.rules.shot_range - TILE
        } else {
            BRAWL_RANGE
        };
        enemy.team != me.team
            && me.load.is_none()
            && enemy.timers.shield == 0
            && enemy.at.is_within(range, me.at)
            && is_clear(sight, me.at, enemy.at)
    };
    sight.beetles.iter().filter(is_worth_it).min_by_key(|enemy| (enemy.at - me.at).length_squared())
}

fn is_clear(sight: &Sight, from: Point, to: Point) -> bool {
    let samples = from.distance(to) / (TILE / 2) + 1;
    (1..samples).all(|sample| {
        let shot = Rect::square(from + (to - from).scaled(sample, samples), sight.rules.shot_size);
        !shot.tiles(TILE).any(|tile| sight.terrain.stops_shots(tile))
    })
}

/// An offset as a beetle heading that way has it: how far ahead, and how far to the right.
fn ahead_and_right(offset: Point, heading: Direction) -> (i32, i32) {
    let unit = heading.times(PIXEL);
    let dot = |x: i32, y: i32| offset.x / PIXEL * x + offset.y / PIXEL * y;
    (dot(unit.x, unit.y), dot(-unit.y, unit.x))
}

fn attack(sight: &Sight, me: &Beetle, enemy: &Beetle, skill: &Skill) -> Intent {
    let flight_frames = me.at.distance(enemy.at) / sight.rules.shot_speed;
    let offset = enemy.at + enemy.velocity.scaled(flight_frames * skill.lead_percent, 100) - me.at;
    let aim = Direction::along(offset).unwrap_or(me.facing);
    let (ahead, right) = ahead_and_right(offset, aim);
    let is_far = ahead > STANDOFF;
    if right.abs() <= HIT_WIDTH {
        let heading = (is_far || me.facing != aim).then_some(aim);
        return Intent { fires: true, ..Intent::walk(heading) };
    }
    let sidestep = aim.turned(right.signum() * if is_far { 1 } else { 2 });
    Intent { hurries: enemy.load.is_some(), ..Intent::walk(Some(sidestep)) }
}

fn dodge(sight: &Sight, me: &Beetle, skill: &Skill) -> Option<Intent> {
    let is_exposed = skill.dodges && me.timers.shield == 0;
    let mut threats = sight.shots.iter().filter(|(seat, _)| is_exposed && seat % 2 != me.seat % 2);
    threats.find_map(|(_, shot)| {
        let (ahead, right) = ahead_and_right(me.at - shot.at, shot.heading);
        let will_arrive = (0..sight.rules.shot_range - shot.flown).contains(&ahead);
        let away = shot.heading.turned(if right < 0 { -2 } else { 2 });
        (will_arrive && right.abs() < sight.rules.beetle_size)
            .then_some(Intent { hurries: true, ..Intent::walk(Some(away)) })
    })
}
