//! A party: the room plays a list of games in turn, and keeps one score.

use super::Room;
use crate::sim::Options;

impl Room {
    /// For the host. A game that cannot seat everybody, or that somebody lacks, is passed over.
    pub(super) fn follow_playlist(&mut self) {
        let Some(roster) =
            self.roster.as_ref().filter(|it| self.host.is_some() && it.owes_next_game)
        else {
            return;
        };
        let list = &roster.settings.playlist;
        let after =
            list.iter().position(|it| *it == roster.settings.options).map_or(0, |at| at + 1);
        let playable = |options: &Options| {
            let game = self.catalogue.find(&options.game).ok()?;
            game.check_seats(options, roster.seats.len()).ok()?;
            self.shared_revision(game, 1..=game.revision).ok()?;
            Some((game, options.clone()))
        };
        let next = list.iter().cycle().skip(after).take(list.len()).find_map(playable);
        let Some(roster) = &mut self.roster else { return };
        roster.owes_next_game = false;
        // Everybody has seen the list, so whoever is ready stays so.
        next.into_iter().for_each(|(game, options)| roster.change_game(game, options));
    }
}
