//! The view for streaming: large names and the score, and nothing that lets a viewer into the room.

use super::bracket;
use crate::client::Client;
use crate::gfx::{Canvas, Font, Rect, theme};
use crate::room::Roster;
use crate::sim::{SeatSet, Setup, TABLE_SEATS};
use crate::transport::live::Scoreboard;
use crate::ui::widgets::{GAP, Ui};
use crate::ui::words;

/// How many of a crowd the scoreboard names.
const LEADERS: usize = 4;

/// Takes its band from the top of `area`. `winners` are those of the match, once its end is shown.
pub(super) fn scoreboard(
    canvas: &Canvas<'_>,
    area: &mut Rect,
    client: &Client,
    setup: &Setup,
    winners: SeatSet,
) {
    let Scoreboard { wins: before, first_to, .. } = client.scoreboard();
    let wins = |seat: u8| {
        before
            .get(usize::from(seat))
            .copied()
            .unwrap_or(0)
            .saturating_add(winners.contains(seat).into())
    };
    let seats = 0..setup.seats.len() as u8;
    let mut sides = Vec::from_iter(
        seats.clone().filter(|&seat| (0..seat).all(|it| setup.side(it) != setup.side(seat))),
    );
    while sides.len() > if setup.seats.len() > TABLE_SEATS { LEADERS } else { TABLE_SEATS } {
        let last = (0..sides.len()).rev().min_by_key(|&place| wins(sides[place]));
        sides.remove(last.unwrap_or(0));
    }
    let abreast = sides.len().min(((area.w / 190.0) as usize).clamp(1, 4));
    let (rows, font) = (
        sides.len().div_ceil(abreast),
        if area.w / abreast as f32 >= 480.0 { Font::Title } else { Font::Heading },
    );
    let band = area.cut_top(rows as f32 * (canvas.line_height(font) + 2.0 * GAP));
    canvas.fill(band, theme::PANEL);
    for (index, &seat) in sides.iter().enumerate() {
        let mut cell = band.cell(index, [abreast, rows], 0.0);
        canvas.fill(cell.cut_bottom(4.0), canvas.seat_color(seat));
        let mut cell = cell.narrowed(GAP);
        let mates = seats.clone().filter(|&it| setup.side(it) == setup.side(seat));
        let score = mates.map(wins).max().unwrap_or(0).to_string();
        let score = if first_to > 0 { format!("{score}/{first_to}") } else { score };
        let name = match &setup.seats[usize::from(seat)] {
            crate::sim::Seat { team: Some(team), .. } => tr!("team", team = words::team(*team)),
            alone => words::short(&alone.name),
        };
        // In a duel the two scores meet in the middle.
        let (width, is_mirrored) =
            (canvas.text_width(&score, font) + 2.0 * GAP, abreast == 2 && index % 2 == 1);
        let figure = if is_mirrored { cell.cut_left(width) } else { cell.cut_right(width) };
        canvas.fit(&score, figure, font.color(theme::GOLD).centered());
        canvas.fit(&name, cell, font.color(theme::TEXT).centered());
    }
}

/// Between matches.
pub(super) fn interlude(ui: &mut Ui<'_>, client: &Client) {
    ui.backdrop();
    let area = ui.canvas.area().inset(2.0 * GAP);
    match client.roster().and_then(Roster::tournament) {
        Some(tournament) => {
            ui.scrolled("bracket", area, |ui| bracket::draw(ui, tournament, None, false));
        }
        None => {
            let line = Rect::around(area.center(), area.w, ui.canvas.line_height(Font::Heading));
            ui.canvas.fit(&tr!("stream-soon"), line, Font::Heading.color(theme::TEXT).centered());
        }
    }
}
