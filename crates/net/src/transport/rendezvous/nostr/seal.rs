//! Signals as Nostr events: signed with a throw-away key, and encrypted with one from the room code.

use std::sync::Arc;

use nostr::prelude::{
    Event, EventBuilder, Filter, FinalizeEvent, Keys, Kind, PublicKey, SecretKey, Tag, Timestamp,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tandem_core::netplay::PeerId;
use uuid::Uuid;

use crate::transport::RoomCode;
use crate::transport::cipher::Secret;
use crate::transport::platform::Platform;
use crate::transport::rendezvous::{Signal, json};

/// In the ephemeral range, which relays pass on and keep for minutes at most.
const KIND: Kind = Kind::Custom(23536);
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

#[derive(Serialize, Deserialize)]
struct Envelope<Letters> {
    letters: Letters,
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
    secret: Secret,
    letters: u64,
}

fn peer(key: &PublicKey) -> PeerId {
    PeerId(key.as_bytes().first_chunk().map_or(0, |half| u128::from_be_bytes(*half)))
}

impl Seal {
    pub(super) fn new(platform: Arc<dyn Platform>, code: RoomCode) -> Self {
        let key = SecretKey::from_slice(&platform.random()).expect("all but 1 in 2^127 are keys");
        Self { platform, keys: Keys::new(key), secret: Secret::of(code), letters: 0 }
    }

    pub(super) fn me(&self) -> PeerId {
        peer(&self.keys.public_key())
    }

    /// It names no time, so a wrong clock hides nobody.
    pub(super) fn filter(&self) -> Filter {
        Filter::new().kind(KIND).hashtag(self.secret.topic()).limit(STORED_EVENTS)
    }

    pub(super) fn letter(&mut self, to: Option<PeerId>, signal: Signal) -> Letter {
        self.letters += 1;
        Letter { number: self.letters, to: to.map(|peer| Uuid::from_u128(peer.0)), signal }
    }

    /// The event is dated `skew_seconds` later than our clock says.
    pub(super) fn close(&self, letters: &[Letter], skew_seconds: i64) -> Option<Event> {
        self.close_text(&json(&Envelope { letters }), skew_seconds)
    }

    fn close_text(&self, plain: &str, skew_seconds: i64) -> Option<Event> {
        let sealed = self.secret.seal(plain, self.platform.random())?;
        let date = self.platform.unix_seconds().saturating_add_signed(skew_seconds);
        EventBuilder::new(KIND, sealed)
            .tag(Tag::hashtag(self.secret.topic()))
            .custom_created_at(Timestamp::from_secs(date))
            .finalize(&self.keys)
            .ok()
    }

    pub(super) fn open(&self, event: &Event) -> Option<Mail> {
        let from = Some(peer(&event.pubkey)).filter(|&from| from != self.me())?;
        let plain = self.secret.open(&event.content)?;
        event.verify().ok()?;
        let Ok(Envelope::<Vec<Value>> { letters }) = serde_json::from_slice(&plain) else {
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
        assert_eq!(open(&json(&[&known])), Some(Mail::OfOtherVersion));
        let mixed =
            format!(r#"{{"letters":[{{"number":9,"to":null,"signal":"New"}},{}]}}"#, json(&known));
        assert_eq!(open(&mixed), Some(Mail::Letters(host.me(), vec![known])));
    }
}
