//! The small map: the ground as remembered, team-mates, and whatever is in sight.

use std::f32::consts::TAU;

use tandem_core::motion::{PIXEL, Point};
use tandem_kit::gfx::{Canvas, Color, Rect, Vec2, theme, vec2};

use crate::action_view::place;
use crate::treasure::loot::Kind;
use crate::treasure::map::{Cell, TILE};
use crate::treasure::sight::Sight;

/// Units of the small map to a pixel of the field, where it has room.
const SCALE: f32 = 0.1;
const BORDER: f32 = 4.0;

/// Gives the room that it took.
pub(super) fn draw(
    canvas: &Canvas<'_>,
    bottom_right: Vec2,
    most_width: f32,
    sight: &Sight,
) -> Rect {
    let (terrain, climate) = (&sight.terrain, sight.terrain.id.climate());
    let scale = ((most_width - 2.0 * BORDER) / place(terrain.map.size()).x).clamp(0.02, SCALE);
    let size = place(terrain.map.size()) * scale;
    let corner = bottom_right - size - BORDER;
    let area = Rect::new(corner.x, corner.y, size.x, size.y);
    canvas.panel(area.inset(-BORDER), theme::PANEL, theme::EDGE);
    canvas.fill(area, climate.floor.darker(0.55));
    let canvas = canvas.clipped(area);
    let mark = |at: Point, side: f32, color: Color| {
        canvas.fill(Rect::around(corner + place(at) * scale, side, side), color);
    };
    for (tile, _) in terrain.map.cells() {
        let color = match terrain.cell(tile) {
            Cell::Ground => continue,
            Cell::Base(team) => team.color(),
            Cell::Water => climate.water,
            Cell::Stone => climate.stone,
            Cell::Earth(_) => climate.earth,
        };
        mark(tile.centre(TILE), (TILE / PIXEL) as f32 * scale, color.darker(0.35));
    }
    if let Some(viewer) = &sight.viewer {
        let radius = (sight.rules.sight_range / PIXEL) as f32 * scale;
        let centre = corner + place(viewer.at) * scale;
        canvas.oval(Rect::around(centre, 2.0 * radius, 2.0 * radius), Color::WHITE.alpha(0.1));
    }
    for tornado in sight.tornadoes_in_sight() {
        let swirl = Vec2::from_angle(sight.frame as f32 / 30.0 * TAU);
        let centre = corner + place(tornado.at) * scale + swirl * vec2(1.0, 0.0);
        canvas.oval(Rect::around(centre, 12.0, 12.0), theme::TEXT.alpha(0.4));
    }
    for find in &sight.finds {
        mark(find.at, if find.kind == Some(Kind::Shell) { 4.0 } else { 2.0 }, theme::GOLD);
    }
    for beetle in &sight.beetles {
        mark(beetle.at, 8.0, if sight.is_viewer(beetle.seat) { theme::TEXT } else { theme::WELL });
        mark(beetle.at, 4.0, beetle.team.color());
    }
    area.inset(-BORDER)
}
