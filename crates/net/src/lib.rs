//! Rollback netcode for your own game: rooms, rejoining, spectators, replays and desync reports, with
//! no account and no server to run. You keep your `main`, your loop and your renderer.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use tandem_net::catalogue::{ButtonEntry, GameEntry, Mode};
//! use tandem_net::sim::{Cues, Game, Input, Setup};
//! use tandem_net::{Playable, Player, Session, Table};
//!
//! #[derive(Clone, Serialize, Deserialize)]
//! struct Climb { heights: Vec<f32> }
//!
//! impl Game for Climb {
//!     fn new(setup: &Setup) -> Self {
//!         Self { heights: vec![0.0; setup.seats().len()] }
//!     }
//!     fn step(&mut self, inputs: &[Input], _: &mut Cues) {
//!         for (height, input) in self.heights.iter_mut().zip(inputs) {
//!             *height += if input.is_held(0) { 0.5 } else { 0.0 };
//!         }
//!     }
//! }
//!
//! impl Playable for Climb {
//!     const ENTRY: GameEntry =
//!         GameEntry::of::<Self>("climb", &[Mode::race("race", 1..=4)], &[ButtonEntry::named("up")]);
//! }
//!
//! # let folder = tempfile::TempDir::new()?;
//! let me = Player::new("Ann");
//! # let me = me.folder(folder.path());
//! let mut session = Session::<Climb>::offline(me, Table::of(1))?; // or host, join, watch, replay
//! for frame in 0..60 {
//!     session.set_input(Input::NONE.press(0));
//!     session.tick(f64::from(frame) / 60.0);
//!     while let Some(event) = session.poll() {
//!         println!("{event}");
//!     }
//! }
//! assert!(session.picture().is_some_and(|game| game.heights[0] > 25.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `examples/shooter` is a whole game, and `docs/session.md` is the guide. A [`Session`] is a
//! [`client::Client`] for one game. The arcade has several, and so uses that directly.

#![warn(missing_docs)]

pub use tandem_core::{catalogue, conformance, motion, replay, sim};

// A module may use only those before it.

#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod transport;

#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod store;

#[cfg(feature = "server")]
#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod server;

#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod client;

mod session;

pub use session::{Error, Event, Finish, Playable, Player, Session, Table, page_invite};
