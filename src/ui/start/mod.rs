//! The screens that lead to a match: Play, Host, Join or Watch, Rejoin, and playing on from a replay.

mod host;
mod join;
mod listed;
pub(super) mod options;
mod play;
mod play_on;
mod presets;
pub(super) mod rejoin;
mod venue;
mod welcome;

pub(super) use host::Host;
pub(super) use join::Join;
pub(super) use play::Play;
pub(super) use play_on::PlayOnForm;
pub(super) use welcome::follow;
#[cfg(test)]
pub(super) use welcome::follow_as;

use tandem_kit::presentation::Presentation;

use self::options::OptionsEditor;
use super::app::App;
use super::notice::Notice;
use super::rehearsal::Rehearsal;
use super::screen::Go;
use super::session::Session;
use super::widgets::{Footer, Ui};
use super::words;
use crate::catalogue::GameEntry;
use crate::client::meet::{Meeting, Saved};
use crate::client::{Client, Config};
use crate::gfx::{HEIGHT, WIDTH, theme};
use crate::room::Wish;
use crate::sim::Options;
use crate::transport::{Invite, NetworkError};

/// Tabs for the games, a glimpse of the chosen one, and its options.
struct GamePicker {
    game: &'static GameEntry,
    options: Options,
    editor: OptionsEditor,
    /// How many the match will have, as far as that is known.
    seats: usize,
    glimpse: Option<Rehearsal>,
}

impl GamePicker {
    /// Both screens open on a mode for two.
    const SEATS: usize = 2;

    fn new(game: &'static GameEntry) -> Self {
        let (options, editor) = (options::usual(game, Self::SEATS), OptionsEditor::default());
        Self { game, options, editor, seats: game.max_seats(), glimpse: None }
    }

    /// A page with the game's options, then the screen's `own` rows, and its `notes` under the glimpse.
    /// Gives the id of the footer's button that was pressed.
    fn page<T>(
        &mut self,
        (ui, app): (&mut Ui<'_>, &mut App),
        (title, footer): (&str, &Footer),
        own: impl FnOnce(&mut Ui<'_>, &mut App, &Self) -> T,
        notes: impl FnOnce(&mut Ui<'_>, &App, &Self, T),
    ) -> Option<&'static str> {
        let pressed = ui.beneath(self.editor.is_open, |ui| {
            ui.page(title, footer, |ui| {
                self.tabs(ui, app);
                let mut columns = ui.columns([1.0; 2]);
                let chosen = columns.panel(ui, "", |ui| {
                    self.editor.rows(ui, (self.game, &mut self.options), app);
                    own(ui, app, self)
                });
                columns.panel(ui, "", |ui| {
                    self.glimpse(ui);
                    notes(ui, app, self, chosen);
                });
            })
        });
        self.editor.dialog(ui, (self.game, &mut self.options), self.seats, app);
        pressed
    }

    fn tabs(&mut self, ui: &mut Ui<'_>, app: &App) {
        let games = app.catalogue.games;
        let tabs: Vec<_> = games.iter().map(|game| (game.id, game.name())).collect();
        let mut tab = games.iter().position(|&game| game == self.game).unwrap_or(0);
        if ui.tabs(&mut tab, &tabs) {
            *self = Self::new(games[tab]);
        }
    }

    fn glimpse(&mut self, ui: &Ui<'_>) {
        if self.glimpse.as_ref().is_none_or(|it| it.has_ended() || *it.options() != self.options) {
            self.glimpse = Rehearsal::of_options(self.game, &self.options);
        }
        let screen =
            ui.strip((ui.width() * HEIGHT / WIDTH).min(if ui.is_short() { 130.0 } else { 230.0 }));
        self.glimpse.iter_mut().for_each(|glimpse| glimpse.show(&ui.canvas.part(screen)));
        ui.canvas.outline(screen, 2.0, theme::EDGE);
        ui.note(&self.game.about(), theme::TEXT);
    }
}

fn meeting(app: &App) -> Meeting {
    Meeting {
        saved: Saved { server: app.server().cloned(), ..Saved::from(&app.settings) },
        port_mapping: app.settings.port_mapping,
        web_url: app.site.page.clone(),
        ..Meeting::default()
    }
}

/// `room` is a code, an invite link or an address.
pub(super) fn enter(room: &str, wish: Wish, app: &mut App) -> Go {
    enter_as(app.party_config(), room, wish, app)
}

fn enter_as(config: Config, room: &str, wish: Wish, app: &mut App) -> Go {
    let meeting = Meeting { title: config.person.name.to_string(), ..meeting(app) };
    let dial = |listeners| app.reach.join(&Meeting { listeners, ..meeting }, room);
    let wish = if Invite::is_to_watch(room) { Wish::Watch } else { wish };
    match Client::join_over(config, wish, room, dial) {
        Ok(client) if Invite::is_to_stream(room) => {
            Go::open(Session::new(client, app).streaming(true))
        }
        client => connect(client, app),
    }
}

fn connect(client: Result<Client, NetworkError>, app: &mut App) -> Go {
    app.save_settings();
    match client {
        Ok(client) => Go::open(Session::new(client, app)),
        Err(error) => Go::open(Notice::new(tr!("cannot-connect"), words::network_error(&error))),
    }
}
