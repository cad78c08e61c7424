//! Pictures, text and sound, with no knowledge of any game.
//!
//! A [`Canvas`] only collects rectangles that are cut from one atlas. The window hands them to the
//! graphics card, and tests need no window.

mod atlas;
mod backdrop;
mod block;
mod canvas;
mod color;
mod effects;
mod font;
mod icon;
mod look;
mod output;
pub(crate) mod page;
mod rect;
mod sections;
mod shapes;
mod snapshot;
mod sound;
mod sprite;
mod text;
pub mod theme;
mod translate;

pub(crate) use canvas::Frame;
pub use canvas::{Canvas, HEIGHT, WIDTH};
pub use color::Color;
pub use effects::{Burst, Effects};
pub(crate) use icon::window_icon;
pub(crate) use look::{Look, Palette};
pub use macroquad::math::{Vec2, vec2};
pub(crate) use output::Output;
pub use rect::Rect;
#[cfg(test)]
pub(crate) use snapshot::Inked;
pub(crate) use sound::Volumes;
pub use sound::{Sound, Sounds};
pub use sprite::{Sheet, Sprite};
pub use text::{Font, TextStyle};
pub use translate::{Argument, Words};
pub(crate) use translate::{HOUSE_WORDS, Language, tr};

#[cfg(test)]
mod tests;
