//! The floor, the walls, the bases and the dark beyond a beetle's sight.

use std::f32::consts::PI;

use tandem_core::motion::{Direction, PIXEL, Tile};
use tandem_kit::gfx::{Canvas, Color, Rect, Vec2, theme, vec2};

use super::art::{ART, Climate, DOT};
use super::figures::twinkle;
use crate::action_view::{place, scatter};
use crate::treasure::beetle::Team;
use crate::treasure::loot::Hoard;
use crate::treasure::map::{Cell, Map, TILE, Terrain};
use crate::treasure::sight::{Find, Sight};

const SIDE: f32 = (TILE / PIXEL) as f32;
const WALL_HEIGHT: f32 = 8.0 * DOT;
/// The share of open tiles with a flower or a root on them.
const DECORATED: f32 = 0.09;

pub(super) fn tiles_in_view(world: &Canvas<'_>) -> impl Iterator<Item = Tile> + use<> {
    let view = world.visible();
    let span = |from: f32, to: f32| (from / SIDE).floor() as i32..=(to / SIDE).floor() as i32;
    let columns = span(view.x, view.right());
    let rows = span(view.y, view.bottom() + WALL_HEIGHT);
    rows.flat_map(move |y| columns.clone().map(move |x| Tile { x, y }))
}

fn square(tile: Tile) -> Rect {
    Rect::around(place(tile.centre(TILE)), SIDE, SIDE)
}

/// From 0 to 1, and always the same for one tile.
fn luck(tile: Tile) -> f32 {
    scatter((tile.y * 1009 + tile.x).cast_unsigned())
}

fn variant(tile: Tile) -> usize {
    (luck(tile) * 9973.0) as usize
}

pub(super) fn floor(world: &Canvas<'_>, terrain: &Terrain, seconds: f32) {
    let climate = terrain.id.climate();
    let ground = ART.get(climate.floor_sprite).tint(climate.floor);
    for tile in tiles_in_view(world) {
        let (rect, ground) = (square(tile), ground.frame(variant(tile)));
        match (terrain.map.cell(tile), terrain.cell(tile)) {
            (None, _) => world.tile(ground.shaded(Color::hex(0x4A4668)), rect),
            (_, Cell::Stone | Cell::Earth(_)) => continue,
            (_, Cell::Water) => water(world, terrain, tile, &climate, seconds),
            (_, Cell::Base(team)) => {
                world.tile(ART.get("mat").tint(team.color()), rect);
                rim(world, terrain, tile, 4.0, team.color());
            }
            (first, Cell::Ground) => {
                // Broad patches of light and shade hide the grid.
                let patch = (tile.x as f32 * 0.45).sin() * (tile.y as f32 * 0.6).cos();
                world.tile(ground.shaded(Color::WHITE.darker(0.06 + 0.06 * patch)), rect);
                if first != Some(Cell::Ground) {
                    world.tile(ART.get("rubble").tint(climate.earth), rect);
                } else if luck(tile) < DECORATED {
                    let at = rect.center() + Vec2::from_angle(variant(tile) as f32) * 10.0;
                    world.sprite(ART.get(climate.decoration).frame(variant(tile)), at, DOT);
                }
            }
        }
        shade(world, terrain, tile);
    }
}

/// The light comes from the top left.
fn shade(world: &Canvas<'_>, terrain: &Terrain, tile: Tile) {
    let is_wall = |way| terrain.map.cell(tile).is_some() && terrain.stops_shots(tile.next(way));
    let (rect, shadow) = (square(tile), theme::WELL.alpha(0.32));
    let top = if is_wall(Direction::North) { 8.0 } else { 0.0 };
    world.fill(Rect { h: top, ..rect }, shadow);
    if is_wall(Direction::West) {
        world.fill(Rect::new(rect.x, rect.y + top, 8.0, SIDE - top), shadow);
    } else if top == 0.0 && is_wall(Direction::NorthWest) {
        world.fill(Rect { w: 8.0, h: 8.0, ..rect }, shadow);
    }
}

