//! What the checks mean for play, in plain words.

use serde::Serialize;

use super::Subject;
use crate::transport::Route;
use crate::transport::native::stun::Answer;

const USE_A_RELAY: &str = "name a relay with --fallback, or meet at a `tandem serve` with --server";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
pub enum Nat {
    #[display("none: this machine has the address that servers see")]
    None,
    #[display("ordinary: every server sees the same address and port")]
    Ordinary,
    #[display("symmetric: each server sees a different port")]
    Symmetric,
    #[display("no STUN server answers, so UDP is probably blocked")]
    UdpBlocked,
    #[display("none: only IPv6 gets out")]
    Ipv6Only,
    #[display("of unknown kind: telling takes two STUN servers that answer; add one with --ice")]
    Unknown,
}

impl Nat {
    pub(super) fn of(answers: &[Answer], over_ipv6: &[Answer]) -> Self {
        let mut seen = answers.iter().filter_map(|answer| match *answer {
            Answer::Seen { by, as_address, is_local } => Some((by, as_address, is_local)),
            _ => None,
        });
        let Some((first, address, is_local)) = seen.next() else {
            return if over_ipv6.iter().any(|answer| answer.seen().is_some()) {
                Self::Ipv6Only
            } else if answers.contains(&Answer::Silence) {
                Self::UdpBlocked
            } else {
                Self::Unknown
            };
        };
        let others: Vec<_> = seen.filter(|(by, ..)| *by != first).collect();
        if is_local {
            Self::None
        } else if others.is_empty() {
            Self::Unknown
        } else if others.iter().all(|(_, other, _)| *other == address) {
            Self::Ordinary
        } else {
            Self::Symmetric
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub nat: Nat,
    /// Whether a room on this network can be joined from another machine.
    pub lan: bool,
    pub(crate) ipv6: bool,
    pub(crate) port_mapping: bool,
    /// Those that can be expected to work across the internet. With none, there is no such play.
    pub routes: Vec<Route>,
    pub advice: String,
}

impl Verdict {
    pub(super) fn new(passed: &[Subject], relays: bool, nat: Nat) -> Self {
        let works = |subject| passed.contains(&subject);
        let meets = works(Subject::Server) || works(Subject::Nostr);
        let seen = works(Subject::Stun) || works(Subject::Turn);
        let (ipv6, port_mapping) = (works(Subject::Ipv6), works(Subject::Router));
        let needs_ipv6 = !port_mapping && matches!(nat, Nat::Symmetric | Nat::Ipv6Only);
        let routes: Vec<_> = [
            (Route::Direct, works(Subject::WebRtc) && seen && (ipv6 || !needs_ipv6)),
            (Route::Turn, works(Subject::Turn)),
            (Route::Relay, relays || works(Subject::Fallback)),
        ]
        .into_iter()
        .filter_map(|(route, open)| (meets && open).then_some(route))
        .collect();
        let advice = match routes.as_slice() {
            [] if !meets => {
                "Internet play will not work: no meeting place answers; check your connection, or name another with --server or --nostr"
            }
            [] if !works(Subject::WebRtc) => {
                &format!("Internet play will not work: WebRTC cannot start; {USE_A_RELAY}")
            }
            [] if nat == Nat::Symmetric => &format!(
                "Internet play will not work behind this symmetric NAT, unless the other player's router lends ports: {USE_A_RELAY}; or add a TURN server with --ice"
            ),
            [] if nat == Nat::UdpBlocked => {
                &format!("Internet play will not work without UDP: {USE_A_RELAY}")
            }
            [] => "Internet play will not work without a STUN server: name one with --ice",
            [Route::Direct] if needs_ipv6 => &format!(
                "Internet play will work with those who have IPv6 too; with others, {USE_A_RELAY}"
            ),
            [Route::Direct] if port_mapping => &format!(
                "Internet play will work, unless the other player's UDP is blocked; then {USE_A_RELAY}"
            ),
            [Route::Direct] if nat == Nat::Unknown => &format!(
                "Internet play will work, unless either of you has a symmetric NAT or blocked UDP; then {USE_A_RELAY}"
            ),
            [Route::Direct] => &format!(
                "Internet play will work, unless the other player has a symmetric NAT or blocked UDP; then {USE_A_RELAY}"
            ),
            [Route::Direct, .., Route::Relay] if !relays => {
                "Internet play will work with anybody who reaches a fallback relay, directly where the NATs allow it"
            }
            [.., Route::Relay] if !relays => {
                "Internet play will work, over a fallback relay if need be"
            }
            [Route::Direct, .., Route::Relay] => {
                "Internet play will work with anybody who reaches the server, directly where the NATs allow it"
            }
            [Route::Relay] => "Internet play will work, over the server's relay",
            [.., Route::Relay] => {
                "Internet play will work, through TURN or over the server's relay"
            }
            _ => {
                "Internet play will work with anybody whose UDP is not blocked, through TURN if need be"
            }
        };
        Self {
            nat,
            lan: works(Subject::Network),
            ipv6,
            port_mapping,
            routes,
            advice: advice.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(by_port: u16, as_port: u16) -> Answer {
        let (by, as_address) = (([192, 0, 2, 1], by_port).into(), ([192, 0, 2, 9], as_port).into());
        Answer::Seen { by, as_address, is_local: false }
    }

    #[test]
    fn tells_the_kind_of_nat_only_from_two_servers() {
        assert_eq!(Nat::of(&[seen(1, 7), Answer::Silence, seen(2, 7)], &[]), Nat::Ordinary);
        assert_eq!(Nat::of(&[seen(1, 7), seen(2, 8)], &[]), Nat::Symmetric);
        assert_eq!(Nat::of(&[seen(1, 7), seen(1, 7)], &[]), Nat::Unknown);
        assert_eq!(Nat::of(&[Answer::Silence, Answer::UnknownName], &[]), Nat::UdpBlocked);
        assert_eq!(Nat::of(&[Answer::UnknownName], &[]), Nat::Unknown);
        assert_eq!(Nat::of(&[Answer::Silence], &[seen(1, 7)]), Nat::Ipv6Only);
    }

    #[test]
    fn promises_only_the_routes_that_passed() {
        let routes = |passed: &[Subject], relays, nat| Verdict::new(passed, relays, nat).routes;
        let home = [Subject::WebRtc, Subject::Stun, Subject::Nostr];
        assert_eq!(routes(&home, false, Nat::Ordinary), [Route::Direct]);
        assert_eq!(routes(&home, false, Nat::Symmetric), []);
        for way_round in [Subject::Router, Subject::Ipv6] {
            let passed = [home.as_slice(), &[way_round]].concat();
            assert_eq!(routes(&passed, false, Nat::Symmetric), [Route::Direct]);
        }
        assert_eq!(routes(&home[..2], false, Nat::Ordinary), []);
        assert_eq!(
            routes(&[Subject::Nostr, Subject::Fallback], false, Nat::UdpBlocked),
            [Route::Relay]
        );
        assert_eq!(routes(&[Subject::Server], true, Nat::UdpBlocked), [Route::Relay]);
    }
}
