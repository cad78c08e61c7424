//! How a match ended: the banner, and then the screen with its figures.

use tandem_kit::presentation::{clock, stat_text};

use super::rematch::Rematch;
use super::{Exit, Table, bracket, desync, night, people, series, stats};
use crate::catalogue::GameEntry;
use crate::client::{Record, Summary};
use crate::gfx::{Canvas, Color, Font, HEIGHT, Rect, WIDTH, theme};
use crate::replay::Credit;
use crate::room::{Room, Roster};
use crate::sim::{COUNTDOWN_FRAMES, Outcome, SeatSet};
use crate::store::profile::Category;
use crate::store::replays;
use crate::ui::app::App;
use crate::ui::clip::{self, Clip, ClipScreen};
use crate::ui::input::InputEvent;
use crate::ui::page;
use crate::ui::plot::Plots;
use crate::ui::replays::why_not;
use crate::ui::review::ReviewScreen;
use crate::ui::screen::Go;
use crate::ui::viewer;
use crate::ui::widgets::{Button, Footer, GAP, ROW, Ui};
use crate::ui::words::{self, Detail};

/// With more seats, the table takes the whole width.
const MAX_SEATS_BESIDE_PLOTS: usize = 4;
const MIN_PLOT_HEIGHT: f32 = 150.0;

pub(super) struct Results {
    game: &'static GameEntry,
    summary: Summary,
    plots: Plots,
    rematch: Rematch,
    is_new: bool,
    /// The deciding moment.
    clip: Option<Box<Clip>>,
}

/// The headline, its colour and its sound.
fn verdict(summary: &Summary) -> (String, Color, &'static str) {
    let (setup, own) = (&summary.header.setup, summary.own_seats);
    let Credit { outcome, winners, absent, is_unclaimed, .. } = summary.credit;
    let has_won = own.iter().any(|seat| winners.contains(seat));
    let is_alone = own.len() == 1;
    let is_absent = is_alone && own.iter().all(|seat| absent.contains(seat));
    let time = summary
        .state
        .stats(0)
        .into_iter()
        .find(|stat| ["time_ms", "survived_ms"].contains(&stat.name));
    match outcome {
        Outcome::Desync => (tr!("result-desync"), theme::DANGER, "menu-error"),
        Outcome::Interrupted => (tr!("result-interrupted"), theme::WARNING, "menu-pause"),
        Outcome::Draw => (tr!("result-draw"), theme::ACCENT, "lose"),
        _ if is_unclaimed => (tr!("result-no-winner"), theme::ACCENT, "lose"),
        _ if is_absent && summary.state.is_versus() => (tr!("result-lost"), theme::DANGER, "lose"),
        _ if summary.is_cleared() || winners.is_empty() && time.is_some() => {
            (time.map_or_else(|| tr!("result-finished"), stat_text), theme::GOLD, "win")
        }
        Outcome::Limit if winners.is_empty() => (tr!("result-limit"), theme::ACCENT, "go"),
        _ if winners.is_empty() => (tr!("result-over"), theme::ACCENT, "lose"),
        _ if is_alone && has_won => (tr!("result-won"), theme::GOLD, "win"),
        _ if is_alone => (tr!("result-lost"), theme::DANGER, "lose"),
        _ => (words::winners(setup, winners, Detail::Whole), theme::GOLD, "win"),
    }
}

/// Says who was not at the controls, where the headline and the figures would hide it.
fn absence(summary: &Summary) -> Option<String> {
    let Credit { absent, stood_in, is_unclaimed, .. } = summary.credit;
    let seats = &summary.header.setup.seats;
    let names = |set: SeatSet| {
        let names =
            set.iter().filter_map(|it| Some(words::short(&seats.get(usize::from(it))?.name)));
        Vec::from_iter(names).join(", ")
    };
    let is_partner = |&seat: &u8| {
        !summary.own_seats.contains(seat)
            && seats.get(usize::from(seat)).is_some_and(|it| it.bot.is_none())
    };
    let partners: SeatSet = absent.iter().filter(is_partner).collect();
    if !stood_in.is_empty() {
        Some(tr!("result-stood-in", names = names(stood_in)))
    } else if !partners.is_empty() && (is_unclaimed || !summary.state.is_versus()) {
        Some(tr!("result-left", names = names(partners)))
    } else {
        None
    }
}

