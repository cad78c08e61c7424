//! The menu over a match.

use super::{Departure, Exit, Table};
use crate::client::Client;
use crate::gfx::theme;
use crate::netplay::MemberId;
use crate::room::{Command, Edit, PauseStatus, Room};
use crate::ui::editor::Editor;
use crate::ui::help::Help;
use crate::ui::screen::Go;
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{self, Button, Ui};
use crate::ui::words;

/// `people` play at this machine. `practises` is there for somebody who is out, and may.
pub(super) fn menu(
    ui: &mut Ui<'_>,
    table: &mut Table<'_>,
    (status, people): (Option<&PauseStatus>, usize),
    has_own_menu: &mut bool,
    practises: &mut Option<bool>,
) -> Option<Exit> {
    let (is_online, others) = (table.client.is_online(), others(table.client));
    // One way out at a time: first out of the match, and then out of the room.
    let has_seat =
        table.client.room().zip(table.client.contest()).is_some_and(|(room, contest)| {
            let departed = contest.state().departed();
            room.is_playing() && contest.seats_of(room.me()).iter().any(|it| !departed.contains(it))
        });
    let is_muted = |&peer| table.client.room().is_some_and(|room| room.is_muted(peer));
    let mute = if others.iter().any(is_muted) { "unmute-all" } else { "mute-all" };
    let mut items = match (is_online, has_seat && people > 0) {
        (false, _) => vec!["resume", "restart", "settings", "help", "end-game"],
        _ if !table.has_chat() => vec!["resume", "stream", "leave-game"],
        (true, true) => vec!["resume", "say", mute, "end-game"],
        (true, false) => vec!["resume", "say", mute, "stream", "leave-room"],
    };
    let queueing = table.client.room().zip(table.client.roster()).and_then(|(room, roster)| {
        let is_waiting = roster.is_waiting(room.me());
        let label = match is_waiting {
            true => "leave-queue",
            false if roster.has_room_to_wait() => "join-queue",
            false => "take-seat",
        };
        Some((label, Edit::Sit(!is_waiting)))
            .filter(|it| roster.seat_of(room.me()).is_none() && room.allows(&it.1))
    });
    queueing.iter().for_each(|it| items.insert(1, it.0));
    practises.inspect(|&it| items.insert(1, if it { "watch-on" } else { "practise" }));
    let editor = |table: &Table<'_>| {
        let (contest, me) = (table.client.contest()?, table.client.room()?.me());
        let (setup, seat) = (&contest.header().setup, contest.seats_of(me).iter().next()?);
        Editor::of(
            table.app.catalogue.find(&setup.options.game).ok()?,
            setup,
            contest.state(),
            seat,
        )
    };
    if table.client.is_practising() {
        items.insert(2, "editor");
    }
    let (title, note) = match status {
        Some(PauseStatus::Paused { by, ends_in: Some(left) }) => {
            ("paused", tr!("paused-by", name = by.as_str(), seconds = left.as_secs()))
        }
        Some(_) if is_online => ("paused", String::new()),
        Some(_) => match table.client.exemption() {
            Some(why) => ("paused", words::exemption(why)),
            None => ("paused", tr!("pause-offline")),
        },
        None => ("pause-menu", tr!("pause-not-paused")),
    };
    let is_pause_key = ui.press().and_then(|key| table.app.general_action(key)) == Some("pause");
    // A pad's Start also accepts, but here it resumes wherever the focus is.
    let mut chosen = (is_pause_key || ui.take(widgets::Command::Back)).then_some("resume");
    ui.dialog(&tr!(title), 520.0, &[], |ui| {
        let button = |id| match id {
            "end-game" if is_online => Button::new(id, tr!("give-up")),
            _ => Button::named(id),
        };
        chosen = chosen.or(ui.menu(&Vec::from_iter(items.into_iter().map(button))));
        if !note.is_empty() {
            ui.centered_note(&note, theme::MUTED);
        }
    });
    let departure = match chosen? {
        "end-game" => Departure::EndGame,
        "leave-game" | "leave-room" => Departure::Leave,
        "settings" => return Some(Exit::Go(Go::open(SettingsScreen::new(table.app)))),
        "editor" => return editor(table).map(|it| Exit::Go(Go::open(it))),
        "help" => {
            let game = &table.client.contest()?.header().setup.options.game;
            return Some(Exit::Go(Go::open(Help::new(Some(game), people, table.app))));
        }
        "stream" => {
            *has_own_menu = false;
            return Some(Exit::Stream);
        }
        "say" => {
            table.chat.open(None, ui.uses_pad());
            return None;
        }
        id => {
            *has_own_menu = false;
            match id {
                "practise" | "watch-on" => *practises = Some(id == "practise"),
                "restart" => table.restart(),
                "join-queue" | "leave-queue" | "take-seat" => {
                    queueing.into_iter().for_each(|it| _ = table.command(it.1))
                }
                "resume" => status.into_iter().for_each(|_| _ = table.command(Command::Resume)),
                _ => others
                    .into_iter()
                    .for_each(|it| _ = table.command(Command::Mute(it, id == "mute-all"))),
            }
            return None;
        }
    };
    if table.has_chat() { Some(Exit::Ask(departure)) } else { departure.carry_out(table) }
}

fn others(client: &Client) -> Vec<MemberId> {
    let members = client.roster().into_iter().flat_map(|roster| roster.members());
    members.map(|member| member.id).filter(|&id| Some(id) != client.room().map(Room::me)).collect()
}
