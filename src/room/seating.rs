//! Who sits where for the next match.

use serde::{Deserialize, Serialize};

use super::{Person, Refusal, Roster};
use crate::netplay::MemberId;
use crate::replay::Replay;
use crate::sim::{Name, PersonKey, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    /// Rises with each seating, and stays the same when seats are swapped or removed.
    pub(super) id: u32,
    pub(crate) holder: Holder,
    /// Of a bot or a companion; see `Roster::wins`.
    pub(super) wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Holder {
    Member(MemberId),
    Bot {
        level: u8,
    },
    /// A second person at the host's machine.
    Companion(Person),
    /// Kept open where closing the gap would change teams. A bot plays it if nobody sits down.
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

impl Roster {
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
            || self.resumption.is_none() && self.seats.len() < self.game().max_seats()
    }

    pub(crate) fn has_seat_for_peer(&self) -> bool {
        self.has_free_seat() && self.players().count() < self.settings.max_players.into()
    }

    /// Whether one more seat, a bot's for instance, would even the teams.
    pub(crate) fn teams_are_uneven(&self) -> bool {
        self.game().teams.is_some_and(|teams| !self.seats.len().is_multiple_of(teams.into()))
    }

    /// The seats as a match would have them.
    pub(crate) fn lineup(&self) -> Vec<Seat> {
        let seat_for = |person: &Person| Seat {
            name: person.name.clone(),
            bot: None,
            handling: person.handling,
        };
        let seats = self.seats.iter().enumerate().filter_map(|(seat, place)| match &place.holder {
            Holder::Member(id) => self.member(*id).map(|member| seat_for(&member.person)),
            Holder::Bot { level } => Some(Seat::bot(seat, *level)),
            Holder::Companion(person) => Some(seat_for(person)),
            Holder::Vacant => {
                let level = self
                    .old_seat(seat)
                    .and_then(|old| old.bot)
                    .filter(|it| Seat::BOT_LEVELS.contains(it));
                Some(Seat::bot(seat, level.unwrap_or(Seat::DEFAULT_BOT_LEVEL)))
            }
        });
        seats.collect()
    }

    /// The member at whose machine each seat's person is.
    pub(super) fn owners(&self) -> Vec<Option<MemberId>> {
        let owner = |place: &Place| match place.holder {
            Holder::Member(member) => Some(member),
            Holder::Companion(_) => Some(self.host),
            Holder::Bot { .. } | Holder::Vacant => None,
        };
        self.seats.iter().map(owner).collect()
    }

    fn new_place(&mut self, holder: Holder) -> Place {
        self.seatings = self.seatings.wrapping_add(1);
        Place { id: self.seatings, holder, wins: 0 }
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
        self.seats[vacant] = place;
        // Whoever had taken this person's old seat moves to the free one.
        let is_theirs = |&seat: &usize| {
            self.has_old_key(seat, &holder) && !self.has_old_key(seat, &self.seats[seat].holder)
        };
        if !self.has_old_key(vacant, &holder)
            && let Some(old) = (0..self.seats.len()).find(is_theirs)
        {
            self.seats.swap(vacant, old);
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
            self.seats.swap(present, seat);
            self.close_gaps();
        }
        Ok(())
    }

    pub(super) fn unseat(&mut self, member: MemberId) {
        self.seat_of(member).into_iter().for_each(|seat| self.vacate(seat));
    }

    pub(super) fn vacate(&mut self, seat: usize) {
        self.seats[seat] = self.new_place(Holder::Vacant);
        self.close_gaps();
    }

    /// A seat's number gives its team, so in a game with teams only the last seats can go.
    pub(super) fn close_gaps(&mut self) {
        let is_vacant = |place: &Place| place.holder == Holder::Vacant;
        if self.resumption.is_some() {
            return;
        }
        while self.seats.pop_if(|place| is_vacant(place)).is_some() {}
        if self.game().teams.is_none() {
            self.seats.retain(|place| !is_vacant(place));
        }
    }

    /// Whether `member` may take a seat, or give its seat up to watch.
    pub(super) fn check_seat_change(&self, member: MemberId, wanted: bool) -> Result<(), Refusal> {
        let may_watch = member == self.host || self.settings.spectators && self.has_room_to_watch();
        match wanted {
            _ if self.in_match() => Err(Refusal::InMatch),
            _ if wanted == self.seat_of(member).is_some() => Ok(()),
            true if !self.has_seat_for_peer() => Err(Refusal::NoFreeSeat),
            false if !may_watch => Err(Refusal::NoRoomToWatch),
            _ => Ok(()),
        }
    }

    pub(super) fn change_seat(&mut self, member: MemberId, wanted: bool) -> Result<(), Refusal> {
        self.check_seat_change(member, wanted)?;
        self.member_mut(member).into_iter().for_each(|member| member.wants_seat = false);
        if !wanted {
            self.unseat(member);
        } else if self.seat_of(member).is_none() {
            self.seat(Holder::Member(member));
        }
        Ok(())
    }

    /// Takes on the rules and seats of a replay. Players for whom it has no seat watch.
    pub(super) fn go_on_from(&mut self, replay: &Replay, frame: u32) -> Result<(), Refusal> {
        if !replay.goes_on_from(frame) {
            return Err(Refusal::NothingToPlayOn);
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
        if self.settings.options.game != replay.setup().options.game {
            self.reset_series();
        }
        self.settings.options = replay.setup().options.clone();
        self.settings.options.frame_limit.take_if(|limit| *limit <= frame);
        self.seats = seats.iter().map(|_| self.new_place(Holder::Vacant)).collect();
        self.resumption = Some(Resumption { frame, seats });
        for player in players {
            if self.has_free_seat() {
                self.seat(Holder::Member(player));
            }
        }
        self.change_rules();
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
