//! One match among its members, from the start to a result that they agree on.
//!
//! It is either played, in one epoch, or stopped. Whatever stopped it, the way on is the same:
//! report, adopt the best log, and sign the next epoch. `docs/membership.md` gives the rules.

mod catch_up;
mod controls;
mod ending;
mod participants;
mod play;
mod regroup;
mod waiting;

use std::collections::BTreeMap;
use std::time::Duration;

pub(super) use regroup::Report;

use self::participants::Participant;
use self::play::Session;
use self::regroup::Stop;
use super::epoch::{EpochId, MatchId};
use super::feed::{Feed, Reader};
use super::identity::Identity;
use super::links::Links;
use super::message::{Ending, MatchMessage, Message, PlayMessage};
use super::pause::Pauses;
use super::pledge::Pledge;
use super::witnesses::Witnesses;
use super::{Conclusion, PauseStatus, Refusal, RoomEvent};
use crate::catalogue::Catalogue;
use crate::netplay::{
    ConfirmedLog, CueFilter, DesyncWatch, InputSource, MemberId, Pacer, RollbackFault, Violation,
};
use crate::replay::{Chat, Header, Replay, Writer};
use crate::sim::{Cue, Name, SeatSet, State};

/// How the rollback has gone at this peer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetStats {
    pub rollbacks: u32,
    pub max_rollback: u32,
    pub last_rollback: u32,
    /// The depths of all rollbacks, added up.
    pub rolled_back_frames: u64,
    pub stalled_ticks: u32,
    pub delay_frames: u8,
    /// The longest round trip to another player, when last there was one.
    pub ping: Option<Duration>,
}

/// How this peer comes to a match.
pub(super) enum Entry {
    /// At its start, with the log up to its first frame.
    WithLog(Box<ConfirmedLog>),
    /// At its start, which is a frame of a replay that only the host has.
    WithoutLog,
    /// After a restart, with what was recorded before it.
    Restarted(Option<Box<Replay>>),
}

enum Phase {
    Playing,
    Stopped(Box<Stop>),
    /// With the ending that every voter confirmed, if there is one.
    Over(Option<Ending>),
}

pub struct Contest {
    identity: Identity,
    catalogue: &'static Catalogue,
    me: MemberId,
    pledge: Pledge,
    is_unsaved: bool,
    phase: Phase,
    participants: BTreeMap<MemberId, Participant>,

    log: ConfirmedLog,
    /// The epoch that the log's last frames belong to. `None` until a log has been fetched.
    logged: Option<EpochId>,
    feed: Feed,
    /// Kept out of the feed, and so put back when the replay is written again.
    team_chat: Vec<Chat>,
    /// What we had recorded before a restart, to hold a fetched log against.
    recorded_before: Option<Box<Replay>>,
    /// Since a restart, we have played in no epoch.
    has_restarted: bool,
    /// Whether `RoomEvent::Started` has gone out. After a restart that waits until the seat is still ours.
    is_shown: bool,

    /// Of the logged epoch, if we have played in it.
    session: Option<Session>,
    pacer: Pacer,
    pauses: Pauses,
    desync_watch: DesyncWatch,
    cues: CueFilter,
    stats: NetStats,
    /// Our seats that are giving up, and all those that the replay already says have left.
    resigning: SeatSet,
    recorded_departures: SeatSet,
    /// When the match last moved, or had a reason not to.
    moved_at: Duration,
    now: Duration,
    /// When this process last went on after standing still.
    woke_at: Option<Duration>,
    /// Those whom play has been waiting for long enough to show it.
    awaited: Vec<MemberId>,
    conclusion: Option<Conclusion>,
}

impl Contest {
    pub(super) fn new(
        identity: &Identity,
        catalogue: &'static Catalogue,
        pledge: Pledge,
        entry: Entry,
        first_tick: Duration,
        links: &mut Links,
    ) -> Result<Self, Refusal> {
        let (me, now) = (identity.credential.id(), links.now());
        let has_restarted = matches!(entry, Entry::Restarted(_));
        let header = &pledge.start.header;
        let empty_log = || catalogue.start(&header.setup).map(|it| ConfirmedLog::new(header, it));
        let (log, logged, recorded_before) = match entry {
            Entry::WithLog(log) => (*log, Some(pledge.epoch_id()), None),
            Entry::WithoutLog => (empty_log()?, None, None),
            Entry::Restarted(replay) => (empty_log()?, None, replay),
        };
        let others = pledge.members().iter().filter(|&&member| member != me);
        let participants: BTreeMap<_, _> =
            others.map(|&member| (member, Participant::default())).collect();
        let chat = recorded_before.iter().flat_map(|replay| &replay.chat);
        let mut contest = Self {
            identity: identity.clone(),
            catalogue,
            me,
            is_unsaved: true,
            phase: if pledge.is_closed {
                Phase::Over(None)
            } else {
                Phase::Stopped(Stop::new(now, false))
            },
            logged,
            feed: Feed::default(),
            team_chat: chat.filter(|line| line.team_only).cloned().collect(),
            recorded_before,
            has_restarted,
            is_shown: false,
            session: None,
            pacer: Pacer::starting_at(first_tick),
            pauses: Pauses::new(!participants.is_empty()),
            desync_watch: DesyncWatch::starting_at(log.frames()),
            cues: CueFilter::default(),
            stats: NetStats { delay_frames: pledge.start.delay_frames, ..NetStats::default() },
            resigning: SeatSet::EMPTY,
            recorded_departures: log.state().departed(),
            moved_at: first_tick,
            now,
            woke_at: None,
            awaited: Vec::new(),
            conclusion: None,
            participants,
            log,
            pledge,
        };
        if logged.is_some() {
            if contest.participants.is_empty() || contest.log.frames() == 0 {
                contest.play_epoch(links)?;
            }
            contest.show(links);
            contest.pass_on_log(links);
        }
        Ok(contest)
    }

