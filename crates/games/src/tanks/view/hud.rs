//! The strip above the arena, and a card for each player.

use tandem_core::sim::{FRAMES_PER_SECOND, Seat, Setup};
use tandem_kit::gfx::{Canvas, Color, Font, Rect, Sprite, theme, vec2};

use super::WORDS;
use super::{ARENA, ART, color_of, team_letter};
use crate::action_view::{Badge, figure, health_color, seat_card};
use crate::tanks::game::Tanks;

const STRIP: Rect = Rect::new(ARENA.x - 6.0, 24.0, ARENA.w + 12.0, 46.0);
const CARD: Rect = Rect::new(14.0, ARENA.y - 6.0, 208.0, 270.0);
/// Against waves, each card is beside the corner where its seat starts.
const CARDS: [Rect; 4] = {
    let (x, y) = (ARENA.x + ARENA.w + 18.0, ARENA.y + ARENA.h + 6.0 - CARD.h);
    [CARD, Rect { x, y, ..CARD }, Rect { x, ..CARD }, Rect { y, ..CARD }]
};
/// For rounds, and for more seats than corners. It has one row.
const SHORT_CARD_HEIGHT: f32 = 144.0;

pub(super) fn draw(canvas: &Canvas<'_>, setup: &Setup, game: &Tanks) {
    draw_strip(canvas, game);
    let is_short = game.rounds.is_some() || setup.seats.len() > CARDS.len();
    for (seat, sitter) in (0u8..).zip(&setup.seats) {
        let (player, index) = (game.player(seat), usize::from(seat));
        let card = if is_short {
            let y = CARD.y + f32::from(seat / 2) * (SHORT_CARD_HEIGHT + 12.0);
            Rect { y, h: SHORT_CARD_HEIGHT, ..CARDS[index % 2] }
        } else {
            CARDS[index]
        };
        let canvas = canvas.dimmed(if player.is_in_play() { 0.0 } else { 0.5 });
        let color = color_of(&canvas, game, seat);
        let row = seat_card(&canvas, card, color, &title(sitter), headline_figure(game, seat));
        if is_short {
            draw_counts(&canvas, row(0), &counts(&canvas, game, seat));
        } else {
            draw_card(&canvas, row, game, seat);
        }
    }
}

/// The name, after the letter of any team.
fn title(sitter: &Seat) -> String {
    let team = sitter.team.map(|team| format!("{}: ", team_letter(team)));
    format!("{}{}", team.unwrap_or_default(), sitter.name)
}

/// Rounds won, or else the score.
fn headline_figure(game: &Tanks, seat: u8) -> u32 {
    game.rounds.as_ref().map_or(game.player(seat).score, |rounds| rounds.kit(seat).wins.into())
}

/// Shots and mines, or else spare tanks.
fn counts(canvas: &Canvas<'_>, game: &Tanks, seat: u8) -> Vec<(Sprite, usize)> {
    let color = color_of(canvas, game, seat);
    let Some(rounds) = &game.rounds else {
        let spares = if game.player(seat).is_in_play() { game.spare_tanks(seat) } else { 0 };
        return vec![(ART.get("player").tint(color), spares.into())];
    };
    let kit = rounds.kit(seat);
    let shots =
        if kit.shots_left > 0 { kit.shots_left.into() } else { rounds.shells_left(game, seat) };
    vec![
        (super::rounds::icon_of(kit.weapon), shots),
        (ART.get("mine").tint(color), kit.mines.into()),
    ]
}

fn draw_counts(canvas: &Canvas<'_>, row: Rect, counts: &[(Sprite, usize)]) {
    for (index, &(icon, count)) in counts.iter().enumerate() {
        let middle = row.cell(index, [counts.len(), 1], 0.0).center();
        canvas.sprite(icon, middle - vec2(16.0, 0.0), 24.0 / icon.size().max_element());
        canvas.text(&count.to_string(), middle.x + 4.0, middle.y, Font::Heading.color(theme::TEXT));
    }
}

pub(super) fn badges(canvas: &Canvas<'_>, setup: &Setup, game: &Tanks) -> Vec<Badge> {
    let tank = |color| ART.get("player").tint(color);
    let of_seat = |(seat, sitter): (u8, &Seat)| {
        let (player, color) = (game.player(seat), color_of(canvas, game, seat));
        Badge {
            color,
            title: title(sitter),
            counts: counts(canvas, game, seat),
            figure: headline_figure(game, seat).to_string(),
            bars: if game.rounds.is_some() { Vec::new() } else { gauges(game, seat).to_vec() },
            is_out: !player.is_in_play(),
        }
    };
    let (title, color) = headline(game);
    let mut progress = Badge { color, title, ..Badge::default() };
    if let Some(waves) = game.waves {
        progress.counts.push((tank(theme::DANGER), game.enemies.len() + usize::from(waves.unsent)));
        progress.bars.push((
            f32::from(waves.frames_left) / f32::from(game.rules().waves.frames),
            theme::WARNING,
        ));
    }
    (0..).zip(&setup.seats).map(of_seat).chain([progress]).collect()
}

