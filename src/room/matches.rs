//! How a room comes to a match, as its host, as a guest or after a restart, and what follows from its end.

use std::time::Duration;

use super::contest::Entry;
use super::epoch::{MatchId, Start};
use super::message::{MatchMessage, encode};
use super::pledge::Pledge;
use super::{Contest, Holder, Refusal, Room, RoomEvent, Roster};
use crate::catalogue::{GameEntry, SeatOptions};
use crate::netplay::{ConfirmedLog, MAX_DELAY_FRAMES, MemberId, Nonsense};
use crate::replay::{Header, Replay, TakeOver};
use crate::sim::{Outcome, Seat, SeatSet, Setup};

const ROUND_TRIP_PER_DELAY_FRAME: Duration = Duration::from_millis(50);
/// Word of a match can overtake the roster that names it. This holds the epochs of the longest.
const MAX_EARLY_MESSAGES: usize = 512;
const MAX_EARLY_BYTES: usize = 4096;
const EARLY_LIMIT: Duration = Duration::from_secs(30);

pub(super) enum Early {
    Start(Box<Start>),
    Message(MatchMessage),
}

/// Word of a match that we are not in yet.
pub(super) struct Parked {
    from: MemberId,
    id: MatchId,
    at: Duration,
    early: Early,
}

impl Room {
    /// Why the next match cannot start yet, if there is a reason.
    pub(crate) fn check_start(&self) -> Result<(), Refusal> {
        match (&self.host, &self.roster, self.game()) {
            _ if self.closed.is_some() => Err(Refusal::NotInRoom),
            (Some(host), Some(roster), Some(game)) => host.check_start(game, roster, &self.links),
            _ => Err(Refusal::NotHost),
        }
    }

    /// Whether everybody who is being fed the last match has all of it, so that this peer can go.
    pub(crate) fn feed_is_delivered(&self) -> bool {
        self.contest.as_ref().is_none_or(|contest| contest.feed().is_delivered())
    }

    /// Whether the guests know all that this peer knows as their host.
    pub(crate) fn has_told_guests(&self) -> bool {
        self.host.iter().zip(&self.roster).all(|(host, roster)| host.has_published(roster))
    }

    /// The next match goes on from a frame of `replay`, with its rules and its seats.
    pub(crate) fn play_on_from(&mut self, replay: Replay, frame: u32) -> Result<(), Refusal> {
        let game = self.catalogue.find(&replay.setup().options.game)?;
        self.shared_revision(game, [replay.setup().revision].into_iter())?;
        let (Some(host), Some(roster)) = (&mut self.host, &mut self.roster) else {
            return Err(Refusal::NotHost);
        };
        if roster.in_match() {
            return Err(Refusal::InMatch);
        }
        roster.go_on_from(game, &replay, frame)?;
        host.replay = Some(Box::new(replay));
        Ok(())
    }

    /// `started_at` is the date for the replay, in seconds since 1970.
    pub(crate) fn start(
        &mut self,
        now: Duration,
        seed: u64,
        started_at: i64,
    ) -> Result<(), Refusal> {
        self.links.set_time(now);
        self.arrange();
        self.check_start()?;
        let (Some(host), Some(roster), Some(game)) = (&self.host, &self.roster, self.game()) else {
            return Err(Refusal::NotHost);
        };
        let (options, seats) = (roster.settings.options.clone(), self.seats_for(game, roster));
        let from = host.replay.clone().zip(roster.resumption.as_ref().map(|from| from.frame));
        let setup = match &from {
            None => {
                let revision = self.shared_revision(game, 1..=game.revision)?;
                Setup { options, revision, seed, seats }
            }
            // A seat's options are part of what the earlier frames were played with.
            Some((replay, _)) => {
                self.shared_revision(game, [replay.setup().revision].into_iter())?;
                let keep =
                    |(Seat { name, bot, .. }, old): (_, &Seat)| Seat { name, bot, ..old.clone() };
                let seats = seats.into_iter().zip(&replay.setup().seats).map(keep).collect();
                Setup { options, seats, ..replay.setup().clone() }
            }
        };
        let mut header = Header {
            round: roster.next_round(),
            resumed_at: from.as_ref().map(|from| from.1),
            ..Header::new(setup, started_at)
        };
        let owners = roster.owners();
        if owners.iter().flatten().any(|&owner| owner != self.me) {
            // A companion has no key, and is known by name.
            let key = |seat| roster.members.iter().find(|it| roster.seat_of(it.id) == Some(seat));
            header.keys = (0..owners.len()).map(|seat| Some(key(seat)?.key)).collect();
        }
        self.open_match(header, owners, from.as_ref().map(|(replay, frame)| (&**replay, *frame)))
    }

