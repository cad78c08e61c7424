//! A tournament's pairings and standings. Only its decisions are kept; the rest follows from them.

mod layout;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use self::layout::{Source, pairings};

/// An entrant's number, from 0.
pub type Seed = u8;
/// A bout's number in the order of play, from 0.
pub type BoutId = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum System {
    /// One lost series puts an entrant out
    Single,
    /// Two lost series do
    Double,
    /// Everybody meets everybody
    RoundRobin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Section {
    Upper,
    Lower,
    Final,
    /// A second final, if the first gave the upper bracket's winner its only loss.
    Reset,
    League,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Entrant(Seed),
    Bye,
    /// It hangs on a bout that is still to be played.
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub winner: Seed,
    pub loser: Seed,
    pub manner: Manner,
    /// How many matches the room had seen before its series, if that began.
    pub first_match: Option<u32>,
}

/// How a bout was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// The matches that each won, the winner's first.
    Played([u8; 2]),
    /// Its series was given up as undecided, with so many wins each.
    Seed(u8),
    Absence,
    Desync,
    ByHand,
    /// Both have lost, so the decision's `winner` has won nothing.
    BothLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bout {
    pub id: BoutId,
    pub stage: Section,
    pub round: u8,
    depth: u8,
    pub sides: [Side; 2],
    pub decision: Option<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub seed: Seed,
    /// From 1, and shared by those whom nothing tells apart.
    pub place: usize,
    pub wins: usize,
    pub losses: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bracket {
    pub system: System,
    entrants: u8,
    decisions: BTreeMap<BoutId, Decision>,
}

impl Decision {
    pub fn won_by(&self) -> Option<Seed> {
        Some(self.winner).filter(|_| self.manner != Manner::BothLeft)
    }

    /// `None` if it was awarded.
    pub fn score(&self) -> Option<[u8; 2]> {
        match self.manner {
            Manner::Played(score) => Some(score),
            Manner::Seed(wins) => Some([wins; 2]),
            _ => None,
        }
    }

    pub(super) fn is_between(&self, pair: [Seed; 2]) -> bool {
        pair == [self.winner, self.loser] || pair == [self.loser, self.winner]
    }

    fn is_lost_by(&self, seed: Seed) -> bool {
        [self.winner, self.loser].contains(&seed) && self.won_by() != Some(seed)
    }
}

impl Bout {
    pub fn entrants(&self) -> Option<[Seed; 2]> {
        match self.sides {
            [Side::Entrant(one), Side::Entrant(other)] => Some([one, other]),
            _ => None,
        }
    }

    /// Its entrants, if it can be played now.
    pub(crate) fn due(&self) -> Option<[Seed; 2]> {
        self.entrants().filter(|_| self.decision.is_none())
    }

    pub fn is_bye(&self) -> bool {
        self.sides.contains(&Side::Bye)
    }

    fn is_decided_by(&self, decision: &Decision) -> bool {
        self.entrants().is_some_and(|pair| decision.is_between(pair))
    }

    /// The winner and the loser.
    fn outcome(&self) -> [Side; 2] {
        match (self.decision, self.sides) {
            (Some(Decision { manner: Manner::BothLeft, .. }), _) => [Side::Bye; 2],
            (Some(it), _) => [it.winner, it.loser].map(Side::Entrant),
            (None, [Side::Bye, side] | [side, Side::Bye]) => [side, Side::Bye],
            (None, _) => [Side::Open; 2],
        }
    }
}

impl Bracket {
    pub(crate) const ENTRANTS: RangeInclusive<u8> = 2..=32;

    pub(super) fn new(system: System, entrants: u8) -> Self {
        Self { system, entrants, decisions: BTreeMap::new() }
    }

    pub(super) fn is_sound_for(&self, entrants: usize) -> bool {
        Self::ENTRANTS.contains(&self.entrants)
            && entrants == usize::from(self.entrants)
            && self.decided().count() == self.decisions.len()
    }

    /// In the order of play, byes included.
    pub fn bouts(&self) -> Vec<Bout> {
        let mut bouts = Vec::<Bout>::new();
        for (id, pairing) in (0..).zip(pairings(self.system, self.entrants)) {
            let mut sides = pairing.sources.map(|source| match source {
                Source::Seed(seed) if seed < self.entrants => Side::Entrant(seed),
                Source::Seed(_) => Side::Bye,
                Source::WinnerOf(bout) => bouts[bout].outcome()[0],
                Source::LoserOf(bout) => bouts[bout].outcome()[1],
            });
            let layout::Pairing { stage, round, depth, .. } = pairing;
            let is_unbeaten = |last: &Bout| last.decision.is_some() && last.sides[0] == sides[0];
            if stage == Section::Reset && bouts.last().is_some_and(is_unbeaten) {
                sides[1] = Side::Bye;
            }
            let mut bout = Bout { id, stage, round, depth, sides, decision: None };
            bout.decision = self.decisions.get(&id).copied().filter(|it| bout.is_decided_by(it));
            bouts.push(bout);
        }
        bouts
    }

    pub fn decided(&self) -> impl Iterator<Item = (Bout, Decision)> + use<> {
        self.bouts().into_iter().filter_map(|bout| Some((bout, bout.decision?)))
    }

    /// The bouts that can be played now, with their entrants.
    pub(super) fn all_due(&self) -> Vec<(BoutId, [Seed; 2])> {
        self.bouts().iter().filter_map(|bout| Some((bout.id, bout.due()?))).collect()
    }

    pub(in crate::room) fn due(&self, id: BoutId) -> Option<[Seed; 2]> {
        self.bouts().get(usize::from(id))?.due()
    }

    pub(in crate::room) fn decisions(&self) -> &BTreeMap<BoutId, Decision> {
        &self.decisions
    }

    pub fn is_finished(&self) -> bool {
        self.all_due().is_empty()
    }

    pub(super) fn with_bouts_left(&self) -> BTreeSet<Seed> {
        let open = self.bouts().into_iter().filter(|it| it.decision.is_none() && !it.is_bye());
        let entrant = |side| if let Side::Entrant(seed) = side { Some(seed) } else { None };
        open.flat_map(|bout| bout.sides).filter_map(entrant).collect()
    }

    /// Two who have both left have both lost, though one left later: `seed` keeps no bout that
    /// it was given for an absence since it last played.
    pub(super) fn revoke_walkovers(&mut self, seed: Seed) {
        let own =
            self.decisions.values_mut().rev().filter(|it| [it.winner, it.loser].contains(&seed));
        let unplayed = own.take_while(|it| matches!(it.manner, Manner::Absence | Manner::BothLeft));
        unplayed.filter(|it| it.winner == seed).for_each(|it| it.manner = Manner::BothLeft);
        self.drop_misfits();
    }

    fn drop_misfits(&mut self) {
        self.decisions = self.decided().map(|(bout, it)| (bout.id, it)).collect();
    }

    /// Says whether those two meet in that bout. After a correction, every later bout that other
    /// people now reach is played again.
    pub(super) fn decide(&mut self, id: BoutId, decision: Decision) -> bool {
        let fits =
            self.bouts().get(usize::from(id)).is_some_and(|bout| bout.is_decided_by(&decision));
        if fits {
            self.decisions.insert(id, decision);
            self.drop_misfits();
        }
        fits
    }

    /// The best first. In an elimination, whoever lasts longer stands higher. In a round robin it
    /// goes by series won, then by those among the tied, then by matches won less matches lost.
    pub fn standings(&self) -> Vec<Standing> {
        let decided = Vec::from_iter(self.decided());
        let won = |seed| decided.iter().map(|it| it.1).filter(move |it| it.won_by() == Some(seed));
        let lost = |seed| decided.iter().filter(move |it| it.1.is_lost_by(seed));
        let wins = Vec::from_iter((0..self.entrants).map(|seed| won(seed).count()));
        let lead =
            |it: Decision| it.score().map_or(0, |[won, lost]| i32::from(won) - i32::from(lost));
        let lasted = |seed, lives: usize| {
            let is_last = |(count, (_, it)): &(usize, &(Bout, Decision))| {
                count + 1 == lives || it.manner == Manner::BothLeft
            };
            let last_loss = lost(seed).enumerate().find(is_last).map(|it| it.1);
            (last_loss.map_or(usize::MAX, |(bout, _)| bout.depth.into()), 0, 0)
        };
        let merit = |(seed, &count): (Seed, &usize)| match self.system {
            System::Single => lasted(seed, 1),
            System::Double => lasted(seed, 2),
            System::RoundRobin => (
                count,
                won(seed).filter(|it| wins[usize::from(it.loser)] == count).count(),
                won(seed).map(lead).sum::<i32>() - lost(seed).map(|it| lead(it.1)).sum::<i32>(),
            ),
        };
        let merits = Vec::from_iter((0..).zip(&wins).map(merit));
        let standing = |(seed, (merit, &wins))| Standing {
            seed,
            place: 1 + merits.iter().filter(|&other| other > merit).count(),
            wins,
            losses: lost(seed).count(),
        };
        let mut standings = Vec::from_iter((0..).zip(merits.iter().zip(&wins)).map(standing));
        standings.sort_by_key(|it| (it.place, it.losses, Reverse(it.wins)));
        standings
    }
}
