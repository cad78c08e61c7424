//! The running score of a room's matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::epoch::MatchId;
use super::roster::{Fixture, Lock};
use super::{Holder, Place, Roster};
use crate::netplay::MemberId;
use crate::replay::Round;
use crate::sim::{MAX_SEATS, Name, SeatSet};

/// Well above a full room, so that those who were dropped find their score again.
const MAX_SCORES: usize = 128;
/// After this many matches in a row without a winner, as under a frame limit, a series ends without one.
const MAX_UNDECIDED: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Series {
    /// The latest to enter the room first.
    wins: Vec<(MemberId, u32)>,
    /// Those who played its last match and have not said goodbye.
    players: Vec<MemberId>,
    /// The latest matches, in a row, that nobody won.
    undecided: u8,
    result: Option<SeriesResult>,
    /// How many of its matches have begun.
    rounds: u32,
    /// It was cut short, so the next match starts a new one.
    is_ended: bool,
}

/// By the seats of its last match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeriesResult {
    /// Empty if it was given up as undecided.
    pub(crate) winners: SeatSet,
    pub(crate) wins: Vec<u32>,
    pub(crate) names: Vec<Name>,
    pub(crate) wins_by_side: Vec<u32>,
}

impl Series {
    pub(super) fn is_sound(&self) -> bool {
        self.wins.len() <= MAX_SCORES
            && self.players.len() <= MAX_SEATS
            && self.result.as_ref().is_none_or(|it| {
                it.wins.len().max(it.wins_by_side.len()) <= MAX_SEATS
                    && it.names.len() == it.wins.len()
            })
    }

    pub(super) fn remembers(&self, member: MemberId) -> bool {
        self.wins.iter().any(|entry| entry.0 == member)
    }

    fn wins_of(&self, member: MemberId) -> u32 {
        self.wins.iter().find(|entry| entry.0 == member).map_or(0, |entry| entry.1)
    }

    /// A crowd that comes and goes pushes out only its own empty scores.
    pub(super) fn enter(&mut self, member: MemberId) {
        let wins = self.wins_of(member);
        self.wins.retain(|entry| entry.0 != member);
        if self.wins.len() >= MAX_SCORES {
            let oldest_empty =
                self.wins.iter().rposition(|(it, wins)| *wins == 0 && !self.players.contains(it));
            self.wins.remove(oldest_empty.unwrap_or(MAX_SCORES - 1));
        }
        self.wins.insert(0, (member, wins));
    }

    pub(super) fn hear_goodbye(&mut self, member: MemberId) {
        self.players.retain(|&player| player != member);
    }
}

impl Roster {
    /// The running score of a seat.
    pub(crate) fn wins(&self, place: &Place) -> u32 {
        if self.series.is_ended || self.has_new_teams() { 0 } else { self.wins_so_far(place) }
    }

    /// By the seats of the latest match, as they stood at its start.
    pub(crate) fn wins_before_match(&self) -> Vec<u32> {
        self.fixture.iter().flat_map(|fixture| &fixture.places).map(|place| place.wins).collect()
    }

    /// Whether somebody has changed sides since the last match. Wins belong to a line-up, so the
    /// next match starts a new series, unless they change back first.
    fn has_new_teams(&self) -> bool {
        let Some(last) = self.fixture.as_ref().filter(|it| !it.is_live) else { return false };
        let is_same = |old: &Place, new: &Place| match old.holder {
            Holder::Member(_) => old.holder == new.holder,
            _ => old.id == new.id,
        };
        // A party's score is each person's, whatever the teams.
        self.settings.playlist.is_empty()
            && self.seats.iter().zip(self.teams()).any(|(place, team)| {
                last.places.iter().any(|old| is_same(old, place) && old.team != team)
            })
    }

    fn wins_so_far(&self, place: &Place) -> u32 {
        match place.holder {
            Holder::Member(member) => self.series.wins_of(member),
            _ => place.wins,
        }
    }

    /// The running score of each team or, without teams, of each seat.
    pub(crate) fn score_by_side(&self) -> Vec<u32> {
        by_side(self.seats.iter().map(|place| self.wins(place)).zip(self.teams()))
    }

    /// Once the series is over. The next match starts a new one.
    pub(crate) fn series_result(&self) -> Option<&SeriesResult> {
        self.series.result.as_ref()
    }

    /// Whether it has its first host still, and has seen no match.
    pub(crate) fn is_untouched(&self) -> bool {
        (self.matches, self.term, self.has_mandate) == (0, 0, true)
    }

    pub(super) fn reset_series(&mut self) {
        self.series.wins.iter_mut().for_each(|entry| entry.1 = 0);
        self.seats.iter_mut().for_each(|place| place.wins = 0);
        (self.series.undecided, self.series.result, self.series.rounds) = (0, None, 0);
        self.series.is_ended = false;
    }

    /// Unlike a reset, it leaves the result for those who are still watching its last match.
    pub(super) fn end_series(&mut self) {
        self.series.is_ended = true;
    }

