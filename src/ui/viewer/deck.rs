//! A playback on screen: the match, the keys and chat beside it, and the controls below.

use std::time::Duration;

use tandem_kit::view::{MatchView, Scene, Viewer};

use super::action::Action;
use super::console::{self, Console, Extras};
use super::side;
use crate::catalogue::{Catalogue, GameEntry};
use crate::client::Playback;
use crate::gfx::{Canvas, Color, Font, Rect, theme, vec2};
use crate::sim::{FRAMES_PER_SECOND, Fate, Outcome, Setup, State, TABLE_SEATS};
use crate::store::profile::Category;
use crate::ui::replays::result;
use crate::ui::widgets::{Command, GAP, Ui};
use crate::ui::words::{self, Detail};

const SIDE_WIDTH: f32 = 256.0;
const HEADING_HEIGHT: f32 = 40.0;
/// A feed comes a second at a time. One that has brought nothing for longer has stopped.
const DRY_SECONDS: f32 = 1.0;
/// Faster than this, effects would only be noise.
const FASTEST_HEARD_PERCENT: u32 = 200;

/// What the deck cannot do by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Wish {
    Leave,
    PlayFrom,
    TakeOver,
    PlayOn,
    Study,
    Clip,
    Download,
    NextRound,
}

pub(in crate::ui) struct Deck {
    pub(super) game: &'static GameEntry,
    view: MatchView,
    /// How many of those who dropped in the view names.
    newcomers: usize,
    pub(super) viewer: Viewer,
    /// The match has the whole window.
    is_enlarged: bool,
    is_unfolded: bool,
    pub(super) offers_download: bool,
    /// Which of how many, in a series.
    pub(super) round: Option<[usize; 2]>,
    /// By which the host holds back its feed.
    delay_seconds: u16,
    /// How long a live feed has had nothing more to show.
    seconds_dry: f32,
    /// Where the match was last drawn.
    pub(in crate::ui) stage: Rect,
}

impl Deck {
    pub(in crate::ui) fn new(playback: &Playback, catalogue: &Catalogue) -> Self {
        let setup = playback.replay().setup();
        let game = catalogue.find(&setup.options.game).expect("the catalogue has read the replay");
        Self {
            game,
            view: MatchView::new(game, setup),
            newcomers: 0,
            viewer: if setup.seats.len() == 1 { Viewer::Following(0) } else { Viewer::Everything },
            is_enlarged: false,
            is_unfolded: false,
            offers_download: false,
            round: None,
            delay_seconds: 0,
            seconds_dry: 0.0,
            stage: Rect::default(),
        }
    }

    pub(in crate::ui) fn delayed(self, delay_seconds: u16) -> Self {
        Self { delay_seconds, ..self }
    }

    pub(in crate::ui) fn setup(&self) -> &Setup {
        self.view.setup()
    }

    /// Plays on, with no controls.
    pub(in crate::ui) fn play(&mut self, canvas: &Canvas<'_>, playback: &mut Playback) {
        playback.advance(Duration::from_secs_f32(canvas.elapsed()));
        self.draw_match(canvas, playback);
    }

