//! Mines. An armed one goes off under any tank, its owner's too, or when it is shot.

use serde::{Deserialize, Serialize};
use tandem_core::motion::Point;
use tandem_core::sim::Cues;

use super::{Rounds, Shot};
use crate::tanks::cue_kind::CueKind;
use crate::tanks::game::Tanks;
use crate::tanks::tank::Tank;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::tanks) struct Mine {
    id: u32,
    pub(in crate::tanks) seat: u8,
    pub(in crate::tanks) at: Point,
    age: u16,
    is_shot: bool,
}

impl Mine {
    pub(in crate::tanks) fn is_armed(&self, game: &Tanks) -> bool {
        self.age >= game.rules().rounds.arming_frames
    }

    pub(super) fn can_hurt(&self, game: &Tanks, seat: u8) -> bool {
        seat == self.seat || game.terms.can_hurt(self.seat, seat)
    }

    fn reaches(&self, game: &Tanks, seat: u8, radius: i32) -> bool {
        let tank = game.player(seat).tank;
        tank.is_some_and(|tank| tank.at.is_within(radius, self.at)) && self.can_hurt(game, seat)
    }
}

impl Rounds {
    pub(super) fn lay_mine(&mut self, seat: u8, tank: &Tank, cues: &mut Cues) {
        let Some(left) = self.kit(seat).mines.checked_sub(1) else { return };
        self.kit_mut(seat).mines = left;
        let id = u32::from(tank.id) << 8 | u32::from(left);
        self.mines.spawn(Mine { id, seat, at: tank.at, age: 0, is_shot: false });
        cues.push(CueKind::MineLaid.cue(seat, id, tank.at));
    }

    pub(super) fn shoots_a_mine(&mut self, game: &Tanks, shot: &Shot) -> bool {
        let is_hit = |mine: &&mut Mine| {
            mine.is_armed(game) && mine.at.is_within(2 * game.rules().shell_size, shot.at)
        };
        self.mines.iter_mut().find(is_hit).map(|mine| mine.is_shot = true).is_some()
    }

    pub(super) fn step_mines(&mut self, game: &mut Tanks, cues: &mut Cues) {
        let (rules, mut mines) = (&game.rules().rounds, self.mines);
        mines.retain(|mine| {
            mine.age += 1;
            let is_near =
                (0..game.seat_count).any(|seat| mine.reaches(game, seat, rules.trigger_radius));
            let goes_off = mine.is_shot || is_near && mine.is_armed(game);
            if goes_off {
                cues.push(CueKind::MineBlown.cue(mine.seat, mine.id, mine.at));
                for seat in 0..game.seat_count {
                    if mine.reaches(game, seat, rules.blast_radius) {
                        self.kill(game, seat, mine.seat, cues);
                    }
                }
            }
            !goes_off
        });
        self.mines = mines;
    }
}
