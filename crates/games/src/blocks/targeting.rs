//! Who gets an attack.

use serde::{Deserialize, Serialize};
use tandem_core::sim::Cues;

use super::cue_kind::CueKind;
use super::game::Blocks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Targeting {
    InTurn,
    Random,
    /// The seat whose attack arrived last.
    Payback,
    /// The highest stack, with its pending garbage.
    KnockOut,
}

impl Targeting {
    /// In the order of the option's words.
    pub(super) const ALL: [Self; 4] = [Self::InTurn, Self::Random, Self::Payback, Self::KnockOut];
}

impl Blocks {
    /// Aims this frame's attack, if there is one. The choice reads the rivals only as they were
    /// a whole travel ago, since it decides what the attack cancels.
    pub(super) fn aim(&mut self, sender: u8, cues: &mut Cues) {
        let (frame, arrival) = (self.frame, self.rules.arrival(self.frame));
        let lines = self.player(sender).travelling.at(arrival).lines;
        if lines == 0 {
            return;
        }
        let (player, mut rng) = (self.player(sender), self.player(sender).hole_rng);
        let rivals = || self.rivals(sender, player.last_aim + 1, arrival - frame);
        let height = |&seat: &u8| self.player(seat).heights.at(frame);
        let chosen = match self.rules.targeting {
            Targeting::InTurn => None,
            Targeting::Random => rivals().nth(rng.below(rivals().count().max(1) as u32) as usize),
            Targeting::Payback => rivals().find(|&seat| seat == player.last_attacker),
            Targeting::KnockOut => rivals().min_by_key(|seat| u8::MAX - height(seat)),
        };
        // A match with no rival left has ended, so `sender` is never chosen.
        let aimed_at = chosen.or_else(|| rivals().next()).unwrap_or(sender);
        let target = self.rivals(sender, aimed_at, 0).next().unwrap_or(aimed_at);
        let player = self.player_mut(sender);
        (player.last_aim, player.hole_rng) = (aimed_at, rng);
        let attack = player.travelling.slot(arrival);
        (attack.aimed_at, attack.target) = (aimed_at, target);
        cues.push(CueKind::Attack { target, lines }.cue(sender, player.tally.pieces));
    }

    /// After all have aimed.
    pub(super) fn note_heights(&mut self) {
        for player in
            self.seats.iter_mut().flatten().filter(|_| self.rules.targeting == Targeting::KnockOut)
        {
            *player.heights.slot(self.rules.arrival(self.frame)) = player.rows();
        }
    }

    /// Round the table from `first`.
    fn rivals(&self, seat: u8, first: u8, alive_within_frames: u32) -> impl Iterator<Item = u8> {
        let (seats, side) = (self.players().count() as u8, self.player(seat).side);
        (first..first + seats).map(move |other| other % seats).filter(move |&other| {
            let other = self.player(other);
            other.side != side
                && other.stopped_at.is_none_or(|at| self.frame < at + alive_within_frames)
        })
    }
}
