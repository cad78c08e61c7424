//! What every host chooses: a name, and where to meet.

use super::meeting;
use crate::client::meet::{DEFAULT_LISTEN, Meeting};
use crate::client::{Client, Plan};
use crate::gfx::{theme, tr};
use crate::transport::NetworkError;
use crate::ui::app::App;
use crate::ui::settings::Typed;
use crate::ui::widgets::Ui;

pub(super) struct Venue {
    name: Typed,
    is_local: bool,
}

impl Venue {
    pub(super) fn new(app: &App) -> Self {
        Self { name: Typed::name("name", &app.settings.name), is_local: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        self.name.show_name(ui, &tr!("your-name"), &mut app.settings);
        // A page cannot listen for connections.
        if !app.is_in_page() {
            ui.choice("where", &tr!("where"), &mut self.is_local, &[false, true], |&local| {
                tr!(if local { "where-local" } else { "where-internet" })
            });
        }
        let note = match app.server() {
            _ if self.is_local => tr!("where-local-note"),
            Some(server) => tr!("where-server-note", server = server),
            None => tr!("where-internet-note"),
        };
        ui.note(&note, theme::MUTED);
    }

    pub(super) fn open(&self, plan: Plan, app: &App) -> Result<Client, NetworkError> {
        let listen = self.is_local.then(|| DEFAULT_LISTEN.to_owned());
        let network =
            app.reach.host(&Meeting { listen, ..meeting(app) }, app.settings.name.as_str())?;
        Ok(Client::host(app.client_config(), plan, network))
    }
}
