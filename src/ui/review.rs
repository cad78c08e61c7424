//! The bot's review of one seat in a replay. It can be read while the rest is still worked out.

use std::time::Duration;

use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::{clock, stat_text};
use tandem_kit::view::{MatchView, Scene, Viewer};
use web_time::Instant;

use super::app::App;
use super::editor::Editor;
use super::screen::{Activity, Go, Screen};
use super::viewer::take_over;
use super::widgets::{Button, Command, Footer, GAP, Ui};
use super::words;
use crate::catalogue::GameEntry;
use crate::catalogue::coach::{Advice, Lapse};
use crate::client::Opponents;
use crate::games::blocks::review::{Review, Reviewed};
use crate::gfx::{Color, Rect, theme};
use crate::replay::{Replay, Seeker, TakeOver};
use crate::sim::{COUNTDOWN_FRAMES, State};

/// The review's share of a frame, in seconds. Slow frames get more, or it would never end.
const WORK_SHARE: f32 = 0.4;
const WORK_SECONDS: [f32; 2] = [0.002, 0.025];

pub(super) struct ReviewScreen {
    game: &'static GameEntry,
    replay: Replay,
    seat: u8,
    review: Review,
    is_working: bool,
    /// The place among the turns of the one that the user went to.
    chosen: Option<usize>,
    seeker: Seeker,
    state: State,
    view: MatchView,
}

fn color(lapse: Lapse) -> Color {
    match lapse {
        Lapse::Blunder => theme::DANGER,
        Lapse::Mistake => theme::WARNING,
        Lapse::Inaccuracy => theme::MUTED,
        Lapse::MissedSpin | Lapse::MissedClear => theme::ACCENT,
    }
}

fn time(turn: &Reviewed) -> String {
    clock(turn.frame.saturating_sub(COUNTDOWN_FRAMES))
}

impl ReviewScreen {
    /// `None` if the game has no coach.
    pub(super) fn new(game: &'static GameEntry, replay: Replay, seat: u8) -> Option<Self> {
        Some(Self {
            game,
            seat,
            review: Review::new(game.coach?, &replay, seat),
            is_working: true,
            chosen: None,
            seeker: Seeker::new(&replay),
            state: replay.first_state.clone(),
            view: MatchView::new(game, replay.setup()),
            replay,
        })
    }

    fn work(&mut self, frame_seconds: f32) {
        let [least, most] = WORK_SECONDS;
        let deadline = Instant::now()
            + Duration::from_secs_f32((WORK_SHARE * frame_seconds).clamp(least, most));
        while self.is_working && Instant::now() < deadline {
            self.is_working = self.review.advance(&self.replay);
            if !self.is_working {
                let (pieces, marks) = (self.review.turns().len(), self.review.marks().count());
                let lost: u32 =
                    self.review.marks().map(|turn| turn.rating.loss).fold(0, u32::saturating_add);
                tracing::debug!(pieces, accuracy = self.review.accuracy(), marks, lost, "reviewed");
                self.chosen = self.chosen.or(self.turning_place());
            }
        }
    }

    fn turning_place(&self) -> Option<usize> {
        let frame = self.review.turning_point()?.frame;
        Some(self.review.turns().partition_point(|turn| turn.frame < frame))
    }

    fn turn(&self) -> Option<&Reviewed> {
        self.review.turns().get(self.chosen.unwrap_or(0))
    }

    fn draw_board(&mut self, ui: &Ui<'_>, area: Rect) {
        let frame = self.turn().map_or(0, |turn| turn.frame);
        if self.state.frame() != frame {
            self.state = self.seeker.state_at(&self.replay, frame);
        }
        let advice = self.turn().map(|turn| Advice {
            seat: self.seat,
            best: turn.rating.best.clone(),
            played: turn.played,
        });
        let viewer = Viewer::Following(self.seat);
        let scene = Scene::new(&self.state, &[], viewer, 0.0).advised(advice.as_ref());
        self.view.draw_inset(&ui.canvas.part(area).silent(), &scene);
    }

    /// It is the progress bar too.
    fn timeline(&mut self, ui: &mut Ui<'_>) {
        let (rect, frames) = (ui.row(), self.replay.frames().max(1) as f32);
        let track = Rect::around(rect.center(), rect.w - 2.0 * GAP, 12.0).moved(0.0, GAP);
        let x = |turn: &Reviewed| track.x + track.w * turn.frame as f32 / frames;
        ui.area("timeline", rect);
        ui.canvas.bar(track, self.review.frame() as f32 / frames, theme::ACCENT.darker(0.4));
        for (turn, lapse) in self.review.marks().filter_map(|turn| Some((turn, turn.rating.lapse?)))
        {
            let height = if lapse == Lapse::Blunder { 20.0 } else { 11.0 };
            ui.canvas.fill(Rect::new(x(turn) - 1.5, track.y - height, 3.0, height), color(lapse));
        }
        let knob = if ui.has_focus("timeline") { theme::ACCENT } else { theme::MUTED };
        self.turn().inspect(|turn| {
            ui.canvas.panel(
                Rect::new(x(turn) - 5.0, track.y - 3.0, 10.0, 18.0),
                knob,
                knob.lighter(0.6),
            )
        });
        let (turns, now) = (self.review.turns(), self.chosen.unwrap_or(0));
        let wanted = match ui.drag("timeline", track) {
            Some(share) => Some(turns.partition_point(|turn| (turn.frame as f32) < share * frames)),
            None if !ui.has_focus("timeline") => None,
            None => ui
                .take(Command::Left)
                .then(|| now.saturating_sub(1))
                .or(ui.take(Command::Right).then_some(now + 1)),
        };
        self.chosen = wanted.map(|place| place.min(turns.len().saturating_sub(1))).or(self.chosen);
    }

