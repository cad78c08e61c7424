//! The data folder's secret, as one line of hex.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use hex::FromHex;

use super::private_file::{self, at};
use super::{Secret, SlotError, new_secret};
use crate::store::bounded;

const FILE: &str = "key";
const MAX_BYTES: usize = 256;

/// None if the file is damaged.
pub fn read(folder: &Path) -> io::Result<Option<Secret>> {
    let text = bounded::read(&folder.join(FILE), MAX_BYTES)?;
    Ok(Secret::from_hex(text.trim_ascii()).ok())
}

/// The caller holds the folder's lock. The problem beside the key is a damaged one that it replaces.
pub(super) fn read_or_make(folder: &Path) -> Result<(Secret, Option<SlotError>), SlotError> {
    let path = folder.join(FILE);
    let problem = match read(folder) {
        Ok(Some(secret)) => return Ok((secret, None)),
        Ok(None) => {
            let kept = path.with_extension(format!("damaged-{}", uuid::Uuid::new_v4()));
            fs::rename(&path, &kept).map_err(at(&path))?;
            Some(SlotError::KeySetAside { kept })
        }
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(at(&path)(error)),
    };
    let secret = new_secret();
    private_file::replace(&path, (hex::encode(secret) + "\n").as_bytes()).map_err(at(&path))?;
    Ok((secret, problem))
}
