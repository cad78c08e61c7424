//! Where the boards go. Lengths are in cells unless they say otherwise.

use tandem_core::sim::SeatSet;
use tandem_kit::gfx::{self, Canvas, Rect, Vec2, vec2};

use crate::blocks::board::{VISIBLE_ROWS, WIDTH};
use crate::blocks::piece::Offset;

const COLUMNS: f32 = WIDTH as f32;
const ROWS: f32 = VISIBLE_ROWS as f32;
/// Pieces enter above the well, and are drawn there.
pub(super) const ROWS_ABOVE: f32 = 3.0;
const METER: f32 = 0.6;
const GAP: f32 = 0.45;
const WIDE_SIDE: f32 = 4.4;
const NARROW_SIDE: f32 = 2.8;
/// Of hold and the previews, one above the other.
const TRAYS_HEIGHT: f32 = 14.0;

const LARGEST_CELL_UNITS: f32 = 28.0;
const MIDDLE_UNITS: f32 = 368.0;
const NAME_UNITS: f32 = 36.0;
const SMALL_NAME_UNITS: f32 = 20.0;
/// With more boards than this, the small ones stand in rows.
const MOST_ABREAST: u8 = 4;
/// Beside an upright board, for its previews and its rivals.
const COLUMN_UNITS: f32 = 74.0;

/// What stands around a well.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dress {
    /// A column on the left for hold, callouts and stats.
    Wide,
    /// Hold and previews on the right.
    Narrow,
    /// A name.
    Bare,
}

impl Dress {
    /// Left and right of the well.
    fn margins(self) -> [f32; 2] {
        match self {
            Self::Wide => [METER + GAP + WIDE_SIDE, GAP + WIDE_SIDE],
            Self::Narrow => [METER, GAP + NARROW_SIDE],
            Self::Bare => [METER, 0.0],
        }
    }

    fn width(self) -> f32 {
        COLUMNS + self.margins().iter().sum::<f32>() + 2.0 * GAP
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// In units, and a whole number of pixels.
    pub(super) cell: f32,
    pub(super) well: Rect,
    pub(super) dress: Dress,
    /// The boxes beside the well have cells of this size, from this height down.
    pub(super) side_cell: f32,
    side_top: f32,
    name_height: f32,
    /// Of its whole place, which a bare board's name may take.
    pub(super) room: f32,
}

/// A lone watched seat is large and on the left. Otherwise all are alike.
pub(super) fn arrange(canvas: &Canvas<'_>, seats: u8, watched: SeatSet) -> Vec<(u8, Layout)> {
    let mut order: Vec<_> = (0..seats).collect();
    order.sort_by_key(|&seat| !watched.contains(seat));
    let (count, has_star, mut area) =
        (usize::from(seats), watched.len() == 1 && seats > 1, canvas.area());
    let layouts = match (canvas.is_compact(), has_star) {
        (false, _) if seats <= MOST_ABREAST => in_picture(canvas, seats, has_star),
        (false, true) => {
            let rivals = grid(canvas, Rect::new(610.0, 4.0, 660.0, 690.0), count - 1);
            [&in_picture(canvas, MOST_ABREAST, true)[..1], &rivals].concat()
        }
        (false, false) => grid(canvas, Rect { h: 694.0, ..area }, count),
        (true, false) => grid(canvas, area, count),
        (true, true) if area.h > 1.3 * area.w && seats > MOST_ABREAST => {
            let rivals = grid(canvas, area.cut_top(0.18 * area.h), count - 1);
            [grid(canvas, area, 1), rivals].concat()
        }
        (true, true) if area.h > 1.3 * area.w => upright(canvas, count - 1),
        (true, true) => {
            let own = area.cut_left(area.w * if seats == 2 { 0.6 } else { 0.58 });
            [grid(canvas, own, 1), grid(canvas, area, count - 1)].concat()
        }
    };
    order.into_iter().zip(layouts).collect()
}

fn in_picture(canvas: &Canvas<'_>, seats: u8, has_star: bool) -> Vec<Layout> {
    let count = f32::from(seats);
    let slot = |place: f32| match seats {
        1 | 2 => (place * gfx::WIDTH / count, gfx::WIDTH / count, Dress::Wide),
        _ if !has_star => (place * gfx::WIDTH / count, gfx::WIDTH / count, Dress::Narrow),
        _ if place == 0.0 => (0.0, 610.0, Dress::Wide),
        _ => (610.0 + (place - 1.0) * 660.0 / (count - 1.0), 660.0 / (count - 1.0), Dress::Narrow),
    };
    let layout = |(left, width, dress): (f32, f32, Dress)| {
        let cell = canvas.whole((width / Dress::Narrow.width()).min(LARGEST_CELL_UNITS));
        Layout::new(vec2(left + width / 2.0, MIDDLE_UNITS), cell, dress, NAME_UNITS)
    };
    (0..seats).map(|place| layout(slot(place.into()))).collect()
}

/// Boards of one size, in the rows that make them largest.
pub(super) fn grid(canvas: &Canvas<'_>, area: Rect, count: usize) -> Vec<Layout> {
    let of_shape = |columns: usize| {
        let place = |index| area.cell(index, [columns, count.div_ceil(columns)], 0.0);
        Vec::from_iter((0..count).map(|index| Layout::best(canvas, place(index))))
    };
    (1..=count)
        .map(of_shape)
        .max_by(|one, other| one[0].cell.total_cmp(&other[0].cell))
        .unwrap_or_default()
}

/// The first board takes all but a column, which its previews share with its rivals.
fn upright(canvas: &Canvas<'_>, rivals: usize) -> Vec<Layout> {
    let mut area = canvas.area();
    let column = area.cut_right(COLUMN_UNITS);
    let own = Layout::filling(canvas, area, Dress::Bare);
    let top = own.well.y - ROWS_ABOVE * own.cell;
    let mut column = Rect { y: top, h: own.name_plate().bottom() - top, ..column };
    let below = column.cut_bottom((0.6 * column.h).min(156.0 * rivals as f32));
    let side_cell = own
        .cell
        .min(column.h / TRAYS_HEIGHT)
        .min((column.right() - own.well.right() - GAP * own.cell) / (NARROW_SIDE + 0.1));
    let side_top = own.well.y.min(column.bottom() - TRAYS_HEIGHT * side_cell);
    let rival = |index| Layout::filling(canvas, below.cell(index, [1, rivals], 0.0), Dress::Bare);
    [Layout { dress: Dress::Narrow, side_cell, side_top, ..own }]
        .into_iter()
        .chain((0..rivals).map(rival))
        .collect()
}

impl Layout {
    /// In the fullest dress that leaves the well a good size.
    pub(super) fn best(canvas: &Canvas<'_>, area: Rect) -> Self {
        let [wide, narrow, bare] =
            [Dress::Wide, Dress::Narrow, Dress::Bare].map(|it| Self::filling(canvas, area, it));
        match (wide.cell, narrow.cell) {
            (14.0.., most) if wide.cell >= 0.8 * most && canvas.is_compact() => wide,
            (_, 9.0..)
                if narrow.cell >= 0.7 * bare.cell
                    && (canvas.is_compact() || narrow.cell >= 12.0) =>
            {
                narrow
            }
            _ => bare,
        }
    }

