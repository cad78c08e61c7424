//! Each game's rules, and the keys as they are bound now.

use super::app::App;
use super::screen::{Go, Screen};
use super::widgets::{CONTENT, Rows, Ui, columns};
use super::words;
use crate::gfx::{Font, theme, tr};
use crate::store::settings::{GENERAL, Layout};

#[derive(Default)]
pub(super) struct Help {
    /// A place in the catalogue, or just past it for playing together.
    tab: usize,
}

impl Help {
    pub(super) fn of(game: &str, app: &App) -> Self {
        Self { tab: app.catalogue.games.iter().position(|entry| entry.id == game).unwrap_or(0) }
    }
}

impl Screen for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("help"));
        let mut rows = Rows(CONTENT);
        let games = app.catalogue.games.iter().map(|game| (game.id, game.name()));
        let tabs: Vec<_> = games.chain([(GENERAL, tr!("help-together"))]).collect();
        ui.prefer(tabs[self.tab].0);
        ui.tabs(rows.row(), &mut self.tab, &tabs);
        let group = tabs[self.tab].0;
        let [rules, controls] = columns(rows.0, [1.35, 1.0]);
        let text = app
            .catalogue
            .games
            .get(self.tab)
            .map_or_else(|| tr!("help-together-text"), |game| game.help());
        let area = ui.panel(rules, &tr!("help-rules")).0;
        ui.document(&format!("rules-{group}"), area, &text);

        let mut rows = ui.panel(controls, &tr!("settings-controls"));
        let bindings = &app.settings.bindings;
        let both = bindings.of(group, Layout::Keys).zip(bindings.of(group, Layout::Pad));
        for ((action, keys), (_, pad)) in both {
            let strip = rows.strip(ui.canvas.line_height(Font::Body));
            let [name, on_keys, on_pad] = columns(strip, [2.6, 1.9, 0.9]);
            ui.label(name, &words::action(action), theme::TEXT);
            ui.label(on_keys, &words::controls(keys), theme::GOLD);
            ui.label(on_pad, &words::controls(pad), theme::MUTED);
        }
        ui.back().then_some(Go::Back)
    }
}
