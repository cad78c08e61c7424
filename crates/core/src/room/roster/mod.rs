//! All that a room's members agree on: who is there, where they sit, the rules and the score.
//!
//! `Roster::apply` is the only way to change it. The host applies each edit and passes it on, so
//! any member's copy is enough to take over from.

mod bracket;
mod dropping_in;
mod edit;
mod format;
mod member;
mod score;
mod settings;
mod step;
mod table;
mod tournament;
mod turns;

#[cfg(test)]
mod crowd_tests;
#[cfg(any(test, feature = "testing"))]
mod testing;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use bracket::{Bout, BoutId, Bracket, Decision, Manner, Section, Seed, Side, System};
pub use edit::Edit;
pub use format::{Format, Rotation};
pub use member::{Access, Companion, MAX_PEOPLE, Member, Person};
pub(super) use member::{Away, Listener};
pub(super) use score::End;
pub use score::{Contestant, MatchRecord, SeriesResult};
pub use settings::{Lock, RoomSettings};
pub(super) use step::{Proposal, Vote};
pub use table::{Holder, Resumption, Table};
pub use tournament::{Standstill, Tournament};

use self::member::Ids;
use self::score::Score;
use self::table::Seating;
use super::Refusal;
use super::epoch::DEPUTIES;
use super::identity::hash;
use crate::catalogue::{Catalogue, GameEntry};
use crate::netplay::{BroadcastId, MemberId, Pass};
use crate::replay::Round;
use crate::sim::{MAX_SEATS, PersonKey, Seat};

/// Past it, the oldest kick is forgotten.
const MAX_KICKS: usize = 32;
/// A room plays one match at a time.
const TABLES: usize = 1;

/// Stays the same when the host changes, and differs when a code is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RoomId(pub(super) u64);

/// The person whose room it is, who need not be in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Owner {
    id: MemberId,
    key: PersonKey,
}

/// One member's time as the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Term {
    host: MemberId,
    /// Counts the hosts who took over with a mandate.
    number: u32,
    /// False if the host, or one before it, took over alone and may only have been cut off.
    has_mandate: bool,
    /// Tells it from every other term, of this host too.
    nonce: u64,
}

/// When the parts of a room that was split meet again, the roster of higher rank stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rank {
    steps: u32,
    matches: u32,
    epoch: u32,
    term: u32,
    has_mandate: bool,
    pub(super) host: MemberId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    room: RoomId,
    owner: Owner,
    term: Term,
    settings: RoomSettings,
    /// Counts changes of the rules, so that nobody is ready for rules that they have not seen.
    edition: u32,
    /// In order of arrival. Those without a seat are spectators.
    members: Vec<Member>,
    /// Those who wait for a seat, the next first.
    queue: Vec<MemberId>,
    tables: [Table; TABLES],
    format: Format,
    score: Score,
    /// How many have begun.
    matches: u32,
    /// The number of the last signed step of any of its tournaments.
    steps: u32,
    kicked: Vec<PersonKey>,
    broadcast: Option<BroadcastId>,
    pass: Option<Pass>,
    /// A server has let it into its list, so anybody may have its code.
    was_listed: bool,
}

impl Rank {
    /// Whether it lacks a signed step or a match that `other` has.
    pub(super) fn is_behind(self, other: Self) -> bool {
        (self.steps, self.matches) < (other.steps, other.matches)
    }
}

impl Roster {
    pub const MAX_SPECTATORS: usize = 32;
    pub(crate) const MAX_QUEUE: usize = MAX_SEATS;
    /// Every seat, every spectator, and the place that is kept for the owner.
    pub const MAX_MEMBERS: usize = MAX_SEATS + Self::MAX_SPECTATORS + 1;

