//! A small board of the field, and what ties it to a large one.

use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme, vec2};

use super::Field;
use crate::blocks::board::{VISIBLE_ROWS, WIDTH};
use crate::blocks::royale::Aim;
use crate::blocks::view::{DANGER_ROWS, Station};

/// A narrower one has no name.
const NAMED_UNITS: f32 = 70.0;
/// More lines would only hide the field.
const MOST_LINES: usize = 8;

/// Without the gap to its neighbours.
fn face(tile: Rect) -> Rect {
    tile.inset((0.06 * tile.w).max(1.0))
}

pub(super) fn draw(canvas: &Canvas<'_>, field: Field<'_>, seat: u8, tile: Rect) {
    let (sitter, player, mut well) =
        (&field.setup.seats[usize::from(seat)], field.game.player(seat), face(tile));
    if !field.is_in(seat) {
        canvas.fill(well, theme::WELL.alpha(0.45));
        let place = field.confirmed.final_place(seat).map(|it| it.to_string()).unwrap_or_default();
        if canvas.text_width(&place, Font::Small) <= well.w {
            canvas.fit(&place, well, Font::Small.color(theme::MUTED).centered());
        }
        return;
    }
    let of_kind = if sitter.bot.is_some() { theme::MUTED } else { theme::ACCENT };
    let color = sitter.team.map_or(of_kind, |team| canvas.seat_color(team));
    let alarm = if u32::from(player.rows()) >= DANGER_ROWS { 0.4 } else { 0.0 };
    canvas.fill(well.inset(-canvas.whole(1.0)), color.darker(0.6));
    canvas.gradient(well, theme::WELL.mix(theme::DANGER, alarm), theme::WELL);
    if well.w >= NAMED_UNITS && !canvas.is_wordless() {
        let plate = well.cut_bottom(canvas.line_height(Font::Small));
        canvas.fill(plate, theme::PANEL);
        let style = Font::Small.color(color.lighter(0.4)).centered().within(plate.w);
        canvas.text(sitter.name.as_str(), plate.center().x, plate.center().y, style);
    }
    let cell = vec2(well.w / WIDTH as f32, well.h / f32::from(VISIBLE_ROWS));
    let inside = canvas.clipped(well);
    // A quad for each run of cells in a column, since there are up to 99 boards to draw.
    let paint = |x: usize, mut cells: u64, color: Color| {
        while cells != 0 {
            let low = cells.trailing_zeros();
            let high = low + (cells >> low).trailing_ones();
            let corner = vec2(well.x + x as f32 * cell.x, well.bottom() - high as f32 * cell.y);
            inside.fill(Rect::new(corner.x, corner.y, cell.x, (high - low) as f32 * cell.y), color);
            cells &= u64::MAX.unbounded_shl(high);
        }
    };
    let garbage = player.field.garbage_rows();
    for (x, column) in player.field.board.columns.into_iter().enumerate() {
        paint(x, column & garbage, theme::GARBAGE.darker(0.35));
        paint(x, column & !garbage, color);
    }
    for (x, y) in player.falling.iter().flat_map(|it| it.piece.cells()) {
        paint(x as usize, 1 << y, color.lighter(0.6));
    }
    let pending = player.pending.lines() as f32 * cell.y;
    inside.fill(Rect::new(well.x, well.bottom() - pending, 0.6 * cell.x, pending), theme::DANGER);
    let top = Rect { h: well.w / 5.0, ..well }.moved(0.0, cell.y / 2.0).narrowed(cell.x / 2.0);
    for badge in 0..field.royale.standings[usize::from(seat)].badges() {
        canvas.fill(top.cell(badge.into(), [4, 1], cell.x / 2.0), theme::GOLD);
    }
}

/// A line from each board that aims at the station, and a sight on each that it aims at.
pub(super) fn ties(
    canvas: &Canvas<'_>,
    field: Field<'_>,
    station: &Station<'_>,
    tiles: &[(u8, Rect)],
    stations: usize,
) {
    let (sight, attackers) =
        (&field.royale.sights[usize::from(station.seat)], field.royale.attackers(station.seat));
    let (meter, mut lines) = (station.layout.meter(), 0..MOST_LINES);
    for &(seat, tile) in tiles.iter().filter(|it| station.is_playing() && field.is_in(it.0)) {
        let (face, pen) = (face(tile), (0.05 * tile.w).clamp(1.5, 3.0));
        if seat == station.seat {
            canvas.outline(face.inset(-pen), pen, theme::TEXT);
        } else if attackers.contains(seat) {
            canvas.outline(face.inset(-pen), pen, theme::DANGER);
            if lines.next().is_some() {
                let foot = vec2(station.layout.well.center().x, meter.bottom());
                canvas.line(face.center(), foot, 2.0, theme::DANGER.alpha(0.6));
            }
        }
        if seat == sight.target || sight.aim == Aim::Attackers && attackers.contains(seat) {
            let color = if stations > 1 { station.color.lighter(0.3) } else { theme::GOLD };
            let (middle, side) = (face.center(), face.w.min(60.0));
            canvas.outline(Rect::around(middle, 0.7 * side, 0.7 * side), pen, color);
            canvas.fill(Rect::around(middle, 1.1 * side, pen), color);
            canvas.fill(Rect::around(middle, pen, 1.1 * side), color);
        }
    }
}
