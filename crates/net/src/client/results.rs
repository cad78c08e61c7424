//! What a client makes of a match: its replay on disk, its summary and the records.

use std::path::PathBuf;

use tandem_core::catalogue::Ranking;
use tandem_core::netplay::{DesyncReport, PeerId};
use tandem_core::replay::{Header, MatchResult, ReplayError};
use tandem_core::room::{Conclusion, FeedPart, NetStats};
use tandem_core::sim::{
    COUNTDOWN_FRAMES, FRAMES_PER_SECOND, Fate, Options, Outcome, SeatSet, Verdict,
};

use super::phase::{Attended, Phase};
use super::playback::Lag;
use super::recording::Recording;
use super::{Client, ClientEvent, Config, Exemption, Playback, Record, Source, Summary, Warning};
use crate::store::profile::{Finished, Played, Profiles};
use crate::store::{library, replays, reports};
use crate::transport::Route;

/// A restart after this much play keeps the replay, in case it was a slip.
const KEPT_RESTART_FRAMES: u32 = 60 * FRAMES_PER_SECOND;

impl Client {
    pub(super) fn begin_playing(&mut self, header: Box<Header>) {
        if std::mem::take(&mut self.practice.is_rewinding) {
            return self.take_up_again(&[]);
        }
        self.practice = Default::default();
        // Whoever has just left the queue may not have seen the last match out.
        while self.follow_feed() {}
        let game = self.config.catalogue.find(&header.setup.options.game);
        if let Ok(room) = self.source.room_mut()
            && let (me, Some(contest), Ok(game)) = (room.me(), room.contest_mut(), game)
        {
            self.players.begin(game, &header.setup, contest.seats_of(me));
            self.config.inject_desync.into_iter().for_each(|frame| contest.inject_desync_at(frame));
        }
        self.attend(header, None);
        let path = self.replay_path();
        self.source
            .online_mut()
            .into_iter()
            .for_each(|online| online.membership.set_replay(path.as_deref()));
    }

    /// After a restart, the match goes on in the file that it began in.
    fn attend(&mut self, header: Box<Header>, playback: Option<Box<Playback>>) {
        let is_of_match = |path: &PathBuf| {
            let replay = replays::load(path, self.config.catalogue);
            replay.is_ok_and(|it| it.result.is_none() && it.header == *header)
        };
        let begun =
            self.source.online_mut().and_then(|it| it.membership.replay_before_restart.take());
        let begun = begun.filter(is_of_match);
        let chosen = self.config.record.take().or(begun);
        let recording = Recording::new(chosen, &self.config.data_dir.replays(), &header);
        self.phase = Phase::Live(Attended { recording, playback });
        self.events.push_back(ClientEvent::Started(header));
    }

    /// For a restart. The match counts only if it was settled for the people here, and if it was
    /// not, a short one leaves no replay either.
    pub(super) fn drop_match(&mut self) {
        let Ok(room) = self.source.room_mut() else { return };
        let Some(contest) = room.contest().filter(|contest| contest.is_live()) else { return };
        let (state, own) = (contest.state(), contest.seats_of(room.me()));
        let is_settled = state.is_decided() || own.iter().all(|seat| state.fate(seat) == Fate::Out);
        if !is_settled && state.frame() < COUNTDOWN_FRAMES + KEPT_RESTART_FRAMES {
            self.phase.attended_mut().into_iter().for_each(|it| it.recording.discard());
        }
        room.abandon_match(is_settled);
        self.read_room();
    }

    pub(super) fn record(&mut self, bytes: &[u8]) {
        let warning = self.phase.attended_mut().and_then(|it| it.recording.append(bytes));
        self.events.extend(warning.map(ClientEvent::Warning));
    }

    /// The match is no longer where the bots, the disk and the screen last saw it.
    pub(super) fn take_up_again(&mut self, bytes: &[u8]) {
        self.players.forget_plans();
        self.record_afresh(bytes);
        self.events.push_back(ClientEvent::CaughtUp);
    }

