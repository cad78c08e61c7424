//! Where a room is, and the three ways to write that: a code, an address and a link.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;
use url::{Host, Url};

use super::candidate::is_public;
use super::{Detail, Fallbacks, IceServers, Invite, NetworkError, RoomCode};

const LINK_BASE: &str = "tandem://join";
/// Builds meet only at relays that they share, so replace a few at a time.
const PUBLIC_RELAYS: [&str; 9] = [
    "wss://relay.primal.net",
    "wss://relay.nostr.net",
    "wss://relay.snort.social",
    "wss://bucket.coracle.social",
    "wss://nostr-01.yakihonne.com",
    "wss://nostr.vulpem.com",
    "wss://nostr.data.haus",
    "wss://nos.lol",
    "wss://purplerelay.com",
];
/// Stands in a link for the built-in relays.
const PUBLIC: &str = "public";
/// What a link's values may hold unescaped: nothing that a shell or a chat program would act on.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':').remove(b'/');

/// `host:port`.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{host}:{port}")]
pub(crate) struct Address {
    host: Host,
    port: u16,
}

impl Address {
    pub(crate) const DEFAULT_PORT: u16 = 3536;

    pub(super) fn new(host: &str, port: u16) -> Option<Self> {
        Some(Self { host: Host::parse(host).ok()?, port })
    }

    #[cfg(feature = "server")]
    pub(crate) fn is_loopback(&self) -> bool {
        is_loopback(&self.host)
    }
}

fn is_loopback(host: &Host<impl AsRef<str>>) -> bool {
    match host {
        Host::Domain(name) => name.as_ref() == "localhost",
        Host::Ipv4(ip) => ip.is_loopback(),
        Host::Ipv6(ip) => ip.is_loopback(),
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address.ip() {
            IpAddr::V4(ip) => Host::Ipv4(ip),
            IpAddr::V6(ip) => Host::Ipv6(ip),
        };
        Self { host, port: address.port() }
    }
}

impl FromStr for Address {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        let address = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => {
                port.trim().parse().ok().and_then(|it| Self::new(host.trim(), it))
            }
            None => Self::new(text, Self::DEFAULT_PORT),
        };
        address.ok_or_else(|| NetworkError::BadAddress { text: Detail::new(text) })
    }
}

/// A `ws://` or `wss://` URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SocketUrl(Url);

impl SocketUrl {
    pub(super) fn of(address: &Address) -> Result<Self, NetworkError> {
        format!("ws://{address}").parse()
    }

    /// Whether an https page may use it. Browsers make an exception for their own machine.
    pub(super) fn is_secure(&self) -> bool {
        self.0.scheme() == "wss" || self.0.host().is_some_and(|host| is_loopback(&host))
    }

    /// Whether it is on this machine or this network, going by how it is written.
    pub(super) fn is_local(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(ip)) => !is_public(ip.into()),
            Some(Host::Ipv6(ip)) => !is_public(ip.into()),
            Some(Host::Domain(name)) => {
                let endings = [".localhost", ".local", ".lan", ".internal", ".home.arpa"];
                !name.contains('.') || endings.iter().any(|ending| name.ends_with(ending))
            }
            None => true,
        }
    }

    /// The same server, for plain requests.
    pub(crate) fn for_http(&self) -> Url {
        let mut url = self.0.clone();
        _ = url.set_scheme(if self.0.scheme() == "wss" { "https" } else { "http" });
        url
    }

    pub(super) fn url(&self) -> &Url {
        &self.0
    }
}

impl FromStr for SocketUrl {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "ws" | "wss") && url.fragment().is_none())
            .map(Self)
            .ok_or_else(|| NetworkError::BadUrl { text: Detail::new(text) })
    }
}

impl fmt::Display for SocketUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

/// Where peers who share a code find each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Server(SocketUrl),
    Relays(Vec<SocketUrl>),
    PublicRelays,
}

impl Place {
    const MAX_RELAYS: usize = 16;

    pub(super) fn urls(&self) -> Vec<SocketUrl> {
        match self {
            Self::Server(url) => vec![url.clone()],
            Self::Relays(urls) => urls.clone(),
            Self::PublicRelays => PUBLIC_RELAYS.into_iter().flat_map(str::parse).collect(),
        }
    }