    /// The roster would not hold everybody's options for every game, so they come from the links.
    fn seats_for(&self, game: &GameEntry, roster: &Roster) -> Vec<Seat> {
        let of_bots = SeatOptions::of_bots(&[game]);
        let mut seats = roster.lineup();
        for (seat, place) in seats.iter_mut().zip(&roster.seats) {
            let chosen = match place.holder {
                Holder::Member(id) if id == self.me => Some(&self.arrival.person.seat_options),
                Holder::Member(id) => {
                    self.links.get(id).map(|it| &it.introduction.arrival.person.seat_options)
                }
                Holder::Companion { owner, number, .. } => {
                    let index = usize::from(number.saturating_sub(1));
                    self.couch_of(owner)
                        .and_then(|couch| couch.get(index))
                        .map(|it| &it.seat_options)
                }
                Holder::Bot { .. } | Holder::Vacant => None,
            };
            seat.values = chosen.unwrap_or(&of_bots).for_seat(game);
        }
        seats
    }

    /// Plays on from a frame of a replay, in a room that has no guests.
    pub(crate) fn take_over(
        &mut self,
        now: Duration,
        replay: &Replay,
        from: TakeOver,
        started_at: i64,
    ) -> Result<(), Refusal> {
        self.links.set_time(now);
        let seats = 0..replay.setup().seats.len() as u8;
        if !replay.goes_on_from(from.frame)
            || !seats.contains(&from.seat)
            || replay.departed_by(from.frame).contains(from.seat)
        {
            return Err(Refusal::NothingToTakeOver);
        }
        let mut header =
            Header { taken_over: Some(from), ..Header::new(replay.setup().clone(), started_at) };
        header.setup.options.frame_limit = None;
        let owners = seats.map(|seat| (seat == from.seat).then_some(self.me)).collect();
        self.open_match(header, owners, Some((replay, from.frame)))
    }

    /// The match in progress, as a replay.
    pub(crate) fn log_so_far(&mut self) -> Option<Replay> {
        self.catalogue.read_replay(self.contest.as_mut()?.log_so_far(&mut self.links)).ok()
    }

    /// Offline: drops the match in progress with no result, and plays on from a frame of `line`.
    pub(crate) fn rewind(
        &mut self,
        now: Duration,
        line: &Replay,
        frame: u32,
    ) -> Result<(), Refusal> {
        self.links.set_time(now);
        let owners =
            self.contest.as_ref().ok_or(Refusal::NothingToTakeOver)?.pledge().start.owners.clone();
        self.open_match(line.header.clone(), owners, Some((line, frame)))?;
        self.contest.iter_mut().for_each(Contest::skip_count);
        Ok(())
    }

