//! Planes, shots, bullets and pick-ups.

use tandem_core::motion::{PIXEL, Point};
use tandem_core::sim::Moment;
use tandem_kit::gfx::{Canvas, Color, Rect, Sprite, Vec2, theme, vec2};

use super::{ART, PlanesView, ZOOM};
use crate::action_view::{draw_shield, flying, health_bar, moving};
use crate::planes::boss::Manner;
use crate::planes::combat::Cargo;
use crate::planes::enemy::{Enemy, Kind};
use crate::planes::game::Planes;

const SHADOW: Color = Color::BLACK.alpha(0.25);
const SHADOW_OFFSET: Vec2 = vec2(14.0, 24.0);
const FRAMES_PER_FLICKER: usize = 3;
/// One for each stage: its sprite and its colour.
const BOSSES: [(&str, u32); 8] = [
    ("boss", 0xD6455A),
    ("dreadnought", 0x7F9BC4),
    ("hive", 0xE0A43C),
    ("mantis", 0x6DD65C),
    ("halo", 0xE6E2F5),
    ("phantom", 0x8F7BF0),
    ("kite", 0x4FD0D8),
    ("citadel", 0xC2564A),
];

pub(super) fn ship_of(canvas: &Canvas<'_>, game: &Planes, seat: u8) -> Sprite {
    let name = ["fighter", "heron", "wasp"][usize::from(game.fighter(seat).ship)];
    ART.get(name).tint(canvas.seat_color(seat))
}

pub(super) fn badge_of(cargo: Cargo) -> Sprite {
    match cargo {
        Cargo::DoubleShot => ART.get("double-shot").tint(theme::GOOD),
        Cargo::Bomb => ART.get("bomb").tint(theme::GOLD),
    }
}

fn look_of(kind: Kind, game: &Planes) -> Sprite {
    let (name, color) = match kind {
        Kind::Dart => ("dart", 0xE5484D),
        Kind::Weaver => ("weaver", 0xD08CFF),
        Kind::Diver => ("diver", 0xF2D24B),
        Kind::Gunship => ("gunship", 0x6DBE5C),
        Kind::Bomber => ("bomber", 0xC29A6B),
        Kind::Boss => {
            let (own, color) = BOSSES[usize::from(game.stage_reached() - 1)];
            (game.boss_kind().map_or("boss", |_| own), color)
        }
    };
    ART.get(name).tint(Color::hex(color))
}

impl PlanesView {
    pub(super) fn draw_units(&self, canvas: &Canvas<'_>, moment: Moment<'_>, game: &Planes) {
        for enemy in game.all_enemies() {
            self.draw_enemy(canvas, moment, game, enemy);
        }
        // They would cross the words of the ending.
        for shot in game.shots.iter().filter(|_| !game.has_flown_the_last_stage()) {
            let color = canvas.look().palette.seat(shot.seat);
            let zoom = ZOOM + f32::from(game.ship(shot.seat).damage - 1);
            canvas.sprite(
                ART.get("shot").tint(color),
                flying(moment, shot.at, game.step_of(shot)),
                zoom,
            );
        }
        for pickup in game.pickups.iter() {
            let at = flying(moment, pickup.at, Point::new(0, game.rules().pickup_speed));
            draw_glow(canvas, game, at, 48.0);
            canvas.sprite(badge_of(pickup.cargo), at, ZOOM);
        }
        for seat in (0..game.seat_count).filter(|&seat| game.fighter(seat).is_flying()) {
            self.draw_fighter(canvas, moment, game, seat);
        }
        for seat in (0..game.seat_count).filter(|&seat| game.has_bailed_out(seat)) {
            let (pilot, sway) =
                (game.fighter(seat), vec2(4.0 * (game.frame as f32 / 20.0).sin(), 0.0));
            let at = place_of(moment, game, seat);
            if pilot.respawn_frames == 0 {
                draw_glow(canvas, game, at, 76.0);
            }
            canvas.sprite(ART.get("chute").tint(canvas.seat_color(seat)), at + sway, ZOOM);
        }
    }

