use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::sim::Digest;

/// Lengths and speeds count in 256ths of a pixel.
pub const PIXEL: i32 = 256;

/// A position or a velocity. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    /// In [`PIXEL`]s to a pixel.
    pub x: i32,
    /// The same.
    pub y: i32,
}

impl Point {
    /// The origin, or no speed.
    pub const ZERO: Self = Self::new(0, 0);

    /// From 256ths of a pixel.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// From whole pixels.
    #[inline]
    pub const fn pixels(x: i32, y: i32) -> Self {
        Self::new(x * PIXEL, y * PIXEL)
    }

    /// The point `angle` 360ths of a turn clockwise from the top of a circle round the origin.
    #[inline]
    pub fn on_circle(angle: i32, radius: i32) -> Self {
        // Bhaskara's formula is within 0.2% of the sine and needs only integers.
        let sine = |angle: i32| {
            let within_half = i64::from(angle.rem_euclid(180));
            let arch = within_half * (180 - within_half);
            let height = (i64::from(radius) * 4 * arch / (40_500 - arch)) as i32;
            if angle.rem_euclid(360) < 180 { height } else { -height }
        };
        Self::new(sine(angle), -sine(angle + 90))
    }

    /// Adds both numbers.
    #[inline]
    pub fn digest(self, digest: &mut Digest) {
        digest.number(self.x);
        digest.number(self.y);
    }

    /// Whole pixels, as a cue carries them.
    #[inline]
    pub fn to_pixels(self) -> [i16; 2] {
        [self.x, self.y].map(|length| length.div_euclid(PIXEL) as i16)
    }

    /// Exact, unlike a length.
    #[inline]
    pub fn length_squared(self) -> i64 {
        i64::from(self.x).pow(2) + i64::from(self.y).pow(2)
    }

    /// Rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self - other).length_squared().isqrt() as i32
    }

    /// Whether it is no further than `range` from `of`.
    #[inline]
    pub fn is_within(self, range: i32, of: Self) -> bool {
        (self - of).length_squared() <= i64::from(range).pow(2)
    }

    /// Times `numerator / denominator`, rounded towards zero so that mirrored moves stay mirrored.
    #[inline]
    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |length| i64::from(length) * i64::from(numerator) / i64::from(denominator);
        Self::new(scale(self.x) as i32, scale(self.y) as i32)
    }

    /// The same heading with another length. Zero stays zero.
    #[inline]
    pub fn with_length(self, length: i32) -> Self {
        self.scaled(length, self.distance(Self::ZERO).max(1))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
