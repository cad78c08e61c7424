//! Small files of JSON that the window keeps for itself.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{bounded, fs};

const MAX_BYTES: usize = 256 << 10;

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    let bytes = bounded::read(path, MAX_BYTES)?;
    Ok(serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes))?)
}

/// A file that is damaged is set aside.
pub(super) fn update<T>(path: &Path, change: impl FnOnce(&mut T)) -> io::Result<()>
where
    T: Default + Serialize + DeserializeOwned,
{
    let mut value = match read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => T::default(),
        Err(_) => fs::rename(path, path.with_extension("damaged")).map(|()| T::default())?,
        Ok(value) => value,
    };
    change(&mut value);
    path.parent().into_iter().try_for_each(fs::create_dir_all)?;
    fs::replace(path, &serde_json::to_vec_pretty(&value)?)
}
