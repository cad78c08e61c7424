//! What every host chooses: a name, and where to meet.

use super::meeting;
use crate::client::meet::{self, DEFAULT_LISTEN, Meeting};
use crate::client::{Client, Plan};
use crate::gfx::{page, theme, tr};
use crate::transport::NetworkError;
use crate::ui::app::App;
use crate::ui::settings::Typed;
use crate::ui::widgets::{Rows, Ui};

pub(super) struct Venue {
    name: Typed,
    is_local: bool,
}

impl Venue {
    pub(super) fn new(app: &App) -> Self {
        Self { name: Typed::name(app), is_local: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, rows: &mut Rows, app: &mut App) {
        self.name.show(ui, rows.row(), [&tr!("your-name"), ""], &mut app.settings);
        // A page cannot listen for connections.
        if !page::IS_PRESENT {
            ui.choice(
                "where",
                rows.row(),
                &tr!("where"),
                &mut self.is_local,
                &[false, true],
                |&local| tr!(if local { "where-local" } else { "where-internet" }),
            );
        }
        let note = match app.server() {
            _ if self.is_local => tr!("where-local-note"),
            Some(server) => tr!("where-server-note", server = server),
            None => tr!("where-internet-note"),
        };
        ui.note(rows, &note, theme::MUTED);
    }

    pub(super) fn open(&self, plan: Plan, app: &App) -> Result<Client, NetworkError> {
        let listen = self.is_local.then(|| DEFAULT_LISTEN.to_owned());
        let network = meet::host(&Meeting { listen, ..meeting(app) }, app.settings.name.as_str())?;
        Ok(Client::host(app.client_config(), plan, network))
    }
}