    /// Plays on in `area`, with all the controls.
    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        area: Rect,
        playback: &mut Playback,
    ) -> Option<Wish> {
        let shortcut =
            ui.press().and_then(|press| Action::of_shortcut(press.shortcut(), press.repeat));
        let shown = std::mem::replace(&mut self.stage, area);
        let seat_at = |at| self.view.seat_at(at - vec2(shown.x, shown.y));
        if let Some(seat) = ui.click_on(seat_at).map(Viewer::Following) {
            self.viewer = if seat == self.viewer { Viewer::Everything } else { seat };
        }
        let pressed = if self.is_enlarged {
            self.play(&ui.canvas.part(area), playback);
            let shrinks = ui.area("enlarge", area) || ui.take(Command::Back);
            console::skip(ui).or(shrinks.then_some(Action::Enlarge))
        } else {
            self.show_with_controls(ui, playback)
        };
        match pressed.or(shortcut)? {
            Action::Leave => return Some(Wish::Leave),
            Action::PlayFrom => return Some(Wish::PlayFrom),
            Action::TakeOver => return (!playback.is_feed()).then_some(Wish::TakeOver),
            Action::PlayOn => return (!playback.is_feed()).then_some(Wish::PlayOn),
            Action::Study => {
                return (!playback.is_feed() && self.game.coach.is_some()).then_some(Wish::Study);
            }
            Action::Clip => return (!playback.is_feed()).then_some(Wish::Clip),
            Action::Download => return Some(Wish::Download),
            Action::NextRound => return self.round.map(|_| Wish::NextRound),
            Action::More => self.is_unfolded ^= true,
            Action::Enlarge => self.is_enlarged ^= true,
            Action::Follow => {
                self.follow_next(playback.state(), ui.press().is_some_and(|it| it.shift))
            }
            action => action.apply(playback),
        }
        tracing::debug!(frame = playback.state().frame(), paused = playback.is_paused(), "viewer");
        None
    }

    fn show_with_controls(&mut self, ui: &mut Ui<'_>, playback: &mut Playback) -> Option<Action> {
        let seat = self.viewer.seats().iter().next();
        let name = |seat| words::short(&self.setup().seats[usize::from(seat)].name);
        let extras = Extras {
            followed: seat.map_or_else(
                || tr!(if self.is_crowd() { "viewer-action" } else { "viewer-everyone" }),
                name,
            ),
            offers_download: self.offers_download,
            offers_study: self.game.coach.is_some(),
            round: self.round,
            is_unfolded: ui.is_short().then_some(self.is_unfolded),
        };
        let console = Console::new(ui, &mut self.stage, playback, extras);
        match console.dragged(ui, playback) {
            Some(frame) if frame != playback.state().frame() => playback.seek(frame),
            Some(_) => {}
            None => playback.advance(Duration::from_secs_f32(ui.canvas.elapsed())),
        }
        let is_compact = ui.canvas.is_compact();
        let side = if is_compact {
            self.stage.cut_top(side::LAMP + 4.0)
        } else {
            self.stage.cut_right(SIDE_WIDTH)
        };
        self.draw_match(&ui.canvas.part(self.stage), playback);
        self.draw_side(ui, side, playback);
        console.show(ui, playback).or(ui.take(Command::Back).then_some(Action::Leave))
    }

    fn draw_match(&mut self, canvas: &Canvas<'_>, playback: &mut Playback) {
        let (replay, frame) = (playback.replay(), playback.state().frame());
        let newcomers = replay.newcomers(frame).count();
        if std::mem::replace(&mut self.newcomers, newcomers) != newcomers {
            self.view = MatchView::new(self.game, &replay.shown_setup(frame));
        }
        if playback.take_jump() {
            self.view.reset();
        }
        let speed = if playback.is_paused() { 0 } else { playback.speed_percent() };
        let canvas = if speed > FASTEST_HEARD_PERCENT { canvas.silent() } else { *canvas };
        let (cues, elapsed) = (playback.take_cues(), canvas.elapsed() * speed as f32 / 100.0);
        self.view.draw(&canvas, &Scene::at(playback.moment(), &cues, self.viewer, elapsed));
        let is_dry = playback.is_live()
            && playback.state().frame() == playback.end()
            && playback.replay().result.is_none();
        self.seconds_dry = if is_dry { self.seconds_dry + canvas.elapsed() } else { 0.0 };
        let standstill = (self.seconds_dry > DRY_SECONDS).then(|| match playback.end() {
            0 if self.delay_seconds > 0 => {
                (tr!("viewer-delay-note", seconds = self.delay_seconds), theme::GOLD)
            }
            _ => (tr!("viewer-dry-note"), theme::GOLD),
        });
        ending(self.game, playback).or(standstill).inspect(|line| banner(&canvas, line));
    }

    /// A compact screen has one line: the heading, and the keys of the seat that is followed.
    fn draw_side(&self, ui: &Ui<'_>, side: Rect, playback: &Playback) {
        let (canvas, replay, frame) = (&ui.canvas, playback.replay(), playback.state().frame());
        canvas.panel(side, theme::PANEL, theme::EDGE);
        let (heading, color) = self.heading(playback);
        let keys = side::Keys {
            game: self.game,
            setup: self.setup(),
            replay,
            frame,
            is_paused: playback.is_paused(),
        };
        if canvas.is_compact() {
            let mut line = side.inset(2.0).narrowed(GAP);
            let width = side::LAMP * self.game.buttons_in(&self.setup().options).len() as f32;
            let has_room = canvas.text_width(&heading, Font::Small) + width <= line.w;
            if let Some(seat) = self.viewer.seats().iter().next().filter(|_| has_room) {
                keys.lamps(canvas, line.cut_right(width), seat);
            }
            ui.label(line, &heading, color);
            if !playback.is_feed() {
                side::subtitle(&canvas.part(self.stage), replay, frame);
            }
        } else {
            let mut inside = side.inset(10.0);
            ui.label(inside.cut_top(HEADING_HEIGHT), &heading, color);
            let all = (0..replay.setup().seats.len() as u8).collect();
            let seats = if self.is_crowd() { self.viewer.seats() } else { all };
            side::chat(canvas, keys.of_each(canvas, inside, seats), (self.setup(), replay), frame);
        }
    }

    /// Where the playback stands or, with nothing to say about that, what is played.
    fn heading(&self, playback: &Playback) -> (String, Color) {
        let frame = playback.state().frame();
        if self.seconds_dry > DRY_SECONDS {
            (tr!("waiting"), theme::GOLD)
        } else if playback.is_live() && self.delay_seconds > 0 {
            (tr!("spectators-delayed", seconds = self.delay_seconds), theme::WARNING)
        } else if playback.is_live() {
            (tr!("viewer-is-live"), theme::DANGER)
        } else if playback.is_paused() {
            (tr!("viewer-frame", frame = frame.to_string()), theme::GOLD)
        } else if playback.is_feed() {
            let seconds = playback.end().saturating_sub(frame) / FRAMES_PER_SECOND
                + u32::from(self.delay_seconds);
            (tr!("viewer-behind", seconds = seconds), theme::MUTED)
        } else {
            (
                words::title(
                    self.game,
                    &Category::from(&playback.replay().setup().options),
                    Detail::Brief,
                ),
                theme::ACCENT,
            )
        }
    }

    fn is_crowd(&self) -> bool {
        self.setup().seats.len() > TABLE_SEATS
    }

    /// In a crowd it passes over those who are out.
    fn follow_next(&mut self, state: &State, goes_back: bool) {
        let (now, all) = (self.viewer.seats().iter().next(), 0..self.setup().seats.len() as u8);
        let mut seats = all.filter(|&seat| !self.is_crowd() || state.fate(seat) == Fate::Playing);
        let next = match goes_back {
            true => seats.rfind(|&seat| now.is_none_or(|now| seat < now)),
            false => seats.find(|&seat| Some(seat) > now),
        };
        self.viewer = next.map_or(Viewer::Everything, Viewer::Following);
        self.view.reset();
    }
}

