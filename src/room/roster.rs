//! Who is in the room, where they sit and how the series stands. The host edits it and sends it
//! whole, so any guest's copy is enough to take over from.

use serde::{Deserialize, Serialize};

use super::epoch::{MatchId, are_distinct};
use super::seating::{Holder, Place, Resumption, Seating};
use super::series::Series;
use super::{Bracket, Cause, Companion, Format, Refusal, Tournament};
use crate::catalogue::{Catalogue, GameEntry, SeatOptions};
use crate::netplay::{BroadcastId, MemberId, Nonsense, PeerId};
use crate::sim::{Line, MAX_SEATS, Name, Options, PersonKey, Seat, SeatSet};

/// More would not fit a message. Past it, the oldest kick is forgotten.
const MAX_KICKS: usize = 32;

/// `host:port`.
pub(super) type Listener = Line<64>;

/// Stays the same when the host changes, and differs when a code is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RoomId(pub(super) u64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) name: Name,
    pub(crate) seat_options: SeatOptions,
    /// The others at this machine.
    pub(crate) couch: Vec<Companion>,
}

impl Person {
    pub(crate) fn alone(name: Name, seat_options: SeatOptions) -> Self {
        Self { name, seat_options, couch: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) id: MemberId,
    pub(crate) name: Name,
    pub(crate) ready: bool,
    pub(crate) away: Option<Away>,
    /// It came by a watch link.
    pub(crate) is_watch_only: bool,
    pub(super) key: PersonKey,
    /// Where to call it. The host's own is unknown to the host.
    pub(super) peer: Option<PeerId>,
    pub(super) can_listen: bool,
    pub(super) listener: Option<Listener>,
}

/// As the host found it when this last changed. Guests count down by their own clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Away {
    pub(crate) cause: Cause,
    pub(super) seconds_left: Option<u16>,
    pub(super) has_stand_in: bool,
}

/// What the host decides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomSettings {
    pub(crate) options: Options,
    /// How many peers may hold seats, the host included.
    pub(crate) max_players: u8,
    pub(crate) spectators: bool,
    pub(crate) spectator_delay_seconds: u16,
    /// The wins that take a series, or 0 to just keep the score.
    pub(crate) first_to: u8,
    /// A series takes a lead of two as well.
    pub(crate) win_by_two: bool,
    /// How long the seat of somebody who is away is kept.
    pub(crate) wait_seconds: u16,
    /// Lets players inject a desync from the window.
    pub(crate) test: bool,
    pub(crate) format: Format,
    pub(crate) lock: Lock,
    /// The code in the room's watch link, once it has one.
    pub(crate) gallery: Option<Line<16>>,
    /// In its server's list of rooms.
    pub(crate) is_listed: bool,
    /// Played in turn, with one score.
    pub(crate) playlist: Vec<Options>,
}

/// A locked room lets nobody in who has not been in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lock {
    Open,
    AtFirstMatch,
    Locked,
}

/// When the parts of a room that was split meet again, the roster of higher rank stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rank {
    matches: u32,
    epoch: u32,
    term: u32,
    has_mandate: bool,
    pub(super) host: MemberId,
}

/// The latest match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fixture {
    pub(super) id: MatchId,
    /// The seats as they were at its start.
    pub(super) places: Vec<Place>,
    pub(super) names: Vec<Name>,
    pub(super) epoch: u32,
    pub(super) is_live: bool,
    /// If it has ended a turn, until the host has moved the room on.
    pub(super) turn_won_by: Option<SeatSet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub(super) room: RoomId,
    pub(crate) host: MemberId,
    /// Counts the hosts who took over with a mandate.
    pub(super) term: u32,
    /// False if the host, or one before it, took over alone and may only have been cut off.
    pub(super) has_mandate: bool,
    pub(crate) settings: RoomSettings,
    pub(crate) seating: Seating,
    /// Counts changes of the rules, so that nobody is ready for rules that they have not seen.
    pub(super) edition: u32,
    /// In order of arrival. Those without a seat are spectators.
    pub(crate) members: Vec<Member>,
    pub(crate) seats: Vec<Place>,
    pub(super) queue: Vec<MemberId>,
    /// How many turns the queue has had.
    pub(super) turns: u32,
    /// A match has been played out, and the playlist has yet to move on.
    pub(super) owes_next_game: bool,
    pub(super) tournament: Option<Tournament>,
    /// How many seats have ever been taken.
    pub(super) seatings: u32,
    pub(crate) resumption: Option<Resumption>,
    pub(super) matches: u32,
    pub(super) fixture: Option<Fixture>,
    pub(super) series: Series,
    kicked: Vec<PersonKey>,
    pub(crate) broadcast: Option<BroadcastId>,
    /// The host has asked for the next match, and waits for the guests to be ready.
    pub(crate) host_wants_rematch: bool,
}

