//! Finding the way over the terrain that a bot remembers.

use tandem_core::motion::{Direction, Grid, PIXEL, Point, Tile};

use crate::treasure::map::{TILE, Terrain};

/// Nearer than this along an axis counts as level. With less, a bot whose inputs land late would swing
/// from side to side; the rules steer it round the corners that it then clips.
const SLACK: i32 = 13 * PIXEL;

/// Steps from every tile to one goal.
#[derive(Debug)]
pub(super) struct Route {
    pub(super) goal: Point,
    steps: Grid<Option<u16>>,
}

impl Route {
    pub(super) fn to(goal: Point, terrain: &Terrain) -> Self {
        Self {
            goal,
            steps: terrain.map.distances(Tile::at(goal, TILE), |tile| terrain.is_open(tile)),
        }
    }

    pub(super) fn steps(&self, from: Point) -> Option<u32> {
        self.steps.steps(Tile::at(from, TILE)).map(u32::from)
    }

    /// `None` at the goal.
    pub(super) fn heading(&self, from: Point) -> Option<Direction> {
        let tile = Tile::at(from, TILE);
        let next = self.steps.downhill(tile).map_or(self.goal, |way| tile.next(way).centre(TILE));
        let sign = |length: i32| if length.abs() > SLACK { length.signum() } else { 0 };
        Direction::along(Point::new(sign(next.x - from.x), sign(next.y - from.y)))
    }
}
