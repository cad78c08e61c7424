//! Sets up a match on this machine alone.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{GamePicker, keys, options};
use crate::catalogue::TABLE_SEATS;
use crate::client::{Client, Plan};
use crate::gfx::theme;
use crate::room::{Edit, MAX_PEOPLE, Refusal, RoomSettings};
use crate::sim::Options;
use crate::store::couch::Post;
use crate::store::last_choices::{self, Choice, Opposition};
use crate::store::profile::{Category, Played, Profiles};
use crate::store::replays;
use crate::store::settings::Layout;
use crate::ui::app::App;
use crate::ui::couch::{self, CouchScreen};
use crate::ui::editor::Editor;
use crate::ui::notice::Notice;
use crate::ui::screen::{Go, Screen};
use crate::ui::session::{Race, Session};
use crate::ui::widgets::{Button, Footer, Ui};
use crate::ui::{lesson, words};

pub(in crate::ui) struct Play {
    picker: GamePicker,
    company: Company,
}

/// What has been asked for. A mode that cannot have it all leaves it as it is.
struct Company {
    /// By game and mode.
    oppositions: BTreeMap<[String; 2], Opposition>,
    /// By person, in a game that has them.
    teams: [u8; MAX_PEOPLE],
    races: bool,
    opens_couch: bool,
    /// The best result in a category, read when that changes and after each match.
    best: Option<(Category, Option<Played>)>,
}

/// Who will play.
#[derive(Clone, Copy)]
struct Lineup {
    people: usize,
    bots: usize,
    teams: u8,
}

impl Lineup {
    fn seats(self) -> usize {
        self.people + self.bots
    }
}

fn key(options: &Options) -> [String; 2] {
    [options.game.clone(), options.mode.clone()]
}

impl Play {
    pub(in crate::ui) fn new(app: &App) -> Self {
        let choices = last_choices::list(&app.data_dir, app.catalogue);
        let company = Company {
            oppositions: choices.iter().map(|it| (key(&it.options), it.opposition)).collect(),
            teams: [0, 1, 0, 1],
            races: false,
            opens_couch: false,
            best: None,
        };
        let drafts = choices.into_iter().map(|it| it.options).collect();
        Self { picker: GamePicker::new(app.catalogue.games.to_vec(), drafts, app), company }
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        "play"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        self.picker.seats = self.company.lineup(app, &self.picker).seats();
        let game = self.picker.game();
        let buttons = [
            Some(Button::back()),
            game.lesson.map(|_| Button::named("lesson")),
            game.coach.map(|_| Button::named("editor")),
            Some(Button::main("go", tr!("start"))),
        ];
        let footer = Footer::new(buttons.into_iter().flatten());
        let company =
            |ui: &mut Ui<'_>, app: &mut App, picker: &_| self.company.show(ui, app, picker);
        let pressed = self.picker.page((ui, app), (&tr!("play"), &footer), company, notes);
        if std::mem::take(&mut self.company.opens_couch) {
            return Some(Go::open(CouchScreen::new(game, ui, app)));
        }
        match pressed? {
            "back" => Some(Go::Back),
            "lesson" => lesson::open(game, app),
            "editor" => Some(Go::open(Editor::new(game, &self.picker.options().rules))),
            _ => Some(self.company.start(app, &self.picker).unwrap_or_else(|refusal| {
                Go::open(Notice::new(tr!("play"), words::refusal(&refusal, None)))
            })),
        }
    }
}

/// The result to beat, and the keys.
fn notes(ui: &mut Ui<'_>, app: &App, picker: &GamePicker, (best, people): (Option<Played>, usize)) {
    if let Some(best) = best {
        ui.note(&tr!("your-best", result = words::figure(app.catalogue, &best)), theme::GOLD);
    }
    if !app.uses_touch {
        let at_keys = app.couch.posts.iter().take(people).filter(|it| !matches!(it, Post::Pad(_)));
        let layouts =
            if ui.uses_pad() { &[Layout::Pad] } else { Layout::of_people(at_keys.count()) };
        keys::show(ui, app, picker, layouts);
    }
}

impl Company {
    fn opposition(&self, picker: &GamePicker) -> Opposition {
        let asked = self.oppositions.get(&key(picker.options())).copied().unwrap_or_default();
        Opposition { bot_level: asked.bot_level.clamp(1, picker.game().top_bot_level), ..asked }
    }

    /// The fewest and the most seats of the mode.
    fn range(picker: &GamePicker) -> (usize, usize) {
        let mode = picker.game().mode(&picker.options().mode);
        mode.map_or((1, 1), |it| (*it.seats.start(), *it.seats.end()))
    }

