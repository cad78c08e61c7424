//! Links through the fallback relays.

use std::time::Duration;

use super::peers::{NOSTR, Peers};
use super::*;
use crate::transport::{NetworkError, Progress, Role, Route};

const OUTFIT: Outfit =
    Outfit { has_fallbacks: true, has_turn: false, is_phone: false, has_phones_link: false };
const UNUSED: [usize; 2] = [0; 2];

/// WebRTC cannot connect them. `prepare` comes before they meet.
fn blocked_pair(seed: u64, way: Way, prepare: impl Fn(&Internet)) -> Peers {
    let mut peers = Peers::host_with(seed, way, OUTFIT);
    peers.add(Role::Guest);
    peers.net.block_webrtc(peers.all[0].machine, peers.all[1].machine);
    prepare(&peers.net);
    peers
}

fn route(peers: &Peers) -> Option<Route> {
    peers.all[1].network.route(peers.all[0].id())
}

/// What each relay carries in that time.
fn carried(peers: &mut Peers, seconds: u64) -> [usize; 2] {
    let before = peers.net.fallback_use();
    peers.run(seconds);
    [0, 1].map(|relay| peers.net.fallback_use()[relay].1 - before[relay].1)
}

#[test]
fn a_link_starts_on_a_relay_and_leaves_it_alone_once_it_is_direct() {
    for way in [NOSTR, Way::Stock] {
        let mut peers = Peers::host_with(1, way, OUTFIT);
        assert_eq!(peers.net.fallback_use(), [(0, 0); 2]);
        peers.add(Role::Guest);
        peers.until(|it| it.all[1].times_linked == 1);
        assert_eq!(route(&peers), Some(Route::Relay));
        peers.run(4);
        assert_eq!((route(&peers), carried(&mut peers, 20)), (Some(Route::Direct), UNUSED));
        assert_eq!(peers.net.fallback_use().map(|it| it.0), UNUSED);
        assert!(!peers.all[1].progress.contains(&Progress::LeftRelay));
    }
}

#[test]
fn a_server_that_relays_leaves_them_nothing_to_do() {
    let mut peers = blocked_pair(1, Way::Server, |_| {});
    peers.run(20);
    assert_eq!((route(&peers), peers.net.fallback_use()), (Some(Route::Relay), [(0, 0); 2]));
}

#[test]
fn both_settle_on_the_nearest_and_move_when_it_dies_or_falls_silent() {
    for seed in 0..8 {
        let (near, far) = (seed as usize % 2, 1 - seed as usize % 2);
        let mut peers = blocked_pair(seed, NOSTR, |net| {
            net.slow_down(net.fallbacks()[far], Duration::from_millis(60), None)
        });
        peers.run(10);
        let bytes = carried(&mut peers, 10);
        assert!(bytes[far] == 0 && (20_000..2 * 40_960).contains(&bytes[near]), "{bytes:?}");
        assert_eq!(peers.net.fallback_use()[far].0, 0);
        let relay = peers.net.fallbacks()[near];
        if seed < 4 {
            peers.net.kill(relay)
        } else {
            peers.net.set_online(relay, false)
        }
        peers.run(1);
        assert!(peers.until_talking(0, 1) < Duration::from_secs(2), "seed {seed}");
        assert!(carried(&mut peers, 10)[far] > 20_000);
        assert_eq!(peers.all[1].times_linked, 1);
    }
}

#[test]
fn a_direct_path_that_breaks_either_way_is_bridged_until_it_is_back() {
    for cut in [Internet::cut, Internet::cut_one_way] {
        let mut peers = Peers::pair_with(1, NOSTR, OUTFIT);
        peers.run(5);
        cut(&peers.net, peers.all[0].machine, peers.all[1].machine);
        peers.run(1);
        assert!(peers.until_talking(0, 1) < Duration::from_millis(1500));
        peers.run(1);
        assert_eq!(route(&peers), Some(Route::Relay));
        peers.net.mend_all();
        peers.until(|it| route(it) == Some(Route::Direct));
        peers.run(3);
        assert_eq!(carried(&mut peers, 5), UNUSED);
    }
}

#[test]
fn only_a_relay_that_throttles_is_named_and_at_both_ends() {
    let rates = [(4096, false), (1500, true), (1200, true), (900, true), (500, true)];
    for (seed, (rate, is_named)) in (0..30).zip(rates.into_iter().cycle()) {
        let mut peers = blocked_pair(seed, NOSTR, |net| {
            net.fallbacks()
                .into_iter()
                .for_each(|it| net.slow_down(it, Duration::ZERO, Some(rate)));
        });
        // A relay counts each sender alone, so a quiet one's own pings are on time.
        if let Some(peer) = peers.all.get_mut(seed as usize % 3) {
            peer.is_quiet = true;
        }
        peers.run(30);
        let is_throttled = |it: &Progress| matches!(it, Progress::Throttled(url) if url.as_str().contains("place.test:901"));
        let named = [0, 1].map(|peer| peers.all[peer].progress.iter().any(is_throttled));
        assert_eq!(named, [is_named; 2], "seed {seed}, {rate} bytes a second");
    }
}

#[test]
fn dead_relays_cost_a_direct_pair_little_and_are_named_to_a_blocked_one() {
    let kill = |net: &Internet| net.fallbacks().into_iter().for_each(|it| net.kill(it));
    let silence =
        |net: &Internet| net.fallbacks().into_iter().for_each(|it| net.set_online(it, false));
    for (fault, seconds) in [(&kill as &dyn Fn(&Internet), 3), (&silence, 6)] {
        let mut peers = Peers::host_with(1, NOSTR, OUTFIT);
        fault(&peers.net);
        peers.add(Role::Guest);
        assert!(peers.until_talking(0, 1) < Duration::from_secs(seconds));

        let mut peers = blocked_pair(1, NOSTR, fault);
        peers.until(|it| it.all[1].failure.is_some());
        assert!(matches!(peers.all[1].failure, Some(NetworkError::NoPathNorFallback(..))));
    }
    let mut peers = blocked_pair(1, NOSTR, |_| {});
    peers.run(10);
    kill(&peers.net);
    peers.until(|it| it.all[1].progress.iter().any(|it| matches!(it, Progress::FallbackLost(_))));
}

#[test]
fn a_room_of_eight_with_no_direct_path_costs_each_guest_one_event() {
    let mut peers = Peers::host_with(1, NOSTR, OUTFIT);
    peers.net.make_relays_strict();
    for guest in 1..8 {
        peers.add(Role::Guest);
        (0..guest).for_each(|other| {
            peers.net.block_webrtc(peers.all[guest].machine, peers.all[other].machine)
        });
        peers.until_talking(0, guest);
        for earlier in 1..guest {
            let id = peers.all[earlier].id();
            peers.all[guest].network.link(id);
        }
    }
    peers.run(10);
    assert!(peers.all.iter().all(|peer| peer.links.len() == 7));
    let events = Vec::from_iter(peers.all.iter().map(|it| peers.net.events_from(it.machine)));
    assert_eq!(events, [8, 1, 1, 1, 1, 1, 1, 1]);
}
