//! Sets up a match on this machine alone.

use std::path::PathBuf;

use super::{GamePicker, options};
use crate::catalogue::Mode;
use crate::client::{Client, Plan};
use crate::gfx::theme;
use crate::room::{Edit, MAX_PEOPLE, Refusal, RoomSettings};
use crate::store::couch::Post;
use crate::store::profile::{Category, Played, Profiles};
use crate::store::replays;
use crate::store::settings::Layout;
use crate::ui::app::App;
use crate::ui::couch::{self, CouchScreen};
use crate::ui::editor::Editor;
use crate::ui::notice::Notice;
use crate::ui::screen::{Go, Screen};
use crate::ui::session::{Race, Session};
use crate::ui::settings::Typed;
use crate::ui::widgets::{Button, Footer, Ui};
use crate::ui::{help, words};

/// One that a beginner can beat.
const FIRST_BOT_LEVEL: u8 = 2;

pub(in crate::ui) struct Play {
    picker: GamePicker,
    company: Company,
}

/// Who plays, and against what.
struct Company {
    people: usize,
    /// Of all but the first, made anew when the couch may have changed them.
    names: Vec<Typed>,
    /// By person, in a game that has them.
    teams: [u8; MAX_PEOPLE],
    opens_couch: bool,
    bots: usize,
    /// The game for which the user has chosen them. Any other has as few as its mode needs.
    bots_chosen_for: &'static str,
    bot_level: u8,
    first_to: u8,
    win_by_two: bool,
    races: bool,
    /// The best result in a category, read when that changes and after each match.
    best: Option<(Category, Option<Played>)>,
}

impl Play {
    pub(in crate::ui) fn new(app: &App) -> Self {
        let company = Company {
            people: 1,
            names: Vec::new(),
            teams: [0, 1, 0, 1],
            opens_couch: false,
            bots: 0,
            bots_chosen_for: "",
            bot_level: FIRST_BOT_LEVEL,
            first_to: 0,
            win_by_two: false,
            races: false,
            best: None,
        };
        Self { picker: GamePicker::new(app.catalogue.games[0]), company }
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        "play"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        self.picker.seats = self.company.people + self.company.bots;
        let mut footer = Footer::new([Button::back(), Button::main("go", tr!("start"))]);
        footer.buttons.splice(1..1, self.picker.game.coach.map(|_| Button::named("editor")));
        let company =
            |ui: &mut Ui<'_>, app: &mut App, picker: &_| self.company.show(ui, app, picker);
        let pressed = self.picker.page((ui, app), (&tr!("play"), &footer), company, notes);
        if std::mem::take(&mut self.company.opens_couch) {
            self.company.names.clear();
            return Some(Go::open(CouchScreen::new(self.picker.game, app)));
        }
        match pressed? {
            "back" => return Some(Go::Back),
            "editor" => {
                return Some(Go::open(Editor::new(self.picker.game, &self.picker.options.rules)));
            }
            _ => {}
        }
        Some(self.company.start(app, &self.picker).unwrap_or_else(|refusal| {
            Go::open(Notice::new(tr!("play"), words::refusal(&refusal, None)))
        }))
    }
}

/// The result to beat, and the keys, so that nobody has to look for Help.
fn notes(ui: &mut Ui<'_>, app: &App, picker: &GamePicker, best: Option<Played>) {
    if let Some(best) = best {
        ui.note(&tr!("your-best", result = words::figure(app.catalogue, &best)), theme::GOLD);
    }
    if !app.uses_touch {
        help::key_table(
            ui,
            app,
            picker.game.id,
            Layout::of_people(
                app.couch.posts.iter().filter(|it| !matches!(it, Post::Pad(_))).count(),
            ),
        );
    }
}

