//! Profiles on disk: one JSON file for each name, changed under a lock.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tandem_core::sim::{COUNTDOWN_FRAMES, Line, Name};
use twox_hash::XxHash3_64;

use super::{Finished, Profile, name_key};
use crate::store::fs::{self, File};
use crate::store::{DataDir, bounded};

const VERSION: u32 = 1;
/// Starts the extension of a file that has been set aside.
const DAMAGED: &str = "damaged-";
/// Several times a profile that is full in every way.
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("cannot use {}: {cause}; check its permissions and the free space", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} was written by a newer Tandem; update to use it", .0.display())]
    Newer(PathBuf),
    #[error("a profile was damaged ({cause}), so it starts afresh; the old file is kept as {}", kept.display())]
    SetAside { kept: PathBuf, cause: Line<120> },
}

/// Nothing here fails outright: a match is worth more than its record. Show `take_problems`.
#[derive(Debug)]
pub struct Profiles {
    folder: PathBuf,
    /// Replays in here are stored by name alone, so that the data folder can be moved.
    replays: PathBuf,
    problems: Vec<ProfileError>,
}

#[derive(Serialize, Deserialize)]
struct Stored<P> {
    version: u32,
    profile: P,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Profiles {
    pub fn at(data_dir: &DataDir) -> Self {
        let replays = fs::absolute(data_dir.replays()).unwrap_or_default();
        Self { folder: data_dir.profiles(), replays, problems: Vec::new() }
    }

    /// What has gone wrong since the last call, for the player to read.
    pub fn take_problems(&mut self) -> Vec<ProfileError> {
        std::mem::take(&mut self.problems)
    }

    /// A name that has not played yet has an empty profile.
    pub fn load(&mut self, name: &Name) -> Profile {
        let profile = self.load_file(&self.file_of(name));
        profile.unwrap_or_else(|| Profile { name: name.clone(), ..Profile::default() })
    }

    /// Every profile, in the order of their names.
    pub fn load_all(&mut self) -> Vec<Profile> {
        let files = self.files();
        let mut profiles: Vec<_> = files.iter().filter_map(|path| self.load_file(path)).collect();
        profiles.sort_by_cached_key(|profile| name_key(&profile.name));
        profiles
    }

    /// Every profile, or an error if any record may be missing from them. It sets nothing aside.
    pub(crate) fn load_whole(&self) -> io::Result<Vec<Profile>> {
        let mut profiles = Vec::new();
        for path in self.entries().map_err(io::Error::other)? {
            let unusable = |cause: &str| {
                let advice = "repair it, or remove it to give up its records";
                io::Error::other(format!("{} {cause}; {advice}", path.display()))
            };
            if path.extension().is_some_and(|it| it.to_string_lossy().starts_with(DAMAGED)) {
                return Err(unusable("is a damaged profile"));
            } else if is_profile(&path) {
                match read(&path) {
                    Ok(profile) => profiles.push(profile.ok_or_else(|| unusable("leads nowhere"))?),
                    Err(Unread::Damaged(_)) => return Err(unusable("is a damaged profile")),
                    Err(Unread::Failed(error)) => return Err(io::Error::other(error)),
                }
            }
        }
        Ok(profiles)
    }

    fn files(&mut self) -> Vec<PathBuf> {
        let entries = self.entries();
        self.noting(entries).into_iter().flatten().filter(|path| is_profile(path)).collect()
    }

    fn entries(&self) -> Result<Vec<PathBuf>, ProfileError> {
        let paths = match fs::read_dir(&self.folder) {
            Err(error) if fs::is_absent(&self.folder, &error) => Ok(Vec::new()),
            Err(error) => Err(error),
            Ok(entries) => entries.into_iter().map(|entry| Ok(entry?.path())).collect(),
        };
        paths.map_err(at(&self.folder))
    }

    /// The first release's browser build stored every result without its replay. Once, this finds
    /// those that are still there: the last match with that seed and length to begin before the result.
    #[cfg(any(feature = "testing", target_family = "wasm"))]
    pub fn link_replays(&mut self, catalogue: &tandem_core::catalogue::Catalogue) {
        use std::collections::BTreeMap;

        use super::Category;
        use crate::store::replays;

        let done = self.folder.join("linked");
        if fs::exists(&done).unwrap_or(false) {
            return;
        }
        let describe = |path: PathBuf| {
            let replay = replays::load(&path, catalogue).ok()?;
            let (setup, began) = (replay.setup(), replay.header.started_at);
            let played = (setup.seed, replay.frames(), Category::from(&setup.options));
            Some(((played, began), PathBuf::from(path.file_name()?)))
        };
        let found: BTreeMap<_, _> =
            replays::list(&self.replays).into_iter().filter_map(describe).collect();
        for path in self.files() {
            let Ok(Some(mut profile)) = read(&path) else { continue };
            for result in profile.results_mut().filter(|it| it.replay.is_none()) {
                let played = (result.seed, result.frames, result.category.clone());
                let earlier = found.range((played.clone(), i64::MIN)..=(played, result.unix_time));
                result.replay = earlier.last().map(|(_, name)| name.clone());
            }
            self.noting(write(&path, &profile).map_err(at(&path)));
        }
        self.noting(
            fs::create_dir_all(&self.folder).and(fs::replace(&done, &[])).map_err(at(&done)),
        );
    }

    /// Adds a match to `owner`'s profile, whatever the room called the seat, and returns its place
    /// among the best ten, from 1. A match left in its countdown is not kept.
    pub fn record(&mut self, finished: &Finished, seat: u8, owner: &Name) -> Option<usize> {
        if finished.state.frame() <= COUNTDOWN_FRAMES {
            return None;
        }
        let place = self.try_record(finished, seat, owner);
        self.noting(place)?
    }

    fn try_record(
        &mut self,
        finished: &Finished,
        seat: u8,
        owner: &Name,
    ) -> Result<Option<usize>, ProfileError> {
        let path = self.file_of(owner);
        let _lock = self.lock()?;
        let mut profile = self.read_or_set_aside(&path)?.unwrap_or_default();
        profile.name = owner.clone();
        let mut played = finished.played(seat);
        played.replay = played.replay.map(|replay| {
            replay.strip_prefix(&self.replays).map_or(replay.clone(), Path::to_owned)
        });
        let place = profile.add(finished, seat, played);
        write(&path, &profile).map_err(at(&path))?;
        Ok(place)
    }

    /// Writes are atomic, so reading needs the lock only to set a damaged file aside.
    fn load_file(&mut self, path: &Path) -> Option<Profile> {
        let profile = match read(path) {
            Err(Unread::Damaged(_)) => self.lock().and_then(|_lock| self.read_or_set_aside(path)),
            Err(Unread::Failed(error)) => Err(error),
            Ok(profile) => Ok(profile),
        };
        let mut profile = self.noting(profile)??;
        for replay in profile.results_mut().filter_map(|played| played.replay.as_mut()) {
            *replay = self.replays.join(&replay);
        }
        Some(profile)
    }

    fn read_or_set_aside(&mut self, path: &Path) -> Result<Option<Profile>, ProfileError> {
        read(path).or_else(|unread| match unread {
            Unread::Failed(error) => Err(error),
            Unread::Damaged(cause) => {
                let kept = path.with_extension(format!("{DAMAGED}{}", uuid::Uuid::new_v4()));
                fs::rename(path, &kept).map_err(at(path))?;
                self.problems.push(ProfileError::SetAside { kept, cause: Line::new(&cause) });
                Ok(None)
            }
        })
    }

    /// Held until it is dropped. A profile's own file cannot carry it, as each write replaces that.
    fn lock(&self) -> Result<File, ProfileError> {
        let path = self.folder.join("lock");
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(at(&path))
    }

    /// Any text can be a name, so only its plain letters go into the file's, and a hash tells apart.
    fn file_of(&self, name: &Name) -> PathBuf {
        let key = name_key(name);
        let letters: String =
            key.chars().filter(char::is_ascii_alphanumeric).take(Name::MAX_CHARS).collect();
        self.folder.join(format!("{letters}_{:016x}.json", XxHash3_64::oneshot(key.as_bytes())))
    }

    fn noting<T>(&mut self, result: Result<T, ProfileError>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }
}

enum Unread {
    Damaged(String),
    Failed(ProfileError),
}

fn is_profile(path: &Path) -> bool {
    path.extension().is_some_and(|found| found == "json")
}

fn read(path: &Path) -> Result<Option<Profile>, Unread> {
    let found = if_present(bounded::read(path, MAX_BYTES));
    let Some(bytes) = found.map_err(at(path)).map_err(Unread::Failed)? else {
        return Ok(None);
    };
    if bytes.len() > MAX_BYTES {
        return Err(Unread::Damaged(format!("it is over {} MiB", MAX_BYTES >> 20)));
    }
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let damaged = |error: serde_json::Error| Unread::Damaged(error.to_string());
    if serde_json::from_slice::<Versioned>(json).map_err(damaged)?.version > VERSION {
        return Err(Unread::Failed(ProfileError::Newer(path.to_owned())));
    }
    Ok(Some(serde_json::from_slice::<Stored<Profile>>(json).map_err(damaged)?.profile))
}

fn write(path: &Path, profile: &Profile) -> io::Result<()> {
    fs::replace(path, &serde_json::to_vec(&Stored { version: VERSION, profile })?)
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> ProfileError {
    move |cause| ProfileError::Io { path: path.to_owned(), cause }
}
