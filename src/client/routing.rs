//! Carries messages between the network and the room, and the room's events to the disk and the shell.

use super::{Client, ClientEvent, Stop};
use crate::room::{Command, Output, RoomEvent};
use crate::transport::{NetworkError, NetworkEvent};

/// More than any tick brings, unless a peer floods us: then the match still gets its turn.
const MAX_NETWORK_EVENTS_PER_TICK: usize = 20_000;

impl Client {
    pub(super) fn read_network(&mut self) {
        for _ in 0..MAX_NETWORK_EVENTS_PER_TICK {
            let Some(online) = &mut self.online else { break };
            let Some(event) = online.network.poll() else { break };
            let (room, now) = (&mut self.room, self.now);
            if !matches!(event, NetworkEvent::Message { .. }) {
                tracing::debug!(?event, "network");
            }
            match event {
                NetworkEvent::Progress(progress) => {
                    online.progress = Some(progress.clone());
                    self.events.push_back(ClientEvent::Progress(progress));
                }
                NetworkEvent::Opened { invite } => self.take_invite(invite),
                NetworkEvent::Failed(error) => self.halt(Stop::Network(error)),
                NetworkEvent::Linked { peer, me } => room.linked(now, peer, me),
                NetworkEvent::Unlinked(peer) => room.unlinked(now, peer),
                NetworkEvent::Message { from, channel, bytes } => {
                    room.receive(now, from, channel, &bytes)
                }
                NetworkEvent::Heard { from, note } => room.heard(now, from, note.as_deref()),
                NetworkEvent::Testimony(witness, testimony) => {
                    room.testified(now, witness, testimony)
                }
                NetworkEvent::Listening(address) => room.listens_at(&address),
            }
        }
        // A match that has just started needs its players before its first tick.
        self.read_room();
    }

    pub(super) fn read_room(&mut self) {
        while self.is_open()
            && let Some(output) = self.room.poll()
        {
            match (output, &mut self.online) {
                (Output::Event(event), _) => self.handle_room_event(event),
                (_, None) => {}
                (Output::Send { to, channel, bytes }, Some(online)) => {
                    online.towards(to, &self.room).send(to, channel, &bytes)
                }
                (Output::Link(peer), Some(online)) => online.towards(peer, &self.room).link(peer),
                (Output::Unlink(peer), Some(online)) => {
                    online.towards(peer, &self.room).unlink(peer)
                }
                (Output::Presence(presence), Some(online)) => {
                    online.membership.set_listeners(&presence.listeners);
                    online.presence.clone_from(&presence);
                    online.gallery.iter_mut().for_each(|it| it.set_presence(presence.clone()));
                    online.network.set_presence(presence);
                }
                (Output::Save(memory), Some(online)) => online.membership.remember(memory),
            }
        }
    }

    fn handle_room_event(&mut self, event: RoomEvent) {
        match event {
            RoomEvent::Notice(notice) => self.events.push_back(ClientEvent::Notice(notice)),
            RoomEvent::Chat(line) => self.events.push_back(ClientEvent::Chat(line)),
            RoomEvent::Started(header) => self.begin_playing(header),
            RoomEvent::Recorded(bytes) => self.record(&bytes),
            RoomEvent::Rewritten(bytes) => self.take_up_again(&bytes),
            RoomEvent::Concluded(conclusion) => self.conclude(*conclusion),
            RoomEvent::Feed { part, bytes } => {
                if let Err(error) = self.read_feed(part, &bytes) {
                    self.halt(Stop::Feed(error));
                    self.room.command(self.now, Command::Leave).ok();
                }
            }
            RoomEvent::Closed(closed) => {
                // The result may have come just ahead of the host's goodbye.
                while self.follow_feed() {}
                self.tell_of_series();
                self.follow_night();
                self.halt(Stop::Room(closed));
            }
        }
    }

    pub(super) fn halt(&mut self, stop: Stop) {
        // With the meeting place out of reach, the room may still be there.
        let is_final = match &stop {
            Stop::Network(error) => {
                matches!(error, NetworkError::NoSuchRoom { .. } | NetworkError::NobodyAt { .. })
            }
            Stop::Room(_) | Stop::Feed(_) | Stop::OffAir | Stop::NoBroadcast(_) => true,
        };
        if self.stop.is_none() {
            self.online.iter_mut().filter(|_| is_final).for_each(|it| it.membership.end());
            self.events.push_back(ClientEvent::Stopped(stop.clone()));
            self.stop = Some(stop);
        }
    }
}