/// A band that opens across the match, `seconds` after its end.
pub(super) fn banner(canvas: &Canvas<'_>, summary: &Summary, seconds: f32) {
    let (text, color, sound) = verdict(summary);
    if seconds == 0.0 {
        canvas.play(sound);
    }
    let (area, is_interrupted) = (canvas.area(), summary.result.outcome == Outcome::Interrupted);
    let note = if is_interrupted { Some(tr!("interrupted-note")) } else { absence(summary) };
    let heights =
        [if canvas.is_compact() { 84.0 } else { 150.0 }, if note.is_some() { 48.0 } else { 0.0 }];
    let mut whole = Rect::around(area.center(), area.w - 2.0 * GAP, heights[0] + heights[1]);
    let band =
        Rect::around(area.center(), area.w, whole.h * ((seconds - 0.3) * 6.0).clamp(0.0, 1.0));
    let canvas = canvas.clipped(band).passing();
    canvas.fill(band, theme::WELL.alpha(0.88));
    for y in [band.y, band.bottom() - 4.0] {
        canvas.fill(Rect { y, h: 4.0, ..band }, color);
    }
    canvas.fit(&text, whole.cut_top(heights[0]), Font::Huge.color(color).centered());
    if let Some(note) = note {
        canvas.fit(&note, whole.moved(0.0, -GAP), Font::Body.color(theme::TEXT).centered());
    }
}

impl Results {
    pub(super) fn new(game: &'static GameEntry, summary: Summary, mut plots: Plots) -> Self {
        plots.observe(&summary.state);
        Self { game, rematch: Rematch::after(&summary), summary, plots, is_new: true, clip: None }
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

    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        rounds: &[Summary],
    ) -> Option<Exit> {
        if std::mem::take(&mut self.is_new) {
            self.clip = self.deciding_moment(table.app);
            if self.summary.best_place() == Some(1) {
                ui.canvas.play("record");
            }
        }
        self.rematch.advance(table, ui.canvas.elapsed());
        let (aside, news) = (ui.title(&verdict(&self.summary).0), self.news(ui, table));
        let fits = |line: &(String, _)| ui.canvas.text_width(&line.0, Font::Body) <= aside.w;
        let is_aside = news.iter().all(fits);
        for (row, (text, color)) in news.iter().enumerate().filter(|_| is_aside) {
            let place =
                aside.inset(if ui.canvas.is_compact() { 0.0 } else { -GAP }).cell(row, [1, 2], 0.0);
            ui.canvas.fit(
                text,
                Rect { x: aside.x, w: aside.w, ..place },
                Font::Body.color(*color).right(),
            );
        }
        let mut wants_clip = false;
        let pressed = ui.body(&self.footer(table), |ui| {
            news.iter()
                .filter(|line| !is_aside && !line.0.is_empty())
                .for_each(|line| ui.note(&line.0, line.1));
            if table.client.roster().and_then(Roster::series_result).is_some()
                && rounds.len() > 1
                && rounds.iter().all(|it| it.header.setup.options.game == self.game.id)
            {
                ui.panel(&tr!("rounds"), |ui| stats::rounds(ui, self.game, rounds));
            }
            if let Some(room) = table.client.room()
                && let Some(roster) = room.roster()
            {
                night::summary(roster)
                    .filter(|_| roster.tournament().is_none())
                    .inspect(|line| ui.note(line, theme::GOLD));
                night::playlist(table.app, roster).inspect(|line| ui.note(line, theme::GOLD));
                if let Some(tournament) =
                    roster.tournament().filter(|_| roster.series_result().is_some())
                {
                    bracket::draw(ui, tournament, tournament.seed_of(room.me()), false);
                }
            }
            wants_clip = self.body(ui, table);
        });
        let exit = pressed.or(wants_clip.then_some("save-clip")).and_then(|id| self.act(id, table));
        let room = table.client.room().filter(|_| table.client.stopped().is_none());
        // The seats are about to change hands, which only the room shows.
        let goes_on =
            room.and_then(Room::roster).is_some_and(|roster| roster.table().resumption().is_some());
        exit.or(goes_on.then_some(Exit::ToLobby))
    }