/// Health, and the charge of super fire.
fn gauges(game: &Tanks, seat: u8) -> [(f32, Color); 2] {
    let (player, rules) = (game.player(seat), &game.rules().player);
    let health = player.tank.map_or(0.0, |tank| f32::from(tank.health) / f32::from(rules.health));
    let charge = 1.0 - f32::from(player.recharge_frames) / f32::from(rules.recharge_frames);
    [
        (health, health_color(health)),
        (charge, if charge < 1.0 { theme::MUTED } else { theme::GOLD }),
    ]
}

/// The wave, or the time.
fn headline(game: &Tanks) -> (String, Color) {
    let rules = game.rules();
    let title = match game.waves {
        _ if game.is_overtime() => WORDS.get("overtime"),
        None if game.rounds.is_some() => {
            WORDS.format("first-to", &[("wins", game.terms.wins.into())])
        }
        Some(waves) => {
            format!(
                "{}/{}",
                WORDS.format("wave", &[("number", waves.number.max(game.terms.first_wave).into())]),
                rules.waves.last
            )
        }
        None => {
            let seconds = (game.terms.overtime_frame - game.frame).div_ceil(FRAMES_PER_SECOND);
            format!("{}:{:02}", seconds / 60, seconds % 60)
        }
    };
    (title, if game.is_overtime() { theme::DANGER } else { theme::TEXT })
}

fn draw_strip(canvas: &Canvas<'_>, game: &Tanks) {
    let (rules, middle, (title, color)) = (game.rules(), STRIP.center(), headline(game));
    canvas.panel(STRIP, theme::PANEL, theme::EDGE);
    canvas.text(&title, middle.x, middle.y - 2.0, Font::Heading.color(color).centered());
    if let Some(waves) = game.waves {
        let time_left = f32::from(waves.frames_left) / f32::from(rules.waves.frames);
        let fuse = Rect::around(vec2(middle.x, STRIP.bottom() - 6.0), 300.0 * time_left, 3.0);
        canvas.fill(fuse, theme::WARNING);
        let left = Rect { x: STRIP.x + 18.0, w: 150.0, ..STRIP };
        figure(canvas, left, &WORDS.get("enemies"), game.enemies.len() + usize::from(waves.unsent));
        draw_spares(
            canvas,
            Rect { x: STRIP.right() - 218.0, w: 200.0, ..STRIP },
            game.spare_tanks(0),
            theme::TEXT,
        );
    }
}

fn draw_card(canvas: &Canvas<'_>, row: impl Fn(u8) -> Rect, game: &Tanks, seat: u8) {
    let (player, color) = (game.player(seat), color_of(canvas, game, seat));
    let [(health, health_color), (charge, charge_color)] = gauges(game, seat);
    canvas.bar(Rect::around(row(0).center(), row(0).w, 20.0), health, health_color);
    canvas.text(&WORDS.get("super"), row(1).x, row(1).center().y, Font::Label.color(charge_color));
    canvas.bar(
        Rect::new(row(1).right() - 100.0, row(1).center().y - 7.0, 100.0, 14.0),
        charge,
        charge_color,
    );
    figure(canvas, row(2), &WORDS.get("stat-kills"), player.kills);
    if game.waves.is_none() {
        let spares = if player.is_in_play() { game.spare_tanks(seat) } else { 0 };
        draw_spares(canvas, row(3), spares, color);
    }
    let note = |text: String, color| {
        canvas.text(
            &text,
            row(4).center().x,
            row(4).center().y,
            Font::Heading.color(color).centered(),
        );
    };
    if !player.is_in_play() {
        note(WORDS.get("out"), theme::DANGER);
    } else if player.chain > 1 && player.chain_frames > 0 {
        note(WORDS.format("chain", &[("multiple", player.chain.into())]), theme::GOLD);
    }
}

fn draw_spares(canvas: &Canvas<'_>, row: Rect, spares: u8, color: Color) {
    let y = row.center().y;
    let label = canvas.text(&WORDS.get("spares"), row.x, y, Font::Label.color(theme::MUTED));
    let gap = ((row.w - label - 10.0) / f32::from(spares)).min(28.0);
    if spares == 0 {
        canvas.text("0", row.right(), y, Font::Label.color(theme::DANGER).right());
    }
    for spare in 0..spares {
        canvas.sprite(
            ART.get("player").tint(color),
            vec2(row.right() - 12.0 - gap * f32::from(spare), y),
            1.5,
        );
    }
}
