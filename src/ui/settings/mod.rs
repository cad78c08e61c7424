//! The Settings screen. Changes take effect at once, and are saved on leaving.

mod controls;
mod figures;
mod handling;
mod import;
mod touch;
mod typed;

use controls::Controls;
use figures::Figures;
use handling::HandlingTab;
pub(super) use handling::edit_seat_setting;
pub(super) use import::Import;
pub(super) use typed::Typed;

use super::app::App;
use super::input::InputEvent;
use super::screen::{Go, Screen};
use super::widgets::{Button, Footer, GAP, ROW, Ui};
use crate::gfx::theme;
use crate::netplay::{MAX_DELAY_FRAMES, Privacy};
use crate::store::settings::{FULL_VOLUME, LanguageChoice, MAX_FPS, PIECES, PaletteChoice, tetrio};

const TABS: [&str; 5] = ["general", "picture", "controls", "handling", "network"];
const MAX_ADDRESS_CHARS: usize = 2000;

pub(super) struct SettingsScreen {
    tab: usize,
    name: Typed,
    colours: Vec<Typed>,
    network: [Typed; 5],
    controls: Controls,
    handling: HandlingTab,
    explains_figures: bool,
    /// A screen that a row has asked for.
    next: Option<Go>,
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
            ("fallback", settings.fallback.join(" ")),
            ("web", settings.web.clone().unwrap_or_default()),
        ];
        Self {
            tab: 0,
            name: Typed::name("name", &settings.name),
            colours: colours.collect(),
            network: addresses
                .map(|(key, text)| Typed::new(&["network", key], &text, MAX_ADDRESS_CHARS)),
            controls: Controls::new(app),
            handling: HandlingTab::default(),
            explains_figures: !Figures::new(app.catalogue).is_empty(),
            next: None,
        }
    }

    fn general(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let (mut columns, settings) = (ui.columns([1.0; 2]), &mut app.settings);
        columns.panel(ui, &tr!("settings-profile"), |ui| {
            self.name.show(ui, ui.row(), [&tr!("name"), ""], settings);
            choose_language(ui, &mut settings.language);
            ui.note(&tr!("settings-name-note"), theme::MUTED);
            if let Some(is_registered) = &mut app.is_registered {
                ui.switch("register", &tr!("settings-register"), is_registered);
                ui.note(&tr!("settings-register-note"), theme::MUTED);
            }
        });
        columns.panel(ui, &tr!("settings-sound"), |ui| {
            let volumes =
                [("effects", &mut settings.effects_volume), ("music", &mut settings.music_volume)];
            for (id, volume) in volumes {
                let label = tr!(format!("settings-{id}"));
                ui.slider(id, &label, volume, (0..=FULL_VOLUME, 5), |v| format!("{v}%"));
            }
        });
    }

    fn picture(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let (mut columns, is_in_page, settings) =
            (ui.columns([1.0; 2]), app.is_in_page(), &mut app.settings);
        let catalogue = app.catalogue;
        columns.panel(ui, &tr!("settings-picture"), |ui| {
            let name = |&all: &bool| tr!(if all { "figures-all" } else { "figures-few" });
            ui.choice(
                "all_figures",
                &tr!("settings-all_figures"),
                &mut settings.all_figures,
                &[false, true],
                name,
            );
            if self.explains_figures && ui.button("figures", ui.row(), &tr!("figures-explain")) {
                self.next = Some(Go::open(Figures::new(catalogue)));
            }
            for (id, on) in [
                ("key_hints", &mut settings.key_hints),
                ("full_screen", &mut settings.full_screen),
                ("shake", &mut settings.shake),
                ("flashes", &mut settings.flashes),
                ("particles", &mut settings.particles),
            ] {
                ui.switch(id, &tr!(format!("settings-{id}")), on);
            }
            for (id, percent) in [("ghost", &mut settings.ghost), ("grid", &mut settings.grid)] {
                ui.slider(id, &tr!(format!("settings-{id}")), percent, (0..=100, 10), |it| {
                    format!("{it}%")
                });
            }
            // A browser sets the pace itself.
            if !is_in_page {
                let label = tr!("settings-max_fps");
                ui.slider("max_fps", &label, &mut settings.max_fps, (MAX_FPS, 10), |it| {
                    it.to_string()
                });
            }
        });
        columns.panel(ui, &tr!("colours"), |ui| {
            ui.switch("high_contrast", &tr!("settings-high_contrast"), &mut settings.high_contrast);
            let all = [PaletteChoice::House, PaletteChoice::Familiar, PaletteChoice::ColourBlind];
            ui.choice("palette", &tr!("settings-palette"), &mut settings.palette, &all, |it| {
                tr!(format!("palette-{it:?}"))
            });
            for (index, typed) in self.colours.iter_mut().enumerate() {
                let mut row = ui.row();
                ui.canvas.piece_block(row.cut_left(ROW), index, 1.0);
                row.cut_left(GAP);
                let label = tr!("settings-piece", piece = PIECES[index].to_uppercase());
                let shown = ui.canvas.look().palette.colors[index].to_string();
                typed.show(ui, row, [&label, &shown], settings);
            }
        });
    }

    fn network(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let choices = [Privacy::HideFromStrangers, Privacy::Hide, Privacy::Direct];
        ui.choice("privacy", &tr!("settings-privacy"), &mut app.settings.privacy, &choices, |it| {
            tr!("settings-privacy-choice", kind = format!("{it:?}"))
        });
        ui.note(&tr!("settings-privacy-note"), theme::MUTED);
        let delays = Vec::from_iter([None].into_iter().chain((0..=MAX_DELAY_FRAMES).map(Some)));
        ui.choice("input_delay", &tr!("hud-delay"), &mut app.settings.input_delay, &delays, |it| {
            it.map_or(tr!("settings-input_delay-auto"), |frames| {
                tr!("settings-input_delay-frames", frames = frames)
            })
        });
        ui.note(&tr!("settings-input_delay-note"), theme::MUTED);
        // A page is its own web address, and cannot talk to a router.
        let is_in_page = app.is_in_page();
        for typed in self.network.iter_mut().filter(|it| !is_in_page || it.path[1] != "web") {
            let [label, hint, note] =
                ["", "-hint", "-note"].map(|part| tr!(format!("settings-{}{part}", typed.path[1])));
            typed.show(ui, ui.row(), [&label, &hint], &mut app.settings);
            ui.note(&note, theme::MUTED);
        }
        if !is_in_page {
            ui.switch(
                "port_mapping",
                &tr!("settings-port_mapping"),
                &mut app.settings.port_mapping,
            );
            ui.note(&tr!("settings-port_mapping-note"), theme::MUTED);
        }
    }

    fn tabs(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let mut tabs = TABS.map(|id| (id, tr!(format!("settings-{id}")))).to_vec();
        tabs.retain(|tab| tab.0 != "handling" || !app.settings.seat_settings.is_empty());
        ui.tabs(&mut self.tab, &tabs);
        match tabs[self.tab].0 {
            "general" => self.general(ui, app),
            "picture" => self.picture(ui, app),
            "controls" => {
                if app.uses_touch {
                    ui.panel(&tr!("touch-screen"), |ui| touch::show(ui, app));
                }
                self.controls.show(ui, app)
            }
            "handling" => self.handling.show(ui, app),
            _ => ui.full_panel("", |ui| self.network(ui, app)),
        }
    }
}

