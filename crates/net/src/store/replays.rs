//! Replay files: written as a match goes, listed, loaded within bounds, and deleted.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use tandem_core::catalogue::Catalogue;
use tandem_core::replay::{Header, MAX_FILE_BYTES, Replay, ReplayError};

use super::fs::{self, File};

const EXTENSION: &str = "tandem";
/// How many matches may start in one folder within a second.
const MAX_NAMESAKES: u32 = 1000;
/// Enough to tell a replay from any other file.
const SIGNATURE_BYTES: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it cannot be read: {0}; check the path")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// Unbuffered, so that a crash loses nothing that was appended.
pub struct ReplayFile {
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
    pub fn in_folder(folder: &Path, header: &Header) -> io::Result<Self> {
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

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }
}

/// Seconds since 1970 in this machine's time zone, laid out by a `strftime` pattern.
pub fn local_time(seconds: i64, pattern: &str) -> String {
    let time = Timestamp::from_second(seconds).unwrap_or_default();
    time.to_zoned_datetime(zone_at(time)).strftime(pattern).to_string()
}

#[cfg(not(target_family = "wasm"))]
fn zone_at(_: Timestamp) -> TimeZone {
    TimeZone::system()
}

/// The browser knows the offset, which spares the download a table of all time zones.
#[cfg(target_family = "wasm")]
fn zone_at(time: Timestamp) -> TimeZone {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        type Date;
        #[wasm_bindgen(constructor)]
        fn new(milliseconds: f64) -> Date;
        #[wasm_bindgen(method, js_name = getTimezoneOffset)]
        fn minutes_behind_utc(this: &Date) -> f64;
    }
    let seconds = -60.0 * Date::new(time.as_millisecond() as f64).minutes_behind_utc();
    jiff::tz::Offset::from_seconds(seconds as i32).map_or(TimeZone::UTC, TimeZone::fixed)
}

pub fn load(path: &Path, catalogue: &Catalogue) -> Result<Replay, LoadError> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    (&mut file).take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    Replay::check_start(&bytes, file.metadata()?.len())?;
    // A pipe has no length to refuse it by.
    file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(catalogue.read_replay(&bytes)?)
}

/// Copies a replay into the folder, unless the same bytes are there already. Gives where it is.
pub fn keep(path: &Path, header: &Header, folder: &Path) -> io::Result<PathBuf> {
    let read = |path: &Path| super::bounded::read(path, MAX_FILE_BYTES);
    let bytes = read(path)?;
    let mut alike =
        stamped(folder).into_iter().filter(|(stamp, _)| stamp.bytes == bytes.len() as u64);
    if let Some((_, same)) = alike.find(|(_, old)| read(old).is_ok_and(|it| it == bytes)) {
        return Ok(same);
    }
    let mut file = ReplayFile::in_folder(folder, header)?;
    file.append(&bytes).map(|()| file.path)
}

pub fn exists(path: &Path) -> bool {
    fs::exists(path).unwrap_or(false)
}

pub fn delete(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// What tells a file that has changed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Stamp {
    modified: u64,
    pub(super) bytes: u64,
}

/// The replays in a folder, newest first. A folder that is not there yet has none.
pub(super) fn stamped(folder: &Path) -> Vec<(Stamp, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let replay = |entry| {
        let ((modified, bytes), path) =
            (fs::stamp(&entry).unwrap_or_default(), fs::DirEntry::path(&entry));
        path.extension()?
            .eq_ignore_ascii_case(EXTENSION)
            .then_some((Stamp { modified, bytes }, path))
    };
    let mut all: Vec<_> = entries.filter_map(replay).collect();
    all.sort_by(|one, other| (other.0, other.1.as_os_str()).cmp(&(one.0, one.1.as_os_str())));
    all
}

#[cfg(any(feature = "testing", target_family = "wasm"))]
pub fn list(folder: &Path) -> Vec<PathBuf> {
    stamped(folder).into_iter().map(|(_, path)| path).collect()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
