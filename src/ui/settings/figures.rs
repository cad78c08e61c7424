//! What each of the games' figures means.

use tandem_kit::presentation::Presentation;

use crate::catalogue::{Catalogue, Choices, GameEntry};
use crate::gfx::theme;
use crate::ui::app::App;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Footer, Ui};

pub(super) struct Figures(Vec<(&'static GameEntry, Vec<&'static str>)>);

impl Figures {
    pub(super) fn new(catalogue: &Catalogue) -> Self {
        let games = catalogue.games.iter().map(|&game| (game, explained(game)));
        Self(games.filter(|it| !it.1.is_empty()).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The stats of any mode that have a note.
fn explained(game: &GameEntry) -> Vec<&'static str> {
    let mut names = Vec::new();
    for mode in game.modes {
        let (rules, seats) = (mode.suggested_rules.map(str::to_owned), *mode.seats.start());
        let choices = Choices { mode: Some(mode.id.to_owned()), rules, ..Choices::default() };
        let state = game.bot_match(&choices, seats, 0).and_then(|setup| game.start(&setup));
        for stat in state.iter().flat_map(|state| state.stats(0)) {
            if game.words().has(&format!("stat-{}-note", stat.name)) && !names.contains(&stat.name)
            {
                names.push(stat.name);
            }
        }
    }
    names
}

impl Screen for Figures {
    fn name(&self) -> &'static str {
        "figures"
    }

    fn show(&mut self, ui: &mut Ui<'_>, _: &mut App) -> Option<Go> {
        let body = |ui: &mut Ui<'_>| {
            for (game, names) in &self.0 {
                ui.panel(&game.name(), |ui| {
                    for name in names {
                        ui.label(ui.line(), &game.text("stat", name), theme::GOLD);
                        ui.note(&game.text("stat", &format!("{name}-note")), theme::TEXT);
                    }
                });
            }
        };
        ui.page(&tr!("figures-title"), &Footer::back(), body).map(|_| Go::Back)
    }
}
