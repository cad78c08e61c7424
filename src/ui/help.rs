//! Each game's rules, and its controls for whoever is playing.

use tandem_kit::presentation::Presentation;

use super::app::App;
use super::input::Press;
use super::input::is_aimed;
use super::screen::{Go, Screen};
use super::widgets::{Button, Footer, GAP, Ui, columns};
use super::{lesson, touch, words};
use crate::gfx::theme;
use crate::sim::Axes;
use crate::store::settings::{GENERAL, Layout};

pub(super) struct Help {
    /// A place in the catalogue, or just past it for playing together.
    tab: usize,
    /// At this machine.
    people: usize,
}

impl Help {
    pub(super) fn new(game: Option<&str>, people: usize, app: &App) -> Self {
        let tab = app.catalogue.games.iter().position(|entry| Some(entry.id) == game);
        Self { tab: tab.unwrap_or(0), people }
    }

    fn rules(&self, app: &App) -> String {
        match app.catalogue.games.get(self.tab) {
            Some(game) => game.help(),
            None if app.is_in_page() => tr!("help-together-text"),
            None => format!("{}\n\n{}", tr!("help-together-text"), tr!("help-doctor")),
        }
    }

    fn controls(&self, ui: &Ui<'_>, group: &str, app: &App) {
        if app.uses_touch {
            let key = match app.catalogue.games.get(self.tab) {
                Some(game) if is_aimed(game) => "help-touch-aimed",
                Some(game) if touch::is_steered(game) => "help-touch-steered",
                Some(game) if touch::is_swiped(game, app.settings.touch) => "help-touch-swiped",
                Some(_) => "help-touch-buttons",
                None => "help-touch-general",
            };
            ui.note(&tr!(key), theme::TEXT);
        } else {
            let layouts =
                if group == GENERAL { &[Layout::Keys] } else { Layout::of_people(self.people) };
            key_table(ui, app, group, &[layouts, &[Layout::Pad]].concat());
            if let Some(game) = app.catalogue.games.get(self.tab) {
                let notes = [
                    (game.axes.contains(&Axes::LeftStick), "help-steer"),
                    (is_aimed(game), "help-aim"),
                ];
                notes.iter().filter(|it| it.0).for_each(|it| ui.note(&tr!(it.1), theme::TEXT));
            }
            if app.catalogue.games.get(self.tab).is_some_and(|game| game.coach.is_some()) {
                let [undo, redo, hint] =
                    touch::TOOLS.map(|(_, key)| words::control(Press::of_key(key).control));
                ui.note(&tr!("help-tools", undo = undo, redo = redo, hint = hint), theme::MUTED);
            }
        }
    }
}

impl Screen for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let games = app.catalogue.games.iter().map(|game| (game.id, game.name()));
        let tabs: Vec<_> = games.chain([(GENERAL, tr!("help-together"))]).collect();
        ui.prefer(tabs[self.tab].0);
        // From a match's pause, a lesson would end in a second match on top of it.
        let taught = app
            .catalogue
            .games
            .get(self.tab)
            .filter(|it| it.lesson.is_some() && !app.activity.is_in_match);
        let lesson = taught.map(|_| Button::main("lesson", tr!("lesson-take")));
        let footer = Footer::new([Button::back()].into_iter().chain(lesson));
        let body = |ui: &mut Ui<'_>| {
            ui.tabs(&mut self.tab, &tabs);
            let mut columns = ui.columns([1.2, 1.0]);
            columns.panel(ui, &tr!("help-rules"), |ui| ui.note(&self.rules(app), theme::TEXT));
            columns.panel(ui, &tr!("settings-controls"), |ui| {
                self.controls(ui, tabs[self.tab].0, app)
            });
        };
        match ui.page(&tr!("help"), &footer, body)? {
            "lesson" => lesson::open(taught?, app),
            _ => Some(Go::Back),
        }
    }
}

/// A row for each action, and a column for each layout.
pub(super) fn key_table(ui: &Ui<'_>, app: &App, group: &str, layouts: &[Layout]) {
    let of = |layout| app.settings.bindings.of(group, layout);
    let row = |name: &str, texts: Vec<String>, color| {
        let share = 1.0 + 0.5 * layouts.len() as f32;
        let width = ui.width() * share / (share + 1.3) / layouts.len() as f32 - 2.0 * GAP;
        let [label, cells] = columns(ui.lines(&texts, width), [1.3, share]);
        ui.label(label, name, theme::TEXT);
        for (index, text) in texts.iter().enumerate() {
            ui.label(cells.cell(index, [texts.len(), 1], GAP), text, color);
        }
    };
    if layouts.len() > 1 {
        row("", layouts.iter().map(|it| tr!(format!("help-{}", it.id()))).collect(), theme::MUTED);
    }
    for (index, (action, _)) in of(Layout::Keys).enumerate() {
        let bound = layouts.iter().filter_map(|&layout| of(layout).nth(index));
        row(&words::action(action), bound.map(|it| words::controls(it.1)).collect(), theme::GOLD);
    }
}
