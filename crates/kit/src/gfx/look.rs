//! What a player can set about the picture.

use super::Color;

/// How the player wants games to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The colours of seats and pieces.
    pub palette: Palette,
    /// Whether the picture may shake.
    pub shake: bool,
    /// Whether the picture may flash.
    pub flashes: bool,
    #[doc(hidden)]
    pub particles: bool,
    /// How strongly a piece's landing place shows. 50 is the usual.
    pub ghost_percent: u8,
    /// The same for a board's lines.
    pub grid_percent: u8,
    /// Whether grounds are darker, and text and edges brighter. The canvas sees to it.
    pub high_contrast: bool,
    /// Whether a game shows all its figures in play, or only the few that a newcomer needs.
    pub all_figures: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            palette: Palette::HOUSE,
            shake: true,
            flashes: true,
            particles: true,
            ghost_percent: 50,
            grid_percent: 50,
            high_contrast: false,
            all_figures: false,
        }
    }
}

/// Colours that the player can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Each has a letter in the settings.
    pub colors: [Color; 7],
    /// The same before the player changed any, so that seats always differ.
    of_seats: [Color; 7],
    /// Whether each colour's blocks carry a mark of their own.
    pub(crate) patterns: bool,
}

impl Palette {
    /// Red, pink, cyan, magenta, green, blue and orange.
    pub const HOUSE: Self =
        Self::of([0xF5384F, 0xFF9EC4, 0x2FD6E0, 0xC445F0, 0x4CD65A, 0x4272FF, 0xFF962E], false);
    /// Cyan, yellow, purple, green, red, blue and orange, as players know the pieces from elsewhere.
    pub const FAMILIAR: Self = Self {
        of_seats: Self::HOUSE.of_seats,
        ..Self::of([0x2FD6E0, 0xF5D531, 0xB24BE8, 0x4CD65A, 0xF5384F, 0x4272FF, 0xFF962E], false)
    };
    /// Okabe and Ito's colours for colour-blind readers.
    pub const COLOR_BLIND: Self =
        Self::of([0xD55E00, 0xF0E442, 0x56B4E9, 0xCC79A7, 0x009E73, 0x0072B2, 0xE69F00], true);

    const fn of(rgb: [u32; 7], patterns: bool) -> Self {
        let mut colors = [Color::CLEAR; 7];
        let mut index = 0;
        while index < colors.len() {
            colors[index] = Color::hex(rgb[index]);
            index += 1;
        }
        Self { colors, of_seats: colors, patterns }
    }

    /// A seat's colour. After eight seats they repeat.
    pub fn seat(&self, seat: u8) -> Color {
        /// The first seats get the colours that differ most.
        const ORDER: [usize; 7] = [2, 6, 4, 3, 0, 5, 1];
        ORDER.get(usize::from(seat % 8)).map_or(super::theme::TEXT, |&index| self.of_seats[index])
    }
}
