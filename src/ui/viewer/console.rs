//! A playback's controls, in as many rows as the width asks for.

use tandem_kit::presentation::clock;

use super::action::Action;
use super::icons::ICONS;
use super::timeline::Timeline;
use crate::client::Playback;
use crate::gfx::{Canvas, Font, Rect, Sprite, theme};
use crate::sim::{COUNTDOWN_FRAMES, TABLE_SEATS};
use crate::ui::house_words::HOUSE_WORDS;
use crate::ui::widgets::{Command, GAP, ROW, Ui};

const PITCH: f32 = ROW + GAP / 2.0;
const HINT_HEIGHT: f32 = 26.0;

enum Face {
    Icon(Sprite),
    Word(String),
    Main(String),
    /// In the font for any script.
    Name(String),
    Speed,
    /// With its least width.
    Timeline(f32),
}

impl Face {
    fn width(&self, canvas: &Canvas<'_>) -> f32 {
        match self {
            Self::Icon(_) => ROW,
            Self::Word(word) | Self::Main(word) => {
                (canvas.text_width(word, Font::Heading) + 2.0 * GAP).max(ROW)
            }
            Self::Name(_) => 200.0,
            Self::Speed => 60.0,
            Self::Timeline(width) => *width,
        }
    }
}

/// What the console shows besides the playback.
pub(super) struct Extras {
    pub(super) followed: String,
    pub(super) offers_download: bool,
    pub(super) offers_study: bool,
    pub(super) round: Option<[usize; 2]>,
    /// On a low screen, whether all the controls are out.
    pub(super) is_unfolded: Option<bool>,
}

pub(super) struct Console {
    area: Rect,
    controls: Vec<(Action, Face, Rect)>,
}

impl Console {
    /// Takes its room from the bottom of `area`.
    pub(super) fn new(ui: &Ui<'_>, area: &mut Rect, playback: &Playback, extras: Extras) -> Self {
        let width = area.w - 2.0 * ui.padding();
        let mut rows = vec![(Vec::new(), width + GAP / 2.0)];
        for (action, face) in faces(playback, extras, width) {
            let pitch = face.width(&ui.canvas) + GAP / 2.0;
            match rows.last_mut().filter(|(_, spare)| *spare >= pitch) {
                Some((row, spare)) => {
                    row.push((action, face, pitch));
                    *spare -= pitch;
                }
                None => rows.push((vec![(action, face, pitch)], width + GAP / 2.0 - pitch)),
            }
        }
        let hint = if ui.canvas.is_compact() { 0.0 } else { HINT_HEIGHT };
        let whole = area.cut_bottom(rows.len() as f32 * PITCH + GAP + hint);
        let (mut inside, mut controls) =
            (whole.narrowed(ui.padding()).moved(0.0, 0.75 * GAP), Vec::new());
        for (row, spare) in rows {
            // What is spare goes to the timeline, or else to all.
            let has_timeline = row.iter().any(|it| matches!(it.1, Face::Timeline(_)));
            let (mut line, share) = (inside.cut_top(PITCH).cut_top(ROW), spare / row.len() as f32);
            for (action, face, pitch) in row {
                let extra = match face {
                    Face::Timeline(_) => spare,
                    _ if has_timeline => 0.0,
                    _ => share,
                };
                controls.push((
                    action,
                    face,
                    line.cut_left(pitch + extra).cut_left(pitch + extra - GAP / 2.0),
                ));
            }
        }
        Self { area: whole, controls }
    }

    /// The frame that the timeline is being dragged to.
    pub(super) fn dragged(&self, ui: &Ui<'_>, playback: &Playback) -> Option<u32> {
        let (.., rect) = self.controls.iter().find(|it| matches!(it.1, Face::Timeline(_)))?;
        let share = ui.drag("timeline", track(&ui.canvas, *rect, playback))?;
        Some((share * playback.end() as f32).round() as u32)
    }

    pub(super) fn show(mut self, ui: &mut Ui<'_>, playback: &Playback) -> Option<Action> {
        let canvas = ui.canvas;
        canvas.panel(self.area, theme::PANEL, theme::EDGE);
        ui.prefer("timeline");
        let mut pressed = None;
        for (action, face, rect) in self.controls {
            let is_pressed = match &face {
                Face::Word(label) => ui.button(action.id(), rect, label),
                Face::Main(label) => ui.main_button(action.id(), rect, label),
                Face::Icon(_) | Face::Name(_) => ui.tile(action.id(), rect),
                Face::Speed | Face::Timeline(_) => false,
            };
            match face {
                Face::Icon(icon) => canvas.sprite(icon, rect.center(), canvas.whole(3.3)),
                Face::Name(name) => ui.centered_label(rect.narrowed(GAP), &name, theme::TEXT),
                Face::Speed => {
                    let times = format!("{}×", playback.speed_percent() as f32 / 100.0);
                    canvas.fit(&times, rect, Font::Label.color(theme::GOLD).centered());
                }
                Face::Timeline(_) => pressed = pressed.or(timeline(ui, rect, playback)),
                Face::Word(_) | Face::Main(_) => {}
            }
            pressed = pressed.or(is_pressed.then_some(action));
        }
        let hint = ui.focused().map(|id| format!("viewer-{id}")).filter(|key| HOUSE_WORDS.has(key));
        if let Some(key) = hint.filter(|_| !canvas.is_compact()) {
            let place = self.area.cut_bottom(HINT_HEIGHT + GAP / 2.0);
            canvas.fit(&tr!(key), place, Font::Small.color(theme::MUTED).centered());
        }
        pressed
    }
}

