//! Positions and moves, in the game's terms and in the protocol's.

use tbp::data::{self, Move, Orientation};
use tbp::frontend_msg::Start;
use tbp::randomizer::SevenBag;

use crate::games::blocks::board::WIDTH;
use crate::games::blocks::field::{Cell, Field};
use crate::games::blocks::game::Blocks;
use crate::games::blocks::movegen::{Placement, Turns, placements};
use crate::games::blocks::piece::{Facing, Piece, Shape};
use crate::games::blocks::rotation::Spin;
use crate::games::blocks::rules::Rules;
use crate::games::blocks::scoring::Streak;

/// The protocol's board has this many.
const ROWS: i8 = 40;

/// All that a bot is told about its seat.
pub(super) struct Position {
    rules: Rules,
    field: Field,
    hold: Option<Shape>,
    /// The piece in play, then the previews.
    queue: Vec<Shape>,
    streak: Streak,
    /// The shapes that can come after the queue.
    bag: Vec<Shape>,
}

impl Position {
    pub(super) fn of(game: &Blocks, seat: u8) -> Option<Self> {
        let player = game.player(seat);
        let queue = [&[player.falling?.piece.shape], game.previews(seat)].concat();
        let bag = player.dealer.next_draws().collect();
        Some(Self {
            rules: game.rules,
            field: player.field,
            hold: player.hold,
            queue,
            streak: player.streak,
            bag,
        })
    }

    pub(super) fn start(&self) -> Start {
        let letter = |cell| if let Cell::Piece(shape) = cell { shape.letter() } else { 'G' };
        let row = |y| (0..WIDTH as i8).map(|x| self.field.cell((x, y)).map(letter)).collect();
        let mut start = Start::new(
            self.hold.map(|shape| data::Piece::from(shape).into()),
            self.queue.iter().map(|&shape| data::Piece::from(shape).into()).collect(),
            self.streak.clears.into(),
            self.streak.back_to_back,
            (0..ROWS).map(row).collect(),
        );
        start.randomizer =
            SevenBag::new(self.bag.iter().map(|&shape| shape.into()).collect()).into();
        start
    }

    /// The move in the game's terms, if a piece at hand can get there.
    pub(super) fn allows(&self, suggested: &Move) -> Option<Placement> {
        let wish = placement(suggested)?;
        let (shape, cells) = (wish.piece.shape, wish.piece.with_first_facing());
        let mut reachable = Vec::new();
        if [self.queue[0], self.hold.unwrap_or(self.queue[1])].contains(&shape) {
            placements(&self.field.board, shape, Turns::QuarterAndHalf, &mut reachable);
        }
        reachable.iter().any(|at| at.piece == cells).then_some(wish)
    }

    /// If `played` alone led from here to `next`, the pieces that have come into view.
    pub(super) fn revealed<'a>(&self, played: Placement, next: &'a Self) -> Option<&'a [Shape]> {
        let (hold, used) = match self.queue[0] {
            in_play if in_play == played.piece.shape => (self.hold, 1),
            in_play => (Some(in_play), if self.hold.is_some() { 1 } else { 2 }),
        };
        let (board, lines) = self.field.board.after(played.piece);
        let mut streak = self.streak;
        streak.lock(lines, played.spin, false, &self.rules);
        let follows = (board, hold, streak) == (next.field.board, next.hold, next.streak);
        next.queue.strip_prefix(&self.queue[used..]).filter(|_| follows)
    }
}

fn placement(suggested: &Move) -> Option<Placement> {
    let location = suggested.location.clone();
    let kind = std::mem::discriminant(&location.kind.known()?);
    let shape =
        Shape::ALL.into_iter().find(|&shape| std::mem::discriminant(&shape.into()) == kind)?;
    let facing = match location.orientation.known()? {
        Orientation::North => Facing::North,
        Orientation::East => Facing::East,
        Orientation::South => Facing::South,
        Orientation::West => Facing::West,
        _ => return None,
    };
    // The protocol locates a piece by one of its cells, which turns with it.
    let centre = match shape {
        Shape::O => [(0, 0), (0, 1), (1, 1), (1, 0)][facing as usize],
        _ => shape.cells(facing)[0],
    };
    let on_board = |number: i32| i8::try_from(number).ok().filter(|n| (0..ROWS).contains(n));
    let (x, y) = (on_board(location.x)? - centre.0, on_board(location.y)? - centre.1);
    let spin = match suggested.spin.clone().known() {
        Some(data::Spin::Full) if shape == Shape::T => Spin::Full,
        Some(data::Spin::Mini) if shape == Shape::T => Spin::Mini,
        _ => Spin::None,
    };
    Some(Placement { piece: Piece { shape, facing, x, y }, spin })
}

impl From<Shape> for data::Piece {
    fn from(shape: Shape) -> Self {
        [Self::I, Self::O, Self::T, Self::L, Self::J, Self::S, Self::Z][shape as usize].clone()
    }
}
