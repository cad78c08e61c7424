//! A seat: its tank, its lives and its score.

use serde::{Deserialize, Serialize};
use tandem_core::motion::{Direction, Point};
use tandem_core::sim::{Cues, Input, Rng};

use super::arena::{Arena, TILE};
use super::cue_kind::CueKind;
use super::game::Tanks;
use super::tank::{Gun, Tank};
use super::{CORNERS, FIRE, SUPER_FIRE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) score: u32,
    /// False for an empty seat, and for one that has left.
    pub(super) is_present: bool,
    pub(super) tank: Option<Tank>,
    /// Frames until the next tank, if one is coming.
    pub(super) respawn_frames: Option<u16>,
    /// Against waves, seat 0 keeps those of the whole team.
    pub(super) spares: u8,
    pub(super) shield_frames: u16,
    pub(super) recharge_frames: u16,
    /// A press made while reloading fires as soon as it can.
    pub(super) wants_to_fire: bool,
    pub(super) chain: u8,
    pub(super) chain_frames: u16,
    pub(super) kills: u32,
    pub(super) deaths: u8,
    pub(super) shots: u32,
    pub(super) super_fires: u32,
    pub(super) packs: u32,
}

impl Player {
    pub(super) fn is_in_play(&self) -> bool {
        self.tank.is_some() || self.respawn_frames.is_some()
    }
}

impl Tanks {
    pub(super) fn step_player(&mut self, seat: u8, input: Input, cues: &mut Cues) {
        let player = self.player_mut(seat);
        player.shield_frames = player.shield_frames.saturating_sub(1);
        player.chain_frames = player.chain_frames.saturating_sub(1);
        player.respawn_frames = player.respawn_frames.map(|frames| frames.saturating_sub(1));
        let Some(mut tank) = player.tank else {
            if player.respawn_frames == Some(0) {
                self.respawn(seat, cues);
            }
            return;
        };
        if let Some(direction) = Direction::held(input) {
            self.drive(&mut tank, direction, self.rules().player.speed);
        }
        self.work_gun(seat, &mut tank, input, cues);
        self.touch_pack(seat, &mut tank, cues);
        self.player_mut(seat).tank = Some(tank);
    }

    fn work_gun(&mut self, seat: u8, tank: &mut Tank, input: Input, cues: &mut Cues) {
        let rules = &self.rules().player;
        let gun = Gun { seat: Some(seat), shell_speed: rules.shell_speed };
        let mut player = *self.player(seat);
        if player.recharge_frames == 1 {
            cues.push(CueKind::Recharged.cue(seat, player.super_fires, tank.at));
        }
        player.recharge_frames = player.recharge_frames.saturating_sub(1);
        tank.reload_frames = tank.reload_frames.saturating_sub(1);
        player.wants_to_fire |= input.was_pressed(FIRE);
        let is_held = self.rules().repeats_fire && input.is_held(FIRE);
        if (player.wants_to_fire || is_held) && tank.reload_frames == 0 {
            self.fire(tank, gun, cues);
            (player.wants_to_fire, tank.reload_frames) = (false, rules.reload_frames);
            player.shots += 1;
        }
        if input.was_pressed(SUPER_FIRE) && player.recharge_frames == 0 {
            self.super_fire(tank, gun, cues);
            player.recharge_frames = rules.recharge_frames;
            player.super_fires += 1;
        }
        *self.player_mut(seat) = player;
    }

    /// A tank in full health leaves the pack for whoever needs it.
    fn touch_pack(&mut self, seat: u8, tank: &mut Tank, cues: &mut Cues) {
        let rules = self.rules();
        if tank.health < rules.player.health
            && self.pack().is_some_and(|pack| pack.overlaps(self.hull(tank.at)))
        {
            tank.health = rules.player.health;
            self.pack_return_frames = rules.pack.return_frames;
            self.player_mut(seat).packs += 1;
            cues.push(CueKind::Healed.cue(seat, self.player(seat).packs, tank.at));
        }
    }

