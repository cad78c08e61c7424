//! The seats of one match after another: who has each, and on which team.

use serde::{Deserialize, Serialize};

use super::member::{Ids, TakenNames};
use super::score::Player;
use super::{MatchRecord, Member};
use crate::catalogue::{GameEntry, TABLE_SEATS};
use crate::netplay::MemberId;
use crate::replay::Replay;
use crate::room::Refusal;
use crate::sim::{MAX_SEATS, Name, Options, PersonKey, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    seating: Seating,
    /// For the next match. The one being played has its own in `last`.
    seats: Vec<Place>,
    /// How many seats have ever been taken.
    seatings: u32,
    resumption: Option<Resumption>,
    pub(super) last: Option<MatchRecord>,
}

/// What the room's game and options allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub max_seats: usize,
    pub teams: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Rises with each seating, and stays the same when seats are swapped or removed.
    id: u32,
    pub holder: Holder,
    /// Once it is settled; see `Table::teams`.
    team: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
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
pub struct Resumption {
    pub frame: u32,
    pub seats: Vec<OldSeat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OldSeat {
    pub name: Name,
    /// It was given up before that frame.
    is_out: bool,
    bot: Option<u8>,
    team: Option<u8>,
    key: Option<PersonKey>,
}

impl Seating {
    pub(super) fn of(game: &GameEntry, options: &Options) -> Self {
        Self { max_seats: game.room_seats(options), teams: (game.teams)(options) }
    }
}

impl Place {
    fn is_bot(&self) -> bool {
        matches!(self.holder, Holder::Bot { .. })
    }

    pub(super) fn player(&self) -> Player {
        match self.holder {
            Holder::Member(member) => Player::Person(member, 0),
            Holder::Companion { owner, number, .. } => Player::Person(owner, number),
            Holder::Bot { .. } | Holder::Vacant => Player::Bot(self.id),
        }
    }
}

impl Resumption {
    pub(in crate::room) fn of(replay: &Replay, frame: u32) -> Self {
        let (departed, keys) = (replay.departed_by(frame), &replay.header.keys);
        let old_seat = |(index, seat): (usize, &Seat)| OldSeat {
            name: seat.name.clone(),
            is_out: departed.contains(index as u8),
            bot: seat.bot.filter(|it| Seat::BOT_LEVELS.contains(it)),
            team: seat.team,
            key: keys.get(index).copied().flatten(),
        };
        Self { frame, seats: replay.setup().seats.iter().enumerate().map(old_seat).collect() }
    }
}

impl Table {
    pub(super) fn new(seating: Seating) -> Self {
        Self { seating, seats: Vec::new(), seatings: 0, resumption: None, last: None }
    }

    pub fn seating(&self) -> Seating {
        self.seating
    }

    pub fn seats(&self) -> &[Place] {
        &self.seats
    }

    pub(super) fn forget_keys(&mut self) {
        self.resumption.iter_mut().flat_map(|it| &mut it.seats).for_each(|seat| seat.key = None);
    }

    pub fn resumption(&self) -> Option<&Resumption> {
        self.resumption.as_ref()
    }

    pub(in crate::room) fn live(&self) -> Option<&MatchRecord> {
        self.last.as_ref().filter(|it| it.end.is_none())
    }

