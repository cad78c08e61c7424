//! Animated fireballs, the white blink of something hit, and shields.

use tandem_kit::gfx::{Burst, Canvas, Color, Effects, Sheet, Vec2, theme};

static ART: Sheet = Sheet::new(include_str!("explosions.txt"));

/// More are dropped, which bounds the cost of a fast replay.
const MAX_FIREBALLS: usize = 96;
const BLINK_SECONDS: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blast {
    /// A shot lands.
    Spark,
    Small,
    Large,
    /// A chain of fireballs that lasts a second.
    Huge,
}

struct Fireball {
    sprite: &'static str,
    at: Vec2,
    zoom: f32,
    seconds: f32,
    /// Negative while it waits.
    age: f32,
}

#[derive(Default)]
pub(super) struct Explosions(Vec<Fireball>);

impl Explosions {
    /// Also throws debris of this colour, and shakes the screen.
    pub(super) fn add(&mut self, blast: Blast, at: Vec2, debris: Color, effects: &mut Effects) {
        let (sprite, zoom, seconds, echoes, shake) = match blast {
            Blast::Spark => ("spark", 2.0, 0.16, 0, 0.0),
            Blast::Small => ("fireball", 2.0, 0.45, 0, 2.0),
            Blast::Large => ("fireball", 3.0, 0.55, 3, 7.0),
            Blast::Huge => ("fireball", 5.0, 0.7, 12, 14.0),
        };
        self.0.push(Fireball { sprite, at, zoom, seconds, age: 0.0 });
        for echo in 1..=echoes {
            let away = Vec2::from_angle(effects.random() * std::f32::consts::TAU);
            let at = at + away * zoom * (6.0 + 10.0 * effects.random());
            self.0.push(Fireball {
                sprite,
                at,
                zoom: 2.0,
                seconds: 0.45,
                age: -0.07 * echo as f32,
            });
        }
        self.0.truncate(MAX_FIREBALLS);
        effects.shake(shake);
        if blast == Blast::Spark {
            effects.burst(at, debris, Burst { count: 4, speed: 150.0, size: 4.0, ..Burst::SPARKS });
        } else {
            let (count, speed) = (8 + 4 * echoes, 110.0 * zoom);
            effects.burst(
                at,
                debris,
                Burst { count, speed, seconds: 0.8, size: 7.0, ..Burst::SPARKS },
            );
            effects.burst(
                at,
                theme::GOLD,
                Burst { count, speed: 1.5 * speed, size: 4.0, ..Burst::SPARKS },
            );
        }
    }

    /// Moves on by `seconds`, and draws.
    pub(super) fn draw(&mut self, canvas: &Canvas<'_>, seconds: f32) {
        self.0.retain_mut(|fireball| {
            let (sprite, progress) = (ART.get(fireball.sprite), fireball.age / fireball.seconds);
            if progress >= 0.0 {
                let frame = (progress * sprite.frames() as f32) as usize;
                canvas.sprite(sprite.frame(frame), fireball.at, fireball.zoom);
            }
            fireball.age += seconds;
            fireball.age < fireball.seconds
        });
    }
}

/// The ids of what was hit a moment ago.
#[derive(Default)]
pub(super) struct HitFlashes(Vec<(u64, f32)>);

impl HitFlashes {
    pub(super) fn add(&mut self, id: u64) {
        self.0.push((id, BLINK_SECONDS));
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|(_, left)| {
            *left -= seconds;
            *left > 0.0
        });
    }

    /// Never, for a player who has turned flashes off.
    pub(super) fn is_lit(&self, canvas: &Canvas<'_>, id: impl Into<u64>) -> bool {
        let id = id.into();
        canvas.look().flashes && self.0.iter().any(|flash| flash.0 == id)
    }
}

/// A turning ring, which blinks as it runs out.
pub(crate) fn draw_shield(canvas: &Canvas<'_>, at: Vec2, color: Color, frames_left: u16) {
    const WARNING_FRAMES: u16 = 40;
    let beat = usize::from(frames_left / 4);
    if frames_left > WARNING_FRAMES || beat % 2 == 0 {
        canvas.sprite(ART.get("shield").frame(beat).tint(color), at, 2.0);
    }
}
