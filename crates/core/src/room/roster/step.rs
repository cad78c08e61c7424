//! A tournament's signed steps, and who may take one. The rules are those of a match's epochs.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{BoutId, Decision, Seed};
use crate::room::epoch::is_quorum;
use crate::room::identity::{Signature, Statement, hash};

pub(super) type Seeds = BTreeSet<Seed>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub(in crate::room) number: u32,
    /// Of the next step: the entrants with a bout left who were there for this one.
    pub(super) voters: Seeds,
    /// The voter who tips the balance between two halves.
    pub(super) chair: Seed,
    /// The standings are final.
    pub(in crate::room) is_final: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Proposal {
    pub(in crate::room) step: Step,
    /// The number of the step that it follows.
    pub(in crate::room) parent: u32,
    /// The hash of the bracket as it leaves it.
    pub(in crate::room) bracket: u128,
    /// Only the host of this term can open it, and so knows whether it has opened.
    pub(in crate::room) term: u64,
    /// It opens once all of them have signed.
    pub(in crate::room) signers: Seeds,
    /// The last two voters, if one signs alone on the strength of a match between them.
    pub(in crate::room) duel: Option<[Seed; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vote {
    Sign(Signature),
    /// The voter has signed this number, and takes only higher ones.
    Above(u32),
    /// The voter signs nothing after this number.
    Goodbye(u32, Signature),
    /// The loser's word on a bout that was played out in another part of the room.
    Concede(BoutId, Decision),
}

impl Step {
    /// The voters that still count, given each leaver's last signed number. A goodbye from
    /// somebody who has signed a later step says nothing of this one.
    pub(super) fn counting(&self, goodbyes: &BTreeMap<Seed, u32>) -> Vec<Seed> {
        let counts = |seed: &Seed| goodbyes.get(seed).is_none_or(|&last| last > self.number);
        self.voters.iter().copied().filter(counts).collect()
    }

    /// Whether the signers of `next` may succeed this step. Any two such groups share a member,
    /// or rest on one match, which has only one result.
    pub(in crate::room) fn yields_to(
        &self,
        next: &Proposal,
        goodbyes: &BTreeMap<Seed, u32>,
    ) -> bool {
        let (counting, signers) = (self.counting(goodbyes), Vec::from_iter(next.signers.clone()));
        let is_duel = |pair: [Seed; 2]| {
            Seeds::from(pair).iter().eq(&counting) && pair.iter().any(|it| signers.contains(it))
        };
        is_quorum(&counting, &signers, &self.chair) || next.duel.is_some_and(is_duel)
    }
}

impl Proposal {
    pub(in crate::room) fn statement(&self, tournament: u128) -> Statement {
        Statement::Step { tournament, proposal: hash(self) }
    }
}