    fn open_match(
        &mut self,
        header: Header,
        owners: Vec<Option<MemberId>>,
        from: Option<(&Replay, u32)>,
    ) -> Result<(), Refusal> {
        let (Some(host), Some(roster)) = (&mut self.host, &mut self.roster) else {
            return Err(Refusal::NotHost);
        };
        let game = self.catalogue.find(&header.setup.options.game)?;
        let mut log = ConfirmedLog::new(&header, game.start(&header.setup)?);
        from.into_iter().for_each(|(replay, frame)| log.follow(replay, frame));
        let guests: Vec<_> =
            roster.by_seniority().into_iter().filter(|&id| id != self.me).collect();
        let round_trip =
            guests.iter().filter_map(|&id| self.links.ping(id)).max().unwrap_or_default();
        let delay_frames = (round_trip.as_millis() / ROUND_TRIP_PER_DELAY_FRAME.as_millis())
            .min(MAX_DELAY_FRAMES.into());
        let credentials =
            guests.iter().filter_map(|&id| Some(self.links.get(id)?.introduction.credential));
        let start = Start {
            nonce: self.door.nonce(),
            header,
            members: [self.identity.credential].into_iter().chain(credentials).collect(),
            owners,
            delay_frames: if game.delays_input { delay_frames as u8 } else { 0 },
            wait_seconds: roster.settings.wait_seconds,
            witness: self.witnesses.steadiest(),
            first_frame: log.frames(),
            checksum: log.state().checksum(),
        };
        let pledge = Pledge::new(start, self.catalogue);
        roster.begin_match(pledge.id);
        host.replay = None;
        host.publish(roster, &mut self.links);
        // The host starts when the news has had time to reach the others.
        let wait = (round_trip / 2).min(Duration::from_secs(1));
        self.begin(pledge, Entry::WithLog(Box::new(log)), wait)?;
        self.feed_spectators();
        Ok(())
    }

    fn begin(&mut self, pledge: Pledge, entry: Entry, wait: Duration) -> Result<(), Refusal> {
        let first_tick = self.links.now() + wait;
        let mut contest = Contest::new(
            &self.identity,
            self.catalogue,
            pledge,
            entry,
            first_tick,
            &mut self.links,
        )?;
        contest.brief_fellows(&mut self.links);
        (self.contest, self.remembered) = (Some(contest), None);
        Ok(())
    }

    /// A guest enters the match that the roster names, if it is one of its players.
    pub(super) fn follow_fixture(&mut self) {
        let now = self.links.now();
        self.parked.retain(|parked| now < parked.at + EARLY_LIMIT && self.links.has(parked.from));
        let Some(roster) = &self.roster else { return };
        let Some(id) =
            roster.match_id().filter(|&id| self.contest.as_ref().is_none_or(|it| it.id() != id))
        else {
            return;
        };
        let is_live = roster.in_match();
        if let Some(contest) = &mut self.contest {
            contest.interrupt(&mut self.links);
            self.pass_on_conclusion();
        }
        let announced = self.parked.iter().find_map(|parked| match &parked.early {
            Early::Start(start) if parked.id == id && is_live => Some(Start::clone(start)),
            _ => None,
        });
        let remembered =
            self.remembered.take_if(|(pledge, _)| pledge.id == id && pledge.members().len() > 1);
        let (pledge, entry) = match (remembered, announced) {
            (Some((pledge, replay)), _) => (pledge, Entry::Restarted(replay)),
            (None, Some(start)) if self.entered_during == Some(id) => {
                (Pledge::new(start, self.catalogue), Entry::Restarted(None))
            }
            (None, Some(start)) => {
                let first = self.catalogue.start(&start.header.setup).ok();
                let first = first.filter(|_| start.first_frame == 0);
                let log = first.map(|first| ConfirmedLog::new(&start.header, first));
                (
                    Pledge::new(start, self.catalogue),
                    log.map_or(Entry::WithoutLog, |log| Entry::WithLog(Box::new(log))),
                )
            }
            (None, None) => return,
        };
        let has_begun =
            self.new_matches.allow(now) && self.begin(pledge, entry, Duration::ZERO).is_ok();
        let (parked, rest): (Vec<_>, _) =
            std::mem::take(&mut self.parked).into_iter().partition(|it| it.id == id);
        self.parked = rest;
        for Parked { from, early, .. } in parked {
            match early {
                Early::Message(message) if has_begun => {
                    if let Err(nonsense) = self.hear_of_match(from, id, message) {
                        self.links.strike(from, nonsense);
                    }
                }
                Early::Start(_) if !has_begun => self.links.strike(from, Nonsense::OutOfRange),
                Early::Message(_) | Early::Start(_) => {}
            }
        }
    }

