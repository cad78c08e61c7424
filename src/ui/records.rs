//! A profile's best results, history, rivals and totals. A result opens its replay.

use super::app::App;
use super::replays::{cells, nothing_yet};
use super::screen::{Go, Screen};
use super::widgets::{CONTENT, FOOTER, Rows, Ui, columns};
use super::{viewer, words};
use crate::catalogue::view::{clock, gauge_text};
use crate::gfx::{Color, Font, Rect, theme, tr};
use crate::sim::COUNTDOWN_FRAMES;
use crate::store::profile::{Leaderboard, Played, Profile, Profiles, Standing};

const TABS: [&str; 4] = ["best", "history", "rivals", "totals"];
const MEDALS: [Color; 3] = [theme::GOLD, Color::hex(0xD5DAEA), Color::hex(0xE09156)];

pub(super) struct Records {
    /// Never empty: the player's own is first.
    profiles: Vec<Profile>,
    profile: usize,
    tab: usize,
    leaderboard: usize,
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
        Self { profiles, profile: 0, tab: 0, leaderboard: 0 }
    }
}

impl Screen for Records {
    fn name(&self) -> &'static str {
        "records"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("records"));
        let mut rows = Rows(CONTENT);
        ui.prefer(TABS[self.tab]);
        ui.tabs(rows.row(), &mut self.tab, &TABS.map(|id| (id, tr!(format!("records-{id}")))));
        let (profile, area) = (&self.profiles[self.profile], rows.0);
        let mut chosen = None;
        match TABS[self.tab] {
            _ if profile.history.is_empty() => nothing_yet(ui, area, &tr!("records-empty")),
            "best" => chosen = best(ui, app, area, &profile.leaderboards, &mut self.leaderboard),
            "history" => chosen = history(ui, app, area, &profile.history),
            "rivals" => rivals(ui, area, profile),
            _ => totals(ui, app, area, profile),
        }
        let opened = chosen.and_then(|played| open(played, app));
        let is_leaving = ui.back();
        let all: Vec<_> = (0..self.profiles.len()).collect();
        let place = Rect { x: FOOTER.right() - 520.0, w: 520.0, ..FOOTER };
        let name = |&index: &usize| self.profiles[index].name.to_string();
        if ui.choice("profile", place, &tr!("settings-profile"), &mut self.profile, &all, name) {
            self.leaderboard = 0;
        }
        opened.or(is_leaving.then_some(Go::Back))
    }
}

fn open(played: &Played, app: &mut App) -> Option<Go> {
    let path = played.replay.as_deref().filter(|path| crate::store::replays::exists(path));
    if path.is_none() {
        app.toasts.warn(tr!("records-no-replay"));
    }
    path.map(|path| Go::Open(viewer::open(path, app)))
}

fn best<'p>(
    ui: &mut Ui<'_>,
    app: &App,
    area: Rect,
    boards: &'p [Leaderboard],
    shown: &mut usize,
) -> Option<&'p Played> {
    if boards.is_empty() {
        nothing_yet(ui, area, &tr!("records-empty"));
    }
    let [names, table] = columns(area, [1.0, 1.7]);
    for (index, rect) in ui.list("boards", names, boards.len()) {
        if ui.row(&format!("board-{index}"), rect) {
            *shown = index;
        }
        let color = if index == *shown { theme::GOLD } else { theme::MUTED };
        let mut name = words::category(app.catalogue, &boards[index].category);
        if boards[index].by_bots {
            name = tr!("records-by-bots", game = name);
        }
        cells(ui, rect, [(1.0, name, color)]);
    }
    let (board, mut chosen) = (boards.get(*shown)?, None);
    for (index, rect) in ui.list("places", table, board.best.len()) {
        let played = &board.best[index];
        chosen = chosen.or(ui.row(&format!("place-{}", index + 1), rect).then_some(played));
        let color = MEDALS.get(index).copied().unwrap_or(theme::TEXT);
        let detail = match played.bot {
            Some(level) => tr!("records-bot", level = level),
            None if !played.others.is_empty() => others(played),
            None => tr!("records-level", level = played.level),
        };
        let figure =
            board.lowest.as_deref().map_or(played.score.to_string(), |stat| lowest(played, stat));
        let texts = [
            (0.5, (index + 1).to_string(), color),
            (1.7, figure, color),
            (1.1, length(played), theme::MUTED),
            (1.7, detail, theme::MUTED),
            (1.7, played.date(), theme::MUTED),
        ];
        cells(ui, rect, texts);
    }
    chosen
}

