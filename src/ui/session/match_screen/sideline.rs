//! A board to practise on, for somebody who is out of a crowd's match and waits for the next.

use super::{MatchScreen, Role};
use crate::client::Client;
use crate::gfx::{Canvas, theme};
use crate::sim::{Fate, TABLE_SEATS};
use crate::ui::app::App;
use crate::ui::rehearsal::Rehearsal;

impl MatchScreen {
    /// Whether the one person here is out for good, while a crowd plays on. Offline they would restart.
    pub(super) fn is_sidelined(&self, client: &Client) -> bool {
        let (Role::Playing { seats, .. }, Some(contest)) = (&self.role, client.contest()) else {
            return false;
        };
        let is_out = |seat| contest.moment().confirmed().fate(seat) == Fate::Out;
        client.is_online()
            && self.setup().seats.len() > TABLE_SEATS
            && seats.len() == 1
            && seats.iter().all(is_out)
            && !self.has_finished()
    }

    pub(super) fn toggle_practice(&mut self, client: &mut Client, app: &App) {
        self.let_go(client);
        self.practice = match self.practice {
            Some(_) => None,
            None => Rehearsal::alone(self.game, app.person()).map(Box::new),
        };
    }

    /// It takes the match's place. False if there is none.
    pub(super) fn draw_practice(
        &mut self,
        canvas: &Canvas<'_>,
        client: &mut Client,
        app: &App,
    ) -> bool {
        if !self.is_sidelined(client) {
            self.practice = None;
        } else if self.practice.as_ref().is_some_and(|it| it.has_ended()) {
            self.practice = Rehearsal::alone(self.game, app.person()).map(Box::new);
        }
        let Some(practice) = &mut self.practice else { return false };
        client.take_cues();
        client.state().inspect(|state| self.plots.observe(state));
        canvas.backdrop(theme::ACCENT);
        practice.show(canvas);
        self.thumbs.advance(None, canvas.elapsed());
        true
    }
}
