//! How a room takes more people than seats, strangers and an audience.

use super::{Exit, Table};
use crate::client::{Client, gallery};
use crate::gfx::{Color, theme, tr};
use crate::room::{Format, Lock, Room, RoomSettings, Roster, Rotation, System};
use crate::sim::Options;
use crate::transport::Invite;
use crate::ui::app::App;
use crate::ui::widgets::{Button, Ui};
use crate::ui::words::{self, Detail};

const FORMATS: [Format; 6] = [
    Format::Fixed,
    Format::Queue { rotation: Rotation::WinnerStays, turns: None },
    Format::Queue { rotation: Rotation::Rotate, turns: None },
    Format::Tournament { system: System::Single, entrants: None },
    Format::Tournament { system: System::Double, entrants: None },
    Format::Tournament { system: System::RoundRobin, entrants: None },
];

fn key_of(format: Format) -> &'static str {
    match format {
        Format::Fixed => "format-fixed",
        Format::Queue { rotation: Rotation::WinnerStays, .. } => "format-winner-stays",
        Format::Queue { rotation: Rotation::Rotate, .. } => "format-rotate",
        Format::Tournament { system: System::Single, .. } => "format-single",
        Format::Tournament { system: System::Double, .. } => "format-double",
        Format::Tournament { system: System::RoundRobin, .. } => "format-round-robin",
    }
}

/// The host changes these, and the guests see them. Gives where it leads, once it is closed.
pub(super) fn dialog(
    ui: &mut Ui<'_>,
    table: &mut Table<'_>,
    settings: &mut RoomSettings,
) -> Option<Option<Exit>> {
    let (room, invite) = (table.client.room()?, table.client.invite());
    let (roster, is_host) = (room.roster()?, room.is_host());
    let has_server = invite.and_then(Invite::server).is_some();
    let (has_code, is_drawn) =
        (invite.is_some_and(Invite::has_code), roster.tournament().is_some());
    let mut is_on_air = roster.broadcast.is_some();
    let has_duels = room.game().is_some_and(|game| game.has_duels(&settings.options));
    let formats = &FORMATS[..if has_duels { FORMATS.len() } else { 3 }];
    let buttons = [Button::named("stream"), Button::way_out("ok", tr!("ok"))];
    let is_seated = roster.seat_of(room.me()).is_some();
    let mut switches_air = false;
    let pressed = ui.dialog(&tr!("game-night"), 760.0, &buttons[usize::from(is_seated)..], |ui| {
        ui.read_only(!is_host || is_drawn, |ui| format_row(ui, settings, formats));
        ui.note(&tr!(format!("{}-note", key_of(settings.format))), theme::MUTED);
        ui.read_only(!is_host, |ui| {
            let (mut is_locked, mut has_link) =
                (settings.lock == Lock::Locked, settings.gallery.is_some());
            if ui.switch("lock", &tr!("lock"), &mut is_locked) {
                settings.lock = if is_locked { Lock::Locked } else { Lock::Open };
            }
            if has_code && ui.switch("watch-link", &tr!("watch-link"), &mut has_link) {
                settings.gallery = has_link.then(gallery::new_code);
            }
            if has_server {
                ui.switch("public", &tr!("public"), &mut settings.is_listed);
                switches_air = ui.switch("broadcast", &tr!("broadcast"), &mut is_on_air);
            }
        });
        ui.note(
            &tr!(if has_server { "night-server-note" } else { "night-no-server-note" }),
            theme::MUTED,
        );
    });
    if switches_air {
        let done = table.client.set_broadcast(is_on_air);
        table.explain(done);
    }
    pressed.map(|id| (id == "stream").then_some(Exit::Stream))
}

fn format_row(ui: &mut Ui<'_>, settings: &mut RoomSettings, formats: &[Format]) {
    let same = FORMATS.into_iter().find(|&it| key_of(it) == key_of(settings.format));
    let mut format = same.unwrap_or_default();
    if ui.choice("format", &tr!("format"), &mut format, formats, |&it| tr!(key_of(it))) {
        // With seats for everybody, nobody would ever queue.
        if settings.format == Format::Fixed
            && settings.max_players as usize == crate::sim::MAX_SEATS
            || format.is_tournament()
        {
            settings.max_players = 2;
        }
        settings.first_to = settings.first_to.max(format.is_tournament().into());
        settings.format = format;
    }
}

/// Where this member stands in the queue or the tournament, if the seats do not show it.
pub(super) fn own_place(client: &Client) -> Option<(String, Color)> {
    let (me, roster) = (client.room()?.me(), client.room().and_then(Room::roster)?);
    let place = roster.queue().iter().position(|&id| id == me)?;
    let text = match (roster.settings.format, roster.tournament()) {
        (_, Some(_)) => return None,
        (Format::Tournament { .. }, None) => tr!("signed-up"),
        _ if place == 0 => tr!("queue-next"),
        _ => tr!("queue-place", place = place + 1),
    };
    Some((text, theme::GOLD))
}

/// One line on how the evening goes.
pub(super) fn summary(roster: &Roster) -> Option<String> {
    let format = tr!(key_of(roster.settings.format));
    let next = roster.queue().iter().take(3).filter_map(|&id| roster.member(id));
    let next = Vec::from_iter(next.map(|member| words::short(&member.name))).join(", ");
    match roster.settings.format {
        Format::Fixed => None,
        Format::Queue { .. } if !next.is_empty() => {
            Some(tr!("queue-summary", format = format, names = next))
        }
        Format::Tournament { .. } if roster.tournament().is_none() => {
            Some(tr!("sign-up-summary", format = format, count = roster.signed_up().len()))
        }
        _ => Some(format),
    }
}

/// Puts the game as it is set now into the playlist, or takes it out.
pub(super) fn playlist_row(ui: &mut Ui<'_>, settings: &mut RoomSettings) {
    let RoomSettings { options, playlist, .. } = settings;
    let mut is_in = playlist.contains(options);
    let has_room =
        is_in || playlist.len() < RoomSettings::MAX_PLAYLIST && options.own_map.is_none();
    if has_room && !ui.is_read_only() && ui.switch("playlist", &tr!("in-playlist"), &mut is_in) {
        playlist.retain(|it| it != options);
        playlist.extend(is_in.then(|| options.clone()));
    }
}

/// From the game that comes next.
pub(super) fn playlist(app: &App, roster: &Roster) -> Option<String> {
    let RoomSettings { options, playlist, .. } = &roster.settings;
    let later = playlist
        .iter()
        .cycle()
        .skip(playlist.iter().position(|it| it == options).map_or(0, |at| at + 1));
    let order = [options].into_iter().chain(later.take(playlist.len()).filter(|&it| it != options));
    let title = |it: &Options| {
        Some(words::title(app.catalogue.find(&it.game).ok()?, &it.into(), Detail::Brief))
    };
    let games = Vec::from_iter(order.filter_map(title)).join(" > ");
    (!playlist.is_empty()).then(|| tr!("playlist", games = games))
}
