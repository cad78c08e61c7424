//! What a broadcast's publisher, its server and its viewers say to each other. See `docs/hosting.md`.

use std::fmt;
use std::ops::Range;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use tandem_core::netplay::{BroadcastId, BroadcastKey};
use url::Url;

use super::web::under;

/// More than any replay's header, so a take's first fragment can be read alone.
pub(crate) const MAX_FRAGMENT_BYTES: usize = tandem_core::replay::MAX_HEADER_BYTES + 1024;
/// Fragments are given out in aligned runs of these lengths. All viewers so ask for the same few
/// addresses, and one who comes late needs a few dozen requests for thousands of fragments.
const RUNS: [u32; 4] = [512, 64, 8, 1];

/// Posted as postcard, about once a second. The answer is how much of that reel the server has.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Upload {
    pub(crate) key: BroadcastKey,
    /// Differs between hosts.
    pub(crate) publisher: u64,
    /// How long the room may be without a host and still go on.
    pub(crate) patience_seconds: u16,
    /// The room is over, and the server has all of it.
    pub(crate) is_last: bool,
    pub(crate) part: Option<Part>,
}

/// Some bytes of a replay.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    /// The publisher's name for one writing of one match.
    pub(crate) reel: u64,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) offset: u32,
    pub(crate) bytes: Vec<u8>,
}

/// What viewers are told of a match besides its replay.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub(crate) of_match: u64,
    /// By seat, before the match, so that it gives no result away.
    pub wins: Vec<u32>,
    pub first_to: u8,
    /// By which the host holds the match back.
    pub delay_seconds: u16,
}

/// JSON, good for a second.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Index {
    pub(crate) on_air: bool,
    /// The last few matches, the oldest first.
    pub(crate) takes: Vec<Take>,
}

/// One match as one host wrote it. Its fragments never change; another writing is another take.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Take {
    pub(crate) id: u32,
    pub(crate) fragments: u32,
    pub(crate) scoreboard: Scoreboard,
}

/// The fewest runs that cover `fragments`.
pub(crate) fn runs(Range { mut start, end }: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    std::iter::from_fn(move || {
        let fits =
            |&length: &u32| start.is_multiple_of(length) && length <= end.saturating_sub(start);
        let run = start..start + RUNS.into_iter().find(fits)?;
        start = run.end;
        Some(run)
    })
}

/// A run as an address has it: `8-15`.
#[cfg(feature = "server")]
pub(crate) fn read_run(text: &str) -> Option<Range<u32>> {
    let (first, last) = text.split_once('-')?;
    let run = first.parse().ok()?..last.parse::<u32>().ok()?.checked_add(1)?;
    runs(run.clone()).next().filter(|first| *first == run)
}

/// Where a broadcast is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Station(Url);

impl Station {
    /// `server` is an `http` or `https` address.
    pub(crate) fn at(server: &Url, id: BroadcastId) -> Self {
        Self(under(server, &["live", &id.to_string()]))
    }

    /// A broadcast's address, or that of a page with `#live=` and an id or such an address.
    pub(crate) fn find(typed: &str) -> Option<Self> {
        let url = Url::parse(&super::invite::bare(typed)).ok()?;
        let mut fields = url.fragment().unwrap_or_default().split([',', '&']);
        let named = fields.find_map(|field| field.strip_prefix("live="));
        let mut url = match named.map(|it| percent_decode_str(it).decode_utf8_lossy()) {
            Some(named) => url.join("live/").and_then(|folder| folder.join(&named)).ok()?,
            None => url,
        };
        let path = url.path().trim_end_matches('/').to_owned();
        let (server, id) = path.rsplit_once("/live/")?;
        url.set_path(server);
        url.set_query(None);
        url.set_fragment(None);
        matches!(url.scheme(), "http" | "https").then_some(Self::at(&url, id.parse().ok()?))
    }

    pub(crate) fn url(&self) -> &Url {
        &self.0
    }

    pub(crate) fn index(&self) -> Url {
        under(&self.0, &["index"])
    }

    pub(crate) fn fragments(&self, take: u32, run: Range<u32>) -> Url {
        under(&self.0, &[&take.to_string(), &format!("{}-{}", run.start, run.end - 1)])
    }
}

impl fmt::Display for Station {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_an_hour_takes_few_runs_and_they_cover_it_exactly() {
        for (start, end) in
            [(0, 1800), (0, 1799), (5, 1801), (7, 7), (9, 3), (u32::MAX - 9, u32::MAX)]
        {
            assert!(runs(start..end).flatten().eq(start..end));
            assert!(runs(start..end).count() <= 40);
        }
    }

    #[test]
    fn an_address_is_found_as_people_pass_it_on() {
        let id = BroadcastKey(1).id();
        let station = Station::at(&"https://a.test/club/".parse().unwrap(), id);
        assert_eq!(station.to_string(), format!("https://a.test/club/live/{id}"));
        for typed in [
            format!(" <{station}/>.\r\n"),
            format!("HTTPS://A.test/club/live/{}?utm=1", id.to_string().to_uppercase()),
            format!("https://a.test/club/#live={id},clean=1"),
            format!("https://page.test/#live={station}"),
        ] {
            assert_eq!(Station::find(&typed).as_ref(), Some(&station), "{typed}");
        }
        for typed in ["7KQ2M-X9TB4", "http://a.test/live/12", &format!("file:///live/{id}")] {
            assert_eq!(Station::find(typed), None, "{typed}");
        }
    }
}
