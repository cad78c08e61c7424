//! Fetching the log, for a member that has restarted or whose own log the match has left behind.

use std::time::Duration;

use super::{Contest, Phase};
use crate::netplay::{ConfirmedLog, CueFilter, DesyncWatch, MemberId, Violation};
use crate::replay::{EpochRecord, Replay};
use crate::room::RoomEvent;
use crate::room::epoch::Epoch;
use crate::room::feed::Chunk;
use crate::room::links::{Links, Serial};
use crate::room::message::MatchMessage;

/// Simulated in one tick, so that pings are still answered and a window still draws.
const FRAMES_PER_TICK: u32 = 6000;

fn frames_per_tick(replay: &Replay) -> u32 {
    FRAMES_PER_TICK / replay.setup().seats.len().div_ceil(8) as u32
}

/// A source that has sent nothing of use for this long is asked again, or another is.
const SOURCE_PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct CatchUp {
    source: MemberId,
    link: Option<Serial>,
    moved_at: Duration,
    received: u32,
    has_latest: bool,
    replay: Option<Replay>,
    /// The log being built from `replay`, until it takes the place of ours.
    copy: Option<Copy>,
}

struct Copy {
    log: ConfirmedLog,
    /// How many of each kind of record it has.
    chat: usize,
    departures: usize,
    epochs: usize,
    handovers: usize,
}

impl Copy {
    /// `epochs` are the signed ones, the first first. A hub writes none. Says whether the copy is level with `replay`.
    fn extend(&mut self, replay: &Replay, epochs: &[&Epoch]) -> Result<bool, Violation> {
        for _ in 0..frames_per_tick(replay) {
            let (state, writer) = (self.log.state().clone(), &mut self.log.writer);
            let frame = state.frame();
            for line in replay.chat[self.chat..].iter().take_while(|line| line.frame <= frame) {
                writer.chat(line);
                self.chat += 1;
            }
            for &gone in
                replay.departures[self.departures..].iter().take_while(|gone| gone.frame <= frame)
            {
                writer.departure(gone);
                self.departures += 1;
            }
            while let Some(epoch) =
                epochs.get(self.epochs).filter(|epoch| epoch.first_frame == frame)
            {
                if epoch.checksum != state.checksum() {
                    return Err(Violation::ForgedLog);
                }
                if epoch.number > 0 {
                    writer.epoch(&state, &epoch.record());
                }
                self.epochs += 1;
            }
            for it in replay.handovers[self.handovers..]
                .iter()
                .take_while(|it| it.frame <= frame || it.name.is_some())
            {
                match &it.name {
                    Some(name) => self.log.rename(it.frame, it.seat, name),
                    None => self.log.hand_over(frame, it.seat, it.to),
                }
                self.handovers += 1;
            }
            match replay.inputs(frame) {
                Some(_) if state.has_ended() => return Err(Violation::ForgedLog),
                Some(inputs) => self.log.append(&inputs),
                None => return Ok(true),
            }
        }
        Ok(false)
    }
}

impl Contest {
    /// Somebody who has more of the newest epoch's log than we can get from a report.
    fn best_source(&self, links: &Links) -> Option<MemberId> {
        let (epoch, ours) =
            (self.pledge.epoch(), self.has_newest_log().then(|| self.journal.log.frames()));
        if self.logs_rows() {
            let has_ending = |it: &MemberId| {
                self.participants.get(it).is_some_and(|it| it.over.flatten().is_some())
            };
            let host = Some(epoch.host).filter(|_| self.takes_rows(self.me) && self.is_served());
            let mut sources = epoch.voters.iter().copied().filter(has_ending).chain(host);
            return sources.find(|&it| links.answers(it)).filter(|_| ours.is_none());
        }
        let extent =
            |member: MemberId| match (self.participants[&member].over, self.report_of(member)) {
                (Some(ending), _) => ending.map(|ending| ending.frames),
                (None, Some(report)) => report.log.as_ref().map(|log| log.frames),
                // A host that has made no report is playing.
                (None, None) => {
                    (member == epoch.host && !epoch.voters.contains(&self.me)).then_some(u32::MAX)
                }
            };
        let linked = self.pledge.members().iter().copied().filter(|&member| links.answers(member));
        let best = linked.filter_map(|member| Some((extent(member)?, member))).max()?;
        (Some(best.0) > ours).then_some(best.1)
    }

