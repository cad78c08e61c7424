//! Pictures, text and sound, with no knowledge of any game.
//!
//! A [`Canvas`] only collects rectangles that are cut from one atlas. The window hands them to the
//! graphics card, and tests need no window.

mod atlas;
mod backdrop;
mod block;
mod canvas;
mod clearance;
mod color;
mod contrast;
mod effects;
mod emoji;
mod font;
mod icon;
mod indexed;
mod look;
mod rect;
mod sections;
mod shapes;
mod snapshot;
mod sound;
mod sprite;
mod text;
pub mod theme;
mod translate;
mod unifont;

pub use atlas::SIDE as ATLAS_SIDE;
pub use canvas::{Canvas, Frame, HEIGHT, Quad, WIDTH};
pub use color::Color;
pub use effects::{Burst, Effects};
pub use glam::{Vec2, vec2};
pub use icon::paint_icon;
pub use indexed::Indexed;
pub use look::{Look, Palette};
pub use rect::Rect;
#[cfg(feature = "testing")]
pub use snapshot::Inked;
pub use sound::{Mixer, Request, Sound, Sounds, Volumes};
pub use sprite::{Sheet, Sprite};
pub use text::{Font, TextStyle};
pub use translate::{Argument, Language, Words};

#[cfg(test)]
mod tests;
