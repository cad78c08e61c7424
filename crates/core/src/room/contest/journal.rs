//! A match's log, and its way to the disk and to the feed.

use std::time::Duration;

use crate::netplay::ConfirmedLog;
use crate::replay::{Chat, Departure, DepartureReason, Header, Replay, Writer};
use crate::room::RoomEvent;
use crate::room::epoch::EpochId;
use crate::room::feed::Feed;
use crate::room::links::Links;
use crate::sim::SeatSet;

pub(super) struct Journal {
    header: Header,
    pub(super) log: ConfirmedLog,
    /// The epoch that the log's last frames belong to. `None` until a log has been fetched.
    pub(super) epoch: Option<EpochId>,
    /// The host's rows can no longer bring the log level, so it has to be fetched.
    pub(super) is_behind: bool,
    pub(super) feed: Feed,
    /// The seats that the replay says have left.
    departures: SeatSet,
    /// Kept out of the feed, and so put back when the replay is written again.
    team_chat: Vec<Chat>,
    /// What we had recorded before a restart, to hold a fetched log against.
    pub(super) before_restart: Option<Box<Replay>>,
    /// Whether `RoomEvent::Started` has gone out. After a restart that waits until the seat is still ours.
    is_shown: bool,
}

impl Journal {
    pub(super) fn new(
        header: &Header,
        log: ConfirmedLog,
        epoch: Option<EpochId>,
        before_restart: Option<Box<Replay>>,
    ) -> Self {
        let chat = before_restart.iter().flat_map(|replay| &replay.chat);
        Self {
            header: header.clone(),
            epoch,
            is_behind: false,
            feed: Feed::default(),
            departures: log.state().departed(),
            team_chat: chat.filter(|line| line.team_only).cloned().collect(),
            is_shown: false,
            before_restart,
            log,
        }
    }

    pub(super) fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub(super) fn show(&mut self, links: &mut Links) {
        if !std::mem::replace(&mut self.is_shown, true) {
            links.tell(RoomEvent::Started(Box::new(self.header.clone())));
        }
    }

    pub(super) fn departures(&self) -> SeatSet {
        self.departures
    }

    pub(super) fn record_departure(&mut self, seat: u8, reason: DepartureReason) {
        self.departures.insert(seat);
        self.log.writer.departure(Departure { frame: self.log.settled().frame(), seat, reason });
    }

    pub(super) fn record_chat(&mut self, line: Chat, now: Duration, links: &mut Links) {
        if line.team_only {
            links.tell(RoomEvent::Recorded(line.to_record()));
            self.team_chat.push(line);
        } else {
            self.log.writer.chat(&line);
            self.pass_on(now, links);
        }
    }

    /// Hands what has been written to the feed and to the disk.
    pub(super) fn pass_on(&mut self, now: Duration, links: &mut Links) {
        let bytes = self.log.writer.take();
        if self.epoch.is_some() && !bytes.is_empty() {
            let first = self.feed.bytes().is_empty().then(|| self.split(&bytes));
            let first = first.map(|(header, records)| [&header, records].concat());
            self.feed.extend(now, self.log.settled().frame(), first.as_ref().unwrap_or(&bytes));
            if self.is_shown {
                links.tell(RoomEvent::Recorded(bytes));
            }
        }
    }

    /// The whole log as the feed has it, up to the last frame.
    pub(super) fn so_far(&mut self, now: Duration, links: &mut Links) -> &[u8] {
        self.log.flush();
        self.pass_on(now, links);
        self.feed.bytes()
    }

    /// Takes a fetched log in place of ours, and gives what the replay file should now hold.
    pub(super) fn replace(
        &mut self,
        mut log: ConfirmedLog,
        epoch: EpochId,
        now: Duration,
    ) -> Vec<u8> {
        self.is_behind = false;
        log.injection = self.log.injection.take();
        log.flush();
        let mut bytes = log.writer.take();
        let (header, records) = self.split(&bytes);
        self.feed.clear();
        [&header, records].into_iter().for_each(|part| self.feed.extend(now, log.frames(), part));
        (self.departures, self.log, self.epoch) = (log.state().departed(), log, Some(epoch));
        bytes.extend(self.team_chat.iter().flat_map(Chat::to_record));
        bytes
    }

    /// A log's header as the feed has it, and its records.
    fn split<'a>(&self, log: &'a [u8]) -> (Vec<u8>, &'a [u8]) {
        let length = Writer::new(&self.header).take().len();
        (Writer::new(&self.header.without_keys()).take(), &log[length..])
    }
}
