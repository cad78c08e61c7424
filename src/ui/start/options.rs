//! A match's mode, rules, map, level and options, as its game declares them.

use crate::catalogue::{Choices, GameEntry};
use crate::gfx::page::{self, Offer};
use crate::gfx::{Rect, theme, tr};
use crate::sim::{Options, OwnMap};
use crate::store::maps;
use crate::ui::app::App;
use crate::ui::widgets::{Command, GAP, ROW, Rows, Ui, columns};
use crate::ui::words;

const MAX_ROWS_SHOWN: usize = 6;

pub(in crate::ui) fn usual(game: &GameEntry, seats: usize) -> Options {
    game.options(&Choices::default(), seats).expect("every game has defaults")
}

#[derive(Clone, PartialEq)]
enum Map {
    OfGame(&'static str),
    Own(OwnMap),
}

#[derive(Default)]
pub(in crate::ui) struct OptionsEditor {
    /// Whether the dialog with the game's own options is up.
    pub(in crate::ui) is_open: bool,
    has_just_closed: bool,
    /// The maps on offer, and the game that they were read for.
    maps: (&'static str, Vec<Map>),
}

impl OptionsEditor {
    /// Takes a row for each common thing that there is a choice of.
    pub(in crate::ui) fn rows(
        &mut self,
        ui: &mut Ui<'_>,
        rows: &mut Rows,
        (game, options): (&'static GameEntry, &mut Options),
        app: &mut App,
    ) {
        let kinds: [(_, _, Vec<_>); 2] = [
            ("mode", &mut options.mode, game.modes.iter().map(|it| it.id.to_owned()).collect()),
            (
                "rules",
                &mut options.rules,
                game.rule_sets.iter().map(|it| it.id.to_owned()).collect(),
            ),
        ];
        for (kind, chosen, ids) in kinds.into_iter().filter(|kind| kind.2.len() > 1) {
            ui.choice(kind, rows.row(), &tr!(kind), chosen, &ids, |id| game.text(kind, id));
        }
        game.tidy(options);
        if game.maps.len() > 1 || game.check_map.is_some() {
            self.map(ui, rows.row(), (game, options), app);
        }
        let Some(rules) = game.rule_sets.iter().find(|it| it.is_chosen(options)) else { return };
        options.level = options.level.clamp(*rules.levels.start(), *rules.levels.end());
        let levels: Vec<_> = rules.levels.clone().collect();
        if levels.len() > 1 {
            ui.choice(
                "level",
                rows.row(),
                &tr!("level"),
                &mut options.level,
                &levels,
                u8::to_string,
            );
        }
    }

    fn map(
        &mut self,
        ui: &mut Ui<'_>,
        row: Rect,
        (game, options): (&'static GameEntry, &mut Options),
        app: &mut App,
    ) {
        if !ui.is_read_only() {
            self.take_given_map(game, options, app);
            self.read_maps(game, app);
        }
        let of_game =
            || Map::OfGame(game.maps.iter().find(|&&id| id == options.map).unwrap_or(&""));
        let mut chosen = options.own_map.clone().map_or_else(of_game, Map::Own);
        let name = |map: &Map| match map {
            Map::OfGame("") => tr!("rules-standard"),
            Map::OfGame(id) => game.text("map", id),
            Map::Own(own) => own.name.to_string(),
        };
        if ui.choice("map", row, &tr!("map"), &mut chosen, &self.maps.1, name) {
            match chosen {
                Map::OfGame(id) => (options.map, options.own_map) = (id.to_owned(), None),
                Map::Own(own) => options.play_on(own),
            }
        }
    }

    fn take_given_map(&mut self, game: &GameEntry, options: &mut Options, app: &mut App) {
        if game.check_map.is_none() {
            return;
        }
        page::offer(|| Offer::Upload);
        let Some(path) = app.given_file.take_if(|path| maps::is_named_as_one(path)) else { return };
        match maps::keep(&path, game, &app.data_dir.maps(game)) {
            Ok(map) => options.play_on(map),
            Err(error) => app.toasts.warn(words::map_error(&path, &error)),
        }
        self.maps = Default::default();
    }

    fn read_maps(&mut self, game: &'static GameEntry, app: &mut App) {
        if self.maps.0 == game.id {
            return;
        }
        let ids = game.maps.iter().copied().chain(game.maps.is_empty().then_some(""));
        self.maps = (game.id, ids.map(Map::OfGame).collect());
        for path in game.check_map.iter().flat_map(|_| maps::list(&app.data_dir.maps(game))) {
            match maps::load(&path, game) {
                Ok(map) => self.maps.1.push(Map::Own(map)),
                Err(error) => app.toasts.warn(words::map_error(&path, &error)),
            }
        }
    }

    /// Opens the dialog, and shows what has been changed there. A match with no options has none.
    pub(in crate::ui) fn button(
        &mut self,
        ui: &mut Ui<'_>,
        rect: Rect,
        game: &GameEntry,
        options: &Options,
    ) {
        if game.options_of(options).next().is_none() {
            return;
        }
        if std::mem::take(&mut self.has_just_closed) {
            ui.set_focus("options");
        }
        self.is_open |= ui.row("options", rect);
        let [name, changes] = columns(rect.inset(14.0), [1.0, 2.4]);
        ui.label(name, &tr!("options"), theme::TEXT);
        match words::changed_options(game, &options.values).as_slice() {
            [] => ui.centered_label(changes, &tr!("options-usual"), theme::MUTED),
            [one] => ui.centered_label(changes, one, theme::GOLD),
            many => {
                ui.centered_label(changes, &tr!("options-changed", count = many.len()), theme::GOLD)
            }
        }
    }

    pub(in crate::ui) fn dialog(
        &mut self,
        ui: &mut Ui<'_>,
        (game, options): (&GameEntry, &mut Options),
        app: &App,
    ) {
        if !self.is_open {
            return;
        }
        let declared: Vec<_> = game.options_of(options).collect();
        let height = declared.len().min(MAX_ROWS_SHOWN) as f32 * (ROW + GAP / 2.0);
        let mut rows = ui.dialog(820.0, height + 280.0, &tr!("options"));
        let [reset, done] = columns(Rect { y: rows.0.bottom() - ROW, h: ROW, ..rows.0 }, [1.0; 2]);
        for (index, row) in ui.list("options", rows.strip(height), declared.len()) {
            let (option, mut value) = (declared[index], declared[index].of(options));
            let (label, name) =
                (game.text("option", option.id), |&it: &_| game.option_value(option, it));
            ui.choice(option.id, row, &label, &mut value, &option.notches(), name);
            option.store(value, &mut options.values);
        }
        let focused = declared.iter().find(|option| ui.has_focus(option.id));
        let note = focused.and_then(|option| game.option_note(option));
        let folder = app.data_dir.maps(game).display().to_string();
        let of_maps = game.check_map.filter(|_| !ui.is_read_only()).map(|_| {
            if page::IS_PRESENT {
                tr!("maps-in-page")
            } else {
                tr!("maps-in-folder", folder = folder)
            }
        });
        ui.note(&mut rows, &note.or(of_maps).unwrap_or(tr!("options-note")), theme::MUTED);
        if !ui.is_read_only() && ui.button("reset", reset, &tr!("controls-reset")) {
            options.values.clear();
        }
        if ui.main_button("done", done, &tr!("back")) || ui.take(Command::Back) {
            // Somebody who read the note may have saved a map meanwhile.
            *self = Self { has_just_closed: true, ..Self::default() };
        }
    }
}
