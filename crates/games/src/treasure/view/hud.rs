//! The totals, the clock, the teams, and a player's own health, stamina and load.

use tandem_core::motion::Direction;
use tandem_core::sim::{FRAMES_PER_SECOND, Setup};
use tandem_kit::gfx::{Canvas, Color, Font, Rect, Vec2, theme, vec2};

use super::WORDS;
use super::art::{ART, DOT};
use super::pane::NARROW;
use super::{LAST_SECONDS, small_map};
use crate::action_view::health_color;
use crate::treasure::beetle::{Beetle, Life, Team};
use crate::treasure::game::Treasure;
use crate::treasure::loot::Kind;
use crate::treasure::rules::Rules;
use crate::treasure::sight::Sight;

/// With no more treasure left than this, the count warns that the match may end early.
const FEW_LEFT: usize = 10;
/// The bottom line is left to chat.
const MARGIN: Vec2 = vec2(10.0, 24.0);
/// Narrow enough to stand beside the overview.
const ROSTER_WIDTH: f32 = 146.0;
/// On a lower screen the rosters would meet the panels below them.
const MIN_HEIGHT_FOR_ROSTERS: f32 = 450.0;
const ROSTER_TOP: f32 = 98.0;
const MEALS_HEIGHT: f32 = 44.0;
const STATUS_SIZE: Vec2 = vec2(204.0, 112.0);

fn plate(canvas: &Canvas<'_>, rect: Rect, border: Color) {
    canvas.panel(rect, theme::PANEL.alpha(0.92), border);
}

/// Gives the room that it took, as the others here do.
pub(super) fn scoreboard(canvas: &Canvas<'_>, game: &Treasure, seconds_left: u32) -> Rect {
    let board = Rect::around(vec2(canvas.area().w / 2.0, 36.0), 420.0, 60.0);
    plate(canvas, board, theme::EDGE);
    let Vec2 { x, y } = board.center() - vec2(0.0, 5.0);
    let color = if seconds_left <= LAST_SECONDS { theme::DANGER } else { theme::TEXT };
    let clock = format!("{}:{:02}", seconds_left / 60, seconds_left % 60);
    canvas.text(&clock, x, y, Font::Heading.color(color).centered().shadowed());
    let totals = Team::BOTH.map(|team| game.total(team));
    for (team, side, facing) in [
        (Team::Ladybirds, -1.0, Direction::SouthEast),
        (Team::StinkBeetles, 1.0, Direction::SouthWest),
    ] {
        canvas.sprite(team.sprite(facing).tint(team.color()), vec2(x + side * 178.0, y), DOT);
        let style = Font::Heading.color(team.color().lighter(0.2)).centered().shadowed();
        canvas.text(&totals[team as usize].to_string(), x + side * 104.0, y, style);
    }
    let count = game.treasure_left();
    if count <= FEW_LEFT {
        let style = Font::Label.color(theme::GOLD).centered().shadowed();
        canvas.text(
            &WORDS.format("left", &[("count", count.into())]),
            x,
            board.bottom() + 16.0,
            style,
        );
    }
    // A tug of war, which starts level.
    let rope = Rect::around(vec2(x, board.bottom() - 12.0), 296.0, 6.0);
    let [first, second] = totals.map(|total| total as f32 + 20.0);
    canvas.fill(rope, Team::StinkBeetles.color());
    canvas.fill(Rect { w: rope.w * first / (first + second), ..rope }, Team::Ladybirds.color());
    canvas.fill(Rect::around(rope.center(), 2.0, 10.0), theme::TEXT);
    Rect { h: board.h + if count <= FEW_LEFT { 32.0 } else { 8.0 }, ..board }
}

/// Names and scores, which are no secret. Who is alive is. They are left out if one would touch `barred`.
pub(super) fn rosters(
    canvas: &Canvas<'_>,
    game: &Treasure,
    setup: &Setup,
    barred: Rect,
) -> Vec<Rect> {
    let row = canvas.line_height(Font::Small) + 2.0;
    let width = ROSTER_WIDTH.max(canvas.text_width(&"0".repeat(14), Font::Small) + 12.0);
    let members = |team| game.seats.iter().zip(&setup.seats).filter(move |it| it.0.team == team);
    let places = Team::BOTH.map(|team| {
        let x = [4.0, canvas.area().w - 4.0 - width][team as usize];
        Rect::new(x, ROSTER_TOP, width, (members(team).count() + 1) as f32 * row + 12.0)
    });
    let with_shadow = |place: &Rect| Rect { h: place.h + 4.0, ..place.narrowed(0.5) };
    let is_in_the_way = places.iter().any(|place| with_shadow(place).crosses(barred));
    if is_in_the_way || canvas.area().h < MIN_HEIGHT_FOR_ROSTERS {
        return Vec::new();
    }
    for (team, rect) in Team::BOTH.into_iter().zip(places) {
        plate(canvas, rect, team.color().darker(0.35));
        let inner = rect.inset(6.0);
        let mut y = rect.y + 6.0 + row / 2.0;
        let heading = Font::Small.color(team.color().lighter(0.3)).centered().within(inner.w);
        canvas.text(&team.name(), inner.center().x, y, heading);
        for (beetle, seat) in members(team) {
            y += row;
            let opacity = if beetle.life == Life::Absent { 0.35 } else { 1.0 };
            let style = |color: Color| Font::Small.color(color.alpha(opacity));
            let swatch = canvas.look().palette.seat(beetle.seat).alpha(opacity);
            canvas.fill(Rect::new(inner.x, y - 5.0, 6.0, 10.0), swatch);
            let score = beetle.score.to_string();
            let taken = canvas.text(&score, inner.right(), y, style(theme::GOLD).right());
            let name = style(theme::TEXT).within(inner.w - taken - 14.0);
            canvas.text(seat.name.as_str(), inner.x + 10.0, y, name);
        }
    }
    places.to_vec()
}