    pub(crate) fn relays(urls: &[impl AsRef<str>]) -> Result<Self, NetworkError> {
        if urls.len() > Self::MAX_RELAYS {
            return Err(NetworkError::TooManyServers { most: Self::MAX_RELAYS });
        }
        urls.iter().map(|url| url.as_ref().parse()).collect::<Result<_, _>>().map(Self::Relays)
    }
}

/// What a guest was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A host that embeds the server.
    Address(Address),
    Code {
        code: RoomCode,
        hints: Hints,
    },
}

/// What a link says beside the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    pub(crate) place: Option<Place>,
    /// Those that the host uses.
    pub(crate) stun: IceServers,
    pub(crate) fallbacks: Fallbacks,
    pub(crate) host_may_sleep: bool,
}

impl Target {
    pub(crate) fn invite(&self) -> Invite {
        let room = match self {
            Self::Address(address) => address.to_string(),
            Self::Code { code, .. } => code.to_string(),
        };
        Invite { room, link: Some(self.link()), watch_link: None }
    }

    /// All that matters is in the fragment, which a browser never sends to a web server.
    fn link(&self) -> String {
        let mut fields = Vec::new();
        match self {
            Self::Address(address) => fields.push(("room", address.to_string())),
            Self::Code { code, hints: Hints { place, stun, fallbacks, host_may_sleep } } => {
                fields.push(("room", code.to_string()));
                match place {
                    Some(Place::Server(url)) => fields.push(("server", url.to_string())),
                    Some(Place::Relays(urls)) => {
                        fields.extend(urls.iter().map(|url| ("nostr", url.to_string())));
                    }
                    Some(Place::PublicRelays) => fields.push(("nostr", PUBLIC.to_owned())),
                    None => {}
                }
                let stun = stun.urls.iter().filter(|url| !url.turn);
                fields.extend(stun.map(|url| ("ice", url.to_string())));
                fields.extend(fallbacks.words().into_iter().map(|url| ("fallback", url)));
                fields.extend(host_may_sleep.then(|| ("phone", "1".to_owned())));
            }
        }
        let field =
            |(key, value): &(_, String)| format!("{key}={}", utf8_percent_encode(value, ESCAPED));
        let fragment = fields.iter().map(field).collect::<Vec<_>>().join(",");
        match fragment.strip_suffix('.') {
            // It would be read as the end of a sentence.
            Some(rest) => format!("{LINK_BASE}#{rest}%2E"),
            None => format!("{LINK_BASE}#{fragment}"),
        }
    }

    fn from_link(link: &str, fragment: &str) -> Result<Self, NetworkError> {
        // Unknown keys are skipped, so that a later version can add some.
        let values = |wanted: &str| -> Vec<String> {
            let fields =
                fragment.split([',', '&']).map(|it| it.split_once('=').unwrap_or(("room", it)));
            fields
                .filter(|(key, value)| key.eq_ignore_ascii_case(wanted) && !value.is_empty())
                .map(|(_, value)| percent_decode_str(value).decode_utf8_lossy().into_owned())
                .collect()
        };
        let room = values("room").into_iter().next();
        let room = room.ok_or_else(|| NetworkError::BadLink { text: Detail::new(link) })?;
        let code = match Self::from_room(&room)? {
            Self::Code { code, .. } => code,
            address => return Ok(address),
        };
        let place = match (values("server").first(), values("nostr").as_slice()) {
            (Some(url), _) => Some(Place::Server(url.parse()?)),
            (None, []) => None,
            (None, [only]) if only == PUBLIC => Some(Place::PublicRelays),
            (None, urls) => Some(Place::relays(urls)?),
        };
        let mut stun = IceServers::parse(&values("ice"))?;
        stun.urls.retain(|url| !url.turn);
        stun.login = None;
        let (fallbacks, host_may_sleep) =
            (Fallbacks::parse(&values("fallback"))?, values("phone") == ["1"]);
        Ok(Self::Code { code, hints: Hints { place, stun, fallbacks, host_may_sleep } })
    }

    fn from_room(room: &str) -> Result<Self, NetworkError> {
        if room.contains([':', '.']) || room.eq_ignore_ascii_case("localhost") {
            return room.parse().map(Self::Address);
        }
        Ok(Self::Code { code: room.parse()?, hints: Hints::default() })
    }
}

