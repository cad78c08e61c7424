//! The room between matches.

use super::bracket::BracketPanel;
use super::people::People;
use super::share::Share;
use super::{Departure, Exit, Table, night};
use crate::catalogue::GameEntry;
use crate::client::Client;
use crate::gfx::{Font, Rect, theme, tr};
use crate::room::{Command, Format, Room, RoomSettings, Roster};
use crate::sim::MAX_SEATS;
use crate::ui::clipboard;
use crate::ui::couch::{self, CouchScreen};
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
    bracket: BracketPanel,
    shows_night: bool,
}

impl Lobby {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) -> Option<Exit> {
        let roster = table.client.room().and_then(Room::roster)?.clone();
        let (mut settings, room) = (roster.settings.clone(), table.client.room()?);
        let (game, is_host) = (room.game()?, room.is_host());
        let is_covered = self.people.has_dialog()
            || self.share.is_some()
            || self.editor.is_open
            || self.bracket.has_dialog()
            || self.shows_night;
        let (footer, step) = footer(table.client, &roster)?;
        let mut opens_couch = false;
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
                self.bracket.show(ui, table, &roster);
                let mut columns =
                    ui.columns([if ui.canvas.is_compact() { 1.2 } else { 1.65 }, 1.0]);
                columns.fill(ui, |ui| {
                    self.people.list(ui, table, &roster);
                    table.chat_panel(ui);
                });
                columns.panel(ui, "", |ui| {
                    ui.read_only(!is_host, |ui| self.settings(ui, table, (game, &mut settings)));
                    self.shows_night |= ui.button("game-night", ui.row(), &tr!("game-night"));
                    opens_couch = settings.format == Format::Fixed && couch::button(ui, table.app);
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
        let closed = self.shows_night.then(|| night::dialog(ui, table, &mut settings)).flatten();
        self.shows_night &= closed.is_none();
        if settings != roster.settings {
            table.command(Command::Configure(settings));
        }
        self.people.dialog(ui, table, &roster);
        self.bracket.dialog(ui, table);
        if let Some(exit) = closed.flatten() {
            return Some(exit);
        }
        self.share.take_if(|share| !share.show(ui, &mut table.app.toasts));
        if opens_couch {
            table.command(Command::Ready(false));
            return Some(Exit::Go(Go::open(CouchScreen::new(game, table.app))));
        }
        match pressed? {
            "back" => return Some(Exit::Ask(Departure::Leave)),
            "settings" => {
                table.command(Command::Ready(false));
                return Some(Exit::Go(Go::open(SettingsScreen::new(table.app))));
            }
            _ => match step {
                Some(command) => table.command(command),
                None => table.start(),
            },
        };
        None
    }

    fn invitation(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, mut row: Rect) {
        let Some(invite) = table.client.invite() else { return };
        let station = table.client.station();
        let link =
            if invite.watch_link.is_some() || station.is_some() { "share" } else { "copy-link" };
        let copies = [("copy", Some(&invite.room)), (link, invite.link.as_ref())];
        let copies: Vec<_> =
            copies.into_iter().filter_map(|(id, text)| Some((id, text?))).collect();
        let pitch = if ui.canvas.is_compact() { 96.0 } else { 150.0 };
        let buttons = row.cut_right(pitch * copies.len() as f32 - GAP);
        for (index, &(id, text)) in copies.iter().enumerate() {
            match ui.button(id, buttons.cell(index, [copies.len(), 1], GAP), &tr!(id)) {
                true if id == "share" => self.share = Share::new(invite, station.as_ref()),
                true => clipboard::copy(text, "copied", &mut table.app.toasts),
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
        night::playlist_row(ui, settings);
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

/// With what its main button does, unless that is to start the match.
fn footer(client: &Client, roster: &Roster) -> Option<(Footer, Option<Command>)> {
    let (room, me) = (client.room()?, roster.member(client.room()?.me())?);
    let (is_seated, is_drawn) = (roster.seat_of(me.id).is_some(), roster.tournament().is_some());
    let status = match (night::own_place(client), room.check_start()) {
        _ if client.is_seeking() => (tr!("quick-seeking"), theme::GOLD),
        _ if roster.is_finished() => (tr!("refused-finished"), theme::GOLD),
        (Some(place), _) => place,
        _ if roster.in_match() => (tr!("room-in-match"), theme::MUTED),
        (_, Ok(())) if room.is_host() => (tr!("room-all-ready"), theme::GOOD),
        (_, Err(refusal)) if room.is_host() => (words::refusal(&refusal, Some(room)), theme::MUTED),
        _ if me.ready || !is_seated => (tr!("waiting-for-host"), theme::MUTED),
        _ if roster.host_wants_rematch => (tr!("host-wants-rematch"), theme::GOLD),
        _ => (tr!("room-press-ready"), theme::GOLD),
    };
    let go = match (room.is_host(), is_seated) {
        _ if roster.is_finished() || me.is_watch_only => None,
        (true, _) if roster.settings.format.is_tournament() && !is_drawn => {
            Some(("make-draw", Some(Command::Draw)))
        }
        (true, _) => Some(("start", None)),
        (_, true) => {
            Some((if me.ready { "unready" } else { "ready" }, Some(Command::Ready(!me.ready))))
        }
        _ if is_drawn => None,
        _ if roster.is_waiting(me.id) => Some(("leave-queue", Some(Command::Sit(false)))),
        _ if roster.has_room_to_wait() => Some(("join-queue", Some(Command::Sit(true)))),
        _ => Some(("take-seat", Some(Command::Sit(true)))),
    };
    let mut buttons = vec![Button::way_out("back", tr!("leave")), Button::named("settings")];
    // Leaving the queue by a slip would cost the place in it.
    buttons.extend(go.as_ref().map(|(label, command)| match command {
        Some(Command::Sit(false)) => Button::named("leave-queue"),
        _ => Button::main("go", tr!(label)),
    }));
    Some((Footer { buttons, status: Some(status) }, go.and_then(|(_, command)| command)))
}
