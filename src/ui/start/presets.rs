//! Choosing, saving and deleting named sets of options.

use crate::catalogue::GameEntry;
use crate::gfx::theme;
use crate::sim::{Name, Options};
use crate::store::presets::{self, Preset};
use crate::ui::app::App;
use crate::ui::widgets::{Button, Card, Entry, Ui};
use crate::ui::words;

pub(super) struct Presets {
    /// The game that `saved` was read for.
    game: &'static str,
    saved: Vec<Preset>,
    name: Entry,
}

impl Default for Presets {
    fn default() -> Self {
        Self { game: "", saved: Vec::new(), name: Entry::new("", Name::MAX_CHARS) }
    }
}

impl Presets {
    pub(super) fn read(&mut self, game: &'static GameEntry, app: &mut App) {
        if std::mem::replace(&mut self.game, game.id) != game.id {
            let faults;
            (self.saved, faults) = presets::list(&app.data_dir, game);
            for (path, cause) in faults {
                app.toasts.warn(tr!(
                    "preset-faulty",
                    path = path.display().to_string(),
                    cause = cause.to_string()
                ));
            }
        }
    }

    /// A row, if there is anything to choose. True when pressed.
    pub(super) fn row(&self, ui: &mut Ui<'_>, options: &Options) -> bool {
        let (name, color) = match self.saved.iter().find(|it| it.options == *options) {
            Some(preset) => (preset.name.to_string(), theme::GOLD),
            None => (tr!("preset-none"), theme::MUTED),
        };
        !self.saved.is_empty() && ui.opener("preset", &tr!("preset"), (&name, color))
    }

    /// Gives the answer, once there is one.
    pub(super) fn pick(
        &self,
        ui: &mut Ui<'_>,
        (game, options): (&GameEntry, &Options),
    ) -> Option<Option<Options>> {
        let card = |(place, preset): (usize, &Preset)| Card {
            id: format!("preset-{place}"),
            title: words::short(&preset.name),
            tag: String::new(),
            note: words::title(game, &(&preset.options).into(), words::Detail::Whole),
            is_chosen: preset.options == *options,
        };
        let cards = Vec::from_iter(self.saved.iter().enumerate().map(card));
        Some(ui.pick(&tr!("preset"), &cards)?.map(|it| self.saved[it].options.clone()))
    }

    /// Deleting one leaves its options on screen, so it can be saved again.
    pub(super) fn keeping(
        &mut self,
        ui: &mut Ui<'_>,
        (game, options): (&GameEntry, &Options),
        app: &mut App,
    ) {
        let is_sent =
            ui.field("preset-name", ui.row(), [&tr!("preset"), &tr!("name")], &mut self.name);
        let current = self.saved.iter().find(|it| it.options == *options);
        let buttons = ["preset-save", "preset-delete"].map(Button::named);
        let pressed = ui.buttons(&buttons[..1 + usize::from(current.is_some())]);
        let preset = Preset { name: Name::new(&self.name.text), options: options.clone() };
        let done = match (pressed, current) {
            (Some("preset-delete"), Some(current)) => {
                current.delete(&app.data_dir, game).map(|()| "preset-deleted")
            }
            (None, _) if !is_sent => return,
            _ if preset.name.is_blank() => Ok("preset-needs-name"),
            _ => preset.save(&app.data_dir, game).map(|()| "preset-saved"),
        };
        self.game = "";
        match done {
            Ok(news) => app.toasts.tell(tr!(news)),
            Err(error) => app.toasts.warn(tr!("preset-failed", cause = error.to_string())),
        }
    }
}
