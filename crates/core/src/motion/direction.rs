use serde::{Deserialize, Serialize};

use super::Point;
use crate::sim::{Button, Input};

/// The first of the four buttons that [`Direction::held`] reads.
pub const LEFT: Button = 0;
/// The second.
pub const RIGHT: Button = 1;
/// The third.
pub const UP: Button = 2;
/// The fourth.
pub const DOWN: Button = 3;

/// Clockwise from the top of the screen; `as usize` gives the place in `ALL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "most names say all")]
pub enum Direction {
    #[default]
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// Opposite buttons cancel. A tap shorter than the frame counts as held for it.
    #[inline]
    pub fn held(input: Input) -> Option<Self> {
        let down = |button| i32::from(input.is_held(button) || input.was_pressed(button));
        Self::from_signs((down(RIGHT) - down(LEFT), down(DOWN) - down(UP)))
    }

    /// The nearest of the eight to an offset, unless that is zero.
    #[inline]
    pub fn along(offset: Point) -> Option<Self> {
        // 12/29 is the tangent of 22.5 degrees, where one direction gives way to the next.
        let sign = |own: i32, other: i32| {
            let counts = i64::from(own).abs() * 29 > i64::from(other).abs() * 12;
            if counts { own.signum() } else { 0 }
        };
        Self::from_signs((sign(offset.x, offset.y), sign(offset.y, offset.x)))
    }

    #[inline]
    fn from_signs((x, y): (i32, i32)) -> Option<Self> {
        let rows = &[
            [Some(Self::NorthWest), Some(Self::North), Some(Self::NorthEast)],
            [Some(Self::West), None, Some(Self::East)],
            [Some(Self::SouthWest), Some(Self::South), Some(Self::SouthEast)],
        ];
        rows[(y + 1) as usize][(x + 1) as usize]
    }

    /// Its `x` and `y`, each -1, 0 or 1.
    #[inline]
    pub const fn signs(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// The `Input::held` bits that steer this way.
    #[inline]
    pub fn buttons(self) -> u16 {
        let (x, y) = self.signs();
        let bit = |is_down: bool, button: Button| u16::from(is_down) << button;
        bit(x < 0, LEFT) | bit(x > 0, RIGHT) | bit(y < 0, UP) | bit(y > 0, DOWN)
    }

    /// A velocity that is no faster diagonally.
    #[inline]
    pub fn times(self, speed: i32) -> Point {
        let (x, y) = self.signs();
        // 181/256 is just under the root of a half.
        let each = if x != 0 && y != 0 { speed * 181 / 256 } else { speed };
        Point::new(x * each, y * each)
    }

    /// Clockwise, or anticlockwise if negative.
    #[inline]
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }
}
