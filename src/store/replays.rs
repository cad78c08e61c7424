//! Replay files: written as a match goes, listed, loaded within bounds, and deleted.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::fs::{self, File};
use crate::catalogue::Catalogue;
use crate::replay::{Header, MAX_FILE_BYTES, Replay, ReplayError};

const EXTENSION: &str = "tandem";
/// How many matches may start in one folder within a second.
const MAX_NAMESAKES: u32 = 1000;
/// Enough to tell a replay from any other file.
const SIGNATURE_BYTES: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("it cannot be read: {0}; check the path")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// Unbuffered, so that a crash loses nothing that was appended.
pub(crate) struct ReplayFile {
    file: File,
    path: PathBuf,
}

impl ReplayFile {
    /// Replaces any file at `path`.
    pub(crate) fn at(path: &Path) -> io::Result<Self> {
        path.parent().into_iter().try_for_each(fs::create_dir_all)?;
        Ok(Self { file: File::create(path)?, path: path.to_owned() })
    }

    /// Named for the local time and the game, never for anything that a person typed.
    pub(crate) fn in_folder(folder: &Path, header: &Header) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let stem = format!(
            "{}-{}",
            local_time(header.started_at, "%Y-%m-%d-%H%M%S"),
            header.setup.options.game
        );
        for number in 1..=MAX_NAMESAKES {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = folder.join(format!("{stem}{suffix}.{EXTENSION}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return Ok(Self { file: created?, path }),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }
}

/// Seconds since 1970 in this machine's time zone, laid out by a `strftime` pattern.
pub(crate) fn local_time(seconds: i64, pattern: &str) -> String {
    Timestamp::from_second(seconds)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system())
        .strftime(pattern)
        .to_string()
}

pub(crate) fn load(path: &Path, catalogue: &Catalogue) -> Result<Replay, LoadError> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    (&mut file).take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    Replay::check_start(&bytes, file.metadata()?.len())?;
    // A pipe has no length to refuse it by.
    file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(catalogue.read_replay(&bytes)?)
}

/// Newest first like `list`, but with a series' rounds together, in the order played.
#[cfg(feature = "gui")]
pub(crate) fn list_by_series(folder: &Path) -> Vec<Vec<PathBuf>> {
    /// The longest header fits.
    const FIRST_BYTES: u64 = 17 * 1024;
    let round_of = |path: &Path| {
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(FIRST_BYTES).read_to_end(&mut bytes).ok()?;
        Replay::header_of(&bytes).ok()?.round
    };
    let (mut entries, mut places) = (Vec::<Vec<_>>::new(), std::collections::BTreeMap::new());
    for path in list(folder) {
        let round = round_of(&path);
        let place =
            round.map_or(entries.len(), |it| *places.entry(it.series).or_insert(entries.len()));
        entries.resize_with(entries.len().max(place + 1), Vec::new);
        entries[place].push((round.map(|it| it.number), path));
    }
    entries.iter_mut().for_each(|rounds| rounds.sort());
    entries.into_iter().map(|rounds| rounds.into_iter().map(|it| it.1).collect()).collect()
}

/// Copies a replay into the folder, unless the same bytes are there already. Gives where it is.
#[cfg(feature = "gui")]
pub(crate) fn keep(path: &Path, header: &Header, folder: &Path) -> io::Result<PathBuf> {
    let read = |path: &Path| super::bounded::read(path, MAX_FILE_BYTES);
    let bytes = read(path)?;
    if let Some(same) = list(folder).into_iter().find(|old| read(old).is_ok_and(|it| it == bytes)) {
        return Ok(same);
    }
    let mut file = ReplayFile::in_folder(folder, header)?;
    file.append(&bytes).map(|()| file.path)
}

#[cfg(feature = "gui")]
pub(crate) fn exists(path: &Path) -> bool {
    fs::exists(path).unwrap_or(false)
}

pub(crate) fn delete(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// The replays in a folder, newest first. A folder that is not there yet has none.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let replays = entries.filter(|entry| {
        entry.path().extension().is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION))
    });
    let mut dated: Vec<_> = replays
        .map(|entry| (entry.metadata().and_then(|data| data.modified()).ok(), entry.path()))
        .collect();
    dated.sort();
    dated.into_iter().rev().map(|(_, path)| path).collect()
}
