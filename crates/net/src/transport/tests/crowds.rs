//! A host with a full room of guests, who link to nobody else.

use std::time::{Duration, Instant};

use super::peers::{NOSTR, Peers};
use super::*;
use crate::transport::{Progress, Role, Route};

const FALLBACKS: Outfit =
    Outfit { has_fallbacks: true, has_turn: false, is_phone: false, has_phones_link: false };

/// The guests come so many ticks apart. Gives how long the last was kept waiting.
fn gather(peers: &mut Peers, guests: usize, ticks_apart: usize) -> Duration {
    let hides = peers.all[0].hides;
    for _ in 0..guests {
        let guest = peers.add(Role::Guest);
        peers.all[guest].hides = hides;
        (0..ticks_apart).for_each(|_| peers.step());
    }
    peers.until(|it| it.all[1..].iter().all(|it| !it.links.is_empty() || it.failure.is_some()))
}

/// The host crashes, and once all miss it the first guest calls the rest. Gives how long that took.
fn change_host(peers: &mut Peers) -> Duration {
    peers.net.crash(peers.all[0].machine);
    peers.all[0].is_frozen = true;
    peers.run(3);
    let ids = Vec::from_iter(peers.all[2..].iter().map(|it| it.id()));
    ids.iter().for_each(|&id| peers.all[1].network.link(id));
    peers.until(|it| ids.iter().all(|id| it.all[1].links.contains_key(id)))
}

fn routes(peers: &Peers, of: usize) -> Vec<Route> {
    let peer = &peers.all[of];
    let mut routes = Vec::from_iter(peer.links.keys().filter_map(|&id| peer.network.route(id)));
    routes.sort();
    routes.dedup();
    routes
}

#[test]
fn a_full_room_meets_at_a_server_and_a_new_host_calls_all_at_once() {
    let mut peers = Peers::host(1, Way::Server);
    assert!(gather(&mut peers, 131, 0) < Duration::from_secs(2));
    peers.run(3);
    assert_eq!((peers.all[0].links.len(), routes(&peers, 0)), (131, vec![Route::Direct]));
    assert!(peers.all[1..].iter().all(|guest| guest.times_linked == 1));
    let took = change_host(&mut peers);
    assert!(took < Duration::from_millis(500), "{took:?}");
    assert!(peers.all[2..].iter().all(|guest| guest.times_linked == 2));
}

#[test]
fn a_crowd_keeps_its_addresses_hidden() {
    for (has_turn, route) in [(false, Route::Relay), (true, Route::Turn)] {
        let mut peers = Peers::host_with(1, Way::Server, Outfit { has_turn, ..Outfit::default() });
        peers.all[0].hides = true;
        gather(&mut peers, 98, 0);
        peers.run(3);
        assert_eq!((peers.all[0].links.len(), routes(&peers, 0)), (98, vec![route]));
        assert_eq!(peers.net.sightings(), []);
    }
}

#[test]
fn a_newcomer_calls_few_of_a_crowd_that_has_lost_its_host() {
    let mut peers = Peers::host(1, Way::Server);
    gather(&mut peers, 30, 0);
    peers.all.iter_mut().for_each(|peer| peer.answers = true);
    let newcomer = peers.add(Role::Guest);
    peers.run(5);
    assert_eq!(peers.all[newcomer].times_linked, 8);
}

#[test]
fn the_host_of_a_crowd_carries_for_two_guests_who_ask() {
    let mut peers = Peers::host(1, Way::Stock);
    gather(&mut peers, 20, 0);
    peers.net.block_webrtc(peers.all[1].machine, peers.all[2].machine);
    let id = peers.all[2].id();
    peers.all[1].network.link(id);
    assert!(peers.until_talking(1, 2) < Duration::from_secs(1));
    peers.run(2);
    assert_eq!(routes(&peers, 1), [Route::Direct, Route::Peer]);
}

#[test]
fn a_crowd_meets_at_a_strict_relay_and_its_host_is_told_once_of_the_limit() {
    let mut peers = Peers::host_with(1, NOSTR, FALLBACKS);
    peers.net.make_relays_strict();
    for (guests, links, warnings) in [(32, 32, 0), (3, 35, 1)] {
        gather(&mut peers, guests, 0);
        peers.run(1);
        let told = peers.all[0].progress.iter().filter(|it| **it == Progress::Crowded);
        assert_eq!((peers.all[0].links.len(), told.count()), (links, warnings));
    }
    assert!(change_host(&mut peers) < Duration::from_secs(2));
}

#[test]
#[ignore = "a measurement"]
fn what_a_tick_costs_the_host() {
    for guests in [8, 32, 65, 131] {
        let mut peers = Peers::host(1, Way::Server);
        gather(&mut peers, guests, 0);
        peers.run(3);
        peers.all[0].is_frozen = true;
        let mut ticks = Vec::from_iter((0..120).map(|_| {
            peers.step();
            let began = Instant::now();
            peers.all[0].tick(peers.net.elapsed());
            began.elapsed()
        }));
        ticks.sort();
        println!("{guests} links: {:?}", ticks[60]);
    }
}

#[test]
#[ignore = "a measurement"]
fn how_many_meet_through_one_strict_relay() {
    for outfit in [Outfit::default(), FALLBACKS] {
        for (guests, ticks_apart) in [(16, 0), (16, 30), (32, 0), (32, 30), (98, 0), (98, 30)] {
            let mut peers = Peers::host_with(1, NOSTR, outfit);
            peers.net.make_relays_strict();
            let took = gather(&mut peers, guests, ticks_apart);
            peers.run(20);
            let (linked, has_fallbacks) = (peers.all[0].links.len(), outfit.has_fallbacks);
            println!("fallback {has_fallbacks}, {ticks_apart} ticks apart: {linked} of {guests}");
            println!("  the last after {took:?}, a new host in {:?}", change_host(&mut peers));
        }
    }
}
