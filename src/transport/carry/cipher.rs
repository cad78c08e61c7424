//! Seals frames from end to end, so that their carrier can neither read, forge nor repeat them.
//! The keys travel with the call, and so are as trustworthy as WebRTC's own.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use x25519_dalek::StaticSecret;

use crate::netplay::Channel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::transport) struct PublicKey(#[serde(with = "hex")] [u8; 32]);

struct Agreement {
    theirs: PublicKey,
    sending: ChaCha20Poly1305,
    receiving: ChaCha20Poly1305,
    /// For each channel. A datagram that has been overtaken counts as lost.
    newest_opened: [u64; 2],
}

pub(in crate::transport) struct Cipher {
    secret: StaticSecret,
    pub(in crate::transport) public: PublicKey,
    agreement: Option<Agreement>,
    sealed: u64,
}

fn nonce(channel: Channel, number: u64) -> Nonce {
    let mut nonce = Nonce::default();
    nonce[0] = channel as u8;
    nonce[4..].copy_from_slice(&number.to_le_bytes());
    nonce
}

impl Cipher {
    pub(in crate::transport) fn new(random: [u8; 32]) -> Self {
        let secret = StaticSecret::from(random);
        let public = PublicKey(x25519_dalek::PublicKey::from(&secret).to_bytes());
        Self { secret, public, agreement: None, sealed: 0 }
    }

    pub(in crate::transport) fn agree(&mut self, theirs: PublicKey) {
        if self.theirs() == Some(theirs) {
            return;
        }
        let shared = self.secret.diffie_hellman(&theirs.0.into());
        let [sending, receiving] =
            [[self.public, theirs], [theirs, self.public]].map(|[from, to]| {
                let parts =
                    [b"tandem carried frames".as_slice(), shared.as_bytes(), &from.0, &to.0];
                ChaCha20Poly1305::new(&Sha256::digest(parts.concat()))
            });
        self.agreement = Some(Agreement { theirs, sending, receiving, newest_opened: [0; 2] });
    }

    pub(in crate::transport) fn theirs(&self) -> Option<PublicKey> {
        self.agreement.as_ref().map(|agreement| agreement.theirs)
    }

    pub(in crate::transport) fn seal(&mut self, channel: Channel, frame: &[u8]) -> Option<Vec<u8>> {
        self.sealed += 1;
        let sending = &self.agreement.as_ref()?.sending;
        let sealed = sending.encrypt(&nonce(channel, self.sealed), frame).ok()?;
        Some([postcard::to_stdvec(&self.sealed).ok()?, sealed].concat())
    }

    pub(in crate::transport) fn open(&mut self, channel: Channel, bytes: &[u8]) -> Option<Vec<u8>> {
        let Agreement { receiving, newest_opened, .. } = self.agreement.as_mut()?;
        let newest = &mut newest_opened[channel as usize];
        let (number, sealed) = postcard::take_from_bytes(bytes).ok().filter(|it| it.0 > *newest)?;
        let frame = receiving.decrypt(&nonce(channel, number), sealed).ok()?;
        *newest = number;
        Some(frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Channel::{Reliable, Unreliable};

    #[test]
    fn a_carrier_can_neither_read_alter_repeat_reflect_nor_forge_a_frame() {
        let [mut ann, mut bob, mut carrier] = [1, 2, 3].map(|seed| Cipher::new([seed * 16; 32]));
        ann.agree(bob.public);
        bob.agree(ann.public);
        carrier.agree(bob.public);
        let sealed = ann.seal(Reliable, b"hard drop").unwrap();
        assert!(!sealed.windows(4).any(|bytes| bytes == b"drop"));
        for bit in 0..sealed.len() * 8 {
            let mut altered = sealed.clone();
            altered[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(bob.open(Reliable, &altered), None);
        }
        assert_eq!(bob.open(Reliable, &carrier.seal(Reliable, b"hard drop").unwrap()), None);
        assert_eq!([ann.open(Reliable, &sealed), bob.open(Unreliable, &sealed)], [None, None]);

        let overtaking = ann.seal(Unreliable, b"left").unwrap();
        assert_eq!(bob.open(Unreliable, &overtaking).unwrap(), b"left");
        assert_eq!(bob.open(Reliable, &sealed).unwrap(), b"hard drop");
        bob.agree(ann.public);
        assert_eq!(bob.open(Reliable, &sealed), None);
    }
}
