//! How the next match comes about after a result: by itself within a series, and otherwise once all have asked.

use super::Table;
use crate::client::Summary;
use crate::gfx::{theme, tr};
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
    let roster = room.roster()?;
    Some(if room.is_host() { roster.host_wants_rematch } else { roster.member(room.me())?.ready })
}

fn is_in_series(roster: &Roster) -> bool {
    roster.settings.first_to > 0 && roster.series_result().is_none()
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
        let takes_part = room.is_host() || roster.seat_of(room.me()).is_some();
        if std::mem::take(&mut self.may_go_on) && is_in_series(roster) && takes_part {
            self.seconds_left = Some(SECONDS_BETWEEN_ROUNDS);
            table.command(Command::Ready(true));
        } else if roster.host_wants_rematch
            && self.seconds_left.is_none()
            && room.check_start().is_ok()
            && !table.start()
        {
            table.command(Command::Ready(false));
        }
        Some(())
    }

    pub(super) fn offer(&self, footer: &mut Footer, room: &Room) -> Option<()> {
        let (roster, is_host, has_asked) = (room.roster()?, room.is_host(), has_asked(room)?);
        let takes_turns = roster.settings.format != Format::Fixed;
        let may_ask = (is_host && !takes_turns || roster.seat_of(room.me()).is_some())
            && !roster.is_finished();
        let status = match (room.absences().first(), room.check_start(), self.seconds_left) {
            (Some(away), ..) => Some((
                format!("{} · {}", words::away_for(away.time_left), away.name),
                theme::WARNING,
            )),
            _ if !may_ask => None,
            (.., Some(left)) => {
                Some((tr!("next-round-in", seconds = left.ceil() as u32), theme::GOLD))
            }
            (_, Err(refusal), _) if is_host && has_asked => {
                Some((words::refusal(&refusal, Some(room)), theme::MUTED))
            }
            _ if has_asked => Some((tr!("waiting-for-host"), theme::MUTED)),
            (_, Ok(()), _) if is_host && roster.players().count() > 1 => {
                Some((tr!("result-rematch-wanted"), theme::GOLD))
            }
            _ if takes_turns => Some((tr!("your-turn"), theme::GOLD)),
            _ => roster.host_wants_rematch.then(|| (tr!("host-wants-rematch"), theme::GOLD)),
        };
        let label = match (has_asked, is_in_series(roster)) {
            (true, true) => "hold-on",
            (true, false) => "cancel",
            _ if self.is_alone => "again",
            (false, true) => "next-match",
            (false, false) if takes_turns => "ready",
            (false, false) => "rematch",
        };
        footer.status = status;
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
