//! What a session tells its game's loop.

use std::fmt;
use std::path::PathBuf;

use tandem_core::netplay::DesyncReport;
use tandem_core::replay::{Divergence, MatchResult};
use tandem_core::room::Notice;
use tandem_core::sim::{Checksum, FieldDifference, SeatSet};

use crate::client::{ClientEvent, Summary};

/// Something that has happened. Its `Display` is a line in English, for a log or a status bar.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[non_exhaustive]
pub enum Event {
    /// The room that we host is open. Give this to the others.
    #[display("the room is open: {_0}")]
    Opened(String),
    /// Somebody of this name has come into the room.
    #[display("{_0} joined")]
    Joined(String),
    /// Somebody of this name has gone for good.
    #[display("{_0} left")]
    Left(String),
    /// Somebody of this name has lost their connection. A duel waits, and a larger match has a stand-in.
    #[display("{_0} is away")]
    Away(String),
    /// They have their seat again.
    #[display("{_0} is back")]
    Back(String),
    /// A name, and what they said.
    #[display("<{_0}> {_1}")]
    Chat(String, String),
    /// A match has begun, or has been taken up again after an absence. Forget any effects.
    #[display("the match is on")]
    Started,
    /// Two simulations differ. If most players agree, the match goes on and whoever differed is put
    /// right. Otherwise [`Finished`](Self::Finished) comes next.
    #[display("desync at frame {frame}{}", listed(fields))]
    Desync {
        /// The first frame that differs. For a spectator or a replay, it is the first that shows it.
        frame: u32,
        /// Empty for a spectator or a replay, and for a state of over 1 MiB.
        fields: Vec<FieldDifference>,
        /// Where the report is saved.
        report: Option<PathBuf>,
    },
    /// The match is over, and the room stays open for a rematch.
    Finished(Finish),
    /// Something to know, such as how connecting goes or that a replay cannot be saved.
    Note(String),
    /// The session has ended, for this reason.
    Closed(String),
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// Empty after a draw, a co-operative game, a desync or an interruption.
    pub winners: SeatSet,
    /// How long it lasted.
    pub frames: u32,
    /// Of the last state. All who saw it to its end have the same.
    pub hash: Checksum,
    /// Where its replay is saved.
    pub replay: Option<PathBuf>,
}

fn listed(fields: &[FieldDifference]) -> String {
    fields
        .iter()
        .take(3)
        .map(|it| format!("; {}: ours {}, theirs {}", it.path, it.ours, it.theirs))
        .collect()
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { winners, frames, hash, replay } = self;
        write!(f, "finished after {frames} frames with hash {hash}")?;
        winners.iter().try_for_each(|seat| write!(f, ", seat {seat} wins"))?;
        replay.iter().try_for_each(|path| write!(f, ", replay {}", path.display()))
    }
}

impl From<Divergence> for Event {
    fn from(divergence: Divergence) -> Self {
        Self::Desync { frame: divergence.frame, fields: Vec::new(), report: None }
    }
}

impl Event {
    pub(super) fn of(event: ClientEvent) -> Vec<Self> {
        vec![match event {
            ClientEvent::Opened(invite, _) => Self::Opened(invite.link.unwrap_or(invite.room)),
            ClientEvent::Notice(Notice::Joined(name)) => Self::Joined(name.to_string()),
            ClientEvent::Notice(Notice::Parted(name, _)) => Self::Left(name.to_string()),
            ClientEvent::Notice(Notice::Away(absence)) => Self::Away(absence.name.to_string()),
            ClientEvent::Notice(Notice::Back { name, .. }) => Self::Back(name.to_string()),
            ClientEvent::Notice(notice) => Self::Note(notice.to_string()),
            ClientEvent::Progress(progress) => Self::Note(progress.to_string()),
            ClientEvent::Exposure(exposure) => Self::Note(exposure.to_string()),
            ClientEvent::Warning(warning) => Self::Note(warning.to_string()),
            ClientEvent::Chat(line) => Self::Chat(line.name.to_string(), line.text.to_string()),
            ClientEvent::Started(_) | ClientEvent::CaughtUp => Self::Started,
            ClientEvent::Outvoted(report, path) => Self::of_report(&report, path),
            ClientEvent::Finished(summary) => return Self::of_ending(*summary),
            ClientEvent::Stopped(stop) => Self::Closed(stop.to_string()),
            ClientEvent::Series(_) | ClientEvent::Queue(_) | ClientEvent::Standings(_) => {
                return Vec::new();
            }
        }]
    }

    fn of_report(it: &DesyncReport, report: Option<PathBuf>) -> Self {
        Self::Desync { frame: it.frame, fields: it.fields().to_vec(), report }
    }

    fn of_ending(summary: Summary) -> Vec<Self> {
        let Summary { result: MatchResult { frames, hash, .. }, credit, replay, report, .. } =
            summary;
        let desync = summary.desync.map(|it| Self::of_report(&it, report));
        let finish = Self::Finished(Finish { winners: credit.winners, frames, hash, replay });
        desync.into_iter().chain(summary.divergence.map(Self::from)).chain([finish]).collect()
    }
}
