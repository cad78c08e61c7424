//! The room between matches.

use super::people::People;
use super::share::Share;
use super::{Departure, Exit, Table};
use crate::catalogue::GameEntry;
use crate::gfx::{Font, Rect, theme, tr};
use crate::room::{Command, Room, RoomSettings, Roster};
use crate::sim::MAX_SEATS;
use crate::ui::clipboard;
use crate::ui::screen::Go;
use crate::ui::settings::SettingsScreen;
use crate::ui::start::options::{self, OptionsEditor};
use crate::ui::widgets::{Button, Footer, GAP, Ui};
use crate::ui::words;

/// With less room beside the title, the code has a row of its own.
const INVITATION_WIDTH: f32 = 370.0;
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
        let (game, is_host, me) = (room.game()?, room.is_host(), room.me());
        let is_covered = self.people.has_dialog() || self.share.is_some() || self.editor.is_open;
        let footer = footer(room, &roster)?;
        let pressed = ui.beneath(is_covered, |ui| {
            let aside = ui.title(&tr!(if roster.settings.test { "test-room" } else { "room" }));
            let is_aside = aside.w >= INVITATION_WIDTH;
            if is_aside {
                self.invitation(ui, table, aside);
            }
            ui.body(&footer, |ui| {
                if !is_aside {
                    self.invitation(ui, table, ui.row());
                }
                let changes = words::changed_options(game, &roster.settings.options.values);
                if !is_host && !changes.is_empty() {
                    ui.note(&tr!("room-own-options", changes = changes.join(" · ")), theme::GOLD);
                }
                let mut columns =
                    ui.columns([if ui.canvas.is_compact() { 1.2 } else { 1.65 }, 1.0]);
                columns.fill(ui, |ui| {
                    self.people.list(ui, table, &roster);
                    table.chat_panel(ui);
                });
                columns.panel(ui, "", |ui| {
                    ui.read_only(!is_host, |ui| self.settings(ui, table, (game, &mut settings)));
                });
                self.people.audience(ui, table, &roster);
            })
        });
        if settings.options.game == game.id {
            ui.read_only(!is_host, |ui| {
                self.editor.dialog(
                    ui,
                    (game, &mut settings.options),
                    roster.seats.len().max(2),
                    table.app,
                )
            });
        }
        if settings != roster.settings {
            table.command(Command::Configure(settings));
        }
        self.people.dialog(ui, table, &roster);
        self.share.take_if(|share| !share.show(ui, &mut table.app.toasts));
        match pressed? {
            "back" => return Some(Exit::Ask(Departure::Leave)),
            "settings" => {
                table.command(Command::Ready(false));
                return Some(Exit::Go(Go::open(SettingsScreen::new(table.app))));
            }
            _ if is_host => table.start(),
            _ if roster.seat_of(me).is_none() => table.command(Command::Sit(true)),
            _ => table.command(Command::Ready(!roster.member(me)?.ready)),
        };
        None
    }

    fn invitation(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, mut row: Rect) {
        let Some(invite) = table.client.invite() else { return };
        let link = if invite.watch_link.is_some() { "share" } else { "copy-link" };
        let copies = [("copy", Some(&invite.room)), (link, invite.link.as_ref())];
        let copies: Vec<_> =
            copies.into_iter().filter_map(|(id, text)| Some((id, text?))).collect();
        let pitch = if ui.canvas.is_compact() { 96.0 } else { 150.0 };
        let buttons = row.cut_right(pitch * copies.len() as f32 - GAP);
        for (index, &(id, text)) in copies.iter().enumerate() {
            match ui.button(id, buttons.cell(index, [copies.len(), 1], GAP), &tr!(id)) {
                true if id == "share" => self.share = Share::new(invite),
                true => {
                    clipboard::set(text);
                    table.app.toasts.tell(tr!("copied"));
                }
                false => {}
            }
        }
        row.cut_right(2.0 * GAP);
        ui.canvas.fit(&invite.room, row, Font::Title.color(theme::GOLD).right().shadowed());
    }

    /// The host changes them, and the guests see them.
    fn settings(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        (mut game, settings): (&'static GameEntry, &mut RoomSettings),
    ) {
        let Some(room) = table.client.room() else { return };
        let mut shared = table.app.catalogue.games.to_vec();
        shared.retain(|game| room.who_lacks(game).is_none());
        if ui.choice("game", &tr!("game"), &mut game, &shared, |game| game.name()) {
            let seats = room.roster().map_or(0, |roster| roster.seats.len());
            settings.options = options::usual(game, seats.max(2));
        }
        self.editor.rows(ui, (game, &mut settings.options), table.app);
        let or_off = |number: u16, text: String| if number == 0 { tr!("off") } else { text };
        options::series(ui, &mut settings.first_to, &mut settings.win_by_two);
        let most = game.max_seats().min(MAX_SEATS) as u8;
        let mut players = settings.max_players.min(most);
        let counts: Vec<_> = (1..=most).collect();
        if ui.choice("players", &tr!("max-players"), &mut players, &counts, u8::to_string) {
            // The most that this game takes means the most that any does.
            settings.max_players = if players == most { MAX_SEATS as u8 } else { players };
        }
        ui.choice("wait", &tr!("wait"), &mut settings.wait_seconds, &WAITS_SECONDS, |&seconds| {
            or_off(seconds, tr!("wait-seconds", seconds = seconds))
        });
        let mut feed = settings.spectators.then_some(settings.spectator_delay_seconds);
        let feeds: Vec<_> = DELAYS_SECONDS.map(Some).into_iter().chain([None]).collect();
        if ui.choice("spectators", &tr!("spectators"), &mut feed, &feeds, |feed| match feed {
            None => tr!("off"),
            Some(0) => tr!("spectators-live"),
            Some(seconds) => tr!("spectators-delayed", seconds = seconds),
        }) {
            (settings.spectators, settings.spectator_delay_seconds) =
                (feed.is_some(), feed.unwrap_or(0));
        }
        ui.switch("test", &tr!("test-room"), &mut settings.test);
    }
}

fn footer(room: &Room, roster: &Roster) -> Option<Footer> {
    let (is_ready, is_seated) =
        (roster.member(room.me())?.ready, roster.seat_of(room.me()).is_some());
    let status = match room.check_start() {
        _ if roster.in_match() => (tr!("room-in-match"), theme::MUTED),
        Ok(()) if room.is_host() => (tr!("room-all-ready"), theme::GOOD),
        Err(refusal) if room.is_host() => (words::refusal(&refusal, Some(room)), theme::MUTED),
        _ if is_ready || !is_seated => (tr!("waiting-for-host"), theme::MUTED),
        _ if roster.host_wants_rematch => (tr!("host-wants-rematch"), theme::GOLD),
        _ => (tr!("room-press-ready"), theme::GOLD),
    };
    let go = match (room.is_host(), is_seated, is_ready) {
        (true, ..) => "start",
        (_, false, _) => "take-seat",
        (.., true) => "unready",
        (.., false) => "ready",
    };
    let buttons = vec![
        Button::way_out("back", tr!("leave")),
        Button::named("settings"),
        Button::main("go", tr!(go)),
    ];
    Some(Footer { buttons, status: Some(status) })
}
