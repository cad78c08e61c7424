//! Rounds in a maze: one hit kills, and the first side to win enough of them takes the match.

pub(super) mod bot;
mod maze;
mod mines;
mod weapons;

use serde::{Deserialize, Serialize};

pub(super) use self::mines::Mine;
pub(super) use self::weapons::{Crate, Shot, Weapon};
use super::arena::{CENTRE, TILE};
use super::cue_kind::CueKind;
use super::game::Tanks;
use super::tank::Tank;
use super::{FIRE, MAX_PLAYERS, SUPER_FIRE};
use tandem_core::motion::{Direction, Pool};
use tandem_core::sim::{Cue, Cues, Digest, Input, Rng, SeatSet};

const MAX_SHOTS: usize = 96;

/// What a seat has won, and what it holds in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Kit {
    pub(super) wins: u8,
    /// Kills by a shell that had bounced.
    pub(super) ricochets: u16,
    pub(super) weapon: Weapon,
    /// Of a weapon from a crate.
    pub(super) shots_left: u8,
    pub(super) mines: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rounds {
    pub(super) number: u16,
    pub(super) frame: u16,
    /// For how long at most one side has had a tank.
    pub(super) quiet_frames: u16,
    draws_in_a_row: u8,
    is_over: bool,
    kits: [Kit; MAX_PLAYERS],
    pub(super) shots: Pool<Shot, MAX_SHOTS>,
    pub(super) mines: Pool<Mine, 16>,
    pub(super) crates: Pool<Crate, 3>,
}

impl Rounds {
    pub(super) fn first(game: &mut Tanks, cues: &mut Cues) -> Self {
        let mut rounds = Self::default();
        rounds.begin_round(game, cues);
        rounds.frame = game.rules().rounds.still_frames;
        rounds
    }

    pub(super) fn kit(&self, seat: u8) -> &Kit {
        &self.kits[usize::from(seat)]
    }

    pub(super) fn kit_mut(&mut self, seat: u8) -> &mut Kit {
        &mut self.kits[usize::from(seat)]
    }

    /// Once the match is over, all have but the side that leads alone.
    pub(super) fn has_lost(&self, game: &Tanks, seat: u8) -> bool {
        let is_no_worse = |rival: u8| {
            game.player(rival).is_present
                && !game.terms.are_friends(seat, rival)
                && self.kit(rival).wins >= self.kit(seat).wins
        };
        self.is_over && (0..game.seat_count).any(is_no_worse)
    }

    /// How far from the centre a tank is safe, once the storm has come.
    pub(super) fn storm_radius(&self, game: &Tanks) -> Option<i32> {
        let rules = &game.rules().rounds;
        // It spares the last side.
        let frames = (self.frame - self.quiet_frames).checked_sub(rules.storm_after_frames)?;
        Some((rules.storm_radius - rules.storm_speed * i32::from(frames)).max(0))
    }

    fn rng(&self, game: &Tanks) -> Rng {
        Rng::new(game.seed, u64::from(self.number) << 16 | u64::from(self.frame))
    }

    fn begin_round(&mut self, game: &mut Tanks, cues: &mut Cues) {
        let (rules, Self { number, draws_in_a_row, kits, .. }) = (&game.rules().rounds, *self);
        let kits =
            kits.map(|kit| Kit { weapon: Weapon::Shell, shots_left: 0, mines: rules.mines, ..kit });
        *self = Self { number: number + 1, draws_in_a_row, kits, ..Self::default() };
        let mut rng = self.rng(game);
        maze::draw(&mut game.arena, &mut rng);
        for (seat, start) in game.dealt_seats(rng.next_u32().into()).zip(maze::starts()) {
            let player = game.player_mut(seat);
            let id = self.number * MAX_PLAYERS as u16 + u16::from(seat);
            player.tank = player.is_present.then(|| Tank::new(id, start.centre(TILE), 1));
            player.shield_frames = rules.shield_frames;
        }
        cues.push(CueKind::RoundBegun.cue(0, self.number.into(), CENTRE));
    }

