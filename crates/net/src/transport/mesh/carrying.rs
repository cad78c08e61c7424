//! The mesh as a carrier for others, and as a user of carriers.

use tandem_core::netplay::{Channel, PeerId};
use web_time::Instant;

use super::Mesh;
use super::remote::Errand;
use super::way::{Carrier, Source};
use crate::transport::carry::{Parcel, Reach};
use crate::transport::cipher::Packet;

/// With more links, telling each peer of all the others would cost more than play does.
const MAX_LINKS_TOLD_UNASKED: usize = 16;

impl Mesh {
    /// Tells each peer whom we can carry to, and chooses a carrier to each.
    pub(super) fn review_carriers(&mut self, now: Instant) {
        let peers = Vec::from_iter(self.remotes.keys().copied());
        let offers = self.offers(now, &peers);
        let is_partial = peers.len() > MAX_LINKS_TOLD_UNASKED;
        for (&peer, (carrier, introducer)) in peers.iter().zip(offers) {
            let remote = &self.remotes[&peer];
            let named = if is_partial { &remote.wants } else { &peers };
            let mut reach = Reach { is_partial, ..Reach::default() };
            for other in named.iter().filter(|&&other| other != peer) {
                let Some(remote) = self.remotes.get(other) else { continue };
                reach.direct.extend(remote.link.is_direct(now).then_some((*other, remote.session)));
                reach.fallback.extend(remote.is_on_fallback().then_some(*other));
            }
            let wanted = if remote.reach.is_partial { &peers[..] } else { &[] };
            let wanted = wanted.iter().copied().filter(|&other| other != peer).collect();
            self.with_remote(peer, |remote, _| {
                (remote.carrier, remote.introducer) = (carrier, introducer);
                remote.tell_reach(now, reach, wanted);
            });
        }
    }

    /// For each of `peers`: who can carry to it, and who can pass on a greeting. A carrier that is in
    /// use stays.
    fn offers(&self, now: Instant, peers: &[PeerId]) -> Vec<(Option<Carrier>, Option<PeerId>)> {
        let mut offers = vec![(None, None); peers.len()];
        let direct = self.remotes.iter().filter(|(_, remote)| remote.link.is_direct(now));
        for (&via, remote) in direct.clone() {
            for &second in &remote.reach.direct {
                let Ok(at) = peers.binary_search(&second.0) else { continue };
                let carrier = Some(Carrier { first: (via, remote.session), second });
                if offers[at].0.is_none() || carrier == self.remotes[&second.0].carrier {
                    offers[at].0 = carrier;
                }
            }
        }
        for (&via, remote) in direct.chain(self.remotes.iter().filter(|it| it.1.is_on_fallback())) {
            for at in remote.reach.peers().filter_map(|peer| peers.binary_search(&peer).ok()) {
                offers[at].1.get_or_insert(via);
            }
        }
        offers
    }

    /// Each errand comes of a frame that has arrived or is to leave, so they run out.
    pub(super) fn run_errands(&mut self, now: Instant) {
        while let Some(errand) = self.errands.pop_front() {
            match errand {
                Errand::Send { via, channel, parcel } => self.hand_over(now, via, channel, &parcel),
                Errand::Unpack { via, channel, parcel } => self.unpack(now, via, channel, parcel),
            }
        }
    }

    /// A link that is carried carries nothing, or two could wrap each other's frames without end.
    fn hand_over(&mut self, now: Instant, to: PeerId, channel: Channel, parcel: &Parcel) {
        self.with_remote(to, |remote, _| {
            if !remote.is_carried() {
                remote.send_parcel(now, channel, parcel);
            }
        });
    }

    fn unpack(&mut self, now: Instant, via: PeerId, channel: Channel, parcel: Parcel) {
        match parcel {
            Parcel::Reach(mut reach) => {
                reach.direct.truncate(super::MAX_LINKS);
                reach.fallback.truncate(super::MAX_LINKS);
                reach.direct.retain(|hop| hop.0 != via);
                reach.fallback.retain(|&peer| peer != via);
                self.remotes.entry(via).and_modify(|remote| remote.reach = reach);
            }
            Parcel::Wants(mut peers) => {
                peers.truncate(super::MAX_LINKS);
                self.remotes.entry(via).and_modify(|remote| remote.wants = peers);
            }
            Parcel::For(to, load) if to != via => {
                self.hand_over(now, to, channel, &Parcel::From(via, load));
            }
            Parcel::For(..) => {}
            Parcel::From(from, bytes) => {
                self.receive(now, from, &Packet(bytes), Source::Carrier(via))
            }
        }
    }
}
