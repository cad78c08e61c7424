//! A game's keys in little room, so that nobody has to look for Help.

use tandem_kit::presentation::Presentation;

use super::GamePicker;
use crate::gfx::{Font, Rect, theme};
use crate::store::settings::Layout;
use crate::ui::app::App;
use crate::ui::widgets::{GAP, Ui};
use crate::ui::words;

/// Two columns: one for each half of the keyboard, or else the one list folded.
pub(super) fn show(ui: &Ui<'_>, app: &App, picker: &GamePicker, layouts: &[Layout]) {
    let game = picker.game();
    let mut lines = Vec::new();
    for &layout in layouts {
        if layouts.len() > 1 {
            lines.push((String::new(), tr!(format!("help-{}", layout.id()))));
        }
        let bound = app.settings.bindings.of(game.id, layout);
        lines.extend(bound.take(game.buttons_in(picker.options()).len()).map(|(action, keys)| {
            let key = keys.first().map(|&key| words::control(key)).unwrap_or_default();
            (key, game.button(picker.options(), action.id))
        }));
    }
    let font = if layouts.len() > 1 { Font::Small } else { Font::Body };
    let (rows, pitch) = (lines.len().div_ceil(2), ui.canvas.line_height(font) + 2.0);
    let area = ui.strip(rows as f32 * pitch);
    for (column, lines) in lines.chunks(rows.max(1)).enumerate() {
        let mut place = area.cell(column, [2, 1], GAP);
        let widest = lines.iter().map(|it| ui.canvas.text_width(&it.0, font));
        let keys = place.cut_left(widest.fold(0.0, f32::max) + 1.5 * GAP);
        for (row, (key, name)) in lines.iter().enumerate() {
            let line = |rect: Rect| rect.cell(row, [1, rows], 0.0);
            let color = if key.is_empty() { theme::ACCENT } else { theme::TEXT };
            ui.canvas.fit(key, line(keys), font.color(theme::GOLD));
            ui.canvas.fit(name, line(place), font.color(color));
        }
    }
}
