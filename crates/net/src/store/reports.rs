//! Desync reports, as JSON files beside their replays.

use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tandem_core::netplay::DesyncReport;
use tandem_core::sim::Line;

use super::{bounded, fs};

/// Far above eight peers that differ in every field.
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error("it cannot be read: {0}; check the path")]
    Io(#[from] io::Error),
    #[error(
        "it is over the limit of 16 MiB, so it is no desync report; choose a .desync.json file"
    )]
    TooLarge,
    #[error("the report has version {0}, newer than this build reads; update Tandem")]
    Newer(u32),
    #[error("this is not a desync report ({0}); choose the .desync.json file beside the replay")]
    NotAReport(Line<120>),
}

pub fn beside(replay: &Path) -> PathBuf {
    replay.with_extension("desync.json")
}

pub(crate) fn save(replay: &Path, report: &DesyncReport) -> io::Result<PathBuf> {
    let path = beside(replay);
    fs::write(&path, serde_json::to_vec_pretty(report)?)?;
    Ok(path)
}

pub fn load(path: &Path) -> Result<DesyncReport, ReportError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let bytes = bounded::read(path, MAX_BYTES)?;
    if bytes.len() > MAX_BYTES {
        return Err(ReportError::TooLarge);
    }
    // Reports get pasted into editors, which may add a byte order mark.
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let not_a_report =
        |error: serde_json::Error| ReportError::NotAReport(Line::new(&error.to_string()));
    match serde_json::from_slice(json).map_err(not_a_report)? {
        Versioned { version } if version > DesyncReport::VERSION => {
            Err(ReportError::Newer(version))
        }
        _ => serde_json::from_slice(json).map_err(not_a_report),
    }
}
