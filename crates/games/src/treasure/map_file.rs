//! Reads a map from text, and refuses one that could not be played.

use tandem_core::catalogue::MapError;
use tandem_core::motion::{Grid, Point, Rect, Tile};
use tandem_core::sim::Options;

use super::BURROW;
use super::beetle::{STARTS, Team};
use super::map::{COLUMNS, Cell, MAX_EARTH, Map, MapId, ROWS, TILE, Terrain};
use super::rules::Rules;

/// The rest of the pool of items is for shells.
const MAX_SPOTS: usize = 120;

/// A place where treasure starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Food,
    Common,
    Rich,
    Buried,
}

pub(super) struct MapFile {
    pub(super) map: Map,
    /// Row by row.
    pub(super) spots: Vec<(Tile, Spot)>,
    symbols: Grid<char>,
}

impl MapFile {
    pub(super) fn of(options: &Options) -> (MapId, Self) {
        let (id, text) = match options.own_map() {
            None if options.map == BURROW => (MapId::Burrow, include_str!("assets/burrow.txt")),
            own => (MapId::Garden, own.unwrap_or(include_str!("assets/garden.txt"))),
        };
        (id, Self::parse(text).expect("maps are checked"))
    }

    fn parse(text: &str) -> Result<Self, MapError> {
        let walls = std::cell::Cell::new(0_u8);
        let cells = Grid::parse(text, |symbol| match symbol {
            '.' | 'E' | '*' | '$' => Some(Cell::Ground),
            'A' => Some(Cell::Base(Team::Ladybirds)),
            'B' => Some(Cell::Base(Team::StinkBeetles)),
            '~' => Some(Cell::Water),
            '#' => Some(Cell::Stone),
            '%' | '&' => Some(Cell::Earth(walls.replace(walls.get().saturating_add(1)))),
            _ => None,
        })?;
        cells.check_size(COLUMNS, ROWS)?;
        let (symbols, last_row) = (Grid::parse(text, Some)?, Tile { x: 0, y: cells.height - 1 });
        let tiles_of = |wanted| cells.iter().filter(move |it| it.1 == wanted).map(|it| it.0);
        if let Some(tile) = tiles_of(Cell::Earth(MAX_EARTH as u8)).next() {
            return Err(cells.error(tile, format!("the map has over {MAX_EARTH} walls of earth")));
        }
        let spots: Vec<_> =
            symbols.iter().filter_map(|(tile, it)| Some((tile, spot_of(it)?))).collect();
        if !(1..=MAX_SPOTS).contains(&spots.len()) {
            let fault = format!("the map needs 1 to {MAX_SPOTS} treasures and has {}", spots.len());
            return Err(cells.error(spots.get(MAX_SPOTS).map_or(last_row, |spot| spot.0), fault));
        }
        let base: Vec<_> = tiles_of(Cell::Base(Team::Ladybirds)).collect();
        let (Some(first), Some(last)) = (base.first(), base.last()) else {
            return Err(cells.error(last_row, "the map has no base A"));
        };
        let map = Map::new(&cells, (first.centre(TILE) + last.centre(TILE)).scaled(1, 2));
        Ok(Self { map, spots, symbols })
    }
}

fn spot_of(symbol: char) -> Option<Spot> {
    match symbol {
        'E' => Some(Spot::Food),
        '*' => Some(Spot::Common),
        '$' => Some(Spot::Rich),
        '&' => Some(Spot::Buried),
        _ => None,
    }
}

pub(super) fn check(text: &str) -> Result<(), MapError> {
    let MapFile { map, spots, symbols } = MapFile::parse(text)?;
    let fault = |tile: Tile, what: &str| {
        let tile = Tile { x: tile.x, y: tile.y.clamp(0, ROWS as i32 - 1) };
        Err(symbols
            .error(tile, format!("column {} {what}", tile.x.clamp(0, COLUMNS as i32 - 1) + 1)))
    };
    let twin = |tile: Tile| Tile::at(map.for_team(Team::StinkBeetles, tile.centre(TILE)), TILE);
    for (tile, cell) in map.cells() {
        if let Cell::Base(team) = cell
            && map.cell(twin(tile)) != Some(Cell::Base(team.other()))
        {
            return fault(
                tile,
                "is a base, so with the map turned half round it must be the other base",
            );
        }
    }
    let [whole, dug_out] = [1, 0].map(|hits| Terrain::new(MapId::Garden, map, hits));
    let home = Tile::at(map.base(Team::Ladybirds), TILE);
    if map.cell(home) != Some(Cell::Base(Team::Ladybirds)) {
        return fault(home, "is the middle of base A, so it must be part of it");
    }
    for (team, (x, y)) in Team::BOTH.into_iter().flat_map(|team| STARTS.map(|start| (team, start)))
    {
        let start = map.for_team(team, map.base(Team::Ladybirds) + Point::pixels(x, y));
        let mut under = Rect::square(start, Rules::at(1).beetle_size).tiles(TILE);
        if let Some(tile) = under.find(|&tile| !whole.is_open(tile)) {
            return fault(
                tile,
                "is in the way of a start; keep 3 by 5 tiles open round a base's middle",
            );
        }
    }
    let paths = map.distances(home, |tile| dug_out.is_open(tile));
    let mut goals = spots.iter().map(|spot| spot.0).chain([twin(home)]);
    goals
        .find(|&tile| paths.steps(tile).is_none())
        .map_or(Ok(()), |tile| fault(tile, "is walled off from base A"))
}
