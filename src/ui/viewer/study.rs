//! Offers a seat's review, its board in the editor, and both as fumen.

use tandem_kit::view::Viewer;

use crate::catalogue::GameEntry;
use crate::client::Playback;
use crate::games::blocks::fumen::Page;
use crate::games::blocks::review;
use crate::store::profile::is_same_player;
use crate::ui::app::App;
use crate::ui::editor::{self, Editor};
use crate::ui::review::ReviewScreen;
use crate::ui::screen::Go;
use crate::ui::widgets::{Button, Ui};

pub(super) struct StudyForm {
    game: &'static GameEntry,
    seat: u8,
}

impl StudyForm {
    /// It opens on the seat that is followed, or else the player's own.
    pub(super) fn new(
        game: &'static GameEntry,
        playback: &Playback,
        viewer: Viewer,
        app: &App,
    ) -> Self {
        let own = playback
            .replay()
            .setup()
            .seats
            .iter()
            .position(|it| is_same_player(&it.name, &app.settings.name));
        Self { game, seat: viewer.seats().iter().next().unwrap_or(own.unwrap_or(0) as u8) }
    }

    /// `Go::Back` closes only the form.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        app: &mut App,
        playback: &Playback,
    ) -> Option<Go> {
        let (replay, state, coach, mut chosen) =
            (playback.replay(), playback.state(), self.game.coach?, None);
        let closed = ui.dialog(&tr!("study"), 720.0, &[Button::back()], |ui| {
            let seats = &replay.setup().seats;
            let name = |&seat: &u8| seats[usize::from(seat)].name.to_string();
            ui.choice(
                "seat",
                &tr!("review-seat"),
                &mut self.seat,
                &Vec::from_iter(0..seats.len() as u8),
                name,
            );
            ui.prefer("review");
            chosen =
                ui.menu(&["review", "edit-board", "copy-board", "copy-match"].map(Button::named));
        });
        match chosen.or(closed)? {
            "review" => {
                return ReviewScreen::new(self.game, replay.clone(), self.seat).map(Go::open);
            }
            "edit-board" => {
                return Editor::of(self.game, replay.setup(), state, self.seat).map(Go::open);
            }
            "copy-board" => editor::copy(&[Page::new(coach.diagram(state, self.seat), None)], app),
            "copy-match" => editor::copy(&review::pages(coach, replay, self.seat), app),
            _ => {}
        }
        Some(Go::Back)
    }
}
