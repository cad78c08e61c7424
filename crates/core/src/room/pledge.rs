//! The epochs of a match that this member knows to have opened, and what it has signed.
//! It is saved before anything that follows from it is sent, so a restart breaks no promise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::epoch::{
    Certificate, DEPUTIES, Epoch, EpochId, Goodbye, MatchId, Sitter, Start, are_distinct, is_hub,
};
use super::identity::{Credential, Identity, Signature, Statement};
use crate::catalogue::Catalogue;
use crate::netplay::{MemberId, Violation};

/// Far more than the time that people may be away allows. It bounds the saved file.
const MAX_EPOCHS: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pledge {
    pub(super) id: MatchId,
    pub(super) start: Start,
    pub(super) has_winner: bool,
    pub(super) is_hub: bool,
    /// The first host, and then the longest seated first.
    members: Vec<MemberId>,
    credentials: BTreeMap<MemberId, Credential>,
    /// In the order learnt, so each comes after its parent. The first has no signatures.
    opened: Vec<(EpochId, Certificate)>,
    /// The best of them.
    newest: usize,
    /// Signed, and perhaps opened without our hearing of it. The latest of each host.
    unsettled: Vec<Epoch>,
    pub(super) last_signed: u32,
    pub(super) goodbyes: Vec<Goodbye>,
    /// We take no further part in this match.
    pub(super) is_closed: bool,
    /// The others keep count of our pauses through our restart.
    pub(super) pauses_used: u16,
}

impl Pledge {
    pub(super) fn new(start: Start, catalogue: &Catalogue) -> Self {
        let epoch = start.first_epoch();
        Self {
            id: start.id(),
            has_winner: start.has_winner(catalogue),
            is_hub: is_hub(&start.owners),
            members: start.member_ids(),
            credentials: start.members.iter().map(|member| (member.id(), *member)).collect(),
            opened: vec![(epoch.id(), Certificate { epoch, signatures: Vec::new() })],
            newest: 0,
            unsettled: Vec::new(),
            last_signed: 0,
            goodbyes: Vec::new(),
            is_closed: false,
            pauses_used: 0,
            start,
        }
    }

    /// For one that was read from a file.
    pub(super) fn is_sound(&self) -> bool {
        let fits = |(_, opened): &(_, Certificate)| self.has_shape(&opened.epoch);
        self.start.is_sound()
            && self.id == self.start.id()
            && (self.is_hub, &self.members)
                == (is_hub(&self.start.owners), &self.start.member_ids())
            && self.newest < self.opened.len()
            && self.opened.iter().all(fits)
    }

    /// The longest seated first.
    pub(super) fn members(&self) -> &[MemberId] {
        &self.members
    }

    pub(super) fn has_member(&self, member: MemberId) -> bool {
        self.credentials.contains_key(&member)
    }

    /// Whether only a quorum may go on. Each part of a co-operative mesh may.
    pub(super) fn needs_quorum(&self) -> bool {
        self.has_winner || self.is_hub
    }

    /// The epoch in which play last started. Its rows go on through the seamless ones after it.
    pub(super) fn reign(&self) -> EpochId {
        let seamless = self.ancestry().take_while(|epoch| epoch.is_seamless);
        seamless.last().map_or(self.epoch_id(), |epoch| epoch.parent)
    }

    pub(super) fn reign_began_at(&self) -> u32 {
        self.find(self.reign()).map_or(0, |epoch| epoch.first_frame)
    }

    /// How many frames of a log of the epoch `older` are certain to be the newest epoch's too.
    pub(super) fn frames_shared_with(&self, older: EpochId) -> u32 {
        let mut shared = u32::MAX;
        for epoch in self.ancestry() {
            shared = if epoch.is_seamless { shared } else { shared.min(epoch.first_frame) };
            if epoch.parent == older {
                return shared;
            }
        }
        0
    }

    pub(super) fn epoch(&self) -> &Epoch {
        &self.opened[self.newest].1.epoch
    }

