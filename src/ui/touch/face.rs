//! What is drawn on a touch button.

use super::layout::{Key, Stage};
use crate::catalogue::GameEntry;
use crate::gfx::{Canvas, Color, Font, Rect, theme};

/// As large as whole pixels allow in `rect`. See `ButtonEntry::with_icon`.
pub(in crate::ui) fn draw_icon(canvas: &Canvas<'_>, icon: &str, rect: Rect, color: Color) {
    let rows = Vec::from_iter(icon.split_whitespace());
    let (across, down) = (rows.first().map_or(1, |row| row.len()) as f32, rows.len() as f32);
    let dot = canvas.whole((rect.w / across).min(rect.h / down));
    let whole = Rect::around(rect.center(), across * dot, down * dot);
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let (x, y) = (whole.x + x as f32 * dot, whole.y + y as f32 * dot);
            canvas.fill(Rect::new(x, y, dot, dot), color);
        }
    }
}

/// An icon has its name under it, where there is room.
pub(super) fn draw(canvas: &Canvas<'_>, rect: Rect, icon: Option<&str>, name: &str, ink: Color) {
    let Some(icon) = icon else {
        return canvas.fit(name, rect.narrowed(2.0), Font::Body.color(ink).centered());
    };
    let (mut inside, line) = (rect.inset(5.0), canvas.line_height(Font::Small));
    if inside.h >= 50.0 && inside.w >= 72.0 {
        canvas.fit(name, inside.cut_bottom(line), Font::Small.color(theme::MUTED).centered());
        inside.cut_bottom(2.0);
    }
    let side = inside.w.min(inside.h).min(0.6 * rect.h);
    draw_icon(canvas, icon, Rect::around(inside.center(), inside.w.min(1.2 * side), side), ink);
}

impl Stage {
    /// With no text, for a canvas that shows the whole screen small.
    pub(in crate::ui) fn sketch(&self, canvas: &Canvas<'_>, game: &GameEntry) {
        canvas.fill(canvas.area(), theme::WELL);
        canvas.fill(self.picture.inset(8.0), theme::RAISED.alpha(0.4));
        canvas.outline(canvas.area(), 4.0, theme::EDGE);
        for &(key, rect) in &self.keys {
            canvas.fill(rect, theme::EDGE);
            if let Key::Game(number) = key
                && let Some(icon) = game.buttons[usize::from(number)].icon
            {
                draw_icon(canvas, icon, rect.inset(8.0), theme::TEXT);
            }
        }
    }
}
