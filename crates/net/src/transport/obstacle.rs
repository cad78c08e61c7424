//! Why two peers found no path, going by the addresses that each had to offer.

use std::net::SocketAddr;

use super::candidate::{Candidate, Origin, is_public};

/// `Display` names the side at fault, and then the fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Obstacle {
    #[display("your network blocks UDP, or its STUN servers are down: {SERVER}")]
    OurUdp,
    #[display("the other player's network blocks UDP, or they use no STUN server: {SERVER}")]
    TheirUdp,
    #[display("you use no STUN server, so your address is unknown: name one with --ice")]
    NoStun,
    #[display(
        "your network has a symmetric NAT: the other player can let you through by turning on UPnP in their router, if it is their only one; or else {SERVER}"
    )]
    OurNat,
    #[display(
        "the other player's network has a symmetric NAT: you can let them through by turning on UPnP in your router, if it is your only one; or else {SERVER}"
    )]
    TheirNat,
    #[display("both networks have a symmetric NAT: {SERVER}")]
    BothNats,
    #[display(
        "your network has only IPv6, and the other player's only IPv4: {SERVER} that has both"
    )]
    OurIpv6,
    #[display(
        "the other player's network has only IPv6, and yours only IPv4: {SERVER} that has both"
    )]
    TheirIpv6,
    #[display(
        "the other player's addresses never arrived, as when a relay limits their rate: try again in a minute"
    )]
    Unheard,
    #[display(
        "one of you hides their address, and no relay joins you: {SERVER}, or both use --direct"
    )]
    Hidden,
    #[display("a NAT or firewall blocks every path, and `tandem doctor` may tell whose: {SERVER}")]
    Unknown,
}

const SERVER: &str = "use --fallback to name a relay, or --server to meet at a `tandem serve`";

/// How sure it is that a NAT gives each destination another port.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symmetry {
    NoSign,
    /// Most ordinary routers keep the port.
    Likely,
    Certain,
}

struct Side {
    has_ipv4: bool,
    has_ipv6: bool,
    symmetry: Symmetry,
}

impl Side {
    fn of(candidates: &[Candidate]) -> Self {
        let public = |is_of_family: fn(&SocketAddr) -> bool| {
            candidates.iter().any(|it| {
                let is_outer = |at: &SocketAddr| it.origin == Origin::Stun || is_public(at.ip());
                // A router may forward a port and still let no UDP through.
                it.origin != Origin::Router
                    && it.address.filter(is_outer).as_ref().is_some_and(is_of_family)
            })
        };
        let seen = candidates.iter().filter(|it| it.origin == Origin::Stun);
        let seen: Vec<_> = seen
            .filter_map(|it| Some((it.address.filter(SocketAddr::is_ipv4)?, it.inner_port)))
            .collect();
        let symmetry = seen.iter().map(|&(address, inner)| {
            if seen.iter().any(|&(other, its_inner)| its_inner == inner && other != address) {
                Symmetry::Certain
            } else if inner.is_some_and(|port| port != address.port()) {
                Symmetry::Likely
            } else {
                Symmetry::NoSign
            }
        });
        Self {
            has_ipv4: public(SocketAddr::is_ipv4),
            has_ipv6: public(SocketAddr::is_ipv6),
            symmetry: symmetry.max().unwrap_or(Symmetry::NoSign),
        }
    }
}

impl Obstacle {
    pub(super) fn between(ours: &[Candidate], theirs: &[Candidate], asks_stun: bool) -> Self {
        let (we, they) = (Side::of(ours), Side::of(theirs));
        match ([we.has_ipv4, we.has_ipv6], [they.has_ipv4, they.has_ipv6]) {
            _ if theirs.is_empty() => Self::Unheard,
            ([false, false], _) if !asks_stun => Self::NoStun,
            ([false, false], _) => Self::OurUdp,
            (_, [false, false]) => Self::TheirUdp,
            ([false, _], [_, false]) => Self::OurIpv6,
            ([_, false], [false, _]) => Self::TheirIpv6,
            _ if we.symmetry > they.symmetry => Self::OurNat,
            _ if we.symmetry < they.symmetry => Self::TheirNat,
            _ if we.symmetry > Symmetry::NoSign => Self::BothNats,
            _ => Self::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home(interface: &str, seen: &[&str]) -> Vec<Candidate> {
        let candidate = |origin, address: &str| Candidate {
            origin,
            address: address.parse().ok(),
            inner_port: Some(5),
        };
        let seen = seen.iter().map(|address| candidate(Origin::Stun, address));
        seen.chain([candidate(Origin::Interface, interface)]).collect()
    }

    #[test]
    fn both_ends_blame_the_same_side() {
        use Obstacle::*;
        let ordinary = home("10.0.0.2:5", &["203.0.113.1:5"]);
        let shifted = home("10.0.0.2:5", &["203.0.113.1:6"]);
        let symmetric = home("10.0.0.2:5", &["203.0.113.2:6", "203.0.113.2:7"]);
        for (ours, theirs, blame) in [
            (&symmetric, &ordinary, [OurNat, TheirNat]),
            (&shifted, &ordinary, [OurNat, TheirNat]),
            (&symmetric, &shifted, [OurNat, TheirNat]),
            (&symmetric, &symmetric, [BothNats; 2]),
            (&home("10.0.0.2:5", &[]), &symmetric, [OurUdp, TheirUdp]),
            (&home("[2001:db8::2]:5", &[]), &ordinary, [OurIpv6, TheirIpv6]),
            (&ordinary, &ordinary, [Unknown; 2]),
        ] {
            let found =
                [(ours, theirs), (theirs, ours)].map(|(a, b)| Obstacle::between(a, b, true));
            assert_eq!(found, blame);
        }
        assert_eq!(Obstacle::between(&home("10.0.0.2:5", &[]), &ordinary, false), NoStun);
        assert_eq!(Obstacle::between(&symmetric, &[], true), Unheard);
    }
}
