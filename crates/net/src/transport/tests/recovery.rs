//! Two peers lose each other, and find each other again.

use std::time::Duration;

use tandem_core::sim::Rng;

use super::peers::{NOSTR, Peers, WAYS};
use super::*;
use crate::transport::{Role, Route};

const TARGET: Duration = Duration::from_secs(4);

fn cases() -> impl Iterator<Item = (Way, u64, usize)> {
    WAYS.into_iter().flat_map(|way| (0..4).map(move |seed| (way, seed, seed as usize % 2)))
}

#[test]
fn an_outage_of_any_length_ends_within_four_seconds_of_the_networks_return() {
    for ((way, seed, victim), seconds) in cases().flat_map(|it| [5, 25, 29, 70].map(|s| (it, s))) {
        let mut peers = Peers::pair(seed, way);
        peers.net.make_relays_strict();
        peers.net.set_online(peers.all[victim].machine, false);
        peers.run(seconds);
        peers.net.mend_all();
        let took = peers.until_talking(0, 1);
        assert!(took < TARGET, "{way:?}, seed {seed}, {seconds} s: {took:?}");
        assert_eq!(peers.net.relay_events().1, 0, "{way:?}, seed {seed}, {seconds} s");
    }
}

#[test]
fn an_answerer_that_starts_in_an_outage_is_found_after_it() {
    for way in WAYS {
        let mut peers = Peers::nobody(1, way);
        peers.add(Role::Answerer);
        peers.net.set_online(peers.all[0].machine, false);
        peers.run(30);
        peers.net.mend_all();
        peers.until(|it| it.all[0].is_open);
        peers.add(Role::Guest);
        assert!(peers.until_talking(0, 1) < TARGET, "{way:?}");
    }
}

#[test]
fn a_relayed_link_does_not_wait_for_the_slower_half_of_its_old_connection() {
    for steps in (400..900).step_by(13) {
        let mut peers = Peers::host(1, Way::Server);
        peers.add(Role::Guest);
        peers.net.block_webrtc(peers.all[0].machine, peers.all[1].machine);
        peers.until_talking(0, 1);
        peers.net.set_online(peers.all[1].machine, false);
        (0..steps).for_each(|_| peers.step());
        peers.net.mend_all();
        let took = peers.until_talking(0, 1);
        assert!(took < Duration::from_secs(2), "after {steps} steps: {took:?}");
    }
}

#[test]
fn a_change_of_address_keeps_the_link_and_its_stream() {
    for (way, seed, victim) in cases() {
        let mut peers = Peers::pair(seed, way);
        peers.net.make_relays_strict();
        peers.net.change_address(peers.all[victim].machine);
        peers.run(1);
        let took = Duration::from_secs(1) + peers.until_talking(0, 1);
        assert!(took < TARGET, "{way:?}, seed {seed}: {took:?}");
        peers.run(5);
        let [one, other] = [&peers.all[victim], &peers.all[1 - victim]];
        assert_eq!(other.network.route(one.id()), Some(Route::Direct));
        // A stock server gives a new id, and so a new link.
        assert_eq!(one.times_linked, if way == Way::Stock { 2 } else { 1 });
    }
}

#[test]
fn a_link_that_one_end_has_dropped_unheard_is_made_anew_at_both() {
    for (way, seed, victim) in cases() {
        let mut peers = Peers::pair(seed, way);
        let other = peers.all[1 - victim].id();
        peers.net.change_address(peers.all[victim].machine);
        peers.net.set_online(peers.all[victim].machine, false);
        peers.all[victim].network.unlink(other);
        peers.run(3);
        assert_eq!(peers.all[1 - victim].links.len(), 1);
        peers.net.mend_all();
        peers.until_talking(0, 1);
        peers.run(5);
        assert!(peers.all.iter().all(|peer| peer.times_linked == 2), "{way:?}, seed {seed}");
    }
}

#[test]
fn guests_link_whether_one_calls_or_both_do_at_once() {
    for (way, seed, _) in cases() {
        let mut peers = Peers::pair(seed, way);
        peers.add(Role::Guest);
        peers.until_talking(0, 2);
        let ids = [1, 2].map(|guest| peers.all[guest].id());
        peers.all[1].network.link(ids[1]);
        if seed > 0 {
            (1..seed * seed).for_each(|_| peers.step());
            peers.all[2].network.link(ids[0]);
        }
        assert!(peers.until_talking(1, 2) < Duration::from_secs(2));
        peers.run(3);
        assert_eq!(peers.all[1].network.route(ids[1]), Some(Route::Direct));
        assert_eq!([peers.all[1].times_linked, peers.all[2].times_linked], [2, 2]);
    }
}

