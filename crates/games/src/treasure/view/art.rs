//! Which sprite, colour and word go with what.

use tandem_core::motion::Direction;
use tandem_kit::gfx::{Color, Sheet, Sprite, theme};

use super::WORDS;
use crate::treasure::beetle::Team;
use crate::treasure::loot::{Effect, Kind};
use crate::treasure::map::MapId;

pub(super) static ART: Sheet = Sheet::new(include_str!("../assets/sprites.txt"));

/// Pixels of the map to a dot of a sprite.
pub(super) const DOT: f32 = 2.0;

/// A map's look.
pub(super) struct Climate {
    pub(super) floor_sprite: &'static str,
    pub(super) decoration: &'static str,
    pub(super) floor: Color,
    pub(super) water: Color,
    pub(super) stone: Color,
    pub(super) earth: Color,
}

impl MapId {
    pub(super) fn climate(self) -> Climate {
        match self {
            Self::Garden => Climate {
                floor_sprite: "grass",
                decoration: "flower",
                floor: Color::hex(0x2C6142),
                water: Color::hex(0x235A9E),
                stone: Color::hex(0x7F86A8),
                earth: Color::hex(0xA06C42),
            },
            Self::Burrow => Climate {
                floor_sprite: "soil",
                decoration: "root",
                floor: Color::hex(0x4A3548),
                water: Color::hex(0x16707A),
                stone: Color::hex(0x6B6F9E),
                earth: Color::hex(0xB0703F),
            },
        }
    }
}

impl Team {
    pub(super) fn color(self) -> Color {
        Color::hex([0xFF5560, 0x3FB4FF][self as usize])
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Ladybirds => WORDS.get("ladybirds"),
            Self::StinkBeetles => WORDS.get("stink-beetles"),
        }
    }

    pub(super) fn sprite(self, facing: Direction) -> Sprite {
        ART.get(&format!("{}-{}", ["ladybird", "stink-beetle"][self as usize], facing as u8))
    }
}

impl Kind {
    fn id(self) -> &'static str {
        ["apple", "chilli", "acorn", "mushroom", "coin", "book", "gem", "crown", "shell"]
            [self as usize]
    }

    pub(super) fn sprite(self) -> Sprite {
        ART.get(self.id())
    }

    pub(super) fn name(self) -> String {
        WORDS.get(self.id())
    }
}

impl Effect {
    pub(super) fn color(self) -> Color {
        match self {
            Self::Health => theme::GOOD,
            Self::Haste => theme::WARNING,
            Self::Shield => theme::ACCENT,
            Self::RapidFire => Color::hex(0xD98BFF),
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Health => WORDS.get("healed"),
            Self::Haste => WORDS.get("haste"),
            Self::Shield => WORDS.get("shield"),
            Self::RapidFire => WORDS.get("rapid-fire"),
        }
    }
}
