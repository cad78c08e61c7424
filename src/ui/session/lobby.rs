//! The room between matches.

use std::time::Duration;

use tandem_kit::presentation::COMMON_WORDS;
use tandem_kit::presentation::Presentation;
use web_time::Instant;

use super::bracket::BracketPanel;
use super::night::NightDialog;
use super::people::{self, People};
use super::share::Share;
use super::{Departure, Exit, Table, night};
use crate::catalogue::GameEntry;
use crate::client::Client;
use crate::gfx::{Font, Rect, theme};
use crate::room::{Access, Command, Edit, Format, RoomSettings, Roster};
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
/// For the host to take new settings, after which the screen shows the room's own again.
const ANSWER_TIME: Duration = Duration::from_secs(2);
const DELAYS_SECONDS: [u16; 7] =
    [0, 10, 30, 60, 120, 300, RoomSettings::MAX_SPECTATOR_DELAY_SECONDS];
const WAITS_SECONDS: [u16; 8] = [0, 5, 15, 30, 60, 120, 300, RoomSettings::MAX_WAIT_SECONDS];

#[derive(Default)]
pub(super) struct Lobby {
    people: People,
    editor: OptionsEditor,
    share: Option<Share>,
    bracket: BracketPanel,
    night: Option<NightDialog>,
    /// Settings on their way to the host, which the next change builds on.
    asked: Option<(RoomSettings, Instant)>,
}

impl Lobby {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) -> Option<Exit> {
        let roster = table.client.roster()?.clone();
        self.asked.take_if(|(asked, at)| {
            asked == roster.settings() || table.app.now >= *at + ANSWER_TIME
        });
        let shown = self.asked.as_ref().map_or(roster.settings(), |it| &it.0).clone();
        let (mut settings, has_controls) = (shown.clone(), table.client.room()?.has_controls());
        let game = table.app.catalogue.find(&shown.options.game).ok()?;
        let is_covered = self.people.has_dialog()
            || self.share.is_some()
            || self.editor.is_open
            || self.bracket.has_dialog()
            || self.night.is_some();
        let (footer, step) = footer(table.client, &roster)?;
        let mut opens_couch = false;
        let pressed = ui.beneath(is_covered, |ui| {
            let aside = ui.title(&tr!(if roster.settings().test { "test-room" } else { "room" }));
            let is_aside = aside.w >= INVITATION_WIDTH;
            if is_aside {
                self.invitation(ui, table, aside);
            }
            ui.body(&footer, |ui| {
                if !is_aside {
                    self.invitation(ui, table, ui.row());
                }
                let changes = words::changed_options(game, &shown.options.values);
                if !has_controls && !changes.is_empty() {
                    ui.note(&tr!("room-own-options", changes = changes.join(" · ")), theme::GOLD);
                }
                self.bracket.show(ui, table, &roster);
                let mut columns =
                    ui.columns([if ui.canvas.is_compact() { 1.2 } else { 1.65 }, 1.0]);
                columns.fill(ui, |ui| {
                    self.people.list(ui, table, &roster);
                    if let Some(exposure) = table.client.exposure() {
                        ui.note(&tr!("exposure", kind = format!("{exposure:?}")), theme::MUTED);
                    }
                    table.chat_panel(ui);
                });
                columns.panel(ui, "", |ui| {
                    ui.read_only(!has_controls, |ui| {
                        self.settings(ui, table, (game, &mut settings))
                    });
                    if ui.button("game-night", ui.row(), &tr!("game-night")) {
                        self.night = Some(NightDialog::default());
                    }
                    opens_couch = *roster.format() == Format::Fixed && couch::button(ui, table.app);
                });
                self.people.audience(ui, table, &roster);
            })
        });
        if settings.options.game == game.id {
            ui.read_only(!has_controls, |ui| {
                self.editor.dialog(
                    ui,
                    (game, &mut settings.options),
                    roster.table().seats().len().max(2),
                    table.app,
                )
            });
        }
        let closed = self.night.as_mut().and_then(|night| night.show(ui, table, &mut settings));
        self.night.take_if(|_| closed.is_some());
        if settings != shown && table.command(Edit::Configure(Box::new(settings.clone()))) {
            self.asked = Some((settings, table.app.now));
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
            "free-seat" => table.command(people::free_kept_seat(table.client.room()?, &roster)?),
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

    /// Whoever has the controls changes them, and the others see them.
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
            let seats = room.roster().map_or(0, |roster| roster.table().seats().len());
            settings.options = options::usual(game, seats.max(2));
        }
        self.editor.rows(ui, (game, &mut settings.options), table.app);
        night::playlist_row(ui, settings);
        let or_off =
            |number: u16, text: String| if number == 0 { COMMON_WORDS.get("off") } else { text };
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
            None => COMMON_WORDS.get("off"),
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
    let has_controls = room.has_controls();
    let status = match (night::own_place(client), room.check_start()) {
        _ if client.is_seeking() => (tr!("quick-seeking"), theme::GOLD),
        _ if roster.is_finished() => (tr!("refused-finished"), theme::GOLD),
        (Some(place), _) => place,
        _ if roster.in_match() => (tr!("room-in-match"), theme::MUTED),
        (_, Ok(())) if has_controls => (tr!("room-all-ready"), theme::GOOD),
        (_, Err(refusal)) if has_controls => (words::refusal(&refusal, Some(room)), theme::MUTED),
        _ if me.ready || !is_seated => (people::waiting_for_start(room, roster), theme::MUTED),
        _ if roster.is_rematch_wanted() => (people::rematch_wanted(roster), theme::GOLD),
        _ => (tr!("room-press-ready"), theme::GOLD),
    };
    let main =
        |label: &str, command: Option<Command>| Some((Button::main("go", tr!(label)), command));
    let go = match () {
        () if roster.is_finished() || me.access == Access::WatchOnly => None,
        () if has_controls && matches!(roster.format(), Format::SignUp { .. }) => {
            main("make-draw", Some(Edit::Draw.into()))
        }
        () if has_controls => main("start", None),
        () if is_seated => {
            main(if me.ready { "unready" } else { "ready" }, Some(Command::Ready(!me.ready)))
        }
        () if is_drawn => None,
        // Leaving the queue by a slip would cost the place in it.
        () if roster.is_waiting(me.id) => {
            Some((Button::named("leave-queue"), Some(Edit::Sit(false).into())))
        }
        () => main(
            if roster.has_room_to_wait() { "join-queue" } else { "take-seat" },
            Some(Edit::Sit(true).into()),
        ),
    };
    let (button, command) = go.unzip();
    let buttons = [Button::way_out("back", tr!("leave")), Button::named("settings")]
        .into_iter()
        .chain(people::free_kept_seat(room, roster).map(|_| Button::named("free-seat")))
        .chain(button);
    Some((Footer { buttons: buttons.collect(), status: Some(status) }, command.flatten()))
}
