//! Who is in the room, and what can be done about each.

use std::ops::Range;
use std::time::Duration;

use super::{Table, hud, night, series};
use crate::catalogue::view::clock;
use crate::gfx::{Color, Font, Rect, theme, tr};
use crate::netplay::MemberId;
use crate::room::{Cause, Command, Holder, Room, Roster};
use crate::sim::{COUNTDOWN_FRAMES, MAX_SEATS, Name, Seat};
use crate::ui::widgets::{Button, GAP, ROW, Ui, columns};
use crate::ui::words;

/// Someone, a bot or a vacant seat in the list.
#[derive(Clone, PartialEq)]
struct Occupant {
    name: Name,
    seat: Option<usize>,
    holder: Holder,
}

impl Occupant {
    fn all(roster: &Roster) -> Vec<Self> {
        let seated = roster.lineup().into_iter().zip(&roster.seats).enumerate();
        let seated = seated.map(|(seat, (sitter, place))| Self {
            name: match place.holder {
                Holder::Vacant if roster.is_open(seat) => Name::new(&tr!("seat-open")),
                Holder::Vacant => Name::new(&tr!("seat-out")),
                _ => sitter.name,
            },
            seat: Some(seat),
            holder: place.holder.clone(),
        });
        let waiting = roster.queue().iter().filter_map(|&id| roster.member(id));
        let watching = waiting.chain(roster.spectators().filter(|it| !roster.is_waiting(it.id)));
        let watching = watching.map(|member| Self {
            name: member.name.clone(),
            seat: None,
            holder: Holder::Member(member.id),
        });
        seated.chain(watching).collect()
    }

    fn peer(&self) -> Option<MemberId> {
        if let Holder::Member(peer) = self.holder { Some(peer) } else { None }
    }

    /// Each with the id of its label.
    fn actions(&self, room: &Room, roster: &Roster) -> Vec<(String, Command)> {
        let is_me = self.peer() == Some(room.me());
        let is_here = self.seat.is_some_and(|seat| roster.owners()[seat] == Some(room.me()));
        let mut actions = Vec::new();
        let mut offer = |id: &str, command| actions.push((id.to_owned(), command));
        match (self.peer(), self.seat) {
            _ if is_me && roster.tournament().is_some() => {}
            (_, None) if is_me && roster.is_waiting(room.me()) => {
                offer("leave-queue", Command::Sit(false))
            }
            (_, Some(_)) if is_me => offer("give-up-seat", Command::Sit(false)),
            (_, None) if is_me => offer("take-seat", Command::Sit(true)),
            (Some(peer), _) if room.is_muted(peer) => offer("unmute", Command::Mute(peer, false)),
            (Some(peer), _) => offer("mute", Command::Mute(peer, true)),
            (None, Some(seat)) if roster.is_open(seat) => {
                offer("sit-here", Command::TakeSeat(seat as u8));
            }
            (None, _) => {}
        }
        if let Some(seat) =
            self.seat.filter(|_| roster.can_change_teams() && (is_here || room.is_host()))
            && let (Some(team), Some(teams)) = (roster.teams()[seat], roster.seating.teams)
        {
            offer("change-team", Command::SetTeam { seat, team: (team + 1) % teams });
        }
        let is_in_play = |seat: usize| {
            roster
                .seats
                .get(seat)
                .is_some_and(|it| it.holder != Holder::Vacant || roster.is_open(seat))
        };
        if let Some(seat) = self.seat.filter(|&seat| room.is_host() && is_in_play(seat)) {
            if seat > 0 && is_in_play(seat - 1) {
                offer("move-up", Command::SwapSeats(seat, seat - 1));
            }
            if is_in_play(seat + 1) {
                offer("move-down", Command::SwapSeats(seat, seat + 1));
            }
            // A replay's seats stay, whoever plays them.
            if !is_me && !matches!(self.holder, Holder::Vacant | Holder::Companion { .. }) {
                offer(
                    if self.peer().is_some() { "unseat" } else { "remove" },
                    Command::ClearSeat(seat),
                );
            }
        }
        if let Some(peer) = self.peer().filter(|_| room.is_host() && !is_me) {
            offer("kick", Command::Kick(peer));
        }
        actions
    }

