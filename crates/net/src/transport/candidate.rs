//! ICE candidates (RFC 8839), as far as Tandem reads and writes them.

use std::net::{IpAddr, SocketAddr};

use serde_json::Value;

use super::platform::PeerSignal;

/// The foundation that tells a port from the router from what STUN has seen.
const ROUTER: &str = "router";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Interface,
    Stun,
    Router,
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) origin: Origin,
    /// `None` where a browser hides it behind a name.
    pub(super) address: Option<SocketAddr>,
    /// The port on this side of the NAT, unless a browser hides it.
    pub(super) inner_port: Option<u16>,
}

impl Candidate {
    pub(super) fn read(signal: &PeerSignal) -> Option<Self> {
        let PeerSignal::IceCandidate(text) = signal else { return None };
        let fields: Value = serde_json::from_str(text).ok()?;
        let line = fields["candidate"].as_str()?.strip_prefix("candidate:")?;
        let words: Vec<_> = line.split(' ').collect();
        let &[foundation, _, protocol, _, ip, port, "typ", kind, ref rest @ ..] = &words[..] else {
            return None;
        };
        let origin = match kind {
            _ if !protocol.eq_ignore_ascii_case("udp") => return None,
            _ if foundation == ROUTER => Origin::Router,
            "host" => Origin::Interface,
            "relay" => Origin::Turn,
            _ => Origin::Stun,
        };
        let inner_port = rest.chunks_exact(2).find(|pair| pair[0] == "rport");
        Some(Self {
            origin,
            address: ip.parse::<IpAddr>().ok().zip(port.parse().ok()).map(SocketAddr::from),
            inner_port: inner_port.and_then(|pair| pair[1].parse().ok()).filter(|&port| port != 0),
        })
    }

    /// A port that the router forwards to `inner`. It ranks just above what STUN has seen.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn forwarded(outer: SocketAddr, inner: SocketAddr) -> PeerSignal {
        const PRIORITY: u32 = 101 << 24 | 0xFF_FFFF;
        let [outer, inner] = [(outer, ""), (inner, "rport ")]
            .map(|(address, label)| format!("{} {label}{}", address.ip(), address.port()));
        let line = format!("candidate:{ROUTER} 1 udp {PRIORITY} {outer} typ srflx raddr {inner}");
        let fields = serde_json::json!({"candidate": line, "sdpMid": "", "sdpMLineIndex": 0});
        PeerSignal::IceCandidate(fields.to_string())
    }
}

/// A signal with nothing in it but what a TURN server has lent. Beside that, a candidate names the
/// address that it was lent to.
pub(super) fn conceal(signal: PeerSignal) -> Option<PeerSignal> {
    let is_lent = Candidate::read(&signal).is_some_and(|it| it.origin == Origin::Turn);
    let PeerSignal::IceCandidate(text) = signal else { return Some(signal) };
    let fields: Value = serde_json::from_str(&text).ok().filter(|_| is_lent)?;
    let (lent, _) = fields["candidate"].as_str()?.split_once(" typ ")?;
    // A foundation is a hash of local addresses.
    let (_, rest) = lent.split_once(' ')?;
    let line = format!("candidate:turn {rest} typ relay raddr 0.0.0.0 rport 0");
    let fields =
        serde_json::json!({"candidate": line, "sdpMid": fields["sdpMid"], "sdpMLineIndex": 0});
    Some(PeerSignal::IceCandidate(fields.to_string()))
}

/// Whether an address can be reached from beyond its own network, firewalls aside.
pub(super) fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let is_carriers = ip.to_bits() >> 22 == (100 << 2) + 1;
            let is_special = ip.is_loopback() || ip.is_link_local() || ip.is_unspecified();
            !(ip.is_private() || is_carriers || is_special)
        }
        IpAddr::V6(ip) => ip.to_bits() >> 125 == 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Option<Candidate> {
        let fields = serde_json::json!({"candidate": format!("candidate:{line}")});
        Candidate::read(&PeerSignal::IceCandidate(fields.to_string()))
    }

    #[test]
    fn reads_a_browsers_candidates_and_our_own() {
        let hidden = read("1 1 udp 2113937151 6f2c.local 50000 typ host generation 0").unwrap();
        assert_eq!((hidden.origin, hidden.address), (Origin::Interface, None));
        let seen = read("2 1 UDP 1 203.0.113.4 61000 typ srflx raddr 0.0.0.0 rport 0").unwrap();
        assert_eq!((seen.origin, seen.inner_port), (Origin::Stun, None));
        assert_eq!([read("3 1 tcp 1 10.0.0.2 9 typ host"), read("1 1 udp"), read("")], [None; 3]);

        let [outer, inner] = ["203.0.113.4:7", "10.0.0.2:9"].map(|it| it.parse().unwrap());
        let expected =
            Candidate { origin: Origin::Router, address: Some(outer), inner_port: Some(9) };
        assert_eq!(Candidate::read(&Candidate::forwarded(outer, inner)), Some(expected));
    }

    #[test]
    fn a_concealed_candidate_names_the_turn_server_alone() {
        let conceal = |line: &str| {
            let fields = serde_json::json!({"candidate": format!("candidate:{line}")});
            conceal(PeerSignal::IceCandidate(fields.to_string()))
        };
        assert_eq!(conceal("1 1 udp 1 10.0.0.2 9 typ host"), None);
        assert_eq!(conceal("1 1 udp 1 203.0.113.4 9 typ srflx raddr 10.0.0.2 rport 9"), None);
        let lent =
            conceal("77 1 udp 1 198.51.100.1 7 typ relay raddr 203.0.113.4 rport 9").unwrap();
        assert_eq!(Candidate::read(&lent).unwrap().address, "198.51.100.1:7".parse().ok());
        assert!(!["203.0.113.4", ":77"].iter().any(|it| format!("{lent:?}").contains(it)));
    }

    #[test]
    fn tells_public_addresses_from_those_of_homes_and_carriers() {
        let check = |ip: &str| is_public(ip.parse().unwrap());
        assert!(["203.0.113.4", "100.128.0.1", "100.63.0.1", "2001:db8::1"].into_iter().all(check));
        let inner = ["192.168.1.2", "100.64.0.1", "100.127.9.9", "127.0.0.1", "fd00::1", "fe80::1"];
        assert!(!inner.into_iter().any(check));
    }
}
