//! A playback on screen: the match, the keys and chat beside it, and the controls below.

use std::time::Duration;

use super::action::Action;
use super::icons::ICONS;
use super::side;
use super::timeline::Timeline;
use crate::catalogue::view::{MatchView, Scene, Viewer, clock};
use crate::catalogue::{Catalogue, GameEntry};
use crate::client::Playback;
use crate::gfx::{Canvas, Color, Font, HEIGHT, HOUSE_WORDS, Rect, Sprite, WIDTH, theme, tr};
use crate::sim::{COUNTDOWN_FRAMES, FRAMES_PER_SECOND, Outcome};
use crate::store::profile::Category;
use crate::ui::replays::result;
use crate::ui::widgets::{Command, ROW, Ui, columns};
use crate::ui::words;

const STAGE: Rect = Rect::new(0.0, 0.0, 1024.0, 576.0);
const SIDE: Rect = Rect::new(1024.0, 0.0, 256.0, 576.0);
const CONSOLE: Rect = Rect::new(0.0, 576.0, WIDTH, 144.0);
const TRACK: Rect = Rect::new(128.0, 604.0, 1024.0, 12.0);
const BUTTONS: Rect = Rect::new(16.0, 636.0, 1248.0, ROW);
const HEADING_HEIGHT: f32 = 36.0;
/// In a room, the ping is written in the top right corner.
const PING_HEIGHT: f32 = 18.0;
/// Faster than this, effects would only be noise.
const FASTEST_HEARD_PERCENT: u32 = 200;

/// What the deck cannot do by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Wish {
    Leave,
    TakeOver,
    PlayOn,
}

pub(in crate::ui) struct Deck {
    game: &'static GameEntry,
    view: MatchView,
    pub(super) viewer: Viewer,
    /// The match has the whole window.
    is_enlarged: bool,
}

impl Deck {
    pub(in crate::ui) fn new(playback: &Playback, catalogue: &Catalogue) -> Self {
        let setup = playback.replay().setup();
        let game = catalogue.find(&setup.options.game).expect("the catalogue has read the replay");
        Self {
            game,
            view: MatchView::new(game, setup),
            viewer: if setup.seats.len() == 1 { Viewer::Following(0) } else { Viewer::Everything },
            is_enlarged: false,
        }
    }

    /// Plays on, and draws the match alone.
    pub(in crate::ui) fn watch(&mut self, canvas: &Canvas<'_>, playback: &mut Playback) {
        playback.advance(Duration::from_secs_f32(canvas.elapsed()));
        self.draw_match(canvas, playback);
    }

