//! The calls into `web/overlay.js` and `web/visit.js`.

use std::path::PathBuf;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::Offer;
use crate::gfx::{Canvas, Rect};

pub(crate) const IS_PRESENT: bool = true;

#[wasm_bindgen(raw_module = "./overlay.js")]
extern "C" {
    #[wasm_bindgen(js_name = offer)]
    fn offer_json(offer: &str);
    #[wasm_bindgen(js_name = edit)]
    fn edit_at(pixels: &[f32], text: &str, max_chars: usize) -> Option<String>;
    #[wasm_bindgen(js_name = takeRequests)]
    fn take_requests_json() -> String;
    /// Takes away whatever this frame did not ask for.
    #[wasm_bindgen(js_name = endFrame)]
    pub(crate) fn end_frame(language: &str);
}

#[wasm_bindgen(raw_module = "./visit.js")]
extern "C" {
    /// Decides whether closing the tab asks first, and where a reload leads.
    #[wasm_bindgen(js_name = setStake)]
    pub(crate) fn set_stake(is_in_room: bool, is_in_match: bool);
}

/// What the user did on the page, outside the canvas.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Press(String),
    Release(String),
    Open(PathBuf),
    Close,
}

pub(crate) fn take_requests() -> Vec<Request> {
    serde_json::from_str(&take_requests_json()).unwrap_or_default()
}

pub(crate) fn offer<'a>(offer: impl FnOnce() -> Offer<'a>) {
    offer_json(&serde_json::to_string(&offer()).expect("a page's paths are UTF-8"));
}

/// Covers `rect` with a text field that holds `text`. Gives the new text once the user has changed it.
pub(crate) fn edit(
    canvas: &Canvas<'_>,
    rect: Rect,
    text: &str,
    max_chars: usize,
) -> Option<String> {
    let Rect { x, y, w, h } = canvas.to_pixels(rect);
    edit_at(&[x, y, w, h], text, max_chars)
}