    fn record_afresh(&mut self, bytes: &[u8]) {
        self.phase.attended_mut().into_iter().for_each(|it| it.recording.empty());
        self.record(bytes);
    }

    pub(super) fn read_feed(&mut self, part: FeedPart, bytes: &[u8]) -> Result<(), ReplayError> {
        let catalogue = self.config.catalogue;
        match (part, self.watching()) {
            (FeedPart::First, _) => {
                while self.follow_feed() {}
                let mut playback = Box::new(Playback::new(catalogue.read_replay(bytes)?));
                if matches!(self.source, Source::Broadcast(_)) {
                    playback.lag = Lag::OF_BROADCAST;
                }
                playback.go_live();
                self.attend(Box::new(playback.replay().header.clone()), Some(playback));
                self.record(bytes);
            }
            (FeedPart::Again, Some(playback)) => {
                playback.start_again(catalogue.read_replay(bytes)?);
                self.record_afresh(bytes);
            }
            (FeedPart::More, Some(playback)) => {
                playback.append(bytes)?;
                self.record(bytes);
            }
            (_, None) => {}
        }
        Ok(())
    }

    /// Simulates some more of the feed, up to its result. Says whether there is more to do already.
    pub(super) fn follow_feed(&mut self) -> bool {
        let Phase::Live(Attended { playback: Some(playback), .. }) = &mut self.phase else {
            return false;
        };
        let Some(state) = playback.scan().cloned() else { return true };
        tracing::trace!(frame = state.frame(), "caught up with the feed");
        let divergence = playback.divergence();
        let verdict = match &playback.replay().result {
            _ if divergence.is_some() => Verdict::without_winner(Outcome::Desync),
            Some(result) => Verdict { outcome: result.outcome, winners: result.winners },
            None => return false,
        };
        let (header, result) =
            (playback.replay().header.clone(), MatchResult::new(&state, verdict));
        let credit = playback.replay().credit_for(&result);
        let shown_setup = playback.replay().shown_setup(u32::MAX);
        let host = self.room().and_then(|room| room.peer_of(room.roster()?.host()));
        self.finish(Summary {
            exemption: self.exemption_from(&header, false),
            header,
            shown_setup,
            result,
            state,
            own_seats: SeatSet::EMPTY,
            stats: NetStats::default(),
            route: self.worst_route(host.as_slice()),
            replay: self.replay_path(),
            credit,
            records: Vec::new(),
            best_before: None,
            desync: None,
            report: None,
            divergence,
        });
        false
    }

    pub(super) fn conclude(&mut self, conclusion: Conclusion) {
        let best_before = self.best_time(&conclusion.header.setup.options);
        let exemption = self.exemption_from(&conclusion.header, conclusion.has_dropped_in);
        let counts = conclusion.has_result() && exemption.is_none();
        let records = if counts { self.keep_records(&conclusion) } else { Vec::new() };
        let replay = self.replay_path();
        let Conclusion { header, result, state, own_seats, credit, peers, stats, desync, .. } =
            conclusion;
        let shown_setup = conclusion.shown_setup;
        let report = desync.as_ref().and_then(|report| self.save_report(report));
        let (route, divergence) = (self.worst_route(&peers), None);
        self.finish(Summary {
            header,
            shown_setup,
            result,
            state,
            own_seats,
            stats,
            route,
            replay,
            credit,
            records,
            exemption,
            best_before,
            desync,
            report,
            divergence,
        });
    }

    pub(super) fn save_report(&mut self, report: &DesyncReport) -> Option<PathBuf> {
        let saved = reports::save(&self.replay_path()?, report);
        let warn = |error: &std::io::Error| Warning::ReportNotSaved { cause: error.to_string() };
        self.events.extend(saved.as_ref().err().map(warn).map(ClientEvent::Warning));
        saved.ok()
    }