    /// Plays on, with all the controls. A room's feed offers Live where a replay offers ways to play.
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui<'_>, playback: &mut Playback) -> Option<Wish> {
        let shortcut =
            ui.press().and_then(|press| Action::of_shortcut(press.control.name(), press.repeat));
        let pressed = if self.is_enlarged {
            self.watch(&ui.canvas, playback);
            let shrinks = ui.area("enlarge", ui.canvas.area()) || ui.take(Command::Back);
            skip(ui).or(shrinks.then_some(Action::Enlarge))
        } else {
            self.show_with_controls(ui, playback)
        };
        match pressed.or(shortcut)? {
            Action::Leave => return Some(Wish::Leave),
            Action::TakeOver => return (!playback.is_feed()).then_some(Wish::TakeOver),
            Action::PlayOn => return (!playback.is_feed()).then_some(Wish::PlayOn),
            Action::Enlarge => self.is_enlarged ^= true,
            Action::Follow => self.follow_next(playback.replay().setup().seats.len() as u8),
            action => action.apply(playback),
        }
        tracing::debug!(frame = playback.state().frame(), paused = playback.is_paused(), "viewer");
        None
    }

    fn show_with_controls(&mut self, ui: &mut Ui<'_>, playback: &mut Playback) -> Option<Action> {
        let dragged =
            ui.drag("timeline", TRACK).map(|share| (share * playback.end() as f32).round() as u32);
        match dragged {
            Some(frame) if frame != playback.state().frame() => playback.seek(frame),
            Some(_) => {}
            None => playback.advance(Duration::from_secs_f32(ui.canvas.elapsed())),
        }
        self.draw_match(&ui.canvas.fitted(STAGE, WIDTH, HEIGHT), playback);
        banner(&ui.canvas, self.game, playback);
        self.draw_side(ui, playback);
        ui.canvas.panel(CONSOLE, theme::PANEL, theme::EDGE);
        let pressed = timeline(ui, playback).or(self.buttons(ui, playback));
        let hint = ui.focused().map(|id| format!("viewer-{id}")).filter(|key| HOUSE_WORDS.has(key));
        let style = Font::Small.color(theme::MUTED).centered().within(BUTTONS.w);
        ui.canvas.text(&hint.map_or_else(String::new, |key| tr!(key)), WIDTH / 2.0, 701.0, style);
        pressed.or(ui.take(Command::Back).then_some(Action::Leave))
    }

    fn draw_match(&mut self, canvas: &Canvas<'_>, playback: &mut Playback) {
        if playback.take_jump() {
            self.view.reset();
        }
        let speed = if playback.is_paused() { 0 } else { playback.speed_percent() };
        let canvas = if speed > FASTEST_HEARD_PERCENT { canvas.silent() } else { *canvas };
        let (cues, elapsed) = (playback.take_cues(), canvas.elapsed() * speed as f32 / 100.0);
        self.view.draw(
            &canvas,
            &Scene { state: playback.state(), cues: &cues, viewer: self.viewer, elapsed },
        );
    }

    fn draw_side(&self, ui: &Ui<'_>, playback: &Playback) {
        let (replay, frame) = (playback.replay(), playback.state().frame());
        ui.canvas.panel(SIDE, theme::PANEL, theme::EDGE);
        let top = if playback.is_feed() { PING_HEIGHT } else { 0.0 };
        let inside = Rect { y: top, h: SIDE.h - top, ..SIDE }.inset(10.0);
        let (heading, color) = heading(self.game, playback);
        ui.label(Rect { h: HEADING_HEIGHT - 8.0, ..inside }, &heading, color);
        let below = Rect { y: inside.y + HEADING_HEIGHT, h: inside.h - HEADING_HEIGHT, ..inside };
        let recent = if playback.is_paused() { 1 } else { side::AFTERGLOW_FRAMES };
        let rest = side::keys(&ui.canvas, below, (self.game, replay), frame, recent);
        side::chat(&ui.canvas, rest, replay, frame);
    }

    fn buttons(&self, ui: &mut Ui<'_>, playback: &Playback) -> Option<Action> {
        let [
            back,
            mark_back,
            step_back,
            play,
            step_on,
            mark_on,
            slower,
            speed,
            faster,
            follow,
            last,
            enlarge,
        ] = columns(BUTTONS, [2.1, 0.9, 0.9, 1.2, 0.9, 0.9, 0.8, 1.5, 0.8, 4.4, 7.4, 0.9]);
        let is_still = playback.is_paused()
            || (playback.state().frame() == playback.end() && !playback.is_feed());
        let icon = |name, is_mirrored| Face::Icon(ICONS.get(name).mirrored(is_mirrored));
        let followed = match self.viewer.seats().iter().next() {
            Some(seat) => playback.replay().setup().seats[usize::from(seat)].name.to_string(),
            None => tr!("viewer-everyone"),
        };
        let mut buttons = vec![
            (Action::Leave, back, Face::Word(tr!("back"))),
            (Action::PreviousMark, mark_back, icon("mark", true)),
            (Action::StepBack, step_back, icon("step", true)),
            (Action::Play, play, icon(if is_still { "play" } else { "pause" }, false)),
            (Action::StepOn, step_on, icon("step", false)),
            (Action::NextMark, mark_on, icon("mark", false)),
            (Action::Slower, slower, Face::Word("-".into())),
            (Action::Faster, faster, Face::Word("+".into())),
            (Action::Follow, follow, Face::Name(tr!("viewer-following", name = followed))),
        ];
        if playback.is_feed() {
            buttons.push((Action::Live, last, Face::Main(tr!("viewer-go-live"))));
        } else {
            let [alone, together] = columns(last, [1.0; 2]);
            buttons.push((Action::TakeOver, alone, Face::Main(tr!("take-over"))));
            buttons.push((Action::PlayOn, together, Face::Main(tr!("viewer-together"))));
        }
        buttons.push((Action::Enlarge, enlarge, icon("enlarge", false)));
        let times = format!("{}×", playback.speed_percent() as f32 / 100.0);
        ui.canvas.text(
            &times,
            speed.center().x,
            speed.center().y,
            Font::Label.color(theme::GOLD).centered(),
        );
        buttons
            .into_iter()
            .filter_map(|(action, rect, face)| face.show(ui, action.id(), rect).then_some(action))
            .last()
    }

    fn follow_next(&mut self, seats: u8) {
        let next = self.viewer.seats().iter().next().map_or(0, |seat| seat + 1);
        self.viewer = if next < seats { Viewer::Following(next) } else { Viewer::Everything };
        self.view.reset();
    }
}

