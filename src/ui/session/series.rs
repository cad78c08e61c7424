//! A room's running score, in words.

use std::collections::BTreeMap;

use crate::catalogue::TABLE_SEATS;
use crate::netplay::MemberId;
use crate::room::{Contestant, Roster};
use crate::ui::words;

/// The wins of each side by name, and what they mean for the series.
pub(super) struct Standing {
    pub(super) score: String,
    pub(super) series: Option<String>,
}

struct Side {
    name: String,
    wins: u32,
    seats: Vec<usize>,
}

/// A team has the wins of its best.
fn sides(seats: &[Contestant]) -> Vec<Side> {
    let mut sides = BTreeMap::new();
    for (seat, it) in seats.iter().enumerate() {
        let name = match it.team {
            Some(team) => tr!("team", team = words::team(team)),
            None => words::short(&it.name),
        };
        let first = Side { name, wins: 0, seats: Vec::new() };
        let side = sides.entry(it.team.map_or(seat, usize::from)).or_insert(first);
        side.wins = side.wins.max(it.wins);
        side.seats.push(seat);
    }
    sides.into_values().collect()
}

/// Of those who sit now, or how the series ended.
pub(super) fn standing(roster: &Roster) -> Option<Standing> {
    match roster.series_result() {
        Some(_) => after_match(roster),
        None => describe(roster, sides(&roster.contestants())),
    }
}

/// The same for those who played the last match, who may have made way for others since.
pub(super) fn after_match(roster: &Roster) -> Option<Standing> {
    describe(roster, sides(&roster.last_match()?.seats_after()))
}

fn describe(roster: &Roster, mut sides: Vec<Side>) -> Option<Standing> {
    let series = match (roster.series_result(), roster.settings().first_to) {
        (Some(result), _) => {
            let has_won =
                |side: &&Side| side.seats.iter().any(|&it| result.winners.contains(it as u8));
            let winner = sides.iter().find(has_won).map(|it| tr!("series-won", name = &it.name));
            Some(winner.unwrap_or_else(|| tr!("series-undecided")))
        }
        _ if sides.len() < 2 || sides.iter().all(|side| side.wins == 0) => return None,
        (None, 0) => None,
        (None, goal) => Some(tr!("series-goal", goal = goal)),
    };
    let score = match sides.as_slice() {
        [one, other] => format!("{} {} - {} {}", one.name, one.wins, other.wins, other.name),
        _ => {
            sides.sort_by_key(|side| std::cmp::Reverse(side.wins));
            let leaders = sides.iter().take(3).filter(|it| it.wins > 0).count();
            let shown = if sides.len() > TABLE_SEATS { &sides[..leaders] } else { &sides };
            Vec::from_iter(shown.iter().map(|it| format!("{} {}", it.name, it.wins))).join(" · ")
        }
    };
    Some(Standing { score, series })
}

/// While a series is played. There is no room for names, so one's own side is first, as its board is.
pub(super) fn running_score(roster: &Roster, me: MemberId) -> Option<String> {
    let goal = Some(roster.settings().first_to).filter(|&goal| goal > 0)?;
    let mut sides = sides(&roster.contestants());
    sides.sort_by_key(|side| !roster.seat_of(me).is_some_and(|own| side.seats.contains(&own)));
    // Of a crowd, only the best of the others is shown.
    if sides.len() > TABLE_SEATS {
        sides[1].wins = sides[1..].iter().map(|side| side.wins).max().unwrap_or(0);
        sides.truncate(2);
    }
    let wins = Vec::from_iter(sides.iter().map(|side| side.wins.to_string()));
    Some(tr!("series-progress", score = wins.join(" - "), goal = goal))
}
