//! Pixel art from text files. `docs/adding-a-game.md` gives the format.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_4, SQRT_2};
use std::sync::OnceLock;

use super::atlas::{Bitmap, Key};
use super::sections::sections;
use super::{Canvas, Color, Rect, Vec2, contrast, vec2};

/// A sprite on a diagonal is painted this much finer, so that its dots keep their shape.
const DIAGONAL_DETAIL: f32 = 3.0;

/// Pixel art from text, parsed when first used. `docs/adding-a-game.md` gives the format.
///
/// ```
/// # use tandem_kit::gfx::{Sheet, theme};
/// static ART: Sheet = Sheet::new("a = tint\n[spark]\n.a. a.a\naaa .a.\n.a. a.a");
/// assert_eq!(ART.get("spark").tint(theme::GOLD).frames(), 2);
/// ```
pub struct Sheet {
    source: &'static str,
    drawings: OnceLock<HashMap<&'static str, Drawing>>,
}

#[derive(Clone, Copy)]
enum Ink {
    Plain(Color),
    /// The sprite's tint, lighter or darker by this share.
    Tint(f32),
}

/// Rows of frames of dots.
#[derive(Default)]
struct Drawing(Vec<Vec<Vec<Ink>>>);

/// A drawing and how to show it.
#[derive(Clone, Copy)]
pub struct Sprite {
    drawing: &'static Drawing,
    key: SpriteKey,
    shade: Color,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct SpriteKey {
    drawing_address: usize,
    frame: usize,
    tint: Color,
    eighths: u8,
    is_mirrored: bool,
    is_white: bool,
    has_high_contrast: bool,
}

impl Sheet {
    /// Takes the text of a sprite file.
    pub const fn new(source: &'static str) -> Self {
        Self { source, drawings: OnceLock::new() }
    }

