//! A tournament in a room: who has entered, and which two of them sit.

use serde::{Deserialize, Serialize};

use super::bracket::{Bout, BoutId, Bracket, Decision, Seed};
use super::{Format, Holder, Refusal, Roster};
use crate::netplay::MemberId;
use crate::sim::{Name, SeatSet};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub(crate) bracket: Bracket,
    /// By seed, which is their order of arrival. They stay in it when they leave the room.
    entrants: Vec<(MemberId, Name)>,
    on_stage: Option<OnStage>,
}

/// The bout whose entrants have the seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct OnStage {
    bout: BoutId,
    pair: [Seed; 2],
    /// How many matches the room had seen when they sat down.
    first_match: u32,
}

impl Tournament {
    pub(crate) fn name(&self, seed: Seed) -> &Name {
        &self.entrants[usize::from(seed)].1
    }

    fn member(&self, seed: Seed) -> MemberId {
        self.entrants[usize::from(seed)].0
    }

    pub(crate) fn seed_of(&self, member: MemberId) -> Option<Seed> {
        self.entrants.iter().position(|it| it.0 == member).map(|seed| seed as Seed)
    }

    #[cfg(feature = "gui")]
    pub(crate) fn bout_on_stage(&self) -> Option<BoutId> {
        self.on_stage.map(|it| it.bout)
    }

    pub(super) fn is_sound(&self) -> bool {
        let members = Vec::from_iter(self.entrants.iter().map(|it| it.0));
        self.bracket.is_sound_for(members.len())
            && super::epoch::are_distinct(&members)
            && self.on_stage.is_none_or(|it| self.is_due(it))
    }

    fn is_due(&self, OnStage { bout, pair, .. }: OnStage) -> bool {
        self.bracket.bouts().get(usize::from(bout)).and_then(Bout::due) == Some(pair)
    }

    fn decide(&mut self, bout: BoutId, decision: Decision) -> bool {
        let fits = self.bracket.decide(bout, decision);
        self.on_stage = self.on_stage.filter(|&it| self.is_due(it));
        fits
    }
}

impl Roster {
    /// Once it is drawn.
    pub(crate) fn tournament(&self) -> Option<&Tournament> {
        self.tournament.as_ref()
    }

    /// Those who would be in a tournament drawn now, in their order of arrival.
    pub(crate) fn signed_up(&self) -> Vec<(MemberId, Name)> {
        let wants_to = |id| self.seat_of(id).is_some() || self.is_waiting(id);
        let members = self.members.iter().filter(|member| wants_to(member.id));
        members.map(|it| (it.id, it.name.clone())).take((*Bracket::ENTRANTS.end()).into()).collect()
    }

    /// What the replays of a bout have as `Round::series`.
    pub(crate) fn series_of(&self, decision: Decision) -> Option<u64> {
        Some(self.room.0.wrapping_add(decision.first_match?.into()))
    }

    pub(super) fn draw(&mut self) -> Result<(), Refusal> {
        let (Format::Tournament { system, .. }, entrants) =
            (self.settings.format, self.signed_up())
        else {
            return Err(Refusal::OutOfRange);
        };
        if self.tournament.is_some() {
            return Err(Refusal::InTournament);
        }
        if entrants.len() < 2 {
            return Err(Refusal::TooFewEntrants);
        }
        let bracket = Bracket::new(system, entrants.len() as u8);
        self.tournament = Some(Tournament { bracket, entrants, on_stage: None });
        Ok(())
    }

    /// The next is drawn when the host says, or at once the same people would be in it again.
    pub(super) fn end_tournament(&mut self) {
        if let Format::Tournament { entrants, .. } = &mut self.settings.format {
            (*entrants, self.tournament) = (None, None);
        }
    }

    /// The host's word on a bout, whether it has been played or not.
    pub(super) fn award(&mut self, id: BoutId, winner: Seed) -> Result<(), Refusal> {
        let tournament = self.tournament.as_mut().ok_or(Refusal::OutOfRange)?;
        let bout = *tournament.bracket.bouts().get(usize::from(id)).ok_or(Refusal::OutOfRange)?;
        let [one, other] = bout.entrants().ok_or(Refusal::OutOfRange)?;
        let begun = tournament.on_stage.filter(|it| it.bout == id && it.first_match < self.matches);
        let decision = bout.decision.filter(|it| it.winner == winner).unwrap_or(Decision {
            winner,
            loser: if winner == one { other } else { one },
            score: None,
            first_match: bout.decision.map_or(begun.map(|it| it.first_match), |it| it.first_match),
        });
        tournament.decide(id, decision).then_some(()).ok_or(Refusal::OutOfRange)
    }

