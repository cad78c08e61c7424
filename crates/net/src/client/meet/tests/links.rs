use super::*;

fn room_of_two() -> (Peer, Peer) {
    let mut host = Peer::hosting(&listening());
    let mut guest = Peer::new(join(&Meeting::default(), &host.invite().room));
    run([&mut host, &mut guest], |peers| peers.iter().all(|it| !it.links.is_empty()));
    (host, guest)
}

#[test]
fn messages_cross_before_and_after_the_move_to_webrtc() {
    let (mut host, mut guest) = room_of_two();
    assert_eq!((host.links[0], guest.links[0]), (guest.id(), host.id()));
    exchange(&mut host, &mut guest);
    run([&mut host, &mut guest], |[_, guest]| guest.is_settled());
    exchange(&mut host, &mut guest);
}

#[test]
fn guests_link_when_one_has_asked_and_outlive_their_host() {
    let (mut host, mut first) = room_of_two();
    let mut second = Peer::new(join(&Meeting::default(), &host.invite().link.unwrap()));
    run([&mut host, &mut second], |[_, second]| !second.links.is_empty());
    first.network.link(second.id());
    run([&mut host, &mut first, &mut second], |[_, guests @ ..]| {
        guests.iter().all(|it| it.links.len() == 2 && it.is_settled())
    });
    let host_id = host.id();
    drop(host);
    run([&mut first, &mut second], |guests| guests.iter().all(|it| it.unlinked == [host_id]));
    if !first.lacks_webrtc() {
        exchange(&mut first, &mut second);
    }
}

#[test]
fn last_words_arrive_before_the_link_closes() {
    let (mut host, mut guest) = room_of_two();
    guest.network.send(host.id(), Channel::Reliable, b"bye");
    let (guest_id, leaving) = (guest.id(), guest.network);
    let leaving = std::thread::spawn(|| drop(leaving));
    run([&mut host], |[host]| host.unlinked == [guest_id]);
    assert_eq!(host.reliable, [b"bye"]);
    assert!(host.network.route(guest_id).is_some());
    leaving.join().unwrap();
}

#[test]
fn a_taken_port_and_an_empty_address_are_named() {
    let first = Peer::hosting(&listening());
    let address = first.invite().room;
    let again = host(&Meeting { listen: Some(address.clone()), ..Meeting::default() }, "");
    assert!(matches!(again.err(), Some(NetworkError::PortInUse { .. })));
    drop(first);
    let error = failure(join(&Meeting::default(), &address)).to_string();
    assert!(error.starts_with(&format!("nobody is hosting at {address} (")), "{error}");
}
