//! Which fallback relays there are, and how one is written.

use std::fmt;
use std::str::FromStr;

use url::Url;

use super::protocol;
use crate::transport::web::under;
use crate::transport::{Detail, NetworkError, SocketUrl};

const MAX_RELAYS: usize = 8;
/// Those that iroh's makers run, in the east and the west of America, in Europe and in Asia.
const PUBLIC: [&str; 4] = [
    "https://use1-1.relay.n0.iroh.link",
    "https://usw1-1.relay.n0.iroh.link",
    "https://euc1-1.relay.n0.iroh.link",
    "https://aps1-1.relay.n0.iroh.link",
];

/// A relay's `http://` or `https://` address, as its operator gives it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FallbackUrl(Url);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fallbacks(pub(in crate::transport) Vec<FallbackUrl>);

impl FallbackUrl {
    pub(super) fn socket_url(&self) -> Url {
        let mut url = under(&self.0, &[protocol::PATH]);
        _ = url.set_scheme(if self.0.scheme() == "https" { "wss" } else { "ws" });
        url
    }

    /// Whether an https page may use it.
    pub(super) fn is_secure(&self) -> bool {
        self.socket_url().as_str().parse().is_ok_and(|url: SocketUrl| url.is_secure())
    }
}

impl FromStr for FallbackUrl {
    type Err = NetworkError;

    /// It also takes the address of the relay's WebSocket.
    fn from_str(text: &str) -> Result<Self, NetworkError> {
        let read = |mut url: Url| {
            let scheme = match url.scheme() {
                "http" | "ws" => "http",
                "https" | "wss" => "https",
                _ => return None,
            };
            url.set_scheme(scheme).ok()?;
            let path = url.path().trim_end_matches('/');
            let base =
                path.strip_suffix(&format!("/{}", protocol::PATH)).unwrap_or(path).to_owned();
            url.set_path(&base);
            // A login or a token would go into every invite link.
            let is_bare = url.username().is_empty() && url.password().is_none();
            (is_bare && url.query().is_none() && url.fragment().is_none()).then_some(Self(url))
        };
        let shown = text.rsplit('@').next().and_then(|it| it.split('?').next()).unwrap_or_default();
        let url = Url::parse(text.trim()).ok().and_then(read);
        url.ok_or_else(|| NetworkError::BadFallback { text: Detail::new(shown) })
    }
}

impl fmt::Display for FallbackUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

impl Fallbacks {
    /// Stands for the built-in relays, as it does for Nostr's in a link.
    const PUBLIC: &str = "public";

    pub(crate) fn public() -> Self {
        Self(PUBLIC.into_iter().flat_map(str::parse).collect())
    }

    /// Reads a list of addresses and `public`, or `none` alone.
    pub(crate) fn parse(list: &[impl AsRef<str>]) -> Result<Self, NetworkError> {
        let is = |text: &str, word| text.trim().eq_ignore_ascii_case(word);
        let mut relays = Self::default();
        if matches!(list, [only] if is(only.as_ref(), "none")) {
            return Ok(relays);
        }
        for text in list.iter().map(AsRef::as_ref) {
            let more =
                if is(text, Self::PUBLIC) { Self::public() } else { Self(vec![text.parse()?]) };
            relays.add(more);
            if relays.0.len() > MAX_RELAYS {
                return Err(NetworkError::TooManyServers { most: MAX_RELAYS });
            }
        }
        Ok(relays)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, more: Self) {
        for url in more.0 {
            self.0.extend((!self.0.contains(&url)).then_some(url));
        }
    }

    /// What `parse` reads back, and within its limit.
    pub(crate) fn words(&self) -> Vec<String> {
        match self {
            _ if *self == Self::public() => vec![Self::PUBLIC.to_owned()],
            Self(urls) => urls.iter().take(MAX_RELAYS).map(ToString::to_string).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_relay_however_it_is_written() {
        let spellings = [" HTTPS://a.test/\n", "wss://a.test/relay", "https://a.test:443/relay/"];
        let relays = Fallbacks::parse(&spellings).unwrap();
        assert_eq!(relays.words(), ["https://a.test"]);
        assert_eq!(relays.0[0].socket_url().as_str(), "wss://a.test/relay");
        let behind_proxy: FallbackUrl = "http://a.test:3340/iroh".parse().unwrap();
        assert_eq!(behind_proxy.socket_url().as_str(), "ws://a.test:3340/iroh/relay");
        assert_eq!(Fallbacks::parse(&["Public"]).unwrap().0.len(), PUBLIC.len());
        assert!(Fallbacks::parse(&["None"]).unwrap().is_empty());
    }

    #[test]
    fn refuses_what_is_no_relay_and_shows_no_secret() {
        for bad in ["", "a.test", "stun:a.test", "https://me:pw@a.test", "https://a.test?token=pw"]
        {
            let error = Fallbacks::parse(&[bad]).unwrap_err();
            assert!(matches!(error, NetworkError::BadFallback { .. }), "{bad}");
            assert!(!error.to_string().contains("pw"), "{error}");
        }
        let many = Vec::from_iter((0..9).map(|number| format!("http://{number}.test")));
        assert_eq!(Fallbacks::parse(&many), Err(NetworkError::TooManyServers { most: 8 }));
    }
}
