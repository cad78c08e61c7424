//! A member's key, and what it signs.

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::epoch::{EpochId, MatchId};
use super::message::encode;
use super::roster::RoomId;
use crate::netplay::{Binding, MemberId};
use crate::sim::PersonKey;

/// A key that can sign for a member. Each has two, which lead to the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Credential {
    pub(super) key: PersonKey,
    kind: KeyKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum KeyKind {
    /// The person's own. `slot` tells which of the copies that run with it this is.
    Lasting { slot: u32, alias: PersonKey },
    /// For this room alone, and for those who should not know the person in another.
    Alias { lasting: u128 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature([[u8; 32]; 2]);

/// All that a key ever signs, so that no signature can stand for something else.
#[derive(Serialize)]
pub(super) enum Statement {
    /// It names the link, so whoever is shown it cannot pass it on as their own.
    Hello {
        challenge: u128,
        link: Binding,
        room: Option<RoomId>,
    },
    Epoch(EpochId),
    Goodbye {
        from_match: MatchId,
        last_signed: u32,
    },
    Step {
        tournament: u128,
        proposal: u128,
    },
    Withdrawal {
        tournament: u128,
        last_signed: u32,
    },
}

#[derive(Clone)]
pub(super) struct Identity {
    signer: SigningKey,
    slot: u32,
    pub(super) credential: Credential,
}

fn public(signer: &SigningKey) -> PersonKey {
    PersonKey(signer.verifying_key().to_bytes())
}

fn alias_of(signer: &SigningKey, slot: u32) -> SigningKey {
    SigningKey::from_bytes(&Sha256::digest(encode(&("alias", signer.as_bytes(), slot))).into())
}

impl Identity {
    pub(super) fn new(secret: [u8; 32], slot: u32) -> Self {
        let signer = SigningKey::from_bytes(&secret);
        let kind = KeyKind::Lasting { slot, alias: public(&alias_of(&signer, slot)) };
        Self { credential: Credential { key: public(&signer), kind }, signer, slot }
    }

    pub(super) fn alias(&self) -> Self {
        let signer = alias_of(&self.signer, self.slot);
        let kind = KeyKind::Alias { lasting: hash(&(self.credential.key, self.slot)) };
        Self { credential: Credential { key: public(&signer), kind }, signer, slot: self.slot }
    }

    pub(super) fn slot(&self) -> u32 {
        self.slot
    }

    pub(super) fn sign(&self, statement: &Statement) -> Signature {
        let signature = self.signer.sign(&encode(statement));
        Signature([*signature.r_bytes(), *signature.s_bytes()])
    }
}

impl Credential {
    pub(super) fn id(&self) -> MemberId {
        MemberId(hash(&match self.kind {
            KeyKind::Lasting { slot, alias } => (alias, hash(&(self.key, slot))),
            KeyKind::Alias { lasting } => (self.key, lasting),
        }))
    }

    pub(super) fn has_signed(&self, statement: &Statement, signature: Signature) -> bool {
        is_signed_by(self.key, statement, signature)
    }
}

pub(super) fn is_signed_by(
    key: PersonKey,
    statement: &Statement,
    Signature([r, s]): Signature,
) -> bool {
    let signature = ed25519_dalek::Signature::from_components(r, s);
    VerifyingKey::from_bytes(&key.0)
        .and_then(|key| key.verify_strict(&encode(statement), &signature))
        .is_ok()
}

/// A name for `value` that nobody can give to another.
pub(super) fn hash(value: &impl Serialize) -> u128 {
    let digest = Sha256::digest(encode(value));
    u128::from_le_bytes(*digest.first_chunk().expect("a digest has 32 bytes"))
}
