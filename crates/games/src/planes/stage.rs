//! Which enemies come, and when: formations drawn from the seed, then a boss.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{PIXEL, Point};
use tandem_core::sim::{Cues, FRAMES_PER_SECOND, Rng};

use super::combat::Cargo;
use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::Planes;
use super::rules::{SCREEN, WIDTH};

const IDS_PER_FORMATION: u16 = 8;
const IDS_PER_STAGE: u16 = 1024;
/// Between two planes of a formation.
const GAP: i32 = 20 * PIXEL;
/// Between a formation and the sides of the screen.
const MARGIN: i32 = 70 * PIXEL;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stage {
    pub(super) number: u8,
    pub(super) frame: u16,
    pub(super) formations_sent: u16,
}

pub(super) struct Formation {
    /// It can come once the stages' formations have flown this long.
    pub(super) first_second: u16,
    pub(super) count: i32,
    pub(super) kind: Kind,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Row,
    Column,
    Wedge,
    Slant,
}

impl Stage {
    pub(super) fn new(number: u8) -> Self {
        Self { number, frame: 0, formations_sent: 0 }
    }
}

impl Planes {
    pub(super) fn step_stage(&mut self, cues: &mut Cues) {
        let rules = &self.rules().stages;
        let Stage { number, frame, formations_sent } = self.stage;
        self.stage.frame += 1;
        if frame == 0 {
            cues.push(CueKind::StageBegun.cue(0, number.into(), SCREEN.centre));
        }
        let Some(flown) = frame.checked_sub(rules.rest_frames) else { return };
        let formations = rules.base_formations
            + rules.formations_per_stage * u16::from(number)
            + rules.formations_per_player * u16::from(self.seat_count - 1);
        if formations_sent < formations && flown >= formations_sent * (rules.frames / formations) {
            self.send_formation(flown);
            self.stage.formations_sent += 1;
        }
        let boss_frame = rules.frames + rules.warning_frames;
        if flown == rules.frames {
            cues.push(CueKind::BossWarning.cue(0, number.into(), SCREEN.centre));
        } else if flown == boss_frame {
            self.send_boss();
        } else if flown > boss_frame && self.boss.is_none() {
            self.stage = Stage::new(number + 1);
            self.revive_all(cues);
            if self.has_flown_the_last_stage() {
                cues.push(CueKind::Victory.cue(0, 0, SCREEN.centre));
            }
        }
    }

    fn send_formation(&mut self, flown: u16) {
        let (rules, sent) = (self.rules(), self.stage.formations_sent);
        let first_id =
            u16::from(self.stage.number) * IDS_PER_STAGE + (sent + 1) * IDS_PER_FORMATION;
        let mut rng = Rng::new(self.seed, first_id.into());
        let second = (u16::from(self.stage.number - 1) * rules.stages.frames + flown)
            / FRAMES_PER_SECOND as u16;
        let choices =
            rules.formations.partition_point(|formation| formation.first_second <= second);
        let formation = &rules.formations[rng.below(choices as u32) as usize];
        let breed = rules.breed(formation.kind);
        let (across, behind) = (breed.width + GAP, breed.height + GAP);
        let last = formation.count - 1;
        let half_span =
            if matches!(formation.shape, Shape::Column) { 0 } else { last * across / 2 };
        let centre = rng.between(MARGIN + half_span, WIDTH - MARGIN - half_span);
        let side = rng.between(0, 1) * 2 - 1;
        for place in 0..=last {
            let from_middle = 2 * place - last;
            let (x, y) = match formation.shape {
                Shape::Row => (from_middle * across / 2, 0),
                Shape::Column => (0, place * behind),
                Shape::Wedge => (from_middle * across / 2, from_middle.abs() * behind / 3),
                Shape::Slant => (side * from_middle * across / 2, place * behind),
            };
            let enemy = self.enemy(first_id + place as u16, formation.kind, centre + x, y);
            self.enemies
                .spawn(Enemy { cargo: self.cargo_of(sent).filter(|_| place == last / 2), ..enemy });
        }
    }

    fn cargo_of(&self, formation: u16) -> Option<Cargo> {
        let rules = &self.rules().stages;
        let is_bomb = formation / rules.cargo_every % rules.bomb_every == 1;
        (formation % rules.cargo_every == 2).then_some(if is_bomb {
            Cargo::Bomb
        } else {
            Cargo::DoubleShot
        })
    }

    fn send_boss(&mut self) {
        let boss =
            self.enemy(u16::from(self.stage.number) * IDS_PER_STAGE, Kind::Boss, WIDTH / 2, 0);
        self.boss =
            Some(Enemy { health: self.boss_health(), cargo: Some(Cargo::DoubleShot), ..boss });
    }

    /// Half as much again for each further player.
    pub(super) fn boss_health(&self) -> u16 {
        let rules = self.rules();
        let alone = rules.breed(Kind::Boss).health
            + rules.stages.boss_health_per_stage * u16::from(self.stage.number);
        let usual = u32::from(alone) * (u32::from(self.seat_count) + 1) / 2;
        (usual * self.difficulty().boss_health_percent / 100) as u16
    }

    /// A new enemy, `behind` the top edge.
    pub(super) fn enemy(&self, id: u16, kind: Kind, x: i32, behind: i32) -> Enemy {
        let breed = self.rules().breed(kind);
        let (at, step) = (Point::new(x, -behind - breed.height), Point::new(0, breed.speed));
        Enemy { id, kind, at, step, health: breed.health, age: 0, cargo: None }
    }
}
