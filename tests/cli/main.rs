//! Runs the `tandem` binary as a user or a script would. Sockets stay on loopback.

#[cfg(unix)]
mod arena;
mod bad_input;
mod blocks;
mod club;
mod crowds;
mod files;
mod interruptions;
mod kept_replays;
mod nights;
mod offline;
mod online;
mod options;
mod peers;
mod playing_on;
mod practice;
mod released;
mod returns;
mod series;
mod succession;
mod support;
mod treasure;
