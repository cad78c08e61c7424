//! The roster travels whole, so the largest one must fit a message.

use super::seconds;
use super::wires::Weather;
use super::world::{World, settings};
use crate::netplay::{Channel, MemberId, PeerId};
use crate::room::message::{Message, encode};
use crate::room::{Format, Member, RoomSettings, Roster, System};
use crate::sim::{Line, Name, PersonKey};

#[test]
fn a_full_room_with_the_longest_names_and_a_round_robin_of_32_fits_a_message() {
    let format = Format::Tournament { system: System::RoundRobin, entrants: None };
    let settings = RoomSettings { format, max_players: 2, first_to: 1, ..settings("blocks", None) };
    let mut world = World::new(1, Weather::new(20, 0), settings, 2);
    world.run(seconds(1));
    let mut roster = world.roster(0).clone();
    let model = roster.members[1].clone();
    let arrive = |roster: &mut Roster, number: u8| {
        let (id, listener) = (MemberId(u128::MAX - u128::from(number)), Line::new(&"f".repeat(64)));
        let name =
            Name::new(&char::from_u32(0x20000 + u32::from(number)).unwrap().to_string().repeat(32));
        let (key, peer) = (PersonKey([number; 32]), Some(PeerId(u128::MAX)));
        roster.admit(Member { id, name, key, peer, listener: Some(listener), ..model.clone() });
        id
    };
    for number in 0..150 {
        let id = arrive(&mut roster, number);
        roster.ban(id);
        roster.remove(id);
    }
    for number in 202..200 + Roster::MAX_MEMBERS as u8 {
        let id = arrive(&mut roster, number);
        roster.queue.push(id);
    }
    roster.draw().unwrap();
    let bouts = roster.tournament().unwrap().bracket.bouts();
    bouts.iter().for_each(|bout| roster.award(bout.id, bout.entrants().unwrap()[0]).unwrap());
    // A bout that was played also has its score and first match. The rest is for the fixture and a map.
    let bytes = encode(&Message::Roster(roster.into())).len() + 4 * bouts.len() + 2048;
    assert!(bouts.len() == 496 && bytes <= Channel::Reliable.max_bytes(), "{bytes}");
}
