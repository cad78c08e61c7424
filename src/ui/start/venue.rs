//! What every host chooses: a name, and where to meet.

use super::meeting;
use crate::client::meet::{DEFAULT_LISTEN, Meeting};
use crate::client::{Client, Plan};
use crate::gfx::theme;
use crate::store::recent::{self, Visit};
use crate::transport::{NetworkError, RoomCode};
use crate::ui::app::App;
use crate::ui::settings::Typed;
use crate::ui::widgets::Ui;
use crate::ui::words;

pub(super) struct Venue {
    name: Typed,
    is_local: bool,
    /// Those whose codes can be used again, and the one that will be.
    recent: Vec<Option<Visit>>,
    again: Option<Visit>,
}

impl Venue {
    pub(super) fn new(app: &App) -> Self {
        let has_code = |visit: &Visit| visit.room.as_str().parse::<RoomCode>().is_ok();
        let recent = recent::list(&app.data_dir).into_iter().filter(has_code).map(Some);
        let recent = [None].into_iter().chain(recent).collect();
        Self { name: Typed::name("name", &app.settings.name), is_local: false, recent, again: None }
    }

    /// Gives a note on what will happen.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> String {
        self.name.show_name(ui, &tr!("your-name"), &mut app.settings);
        // A page cannot listen for connections.
        if !app.is_in_page() {
            ui.choice("where", &tr!("where"), &mut self.is_local, &[false, true], |&local| {
                tr!(if local { "where-local" } else { "where-internet" })
            });
        }
        if !self.is_local && self.recent.len() > 1 {
            ui.choice("code", &tr!("join-code"), &mut self.again, &self.recent, |visit| {
                visit.as_ref().map_or_else(|| tr!("new-code"), |visit| visit.room.to_string())
            });
            if let Some(visit) = &self.again {
                ui.note(&tr!("with-people", names = words::regulars(&visit.people)), theme::GOLD);
            }
        }
        match app.server().and_then(|server| server.split('/').nth(2)) {
            _ if self.is_local => tr!("where-local-note"),
            Some(server) => tr!("where-server-note", server = server),
            None => tr!("where-internet-note"),
        }
    }

    pub(super) fn open(&self, plan: Plan, app: &App) -> Result<Client, NetworkError> {
        let listen = self.is_local.then(|| DEFAULT_LISTEN.to_owned());
        let mut meeting = Meeting { listen, ..meeting(app) };
        if let Some(visit) = self.again.as_ref().filter(|_| !self.is_local) {
            meeting.return_to(visit.link.as_str());
        }
        let network = app.reach.host(&meeting, app.settings.name.as_str())?;
        Ok(Client::host(app.party_config(), plan, network))
    }
}
