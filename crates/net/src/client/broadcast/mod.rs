//! A room's matches on their way to a server, and from there to any number of viewers.

mod publisher;
mod tuner;

use std::sync::Arc;
use std::time::Duration;

pub(super) use tuner::Tuner;

use self::publisher::Publisher;
use super::Warning;
use crate::transport::live::{Scoreboard, Station};
use crate::transport::{Invite, Web};
use tandem_core::room::{Room, RoomSettings, Roster};

/// Beyond the room's wait for its host, for the next one to take over.
const HANDOVER: Duration = Duration::from_secs(20);

/// Has a publisher for as long as this peer hosts a room that is on the air.
pub(super) struct Studio {
    token: u64,
    web: Arc<dyn Web>,
    publisher: Option<Publisher>,
}

impl Studio {
    pub(super) fn new(token: u64, web: Arc<dyn Web>) -> Self {
        Self { token, web, publisher: None }
    }

    /// Tells the viewers that no more will come. Says whether the server has had all of it.
    pub(super) fn sign_off(&mut self) -> bool {
        self.publisher.as_mut().is_none_or(Publisher::sign_off)
    }

    pub(super) fn tick(
        &mut self,
        room: &Room,
        invite: Option<&Invite>,
        now: Duration,
    ) -> Option<Warning> {
        let (key, roster) = (room.broadcast_key(), room.roster()?);
        if let Some(publisher) = self.publisher.take_if(|it| Some(it.key) != key) {
            // One that is switched off ends. One that has passed to another host goes on there.
            let is_alone =
                roster.players().all(|it| it.id == room.me()) && roster.queue().is_empty();
            if is_alone || roster.broadcast() != Some(publisher.key.id()) {
                publisher.say_farewell(self.web.as_ref());
            }
        }
        if self.publisher.is_none() {
            let station = Station::at(&key.and(invite)?.server()?, key?.id());
            self.publisher = Some(Publisher::new(station, key?, self.token));
        }
        let publisher = self.publisher.as_mut()?;
        if let Some(footage) = room.footage() {
            let of_match = footage.of_match;
            publisher.take(footage, || scoreboard(roster, of_match));
        }
        publisher
            .tick(now, roster.settings().wait() + HANDOVER, self.web.as_ref())
            .map(Warning::NotBroadcast)
    }
}

pub(super) fn scoreboard(roster: &Roster, of_match: u64) -> Scoreboard {
    let RoomSettings { first_to, spectator_delay_seconds: delay_seconds, .. } = *roster.settings();
    let seats = roster.last_match().into_iter().flat_map(|it| &it.seats);
    Scoreboard { of_match, wins: seats.map(|it| it.wins).collect(), first_to, delay_seconds }
}
