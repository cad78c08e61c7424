//! Takes handling and keys from a TETR.IO config file (`.ttc`), which is JSON.

mod keys;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde_json::Value;

use super::{Action, Control, Settings};
use crate::catalogue::{GameEntry, GameOption};
use crate::sim::Line;
use crate::store::bounded;

/// A real one has a few thousand bytes.
pub(crate) const MAX_BYTES: usize = 256 << 10;

/// Its names under `handling`, and those of our options.
const HANDLING: [(&str, &str); 9] = [
    ("das", "das"),
    ("arr", "arr"),
    ("dcd", "dcd"),
    ("sdf", "soft_drop"),
    ("cancel", "cancel_das"),
    ("may20g", "prefer_soft_drop"),
    ("safelock", "hard_drop_guard"),
    ("irs", "irs"),
    ("ihs", "ihs"),
];
/// Its soft drop factor for "instant".
const INSTANT: f64 = 41.0;

/// Why nothing was taken.
#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    Unreadable(String),
    TooLarge,
    Empty,
    NotText,
    NotJson {
        line: usize,
        column: usize,
    },
    /// It has no handling and no keys, or none that can be used.
    NothingToTake,
}

/// What could not be carried over as it was.
#[derive(Debug, PartialEq)]
pub(crate) enum Loss {
    Value(&'static GameOption, Line<24>),
    Style(Line<24>),
    /// Such as a pad's button.
    UnknownKey(Action, Line<24>),
    /// One more than an action may have.
    Surplus(Action, Control),
    /// The control does the second action, so not the first.
    Clash(Action, Control, Action),
}

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) game: &'static GameEntry,
    pub(crate) options: Vec<(&'static GameOption, u16)>,
    pub(crate) has_keys: bool,
    pub(crate) losses: Vec<Loss>,
}

/// The first game that has such handling.
pub(crate) fn game(settings: &Settings) -> Option<&'static GameEntry> {
    settings.seat_settings.iter().find(|it| it.option.id == HANDLING[0].1).map(|it| it.game)
}

pub(crate) fn is_named_as_one(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ttc"))
}

pub(crate) fn import_file(path: &Path, settings: &mut Settings) -> Result<Report, Refusal> {
    let bytes = bounded::read(path, MAX_BYTES);
    import(&bytes.map_err(|error| Refusal::Unreadable(error.to_string()))?, settings)
}

/// A refusal leaves the settings as they were.
pub(crate) fn import(bytes: &[u8], settings: &mut Settings) -> Result<Report, Refusal> {
    let (config, game) = (parse(bytes)?, game(settings).ok_or(Refusal::NothingToTake)?);
    let mut report = Report { game, options: Vec::new(), has_keys: false, losses: Vec::new() };
    for (theirs, ours) in HANDLING {
        let (given, mut all) = (&config["handling"][theirs], settings.seat_settings.iter_mut());
        let setting = all.find(|it| it.game == game && it.option.id == ours);
        let Some(setting) = setting.filter(|_| !given.is_null()) else { continue };
        match value(setting.option, &spelling(given)) {
            Some(value) => {
                setting.value = value;
                report.options.push((setting.option, value));
            }
            None => report.losses.push(Loss::Value(setting.option, Line::new(&spelling(given)))),
        }
    }
    keys::import(&config["controls"], &mut settings.bindings, &mut report);
    // With losses alone, the report names the causes.
    let is_blank = report.options.is_empty() && !report.has_keys && report.losses.is_empty();
    if is_blank { Err(Refusal::NothingToTake) } else { Ok(report) }
}

fn parse(bytes: &[u8]) -> Result<Value, Refusal> {
    if bytes.len() > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    let text = str::from_utf8(bytes).map_err(|_| Refusal::NotText)?;
    match text.trim_start_matches('\u{FEFF}') {
        text if text.trim().is_empty() => Err(Refusal::Empty),
        text => serde_json::from_slice(text.as_bytes())
            .map_err(|error| Refusal::NotJson { line: error.line(), column: error.column() }),
    }
}

/// Some numbers are stored in quotes.
fn spelling(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn value(option: &GameOption, spelling: &str) -> Option<u16> {
    match (spelling.trim().parse::<f64>(), option.zero) {
        (Ok(INSTANT), Some(instant)) => option.parse(instant),
        // Its sliders leave numbers such as 7.300000000000001.
        (Ok(number), _) => option.parse(format!("{number:.1}").trim_end_matches(".0")),
        (Err(_), _) => option.parse(spelling),
    }
}
