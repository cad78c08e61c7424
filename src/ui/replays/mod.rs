//! The saved matches, newest first.

mod details;
mod filter;
mod row;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use details::Details;
use filter::FilterForm;
use row::Row;
pub(super) use row::{result, why_not};
use tandem_kit::presentation::COMMON_WORDS;
use web_time::Instant;

use super::app::App;
use super::screen::{Go, Screen};
use super::viewer;
use super::widgets::{Button, Footer, GAP, ROW, Ui};
use crate::gfx::{Font, theme};
use crate::store::library::{CAP, Filter, Index, Labels, MEGABYTE};
use crate::store::replays::{self, file_name};
use crate::ui::page;

/// A row's files are read as it comes into view, for no more rows than this in a frame.
const LOADS_A_FRAME: usize = 2;
/// How long a frame spends on files that the filters do not know yet.
const INDEXING: Duration = Duration::from_millis(6);

#[derive(Default)]
pub(super) struct Replays {
    /// Read anew after each screen that this one opens, which may save or delete a replay.
    shelf: Option<Shelf>,
    rows: BTreeMap<Vec<PathBuf>, Result<Row, String>>,
    filter: FilterForm,
    /// While its dialog is up, the cap that Save would set.
    cap: Option<u16>,
}

struct Shelf {
    index: Index,
    labels: Labels,
    /// With the filter that they have passed.
    entries: Vec<Vec<PathBuf>>,
    filter: Option<Filter>,
}

impl Shelf {
    fn open(app: &mut App) -> Self {
        let labels = Labels::load(&app.data_dir);
        let labels = labels.inspect_err(|error| {
            app.toasts.warn(tr!("labels-unreadable", cause = error.to_string()))
        });
        Self {
            index: Index::open(&app.data_dir),
            labels: labels.unwrap_or_default(),
            entries: Vec::new(),
            filter: None,
        }
    }

    fn update(&mut self, filter: &Filter, app: &App) {
        let deadline = Instant::now() + INDEXING;
        while self.index.read_next(app.catalogue) {
            self.filter = None;
            if Instant::now() > deadline {
                break;
            }
        }
        if self.filter.replace(filter.clone()).as_ref() != Some(filter) {
            self.entries = self.index.entries(filter, &app.settings.name, &self.labels);
            let [read, files] = self.index.progress();
            tracing::debug!(entries = self.entries.len(), unread = files - read, "listed");
        }
    }
}

impl Screen for Replays {
    fn name(&self) -> &'static str {
        "replays"
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let mut shelf = self.shelf.take().unwrap_or_else(|| Shelf::open(app));
        shelf.update(&self.filter.filter, app);
        let mut footer =
            Footer::new([Button::back(), Button::named("filter"), Button::named("disk-use")]);
        footer.buttons.extend(app.is_in_page().then(|| Button::named("open-file")));
        let focused = ui.focused().and_then(|id| id.strip_prefix("replay-")?.parse::<usize>().ok());
        let focused = focused
            .and_then(|index| self.rows.get(shelf.entries.get(index)?))
            .filter(|_| !app.uses_touch);
        footer.status = match (focused, shelf.index.progress()) {
            (_, [read, files]) if read < files => {
                Some((tr!("replays-reading", read = read, count = files), theme::MUTED))
            }
            (Some(Ok(row)), _) if row.is_interrupted => {
                Some((tr!("interrupted-note"), theme::WARNING))
            }
            _ if self.filter.is_set() => {
                Some((tr!("replays-found", count = shelf.entries.len()), theme::GOLD))
            }
            _ => None,
        };
        let (mut opened, is_covered) = (None, self.filter.is_open || self.cap.is_some());
        match ui.beneath(is_covered, |ui| {
            ui.page(&tr!("replays"), &footer, |ui| opened = self.list(ui, &shelf, app))
        }) {
            Some("filter") => self.filter.is_open = true,
            Some("disk-use") => self.cap = Some(app.settings.replay_megabytes),
            Some("open-file") => page::choose_file(),
            Some(_) => return Some(Go::Back),
            None => {}
        }
        if is_covered {
            self.filter.show(ui, app, shelf.entries.len());
            self.disk_use(ui, app, shelf.index.bytes_used());
        }
        self.shelf = Some(shelf).filter(|_| opened.is_none() && app.given_file.is_none());
        opened
    }
}

