use std::path::{Path, PathBuf};

use etcetera::{AppStrategy, AppStrategyArgs, HomeDirError};
use tandem_core::catalogue::GameEntry;

/// Where things are kept. A folder is created only when something is written to it.
#[derive(Clone, Debug)]
pub struct DataDir {
    config: PathBuf,
    data: PathBuf,
}

impl DataDir {
    pub fn at(folder: &Path) -> Self {
        Self { config: folder.to_owned(), data: folder.to_owned() }
    }

    pub fn of_platform() -> Result<Self, HomeDirError> {
        Self::of_app("tandem")
    }

    pub(crate) fn of_app(name: &str) -> Result<Self, HomeDirError> {
        // A site's storage is its own already.
        if cfg!(target_family = "wasm") {
            return Ok(Self::at(Path::new("")));
        }
        let folders = etcetera::choose_app_strategy(AppStrategyArgs {
            app_name: name.to_owned(),
            ..Default::default()
        })?;
        Ok(Self { config: folders.config_dir(), data: folders.data_dir() })
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// The files and folders that any match reads, which no export may replace.
    #[cfg(not(target_family = "wasm"))]
    pub fn own_files(&self) -> [PathBuf; 4] {
        [self.settings_file(), self.labels(), self.identity(), self.profiles()]
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The stars and names that replays have been given.
    pub(super) fn labels(&self) -> PathBuf {
        self.data.join("library.json")
    }

    /// What the filters know of each replay. It is made anew if it is missing.
    pub(super) fn replay_index(&self) -> PathBuf {
        self.data.join("library.cache")
    }

    /// A player's own maps for a game.
    pub fn maps(&self, game: &GameEntry) -> PathBuf {
        self.data.join("maps").join(game.id)
    }

    pub fn presets(&self, game: &GameEntry) -> PathBuf {
        self.data.join("presets").join(game.id)
    }

    pub fn recent(&self) -> PathBuf {
        self.data.join("recent.json")
    }

    pub fn couch(&self) -> PathBuf {
        self.data.join("couch.json")
    }

    pub fn last_choices(&self) -> PathBuf {
        self.data.join("play.json")
    }

    /// The controls that each player has used, and so needs no hint for.
    pub fn learnt(&self) -> PathBuf {
        self.data.join("learnt.json")
    }

    pub fn clips(&self) -> PathBuf {
        self.data.join("clips")
    }

    pub fn tournaments(&self) -> PathBuf {
        self.data.join("tournaments")
    }

    /// The key, and the slots with their tickets.
    #[cfg(not(target_family = "wasm"))]
    pub fn identity(&self) -> PathBuf {
        self.data.join("identity")
    }

    pub(crate) fn profiles(&self) -> PathBuf {
        self.data.join("profiles")
    }
}