fn lowest(played: &Played, stat: &str) -> String {
    let value = played.stats.get(stat).and_then(|number| number.as_u64());
    value.map_or_else(String::new, |value| gauge_text(stat, value))
}

fn others(played: &Played) -> String {
    played.others.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ")
}

fn length(played: &Played) -> String {
    clock(played.frames.saturating_sub(COUNTDOWN_FRAMES))
}

fn history<'p>(
    ui: &mut Ui<'_>,
    app: &App,
    area: Rect,
    matches: &'p [Played],
) -> Option<&'p Played> {
    let mut chosen = None;
    for (index, rect) in ui.list("matches", area, matches.len()) {
        let played = &matches[index];
        chosen = chosen.or(ui.row(&format!("match-{index}"), rect).then_some(played));
        let (standing, color) = match played.standing {
            Standing::Won => (tr!("records-won"), theme::GOOD),
            Standing::Lost => (tr!("records-lost"), theme::DANGER),
            Standing::Drew => (tr!("replays-draw"), theme::WARNING),
            Standing::Finished => (tr!("records-played"), theme::MUTED),
        };
        let texts = [
            (1.0, standing, color),
            (3.0, words::category(app.catalogue, &played.category), theme::TEXT),
            (2.6, others(played), theme::TEXT),
            (1.2, played.score.to_string(), theme::GOLD),
            (1.0, length(played), theme::MUTED),
            (1.5, played.date(), theme::MUTED),
        ];
        cells(ui, rect, texts);
    }
    chosen
}

fn rivals(ui: &mut Ui<'_>, area: Rect, profile: &Profile) {
    if profile.rivals.is_empty() {
        nothing_yet(ui, area, &tr!("records-no-rivals"));
    }
    for (index, rect) in ui.list("opponents", area, profile.rivals.len()) {
        let rival = &profile.rivals[index];
        ui.row(&format!("rival-{index}"), rect);
        let name = rival
            .bot
            .map_or(profile.distinct_name(rival), |level| tr!("records-bot", level = level));
        let [text, bar] = columns(rect, [3.0, 1.0]);
        let texts = [
            (3.0, name, theme::TEXT),
            (1.0, tr!("records-wins", count = rival.wins), theme::GOOD),
            (1.0, tr!("records-losses", count = rival.losses), theme::DANGER),
            (1.0, tr!("records-draws", count = rival.draws), theme::MUTED),
        ];
        cells(ui, text, texts);
        let decided = (rival.wins as f32 + rival.losses as f32).max(1.0);
        ui.canvas.bar(bar.inset(14.0), rival.wins as f32 / decided, theme::GOOD);
    }
}

/// A column for each game.
fn totals(ui: &Ui<'_>, app: &App, area: Rect, profile: &Profile) {
    const COMMON: [&str; 3] = ["matches", "wins", "frames"];
    const GAP: f32 = 16.0;
    let pitch = (area.w + GAP) / app.catalogue.games.len() as f32;
    for (place, game) in app.catalogue.games.iter().enumerate() {
        let rect = Rect { x: area.x + place as f32 * pitch, w: pitch - GAP, ..area };
        let mut rows = ui.panel(rect, &game.name());
        let totals = profile.totals.get(game.id);
        let own = totals.into_iter().flatten().map(|(name, _)| name.as_str());
        let own = own
            .filter(|name| game.looks.words.has(&format!("stat-{name}")) && !COMMON.contains(name));
        for name in COMMON.into_iter().chain(own) {
            let total = totals.and_then(|totals| totals.get(name)).copied().unwrap_or(0);
            let figure = match name {
                "frames" => clock(total.try_into().unwrap_or(u32::MAX)),
                _ => total.to_string(),
            };
            let strip = rows.strip(28.0);
            let style = Font::Body.color(theme::GOLD).right();
            let taken = ui.canvas.text(&figure, strip.right(), strip.center().y, style);
            ui.label(
                Rect { w: strip.w - taken - GAP / 2.0, ..strip },
                &game.text("stat", name),
                theme::TEXT,
            );
        }
    }
}