/// A room's feed offers Live where a replay offers ways to play.
fn faces(playback: &Playback, extras: Extras, width: f32) -> Vec<(Action, Face)> {
    let is_still =
        playback.is_paused() || (playback.state().frame() == playback.end() && !playback.is_feed());
    let icon = |name, is_mirrored| Face::Icon(ICONS.get(name).mirrored(is_mirrored));
    let back =
        (Action::Leave, Face::Word(tr!(if playback.is_feed() { "pause-menu" } else { "back" })));
    let play = (Action::Play, icon(if is_still { "play" } else { "pause" }, false));
    if extras.is_unfolded == Some(false) {
        return vec![
            back,
            play,
            (Action::SkipOn, Face::Timeline(ROW)),
            (Action::More, Face::Word(tr!("viewer-unfold"))),
        ];
    }
    let mut faces = vec![
        (Action::SkipOn, Face::Timeline(width)),
        back,
        (Action::PreviousMark, icon("mark", true)),
        (Action::StepBack, icon("step", true)),
        play,
        (Action::StepOn, icon("step", false)),
        (Action::NextMark, icon("mark", false)),
        (Action::Follow, Face::Name(tr!("viewer-following", name = extras.followed))),
        (Action::Slower, Face::Word("-".into())),
        (Action::Play, Face::Speed),
        (Action::Faster, Face::Word("+".into())),
    ];
    if playback.is_feed() {
        faces.extend(
            (!playback.is_live()).then(|| (Action::Live, Face::Main(tr!("viewer-go-live")))),
        );
    } else {
        faces.extend(extras.offers_study.then(|| (Action::Study, Face::Main(tr!("study")))));
        faces.push((Action::Clip, Face::Word(tr!("clip"))));
        faces.push((Action::PlayFrom, Face::Main(tr!("play-on"))));
    }
    faces.extend(extras.round.map(|[number, count]| {
        (Action::NextRound, Face::Word(tr!("viewer-round", number = number, count = count)))
    }));
    faces.extend(extras.offers_download.then(|| (Action::Download, icon("hard_drop", false))));
    faces.push((Action::Enlarge, icon("enlarge", false)));
    faces.extend(extras.is_unfolded.map(|_| (Action::More, Face::Word(tr!("viewer-fold")))));
    faces
}

pub(super) fn skip(ui: &mut Ui<'_>) -> Option<Action> {
    let back = ui.take(Command::Left).then_some(Action::SkipBack);
    back.or(ui.take(Command::Right).then_some(Action::SkipOn))
}

fn time(frame: u32) -> String {
    clock(frame.saturating_sub(COUNTDOWN_FRAMES))
}

/// Between the two times.
fn track(canvas: &Canvas<'_>, rect: Rect, playback: &Playback) -> Rect {
    let widest = time(playback.end()).replace(|it: char| it.is_ascii_digit(), "0");
    let margin = canvas.text_width(&widest, Font::Label) + 2.0 * GAP;
    Rect::around(rect.center(), rect.w - 2.0 * margin, 12.0).moved(0.0, GAP / 2.0)
}

fn timeline(ui: &mut Ui<'_>, rect: Rect, playback: &Playback) -> Option<Action> {
    let (frame, frames, track) =
        (playback.state().frame(), playback.end(), track(&ui.canvas, rect, playback));
    let has_focus = ui.has_focus("timeline");
    let plays = has_focus && ui.take(Command::Accept);
    ui.area("timeline", rect);
    let is_crowd = playback.replay().setup().seats.len() > TABLE_SEATS;
    Timeline {
        track,
        frame,
        frames,
        is_crowd,
        marks: playback.marks(),
        chat: &playback.replay().chat,
    }
    .draw(&ui.canvas, has_focus);
    let (middle, style) = (track.center().y, |color| Font::Label.color(color));
    ui.canvas.text(&time(frame), track.x - 12.0, middle, style(theme::TEXT).right());
    ui.canvas.text(&time(frames), track.right() + 12.0, middle, style(theme::MUTED));
    let skipped = if has_focus { skip(ui) } else { None };
    skipped.or(plays.then_some(Action::Play))
}
