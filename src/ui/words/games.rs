//! Games, their options and their maps.

use std::path::Path;

use tandem_kit::presentation::Presentation;
use tandem_kit::presentation::gauge_text;

use crate::catalogue::{Catalogue, GameEntry, MapFileError};
use crate::games::blocks::fumen::FumenError;
use crate::sim::{SeatSet, Setup, Values};
use crate::store::maps::MapLoadError;
use crate::store::profile::{Category, Played};
use crate::transport::listing::Listed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Whole,
    /// For a row of a table.
    Brief,
}

/// A profile may come from another build, so a game or mode that this one lacks is shown by its id.
pub(crate) fn category(catalogue: &Catalogue, category: &Category, detail: Detail) -> String {
    match catalogue.find(&category.game).ok().filter(|game| game.mode(&category.mode).is_some()) {
        Some(game) => title(game, category, detail),
        None => format!("{} · {}", category.game, category.mode),
    }
}

/// The game and mode, with the rules, map and options unless they are the usual ones.
/// A stranger wrote it, so a mode or a rule set that this build lacks is left out.
pub(crate) fn listed_title(game: &GameEntry, room: &Listed) -> String {
    let mode = game.mode(room.mode.as_str()).filter(|_| game.modes.len() > 1);
    let rules =
        game.rule_sets.iter().find(|set| set.id == room.rules.as_str() && game.rule_sets.len() > 1);
    let parts = [
        Some(game.name()),
        mode.map(|_| game.text("mode", room.mode.as_str())),
        rules.map(|set| game.text("rules", set.id)),
        room.custom.then(|| tr!("options-own")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

pub(crate) fn title(
    game: &GameEntry,
    Category { mode, rules, map, options, .. }: &Category,
    detail: Detail,
) -> String {
    let mut parts = vec![game.name()];
    parts.extend((game.modes.len() > 1).then(|| game.text("mode", mode)));
    let is_unusual = game.rule_sets[1..].iter().any(|set| set.id == rules);
    parts.extend(is_unusual.then(|| game.text("rules", rules)));
    parts.extend(self::map(game, map));
    match detail {
        Detail::Whole => parts.extend(changed_options(game, options)),
        // A fifth part would not fit a phone.
        Detail::Brief if parts.len() == 4 => {}
        Detail::Brief => parts.extend((!options.is_empty()).then(|| tr!("options-own"))),
    }
    parts.join(" · ")
}

/// Unless it is the usual one.
pub(crate) fn map(game: &GameEntry, label: &str) -> Option<String> {
    match game.maps.iter().position(|&id| id == label) {
        Some(0) => None,
        Some(_) => Some(game.text("map", label)),
        None => Some(label.to_owned()).filter(|own| !own.is_empty()),
    }
}

/// The line that explains a mode, a rule set or a stat, if the game has one.
pub(crate) fn note(game: &GameEntry, kind: &str, id: &str) -> Option<String> {
    let key = format!("{kind}-{id}-note");
    game.words().has(&key).then(|| game.words().get(&key))
}

/// What its mode is ranked by: a time, say, or the score.
pub(crate) fn figure(catalogue: &Catalogue, played: &Played) -> String {
    let game = catalogue.find(&played.category.game).ok();
    if let Some(taken) = played.place() {
        return place(taken);
    }
    match game.and_then(|game| game.mode(&played.category.mode)).and_then(|it| it.ranking.stat()) {
        Some(stat) => match played.stats.get(stat).and_then(|it| it.as_u64()) {
            Some(value) => gauge_text(stat, value),
            None => tr!("not-finished"),
        },
        _ => played.score.to_string(),
    }
}

pub(crate) fn place([place, entrants]: [u64; 2]) -> String {
    tr!("result-placed", place = place, entrants = entrants)
}

/// Several winners go by their team, since their names would push the verb out of sight.
pub(crate) fn winners(setup: &Setup, winners: SeatSet, detail: Detail) -> String {
    let seats: Vec<_> =
        winners.iter().filter_map(|seat| setup.seats.get(usize::from(seat))).collect();
    match seats.as_slice() {
        [one] if detail == Detail::Whole => tr!("result-winner", name = one.name.as_str()),
        [one] => tr!("result-winner", name = super::short(&one.name)),
        [first, ..] if first.team.is_some() => {
            tr!("result-team-wins", team = super::team(first.team.unwrap_or(0)))
        }
        many => tr!("result-winners", count = many.len()),
    }
}

pub(crate) fn changed_options(game: &GameEntry, values: &Values) -> Vec<String> {
    let describe = |(key, &value): (&String, &u16)| match game
        .match_options
        .iter()
        .find(|it| it.stored_key() == *key && it.allows(value))
    {
        Some(it) => format!("{}: {}", game.text("option", it.id), game.option_value(it, value)),
        None => format!("{key}={value}"),
    };
    values.iter().map(describe).collect()
}

pub(crate) fn map_error(path: &Path, error: &MapLoadError) -> String {
    let fault = match error {
        MapLoadError::Io(error) => tr!("replay-unreadable", reason = error.to_string()),
        MapLoadError::Map(MapFileError::NotTaken(_)) => tr!("map-not-wanted"),
        MapLoadError::Map(MapFileError::TooLarge) => tr!("map-too-large"),
        MapLoadError::Map(MapFileError::Encoding) => tr!("map-encoding"),
        MapLoadError::Map(MapFileError::Faulty(error)) => {
            tr!("fault-at-line", line = error.line, fault = &error.fault)
        }
    };
    format!("{}: {fault}", path.file_name().unwrap_or_default().display())
}

pub(crate) fn fumen_error(error: FumenError) -> String {
    match error {
        FumenError::Foreign => tr!("fumen-foreign"),
        FumenError::Version(version) => tr!("fumen-version", version = version),
        FumenError::TooLarge => tr!("fumen-too-large"),
        FumenError::CutOff(page) => tr!("fumen-cut-off", page = page),
        FumenError::Stray(sign) => tr!("fumen-stray", sign = format!("{sign:?}")),
        FumenError::Damaged(page) => tr!("fumen-damaged", page = page),
    }
}
