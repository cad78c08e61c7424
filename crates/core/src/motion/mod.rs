//! Fixed-point positions, eight directions, box collisions, pools and tile maps, for action games.
//! They use integers only. Stored replays depend on every rounding here, so none will change.

mod direction;
mod grid;
mod point;
mod pool;
mod rect;

pub use direction::{DOWN, Direction, LEFT, RIGHT, UP};
pub use grid::{Grid, Tile};
pub use point::{PIXEL, Point};
pub use pool::Pool;
pub use rect::Rect;

#[cfg(test)]
mod tests;
