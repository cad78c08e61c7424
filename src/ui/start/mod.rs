//! The screens that lead to a match: Play, Host, Join or Watch, Rejoin, and playing on from a replay.

mod host;
mod join;
pub(super) mod options;
mod play;
mod play_on;
pub(super) mod rejoin;
mod venue;

pub(super) use host::Host;
pub(super) use join::Join;
pub(super) use play::Play;
pub(super) use play_on::PlayOnForm;

use super::app::App;
use super::notice::Notice;
use super::rehearsal::Rehearsal;
use super::screen::Go;
use super::session::Session;
use super::widgets::{CONTENT, Rows, Ui, columns};
use super::words;
use crate::client::Client;
use crate::client::meet::{Meeting, Saved};
use crate::games::{GameEntry, TABLE};
use crate::gfx::{HEIGHT, WIDTH, theme, tr};
use crate::room::Wish;
use crate::sim::Options;
use crate::transport::NetworkError;

/// Tabs for the games, a glimpse of the chosen one, and its options.
struct GamePicker {
    game: usize,
    options: Options,
    glimpse: Option<Rehearsal>,
}

impl GamePicker {
    /// Both screens open on a mode for two.
    const SEATS: usize = 2;

    fn new(game: usize) -> Self {
        Self { game, options: options::usual(TABLE[game].id, Self::SEATS), glimpse: None }
    }

    fn entry(&self) -> &'static GameEntry {
        TABLE[self.game]
    }

    /// Returns the rows left under the options, and those under the glimpse.
    fn show(&mut self, ui: &mut Ui<'_>) -> [Rows; 2] {
        let mut page = Rows(CONTENT);
        let tabs: Vec<_> = TABLE.iter().map(|game| (game.id, game.name())).collect();
        if ui.tabs(page.row(), &mut self.game, &tabs) {
            *self = Self::new(self.game);
        }
        let [left, right] = columns(page.0, [1.0; 2]);
        let mut side = ui.panel(right, "");
        if self.glimpse.as_ref().is_none_or(Rehearsal::has_ended) {
            self.glimpse = Rehearsal::of_bots(self.entry());
        }
        let screen = side.strip(side.0.w * HEIGHT / WIDTH);
        if let Some(glimpse) = &mut self.glimpse {
            glimpse.show(&ui.canvas.fitted(screen, WIDTH, HEIGHT));
        }
        ui.canvas.outline(screen, 2.0, theme::EDGE);
        ui.note(&mut side, &self.entry().about(), theme::TEXT);
        let mut rows = ui.panel(left, "");
        options::edit(ui, &mut rows, &mut self.options);
        [rows, side]
    }
}

fn meeting(app: &App) -> Meeting {
    let settings = app.settings.clone();
    let server = app.server().cloned();
    let saved = Saved { server, relays: settings.relays, ice: settings.ice, web: settings.web };
    Meeting {
        saved,
        port_mapping: settings.port_mapping,
        web_url: app.site.page.clone(),
        ..Meeting::default()
    }
}

/// `room` is a code, an invite link or an address.
pub(super) fn enter(room: &str, wish: Wish, app: &mut App) -> Go {
    connect(Client::join(app.client_config(), wish, room, &meeting(app)), app)
}

fn connect(client: Result<Client, NetworkError>, app: &mut App) -> Go {
    app.save_settings();
    match client {
        Ok(client) => Go::open(Session::new(client, app)),
        Err(error) => Go::open(Notice::new(tr!("cannot-connect"), words::network_error(&error))),
    }
}
