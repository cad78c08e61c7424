//! The ICE servers that clients are given, with logins for coturn's `use-auth-secret`.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, Mac};
use sha1::Sha1;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::transport::{IceServers, Login, NetworkError};

/// Expiry ends a running match, so a login outlasts any evening.
const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);
pub(super) const RENEW_EVERY: Duration = Duration::from_secs(6 * 60 * 60);

#[derive(Debug, Default)]
pub struct IceOffer {
    servers: IceServers,
    secret: Option<String>,
}

impl IceOffer {
    /// A TURN server needs either the secret or a fixed login in its URL.
    pub fn new(urls: &[String], secret: Option<String>) -> Result<Self, NetworkError> {
        let offer = Self { servers: IceServers::parse(urls)?, secret };
        offer.for_peer("").require_login()?;
        Ok(offer)
    }

    pub(super) fn for_peer(&self, name: &str) -> IceServers {
        let expiry = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default() + LIFETIME;
        let minted = self.secret.as_ref().map(|secret| mint(secret, expiry.as_secs(), name));
        IceServers { urls: self.servers.urls.clone(), login: minted.or(self.servers.login.clone()) }
    }
}

fn mint(secret: &str, expiry_unix_seconds: u64, name: &str) -> Login {
    let username = format!("{expiry_unix_seconds}:{name}");
    let credential = BASE64_STANDARD
        .encode(hmac_sha1(secret.as_bytes(), username.as_bytes()).finalize().into_bytes());
    Login { username, credential }
}

pub(super) fn hmac_sha1(key: &[u8], message: &[u8]) -> Hmac<Sha1> {
    let mac = Hmac::<Sha1>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.chain_update(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mints_what_coturn_checks() {
        // printf 1700000000:ann | openssl dgst -sha1 -hmac secret -binary | base64
        let login = mint("secret", 1_700_000_000, "ann");
        assert_eq!(login.username, "1700000000:ann");
        assert_eq!(login.credential, "vQnWXBtsqkQms4Ddse1rYmcjgqM=");
    }

    #[test]
    fn turn_needs_a_secret_or_a_login() {
        let urls = ["turn:a.test".to_owned()];
        assert!(matches!(IceOffer::new(&urls, None), Err(NetworkError::TurnNeedsLogin { .. })));
        assert!(IceOffer::new(&urls, Some("s".into())).unwrap().for_peer("x").login.is_some());
    }
}
