//! What the views of the action games share. One unit of a canvas is one pixel of a game.

mod badges;
mod explosions;
mod fireworks;
mod hud;
mod overlay;
#[cfg(test)]
mod tests;

pub(crate) use badges::{Badge, around_field};
pub(crate) use explosions::{Blast, draw_shield};
pub(crate) use fireworks::Fireworks;
pub(crate) use hud::{Banner, figure, health_bar, health_color, seat_card};
pub(crate) use overlay::Overlay;

use tandem_core::motion::{PIXEL, Point};
use tandem_core::sim::{Cue, Game, Moment};
use tandem_kit::gfx::{Sound, Vec2, vec2};

pub(crate) fn place(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32) / PIXEL as f32
}

/// Where to draw what `find` picks out of any frame.
pub(crate) fn moving<G: Game>(moment: Moment<'_>, find: impl Fn(&G) -> Option<Point>) -> Vec2 {
    /// A longer move is a respawn or a new round.
    const LONGEST_GLIDE: f32 = 120.0;
    moment.place(LONGEST_GLIDE, |game| find(game).map(place)).unwrap_or_default()
}

/// Where to draw what goes `step` further in each frame.
pub(crate) fn flying(moment: Moment<'_>, at: Point, step: Point) -> Vec2 {
    place(at) + place(step) * moment.frames_ahead()
}

pub(crate) fn place_of(cue: &Cue) -> Vec2 {
    Vec2::from(cue.at.map(f32::from))
}

/// From 0 to 1 and always the same for one number, to scatter scenery.
pub(crate) fn scatter(number: u32) -> f32 {
    tandem_core::sim::Rng::new(number.into(), number.into()).below(1 << 16) as f32
        / (1 << 16) as f32
}

/// Panned to where it happened on a field so wide.
pub(crate) fn sound_at(name: &'static str, cue: &Cue, field_width: f32) -> Sound {
    Sound::new(name).pan(place_of(cue).x / field_width - 0.5)
}