    /// Goes round, so that a button for a kind of mark reaches all of them.
    fn go_to_mark(&mut self, is_onward: bool, is_wanted: impl Fn(Lapse) -> bool) {
        let (turns, now) = (self.review.turns(), self.chosen.unwrap_or(0));
        let places = (1..=turns.len())
            .map(|step| (now + if is_onward { step } else { turns.len() - step }) % turns.len());
        self.chosen = places
            .into_iter()
            .find(|&place| turns[place].rating.lapse.is_some_and(&is_wanted))
            .or(self.chosen);
    }

    fn moves(&mut self, ui: &mut Ui<'_>) {
        let (verdict, ink) = match self.turn().map(|turn| &turn.rating) {
            None => (tr!(if self.is_working { "review" } else { "review-nothing" }), theme::MUTED),
            Some(rating) => match rating.lapse {
                Some(lapse) => (tr!(format!("lapse-{lapse}")), color(lapse).lighter(0.2)),
                None => (
                    tr!(if rating.loss == 0 { "review-best" } else { "review-sound" }),
                    theme::GOOD,
                ),
            },
        };
        ui.heading(&verdict, ink);
        let about = self.turn().map(|turn| {
            let lines = format!("{:.1}", turn.rating.loss as f32 / 100.0);
            tr!("review-turn", number = turn.number, time = time(turn), lines = lines)
        });
        ui.label(ui.line(), &about.unwrap_or_default(), theme::TEXT);
        self.timeline(ui);
        let is_on_key = |ui: &mut Ui<'_>, command, id| ui.take(command).then_some(id);
        let key = is_on_key(ui, Command::PageUp, "review-previous").or(is_on_key(
            ui,
            Command::PageDown,
            "review-next",
        ));
        if let Some(id) = ui.buttons(&["review-previous", "review-next"].map(Button::named)).or(key)
        {
            self.go_to_mark(id == "review-next", |_| true);
        }
    }

    fn summary(&mut self, ui: &mut Ui<'_>) {
        let accuracy = self.review.accuracy().map(|share| format!("{share}%")).unwrap_or_default();
        ui.figure(ui.line(), &tr!("review-accuracy"), (&accuracy, theme::GOLD));
        if let Some(stat) = self.review.finesse() {
            ui.figure(
                ui.line(),
                &self.game.text("stat", stat.name),
                (&stat_text(stat), theme::GOLD),
            );
        }
        ui.strip(0.0);
        let turned = self.review.turning_point().map_or_else(|| "-".to_owned(), time);
        let mut rows = vec![("turned".to_owned(), tr!("review-turned"), turned, None)];
        rows.extend(Lapse::ALL.map(|lapse| {
            let count = self.review.marks().filter(|it| it.rating.lapse == Some(lapse)).count();
            (lapse.to_string(), tr!(format!("lapse-{lapse}")), count.to_string(), Some(lapse))
        }));
        let abreast = if ui.width() > 520.0 { 2 } else { 1 };
        for line in rows.chunks(abreast) {
            let row = ui.row();
            for (place, (id, label, figure, lapse)) in line.iter().enumerate() {
                let rect = row.cell(place, [abreast, 1], GAP);
                match (ui.tile(id, rect), *lapse) {
                    (true, Some(kind)) => self.go_to_mark(true, |it| it == kind),
                    (true, None) => self.chosen = self.turning_place().or(self.chosen),
                    (false, _) => {}
                }
                ui.figure(
                    rect.narrowed(1.5 * GAP),
                    label,
                    (figure, lapse.map_or(theme::GOLD, color)),
                );
            }
        }
    }
}

impl Screen for ReviewScreen {
    fn name(&self) -> &'static str {
        if self.is_working { "reviewing" } else { "review" }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        self.work(ui.canvas.elapsed());
        self.draw_board(ui, ui.beside_picture());
        ui.prefer("timeline");
        let way_out = Button::way_out("back", tr!(if self.is_working { "cancel" } else { "back" }));
        let footer = Footer::new([
            way_out,
            Button::named("editor"),
            Button::main("retry", tr!("review-retry")),
        ]);
        let mut seat = self.seat;
        let pressed = ui.body(&footer, |ui| {
            self.moves(ui);
            self.summary(ui);
            let seats = &self.replay.setup().seats;
            let name = |&seat: &u8| words::short(&seats[usize::from(seat)].name);
            ui.choice(
                "seat",
                &tr!("review-seat"),
                &mut seat,
                &Vec::from_iter(0..seats.len() as u8),
                name,
            );
            ui.note(&tr!("review-note", key = app.general_key("restart")), theme::MUTED);
        });
        if seat != self.seat {
            *self = Self::new(self.game, self.replay.clone(), seat)?;
        }
        let is_retry_key = ui.press().is_some_and(|key| app.general_action(key) == Some("restart"));
        match pressed.or(is_retry_key.then_some("retry"))? {
            "back" => Some(Go::Back),
            "editor" => Editor::of(self.game, self.replay.setup(), &self.state, seat).map(Go::open),
            _ => take_over::start(
                &self.replay,
                TakeOver { frame: self.turn()?.frame, seat },
                Opponents::Recorded,
                app,
            ),
        }
    }

    fn activity(&self) -> Activity {
        Activity { keeps_awake: self.is_working, ..Activity::default() }
    }
}
