//! Gives arbitrary bytes to both peers of a duel in progress.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message::{Datagram, MatchMessage, Message, encode};
use super::{Closed, Entrance, Output, Person, Room, RoomEvent, RoomSettings, Startup, Wish};
use crate::catalogue::{Catalogue, Choices};
use crate::netplay::{Channel, PeerId, TICK};
use crate::sim::{Input, Name};

struct Duel {
    rooms: [Room; 2],
    now: Duration,
}

impl Duel {
    fn new(catalogue: &'static Catalogue) -> Self {
        let startup =
            |peer: u8| Startup { secret: [peer; 32], entropy: peer.into(), ..Startup::default() };
        let person = Person::alone(Name::new("p"), Default::default());
        let options = catalogue.games[0].options(&Choices::default(), 2).expect("it has defaults");
        let rooms = [
            Room::host(catalogue, startup(0), person.clone(), RoomSettings::new(options)),
            Room::guest(catalogue, startup(1), person, Wish::Play { ready: true }),
        ];
        let mut duel = Self { rooms, now: Duration::ZERO };
        for (us, room) in (0..).zip(&mut duel.rooms) {
            room.linked(duel.now, PeerId(1 - us), crate::netplay::Binding([0; 32]), Entrance::Main);
        }
        duel.run(12);
        duel.rooms[0].start(duel.now, 1, 0).expect("the guest is ready");
        duel.run(12);
        duel
    }

    fn run(&mut self, ticks: usize) {
        for from in [0, 1].repeat(ticks) {
            self.now += TICK / 2;
            self.rooms[from].tick(self.now, &mut |_, _| Input::NONE.tap(0));
            while let Some(output) = self.rooms[from].poll() {
                assert!(!matches!(output, Output::Event(RoomEvent::Closed(Closed::Fault(_)))));
                if let Output::Send { channel, bytes, .. } = output {
                    self.rooms[1 - from].receive(self.now, PeerId(from as u128), channel, &bytes);
                }
            }
        }
    }
}

/// `aim` names the match in progress in a value, which no mutation would guess.
fn deliver<T: Serialize + DeserializeOwned>(
    catalogue: &'static Catalogue,
    channel: Channel,
    mut bytes: &[u8],
    aim: fn(&mut T, &super::pledge::Pledge),
) {
    let values = std::iter::from_fn(|| {
        let (value, rest) = postcard::take_from_bytes::<T>(bytes).ok()?;
        bytes = rest;
        Some(value)
    });
    let mut duel = None;
    for mut value in values.take(8) {
        let duel = duel.get_or_insert_with(|| Duel::new(catalogue));
        for (us, room) in (0..).zip(&mut duel.rooms) {
            room.matches.contest.iter().for_each(|contest| aim(&mut value, contest.pledge()));
            room.receive(duel.now, PeerId(1 - us), channel, &encode(&value));
        }
        duel.run(7);
    }
}

pub fn messages(catalogue: &'static Catalogue, bytes: &[u8]) {
    Message::decode(bytes).ok();
    deliver(catalogue, Channel::Reliable, bytes, |message, pledge| {
        if let Message::Match(id, inner) = message {
            *id = pledge.id;
            if let MatchMessage::During(epoch, _) = inner {
                *epoch = pledge.epoch_id();
            }
        }
    });
}

pub fn datagrams(catalogue: &'static Catalogue, bytes: &[u8]) {
    deliver(catalogue, Channel::Unreliable, bytes, |datagram: &mut Datagram, pledge| {
        datagram.inputs.iter_mut().for_each(|(tag, _)| *tag = pledge.epoch_id().tag());
    });
}
