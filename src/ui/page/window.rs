//! A window has no page around it.

use std::path::Path;

use crate::gfx::{Canvas, Rect};

pub(crate) fn download(_: &Path) {}

pub(crate) fn choose_file() {}

pub(crate) fn edit(_: &Canvas<'_>, _: Rect, _text: &str, _max_chars: usize) -> Option<String> {
    None
}
