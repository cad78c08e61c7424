//! A room's running score, in words.

use crate::gfx::tr;
use crate::room::{Roster, SeriesResult};
use crate::ui::words;

/// The running score, or how the series ended.
pub(super) fn standing(roster: &Roster) -> Option<String> {
    if let Some(result) = roster.series_result() {
        return Some(ending(result));
    }
    let wins = roster.score_by_side();
    match roster.settings.first_to {
        _ if wins.len() < 2 || wins.iter().all(|&wins| wins == 0) => None,
        0 => Some(tr!("series-score", score = score(&wins))),
        goal => Some(tr!("series-progress", score = score(&wins), goal = goal)),
    }
}

/// By the seats of its last match, since people may have left or moved.
fn ending(result: &SeriesResult) -> String {
    let score = score(&result.wins_by_side);
    let winners = result.winners.iter().filter_map(|seat| result.names.get(usize::from(seat)));
    match winners.cloned().collect::<Vec<_>>().as_slice() {
        [] => tr!("series-undecided", score = score),
        names => tr!("series-won", names = words::names(names), score = score),
    }
}

fn score(wins: &[u32]) -> String {
    wins.iter().map(u32::to_string).collect::<Vec<_>>().join(" - ")
}