    pub(super) fn has_dealt_starts(&self) -> bool {
        self.rules().deals_starts && self.waves.is_none()
    }

    /// The seat's own start or, if a tank stands there, the next free one.
    pub(super) fn own_start(&self, seat: u8) -> Option<Point> {
        let starts = self.arena.starts.iter().cycle().skip(seat.into()).take(CORNERS);
        starts.map(|start| start.centre(TILE)).find(|&at| self.has_room_at(at))
    }

    /// The one farthest from any tank. With more seats than starts, the gates count too.
    fn dealt_start(&self, id: u16) -> Option<Point> {
        let Arena { mut starts, mut gates, .. } = self.arena;
        let mut rng = Rng::new(self.seed, u64::from(id) << 32);
        rng.shuffle(&mut starts);
        rng.shuffle(&mut gates);
        let gates = gates.into_iter().filter(|_| usize::from(self.seat_count) > CORNERS);
        let places = starts.into_iter().chain(gates).map(|tile| tile.centre(TILE));
        let clearance = |at: &Point| self.tanks().map(|tank| tank.at.distance(*at)).min();
        places.filter(|&at| self.has_room_at(at)).max_by_key(clearance)
    }

    pub(super) fn respawn(&mut self, seat: u8, cues: &mut Cues) {
        let ids_a_life = u16::from(self.seat_count).next_multiple_of(CORNERS as u16);
        let id = u16::from(self.player(seat).deaths) * ids_a_life + u16::from(seat);
        let start =
            if self.has_dealt_starts() { self.dealt_start(id) } else { self.own_start(seat) };
        let Some(at) = start else { return };
        let rules = &self.rules().player;
        let player = self.player_mut(seat);
        player.tank = Some(Tank::new(id, at, rules.health));
        (player.respawn_frames, player.shield_frames) = (None, rules.shield_frames);
        (player.recharge_frames, player.wants_to_fire) = (0, false);
        cues.push(CueKind::Arrival.cue(seat, id.into(), at));
    }

    /// Answers whether that destroyed the tank.
    pub(super) fn hurt_player(&mut self, seat: u8, damage: u8, cues: &mut Cues) -> bool {
        let has_spare = self.spare_tanks(seat) > 0;
        let respawn_frames = self.rules().player.respawn_frames;
        let player = self.player_mut(seat);
        let Some(wreck) = player.tank.take_if(|tank| {
            tank.health = tank.health.saturating_sub(damage);
            tank.health == 0
        }) else {
            return false;
        };
        player.deaths += 1;
        player.respawn_frames = has_spare.then_some(respawn_frames);
        *self.spares_mut(seat) -= u8::from(has_spare);
        cues.push(CueKind::PlayerDestroyed.cue(seat, wreck.id.into(), wreck.at));
        if !has_spare {
            cues.push(CueKind::Out.cue(seat, wreck.id.into(), wreck.at));
        }
        true
    }

    /// In versus each seat has its own; against waves the team shares them. Overtime allows none.
    pub(super) fn spare_tanks(&self, seat: u8) -> u8 {
        if self.is_overtime() { 0 } else { self.player(self.keeper_of_spares(seat)).spares }
    }

    pub(super) fn spares_mut(&mut self, seat: u8) -> &mut u8 {
        &mut self.player_mut(self.keeper_of_spares(seat)).spares
    }

    fn keeper_of_spares(&self, seat: u8) -> u8 {
        if self.waves.is_some() { 0 } else { seat }
    }

    /// Answers the points won, which a chain of quick kills multiplies.
    pub(super) fn credit_kill(&mut self, seat: u8, points: u32) -> u32 {
        let rules = &self.rules().player;
        let player = self.player_mut(seat);
        player.chain =
            if player.chain_frames > 0 { rules.longest_chain.min(player.chain + 1) } else { 1 };
        player.chain_frames = rules.chain_frames;
        player.kills += 1;
        let won = points * u32::from(player.chain);
        player.score += won;
        won
    }
}
