//! How a match ended: the banner, and then the screen with its figures.

use super::{Exit, Table, desync, series};
use crate::catalogue::GameEntry;
use crate::catalogue::view::{clock, stat_text};
use crate::client::Summary;
use crate::gfx::page::{self, Offer};
use crate::gfx::{Canvas, Color, Font, HEIGHT, Rect, WIDTH, theme, tr};
use crate::room::{Command, Room};
use crate::sim::{COUNTDOWN_FRAMES, Outcome, Stat, StatValue};
use crate::store::profile::Category;
use crate::store::replays;
use crate::ui::input::InputEvent;
use crate::ui::plot::Plots;
use crate::ui::replays::why_not;
use crate::ui::screen::Go;
use crate::ui::widgets::{CONTENT, FOOTER, GAP, ROW, Rows, Ui, columns};
use crate::ui::{viewer, words};

/// With more seats, the table takes the whole width.
const MAX_SEATS_BESIDE_PLOTS: usize = 4;
const MIN_CHAT_HEIGHT: f32 = 164.0;

pub(super) struct Results {
    game: &'static GameEntry,
    summary: Summary,
    plots: Plots,
    /// The host has asked, and the match starts when the guests have too.
    wants_rematch: bool,
    is_new: bool,
}

/// The headline, its colour and its sound.
fn verdict(summary: &Summary) -> (String, Color, &'static str) {
    let (setup, winners, own) = (&summary.header.setup, summary.result.winners, summary.own_seats);
    // A team may win after one of its people has walked out on it.
    let has_left = |seat| setup.has_teams() && summary.state.departed().contains(seat);
    let has_won = own.iter().any(|seat| winners.contains(seat) && !has_left(seat));
    let seats = winners.iter().filter_map(|seat| setup.seats.get(usize::from(seat)));
    let names: Vec<_> = seats.map(|seat| seat.name.clone()).collect();
    let is_timed = |stat: &Stat| stat.name.ends_with("_ms");
    match summary.result.outcome {
        Outcome::Desync => (tr!("result-desync"), theme::DANGER, "menu-error"),
        Outcome::Interrupted => (tr!("result-interrupted"), theme::WARNING, "menu-pause"),
        Outcome::Draw => (tr!("result-draw"), theme::ACCENT, "lose"),
        Outcome::Forfeit if winners.is_empty() => (tr!("result-over"), theme::ACCENT, "lose"),
        _ if winners.is_empty() && summary.state.stats(0).iter().any(is_timed) => {
            (tr!("result-finished"), theme::GOLD, "win")
        }
        Outcome::Limit if winners.is_empty() => (tr!("result-limit"), theme::ACCENT, "go"),
        _ if winners.is_empty() => (tr!("result-over"), theme::ACCENT, "lose"),
        _ if own.len() == 1 && has_won => (tr!("result-won"), theme::GOLD, "win"),
        _ if own.len() == 1 => (tr!("result-lost"), theme::DANGER, "lose"),
        _ => (
            tr!("result-winners", names = words::names(&names), count = names.len()),
            theme::GOLD,
            "win",
        ),
    }
}

/// A band that opens across the match, `seconds` after its end.
pub(super) fn banner(canvas: &Canvas<'_>, summary: &Summary, seconds: f32) {
    let (text, color, sound) = verdict(summary);
    if seconds == 0.0 {
        canvas.play(sound);
    }
    let is_interrupted = summary.result.outcome == Outcome::Interrupted;
    let note_height = if is_interrupted { 44.0 } else { 0.0 };
    let h = (150.0 + note_height) * ((seconds - 0.3) * 6.0).clamp(0.0, 1.0);
    let band = Rect { y: (HEIGHT - h) / 2.0, h, ..canvas.visible() };
    let canvas = canvas.clipped(band);
    canvas.fill(band, theme::WELL.alpha(0.88));
    for y in [band.y, band.bottom() - 4.0] {
        canvas.fill(Rect { y, h: 4.0, ..band }, color);
    }
    let font =
        if canvas.text_width(&text, Font::Huge) < CONTENT.w { Font::Huge } else { Font::Title };
    let y = (HEIGHT - note_height) / 2.0;
    canvas.text(&text, WIDTH / 2.0, y, font.color(color).centered().within(CONTENT.w));
    if is_interrupted {
        let style = Font::Body.color(theme::TEXT).centered().within(CONTENT.w);
        canvas.text(&tr!("interrupted-note"), WIDTH / 2.0, y + 78.0, style);
    }
}

