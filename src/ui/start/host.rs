//! Opens a room.

use super::venue::Venue;
use super::{GamePicker, connect};
use crate::client::Plan;
use crate::gfx::{Rect, tr};
use crate::room::RoomSettings;
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{FOOTER, Ui};

pub(in crate::ui) struct Host {
    picker: GamePicker,
    venue: Venue,
}

impl Host {
    pub(in crate::ui) fn new(app: &App) -> Self {
        Self { picker: GamePicker::new(app.catalogue.games[0]), venue: Venue::new(app) }
    }
}

impl Screen for Host {
    fn name(&self) -> &'static str {
        "host"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let go = ui.beneath(self.picker.editor.is_open, |ui| self.page(ui, app));
        self.picker.options_dialog(ui, app);
        go
    }
}

impl Host {
    fn page(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("host"));
        let [mut rows, _] = self.picker.show(ui, app);
        self.venue.show(ui, &mut rows, app);
        let is_leaving = ui.back();
        self.picker.options_button(ui);
        ui.prefer("go");
        let button = Rect { x: FOOTER.right() - 300.0, w: 300.0, ..FOOTER };
        if ui.main_button("go", button, &tr!("open-room")) {
            let settings = RoomSettings::new(self.picker.options.clone());
            return Some(connect(self.venue.open(Plan { settings, bots: Vec::new() }, app), app));
        }
        is_leaving.then_some(Go::Back)
    }
}
