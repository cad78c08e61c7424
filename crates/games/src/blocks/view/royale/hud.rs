//! The two boxes of a royale: how the match stands, and how a seat aims.

use tandem_core::sim::{Button, SeatSet};
use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme};

use super::Field;
use super::plan::Plan;
use crate::blocks::button;
use crate::blocks::royale::order::Order;
use crate::blocks::royale::{Aim, PERCENT_A_BADGE};
use crate::blocks::view::WORDS;

/// In the order of `Aim`.
const AIMS: [&str; 5] =
    ["aim-random", "aim-attackers", "aim-knock_outs", "aim-badges", "aim-picked"];
const PADDING: f32 = 5.0;
/// A narrower box shows only the aim in use.
const ALL_AIMS_UNITS: f32 = 330.0;
/// Less holds no name worth showing.
const NAME_UNITS: f32 = 64.0;

/// Gives the places that the first of `own` can click, with what each presses.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    field: Field<'_>,
    plan: &Plan,
    (own, large): (SeatSet, SeatSet),
) -> Vec<(Rect, Vec<Button>)> {
    let (Some(first), false) = (large.iter().next(), canvas.is_wordless()) else {
        return Vec::new();
    };
    figures(
        canvas,
        field,
        plan.figures,
        own.iter().find(|&it| field.is_in(it)).or(own.iter().next()).unwrap_or(first),
    );
    if let Some(seat) = own.iter().next().filter(|_| own.iter().all(|it| !field.is_in(it))) {
        farewell(canvas, field, plan.aims, seat);
        return Vec::new();
    }
    // Two at one machine have a line each, and so on.
    let rows = large.len().min(2);
    let place = |index| plan.aims.cell(index, [large.len().div_ceil(rows), rows], 0.0);
    let mut chips = Vec::new();
    for (index, seat) in large.iter().enumerate() {
        let color = if rows > 1 { canvas.seat_color(seat).lighter(0.3) } else { theme::GOLD };
        let own_chips = aims(canvas, field, place(index), (seat, color), rows == 1);
        chips.extend(own_chips.into_iter().filter(|_| index == 0));
    }
    chips
}

fn two_lines(canvas: &Canvas<'_>, rect: Rect, edge: Color) -> [Rect; 2] {
    canvas.panel(rect, theme::PANEL, edge);
    [0, 1].map(|row| rect.inset(PADDING).cell(row, [1, 2], 0.0))
}

/// At the right end of `line`, in full words if they take no more than `share` of it.
fn count(canvas: &Canvas<'_>, line: &mut Rect, (key, count): (&str, u8), share: f32, color: Color) {
    let [full, short] =
        [key, &format!("{key}-short")].map(|key| WORDS.format(key, &[("count", count.into())]));
    let text = if canvas.text_width(&full, Font::Small) <= share * line.w { full } else { short };
    let width = canvas.text(&text, line.right(), line.center().y, Font::Small.color(color).right());
    line.cut_right(width + PADDING);
}

fn figures(canvas: &Canvas<'_>, field: Field<'_>, rect: Rect, seat: u8) {
    let [mut upper, mut lower] = two_lines(canvas, rect, theme::EDGE);
    let standing = field.royale.standings[usize::from(seat)];
    count(canvas, &mut upper, ("knock-outs", standing.knock_outs), 0.45, theme::TEXT);
    let left = WORDS.format("seats-left", &[("count", field.left().into())]);
    canvas.fit(&left, upper, Font::Heading.color(theme::TEXT));
    if field.is_in(seat) && standing.attackers > 0 {
        count(
            canvas,
            &mut lower,
            ("attackers", standing.attackers),
            0.55,
            theme::DANGER.lighter(0.3),
        );
    }
    let side = canvas.whole(0.55 * lower.h);
    for badge in 0..4 {
        let color = if badge < standing.badges() { theme::GOLD } else { theme::RAISED };
        canvas.block(Rect::around(lower.cut_left(side + 2.0).center(), side, side), color);
    }
    let boost = format!(" +{}%", PERCENT_A_BADGE * u32::from(standing.badges()));
    if standing.badges() > 0 && canvas.text_width(&boost, Font::Small) <= lower.w {
        canvas.fit(&boost, lower, Font::Small.color(theme::GOLD));
    }
}

/// For somebody who is out.
fn farewell(canvas: &Canvas<'_>, field: Field<'_>, rect: Rect, seat: u8) {
    let [upper, lower] = two_lines(canvas, rect, theme::GOLD);
    let text = field.confirmed.final_place(seat).map_or_else(
        || WORDS.get("team-plays-on"),
        |place| WORDS.format("place", &[("place", place.into())]),
    );
    canvas.fit(&text, upper, Font::Heading.color(theme::GOLD).centered());
    canvas.fit(&WORDS.get("pick-to-watch"), lower, Font::Small.color(theme::MUTED).centered());
}

fn aims(
    canvas: &Canvas<'_>,
    field: Field<'_>,
    rect: Rect,
    (seat, color): (u8, Color),
    names_target: bool,
) -> Vec<(Rect, Vec<Button>)> {
    let sight = &field.royale.sights[usize::from(seat)];
    let label = |aim: Aim, rect: Rect, color| {
        let text = WORDS.get(AIMS[aim as usize]);
        if canvas.text_width(&text, Font::Small) <= rect.w {
            canvas.fit(&text, rect, Font::Small.color(color).centered());
        }
    };
    let [upper, lower] = two_lines(canvas, rect, theme::EDGE);
    let target = field.setup.seats.get(usize::from(sight.target));
    if let Some(target) =
        target.filter(|_| names_target && lower.w >= NAME_UNITS && field.is_in(seat))
    {
        let style = Font::Small.color(theme::TEXT).centered().within(lower.w);
        canvas.text(&format!("→ {}", target.name), lower.center().x, lower.center().y, style);
    }
    if rect.w < ALL_AIMS_UNITS || !names_target {
        label(sight.aim, if names_target { upper } else { rect }, color);
        return vec![(rect, vec![button::NEXT_AIM])];
    }
    let chip = |aim: Aim| {
        let (chip, is_chosen) = (upper.cell(aim as usize, [4, 1], 2.0), aim == sight.aim);
        canvas.fill(chip, if is_chosen { color.darker(0.7) } else { theme::RAISED });
        canvas.outline(chip, 1.0, if is_chosen { color } else { theme::EDGE });
        label(aim, chip, if is_chosen { color } else { theme::MUTED.lighter(0.3) });
        (Rect { y: rect.y, h: rect.h, ..chip }, Order::Aim(aim).presses())
    };
    Aim::CHOICES.map(chip).into()
}