/// Over the top of the match.
fn banner(canvas: &Canvas<'_>, (text, color): &(String, Color)) {
    let (middle, most) = (canvas.area().w / 2.0, canvas.area().w - 5.0 * GAP);
    let width = canvas.text_width(text, Font::Body).min(most) + 1.0;
    let height = canvas.wrap(text, Font::Body, width).len() as f32 * canvas.line_height(Font::Body);
    let rect =
        Rect::around(vec2(middle, 1.5 * GAP + height / 2.0), width + 4.0 * GAP, height + GAP);
    canvas.cover(rect, theme::PANEL);
    canvas.panel(rect, theme::PANEL, *color);
    canvas.paragraph(text, middle, 1.5 * GAP, Font::Body.color(*color).centered().within(width));
}

fn ending(game: &GameEntry, playback: &Playback) -> Option<(String, Color)> {
    let (replay, frame) = (playback.replay(), playback.state().frame());
    if let Some(divergence) = playback.divergence().filter(|found| frame >= found.last_match) {
        let text = tr!("viewer-diverged", frame = divergence.last_match.to_string());
        return Some((text, theme::DANGER));
    }
    let is_over = frame >= playback.end() && (replay.result.is_some() || !playback.is_feed());
    let (mut text, color) =
        is_over.then(|| result(Some(game), replay, || playback.state().clone()))?;
    if replay.result.as_ref().is_some_and(|result| result.outcome == Outcome::Interrupted) {
        text = format!("{text} · {}", tr!("interrupted-note"));
    }
    Some((text, color))
}
