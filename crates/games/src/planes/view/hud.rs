//! A card for each player, the way through the stages, and the boss's health.

use tandem_core::sim::{Seat, Setup};
use tandem_kit::gfx::{Canvas, Font, Rect, Sprite, theme, vec2};

use super::WORDS;
use super::units::{badge_of, ship_of};
use super::{ART, SKY};
use crate::action_view::{Badge, figure, seat_card};
use crate::planes::combat::Cargo;
use crate::planes::game::Planes;

const CARD: Rect = Rect::new(SKY.x - 300.0, SKY.y - 6.0, 276.0, 306.0);
const COLUMN: Rect = Rect { h: SKY.h + 12.0, ..CARD };
const ROUTE: Rect = Rect::new(SKY.x + SKY.w + 24.0, CARD.y, 200.0, SKY.h + 12.0);

pub(super) fn draw(canvas: &Canvas<'_>, setup: &Setup, game: &Planes) {
    for (seat, sitter) in (0..).zip(&setup.seats) {
        let (fighter, is_short) = (game.fighter(seat), setup.seats.len() > 2);
        let card = COLUMN.cell(
            seat.into(),
            [1, if is_short { 4 } else { 2 }],
            if is_short { 12.0 } else { 40.0 },
        );
        let canvas = &canvas.dimmed(if fighter.lives > 0 { 0.0 } else { 0.5 });
        let row =
            seat_card(canvas, card, canvas.seat_color(seat), sitter.name.as_str(), fighter.score);
        let plane = ship_of(canvas, game, seat);
        if is_short {
            draw_count(canvas, row(0).cell(0, [2, 1], 8.0), "", plane, fighter.lives);
            draw_count(
                canvas,
                row(0).cell(1, [2, 1], 8.0),
                "",
                badge_of(Cargo::Bomb),
                fighter.bombs,
            );
            continue;
        }
        figure(canvas, row(0), &WORDS.get("stat-distance"), fighter.distance);
        figure(
            canvas,
            row(1),
            &WORDS.get("kill-points"),
            fighter.score.saturating_sub(fighter.distance),
        );
        figure(canvas, row(2), &WORDS.get("stat-kills"), fighter.kills);
        draw_count(canvas, row(3), &WORDS.get("lives"), plane, fighter.lives);
        draw_count(canvas, row(4), &WORDS.get("bombs"), badge_of(Cargo::Bomb), fighter.bombs);
        if fighter.double_shot_frames > 0 {
            let share = f32::from(fighter.double_shot_frames)
                / f32::from(game.rules().fighter.double_shot_frames);
            let (x, y) = (row(5).x, row(5).center().y);
            canvas.sprite(badge_of(Cargo::DoubleShot), vec2(x + 16.0, y), 2.0);
            canvas.bar(Rect::new(x + 42.0, y - 7.0, row(5).w - 42.0, 14.0), share, theme::GOOD);
        }
    }
    draw_route(canvas, game);
}

pub(super) fn badges(canvas: &Canvas<'_>, setup: &Setup, game: &Planes) -> Vec<Badge> {
    let stage = Badge {
        color: theme::TEXT,
        title: WORDS.format("stage", &[("number", game.stage_reached().into())]),
        bars: vec![(stages_flown(game) / f32::from(game.rules().stages.last), theme::ACCENT)],
        ..Badge::default()
    };
    let of_seat = |(seat, sitter): (u8, &Seat)| {
        let (fighter, color) = (game.fighter(seat), canvas.seat_color(seat));
        let double_shot = f32::from(fighter.double_shot_frames)
            / f32::from(game.rules().fighter.double_shot_frames);
        Badge {
            color,
            title: sitter.name.to_string(),
            counts: vec![
                (ship_of(canvas, game, seat), fighter.lives.into()),
                (badge_of(Cargo::Bomb), fighter.bombs.into()),
            ],
            figure: fighter.score.to_string(),
            bars: vec![(double_shot, theme::GOOD)],
            is_out: fighter.lives == 0,
        }
    };
    (0..).zip(&setup.seats).map(of_seat).chain([stage]).collect()
}

fn stages_flown(game: &Planes) -> f32 {
    let rules = &game.rules().stages;
    let to_boss = f32::from(rules.rest_frames + rules.frames + rules.warning_frames);
    f32::from(game.stage.number - 1) + (f32::from(game.stage.frame) / to_boss).min(0.9)
}

fn draw_count(canvas: &Canvas<'_>, row: Rect, label: &str, icon: Sprite, count: u8) {
    let y = row.center().y;
    let taken = canvas.text(label, row.x, y, Font::Label.color(theme::MUTED));
    let pitch = ((row.w - taken - 20.0) / f32::from(count)).min(34.0);
    for place in 0..count {
        canvas.sprite(icon, vec2(row.right() - 14.0 - pitch * f32::from(place), y), 1.5);
    }
}

/// The stages from the bottom up, each ending at its boss.
fn draw_route(canvas: &Canvas<'_>, game: &Planes) {
    let rules = &game.rules().stages;
    canvas.panel(ROUTE, theme::PANEL, theme::EDGE);
    let (x, start) = (ROUTE.center().x, ROUTE.bottom() - 34.0);
    let title = WORDS.format("stage", &[("number", game.stage_reached().into())]);
    canvas.text(&title, x, ROUTE.y + 30.0, Font::Heading.color(theme::TEXT).centered());
    let leg = (ROUTE.h - 120.0) / f32::from(rules.last);
    let flown = stages_flown(game);
    canvas.fill(
        Rect::new(x - 2.0, start - leg * f32::from(rules.last), 4.0, leg * f32::from(rules.last)),
        theme::RAISED,
    );
    canvas.fill(Rect::new(x - 2.0, start - leg * flown, 4.0, leg * flown), theme::ACCENT);
    for stage in 1..=rules.last {
        let at = vec2(x, start - leg * f32::from(stage));
        let color = if stage < game.stage.number { theme::ACCENT } else { theme::MUTED };
        canvas.panel(Rect::around(at, 30.0, 28.0), theme::RAISED, color);
        canvas.text(&stage.to_string(), x + 1.0, at.y, Font::Label.color(color).centered());
    }
    canvas.sprite(ART.get("fighter").tint(theme::ACCENT), vec2(x - 42.0, start - leg * flown), 2.0);
}

pub(super) fn draw_boss_bar(sky: &Canvas<'_>, game: &Planes) {
    if let Some(boss) = &game.boss {
        let share = f32::from(boss.health) / f32::from(game.boss_health());
        sky.bar(Rect::new(20.0, 12.0, SKY.w - 40.0, 14.0), share, theme::DANGER);
    }
}

pub(super) fn draw_ending(sky: &Canvas<'_>, game: &Planes) {
    let sky = sky.passing();
    let shown = ((f32::from(game.closing_frames) - 110.0) / 40.0).min(1.0);
    if game.has_flown_the_last_stage() && shown > 0.0 {
        let line = Rect::new(20.0, 150.0, SKY.w - 40.0, 60.0);
        sky.fit(&WORDS.get("ending"), line, Font::Title.color(theme::GOLD.alpha(shown)).centered());
        let style = Font::Body.color(theme::TEXT.alpha(shown)).centered().within(line.w);
        sky.paragraph(&WORDS.get("ending-note"), SKY.w / 2.0, line.bottom(), style);
    }
}
