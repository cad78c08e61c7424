//! What only a web page can do: lay a real text field over the canvas, and save and choose files.
//!
//! In a window these do nothing.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use window::*;
