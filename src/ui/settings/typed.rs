//! A setting that is typed. It is taken when the user is done, never letter by letter.

use crate::gfx::{Rect, theme};
use crate::sim::Name;
use crate::store::settings::Settings;
use crate::ui::widgets::{Command, Entry, Ui};
use crate::ui::words;

pub(in crate::ui) struct Typed {
    pub(super) path: Vec<&'static str>,
    entry: Entry,
    /// The text of what the setting holds.
    taken: String,
    pub(in crate::ui) complaint: Option<String>,
    label: String,
}

impl Typed {
    pub(super) fn new(path: &[&'static str], text: &str, max_chars: usize) -> Self {
        let (entry, taken) = (Entry::new(text, max_chars), text.to_owned());
        Self { path: path.to_vec(), entry, taken, complaint: None, label: String::new() }
    }

    pub(in crate::ui) fn name(key: &'static str, name: &Name) -> Self {
        Self::new(&[key], name.as_str(), Name::MAX_CHARS)
    }

    /// For asking. It is empty for somebody who has not chosen a name.
    pub(in crate::ui) fn own_name(settings: &Settings) -> Self {
        Self::name("name", settings.chosen_name().unwrap_or(&Name::default()))
    }

    /// True when Enter has sent a text that will do.
    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        rect: Rect,
        texts: [&str; 2],
        settings: &mut Settings,
    ) -> bool {
        let id = self.path.join("-");
        if ui.has_focus(&id) && self.entry.text != self.taken && ui.take(Command::Back) {
            (self.entry.text, self.complaint) = (self.taken.clone(), None);
            ui.stop_editing();
        }
        texts[0].clone_into(&mut self.label);
        let is_sent = ui.field(&id, rect, texts, &mut self.entry);
        if is_sent {
            ui.stop_editing();
        }
        self.settle(ui, settings);
        if self.complaint.is_some() {
            ui.canvas.outline(rect, 2.0, theme::DANGER);
        }
        is_sent && self.complaint.is_none()
    }

    /// Takes the text unless it is still being typed. One that will not do stays, to be corrected.
    pub(super) fn settle(&mut self, ui: &Ui<'_>, settings: &mut Settings) {
        if self.entry.text == self.taken {
            self.complaint = None;
        } else if !ui.is_editing(&self.path.join("-")) {
            self.complaint = settings.enter(&self.path, &self.entry.text).err().map(|expected| {
                tr!("settings-wants", name = &self.label, expected = words::expected(&expected))
            });
            if self.complaint.is_none() {
                self.taken.clone_from(&self.entry.text);
            }
        }
    }

    pub(in crate::ui) fn show_name(
        &mut self,
        ui: &mut Ui<'_>,
        label: &str,
        settings: &mut Settings,
    ) -> bool {
        let is_sent = self.show(ui, ui.row(), [label, ""], settings);
        self.complaint.iter().for_each(|complaint| ui.note(complaint, theme::WARNING));
        is_sent
    }
}