enum Face {
    Icon(Sprite),
    Word(String),
    Main(String),
    /// In the font for any script.
    Name(String),
}

impl Face {
    fn show(self, ui: &mut Ui<'_>, id: &str, rect: Rect) -> bool {
        let is_pressed = match &self {
            Self::Word(label) => ui.button(id, rect, label),
            Self::Main(label) => ui.main_button(id, rect, label),
            Self::Icon(_) | Self::Name(_) => ui.row(id, rect),
        };
        match self {
            Self::Icon(icon) => ui.canvas.sprite(icon, rect.center(), ui.canvas.whole(3.3)),
            Self::Name(name) => ui.label(rect.inset(12.0), &name, theme::TEXT),
            Self::Word(_) | Self::Main(_) => {}
        }
        is_pressed
    }
}

fn skip(ui: &mut Ui<'_>) -> Option<Action> {
    let back = ui.take(Command::Left).then_some(Action::SkipBack);
    back.or(ui.take(Command::Right).then_some(Action::SkipOn))
}

fn timeline(ui: &mut Ui<'_>, playback: &Playback) -> Option<Action> {
    let (frame, frames) = (playback.state().frame(), playback.end());
    let has_focus = ui.has_focus("timeline");
    let plays = has_focus && ui.take(Command::Accept);
    ui.area("timeline", TRACK.inset(-8.0));
    Timeline {
        track: TRACK,
        frame,
        frames,
        marks: playback.marks(),
        chat: &playback.replay().chat,
    }
    .draw(&ui.canvas, has_focus);
    let time = |frame: u32| clock(frame.saturating_sub(COUNTDOWN_FRAMES));
    let (middle, style) = (TRACK.center().y, |color| Font::Label.color(color));
    ui.canvas.text(&time(frame), TRACK.x - 14.0, middle, style(theme::TEXT).right());
    ui.canvas.text(&time(frames), TRACK.right() + 14.0, middle, style(theme::MUTED));
    let skipped = if has_focus { skip(ui) } else { None };
    skipped.or(plays.then_some(Action::Play))
}

/// One line over the match: how it ended.
fn banner(canvas: &Canvas<'_>, game: &GameEntry, playback: &Playback) {
    let Some((text, color)) = ending(game, playback) else { return };
    let width = (canvas.text_width(&text, Font::Body) + 32.0).min(STAGE.w - 32.0);
    let rect = Rect::new(STAGE.center().x - width / 2.0, 6.0, width, 36.0);
    canvas.panel(rect, theme::PANEL, color);
    canvas.text(
        &text,
        rect.center().x,
        rect.center().y,
        Font::Body.color(color).centered().within(width - 16.0),
    );
}

fn ending(game: &GameEntry, playback: &Playback) -> Option<(String, Color)> {
    let (replay, frame) = (playback.replay(), playback.state().frame());
    if let Some(divergence) = playback.divergence().filter(|found| frame >= found.last_match) {
        let text = tr!("viewer-diverged", frame = divergence.last_match.to_string());
        return Some((text, theme::DANGER));
    }
    let is_over = frame >= playback.end() && (replay.result.is_some() || !playback.is_feed());
    let (mut text, color) =
        is_over.then(|| result(Some(game), replay.setup(), replay.result.as_ref()))?;
    if replay.result.as_ref().is_some_and(|result| result.outcome == Outcome::Interrupted) {
        text = format!("{text} · {}", tr!("interrupted-note"));
    }
    Some((text, color))
}

/// Where the playback stands or, with nothing to say about that, what is played.
fn heading(game: &GameEntry, playback: &Playback) -> (String, Color) {
    let frame = playback.state().frame();
    if playback.is_live() {
        (tr!("viewer-is-live"), theme::DANGER)
    } else if playback.is_paused() {
        (tr!("viewer-frame", frame = frame.to_string()), theme::GOLD)
    } else if playback.is_feed() {
        let seconds = playback.end().saturating_sub(frame) / FRAMES_PER_SECOND;
        (tr!("viewer-behind", seconds = seconds), theme::MUTED)
    } else {
        (words::title(game, &Category::from(&playback.replay().setup().options)), theme::ACCENT)
    }
}
