//! Rows of a table: columns on a wide screen, and lines of two cells on a narrow one.

use super::{GAP, ROW, Ui, columns};
use crate::gfx::{Color, Font, Rect, theme};

/// A share of a wide row's width, its text and its colour.
pub(crate) type TableCell = (f32, String, Color);

/// With less width for each cell, a row takes several lines.
const MIN_CELL_WIDTH: f32 = 130.0;

impl Ui<'_> {
    /// Of a row with so many cells, in this width.
    pub(crate) fn row_height(&self, cells: usize, width: f32) -> f32 {
        if width >= cells as f32 * MIN_CELL_WIDTH {
            return ROW;
        }
        ROW.max(cells.div_ceil(2) as f32 * self.canvas.line_height(Font::Body) + GAP)
    }

    /// On a narrow screen an odd first cell has a line to itself, and the second of each pair
    /// keeps its whole text.
    pub(crate) fn cells<const N: usize>(&self, row: Rect, cells: &[TableCell; N]) {
        if row.w >= N as f32 * MIN_CELL_WIDTH {
            let places = columns(row.narrowed(12.0), cells.each_ref().map(|cell| cell.0));
            for (place, (_, text, color)) in places.into_iter().zip(cells) {
                self.label(place, text, *color);
            }
            return;
        }
        let inner = Rect::around(row.center(), row.w - 2.0 * GAP, row.h - GAP);
        for (index, pair) in cells.rchunks(2).rev().enumerate() {
            let mut line = inner.cell(index, [1, N.div_ceil(2)], 0.0);
            if let [_, (_, text, color)] = pair {
                let width = self.canvas.text_width(text, Font::Body).min(0.7 * line.w);
                self.canvas.fit(text, line.cut_right(width), Font::Body.color(*color).right());
                line.cut_right(GAP);
            }
            self.label(line, &pair[0].1, pair[0].2);
        }
    }

    /// Stands in for an empty table.
    pub(crate) fn nothing_yet(&mut self, text: &str) {
        self.full_panel("", |ui| {
            ui.strip(2.0 * GAP);
            ui.centered_note(text, theme::MUTED);
            ui.strip(2.0 * GAP);
        });
    }
}
