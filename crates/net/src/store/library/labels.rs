//! The stars and names that replays have been given. A name never becomes a file's, so records keep their links.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tandem_core::sim::Name;

use crate::store::replays::file_name;
use crate::store::{DataDir, bounded, fs};

/// Enough for 100,000 named replays.
const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    #[serde(rename = "starred")]
    pub is_starred: bool,
    pub title: Name,
}

/// By file name.
#[derive(Default, Serialize, Deserialize)]
pub struct Labels(BTreeMap<String, Label>);

impl Labels {
    pub fn load(data_dir: &DataDir) -> io::Result<Self> {
        let path = data_dir.labels();
        let labels = match bounded::read(&path, MAX_BYTES) {
            Err(error) if fs::is_absent(&path, &error) => Ok(Self::default()),
            read => read.and_then(|bytes| {
                Ok(serde_json::from_slice(
                    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes),
                )?)
            }),
        };
        labels.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    }

    pub fn of(&self, replay: &Path) -> Label {
        self.0.get(&file_name(replay)).cloned().unwrap_or_default()
    }

    /// Reads the file again first, since another window may have changed it. A damaged one is left as it is.
    pub fn set(data_dir: &DataDir, replays: &[PathBuf], label: &Label) -> io::Result<()> {
        let mut all = Self::load(data_dir)?;
        all.0.extend(replays.iter().map(|path| (file_name(path), label.clone())));
        all.0.retain(|_, label| *label != Label::default());
        fs::replace(&data_dir.labels(), &serde_json::to_vec_pretty(&all)?)
    }
}
