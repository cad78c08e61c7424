//! Finds a room, to play in or to watch.

use super::enter;
use super::listed::RoomBrowser;
use crate::gfx::theme;
use crate::room::Wish;
use crate::store::recent::{self, Visit};
use crate::store::replays;
use crate::transport::Nearby;
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::Typed;
use crate::ui::widgets::{Button, Entry, Footer, ROW, Ui};
use crate::ui::words;

/// An invite link can carry relays and ICE servers.
const MAX_INVITE_CHARS: usize = 2000;

pub(in crate::ui) struct Join {
    wish: Wish,
    room: Entry,
    name: Typed,
    /// Only while this screen shows.
    nearby: Option<Nearby>,
    browser: Option<RoomBrowser>,
    /// Read again when the screen comes back.
    recent: Option<Vec<Visit>>,
}

impl Join {
    pub(in crate::ui) fn new(wish: Wish, app: &App) -> Self {
        let name = Typed::name("name", &app.settings.name);
        Self {
            wish,
            room: Entry::new("", MAX_INVITE_CHARS),
            name,
            nearby: None,
            browser: RoomBrowser::new(app),
            recent: None,
        }
    }

    fn typed(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<String> {
        let field = ui.strip(if ui.is_short() { ROW } else { 72.0 });
        let mut is_sent = ui.field("room", field, ["", "7KQ2M-X9TB4"], &mut self.room);
        ui.prefer("room");
        // A page may not read the clipboard, but its field takes a paste.
        let buttons = [Button::named("paste"), Button::main("go", tr!(self.name()))];
        match ui.buttons(&buttons[usize::from(app.is_in_page())..]) {
            Some("paste") => {
                self.room.paste();
                ui.set_focus("go");
            }
            pressed => is_sent |= pressed.is_some(),
        }
        ui.note(&tr!("join-note"), theme::MUTED);
        self.name.show_name(ui, &tr!("your-name"), &mut app.settings);
        if is_sent && self.room.text.trim().is_empty() {
            app.toasts.warn(tr!("join-empty"));
            ui.set_focus("room");
            return None;
        }
        is_sent.then(|| self.room.text.clone())
    }

    fn recent(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<String> {
        let (visits, mut chosen) = (self.recent.as_deref()?, None);
        for (index, row) in ui.list(visits.len(), ui.row_height(3, ui.width())) {
            let visit = &visits[index];
            chosen =
                chosen.or(ui.tile(&format!("recent-{index}"), row).then(|| visit.link.to_string()));
            let day = replays::local_time(visit.at, "%Y-%m-%d");
            let people = words::regulars(&visit.people);
            ui.cells(
                row,
                &[
                    (2.4, people, theme::TEXT),
                    (1.0, visit.room.to_string(), theme::GOLD),
                    (1.0, day, theme::MUTED),
                ],
            );
        }
        ui.note(&tr!("recent-note"), theme::MUTED);
        if ui.buttons(&[Button::named("forget-recent")]).is_some() {
            self.recent = None;
            if let Err(error) = recent::forget(&app.data_dir) {
                app.toasts.warn(tr!("recent-not-saved", cause = error.to_string()));
            }
        }
        chosen
    }

    fn nearby(&mut self, ui: &mut Ui<'_>, app: &App) -> Option<String> {
        self.nearby = self.nearby.take().or_else(|| app.reach.nearby());
        let rooms = self.nearby.as_mut().map(Nearby::rooms).unwrap_or_default();
        if rooms.is_empty() {
            ui.note(&tr!("join-none-nearby"), theme::MUTED);
        }
        let mut chosen = None;
        for (index, row) in ui.list(rooms.len(), ROW) {
            let room = &rooms[index];
            chosen =
                chosen.or(ui.tile(&format!("nearby-{index}"), row).then(|| room.address.clone()));
            ui.cells(
                row,
                &[
                    (1.0, room.title.clone(), theme::TEXT),
                    (1.1, room.address.clone(), theme::MUTED),
                ],
            );
        }
        chosen
    }
}

impl Screen for Join {
    fn name(&self) -> &'static str {
        if self.wish == Wish::Watch { "watch" } else { "join" }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let (title, mut chosen, mut go) = (tr!(self.name()), None, None);
        let body = |ui: &mut Ui<'_>| {
            // A page cannot look for rooms.
            if app.is_in_page() {
                chosen = ui.panel(&tr!("join-code"), |ui| self.typed(ui, app));
            } else {
                let mut columns = ui.columns([1.0; 2]);
                let typed =
                    columns.fill(ui, |ui| ui.panel(&tr!("join-code"), |ui| self.typed(ui, app)));
                chosen = typed
                    .or(columns
                        .fill(ui, |ui| ui.panel(&tr!("join-nearby"), |ui| self.nearby(ui, app))));
            }
            if !self.recent.get_or_insert_with(|| recent::list(&app.data_dir)).is_empty() {
                chosen = chosen.take().or(ui.panel(&tr!("recent"), |ui| self.recent(ui, app)));
            }
            if let Some(browser) = &mut self.browser {
                go = ui.panel(&tr!("listed"), |ui| browser.show(ui, self.wish, app));
            }
        };
        if ui.page(&title, &Footer::back(), body).is_some() {
            return Some(Go::Back);
        }
        let go = go.or_else(|| Some(enter(&chosen?, self.wish, app)))?;
        (self.nearby, self.recent) = (None, None);
        Some(go)
    }
}
