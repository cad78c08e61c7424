//! The well: its frame, the stack, the piece and the garbage meter.

use tandem_core::sim::FRAMES_PER_SECOND;
use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme};

use super::WORDS;
use super::layout::ROWS_ABOVE;
use super::reactions::{Mark, Reactions};
use super::{Station, color_index, color_of};
use crate::blocks::board::{VISIBLE_ROWS, WIDTH};
use crate::blocks::field::Cell;
use crate::blocks::piece::Piece;
use crate::blocks::rules::Mode;

const RUBBLE: Color = Color::hex(0x3A3757);
/// How fast a lost stack turns to rubble.
const RUBBLE_ROWS_A_SECOND: f32 = 40.0;
const LAST_SECONDS: u32 = 10;

pub(super) fn draw(
    canvas: &Canvas<'_>,
    station: &Station<'_>,
    reactions: &Reactions,
    shows_piece: bool,
) {
    let alarm = match (station.is_in_danger(), canvas.look().flashes) {
        (false, _) => 0.0,
        (true, false) => 0.8,
        (true, true) => 0.75 + 0.25 * (canvas.time() * 7.0).sin(),
    };
    frame(canvas, station, alarm);
    grid(canvas, station, alarm);
    goal(canvas, station);
    meter(canvas, station);
    let (well, above) = (station.layout.well, ROWS_ABOVE * station.layout.cell);
    let inside = canvas.clipped(Rect { y: well.y - above, h: well.h + above, ..well });
    stack(&inside, station, reactions.seconds_out);
    if shows_piece {
        falling(&inside, station);
    }
    for &(mark, strength) in &reactions.marks {
        fading_mark(&inside, station, mark, strength);
    }
    farewell(canvas, station, reactions.seconds_out);
}

fn frame(canvas: &Canvas<'_>, station: &Station<'_>, alarm: f32) {
    let (well, meter) = (station.layout.well, station.layout.meter());
    let color =
        if station.is_out() { RUBBLE } else { station.color.mix(theme::DANGER, alarm * 1.3) };
    let edge = canvas.whole(station.layout.cell / 7.0);
    let inner = Rect { w: meter.w + well.w, ..meter };
    for x in [inner.x - edge, inner.right()] {
        canvas.gradient(Rect { x, w: edge, ..inner }, color.lighter(0.25), color.darker(0.35));
        canvas.fill(Rect::new(x, inner.y - edge, edge, edge), color.lighter(0.8));
    }
    canvas.fill(Rect { y: inner.bottom(), h: edge, ..inner.inset(-edge) }, color.darker(0.35));
}

fn grid(canvas: &Canvas<'_>, station: &Station<'_>, alarm: f32) {
    let (layout, well) = (station.layout, station.layout.well);
    let top = theme::WELL.mix(theme::DANGER, 0.25 * alarm);
    canvas.gradient(well, top, theme::WELL.mix(station.color, 0.07));
    let (hair, color) =
        (canvas.whole(1.0), theme::EDGE.alpha(0.004 * f32::from(canvas.look().grid_percent)));
    for x in 1..WIDTH as i8 {
        canvas.fill(Rect { x: layout.cell_at((x, 0)).x - hair, w: hair, ..well }, color);
    }
    for y in 0..VISIBLE_ROWS {
        canvas.fill(Rect { h: hair, ..layout.row(y).moved(0.0, -hair) }, color);
    }
}

/// The lines or pieces to go, or an ultra's last seconds, faint behind the stack.
fn goal(canvas: &Canvas<'_>, station: &Station<'_>) {
    let Some((left, _)) = station.goal().filter(|_| station.is_playing()) else { return };
    let is_timed = station.game.rules.mode == Mode::Ultra;
    let number = if is_timed { left.div_ceil(FRAMES_PER_SECOND) } else { left };
    let layout = station.layout;
    if !is_timed || number <= LAST_SECONDS {
        let font = if layout.is_wide() { Font::Huge } else { Font::Title };
        let style = font.color(theme::MUTED.alpha(0.2)).centered();
        canvas.passing().text(&number.to_string(), layout.well.center().x, layout.row(15).y, style);
    }
}

