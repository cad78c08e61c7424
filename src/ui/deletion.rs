//! Asks before a replay is deleted, or all the rounds of a series.

use std::path::PathBuf;

use super::app::App;
use super::replays::file_name;
use super::screen::{Go, Screen};
use super::widgets::Ui;
use crate::gfx::tr;
use crate::store::replays;

pub(super) struct Deletion(pub(super) Vec<PathBuf>);

impl Screen for Deletion {
    fn name(&self) -> &'static str {
        "deletion"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        let note = format!(
            "{}\n{}",
            Vec::from_iter(self.0.iter().map(|it| file_name(it))).join("\n"),
            tr!("deletion-note")
        );
        let is_deleted = ui.ask(&tr!("deletion"), &note, tr!("delete"))?;
        if is_deleted && let Err(error) = self.0.iter().try_for_each(|it| replays::delete(it)) {
            app.toasts.warn(tr!("deletion-failed", reason = error.to_string()));
        }
        Some(Go::Back)
    }
}
