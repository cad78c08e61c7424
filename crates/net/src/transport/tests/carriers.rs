//! Two guests with no path between them, and the peers who carry for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::peers::{NOSTR, Peers};
use super::*;
use crate::transport::{Progress, Role, Route};

/// A full mesh of four, after `part` has been done to the last two.
fn room(seed: u64, way: Way, part: fn(&Internet, Node, Node)) -> Peers {
    let mut peers = Peers::pair(seed, way);
    for guest in [2, 3] {
        peers.add(Role::Guest);
        peers.until_talking(0, guest);
    }
    part(&peers.net, peers.all[2].machine, peers.all[3].machine);
    for (caller, called) in [(2, 1), (3, 1), (3, 2)] {
        let id = peers.all[called].id();
        peers.all[caller].network.link(id);
    }
    assert!(peers.until_talking(2, 3) < Duration::from_secs(1));
    peers.run(20);
    peers
}

fn routes(peers: &Peers) -> [Option<Route>; 2] {
    [(2, 3), (3, 2)].map(|(from, to)| peers.all[from].network.route(peers.all[to].id()))
}

#[test]
fn a_stream_goes_on_whole_when_its_carrier_dies_or_loses_one_end() {
    for seed in 0..8 {
        let way = [NOSTR, Way::Stock][seed as usize % 2];
        let mut peers = room(seed, way, Internet::block_webrtc);
        assert_eq!(routes(&peers), [Some(Route::Peer); 2]);
        assert!(peers.all[2].progress.contains(&Progress::ThroughPeer));
        peers.net.set_weather(Weather { loss_percent: 10, ..Weather::clear(100) });
        // The host was the only carrier at first.
        if seed < 4 {
            peers.net.crash(peers.all[0].machine);
            peers.all[0].is_frozen = true;
        } else {
            peers.net.cut(peers.all[0].machine, peers.all[3].machine);
        }
        peers.run(1);
        let took = peers.until_talking(2, 3);
        assert!(took < Duration::from_secs(1), "seed {seed}: {took:?}");
        let other = peers.all[3].id();
        let before = peers.all[2].received_from(other);
        peers.run(30);
        assert!(peers.all[2].received_from(other) >= before + 70, "seed {seed}");
        assert_eq!([peers.all[2].times_linked, peers.all[3].times_linked], [3, 3]);
    }
}

#[test]
fn a_direct_path_that_breaks_is_bridged_and_taken_again_when_it_is_back() {
    let mut peers = room(1, NOSTR, |_, _, _| {});
    assert_eq!(routes(&peers), [Some(Route::Direct); 2]);
    peers.net.cut(peers.all[2].machine, peers.all[3].machine);
    peers.run(1);
    assert!(peers.until_talking(2, 3) < Duration::from_secs(1));
    assert_eq!(routes(&peers), [Some(Route::Peer); 2]);
    peers.run(60);
    peers.net.mend_all();
    peers.until(|it| routes(it) == [Some(Route::Direct); 2]);
}

#[test]
fn a_server_that_relays_comes_first_and_a_peer_stands_in_for_it() {
    let mut peers = room(1, Way::Server, Internet::block_webrtc);
    assert_eq!(routes(&peers), [Some(Route::Relay); 2]);
    peers.net.kill(Way::Server.places()[0]);
    peers.run(1);
    assert!(peers.until_talking(2, 3) < Duration::from_secs(1));
    assert_eq!(routes(&peers), [Some(Route::Peer); 2]);
}

#[test]
fn the_links_of_a_peer_that_thaws_do_not_carry_each_other() {
    for seed in 0..8 {
        let mut peers = room(seed, [NOSTR, Way::Stock][seed as usize % 2], |_, _, _| {});
        peers.net.set_weather(Weather::clear(600));
        peers.all[0].is_frozen = true;
        peers.run(2 + seed / 2);
        peers.all[0].is_frozen = false;
        let (sent, thawed) = (Arc::new(AtomicUsize::new(0)), peers.all[0].machine);
        let counter = sent.clone();
        peers.net.shape(move |_, [from, _], bytes| {
            counter.fetch_add(if from == thawed { bytes } else { 0 }, Relaxed);
            Some(Duration::from_millis(300))
        });
        let received = |it: &Peers| it.all[1].received_from(it.all[0].id());
        let before = received(&peers);
        peers.run(4);
        assert!(sent.load(Relaxed) < 40_000, "seed {seed}: {sent:?} bytes");
        assert!(received(&peers) >= before + 8, "seed {seed}");
    }
}