    /// Whether the two in the seats are those whose bout is next.
    pub(super) fn has_bout_seated(&self) -> bool {
        self.tournament.as_ref().is_some_and(|tournament| {
            let is_seated = |seed| self.seat_of(tournament.member(seed)).is_some();
            tournament.on_stage.is_some_and(|it| it.pair.into_iter().all(is_seated))
        })
    }

    /// `winners` are those of a series that has just ended.
    pub(super) fn run_tournament(&mut self, winners: Option<SeatSet>) {
        if self.in_match() {
            return;
        }
        if let Format::Tournament { entrants: Some(entrants), .. } = self.settings.format
            && self.signed_up().len() >= entrants.into()
        {
            self.draw().ok();
        }
        let Some(mut tournament) = self.tournament.take() else { return };
        if let Some(stage) = tournament.on_stage.filter(|_| winners.is_some())
            && let Some(decision) = self.decision_on(stage, &tournament)
        {
            tournament.decide(stage.bout, decision);
        }
        while let Some(next) = self.next_bout(&tournament) {
            let OnStage { bout, pair: [one, other], first_match } = next;
            let [winner, loser] = match next.pair.map(|it| self.member(tournament.member(it))) {
                [Some(_), Some(_)] => {
                    self.put_on_stage(next, &mut tournament);
                    break;
                }
                [None, Some(_)] => [other, one],
                [_, None] => [one, other],
            };
            let first_match = Some(first_match).filter(|&it| it < self.matches);
            tournament.decide(bout, Decision { winner, loser, score: None, first_match });
        }
        self.tournament = Some(tournament);
    }

    /// A series given up as undecided goes to whoever led, or else to the earlier seed.
    fn decision_on(&self, stage: OnStage, tournament: &Tournament) -> Option<Decision> {
        let (places, result) = (&self.fixture.as_ref()?.places, self.series_result()?);
        let wins = |seed| {
            let holder = Holder::Member(tournament.member(seed));
            let wins = *result.wins.get(places.iter().position(|it| it.holder == holder)?)?;
            Some((u8::try_from(wins).unwrap_or(u8::MAX), std::cmp::Reverse(seed)))
        };
        let (one, other) = (wins(stage.pair[0])?, wins(stage.pair[1])?);
        let (winner, loser) = (one.max(other), one.min(other));
        Some(Decision {
            winner: winner.1.0,
            loser: loser.1.0,
            score: Some([winner.0, loser.0]),
            first_match: Some(stage.first_match),
        })
    }

    /// A series that has begun is finished first. Otherwise those who are there play ahead of those
    /// who are away, so that somebody who has gone has as long as can be to come back.
    fn next_bout(&self, tournament: &Tournament) -> Option<OnStage> {
        let is_there = |seed| self.is_present(tournament.member(seed));
        let is_in_room = |seed| self.member(tournament.member(seed)).is_some();
        let stays =
            |it: &OnStage| it.first_match < self.matches || it.pair.map(is_there) == [true; 2];
        tournament.on_stage.filter(stays).or_else(|| {
            let bouts = tournament.bracket.bouts().into_iter();
            let due = bouts.filter_map(|bout| Some((bout.id, bout.due()?)));
            let lateness = |(_, pair): &(_, [Seed; 2])| {
                (pair.map(is_in_room) != [true; 2], pair.map(is_there) != [true; 2])
            };
            let (bout, pair) = due.min_by_key(lateness)?;
            Some(OnStage { bout, pair, first_match: self.matches })
        })
    }

    fn put_on_stage(&mut self, stage: OnStage, tournament: &mut Tournament) {
        if tournament.on_stage.replace(stage) != Some(stage) {
            self.end_series();
        }
        let pair = stage.pair.map(|seed| tournament.member(seed));
        for next in pair.into_iter().filter(|&it| self.seat_of(it).is_none()).collect::<Vec<_>>() {
            match self.by_seniority().into_iter().find(|it| !pair.contains(it)) {
                Some(leaving) => self.hand_over(leaving, next),
                None => {
                    self.stop_waiting(next);
                    self.seat(Holder::Member(next));
                }
            }
        }
    }

    /// A tournament has two seats, and people in both. Whoever else sat waits at the front.
    pub(super) fn clear_stage(&mut self) {
        self.forget_resumption();
        let waiting = self.by_seniority().into_iter().skip(2).collect::<Vec<_>>();
        let stays = |holder: &Holder| matches!(holder, Holder::Member(id) if !waiting.contains(id));
        self.seats.retain(|place| stays(&place.holder));
        self.seats.iter_mut().for_each(|place| place.team = None);
        self.queue.splice(..0, waiting);
    }
}
