//! The figures beside a board: three plain ones, or all if the player asks.

use tandem_core::sim::Game;
use tandem_kit::gfx::{Canvas, Font, Rect, theme};
use tandem_kit::presentation::{clock, stat_text};

use super::layout::Dress;
use super::{Station, WORDS};
use crate::blocks::league::SURGE_CHAIN;
use crate::blocks::rules::Mode;

/// Heights in cells.
const FIGURE: f32 = 2.1;
const TALLEST_FIGURE: f32 = 2.8;
const HOLD_BOTTOM: f32 = 4.5;
const PREVIEWS_BOTTOM: f32 = 13.6;
const BOTTOM: f32 = 20.2;
/// Less holds no label.
const MIN_FIGURE_UNITS: f32 = 44.0;
/// The picture's bottom line is left to chat and to the keys.
const STATUS_UNITS: f32 = 21.0;

const TIME: &str = "time_ms";
/// Of back-to-back clears.
const STREAK: &str = "streak";

pub(super) fn draw(canvas: &Canvas<'_>, station: &Station<'_>, seats: usize) {
    let layout = station.layout;
    match (layout.dress, canvas.is_compact()) {
        (Dress::Bare, _) => {}
        (Dress::Wide, _) => columns(canvas, station, chosen(canvas, station)),
        (_, false) if seats <= 4 => under_name(canvas, station),
        (_, true) if seats == 1 && layout.right(0.0, 0.0).w >= MIN_FIGURE_UNITS => {
            columns(canvas, station, [&[], &[TIME, "lines", "level"]])
        }
        _ if station.is_watched => corners(canvas, station),
        _ => {}
    }
}

/// For the left of the well and for its right, from the floor up.
fn chosen(canvas: &Canvas<'_>, station: &Station<'_>) -> [&'static [&'static str]; 2] {
    const PACE: &str = "pieces_per_second";
    const DRILL: &[&str] = &[TIME, "finesse_faults", "keys_per_piece", PACE];
    const DUG: &[&str] = &["garbage_cleared", "vs_score"];
    match (canvas.look().all_figures, station.game.rules.mode) {
        (false, Mode::Versus | Mode::Royale) => [&[TIME, "lines", "attack"], &[]],
        (false, Mode::Marathon) => [&[TIME, "lines", "level"], &[]],
        (false, Mode::Finesse) => [&[TIME, "pieces", "finesse_faults"], &[]],
        (false, _) => [&[TIME, "lines", "pieces"], &[]],
        (true, Mode::Versus | Mode::Royale) if station.game.rules.is_league => {
            [&[TIME, PACE, "attack_per_minute", "attack_per_piece", STREAK], DUG]
        }
        (true, Mode::Versus | Mode::Royale) => {
            [&[TIME, PACE, "attack_per_minute", "attack_per_piece", "level"], DUG]
        }
        (true, Mode::Marathon | Mode::Ultra) => [DRILL, &["lines", "level"]],
        (true, _) => [DRILL, &["lines", "pieces"]],
    }
}

