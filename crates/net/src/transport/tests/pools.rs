//! A pool whose server stops and returns, while the room's connections stay where they moved.

use std::time::Duration;

use super::peers::Peers;
use super::*;
use crate::transport::{NetworkError, Role};

const RIVAL: Role = Role::Host { chosen_code: true };

/// Returns at the moment when nginx would first send a newcomer to the room's own server again.
/// `phase` varies how long the host then takes to look for itself.
fn astray(mut peers: Peers, phase: u64) -> Peers {
    let [own, other] = Way::Pool.places()[..] else { panic!() };
    peers.net.kill(own);
    peers.run(2 + phase);
    peers.net.restart(own);
    peers.all.iter().for_each(|peer| peers.net.reset_connections(peer.machine));
    peers.run(9 - phase);
    assert_eq!([own, other].map(|it| peers.net.peers_at(it)), [0, peers.all.len()]);
    peers
}

fn has_lost_code(peers: &Peers, rival: usize) -> bool {
    matches!(peers.all[rival].failure, Some(NetworkError::CodeTaken { .. }))
}

#[test]
fn a_room_goes_back_to_its_own_server_unasked_and_keeps_its_links() {
    let mut peers = astray(Peers::pair(1, Way::Pool), 0);
    let took = peers.until(|it| it.net.peers_at(Way::Pool.places()[0]) == 2);
    assert!(took < Duration::from_secs(12), "{took:?}");
    peers.until_talking(0, 1);
    assert!(peers.all.iter().all(|peer| peer.times_linked == 1));
}

#[test]
fn a_newcomer_finds_a_host_who_waits_at_the_other_server() {
    for phase in [0, 4, 7] {
        let mut peers = astray(Peers::host(1, Way::Pool), phase);
        peers.add(Role::Guest);
        assert!(peers.until_talking(0, 1) < Duration::from_secs(13));
    }
}

#[test]
fn a_second_host_never_opens_the_code_at_a_server_that_has_just_returned() {
    for phase in [0, 4, 7] {
        let mut peers = astray(Peers::host(1, Way::Pool), phase);
        let (rival, guest) = (peers.add(RIVAL), peers.add(Role::Guest));
        peers.until(|it| has_lost_code(it, rival));
        peers.until_talking(0, guest);
        assert!(!peers.all[rival].is_open && peers.all[0].failure.is_none());
    }
}

#[test]
fn a_second_host_gives_the_code_back_at_a_server_that_has_long_been_up() {
    let mut peers = astray(Peers::host(1, Way::Pool), 0);
    peers.all[0].is_frozen = true;
    peers.run(30);
    let rival = peers.add(RIVAL);
    peers.run(5);
    assert!(peers.all[rival].is_open);
    peers.all[0].is_frozen = false;
    peers.until(|it| has_lost_code(it, rival));
    let guest = peers.add(Role::Guest);
    peers.until_talking(0, guest);
}

#[test]
fn a_free_code_is_only_held_up_and_only_just_after_a_start() {
    for (age, seconds) in [(0, 14..15), (31, 0..1)] {
        for role in [RIVAL, Role::Guest] {
            let mut peers = Peers::nobody(1, Way::Pool);
            peers.net.kill(Way::Pool.places()[0]);
            peers.net.restart(Way::Pool.places()[0]);
            peers.run(age);
            peers.add(role);
            let took = peers.until(|it| it.all[0].is_open || it.all[0].failure.is_some());
            match peers.all[0].failure {
                None => assert!(role == RIVAL && seconds.contains(&took.as_secs()), "{took:?}"),
                Some(NetworkError::NoSuchRoom { .. }) => {
                    assert!(role == Role::Guest && took.as_secs() == seconds.start.max(2))
                }
                Some(ref error) => panic!("{error}"),
            }
        }
    }
}

#[test]
fn scouts_keep_to_their_rates_and_leave_a_lone_server_alone() {
    for (way, at_rest, searching) in [(Way::Pool, 14..=14, 28..=30), (Way::Server, 0..=0, 0..=0)] {
        let mut peers = Peers::pair(1, way);
        peers.run(120);
        let scouts = peers.net.scouts();
        peers.net.set_online(peers.all[1].machine, false);
        peers.run(60);
        let more = peers.net.scouts() - scouts;
        assert!(at_rest.contains(&scouts) && searching.contains(&more), "{scouts}, then {more}");
    }
}
