//! All that comes from a room's code: the names that meeting places see, and the keys that they do not.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use argon2::{Algorithm, Argon2, Params, Version};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use nostr::nips::nip44::v2::{self, ConversationKey};
use sha2::{Digest, Sha256};

use crate::transport::RoomCode;

// These four fix which room a code names. Changing one parts old builds from new.
const SALT: &[u8] = b"tandem room 1";
const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;
const LANES: u32 = 1;
/// A room and its gallery, and those that a quick match has tried.
const REMEMBERED_CODES: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Secret {
    topic: [u8; 32],
    key: [u8; 32],
}

impl Secret {
    /// For a room with no code, which anybody who reaches it may enter.
    pub(in crate::transport) const NONE: Self = Self { topic: [0; 32], key: [0; 32] };

    /// Slow on purpose: a meeting place sees the topic, and could otherwise try every code against it.
    pub(crate) fn derive(code: RoomCode) -> Self {
        let mut derived = [[0; 32]; 2];
        Params::new(MEMORY_KIB, PASSES, LANES, None)
            .map(|params| Argon2::new(Algorithm::Argon2id, Version::V0x13, params))
            .and_then(|argon| {
                let output = derived.as_flattened_mut();
                argon.hash_password_into(code.to_string().as_bytes(), SALT, output)
            })
            .expect("the parameters are constants within Argon2's bounds");
        let [topic, key] = derived;
        Self { topic, key }
    }

    /// The same, and quick for a room that this process has been in.
    pub(in crate::transport) fn of(code: RoomCode) -> Self {
        static KNOWN: Mutex<VecDeque<(RoomCode, Secret)>> = Mutex::new(VecDeque::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let remembered = known().iter().find(|it| it.0 == code).map(|it| it.1);
        remembered.unwrap_or_else(|| {
            let (secret, mut known) = (Self::derive(code), known());
            known.truncate(REMEMBERED_CODES - 1);
            known.push_front((code, secret));
            secret
        })
    }

    /// The room's name at a Nostr relay.
    pub(in crate::transport) fn topic(&self) -> String {
        hex::encode(self.topic)
    }

    /// The room's name at a server.
    pub(crate) fn room_id(&self) -> String {
        hex::encode(&self.topic[..16])
    }

    pub(super) fn link_key(&self) -> [u8; 32] {
        Sha256::digest([b"tandem link".as_slice(), &self.key].concat()).into()
    }

    /// For all who have the code, as NIP-44 has it.
    pub(in crate::transport) fn seal(&self, text: &str, nonce: [u8; 32]) -> Option<String> {
        let key = ConversationKey::new(self.key);
        let sealed = v2::encrypt_to_bytes_with_nonce(&key, text.as_bytes(), nonce).ok()?;
        Some(BASE64_STANDARD.encode(sealed))
    }

    pub(in crate::transport) fn open(&self, sealed: &str) -> Option<Vec<u8>> {
        let sealed = BASE64_STANDARD.decode(sealed).ok()?;
        v2::decrypt_to_bytes(&ConversationKey::new(self.key), &sealed).ok()
    }
}