    pub(super) fn id(&self) -> MatchId {
        self.pledge.id
    }

    pub fn header(&self) -> &Header {
        &self.pledge.start.header
    }

    pub fn is_live(&self) -> bool {
        !matches!(self.phase, Phase::Over(_))
    }

    /// Whether there is anything to draw yet, which takes a moment after a restart.
    pub(super) fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Whether this peer waits for others, or to be let back in.
    pub fn is_stopped(&self) -> bool {
        matches!(self.phase, Phase::Stopped(_))
    }

    /// The state to show: the newest while play goes on, and the agreed one otherwise.
    pub fn state(&self) -> &State {
        match &self.session {
            Some(session) if self.is_live() && !self.log.state().has_ended() => session.newest(),
            _ => self.log.state(),
        }
    }

    pub fn confirmed_frames(&self) -> u32 {
        self.log.frames()
    }

    pub fn stats(&self) -> NetStats {
        self.stats
    }

    pub fn pause_status(&self) -> Option<PauseStatus> {
        self.pauses
            .status(self.now, |by| self.name_of(by))
            .filter(|_| matches!(self.phase, Phase::Playing))
    }

    /// Who is keeping play waiting, from a second on and until they count as away.
    pub fn waiting_for(&self) -> Vec<Name> {
        let awaited = self.awaited.iter().filter(|_| matches!(self.phase, Phase::Playing));
        awaited.map(|&member| self.name_of(member)).collect()
    }

    /// The seats of the people at a member's machine, without the bots that it runs.
    pub fn seats_of(&self, member: MemberId) -> SeatSet {
        let seats = (0..).zip(&self.pledge.start.owners);
        seats.filter(|(_, owner)| **owner == Some(member)).map(|(seat, _)| seat).collect()
    }

    fn name_of(&self, member: MemberId) -> Name {
        let seat = self.seats_of(member).iter().next();
        seat.map_or_else(
            || Name::new("Host"),
            |seat| self.header().setup.seats[usize::from(seat)].name.clone(),
        )
    }

