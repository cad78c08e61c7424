//! How the seats change hands.

use serde::{Deserialize, Serialize};

use super::{Bracket, RoomSettings, System, Tournament};
use crate::catalogue::Catalogue;
use crate::room::Refusal;

/// A turn is one match or, in a room that plays them, one series.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// People keep their seats, and a full room refuses.
    #[default]
    Fixed,
    Queue {
        rotation: Rotation,
        /// At 0 the evening is over.
        turns_left: Option<u32>,
    },
    /// A tournament before its draw, which is when it first changes the seats or the score.
    SignUp {
        system: System,
        /// It is drawn once so many have come, unless the owner draws it first.
        entrants: Option<u8>,
    },
    Tournament(Box<Tournament>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rotation {
    /// The losers make way
    WinnerStays,
    /// Whoever has sat longest makes way
    Rotate,
}

impl Format {
    /// Of a tournament, drawn or not.
    pub fn system(&self) -> Option<System> {
        match self {
            Self::Fixed | Self::Queue { .. } => None,
            Self::SignUp { system, .. } => Some(*system),
            Self::Tournament(tournament) => Some(tournament.bracket().system),
        }
    }

    /// Whether it can be played with these settings.
    pub fn check(&self, settings: &RoomSettings, catalogue: &Catalogue) -> Result<(), Refusal> {
        let has_duels = catalogue.find(&settings.options.game)?.has_duels(&settings.options);
        match self {
            Self::Fixed | Self::Queue { .. } => Ok(()),
            _ if !has_duels => Err(Refusal::NoDuel),
            Self::SignUp { entrants, .. } => {
                let fits = entrants.is_none_or(|it| Bracket::ENTRANTS.contains(&it));
                fits.then_some(()).ok_or(Refusal::OutOfRange)
            }
            Self::Tournament(_) if settings.first_to == 0 => Err(Refusal::NoDuel),
            Self::Tournament(it) => it.is_valid().then_some(()).ok_or(Refusal::OutOfRange),
        }
    }
}
