//! What stands around the well: hold, previews, figures and the name.

use tandem_core::sim::{FRAMES_PER_SECOND, Game, Setup};
use tandem_kit::gfx::{Canvas, Font, Rect, Vec2, theme, vec2};
use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::{clock, stat_text};

use super::WORDS;
use super::layout::Dress;
use super::{Station, color_index};
use crate::blocks::ENTRY;
use crate::blocks::league::SURGE_CHAIN;
use crate::blocks::piece::{Facing, Shape};
use crate::blocks::rules::Mode;

/// Heights in cells.
const TITLE: f32 = 1.1;
const FIGURE: f32 = 2.1;
const TALLEST_FIGURE: f32 = 2.8;
const PREVIEWS_BOTTOM: f32 = 13.6;
const BOTTOM: f32 = 20.2;
/// Less holds no label, and no name worth showing.
const MIN_FIGURE_UNITS: f32 = 44.0;
const MIN_NAME_UNITS: f32 = 64.0;

pub(super) fn draw(canvas: &Canvas<'_>, station: &Station<'_>, setup: &Setup) {
    let (layout, player) = (station.layout, station.player);
    let sitter = &setup.seats[usize::from(station.seat)];
    let team = sitter.team.map(|team| format!("{}·", char::from(b'A' + team))).unwrap_or_default();
    name_plate(canvas, station, &team, sitter.name.as_str());
    attackers(canvas, station);
    if layout.dress == Dress::Bare {
        return;
    }
    let (title, slot) = if layout.is_wide() { (TITLE, 2.6) } else { (0.0, 2.0) };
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
    }
    let previews = station.game.previews(station.seat);
    let rect = layout.right(next_top, height(previews.len()));
    tray(canvas, station, rect, &WORDS.get("next"), previews, 1.0);
    match (layout.is_wide(), canvas.is_compact()) {
        (true, _) => figures(canvas, station),
        (false, false) if setup.seats.len() <= 4 => rates(canvas, station),
        (false, true) if setup.seats.len() == 1 && layout.right(0.0, 0.0).w >= MIN_FIGURE_UNITS => {
            figures(canvas, station)
        }
        _ if station.is_watched => corners(canvas, station),
        _ => {}
    }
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

/// With no column for figures, two stand above the well, either side of where pieces enter.
fn corners(canvas: &Canvas<'_>, station: &Station<'_>) {
    let (well, y) = (station.layout.well, station.layout.well.y - 2.3 * station.layout.cell);
    for (name, x, is_right) in
        [(chain_or_level(station), well.x, false), ("attack_per_minute", well.right(), true)]
    {
        let ((label, value), style) = (live_stat(station, name), Font::Small.color(theme::MUTED));
        let text = format!("{value} {label}");
        if canvas.text_width(&text, Font::Small) <= 0.5 * well.w {
            canvas.passing().text(&text, x, y, if is_right { style.right() } else { style });
        }
    }
}

