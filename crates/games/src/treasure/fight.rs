//! Shots, and what they do to beetles and walls.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point, Rect, Tile};
use tandem_core::sim::{Cues, SeatSet};

use super::MAX_SEATS;
use super::beetle::{Beetle, Life};
use super::cue_kind::CueKind;
use super::game::{MAX_ITEMS, Treasure};
use super::loot::{Item, Kind};
use super::map::{Cell, TILE};
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shot {
    /// Counts its beetle's shots.
    pub(super) number: u32,
    pub(super) at: Point,
    pub(super) heading: Direction,
    pub(super) flown: i32,
}

impl Beetle {
    pub(super) fn fire(&mut self, rules: &Rules, cues: &mut Cues) {
        let shot = Shot { number: self.tally.shots, at: self.at, heading: self.facing, flown: 0 };
        if self.timers.reload == 0 && self.shots.spawn(shot) {
            self.timers.reload =
                if self.timers.rapid > 0 { rules.rapid_reload_frames } else { rules.reload_frames };
            self.tally.shots += 1;
            cues.push(self.cue(CueKind::Fired, shot.number));
        }
    }
}

impl Treasure {
    /// Every shot lands before anyone dies, so the order of the seats gives no edge.
    pub(super) fn fly_shots(&mut self, cues: &mut Cues) {
        let mut hit_by_rivals = SeatSet::EMPTY;
        for shooter in 0..MAX_SEATS {
            let mut shots = self.seats[shooter].shots;
            shots.retain(|shot| self.fly(shooter, shot, &mut hit_by_rivals, cues));
            self.seats[shooter].shots = shots;
        }
        for seat in 0..MAX_SEATS {
            if self.seats[seat].is_alive() && self.seats[seat].health == 0 {
                // Or a team would farm its own for shells.
                let is_betrayed =
                    self.terms.has_friendly_fire && !hit_by_rivals.contains(seat as u8);
                self.die(seat, !is_betrayed, cues);
            }
        }
    }

    /// Whether the shot flies on.
    fn fly(
        &mut self,
        shooter: usize,
        shot: &mut Shot,
        hit_by_rivals: &mut SeatSet,
        cues: &mut Cues,
    ) -> bool {
        let rules = self.rules();
        shot.at += shot.heading.times(rules.shot_speed);
        shot.flown += rules.shot_speed;
        let (body, team) = (Rect::square(shot.at, rules.shot_size), self.seats[shooter].team);
        let is_hit = |beetle: &Beetle| {
            let is_target = beetle.team != team
                || self.terms.has_friendly_fire && usize::from(beetle.seat) != shooter;
            beetle.is_alive() && is_target && beetle.body(rules).overlaps(body)
        };
        if let Some(victim) = self.seats.iter().position(is_hit) {
            let is_rival = self.seats[victim].team != team;
            if is_rival {
                hit_by_rivals.insert(victim as u8);
            }
            self.strike(is_rival.then_some(shooter), victim, cues);
            return false;
        }
        let walls = body.tiles(TILE).filter(|&tile| self.terrain.stops_shots(tile));
        if let Some(wall) = walls.min_by_key(|tile| (tile.centre(TILE) - shot.at).length_squared())
        {
            self.chip(shooter, shot, wall, cues);
            return false;
        }
        shot.flown < rules.shot_range
    }

    /// Only a rival gets the credit.
    fn strike(&mut self, rival: Option<usize>, victim: usize, cues: &mut Cues) {
        let rules = self.rules();
        let beetle = &mut self.seats[victim];
        beetle.tally.struck += 1;
        if beetle.timers.shield > 0 {
            return cues.push(beetle.cue(CueKind::Shielded, beetle.tally.struck));
        }
        cues.push(beetle.cue(CueKind::Hurt, beetle.tally.struck));
        let is_fatal = (1..=rules.damage).contains(&beetle.health);
        beetle.health = beetle.health.saturating_sub(rules.damage);
        beetle.timers.dazed = rules.dazed_frames;
        self.drop_load(victim, cues);
        if let Some(rival) = rival {
            self.seats[rival].tally.hits += 1;
            self.seats[rival].tally.kills += u32::from(is_fatal);
        }
    }

    fn chip(&mut self, shooter: usize, shot: &Shot, tile: Tile, cues: &mut Cues) {
        let cue = |event: CueKind, at| event.cue(shooter as u8, shot.number, at);
        let Cell::Earth(wall) = self.terrain.cell(tile) else {
            return cues.push(cue(CueKind::HitStone, shot.at));
        };
        let hits_left = &mut self.terrain.earth[usize::from(wall)];
        *hits_left -= 1;
        if *hits_left > 0 {
            return cues.push(cue(CueKind::HitEarth, shot.at));
        }
        let centre = tile.centre(TILE);
        cues.push(cue(CueKind::WallFell, centre));
        self.seats[shooter].tally.walls += 1;
        for item in self.field.iter_mut().filter(|item| item.at == centre) {
            item.is_buried = false;
        }
    }

    fn die(&mut self, seat: usize, leaves_shell: bool, cues: &mut Cues) {
        // A slot stays free for each load, so that a drop never fails.
        let has_room = self.treasure_left() < MAX_ITEMS;
        let wait_frames = self.terms.respawn_frames;
        let beetle = &mut self.seats[seat];
        beetle.vanish(Life::Dead { wait_frames });
        beetle.tally.deaths += 1;
        cues.push(beetle.cue(CueKind::Died, beetle.tally.deaths));
        if has_room && leaves_shell {
            self.field.spawn(Item { kind: Kind::Shell, at: beetle.at, is_buried: false });
            self.shells_left += 1;
        }
    }
}