    pub(super) fn new(
        room: RoomId,
        pass: Pass,
        owner: Member,
        game: &GameEntry,
        settings: RoomSettings,
    ) -> Self {
        let mut roster = Self {
            room,
            owner: Owner { id: owner.id, key: owner.key },
            term: Term { host: owner.id, number: 0, has_mandate: true, nonce: room.0 },
            tables: [Table::new(Seating::of(game, &settings.options))],
            pass: Some(pass),
            was_listed: false,
            settings,
            edition: 0,
            members: Vec::new(),
            queue: vec![owner.id],
            format: Format::Fixed,
            score: Score::default(),
            matches: 0,
            steps: 0,
            kicked: Vec::new(),
            broadcast: None,
        };
        roster.admit(owner);
        roster.settle();
        roster
    }

    pub(super) fn room(&self) -> RoomId {
        self.room
    }

    pub(super) fn pass(&self) -> Option<Pass> {
        self.pass
    }

    pub(super) fn was_listed(&self) -> bool {
        self.was_listed
    }

    /// With nothing by which those who came by a watch link could find a member, or know one again.
    pub fn for_gallery(&self) -> Self {
        const NOBODY: PersonKey = PersonKey([0; 32]);
        let mut shown = Self { pass: None, kicked: Vec::new(), ..self.clone() };
        shown.owner.key = NOBODY;
        shown.tables.iter_mut().for_each(Table::forget_keys);
        shown
            .members
            .iter_mut()
            .for_each(|it| (it.key, it.peer, it.listener) = (NOBODY, None, None));
        shown
    }

    pub fn host(&self) -> MemberId {
        self.term.host
    }

    pub fn owner(&self) -> MemberId {
        self.owner.id
    }

    /// Who has the controls: the owner or, once the owner is out of the room, the host.
    pub fn controller(&self) -> MemberId {
        self.member(self.owner.id).map_or(self.host(), |owner| owner.id)
    }

    pub fn settings(&self) -> &RoomSettings {
        &self.settings
    }

