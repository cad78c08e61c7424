use super::{Vec2, vec2};

/// An area of a canvas. x runs right and y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// From its top left corner and its size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// From its middle and its size.
    pub fn around(center: Vec2, w: f32, h: f32) -> Self {
        Self::new(center.x - w / 2.0, center.y - h / 2.0, w, h)
    }

    /// The right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        vec2(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Whether the point is inside.
    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the two have some area in common.
    pub fn crosses(self, other: Self) -> bool {
        !self.overlap(other).is_empty()
    }

    /// Smaller by `margin` on every side, or larger if that is negative.
    pub fn inset(self, margin: f32) -> Self {
        Self::new(self.x + margin, self.y + margin, self.w - 2.0 * margin, self.h - 2.0 * margin)
    }

    /// The same size, this much further right and down.
    pub fn moved(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w, self.h)
    }

    /// Narrower by `margin` on the left and on the right.
    pub fn narrowed(self, margin: f32) -> Self {
        Self { x: self.x + margin, w: self.w - 2.0 * margin, ..self }
    }

    /// Gives a strip off the top, and keeps the rest.
    pub fn cut_top(&mut self, h: f32) -> Self {
        let strip = Self { h, ..*self };
        (self.y, self.h) = (self.y + h, self.h - h);
        strip
    }

    /// Takes a strip off the bottom, and gives it.
    pub fn cut_bottom(&mut self, h: f32) -> Self {
        self.h -= h;
        Self { y: self.bottom(), h, ..*self }
    }

    /// The same on the left.
    pub fn cut_left(&mut self, w: f32) -> Self {
        let strip = Self { w, ..*self };
        (self.x, self.w) = (self.x + w, self.w - w);
        strip
    }

    /// The same on the right.
    pub fn cut_right(&mut self, w: f32) -> Self {
        self.w -= w;
        Self { x: self.right(), w, ..*self }
    }

    /// Cell `index` of a grid that fills it row by row, with `gap` between the cells.
    pub fn cell(self, index: usize, [columns, rows]: [usize; 2], gap: f32) -> Self {
        let pitch = (vec2(self.w, self.h) + gap) / vec2(columns as f32, rows as f32);
        let corner = vec2((index % columns) as f32, (index / columns) as f32) * pitch;
        Self::new(self.x + corner.x, self.y + corner.y, pitch.x - gap, pitch.y - gap)
    }

    /// Whether it is taller than it is wide.
    pub fn is_upright(self) -> bool {
        self.h > self.w
    }

    #[doc(hidden)]
    pub fn is_empty(self) -> bool {
        self.w <= 0.0 || self.h <= 0.0
    }

    #[doc(hidden)]
    pub fn overlap(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0.0), (bottom - y).max(0.0))
    }
}
