//! One match among its members, from the start to a result that they agree on.
//!
//! It is either played, in one epoch, or stopped. Whatever stopped it, the way on is the same:
//! report, adopt the best log, and sign the next epoch. Up to four players trade inputs in a mesh. More
//! take the rows of a hub, whose voters are the host and its deputies. `docs/membership.md` gives the rules.

mod catch_up;
mod clock;
mod closing;
mod confirming;
mod controls;
mod deputies;
mod ending;
mod following;
mod hosting;
mod journal;
mod newcomers;
mod outvoted;
mod participants;
mod play;
mod proposal;
mod regroup;
mod stalls;
mod waiting;

use std::collections::BTreeMap;
use std::time::Duration;

pub(super) use regroup::Report;

use self::clock::Clock;
use self::deputies::Duty;
use self::journal::Journal;
use self::newcomers::Newcomer;
use self::outvoted::Inquiry;
use self::participants::Participant;
use self::play::Play;
use self::regroup::Stop;
use self::stalls::Stalls;
use super::epoch::MatchId;
use super::feed::{Feed, Reader};
use super::identity::Identity;
use super::links::Links;
use super::message::{Ending, MatchMessage, Message, PlayMessage};
use super::pause::Pauses;
use super::pledge::Pledge;
use super::witnesses::Witnesses;
use super::{Conclusion, PauseStatus, Refusal};
use crate::catalogue::Catalogue;
use crate::netplay::{
    ConfirmedLog, CueFilter, DesyncWatch, InputSource, MemberId, Pacer, RollbackFault, Violation,
};
use crate::replay::{Chat, Header, Replay};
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
    /// Frames that a hub has closed without this peer's own input.
    pub late_frames: u32,
    /// This peer's input delay, as it is now.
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
    Over {
        /// The one that every voter confirmed, if there is one.
        ending: Option<Ending>,
        has_played_in_epoch: bool,
    },
}

pub struct Contest {
    identity: Identity,
    catalogue: &'static Catalogue,
    me: MemberId,
    pledge: Pledge,
    is_unsaved: bool,
    phase: Phase,
    participants: BTreeMap<MemberId, Participant>,
    newcomers: Vec<Newcomer>,
    /// For each seat at this machine, the number of its person. The member's is 0.
    people: Vec<usize>,
    /// Who has the room's controls.
    controller: Option<MemberId>,
    journal: Journal,
    clock: Clock,
    /// Since a restart, we have played in no epoch.
    has_restarted: bool,

