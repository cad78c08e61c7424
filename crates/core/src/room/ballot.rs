//! What this member has signed in a tournament. It is saved before it is sent, so a restart
//! breaks no promise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::identity::Statement;
use super::local::Local;
use super::roster::{Decision, Proposal, Vote};
use super::{BoutId, Edit, Manner, Roster, Seed, Tournament};

/// The parts of a split room may each have a tournament, and a member may go from one to another.
const MAX_TOURNAMENTS: usize = 4;
/// Each is of another host's term. With more, we sign nothing until one is settled.
const MAX_DOUBTS: usize = 32;

/// The latest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ballots(Vec<Ballot>);

#[derive(Default, Serialize, Deserialize)]
struct Ballot {
    tournament: u128,
    /// The highest step that we know to have opened.
    opened: u32,
    last_signed: u32,
    /// Signed, and perhaps opened without our hearing of it.
    doubts: Vec<Proposal>,
    has_left: bool,
    /// The bouts that we have played out and lost.
    lost: BTreeMap<BoutId, Decision>,
}

impl Ballots {
    fn of(&mut self, tournament: &Tournament) -> &mut Ballot {
        let known = self.0.iter().position(|it| it.tournament == tournament.id());
        let ballot = known.map(|at| self.0.remove(at));
        self.0.insert(
            0,
            ballot.unwrap_or(Ballot { tournament: tournament.id(), ..Ballot::default() }),
        );
        self.0.truncate(MAX_TOURNAMENTS);
        &mut self.0[0]
    }

    /// Whether we have signed alone for a match that `roster` may lack. To play that match again
    /// would give it a second result.
    pub(super) fn is_ahead_of(&self, roster: &Roster) -> bool {
        let Some(tournament) = roster.tournament() else { return false };
        let (number, mut ballots) = (tournament.step().number, self.0.iter());
        ballots.find(|it| it.tournament == tournament.id()).is_some_and(|ballot| {
            ballot.opened > number && tournament.is_down_to_two()
                || ballot.doubts.iter().any(|it| it.duel.is_some() && it.step.number > number)
        })
    }

    /// What the roster needs from us just now.
    pub(super) fn votes(&mut self, roster: &Roster, local: &mut Local) -> Vec<Edit> {
        let Some(tournament) = roster.tournament().filter(|it| !it.is_final()) else {
            return Vec::new();
        };
        let Some(seed) = tournament.seed_of(local.me) else { return Vec::new() };
        let votes = self.of(tournament).votes(tournament, seed, local);
        let is_ready = roster.member(local.me).is_some_and(|it| it.ready);
        let unready = (is_ready && self.is_ahead_of(roster)).then_some(Edit::Ready(None));
        votes.into_iter().map(|vote| Edit::Vote(tournament.id(), vote)).chain(unready).collect()
    }

    pub(super) fn say_goodbye(&mut self, roster: &Roster, local: &Local) -> Option<Edit> {
        let tournament = roster.tournament().filter(|it| it.seed_of(local.me).is_some())?;
        let ballot = self.of(tournament);
        ballot.has_left = true;
        Some(Edit::Vote(tournament.id(), ballot.goodbye(local)))
    }
}

impl Ballot {
    fn votes(&mut self, tournament: &Tournament, seed: Seed, local: &mut Local) -> Vec<Vote> {
        if tournament.step().number > self.opened {
            (self.opened, local.is_unsaved) = (tournament.step().number, true);
            self.doubts.retain(|it| it.step.number > self.opened);
        }
        let bracket = tournament.bracket();
        let is_our_loss =
            |it: &(&_, &Decision)| it.1.loser == seed && matches!(it.1.manner, Manner::Played(_));
        self.lost.extend(bracket.decisions().iter().filter(is_our_loss));
        let unknown = self.lost.iter().filter(|it| !bracket.decisions().contains_key(it.0));
        let mut votes =
            Vec::from_iter(unknown.map(|(&bout, &decision)| Vote::Concede(bout, decision)));
        if self.has_left {
            votes.extend((!tournament.goodbyes().contains_key(&seed)).then(|| self.goodbye(local)));
        } else if let Some(proposal) = tournament.proposal_for(seed) {
            votes.extend(self.sign(proposal, tournament, local));
        }
        votes
    }

    fn goodbye(&self, local: &Local) -> Vote {
        let Self { tournament, last_signed, .. } = *self;
        Vote::Goodbye(
            last_signed,
            local.identity.sign(&Statement::Withdrawal { tournament, last_signed }),
        )
    }

    /// Signs unless that would break a promise, and then promises to sign none below it.
    fn sign(&mut self, new: &Proposal, tournament: &Tournament, local: &mut Local) -> Option<Vote> {
        if self.doubts.last() != Some(new) {
            // A host that proposes anew knows that its own last proposal did not open.
            let doubts =
                Vec::from_iter(self.doubts.iter().filter(|it| it.term != new.term).cloned());
            let allows = |old: &Proposal| match old.step.is_final {
                true => new.step.is_final && new.bracket == old.bracket,
                false => old.step.yields_to(new, tournament.goodbyes()),
            };
            let keeps_promises = new.parent == self.opened
                && tournament.step().yields_to(new, tournament.goodbyes())
                && doubts.iter().all(allows);
            if !keeps_promises || doubts.len() >= MAX_DOUBTS {
                return None;
            } else if new.step.number <= self.last_signed {
                return Some(Vote::Above(self.last_signed));
            }
            self.doubts = doubts.into_iter().chain([new.clone()]).collect();
            (self.last_signed, local.is_unsaved) = (new.step.number, true);
        }
        Some(Vote::Sign(local.identity.sign(&new.statement(self.tournament))))
    }
}
