//! A room with no code outlives the host whose address it had.

use super::*;

fn presence(listeners: &[&str]) -> Presence {
    let listeners = listeners.iter().map(ToString::to_string).collect();
    Presence { note: b"here".to_vec(), listeners, ..Presence::default() }
}

#[test]
fn the_next_host_listens_and_takes_over_and_the_old_one_comes_back() {
    let mut host = Peer::hosting(&listening());
    let old_address = host.invite().room;
    let [mut heir, mut guest] =
        [(); 2].map(|()| Peer::new(join(&Meeting::default(), &old_address)));
    run([&mut host, &mut heir, &mut guest], |[_, guests @ ..]| {
        guests.iter().all(|it| !it.links.is_empty())
    });
    assert_eq!(host.listening.as_ref(), Some(&old_address));

    heir.network.set_presence(Presence { listens: true, ..presence(&[&old_address]) });
    run([&mut host, &mut heir], |[_, heir]| heir.listening.is_some());
    let address = heir.listening.clone().unwrap();
    assert!(address.starts_with("127.0.0.1:") && heir.invite().room == old_address);
    guest.network.set_presence(presence(&[&old_address, &address]));
    drop(host);

    let hosting = Presence { answers: true, listens: true, is_host: true, ..presence(&[&address]) };
    heir.network.set_presence(hosting);
    guest.network.link(heir.id());
    run([&mut heir, &mut guest], |peers| peers.iter().all(|it| it.links.len() == 2));
    assert_eq!(heir.invite().room, address);
    exchange(&mut heir, &mut guest);

    let meeting = Meeting { listeners: vec![address], ..Meeting::default() };
    let mut returner = Peer::new(join(&meeting, &old_address));
    run([&mut heir, &mut guest, &mut returner], |[heir, _, returner]| {
        heir.links.len() == 3 && returner.links == [heir.id()]
    });
    exchange(&mut heir, &mut returner);
}

#[test]
fn two_names_for_one_server_do_not_evict_each_other_for_ever() {
    let mut host = Peer::hosting(&listening());
    let address = host.invite().room;
    let mut guest =
        Peer::new(join(&Meeting::default(), &address.replace("127.0.0.1", "localhost")));
    run([&mut host, &mut guest], |peers| peers.iter().all(|it| !it.links.is_empty()));
    host.network.set_presence(Presence { answers: true, ..Presence::default() });
    guest.network.set_presence(presence(&[&address]));
    let until = Instant::now() + Duration::from_secs(3);
    run([&mut host, &mut guest], |_| Instant::now() >= until);
    assert!(host.beacons <= 4, "each new connection brings a beacon: {}", host.beacons);
    exchange(&mut host, &mut guest);
    assert!(host.unlinked.is_empty() && guest.unlinked.is_empty());
}