    /// Of the journal's epoch, if we have played in it and the match is not over.
    play: Option<Play>,
    pacer: Pacer,
    pauses: Pauses,
    stalls: Stalls,
    duty: Duty,
    /// In a hub: our log has ended at some time, and the ending that we have confirmed as a voter.
    has_reached_end: bool,
    closing: Option<Ending>,
    desync_watch: DesyncWatch,
    /// How often most voters have had another state than ours.
    differences: u8,
    inquiries: Vec<Inquiry>,
    cues: CueFilter,
    stats: NetStats,
    /// Our seats that are giving up.
    resigning: SeatSet,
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
        let participants: BTreeMap<_, _> = others
            .map(|&member| (member, Participant::at(pledge.start.seats_of(member))))
            .collect();
        let is_sworn = !has_restarted && pledge.epoch().voters.contains(&me);
        let mut contest = Self {
            identity: identity.clone(),
            catalogue,
            me,
            is_unsaved: true,
            phase: if pledge.is_closed {
                Phase::Over { ending: None, has_played_in_epoch: false }
            } else {
                Phase::Stopped(Stop::new(now, false))
            },
            clock: Clock::new(now, first_tick),
            has_restarted,
            play: None,
            pacer: Pacer::starting_at(first_tick),
            pauses: Pauses::new(!participants.is_empty()),
            stalls: Stalls::default(),
            duty: Duty { is_sworn, ..Duty::default() },
            has_reached_end: false,
            closing: None,
            desync_watch: DesyncWatch::among(&[], log.frames()),
            differences: 0,
            inquiries: Vec::new(),
            newcomers: Vec::new(),
            people: Vec::new(),
            controller: None,
            cues: CueFilter::default(),
            stats: NetStats::default(),
            resigning: SeatSet::EMPTY,
            conclusion: None,
            participants,
            journal: Journal::new(header, log, logged, recorded_before),
            pledge,
        };
        if logged.is_some() {
            // Others have to fetch a log that is not empty, and only a hub does not wait for that.
            if contest.participants.is_empty()
                || contest.journal.log.frames() == 0
                || contest.is_hub()
            {
                if contest.pledge.epoch().counts_down {
                    contest.pauses.count_down(now);
                }
                contest.play_epoch(links)?;
            }
            contest.journal.show(links);
            contest.journal.pass_on(now, links);
        }
        Ok(contest)
    }

    pub(super) fn id(&self) -> MatchId {
        self.pledge.id
    }

    pub fn header(&self) -> &Header {
        &self.pledge.start.header
    }

    /// Whether inputs go through the host.
    pub fn is_hub(&self) -> bool {
        self.pledge.is_hub
    }

    pub fn is_live(&self) -> bool {
        !matches!(self.phase, Phase::Over { .. })
    }

    /// Whether there is anything to draw yet, which takes a moment after a restart.
    pub(super) fn is_shown(&self) -> bool {
        self.journal.is_shown()
    }

    /// Whether this peer waits for others, or to be let back in.
    pub fn is_stopped(&self) -> bool {
        matches!(self.phase, Phase::Stopped(_))
    }

    /// The newest state while play goes on, and the agreed one otherwise.
    pub fn state(&self) -> &State {
        match &self.play {
            Some(play) if !self.journal.log.state().has_ended() => play.newest(),
            _ => self.journal.log.state(),
        }
    }

    pub fn confirmed_frames(&self) -> u32 {
        self.journal.log.frames()
    }

    /// The last that is in the replay.
    #[cfg(any(test, feature = "testing"))]
    pub fn final_state(&self) -> &State {
        self.journal.log.settled()
    }

    pub fn stats(&self) -> NetStats {
        self.stats
    }

    pub fn pause_status(&self) -> Option<PauseStatus> {
        self.pauses
            .status(self.clock.now, |by| self.name_of(by))
            .filter(|_| matches!(self.phase, Phase::Playing))
    }

    /// Who is keeping play waiting, from a second on and until they count as away.
    pub fn waiting_for(&self) -> Vec<Name> {
        let awaited = self
            .play
            .iter()
            .flat_map(|it| &it.awaited)
            .filter(|_| matches!(self.phase, Phase::Playing));
        awaited.map(|&member| self.name_of(member)).collect()
    }

    /// The seats of the people at a member's machine, without the bots that it runs.
    pub fn seats_of(&self, member: MemberId) -> SeatSet {
        match self.newcomers.iter().find(|it| it.member == member) {
            Some(newcomer) => SeatSet::from_iter([newcomer.seat]),
            None => self.pledge.start.seats_of(member),
        }
    }

    fn name_of(&self, member: MemberId) -> Name {
        if let Some(newcomer) = self.newcomers.iter().find(|it| it.member == member) {
            return newcomer.name.clone();
        }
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
        &self.journal.feed
    }

    /// Plays on with no count of three.
    pub(super) fn skip_count(&mut self) {
        self.pauses.begin_epoch(self.clock.now, None);
    }

    pub(super) fn log_so_far(&mut self, links: &mut Links) -> &[u8] {
        self.journal.so_far(self.clock.now, links)
    }

    /// Starts the feed for somebody who is not playing, unless they have it already.
    pub(super) fn show_to(&mut self, member: MemberId, links: &Links) {
        let has_been_left_out = |participant: &Participant| {
            participant.over == Some(None)
                && matches!(self.phase, Phase::Playing)
                && !self.pledge.epoch().voters.contains(&member)
        };
        if self.journal.is_shown()
            && self.journal.feed.reader(member).is_none()
            && self.participants.get(&member).is_none_or(has_been_left_out)
        {
            self.journal.feed.enrol(member, Reader::Spectator, links);
        }
    }

    /// For a spectator whose feed has broken off, even if the match has ended since.
    pub(super) fn show_again_to(&mut self, member: MemberId, links: &Links) {
        if self.journal.is_shown() {
            self.journal.feed.enrol(member, Reader::Spectator, links);
        }
    }

    pub(super) fn is_played_by(&self, member: MemberId) -> bool {
        self.participants.contains_key(&member) && !self.is_out(member)
    }

    pub(super) fn has_played_in_epoch(&self) -> bool {
        self.play.is_some() || matches!(self.phase, Phase::Over { has_played_in_epoch: true, .. })
    }

    pub(super) fn record_chat(&mut self, line: Chat, links: &mut Links) {
        self.journal.record_chat(line, self.clock.now, links);
    }

    pub(super) fn handle(
        &mut self,
        from: MemberId,
        message: MatchMessage,
        links: &mut Links,
    ) -> Result<(), Violation> {
        self.clock.set(links.now());
        if let MatchMessage::Received(bytes) = message {
            self.journal.feed.acknowledge(from, bytes);
            return Ok(());
        }
        // A newcomer's word may come ahead of the roster that seats it.
        let Some(participant) = self.participants.get_mut(&from) else {
            let game = self.catalogue.find(&self.header().setup.options.game).ok();
            let mode = game.and_then(|game| game.mode(&self.header().setup.options.mode));
            return mode.filter(|it| it.takes_newcomers).map(drop).ok_or(Violation::NotAllowed);
        };
        participant.follow_link(links.serial(from));
        match message {
            MatchMessage::Over(ending) => {
                participant.over = Some(ending);
                self.journal
                    .feed
                    .dismiss(|member, reader| member == from && reader == Reader::Player);
            }
            MatchMessage::Fetch if self.journal.epoch.is_some() => {
                self.journal.so_far(self.clock.now, links);
                self.journal.feed.enrol(from, Reader::Player, links);
            }
            _ if matches!(self.phase, Phase::Over { .. }) => {}
            MatchMessage::Rows(tag, packet) => self.hear_rows(from, tag, packet)?,
            MatchMessage::Outvoted(alone, piece) => {
                self.hear_outvoted(from, (alone, piece), links)?
            }
            MatchMessage::Report(report) => self.hear_report(from, report),
            MatchMessage::During(epoch, PlayMessage::Hold(hold)) => {
                if (epoch, from) == (self.pledge.epoch_id(), self.pledge.epoch().host)
                    && self.takes_rows(self.me)
                {
                    self.pauses.follow(self.clock.now, hold)
                }
            }
            MatchMessage::During(epoch, message) if Some(epoch) == self.journal.epoch => {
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
        self.clock.set(links.now());
        self.participants.iter_mut().for_each(|(&member, it)| it.follow_link(links.serial(member)));
        if self.is_live() {
            let pings = self.participants.iter().filter(|it| it.1.link().is_some());
            let ping = match self.takes_rows(self.me) {
                true => links.ping(self.pledge.epoch().host),
                false => pings.filter_map(|it| links.ping(*it.0)).max(),
            };
            self.stats.ping = ping.or(self.stats.ping);
            match self.phase {
                _ if self.takes_rows(self.me) => self.follow_host(links)?,
                Phase::Playing if self.is_hub() => self.keep_deputies(links)?,
                _ => self.look_for_trouble(witnesses, links),
            }
            self.note_absences(links);
            self.regroup(witnesses, links)?;
            self.play(source, links)?;
            self.sign_if_level(links);
            self.confirm_frames(links);
            self.look_for_ending(links);
            self.end_wait_in_time(witnesses, links)?;
            self.journal.pass_on(self.clock.now, links);
        }
        self.brief_participants(links);
        self.journal.feed.send(self.pledge.id, spectator_delay, links);
        Ok(())
    }

    fn send(&self, to: MemberId, message: MatchMessage, links: &mut Links) {
        links.send(to, &Message::Match(self.pledge.id, message));
    }

    /// The other voters of the logged epoch.
    fn table_mates(&self) -> Vec<MemberId> {
        let epoch = self.journal.epoch.and_then(|id| self.pledge.find(id));
        let voters = epoch.into_iter().flat_map(|epoch| &epoch.voters);
        voters.copied().filter(|&voter| voter != self.me).collect()
    }

    fn tell_table(&self, message: PlayMessage, links: &mut Links) {
        if let Some(epoch) = self.journal.epoch {
            let message = Message::Match(self.pledge.id, MatchMessage::During(epoch, message));
            match self.takes_rows(self.me) {
                true => links.send(self.pledge.epoch().host, &message),
                false => links.send_to_all(self.table_mates(), &message),
            }
        }
    }
}
