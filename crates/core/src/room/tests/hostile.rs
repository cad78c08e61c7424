//! Peers that lie, flood or speak another version.

use super::wires::{Parcel, Weather};
use super::world::{Tapped, World, binding, id};
use super::{person, settings};
use super::{scale, seconds};
use crate::netplay::{Channel, MemberId, Violation};
use crate::room::epoch::Start;
use crate::room::feed::Chunk;
use crate::room::message::{Allegiance, MatchMessage, Message, encode};
use crate::room::{ChatLine, Closed, Command, Edit, Entrance, Farewell, Notice, Wish};
use crate::sim::{ChatText, Line, Name, Outcome, Rng, SeatSet};

pub(super) const CALM: Weather =
    Weather { round_trip_ms: 40, jitter_ms: 0, loss_percent: 0, duplicate_percent: 0 };

fn line_by(author: MemberId) -> ChatLine {
    ChatLine {
        id: 1,
        author,
        name: Name::new("p0"),
        text: ChatText::new("I give up"),
        team_only: false,
    }
}

#[test]
fn another_protocol_is_refused_by_name() {
    let hello = encode(&(0_u8, 1_u32, "whatever another version's hello holds"));
    let mut world = World::new(1, CALM, settings("taps", None), 1);
    let guest = world.join(Wish::Watch);
    for (peer, from) in [(0, guest), (guest, 0)] {
        world.peers[peer].room.linked(world.now, id(from), binding(from, peer), Entrance::Main);
        world.peers[peer].room.receive(world.now, id(from), Channel::Reliable, &hello);
    }
    world.drain(guest);
    let closed = world.peers[guest].closed.as_ref().unwrap().to_string();
    assert!(closed.contains("speaks protocol version 1, not 7"));
    assert!(
        !world.peers[0].room.local.door.holds(id(guest)) && world.roster(0).members().len() == 1
    );
}

#[test]
fn only_the_host_starts_kicks_or_speaks_for_others() {
    let mut world = World::new(2, CALM, settings("taps", Some(300)), 3);
    world.start();
    world.finish();
    let (owner, swap) = (world.member(0), Edit::SwapSeats(0, 1));
    let mut roster = world.roster(0).clone();
    let played = world.contest(0).id();
    let start = Start { nonce: 1, ..world.contest(0).pledge().start.clone() };
    let chunk = Chunk { offset: 0, bytes: vec![1], is_latest: true, is_last: false };
    let before = roster.hash();
    roster.apply(&crate::toys::TOYS, owner, &swap).unwrap();
    let usurped = roster.usurped_by(world.member(1), &crate::toys::TOYS);
    for message in [
        Message::Match(start.id(), MatchMessage::Log(chunk)),
        Message::Start(Box::new(start)),
        Message::Roster(Box::new(roster)),
        Message::Roster(Box::new(usurped)),
        Message::Edits(before, vec![(owner, swap.clone())]),
        Message::Request(swap.clone()),
        Message::Request(Edit::Remove(world.member(2), Farewell::Kicked)),
        Message::Request(Edit::TakeOver { has_mandate: true, nonce: 1 }),
        Message::Begin { after: 1, seed: 1, started_at: 0 },
        Message::Chat(line_by(owner), Vec::new()),
        Message::ChatHistory(vec![line_by(owner)]),
    ] {
        world.forge(1, 0, &message);
        world.forge(1, 2, &message);
    }
    world.run(seconds(1));
    for peer in [0, 2] {
        assert!(
            world.contest(peer).id() == played
                && world.peers[peer].chat.is_empty()
                && world.peers[peer].closed.as_ref().is_none()
        );
        assert_eq!(world.roster(peer).seat_of(world.member(0)), Some(0));
    }
}

