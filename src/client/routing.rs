//! Carries messages between the network and the room, and the room's events to the disk and the shell.

use super::recording::Recording;
use super::{Client, Entrance, Event, Playback, Stop, Summary, Warning};
use crate::netplay::{Injection, PeerId};
use crate::replay::{Header, MatchResult, Replay, ReplayError};
use crate::room::{self, Command, Conclusion, NetStats, Output, Room};
use crate::sim::{Outcome, SeatSet, Verdict};
use crate::store::profile::{Finished, Profiles};
use crate::store::reports;
use crate::transport::{self, Route};

/// More than any tick brings, unless a peer floods us: then the match still gets its turn.
const MAX_NETWORK_EVENTS_PER_TICK: usize = 20_000;

impl Client {
    pub(super) fn read_network(&mut self) {
        for _ in 0..MAX_NETWORK_EVENTS_PER_TICK {
            let Some(event) = self.network.as_mut().and_then(|network| network.poll()) else {
                break;
            };
            match (event, &mut self.room) {
                (transport::Event::Progress(progress), _) => {
                    self.progress = Some(progress.clone());
                    self.events.push_back(Event::Progress(progress));
                }
                (transport::Event::Opened { invite }, _) => {
                    if matches!(self.entrance, Some(Entrance::Host(_))) {
                        self.events.push_back(Event::Opened(invite.clone()));
                    }
                    self.invite = Some(invite);
                }
                (transport::Event::Linked { peer, me }, None) => {
                    self.enter(me);
                    self.room.iter_mut().for_each(|room| room.linked(self.now, peer));
                }
                (transport::Event::Failed(error), _) => self.halt(Stop::Network(error)),
                (transport::Event::Linked { peer, .. }, Some(room)) => room.linked(self.now, peer),
                (transport::Event::Unlinked(peer), Some(room)) => room.unlinked(self.now, peer),
                (transport::Event::Message { from, channel, bytes }, Some(room)) => {
                    room.receive(self.now, from, channel, &bytes)
                }
                _ => {}
            }
        }
        // A match that has just started needs its players before its first tick.
        self.read_room();
    }

    pub(super) fn enter(&mut self, me: PeerId) {
        let person = self.config.person.clone();
        match self.entrance.take() {
            Some(Entrance::Guest(wish)) => self.room = Some(Room::guest(me, person, wish)),
            Some(Entrance::Host(plan)) => {
                let room = self.room.insert(Room::host(me, person, plan.settings));
                // A bot for which the game has no seat is left out.
                plan.bots
                    .into_iter()
                    .try_for_each(|level| room.command(self.now, Command::AddBot { level }))
                    .ok();
            }
            None => {}
        }
    }

    pub(super) fn read_room(&mut self) {
        while let Some(output) = self.room.as_mut().and_then(Room::poll) {
            match (output, &mut self.network) {
                (Output::Event(event), _) => self.handle_room_event(event),
                (Output::Send { to, channel, bytes }, Some(network)) => {
                    network.send(to, channel, &bytes)
                }
                (Output::Link(peer), Some(network)) => network.link(peer),
                (Output::Unlink(peer), Some(network)) => network.unlink(peer),
                (_, None) => {}
            }
        }
    }

    fn handle_room_event(&mut self, event: room::Event) {
        match event {
            room::Event::Notice(notice) => self.events.push_back(Event::Notice(notice)),
            room::Event::Chat(line) => self.events.push_back(Event::Chat(line)),
            room::Event::Started(header) => self.begin_playing(header),
            room::Event::Recorded(bytes) => self.record(&bytes),
            room::Event::Concluded(conclusion) => self.conclude(*conclusion),
            room::Event::Feed { first, bytes } => {
                if let Err(error) = self.read_feed(first, &bytes) {
                    self.halt(Stop::Feed(error));
                    self.room
                        .iter_mut()
                        .try_for_each(|room| room.command(self.now, Command::Leave))
                        .ok();
                }
            }
            room::Event::Closed(closed) => {
                // The result may have come just ahead of the host's goodbye.
                while self.follow_feed() {}
                self.halt(Stop::Room(closed));
            }
        }
    }

    fn begin_playing(&mut self, header: Box<Header>) {
        self.watching = None;
        if let Some(room) = &mut self.room {
            let me = room.me();
            if let Some(contest) = room.contest_mut() {
                self.players.begin(&header.setup, contest.seats_of(me));
                self.config
                    .inject_desync
                    .into_iter()
                    .for_each(|frame| contest.inject(Injection::score(frame)));
            }
        }
        self.begin_recording(header);
    }

    fn begin_recording(&mut self, header: Box<Header>) {
        self.summary = None;
        self.recording = Some(Recording::new(
            self.config.record.take(),
            &self.config.data_dir.replays(),
            &header,
        ));
        self.events.push_back(Event::Started(header));
    }

