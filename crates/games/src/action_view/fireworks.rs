//! All the effects of one field, drawn together.

use std::f32::consts::TAU;

use tandem_kit::gfx::{Canvas, Color, Effects, Rect, Vec2, theme};

use super::explosions::{Blast, Explosions, HitFlashes};

const SHOCKWAVE_SECONDS: f32 = 0.4;

struct Shockwave {
    at: Vec2,
    radius: f32,
    color: Color,
    age: f32,
}

#[derive(Default)]
pub(crate) struct Fireworks {
    pub(crate) effects: Effects,
    explosions: Explosions,
    flashes: HitFlashes,
    shockwaves: Vec<Shockwave>,
}

impl Fireworks {
    pub(crate) fn explode(&mut self, blast: Blast, at: Vec2, debris: Color) {
        self.explosions.add(blast, at, debris, &mut self.effects);
    }

    /// A shot lands on the thing with this id.
    pub(crate) fn hit(&mut self, id: u64, at: Vec2) {
        self.flashes.add(id);
        self.explode(Blast::Spark, at, theme::GOLD);
    }

    /// The points for a kill, clear of its fireball and of the edges of a field so wide.
    pub(crate) fn points(&mut self, points: u64, at: Vec2, field_width: f32) {
        const MARGIN: f32 = 44.0;
        let at = Vec2::new(at.x.clamp(MARGIN, field_width - MARGIN), (at.y - 20.0).max(MARGIN));
        self.effects.word(points.to_string(), at, theme::TEXT);
    }

    pub(crate) fn is_lit(&self, canvas: &Canvas<'_>, id: impl Into<u64>) -> bool {
        self.flashes.is_lit(canvas, id)
    }

    /// A ring of dots that grows to `radius` and fades.
    pub(crate) fn shockwave(&mut self, at: Vec2, radius: f32, color: Color) {
        self.shockwaves.push(Shockwave { at, radius, color, age: 0.0 });
    }

    /// Moves on by `seconds`, and draws.
    pub(crate) fn draw(&mut self, canvas: &Canvas<'_>, seconds: f32) {
        self.shockwaves.retain_mut(|wave| {
            wave.draw(canvas);
            wave.age += seconds;
            wave.age < SHOCKWAVE_SECONDS
        });
        self.explosions.draw(canvas, seconds);
        self.flashes.advance(seconds);
        self.effects.advance(seconds);
        self.effects.draw(canvas);
    }
}

impl Shockwave {
    fn draw(&self, canvas: &Canvas<'_>) {
        let left = 1.0 - self.age / SHOCKWAVE_SECONDS;
        let (dots, side) = ((self.radius / 2.0).ceil(), 3.0 + left * self.radius / 40.0);
        for dot in 0..dots as u32 {
            let offset =
                Vec2::from_angle(TAU * dot as f32 / dots) * self.radius * (1.0 - left * left);
            canvas.fill(Rect::around(self.at + offset, side, side), self.color.alpha(1.5 * left));
        }
    }
}