#[test]
fn a_peer_that_keeps_breaking_the_protocol_is_dropped_with_the_reason() {
    let chat = Message::Chat(line_by(MemberId(1)), Vec::new());
    for (bytes, violation) in [
        (vec![0x80], Violation::Unreadable),
        (vec![0; 200_000], Violation::TooLarge),
        (encode(&chat), Violation::TooFast),
        (encode(&Message::greeting(&[], 0)), Violation::NotAllowed),
    ] {
        let mut world = World::playing(3, CALM, settings("taps", Some(400)), 3);
        (0..50).for_each(|_| {
            world.wires.send(world.now, 1, 0, Parcel::Message(Channel::Reliable, bytes.clone()))
        });
        world.finish();
        let farewell = Farewell::Violation(violation);
        assert!(
            world.peers[2].notices.contains(&Notice::Parted(Name::new("p1"), farewell.clone()))
        );
        assert_eq!(world.peers[1].closed.as_ref(), Some(&Closed::Removed(farewell)));
        assert_eq!(world.agreed([0, 2]).result.frames, 400);
    }
}

#[test]
fn a_peer_that_answers_pings_but_plays_no_frame_gets_a_stand_in_or_else_is_dropped() {
    let played = |players| {
        let mut world = World::playing(4, CALM, settings("taps", Some(400)), players);
        world.run_to_frame(200);
        world.peers[1].room.matches.contest = None;
        world.finish();
        world
    };
    let three = played(3);
    assert_eq!(three.agreed([0, 2]).away, SeatSet::from_iter([1]));
    assert!(three.now < seconds(20));
    let mut duel = played(2);
    duel.run(seconds(1));
    assert_eq!(duel.peers[1].closed.as_ref(), Some(&Closed::Removed(Farewell::Stalling)));
}

#[test]
fn a_peer_that_plays_no_frame_since_it_follows_another_host_is_not_blamed() {
    let mut world = World::playing(4, CALM, settings("taps", Some(400)), 2);
    world.run_to_frame(200);
    world.peers[1].room.matches.contest = None;
    let (room, mut rank) = (world.roster(1).room(), world.roster(1).rank());
    rank.host = MemberId(7);
    let theirs = Allegiance { room, rank, is_hosting: false, is_settled: true };
    world.forge(1, 0, &Message::Allegiance(theirs));
    world.run_until(|world| world.contest(0).is_stopped() || !world.contest(0).is_live());
    assert!(world.now > seconds(20));
    world.run(seconds(1));
    assert_eq!(world.peers[1].closed, None);
    assert!(!world.peers[0].notices.iter().any(|it| matches!(it, Notice::Parted(..))));
}

/// It may be hosting a part of the room that outranks ours, whose verdict waits for the match's end.
#[test]
fn a_host_looks_for_a_player_who_has_dropped_it() {
    let mut world = World::playing(4, CALM, settings("taps", Some(400)), 3);
    world.run_to_frame(200);
    world.forge(1, 0, &Message::Goodbye(Farewell::Kicked));
    world.peers[1].running = false;
    world.finish();
    world.run(seconds(20));
    assert_eq!(world.roster(0).members().len(), 2);
    assert!(world.peers[0].presence.is_missing_someone);
}

#[test]
fn a_guest_cannot_vote_out_a_player_whom_the_others_hear() {
    let mut world = World::playing(5, CALM, settings("taps", Some(900)), 4);
    world.run_to_frame(200);
    let victim = world.member(2);
    world.peers[1].room.contest_mut().unwrap().bar(victim);
    world.finish();
    assert_eq!(world.agreed([0, 2, 3]).away, SeatSet::from_iter([1]));
}

