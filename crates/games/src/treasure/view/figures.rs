//! Beetles, treasure, shots and tornadoes.

use std::f32::consts::TAU;

use tandem_core::motion::{Direction, PIXEL, Point};
use tandem_kit::gfx::{Canvas, Color, Rect, Vec2, theme, vec2};

use super::art::{ART, DOT};
use crate::action_view::{draw_shield, health_bar, place, scatter};
use crate::treasure::beetle::{Beetle, Team};
use crate::treasure::fight::Shot;
use crate::treasure::loot::{Effect, Kind};
use crate::treasure::rules::Rules;
use crate::treasure::sight::Sight;
use crate::treasure::tornado::Tornado;

/// How far above the floor bodies and shots are drawn.
pub(super) const LIFT: Vec2 = vec2(0.0, -6.0);

fn shadow(world: &Canvas<'_>, at: Vec2, width: f32) {
    world.oval(Rect::around(at, width, width * 0.45), theme::WELL.alpha(0.4));
}

/// Points evenly spaced round an ellipse, `turns` from the start.
fn ring(centre: Vec2, radii: Vec2, count: u8, turns: f32) -> impl Iterator<Item = Vec2> {
    let angle = move |step| (f32::from(step) / f32::from(count) + turns) * TAU;
    (0..count).map(move |step| centre + Vec2::from_angle(angle(step)) * radii)
}

/// Now and then a star somewhere near `at`. `luck`, from 0 to 1, keeps neighbours out of step.
pub(super) fn twinkle(world: &Canvas<'_>, at: Vec2, luck: f32, seconds: f32) {
    const STAR_FRAMES: [usize; 6] = [0, 1, 2, 3, 1, 0];
    let cycles = seconds * 0.9 + luck * 7.0;
    if let Some(&frame) = STAR_FRAMES.get((cycles.fract() * 13.0) as usize) {
        let offset = Vec2::from_angle(scatter(cycles as u32) * TAU) * 10.0;
        world.sprite(ART.get("twinkle").frame(frame), at + offset, DOT);
    }
}

pub(super) fn treasure(world: &Canvas<'_>, kind: Kind, at: Vec2, seconds: f32) {
    let luck = scatter((at.x * 31.0 + at.y) as u32);
    let centre = at + LIFT + vec2(0.0, (seconds * 3.0 + luck * TAU).sin() * 2.0);
    if matches!(kind, Kind::Crown | Kind::Shell) {
        let glow = 48.0 + 6.0 * (seconds * 4.0).sin();
        world.oval(Rect::around(at + vec2(0.0, 8.0), glow, glow * 0.55), theme::GOLD.alpha(0.2));
    }
    shadow(world, at + vec2(0.0, 10.0), 24.0);
    world.sprite(kind.sprite(), centre, DOT);
    twinkle(world, centre, luck, seconds);
}

pub(super) fn beetle(
    world: &Canvas<'_>,
    sight: &Sight,
    beetle: &Beetle,
    at: Vec2,
    is_lit: bool,
    seconds: f32,
) {
    let pace = if beetle.is_sprinting { 22.0 } else { 13.0 };
    let step = if beetle.velocity == Point::ZERO { 0 } else { (seconds * pace) as usize };
    let opacity = if sight.is_under_tornado(beetle.at) { 0.55 } else { 1.0 };
    let (color, shade) = (world.look().palette.seat(beetle.seat), Color::WHITE.alpha(opacity));
    let body = at + LIFT - vec2(0.0, (step % 2) as f32);
    shadow(world, at + vec2(1.0, 6.0), 40.0);
    if sight.is_viewer(beetle.seat) {
        for dot in ring(at + vec2(0.0, 2.0), vec2(28.0, 22.0), 16, seconds * 0.1) {
            world.fill(Rect::around(dot, 3.0, 3.0), color.lighter(0.3));
        }
    }
    let sprite = beetle.team.sprite(beetle.facing).frame(step).tint(color);
    world.sprite(sprite.white(is_lit).shaded(shade), body, DOT);
    if let Some(kind) = beetle.load {
        world.sprite(kind.sprite().shaded(shade), body - vec2(0.0, 22.0), DOT);
    }
    conditions(world, beetle, body, seconds);
}

