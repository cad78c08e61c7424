//! What a client keeps between runs: the key, profiles, replays and desync reports.

pub mod bounded;
mod data_dir;
pub mod fs;
pub mod library;
pub mod profile;
pub mod replays;
pub mod reports;
pub mod slot;
pub mod standings;

pub use data_dir::DataDir;
