//! A window has no page around it.

use std::path::{Path, PathBuf};

use crate::gfx::{Canvas, Rect};

pub(crate) fn download(_: &Path) {}

pub(crate) fn choose_file() {}

pub(crate) fn edit(_: &Canvas<'_>, _: Rect, _text: &str, _max_chars: usize) -> Option<String> {
    None
}

/// The file that a typed or pasted text names. File managers copy a path in quotes, or as a URL.
pub(crate) fn path_of(text: &str) -> Option<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    match text.strip_prefix("~/") {
        Some(rest) => Some(std::env::home_dir()?.join(rest)),
        None if text.starts_with("file:") => url::Url::parse(text).ok()?.to_file_path().ok(),
        None => Some(text.into()),
    }
}
