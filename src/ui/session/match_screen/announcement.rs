//! Under the count at a round's start: who has won how many, and who can take the series now.

use crate::gfx::{Canvas, Font, Rect, theme};
use crate::room::Roster;
use crate::ui::widgets::GAP;
use crate::ui::words;

/// With more sides, only those in the lead are named.
const MAX_ROWS: usize = 4;

/// Once in each of `areas`.
pub(super) fn draw(canvas: &Canvas<'_>, areas: &[Rect], roster: &Roster) {
    if roster.settings().first_to == 0 {
        return;
    }
    let (mut sides, mut at_point) = (Vec::<(Option<u8>, String, u32)>::new(), Vec::new());
    for (seat, it) in (0..).zip(roster.contestants()) {
        if it.team.is_none() || sides.iter().all(|side| side.0 != it.team) {
            let name = it.team.map_or_else(
                || words::short(&it.name),
                |team| tr!("team", team = words::team(team)),
            );
            at_point.extend(roster.at_match_point().contains(seat).then(|| name.clone()));
            sides.push((it.team, name, it.wins));
        }
    }
    while sides.len() > MAX_ROWS {
        let last = (0..sides.len()).rev().min_by_key(|&place| sides[place].2);
        sides.remove(last.unwrap_or(0));
    }
    let point = match at_point.as_slice() {
        [] => None,
        [one] => Some(tr!("match-point-for", name = one)),
        _ => Some(tr!("match-point")),
    };
    for area in areas {
        let canvas = canvas.passing().clipped(*area);
        let font = if area.w < 200.0 { Font::Small } else { Font::Body };
        let (pitch, width) = (canvas.line_height(font) + 2.0, area.w.min(360.0));
        let note = if point.is_some() { 2.0 * canvas.line_height(Font::Small) } else { 0.0 };
        let height = sides.len() as f32 * pitch + note + GAP;
        let top = (area.y + 0.55 * area.h).min(area.bottom() - height);
        let band = Rect::new(area.center().x - width / 2.0, top, width, height);
        canvas.fill(band, theme::PANEL.alpha(0.88));
        let mut rest = band.inset(GAP / 2.0);
        for (_, name, wins) in &sides {
            let mut row = rest.cut_top(pitch).narrowed(0.05 * width);
            let figure = canvas.text(
                &wins.to_string(),
                row.right(),
                row.center().y,
                font.color(theme::GOLD).right(),
            );
            row.cut_right(figure + GAP);
            canvas.fit(name, row, font.color(theme::TEXT));
        }
        point.iter().for_each(|it| canvas.fit(it, rest, font.color(theme::GOLD).centered()));
    }
}
