//! The feed: late, delayed, frozen and many.

use super::seconds;
use super::wires::Weather;
use super::world::{Style, World};
use super::{settings, verified};
use crate::netplay::Channel;
use crate::replay::Chat;
use crate::room::Edit;
use crate::room::feed::WINDOW_BYTES;
use crate::room::message::Message;
use crate::room::testing::world::configure;
use crate::room::{Closed, Farewell, Room, RoomSettings, Wish};
use crate::sim::Line;

fn fed_frames(world: &World, peer: usize) -> u32 {
    verified(&world.peers[peer].recorded).0.frames()
}

#[test]
fn a_late_spectator_catches_up_and_stays_through_a_rematch() {
    let mut world = World::playing(1, Weather::new(100, 5), settings("taps", Some(900)), 2);
    world.run_to_frame(600);
    let spectator = world.join(Wish::Watch);
    world.run(seconds(1));
    assert!(fed_frames(&world, spectator) >= 600);
    for _ in 0..2 {
        world.finish();
        world.run(seconds(1));
        assert_eq!(
            verified(&world.peers[spectator].recorded).1.checksum(),
            world.agreed(0..2).result.hash
        );
        assert!(world.peers[0].room.feed_is_delivered());
        world.rematch();
    }
}

#[test]
fn thirty_two_spectators_one_of_them_frozen_cost_the_players_nothing() {
    let stalls = |spectators: usize| {
        let mut world = World::playing(2, Weather::new(150, 0), settings("taps", Some(1200)), 2);
        for _ in 0..spectators {
            world.join(Wish::Watch);
        }
        world.run_to_frame(120);
        world.peers.iter_mut().skip(2).take(1).for_each(|spectator| spectator.running = false);
        world.finish();
        world.run(seconds(1));
        let hash = world.agreed(0..2).result.hash;
        assert!(
            world
                .peers
                .iter()
                .skip(3)
                .take(31)
                .all(|peer| verified(&peer.recorded).1.checksum() == hash)
        );
        assert!(
            world
                .peers
                .iter()
                .skip(34)
                .all(|peer| peer.closed.as_ref() == Some(&Closed::Removed(Farewell::AudienceFull)))
        );
        [0, 1].map(|peer| world.contest(peer).stats().stalled_ticks)
    };
    assert_eq!(stalls(33), stalls(0));
}

#[test]
fn a_frozen_spectators_queue_is_bounded() {
    let mut world = World::playing(3, Weather::new(20, 0), settings("taps", None), 2);
    let spectator = world.join(Wish::Watch);
    world.run(seconds(1));
    world.peers[spectator].running = false;
    let Room { matches, local, .. } = &mut world.peers[0].room;
    let line = Chat {
        frame: 0,
        name: Line::new("p0"),
        text: Line::new(&"x".repeat(300)),
        team_only: false,
    };
    (0..20 * WINDOW_BYTES / 300)
        .for_each(|_| matches.live_mut().unwrap().record_chat(line.clone(), &mut local.links));
    world.run(seconds(5));
    assert!((WINDOW_BYTES..WINDOW_BYTES + 1000).contains(&world.wires.backlog(0, spectator)));
    world.run(seconds(14));
    assert!(world.roster(0).member(world.member(spectator)).is_none());
}

#[test]
fn the_host_may_delay_the_feed_or_turn_spectators_off() {
    let delayed = RoomSettings { spectator_delay_seconds: 5, ..settings("taps", Some(900)) };
    let mut world = World::playing(4, Weather::new(20, 0), delayed.clone(), 2);
    let spectator = world.join(Wish::Watch);
    world.run_to_frame(630);
    assert_eq!(fed_frames(&world, spectator), 300);
    world.finish();
    world.run(seconds(1));
    assert_eq!(fed_frames(&world, spectator), 900);

    world.command(0, configure(RoomSettings { spectators: false, ..delayed }));
    let late = world.join(Wish::Watch);
    world.run(seconds(1));
    assert!(
        [spectator, late].iter().all(|&peer| world.peers[peer].closed.as_ref()
            == Some(&Closed::Removed(Farewell::NoSpectators)))
    );
}

#[test]
fn the_host_can_watch_while_a_spectator_takes_its_seat() {
    let mut world = World::new(
        5,
        Weather::new(80, 5),
        RoomSettings { max_players: 2, ..settings("taps", Some(600)) },
        2,
    );
    let (newcomer, spectator) = (world.join(Wish::Watch), world.join(Wish::Watch));
    world.command(0, Edit::Sit(false));
    world.run(seconds(2));
    world.command(newcomer, Edit::Sit(true));
    world.style = Style::Bot;
    world.rematch();
    world.finish();
    world.run(seconds(1));
    let conclusion = world.agreed(0..3);
    assert!(
        conclusion.own_seats.is_empty() && conclusion.result.scores.iter().all(|&score| score > 0)
    );
    assert_eq!(verified(&world.peers[spectator].recorded).1.checksum(), conclusion.result.hash);
}

#[test]
fn a_host_that_steps_down_as_a_watcher_arrives_shows_them_no_key_and_no_member() {
    let mut rosters = 0;
    for steps in 0..80 {
        let mut world = World::new(1, Weather::new(100, 0), settings("taps", None), 2);
        world.run(seconds(1));
        let watcher = world.join(Wish::Watch);
        (world.gallery, world.tap) = (vec![watcher], Some(Vec::new()));
        (0..steps).for_each(|_| world.step());
        world.command(0, Edit::PassHost(world.member(1)));
        world.run(seconds(1));
        assert!(world.peers[1].room.is_host());
        let sent = world.tap.unwrap().into_iter();
        for it in sent.filter(|it| (it.from, it.to, it.channel) == (0, watcher, Channel::Reliable))
        {
            match Message::decode(&it.bytes).unwrap() {
                Message::Roster(roster) if *roster == roster.for_gallery() => rosters += 1,
                leak @ (Message::Roster(_) | Message::Edits(..) | Message::HostIsAt(_)) => {
                    panic!("after {steps} steps: {leak:?}")
                }
                _ => {}
            }
        }
    }
    assert!(rosters > 0);
}
