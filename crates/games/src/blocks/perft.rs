//! Counts the ways to place a queue of pieces, which tests the move generator and times it.

use super::board::{Board, WIDTH};
use super::movegen::{PairCounter, Placement, Turns, count_placements, placements};
use super::piece::Shape;
use super::rules::Rules;

/// Each piece multiplies the work by up to 40, so on an open board eight already take minutes.
const MAX_PIECES: usize = 10;

/// What is wrong with a queue or a board. Rows count from 1 at the top.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says it")]
pub enum PerftError {
    #[error("\"{0}\" is not a piece; spell the queue with I, O, T, L, J, S and Z")]
    NotAPiece(String),
    #[error("the queue has {0} pieces; give from 1 to {MAX_PIECES}")]
    QueueLength(usize),
    #[error(
        "row {row} of the board has \"{found}\"; use # for a filled cell and . for an empty one"
    )]
    NotACell { row: usize, found: String },
    #[error("row {row} of the board has {cells} cells; give {WIDTH}, and join rows with /")]
    RowLength { row: usize, cells: usize },
    #[error("row {0} of the board is full, so it would have been cleared; leave it out")]
    FullRow(usize),
    #[error("the board has {0} rows; give at most {rows}", rows = Rules::MODERN.rows)]
    TooHigh(usize),
}

/// The ways to place `queue` in order with quarter turns, on `rows` given from top to bottom.
pub fn perft(queue: &str, rows: &str) -> Result<u64, PerftError> {
    let (queue, board) = (parse_queue(queue)?, parse_board(rows)?);
    let [.., first, second] = *queue else { return Ok(count_placements(&board, queue[0])) };
    let mut pairs = PairCounter::new([first, second], fearless_simd::Level::new());
    Ok(count(&board, &queue, &mut vec![Vec::new(); queue.len()], &mut pairs) + pairs.total())
}

/// Without what it leaves to `pairs`. `lists` has one to reuse for each piece.
fn count(
    board: &Board,
    queue: &[Shape],
    lists: &mut [Vec<Placement>],
    pairs: &mut PairCounter,
) -> u64 {
    let ([shape, later @ ..], [list, later_lists @ ..]) = (queue, lists) else { return 1 };
    match later {
        [] => count_placements(board, *shape),
        [_] if pairs.add(board) => 0,
        _ => {
            placements(board, *shape, Turns::Quarter, list);
            list.iter()
                .map(|first| count(&board.after(first.piece).0, later, later_lists, pairs))
                .sum()
        }
    }
}

fn parse_queue(text: &str) -> Result<Vec<Shape>, PerftError> {
    let queue: Vec<_> = text
        .chars()
        .filter(|&letter| !is_blank(letter) && letter != ',')
        .map(|letter| {
            let is_named = |shape: &Shape| shape.letter() == letter.to_ascii_uppercase();
            Shape::ALL
                .into_iter()
                .find(is_named)
                .ok_or_else(|| PerftError::NotAPiece(shown(letter)))
        })
        .collect::<Result<_, _>>()?;
    match queue.len() {
        1..=MAX_PIECES => Ok(queue),
        pieces => Err(PerftError::QueueLength(pieces)),
    }
}

/// Line ends part rows as `/` does, so that a board can come from a file.
pub(super) fn parse_board(text: &str) -> Result<Board, PerftError> {
    let rows = text.split(['/', '\n']).map(|row| row.trim_matches(is_blank));
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    if rows.len() > Rules::MODERN.rows.into() {
        return Err(PerftError::TooHigh(rows.len()));
    }
    let mut board = Board::default();
    for (row, cells) in (1..).zip(rows) {
        if let Some(found) = cells.chars().find(|cell| !"#.".contains(*cell)) {
            return Err(PerftError::NotACell { row, found: shown(found) });
        } else if cells.len() != WIDTH {
            return Err(PerftError::RowLength { row, cells: cells.len() });
        } else if !cells.contains('.') {
            return Err(PerftError::FullRow(row));
        }
        for (column, cell) in board.columns.iter_mut().zip(cells.chars()) {
            *column = *column << 1 | u64::from(cell == '#');
        }
    }
    Ok(board)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

fn shown(character: char) -> String {
    character.escape_debug().to_string()
}
