//! What only rounds have: bouncing shots, mines, crates and the storm.

use tandem_core::motion::{Direction, PIXEL};
use tandem_core::sim::Moment;
use tandem_kit::gfx::{Canvas, Color, Rect, Sprite, Vec2, theme, vec2};

use super::{ARENA, ART, ZOOM, color_of};
use crate::action_view::{flying, place};
use crate::tanks::arena::CENTRE;
use crate::tanks::game::Tanks;
use crate::tanks::rounds::{Rounds, Weapon};

const STORM: Color = Color::hex(0xB0207A).alpha(0.45);
/// The storm is drawn in bands so high.
const BAND: f32 = 4.0;

/// The name of its sprite and of its message.
pub(super) fn name_of(weapon: Weapon) -> &'static str {
    ["shell", "scatter", "rail", "seeker"][weapon as usize]
}

pub(super) fn icon_of(weapon: Weapon) -> Sprite {
    ART.get(name_of(weapon)).tint(theme::GOLD)
}

pub(super) fn draw_things(canvas: &Canvas<'_>, moment: Moment<'_>, game: &Tanks, rounds: &Rounds) {
    for mine in rounds.mines.iter() {
        let is_lit = mine.is_armed(game) && game.frame % 40 < 20;
        let sprite = ART.get("mine").frame(is_lit.into()).tint(color_of(canvas, game, mine.seat));
        canvas.sprite(sprite, place(mine.at), ZOOM);
    }
    for it in rounds.crates.iter() {
        let glow =
            Rect::around(place(it.at), 44.0, 44.0).inset(2.0 * (game.frame as f32 / 10.0).sin());
        canvas.oval(glow, theme::GOLD.alpha(0.16));
        canvas.sprite(ART.get("crate"), place(it.at), ZOOM);
        canvas.sprite(icon_of(it.weapon), place(it.at), ZOOM);
    }
    for shot in rounds.shots.iter() {
        let (at, color) = (flying(moment, shot.at, shot.step), color_of(canvas, game, shot.seat));
        let tail = at - place(shot.step) * if shot.weapon == Weapon::Rail { 2.5 } else { 4.0 };
        canvas.line(
            tail,
            at,
            4.0,
            color.alpha(if shot.weapon == Weapon::Rail { 0.9 } else { 0.3 }),
        );
        if shot.weapon == Weapon::Seeker {
            let way = Direction::along(shot.step).unwrap_or_default();
            canvas.sprite(ART.get("seeker").tint(color).turned(way as u8), at, ZOOM);
        } else {
            let ball = Rect::around(at, 12.0, 12.0).inset(if shot.weapon == Weapon::Scatter {
                2.0
            } else {
                0.0
            });
            canvas.oval(ball, color);
            canvas.oval(ball.inset(2.0), theme::TEXT);
        }
    }
}

/// Over a tank: the weapon from a crate, or else a dot for each shell that it may still fire.
pub(super) fn draw_load(
    canvas: &Canvas<'_>,
    (game, rounds): (&Tanks, &Rounds),
    seat: u8,
    tank: Vec2,
) {
    let above = vec2(tank.x, (tank.y - 25.0).max(4.0));
    match rounds.kit(seat).weapon {
        Weapon::Shell => (0..rounds.shells_left(game, seat)).for_each(|shell| {
            let dot = above + vec2(9.0 * (shell as f32 - 1.0), 0.0);
            canvas.fill(Rect::around(dot, 6.0, 4.0), theme::TEXT.alpha(0.8));
        }),
        weapon => canvas.sprite(icon_of(weapon), above, 1.5),
    }
}

pub(super) fn draw_storm(canvas: &Canvas<'_>, game: &Tanks, rounds: &Rounds) {
    let Some(radius) = rounds.storm_radius(game).map(|it| (it / PIXEL) as f32) else { return };
    let centre = place(CENTRE);
    for y in (0..(ARENA.h / BAND) as u16).map(|band| f32::from(band) * BAND) {
        let half =
            (radius.powi(2) - (y + BAND / 2.0 - centre.y).powi(2)).max(0.0).sqrt().min(centre.x);
        for x in [0.0, centre.x + half] {
            canvas.fill(Rect::new(x, y, centre.x - half, BAND), STORM);
        }
    }
}
