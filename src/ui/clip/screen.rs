//! Chooses a stretch, shows it, and saves it.

use tandem_kit::presentation::clock;
use tandem_kit::view::Viewer;

use super::{Clip, Film, SECONDS, USUAL_SECONDS};
use crate::gfx::{HEIGHT, WIDTH, theme};
use crate::replay::Replay;
use crate::sim::{COUNTDOWN_FRAMES, FRAMES_PER_SECOND};
use crate::ui::app::App;
use crate::ui::screen::{Activity, Go, Screen};
use crate::ui::widgets::{Button, Footer, Ui};

pub(in crate::ui) struct ClipScreen {
    clip: Clip,
    seconds: u16,
    /// With its frames so far.
    film: Option<(Film, u32)>,
}

impl ClipScreen {
    /// From a frame, as it is being watched, or else of the deciding moment.
    pub(in crate::ui) fn new(replay: Replay, from: Option<(u32, Viewer)>, app: &App) -> Self {
        let mut clip = Clip::new(replay, app.catalogue, from.map(|it| it.0), USUAL_SECONDS);
        clip.viewer = from.map_or(clip.viewer, |it| it.1);
        Self { clip, seconds: USUAL_SECONDS as u16, film: None }
    }

    fn choose(&mut self, ui: &mut Ui<'_>) {
        let second = |frame: u32| u16::try_from(frame / FRAMES_PER_SECOND).unwrap_or(u16::MAX);
        let (mut start, mut first) = (second(self.clip.frames.start), self.clip.frames.start);
        let time = |second: u16| {
            clock((u32::from(second) * FRAMES_PER_SECOND).saturating_sub(COUNTDOWN_FRAMES))
        };
        let latest = second(self.clip.replay.frames()).max(1);
        let has_moved =
            ui.slider("clip-start", &tr!("clip-start"), &mut start, (0..=latest, 1), time);
        if has_moved {
            first = u32::from(start) * FRAMES_PER_SECOND;
        }
        let (lengths, name) = (*SECONDS.start() as u16..=*SECONDS.end() as u16, |it: u16| {
            tr!("wait-seconds", seconds = it)
        });
        if ui.slider("clip-length", &tr!("clip-length"), &mut self.seconds, (lengths, 1), name)
            || has_moved
        {
            self.clip.cut(first, self.seconds.into());
        }
    }

    /// A picture for each frame of the window's.
    fn work(&mut self, app: &mut App) {
        let Some((mut film, _)) = self.film.take() else { return };
        match film.add_picture(&mut self.clip) {
            Ok(Some(done)) => self.film = Some((film, done)),
            ended => {
                let ending = format!("{}.gif", self.clip.replay.setup().options.game);
                app.export(&app.data_dir.clips(), &ending, ended.and_then(|_| film.finish()));
                self.clip.rewind();
            }
        }
    }
}

impl Screen for ClipScreen {
    fn name(&self) -> &'static str {
        if self.film.is_some() { "filming" } else { "clip" }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        self.work(app);
        let footer = match self.film {
            Some(_) => Footer::new([Button::cancel()]),
            None => Footer::new([Button::back(), Button::main("save-clip", tr!("save-clip"))]),
        };
        let pressed = ui.page(&tr!("clip"), &footer, |ui| match &self.film {
            Some((_, done)) => ui.full_panel("", |ui| {
                ui.centered_note(&tr!("clip-working"), theme::TEXT);
                ui.canvas.bar(
                    ui.strip(20.0),
                    *done as f32 / self.clip.frames.len() as f32,
                    theme::ACCENT,
                );
            }),
            None => {
                let mut columns = ui.columns([1.4, 1.0]);
                columns.panel(ui, "", |ui| {
                    let screen =
                        ui.strip((ui.width() * HEIGHT / WIDTH).min(0.6 * ui.canvas.area().h));
                    self.clip.show(&ui.canvas.part(screen));
                });
                columns.panel(ui, "", |ui| self.choose(ui));
            }
        });
        match pressed? {
            "back" => return Some(Go::Back),
            "save-clip" => {
                let film = Film::of(&mut self.clip, app.look());
                let warn = |error: &std::io::Error| {
                    app.toasts.warn(tr!("not-exported", cause = error.to_string()))
                };
                self.film = film.inspect_err(warn).ok().map(|film| (film, 0));
            }
            _ => self.film = None,
        }
        None
    }

    fn activity(&self) -> Activity {
        Activity { keeps_awake: self.film.is_some(), ..Activity::default() }
    }
}
