//! Watching a match: a replay from a file, or a room's feed.

mod action;
mod deck;
mod icons;
mod side;
mod take_over;
mod timeline;

use std::path::{Path, PathBuf};

pub(super) use deck::{Deck, Wish};

use super::app::App;
use super::notice::Notice;
use super::replays::{file_name, why_not};
use super::screen::{Go, Screen};
use super::start::PlayOnForm;
use super::widgets::Ui;
use crate::client::Playback;
use crate::gfx::page::{self, Offer};
use crate::gfx::tr;
use crate::replay::Replay;
use crate::store::replays;
use take_over::TakeOverForm;

/// The viewer, or a notice that says why the file cannot be played.
pub(super) fn open(path: &Path, app: &App) -> Box<dyn Screen> {
    match replays::load(path, app.catalogue) {
        Ok(replay) => {
            Box::new(ReplayViewer { file: Some(path.to_owned()), ..ReplayViewer::new(replay, app) })
        }
        Err(error) => {
            let text = format!("{}\n\n{}", file_name(path), why_not(&error));
            Box::new(Notice::new(tr!("viewer-cannot-play"), text))
        }
    }
}

pub(super) struct ReplayViewer {
    playback: Playback,
    deck: Deck,
    file: Option<PathBuf>,
    form: Option<Form>,
}

enum Form {
    TakeOver(TakeOverForm),
    PlayOn(PlayOnForm),
}

impl ReplayViewer {
    pub(super) fn new(replay: Replay, app: &App) -> Self {
        let playback = Playback::new(replay);
        Self { deck: Deck::new(&playback, app.catalogue), playback, file: None, form: None }
    }
}

impl Screen for ReplayViewer {
    fn name(&self) -> &'static str {
        match self.form {
            Some(Form::TakeOver(_)) => "take-over",
            Some(Form::PlayOn(_)) => "play-on",
            None => "viewer",
        }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        if let Some(form) = &mut self.form {
            self.deck.watch(&ui.canvas, &mut self.playback);
            let go = match form {
                Form::TakeOver(form) => form.show(ui, app, &self.playback),
                Form::PlayOn(form) => form.show(ui, app, &self.playback),
            }?;
            self.form = None;
            return (!matches!(go, Go::Back)).then_some(go);
        }
        self.file.iter().for_each(|file| page::offer(|| Offer::Download(file)));
        match self.deck.show(ui, &mut self.playback)? {
            Wish::Leave => return Some(Go::Back),
            Wish::TakeOver => {
                self.playback.set_paused(true);
                self.form = TakeOverForm::new(&self.playback, self.deck.viewer).map(Form::TakeOver);
                if self.form.is_none() {
                    app.toasts.warn(tr!("take-over-too-late"));
                }
            }
            // A browser tab has one place to remember a room in.
            Wish::PlayOn if app.stake.is_in_room => app.toasts.warn(tr!("play-on-in-room")),
            Wish::PlayOn => {
                self.playback.set_paused(true);
                if self.playback.replay().goes_on_from(self.playback.state().frame()) {
                    self.form = Some(Form::PlayOn(PlayOnForm::new(app)));
                } else {
                    app.toasts.warn(tr!("refused-nothing-to-play-on"));
                }
            }
        }
        None
    }
}
