//! A position of falling blocks as plain data, for editing and sharing. x runs right and y up.

use std::fmt;

pub const WIDTH: usize = 10;
/// As many as a fumen has.
pub const ROWS: usize = 23;
pub const MAX_QUEUE: usize = 256;

/// What fills a cell. Its number is its place in a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mino {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
    Grey,
}

/// By row from the bottom, then by column.
pub type Cells = [[Option<Mino>; WIDTH]; ROWS];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    pub cells: Cells,
    pub supply: Supply,
}

/// The pieces that a player has. None is grey.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Supply {
    pub hold: Option<Mino>,
    /// The piece in play first.
    pub queue: Vec<Mino>,
}

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub mino: Mino,
    pub cells: [(i8, i8); 4],
}

impl Mino {
    pub const ALL: [Self; 8] =
        [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L, Self::Grey];

    pub fn letter(self) -> char {
        b"IOTSZJL#"[self as usize].into()
    }

    /// In either case.
    pub fn piece(letter: char) -> Option<Self> {
        Self::ALL[..7].iter().copied().find(|it| it.letter().eq_ignore_ascii_case(&letter))
    }
}

impl Supply {
    /// Letters, with any spaces and commas between them. The error is the first that is no piece.
    pub fn read_queue(text: &str) -> Result<Vec<Mino>, char> {
        let letters = text.chars().filter(|&it| !it.is_whitespace() && it != ',');
        letters.map(|letter| Mino::piece(letter).ok_or(letter)).collect()
    }

    pub fn letters(pieces: &[Mino]) -> String {
        pieces.iter().map(|it| it.letter()).collect()
    }
}

impl Diagram {
    /// The lines of a map file. An error gives its line, from 0, and the fault.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let (mut diagram, mut height) = (Self::default(), 0);
        for (number, line) in text.lines().map(str::to_ascii_uppercase).enumerate() {
            let fault = |fault: String| (number, fault);
            let pieces = |letters: &str, most: usize| match Supply::read_queue(letters) {
                Ok(pieces) if pieces.len() <= most => Ok(pieces),
                Ok(_) => Err(fault(format!("it has too many pieces; the limit is {most}"))),
                Err(letter) => Err(fault(format!("{letter} is no piece; use IOTSZJL"))),
            };
            if let Some(letters) = line.strip_prefix("QUEUE") {
                diagram.supply.queue = pieces(letters, MAX_QUEUE)?;
            } else if let Some(letter) = line.strip_prefix("HOLD") {
                diagram.supply.hold = pieces(letter, 1)?.pop();
            } else if height == ROWS {
                return Err(fault(format!("a board has at most {ROWS} rows")));
            } else {
                diagram.cells.rotate_right(1);
                diagram.cells[0] = parse_row(&line).map_err(fault)?;
                height += 1;
            }
        }
        Ok(diagram)
    }
}

fn parse_row(line: &str) -> Result<[Option<Mino>; WIDTH], String> {
    let cell = |letter| match letter {
        '.' => Ok(None),
        '#' => Ok(Some(Mino::Grey)),
        _ => Mino::piece(letter).map(Some).ok_or(format!("{letter} is no cell; use .#IOTSZJL")),
    };
    let cells: Vec<_> = line.chars().map(cell).collect::<Result<_, _>>()?;
    cells.try_into().map_err(|row: Vec<_>| format!("a row has {WIDTH} cells, not {}", row.len()))
}

/// What `parse` reads.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "hold {}", Supply::letters(self.supply.hold.as_slice()))?;
        writeln!(f, "queue {}", Supply::letters(&self.supply.queue))?;
        for row in self.cells.iter().rev().skip_while(|row| **row == [None; WIDTH]) {
            writeln!(f, "{}", String::from_iter(row.map(|it| it.map_or('.', Mino::letter))))?;
        }
        Ok(())
    }
}
