//! Follows a broadcast from match to match, by its index and its fragments.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use tandem_core::replay::{MAX_FILE_BYTES, ReplayError};
use tandem_core::room::FeedPart;

use crate::client::Stop;
use crate::client::outage::Outage;
use crate::transport::live::{self, Index, Station, Take};
use crate::transport::{Reply, Web, WebError, poll_json};

const POLL_EVERY: Duration = Duration::from_millis(500);
/// As many as a browser makes to one server.
const MAX_REQUESTS: usize = 6;
/// A host and a viewer that are started together should still meet.
const FIRST_CONTACT_GRACE: Duration = Duration::from_secs(3);
/// For a server or a cache to come back, and the host to upload again.
const OUTAGE_GRACE: Duration = Duration::from_secs(120);
/// A fragment a second for a day.
const MAX_FRAGMENTS: u32 = 86_400;

/// What one index says that we lack. It is handed over whole, so that a viewer starts at its end.
struct Download {
    take: Take,
    part: FeedPart,
    runs: VecDeque<Range<u32>>,
    replies: VecDeque<Reply>,
    bytes: Vec<u8>,
}

enum Doing {
    WaitingUntil(Duration),
    Asking(Reply),
    Downloading(Download),
}

pub(in crate::client) struct Tuner {
    pub(in crate::client) station: Station,
    doing: Doing,
    /// As far as it has been handed over.
    take: Option<Take>,
    has_had_index: bool,
    outage: Outage,
}

impl Tuner {
    pub(in crate::client) fn new(station: Station) -> Self {
        let doing = Doing::WaitingUntil(Duration::ZERO);
        Self { station, doing, take: None, has_had_index: false, outage: Outage::default() }
    }

    pub(in crate::client) fn scoreboard(&self) -> Option<&live::Scoreboard> {
        Some(&self.take.as_ref()?.scoreboard)
    }

    pub(in crate::client) fn tick(
        &mut self,
        now: Duration,
        web: &dyn Web,
    ) -> Result<Option<(FeedPart, Vec<u8>)>, Stop> {
        match &mut self.doing {
            Doing::WaitingUntil(time) if now >= *time => {
                self.doing = Doing::Asking(web.request(&self.station.index(), None));
            }
            Doing::WaitingUntil(_) => {}
            Doing::Asking(reply) => match poll_json(reply) {
                Some(Ok(index)) => self.hear_index(now, &index)?,
                Some(Err(fault)) => self.fail(now, fault)?,
                None => {}
            },
            Doing::Downloading(download) => match download.advance(&self.station, web) {
                Err(fault) => self.fail(now, fault)?,
                Ok(_) if download.bytes.len() > MAX_FILE_BYTES => {
                    return Err(Stop::Feed(ReplayError::TooLarge));
                }
                Ok(false) => {}
                Ok(true) => {
                    let fed = (download.part, std::mem::take(&mut download.bytes));
                    self.take = Some(download.take.clone());
                    self.outage.end();
                    self.doing = Doing::WaitingUntil(now + POLL_EVERY);
                    return Ok(Some(fed));
                }
            },
        }
        Ok(None)
    }

    fn hear_index(&mut self, now: Duration, index: &Index) -> Result<(), Stop> {
        self.has_had_index = true;
        self.doing = match self.next_in(index) {
            Some((take, part, from)) => {
                let runs = live::runs(from..take.fragments.min(MAX_FRAGMENTS)).collect();
                let (take, replies, bytes) = (take.clone(), VecDeque::new(), Vec::new());
                Doing::Downloading(Download { take, part, runs, replies, bytes })
            }
            None if index.on_air => {
                self.outage.end();
                Doing::WaitingUntil(now + POLL_EVERY)
            }
            None => return Err(Stop::OffAir),
        };
        Ok(())
    }

    /// The take to go on with, how it follows on, and its first fragment that we lack.
    fn next_in<'a>(&self, index: &'a Index) -> Option<(&'a Take, FeedPart, u32)> {
        let mut takes = index.takes.iter().filter(|take| take.fragments > 0);
        let ours = self.take.as_ref();
        let is_ours = |take: &&Take| {
            ours.is_some_and(|it| it.scoreboard.of_match == take.scoreboard.of_match)
        };
        match (takes.clone().next_back(), takes.find(is_ours).zip(ours)) {
            (_, Some((take, ours))) if take.id != ours.id => Some((take, FeedPart::Again, 0)),
            (_, Some((take, ours))) if take.fragments > ours.fragments => {
                Some((take, FeedPart::More, ours.fragments))
            }
            (_, Some(_)) => Some((takes.next()?, FeedPart::First, 0)),
            (latest, None) => Some((latest?, FeedPart::First, 0)),
        }
    }

    fn fail(&mut self, now: Duration, fault: WebError) -> Result<(), Stop> {
        let grace = if self.has_had_index { OUTAGE_GRACE } else { FIRST_CONTACT_GRACE };
        self.doing = Doing::WaitingUntil(now + POLL_EVERY);
        if self.outage.is_news(now, grace) { Err(Stop::NoBroadcast(fault)) } else { Ok(()) }
    }
}

impl Download {
    /// Says whether it is whole.
    fn advance(&mut self, station: &Station, web: &dyn Web) -> Result<bool, WebError> {
        while let Some(answer) = self.replies.front_mut().and_then(|reply| reply()) {
            self.bytes.extend(answer?);
            self.replies.pop_front();
        }
        let asked = self.runs.drain(..self.runs.len().min(MAX_REQUESTS - self.replies.len()));
        self.replies
            .extend(asked.map(|run| web.request(&station.fragments(self.take.id, run), None)));
        Ok(self.replies.is_empty())
    }
}
