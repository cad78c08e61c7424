//! The match that this member plays or watches, and how it comes to one as a guest or after a restart.

use std::time::Duration;

use super::contest::Entry;
use super::epoch::{MatchId, Start};
use super::links::Links;
use super::local::Local;
use super::message::{MatchMessage, encode};
use super::pledge::Pledge;
use super::roster::End;
use super::spectating::Watching;
use super::{Contest, Farewell, Refusal, RoomEvent, Roster};
use crate::limiter::Limiter;
use crate::netplay::{ConfirmedLog, MemberId, Violation};
use crate::replay::Replay;

/// Each match is a new file on a guest's disk.
const NEW_MATCHES: Limiter = Limiter::new(20, Duration::from_millis(500));
/// Word of a match can overtake the roster that names it. This holds the epochs of the longest.
const MAX_EARLY_MESSAGES: usize = 512;
/// From one sender, in all.
const MAX_EARLY_BYTES: usize = 2 << 20;
const EARLY_LIMIT: Duration = Duration::from_secs(30);

pub(super) type MatchEnd = (MatchId, End);

pub(super) struct Matches {
    /// The match being played here, or the last one.
    pub(super) contest: Option<Contest>,
    /// How the last one ended here. It is saved, since the host may not have lived to see it.
    pub(super) result: Option<MatchEnd>,
    pub(super) watching: Watching,
    /// The match that we were in before a restart, and its replay, until the room turns out to have it.
    remembered: Option<(Pledge, Option<Box<Replay>>)>,
    /// The match that was going on when we came in.
    entered_during: Option<MatchId>,
    parked: Vec<Parked>,
    new_matches: Limiter,
}

enum Early {
    Start(Box<Start>),
    Message(Box<MatchMessage>),
}

/// Word of a match that we are not in yet.
struct Parked {
    from: MemberId,
    id: MatchId,
    at: Duration,
    /// As it was sent. A sender has only one start, which counts for nothing.
    bytes: usize,
    early: Early,
}

impl Matches {
    pub(super) fn new(
        pledge: Option<Pledge>,
        replay: Option<Replay>,
        result: Option<MatchEnd>,
    ) -> Self {
        let (contest, watching, entered_during, parked) = Default::default();
        let remembered = pledge.map(|pledge| (pledge, replay.map(Box::new)));
        Self {
            contest,
            result,
            watching,
            remembered,
            entered_during,
            parked,
            new_matches: NEW_MATCHES,
        }
    }

    pub(super) fn live(&self) -> Option<&Contest> {
        self.contest.as_ref().filter(|contest| contest.is_live())
    }

    pub(super) fn live_mut(&mut self) -> Option<&mut Contest> {
        self.contest.as_mut().filter(|contest| contest.is_live())
    }

    pub(super) fn pledge(&self) -> Option<&Pledge> {
        self.contest.as_ref().map(Contest::pledge).or(self.remembered.as_ref().map(|it| &it.0))
    }

    pub(super) fn enter_during(&mut self, roster: &Roster) {
        self.entered_during = roster.table().live().map(|it| it.id);
    }

    /// A member that broke the rules is not waited for.
    pub(super) fn bar(&mut self, member: MemberId, farewell: &Farewell) {
        if let Some(contest) = self.contest.as_mut().filter(|_| farewell.is_for_misconduct()) {
            contest.bar(member);
        }
    }

    pub(super) fn begin(
        &mut self,
        pledge: Pledge,
        entry: Entry,
        wait: Duration,
        local: &mut Local,
    ) -> Result<(), Refusal> {
        let Local { identity, catalogue, links, .. } = local;
        let mut contest =
            Contest::new(identity, catalogue, pledge, entry, links.now() + wait, links)?;
        contest.brief_participants(links);
        (self.contest, self.remembered) = (Some(contest), None);
        Ok(())
    }

    /// Enters the match that the roster names, if we are one of its players.
    pub(super) fn follow(&mut self, roster: &Roster, local: &mut Local) {
        self.enter(roster, local);
        self.live_mut().into_iter().for_each(|it| it.follow_roster(roster, &mut local.links));
    }

