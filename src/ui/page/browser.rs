//! The calls into `web/overlay.js` and `web/visit.js`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::gfx::{Canvas, Font, Rect};

#[wasm_bindgen(raw_module = "./overlay.js")]
extern "C" {
    #[wasm_bindgen(js_name = download)]
    fn download_stored(path: &str);
    /// What the user picks comes back as `Request::Open`.
    #[wasm_bindgen(js_name = chooseFile)]
    pub(crate) fn choose_file();
    #[wasm_bindgen(js_name = edit)]
    fn edit_at(pixels: &[f32], text: &str, max_chars: usize) -> Option<String>;
    #[wasm_bindgen(js_name = takeRequests)]
    fn take_requests_json() -> String;
    /// Takes the text field away unless this frame asked for it.
    #[wasm_bindgen(js_name = endFrame)]
    pub(crate) fn end_frame(language: &str);
}

#[wasm_bindgen(raw_module = "./visit.js")]
extern "C" {
    /// Takes a `Activity` as JSON.
    #[wasm_bindgen(js_name = setActivity)]
    pub(crate) fn set_activity(activity: &str);
}

/// What the user did on the page, outside the canvas.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Open(PathBuf),
    /// The browser's own button.
    Back,
    FullScreen(bool),
    /// Its main pointer is a finger.
    Touch,
    /// The name of a key, and what it types.
    Legend(String, char),
    Close,
}

pub(crate) fn take_requests() -> Vec<Request> {
    serde_json::from_str(&take_requests_json()).unwrap_or_default()
}

pub(crate) fn download(path: &Path) {
    download_stored(&path.to_string_lossy());
}

/// Covers `rect` with a text field that holds `text`. Gives the new text once the user has changed it.
pub(crate) fn edit(
    canvas: &Canvas<'_>,
    rect: Rect,
    text: &str,
    max_chars: usize,
) -> Option<String> {
    let Rect { x, y, w, h } = canvas.to_pixels(rect);
    edit_at(&[x, y, w, h, canvas.line_height(Font::Body) * canvas.scale()], text, max_chars)
}

/// A page can name no file.
pub(crate) fn path_of(_: &str) -> Option<PathBuf> {
    None
}