    /// Sheets are embedded, so a wrong name or a broken sheet is a bug that drawing it once shows.
    pub fn get(&'static self, name: &str) -> Sprite {
        let drawings = self.drawings.get_or_init(|| parse(self.source));
        let drawing = drawings.get(name).unwrap_or_else(|| panic!("there is no sprite {name}"));
        let drawing_address = std::ptr::from_ref(drawing).addr();
        let key = SpriteKey { drawing_address, tint: Color::WHITE, ..SpriteKey::default() };
        Sprite { drawing, key, shade: Color::WHITE }
    }
}

fn parse(source: &'static str) -> HashMap<&'static str, Drawing> {
    let mut inks = HashMap::from([('.', Ink::Plain(Color::CLEAR))]);
    let mut drawings = HashMap::<_, Drawing>::new();
    let sections = sections(source);
    for (name, line) in
        sections.iter().flat_map(|(name, lines)| lines.iter().map(move |l| (*name, l)))
    {
        if let Some((letter, ink)) = line.split_once(" = ") {
            let ink = parse_ink(ink).unwrap_or_else(|| panic!("no such colour: {line}"));
            inks.extend(letter.chars().map(|letter| (letter, ink)));
        } else {
            let ink =
                |dot| *inks.get(&dot).unwrap_or_else(|| panic!("{name}: {dot} has no colour"));
            let row = line.split_whitespace().map(|frame| frame.chars().map(ink).collect());
            drawings.entry(name).or_default().0.push(row.collect());
        }
    }
    for (name, Drawing(rows)) in &drawings {
        let (frames, width) = (rows[0].len(), rows[0][0].len());
        let uneven =
            rows.iter().position(|r| r.len() != frames || r.iter().any(|f| f.len() != width));
        assert_eq!(uneven, None, "a row of the sprite {name} is not {frames} times {width} wide");
    }
    drawings
}

fn parse_ink(text: &str) -> Option<Ink> {
    let (color, percent) = text.split_once(' ').unwrap_or((text, ""));
    let share = |default| match percent.trim() {
        "" => Some(default),
        percent => percent.parse::<f32>().ok().map(|percent| percent / 100.0),
    };
    Some(match color {
        "tint" => Ink::Tint(share(0.0)?),
        _ => Ink::Plain(color.parse::<Color>().ok()?.alpha(share(1.0)?)),
    })
}

impl Sprite {
    /// How many frames the drawing has.
    pub fn frames(self) -> usize {
        self.drawing.0[0].len()
    }

    /// In dots, before turning.
    pub fn size(self) -> Vec2 {
        vec2(self.drawing.0[0][0].len() as f32, self.drawing.0.len() as f32)
    }

    /// Chooses a frame, counting round and round.
    pub fn frame(mut self, frame: usize) -> Self {
        self.key.frame = frame % self.frames();
        self
    }

    /// The colour of its `tint` dots. Each takes room in the atlas, so animate `shaded` instead.
    pub fn tint(mut self, tint: Color) -> Self {
        self.key.tint = tint;
        self
    }

    /// Clockwise, in eighths of a turn.
    pub fn turned(mut self, eighths: u8) -> Self {
        self.key.eighths = eighths % 8;
        self
    }

    /// Left for right, before turning.
    pub fn mirrored(mut self, is_mirrored: bool) -> Self {
        self.key.is_mirrored = is_mirrored;
        self
    }

    /// All its dots white: a hit flash or, shaded, a shadow.
    pub fn white(mut self, is_white: bool) -> Self {
        self.key.is_white = is_white;
        self
    }

    /// Multiplied by this colour and its opacity.
    pub fn shaded(self, shade: Color) -> Self {
        Self { shade, ..self }
    }

    fn turned_size(self) -> Vec2 {
        let size = self.size();
        match self.key.eighths % 4 {
            0 => size,
            2 => vec2(size.y, size.x),
            _ => Vec2::splat((size.element_sum() / SQRT_2).ceil()),
        }
    }

    fn paint(self) -> Bitmap {
        let detail = if self.key.eighths % 2 == 1 { DIAGONAL_DETAIL } else { 1.0 };
        let size = self.turned_size() * detail;
        let turn_back = Vec2::from_angle(-f32::from(self.key.eighths) * FRAC_PI_4);
        let mirror = vec2(if self.key.is_mirrored { -1.0 } else { 1.0 }, 1.0);
        Bitmap::paint(size.x as usize, size.y as usize, |x, y| {
            let from_middle = (vec2(x as f32, y as f32) + 0.5 - size / 2.0) / detail;
            self.dot(turn_back.rotate(from_middle) * mirror + self.size() / 2.0)
        })
    }

    fn dot(self, at: Vec2) -> Color {
        if at.min_element() < 0.0 || at.cmpge(self.size()).any() {
            return Color::CLEAR;
        }
        let color = match self.drawing.0[at.y as usize][self.key.frame][at.x as usize] {
            Ink::Plain(color) => color,
            Ink::Tint(share) if share < 0.0 => self.key.tint.darker(-share),
            Ink::Tint(share) => self.key.tint.lighter(share),
        };
        match self.key {
            SpriteKey { is_white: true, .. } => Color([u8::MAX, u8::MAX, u8::MAX, color.0[3]]),
            SpriteKey { has_high_contrast: true, .. } => contrast::surface(color),
            _ => color,
        }
    }
}

impl Canvas<'_> {
    /// Draws a sprite about `center`, each dot `zoom` units wide.
    pub fn sprite(&self, sprite: Sprite, center: Vec2, zoom: f32) {
        // The size is rounded apart from the position, so that a moving sprite does not wobble.
        let size = (sprite.turned_size() * zoom * self.scale()).round();
        let corner = self.to_pixel(center) - (size / 2.0).floor();
        self.sprite_at(sprite, Rect::new(corner.x, corner.y, size.x, size.y));
    }

    /// Stretches a sprite over `rect`. Tiles drawn so leave no gaps.
    pub fn tile(&self, sprite: Sprite, rect: Rect) {
        self.sprite_at(sprite, self.to_pixels(rect));
    }

    /// `target` is in pixels.
    fn sprite_at(&self, mut sprite: Sprite, target: Rect) {
        sprite.key.has_high_contrast = self.look().high_contrast;
        self.image(target, sprite.shade, Key::Sprite(sprite.key), || sprite.paint());
    }
}
