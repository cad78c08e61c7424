//! Asks before a replay is deleted.

use std::path::PathBuf;

use super::app::App;
use super::replays::file_name;
use super::screen::{Go, Screen};
use super::widgets::Ui;
use crate::gfx::tr;
use crate::store::replays;

pub(super) struct Deletion(pub(super) PathBuf);

impl Screen for Deletion {
    fn name(&self) -> &'static str {
        "deletion"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        let note = format!("{}\n{}", file_name(&self.0), tr!("deletion-note"));
        let is_deleted = ui.ask(&tr!("deletion"), &note, tr!("delete"))?;
        if is_deleted && let Err(error) = replays::delete(&self.0) {
            app.toasts.warn(tr!("deletion-failed", reason = error.to_string()));
        }
        Some(Go::Back)
    }
}
