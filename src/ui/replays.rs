//! The saved matches, newest first.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::app::App;
use super::deletion::Deletion;
use super::screen::{Go, Screen};
use super::widgets::{CONTENT, FOOTER, GAP, ROW, Ui, columns};
use super::{viewer, words};
use crate::catalogue::view::clock;
use crate::catalogue::{Catalogue, GameEntry};
use crate::gfx::page::{self, Offer};
use crate::gfx::{Color, Font, Rect, theme, tr};
use crate::replay::{MatchResult, Replay, ReplayError};
use crate::sim::{COUNTDOWN_FRAMES, Outcome, Setup};
use crate::store::profile::Category;
use crate::store::replays::{self, LoadError};

/// Files are read only as their rows come into view, and no more than this in a frame.
const LOADS_A_FRAME: usize = 2;

/// A share of a row's width, its text and its colour.
pub(super) type Cell = (f32, String, Color);

#[derive(Default)]
pub(super) struct Replays {
    /// Listed anew after each screen that this one opens, which may save or delete one.
    paths: Option<Vec<PathBuf>>,
    rows: BTreeMap<PathBuf, Result<Entry, String>>,
}

struct Entry {
    cells: [Cell; 5],
    is_interrupted: bool,
}

impl Screen for Replays {
    fn name(&self) -> &'static str {
        "replays"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        ui.page(&tr!("replays"));
        page::offer(|| Offer::Upload);
        let folder = app.data_dir.replays();
        let paths = self.paths.get_or_insert_with(|| replays::list(&folder));
        if paths.is_empty() {
            nothing_yet(ui, CONTENT, &tr!("replays-empty"));
        }
        let (mut opened, known) = (None, self.rows.len());
        for (index, row) in ui.list("files", CONTENT, paths.len()) {
            let (path, rect) = (&paths[index], Rect { w: row.w - ROW - GAP / 2.0, ..row });
            if ui.row(&format!("replay-{index}"), rect) {
                opened = Some(Go::Open(viewer::open(path, app)));
            }
            let cross = Rect { x: row.right() - ROW, w: ROW, ..row };
            if ui.button(&format!("delete-{index}"), cross, "×") {
                opened = Some(Go::open(Deletion(path.clone())));
            }
            if !self.rows.contains_key(path) && self.rows.len() < known + LOADS_A_FRAME {
                let row = replays::load(path, app.catalogue).map(|it| summary(&it, app.catalogue));
                self.rows.insert(path.clone(), row.map_err(|error| why_not(&error)));
            }
            match self.rows.get(path) {
                Some(Ok(entry)) => {
                    cells(ui, rect, entry.cells.clone());
                    if entry.is_interrupted && ui.has_focus(&format!("replay-{index}")) {
                        let style = Font::Body.color(theme::WARNING).right().within(800.0);
                        ui.canvas.text(&tr!("interrupted-note"), CONTENT.right(), 66.0, style);
                    }
                }
                Some(Err(cause)) => {
                    cells(
                        ui,
                        rect,
                        [(1.0, file_name(path), theme::MUTED), (2.2, cause.clone(), theme::DANGER)],
                    );
                }
                None => {}
            }
        }
        let style = Font::Small.color(theme::MUTED).right().within(FOOTER.w - 260.0);
        ui.canvas.text(&folder.to_string_lossy(), FOOTER.right(), FOOTER.center().y, style);
        if opened.is_some() {
            self.paths = None;
        }
        opened.or(ui.back().then_some(Go::Back))
    }
}

fn summary(replay: &Replay, catalogue: &Catalogue) -> Entry {
    let setup = replay.setup();
    let names: Vec<_> = setup.seats.iter().map(|seat| seat.name.as_str()).collect();
    let (result, color) =
        result(catalogue.find(&setup.options.game).ok(), setup, replay.result.as_ref());
    let mut game = words::category(catalogue, &Category::from(&setup.options));
    if replay.header.taken_over.is_some() {
        game = tr!("replays-taken-over", game = game);
    } else if replay.header.resumed_at.is_some() {
        game = tr!("replays-played-on", game = game);
    }
    let cells = [
        (2.9, game, theme::ACCENT),
        (2.6, names.join(", "), theme::TEXT),
        (2.2, result, color),
        (0.9, clock(replay.frames().saturating_sub(COUNTDOWN_FRAMES)), theme::MUTED),
        (1.9, replays::local_time(replay.header.started_at, "%Y-%m-%d %H:%M"), theme::MUTED),
    ];
    let outcome = replay.result.as_ref().map(|result| result.outcome);
    Entry { cells, is_interrupted: outcome == Some(Outcome::Interrupted) }
}

/// How a match ended, in a few words.
pub(super) fn result(
    game: Option<&GameEntry>,
    setup: &Setup,
    result: Option<&MatchResult>,
) -> (String, Color) {
    let Some(result) = result else { return (tr!("replays-unfinished"), theme::WARNING) };
    let winners = result.winners.iter().filter_map(|seat| setup.seats.get(usize::from(seat)));
    let winners: Vec<_> = winners.map(|seat| seat.name.as_str()).collect();
    match result.outcome {
        Outcome::Interrupted => (tr!("result-interrupted"), theme::WARNING),
        Outcome::Forfeit
            if winners.is_empty() && game.is_some_and(|it| it.has_winner(&setup.options)) =>
        {
            (tr!("replays-left"), theme::TEXT)
        }
        Outcome::Desync => (tr!("replays-desync"), theme::DANGER),
        Outcome::Draw => (tr!("replays-draw"), theme::TEXT),
        _ if winners.is_empty() => {
            let best = result.scores.iter().max().copied().unwrap_or(0);
            (tr!("replays-score", score = best.to_string()), theme::TEXT)
        }
        _ => {
            (tr!("replays-winners", names = winners.join(", "), count = winners.len()), theme::GOLD)
        }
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

/// Writes a row of a table.
pub(super) fn cells<const N: usize>(ui: &Ui<'_>, row: Rect, cells: [Cell; N]) {
    let places = columns(row.inset(14.0), cells.each_ref().map(|cell| cell.0));
    for (place, (_, text, color)) in places.into_iter().zip(cells) {
        ui.label(place, &text, color);
    }
}

/// Stands in for an empty table.
pub(super) fn nothing_yet(ui: &Ui<'_>, area: Rect, text: &str) {
    ui.panel(area, "");
    let style = Font::Body.color(theme::MUTED).centered().within(area.w / 2.0);
    ui.canvas.paragraph(text, area.center().x, area.center().y - 30.0, style);
}
