//! The part of `std::fs` that the store uses. `js/storage.js` holds the files in memory, copies
//! them to IndexedDB, and tells the player if it cannot, so no write fails here.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

mod storage {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/js/storage.js")]
    extern "C" {
        pub(super) fn read(path: &str) -> Option<Vec<u8>>;
        pub(super) fn write(path: &str, bytes: &[u8]);
        pub(super) fn append(path: &str, bytes: &[u8]);
        pub(super) fn remove(path: &str);
        /// Milliseconds since 1970.
        pub(super) fn modified(path: &str) -> Option<f64>;
        pub(super) fn length(path: &str) -> u32;
        pub(super) fn list(folder: &str) -> Vec<String>;
    }
}

fn key(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}

/// Reads what the file held when it was opened, and writes to its end.
pub struct File {
    key: String,
    content: Cursor<Vec<u8>>,
}

pub struct Metadata {
    length: u64,
}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let key = key(path);
        let content = storage::read(&key).ok_or(ErrorKind::NotFound)?;
        Ok(Self { key, content: Cursor::new(content) })
    }

    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        write(&path, [])?;
        Self::open(path)
    }

    pub fn create_new(path: impl AsRef<Path>) -> io::Result<Self> {
        if exists(&path)? { Err(ErrorKind::AlreadyExists.into()) } else { Self::create(path) }
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        Ok(Metadata { length: self.content.get_ref().len() as u64 })
    }

    /// Nothing else in this tab runs meanwhile.
    pub fn lock(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Metadata {
    #[expect(clippy::len_without_is_empty, reason = "it stands in for std's")]
    pub fn len(&self) -> u64 {
        self.length
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.content.read(buffer)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        storage::append(&self.key, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes)
}

pub struct DirEntry(String);

impl DirEntry {
    pub fn path(&self) -> PathBuf {
        PathBuf::from(&self.0)
    }
}

/// When it was last written, in milliseconds since 1970, and its length.
pub fn stamp(entry: &DirEntry) -> io::Result<(u64, u64)> {
    let modified = storage::modified(&entry.0).ok_or(ErrorKind::NotFound)?;
    Ok((modified as u64, storage::length(&entry.0).into()))
}

pub fn read_dir(folder: impl AsRef<Path>) -> io::Result<Vec<io::Result<DirEntry>>> {
    let folder = folder.as_ref();
    Ok(storage::list(&key(folder)).into_iter().map(|key| Ok(DirEntry(key))).collect())
}

pub fn is_absent(_: &Path, error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

pub fn exists(path: impl AsRef<Path>) -> io::Result<bool> {
    Ok(storage::modified(&key(path)).is_some())
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    storage::write(&key(path), bytes.as_ref());
    Ok(())
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    write(to, File::open(&from)?.content.into_inner())?;
    remove_file(from)
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    storage::remove(&key(path));
    Ok(())
}

/// A folder is only the start of its files' names.
pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path.as_ref().to_owned())
}

/// There is no working folder: every path starts at the storage's root.
pub use canonicalize as absolute;
