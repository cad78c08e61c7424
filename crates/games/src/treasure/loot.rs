//! The things worth carrying.

use serde::{Deserialize, Serialize};
use tandem_core::motion::Point;

/// From the cheapest to the dearest. `as usize` gives the place in `ALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind {
    Apple,
    Chilli,
    Acorn,
    Mushroom,
    Coin,
    Book,
    Gem,
    Crown,
    Shell,
}

impl Kind {
    pub(super) const ALL: [Self; 9] = [
        Self::Apple,
        Self::Chilli,
        Self::Acorn,
        Self::Mushroom,
        Self::Coin,
        Self::Book,
        Self::Gem,
        Self::Crown,
        Self::Shell,
    ];

    /// What eating it does, if it can be eaten.
    pub(super) fn effect(self) -> Option<Effect> {
        match self {
            Self::Apple => Some(Effect::Health),
            Self::Chilli => Some(Effect::Haste),
            Self::Acorn => Some(Effect::Shield),
            Self::Mushroom => Some(Effect::RapidFire),
            Self::Coin | Self::Book | Self::Gem | Self::Crown | Self::Shell => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Health,
    Haste,
    Shield,
    RapidFire,
}

/// Treasure that nobody holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Item {
    pub(super) kind: Kind,
    pub(super) at: Point,
    /// Inside a wall of earth.
    pub(super) is_buried: bool,
}

/// How many there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hoard([u16; Kind::ALL.len()]);

impl Hoard {
    pub(super) fn add(&mut self, kind: Kind) {
        self.0[kind as usize] += 1;
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = (Kind, u16)> {
        Kind::ALL.into_iter().zip(self.0)
    }
}