#[test]
fn calls_that_ran_a_strict_relay_dry_get_through_once_there_is_a_path() {
    for seed in 0..20 {
        let mut peers = Peers::pair(seed, NOSTR);
        peers.net.make_relays_strict();
        peers.net.cut(peers.all[0].machine, peers.all[1].machine);
        peers.run(40 + seed * 3);
        assert!(peers.net.relay_events().1 > 0);
        peers.net.mend_all();
        let took = peers.until_talking(0, 1);
        assert!(took < Duration::from_secs(50), "seed {seed}: {took:?}");
    }
}

#[test]
fn calling_a_healthy_peer_sends_nothing() {
    let mut peers = Peers::pair(1, NOSTR);
    let (before, host) = (peers.net.relay_events(), peers.all[0].id());
    peers.all[1].network.link(host);
    peers.run(60);
    assert_eq!(peers.net.relay_events(), before);
}

#[test]
fn a_call_is_not_forgotten_when_the_connection_has_only_just_died() {
    let mut peers = Peers::pair(1, NOSTR);
    let (before, host) = (peers.net.relay_events().0, peers.all[0].id());
    peers.net.cut(peers.all[0].machine, peers.all[1].machine);
    // With the host frozen, no beacon of its own can prompt another call.
    peers.all[0].is_frozen = true;
    (0..10).for_each(|_| peers.step());
    peers.all[1].network.link(host);
    peers.run(3);
    let beacons = 1;
    assert!(peers.net.relay_events().0 > before + beacons, "{:?}", peers.net.relay_events());
}

#[test]
fn a_call_that_cannot_get_through_does_not_cost_the_old_connection() {
    let mut peers = Peers::pair(1, NOSTR);
    let (place, host) = (NOSTR.places()[0], peers.all[0].id());
    peers.net.cut(peers.all[0].machine, place);
    peers.net.cut(peers.all[0].machine, peers.all[1].machine);
    peers.run(2);
    peers.all[1].network.link(host);
    peers.run(2);
    peers.net.mend(peers.all[0].machine, peers.all[1].machine);
    assert!(peers.until_talking(0, 1) < Duration::from_millis(200));
}

/// Returns a trace of what happened. The peers themselves check that no stream is ever mixed.
fn storm(seed: u64) -> Vec<usize> {
    let mut rng = Rng::new(seed, 1);
    let way = WAYS.get(seed as usize % (WAYS.len() + 1)).copied().unwrap_or(Way::Pool);
    let has_fallbacks = seed.is_multiple_of(2);
    let mut peers = Peers::pair_with(seed, way, Outfit { has_fallbacks, ..Outfit::default() });
    if seed.is_multiple_of(4) {
        peers.net.block_webrtc(peers.all[0].machine, peers.all[1].machine);
    }
    peers.net.set_weather(Weather {
        jitter: Duration::from_millis(rng.below(80).into()),
        loss_percent: rng.below(15),
        duplicate_percent: rng.below(5),
        ..Weather::clear(rng.below(300).into())
    });
    let places = [peers.way.places(), peers.net.fallbacks()].concat();
    for _ in 0..12 {
        let side = rng.below(2) as usize;
        let (machine, other) = (peers.all[side].machine, peers.all[1 - side].machine);
        let place = places[rng.below(places.len() as u32) as usize];
        let linked = peers.all[side].links.keys().next().copied();
        match (rng.below(10), linked) {
            (0, _) => peers.net.set_online(machine, false),
            (1, _) => peers.net.change_address(machine),
            (2, _) => peers.net.cut_one_way(machine, other),
            (3, _) => peers.net.cut(machine, place),
            (4, _) => peers.net.kill(place),
            (5, _) => peers.all[side].is_frozen ^= true,
            (6, Some(peer)) => peers.all[side].network.unlink(peer),
            (7, Some(peer)) => peers.all[side].network.link(peer),
            _ => {
                peers.net.mend_all();
                peers.net.restart(place);
            }
        }
        let scale = rng.below(11);
        (0..rng.below(1 << scale)).for_each(|_| peers.step());
    }
    peers.net.mend_all();
    places.iter().for_each(|&place| peers.net.restart(place));
    peers.all.iter_mut().for_each(|peer| peer.is_frozen = false);
    peers.run(30);
    let took = peers.until_talking(0, 1);
    assert!(took < Duration::from_secs(1), "{took:?}");
    peers.all.iter().flat_map(|it| [it.times_linked, it.beacons, it.testimony.len()]).collect()
}

#[test]
fn two_peers_find_each_other_after_any_storm() {
    let only = std::env::var("TANDEM_SEED").ok().map(|seed| seed.parse().unwrap());
    let seeds = if std::env::var_os("TANDEM_FULL").is_some() { 3000 } else { 100 };
    for seed in only.map_or(0..seeds, |seed| seed..seed + 1) {
        assert!(std::panic::catch_unwind(|| storm(seed)).is_ok(), "TANDEM_SEED={seed}");
    }
}

#[test]
fn a_seed_decides_everything() {
    (0..8).for_each(|seed| assert_eq!(storm(seed), storm(seed)));
}
