//! The table of a match's figures. Seats that find no room side by side go on below.

use crate::catalogue::GameEntry;
use crate::catalogue::view::stat_text;
use crate::client::Summary;
use crate::gfx::{Font, Rect, theme};
use crate::sim::{Stat, StatValue};
use crate::ui::widgets::{GAP, ROW, Ui};

/// Holds a name of twenty letters in two lines.
const MIN_COLUMN: f32 = 96.0;
const MAX_COLUMN: f32 = 220.0;

/// By stat and then by seat, the score first.
fn rows(game: &GameEntry, summary: &Summary) -> Vec<(String, Vec<String>)> {
    let (state, seats) = (&summary.state, summary.header.setup.seats.len());
    let mut rows: Vec<(_, Vec<String>)> = Vec::new();
    for seat in 0..seats {
        let score = Stat { name: "score", value: StatValue::Count(state.score(seat as u8)) };
        for stat in [score].into_iter().chain(state.stats(seat as u8)) {
            let row = rows.iter().position(|row| row.0 == stat.name).unwrap_or_else(|| {
                rows.push((stat.name, vec![String::new(); seats]));
                rows.len() - 1
            });
            rows[row].1[seat] = stat_text(stat);
        }
    }
    rows.into_iter().map(|(name, figures)| (game.text("stat", name), figures)).collect()
}

pub(super) fn table(ui: &Ui<'_>, game: &GameEntry, summary: &Summary) {
    let (canvas, setup, rows) = (&ui.canvas, &summary.header.setup, rows(game, summary));
    let labels = rows.iter().map(|row| canvas.text_width(&row.0, Font::Body)).fold(0.0, f32::max)
        + 2.0 * GAP;
    let abreast = (((ui.width() - labels) / MIN_COLUMN) as usize).max(1);
    let abreast = setup.seats.len().div_ceil(setup.seats.len().div_ceil(abreast));
    let width = ((ui.width() - labels) / abreast as f32).min(MAX_COLUMN);
    let cell = |mut row: Rect, column| {
        row.cut_right(width * abreast as f32).cell(column, [abreast, 1], GAP / 2.0)
    };
    // A team's columns stand together.
    let mut order: Vec<_> = (0..setup.seats.len()).collect();
    order.sort_by_key(|&seat| setup.seats[seat].team);
    let has_won = |seat: usize| summary.result.winners.contains(seat as u8);
    for group in order.chunks(abreast) {
        let heading = Rect { h: ROW, ..ui.strip(ROW - GAP) };
        for (column, &seat) in group.iter().enumerate() {
            let (mut place, color) = (cell(heading, column), canvas.seat_color(seat as u8));
            canvas.fill(place.cut_bottom(3.0), color);
            let team = setup.seats[seat].team.map(|team| crate::ui::words::team(team) + "·");
            let name = format!(
                "{}{}{}",
                if has_won(seat) { "★" } else { "" },
                team.unwrap_or_default(),
                setup.seats[seat].name
            );
            ui.centered_label(place, &name, color.lighter(0.3));
        }
        for (index, (label, figures)) in rows.iter().enumerate() {
            let line = ui.line();
            canvas.fill(line, theme::RAISED.alpha(0.45 * ((index + 1) % 2) as f32));
            ui.label(line.narrowed(GAP), label, theme::MUTED);
            for (column, &seat) in group.iter().enumerate() {
                let color = if has_won(seat) { theme::GOLD } else { theme::TEXT };
                ui.centered_label(cell(line, column), &figures[seat], color);
            }
        }
        ui.strip(0.0);
    }
}
