//! Tries each thing that play depends on, for `tandem doctor`. It blocks for some seconds.

mod meeting;
mod verdict;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::num::NonZeroU16;
use std::time::Duration;

use matchbox_socket::PeerSignal;
use serde::Serialize;
use web_time::Instant;

use super::candidate::is_public;
use super::ice::{Carrier, IceUrl};
use super::native::System;
use super::native::router::Lease;
use super::native::stun::{self, Answer};
use super::platform::{Platform, Policy, RtcEvent};
use super::{Address, IceServers, Nearby, NetworkError, Plan, native, reachable_address};
use verdict::Nat;
pub use verdict::Verdict;

const ROUTER_WAIT: Duration = Duration::from_secs(3);
const BROWSE_WAIT: Duration = Duration::from_millis(1500);
const CANDIDATE_WAIT: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    #[display("network")]
    Network,
    #[display("WebRTC")]
    WebRtc,
    #[display("mDNS")]
    Mdns,
    #[display("server")]
    Server,
    #[display("Nostr")]
    Nostr,
    #[display("fallback")]
    Fallback,
    #[display("STUN")]
    Stun,
    #[display("TURN")]
    Turn,
    #[display("clock")]
    Clock,
    #[display("router")]
    Router,
    #[display("IPv6")]
    Ipv6,
}

impl Subject {
    /// Most homes play well without it.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Router | Self::Ipv6)
    }
}

#[derive(Debug, Serialize)]
pub struct Check {
    pub check: Subject,
    /// The URL that was tried, if any.
    pub target: Option<String>,
    pub ok: bool,
    pub detail: String,
}

impl Check {
    fn new(check: Subject, target: Option<String>, result: Result<String, String>) -> Self {
        Self { check, target, ok: result.is_ok(), detail: result.unwrap_or_else(|fault| fault) }
    }
}

/// Reports each check as it ends. Only what `plan` names, or its server offers, is contacted.
pub fn examine(
    plan: &Plan,
    before_borrowing_port: impl FnOnce(),
    mut report: impl FnMut(&Check),
) -> Result<Verdict, NetworkError> {
    let mut passed = Vec::new();
    let mut note = |check: Check| {
        report(&check);
        passed.extend(check.ok.then_some(check.check));
    };
    let (mut nearby, browsing_since) = (Nearby::start(), Instant::now());
    note(check_network());
    note(check_webrtc());
    let (checks, offer) = meeting::check(plan)?;
    checks.into_iter().for_each(&mut note);
    meeting::check_fallbacks(plan).into_iter().for_each(&mut note);
    let relays = offer.is_some();
    let ice = plan.ice.clone().map(|it| it.with(offer.unwrap_or_default())).unwrap_or_default();

    let (usable, skipped): (Vec<_>, Vec<_>) =
        ice.urls.iter().partition(|url| url.carrier == Carrier::Udp);
    let servers: Vec<_> = usable.iter().map(|url| url.address.clone()).collect();
    let has_ipv6 = native::has_public_ipv6();
    let answers = stun::ask(&servers, Ipv4Addr::UNSPECIFIED.into());
    let over_ipv6 = stun::ask(if has_ipv6 { &servers } else { &[] }, Ipv6Addr::UNSPECIFIED.into());
    for (index, (url, &answer)) in usable.into_iter().zip(&answers).enumerate() {
        let other =
            over_ipv6.get(index).filter(|it| answer.seen().is_none() && it.seen().is_some());
        note(check_ice(url, other.copied().unwrap_or(answer), &ice));
    }
    note(check_ipv6(has_ipv6, &over_ipv6));
    if plan.maps_ports() {
        before_borrowing_port();
        note(check_router(answers.iter().find_map(Answer::seen).map(|seen| seen.ip())));
    }
    for url in skipped {
        let fault = "only a browser can use it: this program reaches STUN and TURN by UDP";
        note(Check::new(subject(url), Some(url.to_string()), Err(fault.into())));
    }
    native::wait_until(|| browsing_since.elapsed() >= BROWSE_WAIT);
    note(check_nearby(&mut nearby));
    Ok(Verdict::new(&passed, relays, Nat::of(&answers, &over_ipv6)))
}

fn check_network() -> Check {
    let address =
        reachable_address(SocketAddr::from((Ipv4Addr::UNSPECIFIED, Address::DEFAULT_PORT)));
    let result = if address.ip().is_loopback() {
        Err("this machine is on no IPv4 network".into())
    } else {
        Ok(format!("a room hosted on this network would be at {address}"))
    };
    Check::new(Subject::Network, None, result)
}