impl RoomSettings {
    pub(crate) const MAX_SPECTATOR_DELAY_SECONDS: u16 = 600;
    pub(crate) const DEFAULT_WAIT_SECONDS: u16 = 60;
    pub(crate) const MAX_WAIT_SECONDS: u16 = 600;
    pub(crate) const MAX_PLAYLIST: usize = 8;

    pub(crate) fn new(options: Options) -> Self {
        Self {
            options,
            max_players: MAX_SEATS as u8,
            spectators: true,
            spectator_delay_seconds: 0,
            first_to: 0,
            win_by_two: false,
            wait_seconds: Self::DEFAULT_WAIT_SECONDS,
            test: false,
            format: Format::Fixed,
            lock: Lock::Open,
            gallery: None,
            is_listed: false,
            playlist: Vec::new(),
        }
    }

    /// Gives their game.
    pub(crate) fn check(&self, catalogue: &Catalogue) -> Result<&'static GameEntry, Refusal> {
        let game = catalogue.find(&self.options.game)?;
        game.check_options(&self.options)?;
        for options in self.playlist.iter().take(Self::MAX_PLAYLIST) {
            catalogue.find(&options.game)?.check_options(options)?;
        }
        let in_range = (1..=MAX_SEATS).contains(&self.max_players.into())
            && self.playlist.len() <= Self::MAX_PLAYLIST
            // Eight maps would not fit a message.
            && self.playlist.iter().all(|options| options.own_map.is_none())
            && self.spectator_delay_seconds <= Self::MAX_SPECTATOR_DELAY_SECONDS
            && self.wait_seconds <= Self::MAX_WAIT_SECONDS;
        if let Format::Tournament { entrants, .. } = self.format {
            let is_duel = self.max_players == 2 && game.has_duels(&self.options);
            if !is_duel
                || self.first_to == 0
                || entrants.is_some_and(|it| !Bracket::ENTRANTS.contains(&it))
            {
                return Err(Refusal::NoDuel);
            }
        }
        if in_range { Ok(game) } else { Err(Refusal::OutOfRange) }
    }

    pub(crate) fn wait(&self) -> std::time::Duration {
        std::time::Duration::from_secs(self.wait_seconds.into())
    }
}

impl Roster {
    pub(crate) const MAX_SPECTATORS: usize = 32;
    /// With more, the roster might not fit a message.
    pub(super) const MAX_MEMBERS: usize = 48;

    pub(super) fn new(
        room: RoomId,
        host: Member,
        game: &GameEntry,
        settings: RoomSettings,
    ) -> Self {
        let (members, seats, resumption, fixture, series, kicked) = Default::default();
        let mut roster = Self {
            room,
            host: host.id,
            term: 0,
            has_mandate: true,
            seating: Seating::of(game, &settings.options),
            settings,
            edition: 0,
            members,
            seats,
            queue: Vec::new(),
            turns: 0,
            owes_next_game: false,
            tournament: None,
            seatings: 0,
            resumption,
            matches: 0,
            fixture,
            series,
            kicked,
            broadcast: None,
            host_wants_rematch: false,
        };
        roster.admit(host);
        roster.seat(Holder::Member(roster.host));
        roster
    }

    pub(crate) fn in_match(&self) -> bool {
        self.fixture.as_ref().is_some_and(|fixture| fixture.is_live)
    }

    pub(super) fn match_id(&self) -> Option<MatchId> {
        self.fixture.as_ref().map(|fixture| fixture.id)
    }

    pub(super) fn rank(&self) -> Rank {
        let Self { matches, term, has_mandate, host, .. } = *self;
        let epoch = self.fixture.as_ref().map_or(0, |fixture| fixture.epoch);
        Rank { matches, epoch, term, has_mandate, host }
    }

