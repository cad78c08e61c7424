//! The settings file on disk.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::DocumentMut;

use super::{Fault, Problem, Settings, document, slips};
use crate::catalogue::Catalogue;
use crate::store::{bounded, fs};

const MAX_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct SettingsFile {
    path: PathBuf,
    pub(crate) defaults: Settings,
    /// As last read or written.
    pub(crate) settings: Settings,
    pub(crate) problems: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("{0}")]
    Faulty(Problem),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl SettingsFile {
    /// Never fails: defaults stand in for whatever is missing or wrong.
    pub(crate) fn load(path: PathBuf, catalogue: &Catalogue) -> Self {
        let defaults = Settings::new(catalogue);
        let (settings, problems) = match read_text(&path) {
            Ok(text) => document::read(&text.unwrap_or_default(), &defaults),
            Err(problem) => (defaults.clone(), vec![problem]),
        };
        Self { path, defaults, settings, problems }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether nothing has been stored yet.
    pub(crate) fn is_missing(&self) -> bool {
        fs::exists(&self.path).is_ok_and(|is_there| !is_there)
    }

    /// Where nobody can mend a file, one that is of no use at all must go, or nothing is ever saved.
    pub(crate) fn discard_if_ruined(&self) {
        let is_ruin =
            |it: &Problem| matches!(it.fault, Fault::Encoding | Fault::TooLarge | Fault::NotToml);
        if self.problems.iter().any(is_ruin) {
            fs::remove_file(&self.path).ok();
        }
    }

    /// One line for each problem, for a terminal.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.problems.iter().map(|problem| format!("{} {problem}", self.path.display()))
    }

    /// Writes only what changed, into the file as it is now, so that edits made meanwhile stay.
    /// A missing file is created in full; one that cannot be read is left alone.
    pub(crate) fn save(&mut self, settings: &Settings) -> Result<(), SaveError> {
        let text = read_text(&self.path).map_err(SaveError::Faulty)?;
        if text.is_some() && *settings == self.settings {
            return Ok(());
        }
        let old = text.is_some().then_some(&self.settings);
        let text = text.as_deref().unwrap_or(document::TEMPLATE);
        let (masked, _) = slips::mask(text).map_err(SaveError::Faulty)?;
        let mut edited: DocumentMut = masked.parse().map_err(io::Error::other)?;
        document::write(&mut edited, old, settings);
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let edited = slips::unmask(&edited.to_string());
        self.write(&edited.replace("\r\n", "\n").replace('\n', line_end))?;
        self.settings = settings.clone();
        Ok(())
    }

    fn write(&self, text: &str) -> io::Result<()> {
        // A link into someone's dotfiles stays a link.
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::replace(&path, text.as_bytes())
    }
}

fn read_text(path: &Path) -> Result<Option<String>, Problem> {
    let whole_file = |fault| Problem { line: None, fault };
    match bounded::read(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(whole_file(Fault::Unreadable(error.to_string()))),
        Ok(bytes) if bytes.len() > MAX_BYTES => Err(whole_file(Fault::TooLarge)),
        Ok(bytes) => {
            let text = String::from_utf8(bytes).map_err(|_| whole_file(Fault::Encoding))?;
            // TOML has no line end of a CR alone.
            let parts = Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n")));
            Ok(Some(parts.join("\r\n")))
        }
    }
}
