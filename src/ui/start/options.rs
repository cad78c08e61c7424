//! A match's rules, map, level and options, as its game declares them.

use tandem_kit::presentation::COMMON_WORDS;
use tandem_kit::presentation::Presentation;

use super::presets::Presets;
use crate::catalogue::{Choices, GameEntry, GameOption, Mode, RuleSet};
use crate::gfx::theme;
use crate::sim::{Options, OwnMap};
use crate::store::maps;
use crate::ui::app::App;
use crate::ui::page;
use crate::ui::widgets::{Button, Card, Ui};
use crate::ui::words;

pub(in crate::ui) fn usual(game: &GameEntry, seats: usize) -> Options {
    let options = game.options(&Choices::default(), seats).expect("every game has defaults");
    usual_in(game, game.mode(&options.mode).unwrap_or(&game.modes[0]))
}

pub(super) fn usual_in(game: &GameEntry, mode: &Mode) -> Options {
    let rules = mode.suggested_rules.map(str::to_owned);
    let choices = Choices { mode: Some(mode.id.to_owned()), rules, ..Choices::default() };
    game.options(&choices, *mode.seats.start()).expect("every mode has defaults")
}

/// The rows for a series.
pub(in crate::ui) fn series(ui: &mut Ui<'_>, first_to: &mut u8, win_by_two: &mut bool) {
    const GOALS: [u8; 8] = [0, 2, 3, 5, 7, 10, 15, 20];
    let name = |&goal: &u8| if goal == 0 { COMMON_WORDS.get("off") } else { goal.to_string() };
    ui.choice("first_to", &tr!("first-to"), first_to, &GOALS, name);
    if *first_to > 0 {
        ui.switch("win_by_two", &tr!("win-by-two"), win_by_two);
    }
}