fn check_ipv6(has_address: bool, answers: &[Answer]) -> Check {
    let result = match answers.iter().find_map(Answer::seen) {
        Some(address) => Ok(format!("STUN sees us at {address}")),
        None if !has_address => Err("this machine has no public IPv6 address".into()),
        None if answers.contains(&Answer::Silence) => Err("no STUN server answers over it".into()),
        None => {
            Err("this machine has an address, but no STUN server has one to try it with".into())
        }
    };
    Check::new(Subject::Ipv6, None, result)
}

/// Borrows a real port, and gives it back.
fn check_router(seen_as: Option<IpAddr>) -> Check {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    let port = socket.as_ref().ok().and_then(|it| NonZeroU16::new(it.local_addr().ok()?.port()));
    let (mut lease, until, mut outer) =
        (Lease::look_for_router(), Instant::now() + ROUTER_WAIT, None);
    native::wait_until(|| {
        outer = port.and_then(|port| lease.poll(port));
        outer.is_some()
            || lease.protocols.as_ref().is_some_and(Vec::is_empty)
            || Instant::now() >= until
    });
    let protocols = lease.protocols.take().unwrap_or_default().join(", ");
    drop(lease);
    native::wait_until(|| System.has_returned_ports());
    let result = match outer {
        Some(outer) if is_public(outer.ip()) && seen_as.is_none_or(|ip| ip == outer.ip()) => {
            Ok(format!("it lends ports such as {outer} ({protocols})"))
        }
        Some(outer) => Err(format!("it lends ports such as {outer}, but is behind another NAT")),
        None if protocols.is_empty() => Err("it does not answer UPnP, NAT-PMP or PCP".into()),
        None => {
            Err(format!("it answers ({protocols}) but lends no port, as when behind another NAT"))
        }
    };
    Check::new(Subject::Router, None, result)
}

fn check_nearby(nearby: &mut Nearby) -> Check {
    let rooms: Vec<_> =
        nearby.rooms().iter().map(|room| format!("{} at {}", room.title, room.address)).collect();
    let result = match rooms.as_slice() {
        [] if !nearby.is_watching() => Err("it cannot start: join rooms by their address".into()),
        [] => Ok("no room is announced on this network now".into()),
        rooms => Ok(format!("rooms on this network: {}", rooms.join(", "))),
    };
    Check::new(Subject::Mdns, None, result)
}

fn check_webrtc() -> Check {
    let result = if gathers(&IceServers::default(), "typ host") {
        Ok("it can start".into())
    } else {
        Err("it cannot start, as happens where there is no multicast route".into())
    };
    Check::new(Subject::WebRtc, None, result)
}

/// Whether a real connection, as a match would make it, finds a candidate of this kind.
fn gathers(ice: &IceServers, kind: &str) -> bool {
    // matchbox holds its candidates back until it has an answer.
    let mut ends = [(true, &IceServers::default()), (false, ice)]
        .map(|(offers, ice)| System.start_rtc(offers, ice, Policy::All));
    let until = Instant::now() + CANDIDATE_WAIT;
    let (mut found, mut ended) = (false, false);
    native::wait_until(|| {
        let [offerer, answerer] = &mut ends;
        for event in offerer.poll().into_iter().chain(answerer.poll()) {
            match event {
                RtcEvent::Signal(offer @ PeerSignal::Offer(_)) => answerer.signal(offer),
                RtcEvent::Signal(PeerSignal::IceCandidate(text)) => found |= text.contains(kind),
                RtcEvent::Ended => ended = true,
                _ => {}
            }
        }
        found || ended || Instant::now() >= until
    });
    found
}

fn subject(url: &IceUrl) -> Subject {
    if url.turn { Subject::Turn } else { Subject::Stun }
}

fn check_ice(url: &IceUrl, answer: Answer, all: &IceServers) -> Check {
    let alone = IceServers { urls: vec![url.clone()], login: all.login.clone() };
    let result = match answer {
        Answer::UnknownName => Err("it has no address that this machine can reach".into()),
        Answer::Silence => Err("no answer: it is down, or UDP is blocked".into()),
        Answer::Seen { as_address, .. } if !url.turn => Ok(format!("it sees us at {as_address}")),
        Answer::Seen { .. } if gathers(&alone, "typ relay") => Ok("it lends us an address".into()),
        Answer::Seen { .. } => Err("it answers, but lends no address: check the login".into()),
    };
    Check::new(subject(url), Some(url.to_string()), result)
}
