//! Tile maps, read from text, and paths across them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Direction, Point};
use crate::catalogue::MapError;

/// A column and a row, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// The tile that a point lies in.
    #[inline]
    pub fn at(point: Point, tile_size: i32) -> Self {
        Self { x: point.x.div_euclid(tile_size), y: point.y.div_euclid(tile_size) }
    }

    /// Its middle.
    #[inline]
    pub fn centre(self, tile_size: i32) -> Point {
        Point::new(self.x * tile_size + tile_size / 2, self.y * tile_size + tile_size / 2)
    }

    /// Its neighbour that way.
    #[inline]
    pub fn next(self, direction: Direction) -> Self {
        let (x, y) = direction.signs();
        Self { x: self.x + x, y: self.y + y }
    }
}

/// Parsed once and kept outside the state; reading it allocates nothing.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// In tiles.
    pub width: i32,
    /// In tiles.
    pub height: i32,
    cells: Vec<T>,
    first_row: usize,
}

impl<T: Copy> Grid<T> {
    /// One character a tile and one line a row, after any heading of `;` comments.
    /// `legend` is asked in capitals.
    pub fn parse(text: &str, legend: impl Fn(char) -> Option<T>) -> Result<Self, MapError> {
        let heading = text.lines().take_while(|line| line.starts_with(';')).count();
        let mut grid = Self { width: 0, height: 0, cells: Vec::new(), first_row: heading };
        for row in text.lines().skip(heading) {
            let (here, width) = (Tile { x: 0, y: grid.height }, row.chars().count() as i32);
            if grid.height > 0 && width != grid.width {
                let fault = format!("{width} tiles, but the first row has {}", grid.width);
                return Err(grid.error(here, fault));
            }
            for (column, symbol) in (1..).zip(row.chars()) {
                let unknown =
                    || grid.error(here, format!("{symbol:?} in column {column} is no tile"));
                let cell = legend(symbol.to_ascii_uppercase()).ok_or_else(unknown)?;
                grid.cells.push(cell);
            }
            (grid.width, grid.height) = (width, grid.height + 1);
        }
        if grid.cells.is_empty() {
            return Err(grid.error(Tile::default(), "the map has no rows"));
        }
        Ok(grid)
    }

    /// For a map that a game makes itself.
    pub fn from_rows<const WIDTH: usize>(rows: &[[T; WIDTH]]) -> Self {
        Self { width: WIDTH as i32, height: rows.len() as i32, cells: rows.concat(), first_row: 0 }
    }

    /// Refuses a map of any other size, in words for its author.
    pub fn check_size(&self, width: usize, height: usize) -> Result<(), MapError> {
        if (self.width, self.height) == (width as i32, height as i32) {
            return Ok(());
        }
        let y = if self.width == width as i32 { (self.height - 1).min(height as i32) } else { 0 };
        let fault =
            format!("the map is {} by {}, not {width} by {height}", self.width, self.height);
        Err(self.error(Tile { x: 0, y }, fault))
    }

    /// A fault that a game finds at a tile, with the line of the file that holds it.
    pub fn error(&self, tile: Tile, fault: impl Into<String>) -> MapError {
        MapError::new(self.first_row + tile.y as usize, fault)
    }

    /// `None` off the map.
    pub fn get(&self, tile: Tile) -> Option<T> {
        self.index(tile).map(|index| self.cells[index])
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, T)> {
        let tile = |index| Tile { x: index % self.width, y: index / self.width };
        (0..).zip(&self.cells).map(move |(index, &cell)| (tile(index), cell))
    }

    /// Breadth first: how many straight steps each tile is from the nearest goal, if any.
    /// This allocates, so it is for bots and map checks, not for `step`.
    pub fn distances(
        &self,
        goals: impl IntoIterator<Item = Tile>,
        is_open: impl Fn(Tile, T) -> bool,
    ) -> Grid<Option<u16>> {
        let Self { width, height, first_row, .. } = *self;
        let mut cells = vec![None; self.cells.len()];
        let mut queue: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        while let Some((tile, steps)) = queue.pop_front() {
            let Some(index) = self.index(tile).filter(|&index| cells[index].is_none()) else {
                continue;
            };
            if steps == 0 || is_open(tile, self.cells[index]) {
                cells[index] = Some(steps);
                let straight = Direction::ALL.into_iter().step_by(2);
                queue.extend(straight.map(|direction| (tile.next(direction), steps + 1)));
            }
        }
        Grid { width, height, cells, first_row }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let is_inside = (0..self.width).contains(&tile.x) && (0..self.height).contains(&tile.y);
        is_inside.then(|| (tile.y * self.width + tile.x) as usize)
    }
}

impl Grid<Option<u16>> {
    /// How far the nearest goal is. `None` off the map or with no path.
    #[inline]
    pub fn steps(&self, tile: Tile) -> Option<u16> {
        self.get(tile).flatten()
    }

    /// The way to the neighbour nearest a goal, cutting no corner. `None` at a goal or with no path.
    pub fn downhill(&self, from: Tile) -> Option<Direction> {
        self.downhill_by(from, Direction::ALL)
    }

    /// Of equal ways, the first in `ways`.
    pub fn downhill_by(&self, from: Tile, ways: [Direction; 8]) -> Option<Direction> {
        let here = self.steps(from)?;
        let is_open = |direction| self.steps(from.next(direction)).is_some();
        ways.into_iter()
            .filter(|&way| {
                (way as u8).is_multiple_of(2) || is_open(way.turned(-1)) && is_open(way.turned(1))
            })
            .filter_map(|way| Some((self.steps(from.next(way))?, way)))
            .filter(|&(steps, _)| steps < here)
            .min_by_key(|&(steps, _)| steps)
            .map(|(_, way)| way)
    }
}
