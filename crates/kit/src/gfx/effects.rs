//! Particles, rising words, shake and flashes. None of it touches the simulation.

use std::f32::consts::TAU;

use tandem_core::sim::Rng;

use super::{Canvas, Color, Font, Rect, Vec2, vec2};

/// More are dropped, which bounds the cost of a frame.
const MAX_PARTICLES: usize = 800;
const MAX_WORDS: usize = 24;
const WORD_SECONDS: f32 = 0.9;

/// How particles leave a point: `Burst { count: 30, ..Burst::SPARKS }`.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    /// How many.
    pub count: u32,
    /// The fastest, in units a second, in any direction.
    pub speed: f32,
    /// Added to every particle's velocity.
    pub drift: Vec2,
    /// In units a second, each second, downwards.
    pub gravity: f32,
    /// The longest that one lasts.
    pub seconds: f32,
    /// The side of the largest, in units.
    pub size: f32,
}

impl Burst {
    /// Quick, small and weightless.
    pub const SPARKS: Self =
        Self { count: 10, speed: 260.0, drift: Vec2::ZERO, gravity: 0.0, seconds: 0.4, size: 5.0 };
    /// Thrown up, to fall.
    pub const DEBRIS: Self =
        Self { drift: vec2(0.0, -140.0), gravity: 1100.0, seconds: 0.8, size: 8.0, ..Self::SPARKS };
    /// Slow, large and rising.
    pub const SMOKE: Self =
        Self { count: 4, speed: 40.0, gravity: -70.0, seconds: 0.8, size: 12.0, ..Self::SPARKS };
}

struct Particle {
    at: Vec2,
    velocity: Vec2,
    gravity: f32,
    size: f32,
    color: Color,
    seconds: f32,
    age: f32,
}

struct Word {
    text: String,
    at: Vec2,
    color: Color,
    age: f32,
}

/// Particles, rising words, shake and flashes, which follow the player's settings.
///
/// A view keeps one, and calls `advance` and `draw` in each frame.
pub struct Effects {
    particles: Vec<Particle>,
    words: Vec<Word>,
    shake: f32,
    shake_phase: f32,
    flash: Color,
    flash_strength: f32,
    rng: Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Vec::new(),
            words: Vec::new(),
            shake: 0.0,
            shake_phase: 0.0,
            flash: Color::CLEAR,
            flash_strength: 0.0,
            rng: Rng::new(0, 0),
        }
    }
}

impl Effects {
    /// From 0 to 1, for looks only.
    pub fn random(&mut self) -> f32 {
        const STEPS: u32 = 1 << 16;
        self.rng.below(STEPS) as f32 / STEPS as f32
    }

    /// Throws particles from a point.
    pub fn burst(&mut self, at: Vec2, color: Color, burst: Burst) {
        for _ in 0..(burst.count as usize).min(MAX_PARTICLES - self.particles.len()) {
            let heading = Vec2::from_angle(self.random() * TAU);
            let particle = Particle {
                at,
                velocity: heading * burst.speed * (0.25 + 0.75 * self.random()) + burst.drift,
                gravity: burst.gravity,
                size: burst.size * (0.6 + 0.4 * self.random()),
                color: color.lighter(0.5 * self.random()),
                seconds: burst.seconds * (0.5 + 0.5 * self.random()),
                age: 0.0,
            };
            self.particles.push(particle);
        }
    }

    /// A word or a number that rises from a point and fades.
    pub fn word(&mut self, text: String, at: Vec2, color: Color) {
        if self.words.len() < MAX_WORDS {
            self.words.push(Word { text, at, color, age: 0.0 });
        }
    }

    /// Shakes what is drawn on [`shaken`](Self::shaken). 3 units is a tap and 12 a blast.
    pub fn shake(&mut self, units: f32) {
        self.shake = self.shake.max(units);
    }

    /// Covers the canvas in this colour, at its opacity, and fades.
    pub fn flash(&mut self, color: Color) {
        (self.flash, self.flash_strength) = (color, 1.0);
    }

    /// Lets time pass. Give it [`Scene::elapsed`](crate::view::Scene::elapsed).
    pub fn advance(&mut self, seconds: f32) {
        let drag = (-2.5 * seconds).exp();
        self.particles.retain_mut(|particle| {
            particle.velocity = particle.velocity * drag + vec2(0.0, particle.gravity * seconds);
            particle.at += particle.velocity * seconds;
            particle.age += seconds;
            particle.age < particle.seconds
        });
        self.words.retain_mut(|word| {
            word.age += seconds;
            word.age < WORD_SECONDS
        });
        self.shake *= (-11.0 * seconds).exp();
        self.shake_phase = (self.shake_phase + seconds) % 60.0;
        self.flash_strength = (self.flash_strength - 4.0 * seconds).max(0.0);
    }

    /// The canvas to draw the shaking things on.
    pub fn shaken<'a>(&self, canvas: &Canvas<'a>) -> Canvas<'a> {
        let swing = vec2((self.shake_phase * 71.0).sin(), (self.shake_phase * 53.0).cos());
        canvas.shifted(if canvas.look().shake { swing * self.shake } else { Vec2::ZERO })
    }

    /// Draws the particles, the words and the flash.
    pub fn draw(&self, canvas: &Canvas<'_>) {
        for particle in self.particles.iter().filter(|_| canvas.look().particles) {
            let left = 1.0 - particle.age / particle.seconds;
            let side = canvas.whole(particle.size * (0.4 + 0.6 * left));
            canvas.fill(Rect::around(particle.at, side, side), particle.color.alpha(2.0 * left));
        }
        let mut taken = Vec::<Rect>::new();
        for word in self.words.iter().rev() {
            let left = 1.0 - word.age / WORD_SECONDS;
            let mut place = Rect::around(
                word.at - vec2(0.0, 36.0 * (1.0 - left * left)),
                canvas.text_width(&word.text, Font::Label),
                canvas.line_height(Font::Label),
            );
            // An older word makes way upwards for a newer one.
            while let Some(newer) = taken.iter().find(|it| it.inset(0.5).crosses(place)) {
                place.y = newer.y - place.h;
            }
            taken.push(place);
            let style = Font::Label.color(word.color.alpha(3.0 * left)).centered().shadowed();
            canvas.passing().text(&word.text, word.at.x, place.center().y, style);
        }
        if canvas.look().flashes {
            canvas.fill(canvas.visible(), self.flash.alpha(self.flash_strength));
        }
    }
}
