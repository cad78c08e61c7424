//! Fingers: a mouse in the menus, and buttons and steering in a match.

mod gestures;
mod layout;
mod thumbs;

pub(super) use gestures::Gestures;
pub(super) use layout::{Extras, Stage, TOOLS, is_steered};
pub(super) use thumbs::Thumbs;
