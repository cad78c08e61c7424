//! Who sits where for the next match.

use serde::{Deserialize, Serialize};

use super::{Refusal, Roster};
use crate::catalogue::GameEntry;
use crate::netplay::MemberId;
use crate::replay::Replay;
use crate::sim::{Name, Options, PersonKey, Seat};

/// What the room's game and options allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub(crate) max_seats: usize,
    pub(crate) teams: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    /// Rises with each seating, and stays the same when seats are swapped or removed.
    pub(super) id: u32,
    pub(crate) holder: Holder,
    /// Of a bot or a companion, or of anybody at the start of a fixture; see `Roster::wins`.
    pub(super) wins: u32,
    /// Once it is settled; see `Roster::teams`.
    pub(super) team: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Holder {
    Member(MemberId),
    Bot {
        level: u8,
    },
    /// Somebody else at a member's machine, numbered there from 1.
    Companion {
        owner: MemberId,
        number: u8,
        name: Name,
    },
    /// A seat of the replay that the room goes on from. A bot plays it if nobody sits down.
    Vacant,
}

/// The next match goes on from a frame of a replay, whose seats the room has taken on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Resumption {
    pub(crate) frame: u32,
    pub(crate) seats: Vec<OldSeat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OldSeat {
    pub(crate) name: Name,
    /// It was given up before that frame.
    pub(crate) is_out: bool,
    pub(super) bot: Option<u8>,
    key: Option<PersonKey>,
}

impl Seating {
    pub(super) fn of(game: &GameEntry, options: &Options) -> Self {
        Self { max_seats: game.max_seats(), teams: (game.teams)(options) }
    }
}

impl Roster {
    /// Teams start afresh with another game, or another number of them.
    pub(super) fn set_options(&mut self, game: &GameEntry, options: Options) {
        if self.settings.options.game != options.game && self.settings.playlist.is_empty() {
            self.reset_series();
        }
        self.change_game(game, options);
        self.change_rules();
    }

    pub(super) fn change_game(&mut self, game: &GameEntry, options: Options) {
        let seating = Seating::of(game, &options);
        if seating != self.seating {
            self.seats.iter_mut().for_each(|place| place.team = None);
        }
        (self.seating, self.settings.options) = (seating, options);
    }