    fn deciding_moment(&self, app: &App) -> Option<Box<Clip>> {
        let is_played_out =
            !matches!(self.summary.result.outcome, Outcome::Desync | Outcome::Interrupted);
        let path = self.summary.replay.as_ref().filter(|_| is_played_out)?;
        let replay = replays::load(path, app.catalogue).ok()?;
        Some(Box::new(Clip::new(replay, app.catalogue, None, clip::USUAL_SECONDS)))
    }

    /// Says whether the clip is wanted.
    fn body(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>) -> bool {
        if self.summary.result.outcome == Outcome::Interrupted {
            ui.panel("", |ui| self.interruption(ui, table));
        }
        let main = |ui: &mut Ui<'_>| match self.summary.result.outcome {
            Outcome::Desync => {
                ui.note(&desync::explain(&self.summary, table.app.is_in_page()), theme::TEXT)
            }
            _ => {
                absence(&self.summary).inspect(|note| ui.note(note, theme::WARNING));
                stats::table(ui, self.game, &self.summary)
            }
        };
        let (is_online, mut wants_clip) = (table.has_chat(), false);
        let mut side = |ui: &mut Ui<'_>, table: &mut Table<'_>| {
            if let Some(clip) = &mut self.clip {
                let height =
                    if is_online || ui.is_short() { 0.2 } else { 0.36 } * ui.canvas.area().h;
                let screen = ui.strip(height.min(ui.width() * HEIGHT / WIDTH).max(ROW));
                wants_clip = ui.tile("save-clip", screen);
                let mut picture = screen.inset(4.0);
                let caption = if is_online || ui.is_short() {
                    picture.cut_right(0.4 * picture.w)
                } else {
                    picture.cut_bottom(24.0)
                };
                clip.show(&ui.canvas.part(picture));
                ui.centered_label(caption, &tr!("save-clip"), theme::TEXT);
            }
            let share = if is_online || self.clip.is_some() { 0.0 } else { 1.0 };
            let height = (share * ui.height() - 2.0 * ui.padding()).max(MIN_PLOT_HEIGHT);
            ui.panel("", |ui| self.plots.draw(&ui.canvas, ui.strip(height)));
            if is_online {
                table.chat_panel(ui);
            }
        };
        if self.summary.header.setup.seats.len() > MAX_SEATS_BESIDE_PLOTS {
            ui.panel("", main);
            side(ui, table);
        } else {
            let mut columns = ui.columns([1.4, 1.0]);
            columns.panel(ui, "", main);
            columns.fill(ui, |ui| side(ui, table));
        }
        wants_clip
    }

    /// Says that nothing is decided, and who can have the match go on.
    fn interruption(&self, ui: &mut Ui<'_>, table: &mut Table<'_>) {
        let room = table.client.room().filter(|_| table.client.stopped().is_none());
        let host =
            room.and_then(Room::roster).and_then(|roster| roster.member(roster.controller()));
        let path = self.summary.replay.as_ref().filter(|_| !self.summary.state.has_ended());
        let path = path.filter(|_| room.is_some_and(Room::has_controls));
        let advice = match host {
            _ if path.is_some() => tr!("interrupted-you-can"),
            _ if room.is_some_and(Room::has_controls) || self.summary.state.has_ended() => {
                String::new()
            }
            Some(host) => tr!("interrupted-host-can", name = host.name.as_str()),
            None => tr!("interrupted-replay-can"),
        };
        ui.note(&format!("{} {advice}", tr!("interrupted-note")), theme::WARNING);
        if let Some(path) =
            path.filter(|_| ui.buttons(&[Button::main("play-on", tr!("play-on"))]).is_some())
        {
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

    /// What was played, and what it does to the series and the records.
    fn news(&self, ui: &Ui<'_>, table: &Table<'_>) -> [(String, Color); 2] {
        let Summary { header, result, credit, records, own_seats, .. } = &self.summary;
        let time = clock(result.frames.saturating_sub(COUNTDOWN_FRAMES));
        let mut parts = vec![
            words::title(self.game, &Category::from(&header.setup.options), Detail::Whole),
            time,
        ];
        parts.extend((credit.outcome == Outcome::Forfeit).then(|| tr!("result-forfeit")));
        let series = table.client.roster().and_then(series::after_match);
        let has_series = series.is_some();
        let records = records.iter().filter_map(|&Record { seat, place }| {
            let name = header.setup.seats[usize::from(seat)].name.as_str();
            match (place, own_seats.len()) {
                (1, 1) => Some(tr!("result-record")),
                (1, _) => Some(tr!("result-record-of", name = name)),
                (_, 1) if !has_series => Some(tr!("result-place", place = place)),
                _ => None,
            }
        });
        let shine = theme::GOLD.lighter(0.3 + 0.3 * (ui.canvas.time() * 6.0).sin());
        [
            (parts.join(" · "), theme::MUTED),
            (Vec::from_iter(series.into_iter().chain(records)).join("   "), shine),
        ]
    }

    fn footer(&self, table: &Table<'_>) -> Footer {
        let stays = table.has_chat() && table.client.stopped().is_none();
        let mut footer =
            Footer::new([Button::way_out("back", tr!(if stays { "room" } else { "back" }))]);
        let Summary { replay, report, .. } = &self.summary;
        footer.buttons.extend(replay.as_ref().map(|_| Button::new("replay", tr!("watch-replay"))));
        let has_review = replay.is_some() && self.game.coach.is_some();
        footer.buttons.extend(has_review.then(|| Button::named("review")));
        for (id, file) in [("download", replay), ("download-report", report)] {
            footer
                .buttons
                .extend((file.is_some() && table.app.is_in_page()).then(|| Button::named(id)));
        }
        match (table.client.stopped(), table.client.room()) {
            (Some(stop), _) => footer.status = Some((words::stop(stop), theme::WARNING)),
            (None, Some(room)) => drop(self.rematch.offer(&mut footer, room)),
            (None, None) => {}
        }
        footer.status = footer.status.or_else(|| night::own_place(table.client));
        footer
    }

    fn act(&mut self, id: &str, table: &mut Table<'_>) -> Option<Exit> {
        // A match must not start behind a replay, and in the room it is Start that starts one.
        if id == "replay"
            || id == "review"
            || id == "save-clip"
            || id == "back" && table.client.room().is_some_and(Room::has_controls)
        {
            self.rematch.withdraw(table);
        }
        match id {
            "back" | "see-rules" => return Some(Exit::ToLobby),
            "free-seat" => {
                let edit = people::free_kept_seat(table.client.room()?, table.client.roster()?)?;
                return table.command(edit).then_some(Exit::ToLobby);
            }
            "replay" => {
                return Some(Exit::Go(Go::Open(viewer::open(
                    self.summary.replay.as_ref()?,
                    table.app,
                ))));
            }
            "review" => {
                let replay = replays::load(self.summary.replay.as_ref()?, table.app.catalogue);
                let replay =
                    replay.inspect_err(|error| table.app.toasts.warn(why_not(error))).ok()?;
                let seat = self.summary.own_seats.iter().next().unwrap_or(0);
                return Some(Exit::Go(Go::open(ReviewScreen::new(self.game, replay, seat)?)));
            }
            "save-clip" => {
                let replay = self.clip.as_ref()?.replay().clone();
                return Some(Exit::Go(Go::open(ClipScreen::new(replay, None, table.app))));
            }
            "download" => page::download(self.summary.replay.as_ref()?),
            "download-report" => page::download(self.summary.report.as_ref()?),
            _ => self.rematch.toggle(table),
        }
        None
    }
}
