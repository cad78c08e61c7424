//! Reading a file that may be far larger than it should be.

use std::io::{self, Read};
use std::path::Path;

use super::fs::File;

/// Gives one byte more than `limit` if the file is longer.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
