//! What Tandem keeps between runs: settings, the key, profiles, replays and desync reports.

mod bounded;
#[cfg(feature = "gui")]
pub(crate) mod couch;
mod data_dir;
mod exports;
mod fs;
#[cfg(feature = "gui")]
mod json;
pub(crate) mod library;
pub(crate) mod maps;
#[cfg(feature = "gui")]
pub(crate) mod presets;
pub(crate) mod profile;
#[cfg(feature = "gui")]
pub(crate) mod recent;
#[cfg(feature = "gui")]
pub(crate) mod registration;
#[cfg(all(test, feature = "gui"))]
mod release_tests;
pub(crate) mod replays;
pub(crate) mod reports;
pub(crate) mod settings;
pub(crate) mod slot;
pub(crate) mod standings;

pub(crate) use data_dir::DataDir;
pub(crate) use exports::export;
