//! A map, and what has been dug out of it.

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;
use tandem_core::motion::{Grid, PIXEL, Point, Rect, Tile};

use super::beetle::Team;

pub(super) const TILE: i32 = 40 * PIXEL;
pub(super) const COLUMNS: usize = 49;
pub(super) const ROWS: usize = 31;
pub(super) const MAX_EARTH: usize = 224;

/// Which look it has. A player's own map has the garden's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum MapId {
    Garden,
    Burrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Ground,
    Base(Team),
    /// Stops beetles but not shots.
    Water,
    Stone,
    /// Can be shot down. Walls of earth are numbered row by row.
    Earth(u8),
}

/// The cells that are not earth. A map stores these after the numbers of the walls.
const PLAIN: [Cell; 5] = [
    Cell::Ground,
    Cell::Base(Team::Ladybirds),
    Cell::Base(Team::StinkBeetles),
    Cell::Water,
    Cell::Stone,
];

/// Every snapshot copies it, so a cell takes one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Map {
    rows: [[u8; COLUMNS]; ROWS],
    pub(super) walls: usize,
    /// The centre of the ladybirds' base.
    first_base: Point,
}

impl Default for Map {
    fn default() -> Self {
        Self { rows: [[u8::MAX; COLUMNS]; ROWS], walls: 0, first_base: Point::ZERO }
    }
}

impl Map {
    /// `cells` has the right size, and at most `MAX_EARTH` walls.
    pub(super) fn new(cells: &Grid<Cell>, first_base: Point) -> Self {
        let mut map = Self { first_base, ..Self::default() };
        for (tile, cell) in cells.iter() {
            map.walls += usize::from(matches!(cell, Cell::Earth(_)));
            map.rows[tile.y as usize][tile.x as usize] = match cell {
                Cell::Earth(wall) => wall,
                _ => (MAX_EARTH + PLAIN.iter().take_while(|&&plain| plain != cell).count()) as u8,
            };
        }
        map
    }

    /// `None` off the map.
    pub(super) fn cell(&self, tile: Tile) -> Option<Cell> {
        let byte = *self.rows.get(tile.y as usize)?.get(tile.x as usize)?;
        match usize::from(byte).checked_sub(MAX_EARTH) {
            Some(plain) => PLAIN.get(plain).copied(),
            None => Some(Cell::Earth(byte)),
        }
    }

    /// Row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Tile, Cell)> {
        let tiles = (0..ROWS as i32).flat_map(|y| (0..COLUMNS as i32).map(move |x| Tile { x, y }));
        tiles.filter_map(|tile| Some((tile, self.cell(tile)?)))
    }

    /// How many steps over open tiles each one is from `goal`.
    pub(super) fn distances(
        &self,
        goal: Tile,
        is_open: impl Fn(Tile) -> bool,
    ) -> Grid<Option<u16>> {
        Grid::from_rows(&self.rows).distances([goal], |tile, _| is_open(tile))
    }

    pub(super) fn size(&self) -> Point {
        Point::new(COLUMNS as i32 * TILE, ROWS as i32 * TILE)
    }

    /// A place in the ladybirds' half, or its twin in the other team's.
    pub(super) fn for_team(&self, team: Team, at: Point) -> Point {
        if team == Team::Ladybirds { at } else { self.size() - at }
    }

    pub(super) fn base(&self, team: Team) -> Point {
        self.for_team(team, self.first_base)
    }
}

/// A map as it stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Terrain {
    pub(super) id: MapId,
    #[serde(skip)]
    pub(super) map: Map,
    /// How many more shots each wall of earth can take.
    #[serde(with = "BigArray")]
    pub(super) earth: [u8; MAX_EARTH],
}

impl Terrain {
    pub(super) fn new(id: MapId, map: Map, earth_hits: u8) -> Self {
        let mut earth = [0; MAX_EARTH];
        earth[..map.walls].fill(earth_hits);
        Self { id, map, earth }
    }

    /// Fallen earth is ground, and all beyond the map is stone.
    pub(super) fn cell(&self, tile: Tile) -> Cell {
        match self.map.cell(tile) {
            Some(Cell::Earth(wall)) if self.earth[usize::from(wall)] == 0 => Cell::Ground,
            cell => cell.unwrap_or(Cell::Stone),
        }
    }

    pub(super) fn is_open(&self, tile: Tile) -> bool {
        matches!(self.cell(tile), Cell::Ground | Cell::Base(_))
    }

    pub(super) fn stops_shots(&self, tile: Tile) -> bool {
        matches!(self.cell(tile), Cell::Stone | Cell::Earth(_))
    }

    pub(super) fn blocks(&self, body: Rect) -> bool {
        body.tiles(TILE).any(|tile| !self.is_open(tile))
    }

    /// Whether any of the body is in the team's base.
    pub(super) fn is_home(&self, team: Team, body: Rect) -> bool {
        body.tiles(TILE).any(|tile| self.cell(tile) == Cell::Base(team))
    }
}