    pub(super) fn filling(canvas: &Canvas<'_>, area: Rect, dress: Dress) -> Self {
        let name =
            if canvas.is_compact() || dress == Dress::Bare { SMALL_NAME_UNITS } else { NAME_UNITS };
        let by_height = (area.h - name) / (ROWS_ABOVE + ROWS + 1.2 * GAP);
        let cell = canvas.whole((area.w / dress.width()).min(by_height));
        let middle = area.center() + vec2(0.0, ((ROWS_ABOVE - GAP) * cell - name) / 2.0);
        Self { room: area.w, ..Self::new(middle, cell, dress, name) }
    }

    fn new(middle: Vec2, cell: f32, dress: Dress, name_height: f32) -> Self {
        let [left, right] = dress.margins();
        let well = Rect::around(
            middle + vec2((left - right) / 2.0 * cell, 0.0),
            COLUMNS * cell,
            ROWS * cell,
        );
        Self { cell, well, dress, side_cell: cell, side_top: well.y, name_height, room: well.w }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.dress == Dress::Wide
    }

    pub(super) fn cell_at(&self, (x, y): Offset) -> Rect {
        let top = self.well.bottom() - (f32::from(y) + 1.0) * self.cell;
        Rect::new(self.well.x + f32::from(x) * self.cell, top, self.cell, self.cell)
    }

    pub(super) fn row(&self, y: i8) -> Rect {
        Rect { w: self.well.w, ..self.cell_at((0, y)) }
    }

    pub(super) fn meter(&self) -> Rect {
        Rect { x: self.well.x - METER * self.cell, w: METER * self.cell, ..self.well }
    }

    /// A box of `height` in the column left of the well, `top` below the well's top.
    pub(super) fn left(&self, top: f32, height: f32) -> Rect {
        Rect { x: self.meter().x - (WIDE_SIDE + GAP) * self.cell, ..self.right(top, height) }
    }

    pub(super) fn right(&self, top: f32, height: f32) -> Rect {
        let (width, cell) = (if self.is_wide() { WIDE_SIDE } else { NARROW_SIDE }, self.side_cell);
        Rect::new(
            self.well.right() + GAP * self.cell,
            self.side_top + top * cell,
            width * cell,
            height * cell,
        )
    }

    /// Under the well, and under a column that is the well's alone.
    pub(super) fn name_plate(&self) -> Rect {
        let has_column = self.dress == Dress::Narrow && self.name_height == NAME_UNITS;
        let right = if has_column { self.right(0.0, 0.0).right() } else { self.well.right() };
        let (left, top) = (self.meter().x, self.well.bottom() + GAP * self.cell);
        Rect::new(left, top, right - left, self.name_height)
    }
}
