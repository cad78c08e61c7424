//! The running score of a room's matches, and the record of the latest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BoutId, RoomSettings};
use crate::netplay::MemberId;
use crate::room::epoch::MatchId;
use crate::sim::{MAX_SEATS, Name, SeatSet};

/// Well above a full room, so that those who were dropped find their score again.
const MAX_SCORES: usize = 320;

/// Whose a win is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::room) enum Player {
    /// With their number at that member's machine. The member's own is 0.
    Person(MemberId, u8),
    /// By the id of its place.
    Bot(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Score {
    /// The latest to enter the room or to win first.
    wins: Vec<(Player, u32)>,
    /// Those who played the series' last match and have not said goodbye.
    pub(super) players: Vec<MemberId>,
    /// How many matches the room had seen before the series, and how many of its own have begun.
    pub(super) first_match: u32,
    pub(super) rounds: u32,
    /// The latest matches, in a row, that nobody won.
    pub(super) undecided: u8,
    /// Those of this turn that stopped for a desync with nobody to blame.
    pub(super) desyncs: u8,
    /// The series was cut short, so the next match starts a new one.
    pub(super) is_closed: bool,
}

/// A seat as a match has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contestant {
    pub(in crate::room) player: Player,
    pub name: Name,
    pub team: Option<u8>,
    /// Before that match.
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRecord {
    pub(in crate::room) id: MatchId,
    /// Of the rules that it was played under.
    pub edition: u32,
    pub(in crate::room) epoch: u32,
    pub(super) bout: Option<BoutId>,
    pub seats: Vec<Contestant>,
    /// The seats that may be taken in mid-match, once they have no member.
    pub(super) open_seats: SeatSet,
    /// Those who have taken one. The match counts for nothing in their scores.
    pub(in crate::room) newcomers: Vec<(u8, MemberId)>,
    pub(in crate::room) end: Option<End>,
    /// If it has ended a series. Empty if that was given up as undecided.
    pub(super) champions: Option<SeatSet>,
}

/// How a match ended, as far as the room cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// `is_whole` unless a witness had a part in it, or a stand-in for somebody who was missing.
    Played {
        winners: SeatSet,
        is_whole: bool,
    },
    Desync {
        alone: Option<MemberId>,
    },
    Interrupted,
    /// By a restart, as if it had never begun.
    CalledOff,
}

/// By the seats of its last match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeriesResult {
    /// Empty if it was given up as undecided.
    pub winners: SeatSet,
    pub wins: Vec<u32>,
    pub names: Vec<Name>,
    pub wins_by_side: Vec<u32>,
}

impl Player {
    pub(super) fn member(self) -> Option<MemberId> {
        if let Self::Person(member, _) = self { Some(member) } else { None }
    }
}

impl Score {
    pub(super) fn is_valid(&self) -> bool {
        self.wins.len() <= MAX_SCORES && self.players.len() <= MAX_SEATS
    }

    pub(super) fn remembers(&self, member: MemberId) -> bool {
        self.wins.iter().any(|entry| entry.0 == Player::Person(member, 0))
    }

    pub(super) fn wins_of(&self, player: Player) -> u32 {
        self.wins.iter().find(|entry| entry.0 == player).map_or(0, |entry| entry.1)
    }

    /// A crowd that comes and goes pushes out only its own empty scores.
    pub(super) fn add(&mut self, player: Player, wins: u32) {
        let wins = self.wins_of(player).saturating_add(wins);
        self.wins.retain(|entry| entry.0 != player);
        if self.wins.len() >= MAX_SCORES {
            let is_playing = |it: Player| it.member().is_some_and(|it| self.players.contains(&it));
            let oldest_empty = self.wins.iter().rposition(|it| it.1 == 0 && !is_playing(it.0));
            self.wins.remove(oldest_empty.unwrap_or(MAX_SCORES - 1));
        }
        self.wins.insert(0, (player, wins));
    }

    pub(super) fn reset(&mut self) {
        let wins = self.wins.iter().map(|&(player, _)| (player, 0)).collect();
        *self = Self { wins, players: std::mem::take(&mut self.players), ..Self::default() };
    }
}

impl MatchRecord {
    pub(in crate::room) fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|it| it.player == Player::Person(member, 0))
    }

    /// For each seat at a member's machine, the number of its person there.
    pub(crate) fn people_at(&self, member: MemberId) -> Vec<usize> {
        let number = |seat: &Contestant| match seat.player {
            Player::Person(at, number) if at == member => Some(number.into()),
            _ => None,
        };
        self.seats.iter().filter_map(number).chain(self.has_newcomer(member).then_some(0)).collect()
    }

    pub(in crate::room) fn has_newcomer(&self, member: MemberId) -> bool {
        self.newcomers.iter().any(|it| it.1 == member)
    }

    pub(super) fn winners(&self) -> SeatSet {
        if let Some(End::Played { winners, .. }) = self.end { winners } else { SeatSet::EMPTY }
    }

    /// Its seats, with its own result counted.
    pub fn seats_after(&self) -> Vec<Contestant> {
        let after = |(seat, it): (u8, &Contestant)| {
            let wins = it.wins.saturating_add(self.winners().contains(seat).into());
            Contestant { wins, ..it.clone() }
        };
        (0..).zip(&self.seats).map(after).collect()
    }

    /// The score among those who played it, whoever has their seats by now.
    pub fn score_by_side(&self) -> Vec<u32> {
        by_side(&self.seats_after())
    }

    pub(super) fn series_result(&self) -> Option<SeriesResult> {
        let winners = self.champions?;
        let (wins, names) = self.seats_after().into_iter().map(|it| (it.wins, it.name)).unzip();
        Some(SeriesResult { winners, wins, names, wins_by_side: self.score_by_side() })
    }
}

/// The seats that would have taken the series with `more` wins.
pub(super) fn champions(seats: &[Contestant], settings: &RoomSettings, more: u32) -> SeatSet {
    let (goal, lead) = (u32::from(settings.first_to), 2 * u32::from(settings.win_by_two));
    let has_won = |&(_, own): &(u8, &Contestant)| {
        let is_rival = |it: &&Contestant| {
            it.player != own.player && (own.team.is_none() || it.team != own.team)
        };
        let best = || seats.iter().filter(is_rival).map(|it| it.wins).max().unwrap_or(0);
        let wins = own.wins.saturating_add(more);
        goal > 0 && wins >= goal && (lead == 0 || wins >= best().saturating_add(lead))
    };
    (0..).zip(seats).filter(has_won).map(|(seat, _)| seat).collect()
}

/// A team has the wins of its best.
pub(super) fn by_side(seats: &[Contestant]) -> Vec<u32> {
    let mut sides = BTreeMap::<_, u32>::new();
    for (seat, it) in (0..).zip(seats) {
        let best = sides.entry(it.team.unwrap_or(seat)).or_default();
        *best = it.wins.max(*best);
    }
    sides.into_values().collect()
}
