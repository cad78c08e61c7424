//! A remote's part in the handshake.

use std::time::Duration;

use web_time::Instant;

use super::{Remote, Surroundings};
use crate::transport::NetworkError;
use crate::transport::call::{ANSWER_WAIT, Call, Transcript};
use crate::transport::cipher::{Cipher, Greeted, Kind, Packet};
use crate::transport::fallback::Detour;
use crate::transport::mesh::handshake::{Begun, Card, Handshake, Reply, Sending, Session, Urge};
use crate::transport::mesh::way::Source;

/// A reply waits this long for the answer to the greeting's offer, so that both cost one event.
const REPLY_WAIT: Duration = Duration::from_millis(600);
const HAIL_EVERY: Duration = Duration::from_secs(2);

/// A handshake that has ended well, at our end.
pub(in crate::transport::mesh) struct Agreement {
    pub(in crate::transport::mesh) cipher: Cipher,
    pub(in crate::transport::mesh) theirs: Card,
    /// The number of the offer that the peer has had from us.
    pub(in crate::transport::mesh) offer: Option<u32>,
}

impl Begun {
    pub(in crate::transport::mesh) fn finish(&mut self, reply: &Packet) -> Option<Agreement> {
        let (cipher, card) = self.greeting.finish(reply)?;
        Some(Agreement { cipher, theirs: Card::read(&card)?, offer: self.offer })
    }
}

impl Remote {
    pub(super) fn greet(&mut self, offer: Option<Transcript>, around: &Surroundings) {
        if let Handshake::Due = self.handshake {
            let begun = Begun::new(around.secret, &around.card(self.session, offer));
            self.handshake = begun.map_or(Handshake::Due, Handshake::Begun);
        }
    }

    pub(super) fn tick_handshake(&mut self, now: Instant, around: &mut Surroundings) {
        let is_dialling = self.policy(now, around).is_some();
        if !is_dialling {
            self.greet(None, around);
        }
        let (has_relay, has_way) = (self.messenger().is_some(), self.way.is_some());
        if let Some(begun) = self.handshake.begun() {
            if !has_way {
                around.fallback.need_all(now);
            }
            let may_send = has_relay || around.rendezvous.is_alive();
            if let Some(urge) = may_send.then(|| begun.take_turn(now, has_relay)).flatten() {
                let packet = begun.greeting.packet.clone();
                self.dispatch(urge, packet, around);
            }
        }
        self.send_reply(now, !is_dialling, around);
    }

    pub(super) fn send_reply(&mut self, now: Instant, at_once: bool, around: &mut Surroundings) {
        if let Some(reply) = self.handshake.session_mut().and_then(|it| it.reply.as_mut())
            && matches!(reply.stage, Sending::DueBy(by) if at_once || now >= by)
        {
            reply.stage = Sending::SentAt(now);
            around.send(self.id, reply.to, Urge::News, reply.packet.clone());
        }
    }

    pub(in crate::transport::mesh) fn answer(
        &mut self,
        now: Instant,
        (greeted, theirs): (Greeted, Card),
        source: Source,
        around: &mut Surroundings,
    ) {
        let Some((cipher, packet)) = greeted.reply(&around.card(self.session, None).bytes()) else {
            return;
        };
        let waits = source == Source::Place && theirs.offer.is_some();
        let reply = Reply { packet, to: source, stage: Sending::DueBy(now + REPLY_WAIT) };
        self.has_called = true;
        self.establish(now, Agreement { cipher, theirs, offer: None }, source, around);
        if let Some(session) = self.handshake.session_mut() {
            session.reply = Some(reply);
        }
        self.send_reply(now, !waits, around);
    }

    /// The peer has sent the same greeting again.
    pub(in crate::transport::mesh) fn answer_again(
        &mut self,
        now: Instant,
        source: Source,
        around: &mut Surroundings,
    ) {
        if let Some(reply) = self.handshake.session_mut().and_then(|it| it.reply.as_mut())
            && matches!(reply.stage, Sending::SentAt(at) if source != Source::Place || now >= at + ANSWER_WAIT)
        {
            (reply.to, reply.stage) = (source, Sending::DueBy(now));
            self.call.answer_again(now);
            self.send_reply(now, true, around);
        }
    }

    pub(in crate::transport::mesh) fn hear_reply(
        &mut self,
        now: Instant,
        reply: &Packet,
        source: Source,
        around: &mut Surroundings,
    ) {
        match self.handshake.begun().map(|begun| begun.finish(reply)) {
            Some(Some(agreement)) => self.establish(now, agreement, source, around),
            // It may only be for an earlier greeting, so this one keeps its chance.
            Some(None) if source == Source::Server => self.setback = Some(NetworkError::Tampered),
            _ => {}
        }
    }

    pub(in crate::transport::mesh) fn hear_rejection(&mut self, now: Instant) {
        if self.handshake.begun().is_some() {
            self.setback = Some(NetworkError::Tampered);
            self.link.close(now);
        }
    }

    /// Takes over the greeting that was sent to everybody, and its call.
    pub(in crate::transport::mesh) fn adopt(
        &mut self,
        now: Instant,
        (session, call): (u32, Call),
        agreement: Agreement,
        around: &mut Surroundings,
    ) {
        (self.session, self.call) = (session, call);
        self.call.call(now);
        self.establish(now, agreement, Source::Place, around);
    }

    fn establish(
        &mut self,
        now: Instant,
        agreement: Agreement,
        source: Source,
        around: &mut Surroundings,
    ) {
        let Agreement { cipher, mut theirs, offer: our_offer } = agreement;
        let keys = around.fallback.key().zip(theirs.fallback);
        self.detour = keys.map(|(ours, theirs)| Detour::new(now, ours, theirs));
        self.call.say_unless_heard(now, our_offer);
        let their_offer = theirs.offer.take();
        let is_hearsay = matches!(source, Source::Carrier(_));
        self.handshake =
            Handshake::Done(Box::new(Session { cipher, theirs, is_hearsay, reply: None }));
        (self.setback, self.is_way_new) = (None, true);
        self.is_at_server |= source == Source::Server;
        self.link.trust();
        self.link.wait_for_call(now);
        self.choose_way(now, around.fallback);
        their_offer.into_iter().for_each(|offer| self.hear_call(now, offer, source, around));
    }

    /// A peer that has dropped its end of a silent link cannot open what we send, and has to be told.
    pub(super) fn hail(&mut self, now: Instant, around: &mut Surroundings) {
        let is_due = self.hailed_at.is_none_or(|at| now >= at + HAIL_EVERY);
        if is_due && self.link.is_open() && self.link.is_silent(now) {
            self.hailed_at = Some(now);
            self.dispatch(Urge::News, Packet::unsealed(Kind::Hail, &[]), around);
        }
    }
}
