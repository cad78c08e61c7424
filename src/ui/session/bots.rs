//! How many bots sit in a room for a crowd, and how strong they are.

use super::{Table, room_options};
use crate::room::{Edit, Roster};
use crate::sim::Seat;
use crate::ui::widgets::Ui;
use crate::ui::words;

/// The room takes it only when asked to.
pub(super) struct BotsDialog {
    count: usize,
    level: u8,
}

impl BotsDialog {
    pub(super) fn new(roster: &Roster) -> Self {
        let level = roster.lineup().iter().rev().find_map(|seat| seat.bot);
        Self { count: roster.table().bots(), level: level.unwrap_or(Seat::DEFAULT_BOT_LEVEL) }
    }

    /// Gives `Some` once it is closed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &mut Table<'_>,
        roster: &Roster,
    ) -> Option<()> {
        let present = Self::new(roster);
        // People may sit down meanwhile.
        let most = present.count + roster.table().free_seats();
        self.count = self.count.min(most);
        let game = table.app.catalogue.find(&roster.settings().options.game);
        let levels = Vec::from_iter(game.into_iter().flat_map(|it| it.bot_levels()));
        let buttons =
            room_options::buttons((self.count, self.level) != (present.count, present.level));
        let pressed = ui.dialog(&tr!("bots"), 720.0, &buttons, |ui| {
            ui.prefer("bots");
            ui.count("bots", &tr!("bots"), &mut self.count, 0..=most);
            ui.choice("bot-level", &tr!("bot-level"), &mut self.level, &levels, |&it| {
                words::bot_level(it)
            });
        })?;
        let mut set = |count| table.command(Edit::SetBots { count, level: self.level });
        // Another level is for all of them.
        if pressed == "use" && (self.level == present.level || set(0)) {
            set(self.count as u8);
        }
        Some(())
    }
}
