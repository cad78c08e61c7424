//! Why a command or an edit was not carried out.

use super::{Farewell, Standstill};
use crate::netplay::RollbackFault;
use crate::sim::{Line, Name, SetupError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("you are not in a room")]
    NotInRoom,
    #[error("only the host can do that")]
    NotHost,
    #[error("only the room's owner can do that")]
    NotOwner,
    #[error("that has to wait until the match is over")]
    InMatch,
    #[error("you are not playing a match")]
    NotPlaying,
    #[error("{0} is not ready")]
    NotReady(Name),
    #[error("{0} is away")]
    Away(Name),
    #[error("the match is waiting for somebody")]
    Waiting,
    #[error("the match is over by this frame; choose an earlier one")]
    NothingToPlayOn,
    #[error("{0} is still connecting")]
    Connecting(Name),
    #[error("{name} has a build that cannot play {game} with this one")]
    NotShared { name: Name, game: Line<32> },
    #[error("all seats are taken")]
    NoFreeSeat,
    #[error("the room takes no more spectators")]
    NoRoomToWatch,
    #[error("you have no team to write to")]
    NoTeam,
    #[error("you are chatting too fast; wait a moment")]
    ChattingTooFast,
    #[error("you have used all your pauses in this match")]
    NoPausesLeft,
    #[error("only the room's owner and its host can pause this match, or resume it")]
    NoRightToPause,
    #[error("the owner has not marked this room as a test")]
    NotATestRoom,
    #[error("that seat is out of the match by this frame; choose an earlier one")]
    NothingToTakeOver,
    #[error("a watch link gives no seat")]
    WatchOnly,
    #[error("the tournament decides who sits")]
    InTournament,
    #[error("that has to wait until the bout is over")]
    InBout,
    #[error("that entrant has won this bout already")]
    AlreadyWon,
    #[error("the tournament waits for entrants who are away")]
    EntrantsAway,
    #[error("the tournament stands still: {0}")]
    Standstill(Standstill),
    #[error("the newcomer {0}")]
    TurnedAway(Farewell),
    #[error("a tournament needs a series between two seats, in a mode that has a winner")]
    NoDuel,
    #[error("a tournament needs at least two entrants")]
    TooFewEntrants,
    #[error("the tournament has not been drawn")]
    NotDrawn,
    #[error("every match has been played")]
    Finished,
    #[error("that value is out of range")]
    OutOfRange,
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Fault(#[from] RollbackFault),
}
