//! Carries messages between the network and the room, and the room's events to the disk and the shell.

use super::{Client, Event, Stop};
use crate::room::{self, Command, Output};
use crate::transport::{self, NetworkError};

/// More than any tick brings, unless a peer floods us: then the match still gets its turn.
const MAX_NETWORK_EVENTS_PER_TICK: usize = 20_000;

impl Client {
    pub(super) fn read_network(&mut self) {
        for _ in 0..MAX_NETWORK_EVENTS_PER_TICK {
            let Some(event) = self.network.as_mut().and_then(|network| network.poll()) else {
                break;
            };
            let (room, now) = (&mut self.room, self.now);
            if !matches!(event, transport::Event::Message { .. }) {
                tracing::debug!(?event, "network");
            }
            match event {
                transport::Event::Progress(progress) => {
                    self.progress = Some(progress.clone());
                    self.events.push_back(Event::Progress(progress));
                }
                transport::Event::Opened { invite } => {
                    self.events.extend(room.is_host().then(|| Event::Opened(invite.clone())));
                    self.membership
                        .iter_mut()
                        .for_each(|membership| membership.set_invite(&invite));
                    self.invite = Some(invite);
                }
                transport::Event::Failed(error) => self.halt(Stop::Network(error)),
                transport::Event::Linked { peer, me } => room.linked(now, peer, me),
                transport::Event::Unlinked(peer) => room.unlinked(now, peer),
                transport::Event::Message { from, channel, bytes } => {
                    room.receive(now, from, channel, &bytes)
                }
                transport::Event::Heard { from, note } => room.heard(now, from, note.as_deref()),
                transport::Event::Testimony(witness, testimony) => {
                    room.testified(now, witness, testimony)
                }
                transport::Event::Listening(address) => room.listens_at(&address),
            }
        }
        // A match that has just started needs its players before its first tick.
        self.read_room();
    }

    pub(super) fn read_room(&mut self) {
        while self.is_open()
            && let Some(output) = self.room.poll()
        {
            match (output, &mut self.network, &mut self.membership) {
                (Output::Event(event), ..) => self.handle_room_event(event),
                (Output::Send { to, channel, bytes }, Some(network), _) => {
                    network.send(to, channel, &bytes)
                }
                (Output::Link(peer), Some(network), _) => network.link(peer),
                (Output::Unlink(peer), Some(network), _) => network.unlink(peer),
                (Output::Presence(presence), Some(network), Some(membership)) => {
                    membership.set_listeners(&presence.listeners);
                    network.set_presence(presence);
                }
                (Output::Save(memory), _, Some(membership)) => membership.remember(memory),
                _ => {}
            }
        }
    }

    fn handle_room_event(&mut self, event: room::Event) {
        match event {
            room::Event::Notice(notice) => self.events.push_back(Event::Notice(notice)),
            room::Event::Chat(line) => self.events.push_back(Event::Chat(line)),
            room::Event::Started(header) => self.begin_playing(header),
            room::Event::Recorded(bytes) => self.record(&bytes),
            room::Event::Rewritten(bytes) => {
                self.players.forget_plans();
                self.record_afresh(&bytes);
                self.events.push_back(Event::CaughtUp);
            }
            room::Event::Concluded(conclusion) => self.conclude(*conclusion),
            room::Event::Feed { part, bytes } => {
                if let Err(error) = self.read_feed(part, &bytes) {
                    self.halt(Stop::Feed(error));
                    self.room.command(self.now, Command::Leave).ok();
                }
            }
            room::Event::Closed(closed) => {
                // The result may have come just ahead of the host's goodbye.
                while self.follow_feed() {}
                self.tell_of_series();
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
            Stop::Room(_) | Stop::Feed(_) => true,
        };
        if self.stop.is_none() {
            self.membership.iter_mut().filter(|_| is_final).for_each(|membership| membership.end());
            self.events.push_back(Event::Stopped(stop.clone()));
            self.stop = Some(stop);
        }
    }
}
