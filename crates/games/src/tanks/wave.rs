//! Which enemies come, and when.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Pool, Rect};
use tandem_core::sim::{Cue, Cues, Rng};

use super::MAPS;
use super::arena::{Arena, CENTRE, Ground, TILE};
use super::cue_kind::CueKind;
use super::enemy::{Enemy, Kind};
use super::game::Tanks;
use super::rules::Rules;
use super::tank::Tank;

/// Enemy ids count up from the wave's number times this. Those below the first wave's are players'.
const IDS_PER_WAVE: u16 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Waves {
    /// 0 before the first.
    pub(super) number: u8,
    /// Until the next wave.
    pub(super) frames_left: u16,
    pub(super) unsent: u8,
    pub(super) gap_frames: u16,
    pub(super) is_cleared: bool,
}

/// The wave that began the present arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub(super) wave: u8,
    pub(super) is_used: bool,
}

/// Parsed once, since a step may not allocate.
static ARENAS: LazyLock<[Arena; MAPS.len()]> =
    LazyLock::new(|| Rules::at(1).maps.map(|map| Arena::parse(map).expect("maps are checked")));

pub(super) fn built_in_arena(map: usize) -> Arena {
    ARENAS[map]
}

impl Tanks {
    /// Tells a wave from its second try, in ids and cues.
    pub(super) fn wave_serial(&self, number: u8) -> u16 {
        let is_again = self.checkpoint.is_some_and(|it| it.is_used);
        u16::from(number) + u16::from(is_again) * u16::from(self.rules().waves.last)
    }

    /// The place in `MAPS` of the arena. A player's own map stays for the whole match.
    pub(super) fn map(&self) -> Option<usize> {
        let every = self.rules().waves.boss_every;
        let moves =
            self.checkpoint.map_or(0, |it| it.wave / every - (self.terms.first_wave - 1) / every);
        Some((self.terms.map? + usize::from(moves)) % MAPS.len())
    }

    /// Those who are in play go back to their starts, and whatever was left of the enemy stays behind.
    fn enter_arena(&mut self) {
        (self.enemies, self.shells, self.enemy_shells) =
            (Pool::default(), Pool::default(), Pool::default());
        self.arena = self.map().map_or(self.arena, built_in_arena);
        let (starts, shield_frames) = (self.arena.starts, self.rules().player.shield_frames);
        for (player, start) in self.seats.iter_mut().zip(starts) {
            player.tank.iter_mut().for_each(|tank| tank.at = start.centre(TILE));
            player.shield_frames = shield_frames;
        }
    }

    /// A team that is wiped out has one more try from its checkpoint, and keeps its score.
    pub(super) fn go_back_if_beaten(&mut self, cues: &mut Cues) {
        let Some(Checkpoint { wave, is_used: false }) = self.checkpoint else { return };
        if !self.seats_in_play().is_empty() || self.has_beaten_the_last_wave() {
            return;
        }
        self.checkpoint = Some(Checkpoint { wave, is_used: true });
        let frames_left = self.rules().waves.rest_frames + self.rules().player.respawn_frames;
        self.waves =
            Some(Waves { number: wave - 1, frames_left, is_cleared: true, ..Waves::default() });
        self.enter_arena();
        *self.spares_mut(0) = self.terms.spare_tanks;
        let respawn_frames = Some(self.rules().player.respawn_frames);
        for player in self.seats.iter_mut().filter(|player| player.is_present) {
            player.respawn_frames = respawn_frames;
        }
        cues.push(CueKind::BackToCheckpoint.cue(0, wave.into(), CENTRE));
    }