    fn draw(&self, ui: &Ui<'_>, table: &Table<'_>, roster: &Roster, mut row: Rect) {
        let (canvas, room) = (&ui.canvas, table.client.room());
        let (chip, wins) =
            (Rect::around(row.cut_left(ROW).center(), 24.0, 24.0), row.cut_right(ROW));
        if let Some(seat) = self.seat {
            canvas.block(chip, canvas.seat_color(seat as u8));
            let letter = roster.teams()[seat].map(words::team).unwrap_or_default();
            canvas.fit(&letter, chip, Font::Label.color(theme::WELL).centered());
            let count = roster.wins(&roster.seats[seat]).to_string();
            canvas.fit(&count, wins, Font::Heading.color(theme::GOLD).centered());
        }
        let [name, detail, status] = if canvas.is_compact() {
            let mut lines = Rect::around(row.center(), row.w, ROW - GAP / 2.0);
            let name = lines.cut_top(lines.h / 2.0);
            let [detail, status] = columns(lines, [1.3, 1.0]);
            [name, detail, status]
        } else {
            columns(row, [2.0, 1.5, 1.05])
        };
        let is_me = self.peer() == room.map(Room::me);
        let color = match self.holder {
            Holder::Vacant => theme::MUTED,
            _ if is_me => theme::ACCENT,
            _ => theme::TEXT,
        };
        ui.label(name, self.name.as_str(), color);
        let (text, color) = self.detail(table, roster);
        ui.label(detail, &text, color);
        let (text, color) = self.status(table, roster);
        canvas.fit(&text, status, Font::Label.color(color).right());
    }

    /// Why they are away, and for how much longer the seat is kept.
    fn absence(&self, table: &Table<'_>, roster: &Roster) -> Option<(Cause, Option<Duration>)> {
        let member = roster.member(self.peer()?)?;
        let timed = table.absences().iter().find(|absence| absence.member == member.id);
        timed.map(|it| (it.cause, it.time_left)).or(member.away.map(|away| (away.cause, None)))
    }

    fn detail(&self, table: &Table<'_>, roster: &Roster) -> (String, Color) {
        if let Some((cause, _)) = self.absence(table, roster) {
            return (words::brief_cause(cause), theme::WARNING);
        }
        let from = roster.resumption.as_ref().zip(self.seat);
        if let Some(old) = from.and_then(|(from, seat)| from.seats.get(seat)) {
            return (tr!("seat-was", name = old.name.as_str()), theme::GOLD);
        }
        let room = table.client.room();
        match self.holder {
            Holder::Bot { level } => (words::bot_level(level), theme::MUTED),
            Holder::Member(peer) if Some(peer) == room.map(Room::me) => (tr!("you"), theme::MUTED),
            Holder::Member(peer) if room.is_some_and(|room| room.is_muted(peer)) => {
                (tr!("muted"), theme::WARNING)
            }
            Holder::Member(peer) => hud::link(table.client, peer).unwrap_or_default(),
            Holder::Companion { owner, .. } => {
                let name = roster.member(owner).map(|it| it.name.as_str());
                (tr!("with-people", names = name.unwrap_or_default()), theme::MUTED)
            }
            Holder::Vacant => Default::default(),
        }
    }

    fn status(&self, table: &Table<'_>, roster: &Roster) -> (String, Color) {
        if let Some((_, time_left)) = self.absence(table, roster) {
            return (words::away_for(time_left), theme::WARNING);
        }
        let place = roster.queue().iter().position(|&id| Some(id) == self.peer());
        if let Some(place) = place.filter(|_| !roster.settings.format.is_tournament()) {
            return (tr!("status-queued", place = place + 1), theme::ACCENT);
        }
        let (key, color) = match self.peer().and_then(|peer| roster.member(peer)) {
            Some(member) if member.id == roster.host => ("status-host", theme::GOLD),
            _ if place.is_some() => ("status-entered", theme::ACCENT),
            _ if self.seat.is_none() => ("status-watching", theme::MUTED),
            Some(member) if !member.ready => ("not-ready", theme::WARNING),
            _ if self.seat.is_some_and(|seat| roster.is_open(seat)) => {
                ("status-bot-plays", theme::MUTED)
            }
            _ if self.holder == Holder::Vacant => return Default::default(),
            _ => ("status-ready", theme::GOOD),
        };
        (tr!(key), color)
    }
}

