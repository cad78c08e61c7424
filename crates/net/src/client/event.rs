//! What a client tells its shell.

use std::path::PathBuf;
use std::sync::Arc;

use tandem_core::netplay::DesyncReport;
use tandem_core::replay::{Credit, Divergence, Header, MatchResult, ReplayError};
use tandem_core::room::{ChatLine, Closed, Exposure, NetStats, Notice, SeriesResult, Standstill};
use tandem_core::sim::{Fate, Line, Name, SeatSet, Setup, Stat, StatValue, State};

use crate::store::profile::{Played, ProfileError};
use crate::store::slot::SlotError;
use crate::store::standings::Standings;
use crate::transport::live::Station;
use crate::transport::{Invite, NetworkError, Progress, Route, WebError};

#[derive(Clone)]
pub enum ClientEvent {
    Progress(Progress),
    /// The room that we host can be joined, and its broadcast watched.
    Opened(Invite, Option<Station>),
    /// On entering a room, and when it changes.
    Exposure(Exposure),
    Notice(Notice),
    Chat(ChatLine),
    /// A match has begun, to play or to watch.
    Started(Box<Header>),
    /// The match being played has been fetched anew, so its state has jumped.
    CaughtUp,
    /// Somebody's state has differed from most voters', and play goes on. With where the report is saved.
    Outvoted(Box<DesyncReport>, Option<PathBuf>),
    Finished(Box<Summary>),
    /// After the `Finished` of its last match.
    Series(SeriesResult),
    /// The seats or the order of those who wait for one have changed.
    Queue(super::Queue),
    /// A tournament has been drawn, or a bout of it decided.
    Standings(Standings),
    Warning(Warning),
    Stopped(Stop),
}

/// A match that has ended.
#[derive(Clone)]
pub struct Summary {
    pub header: Header,
    /// With the names of those who have dropped in.
    pub shown_setup: Setup,
    pub result: MatchResult,
    /// The last confirmed state, which has the stats.
    pub state: State,
    /// Empty for a spectator.
    pub own_seats: SeatSet,
    pub stats: NetStats,
    /// The worst in use at the end; none offline.
    pub route: Option<Route>,
    /// Missing if it could not be saved.
    pub replay: Option<PathBuf>,
    /// Who has won, as it is to be shown. `result` names seats whether or not anybody was at them.
    pub credit: Credit,
    /// Of the players here.
    pub records: Vec<Record>,
    pub exemption: Option<Exemption>,
    /// In a mode that is ranked by a time, the best result before this one.
    pub(crate) best_before: Option<Played>,
    pub desync: Option<DesyncReport>,
    pub report: Option<PathBuf>,
    /// Where a spectator's simulation left the players'.
    pub divergence: Option<Divergence>,
}

/// A place that a seat has just taken among its player's best ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub seat: u8,
    /// From 1.
    pub place: usize,
}

/// Why a match stays out of the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exemption {
    /// It went on from a replay, in a room.
    PlayedOn,
    FromPosition,
    /// The player came in mid-match.
    DroppedIn,
    /// The client keeps none, as when it takes over a replay.
    NotKept,
    /// By an undo or a hint.
    Helped,
}

impl Summary {
    /// Whether a solo or co-operative game was played through to its goal.
    pub fn is_cleared(&self) -> bool {
        let mut seats = 0..self.header.setup.seats.len() as u8;
        self.result.winners.is_empty() && seats.any(|seat| self.state.fate(seat) == Fate::Finished)
    }

    /// A stat that is a time, such as `0:41.250 (-1.100)` where there is a best run to compare with.
    pub fn time_text(&self, stat: Stat) -> Option<String> {
        let (StatValue::Gauge(millis), true) = (stat.value, stat.name.ends_with("_ms")) else {
            return None;
        };
        let seconds = |millis: u64| format!("{}.{:03}", millis / 1000, millis % 1000);
        let best = self.best_before.as_ref().and_then(|best| best.stats.get(stat.name)?.as_u64());
        let lead = best.map(|best| {
            format!(
                " ({}{})",
                if millis < best { '-' } else { '+' },
                seconds(millis.abs_diff(best))
            )
        });
        Some(format!(
            "{}:{:0>6}{}",
            millis / 60_000,
            seconds(millis % 60_000),
            lead.unwrap_or_default()
        ))
    }

    pub fn best_place(&self) -> Option<usize> {
        self.records.iter().map(|record| record.place).min()
    }
}

/// Something went wrong, and play goes on.
#[derive(Clone, Debug, derive_more::Display)]
pub enum Warning {
    #[display("the replay cannot be saved in {place}: {cause}; the match goes on")]
    ReplayNotSaved {
        place: Line<300>,
        cause: String,
    },
    #[display("the desync report cannot be saved: {cause}")]
    ReportNotSaved {
        cause: String,
    },
    #[display("old replays cannot be removed: {cause}")]
    ReplaysNotTrimmed {
        cause: String,
    },
    #[display("{name} forfeits: {cause}")]
    BotFailed {
        name: Name,
        cause: String,
    },
    #[display("the broadcast is held up: {_0}; the match goes on")]
    NotBroadcast(WebError),
    #[display("the room is not in the server's list: {_0}")]
    NotListed(WebError),
    Profile(Arc<ProfileError>),
    Slot(Arc<SlotError>),
}

/// `Display` gives the cause and what to do.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Stop {
    Network(NetworkError),
    Room(Closed),
    #[display("the host's feed cannot be read: {_0}")]
    Feed(ReplayError),
    #[display("the broadcast is over")]
    OffAir,
    #[display("the broadcast cannot be had: {_0}; check its address")]
    NoBroadcast(WebError),
    #[display("the tournament cannot be finished: {_0}")]
    Standstill(Standstill),
}