    pub(super) fn step_waves(&mut self, waves: &mut Waves, cues: &mut Cues) {
        let rules = &self.rules().waves;
        waves.frames_left = waves.frames_left.saturating_sub(1);
        waves.gap_frames = waves.gap_frames.saturating_sub(1);
        if waves.frames_left == 0 && waves.number < rules.last {
            let number = waves.number + 1;
            // Half as many again for each further player.
            let unsent = (rules.base_size + number) * (self.seat_count + 1) / 2;
            *waves = Waves { number, frames_left: rules.frames, unsent, ..Waves::default() };
            let is_checkpoint = self.rules().has_checkpoints
                && number % rules.boss_every == 1
                && number > self.checkpoint.map_or(self.terms.first_wave, |it| it.wave);
            if is_checkpoint {
                self.checkpoint = Some(Checkpoint { wave: number, is_used: false });
                self.enter_arena();
            }
            self.rebuild_bricks();
            let kind = if is_checkpoint { CueKind::Checkpoint } else { CueKind::WaveBegun };
            cues.push(Cue {
                detail: number.into(),
                ..kind.cue(0, self.wave_serial(number).into(), CENTRE)
            });
        }
        if waves.unsent > 0 && waves.gap_frames == 0 && self.send_enemy(waves, cues) {
            waves.unsent -= 1;
            waves.gap_frames = rules.gap_frames * 2 / (u16::from(self.seat_count) + 1);
        }
        if waves.unsent == 0 && self.enemies.is_empty() && !waves.is_cleared {
            (waves.is_cleared, waves.frames_left) = (true, rules.rest_frames);
            self.reward_clear(waves.number, cues);
        }
    }

    /// Except where a tank stands.
    fn rebuild_bricks(&mut self) {
        for (tile, ground) in self.arena.tiles() {
            let brick = Rect::square(tile.centre(TILE), TILE);
            if matches!(ground, Ground::CrackedBrick | Ground::Rubble)
                && !self.tanks().any(|tank| self.hull(tank.at).overlaps(brick))
            {
                self.arena.set(tile, Ground::Brick);
            }
        }
    }

    /// Clearing a wave in time also brings back whoever was out.
    fn reward_clear(&mut self, number: u8, cues: &mut Cues) {
        let bonus = self.rules().waves.clear_points * u32::from(number);
        if number.is_multiple_of(self.rules().waves.boss_every) {
            *self.spares_mut(0) += 1;
        }
        for player in self.seats.iter_mut().filter(|player| player.is_present) {
            player.score += bonus;

            if !player.is_in_play() {
                player.respawn_frames = Some(0);
            }
        }
        cues.push(Cue {
            detail: bonus.into(),
            ..CueKind::WaveCleared.cue(0, self.wave_serial(number).into(), CENTRE)
        });
    }

    /// Answers `false` if the pool is full or every gate is taken.
    fn send_enemy(&mut self, waves: &Waves, cues: &mut Cues) -> bool {
        let rules = self.rules();
        let id = self.wave_serial(waves.number) * IDS_PER_WAVE + u16::from(waves.unsent);
        let mut rng = Rng::new(self.seed, id.into());
        let kind = self.pick_kind(waves, &mut rng);
        let mut gates = self.arena.gates;
        rng.shuffle(&mut gates);
        let Some(at) = gates.iter().map(|gate| gate.centre(TILE)).find(|&at| self.has_room_at(at))
        else {
            return false;
        };
        let breed = rules.breed(kind);
        let tank =
            Tank { reload_frames: breed.reload_frames.0 as u16, ..Tank::new(id, at, breed.health) };
        let arrival_frames = rules.waves.arrival_frames;
        // It first drives inwards, or most would wander along the edge for good.
        let (course, course_frames) = (Some(tank.facing), rules.waves.wander_frames.1 as u16);
        let enemy = Enemy { tank, kind, rng, arrival_frames, course, course_frames };
        let is_sent = self.enemies.spawn(enemy);
        if is_sent {
            cues.push(CueKind::Arrival.cue(0, id.into(), at));
        }
        is_sent
    }

    /// A boss wave ends with its bosses, one more each time.
    fn pick_kind(&self, waves: &Waves, rng: &mut Rng) -> Kind {
        let rules = self.rules();
        let boss_every = rules.waves.boss_every;
        if waves.number.is_multiple_of(boss_every) && waves.unsent <= waves.number / boss_every {
            return Kind::Boss;
        }
        let (roll, mut percent) = (rng.below(100), 0);
        let is_picked = |kind: &Kind| {
            let share = &rules.breed(*kind).share;
            let waves_in = u32::from((waves.number + 1).saturating_sub(share.first_wave));
            percent += share.most_percent.min(waves_in * share.percent_per_wave);
            roll < percent
        };
        [Kind::Heavy, Kind::Hunter, Kind::Runner].into_iter().find(is_picked).unwrap_or(Kind::Scout)
    }
}