#[derive(Clone, PartialEq)]
enum Map {
    OfGame(&'static str),
    Own(OwnMap),
}

#[derive(Clone, Copy)]
enum Dialog {
    Rules,
    Presets,
    Options,
}

#[derive(Default)]
pub(super) struct OptionsEditor {
    dialog: Option<Dialog>,
    /// The maps on offer, and the game that they were read for.
    maps: (&'static str, Vec<Map>),
    presets: Presets,
}

impl OptionsEditor {
    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Takes a row each for the rule set, the map and the level, where there is a choice.
    pub(super) fn rules(
        &mut self,
        ui: &mut Ui<'_>,
        (game, options): (&'static GameEntry, &mut Options),
        app: &mut App,
    ) {
        self.presets.read(game, app);
        if game.rule_sets.len() > 1 {
            let name = game.text("rules", &options.rules);
            if ui.opener("rules", &tr!("rules"), (&name, theme::GOLD)) {
                self.dialog = Some(Dialog::Rules);
            }
        }
        game.tidy(options);
        if !game.uses_maps(options) {
            (options.map, options.own_map) = Default::default();
        } else if game.maps.len() > 1 || game.check_map.is_some() {
            if options.map.is_empty() && options.own_map.is_none() {
                options.map = game.maps.first().copied().unwrap_or_default().to_owned();
            }
            self.map(ui, (game, options), app);
        }
        if let Some(rules) = game.rule_sets.iter().find(|it| it.is_chosen(options)) {
            options.level = options.level.clamp(*rules.levels.start(), *rules.levels.end());
            let levels: Vec<_> = rules.levels.clone().collect();
            if levels.len() > 1 {
                ui.choice("level", &tr!("level"), &mut options.level, &levels, u8::to_string);
            }
        }
    }

    /// The rows that open the game's own options, which show what has been changed, and the presets.
    pub(super) fn extras(&mut self, ui: &mut Ui<'_>, (game, options): (&GameEntry, &Options)) {
        let (changes, color) = match words::changed_options(game, &options.values).as_slice() {
            [] => (tr!("options-usual"), theme::MUTED),
            [one] => (one.clone(), theme::GOLD),
            many => (tr!("options-changed", count = many.len()), theme::GOLD),
        };
        let has_options = game.options_of(options).next().is_some() || game.check_map.is_some();
        if has_options && ui.opener("options", &tr!("options"), (&changes, color)) {
            self.dialog = Some(Dialog::Options);
        }
        if !ui.is_read_only() && self.presets.row(ui, options) {
            self.dialog = Some(Dialog::Presets);
        }
    }

    fn map(
        &mut self,
        ui: &mut Ui<'_>,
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
            Map::OfGame("") => COMMON_WORDS.get("rules-standard"),
            Map::OfGame(id) => game.text("map", id),
            Map::Own(own) => own.name.to_string(),
        };
        let is_offered = self.maps.1.len() > 1 || chosen != Map::OfGame("");
        if is_offered && ui.choice("map", &tr!("map"), &mut chosen, &self.maps.1, name) {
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

    /// Gives the options of a preset, when one is picked.
    pub(super) fn dialog(
        &mut self,
        ui: &mut Ui<'_>,
        (game, options): (&'static GameEntry, &mut Options),
        seats: usize,
        app: &mut App,
    ) -> Option<Options> {
        match self.dialog? {
            Dialog::Options => self.own_options(ui, (game, options), seats, app),
            Dialog::Presets => {
                let picked = self.presets.pick(ui, (game, options))?;
                self.dialog = None;
                return picked;
            }
            Dialog::Rules => {
                let card = |set: &RuleSet| Card {
                    id: format!("rules-{}", set.id),
                    title: game.text("rules", set.id),
                    tag: String::new(),
                    note: words::note(game, "rules", set.id).unwrap_or_default(),
                    is_chosen: set.is_chosen(options),
                };
                let picked =
                    ui.pick(&tr!("rules"), &Vec::from_iter(game.rule_sets.iter().map(card)))?;
                self.dialog = None;
                game.rule_sets[picked?].id.clone_into(&mut options.rules);
            }
        }
        None
    }

    fn own_options(
        &mut self,
        ui: &mut Ui<'_>,
        (game, options): (&'static GameEntry, &mut Options),
        seats: usize,
        app: &mut App,
    ) {
        let takes_maps = game.check_map.is_some() && !ui.is_read_only();
        let mut buttons = vec![Button::way_out("done", tr!("back"))];
        buttons.extend((!ui.is_read_only()).then(|| Button::new("reset", tr!("controls-reset"))));
        buttons.extend((takes_maps && app.is_in_page()).then(|| Button::named("open-file")));
        let pressed = ui.dialog(&tr!("options"), 820.0, &buttons, |ui| {
            let matters = |it: &&GameOption| {
                it.seat.is_none_or(|seat| usize::from(seat) < seats) || it.of(options) != it.default
            };
            for option in Vec::from_iter(game.options_of(options).filter(matters)) {
                let (label, mut value) = (game.text("option", option.id), option.of(options));
                let name = |&it: &_| game.option_value(option, it);
                ui.choice(option.id, &label, &mut value, &option.notches(), name);
                option.store(value, &mut options.values);
                game.option_note(option).inspect(|note| ui.note(note, theme::MUTED));
            }
            ui.note(&tr!("options-note"), theme::MUTED);
            if !ui.is_read_only() {
                self.presets.keeping(ui, (game, options), app);
            }
            if takes_maps && app.is_in_page() {
                ui.note(&tr!("maps-in-page"), theme::MUTED);
            } else if takes_maps {
                let folder = app.data_dir.maps(game).display().to_string();
                ui.note(&tr!("maps-in-folder", folder = folder), theme::MUTED);
            }
        });
        match pressed {
            Some("reset") => options.values.clear(),
            Some("open-file") => page::choose_file(),
            // Somebody who read the note may have saved a map meanwhile.
            Some(_) => *self = Self::default(),
            None => {}
        }
    }
}