/// What belongs to the beetle whose pane this is.
pub(super) fn personal(canvas: &Canvas<'_>, pane: Rect, sight: &Sight, setup: &Setup) -> Vec<Rect> {
    let Some(me) = &sight.viewer else { return Vec::new() };
    let is_cramped = pane.w < NARROW && pane.h < 2.0 * (MARGIN.y + STATUS_SIZE.y + MEALS_HEIGHT);
    let mut taken = if is_cramped {
        // Panels would hide the beetle, so it has its gauges alone.
        let rect = Rect::new(pane.x, pane.bottom() - 72.0, pane.w / 2.0, 72.0);
        gauges(canvas, rect, me, sight.rules);
        vec![rect]
    } else {
        panels(canvas, pane, (me, sight), setup)
    };
    if let Life::Dead { wait_frames } = me.life {
        let seconds = u32::from(wait_frames).div_ceil(FRAMES_PER_SECOND);
        let text = WORDS.format("back-in", &[("seconds", seconds.into())]);
        let (at, style) = (pane.center(), Font::Title.color(theme::TEXT).centered().shadowed());
        let width = canvas.passing().text(&text, at.x, at.y, style);
        taken.push(Rect::around(at, width, canvas.line_height(Font::Title)));
    }
    taken
}

fn panels(
    canvas: &Canvas<'_>,
    pane: Rect,
    (me, sight): (&Beetle, &Sight),
    setup: &Setup,
) -> Vec<Rect> {
    let Vec2 { x: w, y: h } = STATUS_SIZE;
    let (corner, room) = (vec2(pane.right(), pane.bottom()) - MARGIN, pane.w - w - 3.0 * MARGIN.x);
    let map = small_map::draw(canvas, corner, room, sight);
    let rect = Rect::new(pane.x + MARGIN.x, map.bottom() - h, w, h);
    plate(canvas, rect, canvas.look().palette.seat(me.seat).darker(0.3));
    if let Some(seat) = setup.seats.get(usize::from(me.seat)) {
        let style = Font::Small.color(theme::TEXT).within(w - 24.0);
        canvas.text(seat.name.as_str(), rect.x + 12.0, rect.y + 17.0, style);
    }
    gauges(canvas, rect, me, sight.rules);
    load(canvas, vec2(rect.x + 22.0, rect.bottom() - 22.0), me.load, sight.rules);
    meals(canvas, vec2(rect.x + 20.0, rect.y - 28.0), me, sight.rules);
    vec![map, Rect { y: rect.y - MEALS_HEIGHT, h: h + MEALS_HEIGHT, ..rect }]
}

fn gauges(canvas: &Canvas<'_>, status: Rect, me: &Beetle, rules: &Rules) {
    let health = f32::from(me.health) / f32::from(rules.health);
    let stamina = f32::from(me.stamina) / f32::from(rules.stamina);
    let breath = if me.timers.winded > 0 { theme::DANGER } else { theme::ACCENT };
    let rows = [("heart", health, health_color(health), 39.0), ("bolt", stamina, breath, 59.0)];
    for (icon, share, color, down) in rows {
        let y = status.y + down;
        canvas.sprite(ART.get(icon), vec2(status.x + 22.0, y), DOT);
        canvas.bar(Rect::new(status.x + 40.0, y - 7.0, status.w - 52.0, 14.0), share, color);
    }
}

fn load(canvas: &Canvas<'_>, at: Vec2, load: Option<Kind>, rules: &Rules) {
    let left = at.x + 22.0;
    let Some(kind) = load else {
        canvas.outline(Rect::around(at, 24.0, 24.0), 2.0, theme::EDGE);
        canvas.text(&WORDS.get("no-load"), left, at.y, Font::Label.color(theme::MUTED));
        return;
    };
    canvas.sprite(kind.sprite(), at, DOT);
    let worth = format!("{} {}", kind.name(), rules.value(kind));
    canvas.fit(
        &worth,
        Rect::new(left, at.y, STATUS_SIZE.x - 48.0, 0.0),
        Font::Label.color(theme::GOLD),
    );
}

/// Each meal that still works, over a bar of its time.
fn meals(canvas: &Canvas<'_>, first: Vec2, me: &Beetle, rules: &Rules) {
    let meals = [
        (Kind::Chilli, me.timers.haste, rules.haste_frames),
        (Kind::Acorn, me.timers.shield, rules.shield_frames),
        (Kind::Mushroom, me.timers.rapid, rules.rapid_frames),
    ];
    for (place, (kind, left, whole)) in meals.into_iter().filter(|meal| meal.1 > 0).enumerate() {
        let at = first + vec2(44.0 * place as f32, 0.0);
        canvas.sprite(kind.sprite(), at, DOT);
        let color = kind.effect().map_or(theme::TEXT, |effect| effect.color());
        let share = f32::from(left) / f32::from(whole);
        canvas.bar(Rect::around(at + vec2(0.0, 19.0), 38.0, 8.0), share, color);
    }
}
