//! Picking up, putting down, eating and delivering.

use tandem_core::sim::{Cues, Input, SeatSet};

use super::MAX_SEATS;
use super::beetle::Beetle;
use super::cue_kind::CueKind;
use super::game::Treasure;
use super::loot::{Item, Kind};
use super::{EAT, GRAB};

/// A beetle's bid for an item on the ground.
#[derive(Clone, Copy, Debug)]
struct Claim {
    slot: usize,
    distance_squared: i64,
    is_to_eat: bool,
}

impl Treasure {
    /// All claims are made on the field as the frame found it, and only then settled.
    pub(super) fn handle_treasure(&mut self, inputs: &[Input], cues: &mut Cues) {
        let mut claims = [None; MAX_SEATS];
        for (seat, &input) in inputs.iter().enumerate() {
            claims[seat] = self.claim(&self.seats[seat], input);
        }
        for (seat, &input) in inputs.iter().enumerate() {
            if claims[seat].is_none() {
                self.use_load(seat, input, cues);
            }
        }
        while let Some(slot) = claims.iter().flatten().map(|claim| claim.slot).min() {
            let rivals = claims.each_mut().map(|claim| claim.take_if(|claim| claim.slot == slot));
            self.settle(slot, rivals, cues);
        }
    }

    fn claim(&self, beetle: &Beetle, input: Input) -> Option<Claim> {
        let holds_food = beetle.load.and_then(Kind::effect).is_some();
        let is_to_eat = input.was_pressed(EAT) && !holds_food;
        let is_to_carry = input.was_pressed(GRAB) && beetle.load.is_none();
        if !(is_to_eat || is_to_carry) || !beetle.is_alive() || beetle.timers.dazed > 0 {
            return None;
        }
        let reach = self.rules().reach;
        self.field
            .slots()
            .filter(|(_, item)| !item.is_buried && item.at.is_within(reach, beetle.at))
            .map(|(slot, item)| Claim {
                slot,
                distance_squared: (item.at - beetle.at).length_squared(),
                is_to_eat: is_to_eat && item.kind.effect().is_some(),
            })
            .filter(|claim| claim.is_to_eat || is_to_carry)
            .min_by_key(|claim| claim.distance_squared)
    }

    /// The nearest beetle gets the item. Among equals the match's generator draws lots.
    fn settle(&mut self, slot: usize, rivals: [Option<Claim>; MAX_SEATS], cues: &mut Cues) {
        let distance = |seat: u8| rivals[usize::from(seat)].map(|claim| claim.distance_squared);
        let seats = || 0..MAX_SEATS as u8;
        let least = seats().filter_map(distance).min();
        let nearest: SeatSet = seats().filter(|&seat| distance(seat) == least).collect();
        let lot = if nearest.len() > 1 { self.rng.below(nearest.len() as u32) } else { 0 };
        let winner = nearest.iter().nth(lot as usize).map(usize::from);
        let (Some(seat), Some(Item { kind, at, .. })) = (winner, self.field[slot].take()) else {
            return;
        };
        if rivals[seat].is_some_and(|claim| claim.is_to_eat) {
            return self.eat(seat, kind, cues);
        }
        let beetle = &mut self.seats[seat];
        beetle.load = Some(kind);
        beetle.tally.pickups += 1;
        cues.push(CueKind::PickedUp.cue_with(kind, beetle.seat, beetle.tally.pickups, at));
    }

    fn use_load(&mut self, seat: usize, input: Input, cues: &mut Cues) {
        let rules = self.rules();
        let beetle = &mut self.seats[seat];
        let Some(kind) = beetle.load else { return };
        if input.was_pressed(EAT) && kind.effect().is_some() {
            beetle.load = None;
            self.eat(seat, kind, cues);
        } else if self.terrain.is_home(beetle.team, beetle.body(rules)) {
            beetle.load = None;
            beetle.score += rules.value(kind);
            beetle.tally.deliveries += 1;
            beetle.tally.shells += u32::from(kind == Kind::Shell);
            self.bases[beetle.team as usize].add(kind);
            let serial = beetle.tally.deliveries;
            cues.push(CueKind::Delivered.cue_with(kind, beetle.seat, serial, beetle.at));
        } else if input.was_pressed(GRAB) {
            self.drop_load(seat, cues);
        }
    }

    fn eat(&mut self, seat: usize, kind: Kind, cues: &mut Cues) {
        let rules = self.rules();
        let beetle = &mut self.seats[seat];
        if let Some(effect) = kind.effect() {
            beetle.enjoy(effect, rules);
        }
        beetle.tally.meals += 1;
        self.eaten.add(kind);
        cues.push(CueKind::Ate.cue_with(kind, beetle.seat, beetle.tally.meals, beetle.at));
    }

    pub(super) fn drop_load(&mut self, seat: usize, cues: &mut Cues) {
        let beetle = &mut self.seats[seat];
        if let Some(kind) = beetle.load.take() {
            self.field.spawn(Item { kind, at: beetle.at, is_buried: false });
            cues.push(CueKind::Dropped.cue_with(
                kind,
                beetle.seat,
                beetle.tally.pickups,
                beetle.at,
            ));
        }
    }
}
