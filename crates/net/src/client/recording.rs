//! One match's replay on its way to the disk. Trouble there costs a warning, never the match.

use std::io;
use std::path::{Path, PathBuf};

use tandem_core::replay::Header;
use tandem_core::sim::Line;

use super::Warning;
use crate::store::replays::{self, ReplayFile};

pub(super) struct Recording {
    file: Option<ReplayFile>,
    /// The user named the file.
    is_chosen: bool,
    warning: Option<Warning>,
}

impl Recording {
    pub(super) fn new(chosen: Option<PathBuf>, folder: &Path, header: &Header) -> Self {
        let file =
            chosen.as_deref().map_or_else(|| ReplayFile::in_folder(folder, header), ReplayFile::at);
        let warning =
            file.as_ref().err().map(|error| not_saved(chosen.as_deref().unwrap_or(folder), error));
        Self { file: file.ok(), is_chosen: chosen.is_some(), warning }
    }

    /// Gives a warning once, the first time that the disk fails.
    pub(super) fn append(&mut self, bytes: &[u8]) -> Option<Warning> {
        if let Some(file) = &mut self.file
            && let Err(error) = file.append(bytes)
        {
            self.warning = Some(not_saved(file.path(), &error));
            self.file = None;
        }
        self.warning.take()
    }

    /// For a match that is about to be written again from its header.
    pub(super) fn empty(&mut self) {
        if let Some(path) = self.path().map(Path::to_owned) {
            let file = ReplayFile::at(&path);
            self.warning = file.as_ref().err().map(|error| not_saved(&path, error));
            self.file = file.ok();
        }
    }

    /// Deletes the file, unless the user asked for it.
    pub(super) fn discard(&mut self) {
        let path = self.file.take_if(|_| !self.is_chosen).map(|file| file.path().to_owned());
        path.inspect(|path| _ = replays::delete(path));
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(ReplayFile::path)
    }
}

fn not_saved(place: &Path, error: &io::Error) -> Warning {
    Warning::ReplayNotSaved { place: Line::new(&place.to_string_lossy()), cause: error.to_string() }
}