/// In a small window the labels stay the same size, and so need more cells. A preview has too few.
fn figure_height(canvas: &Canvas<'_>, station: &Station<'_>) -> Option<f32> {
    let height = FIGURE.max(1.65 * canvas.line_height(Font::Label) / station.layout.cell);
    (height <= TALLEST_FIGURE).then_some(height)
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
    if station.layout.is_wide() {
        let band = Rect { h: TITLE * cell, ..rect }.inset(canvas.whole(2.0));
        canvas.fill(band, theme::RAISED);
        if figure_height(canvas, station).is_some() {
            let style = Font::Label.color(theme::MUTED).centered();
            canvas.text(title, band.center().x, band.center().y, style);
        }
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

fn chain_or_level(station: &Station<'_>) -> &'static str {
    if station.game.rules.is_league && station.game.rules.mode == Mode::Versus {
        "chain"
    } else {
        "level"
    }
}

/// Its label and its value.
fn live_stat(station: &Station<'_>, name: &str) -> (String, String) {
    let chain = station.player.streak.chain;
    let value = match name {
        "chain" if chain >= SURGE_CHAIN => format!("★{}", chain - 1),
        "chain" => chain.saturating_sub(1).to_string(),
        _ => station
            .game
            .stats(station.seat)
            .into_iter()
            .find(|it| it.name == name)
            .map(stat_text)
            .unwrap_or_default(),
    };
    (WORDS.get(&format!("short-{name}")), value)
}

/// They stand on the floor of the well, on its left too if there is room.
fn figures(canvas: &Canvas<'_>, station: &Station<'_>) {
    let Some(height) = figure_height(canvas, station) else { return };
    let frames = match station.goal() {
        Some((left, _)) if station.game.rules.mode == Mode::Ultra => left,
        _ => station.frames_played(),
    };
    let time = (ENTRY.text("stat", "time_ms"), clock(frames));
    let top = |from_floor: usize| BOTTOM - height * (from_floor + 1) as f32;
    let (left, right): (&[_], &[_]) = match (station.layout.is_wide(), station.game.rules.mode) {
        (true, Mode::Versus) => (
            &[
                "time",
                "pieces_per_second",
                "attack_per_minute",
                "attack_per_piece",
                chain_or_level(station),
            ],
            &["garbage_cleared", "vs_score"],
        ),
        (true, Mode::Marathon | Mode::Ultra) => (
            &["time", "finesse_faults", "keys_per_piece", "pieces_per_second"],
            &["lines", "level"],
        ),
        (true, _) => (
            &["time", "finesse_faults", "keys_per_piece", "pieces_per_second"],
            &["lines", "pieces"],
        ),
        (false, _) => (&[], &["time", "lines", "level"]),
    };
    let texts = |&name: &&str| if name == "time" { time.clone() } else { live_stat(station, name) };
    let [left, right] = [left, right].map(|names| Vec::from_iter(names.iter().map(texts)));
    for (place, (label, value)) in left.iter().enumerate() {
        figure(canvas, station.layout.left(top(place), height), label, value, true);
    }
    for (place, (label, value)) in
        right.iter().enumerate().filter(|it| top(it.0) > PREVIEWS_BOTTOM || !left.is_empty())
    {
        figure(canvas, station.layout.right(top(place), height), label, value, false);
    }
}

/// A narrow board has its two rates under its name: in two rows, or side by side in one.
fn rates(canvas: &Canvas<'_>, station: &Station<'_>) {
    let (plate, height) = (station.layout.name_plate(), canvas.line_height(Font::Small));
    let row = Rect::new(plate.x + 8.0, plate.bottom() + 2.0, plate.w - 16.0, height);
    let half = Rect { w: row.w / 2.0 - 16.0, ..row };
    let places = match ((canvas.area().bottom() - row.y) / height) as u32 {
        0 => return,
        1 => [half, half.moved(row.w - half.w, 0.0)],
        _ => [row, row.moved(0.0, height)],
    };
    let [pace, rate] =
        ["pieces_per_second", "attack_per_minute"].map(|name| live_stat(station, name));
    for (place, (label, value)) in places.into_iter().zip([pace, rate]) {
        let style = Font::Small.color(theme::TEXT).right();
        let taken = canvas.text(&value, place.right(), place.center().y, style);
        let style = Font::Small.color(theme::MUTED).within(place.w - taken - 4.0);
        canvas.text(&label, place.x, place.center().y, style);
    }
}

fn figure(canvas: &Canvas<'_>, rect: Rect, label: &str, value: &str, ends_right: bool) {
    let font = if canvas.is_compact() { Font::Small } else { Font::Label };
    let lines =
        [(label, 0.24, font.color(theme::MUTED)), (value, 0.74, Font::Heading.color(theme::TEXT))];
    for (text, down, style) in lines {
        let style = if ends_right { style.right() } else { style };
        canvas.fit(text, Rect { y: rect.y + down * rect.h, h: 0.0, ..rect }, style.shadowed());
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