pub(super) fn choose_language(ui: &mut Ui<'_>, language: &mut LanguageChoice) {
    let all = [LanguageChoice::System, LanguageChoice::English, LanguageChoice::Chinese];
    ui.choice("language", &tr!("language"), language, &all, |it| tr!(format!("language-{it:?}")));
}

impl Screen for SettingsScreen {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let mut complaint = self.controls.clash(app).filter(|_| TABS[self.tab] == "controls");
        for typed in [&mut self.name].into_iter().chain(&mut self.colours).chain(&mut self.network)
        {
            typed.settle(ui, &mut app.settings);
            complaint = complaint.or(typed.complaint.clone());
        }
        let mut footer =
            Footer { status: complaint.map(|text| (text, theme::WARNING)), ..Footer::back() };
        if matches!(TABS[self.tab], "controls" | "handling")
            && tetrio::game(&app.settings).is_some()
        {
            footer.buttons.push(Button::named("import"));
        }
        let pressed = ui.beneath(self.controls.has_dialog(), |ui| {
            ui.page(&tr!("settings"), &footer, |ui| self.tabs(ui, app))
        });
        self.controls.dialog(ui, app);
        match pressed {
            Some("import") => {
                // Its board would keep the old handling.
                self.handling = HandlingTab::default();
                Some(Go::open(Import::new()))
            }
            Some(_) => {
                app.save_settings();
                Some(Go::Back)
            }
            None => self.next.take(),
        }
    }

    fn intercept(&mut self, event: InputEvent, app: &mut App) -> bool {
        self.controls.intercept(event, &mut app.settings.bindings)
            || self.handling.intercept(event, app)
    }
}