enum Dialog {
    About(Occupant),
    AddBot,
}

#[derive(Default)]
pub(super) struct People {
    dialog: Option<Dialog>,
}

impl People {
    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Every seat, and the first spectators.
    pub(super) fn list(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, roster: &Roster) {
        let taken = roster.seats.iter().filter(|place| place.holder != Holder::Vacant).count();
        let (most, watching) = (roster.capacity(), roster.spectators().count());
        let heading = tr!("room-seats", seats = taken, most = most, watching = watching);
        let news = match &roster.resumption {
            Some(from) => {
                Some(tr!("room-goes-on", time = clock(from.frame.saturating_sub(COUNTDOWN_FRAMES))))
            }
            None => series::standing(roster),
        };
        ui.panel(&heading, |ui| {
            night::summary(roster)
                .iter()
                .chain(&night::playlist(table.app, roster))
                .chain(&news)
                .for_each(|line| ui.note(line, theme::GOLD));
            self.rows(ui, table, roster, 0..MAX_SEATS);
        });
    }

    /// The spectators for whom `list` has no room.
    pub(super) fn audience(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, roster: &Roster) {
        if Self::entries(table, roster).len() > MAX_SEATS {
            ui.panel(&tr!("spectators"), |ui| self.rows(ui, table, roster, MAX_SEATS..usize::MAX));
        }
    }

    /// `None` is the button that adds a bot.
    fn entries(table: &Table<'_>, roster: &Roster) -> Vec<Option<Occupant>> {
        let mut entries = Vec::from_iter(Occupant::all(roster).into_iter().map(Some));
        if table.client.room().is_some_and(Room::is_host)
            && roster.has_free_seat()
            && !roster.settings.format.is_tournament()
        {
            entries.insert(roster.seats.len(), None);
        }
        entries
    }

    fn rows(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, roster: &Roster, range: Range<usize>) {
        let entries = Self::entries(table, roster);
        for (index, row) in ui.list(range.end.min(entries.len()) - range.start, ROW) {
            let index = range.start + index;
            let Some(occupant) = &entries[index] else {
                let label = if roster.teams_are_uneven() { "add-bot-uneven" } else { "add-bot" };
                if ui.button("add-bot", row, &tr!(label)) {
                    self.dialog = Some(Dialog::AddBot);
                }
                continue;
            };
            if ui.tile(&format!("person-{index}"), row) {
                self.dialog = Some(Dialog::About(occupant.clone()));
            }
            occupant.draw(ui, table, roster, row);
        }
    }

    pub(super) fn dialog(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, roster: &Roster) {
        let (title, items): (_, Vec<_>) = match (&self.dialog, table.client.room()) {
            (Some(Dialog::AddBot), _) => {
                let item = |level| {
                    (format!("level-{level}"), words::bot_level(level), Command::AddBot { level })
                };
                let game = table.app.catalogue.find(&roster.settings.options.game);
                (
                    tr!("add-bot"),
                    game.into_iter().flat_map(|it| it.bot_levels()).map(item).collect(),
                )
            }
            // Seats move up when someone leaves, and an action must not hit whoever is there now.
            (Some(Dialog::About(who)), Some(room)) if Occupant::all(roster).contains(who) => {
                let actions = who.actions(room, roster).into_iter();
                (
                    who.name.to_string(),
                    actions.map(|(id, action)| (id.clone(), tr!(id), action)).collect(),
                )
            }
            _ => return self.dialog = None,
        };
        let mut chosen = None;
        let cancelled = ui.dialog(&title, 560.0, &[Button::cancel()], |ui| {
            ui.prefer(&format!("level-{}", Seat::DEFAULT_BOT_LEVEL));
            for (id, label, command) in items {
                chosen = chosen.take().or(ui.button(&id, ui.row(), &label).then_some(command));
            }
        });
        self.dialog.take_if(|_| cancelled.is_some() || chosen.is_some());
        if let Some(command) = chosen {
            table.command(command);
        }
    }
}
