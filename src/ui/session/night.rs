//! How a room takes more people than seats, strangers and an audience.

use super::{Exit, Table};
use crate::client::{Client, new_gallery_code};
use crate::gfx::{Color, theme};
use crate::room::{Edit, Format, Lock, RoomSettings, Roster, Rotation, System, Tournament};
use crate::sim::{MAX_SEATS, Options};
use crate::transport::Invite;
use crate::ui::app::App;
use crate::ui::widgets::{Button, Ui};
use crate::ui::words::{self, Detail};

const FORMATS: [Format; 6] = [
    Format::Fixed,
    Format::Queue { rotation: Rotation::WinnerStays, turns_left: None },
    Format::Queue { rotation: Rotation::Rotate, turns_left: None },
    Format::SignUp { system: System::Single, entrants: None },
    Format::SignUp { system: System::Double, entrants: None },
    Format::SignUp { system: System::RoundRobin, entrants: None },
];

fn key_of(format: &Format) -> &'static str {
    match (format, format.system()) {
        (_, Some(System::Single)) => "format-single",
        (_, Some(System::Double)) => "format-double",
        (_, Some(System::RoundRobin)) => "format-round-robin",
        (Format::Queue { rotation: Rotation::WinnerStays, .. }, _) => "format-winner-stays",
        (Format::Queue { rotation: Rotation::Rotate, .. }, _) => "format-rotate",
        _ => "format-fixed",
    }
}

/// Whoever has the controls changes these, and the others see them.
#[derive(Default)]
pub(super) struct NightDialog {
    /// The format that is being looked at. The room takes it only when asked to.
    browsed: Option<Format>,
}

impl NightDialog {
    /// Gives where it leads, once it is closed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        settings: &mut RoomSettings,
    ) -> Option<Option<Exit>> {
        let (room, invite) = (table.client.room()?, table.client.invite());
        let (roster, has_controls) = (room.roster()?, room.has_controls());
        let (has_server, has_code) =
            (invite.and_then(Invite::server).is_some(), invite.is_some_and(Invite::has_code));
        let is_fixed = !has_controls || roster.tournament().is_some();
        let present = FORMATS.into_iter().find(|it| key_of(it) == key_of(roster.format()))?;
        let mut format = self.browsed.take().filter(|_| !is_fixed).unwrap_or(present.clone());
        let formats = Vec::from_iter(
            FORMATS.into_iter().filter(|it| it.check(settings, table.app.catalogue).is_ok()),
        );
        let buttons = match roster.seat_of(room.me()) {
            _ if format != present => {
                vec![Button::cancel(), Button::main("use-format", tr!("use-format"))]
            }
            Some(_) => vec![Button::way_out("ok", tr!("ok"))],
            None => vec![Button::named("stream"), Button::way_out("ok", tr!("ok"))],
        };
        let (mut is_on_air, mut switches_air) = (roster.broadcast().is_some(), false);
        let pressed = ui.dialog(&tr!("game-night"), 760.0, &buttons, |ui| {
            ui.read_only(is_fixed, |ui| {
                _ = ui.choice("format", &tr!("format"), &mut format, &formats, |it| tr!(key_of(it)))
            });
            ui.note(&tr!(format!("{}-note", key_of(&format))), theme::MUTED);
            ui.read_only(!has_controls, |ui| {
                let (mut is_locked, mut has_link) =
                    (settings.lock == Lock::Locked, settings.gallery.is_some());
                if ui.switch("lock", &tr!("lock"), &mut is_locked) {
                    settings.lock = if is_locked { Lock::Locked } else { Lock::Open };
                }
                if has_code && ui.switch("watch-link", &tr!("watch-link"), &mut has_link) {
                    settings.gallery = has_link.then(new_gallery_code);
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
        if pressed == Some("use-format") && table.command(Edit::SetFormat(format.clone())) {
            // With seats for everybody, nobody would ever queue.
            if matches!(format, Format::Queue { .. })
                && usize::from(settings.max_players) == MAX_SEATS
            {
                settings.max_players = 2;
            }
        }
        self.browsed = Some(format).filter(|it| *it != present);
        pressed.map(|id| (id == "stream").then_some(Exit::Stream))
    }
}

/// Why the tournament stands still, or where this member stands if the seats do not show it.
pub(super) fn own_place(client: &Client) -> Option<(String, Color)> {
    let (me, roster) = (client.room()?.me(), client.roster()?);
    if let Some(why) = roster.tournament().and_then(Tournament::standstill) {
        return Some((words::standstill(&why), theme::WARNING));
    }
    let place = roster.queue().iter().position(|&id| id == me)?;
    let text = match roster.format() {
        Format::Tournament(_) => return None,
        Format::SignUp { .. } => tr!("signed-up"),
        _ if place == 0 => tr!("queue-next"),
        _ => tr!("queue-place", place = place + 1),
    };
    Some((text, theme::GOLD))
}

/// One line on how the evening goes.
pub(super) fn summary(roster: &Roster) -> Option<String> {
    let format = tr!(key_of(roster.format()));
    let next = roster.queue().iter().take(3).filter_map(|&id| roster.member(id));
    let next = Vec::from_iter(next.map(|member| words::short(&member.name))).join(", ");
    match roster.format() {
        Format::Fixed => None,
        Format::Queue { .. } if !next.is_empty() => {
            Some(tr!("queue-summary", format = format, names = next))
        }
        Format::SignUp { .. } => {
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
    let RoomSettings { options, playlist, .. } = roster.settings();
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
