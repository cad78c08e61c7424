//! The main menu's way back into a room that this copy never left.

use std::time::Duration;

use web_time::Instant;

use super::enter_as;
use crate::client::meet;
use crate::gfx::theme;
use crate::room::Wish;
use crate::store::slot::{self, Ticket};
use crate::ui::app::App;
use crate::ui::screen::Go;
use crate::ui::widgets::{Button, Ui};

/// Another window on this data folder may crash, or take the ticket, while the menu is up.
const READ_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(in crate::ui) struct Rejoin {
    ticket: Option<Ticket>,
    read_at: Option<Instant>,
}

impl Rejoin {
    /// Shows nothing if there is no such room.
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        if self.read_at.is_none_or(|at| app.now >= at + READ_EVERY) {
            (self.ticket, self.read_at) = (slot::rejoinable(&app.data_dir), Some(app.now));
        }
        let ticket = self.ticket.as_ref()?;
        let pressed = ui.panel("", |ui| {
            let name = meet::room_name(&ticket.link).unwrap_or_default();
            ui.centered_note(&tr!("rejoin-room", room = name), theme::GOLD);
            ui.prefer("rejoin");
            ui.buttons(&[Button::main("rejoin", tr!("rejoin")), Button::named("dismiss")])
        });
        let go = (pressed == Some("rejoin")).then(|| rejoin(ticket, app));
        let is_dismissed = pressed == Some("dismiss");
        if is_dismissed {
            slot::dismiss(&app.data_dir, ticket);
        }
        self.read_at.take_if(|_| is_dismissed || go.is_some());
        go
    }
}

pub(in crate::ui) fn rejoin(ticket: &Ticket, app: &mut App) -> Go {
    let wish = if ticket.is_watching { Wish::Watch } else { Wish::Play { ready: false } };
    app.restore_couch();
    let mut config = app.party_config();
    config.person.name = ticket.name.clone();
    enter_as(config, &ticket.link, wish, app)
}
