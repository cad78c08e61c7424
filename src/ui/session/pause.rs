//! The menu over a match.

use super::{Exit, Table};
use crate::client::Client;
use crate::gfx::{Font, theme, tr};
use crate::netplay::MemberId;
use crate::room::{Command, PauseStatus, Room};
use crate::ui::help::Help;
use crate::ui::screen::Go;
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::{self, GAP, ROW, Ui};

pub(super) fn menu(
    ui: &mut Ui<'_>,
    table: &mut Table<'_>,
    status: Option<&PauseStatus>,
    has_own_menu: &mut bool,
) -> Option<Exit> {
    let is_playing = table.client.room().is_some_and(Room::is_playing);
    let others = others(table.client);
    let is_muted = |&peer| table.client.room().is_some_and(|room| room.is_muted(peer));
    let mute = if others.iter().any(is_muted) { "unmute-all" } else { "mute-all" };
    let items: &[_] = match (table.client.is_online(), is_playing) {
        (false, _) => &["resume", "restart", "end-game", "settings", "help", "leave-game", "quit"],
        (true, true) => &["resume", "say", mute, "end-game", "leave-room", "quit"],
        (true, false) => &["resume", "say", mute, "leave-room", "quit"],
    };
    let (title, note) = match status {
        Some(PauseStatus::Paused { by, ends_in: Some(left) }) => {
            ("paused", tr!("paused-by", name = by.as_str(), seconds = left.as_secs()))
        }
        Some(_) => ("paused", String::new()),
        None => ("pause-menu", tr!("pause-not-paused")),
    };
    let note_height = if note.is_empty() { 0.0 } else { 64.0 };
    let height = items.len() as f32 * (ROW + GAP) + note_height + 96.0;
    let mut rows = ui.dialog(480.0, height, &tr!(title));
    let strip = rows.strip(note_height);
    let style = Font::Body.color(theme::MUTED).centered().within(strip.w);
    for (line, y) in note.lines().zip([14.0, 46.0]) {
        ui.canvas.text(line, strip.center().x, strip.y + y, style);
    }

    let is_pause_key = ui.press().and_then(|key| table.app.general_action(key)) == Some("pause");
    // A pad's Start also accepts, but here it resumes wherever the focus is.
    let mut chosen = is_pause_key.then_some("resume");
    for &id in items {
        chosen = chosen.or(ui.button(id, rows.row(), &tr!(id)).then_some(id));
    }
    let chosen = chosen.or(ui.take(widgets::Command::Back).then_some("resume"))?;
    *has_own_menu &= chosen == "say";
    let game = table.client.contest().map(|contest| contest.header().setup.options.game.clone());
    match chosen {
        "resume" if status.is_some() => drop(table.command(Command::Resume)),
        "restart" => drop(table.start()),
        "end-game" => drop(table.command(Command::EndGame)),
        "say" => table.chat.open(false, ui.uses_pad()),
        "mute-all" | "unmute-all" => {
            for peer in others {
                table.command(Command::Mute(peer, chosen == "mute-all"));
            }
        }
        "settings" => return Some(Exit::Go(Go::open(SettingsScreen::new(table.app)))),
        "help" => return Some(Exit::Go(Go::open(Help::of(&game?, table.app)))),
        "leave-game" | "leave-room" => return Some(Exit::Go(Go::Back)),
        "quit" => return Some(Exit::Go(Go::Quit)),
        _ => {}
    }
    None
}

fn others(client: &Client) -> Vec<MemberId> {
    let members =
        client.room().and_then(Room::roster).into_iter().flat_map(|roster| &roster.members);
    members.map(|member| member.id).filter(|&id| Some(id) != client.room().map(Room::me)).collect()
}
