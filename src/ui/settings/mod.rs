//! The Settings screen. Changes take effect at once, and are saved on leaving.

mod controls;
mod handling;

use controls::Controls;
use handling::HandlingTab;

use super::app::App;
use super::input::InputEvent;
use super::screen::{Go, Screen};
use super::widgets::{CONTENT, Entry, FOOTER, ROW, Rows, Ui, columns};
use super::words;
use crate::gfx::{Rect, theme, tr};
use crate::sim::Name;
use crate::store::settings::{FULL_VOLUME, LanguageChoice, MAX_FPS, PIECES, Settings};

const TABS: [&str; 5] = ["general", "picture", "controls", "handling", "network"];
const MAX_ADDRESS_CHARS: usize = 2000;

/// A setting that is typed, and taken whenever its text is valid.
pub(super) struct Typed {
    path: Vec<&'static str>,
    entry: Entry,
    complaint: Option<String>,
}

impl Typed {
    fn new(path: &[&'static str], text: &str, max_chars: usize) -> Self {
        Self { path: path.to_vec(), entry: Entry::new(text, max_chars), complaint: None }
    }

    pub(super) fn name(app: &App) -> Self {
        Self::new(&["name"], app.settings.name.as_str(), Name::MAX_CHARS)
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        rect: Rect,
        texts: [&str; 2],
        settings: &mut Settings,
    ) {
        let before = self.entry.text.clone();
        ui.field(&self.path.join("-"), rect, texts, &mut self.entry);
        if self.entry.text != before {
            self.complaint = settings.enter(&self.path, &self.entry.text).err().map(|expected| {
                tr!("settings-wants", name = texts[0], expected = words::expected(&expected))
            });
        }
        if self.complaint.is_some() {
            ui.canvas.outline(rect, 2.0, theme::DANGER);
        }
    }
}

pub(super) struct SettingsScreen {
    tab: usize,
    name: Typed,
    colours: Vec<Typed>,
    network: [Typed; 4],
    controls: Controls,
    handling: HandlingTab,
}

impl SettingsScreen {
    pub(super) fn new(app: &App) -> Self {
        let settings = &app.settings;
        let colours = PIECES.into_iter().zip(settings.colours).map(|(piece, colour)| {
            let text = colour.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
            Typed::new(&["colours", piece], &text.unwrap_or_default(), "#rrggbb".len())
        });
        let addresses = [
            ("server", settings.server.clone().unwrap_or_default()),
            ("relays", settings.relays.join(" ")),
            ("ice", settings.ice.join(" ")),
            ("web", settings.web.clone().unwrap_or_default()),
        ];
        Self {
            tab: 0,
            name: Typed::name(app),
            colours: colours.collect(),
            network: addresses
                .map(|(key, text)| Typed::new(&["network", key], &text, MAX_ADDRESS_CHARS)),
            controls: Controls::new(app),
            handling: HandlingTab::default(),
        }
    }

    fn general(&mut self, ui: &mut Ui<'_>, area: Rect, settings: &mut Settings) {
        let [left, right] = columns(area, [1.0; 2]);
        let mut rows = ui.panel(left, &tr!("settings-profile"));
        self.name.show(ui, rows.row(), [&tr!("name"), ""], settings);
        let languages = [LanguageChoice::System, LanguageChoice::English, LanguageChoice::Chinese];
        let name = |language: &_| tr!(format!("language-{language:?}"));
        ui.choice(
            "language",
            rows.row(),
            &tr!("language"),
            &mut settings.language,
            &languages,
            name,
        );
        ui.note(&mut rows, &tr!("settings-name-note"), theme::MUTED);

        let mut rows = ui.panel(right, &tr!("settings-sound"));
        let volumes =
            [("effects", &mut settings.effects_volume), ("music", &mut settings.music_volume)];
        for (id, volume) in volumes {
            let label = tr!(format!("settings-{id}"));
            ui.slider(id, rows.row(), &label, volume, (0..=FULL_VOLUME, 5), |v| format!("{v}%"));
        }
    }

    fn picture(&mut self, ui: &mut Ui<'_>, area: Rect, settings: &mut Settings) {
        let [left, right] = columns(area, [1.0; 2]);
        let mut rows = ui.panel(left, &tr!("settings-picture"));
        for (id, on) in [
            ("full_screen", &mut settings.full_screen),
            ("shake", &mut settings.shake),
            ("flashes", &mut settings.flashes),
            ("colour_blind", &mut settings.colour_blind),
        ] {
            ui.switch(id, rows.row(), &tr!(format!("settings-{id}")), on);
        }
        let label = tr!("settings-max_fps");
        ui.slider("max_fps", rows.row(), &label, &mut settings.max_fps, (MAX_FPS, 10), |fps| {
            fps.to_string()
        });

        let mut rows = ui.panel(right, &tr!("settings-colours"));
        for (index, typed) in self.colours.iter_mut().enumerate() {
            let row = rows.row();
            ui.canvas.piece_block(Rect { w: ROW, ..row }, index, 1.0);
            let label = tr!("settings-piece", piece = PIECES[index].to_uppercase());
            let shown = ui.canvas.look().palette.colors[index].to_string();
            let rect = Rect { x: row.x + ROW + 12.0, w: row.w - ROW - 12.0, ..row };
            typed.show(ui, rect, [&label, &shown], settings);
        }
    }

    fn network(&mut self, ui: &mut Ui<'_>, area: Rect, settings: &mut Settings) {
        let mut rows = ui.panel(area, "");
        for typed in &mut self.network {
            let [label, hint, note] =
                ["", "-hint", "-note"].map(|part| tr!(format!("settings-{}{part}", typed.path[1])));
            typed.show(ui, rows.row(), [&label, &hint], settings);
            ui.note(&mut rows, &note, theme::MUTED);
        }
        if cfg!(not(target_family = "wasm")) {
            let label = tr!("settings-port_mapping");
            ui.switch("port_mapping", rows.row(), &label, &mut settings.port_mapping);
        }
    }
}

impl Screen for SettingsScreen {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("settings"));
        let mut rows = Rows(CONTENT);
        let mut tabs = TABS.map(|id| (id, tr!(format!("settings-{id}")))).to_vec();
        tabs.retain(|tab| tab.0 != "handling" || !app.settings.seat_settings.is_empty());
        ui.tabs(rows.row(), &mut self.tab, &tabs);
        let (area, settings) = (rows.0, &mut app.settings);
        let mut complaint = None;
        match tabs[self.tab].0 {
            "general" => self.general(ui, area, settings),
            "picture" => self.picture(ui, area, settings),
            "controls" => complaint = self.controls.show(ui, area, app),
            "handling" => self.handling.show(ui, area, app),
            _ => self.network(ui, area, settings),
        }
        let mut typed = [&self.name].into_iter().chain(&self.colours).chain(&self.network);
        if let Some(complaint) = complaint.or_else(|| typed.find_map(|t| t.complaint.clone())) {
            ui.label(columns(FOOTER, [1.0, 4.0])[1], &complaint, theme::WARNING);
        }
        let is_done = ui.back();
        self.controls.prompt(ui);
        is_done.then(|| {
            app.save_settings();
            Go::Back
        })
    }

    fn intercept(&mut self, event: InputEvent, app: &mut App) -> bool {
        self.controls.intercept(event, &mut app.settings.bindings)
            || self.handling.intercept(event, app)
    }
}
