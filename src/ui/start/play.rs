//! Sets up a match on this machine alone.

use super::GamePicker;
use crate::catalogue::view::gauge_text;
use crate::catalogue::{Mode, Ranking};
use crate::client::{Client, Plan};
use crate::gfx::{Font, Rect, theme, tr};
use crate::room::{Command, Person, Refusal, RoomSettings};
use crate::sim::{Name, Seat};
use crate::store::profile::{Category, Played, Profiles};
use crate::store::replays;
use crate::store::settings::Layout;
use crate::ui::app::App;
use crate::ui::notice::Notice;
use crate::ui::screen::{Go, Screen};
use crate::ui::session::{Race, Session};
use crate::ui::widgets::{FOOTER, GAP, Rows, Ui, columns};
use crate::ui::words;

/// One that a beginner can beat.
const FIRST_BOT_LEVEL: u8 = 2;

pub(in crate::ui) struct Play {
    picker: GamePicker,
    people: usize,
    /// Unless the user has chosen, as few as the mode needs.
    bots: Option<usize>,
    bot_level: u8,
    races: bool,
    /// The best result in a category, read when that changes and after each match.
    best: Option<(Category, Option<Played>)>,
}

impl Play {
    pub(in crate::ui) fn new(app: &App) -> Self {
        let (picker, bot_level) = (GamePicker::new(app.catalogue.games[0]), FIRST_BOT_LEVEL);
        Self { picker, people: 1, bots: None, bot_level, races: false, best: None }
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        "play"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let go = ui.beneath(self.picker.editor.is_open, |ui| self.page(ui, app));
        self.picker.options_dialog(ui, app);
        go
    }
}

impl Play {
    fn page(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("play"));
        let game = self.picker.game;
        let [mut rows, mut side] = self.picker.show(ui, app);
        self.bots.take_if(|_| game != self.picker.game);
        let mode = self.picker.game.mode(&self.picker.options.mode)?;
        let bots = self.seats(ui, &mut rows, mode);
        let best = self.best(app);
        let raced = best.clone().filter(|best| *mode.seats.end() == 1 && best.replay.is_some());
        if raced.is_some() {
            ui.switch("race", rows.row(), &tr!("race"), &mut self.races);
        }
        if let Some(best) = best {
            ui.note(&mut side, &tr!("your-best", result = figure(&best, mode)), theme::GOLD);
        }
        self.keys(ui, rows.0, app);
        let is_leaving = ui.back();
        self.picker.options_button(ui);
        ui.prefer("go");
        if ui.main_button(
            "go",
            Rect { x: FOOTER.right() - 300.0, w: 300.0, ..FOOTER },
            &tr!("start"),
        ) {
            self.best = None;
            let started = self.start(app, bots, raced.filter(|_| self.races));
            return Some(started.unwrap_or_else(|refusal| {
                Go::open(Notice::new(tr!("play"), words::refusal(&refusal, None)))
            }));
        }
        is_leaving.then_some(Go::Back)
    }

    /// Returns the number of bots.
    fn seats(&mut self, ui: &mut Ui<'_>, rows: &mut Rows, mode: &Mode) -> usize {
        let (least, most) = (*mode.seats.start(), *mode.seats.end());
        self.people = self.people.min(most);
        if most == 1 {
            return 0;
        }
        ui.choice("people", rows.row(), &tr!("people"), &mut self.people, &[1, 2], |&count| {
            tr!("people-count", count = count)
        });
        let counts: Vec<_> = (least.saturating_sub(self.people)..=most - self.people).collect();
        // A team game is at its best with two a side.
        let usual = (self.picker.game.teams)(&self.picker.options)
            .map_or(0, |teams| (2 * usize::from(teams)).saturating_sub(self.people));
        let mut bots = self.bots.unwrap_or(usual).clamp(counts[0], most - self.people);
        if ui.choice("bots", rows.row(), &tr!("bots"), &mut bots, &counts, usize::to_string) {
            self.bots = Some(bots);
        }
        if bots > 0 {
            let (label, levels) = (tr!("bot-level"), Vec::from_iter(Seat::BOT_LEVELS));
            ui.choice("bot-level", rows.row(), &label, &mut self.bot_level, &levels, |&level| {
                words::bot_level(level)
            });
        }
        bots
    }

    fn best(&mut self, app: &mut App) -> Option<Played> {
        let category = Category::from(&self.picker.options);
        if self.best.as_ref().is_none_or(|best| best.0 != category) {
            let mut profiles = Profiles::at(&app.data_dir);
            let best = profiles.load(&app.settings.name).best(&category).first().cloned();
            for problem in profiles.take_problems() {
                app.toasts.warn(words::profile_error(&problem));
            }
            self.best = Some((category, best));
        }
        self.best.as_ref()?.1.clone()
    }

    /// The first key of each action, so that nobody has to look for Help.
    fn keys(&self, ui: &Ui<'_>, area: Rect, app: &App) {
        const PITCH: f32 = 28.0;
        let layouts: &[_] = if self.people == 1 {
            &[Layout::Keys]
        } else {
            &[Layout::LeftPlayer, Layout::RightPlayer]
        };
        let of = |layout| app.settings.bindings.of(self.picker.game.id, layout);
        let lines = of(Layout::Keys).count().div_ceil(2);
        let halves =
            columns(Rect { y: area.bottom() - lines as f32 * PITCH, h: PITCH, ..area }, [1.0; 2]);
        for (index, (action, _)) in of(Layout::Keys).enumerate() {
            let firsts = layouts.iter().filter_map(|&layout| of(layout).nth(index)?.1.first());
            let keys = words::controls(&firsts.copied().collect::<Vec<_>>());
            let cell = halves[index / lines].moved(0.0, (index % lines) as f32 * PITCH);
            let style = Font::Body.color(theme::GOLD).right().within(cell.w * 0.7);
            let used = ui.canvas.text(&keys, cell.right() - GAP, cell.center().y, style);
            let style = Font::Body.color(theme::MUTED).within(cell.w - used - 3.0 * GAP);
            ui.canvas.text(&words::action(action), cell.x + GAP, cell.center().y, style);
        }
    }

    fn start(&self, app: &mut App, bots: usize, raced: Option<Played>) -> Result<Go, Refusal> {
        let settings = RoomSettings::new(self.picker.options.clone());
        let mut client = Client::offline(
            app.client_config(),
            Plan { settings, bots: vec![self.bot_level; bots] },
        );
        if self.people > 1 {
            let name = Name::new(&tr!("second-player"));
            client.command(Command::AddCompanion(Person { name, ..app.person() }))?;
        }
        let replay = raced.and_then(|best| best.replay).and_then(|path| {
            replays::load(&path, app.catalogue)
                .inspect_err(|_| app.toasts.warn(tr!("race-missing")))
                .ok()
        });
        client.set_seed(replay.as_ref().map(|replay| replay.setup().seed));
        client.start()?;
        Ok(Go::open(
            Session::new(client, app)
                .racing(replay.map(|replay| Race::new(self.picker.game, replay))),
        ))
    }
}

fn figure(best: &Played, mode: &Mode) -> String {
    match mode.ranking {
        Ranking::HighestScore => best.score.to_string(),
        Ranking::Lowest(stat) => {
            gauge_text(stat, best.stats.get(stat).and_then(|value| value.as_u64()).unwrap_or(0))
        }
    }
}
