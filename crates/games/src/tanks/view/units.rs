//! Tanks, shells and the health pack.

use tandem_core::motion::{Direction, PIXEL};
use tandem_core::sim::{Moment, Setup};
use tandem_kit::gfx::{Canvas, Color, Font, Rect, Sprite, Vec2, theme, vec2};
use tandem_kit::view::{Scene, Viewer};

use super::WORDS;
use super::{ARENA, ART, TanksView, ZOOM};
use crate::action_view::{draw_shield, flying, health_bar, moving, place};
use crate::tanks::enemy::{Enemy, Kind};
use crate::tanks::game::Tanks;
use crate::tanks::tank::Tank;

const SHADOW: Color = Color::BLACK.alpha(0.35);
const MUZZLE_FRAMES: u16 = 3;

fn look_of(kind: Kind) -> Sprite {
    let (name, color) = match kind {
        Kind::Scout => ("scout", 0xA3A9BF),
        Kind::Runner => ("runner", 0xE2D49A),
        Kind::Hunter => ("hunter", 0xE83A4E),
        Kind::Heavy => ("heavy", 0x6478D8),
        Kind::Boss => ("boss", 0xE6E2F5),
    };
    ART.get(name).tint(Color::hex(color))
}

impl TanksView {
    pub(super) fn draw_units(
        &self,
        canvas: &Canvas<'_>,
        (setup, game): (&Setup, &Tanks),
        &Scene { moment, viewer, .. }: &Scene<'_>,
    ) {
        // Shells go under the tanks, so that they come out of the barrel.
        for shell in game.shells.iter().chain(game.enemy_shells.iter()) {
            let sprite = match shell.seat {
                Some(seat) => {
                    let way = Direction::along(shell.step).unwrap_or_default();
                    ART.get("shell").tint(canvas.look().palette.seat(seat)).turned(way as u8)
                }
                None => ART.get("enemy-shell").frame(game.frame as usize / 4),
            };
            canvas.sprite(sprite, flying(moment, shell.at, shell.step), ZOOM);
        }
        for enemy in game.enemies.iter() {
            self.draw_enemy(canvas, moment, game, enemy);
        }
        for seat in 0..game.seat_count {
            let settled = moment.settled(|it: &Tanks| it.player(seat).deaths).unwrap_or(game);
            self.draw_player(canvas, moment, (setup, settled), seat, viewer);
        }
        if game.pack().is_some() {
            let at = moving(moment, |it: &Tanks| Some(it.pack()?.centre));
            let bob = (game.frame as f32 / 10.0).sin();
            canvas.oval(Rect::around(at, 44.0, 44.0).inset(2.0 * bob), theme::GOOD.alpha(0.16));
            canvas.sprite(ART.get("pack"), at + vec2(0.0, 2.0 * bob - 2.0), ZOOM);
        }
    }

    fn draw_enemy(&self, canvas: &Canvas<'_>, moment: Moment<'_>, game: &Tanks, enemy: &Enemy) {
        let rules = game.rules();
        let to_go = f32::from(enemy.arrival_frames) / f32::from(rules.waves.arrival_frames);
        let sprite = look_of(enemy.kind).shaded(Color::WHITE.alpha(1.0 - to_go));
        let at = self.draw_tank(canvas, moment, &enemy.tank, sprite);
        if to_go > 0.0 {
            canvas.outline(Rect::around(at, 34.0, 34.0).inset(-26.0 * to_go), 2.0, theme::DANGER);
        }
        let full = rules.breed(enemy.kind).health;
        if enemy.tank.health < full {
            draw_health(canvas, at, enemy.tank.health, full);
        }
    }

    fn draw_player(
        &self,
        canvas: &Canvas<'_>,
        moment: Moment<'_>,
        (setup, game): (&Setup, &Tanks),
        seat: u8,
        viewer: Viewer,
    ) {
        let (player, rules) = (game.player(seat), &game.rules().player);
        let Some(tank) = &player.tank else { return };
        let color = canvas.look().palette.seat(seat);
        let at = self.draw_tank(canvas, moment, tank, ART.get("player").tint(color));
        let reload_frames =
            game.rounds.map_or(rules.reload_frames, |_| game.rules().rounds.reload_frames);
        if tank.reload_frames + MUZZLE_FRAMES > reload_frames {
            let tip = at + place(tank.facing.times(23 * PIXEL));
            canvas.sprite(ART.get("muzzle").turned(tank.facing as u8), tip, ZOOM);
        }
        match &game.rounds {
            Some(rounds) => super::rounds::draw_load(canvas, (game, rounds), seat, at),
            None => draw_health(canvas, at, tank.health, rules.health),
        }
        if game.terms.has_teams {
            let team = game.terms.sides[usize::from(seat)];
            super::hud::draw_team(canvas, (at + vec2(-26.0, -24.0)).max(vec2(10.0, 11.0)), team);
        }
        if player.shield_frames > 0 {
            draw_shield(canvas, at, color, player.shield_frames);
            // Starts are dealt, so people must find their tanks.
            if let Viewer::Playing(own) = viewer
                && own.contains(seat)
            {
                let name = setup.seats[usize::from(seat)].name.as_str().chars().take(8).collect();
                let label = if own.len() == 1 { WORDS.get("you") } else { name };
                let half = canvas.text_width(&label, Font::Label) / 2.0 + 2.0;
                let (x, y) = (
                    at.x.clamp(half, ARENA.w - half),
                    at.y + if at.y < 60.0 { 42.0 } else { -42.0 },
                );
                canvas.text(&label, x, y, Font::Label.color(color).centered().shadowed());
            }
        }
    }

    /// Answers where it was drawn.
    fn draw_tank(
        &self,
        canvas: &Canvas<'_>,
        moment: Moment<'_>,
        tank: &Tank,
        sprite: Sprite,
    ) -> Vec2 {
        let at = moving(moment, |it: &Tanks| Some(it.tanks().find(|it| it.id == tank.id)?.at));
        // Tracks roll with the ground covered; the uneven weights keep them rolling on diagonals.
        let tread = (tank.at.x + tank.at.y / 2) / (3 * PIXEL);
        let sprite = sprite.frame(tread as usize).turned(tank.facing as u8);
        canvas.sprite(sprite.white(true).shaded(SHADOW), at + 3.0, ZOOM);
        canvas.sprite(sprite.white(self.fireworks.is_lit(canvas, tank.id)), at, ZOOM);
        at
    }
}

fn draw_health(canvas: &Canvas<'_>, tank: Vec2, health: u8, full: u8) {
    let above = vec2(tank.x, (tank.y - 25.0).max(3.0));
    health_bar(canvas, above, 30.0, f32::from(health) / f32::from(full));
}
