//! A profile's best results, progress, history, rivals and totals. A result opens its replay.

mod progress;

use progress::Progress;
use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::clock;

use super::app::App;
use super::screen::{Go, Screen};
use super::widgets::{Footer, GAP, ROW, Ui};
use super::{viewer, words};
use crate::catalogue::GameEntry;
use crate::gfx::{Color, Font, Rect, theme};
use crate::sim::COUNTDOWN_FRAMES;
use crate::store::profile::{Leaderboard, Played, Profile, Profiles, Standing};

const TABS: [&str; 5] = ["best", "progress", "history", "rivals", "totals"];
const MEDALS: [Color; 3] = [theme::GOLD, Color::hex(0xD5DAEA), Color::hex(0xE09156)];

pub(super) struct Records {
    /// Never empty: the player's own is first.
    profiles: Vec<Profile>,
    profile: usize,
    tab: usize,
    leaderboard: usize,
    progress: Progress,
}

impl Records {
    pub(super) fn new(app: &mut App) -> Self {
        let mut store = Profiles::at(&app.data_dir);
        let own = store.load(&app.settings.name);
        let mut profiles = store.load_all();
        profiles.retain(|profile| profile.name != own.name);
        profiles.insert(0, own);
        store
            .take_problems()
            .iter()
            .for_each(|problem| app.toasts.warn(words::profile_error(problem)));
        Self { profiles, profile: 0, tab: 0, leaderboard: 0, progress: Progress::default() }
    }
}

impl Screen for Records {
    fn name(&self) -> &'static str {
        "records"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.prefer(TABS[self.tab]);
        let mut opened = None;
        let body = |ui: &mut Ui<'_>| {
            ui.tabs(&mut self.tab, &TABS.map(|id| (id, tr!(format!("records-{id}")))));
            let all: Vec<_> = (0..self.profiles.len()).collect();
            let name = |&index: &usize| self.profiles[index].name.to_string();
            if ui.choice("profile", &tr!("settings-profile"), &mut self.profile, &all, name) {
                self.leaderboard = 0;
            }
            let (profile, mut chosen) = (&self.profiles[self.profile], None);
            match TABS[self.tab] {
                _ if profile.history.is_empty() => ui.nothing_yet(&tr!("records-empty")),
                "best" => chosen = best(ui, app, &profile.leaderboards, &mut self.leaderboard),
                "progress" => self.progress.show(ui, app, profile),
                "history" => chosen = history(ui, app, &profile.history),
                "rivals" => rivals(ui, profile),
                _ => totals(ui, app, profile),
            }
            opened = chosen.and_then(|played| open(played, app));
        };
        ui.page(&tr!("records"), &Footer::back(), body).map(|_| Go::Back).or(opened)
    }
}

fn open(played: &Played, app: &mut App) -> Option<Go> {
    let path = played.replay.as_deref().filter(|path| crate::store::replays::exists(path));
    if path.is_none() {
        app.toasts.warn(tr!("records-no-replay"));
    }
    path.map(|path| Go::Open(viewer::open(path, app)))
}

/// The places are beside the list of leaderboards or, with no room there, under the chosen one.
fn best<'p>(
    ui: &mut Ui<'_>,
    app: &App,
    boards: &'p [Leaderboard],
    shown: &mut usize,
) -> Option<&'p Played> {
    if boards.is_empty() {
        ui.nothing_yet(&tr!("records-no-best"));
    }
    let (is_wide, mut columns, mut chosen) = (ui.is_wide(), ui.columns([1.0, 1.9]), None);
    columns.fill(ui, |ui| {
        for (index, board) in boards.iter().enumerate() {
            let mut name = words::category(app.catalogue, &board.category, words::Detail::Whole);
            if board.by_bots {
                name = tr!("records-by-bots", game = name);
            }
            let lines = ui.canvas.wrap(&name, Font::Small, ui.width() - 3.0 * GAP).len() as f32;
            let rect = ui.strip(ROW.max(lines * ui.canvas.line_height(Font::Small) + GAP / 2.0));
            if ui.tile(&format!("board-{index}"), rect) {
                *shown = index;
            }
            ui.label(
                rect.narrowed(1.5 * GAP),
                &name,
                if index == *shown { theme::GOLD } else { theme::MUTED },
            );
            if index == *shown && !is_wide {
                chosen = places(ui, app, board);
            }
        }
    });
    let beside = boards.get(*shown).filter(|_| is_wide);
    chosen.or(beside.and_then(|board| columns.fill(ui, |ui| places(ui, app, board))))
}

