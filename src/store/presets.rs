//! A match's options, saved under a name.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::{DataDir, bounded, fs};
use crate::catalogue::GameEntry;
use crate::sim::{Name, Options};

/// All are read before they are offered.
const MAX_LISTED: usize = 200;
const MAX_FILE_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preset {
    pub(crate) name: Name,
    pub(crate) options: Options,
}

impl Preset {
    /// In place of one with the same name, in any letter case.
    pub(crate) fn save(&self, data_dir: &DataDir, game: &GameEntry) -> io::Result<()> {
        fs::create_dir_all(data_dir.presets(game))?;
        fs::replace(&self.path(data_dir, game), &serde_json::to_vec_pretty(self)?)
    }

    pub(crate) fn delete(&self, data_dir: &DataDir, game: &GameEntry) -> io::Result<()> {
        fs::remove_file(self.path(data_dir, game))
    }

    fn path(&self, data_dir: &DataDir, game: &GameEntry) -> PathBuf {
        let key = XxHash3_64::oneshot(self.name.as_str().to_lowercase().as_bytes());
        data_dir.presets(game).join(format!("{key:016x}.json"))
    }

    fn load(path: &Path, game: &GameEntry) -> io::Result<Self> {
        let bytes = bounded::read(path, MAX_FILE_BYTES)?;
        let preset: Self =
            serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes))?;
        game.check_options(&preset.options).map_err(io::Error::other)?;
        Ok(preset)
    }
}

/// By name, and the files that cannot be used with the cause.
pub(crate) fn list(
    data_dir: &DataDir,
    game: &GameEntry,
) -> (Vec<Preset>, Vec<(PathBuf, io::Error)>) {
    let paths = fs::read_dir(data_dir.presets(game))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let (mut presets, mut faults) = (Vec::new(), Vec::new());
    for path in
        paths.filter(|path| path.extension().is_some_and(|it| it == "json")).take(MAX_LISTED)
    {
        match Preset::load(&path, game) {
            Ok(preset) => presets.push(preset),
            Err(error) => faults.push((path, error)),
        }
    }
    presets.sort_by_key(|preset| preset.name.as_str().to_lowercase());
    (presets, faults)
}
