//! STUN and TURN servers. They are checked here because matchbox panics on a bad one.

use std::fmt;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Address, Detail, NetworkError};

const MAX_SERVERS: usize = 16;
const PLAIN_PORT: u16 = 3478;
const TLS_PORT: u16 = 5349;

/// One server, without its login.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct IceUrl {
    pub(crate) turn: bool,
    pub(crate) carrier: Carrier,
    pub(crate) address: Address,
}

/// Only a browser reaches a server by anything but UDP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Carrier {
    Udp,
    Tcp,
    Tls,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Login {
    pub(crate) username: String,
    pub(crate) credential: String,
}

/// matchbox takes one login for all the TURN servers of a connection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IceServers {
    pub(crate) urls: Vec<IceUrl>,
    pub(crate) login: Option<Login>,
}

impl IceServers {
    /// Reads a list of `stun:HOST[:PORT]` and `turn:[USER:PASSWORD@]HOST[:PORT]`, or `none` alone.
    pub(crate) fn parse(list: &[impl AsRef<str>]) -> Result<Self, NetworkError> {
        let mut servers = Self::default();
        if matches!(list, [only] if only.as_ref().trim().eq_ignore_ascii_case("none")) {
            return Ok(servers);
        }
        if list.len() > MAX_SERVERS {
            return Err(NetworkError::TooManyServers { most: MAX_SERVERS });
        }
        for text in list {
            let (url, login) = parse_one(text.as_ref())?;
            if login.is_some() && servers.login.is_some() && login != servers.login {
                return Err(NetworkError::MixedTurnLogins);
            }
            servers.login = servers.login.or(login);
            servers.urls.push(url);
        }
        Ok(servers)
    }

    pub(crate) fn require_login(self) -> Result<Self, NetworkError> {
        match self.urls.iter().find(|url| url.turn) {
            Some(url) if !self.has_login() => {
                Err(NetworkError::TurnNeedsLogin { url: Detail::new(&url.to_string()) })
            }
            _ => Ok(self),
        }
    }

    fn has_login(&self) -> bool {
        self.login.as_ref().is_some_and(|it| !it.username.is_empty() && !it.credential.is_empty())
    }

    /// Adds what a server offers. Its TURN servers count only where we have none of our own.
    pub(crate) fn with(mut self, offered: Self) -> Self {
        let take_turn = offered.has_login() && self.login.is_none();
        for url in offered.urls.into_iter().take(MAX_SERVERS) {
            if (take_turn || !url.turn) && !self.urls.contains(&url) {
                self.urls.push(url);
            }
        }
        if take_turn {
            self.login = offered.login;
        }
        self
    }
}

fn parse_one(text: &str) -> Result<(IceUrl, Option<Login>), NetworkError> {
    // The message leaves out any password.
    let shown = text.rsplit_once('@').map_or(text.to_owned(), |(_, host)| format!("...@{host}"));
    read(text.trim()).ok_or_else(|| NetworkError::BadIce { text: Detail::new(&shown) })
}

fn read(text: &str) -> Option<(IceUrl, Option<Login>)> {
    let (scheme, rest) = text.split_once(':')?;
    let rest = rest.trim_start_matches("//");
    // The last colon splits a login: coturn's time-limited user names contain one.
    let (login, rest) = match rest.rsplit_once('@') {
        Some((login, rest)) => (Some(login.rsplit_once(':')?), rest),
        None => (None, rest),
    };
    let url = Url::parse(&format!("{scheme}://{rest}")).ok()?;
    let (turn, carrier) = match (url.scheme(), url.query()) {
        ("stun", None) => (false, Carrier::Udp),
        ("stuns", None) => (false, Carrier::Tls),
        ("turn", None | Some("transport=udp")) => (true, Carrier::Udp),
        ("turn", Some("transport=tcp")) => (true, Carrier::Tcp),
        ("turns", None | Some("transport=tcp")) => (true, Carrier::Tls),
        _ => return None,
    };
    if !matches!(url.path(), "" | "/") || url.fragment().is_some() || (login.is_some() && !turn) {
        return None;
    }
    let port = url.port().unwrap_or(if carrier == Carrier::Tls { TLS_PORT } else { PLAIN_PORT });
    let address = Address::new(url.host_str()?, port)?;
    let decode = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let login = login
        .map(|(user, password)| Login { username: decode(user), credential: decode(password) });
    Some((IceUrl { turn, carrier, address }, login))
}

impl fmt::Display for IceUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.turn { "turn" } else { "stun" };
        match self.carrier {
            Carrier::Udp => write!(f, "{scheme}:{}", self.address),
            Carrier::Tcp => write!(f, "{scheme}:{}?transport=tcp", self.address),
            Carrier::Tls => write!(f, "{scheme}s:{}", self.address),
        }
    }
}

impl TryFrom<String> for IceUrl {
    type Error = NetworkError;

    fn try_from(text: String) -> Result<Self, NetworkError> {
        parse_one(&text).map(|(url, _)| url)
    }
}

impl From<IceUrl> for String {
    fn from(url: IceUrl) -> Self {
        url.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn urls(servers: &IceServers) -> Vec<String> {
        servers.urls.iter().map(IceUrl::to_string).collect()
    }

    #[test]
    fn reads_servers_and_their_login() {
        let list = [" STUN:a.test", "turn://17:me:p%40ss@[::1]:99?transport=tcp", "turns:b.test"];
        let servers = IceServers::parse(&list).unwrap().require_login().unwrap();
        let clean = ["stun:a.test:3478", "turn:[::1]:99?transport=tcp", "turns:b.test:5349"];
        assert_eq!(urls(&servers), clean);
        let login = Login { username: "17:me".into(), credential: "p@ss".into() };
        assert_eq!(servers.login, Some(login));
        assert_eq!(IceServers::parse(&["None"]), Ok(IceServers::default()));
    }

    #[test]
    fn refuses_what_would_panic_matchbox() {
        let check = |list: &[&str]| IceServers::parse(list).and_then(IceServers::require_login);
        for bad in
            ["", "a.test:3478", "http://a.test", "stun:", "stun:a:b", "stun:a?x=1", "stun:a b"]
        {
            assert!(matches!(check(&[bad]), Err(NetworkError::BadIce { .. })), "{bad}");
        }
        for bare in ["turn:a.test", "turn:me:@a.test"] {
            assert!(matches!(check(&[bare]), Err(NetworkError::TurnNeedsLogin { .. })), "{bare}");
        }
        assert_eq!(check(&["turn:a:b@x", "turn:c:d@y"]), Err(NetworkError::MixedTurnLogins));
        assert!(!check(&["turn:me:secret@x:y"]).unwrap_err().to_string().contains("secret"));
    }

    #[test]
    fn takes_a_servers_turn_only_with_its_login() {
        let parse = |list: &[&str]| IceServers::parse(list).unwrap();
        let merged = |ours, offered| urls(&parse(ours).with(parse(offered)));
        assert_eq!(merged(&["stun:a"], &["stun:a", "turn:b"]), ["stun:a:3478"]);
        assert_eq!(merged(&[], &["turn:u:p@b"]), ["turn:b:3478"]);
        assert_eq!(merged(&["turn:x:y@a"], &["turn:u:p@b"]), ["turn:a:3478"]);
    }
}
