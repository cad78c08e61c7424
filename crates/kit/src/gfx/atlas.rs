//! The one texture. Glyphs, sprites and blocks are painted into it when first drawn.

use rustc_hash::FxHashMap;

use super::block::BlockKey;
use super::font::GlyphKey;
use super::sprite::SpriteKey;
use super::{Color, Rect};

#[doc(hidden)]
pub const SIDE: usize = 1024;
/// Past this row the atlas is emptied between frames, so that the next frame finds room.
const NEARLY_FULL: usize = SIDE * 3 / 4;
/// Images of nearly one height share a shelf.
const SHELF_STEP: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Glyph(GlyphKey),
    Sprite(SpriteKey),
    Block(BlockKey),
}

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Color>,
}

impl Bitmap {
    pub(super) fn paint(width: usize, height: usize, at: impl Fn(usize, usize) -> Color) -> Self {
        let pixels = (0..width * height).map(|index| at(index % width, index / width)).collect();
        Self { width, height, pixels }
    }
}

struct Shelf {
    top: usize,
    height: usize,
    used_width: usize,
}

pub struct Atlas {
    /// The images that the graphics card has yet to get, with their places.
    pub fresh: Vec<(Rect, Bitmap)>,
    places: FxHashMap<Key, Rect>,
    shelves: Vec<Shelf>,
}

impl Atlas {
    /// A point amid white pixels, for plain rectangles.
    pub(super) const WHITE: Rect = Rect::new(1.0, 1.0, 0.0, 0.0);

    pub(super) fn new() -> Self {
        let mut atlas =
            Self { fresh: Vec::new(), places: FxHashMap::default(), shelves: Vec::new() };
        atlas.empty();
        atlas
    }

    pub(super) fn make_room(&mut self) {
        if self.used_height() > NEARLY_FULL {
            self.empty();
        }
    }

    /// Where the image is, or `None` if this frame has filled the atlas.
    pub(super) fn place(&mut self, key: Key, paint: impl FnOnce() -> Bitmap) -> Option<Rect> {
        if let Some(&place) = self.places.get(&key) {
            return Some(place);
        }
        let place = self.add(paint())?;
        self.places.insert(key, place);
        Some(place)
    }

    fn empty(&mut self) {
        self.fresh.clear();
        self.places.clear();
        self.shelves.clear();
        self.add(Bitmap::paint(2, 2, |_, _| Color::WHITE));
    }

    fn used_height(&self) -> usize {
        self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height)
    }

    fn add(&mut self, bitmap: Bitmap) -> Option<Rect> {
        let Bitmap { width, height, .. } = bitmap;
        let (left, top) = self.reserve(width, height.next_multiple_of(SHELF_STEP))?;
        let place = Rect::new(left as f32, top as f32, width as f32, height as f32);
        self.fresh.push((place, bitmap));
        Some(place)
    }

    fn reserve(&mut self, width: usize, height: usize) -> Option<(usize, usize)> {
        let fits = |shelf: &Shelf| shelf.height == height && shelf.used_width + width <= SIDE;
        let top = self.used_height();
        if !self.shelves.iter().any(fits) && top + height <= SIDE && width <= SIDE {
            self.shelves.push(Shelf { top, height, used_width: 0 });
        }
        let shelf = self.shelves.iter_mut().find(|shelf| fits(shelf))?;
        shelf.used_width += width;
        Some((shelf.used_width - width, shelf.top))
    }
}