    pub(super) fn hear_start(&mut self, from: MemberId, start: Box<Start>) -> Result<(), Nonsense> {
        if !start.is_sound() || ![from, self.me].iter().all(|id| start.member_ids().contains(id)) {
            return Err(Nonsense::OutOfRange);
        }
        match start.id() {
            id if self.contest.as_ref().is_some_and(|contest| contest.id() == id) => Ok(()),
            // One is enough, and only a member can be in a match of this room.
            id if self.roster.as_ref().is_none_or(|roster| roster.knows(from)) => {
                self.parked.retain(|parked| parked.from != from);
                self.park(from, id, Early::Start(start))
            }
            _ => Ok(()),
        }
    }

    fn park(&mut self, from: MemberId, id: MatchId, early: Early) -> Result<(), Nonsense> {
        if self.parked.iter().filter(|parked| parked.from == from).count() == MAX_EARLY_MESSAGES {
            return Err(Nonsense::TooFast);
        }
        if matches!(&early, Early::Message(message) if encode(message).len() > MAX_EARLY_BYTES) {
            return Err(Nonsense::TooLarge);
        }
        self.parked.push(Parked { from, id, at: self.links.now(), early });
        Ok(())
    }

    pub(super) fn hear_of_match(
        &mut self,
        from: MemberId,
        id: MatchId,
        message: MatchMessage,
    ) -> Result<(), Nonsense> {
        let may_watch = self.is_host() && self.roster.iter().any(|it| it.may_watch(from));
        match (self.contest.as_mut().filter(|contest| contest.id() == id), message) {
            (contest, MatchMessage::Log(chunk))
                if contest.as_ref().is_none_or(|it| !it.is_live()) =>
            {
                self.hear_feed(from, id, chunk)
            }
            (Some(contest), MatchMessage::Fetch) if !contest.is_played_by(from) => {
                if may_watch {
                    contest.show_again_to(from, &self.links);
                }
                Ok(())
            }
            (Some(contest), message) => contest.handle(from, message, &mut self.links),
            (None, MatchMessage::Fetch | MatchMessage::Received(_)) => Ok(()),
            // Only a player's messages are worth keeping, and those follow its `Start`.
            (None, message)
                if self.parked.iter().any(|parked| (parked.from, parked.id) == (from, id)) =>
            {
                self.park(from, id, Early::Message(message))
            }
            (None, _) => Ok(()),
        }
    }

    /// Whoever arrives after the end waits for the next match.
    pub(super) fn feed_spectators(&mut self) {
        let (Some(host), Some(roster), Some(contest)) =
            (&self.host, &self.roster, &mut self.contest)
        else {
            return;
        };
        if contest.is_live() && host.has_published(roster) {
            let audience = roster.guests().into_iter().filter(|&guest| roster.may_watch(guest));
            audience.for_each(|guest| contest.show_to(guest, &self.links));
        }
    }

    /// Drops the match in progress as it stands, as for an instant restart offline.
    pub(crate) fn abandon_match(&mut self) {
        self.contest.iter_mut().for_each(|contest| contest.leave(&mut self.links));
        self.pass_on_conclusion();
    }

    /// Every player counts the result in its own roster too, in case the host does not live to.
    pub(super) fn pass_on_conclusion(&mut self) {
        let Some(contest) = &mut self.contest else { return };
        let (id, Some(conclusion)) = (contest.id(), contest.take_conclusion()) else { return };
        let has_earned =
            |&seat: &u8| !conclusion.away.contains(seat) && !conclusion.left.contains(seat);
        let winners: SeatSet = conclusion.result.winners.iter().filter(has_earned).collect();
        let winners = (conclusion.result.outcome != Outcome::Interrupted).then_some(winners);
        self.last_result = conclusion.stands.then_some((id, winners));
        if let Some(roster) =
            self.roster.as_mut().filter(|_| conclusion.stands || self.host.is_some())
        {
            roster.end_match(id, winners);
            if let Some(host) = &mut self.host {
                roster.move_on();
                host.publish(roster, &mut self.links);
            }
        }
        self.links.tell(RoomEvent::Concluded(Box::new(conclusion)));
        self.review_at = Duration::ZERO;
    }
}
