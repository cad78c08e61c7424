//! A room's matches on their way to a server, and from there to any number of viewers.

mod publisher;
mod tuner;

use std::time::Duration;

pub(super) use publisher::Publisher;
pub(super) use tuner::Tuner;

use super::{Client, ClientEvent, Config, Stop, Warning};
use crate::netplay::BroadcastKey;
use crate::room::{Command, Papers, Refusal, Room, RoomSettings, Roster, Wish};
use crate::transport::live::{Billing, Station};

/// Beyond the room's wait for its host, for the next one to take over.
const HANDOVER: Duration = Duration::from_secs(20);

impl Client {
    /// A viewer. It has a room that it never enters, and so needs no shell of its own.
    pub(crate) fn tune_in(config: Config, station: Station) -> Self {
        let room =
            Room::guest(config.catalogue, Papers::default(), config.person.clone(), Wish::Watch);
        let mut client = Self::new(config, room, None);
        client.tuner = Some(Tuner::new(station));
        client
    }

    /// For the host. Starting again gives a new address.
    pub(crate) fn set_broadcast(&mut self, is_on: bool) -> Result<(), Refusal> {
        let key = is_on.then(|| BroadcastKey(uuid::Uuid::new_v4().as_u128()));
        self.room.command(self.now, Command::Broadcast(key))
    }

    /// Where this room's broadcast is, or the one being watched.
    pub(crate) fn station(&self) -> Option<Station> {
        self.tuner.as_ref().map(|tuner| tuner.station.clone()).or_else(|| {
            Some(Station::at(&self.invite()?.server()?, self.room.roster()?.broadcast?))
        })
    }

    /// Of the match on screen, in a room or a broadcast.
    #[cfg(feature = "gui")]
    pub(crate) fn billing(&self) -> Billing {
        let of_broadcast = self.tuner.as_ref().and_then(Tuner::billing).cloned();
        of_broadcast.or_else(|| Some(billing(self.room.roster()?, 0))).unwrap_or_default()
    }

    /// Tells the viewers that no more will come. Says whether the server has had all of it.
    pub(super) fn sign_off(&mut self) -> bool {
        self.publisher.as_mut().is_none_or(Publisher::sign_off)
    }

    pub(super) fn publish(&mut self) {
        let key = self.room.broadcast_key();
        if let Some(publisher) = self.publisher.as_mut().filter(|it| Some(it.key) != key) {
            // One that is switched off ends. One that has passed to another host goes on there.
            let is_off =
                self.room.roster().is_some_and(|it| it.broadcast != Some(publisher.key.id()));
            let is_alone =
                self.room.roster().is_some_and(|it| it.players().all(|it| it.id == self.room.me()));
            if is_off || is_alone {
                publisher.say_farewell(self.config.web.as_ref());
            }
            self.publisher = None;
        }
        let (Some(key), Some(roster)) = (key, self.room.roster()) else { return };
        if self.publisher.is_none() {
            self.publisher = self.station().map(|station| Publisher::new(station, key, self.token));
        }
        let Some(publisher) = &mut self.publisher else { return };
        if let Some(footage) = self.room.footage() {
            let of_match = footage.of_match;
            publisher.take(footage, || billing(roster, of_match));
        }
        let patience = roster.settings.wait() + HANDOVER;
        let fault = publisher.tick(self.now, patience, self.config.web.as_ref());
        self.events.extend(fault.map(|cause| ClientEvent::Warning(Warning::NotBroadcast(cause))));
    }

    pub(super) fn read_station(&mut self) {
        let Some(tuner) = self.tuner.as_mut().filter(|_| self.stop.is_none()) else { return };
        let stop = match tuner.tick(self.now, self.config.web.as_ref()) {
            Ok(None) => None,
            Ok(Some((part, bytes))) => self.read_feed(part, &bytes).err().map(Stop::Feed),
            Err(stop) => Some(stop),
        };
        if let Some(stop) = stop {
            while self.follow_feed() {}
            self.halt(stop);
        }
    }
}

fn billing(roster: &Roster, of_match: u64) -> Billing {
    let RoomSettings { first_to, spectator_delay_seconds: delay_seconds, .. } = roster.settings;
    Billing { of_match, wins: roster.wins_before_match(), first_to, delay_seconds }
}