    pub(super) fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|place| place.holder == Holder::Member(member))
    }

    pub(super) fn seated(&self) -> Ids {
        let member = |place: &Place| match place.holder {
            Holder::Member(member) => Some(member),
            _ => None,
        };
        self.seats.iter().filter_map(member).collect()
    }

    pub fn bots(&self) -> usize {
        self.seats.iter().filter(|place| place.is_bot()).count()
    }

    /// For bots or companions.
    pub fn free_seats(&self) -> usize {
        match self.resumption {
            Some(_) => (0..self.seats.len()).filter(|&seat| self.is_open(seat)).count(),
            None => self.seating.max_seats.saturating_sub(self.seats.len()),
        }
    }

    /// In the match, if one is going on: the seats may have moved since it began.
    pub(in crate::room) fn present_seat_of(&self, member: MemberId) -> Option<usize> {
        self.live().map_or_else(|| self.seat_of(member), |it| it.seat_of(member))
    }

    /// Likewise in the match, if one is going on.
    pub fn team_of(&self, member: MemberId) -> Option<u8> {
        let seat = self.present_seat_of(member)?;
        self.live().map_or_else(|| self.teams()[seat], |it| it.seats[seat].team)
    }

    /// The players, the longest seated first.
    pub(in crate::room) fn by_seniority(&self) -> Vec<MemberId> {
        let member = |place: &Place| match place.holder {
            Holder::Member(member) => Some((place.id, member)),
            _ => None,
        };
        let mut players: Vec<_> = self.seats.iter().filter_map(member).collect();
        players.sort();
        players.into_iter().map(|(_, member)| member).collect()
    }

    /// The member at whose machine each seat's person is.
    pub(crate) fn owners(&self) -> Vec<Option<MemberId>> {
        self.seats.iter().map(|place| place.player().member()).collect()
    }

    fn old_seat(&self, seat: usize) -> Option<&OldSeat> {
        self.resumption.as_ref()?.seats.get(seat)
    }

    fn may_be_played(&self, seat: usize) -> bool {
        seat < self.seats.len() && self.old_seat(seat).is_none_or(|old| !old.is_out)
    }

    pub fn is_open(&self, seat: usize) -> bool {
        self.may_be_played(seat) && self.seats[seat].holder == Holder::Vacant
    }

    /// Whether the game has a seat left for a bot or a companion.
    pub fn has_free_seat(&self) -> bool {
        self.free_seats() > 0
    }

    /// In a crowd, bots only fill what people leave.
    pub(super) fn bot_that_makes_way(&self) -> Option<usize> {
        let most = self.seating.max_seats;
        let is_full_crowd = most > TABLE_SEATS && self.seats.len() == most;
        self.seats
            .iter()
            .position(Place::is_bot)
            .filter(|_| is_full_crowd && self.resumption.is_none())
    }

    /// With up to so many `more` people. A change of game may leave more seats than it takes.
    pub(super) fn capacity(&self, more: usize) -> usize {
        let free = self.seating.max_seats.saturating_sub(self.seats.len());
        self.seats.len() + if self.resumption.is_some() { 0 } else { more.min(free) }
    }

    pub(super) fn lineup(&self, members: &[Member]) -> Vec<Seat> {
        let seat_for = |(seat, (place, team)): (usize, (&Place, _))| {
            let bot = |level| (Seat::bot_name(seat), Some(level));
            let (name, bot) = match &place.holder {
                Holder::Member(id) => (members.iter().find(|it| it.id == *id)?.name.clone(), None),
                Holder::Companion { name, .. } => (name.clone(), None),
                Holder::Bot { level } => bot(*level),
                Holder::Vacant => bot(self.old_seat(seat)?.bot.unwrap_or(Seat::DEFAULT_BOT_LEVEL)),
            };
            Some(Seat { name, bot, values: Default::default(), team })
        };
        self.seats.iter().zip(self.teams()).enumerate().filter_map(seat_for).collect()
    }

    /// By seat. A seat whose team is not settled joins the smallest, so at first they take turns.
    pub fn teams(&self) -> Vec<Option<u8>> {
        let mut sizes = [0_usize; 256];
        self.seats.iter().filter_map(|it| it.team).for_each(|team| sizes[usize::from(team)] += 1);
        let mut join_smallest = || {
            let all = 0..self.seating.teams.unwrap_or(0);
            let team = all.min_by_key(|&team| sizes[usize::from(team)])?;
            sizes[usize::from(team)] += 1;
            Some(team)
        };
        self.seats.iter().map(|place| place.team.or_else(&mut join_smallest)).collect()
    }

    /// Whether one more seat, a bot's for instance, would help to even the teams.
    pub fn teams_are_uneven(&self) -> bool {
        let teams = self.teams();
        (1..self.seating.teams.unwrap_or(0)).any(|team| size(&teams, team) != size(&teams, 0))
    }

    pub(super) fn is_valid(&self, seating: Seating) -> bool {
        let (is_level, seated) = (|level: &u8| Seat::BOT_LEVELS.contains(level), self.seated());
        let is_sound = |place: &Place| match &place.holder {
            _ if place.team.is_some() && place.team >= seating.teams => false,
            Holder::Member(_) => true,
            Holder::Bot { level } => is_level(level),
            Holder::Companion { owner, number, .. } => *number > 0 && seated.contains(*owner),
            Holder::Vacant => self.resumption.is_some(),
        };
        self.seating == seating
            && self.seats.len() <= MAX_SEATS
            && self.seats.iter().all(is_sound)
            && self.resumption.as_ref().is_none_or(|from| {
                from.seats.len() == self.seats.len()
                    && from.seats.iter().flat_map(|old| &old.bot).all(is_level)
            })
            && self.last.as_ref().is_none_or(|it| it.seats.len() <= MAX_SEATS)
    }

    /// Teams start afresh with another game, or another number of them.
    pub(super) fn set_seating(&mut self, seating: Seating) {
        self.forget_resumption();
        if std::mem::replace(&mut self.seating, seating) != seating {
            self.deal_teams_anew();
        }
    }

    fn deal_teams_anew(&mut self) {
        self.seats.iter_mut().for_each(|place| place.team = None);
    }

    /// From now on nobody's coming or going moves these seats to another team.
    pub(super) fn settle_teams(&mut self) {
        let teams = self.teams();
        self.seats.iter_mut().zip(teams).for_each(|(place, team)| place.team = team);
    }

    pub(super) fn set_team(&mut self, seat: usize, team: u8) -> Result<(), Refusal> {
        if self.resumption.is_some() || Some(team) >= self.seating.teams {
            return Err(Refusal::OutOfRange);
        }
        self.settle_teams();
        self.seats.get_mut(seat).ok_or(Refusal::OutOfRange)?.team = Some(team);
        Ok(())
    }

    fn new_place(&mut self, holder: Holder, team: Option<u8>) -> Place {
        self.seatings = self.seatings.wrapping_add(1);
        Place { id: self.seatings, holder, team }
    }

    /// The newcomer takes the very seat, and so the team.
    pub(super) fn hand_over(&mut self, seat: usize, holder: Holder) {
        self.seats[seat] = self.new_place(holder, self.seats[seat].team);
    }

    /// The caller has made sure that there is a seat. A vacant one is filled first; otherwise people sit
    /// ahead of bots, so that `--players` and `--bots` give seats in that order.
    pub(super) fn seat(&mut self, holder: Holder, members: &[Member]) {
        if let Some(seat) = self.bot_that_makes_way() {
            return self.hand_over(seat, holder);
        }
        let open = (0..self.seats.len()).filter(|&seat| self.is_open(seat));
        let Some(vacant) =
            open.min_by_key(|&it| self.old_seat(it).is_some_and(|it| it.bot.is_some()))
        else {
            let place = self.new_place(holder, None);
            let last = self.seats.iter().rposition(|it| place.is_bot() || !it.is_bot());
            return self.seats.insert(last.map_or(0, |last| last + 1), place);
        };
        self.hand_over(vacant, holder.clone());
        let had = |seat, holder: &Holder| {
            let member = members.iter().find(|it| Holder::Member(it.id) == *holder);
            let old = self.old_seat(seat).filter(|old| !old.is_out);
            member.zip(old).is_some_and(|(member, old)| old.key == Some(member.key))
        };
        // Whoever had taken this person's old seat moves to the free one.
        let is_theirs = |&seat: &usize| had(seat, &holder) && !had(seat, &self.seats[seat].holder);
        if let Some(old) = (0..self.seats.len()).find(is_theirs).filter(|_| !had(vacant, &holder)) {
            self.swap(vacant, old).ok();
        }
    }

    /// Each takes the other's team too.
    pub(super) fn swap(&mut self, one: usize, other: usize) -> Result<(), Refusal> {
        if !self.may_be_played(one) || !self.may_be_played(other) {
            return Err(Refusal::OutOfRange);
        }
        let teams = [one, other].map(|seat| self.seats[seat].team);
        self.seats.swap(one, other);
        [self.seats[one].team, self.seats[other].team] = teams;
        Ok(())
    }

    /// Empties the seats that `must_go` picks, the last first.
    pub(super) fn vacate(&mut self, must_go: impl Fn(&Self, &Place) -> bool) {
        let is_due = |table: &Self, it: &Place| it.holder != Holder::Vacant && must_go(table, it);
        while let Some(seat) = self.seats.iter().rposition(|place| is_due(self, place)) {
            self.settle_teams();
            self.hand_over(seat, Holder::Vacant);
            self.close_gaps();
        }
    }

    /// Removes all but the first so many.
    pub(super) fn keep_bots(&mut self, count: usize) {
        let bots = self.seats.iter().filter(|place| place.is_bot());
        let surplus = Vec::from_iter(bots.skip(count).map(|place| place.id));
        self.vacate(|_, place| surplus.contains(&place.id));
    }

    pub(super) fn unseat(&mut self, member: MemberId) {
        self.vacate(|_, place| place.player().member() == Some(member));
    }

    /// Teams are dealt anew only if one is left with nobody to play against.
    fn close_gaps(&mut self) {
        if self.resumption.is_none() {
            self.seats.retain(|place| place.holder != Holder::Vacant);
            if self.seats.iter().all(|place| place.team == self.seats[0].team) {
                self.deal_teams_anew();
            }
        }
    }

    /// Gives the players' companions what seats there are.
    pub(super) fn seat_couches(&mut self, members: &[Member]) {
        let couch = |id| members.iter().find(|it| it.id == id).map_or(&[][..], |it| &it.couch);
        self.vacate(|table, place| {
            matches!(place.holder, Holder::Companion { owner, number, .. }
                if table.seats.len() > table.seating.max_seats || couch(owner).len() < number.into())
        });
        if members.iter().all(|it| it.couch.is_empty()) {
            return;
        }
        let mut names = TakenNames::of(members.iter());
        for owner in self.by_seniority() {
            for (number, wanted) in (1..).zip(couch(owner)) {
                let mut holder = || Holder::Companion { owner, number, name: names.take(wanted) };
                match self.seats.iter().position(|it| it.player() == Player::Person(owner, number))
                {
                    Some(seat) => self.seats[seat].holder = holder(),
                    None if self.has_free_seat() => self.seat(holder(), members),
                    None => {}
                }
            }
        }
    }

    /// Takes on the seats of a replay. Players for whom it has none watch.
    pub(super) fn resume(&mut self, from: &Resumption, members: &[Member]) {
        let mut players = self.by_seniority();
        let key = |id| members.iter().find(|it| it.id == id).map(|it| it.key);
        players.sort_by_key(|&id| from.seats.iter().all(|old| old.key != key(id)));
        self.seats =
            from.seats.iter().map(|old| self.new_place(Holder::Vacant, old.team)).collect();
        self.resumption = Some(from.clone());
        for player in players {
            if self.has_free_seat() {
                self.seat(Holder::Member(player), members);
            }
        }
    }

    pub(super) fn forget_resumption(&mut self) {
        let Some(from) = self.resumption.take() else { return };
        for (place, old) in self.seats.iter_mut().zip(from.seats) {
            if let (Holder::Vacant, Some(level)) = (&place.holder, old.bot) {
                place.holder = Holder::Bot { level };
            }
        }
        self.close_gaps();
    }

    /// Seats these two and nobody else, on opposite teams. Whoever sits already keeps their side.
    pub(super) fn seat_pair(&mut self, pair: [MemberId; 2]) {
        self.forget_resumption();
        self.seats.retain(|place| matches!(place.holder, Holder::Member(_)));
        let stays = |place: &Place| pair.map(Holder::Member).contains(&place.holder);
        for next in pair {
            match self.seats.iter().position(|place| !stays(place)) {
                _ if self.seat_of(next).is_some() => {}
                Some(seat) => self.hand_over(seat, Holder::Member(next)),
                None => self.seat(Holder::Member(next), &[]),
            }
        }
        self.seats.retain(stays);
        self.deal_teams_anew();
    }
}

fn size(teams: &[Option<u8>], team: u8) -> usize {
    teams.iter().filter(|&&it| it == Some(team)).count()
}
