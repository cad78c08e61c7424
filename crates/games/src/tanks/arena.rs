//! The ground: walls, water, and where tanks come in.

use serde::{Deserialize, Serialize};
use tandem_core::catalogue::MapError;
use tandem_core::motion::{Grid, PIXEL, Point, Rect, Tile};

use super::CORNERS;

pub(super) const TILE: i32 = 40 * PIXEL;
pub(super) const COLUMNS: usize = 20;
pub(super) const ROWS: usize = 15;
const GATES: usize = 6;
pub(super) const CENTRE: Point = Point::new(COLUMNS as i32 * TILE / 2, ROWS as i32 * TILE / 2);

/// The digest stores these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ground {
    Floor,
    Water,
    Steel,
    Brick,
    CrackedBrick,
    Rubble,
}

impl Ground {
    pub(super) fn stops_tanks(self) -> bool {
        !matches!(self, Self::Floor | Self::Rubble)
    }

    pub(super) fn stops_shells(self) -> bool {
        matches!(self, Self::Steel | Self::Brick | Self::CrackedBrick)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Arena {
    pub(super) rows: [[Ground; COLUMNS]; ROWS],
    pub(super) starts: [Tile; CORNERS],
    pub(super) gates: [Tile; GATES],
}

impl Arena {
    pub(super) fn parse(text: &str) -> Result<Self, MapError> {
        let map = Grid::parse(text, |symbol| Some((symbol, ground_of(symbol)?)))?;
        let last_row = Tile { x: 0, y: map.height - 1 };
        map.check_size(COLUMNS, ROWS)?;
        let marked = |mark: char, wanted: usize| {
            let found: Vec<_> =
                map.iter().filter(|(_, cell)| cell.0 == mark).map(|(tile, _)| tile).collect();
            if found.len() == wanted {
                return Ok(found);
            }
            let fault = format!("the map needs {wanted} of {mark:?} and has {}", found.len());
            Err(map.error(found.get(wanted).copied().unwrap_or(last_row), fault))
        };
        let mut arena = Self {
            rows: [[Ground::Floor; COLUMNS]; ROWS],
            starts: Default::default(),
            gates: Default::default(),
        };
        arena.gates.copy_from_slice(&marked('E', GATES)?);
        for (start, mark) in arena.starts.iter_mut().zip('1'..) {
            *start = marked(mark, 1)?[0];
        }
        for (tile, (_, ground)) in map.iter() {
            arena.set(tile, ground);
        }
        let paths = arena.paths_to(arena.starts[0]);
        match arena.starts.iter().chain(&arena.gates).find(|&&tile| paths.steps(tile).is_none()) {
            Some(&tile) => {
                Err(map.error(tile, format!("column {} is walled off from start 1", tile.x + 1)))
            }
            None => Ok(arena),
        }
    }

    /// All round the arena is steel.
    pub(super) fn ground(&self, tile: Tile) -> Ground {
        let cell = self.rows.get(tile.y as usize).and_then(|row| row.get(tile.x as usize));
        cell.copied().unwrap_or(Ground::Steel)
    }

    pub(super) fn set(&mut self, tile: Tile, ground: Ground) {
        self.rows[tile.y as usize][tile.x as usize] = ground;
    }

    /// Row by row.
    pub(super) fn tiles(self) -> impl Iterator<Item = (Tile, Ground)> {
        (0..)
            .zip(self.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, ground)| (Tile { x, y }, ground)))
    }

    pub(super) fn stops_tank(&self, hull: Rect) -> bool {
        hull.tiles(TILE).any(|tile| self.ground(tile).stops_tanks())
    }

    #[inline(always)]
    pub(super) fn wall_in_the_way(&self, shell: Rect, step: Point) -> Option<Tile> {
        shell.swept(step).tiles(TILE).find(|&tile| {
            self.ground(tile).stops_shells()
                && shell.crosses(step, Rect::square(tile.centre(TILE), TILE))
        })
    }

    /// A shell hits the tile. Answers whether that brought a wall down.
    pub(super) fn strike(&mut self, tile: Tile) -> bool {
        let left = match self.ground(tile) {
            Ground::Brick => Ground::CrackedBrick,
            Ground::CrackedBrick => Ground::Rubble,
            _ => return false,
        };
        self.set(tile, left);
        left == Ground::Rubble
    }

    pub(super) fn paths_to(&self, goal: Tile) -> Grid<Option<u16>> {
        Grid::from_rows(&self.rows).distances([goal], |_, ground| !ground.stops_tanks())
    }
}

fn ground_of(symbol: char) -> Option<Ground> {
    match symbol {
        '.' | 'E' | '1'..='4' => Some(Ground::Floor),
        '#' => Some(Ground::Steel),
        'B' => Some(Ground::Brick),
        '~' => Some(Ground::Water),
        _ => None,
    }
}