/// All that three peers and a spectator say in an eventful evening.
fn corpus() -> Vec<Tapped> {
    let mut world = World::new(6, CALM, settings("taps", Some(300)), 1);
    world.tap = Some(Vec::new());
    for wish in [Wish::Play { ready: true }, Wish::Play { ready: true }, Wish::Watch] {
        world.join(wish);
    }
    world.run(seconds(1));
    world.start();
    for command in [
        Command::Chat { text: Line::new("hi"), team_only: false },
        Command::Pause,
        Command::Resume,
        Command::Update(person(7)),
    ] {
        world.command(1, command);
    }
    (0..4).for_each(|peer| world.wires.cut(2, peer, world.now + seconds(9)));
    world.finish();
    world.rematch();
    world.command(2, Command::Leave);
    world.run(seconds(1));
    world.peers[1].room.contest_mut().unwrap().inject_desync_at(100);
    world.finish();
    assert_eq!(world.peers[0].conclusions[1].result.outcome, Outcome::Desync);
    world.tap.unwrap()
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..=rng.below(3) {
        let at = rng.below(bytes.len() as u32) as usize;
        match rng.below(8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.next_u32() as u8),
            2 => drop(bytes.splice(at..at, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
            3 | 4 => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = rng.below(20) as u8),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << rng.below(8)),
        }
    }
}

#[test]
fn mutated_packets_and_messages_cause_no_panic_and_no_large_allocation() {
    let (reliable, datagrams): (Vec<_>, Vec<_>) =
        corpus().into_iter().partition(|tapped| tapped.channel == Channel::Reliable);
    let mut rng = Rng::new(7, 0);
    let (mut delivered, mut peak_bytes) = (0, 0);
    while delivered < scale(100_000, 1_000_000) {
        // With the corpus's own seed its messages name this very match.
        let seed = if rng.below(2) == 0 { 6 } else { rng.next_u32().into() };
        let mut world = World::new(seed, CALM, settings("taps", Some(300)), 3);
        world.join(Wish::Watch);
        if rng.below(4) > 0 {
            world.start();
        }
        world.run(seconds(1) * rng.below(180) / 60);
        let usage = allocation_counter::measure(|| {
            for round in 0..2000 {
                let pool = if rng.below(2) == 0 { &reliable } else { &datagrams };
                let Tapped { from, to, channel, mut bytes } =
                    pool[rng.below(pool.len() as u32) as usize].clone();
                let room = &mut world.peers[to].room;
                // Only what gets past the link counts, so links are kept from closing over it.
                if room.local.links.pardon(id(from)) {
                    mutate(&mut bytes, &mut rng);
                    room.receive(world.now, id(from), channel, &bytes);
                    delivered += 1;
                }
                if round % 10 == 0 {
                    world.step();
                }
            }
            world.run(seconds(6));
        });
        assert!(
            world.peers.iter().all(|peer| !matches!(peer.closed.as_ref(), Some(Closed::Fault(_))))
        );
        peak_bytes = peak_bytes.max(usage.bytes_max);
    }
    println!("{delivered} mutated messages; the heap grew by at most {peak_bytes} bytes");
    assert!(peak_bytes < 16 << 20);
}

#[test]
fn mutated_rows_and_votes_cause_no_panic_in_a_hub() {
    let (mut rng, mut delivered) = (Rng::new(8, 0), 0);
    while delivered < scale(30_000, 500_000) {
        let game = ["throng", "drift"][rng.below(2) as usize];
        let mut world = World::new(rng.next_u32().into(), CALM, settings(game, Some(400)), 6);
        world.start();
        world.peers[rng.below(6) as usize].room.contest_mut().unwrap().inject_desync_at(100);
        let (victim, begins_at) = (rng.below(6) as usize, world.now + seconds(1) * rng.below(8));
        for step in 0..1500 {
            world.peers[victim].running = step < 300;
            world.tap = Some(Vec::new());
            world.step();
            // The copy overtakes the message, and names this very epoch.
            for Tapped { from, to, channel, mut bytes } in world.tap.take().unwrap() {
                // A mutated roster may name a peer that is not there.
                let Some(room) = world.peers.get_mut(to).map(|it| &mut it.room) else { continue };
                if world.now >= begins_at && rng.below(2) == 0 && room.local.links.pardon(id(from))
                {
                    mutate(&mut bytes, &mut rng);
                    room.receive(world.now, id(from), channel, &bytes);
                    delivered += 1;
                }
            }
        }
        let has_failed = |it: &Option<Closed>| matches!(it, Some(Closed::Fault(_)));
        assert!(!world.peers.iter().any(|peer| has_failed(&peer.closed)));
    }
}