fn water(world: &Canvas<'_>, terrain: &Terrain, tile: Tile, climate: &Climate, seconds: f32) {
    let ripple = (seconds * 3.0) as usize + variant(tile);
    world.tile(ART.get("water").tint(climate.water).frame(ripple), square(tile));
    rim(world, terrain, tile, 4.0, climate.water.lighter(0.3 + 0.1 * (seconds * 2.0).sin()));
    rim(world, terrain, tile, 2.0, climate.floor.darker(0.5));
    if terrain.cell(tile.next(Direction::North)) != Cell::Water {
        let bank = Rect { h: 8.0, ..square(tile) };
        world.fill(bank, climate.earth.darker(0.6));
        world.fill(Rect { y: bank.bottom(), h: 2.0, ..bank }, climate.water.lighter(0.35));
    }
}

/// A line along each side of a tile where its neighbour is of another kind.
fn rim(world: &Canvas<'_>, terrain: &Terrain, tile: Tile, width: f32, color: Color) {
    let rect = square(tile);
    let sides = [
        (Direction::North, Rect { h: width, ..rect }),
        (Direction::South, Rect { y: rect.bottom() - width, h: width, ..rect }),
        (Direction::West, Rect { w: width, ..rect }),
        (Direction::East, Rect { x: rect.right() - width, w: width, ..rect }),
    ];
    for (way, side) in sides {
        if terrain.cell(tile.next(way)) != terrain.cell(tile) {
            world.fill(side, color);
        }
    }
}

pub(super) fn wall(world: &Canvas<'_>, sight: &Sight, tile: Tile, seconds: f32) {
    let (climate, top) = (sight.terrain.id.climate(), square(tile).moved(0.0, -WALL_HEIGHT));
    let sprite = match sight.terrain.cell(tile) {
        Cell::Earth(wall) => {
            let cracks = sight.rules.earth_hits - sight.terrain.earth[usize::from(wall)];
            ART.get("earth").tint(climate.earth).frame(cracks.into()).mirrored(luck(tile) < 0.5)
        }
        _ => ART.get("stone").tint(climate.stone).frame(variant(tile)),
    };
    world.tile(sprite, Rect { h: SIDE + WALL_HEIGHT, ..top });
    if sight.finds.contains(&Find { at: tile.centre(TILE), kind: None }) {
        world.sprite(ART.get("vein"), top.center(), DOT);
        twinkle(world, top.center(), luck(tile), seconds);
    }
}

pub(super) fn flag(world: &Canvas<'_>, team: Team, foot: Vec2, seconds: f32) {
    let sprite = ART.get("flag").tint(team.color()).frame((seconds * 7.0) as usize);
    // It flies towards the edge of the map, clear of the beetles that start beside it.
    let flies_west = team == Team::Ladybirds;
    let centre = vec2(if flies_west { -7.0 } else { 7.0 }, -14.0);
    world.sprite(sprite.mirrored(flies_west), foot + centre * DOT, DOT);
}

/// What a team has brought home lies round its flag, the dearest on top.
pub(super) fn hoard(world: &Canvas<'_>, map: &Map, team: Team, hoard: &Hoard) {
    const SHOWN_OF_A_KIND: u16 = 12;
    let golden_angle = PI * (3.0 - 5f32.sqrt());
    for (kind, count) in hoard.counts() {
        for number in 0..count.min(SHOWN_OF_A_KIND) {
            let turn = f32::from(number) * 9.0 + kind as u8 as f32;
            let offset = Vec2::from_angle(turn * golden_angle) * (10.0 + 3.4 * turn.sqrt());
            world.sprite(kind.sprite(), place(map.base(team)) + offset, DOT / 2.0);
        }
    }
}

/// Dims all beyond `radius`, with a soft edge inside it.
pub(super) fn darkness(world: &Canvas<'_>, eye: Vec2, radius: f32) {
    const ROW: f32 = 4.0 * DOT;
    let view = world.visible();
    let rows = ((view.y - eye.y) / ROW).floor() as i32..=((view.bottom() - eye.y) / ROW) as i32;
    for (inset, opacity) in [(0.0, 0.5), (14.0, 0.2), (34.0, 0.12), (64.0, 0.07)] {
        for y in rows.clone().map(|row| row as f32 * ROW) {
            let half = ((radius - inset).powi(2) - (y + ROW / 2.0).powi(2)).max(0.0).sqrt();
            let half = (half / ROW).round() * ROW;
            for (from, to) in [(view.x, eye.x - half), (eye.x + half, view.right())] {
                world.fill(Rect::new(from, eye.y + y, to - from, ROW), theme::WELL.alpha(opacity));
            }
        }
    }
}
