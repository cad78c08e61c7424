//! What stands around the well: hold, previews and the name.

use tandem_core::sim::{FRAMES_PER_SECOND, Setup};
use tandem_kit::gfx::{Canvas, Font, Rect, Vec2, theme, vec2};
use tandem_kit::presentation::clock;

use super::layout::Dress;
use super::{Station, WORDS, color_index, figures};
use crate::blocks::piece::{Facing, Shape};
use crate::blocks::rules::Mode;

/// Its height in cells.
const TITLE: f32 = 1.1;
/// Less holds no name worth showing.
const MIN_NAME_UNITS: f32 = 64.0;

/// Gives the trays that a player needs to see, by name.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    station: &Station<'_>,
    setup: &Setup,
) -> Vec<(&'static str, Rect)> {
    let (layout, player) = (station.layout, station.player);
    let sitter = &setup.seats[usize::from(station.seat)];
    let team = sitter.team.map(|team| format!("{}·", char::from(b'A' + team))).unwrap_or_default();
    if !canvas.is_wordless() {
        name_plate(canvas, station, &team, sitter.name.as_str());
    }
    attackers(canvas, station);
    let mut trays = Vec::new();
    if layout.dress == Dress::Bare {
        return trays;
    }
    let (title, slot) = (title_height(canvas, station), if layout.is_wide() { 2.6 } else { 2.0 });
    let height = |pieces: usize| title + 0.4 + slot * pieces as f32;
    let mut next_top = 0.0;
    if station.game.rules.has_hold {
        let rect = if layout.is_wide() {
            layout.left(0.0, height(1))
        } else {
            layout.right(0.0, height(1))
        };
        next_top = if layout.is_wide() { 0.0 } else { height(1) + 0.8 };
        let opacity = if player.has_held { 0.3 } else { 1.0 };
        tray(canvas, station, rect, &WORDS.get("hold"), player.hold.as_slice(), opacity);
        trays.push(("the hold", rect));
    }
    let previews = station.game.previews(station.seat);
    let rect = layout.right(next_top, height(previews.len()));
    tray(canvas, station, rect, &WORDS.get("next"), previews, 1.0);
    trays.push(("the next queue", rect));
    trays
}

/// In cells. Where there is no room for its words, a tray has no band for them.
fn title_height(canvas: &Canvas<'_>, station: &Station<'_>) -> f32 {
    if station.layout.is_wide() && figures::height(canvas, station).is_some() { TITLE } else { 0.0 }
}

/// Over the meter, a chip in the colour of each seat whose last attack was aimed here.
fn attackers(canvas: &Canvas<'_>, station: &Station<'_>) {
    let (game, meter) = (station.game, station.layout.meter());
    let side = canvas.whole((0.6 * station.layout.cell).max(5.0));
    let aiming = game.players().filter(|(seat, it)| {
        *seat != station.seat && it.is_playing() && it.last_aim == station.seat
    });
    for (place, (seat, _)) in
        aiming.filter(|_| game.players().count() > 2 && station.is_playing()).enumerate()
    {
        let chip = Rect::new(
            meter.x + 1.2 * side * (place % 4) as f32,
            meter.y - 1.2 * side * (1.3 + (place / 4) as f32),
            side,
            side,
        );
        canvas.block(chip, canvas.seat_color(seat));
    }
}

fn tray(
    canvas: &Canvas<'_>,
    station: &Station<'_>,
    rect: Rect,
    title: &str,
    shapes: &[Shape],
    opacity: f32,
) {
    let cell = station.layout.side_cell;
    canvas.panel(rect, theme::PANEL, theme::EDGE);
    let mut top = rect.y + 0.2 * cell;
    if title_height(canvas, station) > 0.0 {
        let band = Rect { h: TITLE * cell, ..rect }.inset(canvas.whole(2.0));
        canvas.fill(band, theme::RAISED);
        let style = Font::Label.color(theme::MUTED).centered();
        canvas.text(title, band.center().x, band.center().y, style);
        top += TITLE * cell;
    }
    let slot = (rect.bottom() - 0.2 * cell - top) / shapes.len() as f32;
    let opacity = if station.is_playing() { opacity } else { 0.3 };
    for (place, &shape) in shapes.iter().enumerate() {
        let center = vec2(rect.center().x, top + (place as f32 + 0.5) * slot);
        small_piece(canvas, shape, center, canvas.whole(rect.w / 5.0), opacity);
    }
}

fn small_piece(canvas: &Canvas<'_>, shape: Shape, center: Vec2, cell: f32, opacity: f32) {
    let cells = shape.cells(Facing::North).map(|(x, y)| vec2(x.into(), (-y).into()));
    let (low, high) =
        cells.iter().fold((cells[0], cells[0]), |(low, high), &at| (low.min(at), high.max(at)));
    for at in cells {
        let rect = Rect::around(center + (at - (low + high) / 2.0) * cell, cell, cell);
        canvas.piece_block(rect, color_index(shape), opacity);
    }
}

fn name_plate(canvas: &Canvas<'_>, station: &Station<'_>, team: &str, name: &str) {
    let name = &format!("{team}{name}");
    let plate = station.layout.name_plate();
    if station.layout.dress == Dress::Bare {
        let place = Rect::around(plate.center(), station.layout.room - 2.0, plate.h);
        let has_room = place.w >= MIN_NAME_UNITS.min(canvas.text_width(name, Font::Small));
        let name = if has_room { name } else { team.trim_end_matches('·') };
        return canvas.fit(name, place, Font::Small.color(station.color.lighter(0.4)).centered());
    }
    canvas.panel(plate, theme::PANEL, station.color.darker(0.5));
    let inner = plate.inset(canvas.whole(2.0));
    if let Some((left, whole)) = station.goal() {
        let done = Rect { w: inner.w * (1.0 - left as f32 / whole as f32), ..inner };
        canvas.fill(done, station.color.alpha(0.2));
    }
    let (inner, middle) =
        (inner.narrowed(if canvas.is_compact() { 2.0 } else { 8.0 }), inner.center().y);
    let figure = match station.game.rules.mode {
        Mode::Sprint | Mode::Cheese | Mode::Survival | Mode::Finesse => {
            let (frames, second) = (station.frames_played(), FRAMES_PER_SECOND);
            format!("{}.{:02}", clock(frames), frames % second * 100 / second)
        }
        _ => station.player.score.to_string(),
    };
    let font = match inner.w {
        _ if station.layout.is_wide() && !canvas.is_compact() => Font::Heading,
        190.0.. => Font::Label,
        _ => Font::Small,
    };
    let taken = canvas.text(&figure, inner.right(), middle, font.color(theme::GOLD).right());
    let place = Rect { w: inner.w - taken - 8.0, ..inner };
    if place.w >= MIN_NAME_UNITS.min(canvas.text_width(name, Font::Small)) {
        canvas.fit(name, place, Font::Body.color(station.color.lighter(0.4)));
    }
}