    fn record(&mut self, bytes: &[u8]) {
        self.events.extend(
            self.recording
                .as_mut()
                .and_then(|recording| recording.append(bytes))
                .map(Event::Warning),
        );
    }

    fn read_feed(&mut self, first: bool, bytes: &[u8]) -> Result<(), ReplayError> {
        if first {
            while self.follow_feed() {}
            let playback = self.watching.insert(Playback::new(Replay::parse(bytes)?));
            playback.go_live();
            let header = Box::new(playback.replay().header.clone());
            self.begin_recording(header);
        } else if let Some(playback) = &mut self.watching {
            playback.append(bytes)?;
        } else {
            return Ok(());
        }
        self.record(bytes);
        Ok(())
    }

    /// Simulates some more of the feed, up to its result. Says whether there is more to do already.
    pub(super) fn follow_feed(&mut self) -> bool {
        let Some(playback) = self.watching.as_mut().filter(|_| self.summary.is_none()) else {
            return false;
        };
        let Some(state) = playback.scan().cloned() else { return true };
        tracing::trace!(frame = state.frame(), "caught up with the feed");
        let divergence = playback.divergence();
        let verdict = match &playback.replay().result {
            _ if divergence.is_some() => {
                Verdict { outcome: Outcome::Desync, winners: SeatSet::EMPTY }
            }
            Some(result) => Verdict { outcome: result.outcome, winners: result.winners },
            None => return false,
        };
        let header = playback.replay().header.clone();
        let host = self.room.as_ref().and_then(Room::roster).map(|roster| roster.host);
        self.finish(Summary {
            header,
            result: MatchResult::new(&state, verdict),
            state,
            own_seats: SeatSet::EMPTY,
            stats: NetStats::default(),
            route: self.worst_route(host.as_slice()),
            replay: self.replay_path(),
            record: None,
            desync: None,
            report: None,
            divergence,
        });
        false
    }

    fn conclude(&mut self, conclusion: Conclusion) {
        let Conclusion { header, result, state, own_seats, peers, finished_with, stats, desync } =
            conclusion;
        let replay = self.replay_path();
        let report = replay.as_ref().zip(desync.as_ref()).and_then(|(replay, report)| {
            let warn = |error: &std::io::Error| {
                self.events
                    .push_back(Event::Warning(Warning::ReportNotSaved { cause: error.to_string() }))
            };
            reports::save(replay, report).inspect_err(warn).ok()
        });
        let route = self.worst_route(&finished_with).or_else(|| self.worst_route(&peers));
        self.finish(Summary {
            header,
            result,
            state,
            own_seats,
            stats,
            route,
            replay,
            record: None,
            desync,
            report,
            divergence: None,
        });
    }

    /// Adds the match to the profile of each player here, and returns the best place taken.
    fn keep_records(&mut self, summary: &Summary) -> Option<usize> {
        if !self.config.keeps_records || summary.result.outcome == Outcome::Desync {
            return None;
        }
        let Summary { header, state, replay, own_seats, .. } = summary;
        let finished = Finished {
            setup: &header.setup,
            state,
            verdict: Verdict { outcome: summary.result.outcome, winners: summary.result.winners },
            keys: &[],
            left: SeatSet::EMPTY,
            away: SeatSet::EMPTY,
            stood_in: SeatSet::EMPTY,
            replay: replay.as_deref(),
            autopilot: self.config.autopilot,
        };
        let mut profiles = Profiles::at(&self.config.data_dir);
        let record =
            |seat| profiles.record(&finished, seat, &header.setup.seats[usize::from(seat)].name);
        let place = own_seats.iter().filter_map(record).min();
        let problems = profiles.take_problems().into_iter();
        self.events
            .extend(problems.map(|problem| Event::Warning(Warning::Profile(problem.into()))));
        place
    }

    fn finish(&mut self, summary: Summary) {
        let summary = Summary { record: self.keep_records(&summary), ..summary };
        self.events.push_back(Event::Finished(Box::new(summary.clone())));
        self.summary = Some(summary);
    }

    /// Where the latest match is saved, as far as it went.
    pub(crate) fn replay_path(&self) -> Option<std::path::PathBuf> {
        Some(self.recording.as_ref()?.path()?.to_owned())
    }

    fn worst_route(&self, peers: &[PeerId]) -> Option<Route> {
        peers.iter().filter_map(|&peer| self.route(peer)).max()
    }

    fn halt(&mut self, stop: Stop) {
        if self.stop.is_none() {
            self.events.push_back(Event::Stopped(stop.clone()));
            self.stop = Some(stop);
        }
    }
}
