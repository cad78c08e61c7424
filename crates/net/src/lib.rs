//! Rollback netcode for your own game.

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