    pub(super) fn epoch_id(&self) -> EpochId {
        self.opened[self.newest].0
    }

    pub(super) fn find(&self, id: EpochId) -> Option<&Epoch> {
        self.opened.iter().rev().find(|opened| opened.0 == id).map(|opened| &opened.1.epoch)
    }

    /// From the newest epoch back to the first.
    pub(super) fn ancestry(&self) -> impl Iterator<Item = &Epoch> {
        std::iter::successors(Some(self.epoch()), |epoch| {
            self.find(epoch.parent).filter(|parent| parent.number < epoch.number)
        })
    }

    pub(super) fn certificates(&self) -> impl Iterator<Item = &Certificate> {
        self.opened.iter().skip(1).map(|opened| &opened.1)
    }

    pub(super) fn has_said_goodbye(&self, member: MemberId) -> bool {
        self.goodbyes.iter().any(|goodbye| goodbye.member == member)
    }

    /// Whether `group` may open the next epoch, for all that we know.
    pub(super) fn lets_go_on(&self, group: &[MemberId]) -> bool {
        self.allows(group, &self.goodbyes)
    }

    /// The group must also be one that could succeed each epoch that may have opened. A host signs
    /// last, so one that is in the group knows that its own did not.
    fn allows(&self, group: &[MemberId], goodbyes: &[Goodbye]) -> bool {
        let in_doubt = self.unsettled.iter().filter(|epoch| !group.contains(&epoch.host));
        !self.needs_quorum()
            || in_doubt.chain([self.epoch()]).all(|it| it.yields_to(group, goodbyes))
    }

    /// Whether `member` votes in the newest epoch, or in one that may have opened.
    pub(super) fn may_count(&self, member: MemberId) -> bool {
        self.unsettled.iter().chain([self.epoch()]).any(|epoch| epoch.voters.contains(&member))
    }

    /// The one voter besides `me` who counts, if there is no doubt about that.
    pub(super) fn sole_opponent(&self, me: MemberId) -> Option<MemberId> {
        match self.epoch().counting(&self.goodbyes)[..] {
            [a, b] if self.unsettled.is_empty() && (a == me || b == me) => {
                Some(if a == me { b } else { a })
            }
            _ => None,
        }
    }

    /// Signs `epoch` unless that would break a promise, and then promises to sign none below it.
    pub(super) fn sign(&mut self, epoch: &Epoch, identity: &Identity) -> Option<Signature> {
        let keeps_promises = epoch.parent == self.epoch_id()
            && epoch.number > self.last_signed
            && (epoch.by_evidence || self.allows(&epoch.voters, &epoch.goodbyes));
        if !keeps_promises || self.is_closed || self.opened.len() >= MAX_EPOCHS {
            return None;
        }
        self.last_signed = epoch.number;
        self.unsettled.retain(|older| older.host != epoch.host);
        self.unsettled.push(epoch.clone());
        Some(identity.sign(&Statement::Epoch(epoch.id())))
    }

    pub(super) fn is_signed_by(&self, voter: MemberId, id: EpochId, signature: Signature) -> bool {
        self.credentials
            .get(&voter)
            .is_some_and(|it| it.has_signed(&Statement::Epoch(id), signature))
    }

    /// Says whether it is news.
    pub(super) fn learn(&mut self, certificate: Certificate) -> Result<bool, Violation> {
        let (epoch, id) = (&certificate.epoch, certificate.epoch.id());
        if self.find(id).is_some() {
            return Ok(false);
        }
        self.check(epoch)?;
        let mut signatures = epoch.voters.iter().zip(&certificate.signatures);
        let is_signed = signatures.len() == epoch.voters.len()
            && signatures.all(|(&voter, &signature)| self.is_signed_by(voter, id, signature));
        if !is_signed || self.opened.len() >= MAX_EPOCHS {
            return Err(Violation::ForgedEpoch);
        }
        for goodbye in &epoch.goodbyes {
            self.hear_goodbye(*goodbye)?;
        }
        // Only in a co-operative game can two epochs with one number both open.
        let first_host = self.members()[0];
        let rank =
            |epoch: &Epoch, id| (epoch.number, epoch.voters.len(), epoch.host == first_host, id);
        if rank(epoch, id) > rank(self.epoch(), self.epoch_id()) {
            self.newest = self.opened.len();
            self.unsettled.retain(|signed| signed.number > epoch.number);
        }
        self.opened.push((id, certificate));
        Ok(true)
    }