    fn best_time(&mut self, options: &Options) -> Option<Played> {
        let mode = self.config.catalogue.find(&options.game).ok()?.mode(&options.mode)?;
        let is_timed = self.config.keeps_records && mode.ranking != Ranking::HighestScore;
        let mut profiles = is_timed.then(|| Profiles::at(&self.config.data_dir))?;
        let profile = profiles.load(&self.config.person.name);
        self.warn_of(profiles);
        profile.best(&options.into()).first().cloned()
    }

    fn warn_of(&mut self, mut profiles: Profiles) {
        let problems = profiles.take_problems().into_iter();
        self.events.extend(problems.map(|it| ClientEvent::Warning(Warning::Profile(it.into()))));
    }

    /// Why the match being played stays out of the records however it ends.
    pub fn exemption(&self) -> Option<Exemption> {
        self.contest().and_then(|it| self.exemption_from(it.header(), it.has_dropped_in()))
    }

    fn exemption_from(&self, header: &Header, has_dropped_in: bool) -> Option<Exemption> {
        let options = &header.setup.options;
        let game = self.config.catalogue.find(&options.game);
        match () {
            () if has_dropped_in => Some(Exemption::DroppedIn),
            () if header.resumed_at.is_some() => Some(Exemption::PlayedOn),
            () if game.is_ok_and(|it| it.is_from_position(options)) => {
                Some(Exemption::FromPosition)
            }
            () if !self.config.keeps_records => Some(Exemption::NotKept),
            () => self.practice.was_helped.then_some(Exemption::Helped),
        }
    }

    /// Adds the match to the profile of each player here, and returns the places taken.
    fn keep_records(&mut self, conclusion: &Conclusion) -> Vec<Record> {
        let Conclusion { header, result, state, own_seats, left, away, credit, .. } = conclusion;
        let Ok(game) = self.config.catalogue.find(&header.setup.options.game) else {
            return Vec::new();
        };
        let replay = self.replay_path();
        let finished = Finished {
            game,
            setup: &header.setup,
            state,
            verdict: Verdict { outcome: result.outcome, winners: result.winners },
            keys: &header.keys,
            left: *left,
            away: *away,
            stood_in: credit.stood_in,
            replay: replay.as_deref(),
            autopilot: self.config.autopilot,
        };
        // The room may have put a number after a name.
        let owner =
            |seat: u8| match own_seats.iter().zip(&conclusion.people).find(|it| it.0 == seat) {
                _ if own_seats.len() == 1 => &self.config.person.name,
                Some((_, 0)) => &self.config.person.name,
                found => {
                    let own = found.and_then(|(_, &number)| self.room()?.companion_name(number));
                    own.unwrap_or(&header.setup.seats[usize::from(seat)].name)
                }
            };
        let mut profiles = Profiles::at(&self.config.data_dir);
        let record =
            |seat| Some(Record { place: profiles.record(&finished, seat, owner(seat))?, seat });
        let records = own_seats.iter().filter_map(record).collect();
        self.warn_of(profiles);
        records
    }

    fn finish(&mut self, summary: Summary) {
        let Config { data_dir, replay_megabytes, .. } = &self.config;
        let trimmed = library::trim(data_dir, *replay_megabytes, summary.replay.as_deref());
        let warning =
            trimmed.err().map(|error| Warning::ReplaysNotTrimmed { cause: error.to_string() });
        self.events.extend(warning.map(ClientEvent::Warning));
        self.events.push_back(ClientEvent::Finished(Box::new(summary.clone())));
        self.phase.finish(Box::new(summary));
    }

    /// Where the latest match is saved, as far as it went.
    pub fn replay_path(&self) -> Option<PathBuf> {
        Some(self.phase.attended()?.recording.path()?.to_owned())
    }

    fn worst_route(&self, peers: &[PeerId]) -> Option<Route> {
        peers.iter().filter_map(|&peer| self.source.online()?.route(peer)).max()
    }
}
