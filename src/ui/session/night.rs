//! How a room takes more people than seats, and who plays next.

use super::Table;
use crate::catalogue::TABLE_SEATS;
use crate::client::Client;
use crate::gfx::{Color, theme};
use crate::room::{Edit, Format, Holder, RoomSettings, Roster, Rotation, System, Tournament};
use crate::sim::{MAX_SEATS, Options};
use crate::ui::app::App;
use crate::ui::widgets::{Card, Ui};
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

/// Whoever has the controls changes the format, and the others see it.
#[derive(Default)]
pub(super) struct NightDialog {
    /// The room takes it only when asked to.
    draft: Option<Format>,
}

impl NightDialog {
    /// Gives `Some` once it is closed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        roster: &Roster,
    ) -> Option<()> {
        let is_fixed = !table.client.room()?.has_controls() || roster.tournament().is_some();
        let (present, settings) = (key_of(roster.format()), roster.settings());
        self.draft.take_if(|draft| is_fixed || key_of(draft) == present);
        let can_be_played =
            |it: &Format| key_of(it) == present || it.check(settings, table.app.catalogue).is_ok();
        let formats = Vec::from_iter(FORMATS.into_iter().filter(can_be_played));
        let card = |format: &Format| Card {
            id: key_of(format).to_owned(),
            title: tr!(key_of(format)),
            tag: String::new(),
            note: tr!(format!("{}-note", key_of(format))),
            is_chosen: key_of(format) == self.draft.as_ref().map_or(present, key_of),
        };
        let cards = Vec::from_iter(formats.iter().map(card));
        let buttons = super::room_options::buttons(self.draft.is_some());
        let pressed = ui.dialog(&tr!("game-night"), 1000.0, &buttons, |ui| {
            ui.prefer(present);
            ui.read_only(is_fixed, |ui| {
                self.draft = ui.cards(&cards).map(|it| formats[it].clone()).or(self.draft.take());
            });
            if formats.len() < FORMATS.len() && !is_fixed {
                ui.note(&tr!("refused-no-duel"), theme::MUTED);
            }
        })?;
        let Some(format) = self.draft.take().filter(|_| pressed == "use") else { return Some(()) };
        // With seats for everybody, nobody would ever queue.
        let needs_limit = matches!(format, Format::Queue { .. })
            && usize::from(settings.max_players) == MAX_SEATS;
        if table.command(Edit::SetFormat(format)) && needs_limit {
            table.configure(RoomSettings { max_players: 2, ..settings.clone() });
        }
        Some(())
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

/// Whether others sit now than played the last match.
pub(super) fn has_new_lineup(roster: &Roster) -> bool {
    let names = |seats: &[crate::room::Contestant]| {
        std::collections::BTreeSet::from_iter(seats.iter().map(|it| it.name.to_string()))
    };
    roster.last_match().is_some_and(|last| names(&last.seats) != names(&roster.contestants()))
}

/// Those who sit, and then the first of the queue.
pub(super) fn next_up(roster: &Roster) -> Option<String> {
    let seats = roster.lineup().into_iter().zip(roster.table().seats());
    let seated =
        seats.filter(|it| it.1.holder != Holder::Vacant).map(|it| words::short(&it.0.name));
    let names = match Vec::from_iter(seated).as_slice() {
        [] => return None,
        _ if roster.is_finished() => return None,
        [one, other] => tr!("pairing", one = one, other = other),
        all if all.len() > TABLE_SEATS => format!("{} +{}", all[..2].join(", "), all.len() - 2),
        all => all.join(", "),
    };
    let next = tr!(if roster.in_match() { "playing-now" } else { "playing-next" }, names = names);
    let queue = roster.queue().iter().take(3).filter_map(|&id| roster.member(id));
    let queue = Vec::from_iter(queue.map(|member| words::short(&member.name))).join(", ");
    Some(match roster.format() {
        Format::Queue { .. } if !queue.is_empty() => tr!("queue-then", next = next, names = queue),
        _ => next,
    })
}

/// One line on how the evening goes.
pub(super) fn summary(roster: &Roster) -> Option<String> {
    let format = tr!(key_of(roster.format()));
    match roster.format() {
        Format::Fixed => None,
        Format::Queue { .. } => {
            Some(tr!("queue-summary", format = format, next = next_up(roster).unwrap_or_default()))
        }
        Format::SignUp { .. } => {
            Some(tr!("sign-up-summary", format = format, count = roster.signed_up().len()))
        }
        Format::Tournament(_) => Some(format),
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

/// From the game that comes next. One that is not in the list comes before it, and only once.
pub(super) fn playlist(app: &App, settings: &RoomSettings) -> Option<String> {
    let RoomSettings { options, playlist, .. } = settings;
    let place = playlist.iter().position(|it| it == options);
    let order = playlist.iter().cycle().skip(place.unwrap_or(0)).take(playlist.len());
    let title = |it: &Options| {
        Some(words::title(app.catalogue.find(&it.game).ok()?, &it.into(), Detail::Brief))
    };
    let games = Vec::from_iter(order.filter_map(title)).join(" > ");
    let key = if place.is_some() { "playlist" } else { "playlist-later" };
    (!playlist.is_empty()).then(|| tr!(key, games = games))
}
