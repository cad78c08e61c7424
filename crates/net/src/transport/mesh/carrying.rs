//! The mesh as a carrier for others, and as a user of carriers.

use tandem_core::netplay::{Channel, PeerId};
use web_time::Instant;

use super::Mesh;
use super::remote::Errand;
use super::way::{Carrier, Source};
use crate::transport::carry::{Hop, Parcel, Reach};
use crate::transport::cipher::Packet;

impl Mesh {
    /// Tells each peer whom we can carry to, and chooses a carrier to each.
    pub(super) fn review_carriers(&mut self, now: Instant) {
        let direct = self.remotes.iter().filter(|(_, remote)| remote.link.is_direct(now));
        let direct: Vec<Hop> = direct.map(|(&peer, remote)| (peer, remote.session)).collect();
        let on_fallback =
            Vec::from_iter(self.remotes.iter().filter(|it| it.1.is_on_fallback()).map(|it| *it.0));
        for peer in self.remotes.keys().copied().collect::<Vec<_>>() {
            let current = self.remotes[&peer].carrier;
            let carriers = direct.iter().filter_map(|&first| {
                let reach = &self.remotes[&first.0].reach.direct;
                Some(Carrier { first, second: *reach.iter().find(|hop| hop.0 == peer)? })
            });
            let chosen = carriers.min_by_key(|&carrier| Some(carrier) != current);
            let mut near = direct.iter().map(|hop| hop.0).chain(on_fallback.iter().copied());
            let introducer = near.find(|via| self.remotes[via].reach.includes(peer));
            let others = Reach {
                direct: direct.iter().filter(|hop| hop.0 != peer).copied().collect(),
                fallback: on_fallback.iter().filter(|&&it| it != peer).copied().collect(),
            };
            self.with_remote(peer, |remote, _| {
                (remote.carrier, remote.introducer) = (chosen, introducer);
                remote.tell_reach(now, others);
            });
        }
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

    fn hand_over(&mut self, now: Instant, to: PeerId, channel: Channel, parcel: &Parcel) {
        self.with_remote(to, |remote, _| remote.send_parcel(now, channel, parcel));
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