impl Company {
    /// Gives the first person's best result.
    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App, picker: &GamePicker) -> Option<Played> {
        if let Some(mode) = picker.game.mode(&picker.options.mode) {
            self.seats(ui, app, picker, mode);
        }
        if picker.game.has_winner(&picker.options, self.people + self.bots) {
            options::series(ui, &mut self.first_to, &mut self.win_by_two);
        }
        if self.run_to_race(app, picker).is_some() {
            ui.switch("race", &tr!("race"), &mut self.races);
        }
        self.best(app, picker)
    }

    fn seats(&mut self, ui: &mut Ui<'_>, app: &mut App, picker: &GamePicker, mode: &Mode) {
        let (least, most) = (*mode.seats.start(), *mode.seats.end());
        // Two cannot share one touch screen.
        let most_people = if app.uses_touch { 1 } else { most.min(MAX_PEOPLE) };
        self.people = app.couch.people().min(most_people);
        if most_people > 1 {
            let name = |&count: &usize| tr!("people-count", count = count);
            ui.choice(
                "people",
                &tr!("people"),
                &mut self.people,
                &Vec::from_iter(1..=most_people),
                name,
            );
        }
        if self.people != app.couch.people() {
            app.set_people(self.people);
        }
        if self.names.len() + 1 != self.people {
            self.names = (1..self.people).map(|person| app.name_field(person)).collect();
        }
        for (number, name) in (2usize..).zip(&mut self.names) {
            name.show_name(ui, &tr!("player-name", number = number), &mut app.settings);
        }
        let teams = (picker.game.teams)(&picker.options).unwrap_or(0);
        for (number, team) in
            (1..=self.people).zip(&mut self.teams).filter(|_| self.people > 1 && teams > 0)
        {
            let (id, label) = (format!("team-{number}"), tr!("player-team", number = number));
            ui.choice(&id, &label, team, &Vec::from_iter(0..teams), |&it| words::team(it));
        }
        self.opens_couch =
            (most_people > 1 || !picker.game.seat_options.is_empty()) && couch::button(ui, app);
        if self.bots_chosen_for != picker.game.id {
            // Teams are at their best when they are even, with at least two a side.
            let size = |team| self.teams[..self.people].iter().filter(|&&it| it == team).count();
            let largest = (0..teams).map(size).max().unwrap_or(0).max(2);
            self.bots = (largest * usize::from(teams)).saturating_sub(self.people);
        }
        let counts: Vec<_> = (least.saturating_sub(self.people)..=most - self.people).collect();
        self.bots = self.bots.clamp(counts[0], most - self.people);
        if most > 1 && ui.choice("bots", &tr!("bots"), &mut self.bots, &counts, usize::to_string) {
            self.bots_chosen_for = picker.game.id;
        }
        if self.bots > 0 {
            let (label, levels) = (tr!("bot-level"), Vec::from_iter(picker.game.bot_levels()));
            self.bot_level = self.bot_level.min(picker.game.top_bot_level);
            ui.choice("bot-level", &label, &mut self.bot_level, &levels, |&it| {
                words::bot_level(it)
            });
        }
    }

    fn run_to_race(&mut self, app: &mut App, picker: &GamePicker) -> Option<PathBuf> {
        let mode = picker.game.mode(&picker.options.mode)?;
        let is_solo = self.people + self.bots == 1
            && (*mode.seats.end() == 1 || mode.ranking.stat().is_some());
        self.best(app, picker)?.replay.filter(|_| is_solo)
    }

    fn best(&mut self, app: &mut App, picker: &GamePicker) -> Option<Played> {
        let category = Category::from(&picker.options);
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

    fn start(&mut self, app: &mut App, picker: &GamePicker) -> Result<Go, Refusal> {
        let raced = self.run_to_race(app, picker).filter(|_| self.races);
        self.best = None;
        let first_to = if picker.game.has_winner(&picker.options, self.people + self.bots) {
            self.first_to
        } else {
            0
        };
        let settings = RoomSettings {
            first_to,
            win_by_two: self.win_by_two,
            ..RoomSettings::new(picker.options.clone())
        };
        let plan = Plan::new(settings);
        if self.people > 1 {
            app.save_settings();
        }
        let mut client = Client::offline(app.party_config(), plan);
        if self.people > 1 && (picker.game.teams)(&picker.options).is_some() {
            for (seat, &team) in self.teams[..self.people].iter().enumerate() {
                client.command(Edit::SetTeam { seat, team })?;
            }
        }
        // After the people, so that each joins the team that is then smallest.
        (0..self.bots).try_for_each(|_| client.command(Edit::AddBot { level: self.bot_level }))?;
        let replay = raced.and_then(|path| {
            replays::load(&path, app.catalogue)
                .inspect_err(|_| app.toasts.warn(tr!("race-missing")))
                .ok()
        });
        client.set_seed(replay.as_ref().map(|replay| replay.setup().seed));
        client.start()?;
        Ok(Go::open(
            Session::new(client, app).racing(replay.map(|replay| Race::new(picker.game, replay))),
        ))
    }
}
