//! Uploads each match once, as it grows, and again only to a server that has lost it.

use std::collections::VecDeque;
use std::time::Duration;

use tandem_core::netplay::BroadcastKey;
use tandem_core::room::Footage;

use crate::client::outage::Outage;
use crate::transport::live::{MAX_FRAGMENT_BYTES, Part, Scoreboard, Station, Upload};
use crate::transport::{Reply, Web, WebError, poll_json};

/// With nothing new, so that the server knows that the room is still there.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// Half of what the server allows.
const LEAST_GAP: Duration = Duration::from_millis(80);
/// A change of host or a restart of the server is over by then, and needs no word.
const WARN_AFTER: Duration = Duration::from_secs(5);
const MAX_REELS: usize = 4;
const TOO_LONG: u16 = 413;

struct Reel {
    edition: u32,
    scoreboard: Scoreboard,
    bytes: Vec<u8>,
    /// How much the server last said that it had.
    sent: usize,
    /// The server will take no more of it.
    is_cut: bool,
}

pub(in crate::client) struct Publisher {
    pub(super) key: BroadcastKey,
    station: Station,
    name: u64,
    /// The one being uploaded first.
    reels: VecDeque<Reel>,
    /// With the name of its reel, and whether it was the last.
    pending: Option<(Reply, Option<u64>, bool)>,
    sent_at: Option<Duration>,
    outage: Outage,
    is_signing_off: bool,
    has_signed_off: bool,
}

impl Reel {
    fn name(&self, publisher: u64) -> u64 {
        (publisher ^ self.scoreboard.of_match).wrapping_add(self.edition.into())
    }

    fn unsent(&self) -> &[u8] {
        self.bytes.get(self.sent..).filter(|_| !self.is_cut).unwrap_or_default()
    }
}

impl Publisher {
    pub(super) fn new(station: Station, key: BroadcastKey, name: u64) -> Self {
        let (reels, pending, sent_at, outage, is_signing_off, has_signed_off) = Default::default();
        Self { key, station, name, reels, pending, sent_at, outage, is_signing_off, has_signed_off }
    }

    pub(super) fn take(&mut self, footage: Footage, scoreboard: impl FnOnce() -> Scoreboard) {
        let Footage { of_match, edition, bytes } = footage;
        self.reels.pop_back_if(|it| it.scoreboard.of_match == of_match && it.edition != edition);
        match self.reels.back_mut().filter(|it| it.scoreboard.of_match == of_match) {
            Some(reel) => reel.bytes.extend(bytes.get(reel.bytes.len()..).unwrap_or_default()),
            None => {
                let (scoreboard, bytes) = (scoreboard(), bytes.to_vec());
                self.reels.push_back(Reel { edition, scoreboard, bytes, sent: 0, is_cut: false });
                self.reels.drain(..self.reels.len().saturating_sub(MAX_REELS));
            }
        }
    }

    pub(super) fn sign_off(&mut self) -> bool {
        self.is_signing_off = true;
        self.has_signed_off
    }

    /// Without waiting for the answer.
    pub(super) fn say_farewell(&self, web: &dyn Web) {
        drop(self.post(Duration::ZERO, true, None, web));
    }

    fn post(&self, patience: Duration, is_last: bool, part: Option<Part>, web: &dyn Web) -> Reply {
        let patience_seconds = patience.as_secs() as u16;
        let upload =
            Upload { key: self.key, publisher: self.name, patience_seconds, is_last, part };
        web.request(self.station.url(), postcard::to_stdvec(&upload).ok())
    }

    /// Gives a fault once, when it has lasted.
    pub(super) fn tick(
        &mut self,
        now: Duration,
        patience: Duration,
        web: &dyn Web,
    ) -> Option<WebError> {
        if let Some((reply, reel, was_last)) = &mut self.pending {
            let (answer, reel, was_last) = (poll_json(reply)?, *reel, *was_last);
            self.pending = None;
            self.has_signed_off |= was_last && answer.is_ok();
            return self.hear(now, reel, answer);
        }
        while self.reels.len() > 1 && self.reels.pop_front_if(|it| it.unsent().is_empty()).is_some()
        {
        }
        let unsent = self.reels.front().map_or(&[][..], Reel::unsent);
        let is_last = self.is_signing_off && unsent.is_empty();
        let is_urgent = (is_last || !unsent.is_empty()) && !self.outage.is_on();
        let gap = if is_urgent { LEAST_GAP } else { HEARTBEAT };
        if !self.has_signed_off && self.sent_at.is_none_or(|at| now >= at + gap) {
            let part = self.reels.front().map(|reel| Part {
                reel: reel.name(self.name),
                scoreboard: reel.scoreboard.clone(),
                offset: reel.sent as u32,
                bytes: unsent[..unsent.len().min(MAX_FRAGMENT_BYTES)].to_vec(),
            });
            let reel = part.as_ref().map(|part| part.reel);
            self.pending = Some((self.post(patience, is_last, part, web), reel, is_last));
            self.sent_at = Some(now);
        }
        None
    }

    fn hear(
        &mut self,
        now: Duration,
        reel: Option<u64>,
        answer: Result<usize, WebError>,
    ) -> Option<WebError> {
        let reel = self.reels.iter_mut().find(|it| Some(it.name(self.name)) == reel);
        match answer {
            Ok(length) => {
                reel.into_iter().for_each(|reel| reel.sent = length);
                self.outage.end();
                None
            }
            Err(fault @ WebError::Refused { status: TOO_LONG, .. }) => {
                reel.filter(|it| !it.is_cut)?.is_cut = true;
                Some(fault)
            }
            Err(fault) => self.outage.is_news(now, WARN_AFTER).then_some(fault),
        }
    }
}
