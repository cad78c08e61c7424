//! Opens a room.

use super::venue::Venue;
use super::{GamePicker, connect};
use crate::client::Plan;
use crate::gfx::theme;
use crate::room::RoomSettings;
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::session::Session;
use crate::ui::widgets::{Button, Footer, Ui};

pub(in crate::ui) struct Host {
    picker: GamePicker,
    venue: Venue,
}

impl Host {
    pub(in crate::ui) fn new(app: &App) -> Self {
        let picker = GamePicker::new(app.catalogue.games.to_vec(), Vec::new(), app);
        Self { picker, venue: Venue::new(app) }
    }
}

impl Screen for Host {
    fn name(&self) -> &'static str {
        "host"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let footer = Footer::new([Button::back(), Button::main("go", tr!("open-room"))]);
        let venue = |ui: &mut Ui<'_>, app: &mut App, _: &_| self.venue.show(ui, app);
        let note = |ui: &mut Ui<'_>, _: &App, _: &_, note: String| ui.note(&note, theme::TEXT);
        if self.picker.page((ui, app), (&tr!("host"), &footer), venue, note)? == "back" {
            return Some(Go::Back);
        }
        let plan = Plan::new(RoomSettings::new(self.picker.options().clone()));
        Some(connect(self.venue.open(plan, app), app, Session::copying_link))
    }
}