    /// Only most of its players may carry a series on, or two parts of a room could each finish it.
    fn starts_afresh(&self) -> bool {
        let players = self.by_seniority();
        let staying = self.series.players.iter().filter(|player| players.contains(player)).count();
        let is_lost = !self.series.players.is_empty() && 2 * staying <= self.series.players.len();
        let is_elsewhere = |player| self.member(player).is_none_or(|member| member.away.is_some());
        self.series.result.is_some()
            || self.series.is_ended
            || self.has_new_teams()
            || is_lost && self.series.players.iter().copied().any(is_elsewhere)
    }

    /// The next match's place in a series, if the room plays them.
    pub(super) fn next_round(&self) -> Option<Round> {
        let played = if self.starts_afresh() { 0 } else { self.series.rounds };
        let series = self.room.0.wrapping_add(self.matches.wrapping_sub(played).into());
        (self.settings.first_to > 0).then_some(Round { series, number: played.saturating_add(1) })
    }

    /// The seats that take the series if they win once more.
    #[cfg(feature = "gui")]
    pub(crate) fn at_match_point(&self) -> SeatSet {
        let seats =
            Vec::from_iter(self.seats.iter().map(|place| self.wins(place)).zip(self.teams()));
        self.champions(&seats, 1)
    }

    /// From each seat's wins and team, if it had `more` wins.
    fn champions(&self, seats: &[(u32, Option<u8>)], more: u32) -> SeatSet {
        let (goal, lead) =
            (u32::from(self.settings.first_to), 2 * u32::from(self.settings.win_by_two));
        let has_won = |&(seat, &(wins, team)): &(usize, &(u32, Option<u8>))| {
            let rivals = seats
                .iter()
                .enumerate()
                .filter(|&(other, it)| other != seat && (team.is_none() || it.1 != team));
            let best = rivals.map(|(_, it)| it.0).max().filter(|_| lead > 0).unwrap_or(0);
            goal > 0 && wins.saturating_add(more) >= goal.max(best.saturating_add(lead))
        };
        seats.iter().enumerate().filter(has_won).map(|(seat, _)| seat as u8).collect()
    }

    pub(super) fn begin_match(&mut self, id: MatchId) {
        if self.starts_afresh() {
            self.reset_series();
        }
        (self.series.players, self.series.rounds) =
            (self.by_seniority(), self.series.rounds.saturating_add(1));
        self.settle_teams();
        let scored = |place: &Place| Place { wins: self.wins_so_far(place), ..place.clone() };
        let places = self.seats.iter().map(scored).collect();
        let names = self.lineup().into_iter().map(|seat| seat.name).collect();
        self.fixture =
            Some(Fixture { id, places, names, epoch: 0, is_live: true, turn_won_by: None });
        if self.settings.lock == Lock::AtFirstMatch {
            self.settings.lock = Lock::Locked;
        }
        (self.matches, self.has_mandate) = (self.matches.saturating_add(1), true);
        // Now, so that a rematch asked for before the host has seen the end still counts.
        self.unready_guests();
        self.forget_resumption();
    }

    /// Counts a match once, however many of its players report it. `verdict` has its winners, and
    /// is `None` if it was interrupted.
    pub(super) fn end_match(&mut self, id: MatchId, verdict: Option<SeatSet>) {
        let Some(fixture) = self.fixture.as_mut().filter(|it| it.id == id && it.is_live) else {
            return;
        };
        fixture.is_live = false;
        self.owes_next_game = verdict.is_some();
        fixture.turn_won_by = verdict.filter(|_| self.settings.first_to == 0);
        let winners = verdict.unwrap_or(SeatSet::EMPTY);
        let (mut places, names) = (fixture.places.clone(), fixture.names.clone());
        for (_, winner) in (0..).zip(&mut places).filter(|(seat, _)| winners.contains(*seat)) {
            winner.wins = winner.wins.saturating_add(1);
            let wins = match winner.holder {
                Holder::Member(member) => {
                    self.series.wins.iter_mut().find(|it| it.0 == member).map(|it| &mut it.1)
                }
                _ => self
                    .seats
                    .iter_mut()
                    .find(|place| place.id == winner.id)
                    .map(|place| &mut place.wins),
            };
            wins.into_iter().for_each(|wins| *wins = wins.saturating_add(1));
        }
        self.series.undecided =
            if winners.is_empty() { self.series.undecided.saturating_add(1) } else { 0 };
        let wins: Vec<_> = places.iter().map(|place| self.wins_so_far(place)).collect();
        let seats = Vec::from_iter(wins.iter().copied().zip(places.iter().map(|it| it.team)));
        let winners = self.champions(&seats, 0);
        if self.settings.first_to > 0
            && (!winners.is_empty() || self.series.undecided >= MAX_UNDECIDED)
        {
            let wins_by_side = by_side(seats.into_iter());
            self.series.result = Some(SeriesResult { winners, wins, names, wins_by_side });
            self.fixture.iter_mut().for_each(|fixture| fixture.turn_won_by = Some(winners));
        }
    }
}

/// From each seat's wins and team. A team has the wins of its best.
fn by_side(seats: impl Iterator<Item = (u32, Option<u8>)>) -> Vec<u32> {
    let mut sides = BTreeMap::<_, u32>::new();
    for (seat, (wins, team)) in (0..).zip(seats) {
        let best = sides.entry(team.unwrap_or(seat)).or_default();
        *best = wins.max(*best);
    }
    sides.into_values().collect()
}