impl Results {
    pub(super) fn new(game: &'static GameEntry, summary: Summary, mut plots: Plots) -> Self {
        plots.observe(&summary.state);
        Self { game, summary, plots, wants_rematch: false, is_new: true }
    }

    pub(super) fn name(&self) -> &'static str {
        match self.summary.result.outcome {
            Outcome::Desync => "desync",
            Outcome::Interrupted => "interrupted",
            _ => "result",
        }
    }

    pub(super) fn intercept(event: InputEvent, table: &mut Table<'_>) -> bool {
        matches!(event, InputEvent::Press(press) if table.app.general_action(press) == Some("restart"))
            && !table.client.is_online()
            && table.start()
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) -> Option<Exit> {
        ui.page(&verdict(&self.summary).0);
        for file in self.summary.replay.iter().chain(&self.summary.report) {
            page::offer(|| Offer::Download(file));
        }
        self.subtitle(ui, table);
        let stats = self.stats();
        let mut page = Rows(CONTENT);
        if self.summary.result.outcome == Outcome::Interrupted {
            self.interruption(ui, table, page.strip(ROW + 4.0 * GAP));
        }
        let (main, side) = if self.summary.header.setup.seats.len() > MAX_SEATS_BESIDE_PLOTS {
            let most = page.0.h - MIN_CHAT_HEIGHT;
            let main = page.strip(((stats.len() + 1) as f32 * 32.0 + 4.0 * GAP).min(most));
            (main, columns(page.0, [1.0; 2]))
        } else {
            let [main, side] = columns(page.0, [1.3, 1.0]);
            let mut rows = Rows(side);
            (main, [rows.strip(side.h * 0.52), rows.0])
        };
        if self.summary.result.outcome == Outcome::Desync {
            let area = ui.panel(main, "").0;
            ui.document("report", area, &desync::explain(&self.summary));
        } else {
            self.draw_stats(&ui.canvas, ui.panel(main, "").0, &stats);
        }
        let [mut plots, chat] = side;
        if table.client.is_online() {
            table.chat_panel(ui, chat);
        } else {
            (plots.w, plots.h) = (chat.right() - plots.x, chat.bottom() - plots.y);
        }
        self.plots.draw(&ui.canvas, ui.panel(plots, "").0);
        let exit = self.footer(ui, table);
        // The seats are about to change hands, which only the room shows.
        let roster = table.client.room().and_then(Room::roster);
        let goes_on = roster.is_some_and(|roster| roster.resumption.is_some());
        exit.or((goes_on && table.client.stopped().is_none()).then_some(Exit::ToLobby))
    }

    /// Says that nothing is decided, and who can have the match go on.
    fn interruption(&self, ui: &mut Ui<'_>, table: &mut Table<'_>, rect: Rect) {
        ui.canvas.panel(rect, theme::PANEL, theme::WARNING);
        let [text, button] = columns(rect.inset(2.0 * GAP), [880.0, 232.0]);
        let room = table.client.room().filter(|_| table.client.stopped().is_none());
        let host = room.and_then(Room::roster).and_then(|roster| roster.member(roster.host));
        let path = self.summary.replay.as_ref().filter(|_| !self.summary.state.has_ended());
        let path = path.filter(|_| room.is_some_and(Room::is_host));
        let advice = match host {
            _ if path.is_some() => tr!("interrupted-you-can"),
            _ if room.is_some_and(Room::is_host) || self.summary.state.has_ended() => String::new(),
            Some(host) => tr!("interrupted-host-can", name = host.name.as_str()),
            None => tr!("interrupted-replay-can"),
        };
        let lift = if advice.is_empty() { 0.0 } else { 15.0 };
        ui.label(text.moved(0.0, -lift), &tr!("interrupted-note"), theme::TEXT);
        ui.label(text.moved(0.0, lift), &advice, theme::MUTED);
        if let Some(path) = path.filter(|_| ui.main_button("play-on", button, &tr!("play-on"))) {
            match replays::load(path, table.app.catalogue) {
                Ok(replay) => {
                    let frame = replay.frames();
                    let done = table.client.play_on_from(replay, frame);
                    table.explain(done);
                }
                Err(error) => table.app.toasts.warn(why_not(&error)),
            }
        }
    }

    fn subtitle(&mut self, ui: &Ui<'_>, table: &Table<'_>) {
        let Summary { header, result, .. } = &self.summary;
        let time = clock(result.frames.saturating_sub(COUNTDOWN_FRAMES));
        let mut parts = vec![words::title(self.game, &Category::from(&header.setup.options)), time];
        parts.extend((result.outcome == Outcome::Forfeit).then(|| tr!("result-forfeit")));
        let style = |color| Font::Body.color(color).right().within(CONTENT.w / 2.0 - 20.0);
        ui.canvas.text(&parts.join(" · "), CONTENT.right(), 30.0, style(theme::MUTED));
        let series = table.client.room().and_then(Room::roster).and_then(series::standing);
        let record = match self.summary.record {
            Some(1) => Some(tr!("result-record")),
            Some(place) if series.is_none() => Some(tr!("result-place", place = place)),
            _ => None,
        };
        let news: Vec<_> = series.into_iter().chain(record).collect();
        let shine = theme::GOLD.lighter(0.3 + 0.3 * (ui.canvas.time() * 6.0).sin());
        ui.canvas.text(&news.join("   "), CONTENT.right(), 66.0, style(shine));
        if std::mem::take(&mut self.is_new) && self.summary.record == Some(1) {
            ui.canvas.play("record");
        }
    }

    /// By stat and then by seat, the score first.
    fn stats(&self) -> Vec<(&'static str, Vec<String>)> {
        let (state, seats) = (&self.summary.state, self.summary.header.setup.seats.len());
        let mut stats: Vec<(_, Vec<String>)> = Vec::new();
        for seat in 0..seats {
            let score = Stat { name: "score", value: StatValue::Count(state.score(seat as u8)) };
            for stat in [score].into_iter().chain(state.stats(seat as u8)) {
                let row = stats.iter().position(|row| row.0 == stat.name).unwrap_or_else(|| {
                    stats.push((stat.name, vec![String::new(); seats]));
                    stats.len() - 1
                });
                stats[row].1[seat] = stat_text(stat);
            }
        }
        stats
    }

    fn draw_stats(&self, canvas: &Canvas<'_>, area: Rect, stats: &[(&str, Vec<String>)]) {
        let setup = &self.summary.header.setup;
        let pitch = (area.h / (stats.len() + 1) as f32).min(44.0);
        let width = ((area.w - 220.0) / setup.seats.len() as f32).min(220.0);
        let left = area.right() - width * setup.seats.len() as f32;
        let y = |row: usize| area.y + (row as f32 + 0.5) * pitch;
        // A team's columns stand together.
        let mut order: Vec<_> = (0..setup.seats.len()).collect();
        order.sort_by_key(|&seat| setup.seats[seat].team);
        let x = |column: usize| left + width * column as f32;
        let cell = |column: usize, row: usize, text: &str, color: Color| {
            let style = Font::Body.color(color).centered().within(width - GAP);
            canvas.text(text, x(column) + width / 2.0, y(row), style);
        };
        let has_won = |seat: usize| self.summary.result.winners.contains(seat as u8);
        for (column, &seat) in order.iter().enumerate() {
            let color = canvas.look().palette.seat(seat as u8);
            canvas.fill(
                Rect::new(x(column) + GAP / 2.0, area.y + pitch - 3.0, width - GAP, 3.0),
                color,
            );
            if setup.has_teams()
                && order[..column]
                    .last()
                    .is_none_or(|&it| setup.seats[it].team != setup.seats[seat].team)
            {
                canvas.fill(Rect { x: x(column) - 1.0, w: 2.0, ..area }, theme::EDGE);
            }
            let star = if has_won(seat) { "★" } else { "" };
            cell(column, 0, &format!("{star}{}", setup.seats[seat].name), color.lighter(0.3));
        }
        for (row, (name, figures)) in (1..).zip(stats) {
            let stripe = Rect { y: area.y + row as f32 * pitch, h: pitch, ..area };
            canvas.fill(stripe, theme::RAISED.alpha(0.45 * (row % 2) as f32));
            let style = Font::Body.color(theme::MUTED).within(left - area.x - GAP);
            canvas.text(&self.game.text("stat", name), area.x + GAP, y(row), style);
            for (column, &seat) in order.iter().enumerate() {
                let color = if has_won(seat) { theme::GOLD } else { theme::TEXT };
                cell(column, row, &figures[seat], color);
            }
        }
    }

    fn footer(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) -> Option<Exit> {
        let [_, replay, status, rematch] = columns(FOOTER, [220.0, 280.0, 388.0, 240.0]);
        let stays = table.client.is_online() && table.client.stopped().is_none();
        let is_leaving = ui.leave(&tr!(if stays { "room" } else { "back" }));
        let path = self.summary.replay.clone();
        let path = path.filter(|_| ui.button("replay", replay, &tr!("watch-replay")));
        if path.is_some() && stays {
            table.command(Command::Ready(false));
            self.wants_rematch = false;
        }
        let is_interrupted = self.summary.result.outcome == Outcome::Interrupted;
        let is_host = table.client.room().is_some_and(Room::is_host);
        ui.prefer(if is_interrupted && is_host { "play-on" } else { "rematch" });
        match table.client.stopped() {
            Some(_) => ui.label(status, &tr!("room-closed"), theme::WARNING),
            None => drop(self.rematch(ui, table, status, rematch)),
        }
        path.map(|path| Exit::Go(Go::Open(viewer::open(&path, table.app))))
            .or(is_leaving.then_some(Exit::ToLobby))
    }

    fn rematch(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        status: Rect,
        button: Rect,
    ) -> Option<()> {
        let room = table.client.room()?;
        let (roster, is_host) = (room.roster()?, room.is_host());
        let has_asked = if is_host { self.wants_rematch } else { roster.member(room.me())?.ready };
        let absence = room.absences().first();
        if let Some(absence) = absence {
            let text = format!("{} · {}", words::away_for(absence.time_left), absence.name);
            ui.label(status, &text, theme::WARNING);
        }
        if !is_host {
            roster.seat_of(room.me())?;
        }
        let hindrance = room.check_start().err().filter(|_| is_host);
        let news = match &hindrance {
            _ if absence.is_some() => String::new(),
            Some(refusal) if has_asked => words::refusal(refusal, Some(room)),
            _ if has_asked => tr!("waiting-for-host"),
            None if is_host && roster.players().count() > 1 => tr!("result-rematch-wanted"),
            _ => String::new(),
        };
        ui.label(status, &news, theme::MUTED);
        let is_alone = self.summary.header.setup.seats.len() == 1;
        let label = if has_asked {
            "cancel"
        } else if is_alone {
            "again"
        } else if roster.settings.first_to > 0 && roster.series_result().is_none() {
            "next-match"
        } else {
            "rematch"
        };
        let asks = has_asked ^ ui.main_button("rematch", button, &tr!(label));
        self.wants_rematch = is_host && asks && hindrance.is_some();
        if is_host && asks && hindrance.is_none() {
            table.start();
        } else if !is_host && asks != has_asked {
            table.command(Command::Ready(asks));
        }
        Some(())
    }
}
