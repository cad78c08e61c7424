//! Tries each thing that play depends on, for `tandem doctor`. It blocks for some seconds.

mod verdict;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use matchbox_socket::PeerSignal;
use serde::Serialize;
use web_time::Instant;

use super::ice::{Carrier, IceUrl};
use super::native::System;
use super::native::stun::{self, Answer};
use super::platform::{Platform, RtcEvent};
use super::rendezvous::Notice;
use super::{
    Address, IceServers, Nearby, NetworkError, Place, Plan, Venue, native, reachable_address,
};
use verdict::Nat;
pub(crate) use verdict::Verdict;

const MEETING_WAIT: Duration = Duration::from_secs(9);
const BROWSE_WAIT: Duration = Duration::from_millis(1500);
const CANDIDATE_WAIT: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Subject {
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
    #[display("STUN")]
    Stun,
    #[display("TURN")]
    Turn,
}

#[derive(Debug, Serialize)]
pub(crate) struct Check {
    pub(crate) check: Subject,
    /// The URL that was tried, if any.
    pub(crate) target: Option<String>,
    pub(crate) ok: bool,
    pub(crate) detail: String,
}

impl Check {
    fn new(check: Subject, target: Option<String>, result: Result<String, String>) -> Self {
        Self { check, target, ok: result.is_ok(), detail: result.unwrap_or_else(|fault| fault) }
    }
}

/// Reports each check as it ends. Only what `plan` names, or its server offers, is contacted.
pub(crate) fn examine(
    plan: &Plan,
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
    let (checks, offer) = check_meeting(plan)?;
    checks.into_iter().for_each(&mut note);
    let relays = offer.is_some();
    let ice = plan.ice.clone().map(|it| it.with(offer.unwrap_or_default())).unwrap_or_default();

    let (usable, skipped): (Vec<_>, Vec<_>) =
        ice.urls.iter().partition(|url| url.carrier == Carrier::Udp);
    let answers = stun::ask(&usable.iter().map(|url| url.address.clone()).collect::<Vec<_>>());
    for (url, answer) in usable.into_iter().zip(&answers) {
        note(check_ice(url, *answer, &ice));
    }
    for url in skipped {
        let fault = "only a browser can use it: this program reaches STUN and TURN by UDP";
        note(Check::new(subject(url), Some(url.to_string()), Err(fault.into())));
    }
    native::wait_until(|| browsing_since.elapsed() >= BROWSE_WAIT);
    note(check_nearby(&mut nearby));
    Ok(Verdict::new(&passed, relays, Nat::of(&answers)))
}

fn check_network() -> Check {
    let address =
        reachable_address(SocketAddr::from((Ipv4Addr::UNSPECIFIED, Address::DEFAULT_PORT)));
    let result = if address.ip().is_loopback() {
        Err("this machine is on no network".into())
    } else {
        Ok(format!("a room hosted on this network would be at {address}"))
    };
    Check::new(Subject::Network, None, result)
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
    let mut ends = [System.start_rtc(true, &IceServers::default()), System.start_rtc(false, ice)];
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

/// Opens a room at each place alone. A Tandem server also makes an offer of ICE servers.
fn check_meeting(plan: &Plan) -> Result<(Vec<Check>, Option<IceServers>), NetworkError> {
    let Venue::Coded(code, place) = &plan.venue else { return Ok((Vec::new(), None)) };
    let mut trials = Vec::new();
    for url in place.urls() {
        let (subject, alone) = match place {
            Place::Server(_) => (Subject::Server, place.clone()),
            _ => (Subject::Nostr, Place::Relays(vec![url.clone()])),
        };
        let client = Plan { venue: Venue::Coded(*code, alone), ..plan.clone() }
            .rendezvous(Arc::new(System))?;
        trials.push((subject, url, client, None));
    }
    let until = Instant::now() + MEETING_WAIT;
    let mut offer = None;
    native::wait_until(|| {
        for (subject, _, client, result) in trials.iter_mut().filter(|trial| trial.3.is_none()) {
            for notice in client.poll(Instant::now()) {
                match notice {
                    Notice::Ice(servers) => offer = Some(servers),
                    notice => *result = result.take().or(judge(*subject, notice)),
                }
            }
        }
        trials.iter().all(|trial| trial.3.is_some()) || Instant::now() >= until
    });
    let checks = trials.into_iter().map(|(subject, url, _, result)| {
        Check::new(subject, Some(url.to_string()), result.unwrap_or(Err("no answer".into())))
    });
    Ok((checks.collect(), offer))
}

fn judge(subject: Subject, notice: Notice) -> Option<Result<String, String>> {
    Some(match notice {
        Notice::Ready { host: Some(_), .. } => Ok("it opens rooms and relays play".into()),
        Notice::Ready { .. } if subject == Subject::Nostr => Ok("it passes on our events".into()),
        Notice::Ready { .. } => Ok("it is a plain matchbox server, with no relay".into()),
        Notice::Down(
            NetworkError::ServerUnreachable { cause, .. }
            | NetworkError::RelaysUnreachable { cause, .. },
        ) => Err(cause.to_string()),
        Notice::Down(error) => Err(error.to_string()),
        _ => return None,
    })
}

fn subject(url: &IceUrl) -> Subject {
    if url.turn { Subject::Turn } else { Subject::Stun }
}

fn check_ice(url: &IceUrl, answer: Answer, all: &IceServers) -> Check {
    let alone = IceServers { urls: vec![url.clone()], login: all.login.clone() };
    let result = match answer {
        Answer::UnknownName => Err("its name has no IPv4 address".into()),
        Answer::Silence => Err("no answer: it is down, or UDP is blocked".into()),
        Answer::Seen { as_address, .. } if !url.turn => Ok(format!("it sees us at {as_address}")),
        Answer::Seen { .. } if gathers(&alone, "typ relay") => Ok("it lends us an address".into()),
        Answer::Seen { .. } => Err("it answers, but lends no address: check the login".into()),
    };
    Check::new(subject(url), Some(url.to_string()), result)
}
