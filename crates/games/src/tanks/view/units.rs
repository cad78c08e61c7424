//! Tanks, shells and the health pack.

use tandem_core::motion::{Direction, PIXEL};
use tandem_core::sim::Moment;
use tandem_kit::gfx::{Canvas, Color, Rect, Sprite, Vec2, theme, vec2};
use tandem_kit::view::{Scene, Viewer};

use super::{ART, TanksView, ZOOM, color_of};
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
    /// Gives each seat that has a tank, and where that was drawn.
    pub(super) fn draw_units(
        &self,
        canvas: &Canvas<'_>,
        game: &Tanks,
        &Scene { moment, viewer, .. }: &Scene<'_>,
    ) -> Vec<(u8, Vec2)> {
        // Shells go under the tanks, so that they come out of the barrel.
        for shell in game.shells.iter().chain(game.enemy_shells.iter()) {
            let sprite = match shell.seat {
                Some(seat) => {
                    let way = Direction::along(shell.step).unwrap_or_default();
                    ART.get("shell").tint(color_of(canvas, game, seat)).turned(way as u8)
                }
                None => ART.get("enemy-shell").frame(game.frame as usize / 4),
            };
            canvas.sprite(sprite, flying(moment, shell.at, shell.step), ZOOM);
        }
        for enemy in game.enemies.iter() {
            self.draw_enemy(canvas, moment, game, enemy);
        }
        let mut players = Vec::new();
        for seat in 0..game.seat_count {
            let settled = moment.settled(|it: &Tanks| it.player(seat).deaths).unwrap_or(game);
            players.extend(
                self.draw_player(canvas, moment, settled, seat, viewer).map(|at| (seat, at)),
            );
        }
        if game.pack().is_some() {
            let at = moving(moment, |it: &Tanks| Some(it.pack()?.centre));
            let bob = (game.frame as f32 / 10.0).sin();
            canvas.oval(Rect::around(at, 44.0, 44.0).inset(2.0 * bob), theme::GOOD.alpha(0.16));
            canvas.sprite(ART.get("pack"), at + vec2(0.0, 2.0 * bob - 2.0), ZOOM);
        }
        players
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
        game: &Tanks,
        seat: u8,
        viewer: Viewer,
    ) -> Option<Vec2> {
        let (player, rules) = (game.player(seat), &game.rules().player);
        let (tank, color) = (player.tank.as_ref()?, color_of(canvas, game, seat));
        // Among team-mates of one colour, the viewer's own stands on a white disc.
        if game.terms.has_teams && viewer.seats().contains(seat) {
            canvas.oval(Rect::around(place_of(moment, tank), 50.0, 50.0), theme::TEXT.alpha(0.85));
        }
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
        if player.shield_frames > 0 {
            draw_shield(canvas, at, color, player.shield_frames);
        }
        Some(at)
    }

    /// Answers where it was drawn.
    fn draw_tank(
        &self,
        canvas: &Canvas<'_>,
        moment: Moment<'_>,
        tank: &Tank,
        sprite: Sprite,
    ) -> Vec2 {
        let at = place_of(moment, tank);
        // Tracks roll with the ground covered; the uneven weights keep them rolling on diagonals.
        let tread = (tank.at.x + tank.at.y / 2) / (3 * PIXEL);
        let sprite = sprite.frame(tread as usize).turned(tank.facing as u8);
        canvas.sprite(sprite.white(true).shaded(SHADOW), at + 3.0, ZOOM);
        canvas.sprite(sprite.white(self.fireworks.is_lit(canvas, tank.id)), at, ZOOM);
        at
    }
}

fn place_of(moment: Moment<'_>, tank: &Tank) -> Vec2 {
    moving(moment, |it: &Tanks| Some(it.tanks().find(|it| it.id == tank.id)?.at))
}

fn draw_health(canvas: &Canvas<'_>, tank: Vec2, health: u8, full: u8) {
    let above = vec2(tank.x, (tank.y - 25.0).max(3.0));
    health_bar(canvas, above, 30.0, f32::from(health) / f32::from(full));
}
