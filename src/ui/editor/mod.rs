//! Paints a position, reads and writes it as fumen, and plays it.

mod easel;

use easel::Easel;
use tandem_kit::presentation::Presentation;

use super::app::App;
use super::screen::{Go, Screen};
use super::session::Session;
use super::widgets::{Button, Entry, Footer, Ui};
use super::{clipboard, words};
use crate::catalogue::GameEntry;
use crate::client::{Client, Plan};
use crate::diagram::{Diagram, MAX_QUEUE, Mino, Supply};
use crate::games::blocks::fumen::{self, Page};
use crate::gfx::theme;
use crate::room::RoomSettings;
use crate::sim::{Line, Setup, State};

pub(super) struct Editor {
    game: &'static GameEntry,
    rules: String,
    has_gravity: bool,
    position: Diagram,
    easel: Easel,
    queue: Entry,
    pasted: Entry,
    /// Of the last fumen that was loaded, and the one that the position came from.
    pages: Vec<Page>,
    page: usize,
    /// The position before it was last cleared or replaced.
    replaced: Option<Diagram>,
    /// As it came, or was last copied: leaving it so loses nothing.
    kept: Diagram,
    is_leaving: bool,
}

pub(super) fn copy(pages: &[Page], app: &mut App) {
    clipboard::copy(&fumen::write(pages), "fumen-copied", &mut app.toasts);
}

impl Editor {
    pub(super) fn new(game: &'static GameEntry, rules: &str) -> Self {
        Self {
            game,
            rules: rules.to_owned(),
            has_gravity: false,
            position: Diagram::default(),
            easel: Easel::default(),
            queue: Entry::new("", MAX_QUEUE),
            pasted: Entry::new("", fumen::MAX_BYTES + 1),
            pages: Vec::new(),
            page: 0,
            replaced: None,
            kept: Diagram::default(),
            is_leaving: false,
        }
    }

    /// With a seat's board in a match, if the game has a coach.
    pub(super) fn of(
        game: &'static GameEntry,
        setup: &Setup,
        state: &State,
        seat: u8,
    ) -> Option<Self> {
        let mut editor = Self::new(game, &setup.options.rules);
        editor.replace(game.coach?.diagram(state, seat));
        editor.kept = editor.position.clone();
        Some(editor)
    }

    fn set(&mut self, position: Diagram) {
        (self.queue.text, self.position) = (Supply::letters(&position.supply.queue), position);
    }

    fn replace(&mut self, position: Diagram) {
        self.replaced = Some(self.position.clone()).filter(|old| *old != Diagram::default());
        self.set(position);
    }

    fn load(&mut self, app: &mut App) {
        match fumen::read(&std::mem::take(&mut self.pasted.text)) {
            Ok(pages) => {
                self.replace(fumen::position(&pages));
                (self.pages, self.page) = (pages, 0);
            }
            Err(error) => app.toasts.warn(words::fumen_error(error)),
        }
    }

    fn supply(&mut self, ui: &mut Ui<'_>) {
        ui.field("queue", ui.row(), [&tr!("editor-queue"), "IOTSZJL"], &mut self.queue);
        match Supply::read_queue(&self.queue.text) {
            Ok(queue) => self.position.supply.queue = queue,
            Err(letter) => {
                ui.note(&tr!("editor-no-piece", letter = letter.to_string()), theme::DANGER)
            }
        }
        let pieces = Mino::ALL.map(|mino| Mino::piece(mino.letter()));
        let name =
            |it: &Option<Mino>| it.map_or_else(|| tr!("editor-nothing"), |it| it.letter().into());
        ui.choice("hold", &tr!("editor-hold"), &mut self.position.supply.hold, &pieces, name);
    }

    fn exchange(&mut self, ui: &mut Ui<'_>, app: &mut App) {
        let before = self.pasted.text.len();
        let is_sent = ui.field("fumen", ui.row(), ["Fumen", "v115@…"], &mut self.pasted);
        // More came at once than fingers could have typed.
        if is_sent && before > 0 || self.pasted.text.len() >= before + "v115@vhAAgH".len() {
            self.load(app);
        }
        // A page may not read the clipboard, but its field takes a paste.
        let restores = self.replaced.is_some()
            && (self.position == Diagram::default() || !self.pages.is_empty());
        let buttons = ["paste", "copy", if restores { "editor-restore" } else { "editor-clear" }]
            .map(Button::named);
        match ui.buttons(&buttons[usize::from(app.is_in_page())..]) {
            Some("paste") => {
                self.pasted.paste();
                self.load(app);
            }
            Some("copy") => {
                self.kept = self.position.clone();
                copy(&[Page::new(self.position.clone(), None)], app);
            }
            Some(_) => {
                let position = self.replaced.take().filter(|_| restores).unwrap_or_default();
                self.replace(position);
                self.pages.clear();
            }
            None => {}
        }
        let (count, name) =
            (self.pages.len(), |page: &usize| format!("{} / {}", page + 1, self.pages.len()));
        if count > 1
            && ui.choice(
                "page",
                &tr!("editor-page"),
                &mut self.page,
                &Vec::from_iter(0..count),
                name,
            )
        {
            self.set(fumen::position(&self.pages[self.page..]));
        }
        if let Some(page) =
            self.pages.get(self.page).filter(|it| it.quiz.is_none() && !it.comment.is_empty())
        {
            ui.note(Line::<300>::new(&page.comment).as_str(), theme::TEXT);
        }
    }

    fn play(&self, app: &mut App) -> Option<Go> {
        let mut options = self.game.practice(&self.position, Some(&self.rules))?;
        if !self.has_gravity {
            self.game.coach?.switch_off_gravity(&mut options);
        }
        let mut client =
            Client::offline(app.client_config(), Plan::new(RoomSettings::new(options)));
        client
            .start()
            .inspect_err(|refusal| app.toasts.warn(words::refusal(refusal, None)))
            .ok()?;
        Some(Go::open(Session::new(client, app)))
    }

    /// Gives the id of the footer's button that was pressed.
    fn page(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<&'static str> {
        let area = ui.beside_picture();
        ui.prefer("board");
        self.easel.board(ui, area, &mut self.position.cells);
        let footer = Footer::new([Button::back(), Button::main("go", tr!("play"))]);
        ui.body(&footer, |ui| {
            if !ui.canvas.is_compact() {
                ui.heading(&tr!("editor"), theme::ACCENT);
            }
            self.easel.brushes(ui);
            self.supply(ui);
            self.exchange(ui, app);
            let rules = Vec::from_iter(self.game.rule_sets.iter().map(|it| it.id.to_owned()));
            ui.choice("rules", &tr!("rules"), &mut self.rules, &rules, |id| {
                self.game.text("rules", id)
            });
            ui.switch("gravity", &tr!("editor-gravity"), &mut self.has_gravity);
            ui.note(&tr!("editor-note"), theme::MUTED);
            if !app.uses_touch {
                ui.note(&tr!("editor-keys"), theme::MUTED);
            }
        })
    }
}

impl Screen for Editor {
    fn name(&self) -> &'static str {
        "editor"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let pressed = ui.beneath(self.is_leaving, |ui| self.page(ui, app));
        if self.is_leaving {
            let is_sure =
                ui.ask(&tr!("editor-leave-ask"), &tr!("editor-leave-note"), tr!("editor-leave"))?;
            self.is_leaving = false;
            return is_sure.then_some(Go::Back);
        }
        if pressed? != "back" {
            return self.play(app);
        }
        self.is_leaving = self.position != self.kept && self.position != Diagram::default();
        (!self.is_leaving).then_some(Go::Back)
    }
}
