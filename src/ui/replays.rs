//! The saved matches, newest first.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::app::App;
use super::deletion::Deletion;
use super::screen::{Go, Screen};
use super::widgets::{Button, Footer, GAP, ROW, TableCell, Ui};
use super::{viewer, words};
use crate::catalogue::view::{clock, stat_text};
use crate::catalogue::{Catalogue, GameEntry, Ranking};
use crate::gfx::{Color, Font, page, theme, tr};
use crate::replay::{Replay, ReplayError, Seeker};
use crate::sim::{COUNTDOWN_FRAMES, Outcome, Setup, State};
use crate::store::profile::Category;
use crate::store::replays::{self, LoadError};

/// Files are read only as their rows come into view, and no more than this in a frame.
const LOADS_A_FRAME: usize = 2;

#[derive(Default)]
pub(super) struct Replays {
    /// Listed anew after each screen that this one opens, which may save or delete one.
    paths: Option<Vec<Vec<PathBuf>>>,
    rows: BTreeMap<Vec<PathBuf>, Result<Entry, String>>,
}

struct Entry {
    cells: [TableCell; 5],
    is_interrupted: bool,
}

impl Screen for Replays {
    fn name(&self) -> &'static str {
        "replays"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let mut footer = Footer::back();
        footer.buttons.extend(app.is_in_page().then(|| Button::named("open-file")));
        let is_interrupted =
            |path| matches!(self.rows.get(path), Some(Ok(row)) if row.is_interrupted);
        let focused = ui.focused().and_then(|id| id.strip_prefix("replay-")?.parse::<usize>().ok());
        if focused.and_then(|index| self.paths.as_ref()?.get(index)).is_some_and(is_interrupted)
            && !app.uses_touch
        {
            footer.status = Some((tr!("interrupted-note"), theme::WARNING));
        }
        let mut opened = None;
        match ui.page(&tr!("replays"), &footer, |ui| opened = self.list(ui, app)) {
            Some("open-file") => page::choose_file(),
            Some(_) => return Some(Go::Back),
            None => {}
        }
        self.paths.take_if(|_| opened.is_some() || app.given_file.is_some());
        opened
    }
}

impl Replays {
    fn list(&mut self, ui: &mut Ui<'_>, app: &App) -> Option<Go> {
        let folder = app.data_dir.replays();
        let paths = self.paths.get_or_insert_with(|| replays::list_by_series(&folder));
        if !app.is_in_page() {
            let style = Font::Small.color(theme::MUTED);
            ui.canvas.fit(
                &folder.to_string_lossy(),
                ui.lines(&[folder.display().to_string()], ui.width()),
                style,
            );
        }
        if paths.is_empty() {
            ui.nothing_yet(&tr!("replays-empty"));
        }
        let (mut opened, known) = (None, self.rows.len());
        for (index, mut row) in ui.list(paths.len(), ui.row_height(5, ui.width() - ROW - GAP / 2.0))
        {
            let (path, cross) = (&paths[index], row.cut_right(ROW));
            row.cut_right(GAP / 2.0);
            if ui.tile(&format!("replay-{index}"), row) {
                opened = Some(Go::Open(viewer::open_round(path.clone(), 0, app)));
            }
            if ui.button(&format!("delete-{index}"), cross, "×") {
                opened = Some(Go::open(Deletion(path.clone())));
            }
            if !self.rows.contains_key(path) && self.rows.len() < known + LOADS_A_FRAME {
                let rounds: Result<Vec<_>, _> =
                    path.iter().map(|it| replays::load(it, app.catalogue)).collect();
                let row = rounds.map(|rounds| summary(&rounds, app.catalogue));
                self.rows.insert(path.clone(), row.map_err(|error| why_not(&error)));
            }
            match self.rows.get(path) {
                Some(Ok(entry)) => ui.cells(row, &entry.cells),
                Some(Err(cause)) => {
                    let text = format!("{}: {cause}", file_name(&path[0]));
                    ui.label(row.narrowed(GAP), &text, theme::DANGER);
                }
                None => {}
            }
        }
        opened
    }
}