    pub(crate) fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| self.seat_of(member.id).is_some())
    }

    pub(crate) fn spectators(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| self.seat_of(member.id).is_none())
    }

    pub(super) fn guests(&self) -> Vec<MemberId> {
        self.members.iter().map(|member| member.id).filter(|&id| id != self.host).collect()
    }

    pub(super) fn has_room_to_watch(&self) -> bool {
        self.spectators().count() < self.queue.len() + Self::MAX_SPECTATORS
    }

    /// Whether `id` is in the room, or was until lately.
    pub(super) fn knows(&self, id: MemberId) -> bool {
        self.member(id).is_some() || self.series.remembers(id) || self.has_entered(id)
    }

    pub(super) fn has_entered(&self, id: MemberId) -> bool {
        self.tournament.as_ref().is_some_and(|it| it.seed_of(id).is_some())
    }

    /// Whoever waits for a seat watches, even where spectators are turned off.
    pub(super) fn may_watch(&self, id: MemberId) -> bool {
        self.is_waiting(id) || self.settings.spectators && self.member(id).is_some()
    }

    pub(super) fn admit(&mut self, mut member: Member) {
        member.name = self.distinct_name(member.id, &member.name);
        self.series.enter(member.id);
        self.members.push(member);
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        self.unseat(id);
        self.stop_waiting(id);
        self.members.retain(|member| member.id != id);
    }

    /// A second window on the host's own data folder has the host's key, which cannot be banned.
    pub(super) fn ban(&mut self, id: MemberId) {
        let key = |id| self.member(id).map(|member| member.key);
        if let Some(key) = key(id).filter(|&it| Some(it) != key(self.host)) {
            self.kicked.insert(0, key);
            self.kicked.truncate(MAX_KICKS);
        }
    }

    pub(super) fn has_banned(&self, key: PersonKey) -> bool {
        self.kicked.contains(&key)
    }

    /// Nobody stays ready for rules that they have not seen.
    pub(super) fn change_rules(&mut self) {
        self.edition = self.edition.wrapping_add(1);
        self.unready_guests();
    }

    pub(super) fn unready_guests(&mut self) {
        self.host_wants_rematch = false;
        self.members.iter_mut().for_each(|member| member.ready = member.id == self.host);
    }

    pub(super) fn rename(&mut self, id: MemberId, wanted: &Name) {
        let name = self.distinct_name(id, wanted);
        self.member_mut(id).into_iter().for_each(|member| member.name = name.clone());
    }

    /// Two members never share a name, so that nobody can chat as someone else.
    pub(super) fn distinct_name(&self, id: MemberId, wanted: &Name) -> Name {
        let is_free =
            |name: &Name| self.members.iter().all(|member| member.id == id || member.name != *name);
        numbered_until(wanted, self.members.len(), is_free)
    }

    /// A guest takes no roster on trust.
    pub(super) fn check(&self, me: MemberId, catalogue: &Catalogue) -> Result<(), Nonsense> {
        let seat_is_sound = |(seat, place): (usize, &Place)| match &place.holder {
            Holder::Member(id) => self.member(*id).is_some() && self.seat_of(*id) == Some(seat),
            Holder::Bot { level } => Seat::BOT_LEVELS.contains(level),
            Holder::Companion { .. } | Holder::Vacant => true,
        };
        let sound = self.members.len() <= Self::MAX_MEMBERS
            && self.queue.iter().all(|&id| self.member(id).is_some() && self.seat_of(id).is_none())
            && self.queue.len() <= Self::MAX_MEMBERS
            && are_distinct(&self.queue)
            && self.tournament.as_ref().is_none_or(Tournament::is_sound)
            && self.seats.len() <= MAX_SEATS
            && [self.host, me].into_iter().all(|id| self.member(id).is_some())
            && are_distinct(&self.members.iter().map(|member| member.id).collect::<Vec<_>>())
            && self.seats.iter().enumerate().all(seat_is_sound)
            && self.resumption.as_ref().is_none_or(|from| from.seats.len() == self.seats.len())
            && self
                .fixture
                .as_ref()
                .is_none_or(|it| it.places.len() <= MAX_SEATS && it.names.len() == it.places.len())
            && self.kicked.len() <= MAX_KICKS
            && self.series.is_sound()
            && self
                .seats
                .iter()
                .all(|place| place.team.is_none() || place.team < self.seating.teams)
            && (self.settings.check(catalogue))
                .is_ok_and(|game| self.seating == Seating::of(game, &self.settings.options));
        if sound { Ok(()) } else { Err(Nonsense::OutOfRange) }
    }
}

/// The name itself or, among so many `others`, the first that is free with a number after it.
pub(super) fn numbered_until(
    wanted: &Name,
    others: usize,
    is_free: impl Fn(&Name) -> bool,
) -> Name {
    let wanted = if wanted.as_str().is_empty() { Name::new("Player") } else { wanted.clone() };
    let stem: String = wanted.as_str().chars().take(Name::MAX_CHARS - " 99".len()).collect();
    let numbered = (2..=others + 1).map(|number| Name::new(&format!("{stem} {number}")));
    std::iter::once(wanted.clone()).chain(numbered).find(is_free).unwrap_or(wanted)
}
