//! A player's map file, from its bytes to the rows that a game checks.

use super::GameEntry;
use crate::sim::{Line, Options, OwnMap};

/// With its comments.
pub const MAX_MAP_FILE_BYTES: usize = 64 * 1024;
/// It travels in every roster.
const MAX_ROWS_BYTES: usize = 4096;

/// What a game finds wrong with a map, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct MapError {
    #[doc(hidden)]
    pub line: usize,
    #[doc(hidden)]
    pub fault: String,
}

impl MapError {
    /// `row` counts from 0. The player is told its line in their file.
    pub fn new(row: usize, fault: impl Into<String>) -> Self {
        Self { line: row + 1, fault: fault.into() }
    }
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapFileError {
    #[doc(hidden)]
    #[error("{0} takes no map files")]
    NotTaken(&'static str),
    #[doc(hidden)]
    #[error("it is too large for a map: the limits are 64 KiB, and 4 KiB of rows")]
    TooLarge,
    #[doc(hidden)]
    #[error("it is not UTF-8 text; save it as that")]
    Encoding,
    #[doc(hidden)]
    #[error(transparent)]
    Faulty(#[from] MapError),
}

impl GameEntry {
    #[doc(hidden)]
    pub fn read_map(&self, name: &str, file: &[u8]) -> Result<OwnMap, MapFileError> {
        let check = self.check_map.ok_or(MapFileError::NotTaken(self.id))?;
        if file.len() > MAX_MAP_FILE_BYTES {
            return Err(MapFileError::TooLarge);
        }
        let text = str::from_utf8(file).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or(MapFileError::Encoding)?.trim_start_matches('\u{feff}');
        let text = text.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let (numbers, rows): (Vec<usize>, Vec<_>) =
            lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(';')).unzip();
        let rows = rows.join("\n");
        if rows.len() > MAX_ROWS_BYTES {
            return Err(MapFileError::TooLarge);
        }
        check(&rows).map_err(|MapError { line, fault }| MapError {
            line: numbers.get(line - 1).or(numbers.last()).map_or(1, |&number| number),
            fault: Line::<200>::new(&fault).to_string(),
        })?;
        Ok(OwnMap { name: Line::new(name), rows })
    }
}

impl Options {
    #[doc(hidden)]
    pub fn play_on(&mut self, map: OwnMap) {
        (self.map, self.own_map) = (String::new(), Some(map));
    }
}
