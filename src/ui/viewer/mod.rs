//! Watching a match: a replay from a file, or a room's feed.

mod action;
mod console;
mod deck;
mod icons;
mod side;
mod study;
pub(super) mod take_over;
mod timeline;

use std::path::{Path, PathBuf};

pub(super) use deck::{Deck, Wish};

use super::app::App;
use super::clip::ClipScreen;
use super::notice::Notice;
use super::replays::why_not;
use super::screen::{Activity, Go, Screen};
use super::start::PlayOnForm;
use super::widgets::{Card, Ui};
use crate::client::Playback;
use crate::store::replays::{self, file_name};
use crate::ui::page;
use study::StudyForm;
use take_over::TakeOverForm;

/// The viewer, or a notice that says why the file cannot be played.
pub(super) fn open(path: &Path, app: &App) -> Box<dyn Screen> {
    open_round(vec![path.to_owned()], 0, app)
}

/// The same for one of a series' files, after which the rest play.
pub(super) fn open_round(files: Vec<PathBuf>, round: usize, app: &App) -> Box<dyn Screen> {
    let path = &files[round];
    match replays::load(path, app.catalogue) {
        Ok(replay) => {
            let playback = Playback::new(replay);
            let mut deck = Deck::new(&playback, app.catalogue);
            deck.offers_download = app.is_in_page();
            deck.round = (files.len() > 1).then_some([round + 1, files.len()]);
            Box::new(ReplayViewer { playback, deck, files, round, seconds_at_end: 0.0, form: None })
        }
        Err(error) => {
            let text = format!("{}\n\n{}", file_name(path), why_not(&error));
            Box::new(Notice::new(tr!("viewer-cannot-play"), text))
        }
    }
}

/// The same for a file that the page was given, which joins the saved ones.
pub(super) fn open_given(path: &Path, app: &mut App) -> Box<dyn Screen> {
    let folder = app.data_dir.replays();
    match replays::load(path, app.catalogue).map(|it| replays::keep(path, &it.header, &folder)) {
        Ok(Ok(kept)) => return open(&kept, app),
        Ok(Err(error)) => app.toasts.warn(tr!("replay-not-kept", reason = error.to_string())),
        Err(_) => {}
    }
    open(path, app)
}

const SECONDS_BETWEEN_ROUNDS: f32 = 2.0;

struct ReplayViewer {
    playback: Playback,
    deck: Deck,
    files: Vec<PathBuf>,
    /// The place in `files` of the one on show.
    round: usize,
    seconds_at_end: f32,
    form: Option<Form>,
}

enum Form {
    /// Alone or together.
    PlayFrom,
    TakeOver(TakeOverForm),
    PlayOn(Box<PlayOnForm>),
    Study(StudyForm),
}

impl Screen for ReplayViewer {
    fn name(&self) -> &'static str {
        match self.form {
            Some(Form::PlayFrom) => "play-from",
            Some(Form::TakeOver(_)) => "take-over",
            Some(Form::PlayOn(_)) => "play-on",
            Some(Form::Study(_)) => "study",
            None => "viewer",
        }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let area = ui.canvas.area();
        let wish =
            ui.beneath(self.form.is_some(), |ui| self.deck.show(ui, area, &mut self.playback));
        if let Some(form) = &mut self.form {
            let go = match form {
                Form::PlayFrom => {
                    let wish = ask_how_to_play(ui)?;
                    self.form = None;
                    return self.grant(wish?, app);
                }
                Form::TakeOver(form) => form.show(ui, app, &self.playback),
                Form::PlayOn(form) => form.show(ui, app, &self.playback),
                Form::Study(form) => form.show(ui, app, &self.playback),
            }?;
            self.form = None;
            return (!matches!(go, Go::Back)).then_some(go);
        }
        let is_over =
            !self.playback.is_paused() && self.playback.state().frame() == self.playback.end();
        self.seconds_at_end = if is_over { self.seconds_at_end + ui.canvas.elapsed() } else { 0.0 };
        let goes_on =
            self.seconds_at_end > SECONDS_BETWEEN_ROUNDS && self.round + 1 < self.files.len();
        self.grant(wish.or(goes_on.then_some(Wish::NextRound))?, app)
    }

    fn activity(&self) -> Activity {
        let is_playing =
            !self.playback.is_paused() && self.playback.state().frame() < self.playback.end();
        Activity { keeps_awake: is_playing, ..Activity::default() }
    }
}

impl ReplayViewer {
    fn grant(&mut self, wish: Wish, app: &mut App) -> Option<Go> {
        match wish {
            Wish::NextRound => {
                let next = (self.round + 1) % self.files.len();
                return Some(Go::Replace(open_round(self.files.clone(), next, app)));
            }
            Wish::Download => page::download(&self.files[self.round]),
            Wish::Clip => {
                self.playback.set_paused(true);
                let from = Some((self.playback.state().frame(), self.deck.viewer));
                return Some(Go::open(ClipScreen::new(self.playback.replay().clone(), from, app)));
            }
            Wish::Leave => return Some(Go::Back),
            Wish::Study => {
                self.playback.set_paused(true);
                self.form = Some(Form::Study(StudyForm::new(
                    self.deck.game,
                    &self.playback,
                    self.deck.viewer,
                    app,
                )));
            }
            Wish::PlayFrom => {
                self.playback.set_paused(true);
                self.form = Some(Form::PlayFrom);
            }
            Wish::TakeOver => {
                self.playback.set_paused(true);
                self.form = TakeOverForm::new(&self.playback, self.deck.viewer).map(Form::TakeOver);
                if self.form.is_none() {
                    app.toasts.warn(tr!("take-over-too-late"));
                }
            }
            // A browser tab has one place to remember a room in.
            Wish::PlayOn if app.activity.is_in_room => app.toasts.warn(tr!("play-on-in-room")),
            Wish::PlayOn => {
                self.playback.set_paused(true);
                if self.playback.replay().goes_on_from(self.playback.state().frame()) {
                    self.form = Some(Form::PlayOn(PlayOnForm::new(app).into()));
                } else {
                    app.toasts.warn(tr!("refused-nothing-to-play-on"));
                }
            }
        }
        None
    }
}

/// As [`Ui::pick`] answers.
fn ask_how_to_play(ui: &mut Ui<'_>) -> Option<Option<Wish>> {
    let ways = [
        (Wish::TakeOver, "take-over", tr!("take-over"), tr!("take-over-about")),
        (Wish::PlayOn, "play-on", tr!("play-on-together"), tr!("play-on-about")),
    ];
    let cards = ways.clone().map(|(_, id, title, note)| Card {
        id: id.into(),
        title,
        tag: String::new(),
        note,
        is_chosen: false,
    });
    Some(ui.pick(&tr!("play-from"), &cards)?.map(|place| ways[place].0))
}
