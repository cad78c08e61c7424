//! What Tandem is, and where it keeps things.

use super::app::App;
use super::menu::logo;
use super::screen::{Go, Screen};
use super::widgets::{Footer, Ui};
use crate::gfx::theme;

pub(super) struct About;

impl Screen for About {
    fn name(&self) -> &'static str {
        "about"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let files = match app.is_in_page() {
            true => tr!("about-files-in-page"),
            false => tr!(
                "about-files",
                settings = app.settings_file.path().display().to_string(),
                replays = app.data_dir.replays().display().to_string(),
            ),
        };
        let text = format!("{}\n\n{files}", tr!("about-text", version = env!("CARGO_PKG_VERSION")));
        let body = |ui: &mut Ui<'_>| {
            ui.full_panel("", |ui| {
                logo(ui, 400.0);
                ui.note(&text, theme::TEXT);
            });
        };
        ui.page(&tr!("about"), &Footer::back(), body).map(|_| Go::Back)
    }
}
