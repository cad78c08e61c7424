//! Runs the `tandem` binary as a user or a script would. Sockets stay on loopback.

mod bad_input;
mod blocks;
mod kept_replays;
mod offline;
mod online;
mod released;
mod support;
mod treasure;