    /// The cues since the last call, each event once.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.take()
    }

    pub(super) fn take_conclusion(&mut self) -> Option<Conclusion> {
        self.conclusion.take()
    }

    pub(super) fn pledge(&self) -> &Pledge {
        &self.pledge
    }

    /// Whether the pledge has changed since the last call.
    pub(super) fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.is_unsaved)
    }

    pub(super) fn feed(&self) -> &Feed {
        &self.feed
    }

    /// Plays on with no count of three.
    pub(super) fn skip_count(&mut self) {
        self.pauses.begin_epoch(self.now, None);
    }

    pub(super) fn log_so_far(&mut self, links: &mut Links) -> &[u8] {
        self.log.flush();
        self.pass_on_log(links);
        self.feed.bytes()
    }

    /// Starts the feed for somebody who is not playing, unless they have it already.
    pub(super) fn show_to(&mut self, member: MemberId, links: &Links) {
        let has_been_left_out = |participant: &Participant| {
            participant.over == Some(None)
                && matches!(self.phase, Phase::Playing)
                && !self.pledge.epoch().voters.contains(&member)
        };
        if self.is_shown
            && self.feed.reader(member).is_none()
            && self.participants.get(&member).is_none_or(has_been_left_out)
        {
            self.feed.enrol(member, Reader::Spectator, links);
        }
    }

    /// For a spectator whose feed has broken off, even if the match has ended since.
    pub(super) fn show_again_to(&mut self, member: MemberId, links: &Links) {
        if self.is_shown {
            self.feed.enrol(member, Reader::Spectator, links);
        }
    }

    pub(super) fn is_played_by(&self, member: MemberId) -> bool {
        self.participants.contains_key(&member) && !self.is_out(member)
    }

    pub(super) fn has_played_in_epoch(&self) -> bool {
        self.session.is_some()
    }

    pub(super) fn record_chat(&mut self, line: Chat, links: &mut Links) {
        if line.team_only {
            links.tell(RoomEvent::Recorded(line.to_record()));
            self.team_chat.push(line);
        } else {
            self.log.writer.chat(&line);
            self.pass_on_log(links);
        }
    }

    pub(super) fn handle(
        &mut self,
        from: MemberId,
        message: MatchMessage,
        links: &mut Links,
    ) -> Result<(), Violation> {
        self.set_time(links.now());
        if let MatchMessage::Received(bytes) = message {
            self.feed.acknowledge(from, bytes);
            return Ok(());
        }
        let participant = self.participants.get_mut(&from).ok_or(Violation::NotAllowed)?;
        participant.follow_link(links.serial(from));
        match message {
            MatchMessage::Over(ending) => {
                participant.over = Some(ending);
                self.feed.dismiss(|member, reader| member == from && reader == Reader::Player);
            }
            MatchMessage::Fetch if self.logged.is_some() => {
                self.log.flush();
                self.pass_on_log(links);
                self.feed.enrol(from, Reader::Player, links);
            }
            _ if matches!(self.phase, Phase::Over(_)) => {}
            MatchMessage::Report(report) => self.hear_report(from, report),
            MatchMessage::During(epoch, message) if Some(epoch) == self.logged => {
                self.hear_of_play(from, message)?
            }
            MatchMessage::Propose(epoch) => self.hear_proposal(from, epoch, links)?,
            MatchMessage::Sign(epoch, signature) => self.hear_signature(from, epoch, signature)?,
            MatchMessage::Opened(certificate) => self.hear_certificate(certificate, links)?,
            MatchMessage::Goodbye(goodbye) => self.pledge.hear_goodbye(goodbye)?,
            MatchMessage::Log(chunk) => self.hear_log(from, &chunk, links)?,
            MatchMessage::During(..) | MatchMessage::Fetch | MatchMessage::Received(_) => {}
        }
        Ok(())
    }

    /// `spectator_delay` is how long their feed is held back.
    pub(super) fn tick(
        &mut self,
        source: InputSource,
        witnesses: &Witnesses,
        spectator_delay: Duration,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        self.set_time(links.now());
        self.participants.iter_mut().for_each(|(&member, it)| it.follow_link(links.serial(member)));
        if self.is_live() {
            self.stats.ping =
                self.participants.keys().filter_map(|&it| links.ping(it)).max().or(self.stats.ping);
            self.look_for_trouble(witnesses, links);
            self.note_absences(links);
            self.regroup(witnesses, links)?;
            self.play(source, links)?;
            self.record_departures();
            self.look_for_ending(links);
            self.end_wait_in_time(witnesses, links)?;
            self.pass_on_log(links);
        }
        if matches!(self.phase, Phase::Playing) {
            self.feed.settle(self.desync_watch.agreed(&self.table_mates(), &self.log));
        }
        self.brief_participants(links);
        self.feed.send(self.pledge.id, spectator_delay, links);
        Ok(())
    }

    fn show(&mut self, links: &mut Links) {
        if !std::mem::replace(&mut self.is_shown, true) {
            links.tell(RoomEvent::Started(Box::new(self.header().clone())));
        }
    }

    /// Hands what has been written to the feed and to the disk.
    fn pass_on_log(&mut self, links: &mut Links) {
        let bytes = self.log.writer.take();
        if self.logged.is_some() && !bytes.is_empty() {
            let first = self.feed.bytes().is_empty().then(|| self.split_log(&bytes));
            let first = first.map(|(header, records)| [&header, records].concat());
            self.feed.extend(self.now, self.log.frames(), first.as_ref().unwrap_or(&bytes));
            if self.is_shown {
                links.tell(RoomEvent::Recorded(bytes));
            }
        }
    }

    /// A log's header as the feed has it, and its records.
    fn split_log<'a>(&self, log: &'a [u8]) -> (Vec<u8>, &'a [u8]) {
        let length = Writer::new(self.header()).take().len();
        (Writer::new(&self.header().without_keys()).take(), &log[length..])
    }

    fn send(&self, to: MemberId, message: MatchMessage, links: &mut Links) {
        links.send(to, &Message::Match(self.pledge.id, message));
    }

    /// The other voters of the logged epoch.
    fn table_mates(&self) -> Vec<MemberId> {
        let epoch = self.logged.and_then(|id| self.pledge.find(id));
        let voters = epoch.into_iter().flat_map(|epoch| &epoch.voters);
        voters.copied().filter(|&voter| voter != self.me).collect()
    }

    fn tell_table(&self, message: PlayMessage, links: &mut Links) {
        if let Some(epoch) = self.logged {
            let message = Message::Match(self.pledge.id, MatchMessage::During(epoch, message));
            links.send_to_all(self.table_mates(), &message);
        }
    }
}
