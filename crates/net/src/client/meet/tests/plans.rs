//! How flags, links and settings combine. Nothing here opens a socket.

use super::super::{Saved, room_name};
use super::*;
use crate::transport::{Place, Plan, Venue};

const CODE: &str = "7KQ2M-X9TB4";

fn list(items: &[&str]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// Every host that the plan would contact.
fn contacts(plan: Plan) -> Vec<String> {
    let mut hosts = match plan.venue {
        Venue::Host(address) => vec![address.to_string()],
        Venue::Coded(_, Place::Server(url)) => vec![url.to_string()],
        Venue::Coded(_, Place::Relays(urls)) => urls.iter().map(ToString::to_string).collect(),
        Venue::Coded(_, Place::PublicRelays) => list(&["public relays"]),
    };
    hosts.extend(plan.ice.unwrap_or_default().urls.iter().map(ToString::to_string));
    hosts.extend(plan.fallbacks.words().into_iter().map(|it| format!("fallback {it}")));
    hosts
}

#[test]
fn a_flag_keeps_public_hosts_out() {
    let public_link = Meeting::default().host_plan().unwrap().invite.link.unwrap();
    let server = Meeting { server: Some("ws://s.test".into()), ..Meeting::default() };
    let nostr = Meeting { nostr: list(&["ws://r.test"]), ..Meeting::default() };
    for (meeting, only) in [(server, "ws://s.test"), (nostr, "ws://r.test")] {
        let link = meeting.host_plan().unwrap().invite.link.unwrap();
        assert_eq!(contacts(meeting.host_plan().unwrap()), [only]);
        assert_eq!(contacts(meeting.guest_plan(CODE).unwrap()), [only]);
        assert_eq!(contacts(meeting.guest_plan(&public_link).unwrap()), [only]);
        assert_eq!(contacts(Meeting::default().guest_plan(&link).unwrap()), [only]);
    }
}

#[test]
fn the_router_is_asked_only_for_play_beyond_this_network() {
    let maps = |server: &str, port_mapping| {
        let meeting = Meeting { server: Some(server.into()), port_mapping, ..Meeting::default() };
        meeting.host_plan().unwrap().maps_ports()
    };
    assert!(maps("wss://games.example.org", true) && !maps("wss://games.example.org", false));
    for near in ["localhost", "127.0.0.1", "192.168.1.9", "[fd00::9]", "den", "Den.local"] {
        assert!(!maps(&format!("ws://{near}:3536"), true), "{near}");
    }
    let meeting = Meeting { port_mapping: true, ..Meeting::default() };
    assert!(meeting.guest_plan(CODE).unwrap().maps_ports());
    assert!(!meeting.guest_plan("203.0.113.9:3536").unwrap().maps_ports());
}

#[test]
fn a_link_outranks_the_settings_and_an_address_ignores_them() {
    let saved =
        Saved { server: Some("wss://s.test".into()), ice: list(&["stun:i"]), ..Saved::default() };
    let meeting = Meeting { saved, ..Meeting::default() };
    assert_eq!(contacts(meeting.guest_plan(CODE).unwrap()), ["wss://s.test", "stun:i:3478"]);
    assert_eq!(contacts(meeting.guest_plan("den:1").unwrap()), ["den:1"]);
    let public = Meeting::default().host_plan().unwrap();
    let link = public.invite.link.clone().unwrap();
    assert_eq!(
        contacts(meeting.guest_plan(&link).unwrap()),
        ["public relays", "stun:i:3478", "fallback public"]
    );
    assert_eq!(contacts(public)[1..4], super::super::PUBLIC_STUN);
}

#[test]
fn a_link_brings_the_hosts_stun_unless_ice_is_none() {
    let host = Meeting { nostr: list(&["ws://r"]), ice: list(&["stun:i"]), ..Meeting::default() };
    let link = host.host_plan().unwrap().invite.link.unwrap();
    assert_eq!(contacts(Meeting::default().guest_plan(&link).unwrap()), ["ws://r", "stun:i:3478"]);
    let none = Meeting { ice: list(&["none"]), ..Meeting::default() };
    assert_eq!(none.guest_plan(&link).unwrap().ice, None);
}

#[test]
fn a_link_brings_the_hosts_fallbacks_unless_they_are_turned_off() {
    let host =
        Meeting { nostr: list(&["ws://r"]), fallback: list(&["http://f"]), ..Meeting::default() };
    let link = host.host_plan().unwrap().invite.link.unwrap();
    for (flag, saved, expected) in [
        (&[][..], &[][..], &["http://f"][..]),
        (&[], &["http://own"], &["http://f", "http://own"]),
        (&[], &["none"], &[]),
        (&["none"], &["http://own"], &[]),
        (&["http://flag"], &["http://own"], &["http://flag"]),
    ] {
        let saved = Saved { fallback: list(saved), ..Saved::default() };
        let guest = Meeting { fallback: list(flag), saved, ..Meeting::default() };
        assert_eq!(guest.guest_plan(&link).unwrap().fallbacks.words(), expected);
    }
}

#[test]
fn a_room_has_one_name_however_it_is_typed() {
    for typed in ["7kq2m x9tb4", "tandem://join#room=7KQ2M-X9TB4,server=ws://s.test"] {
        assert_eq!(room_name(typed).as_deref(), Some(CODE));
    }
    assert_eq!(room_name("10.0.0.7").as_deref(), Some("10.0.0.7:3536"));
    assert_eq!(room_name("7KQ2M"), None);
}

#[test]
fn two_ways_to_meet_are_refused() {
    let meeting = Meeting { nostr: list(&["ws://r"]), ..listening() };
    assert_eq!(host(&meeting, "").err(), Some(NetworkError::TwoWaysToMeet));
}
