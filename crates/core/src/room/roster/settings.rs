//! What a room's owner decides.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::catalogue::{Catalogue, GameEntry};
use crate::room::Refusal;
use crate::sim::{Line, MAX_SEATS, Options};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSettings {
    pub options: Options,
    /// How many peers may hold seats, the host included.
    pub max_players: u8,
    pub spectators: bool,
    pub spectator_delay_seconds: u16,
    /// The wins that take a series, or 0 to just keep the score.
    pub first_to: u8,
    /// A series takes a lead of two as well.
    pub win_by_two: bool,
    /// How long the seat of somebody who is away is kept.
    pub wait_seconds: u16,
    /// Lets players inject a desync from the window.
    pub test: bool,
    pub lock: Lock,
    /// The code in the room's watch link, once it has one.
    pub gallery: Option<Line<16>>,
    /// In its server's list of rooms.
    pub is_listed: bool,
    /// Played in turn, with one score.
    pub playlist: Vec<Options>,
}

/// A locked room lets nobody in who has not been in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lock {
    Open,
    AtFirstMatch,
    Locked,
}

impl RoomSettings {
    pub const MAX_SPECTATOR_DELAY_SECONDS: u16 = 600;
    pub const DEFAULT_WAIT_SECONDS: u16 = 60;
    pub const MAX_WAIT_SECONDS: u16 = 600;
    pub const MAX_PLAYLIST: usize = 8;

    pub fn new(options: Options) -> Self {
        Self {
            options,
            max_players: MAX_SEATS as u8,
            spectators: true,
            spectator_delay_seconds: 0,
            first_to: 0,
            win_by_two: false,
            wait_seconds: Self::DEFAULT_WAIT_SECONDS,
            test: false,
            lock: Lock::Open,
            gallery: None,
            is_listed: false,
            playlist: Vec::new(),
        }
    }

    /// Gives their game.
    pub fn check(&self, catalogue: &Catalogue) -> Result<&'static GameEntry, Refusal> {
        for options in self.games().take(1 + Self::MAX_PLAYLIST) {
            catalogue.find(&options.game)?.check_options(options)?;
        }
        let in_range = (1..=MAX_SEATS).contains(&self.max_players.into())
            && self.playlist.len() <= Self::MAX_PLAYLIST
            // Eight maps would not fit a message.
            && self.playlist.iter().all(|options| options.own_map.is_none())
            && self.spectator_delay_seconds <= Self::MAX_SPECTATOR_DELAY_SECONDS
            && self.wait_seconds <= Self::MAX_WAIT_SECONDS;
        if in_range { Ok(catalogue.find(&self.options.game)?) } else { Err(Refusal::OutOfRange) }
    }

    /// All that the room may come to play with no further change.
    pub(in crate::room) fn games(&self) -> impl Iterator<Item = &Options> {
        [&self.options].into_iter().chain(&self.playlist)
    }

    pub fn wants_listing(&self) -> bool {
        self.is_listed && self.lock != Lock::Locked
    }

    pub fn wait(&self) -> Duration {
        Duration::from_secs(self.wait_seconds.into())
    }
}