/// Each side's wins in the rounds that are there, by the last one's seats.
fn series_score(rounds: &[Replay], last: &Setup) -> String {
    let mut sides = BTreeMap::<u8, usize>::new();
    for (seat, sitter) in (0..).zip(&last.seats) {
        let has_won = |round: &&Replay| {
            let winners = round.result.iter().flat_map(|result| result.winners.iter());
            winners
                .filter_map(|it| round.setup().seats.get(usize::from(it)))
                .any(|it| it.name == sitter.name)
        };
        let wins = sides.entry(last.side(seat)).or_default();
        *wins = rounds.iter().filter(has_won).count().max(*wins);
    }
    Vec::from_iter(sides.values().map(usize::to_string)).join("-")
}

/// Of one match, or of a series' rounds.
fn summary(rounds: &[Replay], catalogue: &Catalogue) -> Entry {
    let replay = &rounds[rounds.len() - 1];
    let setup = replay.setup();
    let names: Vec<_> = setup.seats.iter().map(|seat| seat.name.clone()).collect();
    let last_state = || Seeker::new(replay).state_at(replay, replay.frames());
    let (result, color) = match rounds {
        [_] => result(catalogue.find(&setup.options.game).ok(), replay, last_state),
        _ => (tr!("replays-series", score = series_score(rounds, setup)), theme::GOLD),
    };
    let frames = rounds
        .iter()
        .map(|it| it.frames().saturating_sub(COUNTDOWN_FRAMES))
        .fold(0, u32::saturating_add);
    let mut game =
        words::category(catalogue, &Category::from(&setup.options), words::Detail::Brief);
    if replay.header.taken_over.is_some() {
        game = tr!("replays-taken-over", game = game);
    } else if replay.header.resumed_at.is_some() {
        game = tr!("replays-played-on", game = game);
    }
    let cells = [
        (2.9, game, theme::ACCENT),
        (2.6, result, color),
        (0.9, clock(frames), theme::MUTED),
        (2.2, words::names(&names), theme::TEXT),
        (2.1, replays::local_time(replay.header.started_at, "%Y-%m-%d %H:%M"), theme::MUTED),
    ];
    let outcome = replay.result.as_ref().map(|result| result.outcome);
    Entry { cells, is_interrupted: outcome == Some(Outcome::Interrupted) }
}

/// How a match ended, in a few words. Only a mode that is ranked by a stat needs its `last_state`.
pub(super) fn result(
    game: Option<&GameEntry>,
    replay: &Replay,
    last_state: impl FnOnce() -> State,
) -> (String, Color) {
    let Some(result) = &replay.result else { return (tr!("replays-unfinished"), theme::WARNING) };
    let (setup, winners) = (replay.setup(), result.winners);
    let ranking = game.and_then(|game| game.mode(&setup.options.mode)).map(|mode| mode.ranking);
    match result.outcome {
        Outcome::Interrupted => (tr!("result-interrupted"), theme::WARNING),
        Outcome::Forfeit
            if winners.is_empty() && game.is_some_and(|it| it.has_winner(&setup.options)) =>
        {
            (tr!("replays-left"), theme::TEXT)
        }
        Outcome::Desync => (tr!("replays-desync"), theme::DANGER),
        Outcome::Draw => (tr!("replays-draw"), theme::TEXT),
        _ if !winners.is_empty() => {
            (words::winners(setup, winners, words::Detail::Brief), theme::GOLD)
        }
        _ => match ranking {
            Some(Ranking::Lowest(name)) => {
                match last_state().stats(0).into_iter().find(|stat| stat.name == name) {
                    Some(stat) => (stat_text(stat), theme::GOLD),
                    None => (tr!("not-finished"), theme::MUTED),
                }
            }
            _ => {
                let best = result.scores.iter().max().copied().unwrap_or(0);
                (tr!("replays-score", score = best.to_string()), theme::TEXT)
            }
        },
    }
}

pub(super) fn why_not(error: &LoadError) -> String {
    match error {
        LoadError::Io(error) => tr!("replay-unreadable", reason = error.to_string()),
        LoadError::Replay(error) => match error {
            ReplayError::Empty => tr!("replay-empty"),
            ReplayError::NotAReplay => tr!("replay-other-file"),
            ReplayError::LineEndsChanged => tr!("replay-line-ends"),
            ReplayError::NewerVersion(version) => tr!("replay-newer", version = version),
            ReplayError::CutOffHeader => tr!("replay-no-header"),
            ReplayError::TooLarge => tr!("replay-too-large"),
            ReplayError::TooLong => tr!("replay-too-long"),
            ReplayError::Damaged { offset, .. } => tr!("replay-damaged", offset = offset),
            ReplayError::Setup(error) => tr!("replay-unplayable", reason = error.to_string()),
        },
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