    pub(crate) fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|place| place.holder == Holder::Member(member))
    }

    /// In the match, if one is going on: the room's seats may have moved since it began.
    pub(super) fn present_seat_of(&self, member: MemberId) -> Option<u8> {
        let fixture = self.fixture.as_ref().filter(|fixture| fixture.is_live);
        let places = fixture.map_or(&self.seats, |fixture| &fixture.places);
        places
            .iter()
            .position(|place| place.holder == Holder::Member(member))
            .map(|seat| seat as u8)
    }

    /// The players, the longest seated first.
    pub(super) fn by_seniority(&self) -> Vec<MemberId> {
        let member = |place: &Place| match place.holder {
            Holder::Member(member) => Some((place.id, member)),
            _ => None,
        };
        let mut players: Vec<_> = self.seats.iter().filter_map(member).collect();
        players.sort();
        players.into_iter().map(|(_, member)| member).collect()
    }

    fn old_seat(&self, seat: usize) -> Option<&OldSeat> {
        self.resumption.as_ref()?.seats.get(seat)
    }

    pub(crate) fn is_open(&self, seat: usize) -> bool {
        self.may_be_played(seat) && self.seats[seat].holder == Holder::Vacant
    }

    pub(super) fn may_be_played(&self, seat: usize) -> bool {
        seat < self.seats.len() && self.old_seat(seat).is_none_or(|old| !old.is_out)
    }

    /// Whether the game has a seat left for a bot or a companion.
    pub(crate) fn has_free_seat(&self) -> bool {
        (0..self.seats.len()).any(|seat| self.is_open(seat))
            || self.resumption.is_none() && self.seats.len() < self.seating.max_seats
    }

    /// How many seats there are once no more people can sit.
    pub(crate) fn capacity(&self) -> usize {
        let for_people =
            usize::from(self.settings.max_players).saturating_sub(self.players().count());
        match self.resumption {
            Some(_) => self.seats.len(),
            None => (self.seats.len() + for_people).min(self.seating.max_seats),
        }
    }

    pub(crate) fn has_seat_for_peer(&self) -> bool {
        self.has_free_seat() && self.players().count() < self.settings.max_players.into()
    }

    /// The seats as a match would have them, but for their options.
    pub(crate) fn lineup(&self) -> Vec<Seat> {
        let seat_for = |(seat, (place, team)): (usize, (&Place, _))| {
            let bot = |level| (Seat::bot_name(seat), Some(level));
            let (name, bot) = match &place.holder {
                Holder::Member(id) => (self.member(*id)?.name.clone(), None),
                Holder::Companion { name, .. } => (name.clone(), None),
                Holder::Bot { level } => bot(*level),
                Holder::Vacant => {
                    let level = self.old_seat(seat).and_then(|old| old.bot);
                    bot(level
                        .filter(|it| Seat::BOT_LEVELS.contains(it))
                        .unwrap_or(Seat::DEFAULT_BOT_LEVEL))
                }
            };
            Some(Seat { name, bot, values: Default::default(), team })
        };
        self.seats.iter().zip(self.teams()).enumerate().filter_map(seat_for).collect()
    }

    /// The member at whose machine each seat's person is.
    pub(crate) fn owners(&self) -> Vec<Option<MemberId>> {
        let owner = |place: &Place| match place.holder {
            Holder::Member(owner) | Holder::Companion { owner, .. } => Some(owner),
            Holder::Bot { .. } | Holder::Vacant => None,
        };
        self.seats.iter().map(owner).collect()
    }

    pub(super) fn new_place(&mut self, holder: Holder) -> Place {
        self.seatings = self.seatings.wrapping_add(1);
        Place { id: self.seatings, holder, wins: 0, team: None }
    }

    /// The caller has made sure of a free seat. A vacant one is filled first; otherwise people sit
    /// ahead of bots, so that `--players` and `--bots` give seats in that order.
    pub(super) fn seat(&mut self, holder: Holder) {
        let open = (0..self.seats.len()).filter(|&seat| self.is_open(seat));
        let vacant =
            open.min_by_key(|&seat| self.old_seat(seat).is_some_and(|old| old.bot.is_some()));
        let place = self.new_place(holder.clone());
        let Some(vacant) = vacant else {
            let is_bot = |holder: &Holder| matches!(holder, Holder::Bot { .. });
            let last_person = self.seats.iter().rposition(|place| !is_bot(&place.holder));
            let index = if is_bot(&holder) {
                self.seats.len()
            } else {
                last_person.map_or(0, |last| last + 1)
            };
            return self.seats.insert(index, place);
        };
        self.seats[vacant] = Place { team: self.seats[vacant].team, ..place };
        // Whoever had taken this person's old seat moves to the free one.
        let is_theirs = |&seat: &usize| {
            self.has_old_key(seat, &holder) && !self.has_old_key(seat, &self.seats[seat].holder)
        };
        if !self.has_old_key(vacant, &holder)
            && let Some(old) = (0..self.seats.len()).find(is_theirs)
        {
            self.swap_seats(vacant, old);
        }
    }

    fn has_old_key(&self, seat: usize, holder: &Holder) -> bool {
        let Holder::Member(id) = *holder else { return false };
        let old = self.old_seat(seat).filter(|old| !old.is_out);
        old.is_some_and(|old| {
            old.key.is_some() && old.key == self.member(id).map(|member| member.key)
        })
    }

    /// Moves a member to a vacant seat.
    pub(super) fn move_to(&mut self, member: MemberId, seat: usize) -> Result<(), Refusal> {
        if !self.is_open(seat) {
            return Err(Refusal::NoFreeSeat);
        }
        self.change_seat(member, true)?;
        if let Some(present) = self.seat_of(member).filter(|_| self.is_open(seat)) {
            self.swap_seats(present, seat);
        }
        Ok(())
    }

    pub(super) fn unseat(&mut self, member: MemberId) {
        while let Some(seat) = self.owners().iter().rposition(|&owner| owner == Some(member)) {
            self.vacate(seat);
        }
    }

    pub(super) fn vacate(&mut self, seat: usize) {
        self.settle_teams();
        self.seats[seat] = Place { team: self.seats[seat].team, ..self.new_place(Holder::Vacant) };
        self.close_gaps();
    }

    /// Teams are dealt anew only if one is left with nobody to play against.
    fn close_gaps(&mut self) {
        if self.resumption.is_none() {
            self.seats.retain(|place| place.holder != Holder::Vacant);
            if self.seats.iter().all(|place| place.team == self.seats[0].team) {
                self.seats.iter_mut().for_each(|place| place.team = None);
            }
        }
    }

    /// Each takes the other's team too.
    pub(super) fn swap_seats(&mut self, one: usize, other: usize) {
        let teams = [one, other].map(|seat| self.seats[seat].team);
        self.seats.swap(one, other);
        [self.seats[one].team, self.seats[other].team] = teams;
    }

    /// Whether `member` may take a seat or queue for one, or give either up to watch.
    pub(super) fn check_seat_change(&self, member: MemberId, wanted: bool) -> Result<(), Refusal> {
        let may_watch = member == self.host || self.settings.spectators && self.has_room_to_watch();
        let is_seated = self.seat_of(member).is_some();
        let may_wait = self.is_waiting(member) || self.has_room_to_wait();
        match wanted {
            true if self.member(member).is_some_and(|it| it.is_watch_only) => {
                Err(Refusal::WatchOnly)
            }
            _ if self.tournament.is_some() => Err(Refusal::InTournament),
            true if !is_seated && may_wait => Ok(()),
            _ if self.in_match() && !self.is_waiting(member) => Err(Refusal::InMatch),
            _ if wanted == (is_seated || self.is_waiting(member)) => Ok(()),
            true if !self.has_seat_for_peer() => Err(Refusal::NoFreeSeat),
            false if !may_watch => Err(Refusal::NoRoomToWatch),
            _ => Ok(()),
        }
    }

    pub(super) fn change_seat(&mut self, member: MemberId, wanted: bool) -> Result<(), Refusal> {
        self.check_seat_change(member, wanted)?;
        if !wanted {
            self.stop_waiting(member);
            self.unseat(member);
        } else if self.seat_of(member).is_none() && !self.is_waiting(member) {
            self.queue.push(member);
            self.fill_seats();
        }
        Ok(())
    }

    /// Takes on the rules and seats of a replay. Players for whom it has no seat watch.
    pub(super) fn go_on_from(
        &mut self,
        game: &GameEntry,
        replay: &Replay,
        frame: u32,
    ) -> Result<(), Refusal> {
        if !replay.goes_on_from(frame) {
            return Err(Refusal::NothingToPlayOn);
        }
        if self.settings.format.is_tournament() {
            return Err(Refusal::InTournament);
        }
        let (departed, keys) = (replay.departed_by(frame), &replay.header.keys);
        let old_seat = |(index, seat): (usize, &Seat)| OldSeat {
            name: seat.name.clone(),
            is_out: departed.contains(index as u8),
            bot: seat.bot,
            key: keys.get(index).copied().flatten(),
        };
        let seats: Vec<_> = replay.setup().seats.iter().enumerate().map(old_seat).collect();
        let mut players = self.by_seniority();
        let has_old_seat =
            |&id: &MemberId| keys.contains(&self.member(id).map(|member| member.key));
        players.sort_by_key(|id| !has_old_seat(id));
        self.set_options(game, replay.setup().options.clone());
        self.settings.options.frame_limit.take_if(|limit| *limit <= frame);
        let place = |seat: &Seat| Place { team: seat.team, ..self.new_place(Holder::Vacant) };
        self.seats = replay.setup().seats.iter().map(place).collect();
        self.resumption = Some(Resumption { frame, seats });
        for player in players {
            if self.has_free_seat() {
                self.seat(Holder::Member(player));
            }
        }
        Ok(())
    }

    pub(super) fn forget_resumption(&mut self) {
        let Some(from) = self.resumption.take() else { return };
        for (place, old) in self.seats.iter_mut().zip(from.seats) {
            if let (Holder::Vacant, Some(level)) =
                (&place.holder, old.bot.filter(|it| Seat::BOT_LEVELS.contains(it)))
            {
                place.holder = Holder::Bot { level };
            }
        }
        self.close_gaps();
    }
}
