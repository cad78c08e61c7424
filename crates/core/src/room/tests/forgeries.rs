//! A wrong key, a forged epoch or a false log is refused by name, and the match goes on.

use super::seconds;
use super::settings;
use super::wires::Weather;
use super::world::{World, binding, id, startup};
use crate::netplay::{Channel, LogTail, MemberId, Violation};
use crate::replay::tests::record;
use crate::replay::{Replay, Writer};
use crate::room::epoch::{Certificate, Epoch, Goodbye, Sitter};
use crate::room::identity::{Identity, Statement};
use crate::room::message::{Introduction, MatchMessage, Message, encode};
use crate::room::{Farewell, Notice, Output, RoomSettings, Startup, Wish};
use crate::sim::{Input, Name, Outcome, SeatSet};

fn playing(players: usize) -> World {
    let settings = RoomSettings { wait_seconds: 10, ..settings("taps", Some(900)) };
    let mut world = World::playing(1, Weather::new(40, 0), settings, players);
    world.run_to_frame(300);
    world
}

#[track_caller]
fn assert_goes_on_without_peer_1(mut world: World, violation: Violation) {
    world.finish();
    let parted = Notice::Parted(Name::new("p1"), Farewell::Violation(violation));
    assert!(world.peers[2].notices.contains(&parted), "{:?}", world.peers[2].notices);
    let conclusion = world.agreed([0, 2]);
    assert_eq!((conclusion.result.frames, conclusion.left), (900, SeatSet::from_iter([1])));
}

#[test]
fn a_seat_is_not_given_to_a_wrong_key_or_to_a_proof_that_was_passed_on() {
    for has_key in [false, true] {
        let mut world = playing(2);
        let (now, thief, victim) = (world.now, id(9), world.peers[1].room.local.identity.clone());
        let host = &mut world.peers[0].room;
        host.linked(now, thief, binding(9, 0), crate::room::Entrance::Main);
        let Some(Output::Send { bytes, .. }) = host.poll() else { panic!() };
        let Ok(Message::Hello { challenge, .. }) = Message::decode(&bytes) else { panic!() };
        // The victim would sign any challenge, but only for its own link to the thief.
        let (signer, link) = if has_key {
            (victim.clone(), binding(1, 9))
        } else {
            (Identity::new([9; 32], 0), binding(9, 0))
        };
        let signature = signer.sign(&Statement::Hello { challenge, link, room: None });
        let arrival = world.peers[1].room.local.arrival.clone();
        let host = &mut world.peers[0].room;
        let claim = Introduction { credential: victim.credential, run: 0, room: None, arrival };
        for message in [Message::greeting(&[], 0), Message::Proof(Box::new(claim), signature)] {
            host.receive(now, thief, Channel::Reliable, &encode(&message));
        }
        world.finish();
        assert!(
            world.peers[0]
                .notices
                .contains(&Notice::TurnedAway(Farewell::Violation(Violation::WrongKey)))
        );
        assert_eq!(world.agreed(0..2).result.outcome, Outcome::Limit);
    }
}

#[test]
fn an_epoch_that_its_voters_did_not_agree_on_is_refused() {
    let forgeries: [fn(&mut Epoch, &World); 4] = [
        // Signed for the others too.
        |_, _| {},
        // Truly signed, by a minority.
        |epoch, _| epoch.voters = vec![epoch.host],
        |epoch, _| (epoch.voters, epoch.by_evidence) = (vec![epoch.host], true),
        // A majority only by goodbyes that nobody said.
        |epoch, world| {
            let statement =
                Statement::Goodbye { from_match: world.contest(1).id(), last_signed: 0 };
            let signature = world.peers[1].room.local.identity.sign(&statement);
            epoch.goodbyes = [0, 2]
                .map(|peer| Goodbye { member: world.member(peer), last_signed: 0, signature })
                .to_vec();
            (epoch.voters, epoch.seats[0], epoch.seats[2]) =
                (vec![epoch.host], Sitter::Vacant, Sitter::Vacant);
        },
    ];
    for forge in forgeries {
        let mut world = playing(3);
        let pledge = world.contest(1).pledge();
        let mut epoch = Epoch {
            number: 1,
            parent: pledge.epoch_id(),
            host: world.member(1),
            ..pledge.epoch().clone()
        };
        forge(&mut epoch, &world);
        let signatures = vec![
            world.peers[1].room.local.identity.sign(&Statement::Epoch(epoch.id()));
            epoch.voters.len()
        ];
        world.forge(
            1,
            0,
            &Message::Match(pledge.id, MatchMessage::Opened(Certificate { epoch, signatures })),
        );
        assert_goes_on_without_peer_1(world, Violation::ForgedEpoch);
    }
}

#[test]
fn a_report_that_puts_moves_into_our_seat_is_refused() {
    let mut world = playing(3);
    let (pledge, frames) = (world.contest(1).pledge(), world.contest(0).confirmed_frames());
    let log = LogTail {
        frames: frames + 10,
        words: vec![[Input::DEPARTED.held, 0]; 20 * pledge.start.owners.len()],
    };
    let fields = (pledge.epoch_id(), 0_u32, Some(log), false, pledge.members(), None::<MemberId>);
    let report =
        postcard::from_bytes(&encode(&(fields, [0_u16; 2], Vec::<MemberId>::new()))).unwrap();
    world.forge(1, 0, &Message::Match(pledge.id, MatchMessage::Report(report)));
    assert_goes_on_without_peer_1(world, Violation::ForgedLog);
}

#[test]
fn a_returner_refuses_a_log_that_contradicts_its_own_replay() {
    for is_contradicted in [false, true] {
        let mut world = playing(2);
        world.peers[1].running = false;
        let header = world.contest(1).header().clone();
        let mut recorded = world.peers[1].recorded.clone();
        if is_contradicted {
            let (idle, _) = record(&header.setup, |_, _| Input::NONE);
            let records = &idle[Writer::undated(&header.setup).take().len()..];
            recorded = [&Writer::new(&header).take(), records].concat();
        }
        let (memory, replay) = (world.peers[1].memory.clone(), Replay::parse(&recorded).ok());
        let returner = world.join_with(
            Startup { memory, replay, entropy: 7, ..startup(1) },
            Wish::Play { ready: true },
        );
        world.run(seconds(1));
        world.finish();
        let refusal = Notice::Parted(Name::new("p0"), Farewell::Violation(Violation::ForgedLog));
        assert_eq!(world.peers[returner].notices.contains(&refusal), is_contradicted);
        let expected = if is_contradicted { Outcome::Interrupted } else { Outcome::Limit };
        assert_eq!(world.agreed([0]).result.outcome, expected);
    }
}
