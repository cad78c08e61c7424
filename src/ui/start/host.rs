//! Opens a room.

use super::venue::Venue;
use super::{GamePicker, connect};
use crate::client::Plan;
use crate::room::RoomSettings;
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Button, Footer, Ui};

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
        let footer = Footer::new([Button::back(), Button::main("go", tr!("open-room"))]);
        let venue = |ui: &mut Ui<'_>, app: &mut App, _: &_| self.venue.show(ui, app);
        if self.picker.page((ui, app), (&tr!("host"), &footer), venue, |_, _, _, ()| {})? == "back"
        {
            return Some(Go::Back);
        }
        let settings = RoomSettings::new(self.picker.options.clone());
        Some(connect(self.venue.open(Plan::new(settings), app), app))
    }
}
