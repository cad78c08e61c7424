//! A board and a queue that somebody has made, to and from the game's own terms.

use tandem_core::catalogue::MapError;
use tandem_core::diagram::{Diagram, MAX_QUEUE, Mino, Placed, Supply};
use tandem_core::sim::Options;

use super::field::{Cell, Field};
use super::game::Blocks;
use super::piece::{Piece, Shape};

/// The pieces that come before the generator's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Script(pub(super) [Option<Shape>; MAX_QUEUE]);

impl Script {
    pub(super) const EMPTY: Self = Self([None; MAX_QUEUE]);

    pub(super) fn of(position: &Diagram) -> Self {
        Self(std::array::from_fn(|place| shape(*position.supply.queue.get(place)?)))
    }
}

impl Default for Script {
    fn default() -> Self {
        Self::EMPTY
    }
}

pub(super) fn check(rows: &str) -> Result<(), MapError> {
    Diagram::parse(rows).map(drop).map_err(|(row, fault)| MapError::new(row, fault))
}

/// What a match starts from.
pub(super) fn of(options: &Options) -> Diagram {
    options.own_map().and_then(|rows| Diagram::parse(rows).ok()).unwrap_or_default()
}

pub(super) fn mino(shape: Shape) -> Mino {
    [Mino::I, Mino::O, Mino::T, Mino::L, Mino::J, Mino::S, Mino::Z][shape as usize]
}

pub(super) fn shape(of: Mino) -> Option<Shape> {
    Shape::ALL.into_iter().find(|&shape| mino(shape) == of)
}

pub(super) fn placed(piece: Piece) -> Placed {
    Placed { mino: mino(piece.shape), cells: piece.cells() }
}

/// Rows that are full already are left out, so that no piece clears more than four.
pub(super) fn field(position: &Diagram) -> Field {
    let mut field = Field::default();
    for (y, row) in (0..).zip(position.cells.iter().filter(|row| row.contains(&None))) {
        for (x, mino) in (0..).zip(row).filter_map(|(x, cell)| Some((x, (*cell)?))) {
            field.fill((x, y), shape(mino).map_or(Cell::Garbage, Cell::Piece));
        }
    }
    field
}

/// With the pieces that the player can see, and then those of the script that are still to come.
pub(super) fn diagram(game: &Blocks, seat: u8) -> Diagram {
    let player = game.player(seat);
    let cell = |x, y| match player.field.cell((x as i8, y as i8))? {
        Cell::Piece(shape) => Some(mino(shape)),
        Cell::Garbage => Some(Mino::Grey),
    };
    let scripted = Vec::from_iter(player.dealer.script_to_come(&game.rules));
    let upcoming = if scripted.is_empty() { game.previews(seat) } else { &player.dealer.upcoming };
    let in_play = player.falling.map(|falling| falling.piece.shape);
    let queue = in_play.iter().chain(upcoming).chain(&scripted).map(|&it| mino(it)).take(MAX_QUEUE);
    Diagram {
        cells: std::array::from_fn(|y| std::array::from_fn(|x| cell(x, y))),
        supply: Supply { hold: player.hold.map(mino), queue: queue.collect() },
    }
}
