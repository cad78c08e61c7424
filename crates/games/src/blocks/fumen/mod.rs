//! Fumen version 115, the text in which players share boards. `docs/training.md` gives the limits.

mod action;
mod comment;
mod field;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;

pub use reader::read;
pub use writer::write;

use tandem_core::diagram::{Cells, Diagram, MAX_QUEUE, Placed, Supply};

pub const MAX_BYTES: usize = 1 << 20;
pub(crate) const MAX_PAGES: usize = 20_000;
/// Numbers are written in these, the least significant first.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub(crate) cells: Cells,
    /// The move that is made on `cells`.
    pub(crate) piece: Option<Placed>,
    /// Shared, since one may stand on every page.
    pub comment: Arc<str>,
    /// What a comment of the form `#Q=[H](C)NEXT` gives, less the pieces played since.
    pub quiz: Option<Supply>,
}

/// Pages count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("this is no fumen: it has no v115@; copy the whole text or link")]
    Foreign,
    #[error("this fumen has version {0}; open it in a fumen editor, and copy it as version 115")]
    Version(u16),
    #[error("this fumen is too large: the limits are 1 MiB and {MAX_PAGES} pages")]
    TooLarge,
    #[error("this fumen is cut off in page {0}; copy all of it")]
    CutOff(usize),
    #[error("this fumen has the character {0:?}, which none can have; copy it again")]
    Stray(char),
    #[error("this fumen is damaged in page {0}; copy it again")]
    Damaged(usize),
}

impl Page {
    pub fn new(diagram: Diagram, piece: Option<Placed>) -> Self {
        let quiz = Some(diagram.supply).filter(|supply| *supply != Supply::default());
        let comment = quiz.as_ref().map(comment::of_quiz).unwrap_or_default().into();
        Self { cells: diagram.cells, piece, comment, quiz }
    }
}

/// The position on the first of `pages`. Without a quiz, the queue is the pieces that they play.
pub fn position(pages: &[Page]) -> Diagram {
    let Some(first) = pages.first() else { return Diagram::default() };
    let played = pages.iter().filter_map(|page| Some(page.piece?.mino)).take(MAX_QUEUE);
    let supply = first.quiz.clone().unwrap_or(Supply { hold: None, queue: played.collect() });
    Diagram { cells: first.cells, supply }
}