/// Without what surrounds it in a sentence, and as a Latin keyboard would have typed it.
pub(super) fn bare(typed: &str) -> String {
    let typed: String = typed.nfkc().map(|c| if c == '。' { '.' } else { c }).collect();
    typed
        .trim_matches(|c: char| c.is_whitespace() || "\u{FEFF}\"'`<>()“”.,!".contains(c))
        .to_owned()
}

impl Invite {
    /// The HTTP address of the server at which the room meets, if it meets at one.
    pub fn server(&self) -> Option<Url> {
        match self.link.as_ref()?.parse() {
            Ok(Target::Code { hints: Hints { place: Some(Place::Server(url)), .. }, .. }) => {
                Some(url.for_http())
            }
            _ => None,
        }
    }
}

impl FromStr for Target {
    type Err = NetworkError;

    fn from_str(typed: &str) -> Result<Self, NetworkError> {
        let text = &bare(typed);
        match (text.split_once('#'), text.split_once("://")) {
            (Some((_, fragment)), _) => Self::from_link(text, fragment),
            (None, Some(("ws" | "http", rest))) if !rest.trim_end_matches('/').contains('/') => {
                rest.trim_end_matches('/').parse().map(Self::Address)
            }
            (None, Some(_)) => Err(NetworkError::BadLink { text: Detail::new(text) }),
            (None, None) => Self::from_room(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn coded(place: Option<Place>, stun: &[&str]) -> Target {
        let stun = IceServers::parse(stun).unwrap();
        Target::Code {
            code: "7KQ2M-X9TB4".parse().unwrap(),
            hints: Hints { place, stun, ..Hints::default() },
        }
    }

    #[test]
    fn a_link_reads_back_under_any_base() {
        let server = Place::Server("wss://a.test/x,y?k=1&l=%20".parse().unwrap());
        let relays = Place::relays(&["ws://[::1]:7", "wss://b.test"]).unwrap();
        for target in [
            coded(Some(server), &[]),
            coded(Some(Place::Server("wss://a.test.".parse().unwrap())), &[]),
            coded(Some(relays), &["stun:c.test"]),
            coded(Some(Place::PublicRelays), &[]),
            "x#7KQ2M-X9TB4,fallback=http://[::1]:7/x,fallback=https://b.test,phone=1"
                .parse()
                .unwrap(),
            Target::Address("[fd00::2]:3536".parse().unwrap()),
        ] {
            let link = target.link();
            assert!(!link.contains(['&', '?', '[', ' ']), "a shell would act on {link}");
            assert_eq!(link.parse().as_ref(), Ok(&target));
            let web = link.replace(LINK_BASE, "https://any.host/path?x=1");
            assert_eq!(format!(" <{web}&later=1>.\n").parse(), Ok(target));
        }
    }

    #[test]
    fn every_public_relay_is_a_url() {
        assert_eq!(Place::PublicRelays.urls().len(), PUBLIC_RELAYS.len());
    }

    #[test]
    fn a_link_never_carries_a_turn_login() {
        let link = coded(None, &["turn:me:secret@a.test", "stun:b.test"]).link();
        assert_eq!(link, "tandem://join#room=7KQ2M-X9TB4,ice=stun:b.test:3478");
    }

    #[test]
    fn tells_codes_from_addresses() {
        assert_eq!("\"7kq2m x9tb4\".".parse(), Ok(coded(None, &[])));
        assert_eq!("https://a.test/#7KQ2M-X9TB4".parse(), Ok(coded(None, &[])));
        for (typed, clean) in [
            ("１９２。１６８。１。２：８０", "192.168.1.2:80"),
            ("Den.local", "den.local:3536"),
            ("ws://den:9/", "den:9"),
            ("[::1]", "[::1]:3536"),
        ] {
            assert!(matches!(typed.parse(), Ok(Target::Address(it)) if it.to_string() == clean));
        }
        let fault = |typed: &str| typed.parse::<Target>().unwrap_err();
        assert!(matches!(fault("den:99999"), NetworkError::BadAddress { .. }));
        assert!(matches!(fault("tandem://join"), NetworkError::BadLink { .. }));
        assert!(matches!(fault("x#room=7KQ2MX9TB4,server=ftp://a"), NetworkError::BadUrl { .. }));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(3),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gets_a_target_or_one_clean_line(text in "(#room=|,ice=|://|[a-z0-9:.%]|.|\n){0,24}") {
            if let Err(error) = text.parse::<Target>() {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}
