//! Positions, directions, collisions, pools and tile maps, shared by the action games.
//! Stored replays depend on every rounding here.

mod direction;
mod grid;
mod point;
mod pool;
mod rect;
#[cfg(feature = "gui")]
pub(crate) mod view;

pub(crate) use direction::Direction;
#[cfg(test)]
pub(crate) use direction::{DOWN, LEFT, RIGHT, UP};
pub(crate) use grid::{Grid, Tile};
pub(crate) use point::{PIXEL, Point};
pub(crate) use pool::Pool;
pub(crate) use rect::Rect;

#[cfg(test)]
mod tests;
#[cfg(test)]
pub(crate) mod trials;

/// A decided match goes on this long, so that its last explosion is seen.
pub(crate) const CLOSING_FRAMES: u16 = 90;
