//! Chooses a game, a mode and its options, for Play, Host and a room alike.

use tandem_kit::presentation::Presentation;

use super::options::{self, OptionsEditor};
use crate::catalogue::{GameEntry, Mode};
use crate::gfx::{HEIGHT, Rect, WIDTH, theme};
use crate::sim::Options;
use crate::store::profile::Category;
use crate::ui::app::App;
use crate::ui::rehearsal::Rehearsal;
use crate::ui::widgets::{Card, Footer, Ui};
use crate::ui::words::{self, Detail};

/// A smaller glimpse shows nothing.
const MIN_GLIMPSE_HEIGHT: f32 = 100.0;
const MAX_GLIMPSE_HEIGHT: f32 = 300.0;

/// It holds only drafts. What becomes of the chosen one is for its screen to say.
pub(in crate::ui) struct GamePicker {
    games: Vec<&'static GameEntry>,
    game: &'static GameEntry,
    options: Options,
    /// Of the other modes, the latest first, so that going back to one finds it as it was.
    others: Vec<Options>,
    editor: OptionsEditor,
    /// How many the match will have, as far as that is known.
    pub(in crate::ui) seats: usize,
    glimpse: Option<Rehearsal>,
}

impl GamePicker {
    /// It opens on the first of `drafts`, or else on the first game's mode for two.
    pub(in crate::ui) fn new(
        games: Vec<&'static GameEntry>,
        mut drafts: Vec<Options>,
        app: &App,
    ) -> Self {
        let first = drafts.first().and_then(|it| app.catalogue.find(&it.game).ok());
        let game = first.unwrap_or(app.catalogue.games[0]);
        let options = if first.is_some() { drafts.remove(0) } else { options::usual(game, 2) };
        let (editor, seats) = (OptionsEditor::default(), 2);
        Self { games, game, options, others: drafts, editor, seats, glimpse: None }
    }

    pub(in crate::ui) fn game(&self) -> &'static GameEntry {
        self.game
    }

    pub(in crate::ui) fn options(&self) -> &Options {
        &self.options
    }

    /// Follows what somebody else has chosen.
    pub(in crate::ui) fn choose(&mut self, game: &'static GameEntry, options: Options) {
        let old = std::mem::replace(&mut self.options, options);
        self.others.retain(|it| (&it.game, &it.mode) != (&old.game, &old.mode));
        self.others.insert(0, old);
        self.game = game;
    }

    /// A page with the games, the modes, the options and then the screen's `own` rows. Its `notes`
    /// go beside them. Gives the id of the footer's button that was pressed.
    pub(in crate::ui) fn page<T>(
        &mut self,
        (ui, app): (&mut Ui<'_>, &mut App),
        (title, footer): (&str, &Footer),
        own: impl FnOnce(&mut Ui<'_>, &mut App, &Self) -> T,
        notes: impl FnOnce(&mut Ui<'_>, &App, &Self, T),
    ) -> Option<&'static str> {
        let is_read_only = ui.is_read_only();
        let pressed = ui.beneath(self.editor.has_dialog(), |ui| {
            let chosen = words::title(self.game, &Category::from(&self.options), Detail::Brief);
            ui.title_and_line(title, &chosen);
            ui.body(footer, |ui| {
                ui.read_only(is_read_only, |ui| {
                    self.tabs(ui);
                    self.modes(ui);
                    let mut columns = ui.columns([1.0; 2]);
                    let chosen = columns.fill(ui, |ui| {
                        self.editor.rules(ui, (self.game, &mut self.options), app);
                        let chosen = own(ui, app, self);
                        self.editor.extras(ui, (self.game, &self.options));
                        chosen
                    });
                    columns.panel(ui, "", |ui| {
                        notes(ui, app, self, chosen);
                        self.glimpse(ui);
                    });
                });
            })
        });
        let preset = self.editor.dialog(ui, (self.game, &mut self.options), self.seats, app);
        preset.into_iter().for_each(|options| self.choose(self.game, options));
        pressed
    }

    fn tabs(&mut self, ui: &mut Ui<'_>) {
        let tabs = Vec::from_iter(self.games.iter().map(|game| (game.id, game.name())));
        let mut tab = self.games.iter().position(|&it| it == self.game).unwrap_or(usize::MAX);
        if !ui.is_read_only() && ui.tabs(&mut tab, &tabs) {
            let game = self.games[tab];
            let draft = self.others.iter().find(|it| it.game == game.id).cloned();
            self.choose(game, draft.unwrap_or_else(|| options::usual(game, self.seats.max(2))));
        }
    }

    fn modes(&mut self, ui: &mut Ui<'_>) {
        let game = self.game;
        if game.modes.len() == 1 {
            return ui.note(&game.about(), theme::TEXT);
        }
        let card = |mode: &Mode| Card {
            id: format!("mode-{}", mode.id),
            title: game.text("mode", mode.id),
            tag: tr!("mode-seats", least = mode.seats.start(), most = mode.seats.end()),
            note: words::note(game, "mode", mode.id).unwrap_or_default(),
            is_chosen: mode.is_chosen(&self.options),
        };
        let pressed = ui.cards(&Vec::from_iter(game.modes.iter().map(card)));
        if let Some(mode) =
            pressed.map(|it| &game.modes[it]).filter(|it| !it.is_chosen(&self.options))
        {
            let draft = self.others.iter().find(|it| it.game == game.id && mode.is_chosen(it));
            self.choose(game, draft.cloned().unwrap_or_else(|| options::usual_in(game, mode)));
        }
    }

    /// It takes the room that the notes have left in view. Under the fold there is always some.
    fn glimpse(&mut self, ui: &Ui<'_>) {
        let room = if ui.canvas.is_compact() { ui.height().max(160.0) } else { ui.height() };
        let height = room.min(ui.width() * HEIGHT / WIDTH).min(MAX_GLIMPSE_HEIGHT);
        if height < MIN_GLIMPSE_HEIGHT {
            return;
        }
        if self.glimpse.as_ref().is_none_or(|it| it.has_ended() || *it.options() != self.options) {
            self.glimpse = Rehearsal::of_options(self.game, &self.options);
        }
        let screen = Rect::around(ui.strip(height).center(), height * WIDTH / HEIGHT, height);
        self.glimpse.iter_mut().for_each(|glimpse| glimpse.show(&ui.canvas.part(screen)));
        ui.canvas.outline(screen, 2.0, theme::EDGE);
    }
}
