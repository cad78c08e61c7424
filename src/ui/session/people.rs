//! Who is in the room, and what can be done about each.

use std::time::Duration;

use tandem_kit::presentation::clock;

use super::bots::BotsDialog;
use super::{Table, hud, night, series};
use crate::catalogue::TABLE_SEATS;
use crate::gfx::{Color, Font, Rect, theme};
use crate::netplay::MemberId;
use crate::room::{Cause, Command, Contestant, Edit, Holder, Refusal, Room, Roster};
use crate::sim::{COUNTDOWN_FRAMES, Name, Seat};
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
        let seated = roster.lineup().into_iter().zip(roster.table().seats()).enumerate();
        let seated = seated.map(|(seat, (sitter, place))| Self {
            name: match place.holder {
                Holder::Vacant if roster.table().is_open(seat) => Name::new(&tr!("seat-open")),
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
    fn actions(&self, room: &Room, roster: &Roster) -> Vec<(&'static str, Command)> {
        let (is_me, other) =
            (self.peer() == Some(room.me()), self.peer().filter(|&it| it != room.me()));
        let mut edits = Vec::new();
        match self.seat {
            None if is_me && roster.is_waiting(room.me()) => {
                edits.push(("leave-queue", Edit::Sit(false)))
            }
            None if is_me => edits.push(("take-seat", Edit::Sit(true))),
            None => {}
            Some(seat) => {
                edits.push(if is_me {
                    ("give-up-seat", Edit::Sit(false))
                } else {
                    ("sit-here", Edit::TakeSeat(seat))
                });
                let team = roster.table().teams()[seat].zip(roster.table().seating().teams);
                edits.extend(team.map(|(team, teams)| {
                    ("change-team", Edit::SetTeam { seat, team: (team + 1) % teams })
                }));
                if !is_crowd(roster) {
                    let above = seat.checked_sub(1);
                    edits.extend(above.map(|above| ("move-up", Edit::SwapSeats(seat, above))));
                    edits.push(("move-down", Edit::SwapSeats(seat, seat + 1)));
                }
                edits.extend((!is_me).then_some((
                    if other.is_some() { "unseat" } else { "remove" },
                    Edit::ClearSeat(seat),
                )));
            }
        }
        edits.extend(other.into_iter().flat_map(|it| {
            [
                ("hand-over", Edit::HandOver(it)),
                ("pass-host", Edit::PassHost(it)),
                ("kick", Edit::Kick(it)),
            ]
        }));
        let mute = other.map(|it| {
            if room.is_muted(it) {
                ("unmute", Command::Mute(it, false))
            } else {
                ("mute", Command::Mute(it, true))
            }
        });
        let allowed = edits.into_iter().filter(|it| room.allows(&it.1));
        mute.into_iter().chain(allowed.map(|(id, edit)| (id, edit.into()))).collect()
    }

    fn draw(
        &self,
        ui: &Ui<'_>,
        table: &Table<'_>,
        roster: &Roster,
        seats: &[Contestant],
        mut row: Rect,
    ) {
        let (canvas, room) = (&ui.canvas, table.client.room());
        let (chip, wins) =
            (Rect::around(row.cut_left(ROW).center(), 24.0, 24.0), row.cut_right(ROW));
        if let Some(seat) = self.seat {
            canvas.block(chip, canvas.seat_color(seat as u8));
            let letter = seats[seat].team.map(words::team).unwrap_or_default();
            canvas.fit(&letter, chip, Font::Label.color(theme::WELL).centered());
            let count = seats[seat].wins.to_string();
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
        let from = roster.table().resumption().zip(self.seat);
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
        if let Some(place) = place.filter(|_| roster.format().system().is_none()) {
            return (tr!("status-queued", place = place + 1), theme::ACCENT);
        }
        let (key, color) = match self.peer().and_then(|peer| roster.member(peer)) {
            Some(member) if member.id == roster.owner() => ("status-owner", theme::GOLD),
            Some(member) if member.id == roster.controller() => ("status-host", theme::GOLD),
            _ if place.is_some() => ("status-entered", theme::ACCENT),
            _ if self.seat.is_none() => ("status-watching", theme::MUTED),
            Some(member) if !member.ready => ("not-ready", theme::WARNING),
            _ if self.seat.is_some_and(|seat| roster.table().is_open(seat)) => {
                ("status-bot-plays", theme::MUTED)
            }
            _ if self.holder == Holder::Vacant => return Default::default(),
            _ => ("status-ready", theme::GOOD),
        };
        (tr!(key), color)
    }
}

pub(super) fn is_crowd(roster: &Roster) -> bool {
    roster.table().seats().len() + roster.table().free_seats() > TABLE_SEATS
}

/// For whoever has the controls: the way past somebody who is away and holds up the next match.
pub(super) fn free_kept_seat(room: &Room, roster: &Roster) -> Option<Edit> {
    let seat = roster.seat_of(roster.players().find(|it| it.away.is_some())?.id)?;
    Some(Edit::ClearSeat(seat)).filter(|it| room.has_controls() && room.allows(it))
}

fn controller(roster: &Roster) -> String {
    roster.member(roster.controller()).map(|it| words::short(&it.name)).unwrap_or_default()
}

/// For a member who has done their part: everybody else who has not.
pub(super) fn waiting_for_start(room: &Room, roster: &Roster) -> String {
    let known = [room.me(), roster.controller()];
    let awaited = roster.players().filter(|it| !it.ready && !known.contains(&it.id));
    let awaited = Vec::from_iter(awaited.map(|it| it.name.clone()));
    match room.check_start() {
        Err(Refusal::NotReady(_)) if !awaited.is_empty() => {
            tr!("refused-not-ready", name = words::regulars(&awaited))
        }
        Ok(()) | Err(Refusal::Setup(_) | Refusal::NotDrawn) if !room.has_controls() => {
            tr!("refused-not-ready", name = controller(roster))
        }
        Ok(()) => tr!("room-all-ready"),
        Err(refusal) => words::refusal(&refusal, Some(room)),
    }
}

pub(super) fn rematch_wanted(roster: &Roster) -> String {
    let key = if night::has_new_lineup(roster) { "is-ready" } else { "wants-rematch" };
    tr!(key, name = controller(roster))
}

enum Dialog {
    About(Occupant),
    AddBot,
    Bots(BotsDialog),
}

#[derive(Default)]
pub(super) struct People {
    dialog: Option<Dialog>,
}

impl People {
    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Every seat, and then the queue and the spectators.
    pub(super) fn list(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, roster: &Roster) {
        let taken =
            roster.table().seats().iter().filter(|place| place.holder != Holder::Vacant).count();
        let (most, watching) = (roster.capacity(), roster.spectators().count());
        let heading = tr!("room-seats", seats = taken, most = most, watching = watching);
        let news = match roster.table().resumption() {
            Some(from) => {
                Some(tr!("room-goes-on", time = clock(from.frame.saturating_sub(COUNTDOWN_FRAMES))))
            }
            None => series::standing(roster)
                .map(|it| Vec::from_iter([it.score].into_iter().chain(it.series)).join(" · ")),
        };
        ui.canvas.fit(&heading, ui.strip(20.0), Font::Label.color(theme::ACCENT));
        night::summary(roster).iter().chain(&news).for_each(|line| ui.note(line, theme::GOLD));
        if is_crowd(roster) && !roster.in_match() {
            let ready = roster.players().filter(|it| it.ready || it.id == roster.controller());
            let (ready, people) = (ready.count(), roster.players().count());
            ui.note(&tr!("room-ready-count", ready = ready, people = people), theme::MUTED);
        }
        self.rows(ui, table, roster);
    }

    /// `None` is the button for bots. In a crowd that is first, then one's own row, and bots last.
    fn entries(table: &Table<'_>, roster: &Roster) -> Vec<Option<Occupant>> {
        let mut entries = Vec::from_iter(Occupant::all(roster).into_iter().map(Some));
        let room = table.client.room();
        let takes_bots = room.is_some_and(Room::has_controls) && roster.format().system().is_none();
        if is_crowd(roster) {
            let mut groups = [vec![None; takes_bots.into()], Vec::new(), Vec::new()];
            for occupant in entries.into_iter().flatten() {
                let group = match occupant.holder {
                    Holder::Member(id) if Some(id) == room.map(Room::me) => 0,
                    Holder::Bot { .. } => 2,
                    _ => 1,
                };
                groups[group].push(Some(occupant));
            }
            return groups.concat();
        } else if takes_bots && roster.table().has_free_seat() {
            entries.insert(roster.table().seats().len(), None);
        }
        entries
    }

    fn rows(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, roster: &Roster) {
        let (entries, seats) = (Self::entries(table, roster), roster.contestants());
        for (index, row) in ui.list(entries.len(), ROW) {
            let Some(occupant) = &entries[index] else {
                self.bot_button(ui, roster, row);
                continue;
            };
            if ui.tile(&format!("person-{index}"), row) {
                self.dialog = Some(Dialog::About(occupant.clone()));
            }
            occupant.draw(ui, table, roster, &seats, row);
        }
    }

    fn bot_button(&mut self, ui: &mut Ui<'_>, roster: &Roster, row: Rect) {
        let table = roster.table();
        if is_crowd(roster) {
            if ui.button("set-bots", row, &tr!("set-bots", count = table.bots())) {
                self.dialog = Some(Dialog::Bots(BotsDialog::new(roster)));
            }
        } else {
            let label = if table.teams_are_uneven() { "add-bot-uneven" } else { "add-bot" };
            if ui.button("add-bot", row, &tr!(label)) {
                self.dialog = Some(Dialog::AddBot);
            }
        }
    }

    pub(super) fn dialog(&mut self, ui: &mut Ui<'_>, table: &mut Table<'_>, roster: &Roster) {
        if let Some(Dialog::Bots(bots)) = &mut self.dialog {
            let is_closed = bots.show(ui, table, roster).is_some();
            self.dialog.take_if(|_| is_closed);
            return;
        }
        let (title, items): (_, Vec<_>) = match (&self.dialog, table.client.room()) {
            (Some(Dialog::AddBot), _) => {
                let item = |level| {
                    (
                        format!("level-{level}"),
                        words::bot_level(level),
                        Edit::AddBot { level }.into(),
                    )
                };
                let game = table.app.catalogue.find(&roster.settings().options.game);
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
                    actions.map(|(id, action)| (id.to_owned(), tr!(id), action)).collect(),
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
