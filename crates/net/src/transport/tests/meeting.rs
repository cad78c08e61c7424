//! Finding a room, and its place going and coming.

use std::time::Duration;

use super::peers::{Peers, WAYS};
use super::*;
use crate::transport::{NetworkError, Obstacle, Progress, Role, Route};

#[test]
fn both_ends_of_a_link_have_one_binding() {
    for way in WAYS {
        let peers = Peers::pair(1, way);
        let [host, guest] = [&peers.all[0], &peers.all[1]];
        assert_eq!(host.links, [(guest.id(), guest.links[&host.id()])].into());
        assert_eq!(host.network.route(guest.id()), Some(Route::Direct));
    }
}

#[test]
fn an_empty_room_is_reported_and_a_server_does_so_quickly() {
    for way in WAYS {
        let mut peers = Peers::nobody(1, way);
        peers.add(Role::Guest);
        let took = peers.until(|it| it.all[0].failure.is_some());
        assert!(matches!(peers.all[0].failure, Some(NetworkError::NoSuchRoom { .. })));
        assert!(took < Duration::from_secs(if way == Way::Server { 3 } else { 10 }));
    }
}

#[test]
fn a_waiting_host_outlasts_any_outage_of_its_place() {
    for way in WAYS {
        let mut peers = Peers::host(1, way);
        way.places().into_iter().for_each(|place| peers.net.kill(place));
        peers.run(300);
        way.places().into_iter().for_each(|place| peers.net.restart(place));
        peers.until(|it| it.all[0].progress.contains(&Progress::MeetingBack));
        peers.add(Role::Guest);
        peers.until_talking(0, 1);
    }
}

#[test]
fn whoever_answers_lets_a_newcomer_in_after_the_host_and_the_place_have_died() {
    for way in WAYS {
        let mut peers = Peers::pair(1, way);
        peers.net.crash(peers.all[0].machine);
        (peers.all[0].is_frozen, peers.all[1].answers) = (true, true);
        peers.run(3);
        peers.add(Role::Guest);
        peers.until_talking(1, 2);

        way.places().into_iter().for_each(|place| peers.net.kill(place));
        peers.run(5);
        way.places().into_iter().for_each(|place| peers.net.restart(place));
        peers.run(3);
        peers.add(Role::Guest);
        peers.until_talking(1, 3);
        let rival = peers.add(Role::Host { chosen_code: true });
        peers.until(|it| matches!(it.all[rival].failure, Some(NetworkError::CodeTaken { .. })));
    }
}

#[test]
fn a_pair_with_no_path_uses_the_relay_or_is_told() {
    for way in WAYS {
        let mut peers = Peers::host(1, way);
        peers.add(Role::Guest);
        peers.net.block_webrtc(peers.all[0].machine, peers.all[1].machine);
        peers.run(18);
        let [host, guest] = [&peers.all[0], &peers.all[1]];
        if way == Way::Server {
            assert_eq!(guest.network.route(host.id()), Some(Route::Relay));
        } else {
            assert_eq!(guest.failure, Some(NetworkError::NoPath(Obstacle::Unknown)));
            assert!(host.progress.contains(&Progress::GuestBlocked(Obstacle::Unknown)));
        }
    }
}

#[test]
fn a_relayed_link_waits_for_its_server_and_says_so() {
    let mut peers = Peers::host(1, Way::Server);
    peers.add(Role::Guest);
    peers.net.block_webrtc(peers.all[0].machine, peers.all[1].machine);
    peers.until_talking(0, 1);
    let server = Way::Server.places()[0];
    peers.net.kill(server);
    peers.run(40);
    peers.net.restart(server);
    assert!(peers.until_talking(0, 1) < Duration::from_secs(2));
    for peer in &peers.all {
        assert!(peer.progress.contains(&Progress::RelayLost));
        assert!(!peer.progress.contains(&Progress::MeetingLost));
        assert_eq!(peer.times_linked, 1);
    }
}

#[test]
fn a_path_so_slow_that_dials_overlap_still_connects() {
    let mut peers = Peers::pair(1, Way::Server);
    peers.net.block_webrtc(peers.all[0].machine, peers.all[1].machine);
    peers.net.set_weather(Weather::clear(1200));
    peers.net.change_address(peers.all[1].machine);
    peers.run(2);
    assert!(peers.until_talking(0, 1) < Duration::from_secs(20));
}

#[test]
fn a_server_that_alters_either_key_gets_the_link_refused() {
    // The first bytes of a greeting and of a reply.
    for kind in [3, 7] {
        let mut peers = Peers::host(1, Way::Server);
        peers.net.tamper(kind);
        peers.add(Role::Guest);
        peers.until(|it| it.all[1].failure.is_some());
        assert_eq!(peers.all[1].failure, Some(NetworkError::Tampered));
        assert_eq!((peers.all[1].times_linked, peers.net.sightings()), (0, Vec::new()));
    }
}

#[test]
fn a_guest_waits_for_a_phone_that_is_in_another_app_but_not_for_ever() {
    for (way, keeps_socket) in WAYS.into_iter().flat_map(|way| [(way, true), (way, false)]) {
        let mut peers = Peers::host_with(1, way, Outfit { is_phone: true, ..Outfit::default() });
        // A stock server can say nothing of it, so there it takes the link.
        peers.net.set_outfit(Outfit { has_phones_link: way == Way::Stock, ..Outfit::default() });
        peers.all[0].is_in_room = true;
        peers.step();
        peers.all[0].is_frozen = true;
        if !keeps_socket {
            peers.net.reset_connections(peers.all[0].machine);
        }
        peers.run(5);
        peers.add(Role::Guest);
        peers.run(40);
        assert!(peers.all[1].awaits_host && peers.all[1].failure.is_none(), "{way:?}");
        peers.all[0].is_frozen = false;
        let took = peers.until_talking(0, 1);
        assert!(took < Duration::from_secs(5), "{way:?} {keeps_socket}: {took:?}");
    }
    let mut peers = Peers::nobody(1, Way::Server);
    peers.net.set_outfit(Outfit { has_phones_link: true, ..Outfit::default() });
    peers.add(Role::Guest);
    peers.run(181);
    assert!(matches!(peers.all[0].failure, Some(NetworkError::NoSuchRoom { .. })));
}
