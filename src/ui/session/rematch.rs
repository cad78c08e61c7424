//! How the next match comes about after a result: by itself within a series, and otherwise once all have asked.

use super::{Table, night, people};
use crate::client::Summary;
use crate::gfx::theme;
use crate::room::{Command, Format, Room, Roster};
use crate::sim::Outcome;
use crate::ui::widgets::{Button, Footer};
use crate::ui::words;

const SECONDS_BETWEEN_ROUNDS: f32 = 3.0;

pub(super) struct Rematch {
    is_alone: bool,
    /// Until the room's roster says whether the series goes on.
    may_go_on: bool,
    /// Before the next round, unless somebody holds it up.
    seconds_left: Option<f32>,
}

fn has_asked(room: &Room) -> Option<bool> {
    Some(room.roster()?.member(room.me())?.ready)
}

/// Nobody is to be ready for rules that only the room has shown.
pub(super) fn has_new_rules(roster: &Roster) -> bool {
    roster.last_match().is_some_and(|it| it.edition != roster.edition())
}

fn is_in_series(roster: &Roster) -> bool {
    roster.settings().first_to > 0 && roster.series_result().is_none()
}

impl Rematch {
    pub(super) fn after(summary: &Summary) -> Self {
        // Whoever gave up, or saw somebody do so, has something to say first.
        let may_go_on =
            matches!(summary.result.outcome, Outcome::Win | Outcome::Draw | Outcome::Limit);
        Self { is_alone: summary.header.setup.seats.len() == 1, may_go_on, seconds_left: None }
    }

    pub(super) fn advance(&mut self, table: &mut Table<'_>, seconds: f32) -> Option<()> {
        let room = table.client.room().filter(|_| table.client.stopped().is_none())?;
        let roster = room.roster().filter(|roster| !roster.in_match())?;
        self.seconds_left = self.seconds_left.map(|left| left - seconds).filter(|&left| left > 0.0);
        let takes_part =
            (room.has_controls() || roster.seat_of(room.me()).is_some()) && !has_new_rules(roster);
        if std::mem::take(&mut self.may_go_on) && is_in_series(roster) && takes_part {
            self.seconds_left = Some(SECONDS_BETWEEN_ROUNDS);
            table.command(Command::Ready(true));
        } else if room.has_controls()
            && roster.is_rematch_wanted()
            && self.seconds_left.is_none()
            && room.check_start().is_ok()
            && !table.start()
        {
            table.command(Command::Ready(false));
        }
        Some(())
    }

    pub(super) fn offer(&self, footer: &mut Footer, room: &Room) -> Option<()> {
        let (roster, has_controls, has_asked) =
            (room.roster()?, room.has_controls(), has_asked(room)?);
        if has_new_rules(roster) {
            footer.status = Some((tr!("rules-changed"), theme::GOLD));
            footer.buttons.push(Button::main("see-rules", tr!("see-rules")));
            return Some(());
        }
        let takes_turns = *roster.format() != Format::Fixed;
        let is_new = takes_turns || night::has_new_lineup(roster);
        let may_ask = (has_controls && !takes_turns || roster.seat_of(room.me()).is_some())
            && !roster.is_finished();
        let status = match (room.absences().first(), room.check_start(), self.seconds_left) {
            (Some(away), ..) => Some((
                format!("{} · {}", words::away_for(away.time_left), away.name),
                theme::WARNING,
            )),
            _ if !may_ask || roster.tournament().is_some_and(|it| it.standstill().is_some()) => {
                None
            }
            (.., Some(left)) => {
                Some((tr!("next-round-in", seconds = left.ceil() as u32), theme::GOLD))
            }
            _ if has_asked => Some((people::waiting_for_start(room, roster), theme::MUTED)),
            (_, Ok(()), _) if has_controls && roster.players().count() > 1 => {
                let is_rematch = !is_new && !is_in_series(roster);
                let key = if is_rematch { "result-rematch-wanted" } else { "room-all-ready" };
                Some((tr!(key), theme::GOLD))
            }
            _ if takes_turns => Some((tr!("your-turn"), theme::GOLD)),
            _ => roster.is_rematch_wanted().then(|| (people::rematch_wanted(roster), theme::GOLD)),
        };
        let label = match (has_asked, is_in_series(roster)) {
            (true, true) => "hold-on",
            (true, false) => "cancel",
            _ if self.is_alone && !is_new => "again",
            (false, true) => "next-match",
            (false, false) if is_new => "ready",
            (false, false) => "rematch",
        };
        footer.status = status;
        footer
            .buttons
            .extend(people::free_kept_seat(room, roster).map(|_| Button::named("free-seat")));
        footer.buttons.extend(may_ask.then(|| Button::main("rematch", tr!(label))));
        Some(())
    }

    pub(super) fn toggle(&mut self, table: &mut Table<'_>) {
        let has_asked = table.client.room().and_then(has_asked) == Some(true);
        self.seconds_left = None;
        table.command(Command::Ready(!has_asked));
    }

    pub(super) fn withdraw(&mut self, table: &mut Table<'_>) {
        if table.client.stopped().is_none() && table.client.room().and_then(has_asked) == Some(true)
        {
            self.toggle(table);
        }
    }
}
