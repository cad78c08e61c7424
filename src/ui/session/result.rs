//! The screen after a match: who won, the score, three figures, and what comes next.

use tandem_kit::presentation::clock;

use super::calm::Calm;
use super::rematch::Rematch;
pub(super) use super::verdict::banner;
use super::{Exit, Table, bracket, desync, night, people, series, stats, verdict};
use crate::catalogue::GameEntry;
use crate::client::Summary;
use crate::gfx::{Font, HEIGHT, Rect, WIDTH, theme};
use crate::room::{Format, Room, Roster};
use crate::sim::{COUNTDOWN_FRAMES, Outcome};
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
use crate::ui::widgets::{Button, Footer, GAP, Ui};
use crate::ui::words::{self, Detail};

const PLOT_HEIGHT: f32 = 170.0;
const MIN_CLIP_HEIGHT: f32 = 110.0;

pub(super) struct Results {
    game: &'static GameEntry,
    summary: Summary,
    plots: Plots,
    rematch: Rematch,
    is_new: bool,
    /// The deciding moment.
    clip: Option<Box<Clip>>,
    calm: Calm,
    shows_all_figures: bool,
}

impl Results {
    pub(super) fn new(game: &'static GameEntry, summary: Summary, mut plots: Plots) -> Self {
        plots.observe(&summary.state);
        let (rematch, calm) = (Rematch::after(&summary), Calm::default());
        Self {
            game,
            rematch,
            summary,
            plots,
            is_new: true,
            clip: None,
            calm,
            shows_all_figures: false,
        }
    }

    /// Its buttons wait for this.
    pub(super) fn once(self, calm: Calm) -> Self {
        Self { calm, ..self }
    }

