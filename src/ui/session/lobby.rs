//! The room between matches.

use macroquad::miniquad::window::clipboard_set;

use super::people::People;
use super::share::Share;
use super::{Exit, Table};
use crate::catalogue::GameEntry;
use crate::gfx::{Font, Rect, theme, tr};
use crate::room::{Command, Room, RoomSettings, Roster};
use crate::sim::MAX_SEATS;
use crate::ui::screen::Go;
use crate::ui::settings::SettingsScreen;
use crate::ui::start::options::{self, OptionsEditor};
use crate::ui::widgets::{self, CONTENT, FOOTER, GAP, ROW, Rows, Ui, columns};
use crate::ui::words;

const SERIES: [u8; 8] = [0, 2, 3, 5, 7, 10, 15, 20];
const DELAYS_SECONDS: [u16; 7] =
    [0, 10, 30, 60, 120, 300, RoomSettings::MAX_SPECTATOR_DELAY_SECONDS];
const WAITS_SECONDS: [u16; 8] = [0, 5, 15, 30, 60, 120, 300, RoomSettings::MAX_WAIT_SECONDS];

#[derive(Default)]
pub(super) struct Lobby {
    people: People,
    editor: OptionsEditor,
    share: Option<Share>,
}

impl Lobby {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) -> Option<Exit> {
        let roster = table.client.room().and_then(Room::roster)?.clone();
        let (mut settings, room) = (roster.settings.clone(), table.client.room()?);
        let (game, is_host) = (room.game()?, room.is_host());
        let is_covered = self.people.has_dialog() || self.share.is_some() || self.editor.is_open;
        let exit = ui.beneath(is_covered, |ui| {
            ui.page(&tr!(if roster.settings.test { "test-room" } else { "room" }));
            invitation(ui, table, &mut self.share);
            let [left, right] = columns(CONTENT, [1.65, 1.0]);
            let mut rows = Rows(left);
            self.people.list(ui, table, &roster, &mut rows);
            table.chat_panel(ui, rows.0);
            ui.read_only(!is_host, |ui| self.settings(ui, table, (game, &mut settings), right));
            self.footer(ui, table, &roster)
        });
        if settings.options.game == game.id {
            ui.read_only(!is_host, |ui| {
                self.editor.dialog(ui, (game, &mut settings.options), table.app)
            });
        }
        if settings != roster.settings {
            table.command(Command::Configure(settings));
        }
        self.people.dialog(ui, table, &roster);
        self.share.take_if(|share| !share.show(ui, &mut table.app.toasts));
        exit
    }

    fn footer(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, roster: &Roster) -> Option<Exit> {
        let [leave, settings, status, go] = columns(FOOTER, [170.0, 200.0, 538.0, 220.0]);
        // Leaving gives up the seat, so Escape only points the way.
        let is_leaving = ui.button("back", leave, &tr!("leave"))
            || ui.has_focus("back") && ui.take(widgets::Command::Back);
        if ui.take(widgets::Command::Back) {
            ui.set_focus("back");
        }
        let opens_settings = ui.button("settings", settings, &tr!("settings"));
        let room = table.client.room()?;
        let is_ready = roster.member(room.me())?.ready;
        let (news, color) = match room.check_start() {
            _ if roster.in_match() => (tr!("room-in-match"), theme::MUTED),
            _ if !room.is_host() && (is_ready || roster.seat_of(room.me()).is_none()) => {
                (tr!("waiting-for-host"), theme::MUTED)
            }
            _ if !room.is_host() => (tr!("room-press-ready"), theme::GOLD),
            Ok(()) => (tr!("room-all-ready"), theme::GOOD),
            Err(refusal) => (words::refusal(&refusal, Some(room)), theme::MUTED),
        };
        let style = Font::Body.color(color).right().within(status.w - GAP);
        ui.canvas.text(&news, status.right() - GAP, status.center().y, style);
        ui.prefer("go");
        if room.is_host() {
            if ui.main_button("go", go, &tr!("start")) {
                table.start();
            }
        } else if roster.seat_of(room.me()).is_none() {
            if ui.button("go", go, &tr!("take-seat")) {
                table.command(Command::Sit(true));
            }
        } else if ui.main_button("go", go, &tr!(if is_ready { "unready" } else { "ready" })) {
            table.command(Command::Ready(!is_ready));
        }
        if opens_settings {
            table.command(Command::Ready(false));
            return Some(Exit::Go(Go::open(SettingsScreen::new(table.app))));
        }
        is_leaving.then_some(Exit::Go(Go::Back))
    }
}

