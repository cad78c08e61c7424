use super::{PIXEL, Point, Tile};

/// An upright box. Boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// Its middle.
    pub centre: Point,
    /// Half the width and half the height.
    pub half: Point,
}

impl Rect {
    /// Half of an odd size is rounded down.
    #[inline]
    pub const fn new(centre: Point, width: i32, height: i32) -> Self {
        Self { centre, half: Point::new(width / 2, height / 2) }
    }

    /// With equal sides.
    #[inline]
    pub const fn square(centre: Point, side: i32) -> Self {
        Self::new(centre, side, side)
    }

    /// The same box elsewhere.
    #[inline]
    pub fn moved(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// Whether the two share any area.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        // In 64 bits nothing can overflow, so there are no checks to pay for.
        let meets = |along: fn(Point) -> i32| {
            let [a, b, reach, more] =
                [self.centre, other.centre, self.half, other.half].map(|it| i64::from(along(it)));
            (a - b).abs() < reach + more
        };
        meets(|it| it.x) && meets(|it| it.y)
    }

    /// The box round the whole of a step.
    #[inline(always)]
    pub fn swept(self, step: Point) -> Self {
        let reach = Point::new((step.x.abs() + 1) / 2, (step.y.abs() + 1) / 2);
        Self { centre: self.centre + Point::new(step.x / 2, step.y / 2), half: self.half + reach }
    }

    /// Whether it overlaps `other` anywhere along a step, so that no shot can skip a corner.
    #[inline(always)]
    pub fn crosses(self, step: Point, other: Self) -> bool {
        self.swept(step).overlaps(other) && {
            let (gap, half) = (other.centre - self.centre, self.half + other.half);
            let times = |a: i32, b: i32| i64::from(a) * i64::from(b);
            let off_the_line = (times(gap.x, step.y) - times(gap.y, step.x)).abs();
            off_the_line <= times(half.x, step.y.abs()) + times(half.y, step.x.abs())
        }
    }

    /// The tiles that it overlaps, row by row.
    #[inline(always)]
    pub fn tiles(self, tile_size: i32) -> impl Iterator<Item = Tile> {
        let first = Tile::at(self.centre - self.half, tile_size);
        let last = Tile::at(self.centre + self.half - Point::new(1, 1), tile_size);
        // Nested ranges take twice as long, and this is most of a step.
        let mut next = first;
        std::iter::from_fn(move || {
            let tile = Some(next).filter(|it| it.x <= last.x && it.y <= last.y)?;
            next = if tile.x < last.x {
                Tile { x: tile.x + 1, ..tile }
            } else {
                Tile { x: first.x, y: tile.y + 1 }
            };
            Some(tile)
        })
    }

    /// Where its centre ends up after a step that stops flush against whatever blocks it, and slides
    /// along that. A free box stays free. The step must be shorter than the box.
    #[inline]
    pub fn slide(self, step: Point, is_blocked: impl Fn(Self) -> bool) -> Point {
        let across = self.advance(Point::new(step.x, 0), &is_blocked);
        across.advance(Point::new(0, step.y), &is_blocked).centre
    }

    /// Like `slide`, but a straight step that catches a corner by at most `reach` goes sideways
    /// instead, so that a gap can be entered without lining up to the pixel.
    #[inline]
    pub fn slide_round_corners(
        self,
        step: Point,
        reach: i32,
        is_blocked: impl Fn(Self) -> bool,
    ) -> Point {
        let end = self.slide(step, &is_blocked);
        if end != self.centre || (step.x == 0) == (step.y == 0) {
            return end;
        }
        let sideways = Point::new(step.y.signum(), step.x.signum());
        let speed = (step.x + step.y).abs();
        let (ahead, pixel) = (self.moved(step), sideways.scaled(PIXEL, 1));
        let (mut one_side, mut other_side) = (Point::ZERO, Point::ZERO);
        for pixels in 1..reach / PIXEL + 1 {
            (one_side, other_side) = (one_side + pixel, other_side - pixel);
            for (side, sign) in [(one_side, 1), (other_side, -1)] {
                if !is_blocked(ahead.moved(side)) {
                    let shift = sign * speed.min(pixels * PIXEL);
                    return self.slide(sideways.scaled(shift, 1), &is_blocked);
                }
            }
        }
        end
    }

    /// Bisects a step along one axis for the longest free part of it.
    #[inline]
    fn advance(self, step: Point, is_blocked: &impl Fn(Self) -> bool) -> Self {
        let length = (step.x + step.y).abs();
        if length == 0 || !is_blocked(self.moved(step)) {
            return self.moved(step);
        }
        let (x, y) = (step.x.signum(), step.y.signum());
        let after = |part: i32| self.moved(Point::new(x * part, y * part));
        // Mostly it is already flush, from the frame before.
        let (mut free, mut blocked) = if is_blocked(after(1)) { (0, 1) } else { (1, length) };
        while blocked - free > 1 {
            let middle = (free + blocked) / 2;
            *(if is_blocked(after(middle)) { &mut blocked } else { &mut free }) = middle;
        }
        after(free)
    }
}
