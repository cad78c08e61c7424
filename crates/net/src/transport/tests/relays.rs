//! Meeting through relays that mind dates, keep events, limit rates and refuse.

use std::time::Duration;

use super::peers::{NOSTR, Peers};
use super::*;
use crate::transport::testing::Manner::{self, *};
use crate::transport::{NetworkError, Progress, Role};

const FIVE: Way = Way::Nostr { relays: 5 };
const HOST: Role = Role::Host { chosen_code: true };
const POW: Manner = RefusesEvents("pow: 28 bits needed");
const LOGIN: Manner = RefusesSubscriptions("auth-required: members only");

fn failure(peers: &mut Peers, role: Role) -> NetworkError {
    let peer = peers.add(role);
    peers.until(|it| it.all[peer].failure.is_some());
    peers.all[peer].is_frozen = true;
    peers.all[peer].failure.clone().unwrap()
}

#[test]
fn wrong_clocks_meet_at_a_strict_relay() {
    for clocks in [[-90, 0], [0, -90], [3600, -3600], [-3600, 3600], [-86_400, 50_400]] {
        let mut peers = Peers::nobody(1, NOSTR);
        peers.net.make_relays_strict();
        for (role, seconds_fast) in [HOST, Role::Guest].into_iter().zip(clocks) {
            let peer = peers.add(role);
            peers.net.set_clock(peers.all[peer].machine, seconds_fast);
            peers.run(if role == HOST { 4 } else { 0 });
        }
        assert!(peers.until_talking(0, 1) < Duration::from_secs(4), "{clocks:?}");
    }
}

#[test]
fn stored_events_are_nobody() {
    let mut peers = Peers::pair(1, NOSTR);
    assert!(matches!(failure(&mut peers, HOST), NetworkError::CodeTaken { .. }));
    for peer in &mut peers.all {
        peers.net.crash(peer.machine);
        peer.is_frozen = true;
    }
    assert!(matches!(failure(&mut peers, Role::Guest), NetworkError::NoSuchRoom { .. }));
    let host = peers.add(HOST);
    peers.run(3);
    let guest = peers.add(Role::Guest);
    peers.until_talking(host, guest);
    assert_eq!(peers.all[host].times_linked, 1);
}

#[test]
fn a_room_of_eight_fits_a_strict_relay_since_guests_call_through_the_host() {
    for way in [NOSTR, FIVE] {
        let mut peers = Peers::nobody(1, way);
        peers.net.make_relays_strict();
        peers.add(HOST);
        peers.run(2);
        for guest in 1..8 {
            peers.add(Role::Guest);
            assert!(peers.until_talking(0, guest) < Duration::from_secs(2));
            for earlier in 1..guest {
                let id = peers.all[earlier].id();
                peers.all[guest].network.link(id);
            }
        }
        peers.run(30);
        assert!(peers.all.iter().all(|peer| peer.links.len() == 7));
        let events: Vec<_> = peers.all.iter().map(|it| peers.net.events_from(it.machine)).collect();
        assert_eq!((events, peers.net.relay_events().1), (vec![8, 2, 2, 2, 2, 2, 2, 2], 0));
    }
}

#[test]
fn a_host_that_is_told_to_slow_down_answers_everybody_at_once_when_it_may() {
    let mut peers = Peers::host(1, NOSTR);
    peers.net.make_relays_strict();
    for _ in 0..20 {
        peers.add(Role::Guest);
        (0..20).for_each(|_| peers.step());
    }
    peers.until(|it| it.all[0].links.len() == 20);
    assert!(peers.net.relay_events().1 > 0);
}

#[test]
fn one_living_relay_is_enough_and_those_that_refuse_are_left_alone() {
    let places = FIVE.places();
    let manners = [POW, LOGIN, RefusesEvents("error: disk full"), Mute];
    for others in [manners, [IgnoresEvents; 4]] {
        let mut peers = Peers::nobody(1, FIVE);
        places.iter().zip(others).for_each(|(&relay, manner)| peers.net.set_manner(relay, manner));
        peers.add(HOST);
        peers.run(2);
        peers.add(Role::Guest);
        assert!(peers.until_talking(0, 1) < Duration::from_secs(2));
        peers.run(300);
        let dials = [0, 1, 2].map(|relay| peers.net.connections_to(places[relay]));
        assert!(others != manners || dials == [2, 6, 6], "{dials:?}");
    }
}

#[test]
fn each_relays_own_cause_is_named() {
    for role in [HOST, Role::Guest] {
        let mut peers = Peers::nobody(1, FIVE);
        let places = FIVE.places();
        let manners = [POW, LOGIN, RefusesEvents("blocked: no"), IgnoresEvents];
        places.iter().zip(manners).for_each(|(&relay, manner)| peers.net.set_manner(relay, manner));
        peers.net.kill(places[4]);
        let said = failure(&mut peers, role).to_string();
        for cause in [
            "9004: it refused our event: pow: 28 bits",
            "9005: it refused our subscription: auth-required",
            "9006: it refused our event: blocked",
            "9007: no answer",
            "9008: ",
        ] {
            assert!(said.contains(cause), "{cause} in {said}");
        }
    }
}

#[test]
fn a_refusal_is_not_taken_for_an_empty_room_or_a_nat() {
    let way = Way::Nostr { relays: 2 };
    let places = way.places();
    let mut peers = Peers::host(1, way);
    peers.net.cut(peers.all[0].machine, places[1]);
    peers.net.set_manner(places[0], POW);
    let error = failure(&mut peers, Role::Guest);
    assert!(matches!(error, NetworkError::NoSuchRoomAtTheRest { .. }), "{error}");

    let mut peers = Peers::host(1, NOSTR);
    let guest = peers.add(Role::Guest);
    peers.until(|it| it.all[guest].progress.contains(&Progress::Connecting));
    peers.net.set_manner(places[0], RefusesEvents("rate-limited: no more"));
    peers.until(|it| it.all[guest].failure.is_some());
    assert!(matches!(peers.all[guest].failure, Some(NetworkError::RelaysRefuse(_))));
    assert!(matches!(failure(&mut peers, Role::Guest), NetworkError::RelaysRefuse(_)));
}
