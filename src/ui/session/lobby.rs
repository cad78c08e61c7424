//! The room between matches: its link, its game, its people and its chat.

use tandem_kit::presentation::Presentation;

use super::bracket::BracketPanel;
use super::game_page::GamePage;
use super::night::NightDialog;
use super::people::{self, People};
use super::room_options::RoomOptions;
use super::share::{self, Share};
use super::{Departure, Exit, Table, night};
use crate::catalogue::GameEntry;
use crate::client::Client;
use crate::gfx::theme;
use crate::room::{Access, Command, Edit, Format, Lock, RoomSettings, Roster};
use crate::ui::couch::{self, CouchScreen};
use crate::ui::screen::Go;
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{Button, Card, Footer, Ui};
use crate::ui::words;

/// With less room beside the title, the code has a row of its own.
const INVITATION_WIDTH: f32 = 320.0;

/// What is one press away.
enum Dialog {
    Share(Share),
    Night(NightDialog),
    Options(Box<RoomOptions>),
}

#[derive(Default)]
pub(super) struct Lobby {
    people: People,
    bracket: BracketPanel,
    dialog: Option<Dialog>,
    /// In place of all the rest.
    game_page: Option<GamePage>,
}

impl Lobby {
    pub(super) fn name(&self) -> &'static str {
        if self.game_page.is_some() { "room-game" } else { "room" }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        is_cut_off: bool,
    ) -> Option<Exit> {
        let roster = table.client.roster()?.clone();
        if let Some(page) = &mut self.game_page {
            page.show(ui, table, &roster)?;
            self.game_page = None;
            ui.start_afresh();
            return None;
        }
        let game = table.client.room()?.game()?;
        let is_covered =
            self.people.has_dialog() || self.bracket.has_dialog() || self.dialog.is_some();
        let (footer, step) = footer(table.client, &roster)?;
        let mut chosen = None;
        let pressed = ui.beneath(is_covered, |ui| {
            let aside = ui.title(&game.name());
            if table.client.invite().is_some() {
                let row = if aside.w >= INVITATION_WIDTH { aside } else { ui.row() };
                self.dialog = self.dialog.take().or(share::row(ui, table, row).map(Dialog::Share));
            }
            if is_cut_off {
                ui.note(&tr!("room-cut-off"), theme::WARNING);
            }
            ui.above(&footer, |ui, room| {
                table.beside_chat(ui, room, |ui, table| {
                    chosen = self.body(ui, table, game, &roster)
                });
            })
        });
        self.people.dialog(ui, table, &roster);
        self.bracket.dialog(ui, table);
        if let Some(exit) = self.dialog(ui, table, &roster) {
            self.dialog = None;
            return exit;
        }
        match pressed.or(chosen)? {
            "back" => return Some(Exit::Ask(Departure::Leave)),
            "game" => {
                self.game_page = Some(GamePage::new(table, &roster));
                ui.start_afresh();
            }
            "game-night" => self.dialog = Some(Dialog::Night(NightDialog::default())),
            "more" => self.dialog = Some(Dialog::Options(Box::default())),
            "lock" => {
                let lock =
                    if roster.settings().lock == Lock::Locked { Lock::Open } else { Lock::Locked };
                table.configure(RoomSettings { lock, ..roster.settings().clone() });
            }
            id @ ("settings" | "couch") => {
                table.command(Command::Ready(false));
                return Some(Exit::Go(match id {
                    "couch" => Go::open(CouchScreen::new(game, ui, table.app)),
                    _ => Go::open(SettingsScreen::new(table.app)),
                }));
            }
            "free-seat" => {
                _ = table.command(people::free_kept_seat(table.client.room()?, &roster)?)
            }
            _ => match step {
                Some(command) => _ = table.command(command),
                None => _ = table.start(),
            },
        }
        None
    }

    /// Gives where it leads, once it is closed.
    fn dialog(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        roster: &Roster,
    ) -> Option<Option<Exit>> {
        match self.dialog.as_mut()? {
            Dialog::Share(share) => (!share.show(ui, &mut table.app.toasts)).then_some(None),
            Dialog::Night(night) => night.show(ui, table, roster).map(|()| None),
            Dialog::Options(options) => options.show(ui, table, roster),
        }
    }

    /// Gives the id of what was pressed.
    fn body(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        game: &'static GameEntry,
        roster: &Roster,
    ) -> Option<&'static str> {
        let has_controls = table.client.room()?.has_controls();
        let is_locked = roster.settings().lock == Lock::Locked;
        let card = ui.cards(&[game_card(table, game, roster.settings(), has_controls)]);
        let lock = Button::new("lock", tr!(if is_locked { "unlock" } else { "lock" }));
        let buttons = [
            Some(Button::named("game-night")),
            has_controls.then_some(lock),
            Some(Button::named("more")),
        ];
        let pressed = ui.buttons(&Vec::from_iter(buttons.into_iter().flatten()));
        if is_locked {
            ui.note(&tr!("room-locked"), theme::MUTED);
        }
        self.bracket.show(ui, table, roster);
        // Under a crowd, nobody would find it.
        let (has_couch, is_crowd) = (*roster.format() == Format::Fixed, people::is_crowd(roster));
        let mut opens_couch = has_couch && is_crowd && couch::row(ui, table.app, game);
        self.people.list(ui, table, roster);
        opens_couch |= has_couch && !is_crowd && couch::row(ui, table.app, game);
        if let Some(exposure) = table.client.exposure() {
            ui.note(&tr!("exposure", kind = format!("{exposure:?}")), theme::MUTED);
        }
        pressed.or(card.map(|_| "game")).or(opens_couch.then_some("couch"))
    }
}

/// All that a guest says yes to with Ready.
fn game_card(
    table: &Table<'_>,
    game: &GameEntry,
    settings: &RoomSettings,
    has_controls: bool,
) -> Card {
    let RoomSettings { options, first_to, test, .. } = settings;
    let rules = (game.rule_sets.len() > 1).then(|| game.text("rules", &options.rules));
    let title = [game.text("mode", &options.mode)].into_iter().chain(rules);
    let mut terms = Vec::from_iter(words::map(game, &options.map_label()));
    terms.extend((options.level > 1).then(|| format!("{} {}", tr!("level"), options.level)));
    terms.extend((*first_to > 0).then(|| tr!("series-goal", goal = first_to)));
    terms.extend(test.then(|| tr!("test-room")));
    terms.extend(words::changed_options(game, &options.values));
    let about = words::note(game, "mode", &options.mode).unwrap_or_else(|| game.about());
    let lines = [if terms.is_empty() { about } else { terms.join(" · ") }];
    let lines = lines.into_iter().chain(night::playlist(table.app, settings));
    Card {
        id: "game".to_owned(),
        title: Vec::from_iter(title).join(" · "),
        tag: tr!(if has_controls { "game-change" } else { "game-details" }),
        note: Vec::from_iter(lines).join("\n"),
        is_chosen: true,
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
        _ if has_controls => (people::waiting_for_start(room, roster), theme::MUTED),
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
