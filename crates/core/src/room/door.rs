//! A new link's first two messages: the build, and proof of who is at the other end.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Farewell;
use super::identity::{Identity, Statement, hash};
use super::links::{Links, SILENCE_LIMIT};
use super::message::{Introduction, Message, PROTOCOL};
use crate::catalogue::Fingerprint;
use crate::limiter::Limiter;
use crate::netplay::{Binding, PeerId, Violation};

/// Any member may point us to a host, but not make us call without end.
const REFERRALS: Limiter = Limiter::new(8, Duration::from_secs(5));

struct Stranger {
    link: Binding,
    challenge: u128,
    linked_at: Duration,
    /// From its hello, once that is answered.
    games: Option<Vec<Fingerprint>>,
}

pub(super) struct Door {
    /// Random, and new for each run of the program.
    entropy: u128,
    nonces: u64,
    strangers: BTreeMap<PeerId, Stranger>,
    referrals: Limiter,
}

/// Somebody who has proved a key.
pub(super) struct Entrant {
    pub(super) introduction: Introduction,
    pub(super) games: Vec<Fingerprint>,
    pub(super) binding: Binding,
    /// How long that took, which stands in for a first round trip.
    pub(super) handshake: Duration,
}

pub(super) enum Knock {
    Waiting,
    Entered(Box<Entrant>),
    /// One end has refused the other.
    Refused(Farewell),
}

impl Door {
    pub(super) fn new(entropy: u128) -> Self {
        Self { entropy, nonces: 0, strangers: BTreeMap::new(), referrals: REFERRALS }
    }

    /// A number that nobody can foresee.
    pub(super) fn nonce(&mut self) -> u128 {
        self.nonces += 1;
        hash(&(self.entropy, self.nonces))
    }

    pub(super) fn greet(
        &mut self,
        peer: PeerId,
        link: Binding,
        games: &[Fingerprint],
        links: &mut Links,
    ) {
        let challenge = self.nonce();
        let stranger = Stranger { link, challenge, linked_at: links.now(), games: None };
        self.strangers.insert(peer, stranger);
        links.send_to_peer(peer, &Message::greeting(games, challenge));
    }

    pub(super) fn follow_referral(&mut self, host: PeerId, links: &mut Links) {
        if links.member_at(host).is_none() && self.referrals.allow(links.now()) {
            links.call(host);
        }
    }

    pub(super) fn holds(&self, peer: PeerId) -> bool {
        self.strangers.contains_key(&peer)
    }

    pub(super) fn forget(&mut self, peer: PeerId) {
        self.strangers.remove(&peer);
    }

    /// `ours` is how this peer introduces itself.
    pub(super) fn hear(
        &mut self,
        from: PeerId,
        message: Result<Message, Violation>,
        (identity, ours): (&Identity, Introduction),
        links: &mut Links,
    ) -> Knock {
        let Some(stranger) = self.strangers.get_mut(&from) else { return Knock::Waiting };
        let farewell = match message {
            Ok(Message::Hello { protocol: theirs, .. }) if theirs != PROTOCOL => {
                Farewell::Protocol { ours: PROTOCOL, theirs }
            }
            Ok(Message::Hello { games, challenge, .. }) if stranger.games.is_none() => {
                let room = ours.room;
                let hello = Statement::Hello { challenge, link: stranger.link, room };
                links.send_to_peer(from, &Message::Proof(Box::new(ours), identity.sign(&hello)));
                stranger.games = Some(games);
                return Knock::Waiting;
            }
            Ok(Message::Proof(theirs, signature)) if stranger.games.is_some() => {
                let (challenge, room) = (stranger.challenge, theirs.room);
                let hello = Statement::Hello { challenge, link: stranger.link, room };
                if !theirs.credential.has_signed(&hello, signature) {
                    Farewell::Violation(Violation::WrongKey)
                } else if theirs.credential.id() == identity.credential.id() {
                    Farewell::Replaced
                } else {
                    let entrant = Entrant {
                        introduction: *theirs,
                        games: stranger.games.take().unwrap_or_default(),
                        binding: stranger.link,
                        handshake: links.now() - stranger.linked_at,
                    };
                    self.forget(from);
                    return Knock::Entered(Box::new(entrant));
                }
            }
            Ok(Message::Goodbye(farewell)) => farewell,
            Ok(_) => Farewell::Violation(Violation::NotAllowed),
            Err(violation) => Farewell::Violation(violation),
        };
        tracing::debug!(?from, %farewell, "refused at the door");
        self.forget(from);
        links.turn_away(from, farewell.clone());
        Knock::Refused(farewell)
    }

    pub(super) fn drop_silent(&mut self, links: &mut Links) {
        let now = links.now();
        for (peer, _) in self.strangers.extract_if(.., |_, it| now >= it.linked_at + SILENCE_LIMIT)
        {
            links.turn_away(peer, Farewell::Silent);
        }
    }
}