    fn lineup(&self, app: &App, picker: &GamePicker) -> Lineup {
        let (least, most) = Self::range(picker);
        let people = app.couch.people().min(most);
        let teams = (picker.game().teams)(picker.options()).unwrap_or(0);
        // Teams are at their best when they are even, with at least two a side.
        let size = |team| self.teams[..people].iter().filter(|&&it| it == team).count();
        let even = (0..teams).map(size).max().unwrap_or(0).max(2) * usize::from(teams);
        let usual = if most > TABLE_SEATS { most } else { even };
        let bots = self.opposition(picker).bots.map_or(usual.saturating_sub(people), usize::from);
        Lineup { people, bots: bots.clamp(least.saturating_sub(people), most - people), teams }
    }

    /// Gives the first person's best result, and how many people play.
    fn show(
        &mut self,
        ui: &mut Ui<'_>,
        app: &mut App,
        picker: &GamePicker,
    ) -> (Option<Played>, usize) {
        let (game, lineup) = (picker.game(), self.lineup(app, picker));
        let (Lineup { people, mut bots, teams }, (least, most)) = (lineup, Self::range(picker));
        self.opens_couch = couch::row(ui, app, game);
        let names = app.names_here();
        if people < names.len() {
            let others = words::regulars(&names[people..]);
            ui.note(&tr!("sitting-out", most = most, names = others), theme::WARNING);
        }
        let sides =
            names.iter().zip(&mut self.teams).take(people).filter(|_| people > 1 && teams > 0);
        for (number, (name, team)) in (1..).zip(sides) {
            let all = Vec::from_iter(0..teams);
            ui.choice(&format!("team-{number}"), &words::short(name), team, &all, |&it| {
                tr!("team", team = words::team(it))
            });
        }
        let mut asked = self.opposition(picker);
        let counts = least.saturating_sub(people)..=most - people;
        if most > 1 && ui.count("bots", &tr!("bots"), &mut bots, counts) {
            asked.bots = Some(bots as u8);
        }
        if bots > 0 {
            let (label, levels) = (tr!("bot-level"), Vec::from_iter(game.bot_levels()));
            ui.choice("bot-level", &label, &mut asked.bot_level, &levels, |&it| {
                words::bot_level(it)
            });
        }
        if game.has_winner(picker.options(), lineup.seats()) {
            options::series(ui, &mut asked.first_to, &mut asked.win_by_two);
        }
        self.oppositions.insert(key(picker.options()), asked);
        if self.run_to_race(app, picker).is_some() {
            ui.switch("race", &tr!("race"), &mut self.races);
        }
        (self.best(app, picker), people)
    }

    fn run_to_race(&mut self, app: &mut App, picker: &GamePicker) -> Option<PathBuf> {
        let mode = picker.game().mode(&picker.options().mode)?;
        let is_solo = self.lineup(app, picker).seats() == 1
            && (*mode.seats.end() == 1 || mode.ranking.stat().is_some());
        self.best(app, picker)?.replay.filter(|_| is_solo)
    }

    fn best(&mut self, app: &mut App, picker: &GamePicker) -> Option<Played> {
        let category = Category::from(picker.options());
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
        let (options, opposition) = (picker.options().clone(), self.opposition(picker));
        let lineup @ Lineup { people, bots, teams } = self.lineup(app, picker);
        let has_winner = picker.game().has_winner(&options, lineup.seats());
        let settings = RoomSettings {
            first_to: if has_winner { opposition.first_to } else { 0 },
            win_by_two: opposition.win_by_two,
            ..RoomSettings::new(options.clone())
        };
        let mut config = app.party_config();
        config.person.couch.truncate(people - 1);
        let mut client = Client::offline(config, Plan::new(settings));
        if people > 1 && teams > 0 {
            for (seat, &team) in self.teams[..people].iter().enumerate() {
                client.command(Edit::SetTeam { seat, team })?;
            }
        }
        // After the people, so that each joins the team that is then smallest.
        client.command(Edit::SetBots { count: bots as u8, level: opposition.bot_level })?;
        let replay = raced.and_then(|path| {
            replays::load(&path, app.catalogue)
                .inspect_err(|_| app.toasts.warn(tr!("race-missing")))
                .ok()
        });
        client.set_seed(replay.as_ref().map(|replay| replay.setup().seed));
        client.start()?;
        if let Err(error) = last_choices::remember(&app.data_dir, Choice { options, opposition }) {
            app.toasts.warn(tr!("choice-not-saved", cause = error.to_string()));
        }
        let race = replay.map(|replay| Race::new(picker.game(), replay));
        Ok(Go::open(Session::new(client, app).racing(race)))
    }
}