fn invitation(ui: &mut Ui<'_>, table: &mut Table<'_>, share: &mut Option<Share>) {
    let Some(invite) = table.client.invite() else { return };
    let copies = [("copy", Some(&invite.room)), ("copy-link", invite.link.as_ref())];
    let copies: Vec<_> = copies.into_iter().filter_map(|(id, text)| Some((id, text?))).collect();
    let pitch = 150.0;
    let left = CONTENT.right() + GAP - pitch * copies.len() as f32;
    for (index, (id, text)) in copies.into_iter().enumerate() {
        let rect = Rect::new(left + index as f32 * pitch, 26.0, pitch - GAP, ROW);
        if id == "copy-link" && invite.watch_link.is_some() {
            if ui.button("share", rect, &tr!("share")) {
                *share = Share::new(invite);
            }
        } else if ui.button(id, rect, &tr!(id)) {
            clipboard_set(text);
            table.app.toasts.tell(tr!("copied"));
        }
    }
    let room = left - 2.0 * GAP - 460.0;
    let fits = ui.canvas.text_width(&invite.room, Font::Title) <= room;
    let font = if fits { Font::Title } else { Font::Heading };
    let style = font.color(theme::GOLD).right().shadowed().within(room);
    ui.canvas.text(&invite.room, left - 2.0 * GAP, 48.0, style);
}

impl Lobby {
    /// The host changes them, and the guests see them.
    fn settings(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        (mut game, settings): (&'static GameEntry, &mut RoomSettings),
        area: Rect,
    ) {
        let Some(room) = table.client.room() else { return };
        let mut rows = ui.panel(area, "");
        let mut shared = table.app.catalogue.games.to_vec();
        shared.retain(|game| room.who_lacks(game).is_none());
        if ui.choice("game", rows.row(), &tr!("game"), &mut game, &shared, |game| game.name()) {
            let seats = room.roster().map_or(0, |roster| roster.seats.len());
            settings.options = options::usual(game, seats.max(2));
        }
        self.editor.rows(ui, &mut rows, (game, &mut settings.options), table.app);
        if game.options_of(&settings.options).next().is_some() {
            self.editor.button(ui, rows.row(), game, &settings.options);
        }
        let or_off = |number: u16, text: String| if number == 0 { tr!("off") } else { text };
        ui.choice(
            "first_to",
            rows.row(),
            &tr!("first-to"),
            &mut settings.first_to,
            &SERIES,
            |&n| or_off(n.into(), n.to_string()),
        );
        let most = game.max_seats().min(MAX_SEATS) as u8;
        let mut players = settings.max_players.min(most);
        let counts: Vec<_> = (1..=most).collect();
        if ui.choice(
            "players",
            rows.row(),
            &tr!("max-players"),
            &mut players,
            &counts,
            u8::to_string,
        ) {
            // The most that this game takes means the most that any does.
            settings.max_players = if players == most { MAX_SEATS as u8 } else { players };
        }
        ui.choice(
            "wait",
            rows.row(),
            &tr!("wait"),
            &mut settings.wait_seconds,
            &WAITS_SECONDS,
            |&seconds| or_off(seconds, tr!("wait-seconds", seconds = seconds)),
        );
        let mut feed = settings.spectators.then_some(settings.spectator_delay_seconds);
        let feeds: Vec<_> = DELAYS_SECONDS.map(Some).into_iter().chain([None]).collect();
        if ui.choice("spectators", rows.row(), &tr!("spectators"), &mut feed, &feeds, |feed| {
            match feed {
                None => tr!("off"),
                Some(0) => tr!("spectators-live"),
                Some(seconds) => tr!("spectators-delayed", seconds = seconds),
            }
        }) {
            (settings.spectators, settings.spectator_delay_seconds) =
                (feed.is_some(), feed.unwrap_or(0));
        }
        ui.switch("test", rows.row(), &tr!("test-room"), &mut settings.test);
    }
}
