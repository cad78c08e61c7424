//! What a client tells its shell.

use std::path::PathBuf;
use std::sync::Arc;

use crate::netplay::DesyncReport;
use crate::replay::{Divergence, Header, MatchResult, ReplayError};
use crate::room::{ChatLine, Closed, NetStats, Notice, SeriesResult};
use crate::sim::{Line, Name, SeatSet, State};
use crate::store::profile::ProfileError;
use crate::store::slot::SlotError;
use crate::transport::{Invite, NetworkError, Progress, Route};

#[derive(Clone)]
pub(crate) enum ClientEvent {
    Progress(Progress),
    /// The room that we host can be joined.
    Opened(Invite),
    Notice(Notice),
    Chat(ChatLine),
    /// A match has begun, to play or to watch.
    Started(Box<Header>),
    /// The match being played has been fetched anew, so its state has jumped.
    CaughtUp,
    Finished(Box<Summary>),
    /// After the `Finished` of its last match.
    Series(SeriesResult),
    Warning(Warning),
    Stopped(Stop),
}

/// A match that has ended.
#[derive(Clone)]
pub(crate) struct Summary {
    pub(crate) header: Header,
    pub(crate) result: MatchResult,
    /// The last confirmed state, which has the stats.
    pub(crate) state: State,
    /// Empty for a spectator.
    pub(crate) own_seats: SeatSet,
    pub(crate) stats: NetStats,
    /// The worst in use at the end; none offline.
    pub(crate) route: Option<Route>,
    /// Missing if it could not be saved.
    pub(crate) replay: Option<PathBuf>,
    /// Seats that were given up before the match was decided.
    pub(crate) left: SeatSet,
    /// Of the players here.
    pub(crate) records: Vec<Record>,
    pub(crate) desync: Option<DesyncReport>,
    pub(crate) report: Option<PathBuf>,
    /// Where a spectator's simulation left the players'.
    pub(crate) divergence: Option<Divergence>,
}

/// A place that a seat has just taken among its player's best ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) seat: u8,
    /// From 1.
    pub(crate) place: usize,
}

impl Summary {
    pub(crate) fn best_place(&self) -> Option<usize> {
        self.records.iter().map(|record| record.place).min()
    }
}

/// Something went wrong, and play goes on.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum Warning {
    #[display("the replay cannot be saved in {place}: {cause}; the match goes on")]
    ReplayNotSaved {
        place: Line<300>,
        cause: String,
    },
    #[display("the desync report cannot be saved: {cause}")]
    ReportNotSaved {
        cause: String,
    },
    #[display("{name} forfeits: {cause}")]
    BotFailed {
        name: Name,
        cause: String,
    },
    Profile(Arc<ProfileError>),
    Slot(Arc<SlotError>),
}

/// `Display` gives the cause and what to do.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Stop {
    Network(NetworkError),
    Room(Closed),
    #[display("the host's feed cannot be read: {_0}")]
    Feed(ReplayError),
}
