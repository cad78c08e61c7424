//! What is drawn over a board to teach: the bot's line, the move that was played, and the shortest keys.

use tandem_core::catalogue::coach::Advice;
use tandem_core::diagram::Placed;
use tandem_kit::gfx::{Canvas, Color, Font, Rect, theme, vec2};

use super::{Station, WORDS};
use crate::blocks::finesse::{Key, shortest};
use crate::blocks::position;
use crate::blocks::rotation::Turn;
use crate::blocks::rules::Mode;

/// The best move is solid, and those after it are faint and numbered.
pub(super) fn draw(canvas: &Canvas<'_>, station: &Station<'_>, advice: &Advice) {
    for (step, piece) in advice.best.iter().enumerate() {
        for at in piece.cells {
            canvas.piece_block(
                station.layout.cell_at(at),
                piece.mino as usize,
                if step == 0 { 0.75 } else { 0.25 },
            );
        }
        if step == 0 {
            edge(canvas, station, piece, theme::TEXT);
        }
        let middle = station.layout.cell_at(piece.cells[0]).center();
        canvas.text(
            &(step + 1).to_string(),
            middle.x,
            middle.y,
            Font::Small.color(theme::TEXT).centered().shadowed(),
        );
    }
    let is_best = |played: &Placed| {
        advice
            .best
            .first()
            .is_some_and(|best| played.cells.iter().all(|at| best.cells.contains(at)))
    };
    advice
        .played
        .filter(|it| !is_best(it))
        .inspect(|played| edge(canvas, station, played, theme::DANGER));
}

/// After a fault in the drill: where the piece was meant to go, and the keys that would have done.
pub(super) fn finesse(canvas: &Canvas<'_>, station: &Station<'_>) {
    let rules = &station.game.rules;
    let Some(piece) = station.player.finesse.missed.filter(|_| rules.mode == Mode::Finesse) else {
        return;
    };
    edge(canvas, station, &position::placed(piece), theme::WARNING);
    let name = |key| match key {
        Key::Tap(..0) => "button-left",
        Key::Tap(_) => "button-right",
        Key::ToWall(..0) => "to-left-wall",
        Key::ToWall(_) => "to-right-wall",
        Key::Turn(Turn::Clockwise) => "button-clockwise",
        Key::Turn(_) => "button-anticlockwise",
    };
    let (height, first) = (canvas.line_height(Font::Body) + 4.0, station.layout.row(13));
    for (place, key) in
        shortest(rules.rotation, piece).map(name).chain(["button-hard_drop"]).enumerate()
    {
        let line = Rect { y: first.y + place as f32 * height, h: height, ..first };
        canvas.fill(line, theme::WELL.alpha(0.8));
        canvas.fit(&WORDS.get(key), line, Font::Body.color(theme::WARNING).centered());
    }
}

/// Round the piece as a whole.
fn edge(canvas: &Canvas<'_>, station: &Station<'_>, piece: &Placed, color: Color) {
    let thickness = canvas.whole((station.layout.cell / 8.0).max(2.0));
    for (x, y) in piece.cells {
        let cell = station.layout.cell_at((x, y));
        for (right, up) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            if !piece.cells.contains(&(x + right, y + up)) {
                let middle =
                    cell.center() + vec2(right.into(), (-up).into()) * (cell.w - thickness) / 2.0;
                let (w, h) = if up == 0 { (thickness, cell.h) } else { (cell.w, thickness) };
                canvas.fill(Rect::around(middle, w, h), color);
            }
        }
    }
}