/// Where there is room for only two, the last of the few. `of_all` are those with all figures on.
fn pair(
    canvas: &Canvas<'_>,
    station: &Station<'_>,
    of_all: [&'static str; 2],
) -> [&'static str; 2] {
    let few = chosen(canvas, station)[0];
    if canvas.look().all_figures { of_all } else { [few[1], few[2]] }
}

/// In full words if `fits` allows, and else short.
fn label(name: &str, fits: impl Fn(&str) -> bool) -> String {
    let [own, of_stat, short] = ["figure", "stat", "short"].map(|kind| format!("{kind}-{name}"));
    let full = WORDS.get(if WORDS.has(&own) { &own } else { &of_stat });
    if fits(&full) || !WORDS.has(&short) { full } else { WORDS.get(&short) }
}

fn value(station: &Station<'_>, name: &str) -> String {
    let chain = station.player.streak.chain;
    match (name, station.goal()) {
        (TIME, Some((left, _))) if station.game.rules.mode == Mode::Ultra => clock(left),
        (TIME, _) => clock(station.frames_played()),
        (STREAK, _) if chain >= SURGE_CHAIN => format!("★{}", chain - 1),
        (STREAK, _) => chain.saturating_sub(1).to_string(),
        _ => {
            let stat = station.game.stats(station.seat).into_iter().find(|it| it.name == name);
            stat.map(stat_text).unwrap_or_default()
        }
    }
}

/// In a small window the labels stay the same size, and so need more cells. A preview has too few.
pub(super) fn height(canvas: &Canvas<'_>, station: &Station<'_>) -> Option<f32> {
    let height = FIGURE.max(1.65 * canvas.line_height(Font::Label) / station.layout.cell);
    (height <= TALLEST_FIGURE && !canvas.is_wordless()).then_some(height)
}

/// Left of a wide well, between the hold and the figures.
pub(super) fn room_above(canvas: &Canvas<'_>, station: &Station<'_>) -> Rect {
    let (layout, count) = (station.layout, chosen(canvas, station)[0].len());
    let bottom = BOTTOM - height(canvas, station).unwrap_or(0.0) * count as f32;
    let column = layout.left(HOLD_BOTTOM, bottom - HOLD_BOTTOM);
    Rect { x: column.x - layout.cell, w: column.w + layout.cell, ..column }
}

/// They stand on the floor of the well.
fn columns(canvas: &Canvas<'_>, station: &Station<'_>, [left, right]: [&[&str]; 2]) {
    let (Some(height), layout) = (height(canvas, station), station.layout) else { return };
    let top = |from_floor: usize| BOTTOM - height * (from_floor + 1) as f32;
    let fits = |text: &str, font| canvas.text_width(text, font) <= layout.right(0.0, 0.0).w;
    let label = |name: &str| label(name, |text| fits(text, Font::Small));
    let has_capitals = !canvas.is_compact()
        && left.iter().chain(right).all(|name| fits(&label(name), Font::Label));
    // Thin letters need more light.
    let of_labels = match has_capitals {
        true => Font::Label.color(theme::MUTED),
        false => Font::Small.color(theme::MUTED.lighter(0.5)),
    };
    let figure = |name: &str, rect: Rect, ends_right: bool| {
        let lines = [
            (label(name), 0.24, of_labels),
            (value(station, name), 0.74, Font::Heading.color(theme::TEXT)),
        ];
        for (text, down, style) in lines {
            let style = if ends_right { style.right() } else { style };
            canvas.fit(&text, Rect { y: rect.y + down * rect.h, h: 0.0, ..rect }, style.shadowed());
        }
    };
    for (place, name) in left.iter().enumerate() {
        figure(name, layout.left(top(place), height), true);
    }
    for (place, name) in right.iter().enumerate() {
        if top(place) > PREVIEWS_BOTTOM || !left.is_empty() {
            figure(name, layout.right(top(place), height), false);
        }
    }
}

/// With no column for figures, two stand above the well, either side of where pieces enter.
fn corners(canvas: &Canvas<'_>, station: &Station<'_>) {
    let (well, y) = (station.layout.well, station.layout.well.y - 2.3 * station.layout.cell);
    let has_streak = station.game.rules.is_league && station.game.rules.mode.has_attacks();
    let names =
        pair(canvas, station, [if has_streak { STREAK } else { "level" }, "attack_per_minute"]);
    let style = Font::Small.color(theme::MUTED);
    for (name, (x, style)) in
        names.into_iter().zip([(well.x, style), (well.right(), style.right())])
    {
        let value = value(station, name);
        let with_value = |label: &str| format!("{label} {value}");
        let fits =
            |label: &str| canvas.text_width(&with_value(label), Font::Small) <= 0.48 * well.w;
        let label = label(name, fits);
        if fits(&label) {
            canvas.labels().text(&with_value(&label), x, y, style);
        }
    }
}

/// A narrow board has two under its name: in two rows, or side by side in one.
fn under_name(canvas: &Canvas<'_>, station: &Station<'_>) {
    let (plate, height) = (station.layout.name_plate(), canvas.line_height(Font::Small));
    let row = Rect::new(plate.x + 8.0, plate.bottom() + 2.0, plate.w - 16.0, height);
    let half = Rect { w: row.w / 2.0 - 8.0, ..row };
    let places = match ((canvas.area().bottom() - STATUS_UNITS - row.y) / height) as u32 {
        0 => return corners(canvas, station),
        1 => [half, half.moved(row.w - half.w, 0.0)],
        _ => [row, row.moved(0.0, height)],
    };
    let names = pair(canvas, station, ["pieces_per_second", "attack_per_minute"]);
    for (place, name) in places.into_iter().zip(names) {
        let style = Font::Small.color(theme::TEXT).right();
        let room = place.w
            - 4.0
            - canvas.text(&value(station, name), place.right(), place.center().y, style);
        let label = label(name, |text| canvas.text_width(text, Font::Small) <= room);
        canvas.text(
            &label,
            place.x,
            place.center().y,
            Font::Small.color(theme::MUTED).within(room),
        );
    }
}
