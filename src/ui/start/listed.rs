//! The rooms that a server lists, and Quick match.

use tandem_kit::presentation::Presentation;
use web_time::Instant;

use super::{connect, enter_as, meeting};
use crate::catalogue::GameEntry;
use crate::client::{Client, Config, Directory};
use crate::gfx::theme;
use crate::room::{Approach, Wish};
use crate::transport::WebError;
use crate::transport::listing::Listed;
use crate::ui::app::App;
use crate::ui::screen::Go;
use crate::ui::widgets::{TableCell, Ui};
use crate::ui::words;

pub(super) struct RoomBrowser {
    directory: Directory,
    opened: Instant,
    rooms: Option<Result<Vec<Listed>, WebError>>,
    quick_game: Option<&'static GameEntry>,
}

impl RoomBrowser {
    /// `None` without a server.
    pub(super) fn new(app: &App) -> Option<Self> {
        let directory = Directory::of(&meeting(app).server_address().ok()?, app.reach.web());
        Some(Self { directory, opened: app.now, rooms: None, quick_game: None })
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, wish: Wish, app: &mut App) -> Option<Go> {
        self.rooms = self.directory.poll(app.now - self.opened).or(self.rooms.take());
        let mut go = None;
        if wish != Wish::Watch {
            let games = Vec::from_iter(
                [None].into_iter().chain(app.catalogue.games.iter().copied().map(Some)),
            );
            ui.choice("quick-game", &tr!("game"), &mut self.quick_game, &games, |game| {
                game.map_or_else(|| tr!("any-game"), GameEntry::name)
            });
            if ui.button("quick", ui.row(), &tr!("quick-match")) {
                go = Some(connect(
                    Client::quick(app.client_config(), self.quick_game, meeting(app)),
                    app,
                    |session| session,
                ));
            }
        }
        let rooms = match &self.rooms {
            Some(Ok(rooms)) if !rooms.is_empty() => rooms,
            state => {
                let (text, color) = match state {
                    None => (tr!("listed-asking"), theme::MUTED),
                    Some(Ok(_)) => (tr!("listed-none"), theme::MUTED),
                    Some(Err(fault)) => {
                        (tr!("listed-fault", cause = fault.to_string()), theme::WARNING)
                    }
                };
                ui.note(&text, color);
                return go;
            }
        };
        for (index, row) in ui.list(rooms.len(), ui.row_height(4, ui.width())) {
            // By code, so that the focus stays with its room as the list changes.
            let room = &rooms[index];
            if ui.tile(&format!("listed-{}", room.room), row) {
                let config = Config { approach: Approach::List, ..app.party_config() };
                go = Some(enter_as(config, room.room.as_str(), wish, app));
            }
            ui.cells(row, &cells(room, app));
        }
        go
    }
}

fn cells(room: &Listed, app: &App) -> [TableCell; 4] {
    let played = match app.catalogue.find(room.game.as_str()) {
        Ok(game) => words::listed_title(game, room),
        Err(_) => room.game.to_string(),
    };
    let (key, color) = match room {
        _ if room.people < room.seats => ("listed-open", theme::GOOD),
        Listed { queue: true, .. } => ("listed-queue", theme::GOLD),
        Listed { playing: true, .. } => ("listed-playing", theme::MUTED),
        _ => ("listed-full", theme::MUTED),
    };
    [
        (1.2, words::short(&room.host), theme::TEXT),
        (1.0, tr!(key, people = room.people, seats = room.seats), color),
        (2.2, played, theme::TEXT),
        (0.6, tr!("listed-ping", ms = room.ping_ms), theme::MUTED),
    ]
}
