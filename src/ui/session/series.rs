//! A room's running score, in words.

use crate::client::Client;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::room::{Roster, SeriesResult};
use crate::ui::words;

/// The running score of those who sit now, or how the series ended.
pub(super) fn standing(roster: &Roster) -> Option<String> {
    describe(roster, roster.score_by_side())
}

/// The same for those who played the last match, who may have made way for others since.
pub(super) fn after_match(roster: &Roster) -> Option<String> {
    describe(roster, roster.last_match()?.score_by_side())
}

fn describe(roster: &Roster, wins: Vec<u32>) -> Option<String> {
    if let Some(result) = roster.series_result() {
        return Some(ending(&result));
    }
    match roster.settings().first_to {
        _ if wins.len() < 2 || wins.iter().all(|&wins| wins == 0) => None,
        0 => Some(tr!("series-score", score = score(&wins))),
        goal => Some(tr!("series-progress", score = score(&wins), goal = goal)),
    }
}

/// While a series is played.
pub(super) fn running_score(roster: &Roster) -> Option<String> {
    let goal = Some(roster.settings().first_to).filter(|&goal| goal > 0)?;
    Some(tr!("series-progress", score = score(&roster.score_by_side()), goal = goal))
}

/// Under the count at a round's start: the score, and who can take the series now.
pub(super) fn announce(canvas: &Canvas<'_>, client: &Client) {
    let Some(roster) = client.roster().filter(|it| it.settings().first_to > 0) else {
        return;
    };
    let (seats, at_point) = (roster.lineup(), roster.at_match_point());
    let mut sides = Vec::from_iter(
        at_point.iter().filter_map(|seat| seats.get(usize::from(seat))).map(|seat| {
            seat.team.map_or_else(
                || words::short(&seat.name),
                |team| tr!("team", team = words::team(team)),
            )
        }),
    );
    sides.sort();
    sides.dedup();
    let point = match sides.as_slice() {
        [] => None,
        [one] => Some(tr!("match-point-for", name = one)),
        _ => Some(tr!("match-point")),
    };
    let (canvas, area) = (canvas.passing(), canvas.area());
    let height = 1.2 * canvas.line_height(Font::Title).min(44.0);
    let mut band =
        Rect { y: 0.55 * area.h, h: height * (1.0 + f32::from(point.is_some())), ..area };
    canvas.fill(band, theme::WELL.alpha(0.7));
    canvas.fit(
        &score(&roster.score_by_side()),
        band.cut_top(height),
        Font::Title.color(theme::TEXT).centered(),
    );
    canvas.fit(&point.unwrap_or_default(), band, Font::Heading.color(theme::GOLD).centered());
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
