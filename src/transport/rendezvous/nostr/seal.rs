//! Signals as Nostr events: signed with a throw-away key, and encrypted with one from the room code.

use std::sync::{Arc, Mutex, PoisonError};

use argon2::{Algorithm, Argon2, Params, Version};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use nostr::nips::nip44::v2::{self, ConversationKey};
use nostr::prelude::{
    Event, EventBuilder, Filter, FinalizeEvent, Keys, Kind, PublicKey, SecretKey, Tag, Timestamp,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::netplay::PeerId;
use crate::transport::RoomCode;
use crate::transport::platform::Platform;
use crate::transport::rendezvous::{Signal, json};

/// In the ephemeral range, which relays pass on and keep for minutes at most.
const KIND: Kind = Kind::Custom(23536);
// These four fix which room a code names. Changing one parts old builds from new.
const SALT: &[u8] = b"tandem room 1";
const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;
const LANES: u32 = 1;
/// Enough to show whether a room has been in use.
const STORED_EVENTS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Letter {
    /// The same at every relay, whose events differ.
    pub(super) number: u64,
    pub(super) to: Option<Uuid>,
    pub(super) signal: Signal,
}

impl Letter {
    pub(super) fn is_for(&self, peer: PeerId) -> bool {
        self.to.is_none_or(|to| to.as_u128() == peer.0)
    }
}

/// An event from another peer who knows the code.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Mail {
    /// Those of its letters that we can read.
    Letters(PeerId, Vec<Letter>),
    OfOtherVersion,
}

pub(super) struct Seal {
    platform: Arc<dyn Platform>,
    keys: Keys,
    topic: String,
    secret: ConversationKey,
    letters: u64,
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
        Self { platform, keys: Keys::new(key), topic, secret, letters: 0 }
    }

    pub(super) fn me(&self) -> PeerId {
        peer(&self.keys.public_key())
    }

    /// It names no time, so a wrong clock hides nobody.
    pub(super) fn filter(&self) -> Filter {
        Filter::new().kind(KIND).hashtag(&self.topic).limit(STORED_EVENTS)
    }

    pub(super) fn letter(&mut self, to: Option<PeerId>, signal: Signal) -> Letter {
        self.letters += 1;
        Letter { number: self.letters, to: to.map(|peer| Uuid::from_u128(peer.0)), signal }
    }

    /// The event is dated `skew_seconds` later than our clock says.
    pub(super) fn close(&self, letters: &[Letter], skew_seconds: i64) -> Option<Event> {
        self.close_text(&json(&letters), skew_seconds)
    }

    fn close_text(&self, plain: &str, skew_seconds: i64) -> Option<Event> {
        let sealed =
            v2::encrypt_to_bytes_with_nonce(&self.secret, plain.as_bytes(), self.platform.random());
        let date = self.platform.unix_seconds().saturating_add_signed(skew_seconds);
        EventBuilder::new(KIND, BASE64_STANDARD.encode(sealed.ok()?))
            .tag(Tag::hashtag(&self.topic))
            .custom_created_at(Timestamp::from_secs(date))
            .finalize(&self.keys)
            .ok()
    }

    pub(super) fn open(&self, event: &Event) -> Option<Mail> {
        let from = Some(peer(&event.pubkey)).filter(|&from| from != self.me())?;
        let sealed = BASE64_STANDARD.decode(&event.content).ok()?;
        let plain = v2::decrypt_to_bytes(&self.secret, &sealed).ok()?;
        event.verify().ok()?;
        let Ok(letters) = serde_json::from_slice::<Vec<Value>>(&plain) else {
            return Some(Mail::OfOtherVersion);
        };
        let read = |letter| serde_json::from_value(letter).ok();
        Some(Mail::Letters(from, letters.into_iter().filter_map(read).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::system::System;

    #[test]
    fn only_those_with_the_code_read_letters_and_nobody_signs_for_another() {
        let code = "7KQ2M-X9TB4".parse().unwrap();
        let [mut host, guest, other] = [(); 3].map(|()| Seal::new(Arc::new(System), code));
        let letters =
            [host.letter(Some(guest.me()), Signal::Hosting), host.letter(None, Signal::Seeking)];
        let event = host.close(&letters, 0).unwrap();
        assert_eq!(guest.open(&event), Some(Mail::Letters(host.me(), letters.to_vec())));
        assert_eq!(letters.map(|letter| letter.is_for(other.me())), [false, true]);

        assert_eq!(Seal::new(Arc::new(System), "7KQ2M-X9TB5".parse().unwrap()).open(&event), None);
        assert!(!json(&event).contains("Seeking") && !json(&event).contains("7KQ2M"));

        let mut forged = event;
        forged.pubkey = other.keys.public_key();
        assert_eq!(guest.open(&forged), None);
    }

    #[test]
    fn an_unknown_letter_is_skipped_and_an_unknown_envelope_is_another_versions() {
        let code = "7KQ2M-X9TB4".parse().unwrap();
        let [mut host, guest] = [(); 2].map(|()| Seal::new(Arc::new(System), code));
        let known = host.letter(None, Signal::Hosting);
        let open = |plain: &str| guest.open(&host.close_text(plain, 0).unwrap());
        assert_eq!(open(&json(&known)), Some(Mail::OfOtherVersion));
        let mixed = format!(r#"[{{"number":9,"to":null,"signal":"New"}},{}]"#, json(&known));
        assert_eq!(open(&mixed), Some(Mail::Letters(host.me(), vec![known])));
    }
}
