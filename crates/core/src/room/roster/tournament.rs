//! A tournament: its entrants, the bout on stage, and the decisions that need their signatures.
//!
//! A bout that both players have played out goes straight into the bracket. Every other decision,
//! and the final standings, is a signed step. `docs/game-night.md` gives the rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::step::{Seeds, Step};
use super::*;
use crate::room::epoch::are_distinct;
use crate::room::identity::{Statement, is_signed_by};
use crate::sim::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    /// What its entrants' promises are about. An award by hand makes it new, and so frees them.
    id: u128,
    /// By seed, which is their order of arrival. They stay in it when they leave the room.
    entrants: Vec<(MemberId, Name)>,
    bracket: Bracket,
    current: Current,
    /// The last to have opened.
    step: Step,
    /// The highest number that a proposal has had.
    proposed: u32,
    vote: Voting,
    /// The last number signed by each entrant who has left.
    goodbyes: BTreeMap<Seed, u32>,
    /// The winner and the loser, if a match has decided a bout since the last step.
    duel: Option<[Seed; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Current {
    Empty,
    Seated(BoutId, [Seed; 2]),
    /// Its series has begun, and one of its two is out of the room.
    Suspended(BoutId, [Seed; 2]),
    /// Its two did not play it out, so the decision awaits a step.
    Claimed(BoutId, Decision),
    /// It keeps stopping for desyncs with nobody to blame.
    Disputed(BoutId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Voting {
    Idle,
    /// With those who have signed.
    Open(Proposal, Seeds),
    /// A step is due, and the voters that it needs have left the room.
    Short,
}

/// How far the bout on stage has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Series {
    NotBegun,
    InMatch,
    UnderWay,
}

/// Why a tournament cannot go on by itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Standstill {
    #[error("too few of the entrants are here to decide the rest")]
    TooFewVoters,
    #[error("{0} has yet to sign the last decision")]
    Unsigned(Name),
    #[error("a bout has stopped twice for a desync, and nothing shows whose fault that is")]
    Disputed,
}

impl Tournament {
    pub(super) fn new(
        id: u128,
        system: System,
        entrants: &[&Member],
        number: u32,
        host: MemberId,
    ) -> Self {
        let mut tournament = Self {
            id,
            entrants: entrants.iter().map(|it| (it.id, it.name.clone())).collect(),
            bracket: Bracket::new(system, entrants.len() as u8),
            current: Current::Empty,
            step: Step { number, voters: Seeds::new(), chair: 0, is_final: false },
            proposed: number,
            vote: Voting::Idle,
            goodbyes: BTreeMap::new(),
            duel: None,
        };
        tournament.step = tournament.step_for(number, (0..entrants.len() as u8).collect(), host);
        tournament
    }

    pub fn id(&self) -> u128 {
        self.id
    }

    pub fn bracket(&self) -> &Bracket {
        &self.bracket
    }

    pub fn name(&self, seed: Seed) -> &Name {
        &self.entrants[usize::from(seed)].1
    }

    pub fn seed_of(&self, member: MemberId) -> Option<Seed> {
        self.entrants.iter().position(|it| it.0 == member).map(|seed| seed as Seed)
    }

    /// The bout that is being played, or is next.
    pub fn on_stage(&self) -> Option<BoutId> {
        self.staged().map(|it| it.0)
    }

    fn staged(&self) -> Option<(BoutId, [Seed; 2])> {
        match self.current {
            Current::Seated(bout, pair) | Current::Suspended(bout, pair) => Some((bout, pair)),
            _ => None,
        }
    }

    pub fn is_final(&self) -> bool {
        self.step.is_final
    }

    pub(in crate::room) fn step(&self) -> &Step {
        &self.step
    }

    pub(in crate::room) fn is_down_to_two(&self) -> bool {
        self.step.counting(&self.goodbyes).len() == 2
    }

    pub(in crate::room) fn goodbyes(&self) -> &BTreeMap<Seed, u32> {
        &self.goodbyes
    }

    /// The proposal that waits for this entrant's signature.
    pub(in crate::room) fn proposal_for(&self, seed: Seed) -> Option<&Proposal> {
        match &self.vote {
            Voting::Open(it, signed) if it.signers.contains(&seed) && !signed.contains(&seed) => {
                Some(it)
            }
            _ => None,
        }
    }

    pub fn standstill(&self) -> Option<Standstill> {
        match (self.current, &self.vote) {
            (Current::Seated(..), _) => None,
            (Current::Disputed(_), _) => Some(Standstill::Disputed),
            (_, Voting::Idle) => None,
            (_, Voting::Short) => Some(Standstill::TooFewVoters),
            (_, Voting::Open(proposal, signed)) => {
                let late = proposal.signers.difference(signed).next();
                late.map(|&seed| Standstill::Unsigned(self.name(seed).clone()))
            }
        }
    }

    pub(super) fn check_start(&self) -> Result<(), Refusal> {
        let why_not = || self.standstill().map_or(Refusal::EntrantsAway, Refusal::Standstill);
        matches!(self.current, Current::Seated(..)).then_some(()).ok_or_else(why_not)
    }

    pub(super) fn is_valid(&self) -> bool {
        let members = Vec::from_iter(self.entrants.iter().map(|it| it.0));
        let are_entrants = |seeds: &Seeds| seeds.iter().all(|&it| usize::from(it) < members.len());
        self.bracket.is_sound_for(members.len())
            && are_distinct(&members)
            && self.current_is_due()
            && are_entrants(&self.step.voters)
            && (!self.step.is_final || self.bracket.is_finished())
            && !matches!(&self.vote, Voting::Open(it, _) if !are_entrants(&it.signers))
    }

    fn current_is_due(&self) -> bool {
        match self.current {
            Current::Empty => true,
            Current::Seated(bout, pair) | Current::Suspended(bout, pair) => {
                self.bracket.due(bout) == Some(pair)
            }
            Current::Claimed(bout, decision) => {
                self.bracket.due(bout).is_some_and(|pair| decision.is_between(pair))
            }
            Current::Disputed(bout) => self.bracket.due(bout).is_some(),
        }
    }

    fn decide(&mut self, bout: BoutId, decision: Decision) -> bool {
        let fits = self.bracket.decide(bout, decision);
        if !self.current_is_due() {
            self.current = Current::Empty;
        }
        fits
    }

    pub(super) fn begin_match(&mut self) -> Option<BoutId> {
        self.duel = None;
        self.on_stage()
    }

    /// The bout on stage, if `record` is of it, with each entrant's wins.
    fn scores_in(&self, record: &MatchRecord) -> Option<(BoutId, [(u8, Seed); 2])> {
        let (bout, [one, other]) = self.staged()?;
        let wins = |seed: Seed| {
            let seat = record.seat_of(self.entrants[usize::from(seed)].0)?;
            Some((record.seats_after()[seat].wins.try_into().unwrap_or(u8::MAX), seed))
        };
        Some((bout, [wins(one)?, wins(other)?])).filter(|_| record.bout == Some(bout))
    }

    /// A series given up as undecided goes to whoever led, or else to the earlier seed.
    pub(super) fn end_series(&mut self, record: &MatchRecord, first_match: u32, is_whole: bool) {
        let Some((bout, mut pair)) = self.scores_in(record) else { return };
        pair.sort_by_key(|&(wins, seed)| (Reverse(wins), seed));
        let [(won, winner), (lost, loser)] = pair;
        let manner = if won > lost { Manner::Played([won, lost]) } else { Manner::Seed(won) };
        let decision = Decision { winner, loser, manner, first_match: Some(first_match) };
        (self.current, self.duel) = (Current::Claimed(bout, decision), Some([winner, loser]));
        if is_whole {
            self.decide(bout, decision);
        }
    }

    pub(super) fn blame(
        &mut self,
        record: &MatchRecord,
        culprit: Option<MemberId>,
        first_match: u32,
    ) {
        let Some((bout, [(_, one), (_, other)])) = self.scores_in(record) else { return };
        self.current =
            culprit.and_then(|id| self.seed_of(id)).map_or(Current::Disputed(bout), |loser| {
                let (winner, first_match) =
                    (if loser == one { other } else { one }, Some(first_match));
                Current::Claimed(
                    bout,
                    Decision { winner, loser, manner: Manner::Desync, first_match },
                )
            });
    }

    /// The owner's word on a bout, whether it has been played or not.
    pub(super) fn award(
        &mut self,
        id: BoutId,
        winner: Seed,
        begun: Option<u32>,
    ) -> Result<(), Refusal> {
        let bout = *self.bracket.bouts().get(usize::from(id)).ok_or(Refusal::OutOfRange)?;
        let [one, other] = bout.entrants().ok_or(Refusal::OutOfRange)?;
        let loser = if winner == one { other } else { one };
        let first_match = bout.decision.map_or(begun, |it| it.first_match);
        let decision = Decision { winner, loser, manner: Manner::ByHand, first_match };
        // Naming the winner of a bout that is won changes nothing, unless it is to end a standstill.
        let stands = |it: &Decision| it.won_by() == Some(winner) && self.standstill().is_none();
        if bout.decision.as_ref().is_some_and(stands) {
            return Err(Refusal::AlreadyWon);
        }
        self.decide(id, decision).then_some(()).ok_or(Refusal::OutOfRange)
    }

    /// After an award by hand, which answers to nobody: those who are there are the voters.
    pub(super) fn start_afresh(&mut self, id: u128, members: &[Member], host: MemberId) {
        let left = self.bracket.with_bouts_left();
        let there = &left & &self.seeds_of(members, |it| it.away.is_none());
        self.step =
            self.step_for(self.step.number, if there.is_empty() { left } else { there }, host);
        self.step.is_final = self.bracket.is_finished();
        (self.id, self.vote, self.duel, self.goodbyes) = (id, Voting::Idle, None, BTreeMap::new());
    }

    pub(super) fn hear(&mut self, voter: &Member, id: u128, vote: &Vote) -> Result<(), Refusal> {
        let seed = self.seed_of(voter.id).filter(|_| id == self.id && !self.is_final());
        let seed = seed.ok_or(Refusal::OutOfRange)?;
        let is_genuine = |statement, signature| is_signed_by(voter.key, &statement, signature);
        match (vote, &mut self.vote) {
            (&Vote::Sign(signature), Voting::Open(proposal, signed))
                if proposal.signers.contains(&seed)
                    && is_genuine(proposal.statement(id), signature) =>
            {
                signed.insert(seed);
            }
            // The bound keeps one voter from using up the numbers.
            (&Vote::Above(number), Voting::Open(proposal, _))
                if (proposal.step.number..self.proposed.saturating_add(1000)).contains(&number) =>
            {
                (self.proposed, self.vote) = (number, Voting::Idle)
            }
            (&Vote::Goodbye(last_signed, signature), _)
                if is_genuine(Statement::Withdrawal { tournament: id, last_signed }, signature) =>
            {
                self.goodbyes.entry(seed).or_insert(last_signed);
            }
            (&Vote::Concede(bout, decision), _)
                if decision.loser == seed
                    && matches!(decision.manner, Manner::Played(_))
                    && self.bracket.due(bout).is_some_and(|pair| decision.is_between(pair)) =>
            {
                self.decide(bout, decision);
            }
            _ => return Err(Refusal::OutOfRange),
        }
        Ok(())
    }

    fn seeds_of(&self, members: &[Member], is_wanted: impl Fn(&Member) -> bool) -> Seeds {
        members.iter().filter(|it| is_wanted(it)).filter_map(|it| self.seed_of(it.id)).collect()
    }

    fn step_for(&self, number: u32, voters: Seeds, host: MemberId) -> Step {
        let chair = self.seed_of(host).filter(|it| voters.contains(it)).or(voters.first().copied());
        Step { number, voters, chair: chair.unwrap_or(0), is_final: false }
    }

    /// The bracket as the next step would leave it. Those who are out of the room forfeit only
    /// once nothing else can be played, so that they have as long as can be to come back.
    fn motion(&self, present: &Seeds, in_room: &Seeds, series: Series) -> Bracket {
        let mut bracket = self.bracket.clone();
        let all_in = |seeds: &Seeds, pair: [Seed; 2]| pair.iter().all(|it| seeds.contains(it));
        match (self.current, self.staged()) {
            (Current::Claimed(bout, decision), _) => drop(bracket.decide(bout, decision)),
            (Current::Disputed(_), _) => return bracket,
            (_, Some((_, pair)))
                if series == Series::InMatch
                    || series == Series::UnderWay && all_in(in_room, pair) =>
            {
                return bracket;
            }
            _ => {}
        }
        let under_way = self.on_stage().filter(|_| series == Series::UnderWay);
        loop {
            let due = bracket.all_due();
            let can_play = due.iter().any(|&(_, pair)| all_in(present, pair));
            let forfeit = |&(bout, [one, other]): &(BoutId, [Seed; 2])| {
                let (winner, loser) =
                    if in_room.contains(&one) { (one, other) } else { (other, one) };
                let manner = match in_room.contains(&winner) {
                    _ if in_room.contains(&loser) || can_play && under_way != Some(bout) => {
                        return None;
                    }
                    false => Manner::BothLeft,
                    true if present.contains(&winner) => Manner::Absence,
                    true => return None,
                };
                Some((bout, Decision { winner, loser, manner, first_match: None }))
            };
            let Some((bout, decision)) = due.iter().find_map(forfeit) else { return bracket };
            bracket.decide(bout, decision);
            let gone =
                [decision.winner, decision.loser].into_iter().filter(|it| !in_room.contains(it));
            gone.for_each(|seed| bracket.revoke_walkovers(seed));
        }
    }

    /// Proposes the step that is due, and takes it once it is signed.
    pub(super) fn advance(
        &mut self,
        members: &[Member],
        (host, term): (MemberId, u64),
        series: Series,
    ) {
        for (id, name) in &mut self.entrants {
            members.iter().filter(|it| it.id == *id).for_each(|it| name.clone_from(&it.name));
        }
        let (in_room, present) =
            (self.seeds_of(members, |_| true), self.seeds_of(members, |it| it.away.is_none()));
        let bracket = self.motion(&present, &in_room, series);
        let (left, counting) = (bracket.with_bouts_left(), self.step.counting(&self.goodbyes));
        let able =
            Seeds::from_iter(present.into_iter().filter(|it| !self.goodbyes.contains_key(it)));
        let (voters, is_final) = (&able & &left, bracket.is_finished());
        // Somebody who is merely away keeps their vote until there is another reason for a step.
        let has_new_voters = !voters.is_empty()
            && (!voters.is_subset(&self.step.voters)
                || counting.iter().any(|it| !left.contains(it) || !in_room.contains(it)));
        if self.is_final() || !(is_final || has_new_voters || bracket != self.bracket) {
            return self.vote = Voting::Idle;
        }
        let signers = &able & &(&self.step.voters | &voters);
        let voters = if voters.is_empty() { left } else { voters };
        let mut proposal = Proposal {
            step: Step { is_final, ..self.step_for(self.proposed, voters, host) },
            parent: self.step.number,
            bracket: hash(&bracket),
            term,
            signers,
            duel: None,
        };
        if !self.step.yields_to(&proposal, &self.goodbyes) {
            // The loser alone may only put its name to the standings that the two have played out.
            let is_played_out = is_final && bracket == self.bracket;
            proposal.duel =
                self.duel.filter(|it| is_played_out || proposal.signers.contains(&it[0]));
        }
        match &self.vote {
            _ if !self.step.yields_to(&proposal, &self.goodbyes) => {
                let is_hoped_for = |it| {
                    in_room.contains(it) && !able.contains(it) && !self.goodbyes.contains_key(it)
                };
                self.vote =
                    if counting.iter().any(is_hoped_for) { Voting::Idle } else { Voting::Short };
            }
            Voting::Open(open, signed) if *open == proposal => {
                if proposal.signers.is_subset(signed) {
                    (self.bracket, self.step) = (bracket, proposal.step);
                    (self.vote, self.duel) = (Voting::Idle, None);
                    if !self.current_is_due() {
                        self.current = Current::Empty;
                    }
                    self.advance(members, (host, term), series);
                }
            }
            _ => {
                self.proposed = self.proposed.saturating_add(1);
                proposal.step.number = self.proposed;
                self.vote = Voting::Open(proposal, Seeds::new());
            }
        }
    }

    /// Gives the two who are to sit. A series that has begun is finished first. Otherwise those
    /// who are there play ahead of those who are away.
    pub(super) fn stage_next(
        &mut self,
        members: &[Member],
        series: Series,
    ) -> Option<[MemberId; 2]> {
        let find =
            |seed: Seed| members.iter().find(|it| it.id == self.entrants[usize::from(seed)].0);
        let lateness = |&(bout, pair): &(BoutId, [Seed; 2])| {
            let is_away = pair.into_iter().filter_map(find).any(|it| it.away.is_some());
            (is_away, self.on_stage() != Some(bout))
        };
        let due = self.bracket.all_due().into_iter();
        let next = match self.current {
            Current::Claimed(..) | Current::Disputed(_) => return None,
            Current::Seated(..) | Current::Suspended(..) if series == Series::UnderWay => {
                self.staged()
            }
            _ => {
                due.filter(|it| it.1.into_iter().all(|it| find(it).is_some())).min_by_key(lateness)
            }
        };
        let pair = next.and_then(|(_, [one, other])| Some([find(one)?.id, find(other)?.id]));
        let state = if pair.is_some() { Current::Seated } else { Current::Suspended };
        self.current = next.map_or(Current::Empty, |(bout, pair)| state(bout, pair));
        pair
    }
}