    /// Whether `epoch` may follow its parent, signatures aside.
    pub(super) fn check(&self, epoch: &Epoch) -> Result<(), Violation> {
        let parent = self.find(epoch.parent).ok_or(Violation::ForgedEpoch)?;
        let counting = parent.counting(&epoch.goodbyes);
        let may_go_on = if epoch.by_evidence {
            parent.witness.is_some() && counting.len() == 2 && counting.contains(&epoch.host)
        } else {
            !self.needs_quorum() || parent.yields_to(&epoch.voters, &epoch.goodbyes)
        };
        let has_left = |member| epoch.goodbyes.iter().any(|goodbye| goodbye.member == member);
        let seat_follows = |(before, after): (&Sitter, &Sitter)| match (*before, *after) {
            (Sitter::Person(member) | Sitter::Away { member, .. }, Sitter::Vacant) => {
                has_left(member) || epoch.by_evidence && member != epoch.host
            }
            (Sitter::Vacant, after) => after == Sitter::Vacant,
            _ => true,
        };
        let sound = may_go_on
            && self.has_shape(epoch)
            && (!epoch.is_seamless || self.is_hub && epoch.host == parent.host)
            && (!self.is_hub || epoch.seats == parent.seats && !epoch.by_evidence)
            && (1..=MAX_EPOCHS as u32).contains(&epoch.number.saturating_sub(parent.number))
            && epoch.first_frame >= parent.first_frame
            && parent.seats.iter().zip(&epoch.seats).all(seat_follows)
            && epoch.goodbyes.len() <= self.credentials.len()
            && epoch.goodbyes.iter().all(|goodbye| self.is_genuine(goodbye));
        if sound { Ok(()) } else { Err(Violation::ForgedEpoch) }
    }

    fn has_shape(&self, epoch: &Epoch) -> bool {
        let seat_fits = |(sitter, owner): (&Sitter, &Option<MemberId>)| match *sitter {
            Sitter::Person(member) | Sitter::Away { member, .. } => *owner == Some(member),
            Sitter::Bot => owner.is_none(),
            Sitter::Vacant => owner.is_some(),
        };
        epoch.voters.contains(&epoch.host)
            && epoch.voters.len() <= 1 + DEPUTIES
            && epoch.voters.iter().all(|voter| self.credentials.contains_key(voter))
            && are_distinct(&epoch.voters)
            && epoch.seats.len() == self.start.owners.len()
            && epoch.seats.iter().zip(&self.start.owners).all(seat_fits)
    }

    fn is_genuine(&self, goodbye: &Goodbye) -> bool {
        let said = Statement::Goodbye { from_match: self.id, last_signed: goodbye.last_signed };
        self.goodbyes.contains(goodbye)
            || self
                .credentials
                .get(&goodbye.member)
                .is_some_and(|it| it.has_signed(&said, goodbye.signature))
    }

    pub(super) fn hear_goodbye(&mut self, goodbye: Goodbye) -> Result<(), Violation> {
        if !self.is_genuine(&goodbye) {
            return Err(Violation::WrongKey);
        }
        if !self.has_said_goodbye(goodbye.member) {
            self.goodbyes.push(goodbye);
        }
        Ok(())
    }

    pub(super) fn say_goodbye(&mut self, identity: &Identity) {
        let last_signed = self.last_signed;
        let signature = identity.sign(&Statement::Goodbye { from_match: self.id, last_signed });
        self.goodbyes.push(Goodbye { member: identity.credential.id(), last_signed, signature });
        self.is_closed = true;
    }
}