/// Waiting garbage, a segment an attack. What would enter with the next piece is red.
fn meter(canvas: &Canvas<'_>, station: &Station<'_>) {
    let (meter, cell) = (station.layout.meter(), station.layout.cell);
    let gap = canvas.whole(cell / 12.0);
    canvas.fill(meter, theme::WELL);
    canvas.fill(Rect { x: meter.right() - gap, w: gap, ..meter }, theme::RAISED);
    let (canvas, mut below) = (canvas.clipped(meter), 0.0);
    for batch in station.player.pending.iter() {
        let lines = f32::from(batch.lines);
        let color = if below < f32::from(station.game.rules.garbage_cap) {
            theme::DANGER
        } else {
            theme::WARNING
        };
        below += lines;
        let segment =
            Rect::new(meter.x, meter.bottom() - below * cell, meter.w - gap, lines * cell);
        canvas.gradient(segment.inset(gap), color.lighter(0.35), color);
    }
}

fn stack(canvas: &Canvas<'_>, station: &Station<'_>, seconds_out: f32) {
    let field = &station.player.field;
    for y in 0..field.board.height() as i8 {
        let is_rubble = f32::from(y) < seconds_out * RUBBLE_ROWS_A_SECOND;
        for x in 0..WIDTH as i8 {
            let rect = station.layout.cell_at((x, y));
            match field.cell((x, y)) {
                None => {}
                Some(_) if is_rubble => canvas.dimmed(0.6).block(rect, theme::GARBAGE),
                Some(Cell::Garbage) => canvas.block(rect, theme::GARBAGE),
                Some(Cell::Piece(shape)) => canvas.piece_block(rect, color_index(shape), 1.0),
            }
        }
    }
}

fn falling(canvas: &Canvas<'_>, station: &Station<'_>) {
    let Some(falling) = station.player.falling else { return };
    let cells = |piece: Piece| piece.cells().map(|at| station.layout.cell_at(at));
    let color = color_of(canvas, falling.piece.shape);
    let strength = f32::from(canvas.look().ghost_percent) / 50.0;
    for rect in station.game.ghost(station.seat).into_iter().flat_map(cells) {
        let rect = rect.inset(canvas.whole(1.0));
        canvas.fill(rect, color.alpha(0.16 * strength * strength));
        canvas.outline(rect, station.layout.cell / 14.0, color.alpha(0.7 * strength));
    }
    // It darkens as its lock delay runs out.
    let settled = f32::from(falling.ground_frames) / f32::from(station.game.rules.lock_frames);
    for rect in cells(falling.piece) {
        canvas.piece_block(rect, color_index(falling.piece.shape), 1.0);
        canvas.fill(rect, theme::WELL.alpha(0.45 * settled));
    }
}

fn fading_mark(canvas: &Canvas<'_>, station: &Station<'_>, mark: Mark, strength: f32) {
    let layout = station.layout;
    let light = Color::WHITE.alpha(if canvas.look().flashes { 0.8 * strength } else { 0.0 });
    match mark {
        Mark::Lock(piece) => {
            piece.cells().into_iter().for_each(|at| canvas.fill(layout.cell_at(at), light));
        }
        Mark::Trail { piece, rows } => {
            let (cells, color) = (piece.cells(), color_of(canvas, piece.shape));
            for (x, y) in cells.into_iter().filter(|&(x, y)| !cells.contains(&(x, y + 1))) {
                let (top, length) =
                    (layout.cell_at((x, y)), f32::from(rows) * layout.cell * strength);
                let trail = Rect { y: top.y - length, h: length, ..top };
                canvas.gradient(trail, color.alpha(0.0), color.alpha(0.4 * strength));
            }
        }
        Mark::Row(y) => {
            let row = layout.row(y);
            canvas.fill(Rect::around(row.center(), row.w, row.h * strength), light);
        }
    }
}

fn farewell(canvas: &Canvas<'_>, station: &Station<'_>, seconds_out: f32) {
    let place = |place: u8| WORDS.format("place", &[("place", place.into())]);
    let (text, color, opacity) = match (station.is_playing(), station.is_out()) {
        (true, _) => return,
        (_, true) => (
            station.place.map_or_else(|| WORDS.get("out"), place),
            theme::DANGER,
            seconds_out * 3.0 - 1.0,
        ),
        (_, false) => (WORDS.get("finished"), theme::GOLD, 1.0),
    };
    let well = station.layout.well;
    let font = if station.layout.is_wide() { Font::Title } else { Font::Heading };
    let band = Rect::around(well.center(), well.w, 3.0 * station.layout.cell);
    canvas.fill(band, theme::WELL.alpha(0.85 * opacity.min(1.0)));
    let style = font.color(color.alpha(opacity)).centered().shadowed();
    canvas.passing().fit(&text, band, style);
}
