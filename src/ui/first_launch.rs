//! The first launch: a name, and whether you are new to such games.

use super::app::App;
use super::input::InputEvent;
use super::lesson::LessonScreen;
use super::screen::{Go, Screen};
use super::settings::{Import, Typed, choose_language};
use super::widgets::{Button, GAP, Ui, columns};
use crate::gfx::{Color, Font, Rect, theme};
use crate::store::settings::{PaletteChoice, tetrio};

pub(super) struct FirstLaunch {
    name: Typed,
    is_escaped: bool,
}

impl FirstLaunch {
    /// A page saves each change at once. So the settings say that it is unfinished, for after a reload.
    pub(super) fn if_due(app: &mut App) -> Option<Self> {
        app.settings.first_launch |= app.settings_file.is_missing();
        app.settings
            .first_launch
            .then(|| Self { name: Typed::own_name(&app.settings), is_escaped: false })
    }

    /// Gives the answer's id.
    fn ask(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<&'static str> {
        ui.prefer("name");
        if !ui.is_short() {
            ui.centered_note(&tr!("first-welcome"), theme::TEXT);
        }
        if self.name.show_name(ui, &tr!("your-name"), &mut app.settings) {
            ui.set_focus("new");
        }
        let (is_abreast, line) = (ui.width() > 440.0, ui.canvas.line_height(Font::Small));
        let height = ui.canvas.line_height(Font::Heading)
            + 3.0 * line
            + if ui.is_short() { GAP / 2.0 } else { 4.0 * GAP };
        let places = if is_abreast {
            columns(ui.strip(height), [1.0; 2])
        } else {
            [ui.strip(height), ui.strip(height)]
        };
        let answers = [("new", theme::GOOD), ("veteran", theme::GOLD)].into_iter().zip(places);
        let answer = answers.filter(|&((id, color), rect)| card(ui, id, color, rect)).last();
        choose_language(ui, &mut app.settings.language);
        answer.map(|it| it.0.0).filter(|_| self.name.complaint.is_none())
    }
}

fn card(ui: &mut Ui<'_>, id: &str, color: Color, rect: Rect) -> bool {
    let (is_pressed, mut inside) =
        (ui.tile(id, rect), rect.inset(if ui.is_short() { 5.0 } else { 1.5 * GAP }));
    let title = inside.cut_top(ui.canvas.line_height(Font::Heading));
    ui.canvas.fit(&tr!(format!("first-{id}")), title, Font::Heading.color(color).centered());
    ui.centered_label(inside, &tr!(format!("first-{id}-note")), theme::TEXT);
    is_pressed
}

impl Screen for FirstLaunch {
    fn name(&self) -> &'static str {
        "first-launch"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.backdrop();
        if self.is_escaped {
            ui.stop_editing();
        }
        let (mut answer, skip) = (None, [Button::way_out("skip", tr!("skip"))]);
        // A title that changed with the language would make it another dialog, and move the focus.
        let skipped = ui.dialog("Tandem", 860.0, &skip, |ui| answer = self.ask(ui, app));
        let next = match answer.or(skipped).or(self.is_escaped.then_some("skip"))? {
            "new" => app
                .catalogue
                .games
                .iter()
                .find_map(|game| LessonScreen::new(game, app))
                .map(Go::replace),
            "veteran" => {
                let settings = &mut app.settings;
                (settings.palette, settings.all_figures, settings.key_hints) =
                    (PaletteChoice::Familiar, true, false);
                tetrio::game(settings).map(|_| Go::replace(Import::new()))
            }
            _ => None,
        };
        app.settings.first_launch = false;
        app.save_settings();
        next.or(Some(Go::Back))
    }

    /// One Escape skips even from the middle of a name, which is kept.
    fn intercept(&mut self, event: InputEvent, _: &mut App) -> bool {
        let is_escape =
            matches!(event, InputEvent::Press(it) if it.control.name() == "Escape" && !it.repeat);
        self.is_escaped |= is_escape;
        is_escape
    }
}
