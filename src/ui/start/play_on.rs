//! Opens a room that plays on from a frame of a replay.

use super::connect;
use super::venue::Venue;
use crate::catalogue::view::clock;
use crate::client::{Plan, Playback};
use crate::gfx::{Rect, theme, tr};
use crate::sim::COUNTDOWN_FRAMES;
use crate::ui::app::App;
use crate::ui::screen::Go;
use crate::ui::widgets::{Command, ROW, Ui, columns};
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
        let mut rows = ui.dialog(860.0, 480.0, &tr!("play-on-together"));
        let [cancel, go] = columns(Rect { y: rows.0.bottom() - ROW, h: ROW, ..rows.0 }, [1.0; 2]);
        let time = clock(frame.saturating_sub(COUNTDOWN_FRAMES));
        ui.note(&mut rows, &tr!("play-on-note", time = time), theme::TEXT);
        self.0.show(ui, &mut rows, app);
        ui.prefer("go");
        if ui.button("cancel", cancel, &tr!("back")) || ui.take(Command::Back) {
            return Some(Go::Back);
        }
        ui.main_button("go", go, &tr!("open-room")).then(|| {
            let mut client = self.0.open(Plan::like(replay), app);
            if let Ok(client) = &mut client
                && let Err(refusal) = client.play_on_from(replay.clone(), frame)
            {
                app.toasts.warn(words::refusal(&refusal, None));
                return Go::Back;
            }
            connect(client, app)
        })
    }
}
