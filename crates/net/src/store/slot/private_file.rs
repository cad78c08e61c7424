//! Small files that only their owner may read, and that outlast a power cut.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::SlotError;

/// The caller holds a lock, so the draft can have a fixed name and crashes leave no pile of them.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("new");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // An old draft would keep its permissions. If it cannot be removed, creating fails.
    _ = fs::remove_file(&draft);
    let mut file = options.write(true).create_new(true).open(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    fs::rename(&draft, path)?;
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> SlotError {
    move |cause| SlotError::Io { path: path.to_owned(), cause }
}