    fn draw_enemy(&self, canvas: &Canvas<'_>, moment: Moment<'_>, game: &Planes, enemy: &Enemy) {
        let breed = game.rules().breed(enemy.kind);
        let same = |it: &Planes| Some(it.all_enemies().find(|it| it.id == enemy.id)?.at);
        let mut at = moving(moment, same);
        let (width, height) = ((breed.width / PIXEL) as f32, (breed.height / PIXEL) as f32);
        let is_boss = enemy.kind == Kind::Boss;
        if enemy.cargo.is_some() && !is_boss {
            draw_glow(canvas, game, at, width + 22.0);
        }
        let sprite = look_of(enemy.kind, game);
        match game.trick_of(enemy) {
            Some(Manner::Blinks) => {
                return canvas.sprite(sprite.shaded(Color::WHITE.alpha(0.25)), at, ZOOM);
            }
            Some(Manner::Lunges) => {
                canvas.gradient(
                    Rect::new(at.x - 48.0, at.y, 96.0, 480.0),
                    theme::DANGER.alpha(0.3),
                    theme::DANGER.alpha(0.05),
                );
                at.x += 3.0 * (game.frame as f32 * 1.5).sin();
            }
            Some(Manner::Shields) => {
                canvas.oval(Rect::around(at, 148.0, 148.0), theme::ACCENT.alpha(0.55));
                canvas.oval(Rect::around(at, 136.0, 136.0), theme::WELL.alpha(0.4));
            }
            Some(_) => canvas.oval(Rect::around(at, 270.0, 140.0), theme::DANGER.alpha(0.22)),
            None => {}
        }
        // A boss is hit so often that a full blink would strobe.
        let is_lit = self.fireworks.is_lit(canvas, enemy.id);
        draw_plane(canvas, game, sprite, at);
        if is_lit {
            canvas.sprite(
                sprite.white(true).shaded(Color::WHITE.alpha(if is_boss { 0.25 } else { 0.8 })),
                at,
                ZOOM,
            );
        }
        if enemy.health < breed.health && !is_boss {
            let share = f32::from(enemy.health) / f32::from(breed.health);
            health_bar(canvas, at - vec2(0.0, height / 2.0 + 8.0), width * 0.7, share);
        }
    }

    fn draw_fighter(&self, canvas: &Canvas<'_>, moment: Moment<'_>, game: &Planes, seat: u8) {
        let (fighter, rules) = (game.fighter(seat), &game.rules().fighter);
        let mut at = place_of(moment, game, seat);
        if game.has_flown_the_last_stage() {
            // Home, once the ending has had its moment.
            at.y -= (f32::from(game.closing_frames.saturating_sub(220)) / 4.0).powi(2);
        }
        let color = canvas.look().palette.seat(seat);
        draw_plane(canvas, game, ship_of(canvas, game, seat), at);
        let side = (rules.core_size / PIXEL) as f32;
        canvas.oval(Rect::around(at, side, side).inset(-1.0), theme::WELL);
        canvas.oval(Rect::around(at, side, side).inset(1.0), theme::GOLD);
        if fighter.shield_frames > 0 {
            draw_shield(canvas, at, color, fighter.shield_frames);
        }
    }
}

/// Of the seat's fighter or parachute, in the life that it has in `game`.
pub(super) fn place_of(moment: Moment<'_>, game: &Planes, seat: u8) -> Vec2 {
    let life = game.fighter(seat).life_serial();
    moving(moment, |it: &Planes| {
        Some(it.fighter(seat)).filter(|it| it.life_serial() == life).map(|it| it.at)
    })
}

pub(super) fn draw_bullets(canvas: &Canvas<'_>, moment: Moment<'_>, game: &Planes) {
    let sprite = ART.get("bullet").frame(game.frame as usize / (2 * FRAMES_PER_FLICKER));
    for bullet in game.bullets.iter() {
        canvas.sprite(sprite, flying(moment, bullet.at, bullet.step), ZOOM);
    }
}

fn draw_plane(canvas: &Canvas<'_>, game: &Planes, sprite: Sprite, at: Vec2) {
    canvas.sprite(sprite.white(true).shaded(SHADOW), at + SHADOW_OFFSET, ZOOM * 0.75);
    canvas.sprite(sprite.frame(game.frame as usize / FRAMES_PER_FLICKER), at, ZOOM);
}

fn draw_glow(canvas: &Canvas<'_>, game: &Planes, at: Vec2, width: f32) {
    let halo = Rect::around(at, width, width).inset(3.0 * (game.frame as f32 / 6.0).sin());
    canvas.oval(halo, theme::GOLD.alpha(0.2));
    canvas.oval(halo.inset(6.0), theme::GOLD.alpha(0.2));
}
