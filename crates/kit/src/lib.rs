//! What a game needs to be shown in Tandem's arcade: a canvas, words and sound. It opens no window
//! and no audio device.

#![warn(missing_docs)]

pub mod gfx;
pub mod presentation;
pub mod view;
