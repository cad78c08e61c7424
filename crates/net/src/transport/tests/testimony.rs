//! Beacons, and what a meeting place can vouch for.

use tandem_core::netplay::Testimony::{self, Down, Echo, Up};

use super::peers::{NOSTR, Peer, Peers, WAYS};
use super::*;

fn said(peer: &Peer) -> Vec<Testimony> {
    peer.testimony.iter().map(|(_, testimony)| *testimony).collect()
}

#[test]
fn a_server_is_no_witness_until_it_has_shown_another_peer() {
    for way in [Way::Server, Way::Stock] {
        assert_eq!(said(&Peers::host(1, way).all[0]), []);
        assert!(Peers::pair(1, way).all.iter().all(|peer| said(peer) == [Up]));
    }
}

#[test]
fn each_run_of_a_server_is_another_witness_and_a_stock_one_is_none() {
    let mut peers = Peers::pair(1, Way::Server);
    peers.net.kill(Way::Server.places()[0]);
    peers.net.restart(Way::Server.places()[0]);
    peers.run(5);
    let named = |peer: &Peer| peer.brought.iter().map(|it| it.0).collect::<Vec<_>>();
    let [first, .., last] = named(&peers.all[0])[..] else { panic!() };
    assert!(first != last && named(&peers.all[1]).last() == Some(&last));
    assert!(Peers::pair(1, Way::Stock).all.iter().all(|peer| peer.brought.is_empty()));
}

#[test]
fn a_new_connection_to_a_relay_gets_to_hear_the_others_for_one_event_each() {
    let mut peers = Peers::pair(1, NOSTR);
    peers.run(30);
    let before = peers.net.relay_events().0;
    peers.all[1].brought.clear();
    peers.net.reset_connections(peers.all[1].machine);
    peers.run(60);
    assert!(matches!(peers.all[1].brought[..], [(_, peer)] if peer == peers.all[0].id()));
    assert_eq!(peers.net.relay_events().0, before + 2);
}

#[test]
fn only_the_side_that_still_has_its_network_gets_echoes() {
    for way in WAYS {
        let mut peers = Peers::pair(1, way);
        peers.net.make_relays_strict();
        peers.net.set_online(peers.all[1].machine, false);
        peers.all.iter_mut().for_each(|peer| (peer.testimony, peer.beacons) = Default::default());
        peers.run(180);
        let stayer = &peers.all[0];
        let (witness, _) = stayer.testimony[0];
        let echoes = stayer.testimony.iter().filter(|it| **it == (witness, Echo)).count() as u64;
        let beacons = 180 / witness.beacon_every.as_secs();
        assert!((beacons * 9 / 10..=beacons).contains(&echoes), "{way:?}: {echoes}");
        assert_eq!(stayer.testimony.len() as u64, echoes * way.places().len() as u64);
        assert_eq!((stayer.beacons, peers.net.relay_events().1), (0, 0));
        assert!(!said(&peers.all[1]).contains(&Echo));
    }
}

#[test]
fn peers_that_have_lost_only_each_other_hear_each_others_beacons() {
    for way in [Way::Stock, NOSTR] {
        let mut peers = Peers::pair(1, way);
        peers.net.make_relays_strict();
        peers.net.cut(peers.all[0].machine, peers.all[1].machine);
        peers.run(30);
        peers.all.iter_mut().for_each(|peer| peer.beacons = 0);
        peers.run(60);
        let beacons: Vec<_> = peers.all.iter().map(|peer| peer.beacons).collect();
        assert!(beacons.iter().all(|&count| count >= 2), "{way:?}: {beacons:?}");
    }
}

#[test]
fn a_replaced_connection_is_a_gap_in_the_testimony() {
    for way in [Way::Server, Way::Stock, NOSTR] {
        let mut peers = Peers::pair(1, way);
        peers.net.change_address(peers.all[1].machine);
        peers.run(5);
        let changes: Vec<_> = said(&peers.all[1]).into_iter().filter(|it| *it != Echo).collect();
        assert_eq!(changes, [Up, Down, Up], "{way:?}");
    }
}

#[test]
fn each_relay_is_its_own_witness_with_one_id_at_every_peer() {
    let way = Way::Nostr { relays: 3 };
    let mut peers = Peers::pair(1, way);
    peers.net.kill(way.places()[1]);
    peers.run(2);
    let [host, guest] = [&peers.all[0].testimony, &peers.all[1].testimony];
    assert_eq!(said(&peers.all[0]), [Up, Up, Up, Down]);
    assert!(host == guest && host[0].0 != host[1].0 && host[3].0 == host[1].0);
}
