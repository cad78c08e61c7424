//! Fingers: a mouse in the menus, and buttons and steering in a match.

mod face;
mod gestures;
mod layout;
mod swipes;
mod thumbs;

pub(super) use face::draw_icon;
pub(super) use gestures::Gestures;
pub(super) use layout::{
    Extras, STATUS_HEIGHT, Stage, TOOLS, has_swipes, is_direction, is_steered, is_swiped,
};
pub(super) use thumbs::Thumbs;
