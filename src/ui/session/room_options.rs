//! Who may sit, watch and come in. The room takes the changes only when asked to.

use tandem_kit::presentation::COMMON_WORDS;

use super::{Exit, Table};
use crate::client::new_gallery_code;
use crate::gfx::theme;
use crate::room::{Lock, RoomSettings, Roster};
use crate::sim::MAX_SEATS;
use crate::transport::Invite;
use crate::ui::widgets::{Button, Ui};

const DELAYS_SECONDS: [u16; 7] =
    [0, 10, 30, 60, 120, 300, RoomSettings::MAX_SPECTATOR_DELAY_SECONDS];
const WAITS_SECONDS: [u16; 8] = [0, 5, 15, 30, 60, 120, 300, RoomSettings::MAX_WAIT_SECONDS];

#[derive(Clone, PartialEq)]
struct Draft {
    settings: RoomSettings,
    is_on_air: bool,
}

/// Whoever has the controls changes these, and the others see them.
#[derive(Default)]
pub(super) struct RoomOptions {
    /// With what the room had when it was begun. If the room moves on, it is void.
    draft: Option<[Draft; 2]>,
}

/// Under a draft.
pub(super) fn buttons(has_changes: bool) -> Vec<Button> {
    match has_changes {
        true => vec![Button::cancel(), Button::main("use", tr!("use"))],
        false => vec![Button::way_out("cancel", tr!("back"))],
    }
}

impl RoomOptions {
    /// Gives where it leads, once it is closed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        roster: &Roster,
    ) -> Option<Option<Exit>> {
        let (room, invite) = (table.client.room()?, table.client.invite());
        let (has_controls, most) = (room.has_controls(), roster.table().seating().max_seats);
        let present =
            Draft { settings: roster.settings().clone(), is_on_air: roster.broadcast().is_some() };
        let kept = self.draft.take().filter(|[base, _]| *base == present && has_controls);
        let mut draft = kept.map_or_else(|| present.clone(), |[_, draft]| draft);
        let mut buttons = buttons(draft != present);
        if draft == present && roster.seat_of(room.me()).is_none() {
            buttons.push(Button::named("stream"));
        }
        let pressed = ui.dialog(&tr!("room-options"), 820.0, &buttons, |ui| {
            ui.read_only(!has_controls, |ui| {
                seats(ui, &mut draft.settings, most);
                audience(ui, &mut draft, invite);
                ui.switch("test", &tr!("test-room"), &mut draft.settings.test);
            });
        });
        if pressed == Some("use") {
            if draft.settings != present.settings {
                table.configure(draft.settings.clone());
            }
            if draft.is_on_air != present.is_on_air {
                let done = table.client.set_broadcast(draft.is_on_air);
                table.explain(done);
            }
        }
        self.draft = Some([present, draft]);
        pressed.map(|id| (id == "stream").then_some(Exit::Stream))
    }
}

fn seats(ui: &mut Ui<'_>, settings: &mut RoomSettings, most: usize) {
    let mut players = most.min(settings.max_players.into());
    if ui.count("players", &tr!("max-players"), &mut players, 1..=most) {
        // The most that this game takes means the most that any does.
        settings.max_players = if players == most { MAX_SEATS } else { players } as u8;
    }
    ui.choice("wait", &tr!("wait"), &mut settings.wait_seconds, &WAITS_SECONDS, |&seconds| {
        if seconds == 0 { COMMON_WORDS.get("off") } else { tr!("wait-seconds", seconds = seconds) }
    });
}

fn audience(ui: &mut Ui<'_>, Draft { settings, is_on_air }: &mut Draft, invite: Option<&Invite>) {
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
    let mut has_link = settings.gallery.is_some();
    if invite.is_some_and(Invite::has_code)
        && ui.switch("watch-link", &tr!("watch-link"), &mut has_link)
    {
        settings.gallery = has_link.then(new_gallery_code);
    }
    let has_server = invite.and_then(Invite::server).is_some();
    if has_server {
        let is_locked = settings.lock == Lock::Locked;
        ui.choice("public", &tr!("public"), &mut settings.is_listed, &[false, true], |&is_on| {
            match is_on {
                true if is_locked => tr!("public-when-unlocked"),
                _ => COMMON_WORDS.get(if is_on { "on" } else { "off" }),
            }
        });
        ui.switch("broadcast", &tr!("broadcast"), is_on_air);
    }
    ui.note(
        &tr!(if has_server { "night-server-note" } else { "night-no-server-note" }),
        theme::MUTED,
    );
}
