//! The ways out of a room or a match, which others feel and which cannot be taken back.

use super::{Exit, Table};
use crate::client::Client;
use crate::room::{Command, Room};
use crate::ui::screen::Go;
use crate::ui::widgets::Ui;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Departure {
    Leave,
    EndGame,
}

impl Departure {
    pub(super) fn ask(self, ui: &mut Ui<'_>, client: &Client) -> Option<bool> {
        let room = client.room();
        let is_alone =
            room.and_then(Room::roster).is_some_and(|roster| roster.members().len() == 1);
        let note = match self {
            Self::EndGame => "end-game-note",
            _ if is_alone => "leave-note-alone",
            _ if room.is_some_and(Room::is_playing) => "leave-note-playing",
            _ => "leave-note",
        };
        let (question, yes) = match self {
            Self::Leave => ("leave-ask", "leave"),
            Self::EndGame => ("end-game-ask", "give-up"),
        };
        ui.ask(&tr!(question), &tr!(note), tr!(yes))
    }

    pub(super) fn carry_out(self, table: &mut Table<'_>) -> Option<Exit> {
        match self {
            Self::Leave => Some(Exit::Go(Go::Back)),
            Self::EndGame => {
                table.command(Command::EndGame);
                None
            }
        }
    }
}
