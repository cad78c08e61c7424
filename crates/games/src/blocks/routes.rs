//! The fewest moves that take a piece from where it is to each place where it can lock.

use super::board::Board;
use super::movegen::Placement;
use super::piece::Piece;
use super::rotation::{Rotation, Spin, Spins, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Left,
    Right,
    Turn(Turn),
    ToFloor,
    OneRow,
    HardDrop,
}

/// How a piece can be steered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    pub(super) rotation: Rotation,
    pub(super) spins: Spins,
    /// The whole rows that gravity takes after each move.
    pub(super) rows_per_move: i8,
    /// Whether it may stop in mid-air. Few placements need that, and it multiplies the search.
    pub(super) stops_midway: bool,
}

/// Each move with the piece as it should stand before it, the last move first.
pub(super) type Route = Vec<(Piece, Move)>;

/// A move and the visit that it is made from.
type Arrival = Option<(usize, Move)>;

/// A breadth-first search over the game's own moves.
pub(super) struct Routes {
    visits: Vec<(Piece, Arrival)>,
    /// Each with the piece before its hard drop.
    landings: Vec<(Placement, Piece, Arrival)>,
}

impl Routes {
    /// `start` has the spin that the piece would score where it stands.
    pub(super) fn search(board: &Board, start: Placement, steering: Steering) -> Self {
        Self::search_for(None, board, start, steering)
    }

    /// It ends as soon as it has a route to `goal`, so others may be missing then.
    pub(super) fn search_for(
        goal: Option<Placement>,
        board: &Board,
        start: Placement,
        steering: Steering,
    ) -> Self {
        let mut routes = Self { visits: Vec::with_capacity(128), landings: Vec::with_capacity(64) };
        let (mut visited, mut arrived) = (PieceSet::EMPTY, [PieceSet::EMPTY; 3]);
        let mut landed = [PieceSet::EMPTY; 3];
        let goal = goal.map(|it| Placement { piece: it.piece.with_first_facing(), ..it });
        // Says whether that lands on the goal.
        let mut arrive = |routes: &mut Self, at: Placement, arrival: Arrival| {
            if !arrived[at.spin as usize].insert(at.piece) {
                return false;
            }
            if visited.insert(at.piece) {
                routes.visits.push((at.piece, arrival));
            }
            let Placement { piece, spin } = at.fallen(board, i8::MAX);
            let placement = Placement { piece: piece.with_first_facing(), spin };
            if landed[spin as usize].insert(placement.piece) {
                routes.landings.push((placement, at.piece, arrival));
            }
            Some(placement) == goal
        };
        let (mut is_found, mut next) = (arrive(&mut routes, start, None), 0);
        while !is_found && let Some(&(piece, _)) = routes.visits.get(next) {
            for &step in steering.moves() {
                if let Some(moved) = steering.apply(board, piece, step) {
                    is_found |= arrive(&mut routes, moved, Some((next, step)));
                }
            }
            next += 1;
        }
        routes
    }

    /// Those that take the fewest moves first.
    pub(super) fn placements(&self) -> impl Iterator<Item = Placement> {
        self.landings.iter().map(|landing| landing.0)
    }

    /// To the same cells with the best spin, or the lack of one, that `accepts` takes.
    pub(super) fn to(&self, wish: Piece, accepts: impl Fn(Spin) -> bool) -> Option<Route> {
        let cells = wish.with_first_facing();
        let landings =
            self.landings.iter().filter(|(at, ..)| at.piece == cells && accepts(at.spin));
        let &(_, piece, mut arrival) = landings.max_by_key(|(at, ..)| at.spin)?;
        let mut route = vec![(piece, Move::HardDrop)];
        while let Some((visit, step)) = arrival {
            route.push((self.visits[visit].0, step));
            arrival = self.visits[visit].1;
        }
        Some(route)
    }
}

impl Steering {
    fn moves(self) -> &'static [Move] {
        const MOVES: [Move; 7] = [
            Move::Turn(Turn::Clockwise),
            Move::Turn(Turn::Anticlockwise),
            Move::Turn(Turn::Half),
            Move::Left,
            Move::Right,
            Move::ToFloor,
            Move::OneRow,
        ];
        &MOVES[..MOVES.len() - usize::from(!self.stops_midway)]
    }

    fn apply(self, board: &Board, piece: Piece, step: Move) -> Option<Placement> {
        let shifted = |by| Some((piece.moved(by), Spin::None)).filter(|moved| board.fits(moved.0));
        let (piece, spin) = match step {
            Move::Left => shifted((-1, 0)),
            Move::Right => shifted((1, 0)),
            Move::OneRow => shifted((0, -1)),
            Move::ToFloor | Move::HardDrop => shifted((0, -board.drop_distance(piece).max(1))),
            Move::Turn(turn) => (self.rotation.turn(board, piece, turn))
                .map(|(piece, spin)| (piece, self.spins.judge(board, piece, spin))),
        }?;
        Some(Placement { piece, spin }.fallen(board, self.rows_per_move))
    }
}

impl Placement {
    /// After falling by up to `rows`. Any fall loses the spin.
    pub(super) fn fallen(self, board: &Board, rows: i8) -> Self {
        match if rows == 0 { 0 } else { rows.min(board.drop_distance(self.piece)) } {
            0 => self,
            rows => Self { piece: self.piece.moved((0, -rows)), spin: Spin::None },
        }
    }
}

/// Pieces of one shape: a bit for each row, by facing and column. `x` and `y` can be -1.
#[derive(Clone, Copy)]
struct PieceSet([[u64; 12]; 4]);

impl PieceSet {
    const EMPTY: Self = Self([[0; 12]; 4]);

    /// Whether it is new.
    fn insert(&mut self, piece: Piece) -> bool {
        let rows = &mut self.0[piece.facing as usize][(piece.x + 1) as usize];
        let before = *rows;
        *rows |= 1 << (piece.y + 1);
        *rows != before
    }
}