fn conditions(world: &Canvas<'_>, beetle: &Beetle, body: Vec2, seconds: f32) {
    let timers = beetle.timers;
    if timers.shield > 0 {
        draw_shield(world, body, Effect::Shield.color(), timers.shield);
    }
    if timers.rapid > 0 {
        for dot in ring(body, vec2(24.0, 16.0), 3, seconds * 1.2) {
            world.sprite(ART.get("shot").tint(Effect::RapidFire.color()), dot, DOT / 2.0);
        }
    }
    if timers.dazed > 0 {
        for star in ring(body - vec2(0.0, 18.0), vec2(16.0, 6.0), 3, seconds * 1.5) {
            world.sprite(ART.get("twinkle").frame(1), star, DOT);
        }
    }
    if timers.winded > 0 {
        let flight = (seconds * 2.5).fract();
        for side in [-1.0, 1.0] {
            let drop = body + vec2(side * (14.0 + 12.0 * flight), 16.0 * flight * flight - 20.0);
            world
                .fill(Rect::around(drop, 4.0, 6.0), Color::hex(0xA8E4FF).alpha(2.0 - 2.0 * flight));
        }
    }
}

/// Of a beetle that is hurt.
pub(super) fn health(world: &Canvas<'_>, sight: &Sight, beetle: &Beetle, at: Vec2) {
    if beetle.health < sight.rules.health {
        let share = f32::from(beetle.health) / f32::from(sight.rules.health);
        health_bar(world, at + vec2(0.0, 22.0), 32.0, share);
    }
}

/// For a viewer with a load.
pub(super) fn way_home(world: &Canvas<'_>, sight: &Sight, me: &Beetle, at: Vec2, seconds: f32) {
    let to_base = sight.terrain.map.base(me.team) - me.at;
    if let Some(way) = me.load.and(Direction::along(to_base)) {
        let tip = place(to_base).normalize() * (54.0 + 4.0 * (seconds * 7.0).sin());
        world.sprite(ART.get("arrow").tint(theme::GOLD).turned(way as u8), at + LIFT + tip, DOT);
    }
}

pub(super) fn shot(world: &Canvas<'_>, team: Team, shot: &Shot, at: Vec2) {
    let behind = -place(shot.heading.times(7 * PIXEL));
    shadow(world, at + vec2(0.0, 8.0), 10.0);
    for (steps, side) in [(1.0, 8.0), (2.0, 6.0), (3.0, 4.0)] {
        let color = team.color().alpha(0.8 - 0.2 * steps);
        world.fill(Rect::around(at + LIFT + behind * steps, side, side), color);
    }
    world.sprite(ART.get("shot").tint(team.color()), at + LIFT, DOT);
}

/// A skirt of dust as wide as its cover, under a swaying funnel.
pub(super) fn tornado(
    world: &Canvas<'_>,
    rules: &Rules,
    tornado: &Tornado,
    foot: Vec2,
    seconds: f32,
) {
    const BANDS: u8 = 14;
    const GROWTH_FRAMES: f32 = 30.0;
    let age = rules.tornado_frames - tornado.frames_left;
    let strength = (f32::from(age.min(tornado.frames_left)) / GROWTH_FRAMES).min(1.0);
    let radius = (rules.tornado_radius / PIXEL) as f32;
    let dust = Color::hex(0xCFCBE6).alpha(strength);
    world.oval(Rect::around(foot, 2.0 * radius, 2.0 * radius), dust.alpha(0.16));
    for (share, turns) in [(0.97, 0.35), (0.75, 0.55), (0.5, 0.9)] {
        for grain in ring(foot, Vec2::splat(radius * share), 11, seconds * turns) {
            world.fill(Rect::around(grain, 6.0, 4.0), dust.alpha(0.55));
        }
    }
    for band in (0..BANDS).map(f32::from) {
        let height = band / f32::from(BANDS);
        let sway = (seconds * 4.0 + band * 0.5).sin() * (3.0 + 9.0 * height);
        let centre = foot + vec2(sway, 14.0 - band * 9.0 * strength);
        let radii = vec2(1.0, 0.34) * (9.0 + 52.0 * height.powf(1.5));
        let color = dust.darker(0.5 - 0.3 * height - 0.14 * (band % 2.0));
        world.oval(Rect::around(centre, 2.0 * radii.x, 2.0 * radii.y), color.alpha(0.62));
        for streak in ring(centre, radii * 0.88, 3, seconds * 1.7 + band * 0.23) {
            world.fill(Rect::around(streak, 4.0 + radii.x * 0.25, 2.0), dust.lighter(0.6));
        }
    }
}
