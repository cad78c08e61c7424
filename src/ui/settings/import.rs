//! Takes a TETR.IO config by a drop, a chooser, a path or the clipboard, and says what came of it.

use std::path::Path;

use tandem_kit::presentation::Presentation;

use crate::gfx::theme;
use crate::store::settings::Layout;
use crate::store::settings::tetrio::{self, Loss, MAX_BYTES, Refusal, Report};
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Button, Command, Entry, Footer, Ui};
use crate::ui::{clipboard, help, page, words};

const MAX_PATH_CHARS: usize = 1000;

pub(in crate::ui) struct Import {
    path: Entry,
    outcome: Option<Result<Report, Refusal>>,
}

impl Import {
    pub(in crate::ui) fn new() -> Self {
        Self { path: Entry::new("", MAX_PATH_CHARS), outcome: None }
    }

    pub(in crate::ui) fn of_file(path: &Path, app: &mut App) -> Self {
        let outcome = Some(tetrio::import_file(path, &mut app.settings));
        app.save_settings();
        Self { outcome, ..Self::new() }
    }

    /// The config itself or, in a window, the place of its file.
    fn take_text(&mut self, text: &str, app: &mut App) {
        let text = text.trim_start_matches('\u{FEFF}').trim();
        self.outcome = Some(
            match page::path_of(text).filter(|_| !text.is_empty() && !text.starts_with('{')) {
                Some(path) => tetrio::import_file(&path, &mut app.settings),
                None => tetrio::import(text.as_bytes(), &mut app.settings),
            },
        );
        app.save_settings();
    }

    fn ask(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        if let Some(Err(refusal)) = &self.outcome {
            ui.note(&format!("{} {}", refused(refusal), tr!("import-unchanged")), theme::WARNING);
        }
        ui.note(&tr!("import-how"), theme::TEXT);
        let mut is_pasted = ui.take(Command::Paste);
        if app.is_in_page() {
            ui.note(&tr!("import-in-page"), theme::TEXT);
            if ui.button("open-file", ui.row(), &tr!("open-file")) {
                page::choose_file();
            }
        } else {
            // miniquad hears of no drop on Windows.
            ui.note(
                &tr!(if cfg!(windows) { "import-by-path" } else { "import-by-drop" }),
                theme::TEXT,
            );
            let is_sent = ui.field("path", ui.row(), ["", &tr!("import-path")], &mut self.path);
            match ui.buttons(&[Button::named("paste"), Button::new("read", tr!("import-read"))]) {
                Some("paste") => is_pasted = true,
                None if !is_sent => {}
                _ => self.take_text(&self.path.text.clone(), app),
            }
        }
        if is_pasted {
            self.take_text(&clipboard::get().unwrap_or_default(), app);
        }
        ui.note(&tr!("import-later"), theme::MUTED);
    }
}

impl Screen for Import {
    fn name(&self) -> &'static str {
        if matches!(self.outcome, Some(Ok(_))) { "imported" } else { "import" }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        if let Some(path) = app.given_file.take() {
            *self = Self::of_file(&path, app);
        }
        let leave =
            tr!(if matches!(self.outcome, Some(Ok(_))) { "import-done" } else { "import-not-now" });
        let footer = Footer::new([Button::way_out("back", leave)]);
        let body = |ui: &mut Ui<'_>| match &self.outcome {
            Some(Ok(report)) => tell(ui, report, app),
            _ => ui.panel("", |ui| self.ask(ui, app)),
        };
        ui.page(&tr!("import"), &footer, body).map(|_| Go::Back)
    }
}

fn tell(ui: &mut Ui<'_>, Report { game, options, has_keys, losses }: &Report, app: &App) {
    let mut columns = ui.columns([1.0; 2]);
    columns.panel(ui, &tr!("import-taken"), |ui| {
        for (option, value) in options {
            ui.figure(
                ui.line(),
                &game.text("option", option.id),
                (&game.option_value(option, *value), theme::GOLD),
            );
        }
        if *has_keys {
            ui.strip(0.0);
            help::key_table(ui, app, game.id, &[Layout::Keys]);
        } else {
            ui.note(&tr!("import-no-keys"), theme::MUTED);
        }
    });
    columns.panel(ui, &tr!("import-left"), |ui| {
        for loss in losses {
            let text = match loss {
                Loss::Value(option, found) => {
                    tr!("loss-value", name = game.text("option", option.id), found = found.as_str())
                }
                Loss::Style(found) => tr!("loss-style", found = found.as_str()),
                Loss::UnknownKey(action, found) => {
                    tr!("loss-unknown", name = words::action(*action), found = found.as_str())
                }
                Loss::Surplus(action, key) => {
                    tr!("loss-surplus", name = words::action(*action), key = words::control(*key))
                }
                Loss::Clash(action, key, other) => {
                    let [name, other] = [*action, *other].map(words::action);
                    tr!("loss-clash", name = name, key = words::control(*key), other = other)
                }
            };
            ui.note(&text, theme::WARNING);
        }
        ui.note(&tr!("loss-the-rest"), theme::MUTED);
    });
}

fn refused(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Unreadable(reason) => tr!("import-unreadable", reason = reason),
        Refusal::TooLarge => tr!("import-too-large", most = MAX_BYTES >> 10),
        Refusal::Empty => tr!("import-empty"),
        Refusal::NotText => tr!("import-not-text"),
        Refusal::NotJson { line, column } => tr!("import-not-json", line = *line, column = *column),
        Refusal::NothingToTake => tr!("import-nothing"),
    }
}
