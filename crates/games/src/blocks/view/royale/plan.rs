//! Where the parts of a royale go. Lengths are in units.

use tandem_kit::gfx::{Canvas, Rect};

use crate::blocks::view::layout::{self, Layout};

const GAP: f32 = 6.0;
/// Of a box with two lines, which a thumb can hit.
const COMPACT_HEADER: f32 = 44.0;
const HEADER: f32 = 68.0;
/// The picture's bottom line is left to chat and to the keys.
const STATUS: f32 = 24.0;
/// Beside the large boards. The two boxes need as much.
const LEAST_SIDE: f32 = 120.0;
/// A small board's height to its width.
const TILE_SHAPE: f32 = 1.95;
const WIDEST_TILE: f32 = 150.0;

pub(super) struct Plan {
    pub(super) boards: Vec<Layout>,
    pub(super) tiles: Vec<Rect>,
    pub(super) figures: Rect,
    pub(super) aims: Rect,
}

impl Plan {
    pub(super) fn new(canvas: &Canvas<'_>, boards: usize, tiles: usize) -> Self {
        let (mut area, is_compact) = (canvas.area(), canvas.is_compact());
        let header = if is_compact { COMPACT_HEADER } else { HEADER };
        area.cut_bottom(if is_compact { 0.0 } else { STATUS });
        let (zones, [figures, aims]) = if area.h > 1.25 * area.w {
            let top = area.cut_top(header + GAP).inset(GAP / 2.0);
            let band = area.cut_top(0.15 * area.h);
            let column = area.cut_left(0.22 * area.w);
            (
                [band, column].map(|it| it.inset(GAP / 2.0)),
                [0, 1].map(|it| top.cell(it, [2, 1], GAP)),
            )
        } else if area.w < 2.0 * LEAST_SIDE + 0.6 * area.h {
            let mut zone = area.cut_left(LEAST_SIDE.max(area.w - 0.64 * area.h)).inset(GAP / 2.0);
            let boxes = [(); 2].map(|()| zone.cut_top(header + GAP).cut_top(header));
            ([zone, Rect::default()], boxes)
        } else {
            let least_side = LEAST_SIDE.max(0.17 * area.w);
            let wanted = boards as f32 * if area.w > 1.7 * area.h { 0.8 } else { 0.64 } * area.h;
            let side = ((area.w - wanted) / 2.0).max(least_side);
            let mut zones =
                [area.cut_left(side), area.cut_right(side)].map(|it| it.inset(GAP / 2.0));
            let boxes = zones.each_mut().map(|zone| zone.cut_top(header + GAP).cut_top(header));
            (zones, boxes)
        };
        let boards = match (boards, is_compact) {
            (1, false) => vec![Layout::filling(canvas, area, layout::Dress::Wide)],
            _ => layout::grid(canvas, area, boards),
        };
        Self { boards, tiles: fill(zones, tiles), figures, aims }
    }
}

/// With the largest tiles of which `count` fit, shared out by the room in each zone.
fn fill(zones: [Rect; 2], count: usize) -> Vec<Rect> {
    let grid = |zone: Rect, width: f32| {
        [zone.w / width, zone.h / (TILE_SHAPE * width)].map(|it| it as usize)
    };
    let room = |width| zones.map(|zone| grid(zone, width).iter().product::<usize>());
    let mut width = WIDEST_TILE;
    while width > 1.0 && room(width).iter().sum::<usize>() < count {
        width *= 0.98;
    }
    let [first, second] = room(width);
    let in_first = (count * first).div_ceil((first + second).max(1));
    let mut tiles = Vec::new();
    for (zone, count) in zones.into_iter().zip([in_first, count - in_first]) {
        let columns = grid(zone, width)[0].min(count).max(1);
        let shape = [columns, count.div_ceil(columns)];
        let place =
            |index| Rect::around(zone.cell(index, shape, 0.0).center(), width, TILE_SHAPE * width);
        tiles.extend((0..count).map(place));
    }
    tiles
}