impl Replays {
    fn list(&mut self, ui: &mut Ui<'_>, shelf: &Shelf, app: &App) -> Option<Go> {
        if !app.is_in_page() {
            let (folder, style) =
                (app.data_dir.replays().display().to_string(), Font::Small.color(theme::MUTED));
            ui.canvas.fit(&folder, ui.lines(std::slice::from_ref(&folder), ui.width()), style);
        }
        if shelf.entries.is_empty() {
            ui.nothing_yet(&tr!(if self.filter.is_set() {
                "replays-none-found"
            } else {
                "replays-empty"
            }));
        }
        let (mut opened, known) = (None, self.rows.len());
        for (index, mut row) in
            ui.list(shelf.entries.len(), ui.row_height(5, ui.width() - ROW - GAP / 2.0))
        {
            let (paths, more) = (&shelf.entries[index], row.cut_right(ROW));
            let label = shelf.labels.of(&paths[paths.len() - 1]);
            row.cut_right(GAP / 2.0);
            if ui.tile(&format!("replay-{index}"), row) {
                opened = Some(Go::Open(viewer::open_round(paths.clone(), 0, app)));
            }
            if ui.tile(&format!("more-{index}"), more) {
                opened = Some(Go::open(Details::new(paths.clone(), label.clone())));
            }
            let (sign, ink) =
                if label.is_starred { ("★", theme::GOLD) } else { ("…", theme::TEXT) };
            ui.centered_label(more, sign, ink);
            if !self.rows.contains_key(paths) && self.rows.len() < known + LOADS_A_FRAME {
                let rounds: Result<Vec<_>, _> =
                    paths.iter().map(|it| replays::load(it, app.catalogue)).collect();
                let row = rounds.map(|rounds| row::summary(&rounds, app.catalogue));
                self.rows.insert(paths.clone(), row.map_err(|error| why_not(&error)));
            }
            match self.rows.get(paths) {
                Some(Ok(Row { cells, .. })) if label.title.is_blank() => ui.cells(row, cells),
                Some(Ok(Row { cells, .. })) => {
                    let mut cells = cells.clone();
                    (cells[0].1, cells[0].2) = (label.title.to_string(), theme::TEXT);
                    ui.cells(row, &cells);
                }
                Some(Err(cause)) => {
                    ui.label(
                        row.narrowed(GAP),
                        &format!("{}: {cause}", file_name(&paths[0])),
                        theme::DANGER,
                    );
                }
                None => {}
            }
        }
        opened
    }

    fn disk_use(&mut self, ui: &mut Ui<'_>, app: &mut App, bytes: u64) {
        let Some(cap) = &mut self.cap else { return };
        let buttons = [Button::cancel(), Button::new("save", tr!("save"))];
        let pressed = ui.dialog(&tr!("disk-use"), 720.0, &buttons, |ui| {
            let name =
                |&it: &u16| if it == 0 { COMMON_WORDS.get("off") } else { format!("{it} MB") };
            ui.choice("cap", &tr!("disk-cap"), cap, &CAP.notches(), name);
            let used = format!("{:.1}", bytes as f64 / MEGABYTE as f64);
            ui.note(&tr!("disk-note", megabytes = used), theme::MUTED);
        });
        if pressed == Some("save") {
            app.settings.replay_megabytes = *cap;
            app.save_settings();
        }
        self.cap.take_if(|_| pressed.is_some());
    }
}
