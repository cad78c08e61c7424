//! One tick: carries what has happened from the network to the room, and on to the disk and the shell.

use std::time::Duration;

use tandem_core::room::{Command, RoomEvent};

use super::phase::Phase;
use super::visit::Visit;
use super::{Client, ClientEvent, Source, Stop, quick};
use crate::transport::NetworkError;

impl Client {
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        if let Some(Visit { room, online: Some(online), .. }) = self.source.visit_mut()
            && let Err(error) = online.read(room, now, &mut self.events)
        {
            self.halt(Stop::Network(error));
        }
        // A match that has just started needs its players before its first tick.
        self.read_room();
        if let Some(visit) = self.source.visit_mut().filter(|it| it.is_open()) {
            visit.room.set_input_delay(self.config.input_delay);
            visit.room.tick(now, &mut |seat, state| self.players.input(seat, state));
        }
        self.read_room();
        self.read_station();
        self.follow_feed();
        self.tell_of_evening();
        if self.source.visit_mut().is_some_and(|it| it.night.is_start_due(&it.room, now)) {
            self.begin().ok();
        }
        self.source.visit_mut().into_iter().for_each(|visit| visit.publish(now, &mut self.events));
        self.keep_listed();
        self.tell_of_exposure();
        self.events.extend(self.players.take_failures().map(ClientEvent::Warning));
    }

    pub(super) fn read_room(&mut self) {
        while let Some(event) = self.source.visit_mut().and_then(Visit::next_event) {
            match event {
                RoomEvent::Notice(notice) => self.events.push_back(ClientEvent::Notice(notice)),
                RoomEvent::Chat(line) => self.events.push_back(ClientEvent::Chat(line)),
                RoomEvent::Started(header) => self.begin_playing(header),
                RoomEvent::Recorded(bytes) => self.record(&bytes),
                RoomEvent::Rewritten(bytes) => self.take_up_again(&bytes),
                RoomEvent::Outvoted(report) => {
                    let path = self.save_report(&report);
                    self.events.push_back(ClientEvent::Outvoted(report, path));
                }
                RoomEvent::Concluded(conclusion) => self.conclude(*conclusion),
                RoomEvent::Feed { part, bytes } => {
                    if let Err(error) = self.read_feed(part, &bytes) {
                        self.halt(Stop::Feed(error));
                        self.command(Command::Leave).ok();
                    }
                }
                RoomEvent::Closed(closed) => self.halt(Stop::Room(closed)),
            }
        }
    }

    fn read_station(&mut self) {
        let (Source::Broadcast(tuner), None) = (&mut self.source, &self.stop) else { return };
        let read = tuner.tick(self.now, self.config.web.as_ref()).and_then(|fed| {
            fed.map_or(Ok(()), |(part, bytes)| self.read_feed(part, &bytes).map_err(Stop::Feed))
        });
        read.unwrap_or_else(|stop| self.halt(stop));
    }

    /// A series comes after the result of its last match, however the two arrive.
    fn tell_of_evening(&mut self) {
        let Some(Visit { room, night, .. }) = self.source.visit_mut() else { return };
        let Some(roster) = room.roster() else { return };
        if let Phase::Finished { has_told_series: told @ false, .. } = &mut self.phase
            && let Some(result) = roster.series_result()
        {
            self.events.push_back(ClientEvent::Series(result));
            *told = true;
        }
        self.events.extend(night.news(roster));
    }

    fn tell_of_exposure(&mut self) {
        let exposure = self.exposure();
        let told = self.source.online_mut().map(|it| std::mem::replace(&mut it.exposure, exposure));
        self.events.extend(exposure.filter(|_| told != Some(exposure)).map(ClientEvent::Exposure));
    }

    /// Keeps a room in its server's list, and trades it for another if a quick match calls for that.
    fn keep_listed(&mut self) {
        let Some(Visit { room, online: Some(online), .. }) = self.source.visit_mut() else {
            return;
        };
        self.seeker.take_if(|_| quick::has_company(room));
        let invite = online.invite.as_ref().filter(|_| self.stop.is_none());
        let seeking = self.seeker.as_ref().map(|seeker| &seeker.seeking);
        let advice =
            online.lister.tick(room, invite, seeking, self.now).unwrap_or_else(|warning| {
                self.events.push_back(ClientEvent::Warning(warning));
                None
            });
        let is_late =
            room.roster().is_none() && self.seeker.as_ref().is_some_and(|it| it.is_late(self.now));
        let has_failed = self.stop.is_some() || is_late;
        if let Some(visit) = self
            .seeker
            .as_mut()
            .and_then(|it| it.move_on(advice, has_failed, self.now, &self.config))
        {
            self.leave();
            (self.source, self.stop) = (Source::Room(Box::new(visit)), None);
            self.events.retain(|event| !matches!(event, ClientEvent::Stopped(_)));
        }
    }

    pub(super) fn halt(&mut self, stop: Stop) {
        if self.stop.is_some() {
            return;
        }
        // The result may have come just ahead of the end.
        while self.follow_feed() {}
        self.tell_of_evening();
        self.events.extend(self.standings().filter(|it| !it.finished).map(ClientEvent::Standings));
        // With the meeting place out of reach, the room may still be there.
        let is_final = !matches!(&stop, Stop::Network(error)
            if !matches!(error, NetworkError::NoSuchRoom { .. } | NetworkError::NobodyAt { .. }));
        self.source
            .online_mut()
            .filter(|_| is_final)
            .into_iter()
            .for_each(|it| it.membership.end());
        self.events.push_back(ClientEvent::Stopped(self.stop.insert(stop).clone()));
    }

    /// Tells the others at once, and completes the replay.
    pub(super) fn leave(&mut self) {
        self.command(Command::Leave).ok();
        self.source
            .visit_mut()
            .into_iter()
            .for_each(|visit| visit.publish(self.now, &mut self.events));
        self.source.online_mut().into_iter().for_each(|online| online.lister.withdraw());
    }
}
