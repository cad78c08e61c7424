//! Signals as Nostr events: signed with a throw-away key, and encrypted with one from the room code.

use std::sync::{Arc, Mutex, PoisonError};

use argon2::{Algorithm, Argon2, Params, Version};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use nostr::nips::nip44::v2::{self, ConversationKey};
use nostr::prelude::{
    Event, EventBuilder, Filter, FinalizeEvent, Keys, Kind, PublicKey, SecretKey, Tag,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::netplay::PeerId;
use crate::transport::RoomCode;
use crate::transport::platform::Platform;
use crate::transport::rendezvous::{Signal, json};

/// In the ephemeral range, which relays pass on and do not keep.
const KIND: Kind = Kind::Custom(23536);
// These four fix which room a code names. Changing one parts old builds from new.
const SALT: &[u8] = b"tandem room 1";
const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;
const LANES: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope {
    to: Option<Uuid>,
    signal: Signal,
}

pub(super) struct Seal {
    platform: Arc<dyn Platform>,
    keys: Keys,
    topic: String,
    secret: ConversationKey,
}

fn peer(key: &PublicKey) -> PeerId {
    PeerId(key.as_bytes().first_chunk().map_or(0, |half| u128::from_be_bytes(*half)))
}

/// The topic and the secret. Slow on purpose: a relay sees the topic, and could otherwise try every
/// code against it. The last result is kept for whoever enters the same room again.
fn derive(code: RoomCode) -> [[u8; 32]; 2] {
    static LAST: Mutex<Option<(RoomCode, [[u8; 32]; 2])>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, derived)) = last.filter(|(known, _)| *known == code) {
        return derived;
    }
    let mut derived = [[0; 32]; 2];
    Params::new(MEMORY_KIB, PASSES, LANES, None)
        .map(|params| Argon2::new(Algorithm::Argon2id, Version::V0x13, params))
        .and_then(|argon| {
            argon.hash_password_into(code.to_string().as_bytes(), SALT, derived.as_flattened_mut())
        })
        .expect("the parameters are constants within Argon2's bounds");
    last.insert((code, derived)).1
}

impl Seal {
    pub(super) fn new(platform: Arc<dyn Platform>, code: RoomCode) -> Self {
        let [topic, secret] = derive(code);
        let key = SecretKey::from_slice(&platform.random()).expect("all but 1 in 2^127 are keys");
        let (topic, secret) = (hex::encode(topic), ConversationKey::new(secret));
        Self { platform, keys: Keys::new(key), topic, secret }
    }

    pub(super) fn me(&self) -> PeerId {
        peer(&self.keys.public_key())
    }

    /// It names no time, so a wrong clock hides nobody.
    pub(super) fn filter(&self) -> Filter {
        Filter::new().kind(KIND).hashtag(&self.topic)
    }

    pub(super) fn close(&self, to: Option<PeerId>, signal: Signal) -> Option<Event> {
        let plain = json(&Envelope { to: to.map(|peer| Uuid::from_u128(peer.0)), signal });
        let sealed =
            v2::encrypt_to_bytes_with_nonce(&self.secret, plain.as_bytes(), self.platform.random());
        let event = EventBuilder::new(KIND, BASE64_STANDARD.encode(sealed.ok()?));
        event.tag(Tag::hashtag(&self.topic)).finalize(&self.keys).ok()
    }

    /// The sender, if it is another peer who knows the code, and the signal, if it is for us.
    pub(super) fn open(&self, event: &Event) -> Option<(PeerId, Option<Signal>)> {
        let sealed = BASE64_STANDARD.decode(&event.content).ok()?;
        let plain = v2::decrypt_to_bytes(&self.secret, &sealed).ok()?;
        let Envelope { to, signal } = serde_json::from_slice(&plain).ok()?;
        let (from, me) = (peer(&event.pubkey), self.me());
        let for_us = to.is_none_or(|to| to.as_u128() == me.0);
        (from != me && event.verify().is_ok()).then_some((from, for_us.then_some(signal)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::system::System;

    #[test]
    fn only_the_addressee_with_the_code_reads_a_signal() {
        let code = "7KQ2M-X9TB4".parse().unwrap();
        let [host, guest, other] = [(); 3].map(|()| Seal::new(Arc::new(System), code));
        let event = host.close(Some(guest.me()), Signal::Hosting).unwrap();
        assert_eq!(guest.open(&event), Some((host.me(), Some(Signal::Hosting))));
        assert_eq!(other.open(&event), Some((host.me(), None)));

        let public = host.close(None, Signal::Seeking).unwrap();
        assert_eq!(Seal::new(Arc::new(System), "7KQ2M-X9TB5".parse().unwrap()).open(&public), None);
        assert!(!json(&public).contains("Seeking") && !json(&public).contains("7KQ2M"));

        let mut forged = public;
        forged.pubkey = other.keys.public_key();
        assert_eq!(guest.open(&forged), None);
    }
}
