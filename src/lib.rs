//! Tandem, a peer-to-peer arcade and the engine under it.
//!
//! Write a game's rules, and it gets menus, rooms, rollback, rejoining, replays,
//! spectators and desync reports. A match is its setup plus a log of confirmed inputs.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use tandem::Arcade;
//! use tandem::catalogue::{ButtonEntry, GameEntry, GameOption, Mode};
//! use tandem::sim::{Bot, COUNTDOWN_FRAMES, Cues, Digest, Ending, Game, Input, SeatSet, Setup};
//!
//! const GOAL: GameOption = GameOption::number("goal", 10..=500, 50);
//! const MODES: &[Mode] = &[Mode::versus("duel", 2..=2)];
//! static ENTRY: GameEntry =
//!     GameEntry::new::<Tapper>("taps", MODES, &[ButtonEntry::UP]).with_options(&[GOAL]);
//!
//! #[derive(Clone, Copy, Default, Serialize, Deserialize)]
//! struct Player { score: u16 }
//!
//! #[derive(Clone, Copy, Default, Serialize, Deserialize)]
//! struct Taps { frame: u32, goal: u16, seats: [Player; 2] }
//!
//! impl Game for Taps {
//!     fn new(setup: &Setup) -> Self {
//!         Self { goal: GOAL.of(setup.options()), ..Self::default() }
//!     }
//!     fn step(&mut self, inputs: &[Input], _: &mut Cues) {
//!         self.frame += 1;
//!         for (player, input) in self.seats.iter_mut().zip(inputs) {
//!             player.score += u16::from(self.frame > COUNTDOWN_FRAMES && input.was_pressed(0));
//!         }
//!     }
//!     fn ending(&self) -> Option<Ending> {
//!         let done: SeatSet = (0..2).filter(|&seat| self.score(seat) >= self.goal.into()).collect();
//!         [None, Some(Ending::Win(done)), Some(Ending::Draw)][done.len()]
//!     }
//!     fn digest(&self, digest: &mut Digest) {
//!         self.seats.iter().for_each(|player| digest.number(player.score));
//!     }
//!     fn score(&self, seat: u8) -> u64 {
//!         self.seats[usize::from(seat)].score.into()
//!     }
//! }
//!
//! struct Tapper { level: u8 }
//!
//! impl Bot for Tapper {
//!     type Game = Taps;
//!     fn new(_: &Setup, _seat: u8, level: u8) -> Self {
//!         Self { level }
//!     }
//!     fn input(&mut self, game: &Taps) -> Input {
//!         if game.frame % 30 < self.level.into() { Input::NONE.tap(0) } else { Input::NONE }
//!     }
//! }
//!
//! tandem::conformance::check(ENTRY);
//! let arcade = Arcade::builtin().with(ENTRY); // `main` returns `arcade.run()`.
//! ```
//!
//! `examples/trails` adds a view, words and sounds, and `docs/adding-a-game.md` walks through it.
//! For a game with its own window, depend on `tandem-net` alone and see [`Session`].

#![warn(missing_docs)]
// Much is there for one shell alone. The full native build finds what nobody uses.
#![cfg_attr(not(all(feature = "gui", feature = "server")), allow(dead_code, unused_imports))]

pub use tandem_core::{motion, replay, sim};
pub use tandem_games as games;
pub use tandem_kit::gfx;
pub use tandem_net::{Error, Event, Finish, Playable, Player, Session, Table, page_invite};

/// How a game describes itself, and how it gets on screen.
pub mod catalogue {
    pub use tandem_core::catalogue::*;
    pub use tandem_kit::view::{Scene, View, Viewer};
}

use tandem_core::{diagram, netplay, room};
#[cfg(feature = "server")]
use tandem_net::server;
use tandem_net::{client, transport};

mod store;

#[cfg(feature = "gui")]
mod ui;

#[cfg(not(target_family = "wasm"))]
mod cli;

pub mod conformance;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

mod arcade;

pub use arcade::Arcade;
