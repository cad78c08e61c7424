//! The map files that players write.

use std::io;
use std::path::{Path, PathBuf};

use super::{bounded, fs};
use crate::catalogue::{GameEntry, MAX_MAP_FILE_BYTES, MapFileError};
use crate::sim::OwnMap;

const EXTENSION: &str = "txt";
/// All in a folder are read before they are offered.
const MAX_LISTED: usize = 200;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MapLoadError {
    #[error("it cannot be read: {0}; check the path")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Map(#[from] MapFileError),
}

pub(crate) fn load(path: &Path, game: &GameEntry) -> Result<OwnMap, MapLoadError> {
    Ok(parse(path, &bounded::read(path, MAX_MAP_FILE_BYTES)?, game)?)
}

fn parse(path: &Path, bytes: &[u8], game: &GameEntry) -> Result<OwnMap, MapFileError> {
    game.read_map(&path.file_stem().unwrap_or_default().to_string_lossy(), bytes)
}

pub(crate) fn is_named_as_one(path: &Path) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION))
}

/// By name. A folder that is not there yet has none.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| is_named_as_one(path)).collect();
    paths.sort();
    paths.truncate(MAX_LISTED);
    paths
}

/// Copies a sound map into `folder`, in place of one of that name.
pub(crate) fn keep(path: &Path, game: &GameEntry, folder: &Path) -> Result<OwnMap, MapLoadError> {
    let bytes = bounded::read(path, MAX_MAP_FILE_BYTES)?;
    let map = parse(path, &bytes, game)?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join(path.file_name().unwrap_or_default()), bytes)?;
    Ok(map)
}
