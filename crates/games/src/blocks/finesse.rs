//! Finesse: the presses that a piece took, against the fewest that would have done on an empty board.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::board::{Board, WIDTH};
use super::piece::{Piece, Shape};
use super::rotation::{Rotation, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Tap(i8),
    /// Held until the piece meets the wall.
    ToWall(i8),
    Turn(Turn),
}

/// A half turn costs as much as two quarters, so it is never needed.
const KEYS: [Key; 6] = [
    Key::Tap(-1),
    Key::Tap(1),
    Key::ToWall(-1),
    Key::ToWall(1),
    Key::Turn(Turn::Anticlockwise),
    Key::Turn(Turn::Clockwise),
];
const MOST_KEYS: usize = 6;
/// A piece's `x` may be just outside the field.
const COLUMNS: usize = WIDTH + 2;
const ROTATIONS: [Rotation; 3] = [Rotation::Kicking, Rotation::Pivoting, Rotation::Even];

type Keys = [Option<Key>; MOST_KEYS];
/// By facing and column.
type Table = [[Option<Keys>; COLUMNS]; 4];

static SHORTEST: LazyLock<[[Table; 7]; 3]> =
    LazyLock::new(|| ROTATIONS.map(|rotation| Shape::ALL.map(|shape| search(rotation, shape))));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Finesse {
    /// For the piece in play.
    presses: u8,
    /// The piece in play may be on its way under the stack, where the table says nothing.
    pub(super) has_soft_dropped: bool,
    /// Presses too many.
    pub(super) faults: u32,
    pub(super) judged_pieces: u32,
    pub(super) faulty_pieces: u32,
    /// Where the last piece landed, if that was with a fault.
    pub(super) missed: Option<Piece>,
}

impl Finesse {
    pub(super) fn count(&mut self, presses: u8) {
        self.presses = self.presses.saturating_add(presses);
    }

    pub(super) fn start_piece(&mut self) {
        (self.presses, self.has_soft_dropped) = (0, false);
    }

    pub(super) fn judge(&mut self, rotation: Rotation, piece: Piece) {
        let least = shortest(rotation, piece).count() as u8;
        let faults = if self.has_soft_dropped { 0 } else { self.presses.saturating_sub(least) };
        self.faults += u32::from(faults);
        self.judged_pieces += 1;
        self.faulty_pieces += u32::from(faults > 0);
        self.missed = (faults > 0).then_some(piece);
    }
}

/// The keys that bring a new piece over these cells.
pub(super) fn shortest(rotation: Rotation, piece: Piece) -> impl Iterator<Item = Key> {
    let (piece, tables) = (piece.with_first_facing(), &SHORTEST[rotation as usize]);
    let keys = tables[piece.shape as usize][piece.facing as usize][(piece.x + 1) as usize];
    keys.into_iter().flatten().flatten()
}

/// Breadth first, over the game's own moves. It may run within a step, so it allocates nothing.
fn search(rotation: Rotation, shape: Shape) -> Table {
    let (start, mut table) = (Piece::entering(shape), Table::default());
    let (mut visits, mut count) = ([(start, Keys::default()); 4 * COLUMNS], 1);
    for next in 0..visits.len() {
        let (piece, keys) = visits[next];
        let first = piece.with_first_facing();
        table[first.facing as usize][(first.x + 1) as usize].get_or_insert(keys);
        for key in KEYS {
            let moved = Piece { y: start.y, ..after(rotation, piece, key) };
            if visits[..count].iter().all(|visit| visit.0 != moved) {
                visits[count] = (moved, keys);
                visits[count].1[keys.iter().flatten().count()] = Some(key);
                count += 1;
            }
        }
    }
    table
}

fn after(rotation: Rotation, piece: Piece, key: Key) -> Piece {
    let board = Board::default();
    let shifted = |piece: &Piece, by| Some(piece.moved((by, 0))).filter(|&it| board.fits(it));
    let moved = match key {
        Key::Tap(by) => shifted(&piece, by),
        Key::ToWall(by) => std::iter::successors(Some(piece), |it| shifted(it, by)).last(),
        Key::Turn(turn) => rotation.turn(&board, piece, turn).map(|turned| turned.0),
    };
    moved.unwrap_or(piece)
}
