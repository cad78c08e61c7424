//! What only the arcade keeps between runs, such as settings, maps and presets, beside what every
//! client does.

pub(crate) mod couch;
mod exports;
mod json;
pub(crate) mod last_choices;
pub(crate) mod learnt;
pub(crate) mod maps;
pub(crate) mod presets;
pub(crate) mod recent;
#[cfg(test)]
mod release_tests;
pub(crate) mod settings;

pub(crate) use exports::export;
pub(crate) use tandem_net::store::*;
