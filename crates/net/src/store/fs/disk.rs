//! The real file system.

pub use std::fs::*;
use std::io::{self, Write};
use std::path::Path;
pub use std::path::absolute;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;

/// A younger draft may be one that another copy is writing.
const DRAFT_LIFETIME: Duration = Duration::from_secs(60);

/// All or nothing. On Linux the draft has no name, so a killed process leaves none behind.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()?;
    remove_drafts(path);
    Ok(())
}

/// Whether `error` means that nothing was ever at `path`. A link may lead to a disk that is not mounted.
pub fn is_absent(path: &Path, error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound && !path.is_symlink()
}

/// When it was last written, in nanoseconds since 1970, and its length.
pub fn stamp(entry: &DirEntry) -> io::Result<(u64, u64)> {
    let metadata = entry.metadata()?;
    let age = metadata.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Ok((age.as_nanos() as u64, metadata.len()))
}

/// Those that a kill left on another system or under an older Tandem: `.NAME.` and six characters.
fn remove_drafts(path: &Path) {
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    let is_draft = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let age =
            entry.metadata().and_then(|it| it.modified()).ok().and_then(|at| at.elapsed().ok());
        name.strip_prefix(&prefix).is_some_and(|rest| rest.len() == 6) && age > Some(DRAFT_LIFETIME)
    };
    let neighbours = path.parent().and_then(|folder| read_dir(folder).ok()).into_iter().flatten();
    neighbours.flatten().filter(is_draft).for_each(|draft| _ = remove_file(draft.path()));
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_write_clears_away_old_drafts_of_its_file_and_nothing_else() {
        let folder = tempfile::TempDir::new().unwrap();
        for (name, age) in [(".a.json.Xy12zQ", 99), (".a.json.young1", 0), (".a.json.swp", 99)] {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        replace(&folder.path().join("a.json"), b"{}").unwrap();
        let mut left = Vec::from_iter(read_dir(&folder).unwrap().map(|it| it.unwrap().file_name()));
        left.sort();
        assert_eq!(left, [".a.json.swp", ".a.json.young1", "a.json"]);
    }
}
