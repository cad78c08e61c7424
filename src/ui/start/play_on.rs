//! Opens a room that plays on from a frame of a replay.

use tandem_kit::presentation::clock;

use super::connect;
use super::venue::Venue;
use crate::client::{Plan, Playback};
use crate::gfx::theme;
use crate::sim::COUNTDOWN_FRAMES;
use crate::ui::app::App;
use crate::ui::screen::Go;
use crate::ui::session::Session;
use crate::ui::widgets::{Button, Ui};
use crate::ui::words;

pub(in crate::ui) struct PlayOnForm(Venue);

impl PlayOnForm {
    pub(in crate::ui) fn new(app: &App) -> Self {
        Self(Venue::new(app))
    }

    /// `Go::Back` closes only the form.
    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        app: &mut App,
        playback: &Playback,
    ) -> Option<Go> {
        let (replay, frame) = (playback.replay(), playback.state().frame());
        let time = clock(frame.saturating_sub(COUNTDOWN_FRAMES));
        let buttons = [Button::cancel(), Button::main("go", tr!("open-room"))];
        let pressed = ui.dialog(&tr!("play-on-together"), 860.0, &buttons, |ui| {
            ui.note(&tr!("play-on-note", time = time), theme::TEXT);
            let note = self.0.show(ui, app);
            ui.note(&note, theme::MUTED);
        });
        pressed.map(|id| {
            if id == "cancel" {
                return Go::Back;
            }
            let mut client = self.0.open(Plan::like(replay), app);
            if let Ok(client) = &mut client
                && let Err(refusal) = client.play_on_from(replay.clone(), frame)
            {
                app.toasts.warn(words::refusal(&refusal, None));
                return Go::Back;
            }
            connect(client, app, Session::copying_link)
        })
    }
}
