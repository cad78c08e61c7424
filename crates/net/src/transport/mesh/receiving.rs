//! Finds the link that a packet is for, or makes one for a greeting.

use std::collections::BTreeMap;

use tandem_core::netplay::PeerId;
use web_time::Instant;

use super::Mesh;
use super::handshake::{Card, Handshake, Urge};
use super::way::Source;
use crate::transport::cipher::{Greeted, Kind, Packet};

impl Mesh {
    pub(super) fn receive(&mut self, now: Instant, from: PeerId, packet: &Packet, source: Source) {
        match packet.kind() {
            Some(Kind::Sealed(_)) => {
                self.with_remote(from, |it, around| it.receive(now, Some(source), packet, around));
            }
            Some(Kind::Greeting) => self.receive_greeting(now, from, packet, source, false),
            Some(Kind::Reply) if self.remotes.contains_key(&from) => {
                self.with_remote(from, |it, around| it.hear_reply(now, packet, source, around));
            }
            Some(Kind::Reply) => self.take_answer(now, from, packet),
            Some(Kind::Hail) => {
                let has_end =
                    |it: &super::Remote| it.handshake.session().is_some() && !it.link.is_ending();
                if !self.remotes.get(&from).is_some_and(has_end) {
                    self.call(now, from);
                }
            }
            Some(Kind::Rejection) if source == Source::Server => {
                self.with_remote(from, |remote, _| remote.hear_rejection(now));
            }
            Some(Kind::Rejection) | None => {}
        }
    }

    /// A knock is a greeting to everybody.
    pub(super) fn receive_greeting(
        &mut self,
        now: Instant,
        from: PeerId,
        packet: &Packet,
        source: Source,
        is_knock: bool,
    ) {
        let Some((greeted, card)) = Greeted::read(&self.secret, packet) else {
            if let Some((_, mut around)) = self.split().filter(|_| source == Source::Server) {
                around.send(from, source, Urge::News, Packet::unsealed(Kind::Rejection, &[]));
            }
            return;
        };
        let (Some(theirs), Some(me)) = (Card::read(&card), self.meeting.contact.me()) else {
            return;
        };
        let last = self.former(from).and_then(|former| former.far_session);
        if Some(theirs.session) <= last || !self.may_admit() {
            return;
        }
        let is_outdated = match self.remotes.get_mut(&from).map(|it| (&mut it.handshake, &it.link))
        {
            Some((Handshake::Done(ours), _)) if theirs.session == ours.theirs.session => {
                return self.with_remote(from, |it, around| it.answer_again(now, source, around));
            }
            Some((Handshake::Done(ours), link)) => {
                let is_carried = matches!(source, Source::Carrier(_));
                // Neither a straggler nor a carrier's word ends a link that works.
                let is_older = theirs.session < ours.theirs.session;
                if is_older && (link.is_open() || !ours.is_hearsay)
                    || is_carried && link.hears_rtc(now)
                {
                    return;
                }
                true
            }
            Some((_, link)) if link.is_ending() => true,
            // Of two greetings that cross, that of the lower id stands.
            Some((Handshake::Begun(ours), _)) if me < from || is_knock => {
                return ours.try_again(now);
            }
            _ => false,
        };
        if is_outdated {
            self.remove(now, from);
        }
        self.admit(now, from);
        self.with_remote(from, |it, around| it.answer(now, (greeted, theirs), source, around));
    }

    pub(super) fn read_fallback(&mut self, now: Instant) {
        let datagrams = self.fallback.poll(now);
        if datagrams.is_empty() {
            return;
        }
        // A peer that has a new id may have two links with one key.
        let mut owners = BTreeMap::<_, Vec<_>>::new();
        for (&peer, remote) in &self.remotes {
            owners.entry(remote.fallback_key()).or_default().push(peer);
        }
        for datagram in datagrams {
            for &peer in owners.get(&Some(datagram.from)).into_iter().flatten() {
                self.with_remote(peer, |it, around| it.receive_datagram(now, &datagram, around));
            }
        }
    }
}
