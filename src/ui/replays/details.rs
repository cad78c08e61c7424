//! Stars, names or deletes a replay, or all the rounds of a series.

use std::path::PathBuf;

use crate::gfx::theme;
use crate::sim::Name;
use crate::store::library::{Label, Labels};
use crate::store::replays::{self, file_name};
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Button, Entry, Ui};

pub(super) struct Details {
    files: Vec<PathBuf>,
    saved: Label,
    title: Entry,
    is_starred: bool,
    asks_to_delete: bool,
}

impl Details {
    pub(super) fn new(files: Vec<PathBuf>, saved: Label) -> Self {
        let (title, is_starred) =
            (Entry::new(saved.title.as_str(), Name::MAX_CHARS), saved.is_starred);
        Self { files, saved, title, is_starred, asks_to_delete: false }
    }

    fn close(&self, label: &Label, app: &mut App) -> Go {
        if *label != self.saved
            && let Err(error) = Labels::set(&app.data_dir, &self.files, label)
        {
            app.toasts.warn(tr!("labels-not-saved", cause = error.to_string()));
        }
        Go::Back
    }
}

impl Screen for Details {
    fn name(&self) -> &'static str {
        if self.asks_to_delete { "deletion" } else { "details" }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        let files = Vec::from_iter(self.files.iter().map(|it| file_name(it))).join("\n");
        if self.asks_to_delete {
            self.asks_to_delete = ui.ask(
                &tr!("deletion"),
                &format!("{files}\n{}", tr!("deletion-note")),
                tr!("delete"),
            )?;
            self.asks_to_delete.then_some(())?;
            if let Err(error) = self.files.iter().try_for_each(|it| replays::delete(it)) {
                app.toasts.warn(tr!("deletion-failed", reason = error.to_string()));
                return Some(Go::Back);
            }
            return Some(self.close(&Label::default(), app));
        }
        let mut is_sent = false;
        let pressed =
            ui.dialog(&tr!("details"), 720.0, &[Button::back(), Button::named("delete")], |ui| {
                ui.switch("star", &tr!("details-star"), &mut self.is_starred);
                is_sent = ui.field("title", ui.row(), [&tr!("name"), ""], &mut self.title);
                ui.centered_note(&files, theme::MUTED);
            });
        self.asks_to_delete = pressed == Some("delete");
        let label = Label { is_starred: self.is_starred, title: Name::new(&self.title.text) };
        (is_sent || pressed == Some("back")).then(|| self.close(&label, app))
    }
}
