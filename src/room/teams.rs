//! Which team each seat is on.

use super::{Refusal, Roster};
use crate::netplay::MemberId;

impl Roster {
    /// By seat. A seat whose team is not settled joins the smallest, so at first they take turns.
    pub(crate) fn teams(&self) -> Vec<Option<u8>> {
        let mut teams: Vec<_> = self.seats.iter().map(|place| place.team).collect();
        for seat in 0..teams.len() {
            let all = 0..self.seating.teams.unwrap_or(0);
            teams[seat] = teams[seat].or(all.min_by_key(|&team| size(&teams, team)));
        }
        teams
    }

    /// From now on nobody's coming or going moves these seats to another team.
    pub(super) fn settle_teams(&mut self) {
        let teams = self.teams();
        self.seats.iter_mut().zip(teams).for_each(|(place, team)| place.team = team);
    }

    pub(crate) fn can_change_teams(&self) -> bool {
        self.seating.teams.is_some() && self.resumption.is_none() && !self.in_match()
    }

    pub(super) fn set_team(&mut self, seat: usize, team: u8) -> Result<(), Refusal> {
        if !self.can_change_teams() || seat >= self.seats.len() || Some(team) >= self.seating.teams
        {
            return Err(if self.in_match() { Refusal::InMatch } else { Refusal::OutOfRange });
        }
        self.settle_teams();
        self.seats[seat].team = Some(team);
        Ok(())
    }

    /// Whether one more seat, a bot's for instance, would help to even the teams.
    pub(crate) fn teams_are_uneven(&self) -> bool {
        let teams = self.teams();
        (1..self.seating.teams.unwrap_or(0)).any(|team| size(&teams, team) != size(&teams, 0))
    }

    /// In the match, if one is going on: the room's seats may have changed since it began.
    pub(super) fn team_of(&self, member: MemberId) -> Option<u8> {
        let seat = usize::from(self.present_seat_of(member)?);
        match self.fixture.as_ref().filter(|fixture| fixture.is_live) {
            Some(fixture) => fixture.places[seat].team,
            None => self.teams()[seat],
        }
    }
}

fn size(teams: &[Option<u8>], team: u8) -> usize {
    teams.iter().filter(|&&it| it == Some(team)).count()
}