    pub(super) fn name(&self) -> &'static str {
        match self.summary.result.outcome {
            _ if !self.calm.has_come() => "ending",
            Outcome::Desync => "desync",
            Outcome::Interrupted => "interrupted",
            _ => "result",
        }
    }

    pub(super) fn intercept(
        &mut self,
        event: InputEvent,
        is_press: bool,
        table: &mut Table<'_>,
    ) -> bool {
        if is_press {
            self.calm.hear_press(table.app.now);
        }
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
        self.calm.advance(table.app.now);
        self.rematch.advance(table, ui.canvas.elapsed());
        let (footer, mut chosen) = (self.footer(table), None);
        let pressed = ui.beneath(self.shows_all_figures, |ui| {
            ui.title_and_line(&verdict::headline(&self.summary).0, &self.what_was_played());
            ui.held(!self.calm.has_come(), |ui| {
                ui.above(&footer, |ui, room| {
                    table.beside_chat(ui, room, |ui, table| chosen = self.body(ui, table, rounds));
                })
            })
        });
        if self.shows_all_figures {
            self.shows_all_figures = self.all_figures(ui).is_none();
        }
        let exit = pressed.or(chosen).and_then(|id| self.act(id, table));
        let room = table.client.room().filter(|_| table.client.stopped().is_none());
        // The seats are about to change hands, which only the room shows.
        let goes_on =
            room.and_then(Room::roster).is_some_and(|roster| roster.table().resumption().is_some());
        exit.or(goes_on.then_some(Exit::ToLobby))
    }

    fn what_was_played(&self) -> String {
        let Summary { header, result, credit, .. } = &self.summary;
        let title = words::title(self.game, &Category::from(&header.setup.options), Detail::Brief);
        let mut parts = vec![title, clock(result.frames.saturating_sub(COUNTDOWN_FRAMES))];
        parts.extend((credit.outcome == Outcome::Forfeit).then(|| tr!("result-forfeit")));
        parts.join(" · ")
    }

    fn deciding_moment(&self, app: &App) -> Option<Box<Clip>> {
        let is_played_out =
            !matches!(self.summary.result.outcome, Outcome::Desync | Outcome::Interrupted);
        let path = self.summary.replay.as_ref().filter(|_| is_played_out)?;
        let replay = replays::load(path, app.catalogue).ok()?;
        Some(Box::new(Clip::new(replay, app.catalogue, None, clip::USUAL_SECONDS)))
    }

    /// Gives the id of what was pressed.
    fn body(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        rounds: &[Summary],
    ) -> Option<&'static str> {
        if self.summary.result.outcome == Outcome::Interrupted {
            ui.panel("", |ui| self.interruption(ui, table));
        }
        let mut columns = ui.columns([1.4, 1.0]);
        let pressed = columns.fill(ui, |ui| {
            ui.panel("", |ui| self.outcome(ui, table));
            let pressed = ui.buttons(&self.ways_to_look(table.app));
            self.evening(ui, table, rounds);
            pressed
        });
        let wants_clip = columns.fill(ui, |ui| self.clip(ui));
        // Figures has them too, so here they only take room that is left over.
        let spare = ui.height() - 2.0 * ui.padding();
        if spare >= PLOT_HEIGHT && !self.plots.is_empty() {
            ui.panel("", |ui| self.plots.draw(&ui.canvas, ui.strip(spare.min(1.5 * PLOT_HEIGHT))));
        }
        pressed.or(wants_clip.then_some("save-clip"))
    }

    fn outcome(&self, ui: &mut Ui<'_>, table: &Table<'_>) {
        let (summary, roster) = (&self.summary, table.client.roster());
        if summary.result.outcome == Outcome::Desync {
            return ui.note(&desync::explain(summary, table.app.is_in_page()), theme::TEXT);
        }
        if let Some(series::Standing { score, series }) = roster.and_then(series::after_match) {
            let lines = ui.canvas.wrap(&score, Font::Small, ui.width()).len() as f32;
            let height = (lines * ui.canvas.line_height(Font::Small))
                .max(ui.canvas.line_height(Font::Title).min(5.0 * GAP));
            ui.canvas.fit(&score, ui.strip(height), Font::Title.color(theme::TEXT).centered());
            series.inspect(|line| ui.centered_note(line, theme::GOLD));
        }
        let changes_seats =
            |it: &&Roster| *it.format() != Format::Fixed || night::has_new_lineup(it);
        let next =
            roster.filter(|it| !it.in_match()).filter(changes_seats).and_then(night::next_up);
        let playlist = roster.and_then(|it| night::playlist(table.app, it.settings()));
        next.iter().chain(&playlist).for_each(|line| ui.centered_note(line, theme::ACCENT));
        verdict::absence(summary).inspect(|note| ui.centered_note(note, theme::WARNING));
        stats::highlights(ui, self.game, summary);
        let shine = theme::GOLD.lighter(0.3 + 0.3 * (ui.canvas.time() * 6.0).sin());
        verdict::records(summary).iter().for_each(|line| ui.centered_note(line, shine));
        verdict::no_record(self.game, summary).inspect(|line| ui.centered_note(line, theme::MUTED));
    }

    /// At the end of a series: its rounds, and the bracket.
    fn evening(&self, ui: &mut Ui<'_>, table: &Table<'_>, rounds: &[Summary]) -> Option<()> {
        let room = table.client.room()?;
        let roster = room.roster().filter(|it| it.series_result().is_some())?;
        if let Some(tournament) = roster.tournament() {
            bracket::draw(ui, tournament, tournament.seed_of(room.me()), false);
        }
        let is_one_game = rounds.iter().all(|it| it.header.setup.options.game == self.game.id);
        (rounds.len() > 1 && is_one_game)
            .then(|| ui.panel(&tr!("rounds"), |ui| stats::rounds(ui, self.game, rounds)))
    }

    fn ways_to_look(&self, app: &App) -> Vec<Button> {
        let (has_replay, has_report) =
            (self.summary.replay.is_some(), self.summary.report.is_some());
        let all = [
            (true, Button::named("figures")),
            (has_replay, Button::new("replay", tr!("watch-replay"))),
            (has_replay && self.game.coach.is_some(), Button::named("review")),
            (has_replay && app.is_in_page(), Button::named("download")),
            (has_report && app.is_in_page(), Button::named("download-report")),
        ];
        all.into_iter().filter_map(|(is_offered, button)| is_offered.then_some(button)).collect()
    }

    /// True when it is wanted.
    fn clip(&mut self, ui: &mut Ui<'_>) -> bool {
        let Some(clip) = &mut self.clip else { return false };
        let caption = ui.canvas.line_height(Font::Body) + GAP;
        let height = (ui.height() - caption).min(ui.width() * HEIGHT / WIDTH).max(MIN_CLIP_HEIGHT);
        let tile = ui.strip(height + caption);
        let is_wanted = ui.tile("save-clip", tile);
        let mut picture = tile.inset(GAP / 2.0);
        ui.centered_label(picture.cut_bottom(caption - GAP / 2.0), &tr!("save-clip"), theme::TEXT);
        let width = picture.w.min(picture.h * WIDTH / HEIGHT);
        clip.show(&ui.canvas.part(Rect::around(picture.center(), width, picture.h)));
        is_wanted
    }

    /// Gives `Some` once it is closed.
    fn all_figures(&self, ui: &mut Ui<'_>) -> Option<&'static str> {
        ui.dialog(&tr!("figures"), 1100.0, &[Button::way_out("done", tr!("back"))], |ui| {
            if !self.plots.is_empty() {
                self.plots.draw(&ui.canvas, ui.strip(PLOT_HEIGHT));
            }
            stats::table(ui, self.game, &self.summary);
        })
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

    fn footer(&self, table: &Table<'_>) -> Footer {
        let stays = table.has_chat() && table.client.stopped().is_none();
        let mut footer =
            Footer::new([Button::way_out("back", tr!(if stays { "room" } else { "back" }))]);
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
            "figures" => self.shows_all_figures = true,
            "download" => page::download(self.summary.replay.as_ref()?),
            "download-report" => page::download(self.summary.report.as_ref()?),
            _ => self.rematch.toggle(table),
        }
        None
    }
}