    pub(super) fn catch_up(&mut self, links: &mut Links) {
        if self.play.is_some() && !self.journal.is_behind {
            return;
        }
        let (now, source) = (self.clock.now, self.best_source(links));
        let Phase::Stopped(stop) = &mut self.phase else { return };
        stop.catch_up.take_if(|it| {
            let is_stuck = now >= it.moved_at + SOURCE_PATIENCE
                && source.is_some_and(|source| {
                    source != it.source || it.replay.is_none() || it.copy.is_some()
                });
            is_stuck || links.serial(it.source) != it.link
        });
        let Some(mut catch_up) = stop.catch_up.take() else {
            let Some(source) = source else { return };
            let link = links.serial(source);
            let (replay, copy) = (None, None);
            stop.catch_up = Some(CatchUp {
                source,
                link,
                moved_at: now,
                received: 0,
                has_latest: false,
                replay,
                copy,
            });
            self.brief_participants(links);
            return self.send(source, MatchMessage::Fetch, links);
        };
        let takes_rows = self.logs_rows();
        match (self.take_in(&mut catch_up, links), &mut self.phase) {
            // Rows do the rest.
            (Ok(()), _) if catch_up.replay.is_some() && catch_up.copy.is_none() && takes_rows => {}
            (Ok(()), Phase::Stopped(stop)) => stop.catch_up = Some(catch_up),
            (Ok(()), _) => {}
            (Err(violation), _) => links.strike(catch_up.source, violation),
        }
    }

    fn take_in(&mut self, catch_up: &mut CatchUp, links: &mut Links) -> Result<(), Violation> {
        let Some(replay) = &catch_up.replay else { return Ok(()) };
        let mut epochs: Vec<_> = self.pledge.ancestry().filter(|_| !self.is_hub()).collect();
        epochs.reverse();
        // The source may be an epoch behind us or ahead, until certificates have crossed.
        let records: Vec<EpochRecord> = epochs.iter().skip(1).map(|epoch| epoch.record()).collect();
        if replay.epochs != records {
            return Ok(());
        }
        let Some(copy) = &mut catch_up.copy else {
            let frames = self.journal.log.frames()..self.journal.log.frames() + FRAMES_PER_TICK;
            frames
                .map_while(|frame| replay.inputs(frame))
                .for_each(|inputs| self.journal.log.append(&inputs));
            return Ok(());
        };
        if !copy.extend(replay, &epochs)? {
            catch_up.moved_at = self.clock.now;
            return Ok(());
        }
        let is_whole = catch_up.has_latest
            && copy.epochs == epochs.len()
            && !(self.has_newest_log() && copy.log.frames() < self.journal.log.frames());
        let Some(copy) = catch_up.copy.take_if(|_| is_whole) else { return Ok(()) };
        let recorded = self.journal.so_far(self.clock.now, links);
        let recorded = self.catalogue.read_replay(recorded).ok();
        let ours = self.journal.before_restart.take().map(|replay| *replay).or(recorded);
        if let Some(ours) = ours
            .filter(|_| !self.has_dropped_in())
            .filter(|ours| ours.header.without_keys() == replay.header && !ours.agrees_with(replay))
        {
            self.journal.before_restart = self.journal.epoch.is_none().then(|| Box::new(ours));
            return Err(Violation::ForgedLog);
        }
        self.replace_log(copy.log, links);
        Ok(())
    }

    fn replace_log(&mut self, log: ConfirmedLog, links: &mut Links) {
        (self.desync_watch, self.cues) =
            (DesyncWatch::among(&[], log.frames()), CueFilter::default());
        self.play = None;
        let replay = self.journal.replace(log, self.pledge.epoch_id(), self.clock.now);
        if self.journal.is_shown() || !self.has_lost_seat() {
            self.journal.show(links);
            links.tell(RoomEvent::Rewritten(replay));
        }
    }

    pub(super) fn hear_log(
        &mut self,
        from: MemberId,
        chunk: &Chunk,
        links: &mut Links,
    ) -> Result<(), Violation> {
        let Phase::Stopped(stop) = &mut self.phase else { return Ok(()) };
        let Some(catch_up) = stop.catch_up.as_mut().filter(|it| it.source == from) else {
            return Ok(());
        };
        match &mut catch_up.replay {
            _ if chunk.offset == 0 => {
                let replay = self
                    .catalogue
                    .read_replay(&chunk.bytes)
                    .ok()
                    .filter(|it| it.header == self.pledge.start.header.without_keys());
                let replay = replay.ok_or(Violation::ForgedLog)?;
                let log = ConfirmedLog::new(&self.pledge.start.header, replay.first_state.clone());
                catch_up.copy = Some(Copy { log, chat: 0, departures: 0, epochs: 0, handovers: 0 });
                catch_up.replay = Some(replay);
            }
            Some(replay) if chunk.offset == catch_up.received => {
                replay.append(&chunk.bytes).map_err(|_| Violation::ForgedLog)?
            }
            // Of a stream that we had asked for before.
            _ => return Ok(()),
        }
        (catch_up.received, catch_up.has_latest, catch_up.moved_at) =
            (chunk.end(), chunk.is_latest, self.clock.now);
        self.send(from, MatchMessage::Received(chunk.end()), links);
        Ok(())
    }
}
