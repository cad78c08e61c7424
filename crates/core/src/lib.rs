//! Tandem's engine with no sockets, clocks, files or drawing: a game's traits, replays, rollback
//! and rooms. `tandem-net` puts it on a network.
//!
//! A game needs [`sim`], [`catalogue`] and perhaps [`motion`], and its tests call [`conformance`].

#![warn(missing_docs)]

// A module may use only those before it.

pub mod sim;

#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod limiter;

#[allow(missing_docs, reason = "most names say all")]
pub mod diagram;

pub mod replay;

#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod netplay;

pub mod catalogue;

pub mod motion;

#[allow(missing_docs, reason = "for front ends, and free to change")]
pub mod room;

pub mod conformance;

#[cfg(any(test, feature = "testing"))]
#[allow(missing_docs, reason = "for tests")]
pub mod toys;
