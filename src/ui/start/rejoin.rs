//! The main menu's way back into a room that this copy never left.

use std::time::Duration;

use web_time::Instant;

use super::{connect, meeting};
use crate::client::{Client, meet};
use crate::gfx::{Rect, theme, tr};
use crate::room::Wish;
use crate::store::slot::{self, Ticket};
use crate::ui::app::App;
use crate::ui::screen::Go;
use crate::ui::widgets::{GAP, Ui, columns};

/// Another window on this data folder may crash, or take the ticket, while the menu is up.
const READ_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(in crate::ui) struct Rejoin {
    ticket: Option<Ticket>,
    read_at: Option<Instant>,
}

impl Rejoin {
    /// Shows nothing if there is no such room.
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui<'_>, rect: Rect, app: &mut App) -> Option<Go> {
        if self.read_at.is_none_or(|at| app.now >= at + READ_EVERY) {
            (self.ticket, self.read_at) = (slot::rejoinable(&app.data_dir), Some(app.now));
        }
        let ticket = self.ticket.as_ref()?;
        ui.canvas.panel(rect, theme::PANEL, theme::GOLD);
        let [room, go, dismiss] = columns(rect.inset(GAP), [2.3, 1.0, 1.0]);
        let name = meet::room_name(&ticket.link).unwrap_or_default();
        ui.centered_label(room, &tr!("rejoin-room", room = name), theme::GOLD);
        let go = ui.main_button("rejoin", go, &tr!("rejoin")).then(|| rejoin(ticket, app));
        let is_dismissed = ui.button("dismiss", dismiss, &tr!("dismiss"));
        if is_dismissed {
            slot::dismiss(&app.data_dir, ticket);
        }
        self.read_at.take_if(|_| is_dismissed || go.is_some());
        go
    }
}

pub(in crate::ui) fn rejoin(ticket: &Ticket, app: &mut App) -> Go {
    let wish = if ticket.is_watching { Wish::Watch } else { Wish::Play { ready: false } };
    let mut config = app.client_config();
    config.person.name = ticket.name.clone();
    connect(Client::join(config, wish, &ticket.link, &meeting(app)), app)
}
