//! Narrows the list of replays down.

use tandem_kit::presentation::Presentation;

use crate::gfx::theme;
use crate::sim::Name;
use crate::store::library::Filter;
use crate::store::profile::Standing;
use crate::ui::app::App;
use crate::ui::widgets::{Button, Entry, Ui};

pub(super) struct FilterForm {
    pub(super) is_open: bool,
    pub(super) filter: Filter,
    text: Entry,
}

impl Default for FilterForm {
    fn default() -> Self {
        Self { is_open: false, filter: Filter::default(), text: Entry::new("", Name::MAX_CHARS) }
    }
}

/// A choice whose first item is any.
fn any_or<T: Clone + PartialEq>(
    ui: &mut Ui<'_>,
    id: &str,
    chosen: &mut Option<T>,
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> bool {
    let all = Vec::from_iter([None].into_iter().chain(items.into_iter().map(Some)));
    ui.choice(id, &tr!(id), chosen, &all, |it| it.as_ref().map_or_else(|| tr!("filter-any"), &name))
}

impl FilterForm {
    pub(super) fn is_set(&self) -> bool {
        self.filter != Filter::default()
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, app: &App, found: usize) {
        if !self.is_open {
            return;
        }
        let (filter, catalogue) = (&mut self.filter, app.catalogue);
        let buttons =
            [Button::way_out("done", tr!("back")), Button::new("reset", tr!("filter-reset"))];
        let pressed = ui.dialog(&tr!("filter"), 760.0, &buttons, |ui| {
            let name = |id: &&str| catalogue.find(id).map(|game| game.name()).unwrap_or_default();
            if any_or(
                ui,
                "game",
                &mut filter.game,
                catalogue.games.iter().map(|game| game.id),
                name,
            ) {
                filter.mode = None;
            }
            if let Some(game) = filter.game.and_then(|id| catalogue.find(id).ok()) {
                any_or(ui, "mode", &mut filter.mode, game.modes.iter().map(|it| it.id), |id| {
                    game.text("mode", id)
                });
            }
            let standings = [Standing::Won, Standing::Lost, Standing::Drew];
            any_or(ui, "filter-result", &mut filter.standing, standings, |&it| {
                crate::ui::records::standing(it).0
            });
            ui.field("search", ui.row(), [&tr!("filter-text"), ""], &mut self.text);
            filter.text = Name::new(&self.text.text);
            ui.switch("starred", &tr!("filter-starred"), &mut filter.is_starred);
            ui.centered_note(&tr!("replays-found", count = found), theme::GOLD);
        });
        match pressed {
            Some("reset") => *self = Self::default(),
            Some(_) => self.is_open = false,
            None => {}
        }
    }
}