    pub(super) fn play(&mut self, game: &mut Tanks, inputs: &[Input], cues: &mut Cues) {
        self.frame += 1;
        for seat in game.turn_order() {
            self.step_tank(game, seat, inputs[usize::from(seat)], cues);
        }
        self.drop_crate(game);
        self.step_shots(game, cues);
        self.step_mines(game, cues);
        let storm = self.storm_radius(game).filter(|_| self.quiet_frames == 0);
        for seat in 0..game.seat_count {
            let tank = game.player(seat).tank;
            if tank.zip(storm).is_some_and(|(tank, safe)| tank.at.distance(CENTRE) >= safe) {
                self.kill(game, seat, seat, cues);
            }
        }
        let alive = (0..game.seat_count).filter(|&seat| game.player(seat).tank.is_some()).collect();
        self.quiet_frames += u16::from(game.are_one_side(alive));
        if self.quiet_frames == game.rules().rounds.last_stand_frames {
            self.end_round(game, alive, cues);
        }
    }

    fn step_tank(&mut self, game: &mut Tanks, seat: u8, input: Input, cues: &mut Cues) {
        let player = game.player_mut(seat);
        player.shield_frames = player.shield_frames.saturating_sub(1);
        let Some(mut tank) = player.tank else { return };
        if self.frame <= game.rules().rounds.still_frames {
            return;
        }
        if let Some(direction) = Direction::held(input) {
            game.drive(&mut tank, direction, game.rules().player.speed);
        }
        tank.reload_frames = tank.reload_frames.saturating_sub(1);
        if input.was_pressed(FIRE) || input.is_held(FIRE) {
            self.fire(game, seat, &mut tank, cues);
        }
        if input.was_pressed(SUPER_FIRE) {
            self.lay_mine(seat, &tank, cues);
        }
        self.open_crate(game, seat, &tank, cues);
        game.player_mut(seat).tank = Some(tank);
    }

    /// Answers whether that was a kill, and not the loss of a friend or of oneself.
    fn kill(&self, game: &mut Tanks, victim: u8, killer: u8, cues: &mut Cues) -> bool {
        let player = game.player_mut(victim);
        let Some(wreck) = player.tank.take_if(|_| player.shield_frames == 0) else { return false };
        player.deaths = player.deaths.saturating_add(1);
        cues.push(CueKind::PlayerDestroyed.cue(victim, wreck.id.into(), wreck.at));
        let is_kill = !game.terms.are_friends(killer, victim);
        game.player_mut(killer).kills += u32::from(is_kill);
        game.player_mut(killer).score += u32::from(is_kill) * game.rules().rounds.kill_points;
        is_kill
    }

    fn end_round(&mut self, game: &mut Tanks, alive: SeatSet, cues: &mut Cues) {
        let rules = &game.rules().rounds;
        let winners = alive.iter().next().map_or(SeatSet::EMPTY, |seat| game.side_of(seat));
        for seat in winners.iter() {
            self.kit_mut(seat).wins += 1;
            game.player_mut(seat).score += rules.round_points;
        }
        self.draws_in_a_row = if winners.is_empty() { self.draws_in_a_row + 1 } else { 0 };
        self.is_over = self.draws_in_a_row == rules.most_draws
            || self.kits.iter().any(|kit| kit.wins == game.terms.wins);
        let detail = winners.iter().map(|seat| 1 << seat).sum();
        cues.push(Cue { detail, ..CueKind::RoundOver.cue(0, self.number.into(), CENTRE) });
        if self.is_over {
            self.shots = Pool::default();
        } else {
            self.begin_round(game, cues);
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.number(self.number);
        self.kits.iter().for_each(|kit| digest.number(kit.wins));
        self.shots.iter().for_each(|shot| shot.at.digest(digest));
        self.mines.iter().for_each(|mine| mine.at.digest(digest));
    }
}
