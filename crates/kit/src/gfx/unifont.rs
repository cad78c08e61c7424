//! The glyphs of GNU Unifont, as `build.rs` lays them out.

const CHARACTERS: usize = 1 << 16;
const COLUMNS: usize = 16;
/// Each character's width or 0, then a byte for each column of its upper half, and then of its lower.
static TABLE: &[u8; CHARACTERS * (1 + 2 * COLUMNS)] =
    include_bytes!(concat!(env!("OUT_DIR"), "/unifont.bin"));

#[derive(Clone, Copy)]
pub(super) struct Drawing(u16);

impl Drawing {
    pub(super) const REPLACEMENT: Self = Self(char::REPLACEMENT_CHARACTER as u16);

    pub(super) fn of(character: char) -> Option<Self> {
        u16::try_from(character).ok().map(Self).filter(|it| it.width() > 0)
    }

    /// 8 or 16.
    pub(super) fn width(self) -> usize {
        TABLE[usize::from(self.0)].into()
    }

    /// A bit for each row, the top one lowest.
    pub(super) fn column(self, x: usize) -> u16 {
        let at = CHARACTERS + usize::from(self.0) * COLUMNS + x;
        if x < COLUMNS {
            u16::from_le_bytes([TABLE[at], TABLE[at + CHARACTERS * COLUMNS]])
        } else {
            0
        }
    }

    pub(super) fn has_dot(self, x: usize, y: usize) -> bool {
        y < 16 && self.column(x) >> y & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dot_is_as_unifont_has_it() {
        for character in '\0'..='\u{10010}' {
            let (ours, theirs) = (Drawing::of(character), ::unifont::get_glyph(character));
            assert_eq!(ours.map(Drawing::width), theirs.map(|it| it.get_width()), "{character:?}");
            let Some((ours, theirs)) = ours.zip(theirs) else { continue };
            let is_same = |x| (0..=16).all(|y| ours.has_dot(x, y) == theirs.get_pixel(x, y));
            assert!((0..=16).all(is_same), "{character:?}");
        }
        assert!(Drawing::REPLACEMENT.width() > 0);
    }
}
