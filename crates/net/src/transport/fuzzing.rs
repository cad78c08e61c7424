//! Gives arbitrary bytes to a link, and arbitrary text to the reader of invites.

use std::time::Duration;

use tandem_core::netplay::Channel;
use web_time::Instant;

use super::Target;
use super::carry::Parcel;
use super::cipher::{Greeted, Packet, Secret};
use super::link::{Link, Path, Relay};
use super::mesh::{Card, Talk};

/// Each packet follows a byte that gives its length and its path.
pub fn link_frames(mut bytes: &[u8]) {
    let mut now = Instant::now();
    let mut link = Link::new(now);
    link.rtc_connected();
    link.set_relay(Relay::Narrow);
    Greeted::read(&Secret::NONE, &Packet(bytes.to_vec()));
    while let Some((&first, rest)) = bytes.split_first() {
        let (packet, rest) = rest.split_at(usize::from(first >> 1).min(rest.len()));
        let path = if first & 1 == 0 { Path::Relay } else { Path::Rtc };
        bytes = rest;
        Parcel::read(packet);
        Card::read(packet);
        _ = postcard::from_bytes::<Talk>(packet);
        super::fallback::read_message(packet);
        link.receive(now, path, packet);
        link.send(now, Channel::Reliable, packet);
        now += Duration::from_millis(first.into());
        link.tick(now);
        while link.poll().is_some() {}
    }
}

/// Whatever is taken gives a link that leads to the same room.
pub fn invite(typed: &str) {
    if let Ok(target) = typed.parse::<Target>() {
        let invite = target.invite();
        let again = invite.link.as_deref().map(str::parse::<Target>);
        assert_eq!(again.and_then(Result::ok).map(|it| it.invite().room), Some(invite.room));
    }
}