    fn enter(&mut self, roster: &Roster, local: &mut Local) {
        let now = local.links.now();
        self.parked.retain(|parked| now < parked.at + EARLY_LIMIT && local.links.has(parked.from));
        let is_new = |&id: &MatchId| self.contest.as_ref().is_none_or(|it| it.id() != id);
        let Some(id) = roster.last_match().map(|it| it.id).filter(is_new) else { return };
        self.contest.iter_mut().for_each(|contest| contest.interrupt(&mut local.links));
        self.pass_on_conclusion(local);
        let has_dropped_in = roster.table().live().is_some_and(|it| it.has_newcomer(local.me));
        let has_part = |start: &Start| {
            roster.in_match() && (has_dropped_in || start.member_ids().contains(&local.me))
        };
        let announced = self.parked.iter().find_map(|parked| match &parked.early {
            Early::Start(start) if parked.id == id && has_part(start) => Some(Start::clone(start)),
            _ => None,
        });
        let remembered =
            self.remembered.take_if(|(pledge, _)| pledge.id == id && pledge.members().len() > 1);
        let (pledge, entry) = match (remembered, announced) {
            (Some((pledge, replay)), _) => (pledge, Entry::Restarted(replay)),
            (None, Some(start)) if has_dropped_in => {
                (Pledge::new(start, local.catalogue), Entry::WithoutLog)
            }
            (None, Some(start)) if self.entered_during == Some(id) => {
                (Pledge::new(start, local.catalogue), Entry::Restarted(None))
            }
            (None, Some(start)) => {
                let first = local.catalogue.start(&start.header.setup).ok();
                let first = first.filter(|_| start.first_frame == 0);
                let log = first.map(|first| Box::new(ConfirmedLog::new(&start.header, first)));
                (Pledge::new(start, local.catalogue), log.map_or(Entry::WithoutLog, Entry::WithLog))
            }
            (None, None) => return,
        };
        let has_begun =
            self.new_matches.allow(now) && self.begin(pledge, entry, Duration::ZERO, local).is_ok();
        for Parked { from, early, .. } in
            Vec::from_iter(self.parked.extract_if(.., |it| it.id == id))
        {
            let heard = match early {
                Early::Message(message) if has_begun => {
                    self.hear(from, id, *message, Some(roster), local)
                }
                Early::Start(_) if !has_begun => Err(Violation::OutOfRange),
                Early::Message(_) | Early::Start(_) => Ok(()),
            };
            heard.unwrap_or_else(|violation| local.links.strike(from, violation));
        }
    }

    pub(super) fn hear_start(
        &mut self,
        from: MemberId,
        start: Box<Start>,
        roster: Option<&Roster>,
        local: &Local,
    ) -> Result<(), Violation> {
        match start.id() {
            id if self.contest.as_ref().is_some_and(|contest| contest.id() == id) => Ok(()),
            _ if !start.is_sound() || !start.member_ids().contains(&from) => {
                Err(Violation::OutOfRange)
            }
            // One is enough, and only a member can be in a match of this room.
            id if roster.is_none_or(|roster| roster.knows(from)) => {
                self.parked.retain(|parked| parked.from != from);
                self.park(Parked {
                    from,
                    id,
                    at: local.links.now(),
                    bytes: 0,
                    early: Early::Start(start),
                })
            }
            _ => Ok(()),
        }
    }

    fn park(&mut self, new: Parked) -> Result<(), Violation> {
        let theirs = self.parked.iter().filter(|parked| parked.from == new.from);
        if theirs.clone().count() == MAX_EARLY_MESSAGES {
            return Err(Violation::TooFast);
        }
        if theirs.map(|parked| parked.bytes).sum::<usize>() + new.bytes > MAX_EARLY_BYTES {
            return Err(Violation::TooLarge);
        }
        self.parked.push(new);
        Ok(())
    }

    pub(super) fn hear(
        &mut self,
        from: MemberId,
        id: MatchId,
        message: MatchMessage,
        roster: Option<&Roster>,
        Local { me, links, .. }: &mut Local,
    ) -> Result<(), Violation> {
        let is_hosted_by = |host| roster.is_some_and(|it| it.host() == host);
        let may_watch = is_hosted_by(*me) && roster.is_some_and(|it| it.may_watch(from));
        let is_busy = self.live().is_some();
        match (self.contest.as_mut().filter(|contest| contest.id() == id), message) {
            (contest, MatchMessage::Log(chunk))
                if contest.as_ref().is_none_or(|it| !it.is_live()) =>
            {
                if is_busy || !is_hosted_by(from) {
                    self.watching.miss(id, &chunk);
                    return Ok(());
                }
                self.watching.hear(from, (id, chunk), &mut self.new_matches, links)
            }
            (Some(contest), MatchMessage::Fetch) if !contest.is_played_by(from) => {
                if may_watch {
                    contest.show_again_to(from, links);
                }
                Ok(())
            }
            (Some(contest), message) => contest.handle(from, message, links),
            (None, MatchMessage::Fetch | MatchMessage::Received(_)) => Ok(()),
            // Only a player's messages are worth keeping, and those follow its `Start`.
            (None, message) if self.parked.iter().any(|it| (it.from, it.id) == (from, id)) => {
                let (at, bytes) = (links.now(), encode(&message).len());
                self.park(Parked { from, id, at, bytes, early: Early::Message(message.into()) })
            }
            (None, _) => Ok(()),
        }
    }

    /// Whoever arrives after the end waits for the next match.
    pub(super) fn feed_spectators(&mut self, roster: &Roster, links: &Links) {
        if let Some(contest) = self.live_mut() {
            let plays = |guest| roster.last_match().is_some_and(|it| it.has_newcomer(guest));
            let audience =
                roster.guests().into_iter().filter(|&it| roster.may_watch(it) && !plays(it));
            audience.for_each(|guest| contest.show_to(guest, links));
        }
    }

    /// Says whether the match has just ended.
    pub(super) fn pass_on_conclusion(&mut self, local: &mut Local) -> bool {
        let Some(contest) = &mut self.contest else { return false };
        let Some(conclusion) = contest.take_conclusion() else { return false };
        self.result = Some((contest.id(), conclusion.end));
        local.links.tell(RoomEvent::Concluded(Box::new(conclusion)));
        true
    }
}
