//! Presses the keys that put a piece where a bot wants it, under any handling and gravity.

use tandem_core::sim::Input;

use super::Handling;
use super::button;
use super::game::Blocks;
use super::movegen::Placement;
use super::piece::{Piece, Shape};
use super::rotation::{Spin, Turn};
use super::routes::{Move, Route, Routes, Steering};
use super::rules::Mode;

/// The work of placing one piece. It only taps, so no auto-repeat setting matters, and it looks
/// for a new route whenever the piece is not where the last one expects it.
pub(super) struct Hands {
    /// The best first. The first that is still within reach is played.
    wishes: Vec<Placement>,
    route: Route,
}

impl Hands {
    pub(super) fn new(wishes: Vec<Placement>) -> Self {
        Self { wishes, route: Route::new() }
    }

    /// The next move. A soft drop to the floor is one move, however many frames it takes.
    pub(super) fn input(&mut self, game: &Blocks, seat: u8) -> Input {
        let player = game.player(seat);
        let Some(falling) = player.falling else { return Input::NONE };
        let piece = falling.piece;
        if self.route.last().is_none_or(|&(expected, _)| expected != piece) {
            match self.plan(game, seat, Placement { piece, spin: falling.spin }) {
                Some(route) => self.route = route,
                None => return Input::NONE.tap(button::HOLD),
            }
        }
        let is_instant = player.handling.soft_drop == Handling::INSTANT_SOFT_DROP;
        let Some((_, step)) = self.route.pop() else { return Input::NONE };
        let key = match step {
            Move::Left => button::LEFT,
            Move::Right => button::RIGHT,
            Move::Turn(Turn::Clockwise) => button::CLOCKWISE,
            Move::Turn(Turn::Anticlockwise) => button::ANTICLOCKWISE,
            Move::Turn(Turn::Half) => button::HALF_TURN,
            // Tapping is poor finesse, and the drill lets a piece that was soft dropped pass.
            Move::HardDrop if player.hard_drop_guard == 0 && game.rules.mode == Mode::Finesse => {
                return Input::NONE.tap(button::SOFT_DROP).tap(button::HARD_DROP);
            }
            Move::HardDrop if player.hard_drop_guard == 0 => button::HARD_DROP,
            Move::ToFloor if is_instant => button::SOFT_DROP,
            Move::ToFloor => return self.tap_down(piece, player.field.board.drop_distance(piece)),
            Move::OneRow if !is_instant => button::SOFT_DROP,
            // Only time can end the guard, or lower a piece by one row with an instant soft drop.
            Move::HardDrop | Move::OneRow => {
                self.route.push((piece, step));
                return Input::NONE;
            }
        };
        Input::NONE.tap(key)
    }

    /// The board has risen by these rows since the wishes were made.
    pub(super) fn raise(&mut self, rows: i8) {
        self.wishes.iter_mut().for_each(|wish| wish.piece = wish.piece.moved((0, rows)));
        self.route.clear();
    }

    pub(super) fn is_ready_to_lock(&self) -> bool {
        matches!(self.route.last(), Some((_, Move::HardDrop)))
    }

    pub(super) fn is_dropping(&self) -> bool {
        matches!(self.route.last(), Some((_, Move::ToFloor)))
    }

    /// Each tap is a row, which is faster than holding the key.
    fn tap_down(&mut self, piece: Piece, distance: i8) -> Input {
        let (mut input, mut rows) = (Input::NONE, 0);
        while rows < distance && !input.is_full() {
            input = input.tap(button::SOFT_DROP);
            rows += 1;
        }
        if rows < distance {
            self.route.push((piece.moved((0, -rows)), Move::ToFloor));
        }
        input
    }

    /// `None` if the best wish is for the piece that hold would bring. With no wish within reach,
    /// the piece drops where it is.
    fn plan(&self, game: &Blocks, seat: u8, start: Placement) -> Option<Route> {
        let board = &game.player(seat).field.board;
        let search = |goal, stops_midway: bool| {
            // With no gravity and an instant soft drop, nothing lowers a piece by one row.
            let is_instant = game.player(seat).handling.soft_drop == Handling::INSTANT_SOFT_DROP;
            let stops_midway = stops_midway && (game.gravity(seat) > 0 || !is_instant);
            let steering = Steering { stops_midway, ..steering(game, seat) };
            Routes::search_for(Some(goal), board, start, steering)
        };
        // A search that misses its goal is whole, and serves the later wishes too.
        let (mut direct, mut thorough) = (None, None);
        for &wish in &self.wishes {
            if wish.piece.shape == start.piece.shape {
                let mut find = |accepts: &dyn Fn(Spin) -> bool| {
                    let direct = direct.get_or_insert_with(|| search(wish, false));
                    direct.to(wish.piece, accepts).or_else(|| {
                        thorough.get_or_insert_with(|| search(wish, true)).to(wish.piece, accepts)
                    })
                };
                let route = find(&|spin| spin == wish.spin).or_else(|| find(&|_| true));
                if route.is_some() {
                    return route;
                }
            } else if Some(wish.piece.shape) == shape_after_hold(game, seat) {
                return None;
            }
        }
        Some(vec![(start.piece, Move::HardDrop)])
    }
}

/// How the seat's piece can be steered at one move a frame.
pub(super) fn steering(game: &Blocks, seat: u8) -> Steering {
    let (rules, rows_per_move) = (&game.rules, (game.gravity(seat) / game.rules.row()) as i8);
    Steering { rotation: rules.rotation, spins: rules.spins, rows_per_move, stops_midway: false }
}

/// `None` if the seat cannot hold now.
pub(super) fn shape_after_hold(game: &Blocks, seat: u8) -> Option<Shape> {
    let player = game.player(seat);
    (game.rules.has_hold && !player.has_held)
        .then(|| player.hold.unwrap_or(player.dealer.upcoming[0]))
}

impl From<Piece> for Placement {
    fn from(piece: Piece) -> Self {
        Self { piece, spin: Spin::None }
    }
}
