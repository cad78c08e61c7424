//! The board that is painted on, by pointer or by keys.

use crate::diagram::{Cells, Mino, ROWS, WIDTH};
use crate::gfx::{Canvas, Rect, Vec2, theme};
use crate::ui::widgets::{Command, GAP, ROW, Ui};

const ID: &str = "board";
/// Those that a game shows.
const WELL_ROWS: usize = 20;

pub(super) struct Easel {
    brush: Mino,
    cursor: (usize, usize),
    /// What the pointer's stroke leaves in each cell.
    stroke: Option<Option<Mino>>,
}

impl Default for Easel {
    fn default() -> Self {
        Self { brush: Mino::Grey, cursor: (0, 0), stroke: None }
    }
}

fn draw_cell(canvas: &Canvas<'_>, rect: Rect, mino: Mino) {
    match mino {
        Mino::Grey => canvas.block(rect, theme::GARBAGE),
        piece => canvas.piece_block(rect, piece as usize, 1.0),
    }
}

impl Easel {
    pub(super) fn board(&mut self, ui: &mut Ui<'_>, area: Rect, cells: &mut Cells) {
        let side = ui.canvas.whole((area.w / WIDTH as f32).min(area.h / ROWS as f32));
        let board = Rect::around(area.center(), side * WIDTH as f32, side * ROWS as f32);
        let is_pressed = ui.area(ID, board);
        if let Some(at) = ui.held_at(ID) {
            let place = |along: f32, count: usize| ((along / side) as usize).min(count - 1);
            let Vec2 { x, y } = at;
            self.drag(cells, (place(x - board.x, WIDTH), place(board.bottom() - y, ROWS)));
        } else if self.stroke.take().is_none() && is_pressed {
            cells[self.cursor.1][self.cursor.0] = self.paint_for(cells, self.cursor);
        }
        if ui.has_focus(ID) {
            self.steer(ui);
        }
        let (canvas, rect) = (ui.canvas, |(x, y): (usize, usize)| {
            board.cell((ROWS - 1 - y) * WIDTH + x, [WIDTH, ROWS], 0.0)
        });
        canvas.fill(board.inset(-2.0), theme::RAISED);
        for (x, y) in (0..ROWS).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            let ground = if y < WELL_ROWS { theme::WELL } else { theme::PANEL };
            canvas.fill(rect((x, y)).inset(0.5), ground);
            cells[y][x].inspect(|&mino| draw_cell(&canvas, rect((x, y)), mino));
        }
        if ui.has_focus(ID) {
            canvas.outline(rect(self.cursor), 2.0, theme::TEXT);
        }
    }

    /// The brush rubs out its own colour.
    fn paint_for(&self, cells: &Cells, (x, y): (usize, usize)) -> Option<Mino> {
        Some(self.brush).filter(|&brush| cells[y][x] != Some(brush))
    }

    /// A quick stroke skips cells between two frames, so it is walked.
    fn drag(&mut self, cells: &mut Cells, to: (usize, usize)) {
        if self.stroke.is_none() {
            (self.stroke, self.cursor) = (Some(self.paint_for(cells, to)), to);
        }
        let step = |from: usize, to: usize| from.saturating_add_signed(to.cmp(&from) as isize);
        loop {
            self.cursor = (step(self.cursor.0, to.0), step(self.cursor.1, to.1));
            cells[self.cursor.1][self.cursor.0] = self.stroke.flatten();
            if self.cursor == to {
                break;
            }
        }
    }

    /// At an edge, the arrows move the focus.
    fn steer(&mut self, ui: &mut Ui<'_>) {
        let (x, y) = &mut self.cursor;
        *x += usize::from(*x + 1 < WIDTH && ui.take(Command::Right));
        *x -= usize::from(*x > 0 && ui.take(Command::Left));
        *y += usize::from(*y + 1 < ROWS && ui.take(Command::Up));
        *y -= usize::from(*y > 0 && ui.take(Command::Down));
        let count = Mino::ALL.len();
        let step = usize::from(ui.take(Command::PageDown))
            + (count - 1) * usize::from(ui.take(Command::PageUp));
        self.brush = Mino::ALL[(self.brush as usize + step) % count];
    }

    pub(super) fn brushes(&mut self, ui: &mut Ui<'_>) {
        let (count, gap) = (Mino::ALL.len(), GAP / 2.0);
        let rows = if ui.width() >= count as f32 * (ROW + gap) { 1 } else { 2 };
        let area = ui.strip(rows as f32 * (ROW + gap) - gap);
        for (place, mino) in Mino::ALL.into_iter().enumerate() {
            let rect = area.cell(place, [count / rows, rows], gap);
            if ui.tile(&format!("brush-{place}"), rect) {
                self.brush = mino;
            }
            draw_cell(&ui.canvas, Rect::around(rect.center(), 26.0, 26.0), mino);
            if mino == self.brush {
                ui.canvas.outline(rect.inset(3.0), 2.0, theme::GOLD);
            }
        }
    }
}