fn places<'p>(ui: &mut Ui<'_>, app: &App, board: &'p Leaderboard) -> Option<&'p Played> {
    let mut chosen = None;
    for (index, rect) in ui.list(board.best.len(), ui.row_height(3, ui.width())) {
        let played = &board.best[index];
        chosen = chosen.or(ui.tile(&format!("place-{}", index + 1), rect).then_some(played));
        let color = MEDALS.get(index).copied().unwrap_or(theme::TEXT);
        let detail = match played.bot {
            Some(level) => tr!("records-bot", level = level),
            None if !played.others.is_empty() => words::names(&played.others),
            None => tr!("records-level", level = played.level),
        };
        let figure = format!("{}.  {}", index + 1, words::figure(app.catalogue, played));
        ui.cells(
            rect,
            &[(1.0, figure, color), (1.0, detail, theme::MUTED), (1.2, when(played), theme::MUTED)],
        );
    }
    chosen
}

pub(super) fn standing(standing: Standing) -> (String, Color) {
    match standing {
        Standing::Won => (tr!("records-won"), theme::GOOD),
        Standing::Lost => (tr!("records-lost"), theme::DANGER),
        Standing::Drew => (tr!("replays-draw"), theme::WARNING),
        Standing::Finished => (tr!("records-played"), theme::MUTED),
    }
}

fn when(played: &Played) -> String {
    format!("{} · {}", clock(played.frames.saturating_sub(COUNTDOWN_FRAMES)), played.date())
}

fn history<'p>(ui: &mut Ui<'_>, app: &App, matches: &'p [Played]) -> Option<&'p Played> {
    let mut chosen = None;
    for (index, rect) in ui.list(matches.len(), ui.row_height(5, ui.width())) {
        let played = &matches[index];
        chosen = chosen.or(ui.tile(&format!("match-{index}"), rect).then_some(played));
        let (standing, color) = standing(played.standing);
        let cells = [
            (
                3.0,
                words::category(app.catalogue, &played.category, words::Detail::Brief),
                theme::TEXT,
            ),
            (1.0, standing, color),
            (1.6, words::figure(app.catalogue, played), theme::GOLD),
            (2.4, words::names(&played.others), theme::TEXT),
            (2.3, when(played), theme::MUTED),
        ];
        ui.cells(rect, &cells);
    }
    chosen
}

fn rivals(ui: &mut Ui<'_>, profile: &Profile) {
    if profile.rivals.is_empty() {
        ui.nothing_yet(&tr!("records-no-rivals"));
    }
    for (index, rect) in ui.list(profile.rivals.len(), ui.row_height(4, ui.width())) {
        let rival = &profile.rivals[index];
        ui.tile(&format!("rival-{index}"), rect);
        let name = rival
            .bot
            .map_or(profile.distinct_name(rival), |level| tr!("records-bot", level = level));
        let cells = [
            (3.0, name, theme::TEXT),
            (1.0, tr!("records-wins", count = rival.wins), theme::GOOD),
            (1.0, tr!("records-draws", count = rival.draws), theme::MUTED),
            (1.0, tr!("records-losses", count = rival.losses), theme::DANGER),
        ];
        ui.cells(rect, &cells);
        let share = rival.wins as f32 / (rival.wins as f32 + rival.losses as f32).max(1.0);
        let line = rect.inset(2.0).cut_bottom(2.0);
        ui.canvas.fill(Rect { w: share * line.w, ..line }, theme::GOOD);
    }
}

/// A panel for each game, as many abreast as fit.
fn totals(ui: &mut Ui<'_>, app: &App, profile: &Profile) {
    let abreast = ((ui.width() / 270.0) as usize).clamp(1, app.catalogue.games.len());
    for games in app.catalogue.games.chunks(abreast) {
        let row = ui.strip(-GAP);
        let heights = games.iter().enumerate().map(|(place, game)| {
            let column = row.cell(place, [abreast, 1], GAP);
            ui.inside(column, |ui| ui.panel(&game.name(), |ui| totals_of(ui, game, profile))).1
        });
        let highest = heights.fold(0.0, f32::max);
        ui.strip(highest);
    }
}

fn totals_of(ui: &Ui<'_>, game: &GameEntry, profile: &Profile) {
    const COMMON: [&str; 3] = ["matches", "wins", "frames"];
    let own = profile.totals.get(game.id).into_iter().flatten().map(|(name, _)| name.as_str());
    let own =
        own.filter(|name| game.words().has(&format!("stat-{name}")) && !COMMON.contains(name));
    for name in COMMON.into_iter().chain(own) {
        let figure = match profile.total(game.id, name) {
            frames if name == "frames" => clock(frames.try_into().unwrap_or(u32::MAX)),
            total => total.to_string(),
        };
        ui.figure(ui.line(), &game.text("stat", name), (&figure, theme::GOLD));
    }
    ui.strip(0.0);
}
