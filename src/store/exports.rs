//! Files that are made to be taken elsewhere.

use std::io;
use std::path::{Path, PathBuf};

use super::{fs, replays};

/// Its name is the time, and then `ending`.
pub(crate) fn export(folder: &Path, ending: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let time = replays::local_time(jiff::Timestamp::now().as_second(), "%Y-%m-%d-%H%M%S");
    let path = folder.join(format!("{time}-{ending}"));
    fs::create_dir_all(folder)?;
    fs::replace(&path, bytes).map(|()| path)
}
