//! Floor, water, walls and the health pack's track.

use tandem_core::motion::{Direction, PIXEL, Point, Tile};
use tandem_kit::gfx::{Canvas, Color, Rect, theme};

use super::ART;
use crate::action_view::{place, scatter};
use crate::tanks::MAPS;
use crate::tanks::arena::{CENTRE, Ground, TILE};
use crate::tanks::game::Tanks;

/// In the order of `MAPS`.
const FLOORS: [Color; MAPS.len()] =
    [Color::hex(0x2B2540), Color::hex(0x1C3533), Color::hex(0x1F2846)];
const SHADOW: Color = Color::BLACK.alpha(0.3);
const FRAMES_PER_RIPPLE: u32 = 14;

pub(super) fn draw(canvas: &Canvas<'_>, game: &Tanks) {
    let of_round = game.rounds.as_ref().map(|rounds| usize::from(rounds.number) % FLOORS.len());
    let floor = FLOORS[of_round.or(game.map()).unwrap_or(0)];

    for (tile, ground) in game.arena.tiles() {
        let wear = (scatter((tile.y << 8 | tile.x) as u32) * 4.0) as usize;
        canvas.tile(ART.get("floor").frame(wear).tint(floor), rect_of(tile));
        match ground {
            Ground::Water => draw_water(canvas, game, tile),
            Ground::Rubble => canvas.tile(ART.get("rubble").turned(2 * wear as u8), rect_of(tile)),
            _ => {}
        }
    }
    for &gate in game.arena.gates.iter().filter(|_| game.waves.is_some()) {
        canvas.tile(ART.get("gate"), rect_of(gate));
    }
    for angle in (0..360).step_by(6).filter(|_| game.rounds.is_none()) {
        let dot = place(CENTRE + Point::on_circle(angle, game.rules().pack.track_radius));
        canvas.fill(Rect::around(dot, 3.0, 3.0), theme::GOOD.alpha(0.25));
    }
}

pub(super) fn draw_walls(canvas: &Canvas<'_>, game: &Tanks) {
    for (tile, ground) in game.arena.tiles() {
        let wall = match ground {
            Ground::Steel => "steel",
            Ground::Brick => "brick",
            Ground::CrackedBrick => "cracked-brick",
            _ => continue,
        };
        canvas.fill(rect_of(tile).moved(6.0, 6.0), SHADOW);
        canvas.tile(ART.get(wall), rect_of(tile));
    }
}

fn draw_water(canvas: &Canvas<'_>, game: &Tanks, tile: Tile) {
    let rect = rect_of(tile);
    canvas.tile(ART.get("water").frame((game.frame / FRAMES_PER_RIPPLE) as usize), rect);
    let foam = theme::ACCENT.alpha(0.3);
    let banks = [
        (Direction::North, Rect { h: 6.0, ..rect }, SHADOW),
        (Direction::West, Rect { w: 4.0, ..rect }, SHADOW),
        (Direction::South, Rect { y: rect.bottom() - 2.0, h: 2.0, ..rect }, foam),
        (Direction::East, Rect { x: rect.right() - 2.0, w: 2.0, ..rect }, foam),
    ];
    for (side, bank, color) in banks {
        if game.arena.ground(tile.next(side)) != Ground::Water {
            canvas.fill(bank, color);
        }
    }
}

fn rect_of(tile: Tile) -> Rect {
    let side = (TILE / PIXEL) as f32;
    Rect::around(place(tile.centre(TILE)), side, side)
}
