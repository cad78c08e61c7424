//! What a room plays: the page on which its owner drafts that, and its guests read it.

use super::{Table, night, room_options};
use crate::gfx::theme;
use crate::room::{RoomSettings, Roster};
use crate::ui::app::App;
use crate::ui::start::{GamePicker, options};
use crate::ui::widgets::{Footer, Ui};

pub(super) struct GamePage {
    picker: GamePicker,
    draft: RoomSettings,
}

impl GamePage {
    pub(super) fn new(table: &Table<'_>, roster: &Roster) -> Self {
        let mut shared = table.app.catalogue.games.to_vec();
        shared.retain(|game| table.client.room().is_some_and(|it| it.who_lacks(game).is_none()));
        let draft = roster.settings().clone();
        Self { picker: GamePicker::new(shared, vec![draft.options.clone()], table.app), draft }
    }

    /// Gives `Some` once it is closed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        roster: &Roster,
    ) -> Option<()> {
        let (room, present) = (table.client.room()?, roster.settings());
        if !room.has_controls() && self.draft != *present {
            self.draft = present.clone();
            self.picker.choose(room.game()?, present.options.clone());
        }
        self.picker.seats = roster.table().seats().len().max(2);
        let footer = Footer::new(room_options::buttons(self.settings(present) != *present));
        let own = |ui: &mut Ui<'_>, app: &mut App, picker: &GamePicker| {
            let draft = &mut self.draft;
            draft.options.clone_from(picker.options());
            options::series(ui, &mut draft.first_to, &mut draft.win_by_two);
            night::playlist_row(ui, draft);
            night::playlist(app, draft)
        };
        let notes = |ui: &mut Ui<'_>, _: &App, _: &_, playlist: Option<String>| {
            playlist.inspect(|line| ui.note(line, theme::GOLD));
        };
        let mut pressed = None;
        ui.read_only(!room.has_controls(), |ui| {
            pressed = self.picker.page((ui, table.app), (&tr!("game"), &footer), own, notes);
        });
        // A draft that the room refuses stays, to be mended.
        (pressed? != "use" || table.configure(self.settings(present))).then_some(())
    }

    /// The room's, with this page's part of them.
    fn settings(&self, present: &RoomSettings) -> RoomSettings {
        let RoomSettings { first_to, win_by_two, playlist, .. } = self.draft.clone();
        let options = self.picker.options().clone();
        RoomSettings { options, first_to, win_by_two, playlist, ..present.clone() }
    }
}