    pub fn edition(&self) -> u32 {
        self.edition
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn queue(&self) -> &[MemberId] {
        &self.queue
    }

    pub fn table(&self) -> &Table {
        &self.tables[0]
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    pub fn broadcast(&self) -> Option<BroadcastId> {
        self.broadcast
    }

    /// Once it is drawn.
    pub fn tournament(&self) -> Option<&Tournament> {
        if let Format::Tournament(tournament) = &self.format { Some(tournament) } else { None }
    }

    /// The match being played or, once it is over, the last one.
    pub fn last_match(&self) -> Option<&MatchRecord> {
        self.table().last.as_ref()
    }

    pub fn in_match(&self) -> bool {
        self.table().live().is_some()
    }

    pub(super) fn matches(&self) -> u32 {
        self.matches
    }

    /// Whether it has its first host still, and has seen no match.
    pub fn is_untouched(&self) -> bool {
        self.matches == 0 && self.term.nonce == self.room.0
    }

    pub(super) fn hash(&self) -> u128 {
        hash(self)
    }

    pub(super) fn has_steps_beyond(&self, other: &Self) -> bool {
        self.steps > other.steps
    }

    pub(super) fn rank(&self) -> Rank {
        let Term { host, number: term, has_mandate, .. } = self.term;
        let epoch = self.last_match().map_or(0, |it| it.epoch);
        Rank { steps: self.steps, matches: self.matches, epoch, term, has_mandate, host }
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.table().seat_of(member)
    }

    pub fn is_waiting(&self, member: MemberId) -> bool {
        self.queue.contains(&member)
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> {
        let seated = self.table().seated();
        self.members.iter().filter(move |member| seated.contains(member.id))
    }

    pub fn spectators(&self) -> impl Iterator<Item = &Member> {
        let seated = self.table().seated();
        self.members.iter().filter(move |member| !seated.contains(member.id))
    }

    pub(super) fn guests(&self) -> Vec<MemberId> {
        self.members.iter().map(|member| member.id).filter(|&id| id != self.host()).collect()
    }

    /// The players who are linked to each other: all of a mesh, and a crowd's first voters.
    pub(super) fn council(&self) -> Vec<MemberId> {
        let (host, mut guests): (Vec<_>, Vec<_>) =
            self.table().by_seniority().into_iter().partition(|&id| id == self.host());
        guests.truncate(DEPUTIES);
        [host, guests].concat()
    }

    /// Whether some of its players have no links to each other.
    pub(super) fn is_crowd(&self) -> bool {
        self.table().by_seniority().len() > self.council().len()
    }

    /// Whoever may host, in the order in which they would: the longest seated, then by arrival.
    pub(super) fn heirs(&self) -> Vec<MemberId> {
        let unseated = self.spectators().filter(|it| self.may_host(it.id)).map(|it| it.id);
        self.table().by_seniority().into_iter().chain(unseated).collect()
    }

    pub(super) fn may_host(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(|it| it.access == Access::Plays || id == self.owner.id)
    }

    /// Whether `id` is in the room, or was until lately.
    pub(super) fn knows(&self, id: MemberId) -> bool {
        self.member(id).is_some() || self.score.remembers(id) || self.has_entered(id)
    }

    /// Whether the host of another part of the room may be followed. It may have come since the split.
    pub(super) fn would_admit(&self, member: &Member) -> bool {
        self.knows(member.id)
            || self.settings.lock != Lock::Locked && !self.kicked.contains(&member.key)
    }

    fn has_entered(&self, id: MemberId) -> bool {
        self.tournament().is_some_and(|it| it.seed_of(id).is_some())
    }

    /// Whether it has a part in the room beyond watching, and so a place that is kept for the wait.
    pub(super) fn takes_part(&self, id: MemberId) -> bool {
        self.seat_of(id).is_some() || self.is_waiting(id) || id == self.owner.id
    }

    pub(super) fn may_watch(&self, id: MemberId) -> bool {
        self.member(id).is_some() && (self.settings.spectators || self.takes_part(id))
    }

    pub fn has_seat_for_peer(&self) -> bool {
        (self.table().has_free_seat() || self.table().bot_that_makes_way().is_some())
            && self.seats_for_more_peers() > 0
    }

    /// A tournament seats its own pairs.
    fn seats_for_more_peers(&self) -> usize {
        let most = if self.tournament().is_some() { 0 } else { self.settings.max_players };
        usize::from(most).saturating_sub(self.table().seated().len())
    }

    /// Whether somebody who finds the seats full may wait for one.
    pub fn has_room_to_wait(&self) -> bool {
        match self.format {
            Format::Queue { .. } => self.queue.len() < Self::MAX_QUEUE,
            Format::SignUp { .. } => self.queue.len() < (*Bracket::ENTRANTS.end()).into(),
            Format::Fixed | Format::Tournament(_) => false,
        }
    }

    /// How many seats there are once no more people can sit.
    pub fn capacity(&self) -> usize {
        self.table().capacity(self.seats_for_more_peers())
    }

    /// The seats as a match would have them, but for their options.
    pub fn lineup(&self) -> Vec<Seat> {
        self.table().lineup(&self.members)
    }

    /// Those who would be in a tournament drawn now, in their order of arrival.
    pub fn signed_up(&self) -> Vec<&Member> {
        let playing = self.seated_or_waiting();
        let wants_to = |it: &&Member| playing.contains(it.id);
        self.members.iter().filter(wants_to).take((*Bracket::ENTRANTS.end()).into()).collect()
    }

    fn seated_or_waiting(&self) -> Ids {
        self.table().by_seniority().into_iter().chain(self.queue.iter().copied()).collect()
    }

    /// Whether the tournament's standings are signed, or the queue has had all its turns.
    pub fn is_finished(&self) -> bool {
        matches!(self.format, Format::Queue { turns_left: Some(0), .. })
            || self.tournament().is_some_and(Tournament::is_final)
    }

    /// Whoever has the controls has asked for the next match, and waits for the others.
    pub fn is_rematch_wanted(&self) -> bool {
        self.member(self.controller()).is_some_and(|it| it.ready)
    }

    /// The next match's seats, with the running score.
    pub fn contestants(&self) -> Vec<Contestant> {
        let is_void = self.score.is_closed || self.has_new_teams();
        let contestant = |(place, seat): (&table::Place, Seat)| {
            let wins = if is_void { 0 } else { self.score.wins_of(place.player()) };
            Contestant { player: place.player(), name: seat.name, team: seat.team, wins }
        };
        self.table().seats().iter().zip(self.lineup()).map(contestant).collect()
    }

    /// The running score of each team or, without teams, of each seat.
    pub fn score_by_side(&self) -> Vec<u32> {
        score::by_side(&self.contestants())
    }

    /// The seats that take the series if they win once more.
    pub fn at_match_point(&self) -> crate::sim::SeatSet {
        score::champions(&self.contestants(), &self.settings, 1)
    }

    /// Once the series is over. The next match starts a new one.
    pub fn series_result(&self) -> Option<SeriesResult> {
        self.last_match()?.series_result()
    }

    /// The next match's place in a series, if the room plays them.
    pub(super) fn next_round(&self) -> Option<Round> {
        let (first_match, played) = match self.starts_afresh() {
            false if self.score.rounds > 0 => (self.score.first_match, self.score.rounds),
            _ => (self.matches, 0),
        };
        let series = self.series_id(first_match, self.tournament().and_then(|it| it.on_stage()));
        (self.settings.first_to > 0).then_some(Round { series, number: played.saturating_add(1) })
    }

    /// What the replays of a series have as `Round::series`. Two parts of a split room may give
    /// one number to two bouts, so the bout is part of it.
    pub fn series_id(&self, first_match: u32, bout: Option<BoutId>) -> u64 {
        self.room.0.wrapping_add(u64::from(bout.unwrap_or(0)) << 32 | u64::from(first_match))
    }

    /// Why the next match cannot start yet, if there is a reason.
    pub(super) fn check_start(&self, catalogue: &Catalogue) -> Result<(), Refusal> {
        match &self.format {
            _ if self.in_match() => return Err(Refusal::InMatch),
            _ if self.is_finished() => return Err(Refusal::Finished),
            Format::SignUp { .. } => return Err(Refusal::NotDrawn),
            Format::Tournament(tournament) => tournament.check_start()?,
            Format::Fixed | Format::Queue { .. } => {}
        }
        let options = &self.settings.options;
        let game = catalogue.find(&options.game)?;
        game.check_seats(options, self.table().seats().len())?;
        game.check_teams(options, self.table().teams().into_iter())?;
        let first = |refusal: fn(_) -> Refusal, holds_up: &dyn Fn(&Member) -> bool| {
            self.players()
                .find(|it| holds_up(it))
                .map_or(Ok(()), |it| Err(refusal(it.name.clone())))
        };
        first(Refusal::Away, &|it| it.away.is_some())?;
        // To start the match is to be ready for it.
        first(Refusal::NotReady, &|it| !it.ready && it.id != self.controller())?;
        first(Refusal::Connecting, &|it| !it.is_connected && it.id != self.host())
    }

    /// Holds after every edit. A roster from the network or the disk is taken only if it does.
    pub(super) fn is_valid(&self, catalogue: &Catalogue) -> bool {
        let ids = Ids::from_iter(self.members.iter().map(|member| member.id));
        let (seated, playing) = (self.table().seated(), self.seated_or_waiting());
        let plays = |it: &&Member| it.access == Access::Plays && playing.contains(it.id);
        let fits = |game| {
            let seating = Seating::of(game, &self.settings.options);
            self.tables.iter().all(|table| table.is_valid(seating))
        };
        ids.len() <= Self::MAX_MEMBERS
            && ids.are_distinct()
            // So each of them is a member who may play, and none is there twice.
            && self.members.iter().filter(plays).count() == playing.len()
            && ids.contains(self.host())
            && self.members.iter().all(|it| it.is_valid(seated.contains(it.id)))
            && self.kicked.len() <= MAX_KICKS
            && self.score.is_valid()
            && self.last_match().is_none_or(|it| it.newcomers.len() <= it.seats.len())
            && self.settings.check(catalogue).is_ok_and(fits)
            && self.format.check(&self.settings, catalogue).is_ok()
    }
}
