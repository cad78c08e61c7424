//! Where events are rationed, a guest's question holds its greeting, for whoever answers first.

use tandem_core::netplay::Unmet;
use web_time::Instant;

use super::Mesh;
use super::handshake::{Begun, Card, Token};
use super::remote::Agreement;
use crate::transport::call::Call;
use crate::transport::cipher::Packet;
use crate::transport::platform::Policy;

pub(super) struct Knock {
    pub(super) session: u32,
    pub(super) call: Call,
    begun: Option<Box<Begun>>,
}

impl Knock {
    pub(super) fn new(now: Instant, session: u32) -> Self {
        Self { session, call: Call::new(now), begun: None }
    }

    pub(super) fn packet(&self) -> Option<Packet> {
        self.begun.as_ref().map(|begun| begun.greeting.packet.clone())
    }

    pub(super) fn finish(&mut self, reply: &Packet) -> Option<Agreement> {
        self.begun.as_mut()?.finish(reply)
    }
}

impl Mesh {
    /// With no fallback to start on, the greeting waits for an offer.
    pub(super) fn prepare_knock(&mut self, now: Instant) {
        let Some(knock) = &mut self.meeting.knock else { return };
        let policy = match self.trust.unmet {
            _ if self.fallback.key().is_some() => None,
            Unmet::Nobody => self.dialer.discreet_policy(),
            Unmet::WithPass | Unmet::Anybody => Some(Policy::All),
        };
        let offer = policy.and_then(|it| knock.call.keep_offering(now, it, &mut self.dialer));
        if knock.begun.is_none() && policy.is_some() == offer.is_some() {
            let token =
                self.trust.pass.zip(self.rendezvous.id()).map(|(pass, me)| Token::of(pass, me));
            let ours = Card { session: knock.session, fallback: self.fallback.key(), token, offer };
            knock.begun = Begun::new(&self.secret, &ours);
        }
    }
}
