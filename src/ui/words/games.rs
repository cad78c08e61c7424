//! Games, their options and their maps.

use std::path::Path;

use crate::catalogue::{Catalogue, GameEntry, MapFileError};
use crate::gfx::tr;
use crate::sim::Values;
use crate::store::maps::MapLoadError;
use crate::store::profile::Category;

/// A profile may come from another build, so a game or mode that this one lacks is shown by its id.
pub(crate) fn category(catalogue: &Catalogue, category: &Category) -> String {
    match catalogue.find(&category.game).ok().filter(|game| game.mode(&category.mode).is_some()) {
        Some(game) => title(game, category),
        None => format!("{} · {}", category.game, category.mode),
    }
}

/// The game and mode, with the rules, map and options unless they are the usual ones.
pub(crate) fn title(
    game: &GameEntry,
    Category { mode, rules, map, options, .. }: &Category,
) -> String {
    let mut parts = vec![game.name()];
    parts.extend((game.modes.len() > 1).then(|| game.text("mode", mode)));
    let is_unusual = game.rule_sets[1..].iter().any(|set| set.id == rules);
    parts.extend(is_unusual.then(|| game.text("rules", rules)));
    parts.extend(match game.maps.iter().position(|id| id == map) {
        Some(0) => None,
        Some(_) => Some(game.text("map", map)),
        None => Some(map.clone()).filter(|own| !own.is_empty()),
    });
    parts.extend(changed_options(game, options));
    parts.join(" · ")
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
