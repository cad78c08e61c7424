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

use self::options::OptionsEditor;
use super::app::App;
use super::notice::Notice;
use super::rehearsal::Rehearsal;
use super::screen::Go;
use super::session::Session;
use super::widgets::{CONTENT, FOOTER, Rows, Ui, columns};
use super::words;
use crate::catalogue::GameEntry;
use crate::client::Client;
use crate::client::meet::{Meeting, Saved};
use crate::gfx::{HEIGHT, Rect, WIDTH, theme, tr};
use crate::room::Wish;
use crate::sim::Options;
use crate::transport::NetworkError;

/// Tabs for the games, a glimpse of the chosen one, and its options.
struct GamePicker {
    game: &'static GameEntry,
    options: Options,
    editor: OptionsEditor,
    glimpse: Option<Rehearsal>,
}

impl GamePicker {
    /// Both screens open on a mode for two.
    const SEATS: usize = 2;

    fn new(game: &'static GameEntry) -> Self {
        let (options, editor) = (options::usual(game, Self::SEATS), OptionsEditor::default());
        Self { game, options, editor, glimpse: None }
    }

    /// Returns the rows left under the options, and those under the glimpse.
    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> [Rows; 2] {
        let (mut page, games) = (Rows(CONTENT), app.catalogue.games);
        let tabs: Vec<_> = games.iter().map(|game| (game.id, game.name())).collect();
        let mut tab = games.iter().position(|&game| game == self.game).unwrap_or(0);
        if ui.tabs(page.row(), &mut tab, &tabs) {
            *self = Self::new(games[tab]);
        }
        let [left, right] = columns(page.0, [1.0; 2]);
        let mut side = ui.panel(right, "");
        if self.glimpse.as_ref().is_none_or(Rehearsal::has_ended) {
            self.glimpse = Rehearsal::of_bots(self.game);
        }
        let screen = side.strip(side.0.w * HEIGHT / WIDTH);
        if let Some(glimpse) = &mut self.glimpse {
            glimpse.show(&ui.canvas.fitted(screen, WIDTH, HEIGHT));
        }
        ui.canvas.outline(screen, 2.0, theme::EDGE);
        ui.note(&mut side, &self.game.about(), theme::TEXT);
        let mut rows = ui.panel(left, "");
        self.editor.rows(ui, &mut rows, (self.game, &mut self.options), app);
        [rows, side]
    }

    /// Between Back and the main button.
    fn options_button(&mut self, ui: &mut Ui<'_>) {
        let rect = Rect { x: FOOTER.x + 300.0, w: 472.0, ..FOOTER };
        self.editor.button(ui, rect, self.game, &self.options);
    }

    fn options_dialog(&mut self, ui: &mut Ui<'_>, app: &App) {
        self.editor.dialog(ui, (self.game, &mut self.options), app);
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
